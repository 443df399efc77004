// RUN: dunlin-opt %s --canonicalize | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --canonicalize | dunlin-opt --canonicalize | FileCheck %s --match-full-lines

!any = memref<?xf32, strided<[?], offset: ?>>

// CHECK-LABEL: func.func @casts({{.*}}
// CHECK-NEXT:   %memspacecast = memref.memory_space_cast %arg0 : memref<4xf32> to memref<4xf32, 2>
// CHECK-NEXT:   %assume_align = memref.assume_alignment %arg0, 8 : memref<4xf32>
// CHECK-NEXT:   return %arg0, %memspacecast, %assume_align : memref<4xf32>, memref<4xf32, 2>, memref<4xf32>
func.func @casts(%m: memref<4xf32>) -> (memref<4xf32>, memref<4xf32, 2>, memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<*xf32>
  %1 = memref.cast %0 : memref<*xf32> to memref<4xf32>
  %2 = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 1>
  %3 = memref.memory_space_cast %2 : memref<4xf32, 1> to memref<4xf32, 2>
  %4 = memref.assume_alignment %m, 8 : memref<4xf32>
  %5 = memref.assume_alignment %4, 8 : memref<4xf32>
  return %1, %3, %5 : memref<4xf32>, memref<4xf32, 2>, memref<4xf32>
}

// One cast could not say this.
// CHECK-LABEL: func.func @casts_that_disagree({{.*}}
// CHECK-NEXT:   %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:   %cast_0 = memref.cast %cast : memref<?xf32> to memref<8xf32>
// CHECK-NEXT:   return %cast_0 : memref<8xf32>
func.func @casts_that_disagree(%m: memref<4xf32>) -> memref<8xf32> {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<8xf32>
  return %1 : memref<8xf32>
}

// CHECK-LABEL: func.func @subview_constants({{.*}}
// CHECK-NEXT:   %subview = memref.subview %arg0[2, 2] [1, 2] [1, 2] : memref<8x8xf32> to memref<2xf32, strided<[2], offset: 18>>
// CHECK-NEXT:   %cast = memref.cast %subview : memref<2xf32, strided<[2], offset: 18>> to memref<?xf32, strided<[?], offset: ?>>
// CHECK-NEXT:   return %cast : memref<?xf32, strided<[?], offset: ?>>
func.func @subview_constants(%m: memref<8x8xf32>) -> !any {
  %c2 = arith.constant 2 : index
  %0 = memref.subview %m[%c2, %c2] [1, %c2] [1, %c2] : memref<8x8xf32> to !any
  return %0 : !any
}

// CHECK-LABEL: func.func @subview_out_of_bounds({{.*}}
// CHECK-NEXT:   %c9 = arith.constant 9 : index
// CHECK-NEXT:   %subview = memref.subview %arg0[%c9] [%arg1] [%arg1] : memref<8xf32> to memref<?xf32, strided<[?], offset: ?>>
// CHECK-NEXT:   return %subview : memref<?xf32, strided<[?], offset: ?>>
func.func @subview_out_of_bounds(%m: memref<8xf32>, %stride: index) -> !any {
  %c9 = arith.constant 9 : index
  %0 = memref.subview %m[%c9] [%stride] [%stride] : memref<8xf32> to !any
  return %0 : !any
}

// CHECK-LABEL: func.func @subview_of_cast({{.*}}
// CHECK-NEXT:   %subview = memref.subview %arg0[1, 3] [2, 1] [2, 1] : memref<8x8xf32> to memref<2xf32, strided<[16], offset: 11>>
// CHECK-NEXT:   %cast = memref.cast %subview : memref<2xf32, strided<[16], offset: 11>> to memref<2xf32, strided<[?], offset: ?>>
// CHECK-NEXT:   return %cast : memref<2xf32, strided<[?], offset: ?>>
func.func @subview_of_cast(%m: memref<8x8xf32>) -> memref<2xf32, strided<[?], offset: ?>> {
  %0 = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>
  %1 = memref.subview %0[1, 3] [2, 1] [2, 1] : memref<?x?xf32> to memref<2xf32, strided<[?], offset: ?>>
  return %1 : memref<2xf32, strided<[?], offset: ?>>
}

