// RUN: dunlin-run %s --native -e gcd 84 0x24 | FileCheck %s --match-full-lines
// RUN: dunlin-run %s -e gcd 84 0x24 | FileCheck %s --match-full-lines
// CHECK: 12
// RUN: not dunlin-run %s --native -e gcd 84 0 2>&1 | FileCheck %s --check-prefix=ASSERT
// ASSERT: the divisor is zero
// RUN: not env CC=%t.absent dunlin-run %s --native -e gcd 1 1 2>&1 | FileCheck %s --check-prefix=COMPILER
// COMPILER: error: {{.*}}.absent
// RUN: not dunlin-run %s --native --max-steps=9 -e gcd 1 1 2>&1 | FileCheck %s --check-prefix=LIMIT
// LIMIT: error: --native has no schedule, checks or limits to set
func.func @gcd(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sound = arith.cmpi ne, %b, %zero : i32
  cf.assert %sound, "the divisor is zero"
  %r:2 = scf.while (%x = %a, %y = %b) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %y, %zero : i32
    scf.condition(%more) %x, %y : i32, i32
  } do {
  ^bb0(%x: i32, %y: i32):
    %rest = arith.remui %x, %y : i32
    scf.yield %y, %rest : i32, i32
  }
  return %r#0 : i32
}
