// RUN: dunlin-opt %s --convert-scf-to-cf | FileCheck %s

// CHECK-LABEL: @exits
// CHECK-NEXT:   cf.br ^[[TEST:.*]](%arg1, %arg1 : i32, i32)
// CHECK-NEXT: ^[[TEST]](%[[I:.*]]: i32, %[[S:.*]]: i32):
// CHECK-NEXT:   %[[GO:.*]] = arith.cmpi slt, %[[I]], %arg2
// CHECK-NEXT:   cf.cond_br %[[GO]], ^[[BODY:.*]], ^[[END:.*]](%[[S]] : i32)
// CHECK-NEXT: ^[[BODY]]:
// CHECK-NEXT:   cf.cond_br %arg0, ^[[THEN:.*]], ^[[REST:.*]]
// CHECK-NEXT: ^[[THEN]]:
// CHECK-NEXT:   cf.br ^[[END]](%[[I]] : i32)
// CHECK-NEXT: ^[[REST]]:
// CHECK-NEXT:   %[[LEFT:.*]] = arith.subi %arg2, %[[I]]
// CHECK-NEXT:   %[[STEP:.*]] = arith.minui %arg1, %[[LEFT]]
// CHECK-NEXT:   %[[NEXT:.*]] = arith.addi %[[I]], %[[STEP]]
// CHECK-NEXT:   cf.br ^[[TEST]](%[[NEXT]], %[[S]] : i32, i32)
func.func @exits(%c: i1, %one: i32, %n: i32) -> i32 {
  %r = scf.for %i = %one to %n step %one iter_args(%s = %one) -> i32 : i32 {
    scf.if %c { scf.break %i : i32 }
    scf.yield %s : i32
  }
  return %r : i32
}

// CHECK-LABEL: @switch_width
// CHECK: cf.switch %{{.*}} : i64
// CHECK: cf.switch %{{.*}} : i32
func.func @switch_width(%wide: index, %x: i32) {
  scf.index_switch %wide case 1 { scf.yield } default {}
  %narrow = arith.index_cast %x : i32 to index
  scf.index_switch %narrow case 1 { scf.yield } default {}
  return
}

// CHECK-LABEL: @one_block_parent
// CHECK-NEXT: affine.for
// CHECK-NEXT:   scf.if
// CHECK-NEXT:     scf.execute_region
// CHECK-NEXT:       cf.cond_br
func.func @one_block_parent(%c: i1) {
  affine.for %i = 0 to 4 {
    scf.if %c {
      scf.execute_region {
        scf.if %c { vector.print %i : index }
        scf.yield
      }
    }
  }
  return
}
