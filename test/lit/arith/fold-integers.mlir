// RUN: dunlin-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @add_zero(
// CHECK-NEXT: return %arg0 : i32
func.func @add_zero(%a: i32) -> i32 {
  %k0 = arith.constant 0 : i32
  %0 = arith.addi %k0, %a : i32
  return %0 : i32
}

// CHECK-LABEL: @add_undoes_sub(
// CHECK-NEXT: return %arg0 : i32
func.func @add_undoes_sub(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  %1 = arith.addi %b, %0 : i32
  return %1 : i32
}

// CHECK-LABEL: @add_wraps(
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: return %c-128_i8 : i8
func.func @add_wraps() -> i8 {
  %k0 = arith.constant 127 : i8
  %k1 = arith.constant 1 : i8
  %0 = arith.addi %k0, %k1 : i8
  return %0 : i8
}

// CHECK-LABEL: @add_wide(
// CHECK-NEXT: %c18446744073709551616_i300 = arith.constant 18446744073709551616 : i300
// CHECK-NEXT: return %c18446744073709551616_i300 : i300
func.func @add_wide() -> i300 {
  %k0 = arith.constant 18446744073709551615 : i300
  %k1 = arith.constant 1 : i300
  %0 = arith.addi %k0, %k1 : i300
  return %0 : i300
}

// CHECK-LABEL: @add_elements(
// CHECK-NEXT: %cst = arith.constant dense<[11, 12]> : vector<2xi32>
// CHECK-NEXT: return %cst : vector<2xi32>
func.func @add_elements() -> vector<2xi32> {
  %k0 = arith.constant dense<[1, 2]> : vector<2xi32>
  %k1 = arith.constant dense<10> : vector<2xi32>
  %0 = arith.addi %k0, %k1 : vector<2xi32>
  return %0 : vector<2xi32>
}

// CHECK-LABEL: @add_poison(
// CHECK-NEXT: %0 = ub.poison : i32
// CHECK-NEXT: return %0 : i32
func.func @add_poison(%a: i32) -> i32 {
  %k0 = ub.poison : i32
  %0 = arith.addi %a, %k0 : i32
  return %0 : i32
}

// CHECK-LABEL: @add_add(
// CHECK-NEXT: %c3_i32 = arith.constant 3 : i32
// CHECK-NEXT: %0 = arith.addi %arg0, %c3_i32 overflow<nsw> : i32
// CHECK-NEXT: return %0 : i32
func.func @add_add(%a: i32) -> i32 {
  %k0 = arith.constant 1 : i32
  %k1 = arith.constant 2 : i32
  %0 = arith.addi %a, %k0 overflow<nsw> : i32
  %1 = arith.addi %0, %k1 overflow<nsw, nuw> : i32
  return %1 : i32
}

