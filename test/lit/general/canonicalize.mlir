// RUN: dunlin-opt %s --canonicalize --allow-unregistered-dialect -o %t
// RUN: FileCheck %s < %t
// RUN: dunlin-opt %t --canonicalize --allow-unregistered-dialect | diff %t -
// RUN: dunlin-opt %s --canonicalize=region-simplify=aggressive --allow-unregistered-dialect \
// RUN:   | FileCheck %s --check-prefix=MERGE

// CHECK-LABEL: @constants_gather
// CHECK-NEXT: %[[FIVE:.*]] = arith.constant 5
// CHECK-NEXT: scf.if
// CHECK-NEXT: vector.print %[[FIVE]]
// CHECK: return %[[FIVE]]
func.func @constants_gather(%c: i1) -> i32 {
  scf.if %c {
    %two = arith.constant 2 : i32
    %three = arith.constant 3 : i32
    %sum = arith.addi %two, %three : i32
    vector.print %sum : i32
  }
  %five = arith.constant 5 : i32
  return %five : i32
}

// CHECK-LABEL: @dead_cycle
// CHECK-NOT: arith.muli
// CHECK: ^bb1:
// CHECK-NOT: arith.muli
// CHECK: return
func.func @dead_cycle(%a: i32) {
  cf.br ^loop(%a : i32)
^loop(%x: i32):
  %y = arith.muli %x, %x : i32
  %c = "test.more"() : () -> i1
  cf.cond_br %c, ^loop(%y : i32), ^end
^unreachable:
  %z = arith.muli %z, %z : i32
  cf.br ^loop(%z : i32)
^end:
  return
}

// CHECK-LABEL: @never_hoists
// CHECK: scf.for
// CHECK-NEXT: arith.muli
func.func @never_hoists(%n: index, %m: index, %a: i32) {
  scf.for %i = %n to %m step %n {
    %square = arith.muli %a, %a : i32
    vector.print %square : i32
  }
  return
}

// MERGE-LABEL: @like_blocks
// MERGE-NEXT: %[[PICK:.*]] = arith.select %arg0, %arg1, %arg2
// MERGE-NEXT: "test.use"(%[[PICK]], %[[PICK]], %arg0)
// MERGE-NEXT: return
func.func @like_blocks(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^left, ^right
^left:
  "test.use"(%a, %a, %c) : (i32, i32, i1) -> ()
  return
^right:
  "test.use"(%b, %b, %c) : (i32, i32, i1) -> ()
  return
}

// Adding constants along this cycle would never end.
// CHECK-LABEL: module @cycle
// CHECK-COUNT-2: arith.addi
module @cycle {
  %one = arith.constant 1 : i32
  %a = arith.addi %b, %one : i32
  %b = arith.addi %a, %one : i32
  "test.use"(%a) : (i32) -> ()
}

// An unknown branch cannot be given operands, so only blocks that need none are merged.
// MERGE-LABEL: @unknown_branch
// MERGE-NEXT: "test.branch"()[^bb1, ^bb1, ^bb2]
func.func @unknown_branch(%a: i32, %b: i32) -> i32 {
  "test.branch"()[^first, ^same, ^other] : () -> ()
^first:
  return %a : i32
^same:
  return %a : i32
^other:
  return %b : i32
}
