#include "passes/calls/canonical_flow.h"

#include "rewrite/fold.h"

static bool declares_flow(const DunOp *op) {
  return op->region_count && dun_op_methods(op, &dun_flow_interface);
}

static bool simplify(void *scratch, DunRewriter *rewriter, DunOp *op) {
  if (!declares_flow(op))
    return false;
  const DunPattern *pattern = dun_def(op)->patterns;
  DunFold fold = dun_def(op)->fold ? dun_fold_to_values(rewriter, op, scratch) : DUN_NOT_FOLDED;
  if (fold == DUN_FOLDED)
    dun_replace_op(rewriter, op, DUN_VALUES_OF(((DunFoldScratch *)scratch)->values));
  else if (fold)
    dun_changed(rewriter, op);
  bool changed = fold;
  for (; !changed && pattern && pattern->name; pattern++) {
    dun_work_at(rewriter, op);
    changed = pattern->apply(rewriter, op);
  }
  return changed;
}

static bool holds_flow(const DunOp *root) {
  DUN_EACH_NESTED (op, root)
    if (declares_flow(op))
      return true;
  return false;
}

static bool canonicalize(DunPassRun *run, DunFoldScratch *scratch, DunOp *op) {
  bool was_unchanged = run->unchanged;
  run->unchanged = true;
  dun_apply_greedily(&run->rewriter, op, &(DunGreedyOptions){.apply = simplify, .data = scratch});
  bool changed = !run->unchanged;
  if (changed)
    dun_apply_greedily(
        &run->rewriter, op,
        &(DunGreedyOptions){.fold = true, .canonical = true, .regions = DUN_SIMPLIFY_REGIONS});
  run->unchanged = was_unchanged && !changed;
  return changed;
}

static bool holds_regions_only_in_isolation(const DunOp *table) {
  DUN_EACH_OP (op, dun_body(table, 0))
    if (op->region_count && !dun_has_trait(op, DUN_ISOLATED))
      return false;
  return true;
}

bool dun_canonicalize_flow(DunPassRun *run, DunOp *root) {
  DunFoldScratch scratch = {0};
  bool changed = false;
  for (DunOp *op = root; op;) {
    bool enter = dun_has_trait(op, DUN_SYMBOL_TABLE) && holds_regions_only_in_isolation(op);
    if (!enter && holds_flow(op))
      changed |= canonicalize(run, &scratch, op);
    op = enter ? dun_walk_next(root, op) : dun_walk_past(root, op);
  }
  dun_fold_scratch_free(&scratch);
  return changed;
}
