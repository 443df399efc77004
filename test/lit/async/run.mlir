// Whatever the schedule, what waits comes later.
// RUN: dunlin-run %s --schedule=eager | FileCheck %s --match-full-lines
// RUN: dunlin-run %s --schedule=lazy | FileCheck %s --match-full-lines
// RUN: dunlin-run %s --schedule=7 | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --canonicalize --cse | dunlin-run | FileCheck %s --match-full-lines
// RUN: not dunlin-run %s -e awaits_failure 2>&1 | FileCheck %s --check-prefix=FAILED
// RUN: not dunlin-run %s -e group_too_big 2>&1 | FileCheck %s --check-prefix=STUCK

async.func @doubled(%input: !async.value<i32>) -> (!async.token, !async.value<i32>) {
  %0 = async.await %input : !async.value<i32>
  %1 = arith.addi %0, %0 : i32
  return %1 : i32
}

func.func @main() {
  %three = arith.constant 3 : i32
  %two = arith.constant 2 : index
  %input = async.runtime.create : !async.value<i32>
  %called, %six = async.call @doubled(%input) : (!async.value<i32>) -> (!async.token, !async.value<i32>)
  %done, %eighteen = async.execute [%called] (%six as %x: !async.value<i32>) -> !async.value<i32> {
    vector.print %x : i32
    %0 = arith.muli %x, %three : i32
    async.yield %0 : i32
  }
  %group = async.create_group %two : !async.group
  %first = async.add_to_group %done, %group : !async.token
  %second = async.add_to_group %eighteen, %group : !async.value<i32>
  // CHECK:      1
  // CHECK-NEXT: 6
  // CHECK-NEXT: 18
  vector.print %second : index
  async.runtime.store %three, %input : !async.value<i32>
  async.runtime.set_available %input : !async.value<i32>
  async.await_all %group
  %result = async.runtime.load %eighteen : !async.value<i32>
  vector.print %result : i32

  // A task that depends on a failure does not run, and fails too.
  // CHECK-NEXT: 1
  // CHECK-NOT:  3
  %gate = async.runtime.create : !async.token
  %skipped = async.execute [%gate] {
    vector.print %three : i32
    async.yield
  }
  async.runtime.set_error %gate : !async.token
  async.runtime.await %skipped : !async.token
  %failed = async.runtime.is_error %skipped : !async.token
  vector.print %failed : i1
  return
}

// FAILED: error: 'async.await' op waits for something that has failed
func.func @awaits_failure() {
  %token = async.runtime.create : !async.token
  async.runtime.set_error %token : !async.token
  async.await %token : !async.token
  return
}

// STUCK: error: 'async.await_all' op waits for ever
func.func @group_too_big() {
  %one = arith.constant 1 : index
  %group = async.create_group %one : !async.group
  async.await_all %group
  return
}

// A task has what it uses as it was at the start, through a task round it and a pair of casts too.
// RUN: dunlin-run %s -e captures --schedule=lazy | sort | xargs | FileCheck %s --check-prefix=CAPTURES
// CAPTURES: 0 1 2
func.func @captures() {
  affine.for %i = 0 to 3 {
    %hidden = builtin.unrealized_conversion_cast %i : index to tuple<>
    %outer = async.execute {
      %inner = async.execute {
        %j = builtin.unrealized_conversion_cast %hidden : tuple<> to index
        vector.print %j : index
        async.yield
      }
      async.yield
    }
  }
  return
}
