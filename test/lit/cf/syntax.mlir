// Every op is printed as below, whether it was read in its own form or in generic form.
// RUN: dunlin-opt %s | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --mlir-print-op-generic | dunlin-opt | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s | dunlin-opt | FileCheck %s --match-full-lines

// CHECK:      func.func @branches(%arg0: i1, %arg1: i32, %arg2: f32) {
// CHECK-NEXT:   cf.assert %arg0, "a \22quoted\22 reason" {note}
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1(%arg1, %arg2 : i32, f32), ^bb2
// CHECK-NEXT: ^bb1(%0: i32, %1: f32):  // 3 preds: ^bb0, ^bb1, ^bb2
// CHECK-NEXT:   cf.cond_br %arg0 weights([1, 9]), ^bb2, ^bb1(%0, %1 : i32, f32)
// CHECK-NEXT: ^bb2:  // 2 preds: ^bb0, ^bb1
// CHECK-NEXT:   cf.br ^bb1(%arg1, %arg2 : i32, f32) {note}
// CHECK-NEXT: }
func.func @branches(%c: i1, %a: i32, %b: f32) {
  cf.assert %c, "a \22quoted\22 reason" {note}
  cf.cond_br %c, ^one(%a, %b : i32, f32), ^two
^one(%x: i32, %y: f32):
  cf.cond_br %c weights([1, 9]), ^two, ^one(%x, %y : i32, f32)
^two:
  cf.br ^one(%a, %b : i32, f32) {note}
}

// CHECK:      func.func @switches(%arg0: i32, %arg1: ui8) {
// CHECK-NEXT:   cf.switch %arg0 : i32, [
// CHECK-NEXT:     default: ^bb1,
// CHECK-NEXT:     7: ^bb2(%arg0 : i32),
// CHECK-NEXT:     4294967292: ^bb1,
// CHECK-NEXT:     9: ^bb2(%arg0 : i32)
// CHECK-NEXT:   ] {note}
// CHECK-NEXT: ^bb1:  // 2 preds: ^bb0, ^bb0
// CHECK-NEXT:   cf.switch %arg1 : ui8, [
// CHECK-NEXT:     default: ^bb2(%arg0 : i32)]
// CHECK-NEXT: ^bb2(%0: i32):  // 3 preds: ^bb0, ^bb0, ^bb1
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @switches(%a: i32, %byte: ui8) {
  cf.switch %a : i32, [default: ^one, 7: ^two(%a : i32), -4: ^one, 9: ^two(%a : i32)] {note}
^one:
  cf.switch %byte : ui8, [default: ^two(%a : i32)]
^two(%x: i32):
  return
}

// These keep their signs, so that they can be read again.
// CHECK:      func.func @wide_cases(%arg0: i64, %arg1: i128) {
// CHECK-NEXT:   cf.switch %arg0 : i64, [
// CHECK-NEXT:     default: ^bb1,
// CHECK-NEXT:     -4: ^bb1,
// CHECK-NEXT:     -3: ^bb1
// CHECK-NEXT:   ]
// CHECK-NEXT: ^bb1:  // 3 preds: ^bb0, ^bb0, ^bb0
// CHECK-NEXT:   cf.switch %arg1 : i128, [
// CHECK-NEXT:     default: ^bb2,
// CHECK-NEXT:     -1: ^bb2,
// CHECK-NEXT:     36893488147419103232: ^bb2
// CHECK-NEXT:   ]
// CHECK-NEXT: ^bb2:  // 3 preds: ^bb1, ^bb1, ^bb1
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @wide_cases(%a: i64, %b: i128) {
  cf.switch %a : i64, [default: ^one, -4: ^one, 18446744073709551613: ^one]
^one:
  cf.switch %b : i128, [default: ^two, -1: ^two, 36893488147419103232: ^two]
^two:
  return
}