// CHECK-LABEL: func.func @subview_of_everything({{.*}}
// CHECK-NEXT:   %cast = memref.cast %arg0 : memref<8xf32> to memref<8xf32, strided<[1]>>
// CHECK-NEXT:   %subview = memref.subview %arg1[1] [%arg2] [1] : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
// CHECK-NEXT:   return %arg0, %cast, %subview : memref<8xf32>, memref<8xf32, strided<[1]>>, memref<?xf32, strided<[?], offset: ?>>
func.func @subview_of_everything(%m: memref<8xf32>, %any: !any, %n: index) -> (memref<8xf32>, memref<8xf32, strided<[1]>>, !any) {
  %0 = memref.subview %m[0] [8] [1] : memref<8xf32> to memref<8xf32>
  %1 = memref.subview %m[0] [8] [1] : memref<8xf32> to memref<8xf32, strided<[1]>>
  %2 = memref.subview %any[1] [%n] [1] : !any to !any
  %3 = memref.subview %2[0] [%n] [1] : !any to !any
  return %0, %1, %3 : memref<8xf32>, memref<8xf32, strided<[1]>>, !any
}

// CHECK-LABEL: func.func @reinterpret_skips_views({{.*}}
// CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [2], sizes: [%arg1], strides: [2] : memref<8xf32> to memref<?xf32, strided<[2], offset: 2>>
// CHECK-NEXT:   %cast = memref.cast %reinterpret_cast : memref<?xf32, strided<[2], offset: 2>> to memref<?xf32, strided<[?], offset: ?>>
// CHECK-NEXT:   return %cast : memref<?xf32, strided<[?], offset: ?>>
func.func @reinterpret_skips_views(%m: memref<8xf32>, %n: index) -> !any {
  %c2 = arith.constant 2 : index
  %0 = memref.subview %m[0] [%n] [%n] : memref<8xf32> to memref<?xf32, strided<[?]>>
  %1 = memref.cast %0 : memref<?xf32, strided<[?]>> to memref<*xf32>
  %2 = memref.reinterpret_cast %1 to offset: [%c2], sizes: [%n], strides: [%c2] : memref<*xf32> to !any
  return %2 : !any
}

// The source's own offset need not be 0.
// CHECK-LABEL: func.func @reinterpret_to_same_type({{.*}}
// CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %arg1 to offset: [0], sizes: [2], strides: [1] : memref<2xf32, strided<[1], offset: ?>> to memref<2xf32, strided<[1], offset: ?>>
// CHECK-NEXT:   return %arg0, %reinterpret_cast : memref<2xf32>, memref<2xf32, strided<[1], offset: ?>>
func.func @reinterpret_to_same_type(%a: memref<2xf32>, %b: memref<2xf32, strided<[1], offset: ?>>) -> (memref<2xf32>, memref<2xf32, strided<[1], offset: ?>>) {
  %0 = memref.reinterpret_cast %a to offset: [0], sizes: [2], strides: [1] : memref<2xf32> to memref<2xf32>
  %1 = memref.reinterpret_cast %b to offset: [0], sizes: [2], strides: [1] : memref<2xf32, strided<[1], offset: ?>> to memref<2xf32, strided<[1], offset: ?>>
  return %0, %1 : memref<2xf32>, memref<2xf32, strided<[1], offset: ?>>
}

