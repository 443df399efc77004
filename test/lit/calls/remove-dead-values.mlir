// RUN: dunlin-opt %s --remove-dead-values | FileCheck %s
// RUN: dunlin-opt %s --remove-dead-values=canonicalize=false | FileCheck %s --check-prefix=KEPT

// The sum feeds only itself, through the recursion.
// CHECK-LABEL: func private @count(%arg0: i32 {a.kept}) {
// CHECK-NOT: arith.muli
// CHECK: call @count(%{{[a-z0-9]*}}) : (i32) -> ()
func.func private @count(%sum: i32 {a.gone}, %n: i32 {a.kept}) -> (i32 {a.gone}) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %zero : i32
  scf.if %done { scf.return %sum : i32 }
  vector.print %n : i32
  %more = arith.muli %sum, %n : i32
  %less = arith.subi %n, %one : i32
  %r = call @count(%more, %less) : (i32, i32) -> i32
  return %r : i32
}

// CHECK-LABEL: func private @escapes(%arg0: i32) -> i32
func.func private @escapes(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  return %one : i32
}

// CHECK-LABEL: func @visible(%arg0: i32, %arg1: i32)
// CHECK-NEXT: call @count(%arg1) : (i32) -> ()
func.func @visible(%x: i32, %n: i32) -> ((i32) -> i32) {
  %r = call @count(%x, %n) : (i32, i32) -> i32
  %f = constant @escapes : (i32) -> i32
  return %f : (i32) -> i32
}

// CHECK-LABEL: func private @uncalled()
// CHECK-NEXT: return
func.func private @uncalled(%m: memref<i32>, %x: i32, %c: i1) {
  scf.if %c { memref.store %x, %m[] : memref<i32> }
  return
}

// CHECK-LABEL: func @carried
// CHECK-NEXT: scf.for %{{.*}} iter_args(%[[A:[a-z0-9]*]] = %arg1) -> (i32) {
// CHECK-NEXT: %[[B:.*]] = arith.addi %[[A]], %[[A]]
// CHECK-NEXT: scf.yield %[[B]] : i32
// KEPT-LABEL: func @carried
// KEPT-NEXT: %[[P:.*]] = ub.poison : i32
// KEPT-NEXT: scf.for %{{.*}} = %[[P]], %{{.*}} = %arg1) -> (i32, i32) {
// KEPT-NEXT: %[[B:.*]] = arith.addi
// KEPT-NEXT: %[[Q:.*]] = ub.poison : i32
// KEPT-NEXT: scf.yield %[[Q]], %[[B]]
func.func @carried(%n: index, %x: i32, %m: index) -> i32 {
  %r:2 = scf.for %i = %n to %m step %n iter_args(%dead = %x, %live = %x) -> (i32, i32) {
    %a = arith.muli %dead, %live : i32
    %b = arith.addi %live, %live : i32
    scf.yield %a, %b : i32, i32
  }
  return %r#1 : i32
}

// A loop that may not end stays, with what decides that.
// CHECK-LABEL: func @may_not_end
// CHECK-NEXT: scf.loop {
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: scf.break{{$}}
func.func @may_not_end(%c: i1, %x: i32) {
  %r = scf.loop iter_args(%a = %x) : i32 -> i32 {
    %b = arith.addi %a, %a : i32
    scf.if %c { scf.break %b : i32 }
    scf.continue %b : i32
  }
  return
}

// An exit matters only if its target does.
// CHECK-LABEL: func @idle_search
// CHECK-NEXT: return
func.func @idle_search(%a: index, %n: index, %c: i1) {
  scf.for %i = %a to %n step %a {
    scf.if %c { scf.break }
  }
  return
}

// CHECK-LABEL: func @blocks
// CHECK-NEXT: cf.br ^bb1{{$}}
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
func.func @blocks(%c: i1, %x: i32) -> i32 {
  cf.br ^again(%x : i32)
^again(%a: i32):
  %b = arith.addi %a, %x : i32
  cf.cond_br %c, ^again(%b : i32), ^end(%b, %x : i32, i32)
^end(%dead: i32, %live: i32):
  return %live : i32
}
