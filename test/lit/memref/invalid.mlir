// RUN: dunlin-opt %s --split-input-file --verify-diagnostics

func.func @f(%n: index) {
  // expected-error @+1 {{needs a size for each of the 0 dynamic dimensions}}
  %0 = memref.alloc(%n) : memref<4xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{layout's 1 symbols}}
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{a power of two}}
  %0 = memref.alloca() {alignment = 3} : memref<f32>
  return
}

// -----

func.func @f(%m: memref<4xf32, strided<[2]>>) {
  // expected-error @+1 {{needs a memref with no layout}}
  %0 = memref.realloc %m : memref<4xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs one element type}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xi32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs one memory space}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs an index for each of the 1 dimensions}}
  %0 = memref.load %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %v: f32, %i: index) {
  // expected-error @+1 {{needs an index for each of the 0 dimensions}}
  memref.store %v, %m[%i] : memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{from 0 to 3}}
  memref.prefetch %m[], read, locality<4>, data : memref<f32>
  return
}

// -----

func.func @f(%m: memref<i32>, %v: i32) {
  // expected-error @+1 {{which cannot take i32}}
  %0 = memref.atomic_rmw addf %v, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----

func.func @f(%m: memref<i32>, %v: i32) {
  // expected-error @+1 {{needs a body with one argument}}
  %0 = memref.generic_atomic_rmw %m[] : memref<i32> { memref.atomic_yield %v : i32 }
  return
}

// -----

func.func @f(%m: memref<2xi32>) {
  // expected-error @+1 {{needs an index}}
  %0 = memref.generic_atomic_rmw %m[] : memref<2xi32> { ^bb0(%a: i32): memref.atomic_yield %a : i32 }
  return
}

// -----

func.func @f(%m: memref<i32>) {
  // expected-error @+1 {{has side effects}}
  %0 = memref.generic_atomic_rmw %m[] : memref<i32> { ^bb0(%a: i32): %b = memref.load %m[] : memref<i32> memref.atomic_yield %b : i32 }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{needs one shape}}
  memref.copy %a, %b : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index) {
  // expected-error @+1 {{or two more for a stride}}
  memref.dma_start %m[], %m[], %i, %m[], %i : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index) {
  // expected-error @+1 {{as its destination}}
  "memref.dma_start"(%m, %i) : (memref<f32>, index) -> ()
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{lacks its tag}}
  "memref.dma_start"(%m, %m) : (memref<f32>, memref<f32>) -> ()
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{cannot cast}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<*xf32>) {
  // expected-error @+1 {{cannot cast}}
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{cannot cast}}
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{a power of two}}
  %0 = memref.assume_alignment %m, 12 : memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index) {
  // expected-error @+1 {{not of rank 0}}
  %0 = memref.dim %m, %i : memref<f32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs 4 results}}
  %0:2 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{must have the type memref<4xf32, strided<[1], offset: 2>>}}
  %0 = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{reaches past the 8 elements of dimension 0}}
  %0 = memref.subview %m[0] [5] [2] : memref<8xf32> to memref<5xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{needs 1 offsets, but has 2}}
  %0 = memref.subview %m[0, 0] [4] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{cannot have negative offsets}}
  %0 = memref.subview %m[-1] [4] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{expected a value or an integer}}
  %0 = memref.subview %m[x] [4] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index) {
  // expected-error @+1 {{must have the type memref<?xf32, strided<[1]>>}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{a memref of i8 of rank 1}}
  %0 = memref.view %m[%i][] : memref<8xf32> to memref<f32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %s: memref<?xi32>) {
  // expected-error @+1 {{exactly 2 sizes}}
  %0 = memref.reshape %m(%s) : (memref<8xf32>, memref<?xi32>) -> memref<?x?xf32>
  return
}

// -----

func.func @f(%m: memref<2x2xf32>) {
  // expected-error @+1 {{needs a permutation}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<2x2xf32> to memref<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<2x2xf32>) {
  // expected-error @+1 {{expected one of the permutation's dimensions}}
  %0 = memref.transpose %m (i, j) -> (j, k) : memref<2x2xf32> to memref<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<2x2xf32>) {
  // expected-error @+1 {{must have the type memref<2x2xf32, strided<[1, 2]>>}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x2xf32> to memref<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{in order}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{needs a group for each}}
  %0 = memref.collapse_shape %m [[0], [1]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{the product of its group}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<1x3xf32>) {
  // expected-error @+1 {{only where every size is 1}}
  %0 = memref.collapse_shape %m [] : memref<1x3xf32> into memref<f32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32, strided<[4, 1]>>) {
  // expected-error @+1 {{not contiguous}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32, strided<[1]>>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @+1 {{needs 2 as size 0 of its output_shape}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{there is no such memref.global}}
  %0 = memref.get_global @f : memref<f32>
  return
}

// -----

// expected-error @+1 {{must be inside a function or another allocation scope}}
%0 = memref.alloca() : memref<f32>

// -----

// expected-error @+1 {{a static shape}}
memref.global @g : memref<?xf32>

// -----

// expected-error @+1 {{needs an initial value of type tensor<2xf32>}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1> : tensor<2xi32>}> : () -> ()

// -----

memref.global @g : memref<2xf32>
// expected-error @+1 {{but the global has memref<2xf32>}}
%0 = memref.get_global @g : memref<3xf32>
