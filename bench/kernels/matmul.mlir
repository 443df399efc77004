// c += a * b, on 256 by 256 floats.
// It prints the seconds that the kernel took, then a sum of its result.
func.func private @rtclock() -> f64

func.func private @matmul(%a: memref<256x256xf32>, %b: memref<256x256xf32>, %c: memref<256x256xf32>) {
  affine.for %i = 0 to 256 {
    affine.for %k = 0 to 256 {
      affine.for %j = 0 to 256 {
        %x = affine.load %a[%i, %k] : memref<256x256xf32>
        %y = affine.load %b[%k, %j] : memref<256x256xf32>
        %old = affine.load %c[%i, %j] : memref<256x256xf32>
        %product = arith.mulf %x, %y : f32
        %new = arith.addf %old, %product : f32
        affine.store %new, %c[%i, %j] : memref<256x256xf32>
      }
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
  %a = memref.alloc() : memref<256x256xf32>
  %a_flat = memref.collapse_shape %a [[0, 1]] : memref<256x256xf32> into memref<65536xf32>
  %a_all = memref.cast %a_flat : memref<65536xf32> to memref<?xf32>
  func.call @fill(%a_all) : (memref<?xf32>) -> ()
  %b = memref.alloc() : memref<256x256xf32>
  %b_flat = memref.collapse_shape %b [[0, 1]] : memref<256x256xf32> into memref<65536xf32>
  %b_all = memref.cast %b_flat : memref<65536xf32> to memref<?xf32>
  func.call @fill(%b_all) : (memref<?xf32>) -> ()
  %c = memref.alloc() : memref<256x256xf32>
  %c_flat = memref.collapse_shape %c [[0, 1]] : memref<256x256xf32> into memref<65536xf32>
  %c_all = memref.cast %c_flat : memref<65536xf32> to memref<?xf32>
  func.call @fill(%c_all) : (memref<?xf32>) -> ()
  %start = func.call @rtclock() : () -> f64
  affine.for %run = 0 to 100 {
    func.call @matmul(%a, %b, %c) : (memref<256x256xf32>, memref<256x256xf32>, memref<256x256xf32>) -> ()
  }
  %end = func.call @rtclock() : () -> f64
  %seconds = arith.subf %end, %start : f64
  vector.print %seconds : f64
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %i = 0 to 65536 iter_args(%so_far = %zero) -> f32 {
    %x = affine.load %c_flat[%i] : memref<65536xf32>
    %next = arith.addf %so_far, %x : f32
    affine.yield %next : f32
  }
  vector.print %sum : f32
  return
}
