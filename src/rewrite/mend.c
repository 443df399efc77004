// Finding the ops whose operands have ceased to suit them, and letting them mend themselves.
#include "dunlin/rewrite/mend.h"

#include "dunlin/ir/index_rules.h"

// Returns the first op that stands in its place, or else the next to look at.
static DunOp *mend_op(DunRewriter *rewriter, const DunOp *root, DunOp *op, const DunMend *methods) {
  DunBlock *block = dun_op_block(op);
  DunOp *previous = dun_previous_op(op), *past = dun_walk_past(root, op);
  dun_work_at(rewriter, op);
  methods->mend(rewriter, op);
  DunOp *first = previous ? dun_next_op(previous) : dun_first_op(block);
  return first ? first : past;
}

static bool mend_in_order(DunRewriter *rewriter, DunOp *root) {
  DunIndexCache cache = {0};
  bool any = false;
  for (DunOp *op = dun_walk_next(root, root); op;) {
    const DunMend *methods = dun_op_methods(op, &dun_mend_interface);
    if (!methods ||
        !(methods->is_broken ? methods->is_broken(op) : !!dun_misfit_index(&cache, op))) {
      op = dun_walk_next(root, op);
      continue;
    }
    dun_map_remove(&cache.classes, op); // a new op may take its address
    op = mend_op(rewriter, root, op, methods);
    any = true;
  }
  dun_index_cache_free(&cache);
  return any;
}

// Mending an op may break its users, which nearly always come later in the same walk.
bool dun_mend(DunRewriter *rewriter, DunOp *root) {
  DunRewriter own = *rewriter;
  bool any = false;
  while (mend_in_order(&own, root))
    any = true;
  return any;
}
