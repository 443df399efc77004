// RUN: dunlin-opt %s --topological-sort --allow-unregistered-dialect --verify-diagnostics \
// RUN:   | FileCheck %s

// CHECK-LABEL: @sorted
// CHECK-NEXT: test.first
// CHECK-NEXT: test.second
// CHECK-NEXT: test.holder
module @sorted {
  "test.holder"() ({
    "test.use"(%b) : (i1) -> ()
  }) : () -> ()
  %b = "test.second"(%a) : (i1) -> i1
  %a = "test.first"() : () -> i1
}

// CHECK-LABEL: @cycle
// CHECK-NEXT: test.free
// CHECK-NEXT: test.a
// CHECK-NEXT: test.b
module @cycle {
  // expected-warning @below {{lies on a cycle}}
  // expected-note @below {{which uses the result of this 'test.a', closing the cycle}}
  %a = "test.a"(%b) : (i1) -> i1
  // expected-note @below {{it uses the result of this 'test.b'}}
  %b = "test.b"(%a) : (i1) -> i1
  "test.free"() : () -> ()
}
