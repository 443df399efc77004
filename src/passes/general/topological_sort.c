// --topological-sort: putting definitions before uses where order has no meaning.
#include "dunlin/analysis/dominance.h"
#include "passes/general/passes.h"

static void sort_block(DunRewriter *rewriter, DunBlock *block) {
  DunOpVector order = {0}, cycle = {0};
  if (!dun_topological_order(block, &order, &cycle))
    dun_emit(
        dun_note_cycle(dun_diagnose_op(cycle.items[0], DUN_WARNING,
                                       "lies on a cycle, so its region cannot be wholly sorted"),
                       &cycle));
  DunOp *next = dun_first_op(block);
  for (size_t i = 0; i < order.count; i++)
    if (order.items[i] == next)
      next = dun_next_op(next);
    else
      dun_move(rewriter, order.items[i], block, next);
  dun_free(order.items);
  dun_free(cycle.items);
}

static bool run(DunPassRun *run, DunOp *root) {
  dun_watch_for_changes(run);
  for (DunOp *op = root; op; op = dun_walk_next(root, op))
    DUN_EACH_REGION (region, op)
      if (dun_entry_block(region) && dun_region_kind(region) != DUN_CFG &&
          !dun_has_trait(op, DUN_UNREGISTERED))
        sort_block(&run->rewriter, dun_entry_block(region));
  return true;
}

const DunPassDef dun_topological_sort_pass = {
    .name = "topological-sort",
    .summary = "Puts definitions before uses in graph and dataflow regions",
    .description =
        "Reorders the ops of each graph and dataflow region so that an op follows those whose "
        "results it uses. It warns of a cycle, and breaks it at its first op.",
    .run = run,
};
