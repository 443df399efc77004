// Each of scalar.h's floating-point operations, as C. A float that C lacks is computed as a double,
// which is wide enough that rounding twice gives what rounding once would.
#include "passes/emitc/lowering.h"

typedef const DunScalarLowering How;

static DunType real_type(DunConversion *conversion, DunFloatKind kind) {
  if (kind == DUN_F80)
    return dun_gen_named_type(conversion, "dunlin_f80");
  return dun_float_type(conversion->rewriter.context, kind == DUN_F32 ? kind : DUN_F64);
}

static DunType bits_type(DunConversion *conversion, DunFloatKind kind) {
  return dun_gen_integer_type(conversion, dun_float_width(kind), true);
}

DunValue *dun_gen_real(DunConversion *conversion, DunValue *held, DunFloatKind kind) {
  if (!dun_is_small_float(kind))
    return held;
  return dun_gen_compute(conversion, "dunlin_from_", dun_float_name(kind),
                         real_type(conversion, kind), DUN_VALUES(held));
}

// Rounds any of C's floats to a format, as it is held.
static DunValue *round_to(DunConversion *conversion, DunValue *real, DunFloatKind kind) {
  real = dun_gen_cast(conversion, real, real_type(conversion, kind));
  if (!dun_is_small_float(kind))
    return real;
  return dun_gen_compute(conversion, "dunlin_to_", dun_float_name(kind),
                         bits_type(conversion, kind), DUN_VALUES(real));
}

DunValue *dun_gen_bits_of(DunConversion *conversion, DunValue *held, DunFormat format) {
  if (format.kind == DUN_NOT_FLOAT)
    return dun_gen_unsigned(conversion, held, format.width);
  if (dun_is_small_float(format.kind))
    return held;
  return dun_gen_compute(conversion, "dunlin_bits_of_", dun_float_name(format.kind),
                         bits_type(conversion, format.kind), DUN_VALUES(held));
}

DunValue *dun_gen_from_bits(DunConversion *conversion, DunValue *bits, DunFormat format) {
  if (format.kind == DUN_NOT_FLOAT)
    return dun_gen_wrap(conversion, bits, format.width);
  bits = dun_gen_cast(conversion, bits, bits_type(conversion, format.kind));
  if (dun_is_small_float(format.kind))
    return bits;
  return dun_gen_compute(conversion, "dunlin_bits_as_", dun_float_name(format.kind),
                         real_type(conversion, format.kind), DUN_VALUES(bits));
}

static DunValues inputs(const DunLane *lane) {
  DunValue **reals = dun_value_room(lane->conversion, DUN_COUNT(lane->in));
  size_t count = 0;
  for (; count < DUN_COUNT(lane->in) && lane->in[count]; count++)
    reals[count] = dun_gen_real(lane->conversion, lane->in[count], lane->mode.in.kind);
  return dun_values(reals, count);
}

static DunValue *output(const DunLane *lane, DunValue *real) {
  return round_to(lane->conversion, real, lane->mode.out.kind);
}

// Calls one of math.h's functions, or a helper, whose name ends in an underscore.
static DunValue *call(const DunLane *lane, const char *stem, DunValues arguments) {
  DunType type = dun_type_of(arguments.items[0]);
  DunFloatKind kind = lane->mode.in.kind;
  const char *suffix = kind == DUN_F32 ? "f" : kind == DUN_F80 ? "l" : "";
  if (stem[strlen(stem) - 1] == '_')
    suffix = dun_gen_suffix(lane->conversion, type);
  return dun_gen_compute(lane->conversion, stem, suffix, type, arguments);
}

// ---- Arithmetic ----

static DunValue *build_operator(DunLane *lane, How *how) {
  DunValues reals = inputs(lane);
  return output(lane,
                dun_gen_operator(lane->conversion, how->def, dun_type_of(reals.items[0]), reals));
}

static DunValue *build_call(DunLane *lane, How *how) {
  return output(lane, call(lane, how->callee, inputs(lane)));
}

static DunValue *build_sin_cos(DunLane *lane, How *how) {
  DunValues angle = inputs(lane);
  lane->second = output(lane, call(lane, "cos", angle));
  return output(lane, call(lane, "sin", angle));
}

