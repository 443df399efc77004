// The passes of this folder.
#ifndef DUNLIN_PASSES_SCF_PASSES_H
#define DUNLIN_PASSES_SCF_PASSES_H

#include "dunlin/passes/scf.h"
#include "dunlin/rewrite/pass.h"

extern const DunPassDef dun_convert_scf_to_cf_pass, dun_lower_dataflow_pass,
    dun_lower_early_exits_pass, dun_scf_for_to_while_pass, dun_scf_forall_to_for_pass,
    dun_scf_uplift_while_to_for_pass;

// Offers each op with regions inside `root`, innermost first, to a function that may replace it.
bool dun_scf_rewrite_each(DunRewriter *rewriter, DunOp *root,
                          bool (*rewrite)(DunRewriter *rewriter, DunOp *op));

#endif
