// RUN: dunlin-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @extend_twice(
// CHECK-NEXT: %0 = arith.extui %arg0 : i8 to i64
// CHECK-NEXT: return %0 : i64
func.func @extend_twice(%h: i8) -> i64 {
  %0 = arith.extui %h : i8 to i16
  %1 = arith.extui %0 : i16 to i32
  %2 = arith.extsi %1 : i32 to i64
  return %2 : i64
}

// CHECK-LABEL: @extend_true(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: return %c-1_i8 : i8
func.func @extend_true() -> i8 {
  %k0 = arith.constant true
  %0 = arith.extsi %k0 : i1 to i8
  return %0 : i8
}

// CHECK-LABEL: @truncate_back(
// CHECK-NEXT: return %arg0 : i8
func.func @truncate_back(%h: i8) -> i8 {
  %0 = arith.extsi %h : i8 to i64
  %1 = arith.trunci %0 : i64 to i8
  return %1 : i8
}

// CHECK-LABEL: @truncate_partly(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: return %0 : i32
func.func @truncate_partly(%h: i8) -> i32 {
  %0 = arith.extsi %h : i8 to i64
  %1 = arith.trunci %0 : i64 to i32
  return %1 : i32
}

// CHECK-LABEL: @truncate_further(
// CHECK-NEXT: %0 = arith.trunci %arg0 : i32 to i8
// CHECK-NEXT: return %0 : i8
func.func @truncate_further(%a: i32) -> i8 {
  %0 = arith.extui %a : i32 to i64
  %1 = arith.trunci %0 : i64 to i8
  return %1 : i8
}

// CHECK-LABEL: @truncate_twice(
// CHECK-NEXT: %0 = arith.trunci %arg0 overflow<nuw> : i64 to i8
// CHECK-NEXT: return %0 : i8
func.func @truncate_twice(%l: i64) -> i8 {
  %0 = arith.trunci %l overflow<nuw> : i64 to i32
  %1 = arith.trunci %0 overflow<nsw, nuw> : i32 to i8
  return %1 : i8
}

// CHECK-LABEL: @top_byte(
// CHECK-NEXT: %c24_i32 = arith.constant 24 : i32
// CHECK-NEXT: %0 = arith.shrui %arg0, %c24_i32 exact : i32
// CHECK-NEXT: %1 = arith.trunci %0 : i32 to i8
// CHECK-NEXT: return %1 : i8
func.func @top_byte(%a: i32) -> i8 {
  %k0 = arith.constant 24 : i32
  %0 = arith.shrsi %a, %k0 exact : i32
  %1 = arith.trunci %0 overflow<nsw> : i32 to i8
  return %1 : i8
}

// CHECK-LABEL: @index_round_trip(
// CHECK-NEXT: return %arg0 : i32
func.func @index_round_trip(%a: i32) -> i32 {
  %0 = arith.index_cast %a : i32 to index
  %1 = arith.index_cast %0 : index to i32
  return %1 : i32
}

// CHECK-LABEL: @narrowing_round_trip(
// CHECK-NEXT: %0 = arith.index_cast %arg0 : index to i16
// CHECK-NEXT: %1 = arith.index_cast %0 : i16 to index
// CHECK-NEXT: return %1 : index
func.func @narrowing_round_trip(%x: index) -> index {
  %0 = arith.index_cast %x : index to i16
  %1 = arith.index_cast %0 : i16 to index
  return %1 : index
}

// CHECK-LABEL: @wide_round_trip(
// CHECK-NEXT: %0 = arith.index_castui %arg0 : i128 to index
// CHECK-NEXT: %1 = arith.index_castui %0 : index to i128
// CHECK-NEXT: return %1 : i128
func.func @wide_round_trip(%w: i128) -> i128 {
  %0 = arith.index_castui %w : i128 to index
  %1 = arith.index_castui %0 : index to i128
  return %1 : i128
}

// CHECK-LABEL: @index_of_extension(
// CHECK-NEXT: %0 = arith.index_castui %arg0 : i32 to index
// CHECK-NEXT: return %0 : index
func.func @index_of_extension(%a: i32) -> index {
  %0 = arith.extui %a : i32 to i64
  %1 = arith.index_castui %0 : i64 to index
  return %1 : index
}

// CHECK-LABEL: @bitcast_twice(
// CHECK-NEXT: %0 = arith.bitcast %arg0 : f16 to bf16
// CHECK-NEXT: return %0 : bf16
func.func @bitcast_twice(%H: f16) -> bf16 {
  %0 = arith.bitcast %H : f16 to i16
  %1 = arith.bitcast %0 : i16 to bf16
  return %1 : bf16
}