// CHECK-LABEL: @add_add_breaks_nsw(
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c-56_i8 overflow<nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @add_add_breaks_nsw(%h: i8) -> i8 {
  %k0 = arith.constant 100 : i8
  %k1 = arith.constant 100 : i8
  %0 = arith.addi %h, %k0 overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %k1 overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @add_sub_breaks_nuw(
// CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c-3_i8 overflow<nsw> : i8
// CHECK-NEXT: return %0 : i8
func.func @add_sub_breaks_nuw(%h: i8) -> i8 {
  %k0 = arith.constant 5 : i8
  %k1 = arith.constant 2 : i8
  %0 = arith.subi %h, %k0 overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %k1 overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @add_reversed_sub(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %0 = arith.subi %c7_i8, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @add_reversed_sub(%h: i8) -> i8 {
  %k0 = arith.constant 5 : i8
  %k1 = arith.constant 2 : i8
  %0 = arith.subi %k0, %h : i8
  %1 = arith.addi %0, %k1 : i8
  return %1 : i8
}

// CHECK-LABEL: @add_negated(
// CHECK-NEXT: %0 = arith.subi %arg1, %arg0 : i32
// CHECK-NEXT: return %0 : i32
func.func @add_negated(%a: i32, %b: i32) -> i32 {
  %k0 = arith.constant -1 : i32
  %0 = arith.muli %a, %k0 overflow<nsw> : i32
  %1 = arith.addi %0, %b overflow<nsw> : i32
  return %1 : i32
}

// CHECK-LABEL: @sub_self(
// CHECK-NEXT: %cst = arith.constant dense<0> : vector<2xi32>
// CHECK-NEXT: return %cst : vector<2xi32>
func.func @sub_self(%v: vector<2xi32>) -> vector<2xi32> {
  %0 = arith.subi %v, %v : vector<2xi32>
  return %0 : vector<2xi32>
}

// CHECK-LABEL: @sub_self_dynamic(
// CHECK-NEXT: %0 = arith.subi %arg0, %arg0 : tensor<?xi32>
// CHECK-NEXT: return %0 : tensor<?xi32>
func.func @sub_self_dynamic(%t: tensor<?xi32>) -> tensor<?xi32> {
  %0 = arith.subi %t, %t : tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: @sub_undoes_add(
// CHECK-NEXT: return %arg1 : i32
func.func @sub_undoes_add(%a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  %1 = arith.subi %0, %a : i32
  return %1 : i32
}

// CHECK-LABEL: @sub_add(
// CHECK-NEXT: %c5_i32 = arith.constant 5 : i32
// CHECK-NEXT: %0 = arith.addi %arg0, %c5_i32 : i32
// CHECK-NEXT: return %0 : i32
func.func @sub_add(%a: i32) -> i32 {
  %k0 = arith.constant 7 : i32
  %k1 = arith.constant 2 : i32
  %0 = arith.addi %a, %k0 : i32
  %1 = arith.subi %0, %k1 : i32
  return %1 : i32
}

// CHECK-LABEL: @sub_sub(
// CHECK-NEXT: %c9_i32 = arith.constant 9 : i32
// CHECK-NEXT: %0 = arith.subi %arg0, %c9_i32 : i32
// CHECK-NEXT: return %0 : i32
func.func @sub_sub(%a: i32) -> i32 {
  %k0 = arith.constant 7 : i32
  %k1 = arith.constant 2 : i32
  %0 = arith.subi %a, %k0 : i32
  %1 = arith.subi %0, %k1 : i32
  return %1 : i32
}

// CHECK-LABEL: @sub_reversed_sub(
// CHECK-NEXT: %c5_i32 = arith.constant 5 : i32
// CHECK-NEXT: %0 = arith.subi %c5_i32, %arg0 : i32
// CHECK-NEXT: return %0 : i32
func.func @sub_reversed_sub(%a: i32) -> i32 {
  %k0 = arith.constant 7 : i32
  %k1 = arith.constant 2 : i32
  %0 = arith.subi %k0, %a : i32
  %1 = arith.subi %0, %k1 : i32
  return %1 : i32
}

// CHECK-LABEL: @reversed_sub_add(
// CHECK-NEXT: %c-5_i32 = arith.constant -5 : i32
// CHECK-NEXT: %0 = arith.subi %c-5_i32, %arg0 : i32
// CHECK-NEXT: return %0 : i32
func.func @reversed_sub_add(%a: i32) -> i32 {
  %k0 = arith.constant 7 : i32
  %k1 = arith.constant 2 : i32
  %0 = arith.addi %a, %k0 : i32
  %1 = arith.subi %k1, %0 : i32
  return %1 : i32
}

// CHECK-LABEL: @reversed_sub_sub(
// CHECK-NEXT: %c9_i32 = arith.constant 9 : i32
// CHECK-NEXT: %0 = arith.subi %c9_i32, %arg0 : i32
// CHECK-NEXT: return %0 : i32
func.func @reversed_sub_sub(%a: i32) -> i32 {
  %k0 = arith.constant 7 : i32
  %k1 = arith.constant 2 : i32
  %0 = arith.subi %a, %k0 : i32
  %1 = arith.subi %k1, %0 : i32
  return %1 : i32
}

// CHECK-LABEL: @reversed_sub_twice(
// CHECK-NEXT: %c-5_i32 = arith.constant -5 : i32
// CHECK-NEXT: %0 = arith.addi %arg0, %c-5_i32 : i32
// CHECK-NEXT: return %0 : i32
func.func @reversed_sub_twice(%a: i32) -> i32 {
  %k0 = arith.constant 7 : i32
  %k1 = arith.constant 2 : i32
  %0 = arith.subi %k0, %a : i32
  %1 = arith.subi %k1, %0 : i32
  return %1 : i32
}

// CHECK-LABEL: @sub_own_minuend(
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: %0 = arith.subi %c0_i32, %arg1 overflow<nsw> : i32
// CHECK-NEXT: return %0 : i32
func.func @sub_own_minuend(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b overflow<nsw> : i32
  %1 = arith.subi %0, %a overflow<nsw> : i32
  return %1 : i32
}

// CHECK-LABEL: @mul_identities(
// CHECK-NEXT: return %arg0 : i32
func.func @mul_identities(%a: i32, %b: i32) -> i32 {
  %k0 = arith.constant 1 : i32
  %k1 = arith.constant 0 : i32
  %0 = arith.muli %a, %k0 : i32
  %1 = arith.muli %b, %k1 : i32
  %2 = arith.subi %0, %1 : i32
  return %2 : i32
}

// CHECK-LABEL: @mul_mul_breaks_nsw(
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c-128_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @mul_mul_breaks_nsw(%h: i8) -> i8 {
  %k0 = arith.constant 64 : i8
  %k1 = arith.constant 2 : i8
  %0 = arith.muli %h, %k0 overflow<nsw> : i8
  %1 = arith.muli %0, %k1 overflow<nsw> : i8
  return %1 : i8
}

// CHECK-LABEL: @carry_unused(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.xori %0, %arg0 : i32
// CHECK-NEXT: return %1 : i32
func.func @carry_unused(%a: i32, %b: i32) -> i32 {
  %0:2 = arith.addui_extended %a, %b : i32, i1
  %1 = arith.xori %0#0, %a : i32
  return %1 : i32
}

// CHECK-LABEL: @carry(
// CHECK-NEXT: %cst = arith.constant dense<[1, 0]> : vector<2xi8>
// CHECK-NEXT: return %cst : vector<2xi8>
func.func @carry() -> vector<2xi8> {
  %k0 = arith.constant dense<[200, 1]> : vector<2xi8>
  %k1 = arith.constant dense<100> : vector<2xi8>
  %0:2 = arith.addui_extended %k0, %k1 : vector<2xi8>, vector<2xi1>
  %1 = arith.extui %0#1 : vector<2xi1> to vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: @high_half(
// CHECK-NEXT: %c-40_i8 = arith.constant -40 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c-40_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @high_half(%h: i8) -> i8 {
  %k0 = arith.constant -100 : i8
  %k1 = arith.constant 100 : i8
  %0:2 = arith.mulsi_extended %k0, %k1 : i8
  %1 = arith.addi %0#1, %h : i8
  return %1 : i8
}

// CHECK-LABEL: @signed_product_by_one(
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c0_i32 : i32
// CHECK-NEXT: %1 = arith.extsi %0 : i1 to i32
// CHECK-NEXT: %2 = arith.addi %arg0, %1 : i32
// CHECK-NEXT: return %2 : i32
func.func @signed_product_by_one(%a: i32) -> i32 {
  %k0 = arith.constant 1 : i32
  %0:2 = arith.mulsi_extended %a, %k0 : i32
  %1 = arith.addi %0#0, %0#1 : i32
  return %1 : i32
}

// CHECK-LABEL: @signed_product_by_true(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %low, %high = arith.mulsi_extended %arg0, %true : i1
// CHECK-NEXT: %0 = arith.xori %low, %high : i1
// CHECK-NEXT: return %0 : i1
func.func @signed_product_by_true(%c: i1) -> i1 {
  %k0 = arith.constant true
  %0:2 = arith.mulsi_extended %c, %k0 : i1
  %1 = arith.xori %0#0, %0#1 : i1
  return %1 : i1
}

// CHECK-LABEL: @signed_index_product_by_one(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %low, %high = arith.mulsi_extended %arg0, %c1 : index
// CHECK-NEXT: %0 = arith.addi %low, %high : index
// CHECK-NEXT: return %0 : index
func.func @signed_index_product_by_one(%x: index) -> index {
  %k0 = arith.constant 1 : index
  %0:2 = arith.mulsi_extended %x, %k0 : index
  %1 = arith.addi %0#0, %0#1 : index
  return %1 : index
}

// CHECK-LABEL: @unsigned_product_by_one(
// CHECK-NEXT: return %arg0 : i32
func.func @unsigned_product_by_one(%a: i32) -> i32 {
  %k0 = arith.constant 1 : i32
  %0:2 = arith.mului_extended %a, %k0 : i32
  %1 = arith.addi %0#0, %0#1 : i32
  return %1 : i32
}

// CHECK-LABEL: @divide_product(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 overflow<nsw> : i32
// CHECK-NEXT: %1 = arith.divui %0, %arg0 : i32
// CHECK-NEXT: %2 = arith.xori %arg1, %1 : i32
// CHECK-NEXT: return %2 : i32
func.func @divide_product(%a: i32, %b: i32) -> i32 {
  %0 = arith.muli %a, %b overflow<nsw> : i32
  %1 = arith.divsi %0, %a : i32
  %2 = arith.divui %0, %a : i32
  %3 = arith.xori %1, %2 : i32
  return %3 : i32
}

// CHECK-LABEL: @divide_by_zero(
// CHECK-NEXT: %cst = arith.constant dense<4> : vector<2xi32>
// CHECK-NEXT: %cst_0 = arith.constant dense<[2, 0]> : vector<2xi32>
// CHECK-NEXT: %0 = arith.divui %cst, %cst_0 : vector<2xi32>
// CHECK-NEXT: return %0 : vector<2xi32>
func.func @divide_by_zero() -> vector<2xi32> {
  %k0 = arith.constant dense<4> : vector<2xi32>
  %k1 = arith.constant dense<[2, 0]> : vector<2xi32>
  %0 = arith.divui %k0, %k1 : vector<2xi32>
  return %0 : vector<2xi32>
}

// CHECK-LABEL: @divide_overflows(
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = arith.divsi %c-128_i8, %c-1_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @divide_overflows() -> i8 {
  %k0 = arith.constant -128 : i8
  %k1 = arith.constant -1 : i8
  %0 = arith.divsi %k0, %k1 : i8
  return %0 : i8
}

// CHECK-LABEL: @ceildiv_least(
// CHECK-NEXT: %c-6553_i16 = arith.constant -6553 : i16
// CHECK-NEXT: return %c-6553_i16 : i16
func.func @ceildiv_least() -> i16 {
  %k0 = arith.constant -32768 : i16
  %k1 = arith.constant 5 : i16
  %0 = arith.ceildivsi %k0, %k1 : i16
  return %0 : i16
}

// CHECK-LABEL: @floordiv(
// CHECK-NEXT: %c-4_i8 = arith.constant -4 : i8
// CHECK-NEXT: return %c-4_i8 : i8
func.func @floordiv() -> i8 {
  %k0 = arith.constant -7 : i8
  %k1 = arith.constant 2 : i8
  %0 = arith.floordivsi %k0, %k1 : i8
  return %0 : i8
}

// CHECK-LABEL: @remainder_by_one(
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: return %c0_i32 : i32
func.func @remainder_by_one(%a: i32) -> i32 {
  %k0 = arith.constant 1 : i32
  %0 = arith.remsi %a, %k0 : i32
  return %0 : i32
}

// CHECK-LABEL: @and_complement(
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: return %c0_i32 : i32
func.func @and_complement(%a: i32) -> i32 {
  %k0 = arith.constant -1 : i32
  %0 = arith.xori %a, %k0 : i32
  %1 = arith.andi %0, %a : i32
  return %1 : i32
}

// CHECK-LABEL: @or_complement(
// CHECK-NEXT: %c-1_i32 = arith.constant -1 : i32
// CHECK-NEXT: return %c-1_i32 : i32
func.func @or_complement(%a: i32) -> i32 {
  %k0 = arith.constant -1 : i32
  %0 = arith.xori %a, %k0 : i32
  %1 = arith.ori %a, %0 : i32
  return %1 : i32
}

// CHECK-LABEL: @and_repeated(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i32
// CHECK-NEXT: return %0 : i32
func.func @and_repeated(%a: i32, %b: i32) -> i32 {
  %0 = arith.andi %a, %b : i32
  %1 = arith.andi %b, %0 : i32
  return %1 : i32
}

// CHECK-LABEL: @xor_twice(
// CHECK-NEXT: return %arg1 : i32
func.func @xor_twice(%a: i32, %b: i32) -> i32 {
  %0 = arith.xori %a, %b : i32
  %1 = arith.xori %a, %0 : i32
  return %1 : i32
}

// CHECK-LABEL: @or_of_extensions(
// CHECK-NEXT: %0 = arith.ori %arg0, %arg1 : i1
// CHECK-NEXT: %1 = arith.extsi %0 : i1 to i32
// CHECK-NEXT: return %1 : i32
func.func @or_of_extensions(%c: i1, %d: i1) -> i32 {
  %0 = arith.extsi %c : i1 to i32
  %1 = arith.extsi %d : i1 to i32
  %2 = arith.ori %0, %1 : i32
  return %2 : i32
}

// CHECK-LABEL: @or_of_mixed_extensions(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i1 to i32
// CHECK-NEXT: %1 = arith.extui %arg1 : i1 to i32
// CHECK-NEXT: %2 = arith.ori %0, %1 : i32
// CHECK-NEXT: return %2 : i32
func.func @or_of_mixed_extensions(%c: i1, %d: i1) -> i32 {
  %0 = arith.extsi %c : i1 to i32
  %1 = arith.extui %d : i1 to i32
  %2 = arith.ori %0, %1 : i32
  return %2 : i32
}

// CHECK-LABEL: @shift(
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: return %c-2_i8 : i8
func.func @shift() -> i8 {
  %k0 = arith.constant -8 : i8
  %k1 = arith.constant 2 : i8
  %0 = arith.shrsi %k0, %k1 : i8
  return %0 : i8
}

// CHECK-LABEL: @shift_too_far(
// CHECK-NEXT: %cst = arith.constant dense<1> : vector<2xi32>
// CHECK-NEXT: %cst_0 = arith.constant dense<[32, 1]> : vector<2xi32>
// CHECK-NEXT: %0 = arith.shli %cst, %cst_0 : vector<2xi32>
// CHECK-NEXT: return %0 : vector<2xi32>
func.func @shift_too_far() -> vector<2xi32> {
  %k0 = arith.constant dense<1> : vector<2xi32>
  %k1 = arith.constant dense<[32, 1]> : vector<2xi32>
  %0 = arith.shli %k0, %k1 : vector<2xi32>
  return %0 : vector<2xi32>
}

// CHECK-LABEL: @extremes(
// CHECK-NEXT: return %arg0 : i8
func.func @extremes(%h: i8) -> i8 {
  %k0 = arith.constant -128 : i8
  %k1 = arith.constant -1 : i8
  %0 = arith.maxsi %h, %k0 : i8
  %1 = arith.minui %0, %k1 : i8
  return %1 : i8
}

// CHECK-LABEL: @signed_booleans(
// CHECK-NEXT: return %arg0 : i1
func.func @signed_booleans(%c: i1) -> i1 {
  %k0 = arith.constant true
  %k1 = arith.constant false
  %0 = arith.maxsi %c, %k0 : i1
  %1 = arith.minsi %0, %k1 : i1
  return %1 : i1
}
