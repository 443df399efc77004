// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-op-generic --split-input-file %s | FileCheck %s

// Values may be used before they are defined, and one name may stand for several.
// CHECK: "t.use"(%0#1, %0#2, %0#0) : (f32, i8, i32) -> ()
"t.use"(%pair#1, %last, %pair) : (f32, i8, i32) -> ()
%pair:2, %last = "t.make"() : () -> (i32, f32, i8)

// -----

// A name is free again once its region has ended.
// CHECK: "t.use"(%0) : (f32) -> ()
"t.hold"() ({
  %x = "t.make"() : () -> i32
}) : () -> ()
%x = "t.make"() : () -> f32
"t.use"(%x) : (f32) -> ()

// -----

// Each region has its own blocks.
// CHECK: "t.jump"()[^bb2, ^bb1]
// CHECK: "t.jump"()[^bb1]
"t.hold"() ({
  "t.jump"()[^b, ^a] : () -> ()
^a:
  "t.hold"() ({
    "t.jump"()[^b] : () -> ()
  ^b:
    "t.end"() : () -> ()
  }) : () -> ()
^b:
  "t.end"() : () -> ()
}) : () -> ()

// -----

// Inherent attributes become properties, and what is left out is filled in.
// CHECK: "arith.constant"() <{value = 1 : index}> {note} : () -> index
// CHECK: "arith.constant"() <{value = 2 : index}> : () -> index
// CHECK: "arith.addi"(%0, %1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// CHECK: "arith.cmpi"(%0, %1) <{predicate = 2 : i64}> : (index, index) -> i1
// CHECK: "memref.alloc"(%0) <{alignment = 8 : i64, operandSegmentSizes = array<i32: 1, 0>}>
// CHECK: "memref.alloc"(%0) <{operandSegmentSizes = array<i32: 1, 0>}>
// CHECK: "t.other"() <[1]> {value} : () -> ()
%a = "arith.constant"() {value = 1 : index, note} : () -> index
%b = "arith.constant"() <{value = 2 : index}> {value = 3 : index} : () -> index
%sum = "arith.addi"(%a, %b) : (index, index) -> index
%less = arith.cmpi slt, %a, %b : index
%new = memref.alloc(%a) {alignment = 8} : memref<?xf32>
%old = "memref.alloc"(%a) {operand_segment_sizes = array<i32: 1, 0>} : (index) -> memref<?xf32>
"t.other"() <[1]> {value} : () -> ()

// -----

// A dialect's prefix may be left out where it is the default, and so may a bare terminator.
// CHECK: "scf.if"
// CHECK-NEXT: "scf.yield"
// CHECK-NEXT: }, {
// CHECK-NEXT: })
// CHECK-NEXT: "func.call"
// CHECK-NEXT: "func.return"
// CHECK: "emitc.call"
// CHECK-NEXT: "emitc.return"
module {
  func.func @f(%c: i1) {
    scf.if %c {}
    call @f(%c) : (i1) -> ()
    return
  }
  emitc.func @g() {
    call @g() : () -> ()
    return
  }
}

// -----

// CHECK: dense_resource<weights> : tensor<2xi8>
// CHECK: weights: "0x400000000AFF"
"t.use"() {a = dense_resource<weights> : tensor<2xi8>} : () -> ()
{-# dialect_resources: { builtin: { weights: "0x400000000aff" } } #-}

// -----

// Each value in subscripts is one operand, and two results of one op are two values.
// CHECK: "affine.load"(%{{.*}}, %[[PAIR:.*]]#1, %[[PAIR]]#0) <{map =
// CHECK: "affine.load"(%{{.*}}, %[[PAIR]]#0) <{map =
func.func @f(%m: memref<?x?x?xf32>) {
  %pair:2 = "t.make"() : () -> (index, index)
  affine.load %m[%pair#1, %pair#0, %pair#1] : memref<?x?x?xf32>
  affine.load %m[%pair, %pair#0, symbol(%pair)] : memref<?x?x?xf32>
  return
}
