// Merging two loops does not make the step of one that is never reached matter.
// RUN: dunlin-opt %s --verify-semantics --canonicalize | FileCheck %s

// CHECK: scf.parallel (%{{.*}}, %{{.*}}) =
func.func @nest(%n: index, %m: index, %step: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.parallel (%i) = (%zero) to (%n) step (%one) {
    scf.parallel (%j) = (%zero) to (%m) step (%step) {
      vector.print %j : index
    }
  }
  return
}

// Nor its bounds.
// CHECK: scf.parallel (%{{.*}}, %{{.*}}) =
func.func @poison(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %bound = ub.poison : index
  scf.parallel (%i) = (%zero) to (%n) step (%one) {
    scf.parallel (%j) = (%bound) to (%n) step (%one) {
      vector.print %j : index
    }
  }
  return
}
