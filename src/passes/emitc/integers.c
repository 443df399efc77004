// Computing with C's integers, without its undefined behaviour.
//
// Each value has a bound. Where the bounds show that an operator cannot overflow it is written
// plainly, and elsewhere it goes through an unsigned type.
#include "c/folding.h"
#include "passes/emitc/lowering.h"

static const DunBound unknown = {0, 0, false};

// ---- Types and bounds ----

uint32_t dun_gen_width(DunConversion *conversion, DunType type, bool *is_unsigned) {
  const DunType *widest = dun_lowering(conversion)->integers[DUN_INTEGER_SIZES - 1];
  *is_unsigned = dun_is_integer(type) ? dun_signedness(type) == DUN_UNSIGNED : type == widest[1];
  if (dun_is_integer(type))
    return dun_width(type);
  return type == widest[0] || type == widest[1] ? 128 : 0;
}

const char *dun_gen_suffix(DunConversion *conversion, DunType type) {
  static const char *const suffixes[][2] = {{"i32", "u32"}, {"i64", "u64"}, {"i128", "u128"}};
  bool is_unsigned = false;
  uint32_t width = dun_gen_width(conversion, type, &is_unsigned);
  if (width)
    return suffixes[width / 64][is_unsigned];
  return dun_is_float(type) ? dun_float_name(dun_format(type).kind) : "f80";
}

// The numbers that both a type and an int64_t hold; `known` if those are all of the type's.
static DunBound limits_of(uint32_t width, bool is_unsigned) {
  if (width == 0)
    return (DunBound){1, 0, false};
  if (width == 1 || is_unsigned)
    return (DunBound){0, (int64_t)dun_low_bits(DUN_MIN(width, 63)), width < 64};
  int64_t greatest = (int64_t)dun_low_bits(DUN_MIN(width, 64) - 1);
  return (DunBound){-greatest - 1, greatest, width <= 64};
}

static DunBound type_limits(DunConversion *conversion, DunType type) {
  bool is_unsigned = false;
  uint32_t width = dun_gen_width(conversion, type, &is_unsigned);
  return limits_of(width, is_unsigned);
}

static bool fits(DunBound bound, DunBound limits) {
  return dun_is_within(bound, limits.least, limits.greatest);
}

static const DunBound *recorded_bound(DunConversion *conversion, const DunValue *value) {
  const DunLowering *lowering = dun_lowering(conversion);
  return value->mark < lowering->bounds.count && lowering->bounds.items[value->mark].value == value
             ? &lowering->bounds.items[value->mark].bound
             : NULL;
}

DunBound dun_gen_bound(DunConversion *conversion, const DunValue *value) {
  const DunBound *recorded = recorded_bound(conversion, value);
  return recorded ? *recorded : type_limits(conversion, dun_type_of(value));
}

DunValue *dun_gen_bounded(DunConversion *conversion, DunValue *value, DunBound bound) {
  DunLowering *lowering = dun_lowering(conversion);
  if (fits(bound, type_limits(conversion, dun_type_of(value)))) {
    value->mark = (uint32_t)lowering->bounds.count;
    DUN_PUSH(&lowering->bounds, (DunBoundedValue){value, bound});
  }
  return value;
}

bool dun_gen_is_constant(DunConversion *conversion, const DunValue *value, int64_t *number) {
  DunBound bound = dun_gen_bound(conversion, value);
  *number = bound.least;
  return bound.known && bound.least == bound.greatest;
}

// ---- Constants and casts ----

DunValue *dun_gen_int(DunConversion *conversion, DunType type, int64_t number) {
  if (!dun_is_integer(type)) {
    DunValue *wide = dun_gen_operator(conversion, &dun_emitc_cast, type,
                                      DUN_VALUES(dun_gen_index(conversion, number)));
    return dun_gen_bounded(conversion, wide, dun_bound(number, number));
  }
  DunAttr attr = dun_int_attr(type, dun_width(type) == 1 ? number != 0 : number);
  DunValue *value = dun_gen_constant(conversion, attr);
  number = dun_width(type) == 1 ? number != 0 : dun_int_value(attr);
  return recorded_bound(conversion, value)
             ? value
             : dun_gen_bounded(conversion, value, dun_bound(number, number));
}

