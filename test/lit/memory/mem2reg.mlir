// RUN: dunlin-opt --mem2reg %s | FileCheck %s --implicit-check-not="memref.alloca()" --implicit-check-not=.load
// RUN: dunlin-run %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: dunlin-opt --mem2reg %s | dunlin-run | FileCheck %s --check-prefix=OUT --match-full-lines

// Of three slots, the loop carries only the one that it changes and that is read later.
// CHECK-LABEL: func @counted
// CHECK: %[[SUM:.*]] = scf.for {{.*}} iter_args(%[[OLD:[a-z0-9]*]] = %arg0) -> (i32) {
// CHECK-NEXT: %[[NEW:.*]] = arith.addi %[[OLD]], %arg0
// CHECK-NEXT: scf.yield %[[NEW]] : i32
// CHECK: return %[[SUM]]
func.func @counted(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = memref.alloca() : memref<i32>
  %fixed = memref.alloca() : memref<i32>
  %scratch = memref.alloca() : memref<1x1xi32>
  memref.store %x, %sum[] : memref<i32>
  memref.store %x, %fixed[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    %a = memref.load %sum[] : memref<i32>
    memref.store %a, %scratch[%c0, %c0] : memref<1x1xi32>
    %b = memref.load %scratch[%c0, %c0] : memref<1x1xi32>
    %c = memref.load %fixed[] : memref<i32>
    %d = arith.addi %b, %c : i32
    memref.store %d, %sum[] : memref<i32>
  }
  %r = memref.load %sum[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: func @affine
// CHECK: %[[LOOP:.*]] = affine.for {{.*}} iter_args(%[[OLD:.*]] = %arg0) -> (i32)
// CHECK-NEXT: %[[IF:.*]] = affine.if
// CHECK-NEXT: %[[SCOPE:.*]] = memref.alloca_scope -> (i32)
// CHECK: affine.yield %[[SCOPE]]
// CHECK-NEXT: } else {
// CHECK-NEXT: affine.yield %[[OLD]]
// CHECK: affine.yield %[[IF]]
// CHECK: return %[[LOOP]]
func.func @affine(%x: i32, %n: index) -> i32 {
  %slot = memref.alloca() : memref<i32>
  affine.store %x, %slot[] : memref<i32>
  affine.for %i = 0 to %n {
    affine.if affine_set<(i) : (i - 1 >= 0)>(%i) {
      memref.alloca_scope {
        %a = affine.load %slot[] : memref<i32>
        %b = arith.addi %a, %a : i32
        affine.store %b, %slot[] : memref<i32>
      }
    }
  }
  %r = affine.load %slot[] : memref<i32>
  return %r : i32
}

// The test writes the slot before reading it, so only the body and the results receive it.
// CHECK-LABEL: func @tested
// CHECK: %[[R:.*]]:2 = scf.while (%[[I:[a-z0-9]*]] = %arg0) : (i32) -> (i32, i32)
// CHECK: %[[SQUARE:.*]] = arith.muli
// CHECK: scf.condition(%{{.*}}) %[[I]], %[[SQUARE]]
// CHECK: ^bb0(%{{.*}}: i32, %[[SEEN:.*]]: i32):
// CHECK-NEXT: scf.yield %[[SEEN]] : i32
// CHECK: return %[[R]]#1
func.func @tested(%x: i32) -> i32 {
  %limit = arith.constant 100 : i32
  %slot = memref.alloca() : memref<i32>
  %last = scf.while (%i = %x) : (i32) -> i32 {
    %square = arith.muli %i, %i : i32
    memref.store %square, %slot[] : memref<i32>
    %more = arith.cmpi slt, %square, %limit : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = memref.load %slot[] : memref<i32>
    scf.yield %next : i32
  }
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// A store that always breaks reaches the loop's results, but not the `scf.if` or the next run.
// CHECK-LABEL: func @search
// CHECK: %[[R:.*]] = scf.loop token(%{{.*}}) iter_args(%[[I:[a-z0-9]*]] = %arg0) : i32 -> {{\(?}}i32
// CHECK: {{^ *}}scf.if
// CHECK-NEXT: scf.break [%{{.*}}] %[[I]] : i32
// CHECK: return %[[R]]
func.func @search(%x: i32) -> i32 {
  %limit = arith.constant 20 : i32
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  scf.loop token(%t) iter_args(%i = %x) : i32 {
    %found = arith.cmpi sgt, %i, %limit : i32
    scf.if %found {
      memref.store %i, %slot[] : memref<i32>
      scf.break [%t]
    }
    %step = memref.load %slot[] : memref<i32>
    %next = arith.addi %i, %step : i32
    scf.continue [%t] %next : i32
  }
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: func @blocks
// CHECK: %[[UNSET:.*]] = ub.poison : i32
// CHECK: %[[R:.*]] = scf.execute_region -> i32
// CHECK-NEXT: cf.cond_br %arg1, ^bb1, ^bb2(%[[UNSET]] : i32)
// CHECK: cf.br ^bb2(%arg0 : i32)
// CHECK-NEXT: ^bb2(%[[MERGED:.*]]: i32):
// CHECK-NEXT: scf.yield %[[MERGED]]
// CHECK: cf.br ^bb2(%[[UNSET]] : i32)
// CHECK: return %[[R]]
func.func @blocks(%x: i32, %c: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  scf.execute_region {
    cf.cond_br %c, ^set, ^join
  ^set:
    memref.store %x, %slot[] : memref<i32>
    cf.br ^join
  ^join:
    scf.yield
  ^never:
    cf.br ^join
  }
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: func @readers
// CHECK: scf.parallel
// CHECK-NEXT: vector.print %arg0
// CHECK: async.execute
// CHECK-NEXT: vector.print %arg0
func.func @readers(%x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  scf.parallel (%i) = (%c0) to (%c1) step (%c1) {
    %a = memref.load %slot[] : memref<i32>
    vector.print %a : i32
  }
  %done = async.execute {
    %b = memref.load %slot[] : memref<i32>
    vector.print %b : i32
    async.yield
  }
  async.await %done : !async.token
  return
}

// CHECK-LABEL: func @indirect
// CHECK-NEXT: return %arg0
func.func @indirect(%x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  %holder = memref.alloca() : memref<memref<i32>>
  memref.store %slot, %holder[] : memref<memref<i32>>
  %alias = memref.load %holder[] : memref<memref<i32>>
  memref.store %x, %alias[] : memref<i32>
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// OUT: 12
// OUT-NEXT: 12
// OUT-NEXT: 6561
// OUT-NEXT: 21
// OUT-NEXT: 3
// OUT-NEXT: 3
// OUT-NEXT: 3
// OUT-NEXT: 3
func.func @main() {
  %x = arith.constant 3 : i32
  %n = arith.constant 3 : index
  %true = arith.constant true
  %0 = call @counted(%x, %n) : (i32, index) -> i32
  vector.print %0 : i32
  %1 = call @affine(%x, %n) : (i32, index) -> i32
  vector.print %1 : i32
  %2 = call @tested(%x) : (i32) -> i32
  vector.print %2 : i32
  %3 = call @search(%x) : (i32) -> i32
  vector.print %3 : i32
  %4 = call @blocks(%x, %true) : (i32, i1) -> i32
  vector.print %4 : i32
  call @readers(%x) : (i32) -> ()
  %5 = call @indirect(%x) : (i32) -> i32
  vector.print %5 : i32
  return
}
