// One program with every kind of op and exit prints the same after each pass.
// RUN: dunlin-run %s | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --canonicalize | dunlin-run | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --scf-for-to-while --scf-forall-to-for | dunlin-run | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --scf-for-to-while --scf-uplift-while-to-for | dunlin-run | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --convert-scf-to-cf -o %t && not grep 'scf\.' %t
// RUN: dunlin-run %t | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --lower-early-exits -o %t && not grep -E 'token|scf\.(loop|break|continue|return)' %t
// RUN: dunlin-run %t | FileCheck %s --match-full-lines
// RUN: dunlin-opt %t --canonicalize | dunlin-run | FileCheck %s --match-full-lines

// Adds the odd numbers below 10 until the sum reaches %limit; returns -1 if it equals it.
func.func @odd_sum(%limit: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %ten = arith.constant 10 : i32
  %sum = scf.for %i = %zero to %ten step %one iter_args(%s = %zero) -> i32 : i32 {
    %bit = arith.andi %i, %one : i32
    %even = arith.cmpi eq, %bit, %zero : i32
    scf.if %even { scf.continue %s : i32 }
    %t = arith.addi %s, %i : i32
    %reached = arith.cmpi sge, %t, %limit : i32
    scf.if %reached {
      %equal = arith.cmpi eq, %t, %limit : i32
      scf.if %equal {
        %failure = arith.constant -1 : i32
        scf.return %failure : i32
      }
      scf.break %t : i32
    }
    scf.yield %t : i32
  }
  return %sum : i32
}

// The test skips 2, and the body leaves at %stop.
func.func @exits_in_while(%stop: i32) -> i64 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %five = arith.constant 5 : i32
  %r:2 = scf.while (%i = %zero, %digits = %zero) : (i32, i32) -> (i32, i64) {
    %next = arith.addi %i, %one : i32
    %skip = arith.cmpi eq, %next, %two : i32
    scf.if %skip { scf.continue %next, %digits : i32, i32 }
    %go = arith.cmpi slt, %next, %five : i32
    %wide = arith.extsi %digits : i32 to i64
    scf.condition(%go) %next, %wide : i32, i64
  } do {
  ^bb0(%i: i32, %wide: i64):
    %done = arith.cmpi eq, %i, %stop : i32
    scf.if %done { scf.break %i, %wide : i32, i64 }
    %ten = arith.constant 10 : i32
    %digits = arith.trunci %wide : i64 to i32
    %shifted = arith.muli %digits, %ten : i32
    %more = arith.addi %shifted, %i : i32
    scf.yield %i, %more : i32, i32
  }
  return %r#1 : i64
}

func.func @exits_among_blocks(%k: index) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %r = scf.execute_region -> i32 {
  ^bb0(%done: token):
    cf.br ^choose(%two : i32)
  ^choose(%x: i32):
    %y = scf.index_switch %k -> i32
    case 5 { scf.break [%done] %one : i32 }
    case 6 { scf.return %x : i32 }
    default {
      %four = arith.muli %x, %x : i32
      scf.yield %four : i32
    }
    cf.br ^last
  ^last:
    scf.yield %y : i32
  }
  cf.br ^scale
^scale:
  %hundred = arith.constant 100 : i32
  %scaled = arith.muli %r, %hundred : i32
  return %scaled : i32
}

func.func @count(%lower: i8, %upper: i8, %step: i8) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %signed = scf.for %i = %lower to %upper step %step iter_args(%n = %zero) -> i32 : i8 {
    %m = arith.addi %n, %one : i32
    scf.yield %m : i32
  }
  %unsigned = scf.for unsigned %i = %upper to %lower step %step iter_args(%n = %zero) -> i32 : i8 {
    %m = arith.addi %n, %one : i32
    scf.yield %m : i32
  }
  vector.print %signed : i32
  vector.print %unsigned : i32
  return
}

func.func @concurrent(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %table = memref.alloca() : memref<4x4xindex>
  scf.forall (%i, %j) in (%n, 4) {
    %product = arith.muli %i, %j : index
    memref.store %product, %table[%i, %j] : memref<4x4xindex>
  }
  %r:2 = scf.parallel (%i, %j) = (%zero, %one) to (%n, %n) step (%one, %two) init (%one, %zero)
      -> (index, index) {
    %v = memref.load %table[%i, %j] : memref<4x4xindex>
    scf.reduce(%v, %v : index, index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }, {
    ^bb0(%a: index, %b: index):
      %most = arith.maxsi %a, %b : index
      scf.reduce.return %most : index
    }
  }
  vector.print %r#0 : index
  vector.print %r#1 : index
  return
}

func.func @main() {
  %three = arith.constant 3 : i32
  %four = arith.constant 4 : i32
  %many = arith.constant 99 : i32
  // CHECK: 4
  // CHECK-NEXT: -1
  // CHECK-NEXT: 25
  %0 = call @odd_sum(%three) : (i32) -> i32
  %1 = call @odd_sum(%four) : (i32) -> i32
  %2 = call @odd_sum(%many) : (i32) -> i32
  vector.print %0 : i32
  vector.print %1 : i32
  vector.print %2 : i32

  // CHECK-NEXT: 13
  // CHECK-NEXT: 134
  %3 = call @exits_in_while(%four) : (i32) -> i64
  %4 = call @exits_in_while(%many) : (i32) -> i64
  vector.print %3 : i64
  vector.print %4 : i64

  // CHECK-NEXT: 100
  // CHECK-NEXT: 2
  // CHECK-NEXT: 400
  %five = arith.constant 5 : index
  %six = arith.constant 6 : index
  %five_in_32_bits = arith.constant 4294967301 : index
  %5 = call @exits_among_blocks(%five) : (index) -> i32
  %6 = call @exits_among_blocks(%six) : (index) -> i32
  %7 = call @exits_among_blocks(%five_in_32_bits) : (index) -> i32
  vector.print %5 : i32
  vector.print %6 : i32
  vector.print %7 : i32

  // -2 and 98 are below 127; 127 and 227 are below 254. Each next step would wrap round.
  // CHECK-NEXT: 2
  // CHECK-NEXT: 2
  %lower = arith.constant -2 : i8
  %upper = arith.constant 127 : i8
  %step = arith.constant 100 : i8
  call @count(%lower, %upper, %step) : (i8, i8, i8) -> ()

  // CHECK-NEXT: 25
  // CHECK-NEXT: 9
  %size = arith.constant 4 : index
  call @concurrent(%size) : (index) -> ()
  return
}
