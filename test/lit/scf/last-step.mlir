// The counter's last step passes the greatest value of its type, and no lowering may wrap it round.
// RUN: dunlin-run %s | FileCheck %s
// RUN: dunlin-opt %s --lower-affine --convert-scf-to-cf | dunlin-run --max-steps=1000 | FileCheck %s
// RUN: dunlin-opt %s --lower-affine --scf-for-to-while | dunlin-run --max-steps=1000 | FileCheck %s
// RUN: dunlin-opt %s --lower-early-exits | dunlin-run --max-steps=1000 | FileCheck %s
// RUN: timeout 60 dunlin-run %s --native | head -50 | FileCheck %s

// Where that cannot happen, the step is just added.
// RUN: dunlin-opt %s --convert-scf-to-cf | FileCheck %s --check-prefix=PLAIN

func.func @narrow(%lower: i32, %upper: i32, %step: i32) {
  scf.for %i = %lower to %upper step %step : i32 {
    vector.print %i : i32
  }
  return
}

func.func @each_kind(%lower: index, %upper: index, %step: index, %never: i1) {
  scf.for %i = %lower to %upper step %step {
    scf.if %never { scf.break }
    vector.print %i : index
  }
  scf.parallel (%i) = (%lower) to (%upper) step (%step) {
    vector.print %step : index
  }
  affine.for %i = %lower to %upper step 6 {
    vector.print %i : index
  }
  return
}

func.func @unsigned_and_wide(%step: i64, %lower: i128, %upper: i128) {
  %zero = arith.constant 0 : i64
  %greatest = arith.constant -1 : i64
  scf.for unsigned %i = %zero to %greatest step %step : i64 {
    vector.print %i : i64
  }
  %two = arith.constant 2 : i128
  scf.for %i = %lower to %upper step %two : i128 {
    %left = arith.subi %upper, %i : i128
    %short = arith.trunci %left : i128 to i32
    vector.print %short : i32
  }
  return
}

// PLAIN-LABEL: @plain
// PLAIN-NOT: arith.minui
// PLAIN-LABEL: @main
func.func @plain(%n: index, %small: i32, %step: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c64 = arith.constant 64 : index
  scf.for %i = %step to %n step %c1 {}
  scf.for %i = %c0 to %c64 step %step {}
  %widened = arith.index_cast %small : i32 to index
  scf.for %i = %n to %widened step %c4 {}
  %least = arith.minsi %n, %c64 : index
  scf.for %i = %n to %least step %c4 {}
  %tile = arith.addi %n, %c64 : index
  scf.for %i = %n to %tile step %c4 {}
  return
}

func.func @main() {
  // CHECK: 2147483640
  // CHECK-NEXT: 2147483645
  %lower = arith.constant 2147483640 : i32
  %upper = arith.constant 2147483647 : i32
  %step = arith.constant 5 : i32
  call @narrow(%lower, %upper, %step) : (i32, i32, i32) -> ()

  // CHECK-NEXT: 9223372036854775800
  // CHECK-NEXT: 9223372036854775805
  // CHECK-NEXT: 5
  // CHECK-NEXT: 5
  // CHECK-NEXT: 9223372036854775800
  // CHECK-NEXT: 9223372036854775806
  %from = arith.constant 9223372036854775800 : index
  %to = arith.constant 9223372036854775807 : index
  %by = arith.constant 5 : index
  %false = arith.constant false
  call @each_kind(%from, %to, %by, %false) : (index, index, index, i1) -> ()

  // CHECK-NEXT: 0
  // CHECK-NEXT: -2
  // CHECK-NEXT: 3
  // CHECK-NEXT: 1
  %huge = arith.constant -2 : i64
  %near = arith.constant 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFC : i128
  %top = arith.constant 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF : i128
  call @unsigned_and_wide(%huge, %near, %top) : (i64, i128, i128) -> ()
  // CHECK-NEXT: done
  vector.print str "done\n"
  return
}
