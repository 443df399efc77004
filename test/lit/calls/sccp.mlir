// RUN: dunlin-opt %s --sccp --allow-unregistered-dialect | FileCheck %s
// RUN: dunlin-opt %s --allow-unregistered-dialect --pass-pipeline='builtin.module(func.func(sccp))' | FileCheck %s --check-prefix=ALONE

// The value goes round the loop unchanged only because the branch is never taken.
// CHECK-LABEL: func @round_a_loop
// CHECK: %[[ONE:.*]] = arith.constant 1 : i32
// CHECK-NOT: arith.cmpi
// CHECK: return %[[ONE]]
func.func @round_a_loop(%go: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%x: i32):
  %differs = arith.cmpi ne, %x, %one : i32
  cf.cond_br %differs, ^change, ^latch(%x : i32)
^change:
  %y = arith.addi %x, %one : i32
  cf.br ^latch(%y : i32)
^latch(%z: i32):
  cf.cond_br %go, ^head(%z : i32), ^end
^end:
  return %z : i32
}

// CHECK-LABEL: func @carried
// CHECK: %[[TWO:.*]] = arith.constant 2 : index
// CHECK: %[[R:.*]]:2 = scf.for
// CHECK-NEXT: arith.addi %{{.*}}, %[[TWO]]
// CHECK: return %[[TWO]], %[[R]]#1
func.func @carried(%n: index, %step: index) -> (index, index) {
  %two = arith.constant 2 : index
  %r:2 = scf.for %i = %step to %n step %step iter_args(%a = %two, %b = %two) -> (index, index) {
    %same = arith.maxsi %a, %two : index
    %grows = arith.addi %b, %a : index
    scf.yield %same, %grows : index, index
  }
  return %r#0, %r#1 : index, index
}

// Only the exits that can be taken count.
// CHECK-LABEL: func @exits
// CHECK: %[[SEVEN:.*]] = arith.constant 7 : i32
// CHECK: %[[LIVE:.*]] = scf.execute_region
// CHECK: return %[[SEVEN]], %[[LIVE]]
func.func @exits(%c: i1, %x: i32) -> (i32, i32) {
  %seven = arith.constant 7 : i32
  %never = arith.constant false
  %a = scf.loop -> i32 {
    scf.if %never { scf.break %x : i32 }
    scf.if %c { scf.break %seven : i32 }
  }
  %b = scf.execute_region -> i32 {
  ^bb0(%done: token):
    scf.if %c { scf.break [%done] %x : i32 }
    scf.yield %seven : i32
  }
  return %a, %b : i32, i32
}

// CHECK-LABEL: func private @square
// CHECK-NOT: arith.muli
// ALONE-LABEL: func private @square
// ALONE-NEXT: arith.muli
func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}

// CHECK-LABEL: func private @escapes
// CHECK-NEXT: arith.muli %arg0, %arg0
func.func private @escapes(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}

func.func private @two_answers(%c: i1, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  scf.if %c { scf.return %zero : i32 }
  return %x : i32
}

// CHECK-LABEL: func @calls
// CHECK: %[[NINE:.*]] = arith.constant 9 : i32
// CHECK: call @square
// CHECK: %[[B:.*]] = call @escapes
// CHECK: %[[C:.*]] = call @two_answers
// CHECK: return %[[NINE]], %[[B]], %[[C]]
func.func @calls(%c: i1) -> (i32, i32, i32, (i32) -> i32) {
  %three = arith.constant 3 : i32
  %a = call @square(%three) : (i32) -> i32
  %b = call @escapes(%three) : (i32) -> i32
  %d = call @two_answers(%c, %three) : (i1, i32) -> i32
  %f = constant @escapes : (i32) -> i32
  return %a, %b, %d, %f : i32, i32, i32, (i32) -> i32
}

// A folder is first told that the counter is 0. That must leave no trace.
// CHECK-LABEL: func @mere_guess
// CHECK: ^bb1(%[[I:.*]]: index):
// CHECK-NEXT: affine.min #{{.*}}(%[[I]], %arg0)
func.func @mere_guess(%n: index) {
  %zero = arith.constant 0 : index
  cf.br ^again(%zero : index)
^again(%i: index):
  %k = affine.min affine_map<(d0, d1) -> (d0 + 1, d1)>(%i, %n)
  cf.br ^again(%k : index)
}

// CHECK-LABEL: func @unknown_branch
// CHECK: ^bb1(%[[X:.*]]: i32):
// CHECK-NEXT: return %[[X]]
func.func @unknown_branch() -> i32 {
  %one = arith.constant 1 : i32
  "other.br"(%one)[^next] : (i32) -> ()
^next(%x: i32):
  return %x : i32
}

// CHECK-LABEL: func @dataflow
// CHECK: %[[EIGHT:.*]] = arith.constant 8 : i32
// CHECK-NEXT: return %[[EIGHT]]
func.func @dataflow() -> i32 {
  %two = arith.constant 2 : i32
  %r = dataflow.graph -> i32 {
    %b = arith.addi %a, %a : i32
    %a = arith.muli %two, %two : i32
    dataflow.yield %b : i32
  }
  return %r : i32
}

// CHECK-LABEL: module @cycle
// CHECK-NEXT: %0 = arith.addi %1, %1
// CHECK-NEXT: %1 = arith.muli %0, %0
module @cycle {
  %a = arith.addi %b, %b : i32
  %b = arith.muli %a, %a : i32
}

// Only once its flag is a constant is the loop seen to end.
// CHECK-LABEL: @ends
// CHECK-NOT: scf.while
// CHECK: return %c1_i32
func.func @ends() -> i32 {
  %one = arith.constant 1 : i32
  %r = scf.while (%a = %one) : (i32) -> i32 {
    %more = arith.cmpi slt, %a, %one : i32
    scf.condition(%more) %a : i32
  } do {
  ^bb0(%b: i32):
    %twice = arith.addi %b, %b : i32
    scf.yield %twice : i32
  }
  return %r : i32
}

// CHECK-LABEL: @graph
// CHECK: "other.use"(%c2_i32)
func.func @graph() {
  "other.graph"() ({
    %sum = arith.addi %one, %one : i32
    %one = arith.constant 1 : i32
    "other.use"(%sum) : (i32) -> ()
  }) : () -> ()
  return
}
