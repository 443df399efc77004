// Functions of floats.
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/math.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/rewrite/arithmetic.h"
#include "dunlin/text/printer.h"

// ---- Folds ----
// Most functions fold only in the two formats that every C library computes, and roots and
// logarithms only within their domains.

static bool is_library_format(const DunComputed *computed) {
  return computed->mode.in.kind == DUN_F32 || computed->mode.in.kind == DUN_F64;
}

static bool is_not_negative(const DunComputed *computed) {
  return is_library_format(computed) &&
         !dun_int_is_negative(computed->operands[0], computed->mode.in.width);
}

static bool is_not_below_minus_one(const DunComputed *computed) {
  return is_library_format(computed) &&
         !(dun_float_to_double(computed->mode.in.kind, computed->operands[0]) < -1);
}

static DunFold fold_by_library(DunOp *op, const DunAttr *constants, DunFolded *results,
                               bool may_change) {
  return dun_fold_arithmetic_where(op, constants, results, is_library_format);
}

static DunFold fold_unless_negative(DunOp *op, const DunAttr *constants, DunFolded *results,
                                    bool may_change) {
  return dun_fold_arithmetic_where(op, constants, results, is_not_negative);
}

static DunFold fold_log1p(DunOp *op, const DunAttr *constants, DunFolded *results,
                          bool may_change) {
  return dun_fold_arithmetic_where(op, constants, results, is_not_below_minus_one);
}

// ---- The common shapes ----

static const DunProperty fastmath[] = {
    {"fastmath", &dun_arith_fastmath_property, .fallback = dun_arith_no_fastmath}, {NULL}};
static const DunGroup operand[] = {{"operand", &dun_float_like}, {NULL}};
static const DunGroup like_operand[] = {{"result", .from = "operand"}, {NULL}};
static const DunGroup verdict[] = {{"result", .from = "operand", .derive = dun_derive_bool},
                                   {NULL}};
static const DunGroup pair[] = {{"lhs", &dun_float_like}, {"rhs", .from = "lhs"}, {NULL}};
static const DunGroup like_lhs[] = {{"result", .from = "lhs"}, {NULL}};

#define FLOAT_OP .properties = fastmath, .traits = DUN_PURE | DUN_ELEMENTWISE

// The parts of a descriptor that follow its name and summary.
#define UNARY(compute, folder)                                                                     \
  .operands = operand, .results = like_operand, FLOAT_OP,                                          \
  .syntax = " $operand{ fastmath$fastmath}$attrs : $type(operand)", .fold = (folder),              \
  .interfaces = DUN_COMPUTES(compute, NULL)
#define BINARY(compute, folder)                                                                    \
  .operands = pair, .results = like_lhs, FLOAT_OP,                                                 \
  .syntax = " $lhs, $rhs{ fastmath$fastmath}$attrs : $type(lhs)", .fold = (folder),                \
  .interfaces = DUN_COMPUTES(compute, NULL)
#define TEST(compute)                                                                              \
  .operands = operand, .results = verdict, FLOAT_OP, .syntax = " $operand$attrs : $type(operand)", \
  .fold = dun_fold_arithmetic, .interfaces = DUN_COMPUTES(compute, NULL)

// ---- Signs, whole parts and classes ----

const DunOpDef dun_math_absf = {"math.absf", "The magnitude",
                                UNARY(dun_float_abs, dun_fold_arithmetic)};
const DunOpDef dun_math_copysign = {"math.copysign", "One float's magnitude with another's sign",
                                    BINARY(dun_float_copy_sign, dun_fold_arithmetic)};
const DunOpDef dun_math_ceil = {"math.ceil", "Rounds up",
                                UNARY(dun_float_ceil, dun_fold_arithmetic)};
const DunOpDef dun_math_floor = {"math.floor", "Rounds down",
                                 UNARY(dun_float_floor, dun_fold_arithmetic)};
const DunOpDef dun_math_trunc = {"math.trunc", "Rounds toward zero",
                                 UNARY(dun_float_trunc, fold_by_library)};
const DunOpDef dun_math_round = {"math.round", "Rounds to nearest, with ties away from zero",
                                 UNARY(dun_float_round, fold_by_library)};
const DunOpDef dun_math_roundeven = {"math.roundeven", "Rounds to nearest, with ties to even",
                                     UNARY(dun_float_round_even, fold_by_library)};
const DunOpDef dun_math_isfinite = {"math.isfinite", "Whether a float is neither infinite nor NaN",
                                    TEST(dun_float_is_finite)};
const DunOpDef dun_math_isinf = {"math.isinf", "Whether a float is infinite",
                                 TEST(dun_float_is_infinite)};
const DunOpDef dun_math_isnan = {"math.isnan", "Whether a float is NaN", TEST(dun_float_is_nan)};
const DunOpDef dun_math_isnormal = {"math.isnormal",
                                    "Whether a float is finite, and neither zero nor subnormal",
                                    TEST(dun_float_is_normal)};

// ---- Powers and logarithms ----

const DunOpDef dun_math_sqrt = {"math.sqrt", "The square root",
                                UNARY(dun_float_sqrt, fold_unless_negative)};
const DunOpDef dun_math_rsqrt = {"math.rsqrt", "One over the square root",
                                 UNARY(dun_float_rsqrt, NULL)};
const DunOpDef dun_math_cbrt = {"math.cbrt", "The cube root", UNARY(dun_float_cbrt, NULL)};
const DunOpDef dun_math_powf = {"math.powf", "Raises a float to a float power",
                                BINARY(dun_float_pow, fold_by_library)};
