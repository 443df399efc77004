// Running an op's folder, and building what it gives.
#include "rewrite/fold.h"

// Keeps the order among the constants, and among the rest.
static bool move_constants_last(DunOp *op, const DunAttr *constants) {
  size_t count = dun_operand_count(op), first = 0;
  while (first < count && !constants[first])
    first++;
  size_t late = first;
  while (late < count && constants[late])
    late++;
  if (late == count)
    return false;
  DunValueVector sorted = {0};
  for (int constant = 0; constant <= 1; constant++)
    for (size_t i = first; i < count; i++)
      if ((constants[i] != NULL) == constant)
        DUN_PUSH(&sorted, dun_operand(op, i));
  dun_op_splice_operands(op, dun_span(first, sorted.count), DUN_VALUES_OF(sorted));
  dun_free(sorted.items);
  return true;
}

DunFold dun_fold(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    results[i] = (DunFolded){0};
  DunFolder *folder = dun_def(op)->fold;
  DunFold fold = folder ? folder(op, constants, results, may_change) : DUN_NOT_FOLDED;
  // In a graph region an op may fold to its own result, which gains nothing.
  for (size_t i = 0; fold == DUN_FOLDED && i < dun_result_count(op); i++)
    if (results[i].value && dun_definer(results[i].value) == op)
      fold = DUN_NOT_FOLDED;
  if (!fold && may_change && dun_has_trait(op, DUN_COMMUTATIVE) &&
      move_constants_last(op, constants))
    return DUN_FOLDED_IN_PLACE;
  return fold;
}

// Builds all the constants among the results, or none.
static bool materialize(DunRewriter *rewriter, const DunOp *op, DunFoldScratch *scratch) {
  const DunFolded *results = scratch->results.items;
  scratch->values.count = 0;
  for (size_t i = 0; i < dun_result_count(op); i++) {
    DunValue *value = results[i].value
                          ? results[i].value
                          : dun_build_constant(rewriter, op->info->dialect, results[i].constant,
                                               dun_result_type(op, i));
    if (!value) {
      while (i--)
        if (!results[i].value)
          dun_erase(rewriter, dun_definer(scratch->values.items[i]));
      return false;
    }
    DUN_PUSH(&scratch->values, value);
  }
  return true;
}

DunFold dun_fold_to_values(DunRewriter *rewriter, DunOp *op, DunFoldScratch *scratch) {
  DUN_RESERVE(&scratch->constants, dun_operand_count(op) + 1);
  DUN_RESERVE(&scratch->results, dun_result_count(op) + 1);
  for (size_t i = 0; i < dun_operand_count(op); i++)
    scratch->constants.items[i] = dun_constant_value(dun_operand(op, i));
  DunFold fold = dun_fold(op, scratch->constants.items, scratch->results.items, true);
  return fold == DUN_FOLDED && !materialize(rewriter, op, scratch) ? DUN_NOT_FOLDED : fold;
}

void dun_fold_scratch_free(DunFoldScratch *scratch) {
  dun_free(scratch->constants.items);
  dun_free(scratch->results.items);
  dun_free(scratch->values.items);
}

DunValue *dun_build_folded(DunRewriter *rewriter, const DunOpDef *def, const DunOpParts *parts) {
  // Nobody hears of the op unless it stays.
  DunRewriter quiet = *rewriter;
  quiet.listener = NULL;
  DunOp *op = dun_build_op(&quiet, def, parts);
  DunFoldScratch scratch = {0};
  DunFold fold = dun_has_trait(op, DUN_CONSTANT) ? DUN_NOT_FOLDED : DUN_FOLDED_IN_PLACE;
  while (fold == DUN_FOLDED_IN_PLACE)
    fold = dun_fold_to_values(rewriter, op, &scratch);
  DunValue *value = fold ? scratch.values.items[0] : dun_result(op, 0);
  dun_op_detach(op);
  if (fold)
    dun_op_destroy(op);
  else
    dun_insert(rewriter, op);
  dun_fold_scratch_free(&scratch);
  return value;
}
