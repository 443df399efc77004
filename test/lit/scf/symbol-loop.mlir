// The result of an scf.while is no affine symbol, so the store that used it as one is lowered.
// RUN: dunlin-opt %s --scf-for-to-while | FileCheck %s

// CHECK: affine.for %[[I:.*]] = 0 to 4
// CHECK: %[[LOOP:.*]]:2 = scf.while
// CHECK: %[[AT:.*]] = arith.addi %[[I]], %[[LOOP]]#1
// CHECK-NEXT: memref.store %arg2, %arg0[%[[AT]]]
func.func @f(%m: memref<?xf32>, %n: index, %x: f32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  affine.for %i = 0 to 4 {
    %sum = scf.for %j = %zero to %n step %one iter_args(%s = %zero) -> index {
      %next = arith.addi %s, %j : index
      scf.yield %next : index
    }
    affine.store %x, %m[%i + symbol(%sum)] : memref<?xf32>
  }
  return
}
