// Every op is printed as below, whether it was read in its own form or in generic form.
// RUN: dunlin-opt %s | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --mlir-print-op-generic | dunlin-opt | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s | dunlin-opt | FileCheck %s --match-full-lines

// CHECK:      func.func private @declared(i32 {my.a}, f32) -> (i32 {my.b}) attributes {no_inline, other}
func.func private @declared(i32 {my.a}, f32) -> (i32 {my.b}) attributes {no_inline, other}

// CHECK:      func.func private @named_in_vain(i32)
func.func private @named_in_vain(%a: i32)

// CHECK:      func.func nested @gives_function() -> (() -> ())
func.func nested @gives_function() -> (() -> ())

// CHECK:      func.func public @"two words"() -> (i1, i1) {
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   return {note} %true, %true : i1, i1
// CHECK-NEXT: }
func.func public @"two words"() -> (i1, i1) {
  %true = arith.constant true
  return {note} %true, %true : i1, i1
}

// CHECK:      func.func @labelled(%arg0: i32) {
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @labelled(i32) {
^entry(%a: i32):
  func.return
}

// CHECK:      func.func @calls(%arg0: i32 {my.a = 1 : i8}, %arg1: f32) -> i32 {
// CHECK-NEXT:   %0 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> i32
// CHECK-NEXT:   %1:2 = call @"two words"() : () -> (i1, i1)
// CHECK-NEXT:   %f = constant @declared : (i32, f32) -> i32
// CHECK-NEXT:   %2 = call_indirect %f(%0, %arg1) : (i32, f32) -> i32
// CHECK-NEXT:   return %2 : i32
// CHECK-NEXT: }
func.func @calls(%a: i32 {my.a = 1 : i8}, %b: f32) -> i32 {
  %0 = call @declared(%a, %b) {no_inline} : (i32, f32) -> i32
  %1:2 = call @"two words"() : () -> (i1, i1)
  %f = constant @declared : (i32, f32) -> i32
  %2 = call_indirect %f(%0, %b) : (i32, f32) -> i32
  return %2 : i32
}
