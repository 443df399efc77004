#loc2 = loc("kinds.mlir":1:23)
#loc11 = loc("kinds.mlir":13:18)
#loc12 = loc("kinds.mlir":13:29)
#loc21 = loc("kinds.mlir":22:23)
#loc22 = loc(unknown)
#loc23 = loc("kinds.mlir":22:68)
#loc29 = loc("kinds.mlir":28:7)
#set = affine_set<(d0) : (d0 >= 0)>
module {
  func.func @extensions(%arg0: i32 loc("kinds.mlir":1:23)) -> i32 {
    %0 = scf.loop token(%arg1) -> i32 {
      scf.break [%arg1] %arg0 : i32 loc(#loc4)
    } loc(#loc3)
    %1 = dataflow.graph -> i32 {
      %2 = arith.addi %3, %arg0 : i32 loc(#loc6)
      %3 = arith.muli %0, %arg0 : i32 loc(#loc7)
      dataflow.yield %2 : i32 loc(#loc8)
    } loc(#loc5)
    return %1 : i32 loc(#loc9)
  } loc(#loc1)
  func.func @exits(%arg0: index loc("kinds.mlir":13:18), %arg1: i1 loc("kinds.mlir":13:29)) -> index {
    scf.for %arg2 = %arg0 to %arg0 step %arg0 {
      scf.if %arg1 {
        scf.continue loc(#loc15)
      } loc(#loc14)
      scf.if %arg1 {
        scf.return %arg2 : index loc(#loc17)
      } loc(#loc16)
    } loc(#loc13)
    return %arg0 : index loc(#loc18)
  } loc(#loc10)
  func.func private @declared(i32 {t.a}) -> (f64 {t.b = 1 : ui8}) loc(#loc19)
  func.func @properties(%arg0: index loc("kinds.mlir":22:23), %arg1: memref<?x4xf32> loc(unknown), %arg2: i1 loc("kinds.mlir":22:68)) -> index {
    %alloc = memref.alloc(%arg0) {alignment = 16 : i64} : memref<?xf32, 3> loc(#loc24)
    %subview = memref.subview %arg1[%arg0, 0] [2, 4] [1, 1] : memref<?x4xf32> to memref<2x4xf32, strided<[4, 1], offset: ?>> loc(#loc25)
    %0 = affine.linearize_index disjoint [%arg0, %arg0] by (4, %arg0) : index loc(#loc26)
    %1 = affine.linearize_index [%arg0, %0] by (4, 8) : index loc(#loc27)
    cf.br ^bb2 loc(#loc28)
  ^bb1(%2: index loc("kinds.mlir":28:7)):  // 2 preds: ^bb2, ^bb2
    %3 = arith.addi %4, %2 overflow<nuw> : index loc(#loc39)
    return %3 : index loc(#loc33)
  ^bb2:  // pred: ^bb0
    %4 = arith.muli %1, %arg0 : index loc(#loc34)
    cf.cond_br %arg2, ^bb1(%4 : index), ^bb1(%arg0 : index) loc(#loc35)
  } loc(#loc20)
  "t.attributes"() {dense = [dense<[true, false, true, true, true, true, true, true, false]> : tensor<9xi1>, dense<true> : vector<9xi1>, dense<[(1.000000e+00,2.000000e+00), (3.000000e+00,4.000000e+00)]> : tensor<2xcomplex<f32>>, dense<> : tensor<0xi32>, dense<["a", "b"]> : tensor<2x!t.text>, sparse<[[0, 1]], 7> : tensor<2x2xi8>, array<f64: 1.000000e+00>, dense_resource<weights> : tensor<4xi8>, dense_resource<absent> : tensor<1xi8>], numbers = [-1 : i3, 300 : si16, -170141183460469231731687303715884105728 : i128, 1.500000e+00 : f80, 5.000000e-01 : f8E5M2, true], others = [@a::@b, "x\00y" : i32, unit, #t.opaque<1>, #set, distinct[0]<>, distinct[1]<>, distinct[0]<>], types = [tensor<*xbf16>, tensor<?xf16, "encoding">, memref<*xf128, 1>, vector<2x[4]xindex>, tuple<none, () -> tf32>]} : () -> () loc(#loc36)
} loc(#loc)
#loc = loc("kinds.mlir":0:0)
#loc1 = loc("kinds.mlir":1:1)
#loc3 = loc("kinds.mlir":2:8)
#loc4 = loc("kinds.mlir":3:5)
#loc5 = loc("kinds.mlir":5:8)
#loc6 = loc("kinds.mlir":6:10)
#loc7 = loc("kinds.mlir":7:10)
#loc8 = loc("kinds.mlir":8:5)
#loc9 = loc("kinds.mlir":10:3)
#loc10 = loc("kinds.mlir":13:1)
#loc13 = loc("kinds.mlir":14:3)
#loc14 = loc("kinds.mlir":15:5)
#loc15 = loc("kinds.mlir":15:17)
#loc16 = loc("kinds.mlir":16:5)
#loc17 = loc("kinds.mlir":16:17)
#loc18 = loc("kinds.mlir":18:3)
#loc19 = loc("kinds.mlir":20:1)
#loc20 = loc("kinds.mlir":22:1)
#loc24 = loc("kinds.mlir":23:8)
#loc25 = loc("kinds.mlir":24:8)
#loc26 = loc("kinds.mlir":25:8)
#loc27 = loc("kinds.mlir":26:8)
#loc28 = loc("kinds.mlir":27:3)
#loc30 = loc("a.c":1:2)
#loc31 = loc("b.c":3:4 to 5:6)
#loc32 = loc("c.c":7:8 to :9)
#loc33 = loc("kinds.mlir":30:3)
#loc34 = loc("kinds.mlir":32:11)
#loc35 = loc("kinds.mlir":33:3)
#loc36 = loc("kinds.mlir":36:1)
#loc37 = loc("f"(#loc30))
#loc38 = loc(fused<1 : i64>[#loc31, #loc32])
#loc39 = loc(callsite(#loc37 at #loc38))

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

