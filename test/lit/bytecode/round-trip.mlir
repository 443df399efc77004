// What is read back is what was written, locations included, in every version.
// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-debuginfo %S/Inputs/sample.mlir -o %t.text
// RUN: for version in 0 1 2 3 4 5 6; do \
// RUN:   dunlin-opt --allow-unregistered-dialect --emit-bytecode --emit-bytecode-version=$version %S/Inputs/sample.mlir -o %t.mlirbc && \
// RUN:   dunlin-opt --allow-unregistered-dialect --mlir-print-debuginfo %t.mlirbc | diff %t.text - || exit 1; \
// RUN: done

// The format does not drift: a stored file of version 6 still reads as its text does.
// RUN: dunlin-opt --allow-unregistered-dialect %S/Inputs/sample.mlir -o %t.text
// RUN: dunlin-opt --allow-unregistered-dialect %S/Inputs/sample.mlirbc | diff %t.text -

// RUN: dunlin-opt --allow-unregistered-dialect --emit-bytecode %s | dunlin-opt --allow-unregistered-dialect | FileCheck %s

// CHECK: "t.unknown"() <[1, {a}]> {b = 2 : i64} : () -> ()
"t.unknown"() <[1, {a}]> {b = 2} : () -> ()

// CHECK: scf.loop token(%[[OUTER:.*]]) -> i32 {
// CHECK:   scf.break [%[[OUTER]]] %arg0 : i32
// CHECK: dataflow.graph -> i32 {
// CHECK-NEXT: %[[LATE:.*]] = arith.addi %[[EARLY:.*]], %arg0 : i32
// CHECK-NEXT: %[[EARLY]] = arith.muli
func.func @extensions(%x: i32) -> i32 {
  %r = scf.loop token(%outer) -> i32 {
    scf.break [%outer] %x : i32
  }
  %g = dataflow.graph -> i32 {
    %b = arith.addi %a, %x : i32
    %a = arith.muli %r, %x : i32
    dataflow.yield %b : i32
  }
  return %g : i32
}
