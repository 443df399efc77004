// RUN: dunlin-opt %s -O --dump-pass-pipeline 2> %t.pipeline | tee %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=STAGES < %t.pipeline
// RUN: dunlin-opt %s --pass-pipeline='builtin.module(O)' | diff - %t
// RUN: dunlin-opt %s --pass-pipeline="$(cat %t.pipeline)" | diff - %t
// RUN: not dunlin-opt %s -O=fast 2>&1 | grep 'takes no options'

// STAGES:      // variables
// STAGES:      mem2reg,
// STAGES:      canonicalize,
// STAGES-NEXT: // calls
// STAGES-NEXT: inline

// CHECK-NOT: @square
// CHECK:      @scale
// CHECK-NEXT:   %[[SQUARE:.*]] = arith.muli %arg0, %arg0
// CHECK-NEXT:   %[[R:.*]] = scf.for {{.*}} iter_args(%[[SUM:.*]] = %arg0)
// CHECK-NEXT:     %[[MORE:.*]] = arith.addi %[[SUM]], %[[SQUARE]]
// CHECK-NEXT:     scf.yield %[[MORE]]
// CHECK:        return %[[R]]
func.func private @square(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}

func.func @scale(%x: i32, %low: index, %high: index, %step: index) -> i32 {
  %sum = memref.alloca() : memref<i32>
  memref.store %x, %sum[] : memref<i32>
  scf.for %i = %low to %high step %step {
    %old = memref.load %sum[] : memref<i32>
    %square = func.call @square(%x) : (i32) -> i32
    %new = arith.addi %old, %square : i32
    memref.store %new, %sum[] : memref<i32>
  }
  %r = memref.load %sum[] : memref<i32>
  return %r : i32
}
