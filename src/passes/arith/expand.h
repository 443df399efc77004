// The rewrites of --arith-expand. Each builds what stands for an op's result, just before it.
#ifndef DUNLIN_PASSES_ARITH_EXPAND_H
#define DUNLIN_PASSES_ARITH_EXPAND_H

#include "dunlin/dialects/arith.h"
#include "dunlin/rewrite/pass.h"

extern const DunPassDef dun_arith_expand_pass;

typedef DunValue *DunExpander(DunRewriter *rewriter, const DunOp *op);

// arith.extf from a small format, and arith.truncf to it, as integer ops.
DunExpander dun_expand_from_bf16, dun_expand_to_bf16;
DunExpander dun_expand_from_f8e8m0, dun_expand_to_f8e8m0;
DunExpander dun_expand_from_f4e2m1, dun_expand_to_f4e2m1;
DunExpander dun_expand_scaling;

// A float's bits, as an integer in the same shape.
DunValue *dun_build_bits_of(DunRewriter *rewriter, DunValue *value);

#endif
