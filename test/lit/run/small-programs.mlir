// One feature each, at the edges of its types.
// RUN: rm -rf %t && split-file %s %t
// RUN: for f in %t/*.mlir; do echo $f; dunlin-run $f | FileCheck $f --match-full-lines --implicit-check-not='{{.}}' || exit 1; done

//--- print.mlir
// CHECK: 7
func.func @main() {
  %i32_7 = arith.constant 7 : i32
  vector.print %i32_7 : i32
  return
}

//--- while-gcd.mlir
// CHECK: 12
func.func @f(%a: i32, %b: i32) -> i32 {
  %i32_0 = arith.constant 0 : i32
  %r:2 = scf.while (%x = %a, %y = %b) : (i32, i32) -> (i32, i32) {
    %t = arith.cmpi ne, %y, %i32_0 : i32
    scf.condition(%t) %x, %y : i32, i32
  } do {
  ^bb0(%p: i32, %q: i32):
    %m = arith.remsi %p, %q : i32
    scf.yield %q, %m : i32, i32
  }
  return %r#0 : i32
}

func.func @main() {
  %i32_84 = arith.constant 84 : i32
  %i32_36 = arith.constant 36 : i32
  %r0 = func.call @f(%i32_84, %i32_36) : (i32, i32) -> i32
  vector.print %r0 : i32
  return
}

//--- for-swap.mlir
// CHECK: 8
func.func @f(%a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %a, %y = %b) -> (i32, i32) {
    scf.yield %y, %x : i32, i32
  }
  %d = arith.subi %r#0, %r#1 : i32
  return %d : i32
}

func.func @main() {
  %i32_1 = arith.constant 1 : i32
  %i32_9 = arith.constant 9 : i32
  %r0 = func.call @f(%i32_1, %i32_9) : (i32, i32) -> i32
  vector.print %r0 : i32
  return
}

//--- cf-swap.mlir
// CHECK: 8
func.func @f(%a: i32, %b: i32) -> i32 {
  %i32_0 = arith.constant 0 : i32
  %i32_1 = arith.constant 1 : i32
  %i32_3 = arith.constant 3 : i32
  cf.br ^bb1(%a, %b, %i32_0 : i32, i32, i32)
^bb1(%x: i32, %y: i32, %n: i32):
  %n1 = arith.addi %n, %i32_1 : i32
  %t = arith.cmpi slt, %n, %i32_3 : i32
  cf.cond_br %t, ^bb1(%y, %x, %n1 : i32, i32, i32), ^bb2
^bb2:
  %d = arith.subi %x, %y : i32
  return %d : i32
}

func.func @main() {
  %i32_1 = arith.constant 1 : i32
  %i32_9 = arith.constant 9 : i32
  %r0 = func.call @f(%i32_1, %i32_9) : (i32, i32) -> i32
  vector.print %r0 : i32
  return
}

//--- cf-switch.mlir
// CHECK: 6
func.func @f(%a: i32) -> i32 {
  %i32_5 = arith.constant 5 : i32
  %i32_6 = arith.constant 6 : i32
  cf.switch %a : i32, [default: ^bb1(%i32_5 : i32), 2: ^bb1(%i32_6 : i32)]
^bb1(%x: i32):
  return %x : i32
}

func.func @main() {
  %i32_2 = arith.constant 2 : i32
  %r0 = func.call @f(%i32_2) : (i32) -> i32
  vector.print %r0 : i32
  return
}

//--- index-switch.mlir
// CHECK: 6
func.func @f(%a: index) -> i32 {
  %i32_6 = arith.constant 6 : i32
  %i32_5 = arith.constant 5 : i32
  %r = scf.index_switch %a -> i32
  case 2 { scf.yield %i32_6 : i32 }
  default { scf.yield %i32_5 : i32 }
  return %r : i32
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %r0 = func.call @f(%c2) : (index) -> i32
  vector.print %r0 : i32
  return
}

//--- for-neg-lb.mlir
// CHECK: 5
func.func @f(%a: index, %b: index) -> i32 {
  %c1 = arith.constant 1 : index
  %i32_0 = arith.constant 0 : i32
  %i32_1 = arith.constant 1 : i32
  %r = scf.for %i = %a to %b step %c1 iter_args(%s = %i32_0) -> i32 {
    %n = arith.addi %s, %i32_1 : i32
    scf.yield %n : i32
  }
  return %r : i32
}

