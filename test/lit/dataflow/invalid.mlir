// RUN: not dunlin-opt %s --split-input-file 2>&1 | FileCheck %s

func.func @cycle() {
  dataflow.graph {
    // CHECK: :[[@LINE+2]]:{{.*}} error: 'arith.addi' op depends on itself
    // CHECK: :[[@LINE+2]]:{{.*}} note:
    %a = arith.addi %b, %b : i32
    %b = arith.muli %a, %a : i32
  }
  return
}

// -----

func.func @effect(%x: i32) {
  dataflow.graph {
    // CHECK: :[[@LINE+1]]:{{.*}} error: 'vector.print' op {{.*}}effect
    vector.print %x : i32
  }
  return
}
