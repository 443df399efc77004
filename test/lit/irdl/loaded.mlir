// RUN: dunlin-opt %s --irdl-file=%S/Inputs/shapes.mlir > %t
// RUN: mlir-opt-22 %s --irdl-file=%S/Inputs/shapes.mlir | diff - %t
// RUN: dunlin-opt %s --irdl-file=%S/Inputs/shapes.mlir --emit-bytecode -o %t.bc
// RUN: dunlin-opt %t.bc --irdl-file=%S/Inputs/shapes.mlir | diff - %t

func.func @f(%p: !shapes.point<f32>, %o: !shapes.origin<>, %w: i8) {
  %0 = "shapes.norm"(%p) : (!shapes.point<f32>) -> f32
  "shapes.path"(%p, %p, %w) {operandSegmentSizes = array<i32: 2, 1>}
      : (!shapes.point<f32>, !shapes.point<f32>, i8) -> ()
  "shapes.path"() {operandSegmentSizes = array<i32: 0, 0>} : () -> ()
  %1 = "shapes.pick"() : () -> index
  %2:2 = "shapes.pick"() : () -> (index, bf16)
  "shapes.label"() {span = #shapes.span<1, 2 : i8>, more} : () -> ()
  "shapes.each"(%w) ({ ^bb0(%x: i8): ub.unreachable }, {}, {}) : (i8) -> ()
  return
}
