// RUN: dunlin-opt --canonicalize --mlir-print-local-scope %s | FileCheck %s
// RUN: dunlin-opt --canonicalize %s -o %t && dunlin-opt --canonicalize %t | diff %t -

func.func private @use(index)

// CHECK-LABEL: @compose
func.func @compose(%m: memref<?x?xf32>, %n: index, %x: f32) {
  %three = arith.constant 3 : index
  // CHECK-NEXT: affine.for %[[I:.*]] = 3 to affine_map<()[s0] -> (s0 * 2)>()[%arg1] {
  %end = affine.apply affine_map<(d) -> (d * 2)>(%n)
  affine.for %i = %three to %end {
    %a = affine.apply affine_map<(i, n) -> (i + n)>(%i, %n)
    %b = affine.apply affine_map<(a, i, c) -> (a * 2 - i + c)>(%a, %i, %three)
    // CHECK-NEXT: affine.store %arg2, %arg0[%[[I]] + symbol(%arg1) * 2 + 3, symbol(%arg1)]
    affine.store %x, %m[%b, %a - %i] : memref<?x?xf32>
  }
  return
}

// CHECK-LABEL: @fold_apply
func.func @fold_apply() -> (index, index) {
  // CHECK-DAG: %[[Q:.*]] = arith.constant -4 : index
  // CHECK-DAG: %[[P:.*]] = ub.poison : index
  // CHECK: return %[[Q]], %[[P]]
  %a = arith.constant -7 : index
  %zero = arith.constant 0 : index
  %q = affine.apply affine_map<(d) -> (d floordiv 2)>(%a)
  %p = affine.apply affine_map<(d)[s] -> (d mod s)>(%a)[%zero]
  return %q, %p : index, index
}

// CHECK-LABEL: @ranges
func.func @ranges(%m: memref<?x?x?xf32>, %x: f32) {
  affine.for %i = 0 to 64 step 8 {
    // CHECK: affine.for %[[J:.*]] = 0 to 8 {
    affine.for %j = 0 to min affine_map<(i) -> (8, 64 - i)>(%i) {
      // CHECK-NEXT: affine.store %arg1, %arg0[%{{.*}} floordiv 8, %[[J]], 0]
      affine.store %x, %m[(%i + %j) floordiv 8, (%i + %j) mod 8, %i mod 4] : memref<?x?x?xf32>
    }
  }
  return
}

