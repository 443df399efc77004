// Lowering the affine dialect to arith, memref and scf.
#ifndef DUNLIN_PASSES_AFFINE_H
#define DUNLIN_PASSES_AFFINE_H

#include "dunlin/rewrite/pass.h"

DUN_BEGIN

extern const DunPassDef dun_lower_affine_pass;

// Lowers every affine op inside `root`, and says whether there was any. With `keep_vectors`,
// affine.vector_load and affine.vector_store are left for the caller to lower.
bool dun_lower_affine(DunRewriter *rewriter, DunOp *root, bool keep_vectors);

// Lowers just those whose operands are not valid dimensions or symbols, as may be so after a pass
// has moved code into a region. Says whether there was any.
bool dun_legalize_affine(DunRewriter *rewriter, DunOp *root);

DUN_END
#endif
