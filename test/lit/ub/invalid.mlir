// RUN: dunlin-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{must be a poison attribute}}
  %0 = "ub.poison"() <{value = 1}> : () -> i32
  return
}
