// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-local-scope %s | FileCheck %s

!pair = tuple<i32, f32>

// CHECK: "t.scalars"() : () -> (i0, i7, si16, ui16777215, index, bf16, tf32, f8E4M3FN, none)
"t.scalars"() : () -> (i0, i007, si16, ui16777215, index, bf16, tf32, f8E4M3FN, none)

// A size is never hexadecimal.
// CHECK: (tensor<0xf32>, tensor<0x10xbf16>, tensor<2x?xf32, "rows">, tensor<*xi1>)
"t.tensors"() : () -> (tensor<0xf32>, tensor<0x10xbf16>, tensor<2 x ? x f32, "rows">, tensor< * x i1 >)

// CHECK: (vector<f32>, vector<2x[4]xindex>, complex<f64>)
"t.vectors"() : () -> (vector<f32>, vector<2 x [ 4 ] x index>, complex<f64>)

// CHECK: (memref<4xf32>, memref<?xf32, strided<[-2], offset: ?>, 3>, memref<*xi8, "rom">)
"t.memrefs"() : () -> (memref<4xf32, affine_map<(i) -> (i)>, 0>,
                       memref<?xf32, strided<[-2], offset: ?>, 3>, memref<*xi8, "rom">)

// CHECK: (tuple<>, tuple<tuple<i32, f32>, () -> ()>, (i32) -> ((i32) -> i32))
"t.nested"() : () -> (tuple<>, tuple<!pair, () -> ()>, (i32) -> ((i32) -> i32))

// CHECK: (!async.value<f32>, !async.token, !x.y<"a>", (b) -> [c]>, !x<a b>, !x.plain)
"t.dialects"() : () -> (!async<value<f32>>, !async.token, !x.y<"a>", (b) -> [c]>, !x<a b>, !x<plain>)

// Spellings that start alike are told apart, and a comment may hold a bracket.
// CHECK: (memref<4xf32>, memref<4xf32, 1>, memref<4xf32, 1>, memref<4xf32, 2>)
"t.alike"() : () -> (memref<4xf32>, memref<4xf32, 1>, memref<4xf32 // >
  , 1>, memref<4xf32 // >
  , 2>)
