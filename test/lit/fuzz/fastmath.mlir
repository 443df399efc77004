// A pass that uses the leeway of fast-math flags has changed no result.
// RUN: dunlin-opt %s --verify-semantics --canonicalize | FileCheck %s

// CHECK-LABEL: @times_zero
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0.000000e+00
// CHECK-NEXT: return %[[ZERO]]
func.func @times_zero(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %product = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  return %product : f32
}

func.func @caller(%x: f32) -> f32 {
  %result = call @times_zero(%x) : (f32) -> f32
  return %result : f32
}
