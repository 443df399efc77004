// RUN: dunlin-opt %s --canonicalize | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --canonicalize | dunlin-opt --canonicalize | FileCheck %s --match-full-lines

func.func private @use(memref<f32>)

// CHECK-LABEL: func.func @constant_sizes({{.*}}
// CHECK-NEXT:   %c-1 = arith.constant -1 : index
// CHECK-NEXT:   %alloc = memref.alloc(%arg0) {alignment = 8 : i64} : memref<?x4xf32>
// CHECK-NEXT:   %cast = memref.cast %alloc : memref<?x4xf32> to memref<?x?xf32>
// CHECK-NEXT:   %alloca = memref.alloca(%c-1) : memref<?xf32>
// CHECK-NEXT:   return %cast, %alloca : memref<?x?xf32>, memref<?xf32>
func.func @constant_sizes(%n: index) -> (memref<?x?xf32>, memref<?xf32>) {
  %c4 = arith.constant 4 : index
  %negative = arith.constant -1 : index
  %0 = memref.alloc(%n, %c4) {alignment = 8} : memref<?x?xf32>
  %1 = memref.alloca(%negative) : memref<?xf32>
  return %0, %1 : memref<?x?xf32>, memref<?xf32>
}

// CHECK-LABEL: func.func @never_read({{.*}}
// CHECK-NEXT:   %alloca = memref.alloca() : memref<f32>
// CHECK-NEXT:   memref.store %alloca, %arg1[] : memref<memref<f32>>
// CHECK-NEXT:   return
func.func @never_read(%v: f32, %box: memref<memref<f32>>) {
  %0 = memref.alloc() : memref<f32>
  memref.store %v, %0[] : memref<f32>
  memref.dealloc %0 : memref<f32>
  %escapes = memref.alloca() : memref<f32>
  memref.store %escapes, %box[] : memref<memref<f32>>
  return
}

// CHECK-LABEL: func.func @dead_realloc_still_frees({{.*}}
// CHECK-NEXT:   memref.dealloc %arg0 : memref<2xf32>
// CHECK-NEXT:   return
func.func @dead_realloc_still_frees(%m: memref<2xf32>) {
  %0 = memref.realloc %m : memref<2xf32> to memref<4xf32>
  memref.dealloc %0 : memref<4xf32>
  return
}

// CHECK-LABEL: func.func @accesses_skip_casts({{.*}}
// CHECK-NEXT:   %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:   %0 = memref.load %arg0[%arg2] : memref<4xf32>
// CHECK-NEXT:   %1 = memref.atomic_rmw addf %0, %arg0[%arg2] : (f32, memref<4xf32>) -> f32
// CHECK-NEXT:   memref.store %1, %arg0[%arg2] : memref<4xf32>
// CHECK-NEXT:   memref.store %cast, %arg1[] : memref<memref<?xf32>>
// CHECK-NEXT:   memref.prefetch %arg0[%arg2], read, locality<1>, data : memref<4xf32>
// CHECK-NEXT:   memref.dma_start %arg0[%arg2], %arg0[%arg2], %arg2, %arg0[%arg2] : memref<4xf32>, memref<4xf32>, memref<4xf32>
// CHECK-NEXT:   memref.dma_wait %arg0[%arg2], %arg2 : memref<4xf32>
// CHECK-NEXT:   memref.dealloc %arg0 : memref<4xf32>
// CHECK-NEXT:   return
func.func @accesses_skip_casts(%m: memref<4xf32>, %box: memref<memref<?xf32>>, %i: index) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.load %0[%i] : memref<?xf32>
  %2 = memref.atomic_rmw addf %1, %0[%i] : (f32, memref<?xf32>) -> f32
  memref.store %2, %0[%i] : memref<?xf32>
  memref.store %0, %box[] : memref<memref<?xf32>>
  memref.prefetch %0[%i], read, locality<1>, data : memref<?xf32>
  memref.dma_start %0[%i], %0[%i], %i, %0[%i] : memref<?xf32>, memref<?xf32>, memref<?xf32>
  memref.dma_wait %0[%i], %i : memref<?xf32>
  memref.dealloc %0 : memref<?xf32>
  return
}

// CHECK-LABEL: func.func @copies({{.*}}
// CHECK-NEXT:   memref.copy %arg0, %arg1 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:   return
func.func @copies(%a: memref<4xf32>, %b: memref<?xf32>, %none: memref<0xf32>) {
  %0 = memref.cast %a : memref<4xf32> to memref<?xf32>
  memref.copy %0, %b : memref<?xf32> to memref<?xf32>
  memref.copy %b, %b : memref<?xf32> to memref<?xf32>
  memref.copy %b, %none : memref<?xf32> to memref<0xf32>
  return
}

// CHECK-LABEL: func.func @scope_without_allocation({{.*}}
// CHECK-NEXT:   %0 = arith.addi %arg0, %arg0 : i32
// CHECK-NEXT:   %1 = arith.muli %0, %0 : i32
// CHECK-NEXT:   return %1 : i32
func.func @scope_without_allocation(%a: i32) -> i32 {
  %0 = memref.alloca_scope -> i32 {
    %1 = arith.addi %a, %a : i32
    memref.alloca_scope.return %1 : i32
  }
  %2 = arith.muli %0, %0 : i32
  return %2 : i32
}