static DunValue *build_integer_power(DunLane *lane, How *how) {
  DunValue *base = dun_gen_real(lane->conversion, lane->in[0], lane->mode.in.kind);
  DunValue *exponent = dun_gen_signed(lane->conversion, lane->in[1], lane->mode.second.width);
  exponent = dun_gen_cast(lane->conversion, exponent, dun_gen_index_type(lane->conversion));
  return output(lane, call(lane, how->callee, DUN_VALUES(base, exponent)));
}

// ---- Tests ----

static DunValue *join(const DunLane *lane, const DunOpDef *def, DunValue *a, DunValue *b) {
  return dun_gen_operator(lane->conversion, def, dun_type_of(a), DUN_VALUES(a, b));
}

// The predicates from DUN_F_FALSE to DUN_F_ORD, which fail on a NaN.
static DunValue *build_ordered(const DunLane *lane, uint32_t predicate, DunValue *a, DunValue *b) {
  static const DunCPredicate plain[] = {[DUN_F_OEQ] = DUN_C_EQ,
                                        [DUN_F_OGT] = DUN_C_GT,
                                        [DUN_F_OGE] = DUN_C_GE,
                                        [DUN_F_OLT] = DUN_C_LT,
                                        [DUN_F_OLE] = DUN_C_LE};
  DunConversion *conversion = lane->conversion;
  if (predicate == DUN_F_FALSE)
    return dun_gen_int(conversion, dun_gen_integer_type(conversion, 1, false), 0);
  if (predicate < DUN_F_ONE)
    return dun_gen_compare(conversion, plain[predicate], a, b);
  DunValue *less = dun_gen_compare(conversion, DUN_C_LT, a, b);
  return join(lane, &dun_emitc_logical_or, less,
              dun_gen_compare(conversion, predicate == DUN_F_ONE ? DUN_C_GT : DUN_C_GE, a, b));
}

static DunValue *build_comparison(DunLane *lane, How *how) {
  // Each of the other predicates holds just when one of the ordered ones fails.
  static const uint32_t opposites[] = {[DUN_F_UEQ] = DUN_F_ONE,   [DUN_F_UGT] = DUN_F_OLE,
                                       [DUN_F_UGE] = DUN_F_OLT,   [DUN_F_ULT] = DUN_F_OGE,
                                       [DUN_F_ULE] = DUN_F_OGT,   [DUN_F_UNO] = DUN_F_ORD,
                                       [DUN_F_TRUE] = DUN_F_FALSE};
  DunValues reals = inputs(lane);
  DunValue *a = reals.items[0], *b = reals.items[1];
  uint32_t predicate = lane->mode.flags;
  if (predicate == DUN_F_UNE || (predicate == DUN_F_UNO && a == b))
    return dun_gen_compare(lane->conversion, DUN_C_NE, a, b);
  if (predicate <= DUN_F_ORD)
    return build_ordered(lane, predicate, a, b);
  return dun_gen_not(lane->conversion, build_ordered(lane, opposites[predicate], a, b));
}

static DunValue *build_class_test(DunLane *lane, How *how) {
  DunConversion *conversion = lane->conversion;
  DunType type = dun_gen_integer_type(conversion, 32, false);
  DunFloatKind kind = lane->mode.in.kind;
  bool needs_format = how->compute == dun_float_is_normal && dun_is_small_float(kind);
  DunValue *answer = dun_gen_compute(conversion, needs_format ? "dunlin_is_normal_" : how->callee,
                                     needs_format ? dun_float_name(kind) : "", type, inputs(lane));
  return dun_gen_compare(conversion, DUN_C_NE, answer, dun_gen_int(conversion, type, 0));
}

// ---- Conversions ----

static DunValue *build_cast(DunLane *lane, How *how) {
  DunConversion *conversion = lane->conversion;
  DunFloatKind kind = lane->mode.out.kind;
  DunValue *real = inputs(lane).items[0];
  if (lane->mode.flags == DUN_TO_NEAREST_EVEN && (lane->mode.in.kind != DUN_F80 || kind >= DUN_F32))
    return output(lane, real);
  if (lane->mode.in.kind == DUN_F80)
    real = dun_gen_compute(conversion, "dunlin_odd_f80", "", real_type(conversion, DUN_F64),
                           DUN_VALUES(real));
  DunValue *mode =
      dun_gen_int(conversion, dun_gen_integer_type(conversion, 32, false), lane->mode.flags);
  DunValue *bits = dun_gen_compute(conversion, "dunlin_round_", dun_float_name(kind),
                                   bits_type(conversion, kind), DUN_VALUES(real, mode));
  return dun_gen_from_bits(conversion, bits, lane->mode.out);
}

