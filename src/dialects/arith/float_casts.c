// Casts between floats, and between floats and integers.
#include "dialects/arith/common.h"

#include "dunlin/text/printer.h"

#include <float.h>
#include <math.h>

// ---- Between floats ----

static bool survives_round_trip(DunFloatKind kind, const DunWord *number, DunFloatKind through) {
  DunWord there[DUN_FLOAT_WORDS] = {0}, back[DUN_FLOAT_WORDS] = {0};
  dun_float_convert(through, there, kind, number);
  dun_float_convert(kind, back, through, there);
  return memcmp(number, back, dun_word_count(dun_float_width(kind)) * sizeof(DunWord)) == 0;
}

// Whether a wider type holds every value of a float type. From 16 bits up, it always does.
static bool holds_every_value(DunType wide, DunType narrow) {
  DunFormat from = dun_format(dun_element_or_self(narrow));
  DunFloatKind to = dun_format(dun_element_or_self(wide)).kind;
  for (DunWord number = 0; from.width < 16 && number >> from.width == 0; number++) {
    DunWord there[DUN_FLOAT_WORDS] = {0};
    dun_float_convert(to, there, from.kind, &number);
    bool stays_nan =
        dun_float_class(from.kind, &number) == DUN_NAN && dun_float_class(to, there) == DUN_NAN;
    if (!stays_nan && !survives_round_trip(from.kind, &number, to))
      return false;
  }
  return true;
}

// A constant that would be rounded is left for the target to convert.
static bool is_exact(const DunComputed *cast) {
  return survives_round_trip(cast->mode.in.kind, cast->operands[0], cast->mode.out.kind);
}

static bool allows_contraction(DunAttr fastmath) {
  return fastmath && dun_enum_value(fastmath) & DUN_ALLOW_CONTRACTION;
}

static DunFold fold_extf(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  DunOp *truncf = dun_look_through(dun_operand(op, 0), &dun_arith_truncf);
  if (truncf && dun_operand_type(truncf, 0) == result_type(op) &&
      allows_contraction(dun_property(op, DUN_ARITH_FASTMATH)) &&
      allows_contraction(dun_property(truncf, DUN_ARITH_TRUNCF_FASTMATH)))
    return dun_fold_to_value(results, dun_operand(truncf, 0));
  return dun_fold_arithmetic_where(op, constants, results, is_exact);
}

static DunFold fold_truncf(DunOp *op, const DunAttr *constants, DunFolded *results,
                           bool may_change) {
  DunValue *source = source_of(dun_operand(op, 0), &dun_arith_extf);
  if (source && holds_every_value(dun_operand_type(op, 0), dun_type_of(source))) {
    if (dun_type_of(source) == result_type(op))
      return dun_fold_to_value(results, source);
    if (may_change && element_width(dun_type_of(source)) > element_width(result_type(op)))
      return fold_to_cast_of(op, source);
  }
  return dun_fold_arithmetic_where(op, constants, results, is_exact);
}

// Whether all numbers from 2^exponent up are too large for a float type.
static bool overflows_from(DunType type, uint32_t exponent) {
  DunType element = dun_element_or_self(type);
  return dun_float_attr(element, ldexp(1, (int)exponent)) == dun_float_attr(element, DBL_MAX);
}

// Rounding twice may differ from rounding once, so the first conversion must be exact for every
// integer that the narrower type has room for.
static bool convert_straight(DunRewriter *rewriter, DunOp *op) {
  DunOp *conversion = dun_arith_conversion(dun_operand(op, 0));
  if (!conversion || dun_property(op, DUN_ARITH_TRUNCF_ROUNDING))
    return false;
  DunValue *integer = dun_operand(conversion, 0);
  DunFloatKind kind = dun_format(dun_element_or_self(result_type(conversion))).kind;
  uint32_t precision = dun_float_precision(kind), sign = dun_is(conversion, &dun_arith_sitofp);
  return is_full_ieee(kind) &&
         (element_width(dun_type_of(integer)) <= precision + sign ||
          overflows_from(result_type(op), precision)) &&
         replace_by_cast(rewriter, op, dun_def(conversion), integer);
}

static const DunProperty extf_properties[] = {
    {"fastmath", &dun_arith_fastmath_property, DUN_OPTIONAL}, {NULL}};
static const DunProperty truncf_properties[] = {
    {"roundingmode", &dun_arith_rounding_property, DUN_OPTIONAL},
    {"fastmath", &dun_arith_fastmath_property, DUN_OPTIONAL},
    {NULL}};

const DunOpDef dun_arith_extf = {
    .name = "arith.extf",
    .summary = "Converts a float to a wider type",
    CAST_OP(&dun_float_like, &dun_float_like, "{ fastmath$fastmath}"),
    .properties = extf_properties,
    .verify = dun_arith_verify_widening,
    .fold = fold_extf,
    .interfaces = DUN_COMPUTES(dun_float_cast, NULL),
};

