// --lift-cf-to-scf: which regions are lifted, and in which way.

#include "dunlin/support/system.h"
#include "dunlin/text/parser.h"
#include "passes/cfg/graph.h"
#include "passes/cfg/passes.h"

enum { EARLY_EXITS }; // options

static bool is_cf_branch(const DunOp *op) {
  return dun_is(op, &dun_cf_br) || dun_is(op, &dun_cf_cond_br) || dun_is(op, &dun_cf_switch);
}

static bool has_several_blocks(const DunOp *op) {
  DUN_EACH_REGION (region, op)
    if (dun_block_count(region) > 1)
      return true;
  return false;
}

static bool refuse(const DunPassRun *run, const DunOp *op, const char *reason) {
  if (run->explain)
    dun_emit(dun_diagnose_op(op, DUN_REMARK, "keeps a region from being lifted: %s", reason));
  return false;
}

// Whether another block uses a result that cannot be yielded or carried.
static bool lends_pinned_value(const DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (!dun_can_forward(dun_result_type(op, i)))
      DUN_EACH_USE (use, dun_result(op, i))
        if (!dun_ancestor_in_block(dun_user(use), dun_op_block(op)))
          return true;
  return false;
}

static bool can_lift(const DunPassRun *run, const DunRegion *region) {
  DUN_EACH_BLOCK (block, region) {
    const DunOp *last = dun_last_op(block);
    if (!last)
      return false;
    if (dun_successor_count(last) && !is_cf_branch(last))
      return refuse(run, last, "it is not a branch of the cf dialect");
    if (dun_previous_block(block))
      DUN_EACH_OP (op, block)
        if (lends_pinned_value(op))
          return refuse(run, op, "another block uses its result, which no region may yield");
  }
  return true;
}

static void erase_emptied_blocks(DunGraph *graph) {
  DunBlockVector emptied = {0};
  for (size_t i = 1; i < graph->nodes.count; i++) {
    const DunNode *node = graph->nodes.items[i];
    if (!node->ends || graph->endings.count == 1 || !dun_first_op(node->block))
      DUN_PUSH(&emptied, node->block);
  }
  dun_erase_blocks(&graph->rewriter, emptied.items, emptied.count);
  dun_free(emptied.items);
}

// Returns how many levels of regions it has added, which is at most `room`.
static size_t lift_region(DunPassRun *run, DunRegion *region, size_t room) {
  if (room < DUN_SPARE_LEVELS)
    return refuse(run, dun_region_op(region), "the result might nest too deeply");
  DunGraph graph = {run->rewriter, region};
  bool with_exits = run->options[EARLY_EXITS].number;
  int64_t levels = 0;
  if (dun_shape_graph(&graph, (room - DUN_SPARE_LEVELS) / DUN_LEVELS_PER_LOOP, with_exits)) {
    levels = with_exits ? dun_lift_with_exits(&graph) : -1;
    if (levels < 0 && with_exits)
      dun_merge_endings(&graph, false);
    if (levels < 0)
      levels = (int64_t)dun_lift_with_flags(&graph);
    erase_emptied_blocks(&graph);
  } else {
    refuse(run, dun_region_op(region), "its loops nest too deeply");
  }
  dun_graph_free(&graph);
  return (size_t)levels;
}

typedef struct Visit {
  DunPassRun *run;
  DunOp *op;
  size_t depth;  // the regions round it
  size_t height; // at most this many lie one within the other inside it, once it is lifted
} Visit;

static bool visit(void *data) {
  Visit *self = data;
  DUN_EACH_REGION (region, self->op) {
    size_t height = 1;
    DUN_EACH_BLOCK (block, region)
      DUN_EACH_OP (op, block)
        if (dun_region_count(op)) {
          Visit inner = {self->run, op, self->depth + 1};
          dun_descend(inner.depth, visit, &inner);
          height = DUN_MAX(height, 1 + inner.height);
        }
    size_t used = DUN_MIN(self->depth + height, (size_t)DUN_MAX_REGION_DEPTH);
    if (dun_block_count(region) > 1 && can_lift(self->run, region))
      height += lift_region(self->run, region, DUN_MAX_REGION_DEPTH - used);
    self->height = DUN_MAX(self->height, height);
  }
  return true;
}

static bool run(DunPassRun *run, DunOp *root) {
  const DunOp *first = root;
  while (first && !has_several_blocks(first))
    first = dun_walk_next(root, first);
  run->unchanged = !first;
  if (!first)
    return true;
  dun_label_exits(&run->rewriter, root);
  Visit top = {run, root};
  for (const DunOp *op = dun_parent(root); op; op = dun_parent(op))
    top.depth++;
  visit(&top);
  return true;
}

const DunPassDef dun_lift_cf_to_scf_pass = {
    .name = "lift-cf-to-scf",
    .summary = "Turns branches into structured control flow",
    .description =
        "Each region whose branches are those of `cf` becomes one block of `scf.if`, "
        "`scf.index_switch` and `scf.while`. A flag appears only where paths to different blocks "
        "meet, and a loop with one test becomes a plain `scf.while`. A loop with several ways in "
        "gets a header that chooses among them. No code is copied, and choices that would nest "
        "more than 64 deep follow one another instead.\n\n"
        "Unreachable blocks are erased. An affine op whose operands stop being symbols is lowered. "
        "A region that ends with terminators of different kinds keeps one branch for each. "
        "One that passes an lvalue from block to block keeps them all.",
    .options = DUN_OPTIONS({"early-exits", DUN_OPTION_FLAG, NULL,
                            "use `scf.loop`, labelled blocks and early exits in place of flags, "
                            "unless that takes more than 100 labels round one op"}),
    .local = true,
    .run = run,
    .title = "LiftControlFlowToSCFPass",
};