func.func @main() {
  %cm2 = arith.constant -2 : index
  %c3 = arith.constant 3 : index
  %r0 = func.call @f(%cm2, %c3) : (index, index) -> i32
  vector.print %r0 : i32
  return
}

//--- for-unsigned.mlir
// CHECK: 4
func.func @f(%a: i32, %b: i32) -> i32 {
  %i32_1 = arith.constant 1 : i32
  %i32_0 = arith.constant 0 : i32
  %r = scf.for unsigned %i = %a to %b step %i32_1 iter_args(%s = %i32_0) -> (i32) : i32 {
    %n = arith.addi %s, %i32_1 : i32
    scf.yield %n : i32
  }
  return %r : i32
}

func.func @main() {
  %i32_2147483646 = arith.constant 2147483646 : i32
  %i32_m2147483646 = arith.constant -2147483646 : i32
  %r0 = func.call @f(%i32_2147483646, %i32_m2147483646) : (i32, i32) -> i32
  vector.print %r0 : i32
  return
}

//--- alloca-static.mlir
// CHECK: 7
func.func @main() {
  %i32_7 = arith.constant 7 : i32
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloca() : memref<2x3xi32>
  memref.store %i32_7, %m[%c1, %c2] : memref<2x3xi32>
  %v = memref.load %m[%c1, %c2] : memref<2x3xi32>
  vector.print %v : i32
  return
}

//--- alloc-static.mlir
// CHECK: 7
func.func @main() {
  %i32_7 = arith.constant 7 : i32
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xi32>
  memref.store %i32_7, %m[%c1] : memref<4xi32>
  %v = memref.load %m[%c1] : memref<4xi32>
  vector.print %v : i32
  return
}

//--- alloc-dealloc.mlir
// CHECK: 7
func.func @main() {
  %i32_7 = arith.constant 7 : i32
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xi32>
  memref.store %i32_7, %m[%c1] : memref<4xi32>
  %v = memref.load %m[%c1] : memref<4xi32>
  vector.print %v : i32
  memref.dealloc %m : memref<4xi32>
  return
}

//--- dynamic.mlir
// CHECK: 7
func.func @main() {
  %c4 = arith.constant 4 : index
  %i32_7 = arith.constant 7 : i32
  %c1 = arith.constant 1 : index
  %m = memref.alloca(%c4) : memref<?xi32>
  memref.store %i32_7, %m[%c1] : memref<?xi32>
  %v = memref.load %m[%c1] : memref<?xi32>
  vector.print %v : i32
  return
}

//--- rank0.mlir
// CHECK: 7
func.func @main() {
  %i32_7 = arith.constant 7 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_7, %m[] : memref<i32>
  %v = memref.load %m[] : memref<i32>
  vector.print %v : i32
  return
}

//--- subview.mlir
// CHECK: 7
func.func @main() {
  %i32_7 = arith.constant 7 : i32
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloca() : memref<8xi32>
  %s = memref.subview %m[2][3][2] : memref<8xi32> to memref<3xi32, strided<[2], offset: 2>>
  memref.store %i32_7, %s[%c1] : memref<3xi32, strided<[2], offset: 2>>
  %v = memref.load %m[%c4] : memref<8xi32>
  vector.print %v : i32
  return
}

//--- copy.mlir
// CHECK: 7
func.func @main() {
  %i32_7 = arith.constant 7 : i32
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2xi32>
  %n = memref.alloca() : memref<2xi32>
  memref.store %i32_7, %m[%c1] : memref<2xi32>
  memref.copy %m, %n : memref<2xi32> to memref<2xi32>
  %v = memref.load %n[%c1] : memref<2xi32>
  vector.print %v : i32
  return
}

//--- global.mlir
// CHECK: 3
memref.global "private" constant @g : memref<2x2xi32> = dense<[[1,2],[3,4]]>
func.func @main() {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %m = memref.get_global @g : memref<2x2xi32>
  %v = memref.load %m[%c1, %c0] : memref<2x2xi32>
  vector.print %v : i32
  return
}

//--- global-rank0.mlir
// CHECK: 3
memref.global "private" @g : memref<i32> = dense<3>
func.func @main() {
  %m = memref.get_global @g : memref<i32>
  %v = memref.load %m[] : memref<i32>
  vector.print %v : i32
  return
}

