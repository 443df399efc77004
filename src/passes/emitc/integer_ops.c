// Each of scalar.h's integer operations, as C.
#include "passes/emitc/lowering.h"

typedef const DunScalarLowering How;

static DunValue *input(const DunLane *lane, size_t index, bool is_unsigned) {
  return (is_unsigned ? dun_gen_unsigned : dun_gen_signed)(lane->conversion, lane->in[index],
                                                           lane->mode.in.width);
}

static void read_both(const DunLane *lane, bool is_unsigned, DunValue **a, DunValue **b) {
  *a = input(lane, 0, is_unsigned);
  *b = input(lane, 1, is_unsigned);
  dun_gen_unify(lane->conversion, a, b);
}

static DunValue *output(const DunLane *lane, DunValue *value) {
  return dun_gen_wrap(lane->conversion, value, lane->mode.out.width);
}

static bool is_natural(const DunLane *lane, const DunValue *value) {
  return dun_is_within(dun_gen_bound(lane->conversion, value), 0, INT64_MAX);
}

static uint32_t width_of(const DunLane *lane, const DunValue *value) {
  bool is_unsigned = false;
  return dun_gen_width(lane->conversion, dun_type_of(value), &is_unsigned);
}

static DunValue *in_unsigned_type(const DunLane *lane, DunValue *value) {
  return dun_gen_cast(lane->conversion, value,
                      dun_gen_integer_type(lane->conversion, width_of(lane, value), true));
}

// Calls a helper whose arguments and result have one type.
static DunValue *help(const DunLane *lane, const char *stem, DunValues arguments) {
  DunType type = dun_type_of(arguments.items[0]);
  return dun_gen_compute(lane->conversion, stem, dun_gen_suffix(lane->conversion, type), type,
                         arguments);
}

static DunValue *like(const DunLane *lane, const DunValue *model, int64_t number) {
  return dun_gen_int(lane->conversion, dun_type_of(model), number);
}

// ---- Arithmetic ----

static DunValue *build_wrapping(DunLane *lane, How *how) {
  DunValue *a, *b;
  read_both(lane, false, &a, &b);
  return output(lane, dun_gen_wrapping(lane->conversion, how->def, a, b));
}

static DunValue *build_logic(DunLane *lane, const DunOpDef *def) {
  DunConversion *conversion = lane->conversion;
  DunValue *a = lane->in[0], *b = lane->in[1];
  int64_t number = 0;
  if (dun_gen_is_constant(conversion, a, &number)) {
    a = lane->in[1];
    b = lane->in[0];
  }
  if (dun_gen_is_constant(conversion, b, &number)) {
    if (def == &dun_emitc_bitwise_xor)
      return number ? dun_gen_not(conversion, a) : a;
    return number == (def == &dun_emitc_bitwise_and) ? a : b;
  }
  if (def == &dun_emitc_bitwise_xor)
    return dun_gen_compare(conversion, DUN_C_NE, a, b);
  return dun_gen_operator(
      conversion, def == &dun_emitc_bitwise_and ? &dun_emitc_logical_and : &dun_emitc_logical_or,
      dun_type_of(a), DUN_VALUES(a, b));
}

// Extended signs stay extended, so the result needs no wrapping.
static DunValue *build_bitwise(DunLane *lane, How *how) {
  if (how->def != &dun_emitc_bitwise_xor &&
      dun_gen_are_same(lane->conversion, lane->in[0], lane->in[1]))
    return lane->in[0];
  if (lane->mode.in.width == 1)
    return build_logic(lane, how->def);
  DunValue *a, *b;
  read_both(lane, false, &a, &b);
  return dun_gen_cast(lane->conversion, dun_gen_exact(lane->conversion, how->def, a, b),
                      dun_type_of(lane->in[0]));
}

// A count that is too large gives poison in MLIR, but is undefined in C, so it is masked.
static DunValue *build_shift(DunLane *lane, How *how) {
  DunConversion *conversion = lane->conversion;
  DunValue *a = input(lane, 0, how->is_unsigned), *count = input(lane, 1, false);
  uint32_t width = width_of(lane, a);
  int64_t number = 0;
  if (dun_gen_is_constant(conversion, count, &number))
    count = like(lane, count, number & (width - 1));
  else if (!dun_is_within(dun_gen_bound(conversion, count), 0, width - 1))
    count = dun_gen_exact(conversion, &dun_emitc_bitwise_and, count, like(lane, count, width - 1));
  if (how->def == &dun_emitc_bitwise_left_shift)
    a = in_unsigned_type(lane, a);
  return output(lane, dun_gen_exact(conversion, how->def, a, count));
}

