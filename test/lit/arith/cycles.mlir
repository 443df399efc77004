// Rewrites that look through an op do not chase a cycle of a graph region for ever.
// RUN: dunlin-opt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

%zero = arith.constant 0 : i32
%one = arith.constant 1 : i32
%step = index.constant 1

%outside = arith.addi %a, %one : i32
%a = arith.addi %b, %one : i32
%b = arith.addi %c, %one : i32
%c = arith.addi %a, %one : i32
// CHECK: "keep.sums"
"keep.sums"(%outside) : (i32) -> ()

// CHECK: %[[SAME:.*]] = arith.ori %[[SAME]], %c0_i32
// CHECK: "keep.same"(%[[SAME]])
%same = arith.ori %same, %zero : i32
"keep.same"(%same) : (i32) -> ()

%x = arith.bitcast %y : f32 to i32
%y = arith.bitcast %x : i32 to f32
%again = arith.bitcast %x : i32 to f32
// CHECK: "keep.casts"
"keep.casts"(%again) : (f32) -> ()

// CHECK: %[[SIZE:.*]] = index.add %[[SIZE]], %idx1
// CHECK: index.add %[[SIZE]], %idx1
%size = index.add %size, %step
%larger = index.add %size, %step
"keep.sizes"(%larger) : (index) -> ()