// CHECK-LABEL: func.func @only_the_last_scope_goes({{.*}}
// CHECK-NEXT:   memref.alloca_scope  {
// CHECK-NEXT:     %alloca_0 = memref.alloca() : memref<f32>
// CHECK-NEXT:     func.call @use(%alloca_0) : (memref<f32>) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   %alloca = memref.alloca() : memref<f32>
// CHECK-NEXT:   call @use(%alloca) : (memref<f32>) -> ()
// CHECK-NEXT:   return
func.func @only_the_last_scope_goes() {
  memref.alloca_scope {
    %0 = memref.alloca() : memref<f32>
    func.call @use(%0) : (memref<f32>) -> ()
  }
  memref.alloca_scope {
    %0 = memref.alloca() : memref<f32>
    func.call @use(%0) : (memref<f32>) -> ()
  }
  return
}

// CHECK-LABEL: func.func @allocation_leaves_a_branch({{.*}}
// CHECK-NEXT:   %alloca = memref.alloca() : memref<f32>
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     memref.alloca_scope  {
// CHECK-NEXT:       func.call @use(%alloca) : (memref<f32>) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @allocation_leaves_a_branch(%c: i1) {
  scf.if %c {
    memref.alloca_scope {
      %0 = memref.alloca() : memref<f32>
      func.call @use(%0) : (memref<f32>) -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @allocation_stays_in_a_loop({{.*}}
// CHECK-NEXT:   scf.while : () -> () {
// CHECK-NEXT:     scf.condition(%arg0)
// CHECK-NEXT:   } do {
// CHECK-NEXT:     memref.alloca_scope  {
// CHECK-NEXT:       %alloca = memref.alloca() : memref<f32>
// CHECK-NEXT:       func.call @use(%alloca) : (memref<f32>) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.yield
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @allocation_stays_in_a_loop(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    memref.alloca_scope {
      %0 = memref.alloca() : memref<f32>
      func.call @use(%0) : (memref<f32>) -> ()
    }
    scf.yield
  }
  return
}

// CHECK-LABEL: func.func @sizes({{.*}}
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   %c4 = arith.constant 4 : index
// CHECK-NEXT:   %c2 = arith.constant 2 : index
// CHECK-NEXT:   %dim = memref.dim %arg0, %c1 : memref<4x?xf32>
// CHECK-NEXT:   return %c4, %c2, %arg3, %arg2, %arg3, %dim : index, index, index, index, index, index
func.func @sizes(%m: memref<4x?xf32>, %bytes: memref<?xi8>, %n: index, %k: index) -> (index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %static = memref.dim %m, %c0 : memref<4x?xf32>
  %rank = memref.rank %m : memref<4x?xf32>
  %alloc = memref.alloc(%n, %k) : memref<?x?xf32>
  %of_alloc = memref.dim %alloc, %c1 : memref<?x?xf32>
  %row = memref.subview %m[1, 0] [1, %n] [1, 1] : memref<4x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %of_subview = memref.dim %row, %c0 : memref<?xf32, strided<[1], offset: ?>>
  %view = memref.view %bytes[%n][%k] : memref<?xi8> to memref<2x?xf32>
  %of_view = memref.dim %view, %c1 : memref<2x?xf32>
  %cast = memref.cast %m : memref<4x?xf32> to memref<?x?xf32>
  %of_cast = memref.dim %cast, %c1 : memref<?x?xf32>
  return %static, %rank, %of_alloc, %of_subview, %of_view, %of_cast : index, index, index, index, index, index
}

// CHECK-LABEL: func.func @size_of_reshape({{.*}}
// CHECK-NEXT:   %0 = memref.load %arg1[%arg2] : memref<?xi32>
// CHECK-NEXT:   %1 = arith.index_cast %0 : i32 to index
// CHECK-NEXT:   memref.store %arg3, %arg1[%arg2] : memref<?xi32>
// CHECK-NEXT:   return %1 : index
func.func @size_of_reshape(%m: memref<*xf32>, %shape: memref<?xi32>, %i: index, %v: i32) -> index {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  memref.store %v, %shape[%i] : memref<?xi32>
  %1 = memref.dim %0, %i : memref<*xf32>
  return %1 : index
}

// A load before the exit could be out of bounds.
// CHECK-LABEL: func.func @size_of_reshape_after_exit({{.*}}
// CHECK-NEXT:   %reshape = memref.reshape %arg0(%arg1) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
// CHECK-NEXT:   scf.if %arg3 {
// CHECK-NEXT:     scf.return %arg2 : index
// CHECK-NEXT:   }
// CHECK-NEXT:   %dim = memref.dim %reshape, %arg2 : memref<*xf32>
// CHECK-NEXT:   return %dim : index
func.func @size_of_reshape_after_exit(%m: memref<*xf32>, %shape: memref<?xindex>, %i: index, %bad: i1) -> index {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  scf.if %bad {
    scf.return %i : index
  }
  %1 = memref.dim %0, %i : memref<*xf32>
  return %1 : index
}

// CHECK-LABEL: func.func @metadata({{.*}}
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %c3 = arith.constant 3 : index
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<3x?xi32> -> memref<i32>, index, index, index, index, index
// CHECK-NEXT:   return %c0, %c3, %sizes#1, %strides#0, %c1 : index, index, index, index, index
func.func @metadata(%m: memref<3x?xi32>) -> (index, index, index, index, index) {
  %0 = memref.cast %m : memref<3x?xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %1:6 = memref.extract_strided_metadata %0 : memref<?x?xi32, strided<[?, ?], offset: ?>> -> memref<i32>, index, index, index, index, index
  return %1#1, %1#2, %1#3, %1#4, %1#5 : index, index, index, index, index
}
