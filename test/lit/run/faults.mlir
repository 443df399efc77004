// Each fault stops the program at its op, with status 1.
// RUN: rm -rf %t && split-file %s %t
// RUN: for f in %t/*.mlir; do echo $f; not dunlin-run $f > %t/out 2>&1 && FileCheck $f < %t/out || exit 1; done

//--- index.mlir
func.func @get(%m: memref<2x3xi32>, %i: index) -> i32 {
  %one = arith.constant 1 : index
  // CHECK: before
  // CHECK: :[[@LINE+1]]:8: error: 'memref.load' op is out of bounds: the index is 3, and dimension 1 has size 3
  %v = memref.load %m[%one, %i] : memref<2x3xi32>
  return %v : i32
}
func.func @main() {
  %m = memref.alloc() : memref<2x3xi32>
  %i = arith.constant 3 : index
  vector.print str "before\n"
  // CHECK: :[[@LINE+1]]:8: note: in @get, called from here
  %v = call @get(%m, %i) : (memref<2x3xi32>, index) -> i32
  return
}

//--- negative-index.mlir
func.func @main() {
  %m = memref.alloca() : memref<4xi8>
  %v = arith.constant 1 : i8
  affine.for %i = 0 to 4 {
    // CHECK: :[[@LINE+1]]:5: error: 'affine.store' op is out of bounds: the index is -1
    affine.store %v, %m[2 - %i] : memref<4xi8>
  }
  return
}

//--- view-past-memory.mlir
func.func @main() {
  %m = memref.alloc() : memref<4xi32>
  %view = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [1] : memref<4xi32> to memref<8xi32>
  %i = arith.constant 4 : index
  // CHECK: error: 'memref.load' op is out of bounds: it reaches byte 19 of memory that has 16
  // CHECK: note: the memory was allocated here
  %v = memref.load %view[%i] : memref<8xi32>
  return
}

//--- use-after-free.mlir
func.func @main() {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  %other = memref.alloc() : memref<i32>
  // CHECK: :[[@LINE+3]]:8: error: 'memref.load' op uses memory that has been freed
  // CHECK: :[[@LINE-3]]:3: note: it was freed here
  // CHECK: :[[@LINE-5]]:8: note: it was allocated here
  %v = memref.load %m[] : memref<i32>
  return
}

//--- use-long-after-free.mlir
func.func @main() {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  affine.for %i = 0 to 5000 {
    %brief = memref.alloc() : memref<i32>
    memref.dealloc %brief : memref<i32>
  }
  // CHECK: error: 'memref.load' op uses memory that has been freed
  %v = memref.load %m[] : memref<i32>
  return
}

//--- double-free.mlir
func.func @main() {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  // CHECK: :[[@LINE+1]]:3: error: 'memref.dealloc' op frees memory that has been freed
  memref.dealloc %m : memref<i32>
  return
}

//--- free-stack.mlir
func.func @main() {
  %m = memref.alloca() : memref<i32>
  // CHECK: error: 'memref.dealloc' op frees stack memory
  memref.dealloc %m : memref<i32>
  return
}

//--- returned-stack.mlir
func.func @local() -> memref<i32> {
  %m = memref.alloca() : memref<i32>
  return %m : memref<i32>
}
func.func @main() {
  %m = call @local() : () -> memref<i32>
  // CHECK: error: 'memref.load' op uses stack memory whose scope has ended
  %v = memref.load %m[] : memref<i32>
  return
}

//--- ended-scope.mlir
func.func @main() {
  %m = memref.alloca_scope -> memref<i32> {
    %inner = memref.alloca() : memref<i32>
    memref.alloca_scope.return %inner : memref<i32>
  }
  // CHECK: error: 'memref.load' op uses stack memory whose scope has ended
  // CHECK: :[[@LINE-5]]:8: note: the scope ended here
  %v = memref.load %m[] : memref<i32>
  return
}

//--- constant-global.mlir
memref.global constant @table : memref<i32> = dense<4>
func.func @main() {
  %m = memref.get_global @table : memref<i32>
  %v = memref.load %m[] : memref<i32>
  // CHECK: error: 'memref.store' op writes to a constant
  memref.store %v, %m[] : memref<i32>
  return
}

//--- wrong-cast.mlir
func.func @main() {
  %n = arith.constant 3 : index
  %m = memref.alloc(%n) : memref<?xi32>
  // CHECK: error: 'memref.cast' op has a size of 3 where memref<4xi32> states 4
  %c = memref.cast %m : memref<?xi32> to memref<4xi32>
  return
}

//--- huge-allocation.mlir
func.func @main() {
  %n = arith.constant 0x4000000000000001 : index
  // CHECK: error: 'memref.alloc' op runs out of memory
  %m = memref.alloc(%n, %n) : memref<?x?xi32>
  return
}

//--- zero-divisor.mlir
func.func @main() {
  %zero = arith.constant 0 : i128
  // CHECK: :[[@LINE+1]]:8: error: 'arith.remui' op divides by zero
  %q = arith.remui %zero, %zero : i128
  return
}

