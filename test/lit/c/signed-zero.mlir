// GCC gives -0.0 for each of these if it meets the whole sum in one expression.
// RUN: %both
func.func @show(%x: f64) {
  %bits = arith.bitcast %x : f64 to i64
  vector.print %bits : i64
  return
}

// CHECK-COUNT-7: 0
func.func @sums(%i: i32, %x: f64, %no: i1) {
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %converted = arith.sitofp %i : i32 to f64
  %a = arith.subf %zero, %converted : f64
  call @show(%a) : (f64) -> ()

  %size = math.absf %x : f64
  %b = arith.subf %zero, %size : f64
  call @show(%b) : (f64) -> ()

  %chosen = arith.select %no, %one, %zero : f64
  %c = arith.subf %zero, %chosen : f64
  call @show(%c) : (f64) -> ()

  %unsigned = arith.uitofp %i : i32 to f64
  %negated = arith.negf %unsigned : f64
  %d = arith.addf %negated, %zero : f64
  call @show(%d) : (f64) -> ()

  %again = arith.sitofp %i : i32 to f64
  %scaled = arith.mulf %again, %one : f64
  %e = arith.subf %zero, %scaled : f64
  call @show(%e) : (f64) -> ()

  %worked_out = arith.subf %one, %one : f64
  %once_more = arith.sitofp %i : i32 to f64
  %f = arith.subf %worked_out, %once_more : f64
  call @show(%f) : (f64) -> ()

  %nothing = arith.xori %i, %i : i32
  %hidden = arith.sitofp %nothing : i32 to f64
  %last = arith.sitofp %i : i32 to f64
  %g = arith.subf %hidden, %last : f64
  call @show(%g) : (f64) -> ()
  return
}

func.func @main() {
  %i = arith.constant 0 : i32
  %x = arith.constant 0.0 : f64
  %no = arith.constant false
  call @sums(%i, %x, %no) : (i32, f64, i1) -> ()
  return
}
