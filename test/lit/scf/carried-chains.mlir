// One application of a pattern follows a whole chain of carried values, so its cost stays linear.
// RUN: dunlin-opt %s --canonicalize='max-iterations=1 max-num-rewrites=1 enable-patterns=scf-for-erase-unused' \
// RUN:   | FileCheck %s --check-prefix=UNUSED
// RUN: dunlin-opt %s --canonicalize='max-iterations=1 max-num-rewrites=1 enable-patterns=scf-for-merge-duplicates' \
// RUN:   | FileCheck %s --check-prefix=EQUAL
// RUN: dunlin-run %s | FileCheck %s
// RUN: dunlin-opt %s --canonicalize | dunlin-run | FileCheck %s

// UNUSED-LABEL: @unused
// UNUSED: iter_args(%[[A:[^ ]*]] = %arg0) -> (index) {
// UNUSED-NEXT: vector.print %[[A]]
// UNUSED-NEXT: scf.yield
func.func @unused(%x: index, %n: index) {
  %r:4 = scf.for %i = %x to %n step %x iter_args(%a = %x, %b = %x, %c = %x, %d = %x)
      -> (index, index, index, index) {
    vector.print %a : index
    %square = arith.muli %c, %c : index
    scf.yield %i, %a, %b, %square : index, index, index, index
  }
  return
}

// EQUAL-LABEL: @equal
// EQUAL: iter_args(%[[A:[^ ]*]] =
// EQUAL-NEXT: arith.addi %[[A]], %[[A]]
func.func @equal(%x: index, %n: index) {
  %r:6 = scf.for %i = %x to %n step %x iter_args(%a = %x, %b = %x, %c = %x, %d = %x, %e = %x, %f = %x)
      -> (index, index, index, index, index, index) {
    %sum = arith.addi %a, %b : index
    vector.print %sum : index
    scf.yield %c, %d, %e, %f, %i, %i : index, index, index, index, index, index
  }
  return
}

// A run of ifs on one flag and its negation, each using what those before it gave.
func.func @run(%flag: i1, %x: index) {
  %true = arith.constant true
  %not = arith.xori %flag, %true : i1
  %a = scf.if %flag -> index {
    %0 = arith.addi %x, %x : index
    scf.yield %0 : index
  } else {
    %0 = arith.muli %x, %x : index
    scf.yield %0 : index
  }
  scf.if %flag { vector.print %x : index }
  scf.if %not { vector.print %a : index }
  %b = scf.if %flag -> index {
    %0 = arith.addi %a, %x : index
    scf.yield %0 : index
  } else {
    %0 = arith.subi %a, %x : index
    scf.yield %0 : index
  }
  scf.if %not { scf.return }
  vector.print %b : index
  return
}

func.func @main() {
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %six = arith.constant 6 : index
  %true = arith.constant true
  %false = arith.constant false
  // CHECK-COUNT-2: {{^1$}}
  call @unused(%one, %three) : (index, index) -> ()
  // CHECK-COUNT-4: {{^2$}}
  // CHECK-NEXT: 4
  call @equal(%one, %six) : (index, index) -> ()
  // CHECK-NEXT: 6
  // CHECK-NEXT: 18
  call @run(%true, %six) : (i1, index) -> ()
  // CHECK-NEXT: 36
  // CHECK-NOT: {{.}}
  call @run(%false, %six) : (i1, index) -> ()
  return
}
