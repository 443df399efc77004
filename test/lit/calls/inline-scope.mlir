// The scope around an inlined allocation outlasts canonicalization and the lowering of its loop.
// RUN: dunlin-opt %s --inline --convert-scf-to-cf | FileCheck %s

func.func private @use(memref<?xi32>)
func.func private @scratch(%n: index) {
  %m = memref.alloca(%n) : memref<?xi32>
  call @use(%m) : (memref<?xi32>) -> ()
  return
}

// CHECK: cf.cond_br
// CHECK: memref.alloca_scope
// CHECK-NEXT: memref.alloca(%arg1)
func.func @loop(%a: index, %n: index) {
  scf.for %i = %a to %n step %a {
    func.call @scratch(%n) : (index) -> ()
  }
  return
}
