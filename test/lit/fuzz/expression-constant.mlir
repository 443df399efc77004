// A C expression cannot hold another dialect's constant.
// RUN: dunlin-opt %s --sccp | FileCheck %s

// CHECK: expression
// CHECK-NEXT: call @eight
emitc.func @caller() -> i64 {
  %result = expression : () -> i64 {
    %eight = call @eight() : () -> i64
    yield %eight : i64
  }
  return %result : i64
}

emitc.func @eight() -> i64 {
  %eight = arith.constant 8 : i64
  return %eight : i64
}
