// RUN: dunlin-opt %s --allow-unregistered-dialect --lift-cf-to-scf | FileCheck %s --implicit-check-not=' cf.'
// RUN: dunlin-opt %s --allow-unregistered-dialect --lift-cf-to-scf=early-exits | FileCheck %s --check-prefix=EXITS

// CHECK-LABEL: @diamond
// CHECK-NEXT: %[[R:.*]] = scf.if %arg0 -> (i32) {
// CHECK-NEXT:   %[[S:.*]] = arith.addi
// CHECK-NEXT:   scf.yield %[[S]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %arg1
// CHECK:      return %[[R]]
// EXITS-LABEL: @diamond
// EXITS-NEXT: scf.if %arg0 -> (i32)
func.func @diamond(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^double, ^join(%x : i32)
^double:
  %y = arith.addi %x, %x : i32
  cf.br ^join(%y : i32)
^never:
  cf.br ^never
^join(%r: i32):
  return %r : i32
}

// A loop with one test has no flag.
// CHECK-LABEL: @count
// CHECK-NEXT: %[[R:.*]] = scf.while (%[[I:.*]] = %arg0)
// CHECK-NEXT:   %[[MORE:.*]] = arith.cmpi slt
// CHECK-NEXT:   scf.condition(%[[MORE]]) %[[I]] : i32
// CHECK:        %[[NEXT:.*]] = arith.addi
// CHECK-NEXT:   scf.yield %[[NEXT]]
// CHECK:      return %[[R]]
func.func @count(%x: i32, %n: i32) -> i32 {
  cf.br ^test(%x : i32)
^test(%i: i32):
  %more = arith.cmpi slt, %i, %n : i32
  cf.cond_br %more, ^body, ^done
^body:
  %next = arith.addi %i, %i : i32
  cf.br ^test(%next : i32)
^done:
  return %i : i32
}

// CHECK-LABEL: @search
// CHECK: scf.while
// EXITS-LABEL: @search
// EXITS-NEXT: scf.loop token(%[[T:.*]]) iter_args(%[[I:.*]] = %arg1)
// EXITS:        scf.if
// EXITS-NEXT:     scf.{{return|break}}
// EXITS:        memref.load
// EXITS-NEXT:   scf.if
// EXITS-NEXT:     scf.{{return|break}} {{.*}}%[[I]] : index
// EXITS:        scf.yield %{{.*}} : index
func.func @search(%m: memref<?xi1>, %one: index, %n: index) -> index {
  cf.br ^test(%one : index)
^test(%i: index):
  %over = arith.cmpi sge, %i, %n : index
  cf.cond_br %over, ^missing, ^look
^look:
  %hit = memref.load %m[%i] : memref<?xi1>
  cf.cond_br %hit, ^found, ^step
^step:
  %next = arith.addi %i, %one : index
  cf.br ^test(%next : index)
^found:
  return %i : index
^missing:
  return %n : index
}

// The size is no longer at the top of the function, so it is no symbol.
// CHECK-LABEL: @symbols
// CHECK: affine.for %{{.*}} = 0 to %arg2
// CHECK: scf.for
func.func @symbols(%c: i1, %m: memref<index>, %n: index) {
  cf.cond_br %c, ^work, ^done
^work:
  %size = memref.load %m[] : memref<index>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %size {
    }
  }
  cf.br ^done
^done:
  return
}

// CHECK-LABEL: @endless
// CHECK: scf.while
// CHECK: ub.unreachable
func.func @endless() -> i32 {
  cf.br ^again
^again:
  cf.br ^again
}

// CHECK-LABEL: @two_endings
// CHECK: scf.if
// CHECK: cf.cond_br
// CHECK-DAG: "other.throw"
// CHECK-DAG: return
func.func @two_endings(%c: i1, %x: i32) {
  cf.cond_br %c, ^bad, ^good
^bad:
  %y = arith.addi %x, %x : i32
  "other.throw"(%y) : (i32) -> ()
^good:
  return
}

// CHECK-LABEL: @foreign_branch
// CHECK-NEXT: "other.jump"()[^bb1]
func.func @foreign_branch() {
  "other.jump"()[^next] : () -> ()
^next:
  return
}

// A variable cannot be carried out of a loop.
// CHECK-LABEL: @pinned
// CHECK-NEXT: cf.br
// CHECK: cf.cond_br
func.func @pinned(%c: i1) -> i32 {
  cf.br ^again
^again:
  %v = "emitc.variable"() <{value = 1 : i32}> : () -> !emitc.lvalue<i32>
  cf.cond_br %c, ^again, ^out
^out:
  %r = emitc.load %v : !emitc.lvalue<i32>
  return %r : i32
}
