#include "dunlin/rewrite/rewriter.h"

#include "dunlin/ir/inference.h"

#include <assert.h>

static void tell_inserted(DunRewriter *rewriter, DunOp *op) {
  if (rewriter->listener && rewriter->listener->inserted)
    rewriter->listener->inserted(rewriter->listener, op);
}

void dun_changed(DunRewriter *rewriter, DunOp *op) {
  if (rewriter->listener && rewriter->listener->changed)
    rewriter->listener->changed(rewriter->listener, op);
}

static void tell_erasing(DunRewriter *rewriter, DunOp *op) {
  if (rewriter->listener && rewriter->listener->erasing)
    for (DunOp *inner = op->region_count ? dun_post_order_first(op) : op; inner;
         inner = dun_post_order_next(op, inner))
      rewriter->listener->erasing(rewriter->listener, inner);
}

static void step_off(DunRewriter *rewriter, const DunOp *op) {
  if (rewriter->before == op)
    rewriter->before = dun_next_op(op);
}

// ---- Building ----

DunOp *dun_build_op(DunRewriter *rewriter, const DunOpDef *def, const DunOpParts *parts) {
  const DunOpInfo *info = dun_op_info(rewriter->context, def);
  DunOpParts whole = *parts;
  DunType types[DUN_MAX_GROUPS];
  if (!parts->types.count) {
    whole.types = dun_terms(types, info->results.varying);
    for (size_t i = 0; i < whole.types.count; i++) {
      types[i] = dun_infer_result(info, parts, i, types);
      assert(types[i] && "the op's result types must be given");
    }
  }
  whole.region_count = DUN_MAX(parts->region_count, info->least_regions);
  return dun_insert(rewriter, dun_op_create(info, rewriter->loc, &whole));
}

DunOp *dun_insert(DunRewriter *rewriter, DunOp *detached) {
  if (rewriter->block) {
    dun_op_attach(detached, rewriter->block, rewriter->before);
    tell_inserted(rewriter, detached);
  }
  return detached;
}

DunOp *dun_clone(DunRewriter *rewriter, const DunOp *op, DunMap *mapping) {
  DunOp *copy = dun_insert(rewriter, dun_op_clone(op, mapping));
  if (rewriter->listener && rewriter->block)
    DUN_EACH_NESTED (inner, copy)
      tell_inserted(rewriter, inner);
  return copy;
}

DunBlock *dun_build_block(DunRewriter *rewriter, DunRegion *region, DunBlock *before,
                          DunTerms types) {
  DunBlock *block = dun_block_create_in(rewriter->context);
  for (size_t i = 0; i < types.count; i++)
    dun_block_add_argument(block, types.items[i], rewriter->loc);
  dun_block_attach(block, region, before);
  return block;
}

DunValue *dun_build_constant(DunRewriter *rewriter, const DunDialect *dialect, DunAttr value,
                             DunType type) {
  DunOp *op =
      dialect && dialect->build_constant ? dialect->build_constant(rewriter, value, type) : NULL;
  return op ? dun_result(op, 0) : NULL;
}

// ---- Replacing and erasing ----

void dun_replace_uses(DunRewriter *rewriter, DunValue *old, DunValue *replacement) {
  if (old == replacement)
    return;
  if (rewriter->listener && rewriter->listener->replacing)
    rewriter->listener->replacing(rewriter->listener, old, replacement);
  DUN_EACH_USE (use, old) {
    dun_use_set(use, replacement);
    dun_changed(rewriter, dun_user(use));
  }
}

void dun_replace_op(DunRewriter *rewriter, DunOp *op, DunValues results) {
  assert(results.count == dun_result_count(op));
  for (size_t i = 0; i < results.count; i++)
    dun_replace_uses(rewriter, dun_result(op, i), results.items[i]);
  dun_erase(rewriter, op);
}

void dun_replace_op_with(DunRewriter *rewriter, DunOp *op, DunOp *replacement) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_replace_uses(rewriter, dun_result(op, i), dun_result(replacement, i));
  dun_erase(rewriter, op);
}

void dun_erase(DunRewriter *rewriter, DunOp *op) {
  step_off(rewriter, op);
  tell_erasing(rewriter, op);
  dun_op_destroy(op);
}

void dun_erase_blocks(DunRewriter *rewriter, DunBlock *const *blocks, size_t count) {
  for (size_t i = 0; i < count; i++)
    for (DunOp *op = dun_last_op(blocks[i]); op; op = dun_previous_op(op))
      tell_erasing(rewriter, op);
  for (size_t i = 0; i < count; i++) {
    if (rewriter->block == blocks[i])
      dun_insert_at(rewriter, NULL, NULL);
    dun_block_destroy(blocks[i]);
  }
}

void dun_erase_block(DunRewriter *rewriter, DunBlock *block) {
  dun_erase_blocks(rewriter, &block, 1);
}

