// An op in generic form has no default dialect, so the ops inside keep their prefix.
// RUN: dunlin-opt %s | dunlin-opt | FileCheck %s

// CHECK: "emitc.expression"
// CHECK: emitc.unary_minus
func.func @f(%a: i32) -> i32 {
  %r = "emitc.expression"(%a) ({
  ^bb0(%x: i32):
    %n = emitc.unary_minus %x : (i32) -> i32
    emitc.yield %n : i32
  }) {note} : (i32) -> i32
  return %r : i32
}
