// RUN: dunlin-opt --allow-unregistered-dialect %s | FileCheck --match-full-lines %s
// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-op-generic %s | FileCheck --check-prefix=GENERIC %s

// A region goes on from the numbers and names of the whole region around it. Its siblings reuse them.
// CHECK:      func.func @hints(%arg0: i1) {
// CHECK-NEXT:   %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:     %c1_i32_1 = arith.constant 1 : i32
// CHECK-NEXT:     %1 = arith.addi %c1_i32, %c1_i32_1 : i32
// CHECK-NEXT:   } else {
// CHECK-NEXT:     %c1_i32_1 = arith.constant 1 : i32
// CHECK-NEXT:     %sum, %overflow = arith.addui_extended %c1_i32_1, %c1_i32_1 : i32, i1
// CHECK-NEXT:   }
// CHECK-NEXT:   %c1_i32_0 = arith.constant 1 : i32
// CHECK-NEXT:   %0:2 = "t.pair"() : () -> (i32, f32)
// CHECK-NEXT:   "t.use"(%0#1, %0#0) : (f32, i32) -> ()
// CHECK-NEXT:   return
func.func @hints(%c: i1) {
  %a = arith.constant 1 : i32
  scf.if %c {
    %x = arith.constant 1 : i32
    %y = arith.addi %a, %x : i32
  } else {
    %x = arith.constant 1 : i32
    %s, %o = arith.addui_extended %x, %x : i32, i1
  }
  %b = arith.constant 1 : i32
  %p, %q = "t.pair"() : () -> (i32, f32)
  "t.use"(%q, %p) : (f32, i32) -> ()
  return
}

// CHECK:      func.func @blocks(%arg0: i1) {
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1(%arg0 : i1), ^bb2
// CHECK-NEXT: ^bb1(%0: i1):  // 3 preds: ^bb0, ^bb3, ^bb3
// CHECK-NEXT:   return
// CHECK-NEXT: ^bb2:  // pred: ^bb0
// CHECK-NEXT:   return
// CHECK-NEXT: ^bb3:  // no predecessors
func.func @blocks(%c: i1) {
  cf.cond_br %c, ^join(%c : i1), ^other
^join(%v: i1):
  return
^other:
  return
^dead:
  cf.cond_br %c, ^join(%c : i1), ^join(%c : i1)
}

// Generic form gives no two values one number, and numbers the last region first.
// GENERIC:      ^bb0(%arg1: i1):
// GENERIC-NEXT:   %1 = "arith.constant"()
// GENERIC-NEXT:   "scf.if"(%arg1) ({
// GENERIC-NEXT:     %6 = "arith.constant"()
// GENERIC:        }, {
// GENERIC-NEXT:     %4 = "arith.constant"()
// GENERIC-NEXT:     %5:2 = "arith.addui_extended"(%4, %4)
// GENERIC:      ^bb0(%arg0: i1):
// GENERIC:      ^bb1(%0: i1):
