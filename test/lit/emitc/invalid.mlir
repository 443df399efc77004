// RUN: dunlin-opt %s --split-input-file --verify-diagnostics
// expected-error @+1 {{an array needs at least one size}}
func.func private @f(!emitc.array<i32>)

// -----
emitc.func @f(%p: !emitc.ptr<i32>) {
  // expected-error @+1 {{can add only an integer or an opaque value to a pointer}}
  %sum = add %p, %p : (!emitc.ptr<i32>, !emitc.ptr<i32>) -> !emitc.ptr<i32>
  return
}

// -----
emitc.func @f() -> i32 {
  // expected-error @+1 {{would repeat the side effects of its 'emitc.call_opaque'}}
  %r = expression : () -> i32 {
    %x = call_opaque "next"() : () -> i32
    %sum = add %x, %x : (i32, i32) -> i32
    yield %sum : i32
  }
  return %r : i32
}

// -----
emitc.func @f(%a: i32) {
  // expected-error @+1 {{two cases for 1}}
  switch %a : i32
  case 1 {
    yield
  }
  case 1 {
    yield
  }
  default {
    yield
  }
  return
}

// -----
emitc.func @f(%a: i32) {
  // expected-error @+1 {{has 1 operands for 2 '{}'}}
  verbatim "{} {}" args %a : i32
  return
}

// -----
func.func @f(%place: !emitc.lvalue<i32>, %a: i32) {
  cf.br ^next(%place : !emitc.lvalue<i32>)
^next(%forwarded: !emitc.lvalue<i32>):
  // expected-error @+1 {{C cannot pass on an lvalue}}
  emitc.assign %a : i32 to %forwarded : <i32>
  return
}
