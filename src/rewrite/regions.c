// Removing unreachable blocks, and the values that only feed one another.
#include "rewrite/regions.h"

#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/effects.h"

// Sweeps over the blocks in order, as they lie in memory, and turns back only for one that is
// reached after it was passed.
enum { PASSED = 1, REACHED = 2 };
static void mark_reachable(const DunRegion *region) {
  DunBlockVector late = {0};
  DUN_EACH_BLOCK (block, region)
    block->mark = dun_previous_block(block) ? 0 : REACHED;
  DUN_EACH_BLOCK (block, region) {
    block->mark |= PASSED;
    for (DunBlock *at = block->mark & REACHED ? block : NULL; at;
         at = late.count ? DUN_POP(&late) : NULL) {
      const DunOp *last = dun_last_op(at);
      for (size_t i = 0; last && i < dun_successor_count(last); i++) {
        if (dun_successor(last, i)->mark == PASSED)
          DUN_PUSH(&late, dun_successor(last, i));
        dun_successor(last, i)->mark |= REACHED;
      }
    }
  }
  dun_free(late.items);
}

bool dun_erase_unreachable_blocks(DunRewriter *rewriter, DunRegion *region) {
  if (dun_block_count(region) < 2)
    return false;
  mark_reachable(region);
  DunBlockVector blocks = {0};
  DUN_EACH_BLOCK (block, region)
    if (!(block->mark & REACHED))
      DUN_PUSH(&blocks, block);
  dun_erase_blocks(rewriter, blocks.items, blocks.count);
  dun_free(blocks.items);
  return blocks.count != 0;
}

bool dun_has_plain_predecessors(const DunBlock *block) {
  DUN_EACH_USE (branch, block)
    if (!dun_op_methods(dun_user(branch), &dun_branch_interface))
      return false;
  return dun_previous_block(block);
}

// ---- Dead values. A value's mark says whether it is live. ----

typedef struct Liveness {
  const DunRegion *region;
  DunValueVector pending;
} Liveness;

static void keep_value(Liveness *liveness, DunValue *value) {
  if (!value->mark && dun_block_region(dun_value_block(value)) == liveness->region) {
    value->mark = true;
    DUN_PUSH(&liveness->pending, value);
  }
}

// What a branch forwards is live only if the argument that it becomes is.
static void keep_operands(Liveness *liveness, const DunOp *op) {
  const DunBranch *branch =
      dun_successor_count(op) ? dun_op_methods(op, &dun_branch_interface) : NULL;
  size_t next = 0;
  for (size_t i = 0; branch && i < dun_successor_count(op); i++) {
    DunSpan forwarded = branch->forwarded(op, i);
    for (; next < forwarded.first; next++)
      keep_value(liveness, dun_operand(op, next));
    next += next == forwarded.first ? forwarded.count : 0;
  }
  for (; next < dun_operand_count(op); next++)
    keep_value(liveness, dun_operand(op, next));
  if (op->region_count && !dun_has_trait(op, DUN_ISOLATED))
    DUN_EACH_NESTED (inner, op)
      for (size_t i = 0; i < dun_operand_count(inner); i++)
        keep_value(liveness, dun_operand(inner, i));
}

static void keep_op(Liveness *liveness, const DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_result(op, i)->mark = true;
  keep_operands(liveness, op);
}

static void keep_sources(Liveness *liveness, const DunValue *argument) {
  DUN_EACH_USE (use, dun_value_block(argument)) {
    const DunBranch *branch = dun_op_methods(dun_user(use), &dun_branch_interface);
    if (branch)
      keep_value(liveness,
                 dun_operand(dun_user(use),
                             branch->forwarded(dun_user(use), dun_successor_index(use)).first +
                                 dun_value_index(argument)));
  }
}

static void mark_live_values(const DunRegion *region) {
  Liveness liveness = {region};
  DUN_EACH_BLOCK (block, region) {
    for (size_t i = 0; i < dun_argument_count(block); i++)
      dun_argument(block, i)->mark = false;
    DUN_EACH_OP (op, block)
      for (size_t i = 0; i < dun_result_count(op); i++)
        dun_result(op, i)->mark = false;
  }
  DUN_EACH_BLOCK (block, region) {
    for (size_t i = dun_has_plain_predecessors(block) ? 0 : dun_argument_count(block); i--;)
      keep_value(&liveness, dun_argument(block, i));
    DUN_EACH_OP (op, block)
      if (!dun_result_count(op) || !dun_is_removable(op))
        keep_op(&liveness, op);
  }
  while (liveness.pending.count) {
    const DunValue *value = DUN_POP(&liveness.pending);
    if (dun_definer(value))
      keep_op(&liveness, dun_definer(value));
    else
      keep_sources(&liveness, value);
  }
  dun_free(liveness.pending.items);
}

