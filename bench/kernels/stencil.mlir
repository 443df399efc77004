// Adds the mean of four neighbours to each of 256 by 256 floats.
// It prints the seconds that the kernel took, then a sum of its result.
func.func private @rtclock() -> f64

func.func private @stencil(%in: memref<258x258xf32>, %out: memref<258x258xf32>) {
  %quarter = arith.constant 0.25 : f32
  affine.for %i = 1 to 257 {
    affine.for %j = 1 to 257 {
      %north = affine.load %in[%i - 1, %j] : memref<258x258xf32>
      %south = affine.load %in[%i + 1, %j] : memref<258x258xf32>
      %west = affine.load %in[%i, %j - 1] : memref<258x258xf32>
      %east = affine.load %in[%i, %j + 1] : memref<258x258xf32>
      %column = arith.addf %north, %south : f32
      %row = arith.addf %west, %east : f32
      %all = arith.addf %column, %row : f32
      %mean = arith.mulf %all, %quarter : f32
      %old = affine.load %out[%i, %j] : memref<258x258xf32>
      %new = arith.addf %old, %mean : f32
      affine.store %new, %out[%i, %j] : memref<258x258xf32>
    }
  }
  return
}

func.func private @fill(%m: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  affine.for %i = 0 to %n {
    %digit = affine.apply affine_map<(i) -> (i mod 3)>(%i)
    %whole = arith.index_cast %digit : index to i32
    %real = arith.sitofp %whole : i32 to f32
    affine.store %real, %m[%i] : memref<?xf32>
  }
  return
}

func.func @main() {
  %in = memref.alloc() : memref<258x258xf32>
  %in_flat = memref.collapse_shape %in [[0, 1]] : memref<258x258xf32> into memref<66564xf32>
  %in_all = memref.cast %in_flat : memref<66564xf32> to memref<?xf32>
  func.call @fill(%in_all) : (memref<?xf32>) -> ()
  %out = memref.alloc() : memref<258x258xf32>
  %out_flat = memref.collapse_shape %out [[0, 1]] : memref<258x258xf32> into memref<66564xf32>
  %out_all = memref.cast %out_flat : memref<66564xf32> to memref<?xf32>
  func.call @fill(%out_all) : (memref<?xf32>) -> ()
  %start = func.call @rtclock() : () -> f64
  affine.for %run = 0 to 6000 {
    func.call @stencil(%in, %out) : (memref<258x258xf32>, memref<258x258xf32>) -> ()
  }
  %end = func.call @rtclock() : () -> f64
  %seconds = arith.subf %end, %start : f64
  vector.print %seconds : f64
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %i = 0 to 66564 iter_args(%so_far = %zero) -> f32 {
    %x = affine.load %out_flat[%i] : memref<66564xf32>
    %next = arith.addf %so_far, %x : f32
    affine.yield %next : f32
  }
  vector.print %sum : f32
  return
}
