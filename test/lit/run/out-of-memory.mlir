// REQUIRES: unsanitized
// RUN: (ulimit -v 300000; not dunlin-run %s -e recurse) 2>&1 | FileCheck %s --check-prefix=FRAMES
// RUN: (ulimit -v 300000; not dunlin-run %s -e allocate) 2>&1 | FileCheck %s --check-prefix=MEMREF

// FRAMES: error: out of memory
func.func @recurse() {
  %ballast = arith.constant dense<1> : vector<64xi64>
  call @recurse() : () -> ()
  return
}

// MEMREF: error: 'memref.alloc' op runs out of memory: it needs 1000000000 bytes
func.func @allocate() {
  %large = memref.alloc() : memref<1000000000xi8>
  return
}