// The helper is needed only where C's operator rounds the wrong way, or may overflow.
static DunValue *build_division(DunLane *lane, How *how) {
  DunConversion *conversion = lane->conversion;
  DunValue *a, *b;
  read_both(lane, how->is_unsigned, &a, &b);
  DunBound divisor = dun_gen_bound(conversion, b);
  if (dun_is_within(divisor, 0, 0)) // undefined, and compilers would warn
    return output(lane, b);
  bool plain = !how->callee || (how->def && is_natural(lane, a) && is_natural(lane, b)) ||
               (how->def == &dun_emitc_rem &&
                (lane->mode.in.width < width_of(lane, a) || is_natural(lane, a) ||
                 is_natural(lane, b) || dun_is_within(divisor, INT64_MIN, -2)));
  return output(lane, plain ? dun_gen_exact(conversion, how->def, a, b)
                            : help(lane, how->callee, DUN_VALUES(a, b)));
}

static DunValue *build_extreme(DunLane *lane, How *how) {
  DunValue *a, *b;
  read_both(lane, how->is_unsigned, &a, &b);
  DunBound left = dun_gen_bound(lane->conversion, a), right = dun_gen_bound(lane->conversion, b);
  bool least = how->compute == dun_int_min_signed || how->compute == dun_int_min_unsigned;
  DunBound bound = {least ? DUN_MIN(left.least, right.least) : DUN_MAX(left.least, right.least),
                    least ? DUN_MIN(left.greatest, right.greatest)
                          : DUN_MAX(left.greatest, right.greatest),
                    left.known && right.known};
  DunValue *result = help(lane, least ? "dunlin_min_" : "dunlin_max_", DUN_VALUES(a, b));
  return output(lane, dun_gen_bounded(lane->conversion, result, bound));
}

static DunValue *build_abs(DunLane *lane, How *how) {
  return output(lane, help(lane, "dunlin_abs_", DUN_VALUES(input(lane, 0, false))));
}

static DunValue *build_pow(DunLane *lane, How *how) {
  DunValue *a, *b;
  read_both(lane, false, &a, &b);
  return output(lane, help(lane, "dunlin_pow_", DUN_VALUES(a, b)));
}

static DunValue *build_count(DunLane *lane, How *how) {
  DunValue *a = in_unsigned_type(lane, input(lane, 0, true));
  DunValue *width = like(lane, a, lane->mode.in.width);
  DunValue *count = help(lane, how->callee,
                         how->compute == dun_int_population ? DUN_VALUES(a) : DUN_VALUES(a, width));
  return output(lane, dun_gen_bounded(lane->conversion, count, dun_bound(0, lane->mode.in.width)));
}

// ---- Two results ----

static DunValue *build_carry(DunLane *lane, How *how) {
  DunValue *sum = build_wrapping(lane, how);
  DunValue *a = input(lane, 0, true);
  DunValue *total = dun_gen_unsigned(lane->conversion, sum, lane->mode.in.width);
  dun_gen_unify(lane->conversion, &a, &total);
  lane->second = dun_gen_compare(lane->conversion, DUN_C_LT, total, a);
  return sum;
}

// With one factor at the top of its type, the high half of the type's product is the one wanted.
static DunValue *build_wide_product(DunLane *lane, How *how) {
  DunConversion *conversion = lane->conversion;
  DunValue *a, *b;
  read_both(lane, how->is_unsigned, &a, &b);
  uint32_t width = width_of(lane, a);
  DunType type = dun_gen_integer_type(conversion, width, how->is_unsigned);
  if (width > lane->mode.in.width)
    a = dun_gen_exact(conversion, &dun_emitc_bitwise_left_shift, in_unsigned_type(lane, a),
                      like(lane, a, width - lane->mode.in.width));
  a = dun_gen_cast(conversion, a, type);
  b = dun_gen_cast(conversion, b, type);
  lane->second = output(lane, help(lane, how->callee, DUN_VALUES(a, b)));
  return build_wrapping(lane, how);
}

