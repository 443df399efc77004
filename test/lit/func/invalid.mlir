// RUN: dunlin-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: i32) {
  // expected-error @+1 {{there is no such function}}
  call @missing() : () -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{the callee}}
  call @f() : () -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{the callee}}
  %0 = call @f(%a) : (i32) -> i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{but the function has (i32) -> ()}}
  %0 = constant @f : () -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{expected a function type}}
  call_indirect %a() : i32
  return
}

// -----

func.func @f(%f: (i32) -> ()) {
  // expected-error @+1 {{the callee}}
  "func.call_indirect"(%f, %f) : ((i32) -> (), (i32) -> ()) -> ()
  return
}

// -----

func.func @f(%a: i32) -> i64 {
  // expected-error @+1 {{the function}}
  return %a : i32
}

// -----

memref.global @g : memref<i32>
func.func @f() {
  // expected-error @+1 {{which is a 'memref.global' and not a 'func.func'}}
  call @g() : () -> ()
  return
}

// -----

// expected-error @+1 {{either all of a function's arguments have names, or none has}}
func.func private @f(%a: i32, i32)

// -----

// expected-error @+1 {{a function's body cannot be empty}}
func.func private @f() {}

// -----

// expected-error @+1 {{comes from the function's own syntax}}
func.func @f() attributes {sym_visibility = "private"}

// -----

// expected-error @+1 {{public}}
func.func @f()
