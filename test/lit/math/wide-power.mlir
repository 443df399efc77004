// RUN: dunlin-run %s -e power 3 5 | FileCheck %s --check-prefix=SMALL
// RUN: dunlin-run %s -e power -1 -7 | FileCheck %s --check-prefix=NEGATIVE
// RUN: not dunlin-run %s -e power 3 0xFFFFFFFFFFFFFFFFFF 2>&1 | FileCheck %s --check-prefix=REFUSED
// SMALL: 243
// NEGATIVE: -1
// REFUSED: error: 'math.ipowi' op cannot be run: its operands are too large to work with
func.func @power(%base: i500000, %exponent: i500000) -> i500000 {
  %power = math.ipowi %base, %exponent : i500000
  return %power : i500000
}
