#set = affine_set<(d0) : (d0 >= 0)>
module {
  func.func private @declared(i32 {t.a}) -> (f64 {t.b = 1 : ui8})
  func.func @properties(%arg0: index, %arg1: memref<?x4xf32>, %arg2: i1) -> index {
    %alloc = memref.alloc(%arg0) {alignment = 16 : i64} : memref<?xf32, 3>
    %subview = memref.subview %arg1[%arg0, 0] [2, 4] [1, 1] : memref<?x4xf32> to memref<2x4xf32, strided<[4, 1], offset: ?>>
    %0 = affine.linearize_index disjoint [%arg0, %arg0] by (4, %arg0) : index
    %1 = affine.linearize_index [%arg0, %0] by (4, 8) : index
    cf.br ^bb2
  ^bb1(%2: index):  // 2 preds: ^bb2, ^bb2
    %3 = arith.addi %4, %2 overflow<nuw> : index
    return %3 : index
  ^bb2:  // pred: ^bb0
    %4 = arith.muli %1, %arg0 : index
    cf.cond_br %arg2, ^bb1(%4 : index), ^bb1(%arg0 : index)
  }
  "t.attributes"() {dense = [dense<[true, false, true, true, true, true, true, true, false]> : tensor<9xi1>, dense<true> : vector<9xi1>, dense<[(1.000000e+00,2.000000e+00), (3.000000e+00,4.000000e+00)]> : tensor<2xcomplex<f32>>, dense<> : tensor<0xi32>, dense<["a", "b"]> : tensor<2x!t.text>, sparse<[[0, 1]], 7> : tensor<2x2xi8>, array<f64: 1.000000e+00>, dense_resource<weights> : tensor<4xi8>, dense_resource<absent> : tensor<1xi8>], numbers = [-1 : i3, 300 : si16, -170141183460469231731687303715884105728 : i128, 1.500000e+00 : f80, 5.000000e-01 : f8E5M2, true], others = [@a::@b, "x\00y" : i32, unit, #t.opaque<1>, #set, distinct[0]<>, distinct[1]<>, distinct[0]<>], types = [tensor<*xbf16>, tensor<?xf16, "encoding">, memref<*xf128, 1>, vector<2x[4]xindex>, tuple<none, () -> tf32>]} : () -> ()
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x4000000001020304"
    }
  },
  external_resources: {
    tool: {
      flag: true,
      text: "words",
      blob: "0x0400000005"
    }
  }
#-}

