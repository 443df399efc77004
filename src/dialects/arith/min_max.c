// The lesser or greater of two integers, or of two floats.
#include "dialects/arith/common.h"

#include <math.h>

// ---- Integers ----

static DunFold fold_integers(DunOp *op, const DunAttr *constants, DunFolded *results,
                             bool may_change) {
  if (lhs(op) == rhs(op))
    return dun_fold_to_value(results, lhs(op));
  DunAttr bound = dun_uniform_number(constants[1]);
  if (bound) {
    bool is_signed = dun_is(op, &dun_arith_minsi) || dun_is(op, &dun_arith_maxsi);
    bool is_max = dun_is(op, &dun_arith_maxsi) || dun_is(op, &dun_arith_maxui);
    uint32_t width = element_width(result_type(op));
    if ((is_signed ? dun_int_is_signed_min : dun_int_is_zero)(dun_words(bound), width))
      return dun_fold_to_value(results, is_max ? lhs(op) : rhs(op));
    if ((is_signed ? dun_int_is_signed_max : dun_int_is_all_ones)(dun_words(bound), width))
      return dun_fold_to_value(results, is_max ? rhs(op) : lhs(op));
  }
  return dun_fold_arithmetic(op, constants, results, may_change);
}

const DunOpDef dun_arith_minsi = {
    .name = "arith.minsi",
    .summary = "The lesser of two signed integers",
    INTEGER_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_integers,
    .interfaces = DUN_COMPUTES(dun_int_min_signed, NULL),
};

const DunOpDef dun_arith_minui = {
    .name = "arith.minui",
    .summary = "The lesser of two unsigned integers",
    INTEGER_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_integers,
    .interfaces = DUN_COMPUTES(dun_int_min_unsigned, NULL),
};

const DunOpDef dun_arith_maxsi = {
    .name = "arith.maxsi",
    .summary = "The greater of two signed integers",
    INTEGER_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_integers,
    .interfaces = DUN_COMPUTES(dun_int_max_signed, NULL),
};

const DunOpDef dun_arith_maxui = {
    .name = "arith.maxui",
    .summary = "The greater of two unsigned integers",
    INTEGER_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_integers,
    .interfaces = DUN_COMPUTES(dun_int_max_unsigned, NULL),
};

// ---- Floats ----

// Whether the op always prefers its other operand. An infinity is no such thing where NaN loses.
static bool always_loses(const DunOp *op, DunAttr constant) {
  if (dun_is(op, &dun_arith_minimumf))
    return dun_arith_is_float(constant, INFINITY);
  if (dun_is(op, &dun_arith_maximumf))
    return dun_arith_is_float(constant, -INFINITY);
  return dun_arith_is_float(constant, NAN);
}

static DunFold fold_floats(DunOp *op, const DunAttr *constants, DunFolded *results,
                           bool may_change) {
  if (lhs(op) == rhs(op) || always_loses(op, constants[1]))
    return dun_fold_to_value(results, lhs(op));
  return dun_fold_arithmetic(op, constants, results, may_change);
}

const DunOpDef dun_arith_minimumf = {
    .name = "arith.minimumf",
    .summary = "The lesser of two floats, or NaN if either is",
    FLOAT_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_floats,
    .interfaces = DUN_COMPUTES(dun_float_minimum, NULL),
};

const DunOpDef dun_arith_maximumf = {
    .name = "arith.maximumf",
    .summary = "The greater of two floats, or NaN if either is",
    FLOAT_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_floats,
    .interfaces = DUN_COMPUTES(dun_float_maximum, NULL),
};

const DunOpDef dun_arith_minnumf = {
    .name = "arith.minnumf",
    .summary = "The lesser of two floats, passing over a NaN",
    FLOAT_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_floats,
    .interfaces = DUN_COMPUTES(dun_float_min_number, NULL),
};

const DunOpDef dun_arith_maxnumf = {
    .name = "arith.maxnumf",
    .summary = "The greater of two floats, passing over a NaN",
    FLOAT_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_floats,
    .interfaces = DUN_COMPUTES(dun_float_max_number, NULL),
};
