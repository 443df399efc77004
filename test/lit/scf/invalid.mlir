// RUN: dunlin-opt %s --split-input-file --verify-diagnostics

func.func @f(%c: i1) {
  // expected-error@+1 {{has results, so it needs an else}}
  %r = scf.if %c -> i1 { scf.yield %c : i1 }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error@+1 {{has two cases for 3}}
  scf.index_switch %i case 3 { scf.yield } case 1 { scf.yield } case 3 { scf.yield } default {}
  return
}

// -----

func.func @f(%i: index) {
  // expected-error@+1 {{has 1 case values, but 0 regions}}
  "scf.index_switch"(%i) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{no arguments, or just a token}}
  scf.execute_region { ^bb0(%x: i32): scf.yield }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error@+1 {{counts in index, but argument #0 of its body is i32}}
  "scf.for"(%i, %i, %i) ({ ^bb0(%k: i32): scf.yield }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%i: index) {
  // expected-error@+1 {{a type for each of the 2 carried values, but found 1}}
  %r = scf.for %k = %i to %i step %i iter_args(%a = %i, %b = %i) -> index {}
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{needs its 'before' region to end with 'scf.condition'}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @f(%i: index) {
  %zero = arith.constant 0 : index
  // expected-error@+1 {{needs positive steps, but step #0 is below 1}}
  scf.parallel (%k) = (%i) to (%i) step (%zero) {}
  return
}

// -----

func.func @f(%i: index) {
  %r = scf.parallel (%k) = (%i) to (%i) step (%i) init (%i) -> index {
    // expected-error@+1 {{needs region #0 to take two values of index}}
    scf.reduce(%k : index) { ^bb0(%a: index): scf.reduce.return %a : index }
  }
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{must map to units of a device, not to 1 : i64}}
  scf.forall (%k) in (4) {} {mapping = [1]}
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error@+1 {{has no token, so it must be inside}}
  scf.if %c { scf.break }
  return
}

// -----

func.func @f() {
  // expected-note@+1 {{runs once}}
  scf.execute_region {
  ^bb0(%t: token):
    // expected-error@+1 {{needs the token of a loop}}
    scf.continue [%t]
  }
  return
}

// -----

func.func @f(%c: i1) {
  scf.loop {
    // expected-note@+1 {{}}
    memref.alloca_scope {
      // expected-error@+1 {{memref.alloca_scope}}
      scf.if %c { scf.break }
    }
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-note@+1 {{}}
  %r = scf.loop -> i32 {
    // expected-error@+1 {{i32}}
    scf.break %c : i1
  }
  return
}

// -----

func.func @f(%c: i1) {
  scf.loop token(%t) {
    // expected-error@+1 {{token}}
    %u = arith.select %c, %t, %t : token
  }
  return
}

// -----

scf.execute_region {
  // expected-error@+1 {{must be inside a function}}
  scf.return
}
