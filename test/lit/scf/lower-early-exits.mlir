// RUN: dunlin-opt %s --lower-early-exits --split-input-file | FileCheck %s

func.func private @use(i32)

// CHECK-LABEL: @leading_break
// CHECK-NEXT: %0 = scf.while (%arg3 = %arg0) : (i32) -> i32 {
// CHECK-NEXT:   %1 = arith.cmpi ne, %arg3, %arg1
// CHECK-NEXT:   scf.condition(%1) %arg3 : i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg3: i32):
// CHECK-NEXT:   %1 = arith.addi %arg3, %arg2
// CHECK-NEXT:   scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: call @use(%0)
// CHECK-NEXT: return %0
func.func @leading_break(%from: i32, %to: i32, %step: i32) -> i32 {
  %r = scf.loop token(%t) iter_args(%i = %from) : i32 -> i32 {
    %done = arith.cmpi eq, %i, %to : i32
    scf.if %done {
      func.call @use(%i) : (i32) -> ()
      scf.break [%t] %i : i32
    }
    %next = arith.addi %i, %step : i32
    scf.continue [%t] %next : i32
  }
  return %r : i32
}

// CHECK-LABEL: @only_continued
// CHECK-NEXT: scf.for
// CHECK-NEXT:   scf.if %arg0 {
// CHECK-NEXT:   } else {
// CHECK-NEXT:     func.call @use
// CHECK-NEXT:   }
// CHECK-NEXT: }
func.func @only_continued(%c: i1, %n: i32) {
  scf.for %i = %n to %n step %n : i32 {
    scf.if %c { scf.continue }
    func.call @use(%i) : (i32) -> ()
  }
  return
}

// Both ways out of the loop return, so nothing has to tell them apart.
// CHECK-LABEL: @search
// CHECK-NEXT: %0:2 = scf.while (%arg3 = %arg0) : (i32) -> (i32, i32)
// CHECK: } do {
// CHECK-NOT: scf.if
// CHECK: return %0#1
func.func @search(%from: i32, %to: i32, %wanted: i32) -> i32 {
  scf.for %i = %from to %to step %from : i32 {
    %found = arith.cmpi eq, %i, %wanted : i32
    scf.if %found { scf.return %i : i32 }
  }
  return %to : i32
}

// -----

// Inside an scf.if, the size would be no affine symbol.
// CHECK-LABEL: @symbols_stay
// CHECK: cf.cond_br
// CHECK: %[[SIZE:.*]] = memref.load
// CHECK-NEXT: affine.for {{.*}} to %[[SIZE]]
func.func @symbols_stay(%c: i1, %m: memref<index>) {
  scf.if %c { scf.return }
  %size = memref.load %m[] : memref<index>
  affine.for %i = 0 to %size {
    vector.print %i : index
  }
  return
}
