// RUN: dunlin-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @compare_self(
// CHECK-NEXT: %cst = arith.constant dense<true> : vector<2xi1>
// CHECK-NEXT: return %cst : vector<2xi1>
func.func @compare_self(%v: vector<2xi32>) -> vector<2xi1> {
  %0 = arith.cmpi ule, %v, %v : vector<2xi32>
  return %0 : vector<2xi1>
}

// CHECK-LABEL: @constant_last(
// CHECK-NEXT: %c3_i32 = arith.constant 3 : i32
// CHECK-NEXT: %0 = arith.cmpi sgt, %arg0, %c3_i32 : i32
// CHECK-NEXT: return %0 : i1
func.func @constant_last(%a: i32) -> i1 {
  %k0 = arith.constant 3 : i32
  %0 = arith.cmpi slt, %k0, %a : i32
  return %0 : i1
}

// CHECK-LABEL: @signed_booleans(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %true : i1
func.func @signed_booleans() -> i1 {
  %k0 = arith.constant true
  %k1 = arith.constant false
  %0 = arith.cmpi slt, %k0, %k1 : i1
  return %0 : i1
}

// CHECK-LABEL: @widened_boolean(
// CHECK-NEXT: return %arg0 : i1
func.func @widened_boolean(%c: i1) -> i1 {
  %k0 = arith.constant 0 : i32
  %0 = arith.extsi %c : i1 to i32
  %1 = arith.cmpi ne, %0, %k0 : i32
  return %1 : i1
}

// CHECK-LABEL: @compare_extensions(
// CHECK-NEXT: %0 = arith.cmpi eq, %arg0, %arg1 : i1
// CHECK-NEXT: return %0 : i1
func.func @compare_extensions(%c: i1, %d: i1) -> i1 {
  %0 = arith.extui %c : i1 to i32
  %1 = arith.extui %d : i1 to i32
  %2 = arith.cmpi eq, %0, %1 : i32
  return %2 : i1
}

// CHECK-LABEL: @inverted(
// CHECK-NEXT: %0 = arith.cmpi uge, %arg0, %arg1 : i32
// CHECK-NEXT: return %0 : i1
func.func @inverted(%a: i32, %b: i32) -> i1 {
  %k0 = arith.constant true
  %0 = arith.cmpi ult, %a, %b : i32
  %1 = arith.xori %0, %k0 : i1
  return %1 : i1
}

// CHECK-LABEL: @with_nan(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %true : i1
func.func @with_nan(%f: f32) -> i1 {
  %k0 = arith.constant 0x7FC00000 : f32
  %0 = arith.cmpf ule, %f, %k0 : f32
  return %0 : i1
}

// CHECK-LABEL: @below_fraction(
// CHECK-NEXT: %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT: %0 = arith.cmpi sle, %arg0, %c2_i32 : i32
// CHECK-NEXT: return %0 : i1
func.func @below_fraction(%a: i32) -> i1 {
  %k0 = arith.constant 2.5 : f32
  %0 = arith.sitofp %a : i32 to f32
  %1 = arith.cmpf olt, %0, %k0 : f32
  return %1 : i1
}

// CHECK-LABEL: @below_negative_fraction(
// CHECK-NEXT: %c-2_i32 = arith.constant -2 : i32
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c-2_i32 : i32
// CHECK-NEXT: return %0 : i1
func.func @below_negative_fraction(%a: i32) -> i1 {
  %k0 = arith.constant -2.5 : f32
  %0 = arith.sitofp %a : i32 to f32
  %1 = arith.cmpf ole, %0, %k0 : f32
  return %1 : i1
}

// CHECK-LABEL: @above_whole(
// CHECK-NEXT: %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT: %0 = arith.cmpi uge, %arg0, %c2_i32 : i32
// CHECK-NEXT: return %0 : i1
func.func @above_whole(%a: i32) -> i1 {
  %k0 = arith.constant 2.0 : f32
  %0 = arith.uitofp %a : i32 to f32
  %1 = arith.cmpf uge, %0, %k0 : f32
  return %1 : i1
}

// CHECK-LABEL: @equal_to_fraction(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %false : i1
func.func @equal_to_fraction(%a: i32) -> i1 {
  %k0 = arith.constant 2.5 : f32
  %0 = arith.sitofp %a : i32 to f32
  %1 = arith.cmpf oeq, %0, %k0 : f32
  return %1 : i1
}