// CHECK-LABEL: @bitcast_elements(
// CHECK-NEXT: %cst = arith.constant dense<[1065353216, -1073741824]> : vector<2xi32>
// CHECK-NEXT: return %cst : vector<2xi32>
func.func @bitcast_elements() -> vector<2xi32> {
  %k0 = arith.constant dense<[1.0, -2.0]> : vector<2xf32>
  %0 = arith.bitcast %k0 : vector<2xf32> to vector<2xi32>
  return %0 : vector<2xi32>
}

// CHECK-LABEL: @exact_truncf(
// CHECK-NEXT: %cst = arith.constant 5.000000e-01 : f16
// CHECK-NEXT: return %cst : f16
func.func @exact_truncf() -> f16 {
  %k0 = arith.constant 0.5 : f64
  %0 = arith.truncf %k0 : f64 to f16
  return %0 : f16
}

// CHECK-LABEL: @inexact_truncf(
// CHECK-NEXT: %cst = arith.constant 1.000000e-01 : f64
// CHECK-NEXT: %0 = arith.truncf %cst : f64 to f32
// CHECK-NEXT: return %0 : f32
func.func @inexact_truncf() -> f32 {
  %k0 = arith.constant 0.1 : f64
  %0 = arith.truncf %k0 : f64 to f32
  return %0 : f32
}

// CHECK-LABEL: @float_round_trip(
// CHECK-NEXT: return %arg0 : f32
func.func @float_round_trip(%f: f32) -> f32 {
  %0 = arith.extf %f : f32 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

// CHECK-LABEL: @small_float_round_trip(
// CHECK-NEXT: return %arg0 : f8E5M2
func.func @small_float_round_trip(%e: f8E5M2) -> f8E5M2 {
  %0 = arith.extf %e : f8E5M2 to f16
  %1 = arith.truncf %0 : f16 to f8E5M2
  return %1 : f8E5M2
}

// CHECK-LABEL: @lossy_extf(
// CHECK-NEXT: %0 = arith.extf %arg0 : f8E8M0FNU to f16
// CHECK-NEXT: %1 = arith.truncf %0 : f16 to f8E8M0FNU
// CHECK-NEXT: return %1 : f8E8M0FNU
func.func @lossy_extf(%s: f8E8M0FNU) -> f8E8M0FNU {
  %0 = arith.extf %s : f8E8M0FNU to f16
  %1 = arith.truncf %0 : f16 to f8E8M0FNU
  return %1 : f8E8M0FNU
}

// CHECK-LABEL: @contracted(
// CHECK-NEXT: return %arg0 : f64
func.func @contracted(%D: f64) -> f64 {
  %0 = arith.truncf %D fastmath<contract> : f64 to f32
  %1 = arith.extf %0 fastmath<contract> : f32 to f64
  return %1 : f64
}

// CHECK-LABEL: @rounded_once(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: return %0 : f32
func.func @rounded_once(%a: i32) -> f32 {
  %0 = arith.sitofp %a : i32 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

// CHECK-LABEL: @rounded_twice(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i64 to f64
// CHECK-NEXT: %1 = arith.truncf %0 : f64 to f32
// CHECK-NEXT: return %1 : f32
func.func @rounded_twice(%l: i64) -> f32 {
  %0 = arith.sitofp %l : i64 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

// CHECK-LABEL: @rounded_only_where_too_large(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f16
// CHECK-NEXT: return %0 : f16
func.func @rounded_only_where_too_large(%a: i32) -> f16 {
  %0 = arith.sitofp %a : i32 to f32
  %1 = arith.truncf %0 : f32 to f16
  return %1 : f16
}

// CHECK-LABEL: @to_integer(
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: return %c-2_i8 : i8
func.func @to_integer() -> i8 {
  %k0 = arith.constant -2.75 : f32
  %0 = arith.fptosi %k0 : f32 to i8
  return %0 : i8
}

// CHECK-LABEL: @out_of_range(
// CHECK-NEXT: %cst = arith.constant 2.560000e+02 : f32
// CHECK-NEXT: %0 = arith.fptoui %cst : f32 to i8
// CHECK-NEXT: return %0 : i8
func.func @out_of_range() -> i8 {
  %k0 = arith.constant 256.0 : f32
  %0 = arith.fptoui %k0 : f32 to i8
  return %0 : i8
}
