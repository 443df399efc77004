// RUN: dunlin-opt --allow-unregistered-dialect %s | FileCheck --match-full-lines %s
// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-op-generic %s | FileCheck --check-prefix=GENERIC %s
// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-local-scope %s | FileCheck --check-prefix=LOCAL --implicit-check-not='#' %s

// Those that hold no other come first, then by name, then as they are met.
// CHECK:      !tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i2>
// CHECK-NEXT: #distinct = distinct[0]<1 : i32>
// CHECK-NEXT: #map = affine_map<(d0) -> (d0 + 2)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #set = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 == 0)>
// CHECK-NEXT: #distinct1 = distinct[1]<[#map1]>
// CHECK-NEXT: module {

// An op in generic form has its regions searched first. An unknown op's properties are not searched.
// CHECK-NEXT: "t.outer"() <{p = affine_map<() -> (7)>}> ({
// CHECK-NEXT:   "t.inner"() {m = #map, s = #set} : () -> ()
// CHECK-NEXT: }) {a = #distinct1, b = #distinct, c = distinct[2]<>} : () -> ()
// LOCAL: }) {a = distinct[0]<[affine_map<(d0) -> (d0 + 1)>]>, b = distinct[1]<1 : i32>, c = distinct[2]<>}
"t.outer"() <{p = affine_map<() -> (7)>}> ({
  "t.inner"() {m = affine_map<(i) -> (i + 2)>, s = affine_set<(i)[n] : (i - n >= 0, i == 0)>} : () -> ()
}) {a = distinct[5]<[affine_map<(i) -> (i + 1)>]>, b = distinct[3]<1 : i32>, c = distinct[4]<>} : () -> ()

// CHECK-NEXT: %0 = "t.wide"() : () -> !tuple
%t = "t.wide"() : () -> tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i2>

// A map that the op's own syntax spells out gets no alias, nor does one on an argument.
// CHECK-NEXT: func.func @f(%arg0: memref<4xf32> {t.m = affine_map<() -> (9)>}) {
// CHECK-NEXT:   %1 = affine.load %arg0[3] : memref<4xf32>
// GENERIC: #[[THREE:map[0-9]]] = affine_map<() -> (3)>
// GENERIC: "affine.load"(%arg0) <{map = #[[THREE]]}>
func.func @f(%m: memref<4xf32> {t.m = affine_map<() -> (9)>}) {
  %v = affine.load %m[3] : memref<4xf32>
  return
}
