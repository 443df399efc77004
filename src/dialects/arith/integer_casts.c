// Casts between integers and indices, and arith.bitcast.
#include "dialects/arith/common.h"

#include "dunlin/text/printer.h"

// ---- Widening ----

static DunFold fold_extension(DunOp *op, const DunAttr *constants, DunFolded *results,
                              bool may_change) {
  DunValue *source = source_of(dun_operand(op, 0), dun_def(op));
  if (source && may_change)
    return fold_to_cast_of(op, source);
  return dun_fold_arithmetic(op, constants, results, may_change);
}

static bool extend_nonnegative(DunRewriter *rewriter, DunOp *op) {
  DunValue *source = source_of(dun_operand(op, 0), &dun_arith_extui);
  return source && replace_by_cast(rewriter, op, &dun_arith_extui, source);
}

const DunOpDef dun_arith_extsi = {
    .name = "arith.extsi",
    .summary = "Widens an integer, copying its sign",
    CAST_OP(&dun_integer_like, &dun_integer_like, ""),
    .verify = dun_arith_verify_widening,
    .fold = fold_extension,
    .patterns = DUN_PATTERNS(
        {"arith-extsi-of-extui", "extsi(extui(x)) becomes extui(x)", extend_nonnegative}),
    .interfaces = DUN_COMPUTES(dun_int_cast_signed, NULL),
};

const DunOpDef dun_arith_extui = {
    .name = "arith.extui",
    .summary = "Widens an integer with zeros",
    CAST_OP(&dun_integer_like, &dun_integer_like, ""),
    .verify = dun_arith_verify_widening,
    .fold = fold_extension,
    .interfaces = DUN_COMPUTES(dun_int_cast_unsigned, NULL),
};

// ---- Narrowing ----

static DunFold fold_trunci(DunOp *op, const DunAttr *constants, DunFolded *results,
                           bool may_change) {
  DunOp *extension = dun_arith_extension(dun_operand(op, 0));
  DunValue *source = extension ? dun_operand(extension, 0) : NULL;
  if (source && dun_type_of(source) == result_type(op))
    return dun_fold_to_value(results, source);
  if (source && may_change && element_width(dun_type_of(source)) > element_width(result_type(op)))
    return fold_to_cast_of(op, source);

  DunOp *inner = dun_look_through(dun_operand(op, 0), &dun_arith_trunci);
  if (inner && may_change) {
    // A promise of this op alone says nothing of the bits that the other dropped.
    uint32_t promises = dun_arith_first_enum(op) & dun_arith_first_enum(inner);
    dun_op_set_property(op, DUN_ARITH_OVERFLOW, dun_arith_overflow(dun_op_context(op), promises));
    return fold_to_cast_of(op, dun_operand(inner, 0));
  }
  return dun_fold_arithmetic(op, constants, results, may_change);
}

static bool extend_less(DunRewriter *rewriter, DunOp *op) {
  DunOp *extension = dun_arith_extension(dun_operand(op, 0));
  return extension &&
         element_width(dun_operand_type(extension, 0)) < element_width(result_type(op)) &&
         replace_by_cast(rewriter, op, dun_def(extension), dun_operand(extension, 0));
}

// The bits that the shift brings in are all dropped. Zeros there would break a signed promise.
static bool shift_in_zeros(DunRewriter *rewriter, DunOp *op) {
  DunOp *shift = dun_look_through(dun_operand(op, 0), &dun_arith_shrsi);
  if (!shift)
    return false;
  DunType wide = result_type(shift);
  uint32_t dropped = element_width(wide) - element_width(result_type(op));
  if (dun_uniform_number(dun_constant_value(rhs(shift))) !=
      dun_int_attr(dun_element_or_self(wide), dropped))
    return false;
  DunValue *shifted =
      DUN_BUILD_VALUE(rewriter, &dun_arith_shrui, .operands = DUN_VALUES(lhs(shift), rhs(shift)),
                      .properties = dun_properties(shift));
  DunAttr promises =
      dun_arith_overflow(rewriter->context, dun_arith_first_enum(op) & DUN_NO_UNSIGNED_WRAP);
  return replace(rewriter, op,
                 DUN_BUILD_VALUE(rewriter, &dun_arith_trunci, .operands = DUN_VALUES(shifted),
                                 .types = DUN_TERMS(result_type(op)),
                                 .properties = DUN_TERMS(promises)));
}

const DunOpDef dun_arith_trunci = {
    .name = "arith.trunci",
    .summary = "Drops the high bits of an integer",
    CAST_OP(&dun_integer_like, &dun_integer_like, "{ overflow$overflowFlags}"),
    .properties = dun_arith_overflow_properties,
    .verify = dun_arith_verify_narrowing,
    .fold = fold_trunci,
    .patterns = DUN_PATTERNS(
        {"arith-trunci-of-extension", "Widening too far and narrowing becomes one widening",
         extend_less},
        {"arith-trunci-of-shrsi", "Takes the top bits with shrui, not shrsi", shift_in_zeros}),
    .interfaces = DUN_COMPUTES(dun_int_cast_unsigned, dun_arith_first_enum),
};

