// Floating-point arithmetic. Without fast-math flags, a fold keeps NaNs and the sign of zero.
#include "dialects/arith/common.h"

static DunFold fold_negf(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  DunValue *twice_negated = source_of(dun_operand(op, 0), &dun_arith_negf);
  if (twice_negated)
    return dun_fold_to_value(results, twice_negated);
  return dun_fold_arithmetic(op, constants, results, may_change);
}

static DunFold fold_with_identity(DunOp *op, const DunAttr *constants, DunFolded *results,
                                  double identity) {
  if (dun_arith_is_float(constants[1], identity))
    return dun_fold_to_value(results, lhs(op));
  return dun_fold_arithmetic(op, constants, results, false);
}

static DunFold fold_addf(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  return fold_with_identity(op, constants, results, -0.0);
}

static DunFold fold_subf(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  return fold_with_identity(op, constants, results, 0.0);
}

static DunFold fold_mulf(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  const uint32_t needed = DUN_NO_NANS | DUN_NO_SIGNED_ZEROS;
  if ((dun_arith_first_enum(op) & needed) == needed &&
      (dun_arith_is_float(constants[1], 0.0) || dun_arith_is_float(constants[1], -0.0)))
    return dun_fold_to_value(results, rhs(op));
  return fold_with_identity(op, constants, results, 1.0);
}

static DunFold fold_divf(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  return fold_with_identity(op, constants, results, 1.0);
}

static bool cancel_negations(DunRewriter *rewriter, DunOp *op) {
  DunValue *a = source_of(lhs(op), &dun_arith_negf);
  DunValue *b = a ? source_of(rhs(op), &dun_arith_negf) : NULL;
  return b && replace(rewriter, op,
                      DUN_BUILD_VALUE(rewriter, dun_def(op), .operands = DUN_VALUES(a, b),
                                      .properties = dun_properties(op)));
}

const DunOpDef dun_arith_negf = {
    .name = "arith.negf",
    .summary = "Flips the sign of a float",
    .operands = DUN_GROUPS({"operand", &dun_float_like}),
    .results = DUN_GROUPS({"result", .from = "operand"}),
    .properties = dun_arith_fastmath_properties,
    .traits = PURE_ELEMENTWISE,
    .syntax = " $operand{ fastmath$fastmath}$attrs : $type(operand)",
    .fold = fold_negf,
    .interfaces = DUN_COMPUTES(dun_float_neg, NULL),
};

const DunOpDef dun_arith_addf = {
    .name = "arith.addf",
    .summary = "Adds floats",
    FLOAT_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_addf,
    .interfaces = DUN_COMPUTES(dun_float_add, NULL),
};

const DunOpDef dun_arith_subf = {
    .name = "arith.subf",
    .summary = "Subtracts floats",
    FLOAT_OP,
    .traits = PURE_ELEMENTWISE,
    .fold = fold_subf,
    .interfaces = DUN_COMPUTES(dun_float_sub, NULL),
};

const DunOpDef dun_arith_mulf = {
    .name = "arith.mulf",
    .summary = "Multiplies floats",
    FLOAT_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_mulf,
    .patterns =
        DUN_PATTERNS({"arith-mulf-cancel-negations", "-a * -b becomes a * b", cancel_negations}),
    .interfaces = DUN_COMPUTES(dun_float_mul, NULL),
};

const DunOpDef dun_arith_divf = {
    .name = "arith.divf",
    .summary = "Divides floats",
    FLOAT_OP,
    .traits = PURE_ELEMENTWISE,
    .fold = fold_divf,
    .patterns =
        DUN_PATTERNS({"arith-divf-cancel-negations", "-a / -b becomes a / b", cancel_negations}),
    .interfaces = DUN_COMPUTES(dun_float_div, NULL),
};

const DunOpDef dun_arith_remf = {
    .name = "arith.remf",
    .summary = "The remainder of a float division, with the sign of the dividend",
    FLOAT_OP,
    .traits = PURE_ELEMENTWISE,
    .fold = dun_fold_arithmetic,
    .interfaces = DUN_COMPUTES(dun_float_rem, NULL),
};
