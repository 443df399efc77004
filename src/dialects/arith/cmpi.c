// arith.cmpi.
#include "dialects/arith/common.h"

// The boolean that `value` is, or was widened from; else NULL.
static DunValue *boolean_behind(DunValue *value) {
  DunOp *extension = dun_arith_extension(value);
  DunValue *source = extension ? dun_operand(extension, 0) : value;
  return element_width(dun_type_of(source)) == 1 ? source : NULL;
}

static DunFold fold_cmpi(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  DunIntPredicate predicate = dun_arith_first_enum(op);
  DunValue *a = lhs(op), *b = rhs(op);
  if (a == b)
    return fold_to_int(op, results, dun_holds_for_equals(predicate));
  if (predicate == DUN_NE && dun_is_zero(constants[1]) && boolean_behind(a))
    return dun_fold_to_value(results, boolean_behind(a));
  if (predicate == DUN_EQ && dun_is_one(constants[1]) && element_width(dun_type_of(a)) == 1)
    return dun_fold_to_value(results, a);
  if (may_change && constants[0] && !constants[1]) {
    DunAttr swapped = dun_i64_attr(dun_op_context(op), dun_swapped_predicate(predicate));
    dun_op_set_property(op, DUN_ARITH_PREDICATE, swapped);
    dun_use_set(dun_operand_use(op, 0), b);
    dun_use_set(dun_operand_use(op, 1), a);
    return DUN_FOLDED_IN_PLACE;
  }
  return dun_fold_numbers(op, constants, results, NULL);
}

static bool compare_narrow(DunRewriter *rewriter, DunOp *op) {
  DunIntPredicate predicate = dun_arith_first_enum(op);
  DunValue *narrow[2];
  return (predicate == DUN_EQ || predicate == DUN_NE) && dun_arith_narrow_operands(op, narrow) &&
         replace(rewriter, op, dun_build_cmpi(rewriter, predicate, narrow[0], narrow[1]));
}

const DunOpDef dun_arith_cmpi = {
    .name = "arith.cmpi",
    .summary = "Compares integers",
    .operands = dun_arith_integer_pair,
    .results = DUN_GROUPS({"result", .from = "lhs", .derive = dun_derive_bool}),
    .properties = DUN_PROPERTIES({"predicate", &dun_arith_int_predicate_property}),
    .traits = PURE_ELEMENTWISE,
    .syntax = " $predicate, $lhs, $rhs$attrs : $type(lhs)",
    .fold = fold_cmpi,
    .patterns = DUN_PATTERNS(
        {"arith-cmpi-of-extensions", "ext(a) == ext(b) becomes a == b", compare_narrow}),
    .interfaces = DUN_COMPUTES(dun_int_compare, dun_arith_first_enum),
};
