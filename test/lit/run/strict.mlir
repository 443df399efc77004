// Promises that only a strict run holds a program to.

// RUN: dunlin-run %s -e map 0x7FFFFFFFFFFFFFFF | FileCheck %s --check-prefix=WRAPS
// RUN: not dunlin-run %s -e map 0x7FFFFFFFFFFFFFFF --strict 2>&1 | FileCheck %s --check-prefix=MAP
// WRAPS: {{^}}-2{{$}}
// MAP: error: 'affine.apply' op overflows 64 bits in its map
func.func @map(%i: index) -> index {
  %twice = affine.apply affine_map<(d) -> (d * 2)>(%i)
  return %twice : index
}

// RUN: dunlin-run %s -e join 1 2 --strict | FileCheck %s --check-prefix=FIVE
// RUN: dunlin-run %s -e join 0 5 | FileCheck %s --check-prefix=FIVE
// RUN: not dunlin-run %s -e join 0 5 --strict 2>&1 | FileCheck %s --check-prefix=BASIS
// FIVE: {{^}}5{{$}}
// BASIS: error: {{.*}} has an index outside its basis
func.func @join(%i: index, %j: index) -> index {
  %linear = affine.linearize_index disjoint [%i, %j] by (2, 3) : index
  return %linear : index
}

// RUN: dunlin-run %s -e split 15 | FileCheck %s --check-prefix=FIVE
// RUN: not dunlin-run %s -e split 15 --strict 2>&1 | FileCheck %s --check-prefix=BASIS
func.func @split(%linear: index) -> index {
  %i:2 = affine.delinearize_index %linear into (5, 3) : index, index
  return %i#0 : index
}

// RUN: dunlin-run %s -e expand 6 3 --strict
// RUN: not dunlin-run %s -e expand 6 2 --strict 2>&1 | FileCheck %s --check-prefix=EXPAND
// EXPAND: error: 'memref.expand_shape' op splits a dimension into sizes that do not multiply to it
func.func @expand(%size: index, %rows: index) {
  %m = memref.alloca(%size) : memref<?xi8>
  %e = memref.expand_shape %m [[0, 1]] output_shape [%rows, 2] : memref<?xi8> into memref<?x2xi8>
  return
}

// RUN: dunlin-run %s -e halve -9223372036854775808 | FileCheck %s --check-prefix=HALF
// RUN: not dunlin-run %s -e halve -9223372036854775808 --strict 2>&1 | FileCheck %s --check-prefix=MAP
// HALF: {{^}}-4611686018427387904{{$}}
func.func @halve(%i: index) -> index {
  %half = affine.apply affine_map<(d) -> (d ceildiv 2)>(%i)
  return %half : index
}
