// RUN: dunlin-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: i32) {
  // expected-error @+1 {{must be}}
  %0 = math.sin %a : i32
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{must be}}
  %0 = math.ctlz %a : f32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %n: i32) {
  // expected-error @+1 {{a base and a power of one shape}}
  %0 = math.fpowi %a, %n : vector<2xf32>, i32
  return
}
