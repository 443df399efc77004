// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-debuginfo %s | FileCheck --match-full-lines %s
// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck --check-prefix=LOCAL %s
// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope --mlir-pretty-debuginfo %s | FileCheck --check-prefix=PRETTY %s

module {
  "t.a"() ({
  ^entry(%x: i1 loc("x"("a.c":1:2))):
    "t.b"() : () -> () loc(callsite("f" at "a.c":1:2))
    "t.c"() : () -> () loc(fused<"why">["a.c":3:4 to :9, "b.c":5:6 to 7:8])
  }) : () -> () loc("a.c":10:20)
} loc(unknown)

// What an argument needs is defined before the ops, and the rest after them.
// CHECK:      #loc2 = loc("a.c":1:2)
// CHECK-NEXT: #loc6 = loc("x"(#loc2))
// CHECK-NEXT: module {
// CHECK-NEXT:   "t.a"() ({
// CHECK-NEXT:   ^bb0(%arg0: i1 loc("x"(#loc2))):
// CHECK-NEXT:     "t.b"() : () -> () loc(#loc7)
// CHECK-NEXT:     "t.c"() : () -> () loc(#loc8)
// CHECK-NEXT:   }) : () -> () loc(#loc1)
// CHECK-NEXT: } loc(#loc)
// CHECK-NEXT: #loc = loc(unknown)
// CHECK-NEXT: #loc1 = loc("a.c":10:20)
// CHECK-NEXT: #loc3 = loc("f")
// CHECK-NEXT: #loc4 = loc("a.c":3:4 to :9)
// CHECK-NEXT: #loc5 = loc("b.c":5:6 to 7:8)
// CHECK-NEXT: #loc7 = loc(callsite(#loc3 at #loc2))
// CHECK-NEXT: #loc8 = loc(fused<"why">[#loc4, #loc5])

// LOCAL:      ^bb0(%arg0: i1 loc("x"("a.c":1:2))):
// LOCAL-NEXT:   loc(callsite("f" at "a.c":1:2))
// LOCAL-NEXT:   loc(fused<"why">["a.c":3:4 to :9, "b.c":5:6 to 7:8])
// LOCAL-NEXT: loc("a.c":10:20)

// PRETTY:      ^bb0(%arg0: i1 "x"(a.c:1:2)):
// PRETTY-NEXT:   () "f" at a.c:1:2
// PRETTY-NEXT:   () <"why">[a.c:3:4 to :9, b.c:5:6 to 7:8]
// PRETTY-NEXT: () a.c:10:20
// PRETTY-NEXT: } [unknown]
