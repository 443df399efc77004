// RUN: dunlin-opt %s --symbol-privatize=exclude=main,kept | FileCheck %s

// CHECK: memref.global "private" @table
memref.global @table : memref<i32> = dense<1>
// CHECK: func.func @main
func.func @main() { return }
// CHECK: func.func nested @kept
func.func nested @kept() { return }
// CHECK: func.func private @helper
func.func @helper() { return }
// CHECK: module @inner attributes {sym_visibility = "private"}
// CHECK-NEXT: func.func @deep
module @inner {
  func.func @deep() { return }
}
