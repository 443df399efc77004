// Valid IR whose text is easy to print so that it cannot be read.
// RUN: dunlin-opt %s --allow-unregistered-dialect --split-input-file --mlir-print-local-scope \
// RUN:   | dunlin-opt --allow-unregistered-dialect --split-input-file --mlir-print-local-scope \
// RUN:   | FileCheck %s

// The results of the next op are not an optional operand.
// CHECK-LABEL: @bare_print
// CHECK-NEXT: vector.print{{$}}
// CHECK-NEXT: %sum, %overflow = arith.addui_extended
// CHECK-NEXT: vector.print{{$}}
// CHECK-NEXT: %0:2 = "t.pair"
func.func @bare_print(%x: i32) {
  vector.print punctuation <newline>
  %s:2 = arith.addui_extended %x, %x : i32, i1
  vector.print punctuation <newline>
  %p:2 = "t.pair"() : () -> (i32, i32)
  return
}

// CHECK-LABEL: @least_bound
// CHECK-NEXT: affine.for %arg0 = -9223372036854775808 to 4
// CHECK: (d0 + -9223372036854775808)
func.func @least_bound() {
  affine.for %i = -9223372036854775808 to 4 {}
  "t.map"() {map = affine_map<(d0) -> (d0 - 9223372036854775807 - 1)>} : () -> ()
  return
}

// CHECK-LABEL: @backward_step
// CHECK-NEXT: "affine.for"() {{.*}} step = -2 : index
func.func @backward_step() {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
                   operandSegmentSizes = array<i32: 0, 0, 0>, step = -2 : index}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}
