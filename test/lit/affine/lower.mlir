// RUN: dunlin-opt --lower-affine %s | FileCheck %s --implicit-check-not=affine.

// CHECK-LABEL: @loop
func.func @loop(%m: memref<?xf32>, %n: index, %x: f32) -> f32 {
  // CHECK-NEXT: %c0 = arith.constant 0
  // CHECK-NEXT: %c8 = arith.constant 8
  // CHECK-NEXT: %[[END:.*]] = arith.minsi %arg1, %c8
  // CHECK-NEXT: %c2 = arith.constant 2
  // CHECK-NEXT: scf.for %[[I:.*]] = %c0 to %[[END]] step %c2 iter_args(%{{.*}} = %arg2)
  %r = affine.for %i = 0 to min affine_map<()[n] -> (n, 8)>()[%n] step 2 iter_args(%y = %x) -> f32 {
    // CHECK: %[[AT:.*]] = arith.muli %[[I]], %c3 overflow<nsw>
    // CHECK-NEXT: %[[V:.*]] = memref.load %arg0[%[[AT]]]
    %v = affine.load %m[%i * 3] : memref<?xf32>
    // CHECK: %[[C:.*]] = arith.cmpi eq, %[[I]], %c0
    // CHECK-NEXT: scf.if %[[C]] {
    // CHECK-NEXT: memref.store %{{.*}}, %arg0[%[[I]]]
    affine.if affine_set<(i) : (i == 0)>(%i) { affine.store %y, %m[%i] : memref<?xf32> }
    // CHECK: scf.yield %[[V]]
    affine.yield %v : f32
  }
  return %r : f32
}

// CHECK-LABEL: @parallel
func.func @parallel(%x: f32) -> f32 {
  // CHECK: %[[ONE:.*]] = arith.constant 1.0
  // CHECK-NEXT: scf.parallel (%{{.*}}) = (%c1) to (%c9) step (%c2) init (%[[ONE]])
  // CHECK-NEXT: scf.reduce(%arg0 : f32)
  // CHECK: arith.mulf
  %r = affine.parallel (%i) = (1) to (9) step (2) reduce ("mulf") -> f32 { affine.yield %x : f32 }
  return %r : f32
}

// CHECK-LABEL: @memory
func.func @memory(%m: memref<8xf32>, %tag: memref<8xi32>, %i: index, %j: index, %n: index) {
  // CHECK-NEXT: %[[V:.*]] = vector.load %arg0[%arg2] : memref<8xf32>, vector<2xf32>
  %v = affine.vector_load %m[%i] : memref<8xf32>, vector<2xf32>
  // CHECK-NEXT: vector.store %[[V]], %arg0[%arg3] : memref<8xf32>, vector<2xf32>
  affine.vector_store %v, %m[%j] : memref<8xf32>, vector<2xf32>
  // CHECK-NEXT: memref.prefetch %arg0[%arg2], write, locality<1>, data
  affine.prefetch %m[%i], write, locality<1>, data : memref<8xf32>
  // CHECK-NEXT: memref.dma_start %arg0[%arg2], %arg0[%arg3], %arg4, %arg1[%arg2], %arg3, %arg2
  affine.dma_start %m[%i], %m[%j], %tag[%i], %n, %j, %i : memref<8xf32>, memref<8xf32>, memref<8xi32>
  // CHECK-NEXT: memref.dma_wait %arg1[%arg2], %arg4
  affine.dma_wait %tag[%i], %n : memref<8xi32>
  return
}

// The terms that do not vary are added first.
// CHECK-LABEL: @linearize
func.func @linearize(%m: memref<?xf32>, %j: index, %k: index, %x: f32) {
  affine.for %i = 0 to 4 {
    // CHECK: %[[I:.*]] = arith.muli %arg4, %c15
    // CHECK-NEXT: %[[J:.*]] = arith.muli %arg1, %c5
    // CHECK-NEXT: %[[FIXED:.*]] = arith.addi %[[J]], %arg2
    // CHECK-NEXT: arith.addi %[[FIXED]], %[[I]]
    %at = affine.linearize_index [%i, %j, %k] by (3, 5) : index
    affine.store %x, %m[%at] : memref<?xf32>
  }
  return
}
