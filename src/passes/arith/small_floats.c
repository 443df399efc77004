// For --arith-expand: casts of small float formats as integer ops, and scaled casts as plain ones.
#include "passes/arith/expand.h"

enum { F32_FRACTION_BITS = 23 };

// ---- Building, in the shape of an operand ----

static DunFormat format_of(DunType type) { return dun_format(dun_element_or_self(type)); }

static DunType float_like(const DunValue *value, DunFloatKind kind) {
  return dun_with_element(dun_type_of(value), dun_float_type(dun_type_of(value)->context, kind));
}

static DunType integer_like(const DunValue *value, uint32_t width) {
  return dun_with_element(dun_type_of(value), dun_int_type(dun_type_of(value)->context, width));
}

DunValue *dun_build_bits_of(DunRewriter *rewriter, DunValue *value) {
  return dun_build_cast(rewriter, &dun_arith_bitcast, value,
                        integer_like(value, format_of(dun_type_of(value)).width));
}

static DunValue *from_bits(DunRewriter *rewriter, DunValue *bits, DunFloatKind kind) {
  return dun_build_cast(rewriter, &dun_arith_bitcast, bits, float_like(bits, kind));
}

static DunValue *resize(DunRewriter *rewriter, DunValue *bits, uint32_t width) {
  return dun_build_int_cast(rewriter, bits, integer_like(bits, width), false);
}

static DunValue *apply(DunRewriter *rewriter, const DunOpDef *def, DunValue *a, int64_t b) {
  return dun_build_binary(rewriter, def, a, dun_build_int(rewriter, dun_type_of(a), b));
}

static DunValue *compare(DunRewriter *rewriter, DunIntPredicate predicate, DunValue *a, int64_t b) {
  return dun_build_cmpi(rewriter, predicate, a, dun_build_int(rewriter, dun_type_of(a), b));
}

// `special` where the condition holds, and `usual` elsewhere.
static DunValue *except(DunRewriter *rewriter, DunValue *condition, int64_t special,
                        DunValue *usual) {
  return dun_build_select(rewriter, condition, dun_build_int(rewriter, dun_type_of(usual), special),
                          usual);
}

// Between any two formats. `rounding` and `fastmath` may be NULL.
static DunValue *convert(DunRewriter *rewriter, DunValue *value, DunFloatKind kind,
                         DunAttr rounding, DunAttr fastmath) {
  DunFormat from = format_of(dun_type_of(value));
  if (from.kind == kind)
    return value;
  if (from.width == dun_float_width(kind))
    return convert(rewriter, convert(rewriter, value, DUN_F32, NULL, fastmath), kind, rounding,
                   fastmath);
  bool widens = from.width < dun_float_width(kind);
  return DUN_BUILD_VALUE(rewriter, widens ? &dun_arith_extf : &dun_arith_truncf,
                         .operands = DUN_VALUES(value), .types = DUN_TERMS(float_like(value, kind)),
                         .properties =
                             widens ? DUN_TERMS(fastmath) : DUN_TERMS(rounding, fastmath));
}

// The result of an arith.extf, from the bits of an f32 that holds it exactly.
static DunValue *finish_widening(DunRewriter *rewriter, const DunOp *op, DunValue *bits) {
  return convert(rewriter, from_bits(rewriter, bits, DUN_F32),
                 format_of(dun_result_type(op, 0)).kind, NULL,
                 dun_property(op, DUN_ARITH_FASTMATH));
}

static DunValue *operand_bits(DunRewriter *rewriter, const DunOp *op) {
  return resize(rewriter, dun_build_bits_of(rewriter, dun_operand(op, 0)), 32);
}

// ---- bf16: the top half of an f32 ----

DunValue *dun_expand_from_bf16(DunRewriter *rewriter, const DunOp *op) {
  return finish_widening(rewriter, op,
                         apply(rewriter, &dun_arith_shli, operand_bits(rewriter, op), 16));
}

