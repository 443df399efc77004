// REQUIRES: ffi
// RUN: split-file %s %t && cc -shared -fPIC %t/library.c -o %t.so
// RUN: dunlin-run %t/main.mlir --shared-libs=%t.so | FileCheck %s --match-full-lines
// RUN: not dunlin-run %t/main.mlir 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: 'func.call' op calls @count_up, which has no body and is in no library that is loaded
// RUN: not dunlin-run %t/main.mlir --shared-libs=%t.absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: error: cannot load a library: {{.*}}.absent

//--- main.mlir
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

//--- library.c
// Functions in both of upstream's conventions for a memref.
#include <stdint.h>

typedef struct Row {
  int32_t *allocated, *aligned;
  int64_t offset, size, stride;
} Row;

void count_up(int32_t *allocated, int32_t *aligned, int64_t offset, int64_t size, int64_t stride) {
  for (int64_t i = 0; i < size; i++)
    aligned[offset + i * stride] = (int32_t)i + 1;
}

int32_t _mlir_ciface_total(const Row *row) {
  int32_t sum = 0;
  for (int64_t i = 0; i < row->size; i++)
    sum += row->aligned[row->offset + i * row->stride];
  return sum;
}
