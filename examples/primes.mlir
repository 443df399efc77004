// What a simple front end makes of:
//
//   int smallest_factor(int n) {
//     int d = 2;
//     while (1) { if (d * d > n) break; if (n % d == 0) return d; d = d + 1; }
//     return n;
//   }
func.func @smallest_factor(%n: i32) -> i32 {
  %d = memref.alloca() : memref<i32>
  %two = arith.constant 2 : i32
  memref.store %two, %d[] : memref<i32>
  scf.loop {
    %divisor = memref.load %d[] : memref<i32>
    %square = arith.muli %divisor, %divisor overflow<nsw> : i32
    %past = arith.cmpi sgt, %square, %n : i32
    scf.if %past { scf.break }
    %rest = arith.remsi %n, %divisor : i32
    %zero = arith.constant 0 : i32
    %divides = arith.cmpi eq, %rest, %zero : i32
    scf.if %divides { scf.return %divisor : i32 }
    %again = memref.load %d[] : memref<i32>
    %one = arith.constant 1 : i32
    %next = arith.addi %again, %one overflow<nsw> : i32
    memref.store %next, %d[] : memref<i32>
    scf.continue
  }
  return %n : i32
}

func.func @main() {
  %n = arith.constant 8633 : i32
  %factor = func.call @smallest_factor(%n) : (i32) -> i32
  vector.print %factor : i32
  return
}