// Adding just under half of the last place, and one more if that place is odd, rounds to even. A
// carry runs into the exponent, and so on to infinity, as it should.
DunValue *dun_expand_to_bf16(DunRewriter *rewriter, const DunOp *op) {
  DunValue *value = dun_operand(op, 0);
  DunValue *is_nan = dun_build_cmpf(rewriter, DUN_F_UNE, value, value);
  DunType wide = integer_like(value, 32);
  DunValue *under_half = dun_build_int(rewriter, wide, 0x7FFF);
  DunValue *nan = dun_build_int(rewriter, integer_like(value, 16), 0x7FC0);
  DunValue *sixteen = dun_build_int(rewriter, wide, 16), *one = dun_build_int(rewriter, wide, 1);
  DunValue *bits = dun_build_bits_of(rewriter, value);
  DunValue *top = dun_build_binary(rewriter, &dun_arith_shrui, bits, sixteen);
  DunValue *odd = dun_build_binary(rewriter, &dun_arith_andi, top, one);
  DunValue *bias = dun_build_binary(rewriter, &dun_arith_addi, odd, under_half);
  DunValue *biased = dun_build_binary(rewriter, &dun_arith_addi, bits, bias);
  DunValue *rounded = dun_build_binary(rewriter, &dun_arith_shrui, biased, sixteen);
  return from_bits(rewriter, dun_build_select(rewriter, is_nan, nan, resize(rewriter, rounded, 16)),
                   DUN_BF16);
}

// ---- f8E8M0FNU: the exponent of an f32. All zeros is 2^-127, and all ones NaN. ----

DunValue *dun_expand_from_f8e8m0(DunRewriter *rewriter, const DunOp *op) {
  DunValue *exponent = operand_bits(rewriter, op);
  DunValue *bits = apply(rewriter, &dun_arith_shli, exponent, F32_FRACTION_BITS);
  bits = except(rewriter, compare(rewriter, DUN_EQ, exponent, 0), 0x00400000, bits);
  bits = except(rewriter, compare(rewriter, DUN_EQ, exponent, 0xFF), 0x7FC00000, bits);
  return finish_widening(rewriter, op, bits);
}

// Ties go up, and each is an f32, so cutting a wider float short first changes nothing. What is
// negative or too large becomes NaN.
DunValue *dun_expand_to_f8e8m0(DunRewriter *rewriter, const DunOp *op) {
  DunValue *in = dun_operand(op, 0);
  DunValue *negative =
      dun_build_cmpf(rewriter, DUN_F_OLT, in, dun_build_float(rewriter, dun_type_of(in), 0));
  DunAttr cut = dun_int_attr(dun_i32_type(rewriter->context), DUN_TOWARD_ZERO);
  DunValue *value =
      convert(rewriter, in, DUN_F32, cut, dun_property(op, DUN_ARITH_TRUNCF_FASTMATH));
  DunValue *size = apply(rewriter, &dun_arith_andi, dun_build_bits_of(rewriter, value), INT32_MAX);
  DunValue *biased = apply(rewriter, &dun_arith_addi, size, 0x00400000);
  DunValue *exponent = apply(rewriter, &dun_arith_shrui, biased, F32_FRACTION_BITS);
  exponent = except(rewriter, compare(rewriter, DUN_ULT, size, 0x00600000), 0, exponent);
  exponent = except(rewriter, compare(rewriter, DUN_UGT, exponent, 0xFF), 0xFF, exponent);
  exponent = except(rewriter, negative, 0xFF, exponent);
  return from_bits(rewriter, resize(rewriter, exponent, 8), DUN_F8E8M0FNU);
}

// ---- f4E2M1FN: a sign, and one of 0, 0.5, 1, 1.5, 2, 3, 4 and 6 ----