// ---- To and from index ----

static bool holds_integers(DunType type) {
  if (type->kind == DUN_TYPE_MEMREF)
    return dun_satisfies(dun_element_type(type), &dun_signless_or_index);
  return dun_satisfies(type, &dun_integer_or_index_like);
}
static const DunConstraint integers = {
    "a signless integer or an index, or a vector, tensor or memref of them", holds_integers};

static bool verify_index_cast(const DunOp *op) {
  DunType in = dun_operand_type(op, 0), out = result_type(op);
  if (dun_is_index(dun_element_or_self(in)) == dun_is_index(dun_element_or_self(out)))
    return dun_op_error(op, "needs an index on just one side, but goes from '%s' to '%s'",
                        dun_spell(in), dun_spell(out));
  return dun_arith_verify_cast(op);
}

// A trip through a narrower type loses bits, and must stay.
static bool cancel_round_trip(DunRewriter *rewriter, DunOp *op) {
  DunValue *source = source_of(dun_operand(op, 0), dun_def(op));
  return source && dun_type_of(source) == result_type(op) &&
         element_width(dun_operand_type(op, 0)) >= element_width(result_type(op)) &&
         replace(rewriter, op, source);
}

static bool absorb_extension(DunRewriter *rewriter, DunOp *op) {
  const DunOpDef *alike = dun_is(op, &dun_arith_index_cast) ? &dun_arith_extsi : &dun_arith_extui;
  DunValue *source = source_of(dun_operand(op, 0), alike);
  return source && replace_by_cast(rewriter, op, dun_def(op), source);
}

const DunOpDef dun_arith_index_cast = {
    .name = "arith.index_cast",
    .summary = "Converts between an index and a signed integer",
    CAST_OP(&integers, &integers, ""),
    .verify = verify_index_cast,
    .fold = dun_fold_arithmetic,
    .patterns = DUN_PATTERNS(
        {"arith-index-cast-round-trip", "Drops a round trip that loses no bits", cancel_round_trip},
        {"arith-index-cast-of-extsi", "Casts straight from the narrower integer",
         absorb_extension}),
    .interfaces = DUN_COMPUTES(dun_int_cast_signed, NULL),
};

const DunOpDef dun_arith_index_castui = {
    .name = "arith.index_castui",
    .summary = "Converts between an index and an unsigned integer",
    CAST_OP(&integers, &integers, ""),
    .verify = verify_index_cast,
    .fold = dun_fold_arithmetic,
    .patterns = DUN_PATTERNS({"arith-index-castui-round-trip",
                              "Drops a round trip that loses no bits", cancel_round_trip},
                             {"arith-index-castui-of-extui",
                              "Casts straight from the narrower integer", absorb_extension}),
    .interfaces = DUN_COMPUTES(dun_int_cast_unsigned, NULL),
};

// ---- Keeping the bits ----

static bool holds_bits(DunType type) {
  if (type->kind == DUN_TYPE_MEMREF)
    return dun_is_signless(dun_element_type(type)) || dun_is_float(dun_element_type(type));
  return dun_satisfies(type, &dun_integer_like) || dun_satisfies(type, &dun_float_like);
}
static const DunConstraint bits = {
    "a signless integer or a float, or a vector, tensor or memref of them", holds_bits};

static bool verify_bitcast(const DunOp *op) {
  DunType in = dun_operand_type(op, 0), out = result_type(op);
  if (element_width(in) != element_width(out))
    return dun_op_error(op, "needs types of one width, but goes from '%s' to '%s'", dun_spell(in),
                        dun_spell(out));
  return dun_arith_verify_cast(op);
}

static DunFold fold_bitcast(DunOp *op, const DunAttr *constants, DunFolded *results,
                            bool may_change) {
  if (dun_operand_type(op, 0) == result_type(op))
    return dun_fold_to_value(results, dun_operand(op, 0));
  return dun_fold_arithmetic(op, constants, results, may_change);
}

// Two memref casts may pass through dynamic sizes that one could not.
static bool merge_bitcasts(DunRewriter *rewriter, DunOp *op) {
  DunValue *source = source_of(dun_operand(op, 0), &dun_arith_bitcast);
  return source && dun_shapes_compatible(dun_type_of(source), result_type(op)) &&
         replace_by_cast(rewriter, op, &dun_arith_bitcast, source);
}

const DunOpDef dun_arith_bitcast = {
    .name = "arith.bitcast",
    .summary = "Reads the same bits as another type",
    CAST_OP(&bits, &bits, ""),
    .verify = verify_bitcast,
    .fold = fold_bitcast,
    .patterns =
        DUN_PATTERNS({"arith-bitcast-of-bitcast", "Two bitcasts become one", merge_bitcasts}),
    .interfaces = DUN_COMPUTES(dun_int_cast_unsigned, NULL),
};
