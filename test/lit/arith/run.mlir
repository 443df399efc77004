// The ops whose meaning is more than a DunArithmetic.
// RUN: dunlin-run %s | FileCheck %s --match-full-lines
// RUN: not dunlin-run %s -e poisoned_choice 2>&1 | FileCheck %s --check-prefix=POISON
// RUN: not dunlin-run %s -e dead_end 2>&1 | FileCheck %s --check-prefix=REACHED

func.func @main() {
  %true = arith.constant true
  %seven = arith.constant 7 : i32
  %poison = ub.poison : i32
  %chosen = arith.select %true, %seven, %poison : i32
  // CHECK: 7
  vector.print %chosen : i32

  %mask = arith.constant dense<[true, false]> : vector<2xi1>
  %a = arith.constant dense<[1, 2]> : vector<2xi32>
  %b = arith.constant dense<[3, 4]> : vector<2xi32>
  %mixed = arith.select %mask, %a, %b : vector<2xi1>, vector<2xi32>
  // CHECK-NEXT: ( 1, 4 )
  vector.print %mixed : vector<2xi32>

  %size = index.sizeof
  // CHECK-NEXT: size ( 64, 7 )
  vector.print punctuation <newline> str "size "
  vector.print punctuation <open>
  vector.print %size : index punctuation <comma>
  vector.print %seven : i32 punctuation <no_punctuation>
  vector.print punctuation <close>
  vector.print punctuation <newline>

  %twelve = arith.constant 12.0 : f32
  %eight = arith.constant 8.0 : f8E8M0FNU
  %small = arith.scaling_truncf %twelve, %eight : f32, f8E8M0FNU to f4E2M1FN
  %plain = arith.extf %small : f4E2M1FN to f32
  %scaled = arith.scaling_extf %small, %eight : f4E2M1FN, f8E8M0FNU to f32
  // CHECK-NEXT: 1.5
  vector.print %plain : f32
  // CHECK-NEXT: 12
  vector.print %scaled : f32
  return
}

func.func @poisoned_choice() {
  %condition = ub.poison : i1
  %one = arith.constant 1 : i32
  %chosen = arith.select %condition, %one, %one : i32
  // POISON: run.mlir:[[@LINE+1]]:3: error: {{.*}}poison
  vector.print %chosen : i32
  return
}

func.func @dead_end() {
  // REACHED: run.mlir:[[@LINE+1]]:3: error: 'ub.unreachable' op was reached
  ub.unreachable
}
