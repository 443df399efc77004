// Mending ops that a pass has broken without touching them.
//
// A few verifiers ask where an operand comes from: an affine subscript must keep to the index
// rules, and the step of an `scf.parallel` may not be a constant below 1. Replacing a value by its
// equal, or moving its definition, may break such an op. It then gives way to ops that do the same
// and ask less, by its DunMend. The pass manager sees to this after every pass.
#ifndef DUNLIN_REWRITE_MEND_H
#define DUNLIN_REWRITE_MEND_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

// Mends all that is broken inside `root`, and says whether there was any.
bool dun_mend(DunRewriter *rewriter, DunOp *root);

DUN_END
#endif