// CHECK-LABEL: func.func @reinterpret_metadata({{.*}}
// CHECK-NEXT:   %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
// CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%sizes], sizes: [%sizes], strides: [%strides] : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
// CHECK-NEXT:   return %arg0, %reinterpret_cast : memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>
func.func @reinterpret_metadata(%m: !any) -> (!any, !any) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : !any -> memref<f32>, index, index, index
  %0 = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<f32> to !any
  %1 = memref.reinterpret_cast %base to offset: [%size], sizes: [%size], strides: [%stride] : memref<f32> to !any
  return %0, %1 : !any, !any
}

// CHECK-LABEL: func.func @views({{.*}}
// CHECK-NEXT:   %view = memref.view %arg0[%arg1][] : memref<64xi8> to memref<4xf32>
// CHECK-NEXT:   %cast = memref.cast %view : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:   return %cast, %arg0 : memref<?xf32>, memref<64xi8>
func.func @views(%bytes: memref<64xi8>, %shift: index) -> (memref<?xf32>, memref<64xi8>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = memref.cast %bytes : memref<64xi8> to memref<?xi8>
  %1 = memref.view %0[%shift][%c4] : memref<?xi8> to memref<?xf32>
  %2 = memref.view %bytes[%c0][] : memref<64xi8> to memref<64xi8>
  return %1, %2 : memref<?xf32>, memref<64xi8>
}

// CHECK-LABEL: func.func @transposes({{.*}}
// CHECK-NEXT:   %transpose = memref.transpose %arg0 (d0, d1, d2) -> (d1, d0, d2) : memref<2x3x4xf32> to memref<3x2x4xf32, strided<[4, 12, 1]>>
// CHECK-NEXT:   return %transpose, %arg0 : memref<3x2x4xf32, strided<[4, 12, 1]>>, memref<2x3x4xf32>
func.func @transposes(%m: memref<2x3x4xf32>) -> (memref<3x2x4xf32, strided<[4, 12, 1]>>, memref<2x3x4xf32>) {
  %0 = memref.transpose %m (i, j, k) -> (j, k, i) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  %1 = memref.transpose %0 (i, j, k) -> (i, k, j) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<3x2x4xf32, strided<[4, 12, 1]>>
  %2 = memref.transpose %0 (i, j, k) -> (k, i, j) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<2x3x4xf32>
  return %1, %2 : memref<3x2x4xf32, strided<[4, 12, 1]>>, memref<2x3x4xf32>
}

// CHECK-LABEL: func.func @regroup_alike({{.*}}
// CHECK-NEXT:   %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
// CHECK-NEXT:   %expand_shape = memref.expand_shape %arg1 {{\[\[}}0, 1, 2]] output_shape [%arg2, 2, 3] : memref<?xf32> into memref<?x2x3xf32>
// CHECK-NEXT:   return %collapse_shape, %expand_shape : memref<24xf32>, memref<?x2x3xf32>
func.func @regroup_alike(%m: memref<2x3x4xf32>, %row: memref<?xf32>, %n: index) -> (memref<24xf32>, memref<?x2x3xf32>) {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %2 = memref.expand_shape %row [[0, 1]] output_shape [%n, 6] : memref<?xf32> into memref<?x6xf32>
  %3 = memref.expand_shape %2 [[0], [1, 2]] output_shape [%n, 2, 3] : memref<?x6xf32> into memref<?x2x3xf32>
  return %1, %3 : memref<24xf32>, memref<?x2x3xf32>
}

// CHECK-LABEL: func.func @collapse_of_expand({{.*}}
// CHECK-NEXT:   %c2 = arith.constant 2 : index
// CHECK-NEXT:   %0 = arith.muli %arg1, %c2 : index
// CHECK-NEXT:   %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [%0, 3] : memref<?xf32> into memref<?x3xf32>
// CHECK-NEXT:   return %arg0, %expand_shape : memref<?xf32>, memref<?x3xf32>
func.func @collapse_of_expand(%row: memref<?xf32>, %n: index) -> (memref<?xf32>, memref<?x3xf32>) {
  %0 = memref.expand_shape %row [[0, 1, 2]] output_shape [%n, 2, 3] : memref<?xf32> into memref<?x2x3xf32>
  %1 = memref.collapse_shape %0 [[0, 1, 2]] : memref<?x2x3xf32> into memref<?xf32>
  %2 = memref.collapse_shape %0 [[0, 1], [2]] : memref<?x2x3xf32> into memref<?x3xf32>
  return %1, %2 : memref<?xf32>, memref<?x3xf32>
}

