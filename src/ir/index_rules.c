// Asking ops which classes of index their operands allow.
#include "dunlin/ir/index_rules.h"

const DunInterface dun_index_rules_interface = {"index rules"};

static const DunIndexRules *rules_of(const DunOp *op) {
  return dun_op_methods(op, &dun_index_rules_interface);
}

unsigned dun_allowed_classes(const DunUse *use) {
  const DunIndexRules *rules = rules_of(dun_user(use));
  return rules ? rules->allowed(dun_user(use), dun_operand_index(use)) : DUN_ANY_INDEX;
}

DunUse *dun_misfit_index(DunIndexCache *cache, const DunOp *op) {
  const DunIndexRules *rules = rules_of(op);
  for (size_t i = 0; rules && i < dun_operand_count(op); i++) {
    unsigned allowed = rules->allowed(op, i);
    if (allowed != DUN_ANY_INDEX &&
        !(allowed & rules->classify(cache, dun_operand(op, i), dun_op_block(op))))
      return dun_operand_use(op, i);
  }
  return NULL;
}

bool dun_verify_index_rules(DunIndexCache *cache, const DunOp *op) {
  const DunUse *use = dun_misfit_index(cache, op);
  if (!use)
    return true;
  unsigned allowed = dun_allowed_classes(use);
  const char *need =
      allowed & DUN_DIMENSION_INDEX
          ? "a dimension: an affine loop's counter, a symbol, or an affine function of those"
      : allowed & DUN_PLAIN_INDEX
          ? "a symbol, but it varies with an affine loop, so pass it as a dimension"
          : "a symbol: an index from the top of the function, or one computed purely from those";
  DunDiagnostic *error =
      dun_diagnose_op(op, DUN_ERROR, "needs operand %zu to be %s", dun_operand_index(use), need);
  return dun_emit(dun_note(error, dun_value_loc(use->value), "the operand is defined here"));
}

void dun_collect_ruled_values(DunMap *values, const DunOp *root) {
  DunValueVector pending = {0};
  DunMap expanded = {0};
  DUN_EACH_NESTED (op, root) {
    const DunIndexRules *rules = rules_of(op);
    for (size_t i = 0; rules && i < dun_operand_count(op); i++)
      if (rules->allowed(op, i) != DUN_ANY_INDEX)
        DUN_PUSH(&pending, dun_operand(op, i));
  }
  while (pending.count) {
    const DunValue *value = DUN_POP(&pending);
    const DunOp *definer = dun_definer(value);
    if (dun_map_add(values, value) && definer && !dun_is_at_top_of_scope(value) &&
        dun_map_add(&expanded, definer))
      dun_collect_operands(&pending, definer, dun_all_operands(definer));
  }
  dun_map_free(&expanded);
  dun_free(pending.items);
}
