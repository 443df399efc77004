// RUN: rm -f %t.c && not dunlin-translate --mlir-to-c %s -o %t.c 2>&1 | FileCheck %s && not test -e %t.c
// RUN: dunlin-opt --allow-unregistered-dialect --convert-to-emitc %s 2>%t.err | FileCheck %s --check-prefix=LEFT
// RUN: FileCheck %s --check-prefix=WARNED < %t.err
// LEFT: emitc.func @f(
// LEFT: arith.extsi
// WARNED: warning: 'arith.extsi' op cannot be converted to emitc: C has no type for i256
func.func @f(%a: i64) {
  // CHECK: refused.mlir:[[@LINE+1]]:11: error: 'arith.extsi' op cannot be converted to C: C has no type for i256
  %wide = arith.extsi %a : i64 to i256
  // CHECK: refused.mlir:[[@LINE+1]]:3: error: 'other.op' op cannot be converted to C: there is no rule for it
  "other.op"(%wide) : (i256) -> ()
  return
}

// CHECK: refused.mlir:[[@LINE+1]]:1: error: 'func.func' op cannot be converted to C: C cannot assign or return an array
func.func @g(%a: !emitc.array<2xi32>) -> !emitc.array<2xi32> {
  return %a : !emitc.array<2xi32>
}
