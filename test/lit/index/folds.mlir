// RUN: dunlin-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @wraps_alike(
// CHECK-NEXT: %idx4294967296 = index.constant 4294967296
// CHECK-NEXT: return %idx4294967296 : index
func.func @wraps_alike() -> index {
  %k0 = arith.constant 4294967295 : index
  %k1 = arith.constant 1 : index
  %0 = index.add %k0, %k1
  return %0 : index
}

// CHECK-LABEL: @identities(
// CHECK-NEXT: return %arg0 : index
func.func @identities(%x: index) -> index {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %k2 = arith.constant 0 : index
  %0 = index.add %k0, %x
  %1 = index.mul %0, %k1
  %2 = index.sub %1, %k2
  return %2 : index
}

// CHECK-LABEL: @quotient(
// CHECK-NEXT: %idx-4 = index.constant -4
// CHECK-NEXT: return %idx-4 : index
func.func @quotient() -> index {
  %k0 = arith.constant -7 : index
  %k1 = arith.constant 2 : index
  %0 = index.floordivs %k0, %k1
  return %0 : index
}

// CHECK-LABEL: @quotient_differs(
// CHECK-NEXT: %c4294967296 = arith.constant 4294967296 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %0 = index.divu %c4294967296, %c2
// CHECK-NEXT: return %0 : index
func.func @quotient_differs() -> index {
  %k0 = arith.constant 4294967296 : index
  %k1 = arith.constant 2 : index
  %0 = index.divu %k0, %k1
  return %0 : index
}

// CHECK-LABEL: @shift_differs(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c32 = arith.constant 32 : index
// CHECK-NEXT: %0 = index.shl %c1, %c32
// CHECK-NEXT: return %0 : index
func.func @shift_differs() -> index {
  %k0 = arith.constant 1 : index
  %k1 = arith.constant 32 : index
  %0 = index.shl %k0, %k1
  return %0 : index
}

// CHECK-LABEL: @merged(
// CHECK-NEXT: %idx5 = index.constant 5
// CHECK-NEXT: %0 = index.maxs %arg0, %idx5
// CHECK-NEXT: return %0 : index
func.func @merged(%x: index) -> index {
  %k0 = arith.constant 1 : index
  %k1 = arith.constant 5 : index
  %0 = index.maxs %x, %k0
  %1 = index.maxs %0, %k1
  return %1 : index
}

// CHECK-LABEL: @merging_differs(
// CHECK-NEXT: %c4294967296 = arith.constant 4294967296 : index
// CHECK-NEXT: %c5 = arith.constant 5 : index
// CHECK-NEXT: %0 = index.maxs %arg0, %c4294967296
// CHECK-NEXT: %1 = index.maxs %0, %c5
// CHECK-NEXT: return %1 : index
func.func @merging_differs(%x: index) -> index {
  %k0 = arith.constant 4294967296 : index
  %k1 = arith.constant 5 : index
  %0 = index.maxs %x, %k0
  %1 = index.maxs %0, %k1
  return %1 : index
}

// CHECK-LABEL: @cast(
// CHECK-NEXT: %idx-8 = index.constant -8
// CHECK-NEXT: return %idx-8 : index
func.func @cast() -> index {
  %k0 = arith.constant -8 : i16
  %0 = index.casts %k0 : i16 to index
  return %0 : index
}

// CHECK-LABEL: @comparison(
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: return %true : i1
func.func @comparison() -> i1 {
  %k0 = arith.constant 1 : index
  %k1 = arith.constant 2 : index
  %0 = index.cmp ult(%k0, %k1)
  return %0 : i1
}

// CHECK-LABEL: @comparison_differs(
// CHECK-NEXT: %c4294967296 = arith.constant 4294967296 : index
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %0 = index.cmp eq(%c4294967296, %c0)
// CHECK-NEXT: return %0 : i1
func.func @comparison_differs() -> i1 {
  %k0 = arith.constant 4294967296 : index
  %k1 = arith.constant 0 : index
  %0 = index.cmp eq(%k0, %k1)
  return %0 : i1
}

// CHECK-LABEL: @compare_self(
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: return %true : i1
func.func @compare_self(%x: index) -> i1 {
  %0 = index.cmp sle(%x, %x)
  return %0 : i1
}

// CHECK-LABEL: @compare_maximum(
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: return %true : i1
func.func @compare_maximum(%x: index) -> i1 {
  %k0 = arith.constant 1 : index
  %k1 = arith.constant 0 : index
  %0 = index.maxs %x, %k0
  %1 = index.cmp ugt(%0, %k1)
  return %1 : i1
}

// CHECK-LABEL: @compare_minimum(
// CHECK-NEXT: %false = index.bool.constant false
// CHECK-NEXT: return %false : i1
func.func @compare_minimum(%x: index) -> i1 {
  %k0 = arith.constant 4 : index
  %k1 = arith.constant 5 : index
  %0 = index.minu %x, %k0
  %1 = index.cmp eq(%0, %k1)
  return %1 : i1
}

// CHECK-LABEL: @difference_is_zero(
// CHECK-NEXT: %0 = index.cmp eq(%arg0, %arg1)
// CHECK-NEXT: return %0 : i1
func.func @difference_is_zero(%x: index, %y: index) -> i1 {
  %k0 = arith.constant 0 : index
  %0 = index.sub %x, %y
  %1 = index.cmp eq(%0, %k0)
  return %1 : i1
}

// CHECK-LABEL: @difference_may_wrap(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %0 = index.sub %arg0, %arg1
// CHECK-NEXT: %1 = index.cmp slt(%0, %c0)
// CHECK-NEXT: return %1 : i1
func.func @difference_may_wrap(%x: index, %y: index) -> i1 {
  %k0 = arith.constant 0 : index
  %0 = index.sub %x, %y
  %1 = index.cmp slt(%0, %k0)
  return %1 : i1
}
