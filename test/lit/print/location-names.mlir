// RUN: dunlin-opt %s --mlir-use-nameloc-as-prefix | FileCheck %s
// RUN: dunlin-opt %s --mlir-use-nameloc-as-prefix --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// CHECK: @f(%x: i32, %arg1: i32)
// CHECK: %one = arith.constant 1
// CHECK: %x_0 = arith.addi %x, %one
// CHECK: %inner = arith.muli
// CHECK: %two_words, %two_words_1 = arith.mulsi_extended
// CHECK: ^bb1(%_9lives: i32, %0: i32)
// GENERIC: %one = "arith.constant"
// GENERIC: %x_0 = "arith.addi"(%x, %one)
// GENERIC: %two_words:2 = "arith.mulsi_extended"
func.func @f(%a: i32 loc("x"), %b: i32) {
  %c = arith.constant 1 : i32 loc(fused["f":1:1, "one"])
  %d = arith.addi %a, %c : i32 loc("x")
  %e = arith.muli %d, %b : i32 loc(fused["f":1:1, "inner"])
  %f, %g = arith.mulsi_extended %d, %e : i32 loc("two words")
  cf.br ^next(%f, %g : i32, i32)
^next(%h: i32 loc("9lives"), %i: i32):
  return
}
