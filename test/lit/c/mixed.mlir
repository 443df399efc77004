// RUN: dunlin-translate --mlir-to-c %s -o %t.c && %cc %t.c -o %t.exe && %t.exe | FileCheck %s
// emitc ops may stand among the others.
emitc.verbatim "#define TWICE(x) (2 * (x))"
emitc.func @narrow_sum(%a: i8, %b: i8) -> i32 {
  %sum = add %a, %b : (i8, i8) -> i8
  %wide = cast %sum : i8 to i32
  return %wide : i32
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %hundred = arith.constant 100 : i8
  // CHECK: 2
  // CHECK-NEXT: 4
  emitc.for %i = %c1 to %c3 step %c1 {
    %twice = emitc.call_opaque "TWICE"(%i) : (index) -> index
    vector.print %twice : index
  }
  %sum = emitc.call @narrow_sum(%hundred, %hundred) : (i8, i8) -> i32
  // CHECK-NEXT: [-56]
  emitc.verbatim "printf(\"[%d]\\n\", {});" args %sum : i32
  return
}