const DunOpDef dun_math_exp = {"math.exp", "e to a power", UNARY(dun_float_exp, fold_by_library)};
const DunOpDef dun_math_exp2 = {"math.exp2", "2 to a power",
                                UNARY(dun_float_exp2, fold_by_library)};
const DunOpDef dun_math_expm1 = {"math.expm1", "e to a power, less one",
                                 UNARY(dun_float_expm1, fold_by_library)};
const DunOpDef dun_math_log = {"math.log", "The natural logarithm",
                               UNARY(dun_float_log, fold_unless_negative)};
const DunOpDef dun_math_log2 = {"math.log2", "The logarithm to base 2",
                                UNARY(dun_float_log2, fold_unless_negative)};
const DunOpDef dun_math_log10 = {"math.log10", "The logarithm to base 10",
                                 UNARY(dun_float_log10, fold_unless_negative)};
const DunOpDef dun_math_log1p = {"math.log1p", "The natural logarithm of one more",
                                 UNARY(dun_float_log1p, fold_log1p)};
const DunOpDef dun_math_erf = {"math.erf", "The error function",
                               UNARY(dun_float_erf, fold_by_library)};
const DunOpDef dun_math_erfc = {"math.erfc", "One less the error function",
                                UNARY(dun_float_erfc, fold_by_library)};

// ---- Circular and hyperbolic functions ----

const DunOpDef dun_math_sin = {"math.sin", "The sine", UNARY(dun_float_sin, fold_by_library)};
const DunOpDef dun_math_cos = {"math.cos", "The cosine", UNARY(dun_float_cos, fold_by_library)};
const DunOpDef dun_math_tan = {"math.tan", "The tangent", UNARY(dun_float_tan, fold_by_library)};
const DunOpDef dun_math_asin = {"math.asin", "The inverse sine",
                                UNARY(dun_float_asin, fold_by_library)};
const DunOpDef dun_math_acos = {"math.acos", "The inverse cosine",
                                UNARY(dun_float_acos, fold_by_library)};
const DunOpDef dun_math_atan = {"math.atan", "The inverse tangent",
                                UNARY(dun_float_atan, fold_by_library)};
const DunOpDef dun_math_sinh = {"math.sinh", "The hyperbolic sine",
                                UNARY(dun_float_sinh, fold_by_library)};
const DunOpDef dun_math_cosh = {"math.cosh", "The hyperbolic cosine",
                                UNARY(dun_float_cosh, fold_by_library)};
const DunOpDef dun_math_tanh = {"math.tanh", "The hyperbolic tangent",
                                UNARY(dun_float_tanh, fold_by_library)};
const DunOpDef dun_math_asinh = {"math.asinh", "The inverse hyperbolic sine",
                                 UNARY(dun_float_asinh, fold_by_library)};
const DunOpDef dun_math_acosh = {"math.acosh", "The inverse hyperbolic cosine",
                                 UNARY(dun_float_acosh, fold_by_library)};
const DunOpDef dun_math_atanh = {"math.atanh", "The inverse hyperbolic tangent",
                                 UNARY(dun_float_atanh, fold_by_library)};
const DunOpDef dun_math_atan2 = {"math.atan2", "The angle of the point (rhs, lhs)",
                                 BINARY(dun_float_atan2, fold_by_library)};

// ---- Ops with shapes of their own ----

const DunOpDef dun_math_sincos = {
    .name = "math.sincos",
    .summary = "The sine and the cosine",
    .operands = operand,
    .results = DUN_GROUPS({"sin", .from = "operand", .hint = "sin"},
                          {"cos", .from = "operand", .hint = "cos"}),
    FLOAT_OP,
    .syntax = " $operand{ fastmath$fastmath}$attrs : $type(operand)",
    .interfaces = DUN_COMPUTES(dun_float_sin_cos, NULL),
};

const DunOpDef dun_math_fma = {
    .name = "math.fma",
    .summary = "a * b + c, rounded once",
    .operands = DUN_GROUPS({"a", &dun_float_like}, {"b", .from = "a"}, {"c", .from = "a"}),
    .results = DUN_GROUPS({"result", .from = "a"}),
    FLOAT_OP,
    .syntax = " $a, $b, $c{ fastmath$fastmath}$attrs : $type(a)",
    .interfaces = DUN_COMPUTES(dun_float_fma, NULL),
};

const DunOpDef dun_math_clampf = {
    .name = "math.clampf",
    .summary = "The float within a range that is nearest to a value",
    .operands =
        DUN_GROUPS({"value", &dun_float_like}, {"min", .from = "value"}, {"max", .from = "value"}),
    .results = DUN_GROUPS({"result", .from = "value"}),
    FLOAT_OP,
    .syntax = " $value to [$min, $max]{ fastmath$fastmath}$attrs : $type(value)",
    .interfaces = DUN_COMPUTES(dun_float_clamp, NULL),
};

static bool verify_fpowi(const DunOp *op) {
  DunType base = dun_operand_type(op, 0), power = dun_operand_type(op, 1);
  return dun_shapes_compatible(base, power) ||
         dun_op_error(op, "needs a base and a power of one shape, but has '%s' and '%s'",
                      dun_spell(base), dun_spell(power));
}

const DunOpDef dun_math_fpowi = {
    .name = "math.fpowi",
    .summary = "Raises a float to a signed integer power",
    .operands = DUN_GROUPS({"lhs", &dun_float_like}, {"rhs", &dun_integer_or_index_like}),
    .results = like_lhs,
    FLOAT_OP,
    .syntax = " $lhs, $rhs{ fastmath$fastmath}$attrs : $type(lhs), $type(rhs)",
    .verify = verify_fpowi,
    .interfaces = DUN_COMPUTES(dun_float_pow_int, NULL),
};
