// RUN: dunlin-opt --allow-unregistered-dialect %s | FileCheck %s
// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-elementsattrs-with-hex-if-larger=2 %s | FileCheck --check-prefix=HEX %s
// RUN: dunlin-opt --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=2 --mlir-elide-resource-strings-if-larger=14 %s | FileCheck --check-prefix=ELIDED %s

// CHECK{LITERAL}: dense<[[[1], [2]], [[3], [-4]]]> : tensor<2x2x1xi16>
// HEX: dense<"0x010002000300FCFF"> : tensor<2x2x1xi16>
// ELIDED: dense_resource<__elided__> : tensor<2x2x1xi16>
"t.a"() {v = dense<"0x010002000300FCFF"> : tensor<2x2x1xi16>} : () -> ()

// CHECK-NEXT: dense<[true, false, true]>
// HEX-NEXT: dense<"0x05">
// ELIDED-NEXT: __elided__
"t.a"() {v = dense<[1, 0, 1]> : vector<3xi1>} : () -> ()

// A splat, and anything within the limit, stays as it is.
// CHECK-NEXT: {v = dense<5.000000e-01> : tensor<3xf32>, w = dense<[(1,2), (3,4)]>
// HEX-NEXT: {v = dense<5.000000e-01> : tensor<3xf32>, w = dense<[(1,2), (3,4)]>
// ELIDED-NEXT: {v = dense<5.000000e-01> : tensor<3xf32>, w = dense<[(1,2), (3,4)]>
"t.a"() {v = dense<[0.5, 0.5, 0.5]> : tensor<3xf32>, w = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>} : () -> ()

// CHECK-NEXT: sparse<{{\[}}[0], [2], [4]], [7, 8, 9]>
// HEX-NEXT: sparse<{{\[}}[0], [2], [4]], "0x070809">
// ELIDED-NEXT: __elided__
"t.a"() {v = sparse<[[0], [2], [4]], [7, 8, 9]> : tensor<5xi8>} : () -> ()

// The text that a type keeps must not hide the options from an encoding inside it.
// CHECK-NEXT: tensor<1xi8, dense<[1, 2, 3]> : tensor<3xi8>>
// HEX-NEXT: tensor<1xi8, dense<"0x010203"> : tensor<3xi8>>
%0 = "t.a"() : () -> tensor<1xi8, dense<[1, 2, 3]> : tensor<3xi8>>

// In an array, the type that a number is read with is left out.
// CHECK-NEXT: [1, 2 : i32, 1.000000e+00, 0x7FF0000000000000 : f64, 255 : ui8, "\22\\\0A"]
"t.a"() {v = [1, 2 : i32, 1.0, 0x7FF0000000000000 : f64, 255 : ui8, "\"\\\n"]} : () -> ()

// Resources come in the order of their first use, and only if they are used.
// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     long: "0x020000000102",
// CHECK-NEXT:     short: "0x0100000003"{{$}}
// CHECK-NEXT:   }
// CHECK-NEXT: },
// CHECK-NEXT: external_resources: {
// CHECK-NEXT:   tool: {
// CHECK-NEXT:     on: true{{$}}
// ELIDED:      builtin: {
// ELIDED-NEXT:   short: "0x0100000003"{{$}}
"t.a"() {v = dense_resource<long> : tensor<2xi8>, w = dense_resource<short> : tensor<1xi8>} : () -> ()
{-#
  dialect_resources: { builtin: { unused: "0x0100000004", short: "0x0100000003", long: "0x020000000102" } },
  external_resources: { tool: { on: true } }
#-}
