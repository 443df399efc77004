// RUN: dunlin-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{out of the range of i8}}
"t.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error @+1 {{out of the range of ui8}}
"t.op"() {a = -1 : ui8} : () -> ()

// -----

// expected-error @+1 {{out of the range of si8}}
"t.op"() {a = 128 : si8} : () -> ()

// -----

// expected-error @+1 {{write '1.0'}}
"t.op"() {a = 1 : f32} : () -> ()

// -----

// expected-error @+1 {{cannot have a fraction}}
"t.op"() {a = 1.5 : i32} : () -> ()

// -----

// expected-error @+1 {{put it in dense<...>}}
"t.op"() {a = 1 : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{unknown escape}}
"t.op"() {a = "a\q"} : () -> ()

// -----

// expected-error @+1 {{this dictionary already has 'b'}}
"t.op"() {a = {b, b}} : () -> ()

// -----

// expected-error @+1 {{but not i4}}
"t.op"() {a = array<i4: 1>} : () -> ()

// -----

// expected-error @+1 {{expected 'true' or 'false'}}
"t.op"() {a = array<i1: 1>} : () -> ()

// -----

// expected-error @+1 {{these elements have the shape 2}}
"t.op"() {a = dense<[1, 2]> : tensor<3xi32>} : () -> ()

// -----

// expected-error @+1 {{this list has 2 items, but the one before has 1}}
"t.op"() {a = dense<[[1], [2, 3]]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{not nested as deeply}}
"t.op"() {a = dense<[[1], 2]> : tensor<2x1xi32>} : () -> ()

// -----

// expected-error @+1 {{there are no elements}}
"t.op"() {a = dense<> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{a static shape}}
"t.op"() {a = dense<1> : tensor<?xi32>} : () -> ()

// -----

// expected-error @+1 {{3 bytes are neither one element}}
"t.op"() {a = dense<"0x010203"> : tensor<2xi16>} : () -> ()

// -----

// expected-error @+1 {{two hex digits for each byte}}
"t.op"() {a = dense<"0x0G"> : tensor<i8>} : () -> ()

// -----

// expected-error @+1 {{outside the shape}}
"t.op"() {a = sparse<[[2]], [1]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{already holds 1 : i64}}
"t.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

// expected-error @+1 {{both factors use a dimension}}
"t.op"() {a = affine_map<(i) -> (i * i)>} : () -> ()

// -----

// expected-error @+1 {{the divisor uses a dimension}}
"t.op"() {a = affine_map<(i) -> (2 mod i)>} : () -> ()

// -----

// expected-error @+1 {{'i' is declared twice}}
"t.op"() {a = affine_map<(i, i) -> (i)>} : () -> ()

// -----

// expected-error @+1 {{'j' is not a dimension or symbol}}
"t.op"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----

// expected-error @+1 {{expected '>=', '<=' or '=='}}
"t.op"() {a = affine_set<(i) : (i > 0)>} : () -> ()

// -----

// expected-error @+1 {{expected 'none', 'nsw' or 'nuw', but found 'nws'}}
"t.op"() {a = #arith.overflow<nws>} : () -> ()
