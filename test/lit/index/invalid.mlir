// RUN: dunlin-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: index) {
  // expected-error @+1 {{an index on just one side}}
  %0 = index.casts %a : index to index
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{must be an integer or an index}}
  %0 = index.castu %a : f32 to index
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must be}}
  %0 = "index.constant"() <{value = 1 : i32}> : () -> index
  return
}
