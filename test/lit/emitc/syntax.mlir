// RUN: dunlin-opt %s --mlir-print-op-generic | dunlin-opt | dunlin-opt | FileCheck %s
// CHECK: emitc.include "a\22b.h"
emitc.include "a\"b.h"
// CHECK: emitc.global static const @g : !emitc.array<2xi32> = dense<[1, 2]>
emitc.global static const @g : !emitc.array<2xi32> = dense<[1, 2]>

// CHECK: "emitc.expression"(%0#1)
emitc.func @second_result() -> i32 {
  %both:2 = call_opaque "two"() : () -> (i32, i32)
  %negated = "emitc.expression"(%both#1) ({
  ^bb0(%x: i32):
    %y = emitc.unary_minus %x : (i32) -> i32
    emitc.yield %y : i32
  }) : (i32) -> i32
  return %negated : i32
}

emitc.func @f(%a: i32, %c: i1, %p: !emitc.ptr<i32>) -> i32 {
  %place = dereference %p : !emitc.ptr<i32>
  // CHECK: expression %arg0, %arg0 : (i32, i32) -> i32 {
  %square = expression %a, %a : (i32, i32) -> i32 {
    %product = mul %a, %a : (i32, i32) -> i32
    yield %product : i32
  }
  // CHECK: loop {
  // CHECK-NEXT: ^bb0(%[[TOKEN:.*]]: token):
  loop {
  ^bb0(%outer: token):
    // CHECK-NEXT: for %[[I:.*]] = %arg0 to %{{.*}} step %arg0 : i32 {
    for %i = %a to %square step %a : i32 {
      // CHECK-NEXT: assign %[[I]] : i32 to %0 : <i32>
      assign %i : i32 to %place : !emitc.lvalue<i32>
      switch %i : i32
      // CHECK: case -1 {
      // CHECK-NEXT: break [%[[TOKEN]]]
      case -1 {
        break [%outer]
      }
      // CHECK: default {
      // CHECK-NEXT: early_return %arg0 : i32
      default {
        early_return %a : i32
      }
    }
  }
  return %a : i32
}

// CHECK: "emitc.include"() <{include = "b.h"}> {note = 1 : i64}
"emitc.include"() <{include = "b.h"}> {note = 1} : () -> ()
emitc.func @noted(%a: i32) -> i32 {
  // CHECK: }) {note = 2 : i64} : (i32) -> i32
  %negated = "emitc.expression"(%a) ({
  ^bb0(%x: i32):
    %y = emitc.unary_minus %x : (i32) -> i32
    emitc.yield %y : i32
  }) {note = 2} : (i32) -> i32
  return %negated : i32
}

// What a generic form holds reads back, whatever is around it.
// CHECK-LABEL: func.func @outside
// CHECK: emitc.unary_minus
func.func @outside(%a: i32) -> i32 {
  %negated = "emitc.expression"(%a) ({
  ^bb0(%x: i32):
    %y = emitc.unary_minus %x : (i32) -> i32
    emitc.yield %y : i32
  }) {note} : (i32) -> i32
  return %negated : i32
}
