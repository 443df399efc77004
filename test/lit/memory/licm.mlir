// RUN: dunlin-opt --loop-invariant-code-motion --explain --verify-diagnostics %s | FileCheck %s
// RUN: dunlin-run %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: dunlin-opt --loop-invariant-code-motion %s | dunlin-run | FileCheck %s --check-prefix=OUT --match-full-lines

memref.global "private" @table : memref<2xi32> = dense<[5, 7]>
memref.global "private" @total : memref<i32> = dense<0>

// Each op goes as far as its operands allow, and one with regions goes whole.
// CHECK-LABEL: func @levels
// CHECK-NEXT: arith.muli
// CHECK-NEXT: scf.if
// CHECK: affine.for
// CHECK-NEXT: arith.index_cast
// CHECK-NEXT: arith.addi
// CHECK-NEXT: affine.for
// CHECK-NEXT: vector.print
func.func @levels(%x: i32, %c: i1, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 1 {
      %square = arith.muli %x, %x : i32
      %chosen = scf.if %c -> i32 {
        scf.yield %square : i32
      } else {
        scf.yield %x : i32
      }
      %k = arith.index_cast %i : index to i32
      %sum = arith.addi %chosen, %k : i32
      vector.print %sum : i32
    }
  }
  return
}

// The test of a while loop is sure to run, and its body is not.
// CHECK-LABEL: func @regions
// CHECK-NEXT: arith.divsi
// CHECK-NEXT: arith.xori
// CHECK-NEXT: scf.while
// CHECK: arith.remsi
func.func @regions(%x: i32, %one: i32, %zero: i32) -> i32 {
  // expected-note @below {{this loop may not run it}}
  %r = scf.while (%i = %x) : (i32) -> i32 {
    %limit = arith.divsi %x, %one : i32
    %more = arith.cmpi slt, %i, %limit : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %mask = arith.xori %x, %one : i32
    // expected-remark @below {{is not hoisted out of 'scf.while': it may trap}}
    %rest = arith.remsi %mask, %zero : i32
    scf.yield %rest : i32
  }
  return %r : i32
}

// CHECK-LABEL: func @exits
// CHECK-NEXT: arith.divui %arg0, %arg1
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.loop
// CHECK-NEXT: scf.if
// CHECK: arith.divui %{{.*}}, %arg2
func.func @exits(%x: i32, %one: i32, %zero: i32, %c: i1) -> i32 {
  %r = scf.loop -> i32 {
    %first = arith.divui %x, %one : i32
    // expected-note @below {{this comes before it}}
    scf.if %c {
      scf.break %first : i32
    }
    %sum = arith.addi %x, %one : i32
    // expected-remark @below {{it may trap, and is not sure to run first}}
    %second = arith.divui %sum, %zero : i32
    scf.break %second : i32
  }
  return %r : i32
}

// Distinct globals never overlap, and an element that is there can be loaded early.
// CHECK-LABEL: func @loads
// CHECK: affine.load %{{.*}}[1] : memref<2xi32>
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load %{{.*}}[] : memref<i32>
// CHECK: affine.store
func.func @loads(%n: index) -> i32 {
  %table = memref.get_global @table : memref<2xi32>
  %total = memref.get_global @total : memref<i32>
  affine.for %i = 0 to %n {
    %step = affine.load %table[1] : memref<2xi32>
    // expected-remark @below {{the loop may write the memory that it reads}}
    %old = affine.load %total[] : memref<i32>
    %new = arith.addi %old, %step : i32
    // expected-note @below {{this may write it}}
    affine.store %new, %total[] : memref<i32>
  }
  %r = affine.load %total[] : memref<i32>
  return %r : i32
}

// Two arguments may be one buffer, which the function's own is not. Stores never move.
// CHECK-LABEL: func @arguments
// CHECK: memref.load %arg0[]
// CHECK-NEXT: affine.for
// CHECK-NEXT: memref.store
// CHECK: affine.for
// CHECK-NEXT: memref.load %arg0[]
// CHECK-NEXT: memref.alloca
func.func @arguments(%p: memref<i32>, %q: memref<i32>) {
  %own = memref.alloca() : memref<i32>
  affine.for %i = 0 to 2 {
    %a = memref.load %p[] : memref<i32>
    memref.store %a, %own[] : memref<i32>
  }
  // expected-note @below {{the loop is here}}
  affine.for %i = 0 to 2 {
    // expected-remark @below {{the loop may write the memory that it reads}}
    %a = memref.load %p[] : memref<i32>
    // expected-remark @below {{each run allocates memory of its own}}
    %fresh = memref.alloca() : memref<i32>
    %b = arith.addi %a, %a : i32
    // expected-note @below {{this may write it}}
    memref.store %b, %q[] : memref<i32>
  }
  return
}

// A store to another constant element of the same pointer is not in the way.
// CHECK-LABEL: func @elements
// CHECK-NEXT: affine.load %arg0[0]
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load %arg0[1]
func.func @elements(%p: memref<2xi32>) -> i32 {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      %step = affine.load %p[0] : memref<2xi32>
      // expected-remark @below {{the loop may write the memory that it reads}}
      %old = affine.load %p[1] : memref<2xi32>
      %new = arith.addi %old, %step : i32
      // expected-note @below {{this may write it}}
      affine.store %new, %p[1] : memref<2xi32>
    }
  }
  %r = affine.load %p[1] : memref<2xi32>
  return %r : i32
}

// OUT: 9
// OUT-NEXT: 10
// OUT-NEXT: 3
// OUT-NEXT: 3
// OUT-NEXT: 14
// OUT-NEXT: 56
// OUT-NEXT: 27
func.func @main() {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %x = arith.constant 3 : i32
  %n = arith.constant 2 : index
  %true = arith.constant true
  call @levels(%x, %true, %n) : (i32, i1, index) -> ()
  %0 = call @regions(%x, %one, %zero) : (i32, i32, i32) -> i32
  vector.print %0 : i32
  %1 = call @exits(%x, %one, %zero, %true) : (i32, i32, i32, i1) -> i32
  vector.print %1 : i32
  %2 = call @loads(%n) : (index) -> i32
  vector.print %2 : i32
  %total = memref.get_global @total : memref<i32>
  call @arguments(%total, %total) : (memref<i32>, memref<i32>) -> ()
  %3 = memref.load %total[] : memref<i32>
  vector.print %3 : i32
  %table = memref.get_global @table : memref<2xi32>
  %4 = call @elements(%table) : (memref<2xi32>) -> i32
  vector.print %4 : i32
  return
}
