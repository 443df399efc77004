// RUN: dunlin-opt %s --canonicalize | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --canonicalize | dunlin-opt --canonicalize | FileCheck %s --match-full-lines

// CHECK-LABEL: func.func @constant_callee({{.*}}
// CHECK-NEXT:   %0 = call @constant_callee(%arg0) : (i32) -> i32
// CHECK-NEXT:   return %0 : i32
func.func @constant_callee(%a: i32) -> i32 {
  %f = constant @constant_callee : (i32) -> i32
  %0 = call_indirect %f(%a) : (i32) -> i32
  return %0 : i32
}

// CHECK-LABEL: func.func @unknown_callee({{.*}}
// CHECK-NEXT:   call_indirect %arg0() : () -> ()
// CHECK-NEXT:   return
func.func @unknown_callee(%f: () -> ()) {
  call_indirect %f() : () -> ()
  return
}
