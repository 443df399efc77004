// Every op is printed as below, whether it was read in its own form or in generic form.
// RUN: dunlin-opt %s | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --mlir-print-op-generic | dunlin-opt | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s | dunlin-opt | FileCheck %s --match-full-lines

// CHECK:      memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 64 : i64}
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 64}

// CHECK:      memref.global @scratch : memref<f32> = uninitialized
memref.global @scratch : memref<f32> = uninitialized

// CHECK:      memref.global "private" @elsewhere : memref<2x2xi8>
memref.global "private" @elsewhere : memref<2x2xi8>

// CHECK:      func.func @allocation(%arg0: index, %arg1: f32) {
// CHECK-NEXT:   %alloc = memref.alloc(%arg0)[%arg0] {alignment = 16 : i64} : memref<?x4xf32, strided<[4, 1], offset: ?>>
// CHECK-NEXT:   %alloca = memref.alloca() : memref<f32>
// CHECK-NEXT:   %alloc_0 = memref.alloc() : memref<4xi8>
// CHECK-NEXT:   %0 = memref.realloc %alloc_0(%arg0) : memref<4xi8> to memref<?xi8>
// CHECK-NEXT:   %1 = memref.realloc %0 {alignment = 8 : i64} : memref<?xi8> to memref<9xi8>
// CHECK-NEXT:   memref.dealloc %1 : memref<9xi8>
// CHECK-NEXT:   %2 = memref.alloca_scope  -> (f32) {
// CHECK-NEXT:     memref.alloca_scope.return %arg1 : f32
// CHECK-NEXT:   } {note}
// CHECK-NEXT:   memref.alloca_scope  {
// CHECK-NEXT:   }
// CHECK-NEXT:   %3 = memref.get_global @table : memref<2xi32>
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @allocation(%n: index, %v: f32) {
  %0 = memref.alloc(%n)[%n] {alignment = 16} : memref<?x4xf32, strided<[4, 1], offset: ?>>
  %1 = memref.alloca() : memref<f32>
  %2 = memref.alloc() : memref<4xi8>
  %3 = memref.realloc %2(%n) : memref<4xi8> to memref<?xi8>
  %4 = memref.realloc %3 {alignment = 8} : memref<?xi8> to memref<9xi8>
  memref.dealloc %4 : memref<9xi8>
  %5 = memref.alloca_scope -> f32 {
    memref.alloca_scope.return %v : f32
  } {note}
  memref.alloca_scope {
  }
  %6 = memref.get_global @table : memref<2xi32>
  return
}

// CHECK:      func.func @access(%arg0: memref<?x?xf32>, %arg1: memref<8xf32, 1>, %arg2: memref<1xi32>, %arg3: index) {
// CHECK-NEXT:   %0 = memref.load %arg0[%arg3, %arg3] {nontemporal = true} : memref<?x?xf32>
// CHECK-NEXT:   memref.store %0, %arg0[%arg3, %arg3] {alignment = 4 : i64} : memref<?x?xf32>
// CHECK-NEXT:   memref.prefetch %arg0[%arg3, %arg3], read, locality<3>, data : memref<?x?xf32>
// CHECK-NEXT:   memref.prefetch %arg0[%arg3, %arg3], write, locality<0>, instr : memref<?x?xf32>
// CHECK-NEXT:   %1 = memref.atomic_rmw maximumf %0, %arg0[%arg3, %arg3] : (f32, memref<?x?xf32>) -> f32
// CHECK-NEXT:   %2 = memref.generic_atomic_rmw %arg0[%arg3, %arg3] : memref<?x?xf32> {
// CHECK-NEXT:   ^bb0(%arg4: f32):
// CHECK-NEXT:     memref.atomic_yield %arg4 : f32
// CHECK-NEXT:   } {note}
// CHECK-NEXT:   memref.copy %arg0, %arg0 : memref<?x?xf32> to memref<?x?xf32>
// CHECK-NEXT:   memref.dma_start %arg0[%arg3, %arg3], %arg1[%arg3], %arg3, %arg2[%arg3] : memref<?x?xf32>, memref<8xf32, 1>, memref<1xi32>
// CHECK-NEXT:   memref.dma_start %arg1[%arg3], %arg0[%arg3, %arg3], %arg3, %arg2[%arg3], %arg3, %arg3 : memref<8xf32, 1>, memref<?x?xf32>, memref<1xi32>
// CHECK-NEXT:   memref.dma_wait %arg2[%arg3], %arg3 : memref<1xi32>
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @access(%m: memref<?x?xf32>, %fast: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index) {
  %0 = memref.load %m[%i, %i] {nontemporal = true} : memref<?x?xf32>
  memref.store %0, %m[%i, %i] {alignment = 4, nontemporal = false} : memref<?x?xf32>
  memref.prefetch %m[%i, %i], read, locality<3>, data : memref<?x?xf32>
  memref.prefetch %m[%i, %i], write, locality<0>, instr : memref<?x?xf32>
  %1 = memref.atomic_rmw maximumf %0, %m[%i, %i] : (f32, memref<?x?xf32>) -> f32
  %2 = memref.generic_atomic_rmw %m[%i, %i] : memref<?x?xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  } {note}
  memref.copy %m, %m : memref<?x?xf32> to memref<?x?xf32>
  memref.dma_start %m[%i, %i], %fast[%i], %i, %tag[%i] : memref<?x?xf32>, memref<8xf32, 1>, memref<1xi32>
  memref.dma_start %fast[%i], %m[%i, %i], %i, %tag[%i], %i, %i : memref<8xf32, 1>, memref<?x?xf32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}

