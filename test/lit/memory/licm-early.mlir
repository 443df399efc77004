// What LICM may and may not run early, where loops are long or are left by exits.
// RUN: dunlin-opt --loop-invariant-code-motion --explain --verify-diagnostics %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: dunlin-run %t.mlir | FileCheck %s --check-prefix=OUT --match-full-lines

// CHECK-LABEL: func @long_loops
// CHECK-NEXT: affine.for %{{.*}} = 0 to 10 iter_args
// CHECK: affine.for %{{.*}} = 0 to %arg0
// CHECK-NEXT: affine.for %{{.*}} = 0 to 4000000000000000000
// CHECK: affine.for %{{.*}} = 0 to 100 iter_args
// CHECK-NEXT: affine.for %{{.*}} = 0 to 100 iter_args
func.func @long_loops(%n: index, %x: i32) {
  // expected-note @below {{this loop may not run it}}
  // expected-note @below {{this loop may not run it}}
  affine.for %i = 0 to %n {
    // expected-remark @below {{it may take long, and is not sure to run}}
    %long = affine.for %j = 0 to 4000000000000000000 iter_args(%a = %x) -> i32 {
      %b = arith.addi %a, %x : i32
      affine.yield %b : i32
    }
    %short = affine.for %j = 0 to 10 iter_args(%a = %x) -> i32 {
      %b = arith.addi %a, %x : i32
      affine.yield %b : i32
    }
    // expected-remark @below {{it may take long, and is not sure to run}}
    %nested = affine.for %j = 0 to 100 iter_args(%a = %x) -> i32 {
      %inner = affine.for %k = 0 to 100 iter_args(%b = %a) -> i32 {
        %c = arith.addi %b, %x : i32
        affine.yield %c : i32
      }
      affine.yield %inner : i32
    }
    vector.print %long : i32
    vector.print %short : i32
    vector.print %nested : i32
  }
  return
}

// A store before it does not hold back a loop that is sure to run, but an exit does.
// CHECK-LABEL: func @reached
// CHECK-NEXT: affine.for %{{.*}} = 0 to 2000 iter_args
// CHECK: scf.loop
// CHECK: affine.for %{{.*}} = 0 to 4000000000000000000
func.func @reached(%p: memref<i32>, %x: i32, %c: i1) -> i32 {
  %r = scf.loop -> i32 {
    memref.store %x, %p[] : memref<i32>
    %first = affine.for %j = 0 to 2000 iter_args(%a = %x) -> i32 {
      %b = arith.addi %a, %x : i32
      affine.yield %b : i32
    }
    // expected-note @below {{this comes before it}}
    scf.if %c {
      scf.break %first : i32
    }
    // expected-remark @below {{it may take long, and is not sure to run}}
    %second = affine.for %j = 0 to 4000000000000000000 iter_args(%a = %x) -> i32 {
      %b = arith.addi %a, %x : i32
      affine.yield %b : i32
    }
    scf.break %second : i32
  }
  return %r : i32
}

// What is written on the way out of the inner loop is seen only by the outer one, and by the reads
// on that way.
// CHECK-LABEL: func @way_out
// CHECK: scf.for
// CHECK-NEXT: memref.load
// CHECK-NEXT: scf.loop
// CHECK: scf.for
// CHECK-NEXT: memref.load
func.func @way_out(%p: memref<i32>, %c: i1) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  scf.for %i = %zero to %two step %one {
    scf.loop {
      // expected-remark @below {{is not hoisted out of 'scf.for': the loop may write}}
      %old = memref.load %p[] : memref<i32>
      scf.if %c {
        scf.for %j = %zero to %two step %one {
          // expected-remark @below {{is not hoisted out of 'scf.for': the loop may write}}
          %latest = memref.load %p[] : memref<i32>
          %new = arith.addi %latest, %old : i32
          // expected-note @below {{this may write it}}
          // expected-note @below {{this may write it}}
          memref.store %new, %p[] : memref<i32>
        }
        scf.break
      }
    }
  }
  return
}

// OUT: 6003
// OUT-NEXT: 27
func.func @main() {
  %none = arith.constant 0 : index
  %x = arith.constant 3 : i32
  %true = arith.constant true
  %p = memref.alloca() : memref<i32>
  call @long_loops(%none, %x) : (index, i32) -> ()
  %0 = call @reached(%p, %x, %true) : (memref<i32>, i32, i1) -> i32
  vector.print %0 : i32
  call @way_out(%p, %true) : (memref<i32>, i1) -> ()
  %1 = memref.load %p[] : memref<i32>
  vector.print %1 : i32
  return
}