const DunOpDef dun_arith_truncf = {
    .name = "arith.truncf",
    .summary = "Rounds a float to a narrower type",
    CAST_OP(&dun_float_like, &dun_float_like, "{ $roundingmode}{ fastmath$fastmath}"),
    .properties = truncf_properties,
    .verify = dun_arith_verify_narrowing,
    .fold = fold_truncf,
    .patterns =
        DUN_PATTERNS({"arith-truncf-of-conversion",
                      "Converts an integer straight to the narrower float", convert_straight}),
    .interfaces = DUN_COMPUTES(dun_float_cast, dun_arith_first_enum),
};

// ---- With a scale, which is first rounded to a power of two ----

static void read_scale(const DunScalarMode *mode, const DunWord *scale, DunFloatKind kind,
                       DunWord *out) {
  DunWord power[DUN_FLOAT_WORDS] = {0};
  dun_float_convert(DUN_F8E8M0FNU, power, mode->second.kind, scale);
  dun_float_convert(kind, out, DUN_F8E8M0FNU, power);
}

static DunOutcome extend_and_scale(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                                   const DunWord *b, const DunWord *c) {
  DunWord wide[DUN_FLOAT_WORDS] = {0}, scale[DUN_FLOAT_WORDS] = {0};
  dun_float_convert(mode->out.kind, wide, mode->in.kind, a);
  read_scale(mode, b, mode->out.kind, scale);
  return dun_float_mul(&(DunScalarMode){mode->out, mode->out, mode->out}, out, wide, scale, NULL);
}

static DunOutcome scale_and_truncate(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                                     const DunWord *b, const DunWord *c) {
  DunWord scale[DUN_FLOAT_WORDS] = {0}, scaled[DUN_FLOAT_WORDS] = {0};
  read_scale(mode, b, mode->in.kind, scale);
  dun_float_div(&(DunScalarMode){mode->in, mode->in, mode->in}, scaled, a, scale, NULL);
  return dun_float_cast(mode, out, scaled, NULL, NULL);
}

static bool verify_scaling(const DunOp *op) {
  DunType in = dun_operand_type(op, 0), scale = dun_operand_type(op, 1);
  if (dun_with_element(scale, dun_element_or_self(in)) != in)
    return dun_op_error(op, "needs a scale in the shape of '%s', but has '%s'", dun_spell(in),
                        dun_spell(scale));
  return dun_is(op, &dun_arith_scaling_extf) ? dun_arith_verify_widening(op)
                                             : dun_arith_verify_narrowing(op);
}

#define SCALING_OP(flags)                                                                          \
  .operands = DUN_GROUPS({"in", &dun_float_like}, {"scale", &dun_float_like}),                     \
  .results = DUN_GROUPS({"out", &dun_float_like}), .traits = PURE_ELEMENTWISE,                     \
  .syntax = " $in, $scale" flags "$attrs : $type(in), $type(scale) to $type(out)"

const DunOpDef dun_arith_scaling_extf = {
    .name = "arith.scaling_extf",
    .summary = "Widens a float, and multiplies it by a power of two",
    SCALING_OP("{ fastmath$fastmath}"),
    .properties = extf_properties,
    .verify = verify_scaling,
    .interfaces = DUN_COMPUTES(extend_and_scale, NULL),
};

const DunOpDef dun_arith_scaling_truncf = {
    .name = "arith.scaling_truncf",
    .summary = "Divides a float by a power of two, and rounds it to a narrower type",
    SCALING_OP("{ $roundingmode}{ fastmath$fastmath}"),
    .properties = truncf_properties,
    .verify = verify_scaling,
    .interfaces = DUN_COMPUTES(scale_and_truncate, dun_arith_first_enum),
};

// ---- Between floats and integers ----

const DunOpDef dun_arith_sitofp = {
    .name = "arith.sitofp",
    .summary = "The float nearest to a signed integer",
    CAST_OP(&dun_integer_like, &dun_float_like, ""),
    .verify = dun_arith_verify_cast,
    .fold = dun_fold_arithmetic,
    .interfaces = DUN_COMPUTES(dun_float_from_signed, NULL),
};

const DunOpDef dun_arith_uitofp = {
    .name = "arith.uitofp",
    .summary = "The float nearest to an unsigned integer",
    CAST_OP(&dun_integer_like, &dun_float_like, ""),
    .verify = dun_arith_verify_cast,
    .fold = dun_fold_arithmetic,
    .interfaces = DUN_COMPUTES(dun_float_from_unsigned, NULL),
};

const DunOpDef dun_arith_fptosi = {
    .name = "arith.fptosi",
    .summary = "The whole part of a float as a signed integer; poison if it does not fit",
    CAST_OP(&dun_float_like, &dun_integer_like, ""),
    .verify = dun_arith_verify_cast,
    .fold = dun_fold_arithmetic,
    .interfaces = DUN_COMPUTES(dun_float_to_signed, NULL),
};

const DunOpDef dun_arith_fptoui = {
    .name = "arith.fptoui",
    .summary = "The whole part of a float as an unsigned integer; poison if it does not fit",
    CAST_OP(&dun_float_like, &dun_integer_like, ""),
    .verify = dun_arith_verify_cast,
    .fold = dun_fold_arithmetic,
    .interfaces = DUN_COMPUTES(dun_float_to_unsigned, NULL),
};
