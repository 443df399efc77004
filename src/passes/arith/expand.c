// --arith-expand: writes the arith ops that few targets have in terms of those that most do.
#include "passes/arith/expand.h"

// ---- Rounded divisions ----

// a == 0 ? 0 : (a - 1) / b + 1
static DunValue *expand_ceildivui(DunRewriter *rewriter, const DunOp *op) {
  DunValue *a = dun_operand(op, 0), *b = dun_operand(op, 1);
  DunValue *zero = dun_build_int(rewriter, dun_type_of(a), 0);
  DunValue *is_zero = dun_build_cmpi(rewriter, DUN_EQ, a, zero);
  DunValue *one = dun_build_int(rewriter, dun_type_of(a), 1);
  DunValue *less = dun_build_binary(rewriter, &dun_arith_subi, a, one);
  DunValue *quotient = dun_build_binary(rewriter, &dun_arith_divui, less, b);
  return dun_build_select(rewriter, is_zero, zero,
                          dun_build_binary(rewriter, &dun_arith_addi, quotient, one));
}

// The truncated quotient, moved by one if it is inexact and was rounded the other way. Nothing is
// negated, so the least value needs no care.
static DunValue *expand_signed_division(DunRewriter *rewriter, const DunOp *op) {
  DunValue *a = dun_operand(op, 0), *b = dun_operand(op, 1);
  DunType type = dun_type_of(a);
  bool up = dun_is(op, &dun_arith_ceildivsi);
  DunValue *zero = up ? dun_build_int(rewriter, type, 0) : NULL;
  DunValue *step = up ? dun_build_int(rewriter, type, 1) : NULL;
  DunValue *quotient = dun_build_binary(rewriter, &dun_arith_divsi, a, b);
  DunValue *product = dun_build_binary(rewriter, &dun_arith_muli, quotient, b);
  DunValue *inexact = dun_build_cmpi(rewriter, DUN_NE, a, product);
  zero = zero ? zero : dun_build_int(rewriter, type, 0);
  DunValue *a_negative = dun_build_cmpi(rewriter, DUN_SLT, a, zero);
  DunValue *b_negative = dun_build_cmpi(rewriter, DUN_SLT, b, zero);
  DunValue *wrong_way = dun_build_cmpi(rewriter, up ? DUN_EQ : DUN_NE, a_negative, b_negative);
  DunValue *moves = dun_build_binary(rewriter, &dun_arith_andi, inexact, wrong_way);
  step = step ? step : dun_build_int(rewriter, type, -1);
  return dun_build_select(rewriter, moves,
                          dun_build_binary(rewriter, &dun_arith_addi, quotient, step), quotient);
}

// ---- Minimum and maximum ----

static DunValue *expand_integer_extreme(DunRewriter *rewriter, const DunOp *op) {
  DunValue *a = dun_operand(op, 0), *b = dun_operand(op, 1);
  DunIntPredicate wins = dun_is(op, &dun_arith_minsi)   ? DUN_SLT
                         : dun_is(op, &dun_arith_minui) ? DUN_ULT
                         : dun_is(op, &dun_arith_maxsi) ? DUN_SGT
                                                        : DUN_UGT;
  return dun_build_select(rewriter, dun_build_cmpi(rewriter, wins, a, b), a, b);
}

static DunValue *expand_float_extreme(DunRewriter *rewriter, const DunOp *op) {
  DunValue *a = dun_operand(op, 0), *b = dun_operand(op, 1);
  bool is_max = dun_is(op, &dun_arith_maximumf) || dun_is(op, &dun_arith_maxnumf);
  bool nan_wins = dun_is(op, &dun_arith_minimumf) || dun_is(op, &dun_arith_maximumf);
  DunValue *a_wins = dun_build_cmpf(rewriter, is_max ? DUN_F_UGT : DUN_F_ULT, a, b);
  // The two zeros compare as equal, but their bits, read as signed, are in order.
  if (!(dun_enum_value(dun_property(op, DUN_ARITH_FASTMATH)) & DUN_NO_SIGNED_ZEROS)) {
    DunValue *equal = dun_build_cmpf(rewriter, DUN_F_OEQ, a, b);
    DunValue *a_bits = dun_build_bits_of(rewriter, a), *b_bits = dun_build_bits_of(rewriter, b);
    DunValue *by_sign = dun_build_cmpi(rewriter, is_max ? DUN_SGT : DUN_SLT, a_bits, b_bits);
    a_wins = dun_build_select(rewriter, equal, by_sign, a_wins);
  }
  // Any NaN has made `a` win so far.
  DunValue *winner = dun_build_select(rewriter, a_wins, a, b);
  DunValue *tested = nan_wins ? b : a;
  return dun_build_select(rewriter, dun_build_cmpf(rewriter, DUN_F_UNO, tested, tested), b, winner);
}

// ---- The pass ----

enum { INCLUDE_BF16, INCLUDE_F8E8M0, INCLUDE_F4E2M1 };