// CHECK:      func.func @views(%arg0: memref<4x6xf32>, %arg1: memref<?xi8>, %arg2: memref<1xi32>, %arg3: index) {
// CHECK-NEXT:   %cast = memref.cast %arg0 : memref<4x6xf32> to memref<*xf32>
// CHECK-NEXT:   %memspacecast = memref.memory_space_cast %arg0 : memref<4x6xf32> to memref<4x6xf32, 1>
// CHECK-NEXT:   %assume_align = memref.assume_alignment %arg0, 16 : memref<4x6xf32>
// CHECK-NEXT:   %0:2 = memref.distinct_objects %arg0, %arg1 : memref<4x6xf32>, memref<?xi8>
// CHECK-NEXT:   %subview = memref.subview %arg0[%arg3, 1] [1, %arg3] [1, 2] : memref<4x6xf32> to memref<?xf32, strided<[2], offset: ?>>
// CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %cast to offset: [3], sizes: [%arg3], strides: [-1] : memref<*xf32> to memref<?xf32, strided<[-1], offset: 3>>
// CHECK-NEXT:   %view = memref.view %arg1[%arg3][%arg3] : memref<?xi8> to memref<?x2xf64>
// CHECK-NEXT:   %reshape = memref.reshape %arg0(%arg2) : (memref<4x6xf32>, memref<1xi32>) -> memref<?xf32>
// CHECK-NEXT:   %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) {note} : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
// CHECK-NEXT:   %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1]] : memref<4x6xf32> into memref<24xf32>
// CHECK-NEXT:   %expand_shape = memref.expand_shape %subview {{\[\[}}0, 1]] output_shape [%arg3, 3] : memref<?xf32, strided<[2], offset: ?>> into memref<?x3xf32, strided<[6, 2], offset: ?>>
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @views(%m: memref<4x6xf32>, %bytes: memref<?xi8>, %shape: memref<1xi32>, %i: index) {
  %0 = memref.cast %m : memref<4x6xf32> to memref<*xf32>
  %1 = memref.memory_space_cast %m : memref<4x6xf32> to memref<4x6xf32, 1>
  %2 = memref.assume_alignment %m, 16 : memref<4x6xf32>
  %3:2 = memref.distinct_objects %m, %bytes : memref<4x6xf32>, memref<?xi8>
  %4 = memref.subview %m[%i, 1] [1, %i] [1, 2] : memref<4x6xf32> to memref<?xf32, strided<[2], offset: ?>>
  %5 = memref.reinterpret_cast %0 to offset: [3], sizes: [%i], strides: [-1] : memref<*xf32> to memref<?xf32, strided<[-1], offset: 3>>
  %6 = memref.view %bytes[%i][%i] : memref<?xi8> to memref<?x2xf64>
  %7 = memref.reshape %m(%shape) : (memref<4x6xf32>, memref<1xi32>) -> memref<?xf32>
  %8 = memref.transpose %m (i, j) -> (j, i) {note} : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
  %9 = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<24xf32>
  %10 = memref.expand_shape %4 [[0, 1]] output_shape [%i, 3] : memref<?xf32, strided<[2], offset: ?>> into memref<?x3xf32, strided<[6, 2], offset: ?>>
  return
}

// A stride of 1 in one dimension counts as no layout.
// CHECK:      func.func @plain(%arg0: memref<6xf32, strided<[1]>>) {
// CHECK-NEXT:   %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [2, 3] : memref<6xf32, strided<[1]>> into memref<2x3xf32>
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @plain(%m: memref<6xf32, strided<[1]>>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[1]>> into memref<2x3xf32>
  return
}

// CHECK:      func.func @queries(%arg0: memref<?x?xf32>, %arg1: memref<*xf32>, %arg2: memref<f32>, %arg3: index) {
// CHECK-NEXT:   %dim = memref.dim %arg0, %arg3 : memref<?x?xf32>
// CHECK-NEXT:   %0 = memref.rank %arg1 : memref<*xf32>
// CHECK-NEXT:   %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
// CHECK-NEXT:   %base_buffer_0, %offset_1 = memref.extract_strided_metadata %arg2 : memref<f32> -> memref<f32>, index
// CHECK-NEXT:   %intptr = memref.extract_aligned_pointer_as_index %arg1 : memref<*xf32> -> index
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @queries(%m: memref<?x?xf32>, %any: memref<*xf32>, %one: memref<f32>, %i: index) {
  %0 = memref.dim %m, %i : memref<?x?xf32>
  %1 = memref.rank %any : memref<*xf32>
  %2:6 = memref.extract_strided_metadata %m : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %3:2 = memref.extract_strided_metadata %one : memref<f32> -> memref<f32>, index
  %4 = memref.extract_aligned_pointer_as_index %any : memref<*xf32> -> index
  return
}