// The remainder comes round to 0, so it may be the lesser.
// CHECK-LABEL: @remainder_wraps
func.func @remainder_wraps() {
  affine.for %i = 3 to 6 {
    // CHECK: to min affine_map<(d0) -> (d0 mod 4, 2)>
    affine.for %j = 0 to min affine_map<(i) -> (i mod 4, 2)>(%i) {
      func.call @use(%j) : (index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @square_of_a_counter
func.func @square_of_a_counter() {
  %zero = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    // CHECK: arith.muli %[[I:.*]], %[[I]]
    %same = arith.addi %i, %zero : index
    %square = affine.apply affine_map<(d)[s] -> (d * s)>(%i)[%same]
    func.call @use(%square) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @extremes
func.func @extremes(%a: index, %b: index) -> (index, index) {
  // CHECK-NEXT: affine.min affine_map<()[s0, s1] -> (4, s1 + 1, s0)>()[%arg0, %arg1]
  %inner = affine.min affine_map<()[s] -> (s + 1, 4)>()[%b]
  %least = affine.min affine_map<()[a, b] -> (a, b, a)>()[%a, %inner]
  // CHECK-NEXT: return %0, %arg1
  %only = affine.max affine_map<(d)[s] -> (s)>(%a)[%b]
  return %least, %only : index, index
}

// CHECK-LABEL: @empty_loops
func.func @empty_loops(%a: i8, %b: i8, %n: index) -> (i8, i8, i8, i8) {
  %never = affine.for %i = 4 to 4 iter_args(%x = %a) -> i8 { affine.yield %b : i8 }
  %far = affine.for %i = -9223372036854775807 to 9223372036854775807 iter_args(%x = %a) -> i8 {
    affine.yield %b : i8
  }
  %once:2 = affine.for %i = 0 to 1 iter_args(%x = %a, %y = %b) -> (i8, i8) {
    affine.yield %y, %x : i8, i8
  }
  // CHECK-NEXT: %[[MAYBE:.*]] = affine.for %{{.*}} = 0 to %arg2
  %maybe = affine.for %i = 0 to %n iter_args(%x = %a) -> i8 { affine.yield %b : i8 }
  // CHECK: return %arg0, %arg1, %arg1, %[[MAYBE]]
  return %never, %far, %once#0, %maybe : i8, i8, i8, i8
}

// CHECK-LABEL: @conditions
func.func @conditions(%n: index) {
  // CHECK-NEXT: call @use(%arg0)
  affine.if affine_set<() : (0 == 0)>() { func.call @use(%n) : (index) -> () }
  affine.if affine_set<() : (1 == 0)>() { func.call @use(%n) : (index) -> () }
  // CHECK-NEXT: affine.if affine_set<()[s0] : (s0 - 2 >= 0)>()[%arg0] {
  // CHECK-NOT: else
  %less = affine.apply affine_map<(d) -> (d - 2)>(%n)
  affine.if affine_set<(d) : (d >= 0)>(%less) { func.call @use(%n) : (index) -> () } else {}
  // CHECK: affine.parallel (%{{.*}}) = (0) to (symbol(%arg0) - 2)
  affine.parallel (%i) = (0) to (%less) { func.call @use(%i) : (index) -> () }
  return
}

memref.global constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>

// CHECK-LABEL: @loads
func.func @loads(%m: memref<4xi32>) -> (i32, i32, i32) {
  // CHECK: %[[THREE:.*]] = arith.constant 3 : i32
  %table = memref.get_global @table : memref<2x2xi32>
  %inside = affine.load %table[1, 0] : memref<2x2xi32>
  // CHECK: affine.load %{{.*}}[0, 2]
  %outside = affine.load %table[0, 2] : memref<2x2xi32>
  // CHECK: affine.load %arg0[1] : memref<4xi32>
  %cast = memref.cast %m : memref<4xi32> to memref<?xi32>
  %direct = affine.load %cast[1] : memref<?xi32>
  // CHECK: return %[[THREE]]
  return %inside, %outside, %direct : i32, i32, i32
}

// CHECK-LABEL: @fold_bases
func.func @fold_bases() -> (index, index, index) {
  // CHECK: return %c-2, %c3, %c1
  %linear = arith.constant -5 : index
  %four = arith.constant 4 : index
  %d:2 = affine.delinearize_index %linear into (%four) : index, index
  %l = affine.linearize_index [%d#0, %d#1] by (1) : index
  return %d#0, %d#1, %l : index, index, index
}

// CHECK-LABEL: @unit_sizes
func.func @unit_sizes(%i: index, %j: index) -> (index, index, index) {
  // CHECK: %[[D:.*]]:2 = affine.delinearize_index %arg0 into (3) : index, index
  %d:3 = affine.delinearize_index %i into (1, 3) : index, index, index
  // CHECK: %[[L:.*]] = affine.linearize_index disjoint [%arg0, %arg1] by (2, 3) : index
  %l = affine.linearize_index disjoint [%d#1, %i, %j, %j] by (5, 2, 1, 3) : index
  // CHECK: return %c0, %[[D]]#1, %[[L]]
  return %d#1, %d#2, %l : index, index, index
}

// CHECK-LABEL: @split_what_was_joined
func.func @split_what_was_joined(%i: index, %j: index) -> (index, index, index, index, index) {
  %l = affine.linearize_index disjoint [%i, %j] by (2, 8) : index
  %same:2 = affine.delinearize_index %l into (8) : index, index
  // CHECK-NEXT: %[[D:.*]]:2 = affine.delinearize_index %arg1 into (2, 4)
  %finer:3 = affine.delinearize_index %l into (2, 2, 4) : index, index, index
  // CHECK-NEXT: return %arg0, %arg1, %arg0, %[[D]]#0, %[[D]]#1
  return %same#0, %same#1, %finer#0, %finer#1, %finer#2 : index, index, index, index, index
}

// CHECK-LABEL: @join_what_was_split
func.func @join_what_was_split(%i: index, %j: index) -> (index, index, index) {
  %a:2 = affine.delinearize_index %i into (2, 4) : index, index
  %whole = affine.linearize_index [%a#0, %a#1] by (2, 4) : index
  // CHECK-NEXT: %[[SUM:.*]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg0]
  %sum = affine.apply affine_map<(a, b) -> (a * 4 + b + 1)>(%a#0, %a#1)
  // CHECK-NEXT: %[[B:.*]]:2 = affine.delinearize_index %arg1 into (2, 12)
  %b:3 = affine.delinearize_index %j into (2, 3, 4) : index, index, index
  // CHECK-NEXT: %[[PART:.*]] = affine.linearize_index [%arg0, %[[B]]#1] by (12)
  %part = affine.linearize_index [%i, %b#1, %b#2] by (3, 4) : index
  // CHECK-NEXT: return %arg0, %[[SUM]], %[[PART]]
  return %whole, %sum, %part : index, index, index
}
