// RUN: dunlin-run %s | FileCheck %s --match-full-lines

func.func @twice(%x: i128) -> (i128, i1) {
  %sum, %carry = arith.addui_extended %x, %x : i128, i1
  return %sum, %carry : i128, i1
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index

  // A loop forwards its counter as it was during the iteration, and its carried values all at once.
  // CHECK: 4
  // CHECK-NEXT: 3
  // CHECK-NEXT: 2
  %last:3 = scf.for %i = %c0 to %c5 step %c1 iter_args(%a = %c0, %b = %c0, %c = %c0) -> (index, index, index) {
    scf.yield %i, %a, %b : index, index, index
  }
  vector.print %last#0 : index
  vector.print %last#1 : index
  vector.print %last#2 : index

  // A counter that would pass the top of its type ends the loop.
  // CHECK-NEXT: 100
  // CHECK-NEXT: 120
  %b100 = arith.constant 100 : i8
  %b127 = arith.constant 127 : i8
  %b20 = arith.constant 20 : i8
  scf.for %i = %b100 to %b127 step %b20 : i8 { vector.print %i : i8 }

  // CHECK-NEXT: -36893488147419103232
  // CHECK-NEXT: 0
  %low = arith.constant -36893488147419103232 : i128
  %high = arith.constant 36893488147419103232 : i128
  scf.for %i = %low to %high step %high : i128 { vector.print %i : i128 }

  // CHECK-NEXT: -73786976294838206464
  // CHECK-NEXT: 1
  %f = func.constant @twice : (i128) -> (i128, i1)
  %r:2 = func.call_indirect %f(%low) : (i128) -> (i128, i1)
  vector.print %r#0 : i128
  vector.print %r#1 : i1

  // CHECK-NEXT: 50
  %g = dataflow.graph -> index {
    %sum = arith.addi %square, %square : index
    %square = arith.muli %c5, %c5 : index
    dataflow.yield %sum : index
  }
  vector.print %g : index

  // Poison does no harm until it is used, and each element has its own.
  // CHECK-NEXT: ( 2, 1 )
  %ones = arith.constant dense<1> : vector<2xi8>
  %counts = arith.constant dense<[1, 9]> : vector<2xi8>
  %mask = arith.constant dense<[true, false]> : vector<2xi1>
  %shifted = arith.shli %ones, %counts : vector<2xi8>
  %chosen = arith.select %mask, %shifted, %ones : vector<2xi1>, vector<2xi8>
  vector.print %chosen : vector<2xi8>

  // CHECK-NEXT: ( ( 2.25, 4 ), ( 9, 0.25 ) )
  %m = arith.constant dense<[[1.5, 2.0], [3.0, 0.5]]> : vector<2x2xf16>
  %squares = arith.mulf %m, %m : vector<2x2xf16>
  vector.print %squares : vector<2x2xf16>

  // CHECK-NEXT: 5
  %inner = memref.alloc() : memref<index>
  %outer = memref.alloca() : memref<memref<index>>
  memref.store %inner, %outer[] : memref<memref<index>>
  memref.store %c5, %inner[] : memref<index>
  %again = memref.load %outer[] : memref<memref<index>>
  %held = memref.load %again[] : memref<index>
  vector.print %held : index
  return
}
