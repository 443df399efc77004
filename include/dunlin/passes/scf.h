// The lowerings of structured control flow, for use outside a pipeline. Each works on all that
// `root` holds, and says whether it changed anything.
#ifndef DUNLIN_PASSES_SCF_H
#define DUNLIN_PASSES_SCF_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

bool dun_lower_dataflow(DunRewriter *rewriter, DunOp *root);    // --lower-dataflow
bool dun_lower_early_exits(DunRewriter *rewriter, DunOp *root); // --lower-early-exits
bool dun_convert_scf_to_cf(DunRewriter *rewriter, DunOp *root); // --convert-scf-to-cf

// Replaces an `scf.parallel`, or an `scf.forall` with no outputs, by a nest of `scf.for`.
// It leaves any other op alone, and returns false.
bool dun_make_sequential(DunRewriter *rewriter, DunOp *op);

DUN_END
#endif