static const struct {
  const DunOpDef *def;
  DunExpander *expand;
  bool needs_constants;
} expansions[] = {
    {&dun_arith_ceildivui, expand_ceildivui, true},
    {&dun_arith_ceildivsi, expand_signed_division, true},
    {&dun_arith_floordivsi, expand_signed_division, true},
    {&dun_arith_minsi, expand_integer_extreme},
    {&dun_arith_minui, expand_integer_extreme},
    {&dun_arith_maxsi, expand_integer_extreme},
    {&dun_arith_maxui, expand_integer_extreme},
    {&dun_arith_minimumf, expand_float_extreme},
    {&dun_arith_maximumf, expand_float_extreme},
    {&dun_arith_minnumf, expand_float_extreme},
    {&dun_arith_maxnumf, expand_float_extreme},
    {&dun_arith_scaling_extf, dun_expand_scaling},
    {&dun_arith_scaling_truncf, dun_expand_scaling},
};

static const struct {
  DunFloatKind small, only_with; // the other format, if it cannot be just any
  DunExpander *from, *to;
} formats[] = {
    [INCLUDE_BF16] = {DUN_BF16, DUN_F32, dun_expand_from_bf16, dun_expand_to_bf16},
    [INCLUDE_F8E8M0] = {DUN_F8E8M0FNU, DUN_NOT_FLOAT, dun_expand_from_f8e8m0, dun_expand_to_f8e8m0},
    [INCLUDE_F4E2M1] = {DUN_F4E2M1FN, DUN_NOT_FLOAT, dun_expand_from_f4e2m1, dun_expand_to_f4e2m1},
};

static bool can_have_constants(DunType type) {
  return !dun_is_shaped(type) || dun_has_static_shape(type);
}

static DunExpander *cast_expander(const DunOp *op, const DunOptionValue *options) {
  bool widens = dun_is(op, &dun_arith_extf);
  DunAttr rounding = widens ? NULL : dun_property(op, DUN_ARITH_TRUNCF_ROUNDING);
  if ((rounding && dun_enum_value(rounding) != DUN_TO_NEAREST_EVEN) ||
      !can_have_constants(dun_result_type(op, 0)))
    return NULL;
  DunFloatKind in = dun_format(dun_element_or_self(dun_operand_type(op, 0))).kind;
  DunFloatKind out = dun_format(dun_element_or_self(dun_result_type(op, 0))).kind;
  for (size_t i = 0; i < DUN_COUNT(formats); i++)
    if (options[i].number && formats[i].small == (widens ? in : out) &&
        (!formats[i].only_with || formats[i].only_with == (widens ? out : in)))
      return widens ? formats[i].from : formats[i].to;
  return NULL;
}

static DunExpander *expander_for(const DunOp *op, const DunOptionValue *options) {
  if (dun_is(op, &dun_arith_extf) || dun_is(op, &dun_arith_truncf))
    return cast_expander(op, options);
  for (size_t i = 0; i < DUN_COUNT(expansions); i++)
    if (dun_is(op, expansions[i].def) &&
        (!expansions[i].needs_constants || can_have_constants(dun_result_type(op, 0))))
      return expansions[i].expand;
  return NULL;
}

static bool run_expand(DunPassRun *run, DunOp *root) {
  run->unchanged = true;
  for (DunOp *op = dun_walk_next(root, root); op;) {
    DunExpander *expand = expander_for(op, run->options);
    if (!expand) {
      op = dun_walk_next(root, op);
      continue;
    }
    DunBlock *block = dun_op_block(op);
    DunOp *previous = dun_previous_op(op);
    dun_work_at(&run->rewriter, op);
    DunValue *result = expand(&run->rewriter, op);
    dun_replace_op(&run->rewriter, op, DUN_VALUES(result));
    run->unchanged = false;
    // The new ops may need expanding in turn.
    op = previous ? dun_next_op(previous) : dun_first_op(block);
  }
  return true;
}

const DunPassDef dun_arith_expand_pass = {
    .name = "arith-expand",
    .summary = "Rewrites rounded divisions, min, max and scaled casts as simpler arith ops",
    .description =
        "Rewrites `ceildivsi`, `ceildivui`, `floordivsi`, every `min` and `max`, `scaling_extf` "
        "and `scaling_truncf`. The options also turn casts of small float formats into integer "
        "ops. Results do not change, but for the bits of a NaN.\n\n"
        "A cast with a rounding mode other than the default stays as it is. So does a division or "
        "a cast of tensors with dynamic sizes, since no constant can have their type.",
    .options = DUN_OPTIONS(
        {"include-bf16", DUN_OPTION_FLAG, NULL, "Also expand casts between bf16 and f32"},
        {"include-f8e8m0", DUN_OPTION_FLAG, NULL, "Also expand casts to and from f8E8M0FNU"},
        {"include-f4e2m1", DUN_OPTION_FLAG, NULL, "Also expand casts to and from f4E2M1FN"}),
    .local = true,
    .run = run_expand,
};
