// Programs of kinds that compilers are known to have got wrong, with their right output.
// RUN: rm -rf %t && split-file %s %t
// RUN: for f in %t/*.mlir; do echo $f; dunlin-run $f | FileCheck $f --match-full-lines --implicit-check-not='{{.}}' || exit 1; done

//--- affine-licm-store-zero-trip.mlir
// the flag is written only if the loop runs
// CHECK: 1
// CHECK-NEXT: 8
func.func @f(%n: index) -> i32 {
  %i32_1 = arith.constant 1 : i32
  %i32_8 = arith.constant 8 : i32
  %flag = memref.alloca() : memref<1xi32>
  affine.store %i32_1, %flag[0] : memref<1xi32>
  affine.for %i = 0 to %n {
    affine.store %i32_8, %flag[0] : memref<1xi32>
  }
  %v = affine.load %flag[0] : memref<1xi32>
  return %v : i32
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %r0 = func.call @f(%c0) : (index) -> i32
  vector.print %r0 : i32
  %r1 = func.call @f(%c2) : (index) -> i32
  vector.print %r1 : i32
  return
}

//--- canonicalize-empty-cycle.mlir
// the halt loop is not entered
// CHECK: 3
func.func @f(%halt: i1) -> i32 {
  %i32_3 = arith.constant 3 : i32
  cf.cond_br %halt, ^a, ^ok
^a:
  cf.br ^b
^b:
  cf.br ^d
^d:
  cf.br ^a
^ok:
  return %i32_3 : i32
}
func.func @main() {
  %false = arith.constant false
  %r0 = func.call @f(%false) : (i1) -> i32
  vector.print %r0 : i32
  return
}

//--- ceildivsi-minimum.mlir
// ceil(-32768 / 5) = -6553
// CHECK: -6553
func.func @f(%a: i16, %b: i16) -> i16 {
  %q = arith.ceildivsi %a, %b : i16
  return %q : i16
}
func.func @main() {
  %i16_m32768 = arith.constant -32768 : i16
  %i16_5 = arith.constant 5 : i16
  %r0 = func.call @f(%i16_m32768, %i16_5) : (i16, i16) -> i16
  vector.print %r0 : i16
  return
}

//--- deferred-region-sees-later-store.mlir
// the first store dominates the load, but the region only runs after the second
// CHECK: 2
func.func @main() {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %slot = memref.alloca() : memref<i32>
  memref.store %one, %slot[] : memref<i32>
  %gate = async.runtime.create : !async.token
  %done = async.execute [%gate] {
    %seen = memref.load %slot[] : memref<i32>
    vector.print %seen : i32
    async.yield
  }
  memref.store %two, %slot[] : memref<i32>
  async.runtime.set_available %gate : !async.token
  async.await %done : !async.token
  return
}

//--- emitc-branch-swap.mlir
// three swaps of (1, 9) leave 9 - 1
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

//--- emitc-cast-parentheses.mlir
// (7.5 - 2.5) * 2.5 = 12.5, truncated
// CHECK: 12
func.func @f(%x: f64, %y: f64, %z: f64) -> i32 {
  %d = arith.subf %x, %y : f64
  %p = arith.mulf %d, %z : f64
  %i = arith.fptosi %p : f64 to i32
  return %i : i32
}
func.func @main() {
  %x = arith.constant 7.5 : f64
  %y = arith.constant 2.5 : f64
  %r0 = func.call @f(%x, %y, %y) : (f64, f64, f64) -> i32
  vector.print %r0 : i32
  return
}

//--- emitc-expression-repeated-operand.mlir
// 2.5 squared
// CHECK: 6.25
func.func @f(%x: f64) -> f64 {
  %y = arith.mulf %x, %x : f64
  return %y : f64
}
func.func @main() {
  %x = arith.constant 2.5 : f64
  %r0 = func.call @f(%x) : (f64) -> f64
  vector.print %r0 : f64
  return
}

