// RUN: dunlin-opt %s --inline | FileCheck %s
// RUN: dunlin-opt %s --inline=max-iterations=1 | FileCheck %s --check-prefix=ONCE
// RUN: dunlin-opt %s --inline='op-pipelines=func.func(cse)' | FileCheck %s --check-prefix=PLAIN
// RUN: dunlin-opt %s --inline=default-pipeline= --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefixes=PLAIN,PLACES
// RUN: dunlin-opt %s --inline=inlining-threshold=0 | FileCheck %s --check-prefix=NONE
// RUN: not dunlin-opt %s --inline=default-pipeline=canonicalise 2>&1 | FileCheck %s --check-prefix=WRONG

// The call through a value becomes direct once it has been inlined and simplified.
// CHECK-NOT: func private
// CHECK: func @main
// CHECK-NEXT: arith.constant 16 : i32
// CHECK-NEXT: return
// ONCE: func @main
// ONCE: call @square
// PLAIN: func @main
// PLAIN: call_indirect
// PLACES-SAME: loc(callsite("apply.c":2:3 at "main.c":5:6))
// NONE: call @apply
// WRONG: there is no pass 'canonicalise'; did you mean 'canonicalize'?
func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func private @apply(%f: (i32) -> i32, %x: i32) -> i32 {
  %y = call_indirect %f(%x) : (i32) -> i32 loc("apply.c":2:3)
  return %y : i32
}
func.func @main() -> i32 {
  %f = constant @square : (i32) -> i32
  %four = arith.constant 4 : i32
  %r = call @apply(%f, %four) : ((i32) -> i32, i32) -> i32 loc("main.c":5:6)
  return %r : i32
}
