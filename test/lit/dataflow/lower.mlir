// RUN: dunlin-opt %s --mlir-print-op-generic | dunlin-opt --lower-dataflow | FileCheck %s
// RUN: dunlin-opt %s --canonicalize | FileCheck %s --check-prefix=CANONICAL

// A use inside a region orders the op that holds it.
// CHECK-LABEL: @sorted
// CHECK-NEXT: %0 = arith.muli %arg1, %arg1
// CHECK-NEXT: %1 = scf.if %arg0
// CHECK-NEXT:   %3 = arith.subi %0, %arg1
// CHECK: %2 = arith.addi %1, %1
// CHECK-NEXT: return %2, %arg1

// CANONICAL-LABEL: @sorted
// CANONICAL-NEXT: %0 = dataflow.graph -> i32 {
// CANONICAL: return %0, %arg1
func.func @sorted(%c: i1, %x: i32) -> (i32, i32) {
  %r:2 = dataflow.graph -> (i32, i32) {
    %twice = arith.addi %chosen, %chosen : i32
    %chosen = scf.if %c -> i32 {
      %less = arith.subi %square, %x : i32
      scf.yield %less : i32
    } else {
      scf.yield %x : i32
    }
    %square = dataflow.graph -> i32 {
      %product = arith.muli %x, %x : i32
      dataflow.yield %product : i32
    }
    dataflow.yield %twice, %x : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
