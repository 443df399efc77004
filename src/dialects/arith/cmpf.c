// arith.cmpf.
#include "dialects/arith/common.h"

#include <math.h>

static bool holds(DunFloatPredicate predicate, DunFormat format, const DunWord *a,
                  const DunWord *b) {
  DunWord result = 0;
  dun_float_compare(&(DunScalarMode){format, {1}, format, predicate}, &result, a, b, NULL);
  return result;
}

// Only scalars fold. One NaN decides, whatever the other operand is.
static DunFold fold_cmpf(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  if (dun_is_shaped(result_type(op)))
    return DUN_NOT_FOLDED;
  if (dun_arith_is_float(constants[0], NAN) || dun_arith_is_float(constants[1], NAN))
    return fold_to_int(op, results, dun_arith_first_enum(op) >= DUN_F_UEQ);
  return dun_fold_numbers(op, constants, results, NULL);
}

// ---- Comparing a converted integer with a constant ----

enum { MAX_INTEGER_WIDTH = 128, WORDS = MAX_INTEGER_WIDTH / 64 };

typedef struct Conversion {
  DunFormat integer, real;
  bool is_signed;
} Conversion;

static void to_float(const Conversion *conversion, DunWord *out, const DunWord *integer) {
  DunScalarOp *convert = conversion->is_signed ? dun_float_from_signed : dun_float_from_unsigned;
  convert(&(DunScalarMode){conversion->integer, conversion->real}, out, integer, NULL, NULL);
}

static bool to_integer(const Conversion *conversion, DunWord *out, const DunWord *real) {
  DunScalarOp *convert = conversion->is_signed ? dun_float_to_signed : dun_float_to_unsigned;
  return convert(&(DunScalarMode){conversion->real, conversion->integer}, out, real, NULL, NULL) ==
         DUN_DEFINED;
}

// What the least or the greatest integer converts to.
static void convert_extreme(const Conversion *conversion, DunWord *out, bool greatest) {
  uint32_t top = conversion->integer.width - 1;
  DunWord integer[WORDS] = {0};
  dun_int_set(integer, conversion->integer.width, greatest ? -1 : 0);
  integer[top / 64] ^= (DunWord)conversion->is_signed << top % 64;
  to_float(conversion, out, integer);
}

// Whether the bound lies where several integers round to one float.
static bool is_blurred(const Conversion *conversion, const DunWord *bound,
                       const DunWord *greatest) {
  DunFloatKind kind = conversion->real.kind;
  int precision = (int)dun_float_precision(kind), width = (int)conversion->integer.width;
  if (dun_float_class(kind, bound) == DUN_INFINITE)
    return dun_float_class(kind, greatest) == DUN_INFINITE;
  double magnitude = fabs(dun_float_to_double(kind, bound));
  return width > precision && magnitude >= ldexp(1, precision) &&
         magnitude < ldexp(2, width - conversion->is_signed);
}

// The predicate that accepts the integers below, at and above some integer as these flags say.
static DunIntPredicate predicate_for(bool below, bool at, bool above, bool is_signed) {
  if (below == above)
    return at ? DUN_EQ : DUN_NE;
  DunIntPredicate less = is_signed ? (at ? DUN_SLE : DUN_SLT) : (at ? DUN_ULE : DUN_ULT);
  return below ? less : dun_swapped_predicate(less);
}

static bool compare_as_integers(DunRewriter *rewriter, DunOp *op) {
  DunOp *converter = dun_arith_conversion(lhs(op));
  if (!converter)
    return false;
  DunAttr constant = dun_constant_value(rhs(op));
  if (!dun_has_kind(constant, DUN_ATTR_FLOAT) || dun_arith_is_float(constant, NAN))
    return false;
  DunValue *integer = dun_operand(converter, 0);
  DunFormat real = dun_format(result_type(converter));
  Conversion conversion = {dun_format(dun_type_of(integer)), real,
                           dun_is(converter, &dun_arith_sitofp)};
  if (!is_full_ieee(real.kind) || conversion.integer.width - 1 >= MAX_INTEGER_WIDTH)
    return false;

  const DunWord *bound = dun_words(constant);
  DunWord least[WORDS] = {0}, greatest[WORDS] = {0}, whole[WORDS] = {0}, nearest[WORDS] = {0};
  convert_extreme(&conversion, least, false);
  convert_extreme(&conversion, greatest, true);
  if (is_blurred(&conversion, bound, greatest))
    return false;

  // The extremes differ, and are in order, so they show what the predicate accepts.
  DunFloatPredicate predicate = dun_arith_first_enum(op);
  bool below = holds(predicate, real, least, greatest);
  bool above = holds(predicate, real, greatest, least);
  if (holds(DUN_F_OLT, real, greatest, bound))
    return replace(rewriter, op, dun_build_bool(rewriter, below));
  if (holds(DUN_F_OGT, real, least, bound))
    return replace(rewriter, op, dun_build_bool(rewriter, above));
  if (!to_integer(&conversion, whole, bound))
    return false;
  to_float(&conversion, nearest, whole);
  bool at = holds(predicate, real, nearest, bound);
  if (below == at && at == above)
    return replace(rewriter, op, dun_build_bool(rewriter, at));
  DunValue *limit =
      dun_build_arith_constant(rewriter, dun_scalar_attr(dun_type_of(integer), whole));
  DunIntPredicate exact = predicate_for(below, at, above, conversion.is_signed);
  return replace(rewriter, op, dun_build_cmpi(rewriter, exact, integer, limit));
}

const DunOpDef dun_arith_cmpf = {
    .name = "arith.cmpf",
    .summary = "Compares floats",
    .operands = dun_arith_float_pair,
    .results = DUN_GROUPS({"result", .from = "lhs", .derive = dun_derive_bool}),
    .properties = DUN_PROPERTIES(
        {"predicate", &dun_arith_float_predicate_property},
        {"fastmath", &dun_arith_fastmath_property, .fallback = dun_arith_no_fastmath}),
    .traits = PURE_ELEMENTWISE,
    .syntax = " $predicate, $lhs, $rhs{ fastmath$fastmath}$attrs : $type(lhs)",
    .fold = fold_cmpf,
    .patterns = DUN_PATTERNS({"arith-cmpf-of-conversion",
                              "float(i) < 2.5 becomes i <= 2, and the like", compare_as_integers}),
    .interfaces = DUN_COMPUTES(dun_float_compare, dun_arith_first_enum),
};
