// RUN: dunlin-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @late() {
  // expected-error @below {{operand #0 does not dominate this use}}
  "test.use"(%a) : (i32) -> ()
  // expected-note @below {{it is defined here}}
  %a = "test.make"() : () -> i32
  return
}

// -----

func.func @other_branch(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  // expected-note @below {{it is defined here}}
  %a = "test.make"() : () -> i32
  cf.br ^right
^right:
  scf.if %c {
    // expected-error @below {{does not dominate}}
    "test.use"(%a) : (i32) -> ()
  }
  return
}

// -----

func.func @own_result(%c: i1) {
  // expected-note @below {{it is defined here}}
  %a = scf.execute_region -> i32 {
    // expected-error @below {{does not dominate}}
    scf.yield %a : i32
  }
  return
}

// -----

// Order means nothing in a graph region, or in code that cannot run.
"test.use"(%a) : (i32) -> ()
%a = "test.make"(%a) : (i32) -> i32
func.func @unreachable() {
  return
^lost:
  %b = arith.addi %b, %b : i32
  return
}

// -----

// expected-note @below {{it is defined here}}
%outside = "test.make"() : () -> i32
"builtin.module"() ({
  // expected-error @below {{comes from outside 'builtin.module', which is isolated from above}}
  "test.use"(%outside) : (i32) -> ()
}) : () -> ()

// -----

func.func @no_terminator() {
  // expected-error @below {{ends a block, but is not a terminator}}
  %a = arith.constant 0 : i32
}

// -----

func.func @early_terminator() {
  // expected-error @below {{must be the last op of its block}}
  return
  return
}

// -----

func.func @branch_types(%a: i32) {
  // expected-error @below {{passes i32 as argument #0 of successor #0, which takes i64}}
  cf.br ^next(%a : i32)
^next(%b: i64):
  return
}

// -----

// expected-note @below {{it is first defined here}}
func.func private @twice()
// expected-error @below {{the symbol @twice is defined twice}}
func.func private @twice()

// -----

// expected-error @below {{has no body, so it cannot be public}}
func.func @declared()

// -----

func.func @counts(%a: i32) {
  // expected-error @below {{needs 2 operands, but has 1}}
  %0 = "arith.addi"(%a) : (i32) -> i32
  return
}

// -----

func.func @segments(%c: i1) {
  // expected-error @below {{has 1 operand, but 'operandSegmentSizes' adds up to 3}}
  "cf.cond_br"(%c)[^end, ^end] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1) -> ()
^end:
  return
}
