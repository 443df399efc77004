// Only a function with affine ops of its own gets branches, also when the pass is given the module.
// RUN: dunlin-opt %s --lower-early-exits | FileCheck %s
// RUN: dunlin-opt %s --lower-early-exits --verify-semantics | FileCheck %s

// CHECK-LABEL: @with_affine
// CHECK: cf.cond_br
func.func @with_affine(%c: i1, %m: memref<4xindex>) {
  scf.if %c { scf.return }
  %n = affine.load %m[0] : memref<4xindex>
  affine.for %i = 0 to %n { vector.print %i : index }
  return
}

// CHECK-LABEL: @without
// CHECK-NOT: cf.cond_br
func.func @without(%c: i1) {
  scf.if %c { scf.return }
  vector.print %c : i1
  return
}
