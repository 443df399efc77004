// RUN: dunlin-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @bits(
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: return %c2_i8 : i8
func.func @bits() -> i8 {
  %k0 = arith.constant 16 : i8
  %0 = math.ctlz %k0 : i8
  %1 = math.ctpop %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @magnitude(
// CHECK-NEXT: %cst = arith.constant dense<[3, 4]> : vector<2xi8>
// CHECK-NEXT: return %cst : vector<2xi8>
func.func @magnitude() -> vector<2xi8> {
  %k0 = arith.constant dense<[-3, 4]> : vector<2xi8>
  %0 = math.absi %k0 : vector<2xi8>
  return %0 : vector<2xi8>
}

// CHECK-LABEL: @power(
// CHECK-NEXT: %c-27_i32 = arith.constant -27 : i32
// CHECK-NEXT: return %c-27_i32 : i32
func.func @power() -> i32 {
  %k0 = arith.constant -3 : i32
  %k1 = arith.constant 3 : i32
  %0 = math.ipowi %k0, %k1 : i32
  return %0 : i32
}

// CHECK-LABEL: @negative_power_of_zero(
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: %c-1_i32 = arith.constant -1 : i32
// CHECK-NEXT: %0 = math.ipowi %c0_i32, %c-1_i32 : i32
// CHECK-NEXT: return %0 : i32
func.func @negative_power_of_zero() -> i32 {
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant -1 : i32
  %0 = math.ipowi %k0, %k1 : i32
  return %0 : i32
}

// CHECK-LABEL: @root(
// CHECK-NEXT: %cst = arith.constant 1.500000e+00 : f64
// CHECK-NEXT: return %cst : f64
func.func @root() -> f64 {
  %k0 = arith.constant 2.25 : f64
  %0 = math.sqrt %k0 : f64
  return %0 : f64
}

// CHECK-LABEL: @negative_root(
// CHECK-NEXT: %cst = arith.constant -4.000000e+00 : f32
// CHECK-NEXT: %0 = math.sqrt %cst : f32
// CHECK-NEXT: return %0 : f32
func.func @negative_root() -> f32 {
  %k0 = arith.constant -4.0 : f32
  %0 = math.sqrt %k0 : f32
  return %0 : f32
}

// CHECK-LABEL: @logarithm(
// CHECK-NEXT: %cst = arith.constant 3.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @logarithm() -> f32 {
  %k0 = arith.constant 8.0 : f32
  %0 = math.log2 %k0 : f32
  return %0 : f32
}

// CHECK-LABEL: @half_precision(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f16
// CHECK-NEXT: %0 = math.exp %cst : f16
// CHECK-NEXT: return %0 : f16
func.func @half_precision() -> f16 {
  %k0 = arith.constant 1.0 : f16
  %0 = math.exp %k0 : f16
  return %0 : f16
}

// CHECK-LABEL: @rounding(
// CHECK-NEXT: %cst = arith.constant -6.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @rounding() -> f32 {
  %k0 = arith.constant 2.5 : f32
  %k1 = arith.constant 2.5 : f32
  %k2 = arith.constant -1.0 : f32
  %0 = math.roundeven %k0 : f32
  %1 = math.round %k1 : f32
  %2 = math.copysign %0, %k2 : f32
  %3 = arith.mulf %1, %2 : f32
  return %3 : f32
}

// CHECK-LABEL: @classes(
// CHECK-NEXT: %cst = arith.constant dense<[false, true]> : vector<2xi1>
// CHECK-NEXT: return %cst : vector<2xi1>
func.func @classes() -> vector<2xi1> {
  %k0 = arith.constant dense<[0.0, 1.0]> : vector<2xf16>
  %0 = math.isnormal %k0 : vector<2xf16>
  return %0 : vector<2xi1>
}

// CHECK-LABEL: @poison(
// CHECK-NEXT: %0 = ub.poison : f32
// CHECK-NEXT: return %0 : f32
func.func @poison() -> f32 {
  %k0 = ub.poison : f32
  %0 = math.sin %k0 : f32
  return %0 : f32
}
