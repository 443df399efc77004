// Folding the sum leaves the counter where a symbol must stand, so that op is lowered.
// RUN: dunlin-opt %s --scf-for-to-while | dunlin-run | FileCheck %s
// RUN: dunlin-opt %s --canonicalize=enable-patterns=scf-if-empty-else | dunlin-run | FileCheck %s

// CHECK: 4
// CHECK-NEXT: 9
func.func @main() {
  %zero = arith.constant 0 : index
  affine.for %i = 2 to 4 {
    %same = arith.addi %i, %zero : index
    %square = affine.apply affine_map<(d)[s] -> (d * s)>(%i)[%same]
    vector.print %square : index
  }
  return
}
