// What each op does, before and after canonicalization.
// RUN: dunlin-run %s | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --canonicalize | dunlin-run | FileCheck %s --match-full-lines
// RUN: not dunlin-run %s -e wrong_cast 2>&1 | FileCheck %s --check-prefix=CAST
// RUN: not dunlin-run %s -e wrong_collapse 2>&1 | FileCheck %s --check-prefix=COLLAPSE
// RUN: not dunlin-run %s -e after_realloc 2>&1 | FileCheck %s --check-prefix=FREED

!row = memref<?xi32, strided<[?], offset: ?>>
!grid = memref<?x?xi32, strided<[?, ?], offset: ?>>

memref.global constant @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
memref.global constant @shape : memref<2xi8> = dense<[6, 2]>
memref.global @counter : memref<i32> = dense<5>

func.func @show(%row: !row) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %row, %c0 : !row
  scf.for %i = %c0 to %size step %c1 {
    %element = memref.load %row[%i] : !row
    vector.print %element : i32 punctuation <comma>
  }
  vector.print punctuation <newline>
  return
}

func.func @show_row(%grid: !grid, %i: index) {
  %c1 = arith.constant 1 : index
  %size = memref.dim %grid, %c1 : !grid
  %row = memref.subview %grid[%i, 0] [1, %size] [1, 1] : !grid to !row
  call @show(%row) : (!row) -> ()
  return
}

func.func @views() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %any = memref.cast %grid : memref<3x4xi32> to !grid
  // CHECK: 3, 11,
  %column = memref.subview %any[0, 3] [%c2, 1] [2, 1] : !grid to !row
  call @show(%column) : (!row) -> ()
  // CHECK-NEXT: 2, 6, 10,
  %turned = memref.transpose %any (i, j) -> (j, i) : !grid to !grid
  call @show_row(%turned, %c2) : (!grid, index) -> ()
  // CHECK-NEXT: 3, 4, 5,
  %flat = memref.collapse_shape %any [[0, 1]] : !grid into !row
  %split = memref.expand_shape %flat [[0, 1]] output_shape [4, %c3] : !row into !grid
  call @show_row(%split, %c1) : (!grid, index) -> ()
  // CHECK-NEXT: 6, 7,
  %shape = memref.get_global @shape : memref<2xi8>
  %reshaped = memref.reshape %grid(%shape) : (memref<3x4xi32>, memref<2xi8>) -> memref<?x?xi32>
  %pairs = memref.cast %reshaped : memref<?x?xi32> to !grid
  call @show_row(%pairs, %c3) : (!grid, index) -> ()
  // The offset counts from the start of the memory, not from that of the column.
  // CHECK-NEXT: 9, 5, 1,
  %upward = memref.reinterpret_cast %column to offset: [9], sizes: [%c3], strides: [-4] : !row to !row
  call @show(%upward) : (!row) -> ()
  // CHECK-NEXT: 3
  // CHECK-NEXT: 8
  // CHECK-NEXT: 2
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column : !row -> memref<i32>, index, index, index
  vector.print %offset : index
  vector.print %stride : index
  %unranked = memref.cast %any : !grid to memref<*xi32>
  %rank = memref.rank %unranked : memref<*xi32>
  vector.print %rank : index
  return
}

func.func @bytes() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %word = arith.constant 0x01020304 : i32
  %bytes = memref.alloc() {alignment = 256} : memref<8xi8>
  %view = memref.view %bytes[%c4][] : memref<8xi8> to memref<i32>
  memref.store %word, %view[] : memref<i32>
  // CHECK-NEXT: 3
  %byte = memref.load %bytes[%c5] : memref<8xi8>
  vector.print %byte : i8
  // CHECK-NEXT: 4
  %c256 = arith.constant 256 : index
  %address = memref.extract_aligned_pointer_as_index %view : memref<i32> -> index
  %low = arith.remui %address, %c256 : index
  vector.print %low : index
  memref.dealloc %bytes : memref<8xi8>
  return
}

func.func @copies() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  // CHECK-NEXT: 1, 5,
  %column = memref.subview %grid[0, 1] [3, 1] [1, 1] : memref<3x4xi32> to memref<3xi32, strided<[4], offset: 1>>
  %three = memref.alloc() : memref<3xi32>
  memref.copy %column, %three : memref<3xi32, strided<[4], offset: 1>> to memref<3xi32>
  %two = memref.realloc %three(%c2) : memref<3xi32> to memref<?xi32>
  %row = memref.cast %two : memref<?xi32> to !row
  call @show(%row) : (!row) -> ()
  memref.dealloc %two : memref<?xi32>
  // CHECK-NEXT: 5, 6, 9, 10,
  %fast = memref.alloca() : memref<4xi32, 1>
  %tag = memref.alloca() : memref<i32>
  memref.dma_start %grid[%c1, %c1], %fast[%c0], %c4, %tag[], %c4, %c2 : memref<3x4xi32>, memref<4xi32, 1>, memref<i32>
  memref.dma_wait %tag[], %c4 : memref<i32>
  %plain = memref.memory_space_cast %fast : memref<4xi32, 1> to memref<4xi32>
  %tile = memref.cast %plain : memref<4xi32> to !row
  call @show(%tile) : (!row) -> ()
  return
}

func.func @atomics() {
  %three = arith.constant 3 : i32
  %counter = memref.get_global @counter : memref<i32>
  // CHECK-NEXT: 5
  // CHECK-NEXT: 15
  // CHECK-NEXT: 12
  // CHECK-NEXT: 3
  %0 = memref.atomic_rmw muli %three, %counter[] : (i32, memref<i32>) -> i32
  %1 = memref.generic_atomic_rmw %counter[] : memref<i32> {
  ^bb0(%old: i32):
    %new = arith.subi %old, %three : i32
    memref.atomic_yield %new : i32
  }
  %2 = memref.atomic_rmw assign %three, %counter[] : (i32, memref<i32>) -> i32
  %3 = memref.load %counter[] : memref<i32>
  vector.print %0 : i32
  vector.print %1 : i32
  vector.print %2 : i32
  vector.print %3 : i32
  return
}

func.func @main() {
  call @views() : () -> ()
  call @bytes() : () -> ()
  call @copies() : () -> ()
  call @atomics() : () -> ()
  return
}

// CAST: error: 'memref.cast' op has a size of 3 where memref<4xi32> states 4
func.func @wrong_cast() {
  %c3 = arith.constant 3 : index
  %0 = memref.alloca(%c3) : memref<?xi32>
  %1 = memref.cast %0 : memref<?xi32> to memref<4xi32>
  return
}

// COLLAPSE: error: {{.*}}poison
func.func @wrong_collapse() {
  %grid = memref.get_global @grid : memref<3x4xi32>
  %any = memref.cast %grid : memref<3x4xi32> to !grid
  %turned = memref.transpose %any (i, j) -> (j, i) : !grid to !grid
  %flat = memref.collapse_shape %turned [[0, 1]] : !grid into !row
  call @show(%flat) : (!row) -> ()
  return
}

// FREED: error: 'memref.dealloc' op frees memory that has been freed
func.func @after_realloc() {
  %0 = memref.alloc() : memref<1xi32>
  %1 = memref.realloc %0 : memref<1xi32> to memref<2xi32>
  memref.dealloc %0 : memref<1xi32>
  return
}
