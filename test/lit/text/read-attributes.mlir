// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-local-scope %s | FileCheck %s

#three = 3 : i8

// CHECK: [-1 : i8, 255 : ui8, -128 : si8, 16, true, 3 : i8, -1 : i128, 9223372036854775807 : index]
"t.integers"() {a = [255 : i8, 0xFF : ui8, -128 : si8, 0x10, 1 : i1, #three,
    340282366920938463463374607431768211455 : i128, 9223372036854775807 : index]} : () -> ()

// CHECK: [1.000000e+03, -2.500000e-01 : f32, 0x7F800000 : f32, 0x7C00 : f16]
"t.floats"() {a = [1.e3, -0.25 : f32, 0x7F800000 : f32, 1.0e400 : f16]} : () -> ()

// CHECK: ["a\0A\09\\\22O", "typed" : i32, @a::@"b c"::@d]
"t.strings"() {a = ["a\n\t\\\"\4F", "typed" : i32, @"a"::@"b c"::@d]} : () -> ()

// CHECK: {a, "b c" = {}, i32 = i32}
"t.dictionary"() {i32 = i32, "b c" = {}, a = unit} : () -> ()

// CHECK: [array<i1: true, false>, array<i8: -1, -1>, array<f32: 1.500000e+00>, array<i64>]
"t.arrays"() {a = [array<i1: true, false>, array<i8: 255, -1>, array<f32: 1.5>, array<i64>]} : () -> ()

// CHECK: a = dense<{{\[}}[1, 2], [3, 4]]> : tensor<2x2xi8>
// CHECK-SAME: b = dense<7> : vector<2xi16>
// CHECK-SAME: c = dense<[1, 258]> : tensor<2xi16>
// CHECK-SAME: d = dense<[true, false, true, false]> : tensor<4xi1>
// CHECK-SAME: e = dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>
// CHECK-SAME: f = dense<["x", "y"]> : tensor<2x!x.text>
// CHECK-SAME: g = dense<> : tensor<2x0xf32>
"t.dense"() {a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>, b = dense<[7, 7]> : vector<2xi16>,
    c = dense<"0x01000201"> : tensor<2xi16>, d = dense<"0x05"> : tensor<4xi1>,
    e = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>, f = dense<["x", "y"]> : tensor<2x!x.text>,
    g = dense<[[], []]> : tensor<2x0xf32>} : () -> ()

// CHECK: a = sparse<{{\[}}[0, 1], [1, 0]], 3> : tensor<2x2xi32>, b = sparse<> : tensor<2xf32>
"t.sparse"() {a = sparse<[[0, 1], [1, 0]], 3> : tensor<2x2xi32>, b = sparse<> : tensor<2xf32>} : () -> ()

// CHECK: affine_map<(d0, d1)[s0] -> (-d0, d0 - d1 * 2, d1 * s0, (d0 + 1) floordiv 2, d0 mod s0 + 1)>
"t.map"() {a = affine_map<(i, mod)[n] -> (-i, i - 2 * mod, n * mod, (i + 1) floordiv 2, i mod n + 1)>} : () -> ()

// CHECK: a = affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 >= 0, d0 - 3 == 0)>
// CHECK-SAME: b = affine_set<(d0) : (0 == 0)>
"t.set"() {a = affine_set<(i)[n] : (i >= 1, i <= n, i == 3)>, b = affine_set<(i) : ()>} : () -> ()

// CHECK: [distinct[0]<1 : i64>, distinct[1]<1 : i64>, distinct[0]<1 : i64>]
"t.distinct"() {a = [distinct[7]<1>, distinct[2]<1>, distinct[7]<1>]} : () -> ()

// CHECK: [#arith.overflow<nsw, nuw>, #arith.overflow<nsw>, #x.y<1> : i32, #x<"z">]
"t.dialects"() {a = [#arith.overflow<nuw, nsw>, #arith<overflow<nsw>>, #x.y<1> : i32, #x<"z">]} : () -> ()

// An upstream dialect that Dunlin lacks may use aliases, which would mean nothing in the output.
// CHECK: [#llvm.outer<a = #llvm.inner<3 : i8>, "#three">, #x.outer<#three>]
#inner = #llvm.inner<#three>
"t.aliased"() {a = [#llvm.outer<a = #inner, "#three">, #x.outer<#three>]} : () -> ()
