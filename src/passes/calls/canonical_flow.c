#include "passes/calls/canonical_flow.h"

#include "rewrite/fold.h"

typedef struct Selection {
  DunMap kinds; // of op, whose patterns are among these
  DunPatternVector patterns;
} Selection;

static bool fold(DunRewriter *rewriter, DunOp *op) {
  DunFoldScratch scratch = {0};
  DunFold folded = dun_fold_to_values(rewriter, op, &scratch);
  if (folded == DUN_FOLDED)
    dun_replace_op(rewriter, op, DUN_VALUES_OF(scratch.values));
  else if (folded)
    dun_changed(rewriter, op);
  dun_fold_scratch_free(&scratch);
  return folded;
}

static const DunPattern folding = {"fold", "Runs the op's folder", fold};

// Says whether any op inside declares its flow.
static bool select_patterns(Selection *selection, const DunOp *root) {
  bool any = false;
  DUN_EACH_NESTED (op, root) {
    if (!op->region_count || !dun_op_methods(op, &dun_flow_interface))
      continue;
    any = true;
    const DunOpDef *def = dun_def(op);
    if (!dun_map_add(&selection->kinds, def))
      continue;
    if (def->fold)
      DUN_PUSH(&selection->patterns, (DunRootedPattern){def, &folding});
    for (const DunPattern *pattern = def->patterns; pattern && pattern->name; pattern++)
      DUN_PUSH(&selection->patterns, (DunRootedPattern){def, pattern});
  }
  return any;
}

static bool canonicalize(DunPassRun *run, Selection *selection, DunOp *op) {
  selection->patterns.count = 0;
  dun_map_clear(&selection->kinds);
  if (!select_patterns(selection, op))
    return false;
  bool was_unchanged = run->unchanged;
  run->unchanged = true;
  DunGreedyOptions options = {.patterns = selection->patterns.items,
                              .pattern_count = selection->patterns.count};
  dun_apply_greedily(&run->rewriter, op, &options);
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
  Selection selection = {0};
  bool changed = false;
  for (DunOp *op = root; op;) {
    bool enter = dun_has_trait(op, DUN_SYMBOL_TABLE) && holds_regions_only_in_isolation(op);
    if (!enter && op->region_count)
      changed |= canonicalize(run, &selection, op);
    op = enter ? dun_walk_next(root, op) : dun_walk_past(root, op);
  }
  dun_map_free(&selection.kinds);
  dun_free(selection.patterns.items);
  return changed;
}
