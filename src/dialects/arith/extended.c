// arith.addui_extended, mulsi_extended and mului_extended, whose second result is what overflows.
#include "dialects/arith/common.h"

// The first result is `first`, and nothing overflows.
static DunFold fold_without_overflow(const DunOp *op, DunFolded *results, DunFolded first) {
  DunAttr zero = dun_uniform_int(dun_result_type(op, 1), 0);
  if (!zero)
    return DUN_NOT_FOLDED;
  results[0] = first;
  results[1].constant = zero;
  return DUN_FOLDED;
}

static DunFold fold_sum(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  if (dun_is_zero(constants[1]))
    return fold_without_overflow(op, results, (DunFolded){.value = lhs(op)});
  return dun_fold_arithmetic(op, constants, results, may_change);
}

static DunFold fold_product(DunOp *op, const DunAttr *constants, DunFolded *results,
                            bool may_change) {
  if (dun_is_zero(constants[1]))
    return fold_without_overflow(op, results, (DunFolded){.constant = constants[1]});
  if (dun_is(op, &dun_arith_mului_extended) && dun_is_one(constants[1]))
    return fold_without_overflow(op, results, (DunFolded){.value = lhs(op)});
  return dun_fold_arithmetic(op, constants, results, may_change);
}

static bool drop_overflow(DunRewriter *rewriter, DunOp *op) {
  if (dun_is_used(dun_result(op, 1)))
    return false;
  const DunOpDef *plain = dun_is(op, &dun_arith_addui_extended) ? &dun_arith_addi : &dun_arith_muli;
  dun_replace_uses(rewriter, dun_result(op, 0),
                   dun_build_binary(rewriter, plain, lhs(op), rhs(op)));
  dun_erase(rewriter, op);
  return true;
}

// As a signed i1, 1 is -1; and arith.extsi cannot give an index.
static bool multiply_by_one(DunRewriter *rewriter, DunOp *op) {
  DunType type = result_type(op), element = dun_element_or_self(type);
  if (!dun_is_one(dun_constant_value(rhs(op))) || dun_is_index(element) || dun_width(element) == 1)
    return false;
  DunValue *sign = dun_build_cmpi(rewriter, DUN_SLT, lhs(op), dun_build_int(rewriter, type, 0));
  DunValue *high = dun_build_cast(rewriter, &dun_arith_extsi, sign, type);
  dun_replace_op(rewriter, op, DUN_VALUES(lhs(op), high));
  return true;
}

const DunOpDef dun_arith_addui_extended = {
    .name = "arith.addui_extended",
    .summary = "Adds unsigned integers, and gives the carry too",
    .operands = dun_arith_integer_pair,
    .results =
        DUN_GROUPS({"sum", .from = "lhs", .hint = "sum"},
                   {"overflow", .from = "lhs", .derive = dun_derive_bool, .hint = "overflow"}),
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .syntax = " $lhs, $rhs$attrs : $type(lhs), $type(overflow)",
    .fold = fold_sum,
    .patterns = DUN_PATTERNS({"arith-addui-extended-unused-carry",
                              "Becomes addi if the carry is unused", drop_overflow}),
    .interfaces = DUN_COMPUTES(dun_int_add_with_carry, NULL),
};

static const DunGroup halves[] = {
    {"low", .from = "lhs", .hint = "low"}, {"high", .from = "lhs", .hint = "high"}, {NULL}};

#define WIDE_PRODUCT_OP                                                                            \
  .operands = dun_arith_integer_pair, .results = halves,                                           \
  .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE, .syntax = " $lhs, $rhs$attrs : $type(lhs)",        \
  .fold = fold_product

const DunOpDef dun_arith_mulsi_extended = {
    .name = "arith.mulsi_extended",
    .summary = "Multiplies signed integers, and gives both halves of the product",
    WIDE_PRODUCT_OP,
    .patterns = DUN_PATTERNS(
        {"arith-mulsi-extended-unused-high", "Becomes muli if the high half is unused",
         drop_overflow},
        {"arith-mulsi-extended-by-one", "x * 1 becomes x and its sign", multiply_by_one}),
    .interfaces = DUN_COMPUTES(dun_int_mul_wide_signed, NULL),
};

const DunOpDef dun_arith_mului_extended = {
    .name = "arith.mului_extended",
    .summary = "Multiplies unsigned integers, and gives both halves of the product",
    WIDE_PRODUCT_OP,
    .patterns = DUN_PATTERNS({"arith-mului-extended-unused-high",
                              "Becomes muli if the high half is unused", drop_overflow}),
    .interfaces = DUN_COMPUTES(dun_int_mul_wide_unsigned, NULL),
};
