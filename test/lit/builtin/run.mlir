// RUN: not dunlin-run %s > %t 2> %t.errors
// RUN: FileCheck %s --match-full-lines < %t
// RUN: FileCheck %s --check-prefix=ERROR < %t.errors

func.func @main() {
  %wide = arith.constant 4294967297 : i64
  // CHECK: 4294967297
  %same = builtin.unrealized_conversion_cast %wide : i64 to index
  vector.print %same : index
  // CHECK-NEXT: 4294967297
  %narrow = builtin.unrealized_conversion_cast %wide : i64 to i32
  %other = builtin.unrealized_conversion_cast %narrow : i32 to f32
  %back = builtin.unrealized_conversion_cast %other : f32 to i64
  vector.print %back : i64
  // ERROR: [[#@LINE+1]]:3: error: {{.*}}poison
  vector.print %narrow : i32
  return
}
