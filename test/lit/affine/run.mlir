// A program prints the same as it stands, in canonical form, and lowered.
// RUN: dunlin-run %s | FileCheck %s --match-full-lines
// RUN: dunlin-opt --canonicalize %s | dunlin-run | FileCheck %s --match-full-lines
// RUN: dunlin-opt --lower-affine %s | dunlin-run | FileCheck %s --match-full-lines

func.func @divide(%a: index, %n: index) {
  %floor = affine.apply affine_map<(a)[n] -> (a floordiv n)>(%a)[%n]
  %ceil = affine.apply affine_map<(a)[n] -> (a ceildiv n)>(%a)[%n]
  %rest = affine.apply affine_map<(a)[n] -> (a mod n)>(%a)[%n]
  %flipped = affine.apply affine_map<(a) -> (a floordiv -2)>(%a)
  %most = affine.max affine_map<(a)[n] -> (a, 1 - n)>(%a)[%n]
  %d:3 = affine.delinearize_index %a into (2, %n) : index, index, index
  %joined = affine.linearize_index [%d#2, %d#1, %d#0] by (%n, 10) : index
  vector.print %floor : index
  vector.print %ceil : index
  vector.print %rest : index
  vector.print %flipped : index
  vector.print %most : index
  vector.print %joined : index
  return
}

func.func @triangle(%n: index) {
  %zero = arith.constant 0 : index
  %total = affine.for %i = 0 to %n iter_args(%outer = %zero) -> index {
    %row = affine.for %j = max affine_map<(i) -> (i - 2, 1)>(%i) to affine_map<(i) -> (i + 1)>(%i)
        step 2 iter_args(%sum = %outer) -> index {
      %term = affine.if affine_set<(j) : (j mod 2 == 0)>(%j) -> index {
        affine.yield %n : index
      } else {
        affine.yield %j : index
      }
      %next = arith.addi %sum, %term : index
      affine.yield %next : index
    }
    affine.yield %row : index
  }
  vector.print %total : index
  return
}

func.func @main() {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %minus7 = arith.constant -7 : index
  // CHECK: 18446744073709551613
  // CHECK-NEXT: 18446744073709551614
  // CHECK-NEXT: 2
  // CHECK-NEXT: 3
  // CHECK-NEXT: 18446744073709551614
  // CHECK-NEXT: 68
  func.call @divide(%minus7, %c3) : (index, index) -> ()
  // CHECK-NEXT: 16
  func.call @triangle(%c5) : (index) -> ()

  %m = memref.alloca() : memref<2x4xi32>
  %r:2 = affine.parallel (%i, %j) = (0, 0) to (2, min(4, %c5)) reduce ("addi", "muli") -> (i32, i32) {
    %index = affine.apply affine_map<(i, j) -> (i * 4 + j + 1)>(%i, %j)
    %value = arith.index_cast %index : index to i32
    affine.store %value, %m[%i, %j] : memref<2x4xi32>
    affine.yield %value, %value : i32, i32
  }
  // CHECK-NEXT: 36
  // CHECK-NEXT: 40320
  vector.print %r#0 : i32
  vector.print %r#1 : i32

  affine.prefetch %m[1, 0], read, locality<3>, data : memref<2x4xi32>
  %pair = affine.vector_load %m[1, %c3 - 1] : memref<2x4xi32>, vector<2xi32>
  affine.vector_store %pair, %m[0, 1] : memref<2x4xi32>, vector<2xi32>
  %row = affine.vector_load %m[0, 0] : memref<2x4xi32>, vector<4xi32>
  // CHECK-NEXT: ( 1, 7, 8, 4 )
  vector.print %row : vector<4xi32>

  %tag = memref.alloca() : memref<i32>
  affine.dma_start %m[1, 0], %m[0, %c5 - 4], %tag[], %c3 : memref<2x4xi32>, memref<2x4xi32>, memref<i32>
  affine.dma_wait %tag[], %c3 : memref<i32>
  %copied = affine.vector_load %m[0, 0] : memref<2x4xi32>, vector<4xi32>
  // CHECK-NEXT: ( 1, 5, 6, 7 )
  vector.print %copied : vector<4xi32>

  // CHECK-NEXT: 5
  affine.parallel () = () to () { vector.print %c5 : index }
  return
}
