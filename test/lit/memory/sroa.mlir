// RUN: dunlin-opt --sroa --explain --verify-diagnostics %s | FileCheck %s
// RUN: dunlin-opt --sroa --mem2reg %s | dunlin-run | FileCheck %s --check-prefix=OUT --match-full-lines

// Only the two elements that are used get a slot, however they are spelt.
// CHECK-LABEL: func @split
// CHECK: %[[A:.*]] = memref.alloca() {alignment = 16 : i64} : memref<i32, 1>
// CHECK-NEXT: %[[B:.*]] = memref.alloca() {alignment = 16 : i64} : memref<i32, 1>
// CHECK-NEXT: memref.store %arg0, %[[A]][]
// CHECK-NEXT: affine.store %arg1, %[[B]][]
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load %[[A]][]
// CHECK-NEXT: memref.load %[[B]][]
// CHECK: memref.store %{{.*}}, %[[A]][]
func.func @split(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %grid = memref.alloca() {alignment = 16} : memref<100x2xi32, 1>
  memref.store %x, %grid[%c0, %c1] : memref<100x2xi32, 1>
  affine.store %y, %grid[%c0 + 1, 0] : memref<100x2xi32, 1>
  affine.for %i = 0 to 3 {
    %a = affine.load %grid[0, 1] : memref<100x2xi32, 1>
    %b = memref.load %grid[%c1, %c0] : memref<100x2xi32, 1>
    %c = arith.addi %a, %b : i32
    memref.store %c, %grid[%c0, %c1] : memref<100x2xi32, 1>
  }
  %r = memref.load %grid[%c0, %c1] : memref<100x2xi32, 1>
  return %r : i32
}

// CHECK-LABEL: func @kept
// CHECK-COUNT-4: memref.alloca() : memref<2x
func.func @kept(%x: i32, %i: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // expected-remark @below {{is not split: 'memref.store' uses an element that is not known}}
  %varying = memref.alloca() : memref<2xi32>
  // expected-note @below {{this is in the way}}
  memref.store %x, %varying[%i] : memref<2xi32>
  // expected-remark @below {{is not split: 'memref.store' uses an element}}
  %outside = memref.alloca() : memref<2xi32>
  // expected-note @below {{this is in the way}}
  memref.store %x, %outside[%c2] : memref<2xi32>
  // expected-remark @below {{is not split: 'memref.store' uses an element}}
  %overlapping = memref.alloca() : memref<2xi32, affine_map<(i) -> (0)>>
  // expected-note @below {{this is in the way}}
  memref.store %x, %overlapping[%c1] : memref<2xi32, affine_map<(i) -> (0)>>
  // expected-remark @below {{is not split: 'memref.cast' is not a plain load or store}}
  %viewed = memref.alloca() : memref<2xi32>
  // expected-note @below {{this is in the way}}
  %view = memref.cast %viewed : memref<2xi32> to memref<?xi32>
  return
}

// OUT: 31
func.func @main() {
  %x = arith.constant 1 : i32
  %y = arith.constant 10 : i32
  %r = call @split(%x, %y) : (i32, i32) -> i32
  vector.print %r : i32
  return
}
