// An access to a poison memref that is never reached is still valid C.
// RUN: dunlin-run --native %s | FileCheck %s

// CHECK: 7
func.func @get(%wanted: i1, %i: index) -> i32 {
  %result = scf.if %wanted -> i32 {
    %nothing = ub.poison : memref<4xi32>
    %element = memref.load %nothing[%i] : memref<4xi32>
    scf.yield %element : i32
  } else {
    %seven = arith.constant 7 : i32
    scf.yield %seven : i32
  }
  return %result : i32
}

func.func @main() {
  %false = arith.constant false
  %one = arith.constant 1 : index
  %result = call @get(%false, %one) : (i1, index) -> i32
  vector.print %result : i32
  return
}