static void drop_unmarked(void *data, const DunUse *successor, DunValueVector *values) {
  size_t kept = 0;
  for (size_t i = 0; i < values->count; i++)
    if (dun_argument(successor->block, i)->mark)
      values->items[kept++] = values->items[i];
  values->count = kept;
}

bool dun_erase_unmarked_arguments(DunRewriter *rewriter, DunRegion *region) {
  bool some = false;
  DUN_EACH_BLOCK (block, region) {
    block->mark = false;
    for (size_t i = 0; i < dun_argument_count(block); i++)
      block->mark |= !dun_argument(block, i)->mark;
    some |= block->mark;
  }
  if (!some)
    return false;
  DUN_EACH_BLOCK (block, region) {
    DunOp *last = dun_last_op(block);
    bool affected = false;
    for (size_t i = 0; i < dun_successor_count(last); i++)
      affected |= dun_successor(last, i)->mark;
    if (affected)
      dun_edit_branch(rewriter, last, drop_unmarked, NULL);
  }
  DUN_VECTOR(bool) erased = {0};
  DUN_EACH_BLOCK (block, region) {
    erased.count = 0;
    for (size_t i = 0; i < dun_argument_count(block); i++)
      DUN_PUSH(&erased, !dun_argument(block, i)->mark);
    dun_block_erase_arguments(block, erased.items);
  }
  dun_free(erased.items);
  return true;
}

// Dead values may use one another in any order; an operand whose value has gone is NULL meanwhile.
static bool erase_dead_values(DunRewriter *rewriter, DunRegion *region) {
  mark_live_values(region);
  bool changed = dun_erase_unmarked_arguments(rewriter, region);
  DUN_EACH_BLOCK (block, region)
    DUN_EACH_OP_SAFE (op, block)
      if (dun_result_count(op) && !dun_result(op, 0)->mark) {
        dun_erase(rewriter, op);
        changed = true;
      }
  return changed;
}

// ---- Arguments that are always the same value ----

static DunValue *only_source(const DunValue *argument) {
  DunValue *source = NULL;
  DUN_EACH_USE (use, dun_value_block(argument)) {
    const DunOp *op = dun_user(use);
    const DunBranch *branch = dun_op_methods(op, &dun_branch_interface);
    DunValue *value = dun_operand(op, branch->forwarded(op, dun_successor_index(use)).first +
                                          dun_value_index(argument));
    if (source && value != source)
      return NULL;
    source = value;
  }
  return source == argument ? NULL : source;
}

static bool erase_redundant_arguments(DunRewriter *rewriter, DunRegion *region) {
  DUN_EACH_BLOCK (block, region) {
    bool plain = dun_has_plain_predecessors(block);
    for (size_t i = 0; i < dun_argument_count(block); i++) {
      DunValue *argument = dun_argument(block, i), *source = plain ? only_source(argument) : NULL;
      argument->mark = !source;
      if (source)
        dun_replace_uses(rewriter, argument, source);
    }
  }
  return dun_erase_unmarked_arguments(rewriter, region);
}

// ---- Together ----

static bool simplify_one(DunRewriter *rewriter, DunRegion *region, DunRegionSimplification level) {
  if (!dun_block_count(region) ||
      (dun_block_count(region) == 1 && dun_region_kind(region) != DUN_GRAPH))
    return false;
  bool changed = dun_erase_unreachable_blocks(rewriter, region);
  changed |= erase_dead_values(rewriter, region);
  if (level == DUN_MERGE_BLOCKS && dun_block_count(region) > 1) {
    changed |= dun_merge_like_blocks(rewriter, region);
    changed |= erase_redundant_arguments(rewriter, region);
  }
  return changed;
}

bool dun_simplify_region(DunRewriter *rewriter, DunRegion *region, DunRegionSimplification level) {
  if (level == DUN_KEEP_REGIONS)
    return false;
  bool changed = simplify_one(rewriter, region, level);
  DUN_EACH_BLOCK (block, region)
    DUN_EACH_OP (root, block)
      for (DunOp *op = root->region_count ? root : NULL; op; op = dun_walk_next(root, op))
        DUN_EACH_REGION (inner, op)
          changed |= simplify_one(rewriter, inner, level);
  return changed;
}
