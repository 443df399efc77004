// RUN: dunlin-opt %s --control-flow-sink=into-loops=false | FileCheck %s
// RUN: dunlin-opt %s --control-flow-sink | FileCheck %s --check-prefix=LOOPS

// CHECK-LABEL: @chain
// CHECK-NEXT: arith.muli
// CHECK-NEXT: memref.load
// CHECK-NEXT: scf.if
// CHECK-NEXT:   scf.if
// CHECK-NEXT:     arith.addi
// CHECK-NEXT:     arith.divsi
// CHECK-NEXT:     memref.store
func.func @chain(%c: i1, %x: i32, %m: memref<i32>) {
  %both = arith.muli %x, %x : i32
  %read = memref.load %m[] : memref<i32>
  %sum = arith.addi %both, %read : i32
  %part = arith.divsi %sum, %x : i32
  scf.if %c {
    scf.if %c {
      memref.store %part, %m[] : memref<i32>
    }
  } else {
    memref.store %both, %m[] : memref<i32>
  }
  return
}

// CHECK-LABEL: @barriers
// CHECK-NEXT: arith.subi
// CHECK-NEXT: scf.if
// CHECK-NEXT:   arith.muli
// CHECK-NEXT:   scf.for
// CHECK-NEXT:     scf.if
// CHECK-NEXT:       arith.constant 7
// LOOPS-LABEL: @barriers
// LOOPS-NEXT: arith.subi
// LOOPS-NEXT: scf.if
// LOOPS-NEXT:   scf.for
// LOOPS-NEXT:     scf.if
// LOOPS-NEXT:       arith.constant 7
// LOOPS-NEXT:       arith.muli
func.func @barriers(%c: i1, %x: i32, %m: memref<i32>) {
  %seven = arith.constant 7 : i32
  %square = arith.muli %x, %x : i32
  %later = arith.subi %x, %x : i32
  scf.if %c {
    scf.for %i = %x to %x step %x : i32 {
      scf.if %c {
        memref.store %square, %m[] : memref<i32>
        memref.store %seven, %m[] : memref<i32>
      }
    }
  }
  %token = async.execute {
    scf.if %c {
      memref.store %later, %m[] : memref<i32>
    }
    async.yield
  }
  return
}

// CHECK-LABEL: @symbol
// CHECK-NEXT: arith.index_cast
// CHECK-NEXT: scf.if
// CHECK-NEXT:   arith.addi
func.func @symbol(%c: i1, %x: i32) {
  %n = arith.index_cast %x : i32 to index
  %twice = arith.addi %n, %n : index
  scf.if %c {
    affine.for %i = 0 to %twice {
    }
  }
  return
}

// A loop enters a choice, but not through another loop, where it would run again and again.
// LOOPS-LABEL: func @loops
// LOOPS-NEXT: affine.for %{{.*}} = 0 to 1000000 iter_args
// LOOPS: scf.if
// LOOPS-NEXT: affine.for %{{.*}} = 0 to 2000000 iter_args
func.func @loops(%x: i32, %c: i1) {
  %far = affine.for %i = 0 to 1000000 iter_args(%a = %x) -> i32 {
    %b = arith.muli %a, %x : i32
    affine.yield %b : i32
  }
  %near = affine.for %i = 0 to 2000000 iter_args(%a = %x) -> i32 {
    %b = arith.muli %a, %x : i32
    affine.yield %b : i32
  }
  scf.if %c {
    vector.print %near : i32
  }
  affine.for %i = 0 to 3000000 {
    scf.if %c {
      vector.print %far : i32
    }
  }
  return
}
