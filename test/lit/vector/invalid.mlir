// RUN: dunlin-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: i32) {
  // expected-error @+1 {{neither a value nor punctuation}}
  vector.print %a : i32 str "a"
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  // expected-error @+1 {{must be an integer, an index, a float or a vector}}
  vector.print %a : tensor<2xi32>
  return
}
