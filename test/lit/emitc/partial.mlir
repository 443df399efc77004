// Converting a part of a program leaves valid IR, which can still be run.
// RUN: dunlin-opt %s --convert-arith-to-emitc 2>%t.warnings | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARNING <%t.warnings
// RUN: dunlin-opt %s --convert-scf-to-emitc --convert-func-to-emitc --convert-arith-to-emitc \
// RUN:   | dunlin-opt --convert-to-emitc | dunlin-translate --mlir-to-c -o %t.c
// RUN: cc %t.c -o %t.exe && %t.exe | FileCheck %s --check-prefix=OUTPUT --match-full-lines
// RUN: grep -c 'include <stdint.h>' %t.c | grep -x 1
// RUN: not dunlin-opt %s --convert-to-emitc=filter-dialects=arit 2>&1 | grep "no dialect 'arit'"
// RUN: dunlin-opt %s --convert-memref-to-emitc | dunlin-translate --mlir-to-c | FileCheck %s --check-prefix=PUNS

// The access is converted after the view has gone, and must still copy bytes.
// PUNS-LABEL: float viewed(
// PUNS: dunlin_copy(
// PUNS: return
func.func @viewed(%bytes: memref<4xi8>) -> f32 {
  %c0 = arith.constant 0 : index
  %view = memref.view %bytes[%c0][] : memref<4xi8> to memref<1xf32>
  %x = affine.load %view[0] : memref<1xf32>
  return %x : f32
}

// A cast inside a loop is no affine symbol, so the op that took it is lowered.
// CHECK-LABEL: @symbol
// CHECK: affine.for
// CHECK: memref.store
func.func @symbol(%m: memref<4xi32>, %x: i32) {
  affine.for %i = 0 to 3 {
    %one = arith.constant 1 : index
    affine.store %x, %m[%i + symbol(%one)] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: @graph
// CHECK: dataflow.graph
// CHECK-NEXT: arith.addi
// WARNING: warning: 'arith.addi' op cannot be converted to emitc: an op around it stays
func.func @graph(%x: i32) -> i32 {
  %r = dataflow.graph -> i32 {
    %b = arith.addi %a, %a : i32
    %a = arith.muli %x, %x : i32
    dataflow.yield %b : i32
  }
  return %r : i32
}

// CHECK-LABEL: @main
// CHECK: memref.generic_atomic_rmw
// CHECK: arith.subi
func.func @main() {
  %m = memref.alloca() : memref<4xi32>
  %c3 = arith.constant 3 : index
  %three = arith.constant 3 : i32
  %x = call @graph(%three) : (i32) -> i32
  call @symbol(%m, %x) : (memref<4xi32>, i32) -> ()
  %old = memref.generic_atomic_rmw %m[%c3] : memref<4xi32> {
  ^bb0(%now: i32):
    %less = arith.subi %now, %three : i32
    memref.atomic_yield %less : i32
  }
  %new = memref.load %m[%c3] : memref<4xi32>
  // OUTPUT: 15
  vector.print %new : i32
  return
}
