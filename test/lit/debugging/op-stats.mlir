// RUN: dunlin-opt %s --allow-unregistered-dialect --print-op-stats -o /dev/null 2>&1 | FileCheck %s --strict-whitespace --match-full-lines
// RUN: dunlin-opt %s --allow-unregistered-dialect --print-op-stats=json -o /dev/null 2>&1 | python3 -m json.tool --compact | FileCheck %s --check-prefix=JSON

//      CHECK:Operations encountered:
// CHECK-NEXT:-----------------------
// CHECK-NEXT:        a.b"c    , 1
// CHECK-NEXT:    arith.addi   , 2
// CHECK-NEXT:  builtin.module , 1
// CHECK-NEXT:     func.func   , 1
// CHECK-NEXT:     func.return , 1
// CHECK-NEXT:          nodot  , 1
// JSON: {"a.b\"c":1,"arith.addi":2,"builtin.module":1,"func.func":1,"func.return":1,"nodot":1}
func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %0, %a : i32
  "a.b\22c"() : () -> ()
  "nodot"() : () -> ()
  return %1 : i32
}
