// RUN: %make-faulty
// RUN: dunlin-opt %s --mem2reg --cse --symbol-dce --report=%t.html -o /dev/null 2>&1 | count 0
// RUN: sed 's/<\/\?\(var\|b\|i\)>//g' %t.html | FileCheck %s --implicit-check-not='<script' --implicit-check-not=http
// RUN: dunlin-opt %s --mem2reg --explain --report=%t.html -o /dev/null 2>&1 | FileCheck %s --check-prefix=EXPLAINED
// EXPLAINED: remark:

// A failure is on the page, with the pass that made it.
// RUN: not dunlin-opt %s %faulty --cse --fail --report=%t.html
// RUN: FileCheck %s --check-prefix=FAILED < %t.html
// FAILED: <details class=failed open><summary><b>fail failed
// FAILED: <pre class=error>{{.*}} op is too hard

// RUN: cp %s %t.mlir && not dunlin-opt %t.mlir --report=%t.mlir 2>&1 | FileCheck %s --check-prefix=INPUT
// RUN: cmp %s %t.mlir
// INPUT: is the input

// CHECK: 3 passes in
// CHECK: <summary>mem2reg<span class=time {{.*}} ms</span><span>10 &#8594; 10</span>{{.*}}unchanged</span><span>1</span>
// CHECK: <pre>{{.*}}remark:

// The line that is only renumbered has not changed.
// CHECK: <summary>cse{{.*}}10 &#8594; 9</span><span class=green>-1</span>{{.*}}+1</span> <span class=red>-2<
// CHECK: <p> func.func @"&lt;script&gt;"(
// CHECK: <del> %1 = arith.addi %arg0, %arg0 : i32</del>
// CHECK-NEXT: <del> %2 = arith.muli %0, %1 : i32</del>
// CHECK-NEXT: <ins> %1 = arith.muli %0, %0 : i32</ins>
// CHECK-NEXT: <p> %2 = arith.subi %1, %arg0 : i32</p>
func.func @"<script>"(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a : i32
  %2 = arith.muli %0, %1 : i32
  %3 = arith.subi %2, %a : i32
  %slot = memref.alloca() : memref<i32>
  call @keep(%slot) : (memref<i32>) -> ()
  return %3 : i32
}
func.func private @keep(memref<i32>)