// CHECK-LABEL: @beyond_range(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %true : i1
func.func @beyond_range(%h: i8) -> i1 {
  %k0 = arith.constant 256.0 : f32
  %0 = arith.uitofp %h : i8 to f32
  %1 = arith.cmpf olt, %0, %k0 : f32
  return %1 : i1
}

// CHECK-LABEL: @blurred(
// CHECK-NEXT: %cst = arith.constant 0x4B800000 : f32
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: %1 = arith.cmpf oeq, %0, %cst : f32
// CHECK-NEXT: return %1 : i1
func.func @blurred(%a: i32) -> i1 {
  %k0 = arith.constant 16777216.0 : f32
  %0 = arith.sitofp %a : i32 to f32
  %1 = arith.cmpf oeq, %0, %k0 : f32
  return %1 : i1
}

// CHECK-LABEL: @may_be_infinite(
// CHECK-NEXT: %cst = arith.constant 0x7C00 : f16
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f16
// CHECK-NEXT: %1 = arith.cmpf oeq, %0, %cst : f16
// CHECK-NEXT: return %1 : i1
func.func @may_be_infinite(%a: i32) -> i1 {
  %k0 = arith.constant 0x7C00 : f16
  %0 = arith.sitofp %a : i32 to f16
  %1 = arith.cmpf oeq, %0, %k0 : f16
  return %1 : i1
}

// CHECK-LABEL: @select_known(
// CHECK-NEXT: return %arg1 : i32
func.func @select_known(%a: i32, %b: i32) -> i32 {
  %k0 = arith.constant false
  %0 = arith.select %k0, %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @select_poison(
// CHECK-NEXT: return %arg0 : i32
func.func @select_poison(%b: i32, %c: i1) -> i32 {
  %k0 = ub.poison : i32
  %0 = arith.select %c, %k0, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @select_equal(
// CHECK-NEXT: return %arg1 : i32
func.func @select_equal(%a: i32, %b: i32) -> i32 {
  %0 = arith.cmpi eq, %b, %a : i32
  %1 = arith.select %0, %a, %b : i32
  return %1 : i32
}

// CHECK-LABEL: @select_elements(
// CHECK-NEXT: %cst = arith.constant dense<[1, 3]> : vector<2xi8>
// CHECK-NEXT: return %cst : vector<2xi8>
func.func @select_elements() -> vector<2xi8> {
  %k0 = arith.constant dense<[true, false]> : vector<2xi1>
  %k1 = arith.constant dense<1> : vector<2xi8>
  %k2 = arith.constant dense<[2, 3]> : vector<2xi8>
  %0 = arith.select %k0, %k1, %k2 : vector<2xi1>, vector<2xi8>
  return %0 : vector<2xi8>
}

// CHECK-LABEL: @select_nested(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %0 = arith.select %arg0, %cst, %arg2 : f32
// CHECK-NEXT: return %0 : f32
func.func @select_nested(%c: i1, %f: f32, %g: f32) -> f32 {
  %k0 = arith.constant 1.0 : f32
  %0 = arith.select %c, %f, %g : f32
  %1 = arith.select %c, %k0, %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @select_negated(
// CHECK-NEXT: %0 = arith.select %arg2, %arg1, %arg0 : i32
// CHECK-NEXT: return %0 : i32
func.func @select_negated(%a: i32, %b: i32, %c: i1) -> i32 {
  %k0 = arith.constant true
  %0 = arith.xori %c, %k0 : i1
  %1 = arith.select %0, %a, %b : i32
  return %1 : i32
}

// CHECK-LABEL: @select_not(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: return %0 : i1
func.func @select_not(%c: i1) -> i1 {
  %k0 = arith.constant false
  %k1 = arith.constant true
  %0 = arith.select %c, %k0, %k1 : i1
  return %0 : i1
}

// CHECK-LABEL: @select_bit(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: %1 = arith.extui %0 : i1 to i32
// CHECK-NEXT: return %1 : i32
func.func @select_bit(%c: i1) -> i32 {
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %0 = arith.select %c, %k0, %k1 : i32
  return %0 : i32
}
