// RUN: dunlin-opt %s --print-dominance -o /dev/null 2>&1 | FileCheck %s

// CHECK-LABEL: dominance in @diamond
// CHECK-NEXT: CFG region #0 of 'func.func'
// CHECK-NEXT: ^bb0: entry, post-dominated by ^bb3
// CHECK-NEXT: ^bb1: dominated by ^bb0, post-dominated by ^bb3
// CHECK-NEXT: ^bb2: dominated by ^bb0, post-dominated by ^bb3
// CHECK-NEXT: ^bb3: dominated by ^bb0{{$}}
// CHECK-NEXT: ^bb4: unreachable, post-dominated by ^bb3
func.func @diamond(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join
^right:
  cf.br ^join
^join:
  return
^lost:
  cf.br ^join
}

// The exit is a way from ^bb1 that misses ^bb2.
// CHECK-LABEL: dominance in @exit
// CHECK: ^bb0: entry, post-dominated by ^bb1
// CHECK-NEXT: ^bb1: dominated by ^bb0{{$}}
func.func @exit(%c: i1) {
  cf.br ^test
^test:
  scf.if %c {
    scf.return
  }
  cf.br ^end
^end:
  return
}

// CHECK-LABEL: dominance in @graph
// CHECK: dataflow region #0 of 'dataflow.graph'
func.func @graph(%x: i32) -> i32 {
  %r = dataflow.graph -> i32 {
    %b = arith.addi %a, %a : i32
    %a = arith.muli %x, %x : i32
    dataflow.yield %b : i32
  }
  return %r : i32
}
