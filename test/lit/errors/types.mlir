// RUN: dunlin-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{at most 16777215}}
"t.op"() {a = i16777216} : () -> ()

// -----

// expected-error @+1 {{did you mean 'memref'?}}
"t.op"() {a = memerf<2xf32>} : () -> ()

// -----

// expected-error @+1 {{did you mean 'f32'?}}
"t.op"() {a = tuple<float>} : () -> ()

// -----

// expected-error @+1 {{expected 'x', but found 'f32'}}
"t.op"() {a = tensor<2f32>} : () -> ()

// -----

// expected-error @+1 {{too large for a size}}
"t.op"() {a = tensor<9223372036854775808xf32>} : () -> ()

// -----

// expected-error @+1 {{an unranked tensor cannot have an encoding}}
"t.op"() {a = tensor<*xf32, 1>} : () -> ()

// -----

// expected-error @+1 {{a tensor's elements must be}}
"t.op"() {a = tensor<2xtensor<f32>>} : () -> ()

// -----

// expected-error @+1 {{a vector cannot have a dynamic size}}
"t.op"() {a = vector<?xf32>} : () -> ()

// -----

// expected-error @+1 {{only one memory space}}
"t.op"() {a = memref<2xf32, 1, 2>} : () -> ()

// -----

// expected-error @+1 {{must come before its memory space}}
"t.op"() {a = memref<2xf32, 1, strided<[1]>>} : () -> ()

// -----

// expected-error @+1 {{as many dimensions as the memref}}
"t.op"() {a = memref<2xf32, affine_map<(i, j) -> (i, j)>>} : () -> ()

// -----

// expected-error @+1 {{an unranked memref cannot have a layout}}
"t.op"() {a = memref<*xf32, strided<[1]>>} : () -> ()

// -----

// expected-error @+1 {{this '(' is never closed}}
"t.op"() {a = !x.y<(>)} : () -> ()

// -----

// expected-error @+1 {{did you mean '!async.token'?}}
"t.op"() {a = !async.tokn} : () -> ()

// -----

// expected-error @+1 {{the alias '!missing' is not defined before this use}}
"t.op"() {a = !missing} : () -> ()