// The source of a cast between integers that makes no difference to a further cast, or `value`.
static DunValue *before_cast(DunConversion *conversion, DunValue *value, uint32_t next_width) {
  const DunOp *cast = dun_defined_by(value, &dun_emitc_cast);
  bool is_unsigned = false;
  if (!cast || !dun_gen_width(conversion, dun_operand_type(cast, 0), &is_unsigned))
    return value;
  uint32_t width = dun_gen_width(conversion, dun_type_of(value), &is_unsigned);
  DunValue *source = dun_operand(cast, 0);
  bool keeps_bits = next_width > 1 && width >= next_width;
  return keeps_bits || fits(dun_gen_bound(conversion, source), limits_of(width, is_unsigned))
             ? source
             : value;
}

DunValue *dun_gen_cast(DunConversion *conversion, DunValue *value, DunType type) {
  if (dun_type_of(value) == type)
    return value;
  bool is_unsigned = false;
  uint32_t width = dun_gen_width(conversion, type, &is_unsigned);
  int64_t number = 0;
  if (width && dun_gen_is_constant(conversion, value, &number))
    return dun_gen_int(conversion, type, number);
  DunBound bound = dun_gen_bound(conversion, value);
  DunValue *source = width ? before_cast(conversion, value, width) : value;
  if (dun_type_of(source) == type)
    return source;
  if (width == 16 && is_unsigned && dun_is_int(dun_type_of(source), 8)) // tcc would keep the sign
    source = dun_gen_operator(conversion, &dun_emitc_cast,
                              dun_gen_integer_type(conversion, 16, false), DUN_VALUES(source));
  return dun_gen_bounded(
      conversion, dun_gen_operator(conversion, &dun_emitc_cast, type, DUN_VALUES(source)), bound);
}

// ---- Operators ----

static DunBound corners(DunTermKind kind, DunBound a, DunBound b) {
  DunBound bound = dun_bound(INT64_MAX, INT64_MIN);
  for (int corner = 0; corner < 4; corner++) {
    int64_t value = 0;
    if (dun_affine_compute(kind, corner & 1 ? a.least : a.greatest,
                           corner & 2 ? b.least : b.greatest, &value) != DUN_DEFINED)
      return unknown;
    bound = dun_bound(DUN_MIN(bound.least, value), DUN_MAX(bound.greatest, value));
  }
  return bound;
}

static DunBound bit_bound(const DunOpDef *def, DunBound a, DunBound b) {
  bool a_natural = dun_is_within(a, 0, INT64_MAX), b_natural = dun_is_within(b, 0, INT64_MAX);
  if (def == &dun_emitc_bitwise_and && (a_natural || b_natural))
    return dun_bound(
        0, DUN_MIN(a_natural ? a.greatest : INT64_MAX, b_natural ? b.greatest : INT64_MAX));
  if (!a_natural || !b_natural)
    return unknown;
  DunWord both = (DunWord)(a.greatest | b.greatest);
  return dun_bound(0, (int64_t)dun_low_bits(dun_int_unsigned_bits(&both, 64)));
}

// `natural` says that the operands' type has no negative values.
static DunBound result_bound(const DunOpDef *def, DunBound a, DunBound b, bool natural) {
  if (def == &dun_emitc_bitwise_and || def == &dun_emitc_bitwise_or ||
      def == &dun_emitc_bitwise_xor)
    return bit_bound(def, a, b);
  if (def == &dun_emitc_rem && dun_is_within(b, 1, INT64_MAX))
    return dun_bound(natural || dun_is_within(a, 0, INT64_MAX) ? 0 : 1 - b.greatest,
                     b.greatest - 1);
  if (!a.known || !b.known)
    return unknown;
  if (def == &dun_emitc_add || def == &dun_emitc_mul)
    return corners(def == &dun_emitc_add ? DUN_AFFINE_ADD : DUN_AFFINE_MUL, a, b);
  if (def == &dun_emitc_sub && b.least != INT64_MIN)
    return corners(DUN_AFFINE_ADD, a, dun_bound(-b.greatest, -b.least));
  if (def == &dun_emitc_div && b.least > 0)
    return dun_bound(a.least / (a.least < 0 ? b.least : b.greatest),
                     a.greatest / (a.greatest < 0 ? b.greatest : b.least));
  if (b.least < 0 || b.least > b.greatest || b.greatest > 62)
    return unknown;
  if (def == &dun_emitc_bitwise_right_shift && a.least >= 0)
    return dun_bound(a.least >> b.greatest, a.greatest >> b.least);
  if (def == &dun_emitc_bitwise_left_shift)
    return corners(DUN_AFFINE_MUL, a, dun_bound((int64_t)1 << b.least, (int64_t)1 << b.greatest));
  return unknown;
}

