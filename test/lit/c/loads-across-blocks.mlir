// A variable is read in one block of a function, and used after another block has assigned it.
// RUN: dunlin-run %s | FileCheck %s
// RUN: dunlin-run %s --native | FileCheck %s

// CHECK: 1
// CHECK-NEXT: 2
func.func @f(%a: i32, %b: i32) {
  %slot = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  %old = memref.load %slot[] : memref<i32>
  cf.br ^assign
^assign:
  memref.store %b, %slot[] : memref<i32>
  cf.br ^use
^use:
  %new = memref.load %slot[] : memref<i32>
  vector.print %old : i32
  vector.print %new : i32
  return
}

func.func @main() {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  call @f(%one, %two) : (i32, i32) -> ()
  return
}
