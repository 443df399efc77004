// RUN: dunlin-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @identities(
// CHECK-NEXT: return %arg0 : f32
func.func @identities(%f: f32) -> f32 {
  %k0 = arith.constant -0.0 : f32
  %k1 = arith.constant 0.0 : f32
  %k2 = arith.constant 1.0 : f32
  %k3 = arith.constant 1.0 : f32
  %0 = arith.addf %f, %k0 : f32
  %1 = arith.subf %0, %k1 : f32
  %2 = arith.mulf %1, %k2 : f32
  %3 = arith.divf %2, %k3 : f32
  return %3 : f32
}

// CHECK-LABEL: @plus_zero_stays(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.addf %arg0, %cst : f32
// CHECK-NEXT: return %0 : f32
func.func @plus_zero_stays(%f: f32) -> f32 {
  %k0 = arith.constant 0.0 : f32
  %0 = arith.addf %f, %k0 : f32
  return %0 : f32
}

// CHECK-LABEL: @times_zero_stays(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.mulf %arg0, %cst fastmath<nnan> : f32
// CHECK-NEXT: return %0 : f32
func.func @times_zero_stays(%f: f32) -> f32 {
  %k0 = arith.constant 0.0 : f32
  %0 = arith.mulf %f, %k0 fastmath<nnan> : f32
  return %0 : f32
}

// CHECK-LABEL: @times_zero(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @times_zero(%f: f32) -> f32 {
  %k0 = arith.constant 0.0 : f32
  %0 = arith.mulf %f, %k0 fastmath<nnan,nsz> : f32
  return %0 : f32
}

// CHECK-LABEL: @negations(
// CHECK-NEXT: %0 = arith.divf %arg0, %arg1 fastmath<nnan> : f32
// CHECK-NEXT: return %0 : f32
func.func @negations(%f: f32, %g: f32) -> f32 {
  %0 = arith.negf %f : f32
  %1 = arith.negf %g : f32
  %2 = arith.divf %0, %1 fastmath<nnan> : f32
  return %2 : f32
}

// CHECK-LABEL: @double_negation(
// CHECK-NEXT: return %arg0 : f32
func.func @double_negation(%f: f32) -> f32 {
  %0 = arith.negf %f : f32
  %1 = arith.negf %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @remainder(
// CHECK-NEXT: %cst = arith.constant -1.500000e+00 : f16
// CHECK-NEXT: return %cst : f16
func.func @remainder() -> f16 {
  %k0 = arith.constant -7.5 : f16
  %k1 = arith.constant 2.0 : f16
  %0 = arith.remf %k0, %k1 : f16
  return %0 : f16
}

// CHECK-LABEL: @minimum_of_infinity(
// CHECK-NEXT: return %arg0 : f32
func.func @minimum_of_infinity(%f: f32) -> f32 {
  %k0 = arith.constant 0x7F800000 : f32
  %0 = arith.minimumf %f, %k0 : f32
  return %0 : f32
}

// CHECK-LABEL: @minnum_of_infinity_stays(
// CHECK-NEXT: %cst = arith.constant 0x7F800000 : f32
// CHECK-NEXT: %0 = arith.minnumf %arg0, %cst : f32
// CHECK-NEXT: return %0 : f32
func.func @minnum_of_infinity_stays(%f: f32) -> f32 {
  %k0 = arith.constant 0x7F800000 : f32
  %0 = arith.minnumf %f, %k0 : f32
  return %0 : f32
}

// CHECK-LABEL: @maxnum_of_nan(
// CHECK-NEXT: return %arg0 : f32
func.func @maxnum_of_nan(%f: f32) -> f32 {
  %k0 = arith.constant 0x7FC00000 : f32
  %0 = arith.maxnumf %f, %k0 : f32
  return %0 : f32
}

// CHECK-LABEL: @maximum_of_zeros(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @maximum_of_zeros() -> f32 {
  %k0 = arith.constant -0.0 : f32
  %k1 = arith.constant 0.0 : f32
  %0 = arith.maximumf %k0, %k1 : f32
  return %0 : f32
}
