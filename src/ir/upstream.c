// The dialects of upstream 22.
#include "ir/upstream.h"

static const char *const upstream_dialects[] = {
    "acc",        "affine",        "amdgpu",        "amx",    "arith",   "arm_neon",  "arm_sme",
    "arm_sve",    "async",         "bufferization", "cf",     "complex", "dlti",      "emitc",
    "func",       "gpu",           "index",         "irdl",   "linalg",  "llvm",      "math",
    "memref",     "ml_program",    "mpi",           "nvgpu",  "nvvm",    "omp",       "pdl",
    "pdl_interp", "ptr",           "quant",         "rocdl",  "scf",     "shape",     "shard",
    "smt",        "sparse_tensor", "spirv",         "tensor", "tosa",    "transform", "ub",
    "vector",     "wasmssa",       "x86vector",     "xegpu",  "xevm"};

bool dun_is_upstream_dialect(DunText name) {
  for (size_t i = 0; i < DUN_COUNT(upstream_dialects); i++)
    if (dun_text_is(name, upstream_dialects[i]))
      return true;
  return false;
}
