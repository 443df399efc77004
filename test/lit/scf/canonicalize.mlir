// RUN: dunlin-opt %s --canonicalize > %t
// RUN: FileCheck %s < %t
// RUN: dunlin-opt %t --canonicalize | diff %t -

func.func private @use(i32)
func.func private @make() -> i32

// CHECK-LABEL: @neighbours
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT:   %0 = func.call @make
// CHECK-NEXT:   func.call @use(%0)
// CHECK-NEXT: } else {
// CHECK-NEXT:   func.call @use(%arg1)
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @neighbours(%c: i1, %x: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r = scf.if %c -> i32 {
    %made = func.call @make() : () -> i32
    scf.yield %made : i32
  } else {
    scf.yield %x : i32
  }
  scf.if %not { func.call @use(%r) : (i32) -> () }
  scf.if %c { func.call @use(%r) : (i32) -> () }
  return
}

// CHECK-LABEL: @nested
// CHECK: %0 = arith.select %arg0, %arg1, %false
// CHECK-NEXT: scf.if %0 {
// CHECK-NEXT:   func.call
func.func @nested(%a: i1, %b: i1, %x: i32) {
  scf.if %a { scf.if %b { func.call @use(%x) : (i32) -> () } }
  return
}

// The shift is poison when the outer test fails.
// CHECK-LABEL: @nested_poison
// CHECK: %[[SAFE:.*]] = arith.cmpi ult
// CHECK: %[[BOTH:.*]] = arith.select %[[SAFE]], %{{.*}}, %false
// CHECK-NEXT: scf.if %[[BOTH]]
func.func @nested_poison(%x: i32, %n: i32) {
  %width = arith.constant 32 : i32
  %safe = arith.cmpi ult, %n, %width : i32
  %shifted = arith.shli %x, %n : i32
  %same = arith.cmpi eq, %shifted, %x : i32
  scf.if %safe { scf.if %same { func.call @use(%x) : (i32) -> () } }
  return
}

// CHECK-LABEL: @select
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: return %0, %arg0
func.func @select(%c: i1, %x: i32, %y: i32) -> (i32, i1) {
  %r:2 = scf.if %c -> (i32, i1) { scf.yield %x, %c : i32, i1 } else { scf.yield %y, %c : i32, i1 }
  return %r#0, %r#1 : i32, i1
}

// CHECK-LABEL: @known_case
// CHECK-NEXT: return %arg1
func.func @known_case(%x: i32, %y: i32) -> i32 {
  %wide = arith.constant 4294967301 : index
  %r = scf.index_switch %wide -> i32 case 5 { scf.yield %x : i32 } default { scf.yield %y : i32 }
  return %r : i32
}

