// --scf-forall-to-for, and the same for scf.parallel.
#include "dialects/scf/shared.h"
#include "dunlin/text/index_list.h"
#include "passes/scf/passes.h"

// Appends the lower bounds, then the upper bounds, then the steps.
static void collect_bounds(DunRewriter *rewriter, const DunOp *op, DunValueVector *bounds) {
  if (dun_is(op, &dun_scf_parallel)) {
    size_t rank = dun_argument_count(dun_body(op, 0));
    for (size_t i = DUN_SCF_PARALLEL_LOWER; i <= DUN_SCF_PARALLEL_STEP; i++)
      dun_collect_operands(bounds, op, dun_span(dun_operand_group(op, i).first, rank));
    return;
  }
  DunIndexVector list = {0};
  for (size_t i = DUN_SCF_FORALL_LOWER; i <= DUN_SCF_FORALL_STEP; i++)
    dun_collect_index_list(&list, op, i, i);
  for (size_t i = 0; i < list.count; i++)
    DUN_PUSH(bounds, list.items[i].value ? list.items[i].value
                                         : dun_build_index(rewriter, list.items[i].constant));
  dun_free(list.items);
}

// Hands on values from the place that the rewriter is at: as the results of `op` if that is where
// it stands, or else by ending the loop that it is in.
static void hand_on(DunRewriter *rewriter, DunOp *op, DunValues values) {
  if (rewriter->before != op) {
    dun_build_scf_yield(rewriter, values);
    return;
  }
  for (size_t i = 0; i < values.count; i++)
    dun_replace_uses(rewriter, dun_result(op, i), values.items[i]);
}

bool dun_make_sequential(DunRewriter *rewriter, DunOp *op) {
  bool reduces = dun_is(op, &dun_scf_parallel);
  if (!reduces && (!dun_is(op, &dun_scf_forall) || dun_result_count(op) ||
                   dun_first_op(dun_body(dun_scf_terminator(op, 0), 0))))
    return false;
  dun_work_at(rewriter, op);
  DunValueVector bounds = {0}, totals = {0}, results = {0};
  collect_bounds(rewriter, op, &bounds);
  dun_collect_operands(&totals, op, dun_scf_handed_on(op));
  DunBlock *body = dun_body(op, 0);
  size_t rank = bounds.count / 3;
  for (size_t i = 0; i < rank; i++) {
    DunOp *loop = dun_build_scf_for(rewriter, bounds.items[i], bounds.items[rank + i],
                                    bounds.items[2 * rank + i], DUN_VALUES_OF(totals), false);
    results.count = 0;
    dun_collect_results(&results, loop);
    hand_on(rewriter, op, DUN_VALUES_OF(results));
    dun_replace_uses(rewriter, dun_argument(body, i), dun_argument(dun_body(loop, 0), 0));
    for (size_t k = 0; k < totals.count; k++)
      totals.items[k] = dun_argument(dun_body(loop, 0), 1 + k);
    dun_insert_at_end(rewriter, dun_body(loop, 0));
  }
  if (reduces)
    dun_scf_inline_reductions(rewriter, dun_last_op(body), totals.items);
  else
    dun_erase(rewriter, dun_last_op(body));
  dun_inline_block(rewriter, body, DUN_NO_VALUES, rewriter->block, rewriter->before);
  hand_on(rewriter, op, DUN_VALUES_OF(totals));
  dun_erase(rewriter, op);
  dun_free(bounds.items);
  dun_free(totals.items);
  dun_free(results.items);
  return true;
}

static bool rewrite_forall(DunRewriter *rewriter, DunOp *op) {
  return dun_is(op, &dun_scf_forall) && dun_make_sequential(rewriter, op);
}

static bool run_pass(DunPassRun *run, DunOp *op) {
  run->unchanged = !dun_scf_rewrite_each(&run->rewriter, op, rewrite_forall);
  return true;
}

const DunPassDef dun_scf_forall_to_for_pass = {
    .name = "scf-forall-to-for",
    .summary = "Turns each scf.forall into a nest of scf.for",
    .description = "The first dimension becomes the outermost loop. A loop with shared outputs is "
                   "left as it is.",
    .local = true,
    .run = run_pass,
};
