// RUN: dunlin-translate --mlir-to-c %s --header=%t.h -o %t.c
// RUN: FileCheck %s --match-full-lines --implicit-check-not='{{.*}}stdlib{{.*}}' < %t.c
// RUN: %cc %t.c -DHEADER='"%t.h"' -xc %S/Inputs/caller.txt -o %t.exe && %t.exe
// RUN: FileCheck %s --check-prefix=HEADER --match-full-lines < %t.h

// HEADER: extern "C" {
// HEADER: } tuple_i32_i1;
// HEADER: int64_t find(const int32_t *items, int64_t items_size0, int32_t wanted);
// HEADER-NEXT: tuple_i32_i1 gcd(int32_t a, int32_t b);
// HEADER-NEXT: float square_corner(float *in);

// CHECK:      static void matmul(const float *a, const float *b, float *restrict c) {
// CHECK-NEXT:   for (int64_t i = 0; i < 2; i++) {
// CHECK-NEXT:     for (int64_t k = 0; k < 2; k++) {
// CHECK-NEXT:       for (int64_t j = 0; j < 2; j++) {
// CHECK-NEXT:         c[i * 2 + j] += a[i * 2 + k] * b[k * 2 + j];
func.func private @matmul(%a: memref<2x2xf32>, %b: memref<2x2xf32>, %c: memref<2x2xf32>) {
  affine.for %i = 0 to 2 {
    affine.for %k = 0 to 2 {
      affine.for %j = 0 to 2 {
        %x = affine.load %a[%i, %k] : memref<2x2xf32>
        %y = affine.load %b[%k, %j] : memref<2x2xf32>
        %old = affine.load %c[%i, %j] : memref<2x2xf32>
        %product = arith.mulf %x, %y : f32
        %new = arith.addf %old, %product : f32
        affine.store %new, %c[%i, %j] : memref<2x2xf32>
      }
    }
  }
  return
}

// CHECK:      int64_t find(const int32_t *items, int64_t items_size0, int32_t wanted) {
// CHECK-NEXT:   for (int64_t i = 0; i < items_size0; i++) {
// CHECK-NEXT:     if (items[i] == wanted) {
// CHECK-NEXT:       return i;
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return -1;
func.func @find(%items: memref<?xi32>, %wanted: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant -1 : index
  %n = memref.dim %items, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %item = memref.load %items[%i] : memref<?xi32>
    %found = arith.cmpi eq, %item, %wanted : i32
    scf.if %found {
      scf.return %i : index
    }
  }
  return %none : index
}

// CHECK: while (y != 0) {
func.func @gcd(%a: i32, %b: i32) -> (i32, i1) {
  %zero = arith.constant 0 : i32
  %r:2 = scf.while (%x = %a, %y = %b) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %y, %zero : i32
    scf.condition(%more) %x, %y : i32, i32
  } do {
  ^bb0(%x: i32, %y: i32):
    %rest = arith.remui %x, %y : i32
    scf.yield %y, %rest : i32, i32
  }
  %divides = arith.cmpi eq, %r#0, %b : i32
  return %r#0, %divides : i32, i1
}

func.func @square_corner(%in: memref<2x2xf32>) -> f32 {
  %zero = arith.constant dense<0.0> : vector<2x2xf32>
  %c0 = arith.constant 0 : index
  %out = memref.alloca() : memref<2x2xf32>
  vector.store %zero, %out[%c0, %c0] : memref<2x2xf32>, vector<2x2xf32>
  func.call @matmul(%in, %in, %out) : (memref<2x2xf32>, memref<2x2xf32>, memref<2x2xf32>) -> ()
  %corner = affine.load %out[1, 1] : memref<2x2xf32>
  return %corner : f32
}
