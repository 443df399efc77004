// A poison input spoils a result, and a poison divisor is a fault, both before and after lowering.
// RUN: dunlin-run %s -e dividend | FileCheck %s --check-prefix=FINE
// RUN: dunlin-opt %s --lower-affine | dunlin-run -e dividend | FileCheck %s --check-prefix=FINE
// RUN: not dunlin-run %s -e divisor 2>&1 | FileCheck %s --check-prefix=POISON
// RUN: not dunlin-run %s -e size 2>&1 | FileCheck %s --check-prefix=POISON
// RUN: not dunlin-run %s -e zero 2>&1 | FileCheck %s --check-prefix=ZERO

// FINE: 3
func.func @dividend() {
  %poison = ub.poison : index
  %three = arith.constant 3 : index
  %quotient = affine.apply affine_map<(a)[n] -> (a floordiv n)>(%poison)[%three]
  %digits:2 = affine.delinearize_index %poison into (%three) : index, index
  vector.print %three : index
  return
}

// POISON: error: 'affine.{{.*}}poison
func.func @divisor() {
  %poison = ub.poison : index
  %three = arith.constant 3 : index
  %least = affine.min affine_map<(a)[n] -> (a, a mod (n + 1))>(%three)[%poison]
  return
}

func.func @size() {
  %poison = ub.poison : index
  %three = arith.constant 3 : index
  %digits:2 = affine.delinearize_index %three into (%poison) : index, index
  return
}

// ZERO: error: 'affine.apply' op has a division or remainder
func.func @zero() {
  %poison = ub.poison : index
  %zero = arith.constant 0 : index
  %quotient = affine.apply affine_map<(a)[n] -> (a ceildiv n)>(%poison)[%zero]
  return
}
