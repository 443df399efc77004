// --scf-for-to-while
#include "dialects/scf/shared.h"
#include "dunlin/rewrite/greedy.h"

#include "passes/scf/passes.h"

static void hand_on_first(DunRewriter *rewriter, DunOp *terminator, DunValue *value) {
  dun_op_splice_group(terminator, terminator->info->operands.count - 1U, dun_span(0, 0),
                      DUN_VALUES(value));
  dun_changed(rewriter, terminator);
}

// A while loop that carries the counter first, with its test and an empty body.
static DunOp *build_counting_while(DunRewriter *rewriter, const DunOp *op) {
  DunValueVector inits = {0};
  DunTermVector types = {0};
  DUN_PUSH(&inits, dun_operand(op, DUN_SCF_FOR_LOWER));
  dun_collect_operands(&inits, op, dun_operand_group(op, DUN_SCF_FOR_INITS));
  dun_collect_types(&types, DUN_VALUES_OF(inits));
  DunOp *loop = dun_build_scf_while(rewriter, DUN_VALUES_OF(inits), DUN_TERMS_OF(types));
  dun_op_set_discardable_attrs(loop, dun_discardable_attrs(op));
  DunBlock *before = dun_body(loop, DUN_SCF_WHILE_BEFORE);
  dun_insert_at_end(rewriter, before);
  dun_build_scf_condition(rewriter, dun_build_scf_test(rewriter, op, dun_argument(before, 0)),
                          dun_arguments(before));
  dun_free(inits.items);
  dun_free(types.items);
  return loop;
}

static bool for_to_while(DunRewriter *rewriter, DunOp *op) {
  DunOp *loop = build_counting_while(rewriter, op);
  DunBlock *after = dun_body(loop, DUN_SCF_WHILE_AFTER);
  dun_insert_at_end(rewriter, after);
  DunValue *counter = dun_argument(after, 0), *next = dun_build_scf_step(rewriter, op, counter);
  DunOpVector ends = {0};
  dun_scf_collect_exits(op, &ends);
  if (dun_scf_yield_of(op, 0))
    DUN_PUSH(&ends, dun_scf_terminator(op, 0));
  dun_inline_block(rewriter, dun_body(op, 0), dun_arguments(after), after, NULL);
  for (size_t i = 0; i < ends.count; i++)
    hand_on_first(rewriter, ends.items[i], dun_is(ends.items[i], &dun_scf_break) ? counter : next);
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_replace_uses(rewriter, dun_result(op, i), dun_result(loop, i + 1));
  dun_erase(rewriter, op);
  dun_free(ends.items);
  return true;
}

static bool run_pass(DunPassRun *run, DunOp *op) {
  static const DunPattern pattern = {"scf-for-to-while", "Counts by hand", for_to_while};
  static const DunRootedPattern rooted = {&dun_scf_for, &pattern};
  dun_apply_greedily(&run->rewriter, op,
                     &(DunGreedyOptions){.fold = true,
                                         .patterns = &rooted,
                                         .pattern_count = 1,
                                         .regions = DUN_MERGE_BLOCKS,
                                         .bottom_up = true,
                                         .max_iterations = 10});
  return true;
}

const DunPassDef dun_scf_for_to_while_pass = {
    .name = "scf-for-to-while",
    .summary = "Turns each scf.for into an scf.while",
    .description = "The counter becomes the first carried value, in early exits too. Like "
                   "upstream's pass, it also folds ops and erases dead ones.",
    .local = true,
    .run = run_pass,
};
