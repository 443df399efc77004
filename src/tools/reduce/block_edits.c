// Edits that simplify terminators, and so take out blocks.
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/flow.h"
#include "tools/reduce/edits.h"

static void erase_unreachable(DunEditor *editor, DunRegion *region) {
  DunDominance dominance = {0};
  DunBlockVector blocks = {0};
  DUN_EACH_BLOCK (block, region)
    if (!dun_is_reachable(&dominance, block))
      DUN_PUSH(&blocks, block);
  dun_dominance_free(&dominance);
  dun_erase_blocks(&editor->rewriter, blocks.items, blocks.count);
  dun_free(blocks.items);
}

static size_t count_regions(const DunOp *op) { return dun_region_count(op); }

static void prune_region(DunEditor *editor, DunOp *op, size_t way) {
  erase_unreachable(editor, dun_region(op, way));
}

// A block is a site of its last op.
static size_t one_if_orphan(const DunOp *op) {
  const DunBlock *block = dun_op_block(op);
  return block && !dun_next_op(op) && dun_previous_block(block) && !dun_first_branch_to(block);
}

static void drop_orphan(DunEditor *editor, DunOp *op, size_t way) {
  DunBlock *block = dun_op_block(op);
  DunOp *elsewhere = dun_last_op(dun_entry_block(dun_block_region(block)));
  bool free = elsewhere && dun_release_arguments(editor, block, elsewhere);
  DUN_EACH_OP (inner, block)
    for (size_t i = 0; free && i < dun_result_count(inner); i++)
      free = dun_release_before(editor, dun_result(inner, i), elsewhere);
  if (free)
    dun_erase_block(&editor->rewriter, block);
}

// Its ops take the place of the terminator before them.
static void adopt_orphan(DunEditor *editor, DunOp *op, size_t way) {
  DunBlock *block = dun_op_block(op), *previous = dun_previous_block(block);
  DunOp *end = dun_last_op(previous);
  if (!end || dun_has_used_results(end) || !dun_release_arguments(editor, block, end))
    return;
  dun_erase(&editor->rewriter, end);
  DUN_EACH_OP_SAFE (inner, block)
    dun_move(&editor->rewriter, inner, previous, NULL);
  dun_erase_block(&editor->rewriter, block);
}

// ---- Branches ----

// Whether it is a branch with one successor, whose operands are all forwarded.
static bool is_jump(const DunOpDef *def) {
  return dun_find_methods(def->interfaces, &dun_branch_interface) && def->successors &&
         def->successors->arity == DUN_ONE && !def->successors[1].name && def->operands &&
         def->operands->arity == DUN_VARIADIC && !def->operands[1].name && !def->regions;
}

static const DunOpDef *jump_of(const DunDialect *dialect) {
  for (const DunOpDef *const *def = dialect ? dialect->ops : NULL; def && *def; def++)
    if (is_jump(*def))
      return *def;
  return NULL;
}

static DunSpan forwarded(const DunOp *op, size_t successor) {
  const DunBranch *branch = dun_op_methods(op, &dun_branch_interface);
  return branch ? branch->forwarded(op, successor) : dun_span(0, 0);
}

static size_t count_choices(const DunOp *op) {
  return dun_successor_count(op) > 1 && !dun_result_count(op) ? dun_successor_count(op) : 0;
}

static void take_successor(DunEditor *editor, DunOp *op, size_t way) {
  const DunOpDef *jump = jump_of(op->info->dialect);
  if (!jump)
    return;
  DunValueVector values = {0};
  dun_collect_operands(&values, op, forwarded(op, way));
  DunBlock *target = dun_successor(op, way);
  dun_work_at(&editor->rewriter, op);
  DUN_BUILD(&editor->rewriter, jump, .operands = DUN_VALUES_OF(values), .successors = &target,
            .successor_count = 1);
  dun_erase(&editor->rewriter, op);
  dun_free(values.items);
}

static size_t one_if_jump(const DunOp *op) {
  return dun_successor_count(op) == 1 && !dun_result_count(op);
}

// Joins a block to the one that alone jumps to it.
static void join_blocks(DunEditor *editor, DunOp *op, size_t way) {
  DunBlock *block = dun_op_block(op), *target = dun_successor(op, 0);
  if (target == block || dun_first_branch_to(target)->next ||
      forwarded(op, 0).count != dun_argument_count(target))
    return;
  DunValueVector values = {0};
  dun_collect_operands(&values, op, forwarded(op, 0));
  bool circular = false; // as an unreachable block may be
  for (size_t i = 0; i < values.count; i++)
    circular |= dun_value_block(values.items[i]) == target;
  if (!circular) {
    dun_erase(&editor->rewriter, op);
    dun_inline_block(&editor->rewriter, target, DUN_VALUES_OF(values), block, NULL);
  }
  dun_free(values.items);
}

// ---- Ending early ----

static size_t one_if_leaving(const DunOp *op) {
  return dun_parent(op) && !dun_result_count(op) &&
         (dun_successor_count(op) || dun_exit_target(op));
}

// Replaces a branch or an early exit by the ordinary end of its region.
static void end_region(DunEditor *editor, DunOp *op, size_t way) {
  DunOp *parent = dun_parent(op);
  const DunFunction *function = dun_as_function(parent);
  const DunOpDef *end =
      function ? function->returns : dun_region_def(dun_op_region(op))->terminator;
  if (!end)
    return;
  DunTermVector results = {0};
  dun_collect_result_types(&results, parent);
  DunTerms types =
      function ? dun_results_of(dun_property(parent, DUN_FUNCTION_TYPE)) : DUN_TERMS_OF(results);
  DunValueVector values = {0};
  if (dun_supply_values(editor, op, types, &values)) {
    dun_work_at(&editor->rewriter, op);
    DUN_BUILD(&editor->rewriter, end, .operands = DUN_VALUES_OF(values));
    dun_erase(&editor->rewriter, op);
  }
  dun_free(values.items);
  dun_free(results.items);
}

const DunEdit dun_block_edits[] = {
    {"settling branches", count_choices, take_successor},
    {"ending regions early", one_if_leaving, end_region, DUN_FROM_NEARBY},
    {"dropping blocks", count_regions, prune_region},
    {"dropping blocks", one_if_orphan, drop_orphan},
    {"joining blocks", one_if_orphan, adopt_orphan},
    {"joining blocks", one_if_jump, join_blocks},
    {NULL},
};
