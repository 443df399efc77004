// How each affine op is done without the affine dialect.
#ifndef DUNLIN_DIALECTS_AFFINE_LOWERINGS_H
#define DUNLIN_DIALECTS_AFFINE_LOWERINGS_H

#include "dialects/affine/shared.h"

// Builds ops where the rewriter stands, and appends what stands for each result of `op`. The last
// op that it builds takes over the regions of `op`, which is otherwise left as it is.
typedef void DunAffineLowering(DunRewriter *rewriter, DunOp *op, DunValueVector *results);

// NULL for affine.yield, which is lowered with its parent, and for ops of other dialects.
DunAffineLowering *dun_affine_lowering(const DunOp *op);

DunAffineLowering dun_lower_linearize, dun_lower_delinearize;

#endif
