// Every op reads back from its own syntax and from generic form.
// RUN: dunlin-opt --mlir-print-local-scope %s | FileCheck %s
// RUN: dunlin-opt --mlir-print-op-generic %s | dunlin-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @expressions
func.func @expressions(%i: index, %j: index, %n: index) {
  // CHECK: affine.apply affine_map<(d0, d1)[s0] -> (d0 + d1 + s0 + 3)>(%arg0, %arg1)[%arg2] {kept}
  affine.apply affine_map<(a, b)[n] -> (1 + b + a + 2 + n)>(%i, %j)[%n] {kept}
  // CHECK: affine.min affine_map<(d0, d1) -> (d0 * 2, d0 + d1 mod 4, 0, d0 mod 2)>(%arg0, %arg1)
  affine.min affine_map<(a, b) -> (a * 8 floordiv 4, a + b - (b floordiv 4) * 4, a * 6 mod 3,
                                   a mod 8 mod 2)>(%i, %j)
  // CHECK: affine.max affine_map<()[s0] -> (-4, -3, 1, s0 floordiv 0)>()[%arg2]
  affine.max affine_map<()[n] -> (-7 floordiv 2, -7 ceildiv 2, -7 mod 2, n floordiv 0)>()[%n]
  return
}

// CHECK-LABEL: @bases
func.func @bases(%i: index, %n: index) {
  // CHECK: %0:3 = affine.delinearize_index %arg0 into (%arg1, 4) : index, index, index
  %d:3 = affine.delinearize_index %i into (%n, 4) : index, index, index
  // CHECK: affine.linearize_index disjoint [%0#0, %0#1] by (2, %arg1) : index
  affine.linearize_index disjoint [%d#0, %d#1] by (2, %n) : index
  // CHECK: affine.linearize_index [%0#1, %0#2] by (4) : index
  affine.linearize_index [%d#1, %d#2] by (4) : index
  return
}

// CHECK-LABEL: @memory
func.func @memory(%m: memref<8x?xf32>, %tag: memref<i32>, %i: index, %n: index) {
  // CHECK: %0 = affine.load %arg0[%arg2 + 1, %arg2 * 2 + symbol(%arg3)] : memref<8x?xf32>
  %x = affine.load %m[1 + %i, symbol(%n) + 2 * %i] : memref<8x?xf32>
  // CHECK: affine.store %0, %arg0[0, %arg2 floordiv 2] {kept} : memref<8x?xf32>
  affine.store %x, %m[0, %i floordiv 2] {kept} : memref<8x?xf32>
  // CHECK: %1 = affine.vector_load %arg0[%arg2, 4] : memref<8x?xf32>, vector<4xf32>
  %v = affine.vector_load %m[%i, 4] : memref<8x?xf32>, vector<4xf32>
  // CHECK: affine.vector_store %1, %arg0[%arg2, 0] : memref<8x?xf32>, vector<4xf32>
  affine.vector_store %v, %m[%i, 0] : memref<8x?xf32>, vector<4xf32>
  // CHECK: affine.prefetch %arg0[%arg2, 0], write, locality<2>, instr : memref<8x?xf32>
  affine.prefetch %m[%i, 0], write, locality<2>, instr : memref<8x?xf32>
  // CHECK: affine.dma_start %arg0[%arg2, 0], %arg0[1, symbol(%arg3)], %arg1[], %arg3, %arg2, %arg3
  // CHECK-SAME: : memref<8x?xf32>, memref<8x?xf32>, memref<i32>
  affine.dma_start %m[%i, 0], %m[1, symbol(%n)], %tag[], %n, %i, %n
      : memref<8x?xf32>, memref<8x?xf32>, memref<i32>
  // CHECK: affine.dma_wait %arg1[], %arg3 : memref<i32>
  affine.dma_wait %tag[], %n : memref<i32>
  return
}

// CHECK-LABEL: @control
func.func @control(%n: index, %x: f32) {
  // CHECK: affine.for %[[I:.*]] = -1 to %arg0 step 2 {
  affine.for %i = -1 to %n step 2 {
    // CHECK-NEXT: affine.for %{{.*}} = max affine_map<(d0) -> (d0, 0)>(%[[I]])
    // CHECK-SAME: to min affine_map<(d0)[s0] -> (d0 + 2, s0)>(%[[I]])[%arg0]
    // CHECK-SAME: iter_args(%[[SUM:.*]] = %arg1) -> (f32) {
    affine.for %j = max affine_map<(i) -> (i, 0)>(%i) to min affine_map<(i)[n] -> (i + 2, n)>(%i)[%n]
        iter_args(%sum = %x) -> f32 {
      // CHECK-NEXT: affine.if affine_set<(d0) : (d0 - 1 >= 0, d0 mod 2 == 0)>(%{{.*}}) -> f32 {
      // CHECK-NEXT: affine.yield %[[SUM]] : f32
      // CHECK-NEXT: } else {
      %next = affine.if affine_set<(j) : (j >= 1, j mod 2 == 0)>(%j) -> f32 {
        affine.yield %sum : f32
      } else {
        affine.yield %x : f32
      }
      affine.yield %next : f32
    }
  // CHECK: } {kept}
  } {kept}
  // CHECK: affine.parallel (%{{.*}}, %{{.*}}) = (0, max(%arg0, 3))
  // CHECK-SAME: to (symbol(%arg0), min(%arg0 + 8, 64)) step (1, 4) reduce ("mulf") -> (f32) {
  affine.parallel (%i, %j) = (0, max(%n, 3)) to (symbol(%n), min(%n + 8, 64)) step (1, 2 * 2)
      reduce ("mulf") -> f32 {
    affine.yield %x : f32
  }
  return
}

// Inside a loop, what is computed purely from symbols is one, and so is a fixed size.
// CHECK-LABEL: @symbols
func.func @symbols(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %twice = arith.addi %n, %n : index
    %rest = arith.remsi %twice, %n : index
    %buffer = memref.alloc(%rest) : memref<?xf32>
    %size = memref.dim %buffer, %zero : memref<?xf32>
    %parts:2 = affine.delinearize_index %i into (2) : index, index
    // CHECK: affine.load %arg0[%{{.*}}#1 + symbol(%dim)]
    affine.load %m[%parts#1 + symbol(%size)] : memref<?xf32>
  }
  return
}
