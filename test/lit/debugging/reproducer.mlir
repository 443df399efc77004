// RUN: %make-faulty && rm -f %t.*.mlir
// DEFINE: %{save} = dunlin-opt %s %faulty --mlir-pass-pipeline-crash-reproducer
// DEFINE: %{local} = --mlir-pass-pipeline-local-reproducer
// RUN: %{save}=%t.none.mlir --cse && test ! -e %t.none.mlir

// RUN: not %{save}=%t.whole.mlir --cse --fail 2>&1 | FileCheck %s --check-prefix=SAID
// RUN: FileCheck %s --check-prefix=WHOLE -DPASS=fail < %t.whole.mlir
// RUN: not --crash %{save}=%t.crash.mlir --cse --crash 2>&1 | FileCheck %s --check-prefix=SAID
// RUN: FileCheck %s --check-prefix=WHOLE -DPASS=crash < %t.crash.mlir
// SAID: op is too hard
// SAID: wrote a reproducer to '{{.*}}.mlir'
// WHOLE-COUNT-2: arith.addi
// WHOLE-NOT: spoilt
// WHOLE: mlir_reproducer: {
// WHOLE-NEXT: pipeline: "builtin.module(cse,[[PASS]])",
// WHOLE-NEXT: disable_threading: false,
// WHOLE-NEXT: verify_each: true

// RUN: not %{save}=%t.local.mlir %{local} -p 'builtin.module(cse,func.func(canonicalize,fail))'
// RUN: FileCheck %s --check-prefix=LOCAL -DPASS=fail < %t.local.mlir
// RUN: not --crash %{save}=%t.both.mlir %{local} -p 'builtin.module(cse,func.func(crash))'
// RUN: FileCheck %s --check-prefix=LOCAL -DPASS=crash < %t.both.mlir
// LOCAL: @first
// LOCAL: %0 = arith.addi
// LOCAL-NEXT: arith.muli %0, %0 : i32
// LOCAL: pipeline: "builtin.module(func.func([[PASS]]))"

// RUN: not dunlin-opt %t.local.mlir %faulty --run-reproducer 2>&1 | FileCheck %s --check-prefix=AGAIN
// AGAIN: op is too hard
// RUN: dunlin-reduce %t.whole.mlir %faulty --run-reproducer | FileCheck %s --check-prefix=REDUCED
// REDUCED-NOT: arith.addi
// REDUCED: arith.muli
// REDUCED: pipeline: "builtin.module(cse,fail)"

// RUN: not dunlin-opt %s --run-reproducer 2>&1 | FileCheck %s --check-prefix=PLAIN
// PLAIN: is not a reproducer
// RUN: not dunlin-opt %s %{local} 2>&1 | FileCheck %s --check-prefix=ALONE
// ALONE: needs --mlir-pass-pipeline-crash-reproducer
func.func @first() { return }
func.func @second(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a : i32
  %2 = arith.muli %0, %1 : i32
  return %2 : i32
}