//--- math-exp.mlir
// CHECK: 7.38906
func.func @f(%a: f64) -> f64 {
  %r = math.exp %a : f64
  return %r : f64
}

func.func @main() {
  %k = arith.constant 2.0 : f64
  %r0 = func.call @f(%k) : (f64) -> f64
  vector.print %r0 : f64
  return
}

//--- math-sqrt.mlir
// CHECK: 1.41421
func.func @f(%a: f64) -> f64 {
  %r = math.sqrt %a : f64
  return %r : f64
}

func.func @main() {
  %k = arith.constant 2.0 : f64
  %r0 = func.call @f(%k) : (f64) -> f64
  vector.print %r0 : f64
  return
}

//--- math-log.mlir
// CHECK: 0.693147
func.func @f(%a: f64) -> f64 {
  %r = math.log %a : f64
  return %r : f64
}

func.func @main() {
  %k = arith.constant 2.0 : f64
  %r0 = func.call @f(%k) : (f64) -> f64
  vector.print %r0 : f64
  return
}

//--- math-tanh.mlir
// CHECK: 0.964028
func.func @f(%a: f64) -> f64 {
  %r = math.tanh %a : f64
  return %r : f64
}

func.func @main() {
  %k = arith.constant 2.0 : f64
  %r0 = func.call @f(%k) : (f64) -> f64
  vector.print %r0 : f64
  return
}

//--- math-absf.mlir
// CHECK: 2
func.func @f(%a: f64) -> f64 {
  %r = math.absf %a : f64
  return %r : f64
}

func.func @main() {
  %k = arith.constant 2.0 : f64
  %r0 = func.call @f(%k) : (f64) -> f64
  vector.print %r0 : f64
  return
}

//--- ctpop.mlir
// CHECK: 3
func.func @f(%a: i32) -> i32 {
  %r = math.ctpop %a : i32
  return %r : i32
}

func.func @main() {
  %i32_7 = arith.constant 7 : i32
  %r0 = func.call @f(%i32_7) : (i32) -> i32
  vector.print %r0 : i32
  return
}

//--- i8-add.mlir
// CHECK: -56
func.func @f(%a: i8, %b: i8) -> i8 {
  %r = arith.addi %a, %b : i8
  return %r : i8
}

func.func @main() {
  %i8_100 = arith.constant 100 : i8
  %r0 = func.call @f(%i8_100, %i8_100) : (i8, i8) -> i8
  vector.print %r0 : i8
  return
}

//--- i16-mul.mlir
// CHECK: 1
func.func @f(%a: i16, %b: i16) -> i16 {
  %r = arith.muli %a, %b : i16
  return %r : i16
}

func.func @main() {
  %i16_m1 = arith.constant -1 : i16
  %r0 = func.call @f(%i16_m1, %i16_m1) : (i16, i16) -> i16
  vector.print %r0 : i16
  return
}

//--- i1-add.mlir
// CHECK: 0
func.func @f(%a: i1, %b: i1) -> i1 {
  %r = arith.addi %a, %b : i1
  return %r : i1
}

func.func @main() {
  %true = arith.constant true
  %r0 = func.call @f(%true, %true) : (i1, i1) -> i1
  vector.print %r0 : i1
  return
}

//--- i1-slt.mlir
// CHECK: 1
func.func @f(%a: i1, %b: i1) -> i1 {
  %r = arith.cmpi slt, %a, %b : i1
  return %r : i1
}

func.func @main() {
  %true = arith.constant true
  %false = arith.constant false
  %r0 = func.call @f(%true, %false) : (i1, i1) -> i1
  vector.print %r0 : i1
  return
}

//--- index-slt.mlir
// CHECK: 1
func.func @f(%a: index, %b: index) -> i1 {
  %r = arith.cmpi slt, %a, %b : index
  return %r : i1
}

func.func @main() {
  %cm1 = arith.constant -1 : index
  %c1 = arith.constant 1 : index
  %r0 = func.call @f(%cm1, %c1) : (index, index) -> i1
  vector.print %r0 : i1
  return
}

//--- index-divsi.mlir
// CHECK: 4
func.func @f(%a: index, %b: index) -> index {
  %r = arith.divsi %a, %b : index
  return %r : index
}

