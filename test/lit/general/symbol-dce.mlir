// RUN: dunlin-opt %s --symbol-dce --allow-unregistered-dialect \
// RUN:   | FileCheck %s --implicit-check-not=@dead

// CHECK: func.func @main
func.func @main() {
  call @called() : () -> ()
  "test.refer"() {to = [{deep = @inner::@reached}]} : () -> ()
  return
}
// CHECK: func.func private @called
func.func private @called()

func.func private @dead_even() {
  call @dead_odd() : () -> ()
  return
}
func.func private @dead_odd() {
  call @dead_even() : () -> ()
  return
}
memref.global "private" @dead_data : memref<i32>

// CHECK: module @inner
// CHECK: func.func nested @reached
module @inner attributes {sym_visibility = "private"} {
  func.func nested @reached()
  func.func nested @dead_inside()
}
