// Finding the uses of a value inside an op, and the values that ops take from a block.
#include "dialects/scf/uses.h"

#include "dunlin/ir/index_rules.h"

void dun_scf_collect_uses_in(DunScfUses *uses, const DunValue *value, const DunOp *op) {
  const DunUse *use = dun_first_use(value);
  for (const DunOp *inner = op; use && inner; inner = dun_walk_next(op, inner))
    use = use->next;
  if (!use) {
    const DunBlock *home = dun_value_block(value);
    DUN_EACH_USE (each, value) {
      const DunOp *outer = dun_user(each);
      while (outer != op && dun_op_region(outer) != dun_block_region(home))
        outer = dun_parent(outer);
      if (outer == op && dun_user(each) != op)
        DUN_PUSH(uses, each);
    }
    return;
  }
  DUN_EACH_NESTED (inner, op)
    for (size_t i = 0; i < dun_operand_count(inner); i++)
      if (dun_operand(inner, i) == value)
        DUN_PUSH(uses, dun_operand_use(inner, i));
}

bool dun_scf_is_affine(const DunOp *op) { return dun_op_methods(op, &dun_index_rules_interface); }

void dun_scf_capture(DunScfCaptures *captures, DunOp *op) {
  for (DunOp *user = dun_post_order_first(op); user; user = dun_post_order_next(op, user)) {
    captures->has_affine |= dun_scf_is_affine(user);
    for (size_t i = 0; i < dun_operand_count(user); i++) {
      DunValue *value = dun_operand(user, i);
      if (dun_value_block(value) != captures->source)
        continue;
      DUN_PUSH(&captures->uses, dun_operand_use(user, i));
      DunMapEntry *entry = dun_map_at(&captures->numbers, value);
      if (entry->number)
        continue;
      DUN_PUSH(&captures->values, value);
      entry->number = captures->values.count;
      captures->has_index |= dun_definer(value) && dun_is_index(dun_type_of(value));
    }
  }
  captures->pinned = captures->has_affine && captures->has_index;
}

size_t dun_scf_captured(const DunScfCaptures *captures, const DunUse *use) {
  return dun_map_find(&captures->numbers, use->value)->number - 1;
}

void dun_scf_captures_free(DunScfCaptures *captures) {
  dun_free(captures->values.items);
  dun_free(captures->uses.items);
  dun_map_free(&captures->numbers);
}
