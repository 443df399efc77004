// A task that depends on a failure does not run, and fails too.
// RUN: %both
// RUN: %cc -fsanitize=address %t.c -o %t.checked && %t.checked | FileCheck %s --match-full-lines
func.func @follow(%gate: !async.token) {
  %first, %value = async.execute [%gate] -> !async.value<i32> {
    %seven = arith.constant 7 : i32
    async.yield %seven : i32
  }
  %second = async.execute [%first] (%value as %x: !async.value<i32>) {
    vector.print %x : i32
    async.yield
  }
  async.runtime.await %second : !async.token
  %failed = async.runtime.is_error %second : !async.token
  vector.print %failed : i1
  return
}

// CHECK: 7
// CHECK-NEXT: 0
// CHECK-NEXT: 1
func.func @main() {
  %good = async.runtime.create : !async.token
  async.runtime.set_available %good : !async.token
  call @follow(%good) : (!async.token) -> ()
  %bad = async.runtime.create : !async.token
  async.runtime.set_error %bad : !async.token
  call @follow(%bad) : (!async.token) -> ()
  return
}