DunOp *dun_change_results(DunRewriter *rewriter, DunOp *op, const bool *erased, DunTerms added) {
  DunValueVector operands = {0};
  DunTermVector types = {0};
  dun_collect_operands(&operands, op, dun_all_operands(op));
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (!erased || !erased[i])
      DUN_PUSH(&types, dun_result_type(op, i));
  for (size_t i = 0; i < added.count; i++)
    DUN_PUSH(&types, added.items[i]);
  DunOp *copy = dun_op_create(op->info, dun_op_loc(op),
                              &(DunOpParts){.operands = DUN_VALUES_OF(operands),
                                            .types = DUN_TERMS_OF(types),
                                            .properties = dun_properties(op),
                                            .attributes = dun_discardable_attrs(op),
                                            .successor_count = dun_successor_count(op),
                                            .region_count = dun_region_count(op)});
  for (size_t i = 0; i < dun_successor_count(op); i++)
    dun_op_set_successor(copy, i, dun_successor(op, i));
  for (size_t i = 0; i < dun_region_count(op); i++)
    dun_region_splice(dun_region(op, i), dun_region(copy, i), NULL);
  dun_op_attach(copy, dun_op_block(op), op);
  tell_inserted(rewriter, copy);
  for (size_t i = 0, kept = 0; i < dun_result_count(op); i++)
    if (!erased || !erased[i])
      dun_replace_uses(rewriter, dun_result(op, i), dun_result(copy, kept++));
  if (rewriter->before == op)
    rewriter->before = copy;
  dun_erase(rewriter, op);
  dun_free(operands.items);
  dun_free(types.items);
  return copy;
}

// ---- Changing in place ----

void dun_set_operand(DunRewriter *rewriter, DunOp *op, size_t index, DunValue *value) {
  dun_use_set(dun_operand_use(op, index), value);
  dun_changed(rewriter, op);
}

void dun_set_group(DunRewriter *rewriter, DunOp *op, size_t group, DunValues values) {
  dun_op_splice_group(op, group, dun_span(0, dun_operand_group(op, group).count), values);
  dun_changed(rewriter, op);
}

void dun_append_to_group(DunRewriter *rewriter, DunOp *op, size_t group, DunValues values) {
  dun_op_splice_group(op, group, dun_span(dun_operand_group(op, group).count, 0), values);
  dun_changed(rewriter, op);
}

void dun_set_property(DunRewriter *rewriter, DunOp *op, size_t index, DunAttr value) {
  dun_op_set_property(op, index, value);
  dun_changed(rewriter, op);
}

void dun_set_successor(DunRewriter *rewriter, DunOp *op, size_t index, DunBlock *block) {
  dun_op_set_successor(op, index, block);
  dun_changed(rewriter, op);
}

void dun_edit_branch(DunRewriter *rewriter, DunOp *op,
                     void (*edit)(void *data, const DunUse *successor, DunValueVector *values),
                     void *data) {
  const DunBranch *branch = dun_op_methods(op, &dun_branch_interface);
  DunValues *lists = dun_allocate(dun_successor_count(op) * sizeof *lists);
  DunValueVector values = {0};
  DunArena arena = {0};
  for (size_t i = 0; i < dun_successor_count(op); i++) {
    values.count = 0;
    dun_collect_operands(&values, op, branch->forwarded(op, i));
    edit(data, dun_successor_use(op, i), &values);
    lists[i] = dun_values(dun_arena_copy(&arena, values.items, values.count * sizeof(DunValue *)),
                          values.count);
  }
  branch->set_forwarded(op, lists);
  dun_changed(rewriter, op);
  dun_arena_free(&arena);
  dun_free(values.items);
  dun_free(lists);
}

// ---- Moving ----

void dun_move(DunRewriter *rewriter, DunOp *op, DunBlock *block, DunOp *before) {
  if (op == before)
    return;
  step_off(rewriter, op);
  dun_op_detach(op);
  dun_op_attach(op, block, before);
  tell_inserted(rewriter, op);
}

void dun_inline_block(DunRewriter *rewriter, DunBlock *source, DunValues arguments, DunBlock *block,
                      DunOp *before) {
  for (size_t i = 0; i < arguments.count; i++)
    dun_replace_uses(rewriter, dun_argument(source, i), arguments.items[i]);
  DunRewriter mover = {.listener = rewriter->listener};
  DUN_EACH_OP_SAFE (op, source)
    dun_move(&mover, op, block, before);
  if (rewriter->block == source)
    dun_insert_at(rewriter, block, rewriter->before ? rewriter->before : before);
  dun_block_destroy(source);
}

void dun_move_blocks(DunRewriter *rewriter, DunRegion *source, DunRegion *target,
                     DunBlock *before) {
  dun_region_splice(source, target, before);
}

DunBlock *dun_split_block(DunRewriter *rewriter, DunBlock *block, DunOp *first) {
  DunBlock *rest =
      dun_build_block(rewriter, dun_block_region(block), dun_next_block(block), DUN_NO_TERMS);
  DunRewriter mover = {.listener = rewriter->listener};
  for (DunOp *op = first, *next; op; op = next) {
    next = dun_next_op(op);
    dun_move(&mover, op, rest, NULL);
  }
  if (rewriter->before && dun_op_block(rewriter->before) == rest)
    rewriter->block = rest;
  return rest;
}