// Whether `a + b` reads better as a subtraction.
static bool adds_negative_constant(const DunOpDef *def, DunBound b) {
  return def == &dun_emitc_add && dun_is_within(b, -INT32_MAX, -1) && b.least == b.greatest;
}

DunValue *dun_gen_exact(DunConversion *conversion, const DunOpDef *def, DunValue *a, DunValue *b) {
  DunType type = dun_type_of(a);
  DunBound left = dun_gen_bound(conversion, a), right = dun_gen_bound(conversion, b);
  int64_t neutral = def == &dun_emitc_mul;
  if ((def == &dun_emitc_add || neutral) && dun_is_within(left, neutral, neutral))
    return b;
  if ((def == &dun_emitc_add || def == &dun_emitc_sub || neutral) &&
      dun_is_within(right, neutral, neutral))
    return a;
  DunBound limits = type_limits(conversion, type);
  DunBound bound = result_bound(def, left, right, limits.least == 0);
  if (bound.known && bound.least == bound.greatest)
    return dun_gen_int(conversion, type, bound.least);
  if (adds_negative_constant(def, right))
    return dun_gen_exact(conversion, &dun_emitc_sub, a,
                         dun_gen_int(conversion, type, -right.least));
  return dun_gen_bounded(conversion, dun_gen_operator(conversion, def, type, DUN_VALUES(a, b)),
                         bound);
}

DunValue *dun_gen_wrapping(DunConversion *conversion, const DunOpDef *def, DunValue *a,
                           DunValue *b) {
  bool is_unsigned = false;
  uint32_t width = dun_gen_width(conversion, dun_type_of(a), &is_unsigned);
  DunBound right = dun_gen_bound(conversion, b);
  if (fits(result_bound(def, dun_gen_bound(conversion, a), right, false), limits_of(width, false)))
    return dun_gen_exact(conversion, def, a, b);
  DunType type = dun_gen_integer_type(conversion, width, true);
  if (adds_negative_constant(def, right))
    return dun_gen_exact(conversion, &dun_emitc_sub, dun_gen_cast(conversion, a, type),
                         dun_gen_int(conversion, type, -right.least));
  a = dun_gen_cast(conversion, a, type);
  return dun_gen_exact(conversion, def, a, dun_gen_cast(conversion, b, type));
}

// Whether an op leaves a place as it is. An old op's work is done by the new ones before it.
static bool spares(DunConversion *conversion, const DunOp *op, const DunValue *place) {
  if (dun_is(op, &dun_emitc_assign))
    return dun_operand(op, 0) != place && dun_defined_by(place, &dun_emitc_variable) &&
           dun_defined_by(dun_operand(op, 0), &dun_emitc_variable);
  if (dun_emitc_as_expression(op))
    return dun_is(op, &dun_emitc_load) || !dun_emitc_has_side_effects(op);
  return dun_is_designator(op) ||
         (!dun_successor_count(op) && dun_is_being_converted(conversion, op));
}

// Whether a later load of the block, close by, finds the place of the first unchanged.
static bool reads_again(DunConversion *conversion, const DunOp *first, const DunOp *later) {
  enum { FURTHEST = 64 };
  const DunOp *op = first;
  for (size_t i = 0; op && op != later && i < FURTHEST; i++)
    op = spares(conversion, op, dun_operand(first, 0)) ? dun_next_op(op) : NULL;
  return op == later;
}

