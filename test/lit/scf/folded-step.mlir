// A step turns out to be zero, which no scf.parallel may have, so the loop goes.
// RUN: dunlin-opt %s --canonicalize | dunlin-run | FileCheck %s
// RUN: dunlin-opt %s --canonicalize=enable-patterns=scf-if-empty-else | dunlin-run | FileCheck %s
// RUN: dunlin-opt %s --sccp | dunlin-run | FileCheck %s
// RUN: dunlin-opt %s --scf-for-to-while | dunlin-run | FileCheck %s

func.func @sum(%n: index) -> index {
  %step = arith.subi %n, %n : index
  %one = arith.constant 1 : index
  %total = scf.parallel (%i) = (%one) to (%n) step (%step) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %total : index
}

// CHECK: 1
func.func @main() {
  %one = arith.constant 1 : index
  %total = call @sum(%one) : (index) -> index
  vector.print %total : index
  return
}