static DunValue *build_from_integer(DunLane *lane, How *how) {
  DunConversion *conversion = lane->conversion;
  DunValue *integer = (how->is_unsigned ? dun_gen_unsigned : dun_gen_signed)(
      conversion, lane->in[0], lane->mode.in.width);
  if (lane->mode.in.width > 53 && dun_is_small_float(lane->mode.out.kind))
    integer =
        dun_gen_compute(conversion, "dunlin_odd_", dun_gen_suffix(conversion, dun_type_of(integer)),
                        real_type(conversion, DUN_F64), DUN_VALUES(integer));
  return output(lane, integer);
}

// A number out of range gives poison in MLIR, but is undefined in C, so a helper tests it.
static DunValue *build_to_integer(DunLane *lane, How *how) {
  DunConversion *conversion = lane->conversion;
  uint32_t width = lane->mode.out.width;
  DunType type = dun_gen_integer_type(conversion, DUN_MAX(width, 32), how->is_unsigned);
  const char *stem = lane->mode.in.kind == DUN_F80 ? "dunlin_truncate_long_" : "dunlin_truncate_";
  return dun_gen_wrap(
      conversion,
      dun_gen_compute(conversion, stem, dun_gen_suffix(conversion, type), type, inputs(lane)),
      width);
}

#define CALLS(operation, name) {dun_float_##operation, build_call, .callee = (name)}

const DunScalarLowering dun_float_lowerings[] = {
    {dun_float_add, build_operator, &dun_emitc_add},
    {dun_float_mul, build_operator, &dun_emitc_mul},
    {dun_float_sub, build_operator, &dun_emitc_sub},
    {dun_float_div, build_operator, &dun_emitc_div},
    {dun_float_neg, build_operator, &dun_emitc_unary_minus},
    {dun_float_compare, build_comparison},
    {dun_float_cast, build_cast},
    {dun_float_from_signed, build_from_integer},
    {dun_float_from_unsigned, build_from_integer, .is_unsigned = true},
    {dun_float_to_signed, build_to_integer},
    {dun_float_to_unsigned, build_to_integer, .is_unsigned = true},
    {dun_float_is_nan, build_class_test, .callee = "isnan"},
    {dun_float_is_infinite, build_class_test, .callee = "isinf"},
    {dun_float_is_finite, build_class_test, .callee = "isfinite"},
    {dun_float_is_normal, build_class_test, .callee = "isnormal"},
    {dun_float_sin_cos, build_sin_cos},
    {dun_float_pow_int, build_integer_power, .callee = "dunlin_integer_power_"},
    CALLS(minimum, "dunlin_minimum_"),
    CALLS(maximum, "dunlin_maximum_"),
    CALLS(min_number, "dunlin_min_number_"),
    CALLS(max_number, "dunlin_max_number_"),
    CALLS(clamp, "dunlin_clamp_"),
    CALLS(rsqrt, "dunlin_rsqrt_"),
    CALLS(rem, "fmod"),
    CALLS(fma, "fma"),
    CALLS(abs, "fabs"),
    CALLS(copy_sign, "copysign"),
    CALLS(ceil, "ceil"),
    CALLS(floor, "floor"),
    CALLS(trunc, "trunc"),
    CALLS(round, "round"),
    CALLS(round_even, "nearbyint"),
    CALLS(sqrt, "sqrt"),
    CALLS(cbrt, "cbrt"),
    CALLS(pow, "pow"),
    CALLS(erf, "erf"),
    CALLS(erfc, "erfc"),
    CALLS(exp, "exp"),
    CALLS(exp2, "exp2"),
    CALLS(expm1, "expm1"),
    CALLS(log, "log"),
    CALLS(log2, "log2"),
    CALLS(log10, "log10"),
    CALLS(log1p, "log1p"),
    CALLS(sin, "sin"),
    CALLS(cos, "cos"),
    CALLS(tan, "tan"),
    CALLS(asin, "asin"),
    CALLS(acos, "acos"),
    CALLS(atan, "atan"),
    CALLS(atan2, "atan2"),
    CALLS(sinh, "sinh"),
    CALLS(cosh, "cosh"),
    CALLS(tanh, "tanh"),
    CALLS(asinh, "asinh"),
    CALLS(acosh, "acosh"),
    CALLS(atanh, "atanh"),
    {NULL},
};
