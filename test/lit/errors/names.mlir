// RUN: dunlin-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{'%x' is not defined}}
"t.use"(%x) : (i32) -> ()

// -----

// expected-note @+1 {{first defined here}}
%x = "t.make"() : () -> i32
// expected-error @+1 {{'%x' is already defined}}
%x = "t.make"() : () -> i32

// -----

// expected-note @+1 {{it is defined here}}
%x = "t.make"() : () -> i32
// expected-error @+1 {{'%x' has the type f32 here, but i32 where it is defined}}
"t.use"(%x) : (f32) -> ()

// -----

// expected-note @+1 {{it is first used here}}
"t.use"(%x) : (f32) -> ()
// expected-error @+1 {{'%x' has the type i32 here, but f32 where it is first used}}
%x = "t.make"() : () -> i32

// -----

%x:2 = "t.make"() : () -> (i32, i32)
// expected-error @+1 {{'%x' has no #2: it names 2 values}}
"t.use"(%x#2) : (i32) -> ()

// -----

// expected-error @+1 {{has 2 results here, but 1 is named}}
%x = "t.make"() : () -> (i32, i32)

// -----

// expected-error @+1 {{this region has no block '^b'}}
"t.hold"() ({ "t.jump"()[^b] : () -> () }) : () -> ()

// -----

// expected-error @+1 {{this region already has a block '^a'}}
"t.hold"() ({ ^a: ^a: }) : () -> ()

// -----

// expected-error @+1 {{takes no label}}
func.func @f(%a: i32) { ^entry: return }

// -----

// expected-error @+1 {{the location '#nowhere' is never defined}}
"t.op"() : () -> () loc(#nowhere)

// -----

// expected-error @+1 {{expected a location, but this is 1 : i64}}
"t.op"() : () -> () loc(#one)
#one = 1

// -----

#a = 1
// expected-error @+1 {{the alias '#a' is already defined}}
#a = 2
