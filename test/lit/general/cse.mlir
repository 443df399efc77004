// RUN: dunlin-opt %s --cse --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @commuted
// CHECK-NEXT: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: %[[AB:.*]] = arith.subi %arg0, %arg1
// CHECK-NEXT: %[[BA:.*]] = arith.subi %arg1, %arg0
// CHECK-NEXT: return %[[SUM]], %[[SUM]], %[[AB]], %[[BA]]
func.func @commuted(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %b, %a : i32
  %dead = arith.muli %a, %b : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// CHECK-LABEL: @siblings_do_not_dominate
// CHECK-COUNT-2: arith.muli
func.func @siblings_do_not_dominate(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = arith.muli %a, %a : i32
  return %0 : i32
^right:
  %1 = arith.muli %a, %a : i32
  return %1 : i32
}

// CHECK-LABEL: @loads
// CHECK: %[[FIRST:.*]] = memref.load
// CHECK: scf.if
// CHECK-NEXT: vector.print %[[FIRST]]
// CHECK: scf.for
// CHECK-NEXT: memref.load
// CHECK: async.execute
// CHECK-NEXT: memref.load
func.func @loads(%m: memref<i32>, %c: i1, %n: index) -> (i32, i32, i32) {
  %first = memref.load %m[] : memref<i32>
  scf.if %c {
    %same = memref.load %m[] : memref<i32>
    vector.print %same : i32
  }
  %before = memref.load %m[] : memref<i32>
  scf.for %i = %n to %n step %n {
    %changing = memref.load %m[] : memref<i32>
    %twice = arith.addi %changing, %changing : i32
    memref.store %twice, %m[] : memref<i32>
  }
  %now = memref.load %m[] : memref<i32>
  %token = async.execute {
    %later = memref.load %m[] : memref<i32>
    vector.print %later : i32
    async.yield
  }
  return %first, %before, %now : i32, i32, i32
}

// CHECK-LABEL: @regions
// CHECK: %[[IF:.*]] = scf.if
// CHECK-NOT: scf.if
// CHECK: return %[[IF]], %[[IF]]
func.func @regions(%c: i1, %a: i32) -> (i32, i32) {
  %0 = scf.if %c -> i32 {
    %x = arith.muli %a, %a : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  %1 = scf.if %c -> i32 {
    %y = arith.muli %a, %a : i32
    scf.yield %y : i32
  } else {
    scf.yield %a : i32
  }
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @an_exit_is_not_dead
// CHECK: scf.return
func.func @an_exit_is_not_dead(%c: i1) {
  scf.if %c {
    scf.return
  }
  "test.effect"() : () -> ()
  return
}