DunValue *dun_expand_from_f4e2m1(DunRewriter *rewriter, const DunOp *op) {
  enum { HALF = 0x3F000000 };
  DunValue *bits = operand_bits(rewriter, op);
  DunValue *size = apply(rewriter, &dun_arith_andi, bits, 7);
  DunValue *below_one = compare(rewriter, DUN_ULT, size, 2);
  DunValue *subnormal = apply(rewriter, &dun_arith_muli, size, HALF);
  DunValue *placed = apply(rewriter, &dun_arith_shli, size, F32_FRACTION_BITS - 1);
  DunValue *normal = apply(rewriter, &dun_arith_addi, placed, HALF);
  DunValue *magnitude = dun_build_select(rewriter, below_one, subnormal, normal);
  DunValue *sign = apply(rewriter, &dun_arith_shli, apply(rewriter, &dun_arith_andi, bits, 8), 28);
  return finish_widening(rewriter, op, dun_build_binary(rewriter, &dun_arith_ori, sign, magnitude));
}

// The code of a magnitude is how many midpoints it has passed. A tie goes to the even code, and
// a NaN becomes 0.
DunValue *dun_expand_to_f4e2m1(DunRewriter *rewriter, const DunOp *op) {
  static const double midpoints[] = {0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5};
  DunValue *value = dun_operand(op, 0);
  if (format_of(dun_type_of(value)).width < 16)
    value = convert(rewriter, value, DUN_F32, NULL, NULL);
  DunValue *sign = compare(rewriter, DUN_SLT, dun_build_bits_of(rewriter, value), 0);
  DunValue *is_number = dun_build_cmpf(rewriter, DUN_F_ORD, value, value);
  DunValue *negative = dun_build_binary(rewriter, &dun_arith_andi, sign, is_number);
  DunValue *negated = DUN_BUILD_VALUE(rewriter, &dun_arith_negf, .operands = DUN_VALUES(value));
  DunValue *magnitude = dun_build_select(rewriter, negative, negated, value);
  DunValue *code = apply(rewriter, &dun_arith_shli, resize(rewriter, negative, 4), 3);
  for (size_t i = 0; i < DUN_COUNT(midpoints); i++) {
    DunValue *midpoint = dun_build_float(rewriter, dun_type_of(value), midpoints[i]);
    DunValue *passed = dun_build_cmpf(rewriter, i % 2 ? DUN_F_OGE : DUN_F_OGT, magnitude, midpoint);
    code = dun_build_binary(rewriter, &dun_arith_addi, code, resize(rewriter, passed, 4));
  }
  return from_bits(rewriter, code, DUN_F4E2M1FN);
}

// ---- Scaled casts, which work in the wider of their two formats ----

DunValue *dun_expand_scaling(DunRewriter *rewriter, const DunOp *op) {
  bool widens = dun_is(op, &dun_arith_scaling_extf);
  DunAttr rounding = widens ? NULL : dun_property(op, DUN_ARITH_TRUNCF_ROUNDING);
  DunAttr fastmath = dun_property(op, widens ? DUN_ARITH_FASTMATH : DUN_ARITH_TRUNCF_FASTMATH);
  DunFloatKind out = format_of(dun_result_type(op, 0)).kind;
  DunFloatKind wide = widens ? out : format_of(dun_operand_type(op, 0)).kind;
  DunValue *power = convert(rewriter, dun_operand(op, 1), DUN_F8E8M0FNU, NULL, fastmath);
  DunValue *scale = convert(rewriter, power, wide, NULL, fastmath);
  DunValue *value = convert(rewriter, dun_operand(op, 0), wide, NULL, fastmath);
  DunValue *scaled =
      DUN_BUILD_VALUE(rewriter, widens ? &dun_arith_mulf : &dun_arith_divf,
                      .operands = DUN_VALUES(value, scale), .properties = DUN_TERMS(fastmath));
  return convert(rewriter, scaled, out, rounding, fastmath);
}
