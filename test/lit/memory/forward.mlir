// RUN: dunlin-opt --forward-memory --explain --verify-diagnostics %s | FileCheck %s
// RUN: dunlin-run %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: dunlin-opt --forward-memory %s | dunlin-run | FileCheck %s --check-prefix=OUT --match-full-lines

// A store to another constant element of the same pointer is not in the way, nor is a loop that
// writes other memory.
// CHECK-LABEL: func @elements
// CHECK-NOT: load
// CHECK: vector.print %arg1
// CHECK-NOT: load
// CHECK: return %arg2
func.func @elements(%p: memref<2xi32>, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %own = memref.alloca() : memref<i32>
  memref.store %x, %p[%c0] : memref<2xi32>
  memref.store %y, %p[%c1] : memref<2xi32>
  affine.for %i = 0 to 1 {
    %a = affine.load %p[0] : memref<2xi32>
    vector.print %a : i32
    memref.store %a, %own[] : memref<i32>
  }
  %r = memref.load %p[%c1] : memref<2xi32>
  return %r : i32
}

// CHECK-LABEL: func @overlapping
// CHECK-COUNT-2: memref.store
// CHECK-NEXT: %[[R:.*]] = memref.load
// CHECK-NEXT: arith.addi %[[R]], %[[R]]
func.func @overlapping(%p: memref<2xi32>, %q: memref<2xi32>, %i: index, %x: i32, %y: i32) -> i32 {
  // expected-note @below {{that access is here}}
  memref.store %x, %p[%i] : memref<2xi32>
  // expected-note @below {{this may write it}}
  memref.store %y, %q[%i] : memref<2xi32>
  // expected-remark @below {{is not forwarded: the element may have changed}}
  %a = memref.load %p[%i] : memref<2xi32>
  %b = memref.load %p[%i] : memref<2xi32>
  %r = arith.addi %a, %b : i32
  return %r : i32
}

// An earlier iteration's store comes between, though it is later in the text.
// CHECK-LABEL: func @repeated
// CHECK: affine.for
// CHECK-NEXT: affine.load
// CHECK: affine.store
func.func @repeated(%x: i32) {
  %own = memref.alloca() : memref<1xi32>
  // expected-note @below {{that access is here}}
  affine.store %x, %own[0] : memref<1xi32>
  affine.for %i = 0 to 2 {
    // expected-remark @below {{is not forwarded}}
    %a = affine.load %own[0] : memref<1xi32>
    %b = arith.addi %a, %a : i32
    // expected-note @below {{this may write it}}
    affine.store %b, %own[0] : memref<1xi32>
    vector.print %b : i32
  }
  return
}

// The first store is overwritten, the second is seen by the exit, the fourth changes nothing, and
// the last is never read.
// CHECK-LABEL: func @dead
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: affine.store %arg2, %arg0[0]
// CHECK-NEXT: scf.if
// CHECK-NEXT: scf.return
// CHECK-NEXT: }
// CHECK-NEXT: affine.store %arg1, %arg0[0]
// CHECK-NEXT: memref.dealloc
func.func @dead(%p: memref<2xi32>, %x: i32, %y: i32, %c: i1) {
  %own = memref.alloc() : memref<i32>
  affine.store %x, %p[0] : memref<2xi32>
  affine.store %y, %p[0] : memref<2xi32>
  scf.if %c {
    scf.return
  }
  affine.store %x, %p[0] : memref<2xi32>
  affine.store %x, %p[0] : memref<2xi32>
  affine.store %x, %own[] : memref<i32>
  memref.dealloc %own : memref<i32>
  return
}

// The task runs only after the second store.
// CHECK-LABEL: func @deferred
// CHECK: async.execute
// CHECK-NEXT: memref.load
// CHECK: memref.store %arg1
func.func @deferred(%x: i32, %y: i32) {
  %slot = memref.alloca() : memref<i32>
  %gate = async.runtime.create : !async.token
  // expected-note @below {{that access is here}}
  memref.store %x, %slot[] : memref<i32>
  // expected-note @below {{this may write it}}
  %done = async.execute [%gate] {
    // expected-remark @below {{is not forwarded}}
    %seen = memref.load %slot[] : memref<i32>
    vector.print %seen : i32
    async.yield
  }
  memref.store %y, %slot[] : memref<i32>
  async.runtime.set_available %gate : !async.token
  async.await %done : !async.token
  return
}

// OUT: 3
// OUT-NEXT: 4
// OUT-NEXT: 8
// OUT-NEXT: 6
// OUT-NEXT: 12
// OUT-NEXT: 4
// OUT-NEXT: 4
func.func @main() {
  %x = arith.constant 3 : i32
  %y = arith.constant 4 : i32
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %p = memref.alloca() : memref<2xi32>
  %0 = call @elements(%p, %x, %y) : (memref<2xi32>, i32, i32) -> i32
  vector.print %0 : i32
  %1 = call @overlapping(%p, %p, %c1, %x, %y) : (memref<2xi32>, memref<2xi32>, index, i32, i32) -> i32
  vector.print %1 : i32
  call @repeated(%x) : (i32) -> ()
  call @dead(%p, %x, %y, %true) : (memref<2xi32>, i32, i32, i1) -> ()
  %2 = affine.load %p[0] : memref<2xi32>
  vector.print %2 : i32
  call @deferred(%x, %y) : (i32, i32) -> ()
  return
}
