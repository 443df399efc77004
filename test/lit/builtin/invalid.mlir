// RUN: dunlin-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{whose name lacks a dialect's prefix}}
module attributes {plain} {}

// -----

// expected-error @+1 {{needs at least one result}}
"builtin.unrealized_conversion_cast"() : () -> ()