//--- emitc-for-negative-bound.mlir
// -2 up to 3 is five trips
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

//--- emitc-heap-buffer.mlir
// the stored value is read back
// CHECK: 13
func.func @main() {
  %i32_13 = arith.constant 13 : i32
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<3x5xi32>
  memref.store %i32_13, %m[%c2, %c4] : memref<3x5xi32>
  %v = memref.load %m[%c2, %c4] : memref<3x5xi32>
  vector.print %v : i32
  memref.dealloc %m : memref<3x5xi32>
  return
}

//--- emitc-i1-signed-compare.mlir
// true is -1 when signed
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

//--- emitc-rank0-argument.mlir
// the callee writes through its argument
// CHECK: 21
func.func @set(%out: memref<i32>) {
  %i32_21 = arith.constant 21 : i32
  memref.store %i32_21, %out[] : memref<i32>
  return
}
func.func @main() {
  %m = memref.alloca() : memref<i32>
  func.call @set(%m) : (memref<i32>) -> ()
  %v = memref.load %m[] : memref<i32>
  vector.print %v : i32
  return
}

//--- for-unsigned-large-bound.mlir
// unsigned 0 up to 200 in steps of 120: 0 and 120
// CHECK: 2
func.func @main() {
  %i8_0 = arith.constant 0 : i8
  %i8_m56 = arith.constant -56 : i8
  %i8_120 = arith.constant 120 : i8
  %i32_0 = arith.constant 0 : i32
  %i32_1 = arith.constant 1 : i32
  %r = scf.for unsigned %i = %i8_0 to %i8_m56 step %i8_120 iter_args(%s = %i32_0) -> (i32) : i8 {
    %t = arith.addi %s, %i32_1 : i32
    scf.yield %t : i32
  }
  vector.print %r : i32
  return
}

//--- index-cast-narrowing.mlir
// 70000 mod 65536 = 4464; the trip through i16 drops bits
// CHECK: 4464
func.func @f(%a: index) -> index {
  %h = arith.index_cast %a : index to i16
  %b = arith.index_cast %h : i16 to index
  return %b : index
}
func.func @main() {
  %c70000 = arith.constant 70000 : index
  %r0 = func.call @f(%c70000) : (index) -> index
  vector.print %r0 : index
  return
}

//--- index-switch-wide-value.mlir
// 2^32+5 is not 5
// CHECK: 11
// CHECK-NEXT: 22
func.func @f(%a: index) -> i32 {
  %i32_11 = arith.constant 11 : i32
  %i32_22 = arith.constant 22 : i32
  %r = scf.index_switch %a -> i32
  case 5 { scf.yield %i32_11 : i32 }
  default { scf.yield %i32_22 : i32 }
  return %r : i32
}
func.func @main() {
  %c5 = arith.constant 5 : index
  %c4294967301 = arith.constant 4294967301 : index
  %r0 = func.call @f(%c5) : (index) -> i32
  vector.print %r0 : i32
  %r1 = func.call @f(%c4294967301) : (index) -> i32
  vector.print %r1 : i32
  return
}

