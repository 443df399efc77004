// Every op comes back as it is written here, also by way of the generic form.
// RUN: grep -v '^//' %s > %t
// RUN: dunlin-opt %s | diff -B %t -
// RUN: dunlin-opt %s --mlir-print-op-generic | dunlin-opt | diff -B %t -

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
