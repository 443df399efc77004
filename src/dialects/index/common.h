// What the index ops share.
#ifndef DUNLIN_DIALECTS_INDEX_COMMON_H
#define DUNLIN_DIALECTS_INDEX_COMMON_H

#include "dunlin/dialects/index.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/rewrite/arithmetic.h"

extern const DunGroup dun_index_pair[], dun_index_result[];

// Computes an op of two constants, if 32- and 64-bit targets agree.
DunFolder dun_index_fold;

DunOp *dun_index_build_constant(DunRewriter *rewriter, DunAttr value, DunType type);

#endif
