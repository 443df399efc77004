// RUN: dunlin-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{unknown op 'arith.adddi'; did you mean 'arith.addi'?}}
arith.adddi

// -----

// expected-note @+2 {{--allow-unregistered-dialect}}
// expected-error @+1 {{did you mean 'arith.addi'?}}
arithh.addi

// -----

// expected-error @+1 {{did you mean 'math.sqrt'?}}
arith.sqrt

// -----

// expected-error @+1 {{it needs its dialect: write 'arith.addi'}}
%0 = addi %a, %b : i32

// -----

// expected-error @+1 {{it is now spelt 'func.return'}}
"std.return"() : () -> ()

// -----

// expected-error @+1 {{write 'func.func'}}
func @f()

// -----

// expected-error @+1 {{it is now spelt 'arith.divsi'}}
%0 = divi_signed %a, %b : i32

// -----

// expected-error @+1 {{it is now spelt 'scf.for'}}
loop.for

// -----

// expected-error @+1 {{write 'func.call'}}
func.func @f(%c: i1) { scf.if %c { call @f(%c) : (i1) -> () } }

// -----

// expected-error @+1 {{none of upstream's 'tensor' dialect, but such ops pass through in generic form}}
%0 = tensor.empty() : tensor<f32>

// -----

// expected-error @+1 {{only part of upstream's 'vector' dialect}}
vector.broadcast

// -----

// expected-note @+2 {{pass through with --allow-unregistered-dialect}}
// expected-error @+1 {{there is no dialect 'mine'}}
"mine.op"() : () -> ()

// -----

// expected-error @+1 {{--allow-unregistered-dialect lets it pass through}}
func.func private @f(!llvm.ptr)

// -----

// expected-error @+1 {{no longer takes the keyword 'type'}}
!old = type i32
