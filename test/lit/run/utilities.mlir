// RUN: dunlin-run %s | FileCheck %s --strict-whitespace

func.func private @printI64(i64)
func.func private @printU64(i64)
func.func private @printF32(f32)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()
func.func private @rtclock() -> f64
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefShapeI32(memref<*xi32>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefI32(memref<*xi32>, memref<*xi32>) -> i64 attributes {llvm.emit_c_interface}

memref.global @cube : memref<2x2x3xi32> = dense<[[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 12]]]>
memref.global @ones : memref<2x2x3xi32> = dense<1>
memref.global @half : memref<f32> = dense<0.5>

func.func @main() {
  // CHECK: ( -1, 18446744073709551615, 0.333333 )
  %minus = arith.constant -1 : i64
  %third = arith.constant 0.33333333 : f32
  call @printOpen() : () -> ()
  call @printI64(%minus) : (i64) -> ()
  call @printComma() : () -> ()
  call @printU64(%minus) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF32(%third) : (f32) -> ()
  call @printClose() : () -> ()
  call @printNewline() : () -> ()

  // CHECK-NEXT: Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 3 offset = 0 sizes = [2, 2, 3] strides = [6, 3, 1] data =
  // CHECK-NEXT: {{^\[\[\[}}1,    2,    3],
  // CHECK-NEXT: {{^}}  [4,    5,    6]],
  // CHECK-NEXT: {{^ \[\[}}7,    8,    9],
  // CHECK-NEXT: {{^}}  [10,    11,    12]]]
  %cube = memref.get_global @cube : memref<2x2x3xi32>
  %any = memref.cast %cube : memref<2x2x3xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()

  // CHECK-NEXT: rank = 0 offset = 0 sizes = [] strides = [] data =
  // CHECK-NEXT: [0.5]
  %half = memref.get_global @half : memref<f32>
  %scalar = memref.cast %half : memref<f32> to memref<*xf32>
  call @printMemrefF32(%scalar) : (memref<*xf32>) -> ()

  // CHECK-NEXT: {{^}}11{{$}}
  %ones = memref.get_global @ones : memref<2x2x3xi32>
  %other = memref.cast %ones : memref<2x2x3xi32> to memref<*xi32>
  %errors = call @verifyMemRefI32(%any, %other) : (memref<*xi32>, memref<*xi32>) -> i64
  vector.print %errors : i64

  // CHECK-NEXT: {{^}}1{{$}}
  %now = call @rtclock() : () -> f64
  %year2020 = arith.constant 1.5778368e9 : f64
  %later = arith.cmpf ogt, %now, %year2020 : f64
  vector.print %later : i1

  // CHECK-NEXT: sizes = [2, 2, 3] strides = [6, 3, 1]{{$}}
  call @printMemrefShapeI32(%any) : (memref<*xi32>) -> ()
  return
}
