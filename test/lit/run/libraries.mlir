// REQUIRES: ffi
// RUN: cc -shared -fPIC %S/Inputs/library.c -o %t.so
// RUN: dunlin-run %s --shared-libs=%t.so | FileCheck %s --match-full-lines
// RUN: not dunlin-run %s 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: 'func.call' op calls @count_up, which has no body and is in no library that is loaded
// RUN: not dunlin-run %s --shared-libs=%t.absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: error: cannot load a library: {{.*}}.absent

func.func private @hypotf(f32, f32) -> f32
func.func private @ldexp(f64, i32) -> f64
func.func private @putchar(i32) -> i32
func.func private @count_up(memref<?xi32>)
func.func private @total(memref<?xi32>) -> i32 attributes {llvm.emit_c_interface}

func.func @main() {
  // CHECK: 5
  %three = arith.constant 3.0 : f32
  %four = arith.constant 4.0 : f32
  %five = call @hypotf(%three, %four) : (f32, f32) -> f32
  vector.print %five : f32

  // CHECK-NEXT: A0.75
  %letter = arith.constant 65 : i32
  %put = call @putchar(%letter) : (i32) -> i32
  %six = arith.constant 6.0 : f64
  %down = arith.constant -3 : i32
  %scaled = call @ldexp(%six, %down) : (f64, i32) -> f64
  vector.print %scaled : f64

  // CHECK-NEXT: 4
  // CHECK-NEXT: 10
  %n = arith.constant 4 : index
  %m = memref.alloc(%n) : memref<?xi32>
  call @count_up(%m) : (memref<?xi32>) -> ()
  %last = affine.load %m[3] : memref<?xi32>
  vector.print %last : i32
  %sum = call @total(%m) : (memref<?xi32>) -> i32
  vector.print %sum : i32
  return
}
