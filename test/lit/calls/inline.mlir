// RUN: dunlin-opt %s --split-input-file --inline=default-pipeline= | FileCheck %s

// CHECK-NOT: func private @sign
func.func private @sign(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^negate, ^keep
^negate:
  %y = arith.muli %x, %x : i32
  return %y : i32
^keep:
  return %x : i32
}

// CHECK-LABEL: func @joins_blocks
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK: cf.br ^bb3(%0 : i32)
// CHECK: cf.br ^bb3(%arg1 : i32)
// CHECK-NEXT: ^bb3(%[[R:.*]]: i32):
// CHECK-NEXT: return %[[R]]
func.func @joins_blocks(%c: i1, %x: i32) -> i32 {
  %r = call @sign(%c, %x) : (i1, i32) -> i32
  return %r : i32
}

// The input has no extension, so the wrapper has no token.
// CHECK-LABEL: func @in_one_block
// CHECK: %[[R:.*]] = scf.execute_region -> i32 {
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-COUNT-2: scf.yield %{{.*}} : i32
// CHECK: vector.print %[[R]]
func.func @in_one_block(%c: i1, %x: i32) {
  affine.for %i = 0 to 4 {
    %r = func.call @sign(%c, %x) : (i1, i32) -> i32
    vector.print %r : i32
  }
  return
}

// -----

func.func private @early(%c: i1, %x: i32, %y: i32) -> i32 {
  scf.if %c { scf.return %x : i32 }
  return %y : i32
}

// CHECK-LABEL: func @catches_returns
// CHECK-NEXT: %[[R:.*]] = scf.execute_region -> i32 {
// CHECK-NEXT: ^bb0(%[[DONE:.*]]: token):
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: scf.break [%[[DONE]]] %arg1 : i32
// CHECK: scf.yield %arg2 : i32
// CHECK: return %[[R]]
func.func @catches_returns(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = call @early(%c, %x, %y) : (i1, i32, i32) -> i32
  return %r : i32
}

// -----

func.func private @use(memref<?xi32>)
func.func private @small() {
  %m = memref.alloca() : memref<8xi32>
  %v = memref.cast %m : memref<8xi32> to memref<?xi32>
  call @use(%v) : (memref<?xi32>) -> ()
  return
}
func.func private @dynamic(%n: index) {
  %m = memref.alloca(%n) : memref<?xi32>
  call @use(%m) : (memref<?xi32>) -> ()
  return
}

// CHECK-LABEL: func @frames
// CHECK-NEXT: memref.alloca() : memref<8xi32>
// CHECK-NEXT: scf.for
// CHECK-NEXT: memref.cast
// CHECK-NEXT: call @use
// CHECK-NEXT: memref.alloca_scope
// CHECK-NEXT: memref.alloca(%{{.*}}) : memref<?xi32>
// Runs that overlap may not share a slot.
// CHECK: scf.forall
// CHECK-NEXT: memref.alloca_scope
// CHECK-NEXT: memref.alloca() : memref<8xi32>
// CHECK: async.execute
// CHECK-NEXT: memref.alloca_scope
func.func @frames(%a: index, %n: index) {
  scf.for %i = %a to %n step %a {
    func.call @small() : () -> ()
    func.call @dynamic(%i) : (index) -> ()
  }
  scf.forall (%i) in (%n) {
    func.call @small() : () -> ()
  }
  %t = async.execute {
    func.call @small() : () -> ()
    async.yield
  }
  return
}

// -----

func.func private @fill(%m: memref<?xi32>, %n: index, %x: i32) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}

// The loop's counter is no symbol, but the function's argument is.
// CHECK-LABEL: func @symbols
// CHECK-NEXT: scf.for %[[I:.*]] = %arg1
// CHECK-NEXT: call @fill(%arg0, %[[I]], %arg3)
// CHECK-NEXT: affine.for %{{.*}} = 0 to %arg2
func.func @symbols(%m: memref<?xi32>, %a: index, %n: index, %x: i32) {
  scf.for %i = %a to %n step %a {
    func.call @fill(%m, %i, %x) : (memref<?xi32>, index, i32) -> ()
    func.call @fill(%m, %n, %x) : (memref<?xi32>, index, i32) -> ()
  }
  return
}

// -----

// One of two functions that call each other takes in the other, and it ends there.
// CHECK-LABEL: func @even
// CHECK-NEXT: scf.if
// CHECK-NEXT: vector.print
// CHECK-NEXT: call @even
// CHECK-NOT: func
func.func @even(%c: i1) {
  scf.if %c { func.call @odd(%c) : (i1) -> () }
  return
}
func.func private @odd(%c: i1) {
  vector.print %c : i1
  call @even(%c) : (i1) -> ()
  return
}
