// RUN: dunlin-translate --mlir-to-c --bare-metal %s -o %t.c
// RUN: not grep -E 'malloc|stdio|stdlib|string\.h' %t.c
// RUN: %cc -DDUNLIN_HEAP_SIZE=2048 %t.c -xc %S/Inputs/board.txt -o %t.exe && %t.exe | FileCheck %s
// RUN: %cc -DDUNLIN_HEAP_SIZE=256 %t.c -xc %S/Inputs/board.txt -o %t.small
// RUN: not %t.small | FileCheck %s --check-prefix=SMALL
// CHECK: 1000
// SMALL: out of memory: raise DUNLIN_HEAP_SIZE
func.func private @successor(%old: memref<64xi32>) -> memref<64xi32> {
  %one = arith.constant 1 : i32
  %new = memref.alloc() {alignment = 64} : memref<64xi32>
  memref.copy %old, %new : memref<64xi32> to memref<64xi32>
  memref.dealloc %old : memref<64xi32>
  %x = affine.load %new[63] : memref<64xi32>
  %y = arith.addi %x, %one : i32
  affine.store %y, %new[63] : memref<64xi32>
  return %new : memref<64xi32>
}

func.func @main() {
  %zero = arith.constant 0 : i32
  %first = memref.alloc() : memref<64xi32>
  affine.store %zero, %first[63] : memref<64xi32>
  %last = affine.for %i = 0 to 1000 iter_args(%m = %first) -> memref<64xi32> {
    %next = func.call @successor(%m) : (memref<64xi32>) -> memref<64xi32>
    affine.yield %next : memref<64xi32>
  }
  %x = affine.load %last[63] : memref<64xi32>
  vector.print %x : i32
  return
}