func.func @main() {
  %cm8 = arith.constant -8 : index
  %cm2 = arith.constant -2 : index
  %r0 = func.call @f(%cm8, %cm2) : (index, index) -> index
  vector.print %r0 : index
  return
}

//--- i1-extsi.mlir
// CHECK: -1
func.func @f(%a: i1) -> i32 {
  %r = arith.extsi %a : i1 to i32
  return %r : i32
}

func.func @main() {
  %true = arith.constant true
  %r0 = func.call @f(%true) : (i1) -> i32
  vector.print %r0 : i32
  return
}

//--- i1-sitofp.mlir
// CHECK: -1
func.func @f(%a: i1) -> f32 {
  %r = arith.sitofp %a : i1 to f32
  return %r : f32
}

func.func @main() {
  %true = arith.constant true
  %r0 = func.call @f(%true) : (i1) -> f32
  vector.print %r0 : f32
  return
}

//--- i7.mlir
// CHECK: -28
func.func @f(%a: i32) -> i32 {
  %t = arith.trunci %a : i32 to i7
  %r = arith.extsi %t : i7 to i32
  return %r : i32
}

func.func @main() {
  %i32_100 = arith.constant 100 : i32
  %r0 = func.call @f(%i32_100) : (i32) -> i32
  vector.print %r0 : i32
  return
}

//--- i128.mlir
// CHECK: 10000
func.func @f(%a: i64) -> i64 {
  %t = arith.extui %a : i64 to i128
  %m = arith.muli %t, %t : i128
  %r = arith.trunci %m : i128 to i64
  return %r : i64
}

func.func @main() {
  %i64_100 = arith.constant 100 : i64
  %r0 = func.call @f(%i64_100) : (i64) -> i64
  vector.print %r0 : i64
  return
}

//--- maxsi.mlir
// CHECK: 2
func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.maxsi %a, %b : i32
  return %r : i32
}

func.func @main() {
  %i32_m7 = arith.constant -7 : i32
  %i32_2 = arith.constant 2 : i32
  %r0 = func.call @f(%i32_m7, %i32_2) : (i32, i32) -> i32
  vector.print %r0 : i32
  return
}

//--- minui.mlir
// CHECK: 2
func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.minui %a, %b : i32
  return %r : i32
}

func.func @main() {
  %i32_m7 = arith.constant -7 : i32
  %i32_2 = arith.constant 2 : i32
  %r0 = func.call @f(%i32_m7, %i32_2) : (i32, i32) -> i32
  vector.print %r0 : i32
  return
}

//--- floordivsi.mlir
// CHECK: -4
func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.floordivsi %a, %b : i32
  return %r : i32
}

func.func @main() {
  %i32_m7 = arith.constant -7 : i32
  %i32_2 = arith.constant 2 : i32
  %r0 = func.call @f(%i32_m7, %i32_2) : (i32, i32) -> i32
  vector.print %r0 : i32
  return
}

//--- divui.mlir
// CHECK: 2147483644
func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.divui %a, %b : i32
  return %r : i32
}

func.func @main() {
  %i32_m7 = arith.constant -7 : i32
  %i32_2 = arith.constant 2 : i32
  %r0 = func.call @f(%i32_m7, %i32_2) : (i32, i32) -> i32
  vector.print %r0 : i32
  return
}

//--- shrsi.mlir
// CHECK: -2
func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.shrsi %a, %b : i32
  return %r : i32
}

func.func @main() {
  %i32_m7 = arith.constant -7 : i32
  %i32_2 = arith.constant 2 : i32
  %r0 = func.call @f(%i32_m7, %i32_2) : (i32, i32) -> i32
  vector.print %r0 : i32
  return
}

//--- maximumf.mlir
// CHECK: 2.5
func.func @f(%a: f32, %b: f32) -> f32 {
  %r = arith.maximumf %a, %b : f32
  return %r : f32
}

func.func @main() {
  %k = arith.constant 2.5 : f32
  %r0 = func.call @f(%k, %k) : (f32, f32) -> f32
  vector.print %r0 : f32
  return
}

//--- remf.mlir
// CHECK: 0
func.func @f(%a: f32, %b: f32) -> f32 {
  %r = arith.remf %a, %b : f32
  return %r : f32
}

