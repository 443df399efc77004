// What is read back is what was written, locations included, in every version.
// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-debuginfo %S/Inputs/stored/kinds.mlir -o %t.text
// RUN: for version in 0 1 2 3 4 5 6; do \
// RUN:   dunlin-opt --allow-unregistered-dialect --emit-bytecode --emit-bytecode-version=$version %S/Inputs/stored/kinds.mlir -o %t.mlirbc && \
// RUN:   dunlin-opt --allow-unregistered-dialect --mlir-print-debuginfo %t.mlirbc | diff %t.text - || exit 1; \
// RUN: done

// Equal IR gives equal bytes, and upstream keeps the orders of uses that passes have left.
// RUN: python3 %root/scripts/programs.py 1 40 | dunlin-opt --mem2reg --canonicalize --cse --emit-bytecode -o %t.mlirbc
// RUN: dunlin-opt %t.mlirbc --threads=5 --emit-bytecode | cmp %t.mlirbc -
// RUN: mlir-opt-22 %t.mlirbc --emit-bytecode | dunlin-opt --emit-bytecode | cmp %t.mlirbc -

// RUN: dunlin-opt --allow-unregistered-dialect --emit-bytecode %s | dunlin-opt --allow-unregistered-dialect | FileCheck %s

// CHECK: "t.unknown"() <[1, {a}]> {b = 2 : i64} : () -> ()
"t.unknown"() <[1, {a}]> {b = 2} : () -> ()
