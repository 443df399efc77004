// RUN: dunlin-run %s | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --lift-cf-to-scf -o %t && not grep ' cf\.' %t
// RUN: dunlin-run %t | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --lift-cf-to-scf=early-exits -o %t && not grep ' cf\.' %t
// RUN: dunlin-run %t | FileCheck %s --match-full-lines

// A loop with two ways in: one doubles, and the other adds one until it passes 20.
func.func @irreducible(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %limit = arith.constant 20 : i32
  cf.cond_br %c, ^double(%one : i32), ^add(%one : i32)
^double(%a: i32):
  %twice = arith.addi %a, %a : i32
  cf.br ^add(%twice : i32)
^add(%b: i32):
  %more = arith.addi %b, %one : i32
  %over = arith.cmpi sgt, %more, %limit : i32
  cf.cond_br %over, ^done, ^double(%more : i32)
^done:
  return %more : i32
}

// Cases that are negative, or that differ only above 64 bits.
func.func @cases(%narrow: i8, %wide: i128) -> i32 {
  %a = arith.constant 1 : i32
  %b = arith.constant 2 : i32
  %c = arith.constant 3 : i32
  cf.switch %narrow : i8, [default: ^wide, -1: ^done(%a : i32)]
^wide:
  cf.switch %wide : i128, [default: ^done(%c : i32), 5: ^done(%b : i32)]
^done(%r: i32):
  return %r : i32
}

// The exits belong to the scf.for, though they come to lie in another loop.
func.func @exits_of_for() -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %c9 = arith.constant 9 : i32
  %r = scf.for %i = %c0 to %c9 step %c1 iter_args(%sum = %c0) -> i32 : i32 {
    scf.execute_region {
      cf.br ^again(%c0 : i32)
    ^again(%j: i32):
      %stop = arith.cmpi eq, %j, %c4 : i32
      scf.if %stop {
        scf.break %sum : i32
      }
      %skip = arith.cmpi eq, %j, %i : i32
      scf.if %skip {
        %more = arith.addi %sum, %j : i32
        scf.continue %more : i32
      }
      %next = arith.addi %j, %c1 : i32
      cf.br ^again(%next : i32)
    }
    scf.yield %c9 : i32
  }
  return %r : i32
}

// A continue from the test of a while loop runs that test again.
func.func @exits_of_while() -> i32 {
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %false = arith.constant false
  %r = scf.while (%i = %c1) : (i32) -> i32 {
    scf.execute_region {
      cf.br ^again
    ^again:
      %low = arith.cmpi slt, %i, %c7 : i32
      scf.if %low {
        %twice = arith.addi %i, %i : i32
        scf.continue %twice : i32
      }
      cf.cond_br %false, ^again, ^done
    ^done:
      scf.yield
    }
    scf.condition(%false) %i : i32
  } do {
  ^bb0(%j: i32):
    scf.yield %j : i32
  }
  return %r : i32
}

func.func @main() {
  %true = arith.constant true
  %false = arith.constant false
  // CHECK: 31
  %0 = call @irreducible(%true) : (i1) -> i32
  vector.print %0 : i32
  // CHECK-NEXT: 23
  %1 = call @irreducible(%false) : (i1) -> i32
  vector.print %1 : i32

  %minus = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %five = arith.constant 5 : i128
  %huge = arith.constant 0x10000000000000005 : i128
  // CHECK-NEXT: 1
  %2 = call @cases(%minus, %five) : (i8, i128) -> i32
  vector.print %2 : i32
  // CHECK-NEXT: 2
  %3 = call @cases(%zero, %five) : (i8, i128) -> i32
  vector.print %3 : i32
  // CHECK-NEXT: 3
  %4 = call @cases(%zero, %huge) : (i8, i128) -> i32
  vector.print %4 : i32

  // CHECK-NEXT: 6
  %5 = call @exits_of_for() : () -> i32
  vector.print %5 : i32
  // CHECK-NEXT: 8
  %6 = call @exits_of_while() : () -> i32
  vector.print %6 : i32
  return
}
