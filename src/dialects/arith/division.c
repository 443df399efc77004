// Integer divisions and remainders. Each may trap, until its divisor is known.
#include "dialects/arith/common.h"

static DunFold fold_quotient(DunOp *op, const DunAttr *constants, DunFolded *results,
                             bool may_change) {
  if (dun_is_one(constants[1]))
    return dun_fold_to_value(results, lhs(op));
  return dun_fold_arithmetic(op, constants, results, may_change);
}

// Also (a * b) / b, where the product cannot have wrapped.
static DunFold fold_plain_quotient(DunOp *op, const DunAttr *constants, DunFolded *results,
                                   bool may_change) {
  DunOp *muli = dun_look_through(lhs(op), &dun_arith_muli);
  DunValue *factor = other_operand(muli, rhs(op));
  uint32_t promise = dun_is(op, &dun_arith_divsi) ? DUN_NO_SIGNED_WRAP : DUN_NO_UNSIGNED_WRAP;
  if (factor && dun_arith_first_enum(muli) & promise)
    return dun_fold_to_value(results, factor);
  return fold_quotient(op, constants, results, may_change);
}

static DunFold fold_remainder(DunOp *op, const DunAttr *constants, DunFolded *results,
                              bool may_change) {
  if (dun_is_one(constants[1]))
    return fold_to_int(op, results, 0);
  return dun_fold_arithmetic(op, constants, results, may_change);
}

#define TRAPS(refine) .traits = DUN_ELEMENTWISE, .effects = DUN_MAY_TRAP, .refine_effects = (refine)

const DunOpDef dun_arith_divsi = {
    .name = "arith.divsi",
    .summary = "Divides signed integers, rounding toward zero",
    EXACT_OP,
    TRAPS(dun_refine_signed_division),
    .fold = fold_plain_quotient,
    .interfaces = DUN_COMPUTES(dun_int_div_signed, dun_arith_exactness),
};

const DunOpDef dun_arith_divui = {
    .name = "arith.divui",
    .summary = "Divides unsigned integers, rounding down",
    EXACT_OP,
    TRAPS(dun_refine_division),
    .fold = fold_plain_quotient,
    .interfaces = DUN_COMPUTES(dun_int_div_unsigned, dun_arith_exactness),
};

const DunOpDef dun_arith_ceildivsi = {
    .name = "arith.ceildivsi",
    .summary = "Divides signed integers, rounding up",
    INTEGER_OP,
    TRAPS(dun_refine_signed_division),
    .fold = fold_quotient,
    .interfaces = DUN_COMPUTES(dun_int_ceil_div_signed, NULL),
};

const DunOpDef dun_arith_ceildivui = {
    .name = "arith.ceildivui",
    .summary = "Divides unsigned integers, rounding up",
    INTEGER_OP,
    TRAPS(dun_refine_division),
    .fold = fold_quotient,
    .interfaces = DUN_COMPUTES(dun_int_ceil_div_unsigned, NULL),
};

const DunOpDef dun_arith_floordivsi = {
    .name = "arith.floordivsi",
    .summary = "Divides signed integers, rounding down",
    INTEGER_OP,
    TRAPS(dun_refine_signed_division),
    .fold = fold_quotient,
    .interfaces = DUN_COMPUTES(dun_int_floor_div_signed, NULL),
};

const DunOpDef dun_arith_remsi = {
    .name = "arith.remsi",
    .summary = "The remainder of a signed division, with the sign of the dividend",
    INTEGER_OP,
    TRAPS(dun_refine_division),
    .fold = fold_remainder,
    .interfaces = DUN_COMPUTES(dun_int_rem_signed, NULL),
};

const DunOpDef dun_arith_remui = {
    .name = "arith.remui",
    .summary = "The remainder of an unsigned division",
    INTEGER_OP,
    TRAPS(dun_refine_division),
    .fold = fold_remainder,
    .interfaces = DUN_COMPUTES(dun_int_rem_unsigned, NULL),
};