// CHECK-LABEL: func.func @expand_of_collapse({{.*}}
// CHECK-NEXT:   %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1, 2, 3, 4]] : memref<2x?x1x3x4xf32> into memref<?xf32>
// CHECK-NEXT:   %collapse_shape_0 = memref.collapse_shape %arg0 {{\[\[}}0], [1], [2, 3, 4]] : memref<2x?x1x3x4xf32> into memref<2x?x12xf32>
// CHECK-NEXT:   %expand_shape = memref.expand_shape %collapse_shape {{\[\[}}0, 1]] output_shape [%arg1, 8] : memref<?xf32> into memref<?x8xf32>
// CHECK-NEXT:   return %collapse_shape_0, %expand_shape : memref<2x?x12xf32>, memref<?x8xf32>
func.func @expand_of_collapse(%m: memref<2x?x1x3x4xf32>, %n: index) -> (memref<2x?x12xf32>, memref<?x8xf32>) {
  %0 = memref.collapse_shape %m [[0, 1, 2, 3, 4]] : memref<2x?x1x3x4xf32> into memref<?xf32>
  %1 = memref.expand_shape %0 [[0, 1, 2]] output_shape [2, %n, 12] : memref<?xf32> into memref<2x?x12xf32>
  %2 = memref.expand_shape %0 [[0, 1]] output_shape [%n, 8] : memref<?xf32> into memref<?x8xf32>
  return %1, %2 : memref<2x?x12xf32>, memref<?x8xf32>
}

// The two sizes may be split in another way.
// CHECK-LABEL: func.func @expand_into_two_unknowns({{.*}}
// CHECK-NEXT:   %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1]] : memref<?x?xf32> into memref<?xf32>
// CHECK-NEXT:   %expand_shape = memref.expand_shape %collapse_shape {{\[\[}}0, 1]] output_shape [%arg1, %arg2] : memref<?xf32> into memref<?x?xf32>
// CHECK-NEXT:   return %expand_shape : memref<?x?xf32>
func.func @expand_into_two_unknowns(%m: memref<?x?xf32>, %a: index, %b: index) -> memref<?x?xf32> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [%a, %b] : memref<?xf32> into memref<?x?xf32>
  return %1 : memref<?x?xf32>
}

// CHECK-LABEL: func.func @regroup_of_cast({{.*}}
// CHECK-NEXT:   %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1]] : memref<4x6xf32> into memref<24xf32>
// CHECK-NEXT:   %cast = memref.cast %collapse_shape : memref<24xf32> to memref<?xf32>
// CHECK-NEXT:   %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1], [2]] output_shape [2, 2, 6] : memref<4x6xf32> into memref<2x2x6xf32>
// CHECK-NEXT:   %cast_0 = memref.cast %expand_shape : memref<2x2x6xf32> to memref<?x2x6xf32>
// CHECK-NEXT:   return %cast, %cast_0 : memref<?xf32>, memref<?x2x6xf32>
func.func @regroup_of_cast(%m: memref<4x6xf32>) -> (memref<?xf32>, memref<?x2x6xf32>) {
  %c2 = arith.constant 2 : index
  %0 = memref.cast %m : memref<4x6xf32> to memref<?x6xf32>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<?x6xf32> into memref<?xf32>
  %2 = memref.expand_shape %0 [[0, 1], [2]] output_shape [%c2, 2, 6] : memref<?x6xf32> into memref<?x2x6xf32>
  return %1, %2 : memref<?xf32>, memref<?x2x6xf32>
}
