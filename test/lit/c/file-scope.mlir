// RUN: not dunlin-translate --mlir-to-c %s 2>&1 | FileCheck %s
// CHECK: file-scope.mlir:3:8: error: {{.*}} cannot stand outside a function in C
%one = arith.constant 1 : i32
vector.print %one : i32
