// RUN: dunlin-opt %s --split-input-file --verify-diagnostics

func.func @f(%c: i1, %a: i32) {
  // expected-error @+1 {{needs a weight for each of its 2 successors}}
  cf.cond_br %c weights([1]), ^end, ^end
^end:
  return
}

// -----

func.func @f(%c: i1, %a: i32) {
  // expected-error @+1 {{needs a weight that is not zero}}
  cf.cond_br %c weights([0, 0]), ^end, ^end
^end:
  return
}

// -----

func.func @f(%c: i1, %a: i32) {
  // expected-error @+1 {{expected an integer type}}
  cf.switch %a : f32, [default: ^end]
^end:
  return
}

// -----

func.func @f(%c: i1, %a: i32) {
  // expected-error @+1 {{expected an integer for the case}}
  cf.switch %a : i32, [default: ^end, one: ^end]
^end:
  return
}

// -----

func.func @f(%c: i1, %a: i32) {
  // expected-error @+1 {{but case values of type i8}}
  "cf.switch"(%a)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @f(%c: i1, %a: i32) {
  // expected-error @+1 {{has 0 case values for 1 case destinations}}
  "cf.switch"(%a)[^end, ^end] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @f(%c: i1, %a: i32) {
  // expected-error @+1 {{has 0 cases, but 1 case_operand_segments}}
  "cf.switch"(%a)[^end] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @f(%c: i1, %a: i32) {
  // expected-error @+1 {{add up to 1}}
  "cf.switch"(%a)[^end, ^end] <{case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}
