// RUN: dunlin-opt %s --canonicalize | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --canonicalize | dunlin-opt --canonicalize | FileCheck %s --match-full-lines

// CHECK-LABEL: func.func @changes_nothing({{.*}}
// CHECK-NEXT:   return %arg0, %arg1 : i32, f32
func.func @changes_nothing(%a: i32, %b: f32) -> (i32, f32) {
  %0:2 = builtin.unrealized_conversion_cast %a, %b : i32, f32 to i32, f32
  return %0#0, %0#1 : i32, f32
}

// CHECK-LABEL: func.func @there_and_back({{.*}}
// CHECK-NEXT:   return %arg0 : i64
func.func @there_and_back(%a: i64) -> i64 {
  %0:2 = builtin.unrealized_conversion_cast %a : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : i32, i32 to i64
  return %1 : i64
}

// CHECK-LABEL: func.func @back_in_another_order({{.*}}
// CHECK-NEXT:   %0:2 = builtin.unrealized_conversion_cast %arg0 : i64 to i32, i32
// CHECK-NEXT:   %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i32, i32 to i64
// CHECK-NEXT:   return %1 : i64
func.func @back_in_another_order(%a: i64) -> i64 {
  %0:2 = builtin.unrealized_conversion_cast %a : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i32, i32 to i64
  return %1 : i64
}
