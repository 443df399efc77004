// RUN: dunlin-run %s -e mix -7 0.1 true | xargs | FileCheck %s --check-prefix=MIX
// RUN: dunlin-run -e mix - 0xF9 1e-1 1 < %s | xargs | FileCheck %s --check-prefix=MIX
// MIX: -14 2.000000e-01 1
func.func @mix(%i: i8, %x: f64, %flag: i1) -> (i8, f64, i1) {
  %j = arith.addi %i, %i : i8
  %y = arith.addf %x, %x : f64
  return %j, %y, %flag : i8, f64, i1
}

// RUN: not dunlin-run %s -e mix 256 0 0 2>&1 | FileCheck %s --check-prefix=RANGE
// RANGE: error: argument 1, '256', is no value of i8
// RUN: not dunlin-run %s -e mix 1 2>&1 | FileCheck %s --check-prefix=TOO-FEW
// TOO-FEW: error: @mix takes 3 arguments, not 1
// RUN: not dunlin-run %s -e mox 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: there is no function @mox to run; did you mean '-e mix'?
// RUN: not dunlin-run %s --schedule=soon 2>&1 | FileCheck %s --check-prefix=SCHEDULE
// SCHEDULE: error: --schedule takes eager, lazy or a number, not 'soon'
// RUN: not dunlin-run %s -e mix 1 1 1 2>&1 > /dev/full | FileCheck %s --check-prefix=FULL
// FULL: error: cannot write the output

// RUN: dunlin-run %s -e shift 'dense<[1, 2, 3]> : tensor<3xi32>' | FileCheck %s --check-prefix=MEMREF
// MEMREF: dense<[3, 2, 3]> : tensor<3xi32>
// RUN: not dunlin-run %s -e shift 'dense<1.0> : tensor<3xf32>' 2>&1 | FileCheck %s --check-prefix=ELEMENTS
// ELEMENTS: error: {{.*}} is no value of i32
func.func @shift(%m: memref<?xi32>) -> memref<?xi32> {
  %v = affine.load %m[2] : memref<?xi32>
  affine.store %v, %m[0] : memref<?xi32>
  return %m : memref<?xi32>
}

// RUN: not dunlin-run %s -e spin --max-steps=1000 2>&1 | FileCheck %s --check-prefix=STEPS
// STEPS: error: 'cf.br' op was not reached within the limit of 1000 steps
func.func @spin() {
  cf.br ^again
^again:
  cf.br ^again
}

// RUN: dunlin-run %s -e hoard 500 --max-memory=4
// RUN: not dunlin-run %s -e hoard 2000 --max-memory=4 2>&1 | FileCheck %s --check-prefix=MEMORY
// MEMORY: error: 'memref.alloc' op runs out of memory
func.func @hoard(%count: index) {
  affine.for %i = 0 to %count {
    %m = memref.alloc() : memref<4096xi8>
  }
  return
}
