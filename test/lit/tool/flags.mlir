// RUN: dunlin-opt %s -cse | FileCheck %s
// RUN: dunlin-opt - --canonicalize='top-down=false max-iterations=3' < %s | FileCheck %s
// RUN: dunlin-opt %s -pass-pipeline 'builtin.module( func.func(cse, canonicalize{top-down}) )' | FileCheck %s
// RUN: dunlin-opt %s --no-implicit-module -p 'any(cse)' | FileCheck %s --implicit-check-not=module
// CHECK: func.func @f
// CHECK-NEXT: arith.muli
// CHECK-NEXT: return
func.func @f(%a: i32) -> (i32, i32) {
  %0 = arith.muli %a, %a : i32
  %1 = arith.muli %a, %a : i32
  return %1, %1 : i32, i32
}

// RUN: not dunlin-opt %s --canonicalise 2>&1 | grep -F "did you mean '--canonicalize'?"
// RUN: not dunlin-opt %s --split-input-fil 2>&1 | grep -F "did you mean '--split-input-file'?"
// RUN: not dunlin-opt %s --canonicalize=topdown=true 2>&1 | grep -F "did you mean 'top-down'?"
// RUN: not dunlin-opt %s --canonicalize=region-simplify=yes 2>&1 | grep -F "takes disabled, normal or aggressive"
// RUN: not dunlin-opt %s -p 'builtin.module(sce)' 2>&1 | grep -F "did you mean 'cse'?"
// RUN: not dunlin-opt %s -p 'builtin.module(func.fnuc(cse))' 2>&1 | grep -F "did you mean 'func.func'?"
// RUN: not dunlin-opt %s -p 'builtin.module(func(cse))' 2>&1 | grep -F "did you mean 'func.func'?"
// RUN: not dunlin-opt %s -p 'builtin.module(scf.for(cse))' 2>&1 | grep -F "not isolated from above"
// RUN: not dunlin-opt %s -p 'builtin.module(cse' 2>&1 | grep -F "is never closed"
// RUN: not dunlin-opt %s -p 'cse' 2>&1 | grep -F "as in 'builtin.module(cse)'"
// RUN: not dunlin-opt %s -p 'func.func(cse)' 2>&1 | grep -F "cannot be given to a pipeline for 'func.func'"
// RUN: not dunlin-opt %s --mlir-print-ir-after=sce 2>&1 | grep -F "did you mean 'cse'?"

// RUN: dunlin-opt %s --cse --canonicalize --mlir-print-ir-before=cse --mlir-print-ir-after-change \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --check-prefix=DUMP
// DUMP: IR Dump Before CSE (cse)
// DUMP-COUNT-2: arith.muli
// DUMP: IR Dump After CSE (cse)
// DUMP-NOT: IR Dump

// RUN: not dunlin-opt %s -p 'builtin.module(func.func(cse,symbol-dce))' --mlir-print-ir-after-failure \
// RUN:   2>&1 | FileCheck %s --check-prefix=FAILURE
// FAILURE-NOT: IR Dump After CSE
// FAILURE: IR Dump After SymbolDCE Failed (symbol-dce)

// RUN: dunlin-opt %s -p 'builtin.module(func.func(cse,canonicalize{top-down=false}))' -o /dev/null \
// RUN:   --dump-pass-pipeline --mlir-pass-statistics --mlir-timing 2>&1 | FileCheck %s --check-prefix=REPORT
// REPORT: builtin.module(
// REPORT-NEXT: func.func(
// REPORT-NEXT: cse,
// REPORT-NEXT: canonicalize{top-down=false}
// REPORT: 1 dead ops erased
// REPORT: Parser
// REPORT: %) cse
// REPORT: (100.0%) Total

// RUN: dunlin-opt --show-dialects | grep 'arith,async,builtin'
// RUN: dunlin-opt --list-passes | grep 'region-simplify=disabled|normal|aggressive'
// RUN: test $(dunlin-opt --help | wc -l) -lt 70
