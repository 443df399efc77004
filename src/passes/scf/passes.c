#include "passes/scf/passes.h"
#include "passes/lists.h"

const DunPassDef *const dun_scf_passes[] = {
    &dun_convert_scf_to_cf_pass,
    &dun_lower_dataflow_pass,
    &dun_lower_early_exits_pass,
    &dun_scf_for_to_while_pass,
    &dun_scf_forall_to_for_pass,
    &dun_scf_uplift_while_to_for_pass,
    NULL,
};

bool dun_scf_rewrite_each(DunRewriter *rewriter, DunOp *root,
                          bool (*rewrite)(DunRewriter *rewriter, DunOp *op)) {
  bool changed = false;
  for (DunOp *op = dun_post_order_first(root), *next; op != root; op = next) {
    next = dun_post_order_next(root, op);
    if (dun_region_count(op)) {
      dun_work_at(rewriter, op);
      changed |= rewrite(rewriter, op);
    }
  }
  return changed;
}
