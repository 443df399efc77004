// The ops of the affine dialect.
#include "dunlin/dialects/affine.h"
#include "dunlin/dialects/arith.h"

const DunDialect dun_affine_dialect = {
    .name = "affine",
    .summary = "Loops, conditions and memory accesses with affine indices",
    .ops = DUN_OPS(&dun_affine_apply, &dun_affine_delinearize_index, &dun_affine_dma_start,
                   &dun_affine_dma_wait, &dun_affine_for, &dun_affine_if,
                   &dun_affine_linearize_index, &dun_affine_load, &dun_affine_max, &dun_affine_min,
                   &dun_affine_parallel, &dun_affine_prefetch, &dun_affine_store,
                   &dun_affine_vector_load, &dun_affine_vector_store, &dun_affine_yield),
    .build_constant = dun_arith_build_constant,
};
