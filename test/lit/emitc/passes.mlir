// RUN: dunlin-opt %s --form-expressions | FileCheck %s --check-prefix=FORM
// RUN: dunlin-opt %s --reconcile-unrealized-casts | FileCheck %s --check-prefix=CASTS
// RUN: dunlin-opt %s --convert-arith-to-emitc | FileCheck %s --check-prefix=ARITH
// RUN: dunlin-opt %s --cse | FileCheck %s --check-prefix=CSE
// RUN: dunlin-opt %s --convert-scf-to-emitc | FileCheck %s --check-prefix=SCF

// CSE-LABEL: @twice
// CSE-COUNT-2: load
emitc.func @twice(%p: !emitc.ptr<i32>) -> i32 {
  %place = dereference %p : !emitc.ptr<i32>
  %sum = expression %place : (!emitc.lvalue<i32>) -> i32 {
    %a = load %place : <i32>
    %b = load %place : <i32>
    %both = add %a, %b : (i32, i32) -> i32
    yield %both : i32
  }
  return %sum : i32
}

// The first load cannot move past the assignment; the second joins the sum.
// FORM-LABEL: @form
// FORM: %[[OLD:.*]] = expression %[[PLACE:.*]] : (!emitc.lvalue<i32>) -> i32
// FORM: assign
// FORM-NEXT: expression %[[OLD]], %[[PLACE]] :
// FORM-NEXT: load
// FORM-NEXT: add
// FORM-NEXT: yield
emitc.func @form(%p: !emitc.ptr<i32>, %a: i32) -> i32 {
  %place = dereference %p : !emitc.ptr<i32>
  %old = load %place : <i32>
  assign %a : i32 to %place : <i32>
  %new = load %place : <i32>
  %sum = add %old, %new : (i32, i32) -> i32
  return %sum : i32
}

// CASTS-LABEL: @casts
// CASTS-NEXT: %[[PARTS:.*]]:2 = builtin.unrealized_conversion_cast %arg0
// CASTS-NEXT: return %arg0, %[[PARTS]]#1
func.func @casts(%a: i64) -> (i64, i32) {
  %low, %high = builtin.unrealized_conversion_cast %a : i64 to i32, i32
  %real = builtin.unrealized_conversion_cast %low, %high : i32, i32 to f64
  %back = builtin.unrealized_conversion_cast %real : f64 to i64
  return %back, %high : i64, i32
}

// One value becomes two, and casts join them to the function, which stays.
// ARITH-LABEL: func.func @lanes
// ARITH-NEXT: %[[IN:.*]]:2 = builtin.unrealized_conversion_cast %arg0 : vector<2xf32> to f32, f32
// ARITH-NEXT: %[[A:.*]] = emitc.unary_minus %[[IN]]#0
// ARITH-NEXT: %[[B:.*]] = emitc.unary_minus %[[IN]]#1
// ARITH-NEXT: builtin.unrealized_conversion_cast %[[A]], %[[B]] : f32, f32 to vector<2xf32>
func.func @lanes(%v: vector<2xf32>) -> vector<2xf32> {
  %negated = arith.negf %v : vector<2xf32>
  return %negated : vector<2xf32>
}

// The step is known although its constant stays, so the loop need not count its trips.
// SCF-LABEL: func.func @counted
// SCF-NOT: dunlin_trips
// SCF: emitc.for
func.func @counted(%n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    vector.print %i : index
  }
  return
}
