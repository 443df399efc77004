// RUN: dunlin-opt %s --print-liveness -o /dev/null 2>&1 | FileCheck %s

// CHECK-LABEL: liveness in @branches
// CHECK: ^bb0: in {}, out {%arg1, %arg2}
// CHECK-NEXT: ^bb1: in {%arg1}, out {}
// CHECK-NEXT: ^bb2: in {%arg2}, out {}
func.func @branches(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  return %a : i32
^right:
  return %b : i32
}

// What the body uses is live round the loop, and what follows it is live through it. The arm that
// returns needs only what it returns.
// CHECK-LABEL: liveness in @loop
// CHECK: of 'scf.for'
// CHECK-NEXT: ^bb0: in {%arg1, %arg2, %arg3}, out {%arg1, %arg2, %arg3}
// CHECK: of 'scf.if'
// CHECK-NEXT: ^bb0: in {%arg2}, out {}
func.func @loop(%n: index, %c: i1, %early: i32, %late: i32) -> i32 {
  scf.for %i = %n to %n step %n {
    scf.if %c {
      scf.return %early : i32
    }
  }
  return %late : i32
}
