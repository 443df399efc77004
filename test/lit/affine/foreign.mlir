// Symbols may come from upstream's ops that Dunlin knows only in generic form.
// RUN: dunlin-opt --allow-unregistered-dialect --canonicalize %s | FileCheck %s

"gpu.func"() ({
^entry(%m: memref<?xf32>, %n: index, %t: tensor<?xf32>, %x: f32):
  // CHECK: affine.for %{{.*}} = 0 to %arg1 {
  affine.for %i = 0 to %n {
    %size = "tensor.dim"(%t, %n) : (tensor<?xf32>, index) -> index
    // CHECK: affine.store %arg3, %arg0[%arg4 + symbol(%{{.*}})]
    affine.store %x, %m[%i + symbol(%size)] : memref<?xf32>
  }
}) : () -> ()
