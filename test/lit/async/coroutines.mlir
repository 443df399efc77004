// The form that upstream's --async-to-async-runtime gives.
// RUN: dunlin-run %s --schedule=eager | FileCheck %s --match-full-lines
// RUN: dunlin-run %s --schedule=lazy | FileCheck %s --match-full-lines
// RUN: dunlin-run %s --schedule=5 | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s -O | dunlin-run | FileCheck %s --match-full-lines
// RUN: not dunlin-run %s -e forgotten 2>&1 | FileCheck %s --check-prefix=STUCK

// Its stack memory lasts past its return, and its caller goes on when it first suspends.
func.func private @add_later(%input: !async.value<i32>, %addend: i32) -> !async.value<i32> {
  %sum = async.runtime.create : !async.value<i32>
  %id = async.coro.id
  %handle = async.coro.begin %id
  %slot = memref.alloca() : memref<i32>
  memref.store %addend, %slot[] : memref<i32>
  %first = async.coro.save %handle
  async.runtime.resume %handle
  async.coro.suspend %first, ^leave, ^started, ^clean
^started:
  %second = async.coro.save %handle
  async.runtime.await_and_resume %input, %handle : !async.value<i32>
  async.coro.suspend %second, ^leave, ^given, ^clean
^given:
  %a = async.runtime.load %input : !async.value<i32>
  %b = memref.load %slot[] : memref<i32>
  %c = arith.addi %a, %b : i32
  async.runtime.store %c, %sum : !async.value<i32>
  async.runtime.set_available %sum : !async.value<i32>
  cf.br ^clean
^clean:
  async.coro.free %id, %handle
  cf.br ^leave
^leave:
  async.coro.end %handle
  vector.print %addend : i32
  return %sum : !async.value<i32>
}

// What stands before async.coro.end runs on every suspension, and at the end.
func.func private @pause_twice(%gate: !async.token) {
  %id = async.coro.id
  %handle = async.coro.begin %id
  %first = async.coro.save %handle
  async.runtime.await_and_resume %gate, %handle : !async.token
  async.coro.suspend %first, ^leave, ^again, ^leave
^again:
  %second = async.coro.save %handle
  async.runtime.resume %handle
  async.coro.suspend %second, ^leave, ^leave, ^leave
^leave:
  vector.print str "left\n"
  async.coro.end %handle
  return
}

// CHECK:         3
// CHECK-NEXT:    40
// CHECK-NEXT:    46
// CHECK-COUNT-3: left
// CHECK-NOT:     {{.+}}
func.func @main() {
  %three = arith.constant 3 : i32
  %forty = arith.constant 40 : i32
  %input = async.runtime.create : !async.value<i32>
  %x = call @add_later(%input, %three) : (!async.value<i32>, i32) -> !async.value<i32>
  %y = call @add_later(%x, %forty) : (!async.value<i32>, i32) -> !async.value<i32>
  async.runtime.store %three, %input : !async.value<i32>
  async.runtime.set_available %input : !async.value<i32>
  %result = async.await %y : !async.value<i32>
  vector.print %result : i32
  %gate = async.runtime.create : !async.token
  call @pause_twice(%gate) : (!async.token) -> ()
  async.runtime.set_available %gate : !async.token
  return
}

// STUCK: error: 'async.await' op waits for ever
// STUCK: note: another task waits here
// STUCK-NEXT: async.coro.suspend %second
func.func @forgotten() {
  %one = arith.constant 1 : i32
  %input = async.runtime.create : !async.value<i32>
  %x = call @add_later(%input, %one) : (!async.value<i32>, i32) -> !async.value<i32>
  %result = async.await %x : !async.value<i32>
  return
}
