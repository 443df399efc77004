// Mixed arithmetic: ten million iterations of 11 ops.
// ops run: 110000000
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7_i32 = arith.constant 7 : i32
  %c10000000 = arith.constant 10000000 : index
  %0 = scf.for %arg0 = %c0 to %c10000000 step %c1 iter_args(%arg1 = %c7_i32) -> (i32) {
    %1 = affine.apply affine_map<(d0) -> (d0 * 3 + 1)>(%arg0)
    %2 = arith.index_cast %1 : index to i32
    %3 = arith.muli %arg1, %c7_i32 : i32
    %4 = arith.remsi %2, %c7_i32 : i32
    %5 = arith.addi %2, %4 overflow<nsw> : i32
    %6 = arith.cmpi slt, %3, %5 : i32
    %7 = arith.select %6, %5, %3 : i32
    %8 = arith.sitofp %4 : i32 to f32
    %9 = arith.fptosi %8 : f32 to i32
    %10 = arith.xori %7, %9 : i32
    scf.yield %10 : i32
  }
  return %0 : i32
}
