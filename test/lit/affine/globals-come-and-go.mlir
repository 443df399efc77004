// A folder's look-up of globals must follow their erasure, and tell one table from another.
// RUN: dunlin-opt %s --canonicalize --inline --symbol-dce --canonicalize | FileCheck %s

// CHECK-LABEL: module @a
// CHECK: arith.constant 1 : i32
module @a {
  memref.global "private" constant @g : memref<i32> = dense<1>
  func.func @f() -> i32 {
    %g = memref.get_global @g : memref<i32>
    %x = affine.load %g[] : memref<i32>
    return %x : i32
  }
}

// CHECK-LABEL: module @b
// CHECK-DAG: arith.constant 2 : i32
// CHECK-DAG: arith.constant 3 : i32
module @b {
  memref.global "private" constant @g : memref<i32> = dense<2>
  memref.global "private" constant @h : memref<i32> = dense<3>
  func.func private @read(%m: memref<i32>) -> i32 {
    %x = affine.load %m[] : memref<i32>
    return %x : i32
  }
  func.func @f() -> (i32, i32) {
    %g = memref.get_global @g : memref<i32>
    %h = memref.get_global @h : memref<i32>
    %x = affine.load %g[] : memref<i32>
    %y = call @read(%h) : (memref<i32>) -> i32
    return %x, %y : i32, i32
  }
}
