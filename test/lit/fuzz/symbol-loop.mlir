// A loop whose result is an affine symbol must stay pure.
// RUN: dunlin-opt %s --scf-for-to-while | FileCheck %s

// CHECK: %[[SUM:.*]] = scf.for
// CHECK: affine.store {{.*}}symbol(%[[SUM]])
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
