// Every op is printed as below, whether it was read in its own form or in generic form.
// RUN: dunlin-opt %s | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --mlir-print-op-generic | dunlin-opt | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s | dunlin-opt | FileCheck %s --match-full-lines

// CHECK:      async.func private @declared() -> !async.token
async.func private @declared() -> !async.token

// CHECK:      async.func @later(%arg0: f32) -> (!async.token, !async.value<f32>) {
// CHECK-NEXT:   return %arg0 : f32
// CHECK-NEXT: }
async.func @later(%a: f32) -> (!async.token, !async.value<f32>) {
  return %a : f32
}

// CHECK:      func.func @tasks(%arg0: f32, %arg1: index) {
// CHECK-NEXT:   %0:2 = async.call @later(%arg0) : (f32) -> (!async.token, !async.value<f32>)
// CHECK-NEXT:   %token, %bodyResults:2 = async.execute [%0#0, %0#0] (%0#1 as %arg2: !async.value<f32>) -> (!async.value<f32>, !async.value<index>) attributes {note} {
// CHECK-NEXT:     async.yield %arg2, %arg1 : f32, index
// CHECK-NEXT:   }
// CHECK-NEXT:   %token_0, %bodyResults_1 = async.execute -> !async.value<f32> {
// CHECK-NEXT:     async.yield %arg0 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   %token_2 = async.execute {
// CHECK-NEXT:     async.yield
// CHECK-NEXT:   }
// CHECK-NEXT:   %1 = async.await %0#1 : !async.value<f32>
// CHECK-NEXT:   async.await %0#0 : !async.token
// CHECK-NEXT:   %2 = async.create_group %arg1 : !async.group
// CHECK-NEXT:   %3 = async.add_to_group %0#1, %2 : !async.value<f32>
// CHECK-NEXT:   async.await_all %2
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @tasks(%a: f32, %n: index) {
  %t, %v = async.call @later(%a) : (f32) -> (!async.token, !async.value<f32>)
  %0:3 = async.execute [%t, %t] (%v as %x: !async.value<f32>) -> (!async.value<f32>, !async.value<index>) attributes {note} {
    async.yield %x, %n : f32, index
  }
  %1:2 = async.execute -> !async.value<f32> {
    async.yield %a : f32
  }
  %2 = async.execute {
    async.yield
  }
  %3 = async.await %v : !async.value<f32>
  async.await %t : !async.token
  %group = async.create_group %n : !async.group
  %4 = async.add_to_group %v, %group : !async.value<f32>
  async.await_all %group
  return
}

// CHECK:      func.func @runtime(%arg0: f32, %arg1: index) {
// CHECK-NEXT:   %0 = async.runtime.create : !async.token
// CHECK-NEXT:   %1 = async.runtime.create : !async.value<f32>
// CHECK-NEXT:   %2 = async.runtime.create_group %arg1 : !async.group
// CHECK-NEXT:   %3 = async.runtime.add_to_group %0, %2 : !async.token
// CHECK-NEXT:   async.runtime.store %arg0, %1 : <f32>
// CHECK-NEXT:   %4 = async.runtime.load %1 : <f32>
// CHECK-NEXT:   async.runtime.set_available %1 : !async.value<f32>
// CHECK-NEXT:   async.runtime.set_error %0 : !async.token
// CHECK-NEXT:   async.runtime.await %2 : !async.group
// CHECK-NEXT:   %5 = async.runtime.is_error %2 : !async.group
// CHECK-NEXT:   async.runtime.add_ref %0 {count = 2 : i64} : !async.token
// CHECK-NEXT:   async.runtime.drop_ref %0 {count = 1 : i64} : !async.token
// CHECK-NEXT:   %6 = async.runtime.num_worker_threads : index
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @runtime(%a: f32, %n: index) {
  %t = async.runtime.create : !async.token
  %v = async.runtime.create : !async.value<f32>
  %group = async.runtime.create_group %n : !async.group
  %0 = async.runtime.add_to_group %t, %group : !async.token
  async.runtime.store %a, %v : !async.value<f32>
  %1 = async.runtime.load %v : <f32>
  async.runtime.set_available %v : !async.value<f32>
  async.runtime.set_error %t : !async.token
  async.runtime.await %group : !async.group
  %2 = async.runtime.is_error %group : !async.group
  async.runtime.add_ref %t {count = 2} : !async.token
  async.runtime.drop_ref %t {count = 1} : !async.token
  %3 = async.runtime.num_worker_threads : index
  return
}

// CHECK:      func.func @coroutine(%arg0: !async.token) {
// CHECK-NEXT:   %0 = async.coro.id
// CHECK-NEXT:   %1 = async.coro.begin %0
// CHECK-NEXT:   %2 = async.coro.save %1
// CHECK-NEXT:   async.runtime.resume %1
// CHECK-NEXT:   async.runtime.await_and_resume %arg0, %1 : !async.token
// CHECK-NEXT:   async.coro.suspend %2, ^bb2, ^bb1, ^bb1
// CHECK-NEXT: ^bb1:  // 2 preds: ^bb0, ^bb0
// CHECK-NEXT:   async.coro.free %0, %1
// CHECK-NEXT:   cf.br ^bb2
// CHECK-NEXT: ^bb2:  // 2 preds: ^bb0, ^bb1
// CHECK-NEXT:   async.coro.end %1
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @coroutine(%t: !async.token) {
  %id = async.coro.id
  %handle = async.coro.begin %id
  %state = async.coro.save %handle
  async.runtime.resume %handle
  async.runtime.await_and_resume %t, %handle : !async.token
  async.coro.suspend %state, ^leave, ^clean, ^clean
^clean:
  async.coro.free %id, %handle
  cf.br ^leave
^leave:
  async.coro.end %handle
  return
}

// CHECK:      func.func private @types(!async.coro.id, !async.coro.handle, !async.coro.state, !async.value<!async.value<i1>>)
func.func private @types(!async.coro.id, !async.coro.handle, !async.coro.state, !async.value<!async.value<i1>>)
