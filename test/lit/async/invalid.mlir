// RUN: dunlin-opt %s --split-input-file --verify-diagnostics

func.func @f(%t: !async.token) {
  // expected-error @+1 {{expected an !async.value}}
  %0 = async.execute (%t as %x: !async.token) { async.yield }
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{the task}}
  %0:2 = async.execute -> !async.value<f32> { async.yield %a : i32 }
  return
}

// -----

func.func @f(%v: !async.value<f32>) {
  // expected-error @+1 {{but a body with 0 arguments}}
  %0 = "async.execute"(%v) <{operandSegmentSizes = array<i32: 0, 1>}> ({ async.yield }) : (!async.value<f32>) -> !async.token
  return
}

// -----

func.func @f(%v: !async.value<f32>) {
  // expected-error @+1 {{what it waits for}}
  %0 = "async.await"(%v) : (!async.value<f32>) -> i32
  return
}

// -----

func.func @f(%t: !async.token) {
  // expected-error @+1 {{a positive i64}}
  async.runtime.add_ref %t {count = 0} : !async.token
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{which is a 'func.func' and not a 'async.func'}}
  %0 = async.call @f() : () -> !async.token
  return
}

// -----

// expected-error @+1 {{needs at least one result}}
async.func private @f()

// -----

// expected-error @+1 {{needs an !async.value as result 1}}
async.func private @f() -> (!async.value<f32>, !async.token)

// -----

async.func @f() -> !async.value<f32> {
  // expected-error @+1 {{the function}}
  return
}
