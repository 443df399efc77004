// This file is in printed form, so it comes back as it is, directly and through generic form.
// RUN: grep -v '^ *//' %s > %t
// RUN: dunlin-opt %s | diff -B %t -
// RUN: dunlin-opt %s --mlir-print-op-generic | dunlin-opt | diff -B %t -
module {
  func.func @choices(%arg0: i1, %arg1: index) -> index {
    scf.if %arg0 {
    }
    scf.if %arg0 {
      scf.yield {kept}
    } else {
    } {note}
    %0 = scf.if %arg0 -> (index) {
      scf.yield %arg1 : index
    } else {
      scf.return %arg1 : index
    }
    %1:2 = scf.index_switch %arg1 {note} -> index, i1 
    case -2 {
      scf.yield %0, %arg0 : index, i1
    }
    case 4294967301 {
      scf.return %0 : index
    }
    default {
      scf.yield %arg1, %arg0 : index, i1
    }
    %2 = scf.execute_region -> index no_inline {
    ^bb0(%arg2: token):
      cf.cond_br %arg0, ^bb1, ^bb2
    ^bb1:  // pred: ^bb0
      scf.break [%arg2] %arg1 : index
    ^bb2:  // pred: ^bb0
      scf.yield %0 : index
    } {note}
    return %2 : index
  }
  func.func @loops(%arg0: i1, %arg1: index, %arg2: i8) {
    scf.for %arg3 = %arg1 to %arg1 step %arg1 {
    }
    %0 = scf.for unsigned %arg3 = %arg2 to %arg2 step %arg2 iter_args(%arg4 = %arg1) -> (index)  : i8 {
      scf.continue {note} %arg4 : index
    } {note}
    %1:2 = scf.while (%arg3 = %arg2) : (i8) -> (i8, index) {
      scf.condition(%arg0) %arg3, %arg1 : i8, index
    } do {
    ^bb0(%arg3: i8, %arg4: index):
      scf.yield %arg3 : i8
    } attributes {note}
    scf.loop {
    }
    %2:2 = scf.loop token(%arg3) iter_args(%arg4 = %arg1, %arg5 = %arg2) : index, i8 -> (i8, i1) {
      scf.if %arg0 {
        scf.break %arg5, %arg0 : i8, i1
      }
      scf.continue [%arg3] %arg4, %arg5 : index, i8
    } {note}
    return
  }
  func.func @concurrent(%arg0: index, %arg1: f32, %arg2: tensor<4xf32>) {
    scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
      scf.reduce 
    }
    %0 = scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%arg1) -> f32 {
      scf.reduce(%arg1 : f32) {
      ^bb0(%arg4: f32, %arg5: f32):
        scf.reduce.return %arg4 : f32
      }
    }
    scf.forall (%arg3, %arg4) in (%arg0, 4) {
    }
    %1 = scf.forall (%arg3) = (1) to (%arg0) step (2) shared_outs(%arg4 = %arg2) -> (tensor<4xf32>) {
      scf.forall.in_parallel {
      }
    } {mapping = []}
    return
  }
}
