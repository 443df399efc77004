#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1)[s0] -> (d0 + d1 + s0 + 3)>
#map2 = affine_map<(d0, d1) -> (d0 * 2, d0 + d1 mod 4, 0, d0 mod 2)>
#map3 = affine_map<()[s0] -> (-4, -3, 1, s0 floordiv 0)>
#map4 = affine_map<(d0) -> (d0, 0)>
#map5 = affine_map<(d0)[s0] -> (d0 + 2, s0)>
#map6 = affine_map<(d0) -> (d0 * 2)>
#map7 = affine_map<(d0, d1) -> (d0 + d1)>
#map8 = affine_map<(d0, d1, d2) -> (d0 * 2 - d1 + d2)>
#map9 = affine_map<()[s0] -> (s0 + 1, 4)>
#map10 = affine_map<()[s0, s1] -> (s0, s1, s0)>
#map11 = affine_map<(d0)[s0] -> (s0)>
#map12 = affine_map<(d0, d1) -> (d0 * 4 + d1 + 1)>
#map13 = affine_map<(d0)[s0] -> (d0 floordiv s0)>
#map14 = affine_map<(d0)[s0] -> (d0 ceildiv s0)>
#map15 = affine_map<(d0)[s0] -> (d0 mod s0)>
#map16 = affine_map<(d0) -> (d0 floordiv -2)>
#map17 = affine_map<(d0)[s0] -> (d0, -s0 + 1)>
#map18 = affine_map<(d0) -> (d0 - 2, 1)>
#map19 = affine_map<(d0) -> (d0 + 1)>
#set = affine_set<(d0) : (d0 - 1 >= 0, d0 mod 2 == 0)>
#set1 = affine_set<(d0) : (d0 mod 2 == 0)>
module {
  module {
    func.func private @fine()
  }
  module {
    memref.global constant @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
  }
  module {
    emitc.func @g() {
      call @g() : () -> ()
      return
    }
  }
  module {
    emitc.file "one" {
      verbatim "first"
    }
  }
  module {
    emitc.global static const @g : !emitc.array<2xi32> = dense<[1, 2]>
  }
  module {
    irdl.dialect @arith 
  }
  module {
    async.func private @declared() -> !async.token
  }
  module {
    emitc.include "a\22b.h"
  }
  module {
    %idx1 = index.constant 1
  }
  module {
    func.func private @bounded(%arg0: index) {
      affine.for %arg1 = 0 to %arg0 {
        vector.print %arg1 : index
      }
      return
    }
  }
  module {
    %true = arith.constant true
  }
  module {
    irdl.dialect @d {
      irdl.operation @o {
        %0 = irdl.c_pred "true" 
        irdl.results(r: %0)
      }
    }
  }
  module {
    module @cycle {
      %0 = arith.addi %1, %1 : i32
      %1 = arith.muli %0, %0 : i32
    }
  }
  module {
    %0 = scf.loop -> index {
      scf.break %0 : index
    }
  }
  module {
    func.func @concurrent(%arg0: i32) {
      %alloca = memref.alloca() : memref<i32>
      affine.parallel (%arg1) = (0) to (4) {
        memref.store %arg0, %alloca[] : memref<i32>
      }
      return
    }
  }
  module {
    %alloc = memref.alloc() : memref<f32>
  }
  module {
    func.func @ops(%arg0: i32, %arg1: index, %arg2: f32, %arg3: vector<2xi32>, %arg4: vector<2xf32>) {
      %0 = math.absf %arg2 : f32
      %1 = math.ceil %arg2 : f32
      %2 = math.floor %arg2 : f32
      %3 = math.trunc %arg2 : f32
      %4 = math.round %arg2 : f32
      %5 = math.roundeven %arg2 : f32
      %6 = math.isfinite %arg2 : f32
      %7 = math.isinf %arg2 : f32
      %8 = math.isnan %arg2 : f32
      %9 = math.isnormal %arg2 : f32
      %10 = math.sqrt %arg2 : f32
      %11 = math.rsqrt %arg2 : f32
      %12 = math.cbrt %arg2 : f32
      %13 = math.exp %arg2 : f32
      %14 = math.exp2 %arg2 : f32
      %15 = math.expm1 %arg2 : f32
      %16 = math.log %arg2 : f32
      %17 = math.log2 %arg2 : f32
      %18 = math.log10 %arg2 : f32
      %19 = math.log1p %arg2 : f32
      %20 = math.erf %arg2 : f32
      %21 = math.erfc %arg2 : f32
      %22 = math.sin %arg2 : f32
      %23 = math.cos %arg2 : f32
      %24 = math.tan %arg2 : f32
      %25 = math.asin %arg2 : f32
      %26 = math.acos %arg2 : f32
      %27 = math.atan %arg2 : f32
      %28 = math.sinh %arg2 : f32
      %29 = math.cosh %arg2 : f32
      %30 = math.tanh %arg2 : f32
      %31 = math.asinh %arg2 : f32
      %32 = math.acosh %arg2 : f32
      %33 = math.atanh %arg2 : f32
      %sin, %cos = math.sincos %arg2 : f32
      %34 = math.copysign %arg2, %arg2 : f32
      %35 = math.powf %arg2, %arg2 : f32
      %36 = math.atan2 %arg2, %arg2 : f32
      %37 = math.exp %arg4 fastmath<afn> : vector<2xf32>
      %38 = math.isnan %arg4 {fastmath = #arith.fastmath<ninf>} : vector<2xf32>
      %39 = math.fma %arg2, %arg2, %arg2 fastmath<contract> : f32
      %40 = math.clampf %arg2 to [%arg2, %arg2] : f32
      %41 = math.fpowi %arg4, %arg3 : vector<2xf32>, vector<2xi32>
      %42 = math.absi %arg0 : i32
      %43 = math.ctlz %arg1 : index
      %44 = math.cttz %arg3 : vector<2xi32>
      %45 = math.ctpop %arg0 : i32
      %46 = math.ipowi %arg0, %arg0 : i32
      return
    }
  }
  module {
    irdl.dialect @d {
      irdl.type @t {
        %0 = irdl.base "!builtin.f33" 
      }
    }
  }
  module {
    func.func @on_poison() {
      %0 = ub.poison : index
      scf.index_switch %0 
      default {
      }
      return
    }
  }
  module {
    %0 = affine.apply #map(%0)
  }
  module {
    func.func @grid() {
      scf.forall (%arg0, %arg1) = (10, 1) to (50, 6) step (10, 2) {
        %0 = arith.addi %arg0, %arg1 : index
        vector.print %0 : index
      }
      return
    }
  }
  module {
    func.func private @declared(i32 {my.a}, f32) -> (i32 {my.b}) attributes {no_inline, other}
  }
  module {
    func.func @main() {
      %0 = ub.poison : i32
      cf.switch %0 : i32, [
        default: ^bb1,
        1: ^bb1
      ]
    ^bb1:  // 2 preds: ^bb0, ^bb0
      return
    }
  }
  module {
    func.func @main() {
      call @main() : () -> ()
      return
    }
  }
  module {
    func.func @f(%arg0: f64, %arg1: f64, %arg2: f64) -> i32 {
      %0 = arith.subf %arg0, %arg1 : f64
      %1 = arith.mulf %0, %arg2 : f64
      %2 = arith.fptosi %1 : f64 to i32
      return %2 : i32
    }
  }
  module {
    func.func @f() {
      %0 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.array<2xi32>
      %token = async.execute {
        emitc.call_opaque "use"(%0) : (!emitc.array<2xi32>) -> ()
        async.yield
      }
      return
    }
  }
  module {
    %0 = dataflow.graph -> index {
      dataflow.yield %0 : index
    }
  }
  module {
    irdl.dialect @d {
      irdl.operation @o {
        %0 = irdl.region
        %1 = irdl.region with size 1
        irdl.regions(a: %1, b: %0)
      }
    }
  }
  module {
    func.func @unit_sizes(%arg0: index, %arg1: index) -> (index, index, index) {
      %0:3 = affine.delinearize_index %arg0 into (1, 3) : index, index, index
      %1 = affine.linearize_index disjoint [%0#1, %arg0, %arg1, %arg1] by (5, 2, 1, 3) : index
      return %0#1, %0#2, %1 : index, index, index
    }
  }
  module {
    func.func @f(%arg0: f64) -> i1 {
      %cst = arith.constant 0x7FF0000000000000 : f64
      %0 = arith.minnumf %arg0, %cst : f64
      %1 = arith.cmpf ord, %0, %0 : f64
      return %1 : i1
    }
  }
  module {
    memref.global "private" constant @t : memref<3xi32> = dense<[10, 20, 30]>
  }
  module {
    func.func @unreachable_side(%arg0: i1) {
      cf.cond_br %arg0, ^bb1, ^bb2
    ^bb1:  // pred: ^bb0
      ub.unreachable
    ^bb2:  // pred: ^bb0
      return
    }
  }
  module {
    irdl.dialect @d {
      irdl.type @t {
        %0 = irdl.parametric @d::@t<> 
        %1 = irdl.any_of(%0, %0) 
      }
    }
  }
  module {
    func.func @reinterpret_skips_views(%arg0: memref<8xf32>, %arg1: index) -> memref<?xf32, strided<[?], offset: ?>> {
      %c2 = arith.constant 2 : index
      %subview = memref.subview %arg0[0] [%arg1] [%arg1] : memref<8xf32> to memref<?xf32, strided<[?]>>
      %cast = memref.cast %subview : memref<?xf32, strided<[?]>> to memref<*xf32>
      %reinterpret_cast = memref.reinterpret_cast %cast to offset: [%c2], sizes: [%arg1], strides: [%c2] : memref<*xf32> to memref<?xf32, strided<[?], offset: ?>>
      return %reinterpret_cast : memref<?xf32, strided<[?], offset: ?>>
    }
  }
  module {
    func.func @search(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
      scf.for %arg3 = %arg0 to %arg1 step %arg0  : i32 {
        %0 = arith.cmpi eq, %arg3, %arg2 : i32
        scf.if %0 {
          scf.return %arg3 : i32
        }
      }
      return %arg1 : i32
    }
  }
  module {
    func.func @f(%arg0: i1) -> i1 {
      cf.assert %arg0, "bad"
      return %arg0 : i1
    }
  }
  module {
    func.func @coroutine(%arg0: !async.token) {
      %0 = async.coro.id
      %1 = async.coro.begin %0
      %2 = async.coro.save %1
      async.runtime.resume %1
      async.runtime.await_and_resume %arg0, %1 : !async.token
      async.coro.suspend %2, ^bb2, ^bb1, ^bb1
    ^bb1:  // 2 preds: ^bb0, ^bb0
      async.coro.free %0, %1
      cf.br ^bb2
    ^bb2:  // 2 preds: ^bb0, ^bb1
      async.coro.end %1
      return
    }
  }
  module {
    func.func @f(%arg0: i32) -> i32 {
      %0 = arith.trunci %arg0 : i32 to i7
      %1 = arith.extsi %0 : i7 to i32
      return %1 : i32
    }
  }
  module {
    func.func @memory(%arg0: memref<8x?xf32>, %arg1: memref<i32>, %arg2: index, %arg3: index) {
      %0 = affine.load %arg0[%arg2 + 1, %arg2 * 2 + symbol(%arg3)] : memref<8x?xf32>
      affine.store %0, %arg0[0, %arg2 floordiv 2] {kept} : memref<8x?xf32>
      %1 = affine.vector_load %arg0[%arg2, 4] : memref<8x?xf32>, vector<4xf32>
      affine.vector_store %1, %arg0[%arg2, 0] : memref<8x?xf32>, vector<4xf32>
      affine.prefetch %arg0[%arg2, 0], write, locality<2>, instr : memref<8x?xf32>
      affine.dma_start %arg0[%arg2, 0], %arg0[1, symbol(%arg3)], %arg1[], %arg3, %arg2, %arg3 : memref<8x?xf32>, memref<8x?xf32>, memref<i32>
      affine.dma_wait %arg1[], %arg3 : memref<i32>
      return
    }
  }
  module {
    func.func @contracted(%arg0: f64) -> f64 {
      %0 = arith.truncf %arg0 fastmath<contract> : f64 to f32
      %1 = arith.extf %0 fastmath<contract> : f32 to f64
      return %1 : f64
    }
  }
  module {
    emitc.func @f(%arg0: i32, %arg1: i1, %arg2: !emitc.ptr<i32>) -> i32 {
      %0 = dereference %arg2 : !emitc.ptr<i32>
      %1 = expression %arg0, %arg0 : (i32, i32) -> i32 {
        %2 = mul %arg0, %arg0 : (i32, i32) -> i32
        yield %2 : i32
      }
      loop {
      ^bb0(%arg3: token):
        for %arg4 = %arg0 to %1 step %arg0  : i32 {
          assign %arg4 : i32 to %0 : <i32>
          switch %arg4 : i32 
          case -1 {
            break [%arg3]
          }
          default {
            early_return %arg0 : i32
          }
        }
      }
      return %arg0 : i32
    }
  }
  module {
    func.func @negations(%arg0: f32, %arg1: f32) -> f32 {
      %0 = arith.negf %arg0 : f32
      %1 = arith.negf %arg1 : f32
      %2 = arith.divf %0, %1 fastmath<nnan> : f32
      return %2 : f32
    }
  }
  module {
    func.func @ops(%arg0: index, %arg1: si16) {
      %idx-5 = index.constant -5
      %idx7 = index.constant {note} 7
      %true = index.bool.constant true
      %false = index.bool.constant false
      %0 = index.sizeof
      %1 = index.add %arg0, %arg0
      %2 = index.sub %arg0, %arg0
      %3 = index.mul %arg0, %arg0
      %4 = index.divs %arg0, %arg0
      %5 = index.divu %arg0, %arg0
      %6 = index.ceildivs %arg0, %arg0
      %7 = index.ceildivu %arg0, %arg0
      %8 = index.floordivs %arg0, %arg0
      %9 = index.rems %arg0, %arg0
      %10 = index.remu %arg0, %arg0
      %11 = index.mins %arg0, %arg0
      %12 = index.minu %arg0, %arg0
      %13 = index.maxs %arg0, %arg0
      %14 = index.maxu %arg0, %arg0
      %15 = index.shl %arg0, %arg0
      %16 = index.shrs %arg0, %arg0
      %17 = index.shru %arg0, %arg0
      %18 = index.and %arg0, %arg0
      %19 = index.or %arg0, %arg0
      %20 = index.xor %arg0, %arg0
      %21 = index.casts %arg1 : si16 to index
      %22 = index.castu %arg0 : index to i64
      %23 = index.cmp eq(%arg0, %arg0)
      %24 = index.cmp ne(%arg0, %arg0)
      %25 = index.cmp slt(%arg0, %arg0)
      %26 = index.cmp sle(%arg0, %arg0)
      %27 = index.cmp sgt(%arg0, %arg0)
      %28 = index.cmp sge(%arg0, %arg0)
      %29 = index.cmp ult(%arg0, %arg0)
      %30 = index.cmp ule(%arg0, %arg0)
      %31 = index.cmp ugt(%arg0, %arg0)
      %32 = index.cmp uge(%arg0, %arg0)
      return
    }
  }
  module {
    memref.global @cube : memref<2x2x3xi32> = dense<[[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 12]]]>
  }
  module {
    func.func @runtime(%arg0: f32, %arg1: index) {
      %0 = async.runtime.create : !async.token
      %1 = async.runtime.create : !async.value<f32>
      %2 = async.runtime.create_group %arg1 : !async.group
      %3 = async.runtime.add_to_group %0, %2 : !async.token
      async.runtime.store %arg0, %1 : <f32>
      %4 = async.runtime.load %1 : <f32>
      async.runtime.set_available %1 : !async.value<f32>
      async.runtime.set_error %0 : !async.token
      async.runtime.await %2 : !async.group
      %5 = async.runtime.is_error %2 : !async.group
      async.runtime.add_ref %0 {count = 2 : i64} : !async.token
      async.runtime.drop_ref %0 {count = 1 : i64} : !async.token
      %6 = async.runtime.num_worker_threads : index
      return
    }
  }
  module {
    func.func @f(%arg0: f32, %arg1: f32) -> f32 {
      %0 = arith.remf %arg0, %arg1 : f32
      return %0 : f32
    }
  }
  module {
    func.func @sum(%arg0: index) -> index {
      %0 = arith.subi %arg0, %arg0 : index
      %c1 = arith.constant 1 : index
      %1 = scf.parallel (%arg1) = (%c1) to (%arg0) step (%0) init (%arg0) -> index {
        scf.reduce(%arg1 : index) {
        ^bb0(%arg2: index, %arg3: index):
          %2 = arith.addi %arg2, %arg3 : index
          scf.reduce.return %2 : index
        }
      }
      return %1 : index
    }
  }
  module {
    func.func @constant_callee(%arg0: i32) -> i32 {
      %f = constant @constant_callee : (i32) -> i32
      %0 = call_indirect %f(%arg0) : (i32) -> i32
      return %0 : i32
    }
  }
  module {
    func.func @f(%arg0: f32, %arg1: f32) -> f32 {
      %0 = arith.maximumf %arg0, %arg1 : f32
      return %0 : f32
    }
  }
  module {
    func.func @expressions(%arg0: index, %arg1: index, %arg2: index) {
      %0 = affine.apply #map1(%arg0, %arg1)[%arg2] {kept}
      %1 = affine.min #map2(%arg0, %arg1)
      %2 = affine.max #map3()[%arg2]
      return
    }
  }
  module {
    memref.global @numbers : memref<4xi32> = dense<[1, 2, 3, 4]>
  }
  module {
    func.func @expand_of_collapse(%arg0: memref<2x?x1x3x4xf32>, %arg1: index) -> (memref<2x?x12xf32>, memref<?x8xf32>) {
      %collapse_shape = memref.collapse_shape %arg0 [[0, 1, 2, 3, 4]] : memref<2x?x1x3x4xf32> into memref<?xf32>
      %expand_shape = memref.expand_shape %collapse_shape [[0, 1, 2]] output_shape [2, %arg1, 12] : memref<?xf32> into memref<2x?x12xf32>
      %expand_shape_0 = memref.expand_shape %collapse_shape [[0, 1]] output_shape [%arg1, 8] : memref<?xf32> into memref<?x8xf32>
      return %expand_shape, %expand_shape_0 : memref<2x?x12xf32>, memref<?x8xf32>
    }
  }
  module {
    %0 = scf.execute_region -> index {
      scf.yield %0 : index
    }
  }
  module {
    memref.global "private" @g : memref<i32> = dense<3>
    func.func @main() {
      %0 = memref.get_global @g : memref<i32>
      %1 = memref.load %0[] : memref<i32>
      vector.print %1 : i32
      return
    }
  }
  module {
    func.func @group_without_members(%arg0: index) {
      %0 = async.create_group %arg0 : !async.group
      async.await_all %0
      return
    }
  }
  module {
    func.func @either_zero(%arg0: f32, %arg1: f32) -> f32 {
      %0 = arith.minimumf %arg0, %arg1 fastmath<nsz> : f32
      return %0 : f32
    }
  }
  module {
    async.func @add(%arg0: !async.value<i32>, %arg1: i32) -> !async.value<i32> {
      vector.print str "started\0A"
      %0 = await %arg0 : !async.value<i32>
      %1 = arith.addi %0, %arg1 : i32
      return %1 : i32
    }
  }
  module {
    emitc.func @narrow_sum(%arg0: i8, %arg1: i8) -> i32 {
      %0 = add %arg0, %arg1 : (i8, i8) -> i8
      %1 = cast %0 : i8 to i32
      return %1 : i32
    }
  }
  module {
    func.func @accesses_skip_casts(%arg0: memref<4xf32>, %arg1: memref<memref<?xf32>>, %arg2: index) {
      %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
      %0 = memref.load %cast[%arg2] : memref<?xf32>
      %1 = memref.atomic_rmw addf %0, %cast[%arg2] : (f32, memref<?xf32>) -> f32
      memref.store %1, %cast[%arg2] : memref<?xf32>
      memref.store %cast, %arg1[] : memref<memref<?xf32>>
      memref.prefetch %cast[%arg2], read, locality<1>, data : memref<?xf32>
      memref.dma_start %cast[%arg2], %cast[%arg2], %arg2, %cast[%arg2] : memref<?xf32>, memref<?xf32>, memref<?xf32>
      memref.dma_wait %cast[%arg2], %arg2 : memref<?xf32>
      memref.dealloc %cast : memref<?xf32>
      return
    }
  }
  module {
    func.func @maxnum_of_nan(%arg0: f32) -> f32 {
      %cst = arith.constant 0x7FC00000 : f32
      %0 = arith.maxnumf %arg0, %cst : f32
      return %0 : f32
    }
  }
  module {
    func.func @plus_zero_stays(%arg0: f32) -> f32 {
      %cst = arith.constant 0.000000e+00 : f32
      %0 = arith.addf %arg0, %cst : f32
      return %0 : f32
    }
  }
  module {
    func.func @for(%arg0: i1, %arg1: index) {
      %c1 = arith.constant 1 : index
      scf.for unsigned %arg2 = %c1 to %arg1 step %c1 {
        scf.if %arg0 {
          scf.continue
        }
        vector.print %arg2 : index
      }
      return
    }
  }
  module {
    emitc.func private @f() attributes {specifiers = ["static"]} {
      return
    }
  }
  module {
    func.func @regions(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
      %0 = scf.while (%arg3 = %arg0) : (i32) -> i32 {
        %1 = arith.divsi %arg0, %arg1 : i32
        %2 = arith.cmpi slt, %arg3, %1 : i32
        scf.condition(%2) %arg3 : i32
      } do {
      ^bb0(%arg3: i32):
        %1 = arith.xori %arg0, %arg1 : i32
        %2 = arith.remsi %1, %arg2 : i32
        scf.yield %2 : i32
      }
      return %0 : i32
    }
  }
  module {
    irdl.dialect @shapes {
      irdl.type @origin 
      irdl.type @point {
        %0 = irdl.is f32 
        %1 = irdl.is f64 
        %2 = irdl.any_of(%0, %1) 
        irdl.parameters(element: %2)
      }
      irdl.attribute @span {
        %0 = irdl.base "#builtin.integer" 
        %1 = irdl.base "#builtin.integer" 
        irdl.parameters(low: %0, high: %1)
      }
      irdl.operation @norm {
        %0 = irdl.any
        %1 = irdl.parametric @shapes::@point<%0> 
        irdl.operands(point: %1)
        irdl.results(length: %0)
      }
      irdl.operation @path {
        %0 = irdl.base @shapes::@point 
        %1 = irdl.base "!builtin.integer" 
        irdl.operands(points: variadic %0, width: optional %1)
      }
      irdl.operation @pick {
        %0 = irdl.base "!builtin.bf16" 
        %1 = irdl.is index 
        %2 = irdl.any_of(%0, %1) 
        %3 = irdl.all_of(%2, %1) 
        irdl.results(first: %3, second: optional %0)
      }
      irdl.operation @label {
        %0 = irdl.base @shapes::@span 
        irdl.attributes {"span" = %0}
      }
      irdl.operation @each {
        %0 = irdl.any
        %1 = irdl.region(%0) with size 1
        %2 = irdl.region()
        %3 = irdl.region
        irdl.operands(start: %0)
        irdl.regions(body: %1, after: %2, other: %3)
      }
    }
  }
  module {
    func.func @index_of_extension(%arg0: i32) -> index {
      %0 = arith.extui %arg0 : i32 to i64
      %1 = arith.index_castui %0 : i64 to index
      return %1 : index
    }
  }
  module {
    func.func @f(%arg0: i1) -> f32 {
      %0 = arith.sitofp %arg0 : i1 to f32
      return %0 : f32
    }
  }
  module {
    func.func @f(%arg0: i32) -> f32 {
      %0 = arith.bitcast %arg0 : i32 to f32
      return %0 : f32
    }
  }
  module {
    func.func @top_byte(%arg0: i32) -> i8 {
      %c24_i32 = arith.constant 24 : i32
      %0 = arith.shrsi %arg0, %c24_i32 exact : i32
      %1 = arith.trunci %0 overflow<nsw> : i32 to i8
      return %1 : i8
    }
  }
  module {
    func.func @integers(%arg0: i64, %arg1: i64, %arg2: i7, %arg3: i128, %arg4: i1, %arg5: i1) {
      %0 = arith.addi %arg0, %arg1 : i64
      vector.print %0 : i64
      %1 = arith.remsi %arg0, %arg1 : i64
      vector.print %1 : i64
      %2 = arith.shli %arg0, %arg1 : i64
      %3 = arith.select %arg4, %arg0, %2 : i64
      vector.print %3 : i64
      %low, %high = arith.mului_extended %arg1, %arg1 : i64
      vector.print %high : i64
      %4 = arith.muli %arg2, %arg2 : i7
      vector.print %4 : i7
      %5 = math.ctlz %arg2 : i7
      vector.print %5 : i7
      %6 = arith.muli %arg3, %arg3 : i128
      vector.print %6 : i128
      %7 = arith.cmpi slt, %arg4, %arg5 : i1
      vector.print %7 : i1
      %8 = arith.trunci %arg1 : i64 to i8
      %9 = arith.extsi %8 : i8 to i16
      %10 = arith.extui %9 : i16 to i32
      vector.print %10 : i32
      return
    }
  }
  module {
    func.func @signed_booleans(%arg0: i1) -> i1 {
      %true = arith.constant true
      %false = arith.constant false
      %0 = arith.maxsi %arg0, %true : i1
      %1 = arith.minsi %0, %false : i1
      return %1 : i1
    }
  }
  module {
    func.func @integers(%arg0: tensor<?xi8>, %arg1: tensor<?xi8>) -> tensor<?xi8> {
      %0 = arith.maxui %arg0, %arg1 : tensor<?xi8>
      %1 = arith.ceildivui %0, %arg1 : tensor<?xi8>
      return %1 : tensor<?xi8>
    }
  }
  module {
    func.func @transposes(%arg0: memref<2x3x4xf32>) -> (memref<3x2x4xf32, strided<[4, 12, 1]>>, memref<2x3x4xf32>) {
      %transpose = memref.transpose %arg0 (d0, d1, d2) -> (d1, d2, d0) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
      %transpose_0 = memref.transpose %transpose (d0, d1, d2) -> (d0, d2, d1) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<3x2x4xf32, strided<[4, 12, 1]>>
      %transpose_1 = memref.transpose %transpose (d0, d1, d2) -> (d2, d0, d1) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<2x3x4xf32>
      return %transpose_0, %transpose_1 : memref<3x2x4xf32, strided<[4, 12, 1]>>, memref<2x3x4xf32>
    }
  }
  module {
    func.func @f(%arg0: i32, %arg1: i32) -> i32 {
      %0 = arith.divui %arg0, %arg1 : i32
      return %0 : i32
    }
  }
  module {
    func.func @f(%arg0: i32, %arg1: i32) -> i32 {
      %0 = arith.minui %arg0, %arg1 : i32
      return %0 : i32
    }
  }
  module {
    memref.global "private" @halves : memref<2xf16> = dense<[1.500000e+00, -2.000000e+00]> {alignment = 64 : i64}
  }
  module {
    func.func @f(%arg0: i16, %arg1: i16) -> i16 {
      %0 = arith.ceildivsi %arg0, %arg1 : i16
      return %0 : i16
    }
  }
  module {
    func.func @main() {
      %0 = memref.alloca_scope  -> (memref<i32>) {
        %alloca = memref.alloca() : memref<i32>
        memref.alloca_scope.return %alloca : memref<i32>
      }
      %1 = memref.load %0[] : memref<i32>
      return
    }
  }
  module {
    module @inner attributes {sym_visibility = "private"} {
      %0 = unrealized_conversion_cast %1 : f32 to i32
      %1 = unrealized_conversion_cast to f32 {note}
      %2:2 = unrealized_conversion_cast %0, %1 : i32, f32 to i1, index
    }
  }
  module {
    func.func @f(%arg0: i32, %arg1: i32) -> i32 {
      %0 = arith.floordivsi %arg0, %arg1 : i32
      return %0 : i32
    }
  }
  module {
    func.func @main() {
      %c0_i128 = arith.constant 0 : i128
      %0 = arith.remui %c0_i128, %c0_i128 : i128
      return
    }
  }
  module {
    emitc.func @parentheses(%arg0: !emitc.ptr<!emitc.opaque<"S">>, %arg1: i32) {
      %0 = dereference %arg0 : !emitc.ptr<!emitc.opaque<"S">>
      %1 = "emitc.member"(%0) <{member = "x"}> : (!emitc.lvalue<!emitc.opaque<"S">>) -> !emitc.lvalue<i32>
      %2 = expression  : () -> i32 {
        %4 = "emitc.constant"() <{value = -4 : i32}> : () -> i32
        %5 = unary_minus %4 : (i32) -> i32
        yield %5 : i32
      }
      assign %2 : i32 to %1 : <i32>
      %3 = expression %arg1 : (i32) -> i32 {
        %4 = add %arg1, %arg1 : (i32, i32) -> i32
        yield %4 : i32
      }
      verbatim "f(3 * {});" args %3 : i32
      return
    }
  }
  module {
    func.func @other_rounding(%arg0: f32) -> bf16 {
      %0 = arith.truncf %arg0 upward : f32 to bf16
      return %0 : bf16
    }
  }
  module {
    func.func @out_of_range() -> i8 {
      %cst = arith.constant 2.560000e+02 : f32
      %0 = arith.fptoui %cst : f32 to i8
      return %0 : i8
    }
  }
  module {
    func.func @scaled(%arg0: f4E2M1FN, %arg1: f16) -> f32 {
      %0 = arith.scaling_extf %arg0, %arg1 : f4E2M1FN, f16 to f32
      return %0 : f32
    }
  }
  module {
    func.func @f(%arg0: index) -> index {
      %0 = arith.index_cast %arg0 : index to i16
      %1 = arith.index_cast %0 : i16 to index
      return %1 : index
    }
  }
  module {
    func.func @twice(%arg0: i128) -> (i128, i1) {
      %sum, %overflow = arith.addui_extended %arg0, %arg0 : i128, i1
      return %sum, %overflow : i128, i1
    }
  }
  module {
    func.func @and_repeated(%arg0: i32, %arg1: i32) -> i32 {
      %0 = arith.andi %arg0, %arg1 : i32
      %1 = arith.andi %arg1, %0 : i32
      return %1 : i32
    }
  }
  module {
    func.func @size_of_reshape(%arg0: memref<*xf32>, %arg1: memref<?xi32>, %arg2: index, %arg3: i32) -> index {
      %reshape = memref.reshape %arg0(%arg1) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
      memref.store %arg3, %arg1[%arg2] : memref<?xi32>
      %dim = memref.dim %reshape, %arg2 : memref<*xf32>
      return %dim : index
    }
  }
  module {
    func.func @control(%arg0: index, %arg1: f32) {
      affine.for %arg2 = -1 to %arg0 step 2 {
        %1 = affine.for %arg3 = max #map4(%arg2) to min #map5(%arg2)[%arg0] iter_args(%arg4 = %arg1) -> (f32) {
          %2 = affine.if #set(%arg3) -> f32 {
            affine.yield %arg4 : f32
          } else {
            affine.yield %arg1 : f32
          }
          affine.yield %2 : f32
        }
      } {kept}
      %0 = affine.parallel (%arg2, %arg3) = (0, max(%arg0, 3)) to (symbol(%arg0), min(%arg0 + 8, 64)) step (1, 4) reduce ("mulf") -> (f32) {
        affine.yield %arg1 : f32
      }
      return
    }
  }
  module {
    memref.global @numbers : memref<4xi32> = dense<[1, 2, 3, 4]>
    func.func @tail(%arg0: index) {
      %0 = memref.get_global @numbers : memref<4xi32>
      %1 = vector.load %0[%arg0] : memref<4xi32>, vector<4xi32>
      %cst = arith.constant dense<[true, true, false, false]> : vector<4xi1>
      %cst_0 = arith.constant dense<0> : vector<4xi32>
      %2 = arith.select %cst, %1, %cst_0 : vector<4xi1>, vector<4xi32>
      vector.print %2 : vector<4xi32>
      return
    }
    func.func @overwrite() {
      %0 = memref.get_global @numbers : memref<4xi32>
      %c2 = arith.constant 2 : index
      %cst = arith.constant dense<0> : vector<4xi32>
      vector.store %cst, %0[%c2] : memref<4xi32>, vector<4xi32>
      return
    }
  }
  module {
    func.func @dead_realloc_still_frees(%arg0: memref<2xf32>) {
      %0 = memref.realloc %arg0 : memref<2xf32> to memref<4xf32>
      memref.dealloc %0 : memref<4xf32>
      return
    }
  }
  module {
    func.func @branches(%arg0: i1, %arg1: i32, %arg2: f32) {
      cf.assert %arg0, "a \22quoted\22 reason" {note}
      cf.cond_br %arg0, ^bb1(%arg1, %arg2 : i32, f32), ^bb2
    ^bb1(%0: i32, %1: f32):  // 3 preds: ^bb0, ^bb1, ^bb2
      cf.cond_br %arg0 weights([1, 9]), ^bb2, ^bb1(%0, %1 : i32, f32)
    ^bb2:  // 2 preds: ^bb0, ^bb1
      cf.br ^bb1(%arg1, %arg2 : i32, f32) {note}
    }
  }
  module {
    func.func @or_complement(%arg0: i32) -> i32 {
      %c-1_i32 = arith.constant -1 : i32
      %0 = arith.xori %arg0, %c-1_i32 : i32
      %1 = arith.ori %arg0, %0 : i32
      return %1 : i32
    }
  }
  module {
    func.func @beyond_range(%arg0: i8) -> i1 {
      %cst = arith.constant 2.560000e+02 : f32
      %0 = arith.uitofp %arg0 : i8 to f32
      %1 = arith.cmpf olt, %0, %cst : f32
      return %1 : i1
    }
  }
  module {
    func.func @choose(%arg0: i64) {
      %c0_i8 = arith.constant 0 : i8
      %c1_i8 = arith.constant 1 : i8
      %c2_i8 = arith.constant 2 : i8
      cf.switch %arg0 : i64, [
        default: ^bb1(%c0_i8 : i8),
        -4: ^bb1(%c1_i8 : i8),
        4294967292: ^bb1(%c2_i8 : i8),
        -4: ^bb1(%c2_i8 : i8)
      ]
    ^bb1(%0: i8):  // 4 preds: ^bb0, ^bb0, ^bb0, ^bb0
      vector.print %0 : i8
      return
    }
  }
  module {
    func.func @signed_product_by_true(%arg0: i1) -> i1 {
      %true = arith.constant true
      %low, %high = arith.mulsi_extended %arg0, %true : i1
      %0 = arith.xori %low, %high : i1
      return %0 : i1
    }
  }
  module {
    func.func @concurrent(%arg0: index, %arg1: f32, %arg2: tensor<4xf32>) {
      scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
        scf.reduce 
      }
      %0 = scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%arg1) -> f32 {
        scf.reduce(%arg1 : f32) {
        ^bb0(%arg4: f32, %arg5: f32):
          scf.reduce.return %arg4 : f32
        }
      }
      scf.forall (%arg3, %arg4) in (%arg0, 4) {
      }
      %1 = scf.forall (%arg3) = (1) to (%arg0) step (2) shared_outs(%arg4 = %arg2) -> (tensor<4xf32>) {
        scf.forall.in_parallel {
        }
      } {mapping = []}
      return
    }
  }
  module {
    func.func @symbol(%arg0: memref<4xi32>, %arg1: i32) {
      affine.for %arg2 = 0 to 3 {
        %c1 = arith.constant 1 : index
        affine.store %arg1, %arg0[%arg2 + symbol(%c1)] : memref<4xi32>
      }
      return
    }
  }
  module {
    func.func @casts(%arg0: memref<4xf32>) -> (memref<4xf32>, memref<4xf32, 2>, memref<4xf32>) {
      %cast = memref.cast %arg0 : memref<4xf32> to memref<*xf32>
      %cast_0 = memref.cast %cast : memref<*xf32> to memref<4xf32>
      %memspacecast = memref.memory_space_cast %arg0 : memref<4xf32> to memref<4xf32, 1>
      %memspacecast_1 = memref.memory_space_cast %memspacecast : memref<4xf32, 1> to memref<4xf32, 2>
      %assume_align = memref.assume_alignment %arg0, 8 : memref<4xf32>
      %assume_align_2 = memref.assume_alignment %assume_align, 8 : memref<4xf32>
      return %cast_0, %memspacecast_1, %assume_align_2 : memref<4xf32>, memref<4xf32, 2>, memref<4xf32>
    }
  }
  module {
    func.func @compose(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) {
      %c3 = arith.constant 3 : index
      %0 = affine.apply #map6(%arg1)
      affine.for %arg3 = %c3 to %0 {
        %1 = affine.apply #map7(%arg3, %arg1)
        %2 = affine.apply #map8(%1, %arg3, %c3)
        affine.store %arg2, %arg0[%2, %1 - %arg3] : memref<?x?xf32>
      }
      return
    }
  }
  module {
    func.func private @successor(%arg0: memref<64xi32>) -> memref<64xi32> {
      %c1_i32 = arith.constant 1 : i32
      %alloc = memref.alloc() {alignment = 64 : i64} : memref<64xi32>
      memref.copy %arg0, %alloc : memref<64xi32> to memref<64xi32>
      memref.dealloc %arg0 : memref<64xi32>
      %0 = affine.load %alloc[63] : memref<64xi32>
      %1 = arith.addi %0, %c1_i32 : i32
      affine.store %1, %alloc[63] : memref<64xi32>
      return %alloc : memref<64xi32>
    }
  }
  module {
    func.func @carries_nothing(%arg0: i32, %arg1: i1) -> i32 {
      %alloca = memref.alloca() : memref<i32>
      emitc.if %arg1 {
        memref.store %arg0, %alloca[] : memref<i32>
      }
      %0 = memref.load %alloca[] : memref<i32>
      return %0 : i32
    }
  }
  module {
    func.func @blocks(%arg0: i1) {
      cf.cond_br %arg0, ^bb1(%arg0 : i1), ^bb2
    ^bb1(%0: i1):  // 3 preds: ^bb0, ^bb3, ^bb3
      return
    ^bb2:  // pred: ^bb0
      return
    ^bb3:  // no predecessors
      cf.cond_br %arg0, ^bb1(%arg0 : i1), ^bb1(%arg0 : i1)
    }
  }
  module {
    emitc.func @form(%arg0: !emitc.ptr<i32>, %arg1: i32) -> i32 {
      %0 = dereference %arg0 : !emitc.ptr<i32>
      %1 = load %0 : <i32>
      assign %arg1 : i32 to %0 : <i32>
      %2 = load %0 : <i32>
      %3 = add %1, %2 : (i32, i32) -> i32
      return %3 : i32
    }
  }
  module {
    func.func @extremes(%arg0: index, %arg1: index) -> (index, index) {
      %0 = affine.min #map9()[%arg1]
      %1 = affine.min #map10()[%arg0, %0]
      %2 = affine.max #map11(%arg0)[%arg1]
      return %1, %2 : index, index
    }
  }
  module {
    func.func @main() {
      %alloc = memref.alloc() : memref<4xi32>
      %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [8], strides: [1] : memref<4xi32> to memref<8xi32>
      %c4 = arith.constant 4 : index
      %0 = memref.load %reinterpret_cast[%c4] : memref<8xi32>
      return
    }
  }
  module {
    func.func @subview_constants(%arg0: memref<8x8xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
      %c2 = arith.constant 2 : index
      %subview = memref.subview %arg0[%c2, %c2] [1, %c2] [1, %c2] : memref<8x8xf32> to memref<?xf32, strided<[?], offset: ?>>
      return %subview : memref<?xf32, strided<[?], offset: ?>>
    }
  }
  module {
    func.func @bytes() {
      %c0 = arith.constant 0 : index
      %c4 = arith.constant 4 : index
      %c5 = arith.constant 5 : index
      %c16909060_i32 = arith.constant 16909060 : i32
      %alloc = memref.alloc() {alignment = 256 : i64} : memref<8xi8>
      %view = memref.view %alloc[%c4][] : memref<8xi8> to memref<i32>
      memref.store %c16909060_i32, %view[] : memref<i32>
      %0 = memref.load %alloc[%c5] : memref<8xi8>
      vector.print %0 : i8
      %c256 = arith.constant 256 : index
      %intptr = memref.extract_aligned_pointer_as_index %view : memref<i32> -> index
      %1 = arith.remui %intptr, %c256 : index
      vector.print %1 : index
      memref.dealloc %alloc : memref<8xi8>
      return
    }
  }
  module {
    func.func @split_what_was_joined(%arg0: index, %arg1: index) -> (index, index, index, index, index) {
      %0 = affine.linearize_index disjoint [%arg0, %arg1] by (2, 8) : index
      %1:2 = affine.delinearize_index %0 into (8) : index, index
      %2:3 = affine.delinearize_index %0 into (2, 2, 4) : index, index, index
      return %1#0, %1#1, %2#0, %2#1, %2#2 : index, index, index, index, index
    }
  }
  module {
    func.func @symbol(%arg0: memref<4xi32>, %arg1: i32) {
      affine.for %arg2 = 0 to 3 {
        %c1 = arith.constant 1 : index
        affine.store %arg1, %arg0[%arg2 + symbol(%c1)] : memref<4xi32>
      }
      return
    }
    func.func @graph(%arg0: i32) -> i32 {
      %0 = dataflow.graph -> i32 {
        %1 = arith.addi %2, %2 : i32
        %2 = arith.muli %arg0, %arg0 : i32
        dataflow.yield %1 : i32
      }
      return %0 : i32
    }
    func.func @main() {
      %alloca = memref.alloca() : memref<4xi32>
      %c3 = arith.constant 3 : index
      %c3_i32 = arith.constant 3 : i32
      %0 = call @graph(%c3_i32) : (i32) -> i32
      call @symbol(%alloca, %0) : (memref<4xi32>, i32) -> ()
      %1 = memref.generic_atomic_rmw %alloca[%c3] : memref<4xi32> {
      ^bb0(%arg0: i32):
        %3 = arith.subi %arg0, %c3_i32 : i32
        memref.atomic_yield %3 : i32
      }
      %2 = memref.load %alloca[%c3] : memref<4xi32>
      vector.print %2 : i32
      return
    }
  }
  module {
    func.func @metadata(%arg0: memref<3x?xi32>) -> (index, index, index, index, index) {
      %cast = memref.cast %arg0 : memref<3x?xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
      %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %cast : memref<?x?xi32, strided<[?, ?], offset: ?>> -> memref<i32>, index, index, index, index, index
      return %offset, %sizes#0, %sizes#1, %strides#0, %strides#1 : index, index, index, index, index
    }
  }
  module {
    func.func @f(%arg0: i32, %arg1: i32) -> i32 {
      %c0_i32 = arith.constant 0 : i32
      %c1_i32 = arith.constant 1 : i32
      %c3_i32 = arith.constant 3 : i32
      cf.br ^bb1(%arg0, %arg1, %c0_i32 : i32, i32, i32)
    ^bb1(%0: i32, %1: i32, %2: i32):  // 2 preds: ^bb0, ^bb1
      %3 = arith.addi %2, %c1_i32 : i32
      %4 = arith.cmpi slt, %2, %c3_i32 : i32
      cf.cond_br %4, ^bb1(%1, %0, %3 : i32, i32, i32), ^bb2
    ^bb2:  // pred: ^bb1
      %5 = arith.subi %0, %1 : i32
      return %5 : i32
    }
  }
  module {
    func.func @join_what_was_split(%arg0: index, %arg1: index) -> (index, index, index) {
      %0:2 = affine.delinearize_index %arg0 into (2, 4) : index, index
      %1 = affine.linearize_index [%0#0, %0#1] by (2, 4) : index
      %2 = affine.apply #map12(%0#0, %0#1)
      %3:3 = affine.delinearize_index %arg1 into (2, 3, 4) : index, index, index
      %4 = affine.linearize_index [%arg0, %3#1, %3#2] by (3, 4) : index
      return %1, %2, %4 : index, index, index
    }
  }
  module {
    func.func @regroup_of_cast(%arg0: memref<4x6xf32>) -> (memref<?xf32>, memref<?x2x6xf32>) {
      %c2 = arith.constant 2 : index
      %cast = memref.cast %arg0 : memref<4x6xf32> to memref<?x6xf32>
      %collapse_shape = memref.collapse_shape %cast [[0, 1]] : memref<?x6xf32> into memref<?xf32>
      %expand_shape = memref.expand_shape %cast [[0, 1], [2]] output_shape [%c2, 2, 6] : memref<?x6xf32> into memref<?x2x6xf32>
      return %collapse_shape, %expand_shape : memref<?xf32>, memref<?x2x6xf32>
    }
  }
  module {
    func.func @rotate(%arg0: i32, %arg1: i32, %arg2: i32) -> (i32, i32) {
      %c0_i8 = arith.constant 0 : i8
      %c1_i8 = arith.constant 1 : i8
      cf.br ^bb2(%arg0, %arg1, %arg2, %c0_i8 : i32, i32, i32, i8)
    ^bb1:  // pred: ^bb2
      return %0, %5 : i32, i32
    ^bb2(%0: i32, %1: i32, %2: i32, %3: i8):  // 2 preds: ^bb0, ^bb2
      %4 = arith.addi %3, %c1_i8 : i8
      %5 = arith.addi %1, %2 : i32
      cf.switch %3 : i8, [
        default: ^bb2(%2, %0, %1, %4 : i32, i32, i32, i8),
        4: ^bb1
      ]
    }
  }
  module {
    func.func @concurrent(%arg0: index, %arg1: memref<?x?xindex>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%arg0, %c1) step (%c1, %c1) {
        scf.parallel (%arg4) = (%c0) to (%arg0) step (%c1) {
          memref.store %arg3, %arg1[%arg2, %arg4] : memref<?x?xindex>
          scf.reduce 
        }
        scf.reduce 
      }
      scf.forall (%arg2, %arg3) in (%c1, %arg0) {
        memref.store %c0, %arg1[%arg2, %arg3] : memref<?x?xindex>
      }
      return
    }
  }
  module {
    func.func @count(%arg0: i8, %arg1: i8, %arg2: i8) {
      %c0_i32 = arith.constant 0 : i32
      %c1_i32 = arith.constant 1 : i32
      %0 = scf.for %arg3 = %arg0 to %arg1 step %arg2 iter_args(%arg4 = %c0_i32) -> (i32)  : i8 {
        %2 = arith.addi %arg4, %c1_i32 : i32
        scf.yield %2 : i32
      }
      %1 = scf.for unsigned %arg3 = %arg1 to %arg0 step %arg2 iter_args(%arg4 = %c0_i32) -> (i32)  : i8 {
        %2 = arith.addi %arg4, %c1_i32 : i32
        scf.yield %2 : i32
      }
      vector.print %0 : i32
      vector.print %1 : i32
      return
    }
  }
  module {
    async.func @add(%arg0: !async.value<i32>, %arg1: i32) -> !async.value<i32> {
      vector.print str "started\0A"
      %0 = await %arg0 : !async.value<i32>
      %1 = arith.addi %0, %arg1 : i32
      return %1 : i32
    }
    func.func @main() {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c50 = arith.constant 50 : index
      %alloc = memref.alloc(%c50) : memref<?xindex>
      %0 = async.create_group %c50 : !async.group
      scf.for %arg0 = %c0 to %c50 step %c1 {
        %token_0 = async.execute {
          %token_1, %bodyResults = async.execute -> !async.value<index> {
            %7 = arith.muli %arg0, %arg0 : index
            async.yield %7 : index
          }
          %token_2 = async.execute [%token_1] (%bodyResults as %arg1: !async.value<index>) {
            memref.store %arg1, %alloc[%arg0] : memref<?xindex>
            async.yield
          }
          async.await %token_2 : !async.token
          async.yield
        }
        %6 = async.add_to_group %token_0, %0 : !async.token
      }
      async.await_all %0
      %c49 = arith.constant 49 : index
      %1 = memref.load %alloc[%c49] : memref<?xindex>
      vector.print %1 : index
      memref.dealloc %alloc : memref<?xindex>
      %token = async.execute {
        async.yield
      }
      %2 = scf.for %arg0 = %c0 to %c50 step %c1 iter_args(%arg1 = %token) -> (!async.token) {
        %token_0 = async.execute [%arg1] {
          async.yield
        }
        scf.yield %token_0 : !async.token
      }
      async.await %2 : !async.token
      %c2_i32 = arith.constant 2 : i32
      %3 = async.runtime.create : !async.value<i32>
      %4 = async.call @add(%3, %c2_i32) : (!async.value<i32>, i32) -> !async.value<i32>
      vector.print str "called\0A"
      async.runtime.store %c2_i32, %3 : <i32>
      async.runtime.set_available %3 : !async.value<i32>
      %5 = async.await %4 : !async.value<i32>
      vector.print %5 : i32
      return
    }
  }
  module {
    func.func private @declared(i32 {my.a}, f32) -> (i32 {my.b}) attributes {no_inline, other}
    func.func private @named_in_vain(i32)
    func.func nested @gives_function() -> (() -> ())
    func.func public @"two words"() -> (i1, i1) {
      %true = arith.constant true
      return {note} %true, %true : i1, i1
    }
    func.func @labelled(%arg0: i32) {
      return
    }
    func.func @calls(%arg0: i32 {my.a = 1 : i8}, %arg1: f32) -> i32 {
      %0 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> i32
      %1:2 = call @"two words"() : () -> (i1, i1)
      %f = constant @declared : (i32, f32) -> i32
      %2 = call_indirect %f(%0, %arg1) : (i32, f32) -> i32
      return %2 : i32
    }
  }
  module {
    func.func @split(%arg0: i32, %arg1: i32) -> i32 {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %alloca = memref.alloca() {alignment = 16 : i64} : memref<100x2xi32, 1>
      memref.store %arg0, %alloca[%c0, %c1] : memref<100x2xi32, 1>
      affine.store %arg1, %alloca[%c0 + 1, 0] : memref<100x2xi32, 1>
      affine.for %arg2 = 0 to 3 {
        %1 = affine.load %alloca[0, 1] : memref<100x2xi32, 1>
        %2 = memref.load %alloca[%c1, %c0] : memref<100x2xi32, 1>
        %3 = arith.addi %1, %2 : i32
        memref.store %3, %alloca[%c0, %c1] : memref<100x2xi32, 1>
      }
      %0 = memref.load %alloca[%c0, %c1] : memref<100x2xi32, 1>
      return %0 : i32
    }
  }
  module {
    func.func @ops(%arg0: i32, %arg1: index, %arg2: f32, %arg3: vector<2xi32>, %arg4: tensor<?xi32>, %arg5: memref<?xi32>, %arg6: i1, %arg7: vector<2xi1>) {
      %true = arith.constant true
      %false = arith.constant false
      %c-7_i32 = arith.constant -7 : i32
      %c4 = arith.constant 4 : index
      %c-1_i8 = arith.constant -1 : i8
      %c18446744073709551616_i128 = arith.constant 18446744073709551616 : i128
      %cst = arith.constant 1.000000e-01 : f32
      %c1_i64 = arith.constant {note} 1 : i64
      %cst_0 = arith.constant dense<[1, 2]> : vector<2xi8>
      %cst_1 = arith.constant dense<1.000000e+00> : vector<[4]xf32>
      %0 = arith.addi %arg0, %arg0 : i32
      %1 = arith.subi %arg0, %arg0 : i32
      %2 = arith.muli %arg0, %arg0 : i32
      %3 = arith.shli %arg0, %arg0 : i32
      %4 = arith.divsi %arg0, %arg0 : i32
      %5 = arith.divui %arg0, %arg0 : i32
      %6 = arith.shrsi %arg0, %arg0 : i32
      %7 = arith.shrui %arg0, %arg0 : i32
      %8 = arith.ceildivsi %arg0, %arg0 : i32
      %9 = arith.ceildivui %arg0, %arg0 : i32
      %10 = arith.floordivsi %arg0, %arg0 : i32
      %11 = arith.remsi %arg0, %arg0 : i32
      %12 = arith.remui %arg0, %arg0 : i32
      %13 = arith.andi %arg0, %arg0 : i32
      %14 = arith.ori %arg0, %arg0 : i32
      %15 = arith.xori %arg0, %arg0 : i32
      %16 = arith.minsi %arg0, %arg0 : i32
      %17 = arith.minui %arg0, %arg0 : i32
      %18 = arith.maxsi %arg0, %arg0 : i32
      %19 = arith.maxui %arg0, %arg0 : i32
      %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
      %low_2, %high_3 = arith.mului_extended %arg0, %arg0 : i32
      %20 = arith.addi %arg1, %arg1 overflow<nsw> : index
      %21 = arith.subi %arg3, %arg3 overflow<nuw> : vector<2xi32>
      %22 = arith.muli %arg4, %arg4 overflow<nsw, nuw> {note} : tensor<?xi32>
      %23 = arith.shli %arg0, %arg0 overflow<nuw> : i32
      %24 = arith.divsi %arg0, %arg0 exact : i32
      %25 = arith.divui %arg0, %arg0 exact : i32
      %26 = arith.shrsi %arg0, %arg0 exact : i32
      %27 = arith.shrui %arg0, %arg0 exact : i32
      %sum, %overflow = arith.addui_extended %arg3, %arg3 : vector<2xi32>, vector<2xi1>
      %28 = arith.negf %arg2 : f32
      %29 = arith.negf %arg2 fastmath<fast> : f32
      %30 = arith.addf %arg2, %arg2 : f32
      %31 = arith.subf %arg2, %arg2 : f32
      %32 = arith.mulf %arg2, %arg2 : f32
      %33 = arith.divf %arg2, %arg2 : f32
      %34 = arith.remf %arg2, %arg2 : f32
      %35 = arith.minimumf %arg2, %arg2 : f32
      %36 = arith.maximumf %arg2, %arg2 : f32
      %37 = arith.minnumf %arg2, %arg2 : f32
      %38 = arith.maxnumf %arg2, %arg2 : f32
      %39 = arith.addf %arg2, %arg2 fastmath<reassoc,nnan,ninf> : f32
      %40 = arith.mulf %arg2, %arg2 fastmath<nsz,arcp,contract,afn> : f32
      %41 = arith.extsi %arg0 : i32 to i64
      %42 = arith.extui %arg3 : vector<2xi32> to vector<2xi33>
      %43 = arith.trunci %arg0 : i32 to i1
      %44 = arith.trunci %arg0 overflow<nsw> : i32 to i8
      %45 = arith.index_cast %arg5 : memref<?xi32> to memref<?xindex>
      %46 = arith.index_castui %arg1 : index to i8
      %47 = arith.bitcast %arg4 : tensor<?xi32> to tensor<?xf32>
      %48 = arith.sitofp %arg0 : i32 to f16
      %49 = arith.uitofp %arg0 : i32 to f64
      %50 = arith.fptosi %arg2 : f32 to i8
      %51 = arith.fptoui %arg2 : f32 to i64
      %52 = arith.extf %arg2 : f32 to f64
      %53 = arith.extf %arg2 fastmath<none> : f32 to f80
      %54 = arith.truncf %arg2 : f32 to bf16
      %55 = arith.truncf %arg2 to_nearest_even : f32 to f16
      %56 = arith.truncf %arg2 downward : f32 to f16
      %57 = arith.truncf %arg2 upward : f32 to f16
      %58 = arith.truncf %arg2 toward_zero : f32 to f16
      %59 = arith.truncf %arg2 to_nearest_away fastmath<contract> : f32 to f16
      %60 = arith.scaling_extf %arg2, %arg2 fastmath<nnan> : f32, f32 to f64
      %61 = arith.scaling_truncf %arg2, %arg2 upward : f32, f32 to f4E2M1FN
      %62 = arith.cmpi eq, %arg0, %arg0 : i32
      %63 = arith.cmpi ne, %arg0, %arg0 : i32
      %64 = arith.cmpi slt, %arg0, %arg0 : i32
      %65 = arith.cmpi sle, %arg0, %arg0 : i32
      %66 = arith.cmpi sgt, %arg0, %arg0 : i32
      %67 = arith.cmpi sge, %arg0, %arg0 : i32
      %68 = arith.cmpi ult, %arg0, %arg0 : i32
      %69 = arith.cmpi ule, %arg0, %arg0 : i32
      %70 = arith.cmpi ugt, %arg0, %arg0 : i32
      %71 = arith.cmpi uge, %arg0, %arg0 : i32
      %72 = arith.cmpf false, %arg2, %arg2 : f32
      %73 = arith.cmpf oeq, %arg2, %arg2 : f32
      %74 = arith.cmpf ogt, %arg2, %arg2 : f32
      %75 = arith.cmpf oge, %arg2, %arg2 : f32
      %76 = arith.cmpf olt, %arg2, %arg2 : f32
      %77 = arith.cmpf ole, %arg2, %arg2 : f32
      %78 = arith.cmpf one, %arg2, %arg2 : f32
      %79 = arith.cmpf ord, %arg2, %arg2 : f32
      %80 = arith.cmpf ueq, %arg2, %arg2 : f32
      %81 = arith.cmpf ugt, %arg2, %arg2 : f32
      %82 = arith.cmpf uge, %arg2, %arg2 : f32
      %83 = arith.cmpf ult, %arg2, %arg2 : f32
      %84 = arith.cmpf ule, %arg2, %arg2 : f32
      %85 = arith.cmpf une, %arg2, %arg2 : f32
      %86 = arith.cmpf uno, %arg2, %arg2 : f32
      %87 = arith.cmpf true, %arg2, %arg2 : f32
      %88 = arith.cmpf olt, %arg2, %arg2 fastmath<nnan> : f32
      %89 = arith.select %arg6, %arg5, %arg5 : memref<?xi32>
      %90 = arith.select %arg6, %arg3, %arg3 : vector<2xi32>
      %91 = arith.select %arg7, %arg3, %arg3 {note} : vector<2xi1>, vector<2xi32>
      return
    }
  }
  module {
    func.func @choices(%arg0: i1, %arg1: index) -> index {
      scf.if %arg0 {
      }
      scf.if %arg0 {
        scf.yield {kept}
      } else {
      } {note}
      %0 = scf.if %arg0 -> (index) {
        scf.yield %arg1 : index
      } else {
        scf.return %arg1 : index
      }
      %1:2 = scf.index_switch %arg1 {note} -> index, i1 
      case -2 {
        scf.yield %0, %arg0 : index, i1
      }
      case 4294967301 {
        scf.return %0 : index
      }
      default {
        scf.yield %arg1, %arg0 : index, i1
      }
      %2 = scf.execute_region -> index no_inline {
      ^bb0(%arg2: token):
        cf.cond_br %arg0, ^bb1, ^bb2
      ^bb1:  // pred: ^bb0
        scf.break [%arg2] %arg1 : index
      ^bb2:  // pred: ^bb0
        scf.yield %0 : index
      } {note}
      return %2 : index
    }
  }
  module {
    func.func @main() {
      %cst = arith.constant dense<[-32768, -7, 7, 0]> : vector<4xi16>
      %cst_0 = arith.constant dense<[5, -2, -2, 3]> : vector<4xi16>
      %0 = arith.ceildivsi %cst, %cst_0 : vector<4xi16>
      %1 = arith.floordivsi %cst, %cst_0 : vector<4xi16>
      %2 = arith.ceildivui %cst, %cst_0 : vector<4xi16>
      vector.print %0 : vector<4xi16>
      vector.print %1 : vector<4xi16>
      vector.print %2 : vector<4xi16>
      %cst_1 = arith.constant dense<[0.000000e+00, -0.000000e+00, 0x7FC00000, 1.000000e+00]> : vector<4xf32>
      %cst_2 = arith.constant dense<[-0.000000e+00, 0.000000e+00, 1.000000e+00, 0x7FC00000]> : vector<4xf32>
      %3 = arith.maximumf %cst_1, %cst_2 : vector<4xf32>
      %4 = arith.minnumf %cst_1, %cst_2 : vector<4xf32>
      vector.print %3 : vector<4xf32>
      vector.print %4 : vector<4xf32>
      %cst_3 = arith.constant dense<[2.570000e+02, 2.590000e+02]> : vector<2xf32>
      %5 = arith.truncf %cst_3 : vector<2xf32> to vector<2xbf16>
      %6 = arith.extf %5 : vector<2xbf16> to vector<2xf32>
      vector.print %6 : vector<2xf32>
      %cst_4 = arith.constant dense<[0.000000e+00, 7.500000e-01, -2.500000e+00, 2.750000e+00, 5.000000e+00, 1.000000e+02]> : vector<6xf64>
      %7 = arith.truncf %cst_4 : vector<6xf64> to vector<6xf4E2M1FN>
      %8 = arith.extf %7 : vector<6xf4E2M1FN> to vector<6xf32>
      vector.print %8 : vector<6xf32>
      %9 = arith.truncf %cst_4 : vector<6xf64> to vector<6xf8E8M0FNU>
      %10 = arith.extf %9 : vector<6xf8E8M0FNU> to vector<6xf64>
      vector.print %10 : vector<6xf64>
      return
    }
  }
  module {
    func.func @sizes(%arg0: memref<4x?xf32>, %arg1: memref<?xi8>, %arg2: index, %arg3: index) -> (index, index, index, index, index, index) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %dim = memref.dim %arg0, %c0 : memref<4x?xf32>
      %0 = memref.rank %arg0 : memref<4x?xf32>
      %alloc = memref.alloc(%arg2, %arg3) : memref<?x?xf32>
      %dim_0 = memref.dim %alloc, %c1 : memref<?x?xf32>
      %subview = memref.subview %arg0[1, 0] [1, %arg2] [1, 1] : memref<4x?xf32> to memref<?xf32, strided<[1], offset: ?>>
      %dim_1 = memref.dim %subview, %c0 : memref<?xf32, strided<[1], offset: ?>>
      %view = memref.view %arg1[%arg2][%arg3] : memref<?xi8> to memref<2x?xf32>
      %dim_2 = memref.dim %view, %c1 : memref<2x?xf32>
      %cast = memref.cast %arg0 : memref<4x?xf32> to memref<?x?xf32>
      %dim_3 = memref.dim %cast, %c1 : memref<?x?xf32>
      return %dim, %0, %dim_0, %dim_1, %dim_2, %dim_3 : index, index, index, index, index, index
    }
  }
  module {
    func.func @floats(%arg0: f32, %arg1: f32, %arg2: f16, %arg3: f64, %arg4: i1) {
      %0 = arith.negf %arg1 : f32
      %1 = arith.minimumf %arg1, %0 : f32
      vector.print %1 : f32
      %2 = arith.maxnumf %arg0, %arg1 : f32
      vector.print %2 : f32
      %3 = arith.bitcast %arg0 : f32 to i32
      vector.print %3 : i32
      %cst = arith.constant 1.000000e+00 : f16
      %4 = arith.addf %arg2, %cst : f16
      vector.print %4 : f16
      %5 = arith.truncf %arg3 toward_zero : f64 to bf16
      vector.print %5 : bf16
      %6 = arith.fptosi %arg3 : f64 to i32
      %7 = arith.select %arg4, %3, %6 : i32
      vector.print %7 : i32
      %8 = arith.extf %arg3 : f64 to f80
      %cst_0 = arith.constant 2.500000e-01 : f80
      %9 = arith.mulf %8, %cst_0 : f80
      %10 = arith.truncf %9 : f80 to f64
      vector.print %10 : f64
      %11 = arith.extf %arg2 : f16 to f80
      %12 = arith.fptosi %11 : f80 to i32
      vector.print %12 : i32
      %cst_1 = arith.constant 7.03853131E-26 : f32
      %13 = arith.bitcast %cst_1 : f32 to i32
      vector.print %13 : i32
      return
    }
  }
  module {
    func.func @narrow(%arg0: i3) {
      %c0_i32 = arith.constant 0 : i32
      %c1_i32 = arith.constant 1 : i32
      %c2_i32 = arith.constant 2 : i32
      %c3_i32 = arith.constant 3 : i32
      cf.switch %arg0 : i3, [
        default: ^bb1(%c0_i32 : i32),
        6: ^bb1(%c1_i32 : i32),
        0: ^bb1(%c2_i32 : i32),
        1: ^bb1(%c3_i32 : i32),
        0: ^bb1(%c3_i32 : i32)
      ]
    ^bb1(%0: i32):  // 5 preds: ^bb0, ^bb0, ^bb0, ^bb0, ^bb0
      vector.print %0 : i32
      return
    }
    func.func @wide(%arg0: i128) {
      %c0_i32 = arith.constant 0 : i32
      %c1_i32 = arith.constant 1 : i32
      %c2_i32 = arith.constant 2 : i32
      cf.switch %arg0 : i128, [
        default: ^bb1(%c0_i32 : i32),
        18446744073709551616: ^bb1(%c1_i32 : i32),
        36893488147419103232: ^bb1(%c2_i32 : i32)
      ]
    ^bb1(%0: i32):  // 3 preds: ^bb0, ^bb0, ^bb0
      vector.print %0 : i32
      return
    }
    func.func @main() {
      affine.for %arg0 = -2 to 3 {
        %0 = arith.index_cast %arg0 : index to i3
        func.call @narrow(%0) : (i3) -> ()
      }
      affine.for %arg0 = -1 to 4 {
        scf.index_switch %arg0 
        case 2 {
          vector.print str "13 "
          scf.yield
        }
        case -1 {
          vector.print str "10 "
          scf.yield
        }
        case 0 {
          vector.print str "11 "
          scf.yield
        }
        case 1 {
          vector.print str "12 "
          scf.yield
        }
        default {
          vector.print str "14 "
        }
      }
      %c64_i128 = arith.constant 64 : i128
      affine.for %arg0 = 0 to 5 {
        %0 = arith.index_cast %arg0 : index to i128
        %1 = arith.shli %0, %c64_i128 : i128
        func.call @wide(%1) : (i128) -> ()
      }
      return
    }
    func.func @on_poison() {
      %0 = ub.poison : index
      scf.index_switch %0 
      default {
      }
      return
    }
  }
  module {
    func.func @divide(%arg0: index, %arg1: index) {
      %0 = affine.apply #map13(%arg0)[%arg1]
      %1 = affine.apply #map14(%arg0)[%arg1]
      %2 = affine.apply #map15(%arg0)[%arg1]
      %3 = affine.apply #map16(%arg0)
      %4 = affine.max #map17(%arg0)[%arg1]
      %5:3 = affine.delinearize_index %arg0 into (2, %arg1) : index, index, index
      %6 = affine.linearize_index [%5#2, %5#1, %5#0] by (%arg1, 10) : index
      vector.print %0 : index
      vector.print %1 : index
      vector.print %2 : index
      vector.print %3 : index
      vector.print %4 : index
      vector.print %6 : index
      return
    }
    func.func @triangle(%arg0: index) {
      %c0 = arith.constant 0 : index
      %0 = affine.for %arg1 = 0 to %arg0 iter_args(%arg2 = %c0) -> (index) {
        %1 = affine.for %arg3 = max #map18(%arg1) to #map19(%arg1) step 2 iter_args(%arg4 = %arg2) -> (index) {
          %2 = affine.if #set1(%arg3) -> index {
            affine.yield %arg0 : index
          } else {
            affine.yield %arg3 : index
          }
          %3 = arith.addi %arg4, %2 : index
          affine.yield %3 : index
        }
        affine.yield %1 : index
      }
      vector.print %0 : index
      return
    }
    func.func @main() {
      %c3 = arith.constant 3 : index
      %c5 = arith.constant 5 : index
      %c-7 = arith.constant -7 : index
      call @divide(%c-7, %c3) : (index, index) -> ()
      call @triangle(%c5) : (index) -> ()
      %alloca = memref.alloca() : memref<2x4xi32>
      %0:2 = affine.parallel (%arg0, %arg1) = (0, 0) to (2, min(4, %c5)) reduce ("addi", "muli") -> (i32, i32) {
        %4 = affine.apply #map12(%arg0, %arg1)
        %5 = arith.index_cast %4 : index to i32
        affine.store %5, %alloca[%arg0, %arg1] : memref<2x4xi32>
        affine.yield %5, %5 : i32, i32
      }
      vector.print %0#0 : i32
      vector.print %0#1 : i32
      affine.prefetch %alloca[1, 0], read, locality<3>, data : memref<2x4xi32>
      %1 = affine.vector_load %alloca[1, %c3 - 1] : memref<2x4xi32>, vector<2xi32>
      affine.vector_store %1, %alloca[0, 1] : memref<2x4xi32>, vector<2xi32>
      %2 = affine.vector_load %alloca[0, 0] : memref<2x4xi32>, vector<4xi32>
      vector.print %2 : vector<4xi32>
      %alloca_0 = memref.alloca() : memref<i32>
      affine.dma_start %alloca[1, 0], %alloca[0, %c5 - 4], %alloca_0[], %c3 : memref<2x4xi32>, memref<2x4xi32>, memref<i32>
      affine.dma_wait %alloca_0[], %c3 : memref<i32>
      %3 = affine.vector_load %alloca[0, 0] : memref<2x4xi32>, vector<4xi32>
      vector.print %3 : vector<4xi32>
      affine.parallel () = () to () {
        vector.print %c5 : index
      }
      return
    }
  }
  module {
    emitc.global extern @g : i32
    emitc.declare_func @rest
    emitc.class final @C {
      emitc.field @x : i32 = 1
      emitc.func @get() {
        %0 = get_field @x : i32
        return
      }
    }
    emitc.func @rest(%arg0: i32, %arg1: !emitc.opaque<"F">, %arg2: !emitc.ptr<i32>) attributes {specifiers = ["static"]} {
      %0 = get_global @g : !emitc.lvalue<i32>
      %1 = address_of %0 : !emitc.lvalue<i32>
      %2 = apply "&"(%0) : (!emitc.lvalue<i32>) -> !emitc.ptr<i32>
      %3 = cmp lt, %arg0, %arg0 : (i32, i32) -> i1
      %4 = conditional %3, %arg0, %arg0 : i32
      %5 = literal "N" : i32
      %6 = logical_and %3, %3 : i1, i1
      %7 = logical_or %3, %3 : i1, i1
      %8 = logical_not %3 : i1
      %9 = bitwise_not %arg0 : (i32) -> i32
      %10 = unary_plus %arg0 : (i32) -> i32
      %11 = subscript %arg2[%arg0] : (!emitc.ptr<i32>, i32) -> !emitc.lvalue<i32>
      %12 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<!emitc.ptr<!emitc.opaque<"S">>>
      %13 = "emitc.member_of_ptr"(%12) <{member = "m"}> : (!emitc.lvalue<!emitc.ptr<!emitc.opaque<"S">>>) -> !emitc.lvalue<i32>
      call_indirect %arg1(%arg0) : (!emitc.opaque<"F">, i32) -> ()
      %14 = bitwise_and %arg0, %arg0 : (i32, i32) -> i32
      %15 = bitwise_or %arg0, %arg0 : (i32, i32) -> i32
      %16 = bitwise_xor %arg0, %arg0 : (i32, i32) -> i32
      %17 = bitwise_left_shift %arg0, %arg0 : (i32, i32) -> i32
      %18 = bitwise_right_shift %arg0, %arg0 : (i32, i32) -> i32
      %19 = div %arg0, %arg0 : (i32, i32) -> i32
      %20 = rem %arg0, %arg0 : (i32, i32) -> i32
      %21 = sub %arg0, %arg0 : (i32, i32) -> i32
      loop {
        block {
          continue
        }
      }
      do {
        verbatim "f();"
      } while {
        %22 = expression %3 : (i1) -> i1 {
          %23 = logical_not %3 : i1
          yield %23 : i1
        }
        yield %22 : i1
      }
      return
    }
    func.func @distinct(%arg0: memref<2xi8>) {
      %0 = memref.distinct_objects %arg0 : memref<2xi8>
      return
    }
  }
}

