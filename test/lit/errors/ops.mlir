// RUN: dunlin-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{the op has 0 operands, but this type has 1}}
"t.op"() : (i32) -> ()

// -----

// expected-error @+1 {{needs a type like '(i32) -> i32'}}
"t.op"() : i32

// -----

// expected-error @+1 {{is not a terminator, so it cannot have successors}}
"arith.constant"()[^b] : () -> i32

// -----

// expected-error @+1 {{'func.return' has no properties}}
"func.return"() <{a}> : () -> ()

// -----

// expected-error @+1 {{must be a dictionary}}
"arith.constant"() <1> : () -> i32

// -----

// expected-error @+1 {{the property 'overflowFlags' of 'arith.addi' must be}}
%0 = arith.addi %0, %0 {overflowFlags = 1} : i32

// -----

// expected-warning @+1 {{has no property 'alignmnt', so it is dropped; did you mean 'alignment'?}}
%0 = "memref.alloc"() <{alignmnt = 8}> : () -> memref<f32>

// -----

// expected-error @+1 {{is given 1 type for 2 values}}
func.func @f(%a: i32) { return %a, %a : i32 }

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{expected ':', but found 'return'}}
  %0 = arith.addi %a, %a
  return
}

// -----

// expected-error @+1 {{this '{' is never closed}}
module {
  // expected-note @+1 {{it seems to be this one's}}
  func.func @f(%c: i1) {
    scf.if %c {
    }
    return
}

// -----

// expected-error @+1 {{closes nothing}}
}

// -----

// expected-error @+1 {{a power of two, not 3}}
{-# dialect_resources: { builtin: { a: "0x0300000001" } } #-}

// -----

// expected-note @+2 {{first defined here}}
// expected-note @+1 {{it seems to be this one's}}
func.func @f(%a: i32) {
  return

// expected-error @+1 {{'%a' is already defined}}
func.func @g(%a: i32) {
  return
}
