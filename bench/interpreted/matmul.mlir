// Loads and stores: 256^3 iterations of 7 ops.
// ops run: 117440512
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %cst = arith.constant 1.000000e+00 : f32
  %alloc = memref.alloc() : memref<256x256xf32>
  %alloc_0 = memref.alloc() : memref<256x256xf32>
  affine.for %arg0 = 0 to 256 {
    affine.for %arg1 = 0 to 256 {
      affine.store %cst, %alloc[%arg0, %arg1] : memref<256x256xf32>
      affine.store %cst, %alloc_0[%arg0, %arg1] : memref<256x256xf32>
    }
  }
  scf.for %arg0 = %c0 to %c256 step %c1 {
    scf.for %arg1 = %c0 to %c256 step %c1 {
      scf.for %arg2 = %c0 to %c256 step %c1 {
        %1 = memref.load %alloc[%arg0, %arg2] : memref<256x256xf32>
        %2 = memref.load %alloc[%arg2, %arg1] : memref<256x256xf32>
        %3 = memref.load %alloc_0[%arg0, %arg1] : memref<256x256xf32>
        %4 = arith.mulf %1, %2 : f32
        %5 = arith.addf %3, %4 : f32
        memref.store %5, %alloc_0[%arg0, %arg1] : memref<256x256xf32>
      }
    }
  }
  %0 = memref.load %alloc_0[%c1, %c1] : memref<256x256xf32>
  vector.print %0 : f32
  return
}
