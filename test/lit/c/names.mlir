// RUN: %both
// RUN: dunlin-translate --mlir-to-c --line-directives %s -o %t.lines.c && %cc -fsyntax-only %t.lines.c
// RUN: FileCheck %s --check-prefix=LINES < %t.lines.c
// Names and strings stay text, whatever C would make of them.
memref.global "private" @errno : memref<i32> = dense<5>
func.func private @putchar(i32) -> i32
func.func private @sqrtf(f32) -> f32

// LINES: #line [[@LINE+2]] "{{.*}}names.mlir"
// LINES-NEXT: int32_t a__b(int32_t while_1) {
func.func @"a*/b"(%while: i32) -> i32 {
  %int32_t = func.call @int(%while) : (i32) -> i32
  %free = func.call @a__b(%int32_t) : (i32) -> i32
  %printf = arith.muli %free, %int32_t : i32
  return %printf : i32
}
func.func @int(%__x: i32) -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.store %__x, %m[] : memref<i32>
  %dunlin_allocate = func.call @free(%m) : (memref<i32>) -> i32
  memref.dealloc %m : memref<i32>
  return %dunlin_allocate : i32
}
func.func private @a__b(%int: i32) -> i32 {
  return %int : i32
}
func.func private @free(%m: memref<i32>) -> i32 {
  %x = memref.load %m[] : memref<i32>
  return %x : i32
}
module @inner {
  func.func @int() {
    return
  }
}

func.func private @main() {
  %errno = memref.get_global @errno : memref<i32>
  %x = memref.load %errno[] : memref<i32>
  %y = func.call @"a*/b"(%x) : (i32) -> i32
  // CHECK: 25
  vector.print %y : i32
  // CHECK-NEXT: %s ??/ "*/\ é1
  vector.print str "%s ??/ \"*/\\ é1\n"
  %f = arith.sitofp %y : i32 to f32
  %root = func.call @sqrtf(%f) : (f32) -> f32
  // CHECK-NEXT: 5
  vector.print %root : f32
  return
}