static bool are_same(DunConversion *conversion, const DunValue *a, const DunValue *b, int depth) {
  const DunOp *left = dun_definer(a), *right = dun_definer(b);
  if (a == b || depth == 0 || !left || !right || dun_def(left) != dun_def(right))
    return a == b;
  bool is_load = dun_is(left, &dun_emitc_load);
  if (dun_type_of(a) != dun_type_of(b) || dun_operand_count(left) != dun_operand_count(right) ||
      (is_load ? !reads_again(conversion, left, right) && !reads_again(conversion, right, left)
               : !dun_is(left, &dun_emitc_subscript) && !dun_is(left, &dun_emitc_cast)))
    return false;
  for (size_t i = 0; i < dun_operand_count(left); i++)
    if (!are_same(conversion, dun_operand(left, i), dun_operand(right, i), depth - 1))
      return false;
  return true;
}

bool dun_gen_are_same(DunConversion *conversion, const DunValue *a, const DunValue *b) {
  return are_same(conversion, a, b, 4);
}

// 1 or 0 if the bounds settle `a < b`, else -1.
static int settles_less(DunBound a, DunBound b) {
  if (!a.known || !b.known)
    return -1;
  return a.greatest < b.least ? 1 : a.least >= b.greatest ? 0 : -1;
}

// Compilers warn of a comparison whose answer is known, so those are not written.
DunValue *dun_gen_compare(DunConversion *conversion, DunCPredicate predicate, DunValue *a,
                          DunValue *b) {
  DunType bool_type = dun_gen_integer_type(conversion, 1, false);
  DunBound left = dun_gen_bound(conversion, a), right = dun_gen_bound(conversion, b);
  bool same =
      dun_gen_are_same(conversion, a, b) && type_limits(conversion, dun_type_of(a)).least <= 0;
  int less = same ? 0 : settles_less(left, right), greater = same ? 0 : settles_less(right, left);
  int differs = less == 1 || greater == 1 ? 1 : less == 0 && greater == 0 ? 0 : -1;
  int answers[] = {[DUN_C_EQ] = differs, [DUN_C_NE] = differs, [DUN_C_LT] = less,
                   [DUN_C_LE] = greater, [DUN_C_GT] = greater, [DUN_C_GE] = less};
  bool inverted = predicate == DUN_C_EQ || predicate == DUN_C_LE || predicate == DUN_C_GE;
  if (answers[predicate] >= 0)
    return dun_gen_int(conversion, bool_type, answers[predicate] != inverted);
  DunValue *result = dun_gen_operator(conversion, &dun_emitc_cmp, bool_type, DUN_VALUES(a, b));
  dun_op_set_property(dun_definer(result), 0, dun_i64_attr(bool_type->context, predicate));
  return result;
}

DunValue *dun_gen_not(DunConversion *conversion, DunValue *condition) {
  static const DunCPredicate opposites[] = {DUN_C_NE, DUN_C_EQ, DUN_C_GE,
                                            DUN_C_GT, DUN_C_LE, DUN_C_LT};
  const DunOp *test = dun_definer(condition);
  if (dun_is(test, &dun_emitc_logical_not) && dun_operand_type(test, 0) == dun_type_of(condition))
    return dun_operand(test, 0);
  if (dun_is(test, &dun_emitc_cmp) && dun_is_integer(dun_operand_type(test, 0)) &&
      dun_operand_type(test, 0) == dun_operand_type(test, 1) &&
      dun_enum_value(dun_property(test, 0)) != DUN_C_COMPARE)
    return dun_gen_compare(conversion, opposites[dun_enum_value(dun_property(test, 0))],
                           dun_operand(test, 0), dun_operand(test, 1));
  int64_t number = 0;
  if (dun_gen_is_constant(conversion, condition, &number))
    return dun_gen_int(conversion, dun_type_of(condition), !number);
  return dun_gen_operator(conversion, &dun_emitc_logical_not, dun_type_of(condition),
                          DUN_VALUES(condition));
}

