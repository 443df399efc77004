// Recursion: 9,227,465 calls of 5 ops and 9,227,464 of 10.
// ops run: 138411965
func.func @fib(%arg0: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = arith.cmpi sle, %arg0, %c1_i32 : i32
  %1 = scf.if %0 -> (i32) {
    scf.yield %arg0 : i32
  } else {
    %2 = arith.subi %arg0, %c1_i32 : i32
    %3 = arith.subi %2, %c1_i32 : i32
    %4 = func.call @fib(%2) : (i32) -> i32
    %5 = func.call @fib(%3) : (i32) -> i32
    %6 = arith.addi %4, %5 : i32
    scf.yield %6 : i32
  }
  return %1 : i32
}
func.func @main() -> i32 {
  %c34_i32 = arith.constant 34 : i32
  %0 = call @fib(%c34_i32) : (i32) -> i32
  return %0 : i32
}