func.func @main() {
  %k = arith.constant 2.5 : f32
  %r0 = func.call @f(%k, %k) : (f32, f32) -> f32
  vector.print %r0 : f32
  return
}

//--- bitcast.mlir
// CHECK: 1
func.func @f(%a: i32) -> f32 {
  %r = arith.bitcast %a : i32 to f32
  return %r : f32
}

func.func @main() {
  %i32_1065353216 = arith.constant 1065353216 : i32
  %r0 = func.call @f(%i32_1065353216) : (i32) -> f32
  vector.print %r0 : f32
  return
}

//--- int64-min.mlir
// CHECK: -9223372036854775808
func.func @main() {
  %i64_m9223372036854775808 = arith.constant -9223372036854775808 : i64
  vector.print %i64_m9223372036854775808 : i64
  return
}

//--- multi-result.mlir
// CHECK: 2
func.func @f(%a: i32) -> (i32, i32) {
  %i32_2 = arith.constant 2 : i32
  return %a, %i32_2 : i32, i32
}
func.func @main() {
  %i32_1 = arith.constant 1 : i32
  %r:2 = func.call @f(%i32_1) : (i32) -> (i32, i32)
  vector.print %r#1 : i32
  return
}

//--- recursion.mlir
// CHECK: 120
func.func @f(%a: i32) -> i32 {
  %i32_1 = arith.constant 1 : i32
  %t = arith.cmpi sle, %a, %i32_1 : i32
  %r = scf.if %t -> i32 { scf.yield %i32_1 : i32 } else {
    %n = arith.subi %a, %i32_1 : i32
    %s = func.call @f(%n) : (i32) -> i32
    %m = arith.muli %a, %s : i32
    scf.yield %m : i32
  }
  return %r : i32
}

func.func @main() {
  %i32_5 = arith.constant 5 : i32
  %r0 = func.call @f(%i32_5) : (i32) -> i32
  vector.print %r0 : i32
  return
}

//--- callee-later.mlir
// CHECK: 2
func.func @main() {
  %r = func.call @f() : () -> i32
  vector.print %r : i32
  return
}
func.func @f() -> i32 {
  %i32_2 = arith.constant 2 : i32
  return %i32_2 : i32
}

//--- dotted-name.mlir
// CHECK: 2
func.func @vec.len() -> i32 {
  %i32_2 = arith.constant 2 : i32
  return %i32_2 : i32
}
func.func @main() {
  %r = func.call @vec.len() : () -> i32
  vector.print %r : i32
  return
}

//--- affine-for.mlir
// CHECK: 7
func.func @main() {
  %i32_7 = arith.constant 7 : i32
  %m = memref.alloca() : memref<4xi32>
  affine.for %i = 0 to 4 { affine.store %i32_7, %m[%i] : memref<4xi32> }
  %v = affine.load %m[3] : memref<4xi32>
  vector.print %v : i32
  return
}

//--- affine-mod.mlir
// CHECK: 2
func.func @f(%a: index) -> index {
  %r = affine.apply affine_map<(d0) -> (d0 mod 3)>(%a)
  return %r : index
}

func.func @main() {
  %cm7 = arith.constant -7 : index
  %r0 = func.call @f(%cm7) : (index) -> index
  vector.print %r0 : index
  return
}

//--- index-dialect.mlir
// CHECK: 14
func.func @f(%a: index) -> index {
  %r = index.add %a, %a
  return %r : index
}

func.func @main() {
  %c7 = arith.constant 7 : index
  %r0 = func.call @f(%c7) : (index) -> index
  vector.print %r0 : index
  return
}

//--- execute-region.mlir
// CHECK: 7
func.func @f(%a: i32) -> i32 {
  %r = scf.execute_region -> i32 { scf.yield %a : i32 }
  return %r : i32
}

func.func @main() {
  %i32_7 = arith.constant 7 : i32
  %r0 = func.call @f(%i32_7) : (i32) -> i32
  vector.print %r0 : i32
  return
}

//--- assert.mlir
// CHECK: 1
func.func @f(%a: i1) -> i1 {
  cf.assert %a, "bad"
  return %a : i1
}

func.func @main() {
  %true = arith.constant true
  %r0 = func.call @f(%true) : (i1) -> i1
  vector.print %r0 : i1
  return
}
