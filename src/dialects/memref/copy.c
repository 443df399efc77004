// memref.copy.
#include "dialects/memref/common.h"

enum { SOURCE, TARGET };

static bool verify(const DunOp *op) {
  DunType source = dun_operand_type(op, SOURCE), target = dun_operand_type(op, TARGET);
  if (!dun_shapes_compatible(source, target))
    return dun_op_error(op, "needs one shape, but has %s and %s", dun_spell(source),
                        dun_spell(target));
  return dun_verify_same_element(op, source, target);
}

static DunFold fold(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  for (size_t i = SOURCE; may_change && i <= TARGET; i++) {
    DunValue *uncast = dun_forgetful_cast_source(dun_operand(op, i));
    if (uncast && uncast != dun_operand(op, i) &&
        dun_shapes_compatible(dun_type_of(uncast), dun_operand_type(op, TARGET - i))) {
      dun_use_set(dun_operand_use(op, i), uncast);
      return DUN_FOLDED_IN_PLACE;
    }
  }
  return DUN_NOT_FOLDED;
}

static bool is_empty(DunType type) {
  for (size_t i = 0; i < dun_rank(type); i++)
    if (dun_shape(type).items[i] == 0)
      return true;
  return false;
}

static bool erase_if_empty(DunRewriter *rewriter, DunOp *op) {
  if (!is_empty(dun_operand_type(op, SOURCE)) && !is_empty(dun_operand_type(op, TARGET)))
    return false;
  dun_erase(rewriter, op);
  return true;
}

static bool erase_if_onto_itself(DunRewriter *rewriter, DunOp *op) {
  if (dun_operand(op, SOURCE) != dun_operand(op, TARGET))
    return false;
  dun_erase(rewriter, op);
  return true;
}

static bool run_copy(DunRun *run, const DunOp *op) {
  return dun_copy_memory(run, dun_element_type(dun_operand_type(op, SOURCE)),
                         dun_input_memref(run, TARGET), dun_input_memref(run, SOURCE));
}

const DunOpDef dun_memref_copy = {
    .name = "memref.copy",
    .summary = "Copies every element into a memref of the same shape",
    .operands = DUN_GROUPS({"source", &dun_any_memref, .effects = DUN_READS},
                           {"target", &dun_any_memref, .effects = DUN_WRITES}),
    .syntax = " $source, $target$attrs : $type(source) to $type(target)",
    .verify = verify,
    .fold = fold,
    .patterns = DUN_PATTERNS(
        {"memref-copy-empty", "Erases a copy of no elements", erase_if_empty},
        {"memref-copy-self", "Erases a copy of a memref onto itself", erase_if_onto_itself}),
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_copy}}),
};
