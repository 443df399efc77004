// RUN: %both
memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" @halves : memref<2xf16> = dense<[1.5, -2.0]> {alignment = 64}
memref.global "private" @wide : memref<2xi100> = dense<[-1, 36893488147419103232]>
memref.global "private" @few : memref<2x2xf32> = sparse<[[1, 0]], [7.0]>

func.func private @printMemrefI32(memref<*xi32>)

func.func private @sum(%m: memref<?x?xi32, strided<[?, ?], offset: ?>>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %rows = memref.dim %m, %c0 : memref<?x?xi32, strided<[?, ?], offset: ?>>
  %columns = memref.dim %m, %c1 : memref<?x?xi32, strided<[?, ?], offset: ?>>
  %total = scf.for %i = %c0 to %rows step %c1 iter_args(%a = %zero) -> i32 {
    %row = scf.for %j = %c0 to %columns step %c1 iter_args(%b = %a) -> i32 {
      %x = memref.load %m[%i, %j] : memref<?x?xi32, strided<[?, ?], offset: ?>>
      %next = arith.addi %b, %x : i32
      scf.yield %next : i32
    }
    scf.yield %row : i32
  }
  return %total : i32
}

func.func @views() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = memref.get_global @table : memref<2x3xi32>
  %s = memref.subview %t[0, %c1] [2, %c2] [1, 1] : memref<2x3xi32> to memref<2x?xi32, strided<[3, 1], offset: ?>>
  %any = memref.cast %s : memref<2x?xi32, strided<[3, 1], offset: ?>> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %total = func.call @sum(%any) : (memref<?x?xi32, strided<[?, ?], offset: ?>>) -> i32
  // CHECK: 16
  vector.print %total : i32
  %flipped = memref.transpose %t (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %copy = memref.alloc() {alignment = 128} : memref<3x2xi32>
  memref.copy %flipped, %copy : memref<3x2xi32, strided<[1, 3]>> to memref<3x2xi32>
  %flat = memref.collapse_shape %copy [[0, 1]] : memref<3x2xi32> into memref<6xi32>
  %v = vector.load %flat[%c1] : memref<6xi32>, vector<4xi32>
  %twice = arith.addi %v, %v : vector<4xi32>
  // CHECK-NEXT: ( 8, 4, 10, 6 )
  vector.print %twice : vector<4xi32>
  %unranked = memref.cast %copy : memref<3x2xi32> to memref<*xi32>
  // CHECK-NEXT: Unranked Memref base@ = 0x{{.*[08]0}} rank = 2 offset = 0 sizes = [3, 2] strides = [2, 1] data =
  // CHECK-NEXT: {{\[}}[1, 4],
  // CHECK-NEXT: [2, 5],
  // CHECK-NEXT: [3, 6]]
  func.call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()
  %size = memref.dim %unranked, %c1 : memref<*xi32>
  // CHECK-NEXT: 2
  vector.print %size : index
  memref.dealloc %unranked : memref<*xi32>
  return
}

func.func @globals() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %h = memref.get_global @halves : memref<2xf16>
  %x = memref.load %h[%c1] : memref<2xf16>
  // CHECK-NEXT: -2
  vector.print %x : f16
  %w = memref.get_global @wide : memref<2xi100>
  %y = memref.load %w[%c1] : memref<2xi100>
  // CHECK-NEXT: 36893488147419103232
  vector.print %y : i100
  %f = memref.get_global @few : memref<2x2xf32>
  %z = memref.load %f[%c1, %c0] : memref<2x2xf32>
  // CHECK-NEXT: 7
  vector.print %z : f32
  return
}

// Bytes that are written as a float are read as an integer.
func.func @puns() {
  %c4 = arith.constant 4 : index
  %one = arith.constant 1.0 : f32
  %bytes = memref.alloca() : memref<8xi8>
  %real = memref.view %bytes[%c4][] : memref<8xi8> to memref<f32>
  %whole = memref.view %bytes[%c4][] : memref<8xi8> to memref<i32>
  memref.store %one, %real[] : memref<f32>
  %bits = memref.load %whole[] : memref<i32>
  // CHECK-NEXT: 1065353216
  vector.print %bits : i32
  return
}

// Each run of the loop has its own slot, and the last run's is still there in the next.
func.func @slots(%n: index) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %c0 = arith.constant 0 : index
  %first = memref.alloca() : memref<i32>
  memref.store %zero, %first[] : memref<i32>
  cf.br ^again(%first : memref<i32>)
^again(%last: memref<i32>):
  %slot = memref.alloca() : memref<i32>
  memref.store %three, %slot[] : memref<i32>
  %old = memref.load %last[] : memref<i32>
  %new = arith.addi %old, %one : i32
  memref.store %new, %slot[] : memref<i32>
  // CHECK-NEXT: 1
  // CHECK-NEXT: 2
  // CHECK-NEXT: 3
  vector.print %new : i32
  %more = arith.cmpi slt, %new, %three : i32
  cf.cond_br %more, ^again(%slot : memref<i32>), ^done
^done:
  %row = memref.alloca(%n) : memref<?xi32>
  %holder = memref.alloca() : memref<memref<?xi32>>
  memref.store %row, %holder[] : memref<memref<?xi32>>
  %back = memref.load %holder[] : memref<memref<?xi32>>
  %size = memref.dim %back, %c0 : memref<?xi32>
  // CHECK-NEXT: 5
  vector.print %size : index
  return
}

// A strided transfer gathers 1, 2 and 4, 5, into memory whose layout has no strides.
func.func @transfer() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %from = memref.get_global @table : memref<2x3xi32>
  %to = memref.alloca() : memref<4xi32, affine_map<(i) -> (i floordiv 2, i mod 2)>, 1>
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %from[%c0, %c0], %to[%c0], %c4, %tag[%c0], %c3, %c2
      : memref<2x3xi32>, memref<4xi32, affine_map<(i) -> (i floordiv 2, i mod 2)>, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  %x = memref.load %to[%c3] : memref<4xi32, affine_map<(i) -> (i floordiv 2, i mod 2)>, 1>
  // CHECK-NEXT: 5
  vector.print %x : i32
  return
}

func.func @main() {
  %c5 = arith.constant 5 : index
  func.call @views() : () -> ()
  func.call @globals() : () -> ()
  func.call @puns() : () -> ()
  func.call @slots(%c5) : (index) -> ()
  func.call @transfer() : () -> ()
  return
}
