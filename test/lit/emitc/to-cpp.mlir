// RUN: dunlin-translate --mlir-to-cpp --declare-variables-at-top --file-id=one %s | FileCheck %s
// RUN: not dunlin-translate --mlir-to-cpp %s 2>&1 | FileCheck %s --check-prefix=BLOCKS
// BLOCKS: has several blocks, which needs --declare-variables-at-top
// CHECK-NOT: second
// CHECK: first
// CHECK-NOT: second
emitc.file "one" { verbatim "first" }
emitc.file "two" { verbatim "second" }

// CHECK: float g[2] = {1.000000010e-01f, -INFINITY};
emitc.global @g : !emitc.array<2xf32> = dense<[0.1, 0xFF800000]>

// The rest is where upstream's text is wrong.
// CHECK: int32_t outside(int32_t);
func.func private @outside(i32) -> i32

// CHECK-LABEL: void swap(int32_t v1, int32_t v2) {
// CHECK: label2:
// CHECK: int32_t dunlin_saved1 = v3;
// CHECK-NEXT: v3 = v4;
// CHECK-NEXT: v4 = dunlin_saved1;
func.func @swap(%a: i32, %b: i32) {
  cf.br ^again(%a, %b : i32, i32)
^again(%x: i32, %y: i32):
  cf.br ^again(%y, %x : i32, i32)
}

// CHECK-LABEL: void parentheses(S* v1, int32_t v2) {
emitc.func @parentheses(%p: !emitc.ptr<!emitc.opaque<"S">>, %a: i32) {
  %whole = dereference %p : !emitc.ptr<!emitc.opaque<"S">>
  %part = "emitc.member"(%whole) <{member = "x"}> : (!emitc.lvalue<!emitc.opaque<"S">>) -> !emitc.lvalue<i32>
  %four = expression : () -> i32 {
    %negative = "emitc.constant"() <{value = -4 : i32}> : () -> i32
    %negated = unary_minus %negative : (i32) -> i32
    yield %negated : i32
  }
  // CHECK: (*v1).x = - -4;
  assign %four : i32 to %part : <i32>
  %sum = expression %a : (i32) -> i32 {
    %twice = add %a, %a : (i32, i32) -> i32
    yield %twice : i32
  }
  // CHECK: f(3 * (v2 + v2));
  verbatim "f(3 * {});" args %sum : i32
  return
}
