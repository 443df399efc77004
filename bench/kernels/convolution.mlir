// A 3 by 3 convolution from 16 channels to 32, on 32 by 32 pixels.
// It prints the seconds that the kernel took, then a sum of its result.
func.func private @rtclock() -> f64

func.func private @convolution(%image: memref<34x34x16xf32>, %filter: memref<3x3x16x32xf32>, %out: memref<32x32x32xf32>) {
  affine.for %y = 0 to 32 {
    affine.for %x = 0 to 32 {
      affine.for %dy = 0 to 3 {
        affine.for %dx = 0 to 3 {
          affine.for %c = 0 to 16 {
            affine.for %f = 0 to 32 {
              %pixel = affine.load %image[%y + %dy, %x + %dx, %c] : memref<34x34x16xf32>
              %weight = affine.load %filter[%dy, %dx, %c, %f] : memref<3x3x16x32xf32>
              %old = affine.load %out[%y, %x, %f] : memref<32x32x32xf32>
              %product = arith.mulf %pixel, %weight : f32
              %new = arith.addf %old, %product : f32
              affine.store %new, %out[%y, %x, %f] : memref<32x32x32xf32>
            }
          }
        }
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
  %image = memref.alloc() : memref<34x34x16xf32>
  %image_flat = memref.collapse_shape %image [[0, 1, 2]] : memref<34x34x16xf32> into memref<18496xf32>
  %image_all = memref.cast %image_flat : memref<18496xf32> to memref<?xf32>
  func.call @fill(%image_all) : (memref<?xf32>) -> ()
  %filter = memref.alloc() : memref<3x3x16x32xf32>
  %filter_flat = memref.collapse_shape %filter [[0, 1, 2, 3]] : memref<3x3x16x32xf32> into memref<4608xf32>
  %filter_all = memref.cast %filter_flat : memref<4608xf32> to memref<?xf32>
  func.call @fill(%filter_all) : (memref<?xf32>) -> ()
  %out = memref.alloc() : memref<32x32x32xf32>
  %out_flat = memref.collapse_shape %out [[0, 1, 2]] : memref<32x32x32xf32> into memref<32768xf32>
  %out_all = memref.cast %out_flat : memref<32768xf32> to memref<?xf32>
  func.call @fill(%out_all) : (memref<?xf32>) -> ()
  %start = func.call @rtclock() : () -> f64
  affine.for %run = 0 to 400 {
    func.call @convolution(%image, %filter, %out) : (memref<34x34x16xf32>, memref<3x3x16x32xf32>, memref<32x32x32xf32>) -> ()
  }
  %end = func.call @rtclock() : () -> f64
  %seconds = arith.subf %end, %start : f64
  vector.print %seconds : f64
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %i = 0 to 32768 iter_args(%so_far = %zero) -> f32 {
    %x = affine.load %out_flat[%i] : memref<32768xf32>
    %next = arith.addf %so_far, %x : f32
    affine.yield %next : f32
  }
  vector.print %sum : f32
  return
}
