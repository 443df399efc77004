// RUN: dunlin-opt %s --canonicalize --cse | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --canonicalize --cse | dunlin-opt --canonicalize --cse | FileCheck %s --match-full-lines

// CHECK-LABEL: func.func @group_without_members({{.*}}
// CHECK-NEXT:   return
func.func @group_without_members(%n: index) {
  %group = async.create_group %n : !async.group
  async.await_all %group
  return
}

// CHECK-LABEL: func.func @two_groups_stay_two({{.*}}
// CHECK-NEXT:   %0 = async.create_group %arg0 : !async.group
// CHECK-NEXT:   %1 = async.create_group %arg0 : !async.group
// CHECK-NEXT:   return %0, %1 : !async.group, !async.group
func.func @two_groups_stay_two(%n: index) -> (!async.group, !async.group) {
  %a = async.create_group %n : !async.group
  %b = async.create_group %n : !async.group
  return %a, %b : !async.group, !async.group
}

// CHECK-LABEL: func.func @only_tasks_with_effects_stay({{.*}}
// CHECK-NEXT:   %token = async.execute {
// CHECK-NEXT:     memref.store %arg1, %arg0[] : memref<i32>
// CHECK-NEXT:     async.yield
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @only_tasks_with_effects_stay(%m: memref<i32>, %a: i32) {
  %0 = async.execute {
    async.yield
  }
  %1 = async.execute {
    memref.store %a, %m[] : memref<i32>
    async.yield
  }
  return
}
