// A vector may be read past the end of its memory, as long as nothing depends on those elements.
// RUN: dunlin-run %s -e tail 2 | FileCheck %s
// RUN: not dunlin-run %s -e tail 3 2>&1 | FileCheck %s --check-prefix=POISON
// RUN: not dunlin-run %s -e tail 9 2>&1 | FileCheck %s --check-prefix=POISON
// RUN: not dunlin-run %s -e tail 2 --strict 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: not dunlin-run %s -e overwrite 2>&1 | FileCheck %s --check-prefix=WRITE
// CHECK: ( 3, 4, 0, 0 )
// POISON: error: 'vector.print' op is given poison
// STRICT: error: 'vector.load' op is out of bounds
// WRITE: error: 'vector.store' op is out of bounds
memref.global @numbers : memref<4xi32> = dense<[1, 2, 3, 4]>

func.func @tail(%first: index) {
  %numbers = memref.get_global @numbers : memref<4xi32>
  %read = vector.load %numbers[%first] : memref<4xi32>, vector<4xi32>
  %mask = arith.constant dense<[true, true, false, false]> : vector<4xi1>
  %zeros = arith.constant dense<0> : vector<4xi32>
  %kept = arith.select %mask, %read, %zeros : vector<4xi1>, vector<4xi32>
  vector.print %kept : vector<4xi32>
  return
}

func.func @overwrite() {
  %numbers = memref.get_global @numbers : memref<4xi32>
  %two = arith.constant 2 : index
  %zeros = arith.constant dense<0> : vector<4xi32>
  vector.store %zeros, %numbers[%two] : memref<4xi32>, vector<4xi32>
  return
}
