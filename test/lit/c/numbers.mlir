// RUN: %both
// tcc keeps the sign of an int8_t that is cast straight to uint16_t.
// RUN: FileCheck %s --check-prefix=TWO-CASTS <%t.c
// Operands are arguments, so that C computes each result.
func.func @integers(%least: i64, %minus: i64, %odd: i7, %wide: i128, %true: i1, %false: i1) {
  %wrapped = arith.addi %least, %minus : i64
  // CHECK: 9223372036854775807
  vector.print %wrapped : i64
  %rest = arith.remsi %least, %minus : i64
  // CHECK-NEXT: 0
  vector.print %rest : i64
  %unused_poison = arith.shli %least, %minus : i64
  %chosen = arith.select %true, %least, %unused_poison : i64
  // CHECK-NEXT: -9223372036854775808
  vector.print %chosen : i64
  %low, %high = arith.mului_extended %minus, %minus : i64
  // CHECK-NEXT: -2
  vector.print %high : i64
  %square = arith.muli %odd, %odd : i7
  // CHECK-NEXT: -60
  vector.print %square : i7
  %zeros = math.ctlz %odd : i7
  // CHECK-NEXT: 1
  vector.print %zeros : i7
  %product = arith.muli %wide, %wide : i128
  // CHECK-NEXT: 100000000000000000000000000
  vector.print %product : i128
  %less = arith.cmpi slt, %true, %false : i1
  // CHECK-NEXT: 1
  vector.print %less : i1
  %byte = arith.trunci %minus : i64 to i8
  %short = arith.extsi %byte : i8 to i16
  %natural = arith.extui %short : i16 to i32
  // CHECK-NEXT: 65535
  // TWO-CASTS: (uint16_t)(int16_t)
  vector.print %natural : i32
  %small = arith.sitofp %least : i64 to bf16
  // CHECK-NEXT: -9.22337e+18
  vector.print %small : bf16
  %large = arith.uitofp %minus : i64 to bf16
  // CHECK-NEXT: 1.84467e+19
  vector.print %large : bf16
  return
}

func.func @floats(%nan: f32, %zero: f32, %half: f16, %huge: f64, %true: i1) {
  %negative = arith.negf %zero : f32
  %least = arith.minimumf %zero, %negative : f32
  // CHECK-NEXT: -0
  vector.print %least : f32
  %loses = arith.maxnumf %nan, %zero : f32
  // CHECK-NEXT: 0
  vector.print %loses : f32
  %bits = arith.bitcast %nan : f32 to i32
  // CHECK-NEXT: 2143289345
  vector.print %bits : i32
  %one = arith.constant 1.0 : f16
  %tie = arith.addf %half, %one : f16
  // CHECK-NEXT: 2048
  vector.print %tie : f16
  %brain = arith.truncf %huge toward_zero : f64 to bf16
  // CHECK-NEXT: 3.38953e+38
  vector.print %brain : bf16
  %poison = arith.fptosi %huge : f64 to i32
  %safe = arith.select %true, %bits, %poison : i32
  // CHECK-NEXT: 2143289345
  vector.print %safe : i32
  %long = arith.extf %huge : f64 to f80
  %third = arith.constant 0.25 : f80
  %scaled = arith.mulf %long, %third : f80
  %back = arith.truncf %scaled : f80 to f64
  // CHECK-NEXT: 2.5e+299
  vector.print %back : f64
  %wide_half = arith.extf %half : f16 to f80
  %whole = arith.fptosi %wide_half : f80 to i32
  // CHECK-NEXT: 2048
  vector.print %whole : i32
  // Its first seven digits give it through a double, but are nearer to the float below.
  %awkward = arith.constant 0x15AE43FE : f32
  %same = arith.bitcast %awkward : f32 to i32
  // CHECK-NEXT: 363742206
  vector.print %same : i32
  return
}

func.func @main() {
  %least = arith.constant -9223372036854775808 : i64
  %minus = arith.constant -1 : i64
  %odd = arith.constant 50 : i7
  %wide = arith.constant 10000000000000 : i128
  %true = arith.constant true
  %false = arith.constant false
  func.call @integers(%least, %minus, %odd, %wide, %true, %false) : (i64, i64, i7, i128, i1, i1) -> ()
  %nan = arith.constant 0x7FC00001 : f32
  %zero = arith.constant 0.0 : f32
  %half = arith.constant 2048.0 : f16
  %huge = arith.constant 1.0e300 : f64
  func.call @floats(%nan, %zero, %half, %huge, %true) : (f32, f32, f16, f64, i1) -> ()
  return
}
