// A power that would take hours to fold is left alone.
// RUN: dunlin-opt %s --canonicalize | FileCheck %s

// CHECK: math.ipowi
func.func @wide() -> i8 {
  %base = arith.constant -3 : i500000
  %one = arith.constant 1 : i500000
  %exponent = arith.shrui %base, %one : i500000
  %power = math.ipowi %base, %exponent : i500000
  %low = arith.trunci %power : i500000 to i8
  return %low : i8
}