// ---- Comparisons and casts ----

static DunValue *build_comparison(DunLane *lane, How *how) {
  static const DunCPredicate predicates[] = {DUN_C_EQ, DUN_C_NE, DUN_C_LT, DUN_C_LE, DUN_C_GT,
                                             DUN_C_GE, DUN_C_LT, DUN_C_LE, DUN_C_GT, DUN_C_GE};
  DunValue *a = lane->in[0], *b = lane->in[1];
  if (lane->mode.flags > DUN_NE)
    read_both(lane, lane->mode.flags >= DUN_ULT, &a, &b);
  return dun_gen_compare(lane->conversion, predicates[lane->mode.flags], a, b);
}

static DunValue *build_cast(DunLane *lane, How *how) {
  DunScalarMode mode = lane->mode;
  if (mode.in.kind != DUN_NOT_FLOAT || mode.out.kind != DUN_NOT_FLOAT) // a bitcast
    return dun_gen_from_bits(lane->conversion,
                             dun_gen_bits_of(lane->conversion, lane->in[0], mode.in), mode.out);
  if (mode.out.width == mode.in.width)
    return lane->in[0];
  if (mode.out.width < mode.in.width)
    return output(lane, lane->in[0]);
  return dun_gen_cast(lane->conversion, input(lane, 0, how->is_unsigned),
                      dun_gen_integer_type(lane->conversion, mode.out.width, false));
}

const DunScalarLowering dun_integer_lowerings[] = {
    {dun_int_add, build_wrapping, &dun_emitc_add},
    {dun_int_mul, build_wrapping, &dun_emitc_mul},
    {dun_int_sub, build_wrapping, &dun_emitc_sub},
    {dun_int_compare, build_comparison},
    {dun_int_cast_signed, build_cast},
    {dun_int_cast_unsigned, build_cast, .is_unsigned = true},
    {dun_int_and, build_bitwise, &dun_emitc_bitwise_and},
    {dun_int_or, build_bitwise, &dun_emitc_bitwise_or},
    {dun_int_xor, build_bitwise, &dun_emitc_bitwise_xor},
    {dun_int_shl, build_shift, &dun_emitc_bitwise_left_shift},
    {dun_int_shr_signed, build_shift, &dun_emitc_bitwise_right_shift},
    {dun_int_shr_unsigned, build_shift, &dun_emitc_bitwise_right_shift, .is_unsigned = true},
    {dun_int_div_signed, build_division, &dun_emitc_div},
    {dun_int_div_unsigned, build_division, &dun_emitc_div, .is_unsigned = true},
    {dun_int_rem_signed, build_division, &dun_emitc_rem, "dunlin_remainder_"},
    {dun_int_rem_unsigned, build_division, &dun_emitc_rem, .is_unsigned = true},
    {dun_int_floor_div_signed, build_division, &dun_emitc_div, "dunlin_floor_div_"},
    {dun_int_ceil_div_signed, build_division, NULL, "dunlin_ceil_div_"},
    {dun_int_ceil_div_unsigned, build_division, NULL, "dunlin_ceil_div_", true},
    {dun_int_min_signed, build_extreme},
    {dun_int_max_signed, build_extreme},
    {dun_int_min_unsigned, build_extreme, .is_unsigned = true},
    {dun_int_max_unsigned, build_extreme, .is_unsigned = true},
    {dun_int_abs, build_abs},
    {dun_int_pow, build_pow},
    {dun_int_leading_zeros, build_count, .callee = "dunlin_leading_zeros_"},
    {dun_int_trailing_zeros, build_count, .callee = "dunlin_trailing_zeros_"},
    {dun_int_population, build_count, .callee = "dunlin_population_"},
    {dun_int_add_with_carry, build_carry, &dun_emitc_add},
    {dun_int_mul_wide_signed, build_wide_product, &dun_emitc_mul, "dunlin_signed_high_half_"},
    {dun_int_mul_wide_unsigned, build_wide_product, &dun_emitc_mul, "dunlin_high_half_", true},
    {NULL},
};
