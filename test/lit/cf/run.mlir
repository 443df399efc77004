// RUN: dunlin-run %s | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --canonicalize | dunlin-run | FileCheck %s --match-full-lines
// RUN: not dunlin-run %s -e fails 2>&1 | FileCheck %s --check-prefix=FAILS

func.func @choose(%flag: i64) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  cf.switch %flag : i64, [
    default: ^end(%zero : i8),
    -4: ^end(%one : i8),
    4294967292: ^end(%two : i8),
    -4: ^end(%two : i8)
  ]
^end(%chosen: i8):
  vector.print %chosen : i8
  return
}

// CHECK:      1
// CHECK-NEXT: 2
// CHECK-NEXT: 0
func.func @main() {
  %negative = arith.constant -4 : index
  %a = builtin.unrealized_conversion_cast %negative : index to i64
  %b = arith.constant 4294967292 : i64
  %c = arith.constant 4 : i64
  %f = constant @choose : (i64) -> ()
  call_indirect %f(%a) : (i64) -> ()
  call @choose(%b) : (i64) -> ()
  call @choose(%c) : (i64) -> ()
  return
}

// FAILS: error: 'cf.assert' op failed: 100%s sure
func.func @fails() {
  %false = arith.constant false
  cf.assert %false, "100%s sure"
  return
}