//--- inline-alloca-in-loop.mlir
// each call frees its 4 KiB scratch on return; the loop adds 1 each time
// CHECK: 200000
func.func private @scratch(%i: index) -> i32 {
  %c1024 = arith.constant 1024 : index
  %i32_1 = arith.constant 1 : i32
  %b = memref.alloca() : memref<1024xi32>
  %k = arith.remui %i, %c1024 : index
  memref.store %i32_1, %b[%k] : memref<1024xi32>
  %v = memref.load %b[%k] : memref<1024xi32>
  return %v : i32
}
func.func @f(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i32_0 = arith.constant 0 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %i32_0) -> i32 {
    %v = func.call @scratch(%i) : (index) -> i32
    %t = arith.addi %s, %v : i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func @main() {
  %c200000 = arith.constant 200000 : index
  %r0 = func.call @f(%c200000) : (index) -> i32
  vector.print %r0 : i32
  return
}

//--- licm-division-zero-trip.mlir
// no iteration when n = 0; 4 * (18 / 4) = 16
// CHECK: 0
// CHECK-NEXT: 16
func.func @f(%a: i32, %n: i32) -> i32 {
  %i32_0 = arith.constant 0 : i32
  %i32_1 = arith.constant 1 : i32
  %r = scf.for %i = %i32_0 to %n step %i32_1 iter_args(%s = %i32_0) -> (i32) : i32 {
    %q = arith.divsi %a, %n : i32
    %t = arith.addi %s, %q : i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func @main() {
  %i32_18 = arith.constant 18 : i32
  %i32_0 = arith.constant 0 : i32
  %i32_4 = arith.constant 4 : i32
  %r0 = func.call @f(%i32_18, %i32_0) : (i32, i32) -> i32
  vector.print %r0 : i32
  %r1 = func.call @f(%i32_18, %i32_4) : (i32, i32) -> i32
  vector.print %r1 : i32
  return
}

//--- mem2reg-affine-loop.mlir
// 2^5; no memref.alloca should remain
// CHECK: 32
func.func @f(%n: index) -> i32 {
  %i32_1 = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_1, %m[] : memref<i32>
  affine.for %i = 0 to %n {
    %v = memref.load %m[] : memref<i32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %m[] : memref<i32>
  }
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @main() {
  %c5 = arith.constant 5 : index
  %r0 = func.call @f(%c5) : (index) -> i32
  vector.print %r0 : i32
  return
}

//--- mem2reg-alloca-in-loop-header.mlir
// the local is declared in the loop and always written before it is read
// CHECK: 0
// CHECK-NEXT: 7
// CHECK-NEXT: 14
func.func @main() {
  %i32_0 = arith.constant 0 : i32
  %i32_7 = arith.constant 7 : i32
  %i32_1 = arith.constant 1 : i32
  %i32_3 = arith.constant 3 : i32
  cf.br ^top(%i32_0 : i32)
^top(%i: i32):
  %m = memref.alloca() : memref<i32>
  %x = arith.muli %i, %i32_7 : i32
  %odd = arith.trunci %i : i32 to i1
  cf.cond_br %odd, ^l, ^r
^l:
  memref.store %x, %m[] : memref<i32>
  cf.br ^join
^r:
  memref.store %x, %m[] : memref<i32>
  cf.br ^join
^join:
  %v = memref.load %m[] : memref<i32>
  vector.print %v : i32
  %j = arith.addi %i, %i32_1 : i32
  %go = arith.cmpi slt, %j, %i32_3 : i32
  cf.cond_br %go, ^top(%j : i32), ^end
^end:
  return
}

//--- minnumf-nan-infinity.mlir
// minnumf(NaN, +inf) is +inf, which is ordered
// CHECK: 1
func.func @f(%x: f64) -> i1 {
  %inf = arith.constant 0x7FF0000000000000 : f64
  %m = arith.minnumf %x, %inf : f64
  %o = arith.cmpf ord, %m, %m : f64
  return %o : i1
}
func.func @main() {
  %nan = arith.constant 0x7FF8000000000000 : f64
  %r0 = func.call @f(%nan) : (f64) -> i1
  vector.print %r0 : i1
  return
}

//--- range-folding-negative-factor.mlir
// -3 * (1 + 2 + 3)
// CHECK: -18
func.func @f(%k: index) -> i64 {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %r = scf.for %i = %c1 to %c4 step %c1 iter_args(%s = %c0) -> index {
    %p = arith.muli %i, %k : index
    %t = arith.addi %s, %p : index
    scf.yield %t : index
  }
  %o = arith.index_cast %r : index to i64
  return %o : i64
}
func.func @main() {
  %cm3 = arith.constant -3 : index
  %r0 = func.call @f(%cm3) : (index) -> i64
  vector.print %r0 : i64
  return
}

//--- rdv-affine-single-trip.mlir
// one trip prints 6 * 7; the loop result is unused
// CHECK: 42
func.func @main() {
  %i32_6 = arith.constant 6 : i32
  %i32_7 = arith.constant 7 : i32
  %r = affine.for %i = 0 to 3 step 4 iter_args(%p = %i32_6) -> i32 {
    %q = arith.muli %p, %i32_7 : i32
    vector.print %q : i32
    affine.yield %q : i32
  }
  return
}

//--- rdv-callee-defined-later.mlir
// 12 squared
// CHECK: 144
func.func @main() {
  %i64_12 = arith.constant 12 : i64
  %r0 = func.call @f(%i64_12) : (i64) -> i64
  vector.print %r0 : i64
  return
}
func.func private @f(%x: i64) -> i64 {
  %y = arith.muli %x, %x : i64
  return %y : i64
}

//--- rdv-uncalled-private-loop.mlir
// the helper is never called
// CHECK: 5
func.func private @fill(%m: memref<8xi32>, %n: index, %t: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i32_1 = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 {
    scf.if %t {
      memref.store %i32_1, %m[%i] : memref<8xi32>
    }
  }
  return
}
func.func @main() {
  %i32_5 = arith.constant 5 : i32
  vector.print %i32_5 : i32
  return
}

//--- scalrep-inside-scf-loop.mlir
// the cell doubles on each trip
// CHECK: 2
// CHECK-NEXT: 4
// CHECK-NEXT: 8
func.func @main() {
  %i32_1 = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<1xi32>
  affine.store %i32_1, %m[0] : memref<1xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    %v = affine.load %m[0] : memref<1xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %m[0] : memref<1xi32>
    vector.print %w : i32
  }
  return
}

//--- sccp-in-place-fold.mlir
// prints each table entry once
// CHECK: 10
// CHECK-NEXT: 20
// CHECK-NEXT: 30
memref.global "private" constant @t : memref<3xi32> = dense<[10, 20, 30]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %m = memref.get_global @t : memref<3xi32>
  cf.br ^row(%c0 : index)
^row(%i: index):
  %k = affine.min affine_map<(d0) -> (d0, 2)>(%i)
  %v = memref.load %m[%k] : memref<3xi32>
  vector.print %v : i32
  %j = arith.addi %i, %c1 : index
  %go = arith.cmpi ult, %j, %c3 : index
  cf.cond_br %go, ^row(%j : index), ^end
^end:
  return
}

//--- slots-and-invariants.mlir
// CHECK: 5
// CHECK-NEXT: 6
func.func @f(%n: index, %t: i1) -> i32 {
  %i32_5 = arith.constant 5 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_5, %m[] : memref<i32>
  %a = memref.load %m[] : memref<i32>
  vector.print %a : i32
  %k = async.execute {
    %v = memref.load %m[] : memref<i32>
    %w = arith.addi %v, %i32_1 : i32
    memref.store %w, %m[] : memref<i32>
    async.yield
  }
  async.await %k : !async.token
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %r = func.call @f(%c3, %true) : (index, i1) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-1.mlir
// CHECK: 226
memref.global "private" constant @g : memref<i32> = dense<4>
func.func @f(%a: i32, %d: i32, %n: i32) -> i32 {
  %i32_0 = arith.constant 0 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.get_global @g : memref<i32>
  %r:2 = scf.while (%i = %i32_0, %s = %i32_0) : (i32, i32) -> (i32, i32) {
    %u = arith.muli %a, %d : i32
    %s1 = arith.addi %s, %u : i32
    %t = arith.cmpi slt, %i, %n : i32
    scf.condition(%t) %i, %s1 : i32, i32
  } do {
  ^bb0(%j: i32, %p: i32):
    %w = arith.xori %a, %d : i32
    %q = arith.addi %p, %w : i32
    %k = arith.addi %j, %i32_1 : i32
    scf.yield %k, %q : i32, i32
  }
  return %r#1 : i32
}
func.func @main() {
  %i32_20 = arith.constant 20 : i32
  %i32_3 = arith.constant 3 : i32
  %i32_2 = arith.constant 2 : i32
  %r = func.call @f(%i32_20, %i32_3, %i32_2) : (i32, i32, i32) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-2.mlir
// CHECK: 30
memref.global "private" constant @g : memref<i32> = dense<4>
func.func @f(%a: i32, %d: i32, %n: i32) -> i32 {
  %i32_0 = arith.constant 0 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.get_global @g : memref<i32>
  %r:2 = scf.while (%i = %i32_0, %s = %i32_0) : (i32, i32) -> (i32, i32) {
    %u = arith.divsi %a, %d : i32
    %s1 = arith.addi %s, %u : i32
    %t = arith.cmpi slt, %i, %n : i32
    scf.condition(%t) %i, %s1 : i32, i32
  } do {
  ^bb0(%j: i32, %p: i32):
    %w = arith.divui %a, %d : i32
    %q = arith.addi %p, %w : i32
    %k = arith.addi %j, %i32_1 : i32
    scf.yield %k, %q : i32, i32
  }
  return %r#1 : i32
}
func.func @main() {
  %i32_20 = arith.constant 20 : i32
  %i32_3 = arith.constant 3 : i32
  %i32_2 = arith.constant 2 : i32
  %r = func.call @f(%i32_20, %i32_3, %i32_2) : (i32, i32, i32) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-3.mlir
// CHECK: 30
memref.global "private" constant @g : memref<i32> = dense<4>
func.func @f(%a: i32, %d: i32, %n: i32) -> i32 {
  %i32_0 = arith.constant 0 : i32
  %i32_3 = arith.constant 3 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.get_global @g : memref<i32>
  %r:2 = scf.while (%i = %i32_0, %s = %i32_0) : (i32, i32) -> (i32, i32) {
    %u = arith.divsi %a, %i32_3 : i32
    %s1 = arith.addi %s, %u : i32
    %t = arith.cmpi slt, %i, %n : i32
    scf.condition(%t) %i, %s1 : i32, i32
  } do {
  ^bb0(%j: i32, %p: i32):
    %w = arith.divui %a, %i32_3 : i32
    %q = arith.addi %p, %w : i32
    %k = arith.addi %j, %i32_1 : i32
    scf.yield %k, %q : i32, i32
  }
  return %r#1 : i32
}
func.func @main() {
  %i32_20 = arith.constant 20 : i32
  %i32_3 = arith.constant 3 : i32
  %i32_2 = arith.constant 2 : i32
  %r = func.call @f(%i32_20, %i32_3, %i32_2) : (i32, i32, i32) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-4.mlir
// CHECK: 20
memref.global "private" constant @g : memref<i32> = dense<4>
func.func @f(%a: i32, %d: i32, %n: i32) -> i32 {
  %i32_0 = arith.constant 0 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.get_global @g : memref<i32>
  %r:2 = scf.while (%i = %i32_0, %s = %i32_0) : (i32, i32) -> (i32, i32) {
    %u = memref.load %m[] : memref<i32>
    %s1 = arith.addi %s, %u : i32
    %t = arith.cmpi slt, %i, %n : i32
    scf.condition(%t) %i, %s1 : i32, i32
  } do {
  ^bb0(%j: i32, %p: i32):
    %w = memref.load %m[] : memref<i32>
    %q = arith.addi %p, %w : i32
    %k = arith.addi %j, %i32_1 : i32
    scf.yield %k, %q : i32, i32
  }
  return %r#1 : i32
}
func.func @main() {
  %i32_20 = arith.constant 20 : i32
  %i32_3 = arith.constant 3 : i32
  %i32_2 = arith.constant 2 : i32
  %r = func.call @f(%i32_20, %i32_3, %i32_2) : (i32, i32, i32) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-5.mlir
// CHECK: 226
memref.global "private" constant @g : memref<i32> = dense<4>
func.func @f(%a: i32, %d: i32, %n: i32) -> i32 {
  %i32_0 = arith.constant 0 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.get_global @g : memref<i32>
  %r:2 = scf.while (%i = %i32_0, %s = %i32_0) : (i32, i32) -> (i32, i32) {
    %u = arith.muli %a, %d : i32
    %s1 = arith.addi %s, %u : i32
    %t = arith.cmpi slt, %i, %n : i32
    scf.condition(%t) %i, %s1 : i32, i32
  } do {
  ^bb0(%j: i32, %p: i32):
    %w = arith.xori %a, %d : i32
    %q = arith.addi %p, %w : i32
    %k = arith.addi %j, %i32_1 : i32
    scf.yield %k, %q : i32, i32
  }
  return %r#1 : i32
}
func.func @main() {
  %i32_20 = arith.constant 20 : i32
  %i32_3 = arith.constant 3 : i32
  %i32_2 = arith.constant 2 : i32
  %r = func.call @f(%i32_20, %i32_3, %i32_2) : (i32, i32, i32) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-6.mlir
// CHECK: 400
memref.global "private" constant @g : memref<i32> = dense<4>
func.func @f(%a: i32, %d: i32, %n: i32) -> i32 {
  %i32_0 = arith.constant 0 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.get_global @g : memref<i32>
  %r:2 = scf.while (%i = %i32_0, %s = %i32_0) : (i32, i32) -> (i32, i32) {
    %u = arith.muli %a, %a : i32
    %s1 = arith.addi %s, %u : i32
    %t = arith.cmpi slt, %i, %n : i32
    scf.condition(%t) %i, %s1 : i32, i32
  } do {
  ^bb0(%j: i32, %p: i32):
    %w = arith.ceildivsi %a, %d : i32
    %q = arith.addi %p, %w : i32
    %k = arith.addi %j, %i32_1 : i32
    scf.yield %k, %q : i32, i32
  }
  return %r#1 : i32
}
func.func @main() {
  %i32_20 = arith.constant 20 : i32
  %i32_0 = arith.constant 0 : i32
  %r = func.call @f(%i32_20, %i32_0, %i32_0) : (i32, i32, i32) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-7.mlir
// CHECK: 400
memref.global "private" constant @g : memref<i32> = dense<4>
func.func @f(%a: i32, %d: i32, %n: i32) -> i32 {
  %i32_0 = arith.constant 0 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.get_global @g : memref<i32>
  %r:2 = scf.while (%i = %i32_0, %s = %i32_0) : (i32, i32) -> (i32, i32) {
    %u = arith.muli %a, %a : i32
    %s1 = arith.addi %s, %u : i32
    %t = arith.cmpi slt, %i, %n : i32
    scf.condition(%t) %i, %s1 : i32, i32
  } do {
  ^bb0(%j: i32, %p: i32):
    %w = arith.divsi %a, %d : i32
    %q = arith.addi %p, %w : i32
    %k = arith.addi %j, %i32_1 : i32
    scf.yield %k, %q : i32, i32
  }
  return %r#1 : i32
}
func.func @main() {
  %i32_20 = arith.constant 20 : i32
  %i32_0 = arith.constant 0 : i32
  %r = func.call @f(%i32_20, %i32_0, %i32_0) : (i32, i32, i32) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-8.mlir
// CHECK: 400
memref.global "private" constant @g : memref<i32> = dense<4>
func.func @f(%a: i32, %d: i32, %n: i32) -> i32 {
  %i32_0 = arith.constant 0 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.get_global @g : memref<i32>
  %r:2 = scf.while (%i = %i32_0, %s = %i32_0) : (i32, i32) -> (i32, i32) {
    %u = arith.muli %a, %a : i32
    %s1 = arith.addi %s, %u : i32
    %t = arith.cmpi slt, %i, %n : i32
    scf.condition(%t) %i, %s1 : i32, i32
  } do {
  ^bb0(%j: i32, %p: i32):
    %w = arith.floordivsi %a, %d : i32
    %q = arith.addi %p, %w : i32
    %k = arith.addi %j, %i32_1 : i32
    scf.yield %k, %q : i32, i32
  }
  return %r#1 : i32
}
func.func @main() {
  %i32_20 = arith.constant 20 : i32
  %i32_0 = arith.constant 0 : i32
  %r = func.call @f(%i32_20, %i32_0, %i32_0) : (i32, i32, i32) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-9.mlir
// CHECK: 8
func.func @f(%n: index, %t: i1) -> i32 {
  %i32_5 = arith.constant 5 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_5, %m[] : memref<i32>
  affine.for %i = 0 to %n {
    %v = memref.load %m[] : memref<i32>
    %w = arith.addi %v, %i32_1 : i32
    memref.store %w, %m[] : memref<i32>
  }
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %r = func.call @f(%c3, %true) : (index, i1) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-10.mlir
// CHECK: 1
func.func @f(%n: index, %t: i1) -> i32 {
  %i32_5 = arith.constant 5 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_5, %m[] : memref<i32>
  affine.store %i32_1, %m[] : memref<i32>
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %r = func.call @f(%c3, %true) : (index, i1) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-11.mlir
// CHECK: 6
func.func @f(%n: index, %t: i1) -> i32 {
  %i32_5 = arith.constant 5 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_5, %m[] : memref<i32>
  %k = async.execute {
    %v = memref.load %m[] : memref<i32>
    %w = arith.addi %v, %i32_1 : i32
    memref.store %w, %m[] : memref<i32>
    async.yield
  }
  async.await %k : !async.token
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %r = func.call @f(%c3, %true) : (index, i1) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-12.mlir
// CHECK: 6
func.func @f(%n: index, %t: i1) -> i32 {
  %i32_5 = arith.constant 5 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_5, %m[] : memref<i32>
  scf.execute_region {
    %v = memref.load %m[] : memref<i32>
    %w = arith.addi %v, %i32_1 : i32
    memref.store %w, %m[] : memref<i32>
    scf.yield
  }
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %r = func.call @f(%c3, %true) : (index, i1) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-13.mlir
// CHECK: 8
func.func @f(%n: index, %t: i1) -> i32 {
  %i32_5 = arith.constant 5 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i32_1 = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_5, %m[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %m[] : memref<i32>
    %w = arith.addi %v, %i32_1 : i32
    memref.store %w, %m[] : memref<i32>
  }
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %r = func.call @f(%c3, %true) : (index, i1) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-14.mlir
// CHECK: 6
func.func @f(%n: index, %t: i1) -> i32 {
  %i32_5 = arith.constant 5 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_5, %m[] : memref<i32>
  scf.if %t {
    %v = memref.load %m[] : memref<i32>
    %w = arith.addi %v, %i32_1 : i32
    memref.store %w, %m[] : memref<i32>
  }
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %r = func.call @f(%c3, %true) : (index, i1) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-15.mlir
// CHECK: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 5
func.func @f(%n: index, %t: i1) -> i32 {
  %i32_5 = arith.constant 5 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i32_1 = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_5, %m[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    %l = memref.alloca() : memref<2xi32>
    memref.store %i32_1, %l[%c1] : memref<2xi32>
    %v = memref.load %l[%c1] : memref<2xi32>
    vector.print %v : i32
  }
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %r = func.call @f(%c3, %true) : (index, i1) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-16.mlir
// CHECK: 5
// CHECK-NEXT: 5
func.func @f(%n: index, %t: i1) -> i32 {
  %i32_5 = arith.constant 5 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_5, %m[] : memref<i32>
  scf.if %t {
    %v = memref.load %m[] : memref<i32>
    vector.print %v : i32
  }
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %r = func.call @f(%c3, %true) : (index, i1) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-17.mlir
// CHECK: 6
func.func @f(%n: index, %t: i1) -> i32 {
  %i32_5 = arith.constant 5 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_5, %m[] : memref<i32>
  scf.index_switch %n
  case 3 {
    %v = memref.load %m[] : memref<i32>
    %w = arith.addi %v, %i32_1 : i32
    memref.store %w, %m[] : memref<i32>
    scf.yield
  }
  default {
  }
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %r = func.call @f(%c3, %true) : (index, i1) -> i32
  vector.print %r : i32
  return
}

//--- slots-and-invariants-18.mlir
// CHECK: 9
func.func @f(%n: index, %t: i1) -> i32 {
  %i32_5 = arith.constant 5 : i32
  %i32_9 = arith.constant 9 : i32
  %i32_1 = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %i32_5, %m[] : memref<i32>
  scf.while : () -> () {
    %x = memref.load %m[] : memref<i32>
    %k = arith.cmpi slt, %x, %i32_9 : i32
    scf.condition(%k)
  } do {
    %v = memref.load %m[] : memref<i32>
    %w = arith.addi %v, %i32_1 : i32
    memref.store %w, %m[] : memref<i32>
    scf.yield
  }
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %r = func.call @f(%c3, %true) : (index, i1) -> i32
  vector.print %r : i32
  return
}

//--- switch-negative-case-round-trip.mlir
// -4 selects the case; the printed IR must parse again
// CHECK: 1
// CHECK-NEXT: 2
func.func @f(%a: i64) -> i32 {
  %i32_2 = arith.constant 2 : i32
  %i32_1 = arith.constant 1 : i32
  cf.switch %a : i64, [default: ^done(%i32_2 : i32), -4: ^done(%i32_1 : i32)]
^done(%r: i32):
  return %r : i32
}
func.func @main() {
  %i64_m4 = arith.constant -4 : i64
  %i64_4 = arith.constant 4 : i64
  %r0 = func.call @f(%i64_m4) : (i64) -> i32
  vector.print %r0 : i32
  %r1 = func.call @f(%i64_4) : (i64) -> i32
  vector.print %r1 : i32
  return
}

//--- while-if-forwarded-twice.mlir
// the body runs only when the test held, so both forwarded copies are the then-value
// CHECK: 20
// CHECK-NEXT: 20
// CHECK-NEXT: 30
// CHECK-NEXT: 30
// CHECK-NEXT: -1
func.func @f(%n: i32) -> i32 {
  %i32_2 = arith.constant 2 : i32
  %i32_10 = arith.constant 10 : i32
  %i32_m1 = arith.constant -1 : i32
  %i32_1 = arith.constant 1 : i32
  %r:3 = scf.while (%k = %i32_2) : (i32) -> (i32, i32, i32) {
    %go = arith.cmpi slt, %k, %n : i32
    %v = scf.if %go -> i32 {
      %t = arith.muli %k, %i32_10 : i32
      scf.yield %t : i32
    } else {
      scf.yield %i32_m1 : i32
    }
    scf.condition(%go) %k, %v, %v : i32, i32, i32
  } do {
  ^bb0(%j: i32, %x: i32, %y: i32):
    vector.print %x : i32
    vector.print %y : i32
    %next = arith.addi %j, %i32_1 : i32
    scf.yield %next : i32
  }
  return %r#2 : i32
}
func.func @main() {
  %i32_4 = arith.constant 4 : i32
  %r0 = func.call @f(%i32_4) : (i32) -> i32
  vector.print %r0 : i32
  return
}
