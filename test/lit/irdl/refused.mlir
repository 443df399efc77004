// RUN: dunlin-opt %s --irdl-file=%S/Inputs/shapes.mlir --split-input-file --verify-diagnostics=only-expected

// expected-error @+1 {{the parameter 'element' of 'shapes.point' has i32, which its constraint does not accept}}
func.func private @f(!shapes.point<i32>)
// -----
// expected-error @+1 {{wrong number of parameters: 1, not 0}}
func.func private @f(!shapes.origin<i32>)
// -----
// expected-error @+1 {{the parameter 'high' of 'shapes.span' has "2", but needs a #builtin.integer}}
module attributes {a.b = #shapes.span<1, "2">} {}
// -----
func.func @f(%p: !shapes.point<f32>) {
  // expected-error @+1 {{result 'length' has f64, but its constraint already stands for f32}}
  "shapes.norm"(%p) : (!shapes.point<f32>) -> f64
  return
}
// -----
func.func @f(%p: f32) {
  // expected-error @+1 {{operand 'point' has f32, but needs a !shapes.point}}
  "shapes.norm"(%p) : (f32) -> f32
  return
}
// -----
// expected-error @+1 {{too few operands for 'point'}}
"shapes.norm"() : () -> f32
// -----
// expected-error @+1 {{needs the attribute 'operandSegmentSizes', an array<i32> of 2 sizes}}
"shapes.path"() : () -> ()
// -----
// expected-error @+1 {{cannot have -1 operands for 'points'}}
"shapes.path"() {operandSegmentSizes = array<i32: -1, 1>} : () -> ()
// -----
// expected-error @+1 {{cannot have 2 results for 'second'}}
"shapes.pick"() : () -> (index, bf16, bf16)
// -----
// expected-error @+1 {{result 'first' has bf16, but needs index}}
"shapes.pick"() : () -> bf16
// -----
// expected-error @+1 {{needs the attribute 'span'}}
"shapes.label"() : () -> ()
// -----
// expected-error @+1 {{too many results: 1, not 0}}
"shapes.label"() {span = #shapes.span<1, 2>} : () -> i1
// -----
// expected-error @+1 {{wrong number of regions: 0, not 3}}
"shapes.each"() : () -> ()
// -----
%0 = arith.constant true
// expected-error @+1 {{region 'body' has the wrong number of blocks: 0, not 1}}
"shapes.each"(%0) ({}, {}, {}) : (i1) -> ()
// -----
%0 = arith.constant true
// expected-error @+1 {{region 'body' has i8, but its constraint already stands for i1}}
"shapes.each"(%0) ({ ^bb0(%x: i8): ub.unreachable }, {}, {}) : (i1) -> ()
// -----
// expected-error @+1 {{shapes.nrom}}
"shapes.nrom"() : () -> ()
