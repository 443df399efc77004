// RUN: dunlin-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{may have only a-z, 0-9 and '_'}}
irdl.dialect @Upper
// -----
// expected-error @+1 {{starts with a letter}}
irdl.dialect @"1st"
// -----
// expected-error @+1 {{starts with '_' or has two in a row}}
irdl.dialect @d { irdl.operation @a__b }
// -----
// expected-error @+2 {{has two 'irdl.operands'}}
// expected-note @+1 {{the second}}
irdl.dialect @d { irdl.operation @o { irdl.operands() irdl.operands() } }
// -----
// expected-error @+1 {{has the name 'a' twice}}
irdl.dialect @d { irdl.type @t { %0 = irdl.any irdl.parameters(a: %0, a: %0) } }
// -----
// expected-error @+1 {{'a' in both 'irdl.operands' and 'irdl.results'}}
irdl.dialect @d { irdl.operation @o { %0 = irdl.any irdl.operands(a: %0) irdl.results(a: %0) } }
// -----
// expected-error @+1 {{as many items in 'names' as it has constraints: 0, not 1}}
irdl.dialect @d { irdl.type @t { "irdl.parameters"() <{names = ["a"]}> : () -> () } }
// -----
// expected-error @+1 {{write it as @dialect::@name}}
irdl.dialect @d { irdl.type @t { %0 = irdl.base @t } }
// -----
// expected-error @+1 {{is an 'irdl.operation' and not a type or attribute}}
irdl.dialect @d { irdl.operation @o { %0 = irdl.parametric @d::@o<> } }
// -----
// expected-error @+1 {{either a reference or a name}}
irdl.dialect @d { irdl.type @t { %0 = irdl.base } }
// -----
// expected-error @+1 {{starts with '!' or '#'}}
irdl.dialect @d { irdl.type @t { %0 = irdl.base "builtin.f32" } }
// -----
// expected-error @+1 {{at least one constraint}}
irdl.dialect @d { irdl.type @t { %0 = irdl.any_of() } }
// -----
// expected-error @+1 {{one block or more}}
irdl.dialect @d { irdl.operation @o { %0 = irdl.region with size 0 } }
