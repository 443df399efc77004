// Bits of raw data above the width of its numbers mean nothing, so they cannot tell two apart.
// RUN: dunlin-opt --cse %s | FileCheck %s

// CHECK: %[[ONE:.*]] = arith.constant dense<[1, 2]> : tensor<2xi5>
// CHECK-NEXT: arith.constant dense<(true,false)> : tensor<2xcomplex<i1>>
// CHECK-NEXT: return %[[ONE]], %[[ONE]]
func.func @spare() -> (tensor<2xi5>, tensor<2xi5>, tensor<2xcomplex<i1>>) {
  %a = arith.constant dense<"0x0102"> : tensor<2xi5>
  %b = arith.constant dense<"0xE122"> : tensor<2xi5>
  %c = arith.constant dense<"0x01000300"> : tensor<2xcomplex<i1>>
  return %a, %b, %c : tensor<2xi5>, tensor<2xi5>, tensor<2xcomplex<i1>>
}
