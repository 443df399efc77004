// Lowering the affine dialect to arith, memref and scf.
#ifndef DUNLIN_PASSES_AFFINE_H
#define DUNLIN_PASSES_AFFINE_H

#include "dunlin/rewrite/pass.h"

DUN_BEGIN

extern const DunPassDef dun_lower_affine_pass;

// Lowers every affine op inside `root`, and says whether there was any.
bool dun_lower_affine(DunRewriter *rewriter, DunOp *root);

DUN_END
#endif
