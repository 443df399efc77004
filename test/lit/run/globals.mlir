// RUN: dunlin-run %s | FileCheck %s --match-full-lines

memref.global @splat : memref<3x5xi16> = dense<-7>
memref.global @odd : memref<2xi24> = dense<[1, -2]>
memref.global @flags : memref<3xi1> = dense<[false, false, true]>
memref.global @sparse : memref<2x2xf32> = sparse<[[1, 0]], [2.5]>
memref.global @blob : memref<2xi32> = dense_resource<pair>
memref.global @spread : memref<2xi8, strided<[3], offset: 1>> = dense<[4, 5]>
memref.global @blank : memref<i64> = uninitialized

func.func @main() -> (i16, i24, i1, f32, f32, i32, i8, i64) {
  %splat = memref.get_global @splat : memref<3x5xi16>
  %odd = memref.get_global @odd : memref<2xi24>
  %flags = memref.get_global @flags : memref<3xi1>
  %sparse = memref.get_global @sparse : memref<2x2xf32>
  %blob = memref.get_global @blob : memref<2xi32>
  %spread = memref.get_global @spread : memref<2xi8, strided<[3], offset: 1>>
  %blank = memref.get_global @blank : memref<i64>
  // CHECK: -7
  %0 = affine.load %splat[2, 4] : memref<3x5xi16>
  // CHECK-NEXT: -2
  %1 = affine.load %odd[1] : memref<2xi24>
  // CHECK-NEXT: 1
  %2 = affine.load %flags[2] : memref<3xi1>
  // CHECK-NEXT: 2.500000e+00
  %3 = affine.load %sparse[1, 0] : memref<2x2xf32>
  // CHECK-NEXT: 0.000000e+00
  %4 = affine.load %sparse[0, 1] : memref<2x2xf32>
  // CHECK-NEXT: 258
  %5 = affine.load %blob[1] : memref<2xi32>
  // CHECK-NEXT: 5
  %6 = affine.load %spread[1] : memref<2xi8, strided<[3], offset: 1>>
  // CHECK-NEXT: 0
  %7 = affine.load %blank[] : memref<i64>
  return %0, %1, %2, %3, %4, %5, %6, %7 : i16, i24, i1, f32, f32, i32, i8, i64
}

{-# dialect_resources: {builtin: {pair: "0x040000000100000002010000"}} #-}
