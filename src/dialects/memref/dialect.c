// The memref dialect's list of ops, and the scope that it supplies to passes.
#include "dunlin/dialects/memref.h"

#include "dunlin/dialects/arith.h"
#include "dunlin/rewrite/supplies.h"

static DunOp *build_scope(DunRewriter *rewriter, DunTerms results, bool left_early) {
  DunOp *op = DUN_BUILD(rewriter, &dun_memref_alloca_scope, .types = results);
  dun_build_block(rewriter, dun_region(op, 0), NULL, DUN_NO_TERMS);
  return op;
}

static void leave_scope(DunRewriter *rewriter, DunOp *scope, DunValues results) {
  DUN_BUILD(rewriter, &dun_memref_alloca_scope_return, .operands = results);
}

const DunDialect dun_memref_dialect = {
    .name = "memref",
    .summary = "Allocating, reading, writing and viewing buffers",
    .ops = DUN_OPS(
        &dun_memref_alloc, &dun_memref_alloca, &dun_memref_alloca_scope,
        &dun_memref_alloca_scope_return, &dun_memref_assume_alignment, &dun_memref_atomic_rmw,
        &dun_memref_atomic_yield, &dun_memref_cast, &dun_memref_collapse_shape, &dun_memref_copy,
        &dun_memref_dealloc, &dun_memref_dim, &dun_memref_distinct_objects, &dun_memref_dma_start,
        &dun_memref_dma_wait, &dun_memref_expand_shape,
        &dun_memref_extract_aligned_pointer_as_index, &dun_memref_extract_strided_metadata,
        &dun_memref_generic_atomic_rmw, &dun_memref_get_global, &dun_memref_global,
        &dun_memref_load, &dun_memref_memory_space_cast, &dun_memref_prefetch, &dun_memref_rank,
        &dun_memref_realloc, &dun_memref_reinterpret_cast, &dun_memref_reshape, &dun_memref_store,
        &dun_memref_subview, &dun_memref_transpose, &dun_memref_view),
    .build_constant = dun_arith_build_constant,
    .interfaces = DUN_IMPLEMENTS(
        {&dun_scope_supply_interface, &(const DunWrapperSupply){build_scope, leave_scope}}),
};