// CHECK-LABEL: @carried
// CHECK: %0 = scf.for {{.*}} iter_args(%arg4 = %arg1) -> (i32)
// CHECK-NEXT:   %1 = arith.muli %arg4, %arg4
// CHECK-NEXT:   scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %0, %arg2
func.func @carried(%n: index, %x: i32, %y: i32) -> (i32, i32, i32) {
  %one = index.constant 1
  %r:4 = scf.for %i = %one to %n step %one iter_args(%a = %x, %b = %x, %c = %y, %d = %y)
      -> (i32, i32, i32, i32) {
    %p = arith.muli %a, %b : i32
    scf.yield %p, %p, %c, %a : i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// CHECK-LABEL: @trip_counts
// CHECK-NOT: never
// CHECK: call @use
// CHECK-NEXT: scf.for
// CHECK: {twice_signed}
// CHECK-NEXT: scf.for unsigned
// CHECK: {twice_unsigned}
// CHECK-NEXT: return
func.func @trip_counts(%x: i32) {
  %least = arith.constant -128 : i8
  %zero = arith.constant 0 : i8
  %most = arith.constant 127 : i8
  %big = arith.constant -56 : i8
  scf.for %i = %zero to %big step %most : i8 { func.call @use(%x) : (i32) -> () } {never}
  scf.for unsigned %i = %zero to %least step %big : i8 { func.call @use(%x) : (i32) -> () } {never}
  scf.for %i = %big to %most step %most : i8 { func.call @use(%x) : (i32) -> () } {twice_signed}
  scf.for unsigned %i = %zero to %big step %most : i8 {
    func.call @use(%x) : (i32) -> ()
  } {twice_unsigned}
  return
}

// Only the loops that may not end are left.
// CHECK-LABEL: @dead_loops
// CHECK-NOT: ends
// CHECK: {may_pass_the_bound}
// CHECK-NOT: ends
// CHECK: {bound_may_be_greatest}
// CHECK-NOT: ends
func.func @dead_loops(%from: i32, %n: i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %0 = scf.while (%i = %from) : (i32) -> i32 {
    %go = arith.cmpi slt, %i, %n : i32
    scf.condition(%go) %i : i32
  } do {
  ^bb0(%i: i32):
    %next = arith.addi %i, %one : i32
    scf.yield %next : i32
  } attributes {ends}
  %1 = scf.while (%i = %from) : (i32) -> i32 {
    %next = arith.subi %i, %two : i32
    %go = arith.cmpi sgt, %next, %one : i32
    scf.condition(%go) %next : i32
  } do {
  ^bb0(%i: i32):
    scf.yield %i : i32
  } attributes {ends}
  %2 = scf.while (%i = %from) : (i32) -> i32 {
    %go = arith.cmpi slt, %i, %n : i32
    scf.condition(%go) %i : i32
  } do {
  ^bb0(%i: i32):
    %next = arith.addi %i, %two : i32
    scf.yield %next : i32
  } attributes {may_pass_the_bound}
  %3 = scf.while (%i = %from) : (i32) -> i32 {
    %go = arith.cmpi sle, %i, %n : i32
    scf.condition(%go) %i : i32
  } do {
  ^bb0(%i: i32):
    %next = arith.addi %i, %one : i32
    scf.yield %next : i32
  } attributes {bound_may_be_greatest}
  return
}

// Both copies that the body sees are the value of the `then` side.
// CHECK-LABEL: @sink_if
// CHECK: scf.condition
// CHECK-NEXT: } do {
// CHECK-NEXT: %[[MADE:.*]] = func.call @make
// CHECK-NEXT: func.call @use(%[[MADE]])
// CHECK-NEXT: scf.yield %[[MADE]]
func.func @sink_if(%x: i32) {
  %r:2 = scf.while (%i = %x) : (i32) -> (i32, i32) {
    %go = arith.cmpi sle, %i, %x : i32
    %v = scf.if %go -> i32 {
      %made = func.call @make() : () -> i32
      scf.yield %made : i32
    } else {
      scf.yield %i : i32
    }
    scf.condition(%go) %v, %v : i32, i32
  } do {
  ^bb0(%a: i32, %b: i32):
    func.call @use(%a) : (i32) -> ()
    scf.yield %b : i32
  }
  return
}

// CHECK-LABEL: @align
// CHECK: scf.while (%[[A:.*]] = %arg1, %[[B:.*]] = %arg2)
// CHECK-NEXT: scf.condition(%arg0) %[[A]], %[[B]]
// CHECK: ^bb0(%[[C:.*]]: i32, %[[D:.*]]: i32)
// CHECK-NEXT: scf.yield %[[D]], %[[C]]
// CHECK: return %0#1
func.func @align(%c: i1, %x: i32, %y: i32) -> i32 {
  %r:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
    scf.condition(%c) %b, %a : i32, i32
  } do {
  ^bb0(%p: i32, %q: i32):
    scf.yield %p, %q : i32, i32
  }
  return %r#0 : i32
}

// CHECK-LABEL: @concurrent
// CHECK: scf.parallel (%[[I:.*]], %[[J:.*]]) = (%c0, %c0) to (%arg0, %arg0) step (%c1, %c1)
// CHECK-NEXT: memref.store %c0, %arg1[%[[I]], %[[J]]]
// CHECK: scf.forall (%[[K:.*]]) in (%arg0)
// CHECK-NEXT: memref.store %c0, %arg1[%c0, %[[K]]]
func.func @concurrent(%n: index, %m: memref<?x?xindex>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.parallel (%i, %single) = (%zero, %zero) to (%n, %one) step (%one, %one) {
    scf.parallel (%j) = (%zero) to (%n) step (%one) {
      memref.store %single, %m[%i, %j] : memref<?x?xindex>
    }
  }
  scf.forall (%single, %k) in (%one, %n) {
    memref.store %zero, %m[%single, %k] : memref<?x?xindex>
  }
  return
}

// ---- Exits ----

// CHECK-LABEL: @sure_exit
// CHECK-NEXT: return %arg0
func.func @sure_exit(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  scf.loop {
    scf.if %true { scf.return %x : i32 }
    func.call @use(%y) : (i32) -> ()
  }
  return %y : i32
}

// CHECK-LABEL: @guard
// CHECK: %[[NOT:.*]] = arith.xori %arg0, %true
// CHECK-NEXT: scf.if %[[NOT]] {
// CHECK-NEXT:   scf.return %arg1
// CHECK-NEXT: }
// CHECK-NEXT: %[[MADE:.*]] = call @make
// CHECK-NEXT: return %[[MADE]]
func.func @guard(%c: i1, %x: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %made = func.call @make() : () -> i32
    scf.yield %made : i32
  } else {
    scf.return %x : i32
  }
  return %r : i32
}

// The break must not come to mean the outer loop.
// CHECK-LABEL: @once_with_break
// CHECK: scf.loop
// CHECK-NEXT: scf.execute_region {
// CHECK-NEXT: ^bb0(%[[TOKEN:.*]]: token):
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     scf.break [%[[TOKEN]]]
func.func @once_with_break(%c: i1, %x: i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.loop {
    scf.for %i = %zero to %one step %one {
      scf.if %c { scf.break }
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// An exit changes the first value, so only the second is invariant.
// CHECK-LABEL: @carried_by_exits
// CHECK: %0 = scf.for {{.*}} iter_args(%[[A:.*]] = %arg2) -> (i32)
// CHECK: scf.continue %arg3 : i32
// CHECK: return %0, %arg3
func.func @carried_by_exits(%c: i1, %n: index, %x: i32, %y: i32) -> (i32, i32) {
  %one = arith.constant 1 : index
  %r:2 = scf.for %i = %one to %n step %one iter_args(%a = %x, %b = %y) -> (i32, i32) {
    scf.if %c { scf.continue %b, %b : i32, i32 }
    scf.yield %a, %b : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
