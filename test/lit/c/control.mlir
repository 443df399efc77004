// RUN: %both
// RUN: %cc -fopenmp %t.c -o %t.omp && %t.omp | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --convert-to-emitc --form-expressions | dunlin-translate --mlir-to-c -o %t.formed.c
// RUN: %cc %t.formed.c -o %t.formed && %t.formed | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --convert-scf-to-emitc --convert-arith-to-emitc --convert-memref-to-emitc \
// RUN:   --convert-func-to-emitc | dunlin-translate --mlir-to-c -o %t.steps.c
// RUN: %cc %t.steps.c -o %t.steps && %t.steps | FileCheck %s --match-full-lines

// The step after the last would pass the greatest index.
func.func @near_the_end(%lower: index, %upper: index, %step: index) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %trips = scf.for %i = %lower to %upper step %step iter_args(%n = %zero) -> i32 {
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  }
  return %trips : i32
}

func.func @rotate(%a: i32, %b: i32, %c: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  cf.br ^turn(%a, %b, %c, %zero : i32, i32, i32, i8)
^done:
  return %x, %sum : i32, i32
^turn(%x: i32, %y: i32, %z: i32, %n: i8):
  %next = arith.addi %n, %one : i8
  %sum = arith.addi %y, %z : i32
  cf.switch %n : i8, [default: ^turn(%z, %x, %y, %next : i32, i32, i32, i8), 4: ^done]
}

// A break inside a switch, and a continue of an outer loop, are where C needs goto.
func.func @search(%limit: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %found = scf.loop token(%outer) iter_args(%i = %c0) : index -> index {
    %next = arith.addi %i, %c1 : index
    scf.for %j = %c0 to %limit step %c1 {
      %product = arith.muli %i, %j : index
      scf.index_switch %product
      case 12 {
        scf.break [%outer] %i : index
      }
      case 8 {
        scf.continue [%outer] %next : index
      }
      default {
      }
    }
    scf.continue [%outer] %next : index
  }
  return %found : index
}

func.func @in_parallel(%n: index) -> (f32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %none = arith.constant 0.0 : f32
  %half = arith.constant 0.5 : f32
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %count = memref.alloca() : memref<i32>
  memref.store %zero, %count[] : memref<i32>
  %sum = scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%c2, %c1) init (%none) -> f32 {
    %old = memref.atomic_rmw addi %one, %count[] : (i32, memref<i32>) -> i32
    scf.reduce(%half : f32) {
    ^bb0(%a: f32, %b: f32):
      %both = arith.addf %a, %b : f32
      scf.reduce.return %both : f32
    }
  }
  %runs = memref.load %count[] : memref<i32>
  return %sum, %runs : f32, i32
}

func.func @leaves_at_once(%a: index) -> index {
  %r = scf.while (%x = %a) : (index) -> index {
    scf.break %x : index
  } do {
  ^bb0(%y: index):
    %twice = arith.addi %y, %y : index
    scf.yield %twice : index
  }
  return %r : index
}

// Compilers warn of `x < x`, but a store between two loads makes them differ.
func.func @reloads(%a: i32, %b: i32) -> (i1, i1) {
  %slot = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  %first = memref.load %slot[] : memref<i32>
  %again = memref.load %slot[] : memref<i32>
  %never = arith.cmpi slt, %first, %again : i32
  memref.store %b, %slot[] : memref<i32>
  %second = memref.load %slot[] : memref<i32>
  %grew = arith.cmpi slt, %first, %second : i32
  return %never, %grew : i1, i1
}

func.func @main() {
  %lower = arith.constant 9223372036854775800 : index
  %upper = arith.constant 9223372036854775807 : index
  %c5 = arith.constant 5 : index
  %c100 = arith.constant 100 : index
  %trips = func.call @near_the_end(%lower, %upper, %c5) : (index, index, index) -> i32
  // CHECK: 2
  vector.print %trips : i32
  %a = arith.constant 1 : i32
  %b = arith.constant 20 : i32
  %c = arith.constant 300 : i32
  %f = func.constant @rotate : (i32, i32, i32) -> (i32, i32)
  %r:2 = func.call_indirect %f(%a, %b, %c) : (i32, i32, i32) -> (i32, i32)
  // CHECK-NEXT: 300
  // CHECK-NEXT: 21
  vector.print %r#0 : i32
  vector.print %r#1 : i32
  %limit = func.call @leaves_at_once(%c100) : (index) -> index
  %found = func.call @search(%limit) : (index) -> index
  // CHECK-NEXT: 3
  vector.print %found : index
  %sum, %runs = func.call @in_parallel(%c100) : (index) -> (f32, i32)
  // CHECK-NEXT: 2500
  // CHECK-NEXT: 5000
  vector.print %sum : f32
  vector.print %runs : i32
  %never, %grew = func.call @reloads(%a, %b) : (i32, i32) -> (i1, i1)
  // CHECK-NEXT: 0
  // CHECK-NEXT: 1
  vector.print %never : i1
  vector.print %grew : i1
  return
}