DunValue *dun_gen_choose(DunConversion *conversion, DunValue *condition, DunValue *a, DunValue *b) {
  int64_t number = 1;
  if (a == b || dun_gen_is_constant(conversion, condition, &number))
    return number ? a : b;
  DunBound left = dun_gen_bound(conversion, a), right = dun_gen_bound(conversion, b);
  DunBound either = {DUN_MIN(left.least, right.least), DUN_MAX(left.greatest, right.greatest),
                     left.known && right.known};
  return dun_gen_bounded(conversion,
                         dun_gen_operator(conversion, &dun_emitc_conditional, dun_type_of(a),
                                          DUN_VALUES(condition, a, b)),
                         either);
}

// ---- MLIR's integers ----

static DunType working_type(DunConversion *conversion, uint32_t width, bool is_unsigned) {
  return dun_gen_integer_type(conversion, DUN_MAX(width, 32), is_unsigned);
}

static bool is_native(uint32_t width) { return width >= 8 && (width & (width - 1)) == 0; }

// 2^bits - 1 + more, in a signed type that is wider.
static DunValue *mask_of(DunConversion *conversion, DunType type, uint32_t bits, int more) {
  if (bits < 63)
    return dun_gen_int(conversion, type, (int64_t)dun_low_bits(bits) + more);
  if (dun_is_integer(type))
    return dun_gen_int(conversion, type, INT64_MAX);
  return dun_gen_literal(conversion, type, "(dunlin_i128)(((dunlin_u128)1 << %u)%s)", bits,
                         more ? "" : " - 1");
}

DunValue *dun_gen_signed(DunConversion *conversion, DunValue *held, uint32_t width) {
  DunType type = working_type(conversion, width, false);
  if (width == 1)
    return dun_gen_choose(conversion, held, dun_gen_int(conversion, type, -1),
                          dun_gen_int(conversion, type, 0));
  return dun_gen_cast(conversion, held, type);
}

DunValue *dun_gen_unsigned(DunConversion *conversion, DunValue *held, uint32_t width) {
  DunType type = working_type(conversion, width, false);
  if (dun_is_within(dun_gen_bound(conversion, held), 0, INT64_MAX) &&
      fits(dun_gen_bound(conversion, held), type_limits(conversion, type)))
    return dun_gen_cast(conversion, held, type);
  if (!is_native(width)) {
    held = dun_gen_cast(conversion, held, type);
    return dun_gen_exact(conversion, &dun_emitc_bitwise_and, held,
                         mask_of(conversion, type, width, 0));
  }
  held = dun_gen_cast(conversion, held, dun_gen_integer_type(conversion, width, true));
  return width < 32 ? dun_gen_cast(conversion, held, type) : held;
}

void dun_gen_unify(DunConversion *conversion, DunValue **a, DunValue **b) {
  bool is_unsigned = false;
  dun_gen_width(conversion, dun_type_of(*a), &is_unsigned);
  if (is_unsigned)
    *b = dun_gen_cast(conversion, *b, dun_type_of(*a));
  else
    *a = dun_gen_cast(conversion, *a, dun_type_of(*b));
}

DunValue *dun_gen_wrap(DunConversion *conversion, DunValue *value, uint32_t width) {
  DunType held = dun_gen_integer_type(conversion, width, false);
  DunBound bound = dun_gen_bound(conversion, value);
  if (dun_type_of(value) == held && width == 1)
    return value;
  if (is_native(width) || (width > 1 && fits(bound, limits_of(width, false))))
    return dun_gen_cast(conversion, value, held);
  int64_t number = 0;
  if (width < 64 && dun_gen_is_constant(conversion, value, &number))
    return dun_gen_int(conversion, held, dun_sign_extend((DunWord)number, width));
  DunType type = working_type(conversion, width, false);
  value = dun_gen_cast(conversion, value, type);
  if (width > 1 || !dun_is_within(bound, -1, 1))
    value = dun_gen_exact(conversion, &dun_emitc_bitwise_and, value,
                          mask_of(conversion, type, width, 0));
  if (width == 1)
    return dun_gen_compare(conversion, DUN_C_NE, value, dun_gen_int(conversion, type, 0));
  DunValue *sign = mask_of(conversion, type, width - 1, 1);
  value = dun_gen_exact(conversion, &dun_emitc_bitwise_xor, value, sign);
  return dun_gen_cast(conversion, dun_gen_exact(conversion, &dun_emitc_sub, value, sign), held);
}
