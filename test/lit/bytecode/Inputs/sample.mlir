// sample.mlirbc is this file as bytecode of version 6.
func.func private @declared(i32 {t.a}) -> (f64 {t.b = 1 : ui8})

func.func @properties(%i: index, %m: memref<?x4xf32> loc(unknown), %c: i1) -> index {
  %a = memref.alloc(%i) {alignment = 16} : memref<?xf32, 3>
  %v = memref.subview %m[%i, 0] [2, 4] [1, 1] : memref<?x4xf32> to memref<2x4xf32, strided<[4, 1], offset: ?>>
  %l = affine.linearize_index disjoint [%i, %i] by (4, %i) : index
  %k = affine.linearize_index [%i, %l] by (4, 8) : index
  cf.br ^defines
^uses(%x: index):
  %sum = arith.addi %late, %x overflow<nuw> : index loc(callsite("f"("a.c":1:2) at fused<1>["b.c":3:4 to 5:6, "c.c":7:8 to :9]))
  return %sum : index
^defines:
  %late = arith.muli %k, %i : index
  cf.cond_br %c, ^uses(%late : index), ^uses(%i : index)
}

"t.attributes"() {
  numbers = [-1 : i3, 300 : si16, -170141183460469231731687303715884105728 : i128, 1.5 : f80, 0.5 : f8E5M2, true],
  dense = [dense<[true, false, true, true, true, true, true, true, false]> : tensor<9xi1>, dense<true> : vector<9xi1>,
           dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>, dense<> : tensor<0xi32>,
           dense<["a", "b"]> : tensor<2x!t.text>, sparse<[[0, 1]], [7]> : tensor<2x2xi8>, array<f64: 1.0>,
           dense_resource<weights> : tensor<4xi8>, dense_resource<absent> : tensor<1xi8>],
  others = [@a::@b, "x\00y" : i32, unit, #t.opaque<1>, affine_set<(d0) : (d0 >= 0)>, distinct[0]<>, distinct[1]<>, distinct[0]<>],
  types = [tensor<*xbf16>, tensor<?xf16, "encoding">, memref<*xf128, 1>, vector<2x[4]xindex>, tuple<none, () -> tf32>]
} : () -> ()

{-#
  dialect_resources: { builtin: { weights: "0x4000000001020304" } },
  external_resources: { tool: { flag: true, text: "words", blob: "0x0400000005" } }
#-}
