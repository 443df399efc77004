// RUN: dunlin-opt %s --scf-for-to-while | FileCheck %s --check-prefix=WHILE
// RUN: dunlin-opt %s --scf-uplift-while-to-for | FileCheck %s --check-prefix=FOR
// RUN: dunlin-opt %s --scf-forall-to-for | FileCheck %s --check-prefix=FORALL

// WHILE-LABEL: @for
// WHILE: arith.cmpi ult
// WHILE: ^bb0(%[[I:.*]]: index):
// WHILE-NEXT: %[[NEXT:.*]] = arith.addi %[[I]], %c1
// WHILE-NEXT: scf.if %arg0 {
// WHILE-NEXT:   scf.continue %[[NEXT]] : index
// WHILE: scf.yield %[[NEXT]] : index
func.func @for(%c: i1, %n: index) {
  %one = arith.constant 1 : index
  scf.for unsigned %i = %one to %n step %one {
    scf.if %c { scf.continue }
    vector.print %i : index
  }
  return
}

// The counter ends at the bound, or where it began if the loop never runs.
// FOR-LABEL: @counts
// FOR: %[[SUM:.*]] = scf.for %[[I:.*]] = %arg0 to %arg1 step %c1_i32 iter_args(%[[S:.*]] = %arg0)
// FOR-NEXT:   %[[T:.*]] = arith.addi %[[S]], %[[I]]
// FOR-NEXT:   scf.yield %[[T]] : i32
// FOR: %[[LAST:.*]] = arith.maxsi %arg0, %arg1
// FOR-NEXT: return %[[SUM]], %[[LAST]]
func.func @counts(%from: i32, %to: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %r:2 = scf.while (%i = %from, %s = %from) : (i32, i32) -> (i32, i32) {
    %go = arith.cmpi sgt, %to, %i : i32
    scf.condition(%go) %s, %i : i32, i32
  } do {
  ^bb0(%s: i32, %i: i32):
    %t = arith.addi %s, %i : i32
    %next = arith.addi %i, %one : i32
    scf.yield %next, %t : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// FOR-LABEL: @may_wrap
// FOR-NEXT: arith.constant
// FOR-NEXT: scf.while
func.func @may_wrap(%from: i8, %to: i8) -> i8 {
  %step = arith.constant 100 : i8
  %r = scf.while (%i = %from) : (i8) -> i8 {
    %go = arith.cmpi slt, %i, %to : i8
    scf.condition(%go) %i : i8
  } do {
  ^bb0(%i: i8):
    %next = arith.addi %i, %step : i8
    scf.yield %next : i8
  }
  return %r : i8
}

// FORALL-LABEL: @forall
// FORALL: scf.for %[[I:.*]] = %c1 to %arg0 step %c2 {
// FORALL-NEXT: scf.for %{{.*}} = %c0 to %c8 step %arg0 {
// FORALL-NEXT: vector.print %[[I]]
// FORALL: scf.forall {{.*}} shared_outs
func.func @forall(%n: index, %t: tensor<4xf32>) {
  scf.forall (%i, %j) = (1, 0) to (%n, 8) step (2, %n) {
    vector.print %i : index
  }
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {}
  return
}
