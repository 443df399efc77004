// --sccp: replacing the values that constancy.c finds to be constant.
#include "dunlin/analysis/effects.h"
#include "passes/calls/constancy.h"
#include "passes/calls/passes.h"
#include "rewrite/constants.h"

enum { REPLACED }; // statistics

typedef struct Replacer {
  DunPassRun *run;
  DunCells cells;
  DunConstantPool pool;
  const DunRegion *scope;
  DunOpVector ahead; // ops from which their block has yet to be rewritten
  DunOpVector spent; // ops with regions that stay only for their effects
  DunMap effects;

} Replacer;

// Says whether the value is constant, and now unused. The constant is built before `place`.
static bool replace(Replacer *replacer, DunValue *value, DunOp *place) {
  const DunCell *cell = &replacer->cells.items[value->mark];
  if (!cell->constant || !dun_is_used(value))
    return cell->constant;
  // An isolated op with results, such as a C expression, has its own rules for what it may hold.
  const DunOp *holder = dun_parent(place);
  if (dun_has_trait(holder, DUN_ISOLATED) && dun_result_count(holder))
    return false;
  DunRewriter *rewriter = &replacer->run->rewriter;
  dun_insert_before(rewriter, place);
  rewriter->loc = dun_value_loc(value);
  DunValue *constant =
      dun_build_constant(rewriter, cell->dialect, cell->constant, dun_type_of(value));
  if (!constant)
    return false;
  dun_replace_uses(rewriter, value, constant);
  dun_pool_constant(&replacer->pool, rewriter, dun_definer(constant), replacer->scope);
  replacer->run->statistics[REPLACED]++;
  return true;
}

static bool erase_if_removable(Replacer *replacer, DunOp *op) {
  if (dun_has_trait(op, DUN_TERMINATOR | DUN_SYMBOL) ||
      dun_remembered_effects(&replacer->effects, op, DUN_LASTING_EFFECTS))
    return false;
  dun_erase(&replacer->run->rewriter,
            op); // what the cache says of it is harmless: no lasting effect
  return true;
}

// Says whether the op is still there, and may hold others.
static bool rewrite_op(Replacer *replacer, DunOp *op) {
  DunRewriter *rewriter = &replacer->run->rewriter;
  if (dun_has_trait(op, DUN_CONSTANT)) {
    if (!dun_has_used_results(op))
      dun_erase(rewriter, op);
    else if (dun_pool_constant(&replacer->pool, rewriter, op, replacer->scope))
      replacer->run->unchanged = false;
    return false;
  }
  bool replaced = dun_result_count(op) > 0;
  for (size_t i = 0; i < dun_result_count(op); i++)
    replaced &= replace(replacer, dun_result(op, i), op);
  if (replaced && erase_if_removable(replacer, op))
    return false;
  if (replaced && dun_region_count(op))
    DUN_PUSH(&replacer->spent, op);
  return true;
}

static void enter(Replacer *replacer, const DunRegion *region) {
  for (DunBlock *block = dun_last_block(region); block; block = dun_previous_block(block)) {
    DunOp *first = block->mark ? dun_first_op(block) : NULL;
    if (first)
      DUN_PUSH(&replacer->ahead, first);
    for (size_t i = 0; first && i < dun_argument_count(block); i++)
      replace(replacer, dun_argument(block, i), first);
  }
}

static void rewrite_from(Replacer *replacer, DunOp *op) {
  for (DunOp *next; op; op = next) {
    next = dun_next_op(op);
    if (!rewrite_op(replacer, op) || !op->region_count)
      continue;
    if (next)
      DUN_PUSH(&replacer->ahead, next);
    for (size_t i = dun_region_count(op); i-- > 0;)
      enter(replacer, dun_region(op, i));
    return;
  }
}

static bool run(DunPassRun *run, DunOp *root) {
  DunCallGraph graph = dun_call_graph(root);
  Replacer replacer = {run, dun_find_constants(root, &graph)};
  dun_call_graph_free(&graph);
  dun_watch_for_changes(run);
  DUN_EACH_REGION (region, root) {
    replacer.scope = region;
    enter(&replacer, region);
    while (replacer.ahead.count)
      rewrite_from(&replacer, DUN_POP(&replacer.ahead));
  }
  // With its constants in place, a loop may now be seen to end.
  dun_map_clear(&replacer.effects);
  while (replacer.spent.count)
    erase_if_removable(&replacer, DUN_POP(&replacer.spent));
  dun_map_free(&replacer.effects);
  dun_free(replacer.spent.items);
  dun_constant_pool_free(&replacer.pool);
  dun_free(replacer.cells.items);
  dun_free(replacer.ahead.items);
  return true;
}

const DunPassDef dun_sccp_pass = {
    .name = "sccp",
    .summary = "Propagates constants through branches, regions and calls",
    .description =
        "Assumes that no block runs and that every value is constant until shown otherwise, so it "
        "finds constants that go round loops, or that depend on a branch never being taken. It "
        "follows block arguments, the values that regions carry, and early exits. Run on a module, "
        "it also follows the results of calls, and the arguments of private functions whose "
        "address is not taken. Each such value is replaced by a constant at the top of its "
        "function, and the op that made it is erased if it has no effect. Branches and blocks that "
        "never run are left for `--canonicalize`.",
    .statistics = DUN_STATISTICS("values replaced"),
    .run = run,
    .title = "SCCP",
};
