// RUN: %both
// Every token, value and group is freed, and none too soon.
// RUN: %cc -fsanitize=address %t.c -o %t.checked && %t.checked | FileCheck %s --match-full-lines
// So it is when converted in steps. Memory waits for the tasks, which meanwhile keep their meaning.
// RUN: dunlin-opt %s --convert-memref-to-emitc -o %t.early.mlir 2>&1 | grep 'must be converted before memref'
// RUN: dunlin-run %t.early.mlir | FileCheck %s --match-full-lines
// RUN: dunlin-opt %t.early.mlir --convert-func-to-emitc --convert-memref-to-emitc --inline \
// RUN:   | dunlin-translate --mlir-to-c -o %t.steps.c
// RUN: %cc -fsanitize=address %t.steps.c -o %t.checked && %t.checked | FileCheck %s --match-full-lines
async.func @add(%a: !async.value<i32>, %b: i32) -> !async.value<i32> {
  vector.print str "started\n"
  %x = async.await %a : !async.value<i32>
  %sum = arith.addi %x, %b : i32
  return %sum : i32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 50 : index
  %squares = memref.alloc(%n) : memref<?xindex>
  %group = async.create_group %n : !async.group
  scf.for %i = %c0 to %n step %c1 {
    %token = async.execute {
      %inner, %square = async.execute -> !async.value<index> {
        %product = arith.muli %i, %i : index
        async.yield %product : index
      }
      %last = async.execute [%inner] (%square as %x: !async.value<index>) {
        memref.store %x, %squares[%i] : memref<?xindex>
        async.yield
      }
      async.await %last : !async.token
      async.yield
    }
    %rank = async.add_to_group %token, %group : !async.token
  }
  async.await_all %group
  %c49 = arith.constant 49 : index
  %x = memref.load %squares[%c49] : memref<?xindex>
  // CHECK: 2401
  vector.print %x : index
  memref.dealloc %squares : memref<?xindex>

  %slot = memref.alloca() : memref<index>
  %written = async.execute {
    memref.store %n, %slot[] : memref<index>
    async.yield
  }
  async.await %written : !async.token
  %fifty = memref.load %slot[] : memref<index>
  // CHECK-NEXT: 50
  vector.print %fifty : index

  // Each task waits for the one before it.
  %first = async.execute {
    async.yield
  }
  %chain = scf.for %i = %c0 to %n step %c1 iter_args(%before = %first) -> !async.token {
    %next = async.execute [%before] {
      async.yield
    }
    scf.yield %next : !async.token
  }
  async.await %chain : !async.token

  // An async function runs until it must wait, and only then lets its caller go on.
  %two = arith.constant 2 : i32
  %later = async.runtime.create : !async.value<i32>
  %sum = async.call @add(%later, %two) : (!async.value<i32>, i32) -> !async.value<i32>
  // CHECK-NEXT: started
  // CHECK-NEXT: called
  vector.print str "called\n"
  async.runtime.store %two, %later : !async.value<i32>
  async.runtime.set_available %later : !async.value<i32>
  %four = async.await %sum : !async.value<i32>
  // CHECK-NEXT: 4
  vector.print %four : i32
  return
}