//--- overflowing-division.mlir
func.func @main() {
  %least = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  // CHECK: error: 'arith.divsi' op has no defined result for -128 and -1
  %q = arith.divsi %least, %minus : i8
  return
}

//--- poison-divisor.mlir
func.func @main() {
  %one = arith.constant 1 : i8
  %p = ub.poison : i8
  // CHECK: error: 'arith.divui' op may trap on poison
  %q = arith.divui %one, %p : i8
  return
}

//--- assert.mlir
func.func @main() {
  %false = arith.constant false
  // CHECK: :[[@LINE+1]]:3: error: 'cf.assert' op {{.*}}100%s wrong
  cf.assert %false, "100%s wrong"
  return
}

//--- poison-branch.mlir
func.func @main() {
  %most = arith.constant 127 : i8
  %sum = arith.addi %most, %most overflow<nsw> : i8
  %flag = arith.cmpi eq, %sum, %most : i8
  // CHECK: :[[@LINE+2]]:3: error: 'scf.if' op branches on poison
  // CHECK: :[[@LINE-3]]:10: note: the poison came from here
  scf.if %flag {}
  return
}

//--- poison-switch.mlir
func.func @main() {
  %p = ub.poison : i32
  // CHECK: error: 'cf.switch' op branches on poison
  cf.switch %p : i32, [default: ^end, 1: ^end]
^end:
  return
}

//--- poison-bound.mlir
func.func @main() {
  %p = ub.poison : index
  %one = arith.constant 1 : index
  // CHECK: error: 'scf.for' op is bounded by poison
  scf.for %i = %one to %p step %one {}
  return
}

//--- poison-through-memory.mlir
func.func @main() {
  %m = memref.alloc() : memref<i32>
  %copy = memref.alloc() : memref<i32>
  %far = arith.constant 32 : i32
  %p = arith.shli %far, %far : i32
  memref.store %p, %m[] : memref<i32>
  memref.copy %m, %copy : memref<i32> to memref<i32>
  %v = memref.load %copy[] : memref<i32>
  // CHECK: error: 'vector.print' op is given poison
  vector.print %v : i32
  return
}

//--- uninitialised-address.mlir
func.func @main() {
  %slot = memref.alloca() : memref<index>
  %m = memref.alloca() : memref<4xi32>
  %i = memref.load %slot[] : memref<index>
  // CHECK: error: 'memref.load' op takes its address from a value from uninitialised memory
  // CHECK: :[[@LINE-2]]:8: note: the memory was read here
  %v = memref.load %m[%i] : memref<4xi32>
  return
}

//--- uninitialised-print.mlir
func.func private @printMemrefF32(memref<*xf32>)
func.func @main() {
  %m = memref.alloc() : memref<2xf32>
  %v = arith.constant 1.0 : f32
  affine.store %v, %m[0] : memref<2xf32>
  %any = memref.cast %m : memref<2xf32> to memref<*xf32>
  // CHECK: error: 'func.call' op reads element 1 of a memref, which is uninitialised
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}

//--- zero-step.mlir
func.func @count(%step: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  // CHECK: error: 'scf.for' op has a step that is not positive
  scf.for %i = %zero to %one step %step {}
  return
}
func.func @main() {
  %zero = arith.constant 0 : index
  call @count(%zero) : (index) -> ()
  return
}

//--- endless-wait.mlir
func.func @main() {
  %gate = async.runtime.create : !async.token
  %done = async.execute [%gate] { async.yield }
  // CHECK: :[[@LINE+2]]:3: error: 'async.await' op waits for ever
  // CHECK: :[[@LINE-2]]:11: note: another task waits here
  async.await %done : !async.token
  return
}

//--- in-a-task.mlir
func.func @main() {
  %zero = arith.constant 0 : i32
  // CHECK: error: 'arith.divui' op divides by zero
  // CHECK: :[[@LINE+1]]:11: note: in the task that was started here
  %done = async.execute {
    %q = arith.divui %zero, %zero : i32
    async.yield
  }
  async.await %done : !async.token
  return
}

//--- recursion.mlir
// CHECK: error: 'func.call' op recurses too deeply: 1000000 calls are open
// CHECK: note: 999991 more calls are left out
func.func @main() {
  call @main() : () -> ()
  return
}

//--- unreachable.mlir
func.func @main() {
  // CHECK: :[[@LINE+1]]:3: error: 'ub.unreachable' op
  ub.unreachable
}

//--- unknown-op.mlir
func.func @main() {
  %false = arith.constant false
  scf.if %false { "other.skipped"() : () -> () }
  // CHECK: error: 'other.reached' op cannot be run: it does not state its meaning
  "other.reached"() : () -> ()
  return
}

//--- huge-value.mlir
// CHECK: error: 'func.func' op cannot be run: the values of the open calls take more than 1 GiB
func.func @main() {
  %v = arith.constant dense<1> : tensor<1000000x1000000xi8>
  return
}
