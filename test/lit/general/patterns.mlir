// RUN: dunlin-opt --list-patterns | grep '^scf-if-constant-condition  *[A-Z]'

// RUN: dunlin-opt %s --apply-patterns=scf-if-constant-condition | FileCheck %s --check-prefix=ONLY
// ONLY: arith.constant true
// ONLY-NEXT: arith.constant 1
// ONLY-COUNT-2: arith.addi
// ONLY-NEXT: arith.muli
// ONLY-NEXT: vector.print

// RUN: dunlin-opt %s --canonicalize=disable-patterns=scf-if-constant-condition,scf-if-propagate-condition \
// RUN:   | FileCheck %s --check-prefix=MERGED
// RUN: dunlin-opt %s --canonicalize=enable-patterns=arith-addi-merge-constants \
// RUN:   | FileCheck %s --check-prefix=MERGED
// MERGED: arith.constant 2
// MERGED: arith.addi
// MERGED-NEXT: scf.if

// RUN: not dunlin-opt %s --apply-patterns=scf-if-constant-conditon 2>&1 \
// RUN:   | grep -F "did you mean 'scf-if-constant-condition'?"

func.func @f(%x: i32) {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  %a = arith.addi %x, %one : i32
  %b = arith.addi %a, %one : i32
  %unused = arith.muli %x, %x : i32
  scf.if %true {
    vector.print %b : i32
  }
  return
}
