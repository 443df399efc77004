// RUN: dunlin-run %s -e tasks | xargs | FileCheck %s --check-prefix=EAGER-TASKS
// RUN: dunlin-run %s -e tasks --schedule=lazy | xargs | FileCheck %s --check-prefix=LAZY-TASKS
// EAGER-TASKS: task parent 42
// LAZY-TASKS: parent task 42

// Seeds reach both orders and no other.
// RUN: for s in 1 2 3 4 5 6 7 8 9 10; do dunlin-run %s -e tasks --schedule=$s | xargs; done | sort -u \
// RUN:   | FileCheck %s --check-prefix=SEEDS --implicit-check-not='{{.}}'
// SEEDS: parent task 42
// SEEDS: task parent 42
func.func @tasks() {
  %answer = arith.constant 42 : i32
  %done, %value = async.execute -> !async.value<i32> {
    vector.print str "task\n"
    async.yield %answer : i32
  }
  vector.print str "parent\n"
  %seen = async.await %value : !async.value<i32>
  vector.print %seen : i32
  return
}

// RUN: dunlin-run %s -e grid | xargs | FileCheck %s --check-prefix=EAGER-GRID
// RUN: dunlin-run %s -e grid --schedule=lazy | xargs | FileCheck %s --check-prefix=LAZY-GRID
// RUN: dunlin-run %s -e grid --schedule=3 | sort -n | xargs | FileCheck %s --check-prefix=EAGER-GRID
// RUN: dunlin-run %s -e grid --schedule=3 | xargs | not FileCheck %s --check-prefix=EAGER-GRID
// EAGER-GRID: 11 13 15 21 23 25 31 33 35 41 43 45
// LAZY-GRID: 45 43 41 35 33 31 25 23 21 15 13 11
func.func @grid() {
  scf.forall (%i, %j) = (10, 1) to (50, 6) step (10, 2) {
    %sum = arith.addi %i, %j : index
    vector.print %sum : index
  }
  return
}

// Each task waits for the one before, and none runs until the last has been made.
// RUN: dunlin-run %s -e chain | FileCheck %s --check-prefix=CHAIN
// RUN: dunlin-run %s -e chain --schedule=lazy | FileCheck %s --check-prefix=CHAIN
// RUN: dunlin-run %s -e chain --schedule=7 | FileCheck %s --check-prefix=CHAIN
// CHAIN: {{^}}50000{{$}}
func.func @chain() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %gate = async.runtime.create : !async.token
  %t, %first = async.execute [%gate] -> !async.value<i32> { async.yield %zero : i32 }
  %last = affine.for %i = 0 to 50000 iter_args(%before = %first) -> !async.value<i32> {
    %u, %next = async.execute (%before as %x: !async.value<i32>) -> !async.value<i32> {
      %sum = arith.addi %x, %one : i32
      async.yield %sum : i32
    }
    affine.yield %next : !async.value<i32>
  }
  async.runtime.set_available %gate : !async.token
  %count = async.await %last : !async.value<i32>
  return %count : i32
}
