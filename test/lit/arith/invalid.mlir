// RUN: dunlin-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{needs its integer type to be signless}}
%0 = arith.constant 1 : si32

// -----

// expected-error @+1 {{an integer, a float or elements}}
%0 = arith.constant "text" : i32

// -----

// expected-error @+1 {{one value for all the elements of a scalable vector}}
%0 = arith.constant dense<[1, 2]> : vector<[2]xi32>

// -----

// expected-error @+1 {{'arith.constant' op}}
%0 = "arith.constant"() <{value = 1 : i32}> : () -> i64

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{must be}}
  %0 = arith.addi %a, %a : f32
  return
}

// -----

func.func @f(%a: ui8) {
  // expected-error @+1 {{must be}}
  %0 = arith.divui %a, %a : ui8
  return
}

// -----

func.func @f(%a: i32, %b: i64) {
  // expected-error @+1 {{'arith.addi' op}}
  %0 = "arith.addi"(%a, %b) : (i32, i64) -> i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{must be an integer predicate}}
  %0 = "arith.cmpi"(%a, %a) <{predicate = 10}> : (i32, i32) -> i1
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{wider than its operand, but goes from 'i32' to 'i32'}}
  %0 = arith.extsi %a : i32 to i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{must be}}
  %0 = arith.extui %a : i32 to index
  return
}

// -----

func.func @f(%a: f16) {
  // expected-error @+1 {{narrower than its operand}}
  %0 = arith.truncf %a : f16 to bf16
  return
}

// -----

func.func @f(%a: tensor<?xi8>) {
  // expected-error @+1 {{may change only the element type}}
  %0 = arith.extui %a : tensor<?xi8> to tensor<4xi32>
  return
}

// -----

func.func @f(%a: tensor<2xi8, "x">) {
  // expected-error @+1 {{may change only the element type}}
  %0 = arith.sitofp %a : tensor<2xi8, "x"> to tensor<2xf32>
  return
}

// -----

func.func @f(%a: memref<2xi8>) {
  // expected-error @+1 {{may change only the element type}}
  %0 = arith.index_cast %a : memref<2xi8> to memref<3xindex>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{an index on just one side}}
  %0 = arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{types of one width}}
  %0 = arith.bitcast %a : i32 to f64
  return
}

// -----

func.func @f(%a: vector<2xf16>, %s: f16) {
  // expected-error @+1 {{needs a scale in the shape of}}
  %0 = arith.scaling_extf %a, %s : vector<2xf16>, f16 to vector<2xf32>
  return
}

// -----

func.func @f(%c: tensor<?xi1>, %a: tensor<2xi8>) {
  // expected-error @+1 {{needs a condition that is 'i1', or has the shape of}}
  %0 = arith.select %c, %a, %a : tensor<?xi1>, tensor<2xi8>
  return
}
