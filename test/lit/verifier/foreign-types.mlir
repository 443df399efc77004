// RUN: dunlin-opt %s --allow-unregistered-dialect | FileCheck %s

// Upstream allows these of its own dialects here, so they pass through.
// CHECK: (memref<4x!llvm.ptr>, memref<4xf32, #gpu.address_space<workgroup>>, vector<2x!llvm.ptr>)
func.func private @f(memref<4x!llvm.ptr>, memref<4xf32, #gpu.address_space<workgroup>>, vector<2x!llvm.ptr>)
