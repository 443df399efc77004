// Removing the casts that conversions leave, where a chain of them comes back to its first types.
#include "dunlin/rewrite/conversion.h"

// Longer chains cancel from the inside, since casts are met in order.
enum { LONGEST_CHAIN = 64 };

static bool gives_back_operands_of(const DunOp *last, const DunOp *first) {
  if (dun_result_count(last) != dun_operand_count(first))
    return false;
  for (size_t i = 0; i < dun_result_count(last); i++)
    if (dun_result_type(last, i) != dun_operand_type(first, i) ||
        dun_definer(dun_operand(first, i)) == last)
      return false;
  return true;
}

// The cast whose results are exactly the operands of this one, or NULL.
static DunOp *feeder_of(const DunOp *op) {
  DunOp *feeder = dun_operand_count(op) ? dun_defined_by(dun_operand(op, 0), dun_def(op)) : NULL;
  if (!feeder || dun_result_count(feeder) != dun_operand_count(op))
    return NULL;
  for (size_t i = 0; i < dun_operand_count(op); i++)
    if (dun_operand(op, i) != dun_result(feeder, i))
      return NULL;
  return feeder;
}

static void bypass(DunRewriter *rewriter, DunOp *op) {
  const DunOp *first = op;
  for (size_t length = 0; first && !gives_back_operands_of(op, first); length++)
    first = length < LONGEST_CHAIN ? feeder_of(first) : NULL;
  for (size_t i = 0; first && i < dun_result_count(op); i++)
    dun_replace_uses(rewriter, dun_result(op, i), dun_operand(first, i));
}

// Adds the casts that something other than a cast needs, so that dead cycles are left out.
static void find_needed(DunMap *needed, const DunOpVector *casts) {
  DunOpVector waiting = {0};
  for (size_t i = 0; i < casts->count; i++) {
    DunOp *op = casts->items[i];
    for (size_t j = 0; j < dun_result_count(op); j++)
      DUN_EACH_USE (use, dun_result(op, j))
        if (!dun_is(dun_user(use), dun_def(op)) && dun_map_add(needed, op))
          DUN_PUSH(&waiting, op);
  }
  while (waiting.count) {
    const DunOp *op = DUN_POP(&waiting);
    for (size_t i = 0; i < dun_operand_count(op); i++) {
      DunOp *feeder = dun_defined_by(dun_operand(op, i), dun_def(op));
      if (feeder && dun_map_add(needed, feeder))
        DUN_PUSH(&waiting, feeder);
    }
  }
  dun_free(waiting.items);
}

bool dun_reconcile_casts(DunRewriter *rewriter, DunOp *root, const DunOpDef *cast) {
  DunOpVector casts = {0};
  DUN_EACH_NESTED (op, root)
    if (dun_is(op, cast))
      DUN_PUSH(&casts, op);
  for (size_t i = 0; i < casts.count; i++)
    bypass(rewriter, casts.items[i]);
  DunMap needed = {0};
  find_needed(&needed, &casts);
  for (size_t i = 0; i < casts.count; i++)
    if (!dun_map_find(&needed, casts.items[i]))
      dun_op_drop_references(casts.items[i]);
  for (size_t i = 0; i < casts.count; i++)
    if (!dun_map_find(&needed, casts.items[i]))
      dun_erase(rewriter, casts.items[i]);
  bool changed = needed.count != casts.count;
  dun_map_free(&needed);
  dun_free(casts.items);
  return changed;
}
