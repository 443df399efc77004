// Computing an affine expression with arith ops.
#include "dunlin/dialects/affine.h"
#include "dunlin/dialects/arith.h"

// The remainder has the sign of the dividend, so a negative one is moved up by the divisor.
static DunValue *build_mod(DunRewriter *rewriter, DunValue *a, DunValue *b) {
  DunValue *rest = dun_build_binary(rewriter, &dun_arith_remsi, a, b);
  DunValue *negative = dun_build_cmpi(rewriter, DUN_SLT, rest, dun_build_index(rewriter, 0));
  DunValue *raised = dun_build_binary(rewriter, &dun_arith_addi, rest, b);
  return dun_build_select(rewriter, negative, raised, rest);
}

// a < 0 ? -1 - (-1 - a) / b : a / b
static DunValue *build_floor_div(DunRewriter *rewriter, DunValue *a, DunValue *b) {
  DunValue *zero = dun_build_index(rewriter, 0);
  DunValue *minus_one = dun_build_index(rewriter, -1);
  DunValue *negative = dun_build_cmpi(rewriter, DUN_SLT, a, zero);
  DunValue *flipped = dun_build_binary(rewriter, &dun_arith_subi, minus_one, a);
  DunValue *dividend = dun_build_select(rewriter, negative, flipped, a);
  DunValue *quotient = dun_build_binary(rewriter, &dun_arith_divsi, dividend, b);
  DunValue *restored = dun_build_binary(rewriter, &dun_arith_subi, minus_one, quotient);
  return dun_build_select(rewriter, negative, restored, quotient);
}

// a <= 0 ? -(-a / b) : (a - 1) / b + 1
static DunValue *build_ceil_div(DunRewriter *rewriter, DunValue *a, DunValue *b) {
  DunValue *zero = dun_build_index(rewriter, 0);
  DunValue *one = dun_build_index(rewriter, 1);
  DunValue *not_positive = dun_build_cmpi(rewriter, DUN_SLE, a, zero);
  DunValue *negated = dun_build_binary(rewriter, &dun_arith_subi, zero, a);
  DunValue *lowered = dun_build_binary(rewriter, &dun_arith_subi, a, one);
  DunValue *dividend = dun_build_select(rewriter, not_positive, negated, lowered);
  DunValue *quotient = dun_build_binary(rewriter, &dun_arith_divsi, dividend, b);
  DunValue *restored = dun_build_binary(rewriter, &dun_arith_subi, zero, quotient);
  DunValue *raised = dun_build_binary(rewriter, &dun_arith_addi, quotient, one);
  return dun_build_select(rewriter, not_positive, restored, raised);
}

static DunValue *expand(DunRewriter *rewriter, DunAttr map, DunAffine expr, DunValues inputs) {
  if (dun_affine_is_constant(expr))
    return dun_build_index(rewriter, dun_affine_number(expr));
  if (!dun_affine_is_binary(expr))
    return inputs.items[dun_input_position(map, expr)];
  DunValue *a = expand(rewriter, map, dun_affine_left(expr), inputs);
  DunValue *b = expand(rewriter, map, dun_affine_right(expr), inputs);
  // The long forms above hold for a positive divisor, which one that is not a constant must be.
  int64_t divisor;
  bool negative = dun_affine_is_by(expr, expr->kind, &divisor) && divisor < 0;
  switch (expr->kind) {
  case DUN_AFFINE_ADD:
    return dun_build_binary(rewriter, &dun_arith_addi, a, b);
  case DUN_AFFINE_MUL:
    return DUN_BUILD_VALUE(
        rewriter, &dun_arith_muli, .operands = DUN_VALUES(a, b),
        .properties = DUN_TERMS(dun_arith_overflow(rewriter->context, DUN_NO_SIGNED_WRAP)));
  case DUN_AFFINE_MOD:
    return build_mod(rewriter, a, b);
  case DUN_AFFINE_FLOOR_DIV:
    return negative ? dun_build_binary(rewriter, &dun_arith_floordivsi, a, b)
                    : build_floor_div(rewriter, a, b);
  default:
    return negative ? dun_build_binary(rewriter, &dun_arith_ceildivsi, a, b)
                    : build_ceil_div(rewriter, a, b);
  }
}

DunValue *dun_expand_affine(DunRewriter *rewriter, DunAttr map, size_t index, DunValues inputs) {
  return expand(rewriter, map, dun_child(map, index), inputs);
}
