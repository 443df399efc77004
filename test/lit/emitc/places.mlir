// C cannot assign an lvalue or an array, so no pass makes a block's argument of one.
// RUN: dunlin-opt %s --canonicalize=region-simplify=aggressive | dunlin-translate --mlir-to-c | FileCheck %s
// RUN: dunlin-opt %s --lift-cf-to-scf | dunlin-translate --mlir-to-c | FileCheck %s
// CHECK-DAG: {{[a-z0-9]+}}[0] =
// CHECK-DAG: {{[a-z0-9]+}}[0] =
func.func @alike(%c: i1, %x: i32, %p: !emitc.ptr<i32>, %q: !emitc.ptr<i32>) {
  %zero = emitc.literal "0" : i32
  %a = emitc.subscript %p[%zero] : (!emitc.ptr<i32>, i32) -> !emitc.lvalue<i32>
  %b = emitc.subscript %q[%zero] : (!emitc.ptr<i32>, i32) -> !emitc.lvalue<i32>
  cf.cond_br %c, ^first, ^second
^first:
  emitc.assign %x : i32 to %a : <i32>
  return
^second:
  emitc.assign %x : i32 to %b : <i32>
  return
}

// CHECK: after_loop(
func.func @after_loop(%x: i32) -> i32 {
  cf.br ^loop
^loop:
  %v = "emitc.variable"() {value = 0 : i32} : () -> !emitc.lvalue<i32>
  %again = emitc.call_opaque "again"() : () -> i1
  cf.cond_br %again, ^loop, ^done
^done:
  emitc.assign %x : i32 to %v : <i32>
  %r = emitc.load %v : <i32>
  return %r : i32
}
