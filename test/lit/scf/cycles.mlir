// In a graph region an op may use its own results. No pass may then hang or leave invalid IR.
// RUN: dunlin-opt %s --allow-unregistered-dialect --canonicalize | FileCheck %s
// RUN: dunlin-opt %s --allow-unregistered-dialect --lower-early-exits --lower-dataflow \
// RUN:   --convert-scf-to-cf --scf-for-to-while --scf-uplift-while-to-for | FileCheck %s

// CHECK: "test.use"
%true = arith.constant true
%zero = arith.constant 0 : index
%one = arith.constant 1 : index
%a = scf.if %true -> index { scf.yield %a : index } else { scf.yield %one : index }
%b = scf.for %i = %zero to %zero step %one iter_args(%x = %b) -> index { scf.yield %i : index }
%c = scf.for %i = %zero to %one step %one iter_args(%x = %c) -> index { scf.yield %x : index }
%d = scf.execute_region -> index { scf.yield %d : index }
%e = scf.if %e -> i1 { scf.yield %true : i1 } else { scf.yield %e : i1 }
%not = arith.xori %not, %true : i1
%f = scf.if %not -> index { scf.yield %one : index } else { scf.yield %g : index }
%g = scf.if %not -> index { scf.yield %f : index } else { scf.yield %zero : index }
%h = scf.loop -> index { scf.break %h : index }
%k = scf.parallel (%i) = (%zero) to (%one) step (%one) init (%k) -> index {
  scf.reduce(%i : index) { ^bb0(%x: index, %y: index): scf.reduce.return %x : index }
}
%l = dataflow.graph -> index { dataflow.yield %l : index }
"test.use"(%a, %b, %c, %d, %e, %f, %g, %h, %k, %l)
    : (index, index, index, index, i1, index, index, index, index, index) -> ()
