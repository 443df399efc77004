// Bitwise ops and shifts.
#include "dialects/arith/common.h"

// ---- Folds ----

static bool has_complementary_operands(const DunOp *op) {
  return dun_arith_complemented(lhs(op)) == rhs(op) || dun_arith_complemented(rhs(op)) == lhs(op);
}

static DunFold fold_andi(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  if (dun_is_zero(constants[1]))
    return dun_fold_to_value(results, rhs(op));
  if (dun_is_all_ones(constants[1]) || lhs(op) == rhs(op))
    return dun_fold_to_value(results, lhs(op));
  if (has_complementary_operands(op))
    return fold_to_int(op, results, 0);
  // (a & b) & a
  for (size_t side = 0; side < 2; side++) {
    DunValue *inner = dun_operand(op, side);
    if (other_operand(dun_look_through(inner, &dun_arith_andi), dun_operand(op, 1 - side)))
      return dun_fold_to_value(results, inner);
  }
  return dun_fold_arithmetic(op, constants, results, may_change);
}

static DunFold fold_ori(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  if (dun_is_zero(constants[1]) || lhs(op) == rhs(op))
    return dun_fold_to_value(results, lhs(op));
  if (dun_is_all_ones(constants[1]) || has_complementary_operands(op))
    return fold_to_int(op, results, -1);
  return dun_fold_arithmetic(op, constants, results, may_change);
}

static DunFold fold_xori(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  if (dun_is_zero(constants[1]))
    return dun_fold_to_value(results, lhs(op));
  if (lhs(op) == rhs(op))
    return fold_to_int(op, results, 0);
  // (a ^ b) ^ a
  for (size_t side = 0; side < 2; side++) {
    DunOp *inner = dun_look_through(dun_operand(op, side), &dun_arith_xori);
    DunValue *rest = other_operand(inner, dun_operand(op, 1 - side));
    if (rest)
      return dun_fold_to_value(results, rest);
  }
  return dun_fold_arithmetic(op, constants, results, may_change);
}

static DunFold fold_shift(DunOp *op, const DunAttr *constants, DunFolded *results,
                          bool may_change) {
  if (dun_is_zero(constants[1]))
    return dun_fold_to_value(results, lhs(op));
  return dun_fold_numbers(op, constants, results, NULL);
}

// ---- Patterns ----

static bool extend_last(DunRewriter *rewriter, DunOp *op) {
  DunValue *narrow[2];
  const DunOpDef *extension = dun_arith_narrow_operands(op, narrow);
  return extension &&
         replace_by_cast(rewriter, op, extension,
                         dun_build_binary(rewriter, dun_def(op), narrow[0], narrow[1]));
}

static bool invert_comparison(DunRewriter *rewriter, DunOp *op) {
  DunOp *cmpi = dun_look_through(lhs(op), &dun_arith_cmpi);
  if (!cmpi || dun_is_shaped(result_type(op)) || !dun_is_one(dun_constant_value(rhs(op))))
    return false;
  DunIntPredicate inverse = dun_inverse_predicate(dun_arith_first_enum(cmpi));
  return replace(rewriter, op, dun_build_cmpi(rewriter, inverse, lhs(cmpi), rhs(cmpi)));
}

// ---- The ops ----

const DunOpDef dun_arith_andi = {
    .name = "arith.andi",
    .summary = "The bits that both operands have",
    INTEGER_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_andi,
    .patterns =
        DUN_PATTERNS({"arith-andi-extend-last", "ext(a) & ext(b) becomes ext(a & b)", extend_last}),
    .interfaces = DUN_COMPUTES(dun_int_and, NULL),
};

const DunOpDef dun_arith_ori = {
    .name = "arith.ori",
    .summary = "The bits that either operand has",
    INTEGER_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_ori,
    .patterns =
        DUN_PATTERNS({"arith-ori-extend-last", "ext(a) | ext(b) becomes ext(a | b)", extend_last}),
    .interfaces = DUN_COMPUTES(dun_int_or, NULL),
};

const DunOpDef dun_arith_xori = {
    .name = "arith.xori",
    .summary = "The bits in which the operands differ",
    INTEGER_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_xori,
    .patterns = DUN_PATTERNS(
        {"arith-xori-invert-comparison", "not (a < b) becomes a >= b", invert_comparison},
        {"arith-xori-extend-last", "ext(a) ^ ext(b) becomes ext(a ^ b)", extend_last}),
    .interfaces = DUN_COMPUTES(dun_int_xor, NULL),
};

const DunOpDef dun_arith_shli = {
    .name = "arith.shli",
    .summary = "Shifts left; by the width or more, gives poison",
    WRAPPING_OP,
    .traits = PURE_ELEMENTWISE,
    .fold = fold_shift,
    .interfaces = DUN_COMPUTES(dun_int_shl, dun_arith_first_enum),
};

const DunOpDef dun_arith_shrsi = {
    .name = "arith.shrsi",
    .summary = "Shifts right, copying the sign; by the width or more, gives poison",
    EXACT_OP,
    .traits = PURE_ELEMENTWISE,
    .fold = fold_shift,
    .interfaces = DUN_COMPUTES(dun_int_shr_signed, dun_arith_exactness),
};

const DunOpDef dun_arith_shrui = {
    .name = "arith.shrui",
    .summary = "Shifts right, bringing in zeros; by the width or more, gives poison",
    EXACT_OP,
    .traits = PURE_ELEMENTWISE,
    .fold = fold_shift,
    .interfaces = DUN_COMPUTES(dun_int_shr_unsigned, dun_arith_exactness),
};
