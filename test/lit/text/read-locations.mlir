// RUN: dunlin-opt --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck %s

#early = loc("early.c":1:2)

// CHECK: "t.here"() : () -> i32 loc("{{.*}}read-locations.mlir":[[@LINE+1]]:6)
%0 = "t.here"() : () -> i32

// CHECK-NEXT: loc("early.c":1:2)
"t.early"() : () -> () loc(#early)
// CHECK-NEXT: loc("late"("early.c":1:2))
"t.late"() : () -> () loc(#late)
// CHECK-NEXT: loc("a.c":4294967295:300000)
"t.far"() : () -> () loc("a.c":4294967295:300000)
// CHECK-NEXT: loc("a.c":3:0)
"t.line"() : () -> () loc("a.c":3)
// CHECK-NEXT: loc("a.c":1:2 to :9)
"t.range"() : () -> () loc("a.c":1:2 to 1:9)
// CHECK-NEXT: loc(callsite("f" at "early.c":1:2))
"t.call"() : () -> () loc(callsite("f" at #early))
// CHECK-NEXT: loc(fused["a", "b"])
"t.fused"() : () -> () loc(fused[unknown, fused["a", "b"], "a"])
// CHECK-NEXT: loc(fused<"why">[unknown])
"t.empty"() : () -> () loc(fused<"why">[])

// CHECK-NEXT: func.func @f(%arg0: i32 loc("late"("early.c":1:2)))
func.func @f(%a: i32 loc(#late)) {
  cf.br ^next(%a : i32)
// CHECK: ^bb1(%{{.*}}: i32 loc("late"("early.c":1:2)))
^next(%b: i32 loc(#late)):
  return
}

#late = loc("late"(#early))
