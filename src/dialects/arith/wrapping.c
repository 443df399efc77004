// arith.addi, subi and muli.
#include "dialects/arith/common.h"

// ---- Folds ----

// a, if `difference` is a - b; else NULL.
static DunValue *minuend(const DunValue *difference, const DunValue *b) {
  DunOp *subi = dun_look_through(difference, &dun_arith_subi);
  return subi && rhs(subi) == b ? lhs(subi) : NULL;
}

static DunFold fold_addi(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  DunValue *same = dun_is_zero(constants[1]) ? lhs(op) : minuend(lhs(op), rhs(op));
  if (!same)
    same = minuend(rhs(op), lhs(op));
  if (same)
    return dun_fold_to_value(results, same);
  return dun_fold_arithmetic(op, constants, results, may_change);
}

static DunFold fold_subi(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  if (lhs(op) == rhs(op))
    return fold_to_int(op, results, 0);
  if (dun_is_zero(constants[1]))
    return dun_fold_to_value(results, lhs(op));
  DunValue *addend = other_operand(dun_look_through(lhs(op), &dun_arith_addi), rhs(op));
  if (addend)
    return dun_fold_to_value(results, addend);
  return dun_fold_arithmetic(op, constants, results, may_change);
}

static DunFold fold_muli(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  if (dun_is_zero(constants[1]))
    return dun_fold_to_value(results, rhs(op));
  if (dun_is_one(constants[1]))
    return dun_fold_to_value(results, lhs(op));
  return dun_fold_arithmetic(op, constants, results, may_change);
}

// ---- Merging the constants of two ops ----

// An op of a value x and a scalar constant c.
typedef enum Form { X_PLUS_C, X_MINUS_C, C_MINUS_X, X_TIMES_C, FORMS } Form;

static const struct {
  const DunOpDef *def;
  size_t constant; // which operand
} forms[FORMS] = {
    [X_PLUS_C] = {&dun_arith_addi, 1},
    [X_MINUS_C] = {&dun_arith_subi, 1},
    [C_MINUS_X] = {&dun_arith_subi, 0},
    [X_TIMES_C] = {&dun_arith_muli, 1},
};

// What an outer form of an inner form comes to.
static const struct Merger {
  Form form;
  DunScalarOp *combine; // the constants; NULL if the two do not merge
  bool outer_first;
} mergers[FORMS][FORMS] = {
    [X_PLUS_C][X_PLUS_C] = {X_PLUS_C, dun_int_add},
    [X_PLUS_C][X_MINUS_C] = {X_PLUS_C, dun_int_sub, true},
    [X_PLUS_C][C_MINUS_X] = {C_MINUS_X, dun_int_add},
    [X_MINUS_C][X_PLUS_C] = {X_PLUS_C, dun_int_sub},
    [X_MINUS_C][X_MINUS_C] = {X_MINUS_C, dun_int_add},
    [X_MINUS_C][C_MINUS_X] = {C_MINUS_X, dun_int_sub},
    [C_MINUS_X][X_PLUS_C] = {C_MINUS_X, dun_int_sub, true},
    [C_MINUS_X][X_MINUS_C] = {C_MINUS_X, dun_int_add},
    [C_MINUS_X][C_MINUS_X] = {X_PLUS_C, dun_int_sub, true},
    [X_TIMES_C][X_TIMES_C] = {X_TIMES_C, dun_int_mul},
};

typedef struct Match {
  Form form;
  DunValue *x;
  DunAttr c;
} Match;

static bool match_form(const DunOp *op, Match *match) {
  for (Form form = 0; form < FORMS; form++) {
    if (!dun_is(op, forms[form].def))
      continue;
    DunAttr c = dun_constant_value(dun_operand(op, forms[form].constant));
    if (dun_has_kind(c, DUN_ATTR_INTEGER)) {
      *match = (Match){form, dun_operand(op, 1 - forms[form].constant), c};
      return true;
    }
  }
  return false;
}

// Takes from `promises` those that combining the two numbers breaks.
static DunAttr combine_constants(DunScalarOp *combine, DunAttr a, DunAttr b, uint32_t *promises) {
  DunType type = dun_attr_type(a);
  DunFormat format = dun_format(type);
  DunWord *words = dun_allocate_zeroed(dun_word_count(format.width), sizeof(DunWord));
  for (uint32_t promise = DUN_NO_SIGNED_WRAP; promise <= DUN_NO_UNSIGNED_WRAP; promise *= 2) {
    DunScalarMode mode = {format, format, format, promise};
    if (combine(&mode, words, dun_words(a), dun_words(b), NULL) == DUN_POISON)
      *promises &= ~promise;
  }
  DunAttr combined = dun_scalar_attr(type, words);
  dun_free(words);
  return combined;
}

static bool replace_promising(DunRewriter *rewriter, DunOp *op, const DunOpDef *def,
                              DunValue *operands[2], uint32_t promises) {
  DunAttr flags = dun_arith_overflow(rewriter->context, promises);
  return replace(rewriter, op,
                 DUN_BUILD_VALUE(rewriter, def, .operands = dun_values(operands, 2),
                                 .properties = DUN_TERMS(flags)));
}

// The merged op computes the same number as the two did only if the merged constant is exact, so
// only then may it keep a promise that both made.
static bool merge_constants(DunRewriter *rewriter, DunOp *op) {
  Match outer, inner;
  if (!match_form(op, &outer))
    return false;
  DunOp *before = dun_definer(outer.x);
  if (!match_form(before, &inner) || !dun_look_through(outer.x, dun_def(before)))
    return false;
  const struct Merger *merger = &mergers[outer.form][inner.form];
  if (!merger->combine)
    return false;
  uint32_t promises = dun_arith_first_enum(op) & dun_arith_first_enum(before);
  DunAttr c = merger->outer_first ? combine_constants(merger->combine, outer.c, inner.c, &promises)
                                  : combine_constants(merger->combine, inner.c, outer.c, &promises);
  DunValue *operands[2] = {inner.x, inner.x};
  operands[forms[merger->form].constant] = dun_build_arith_constant(rewriter, c);
  return replace_promising(rewriter, op, forms[merger->form].def, operands, promises);
}

// ---- Other patterns ----

static bool add_negated(DunRewriter *rewriter, DunOp *op) {
  for (size_t side = 2; side--;) {
    DunOp *muli = dun_look_through(dun_operand(op, side), &dun_arith_muli);
    if (muli && dun_is_all_ones(dun_constant_value(rhs(muli))))
      return replace_promising(rewriter, op, &dun_arith_subi,
                               (DunValue *[]){dun_operand(op, 1 - side), lhs(muli)}, 0);
  }
  return false;
}

static bool subtract_minuend(DunRewriter *rewriter, DunOp *op) {
  DunOp *inner = dun_look_through(lhs(op), &dun_arith_subi);
  DunAttr zero = inner && lhs(inner) == rhs(op) ? dun_uniform_int(result_type(op), 0) : NULL;
  if (!zero)
    return false;
  return replace_promising(rewriter, op, &dun_arith_subi,
                           (DunValue *[]){dun_build_arith_constant(rewriter, zero), rhs(inner)},
                           dun_arith_first_enum(op) & dun_arith_first_enum(inner));
}

// ---- The ops ----

const DunOpDef dun_arith_addi = {
    .name = "arith.addi",
    .summary = "Adds integers",
    WRAPPING_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_addi,
    .patterns = DUN_PATTERNS(
        {"arith-addi-merge-constants", "(x + 1) + 2 becomes x + 3, and the like", merge_constants},
        {"arith-addi-negated", "x + y * -1 becomes x - y", add_negated}),
    .interfaces = DUN_COMPUTES(dun_int_add, dun_arith_first_enum),
};

const DunOpDef dun_arith_subi = {
    .name = "arith.subi",
    .summary = "Subtracts integers",
    WRAPPING_OP,
    .traits = PURE_ELEMENTWISE,
    .fold = fold_subi,
    .patterns = DUN_PATTERNS(
        {"arith-subi-merge-constants", "(x - 1) - 2 becomes x - 3, and the like", merge_constants},
        {"arith-subi-own-minuend", "(x - y) - x becomes 0 - y", subtract_minuend}),
    .interfaces = DUN_COMPUTES(dun_int_sub, dun_arith_first_enum),
};

const DunOpDef dun_arith_muli = {
    .name = "arith.muli",
    .summary = "Multiplies integers",
    WRAPPING_OP,
    .traits = PURE_ELEMENTWISE | DUN_COMMUTATIVE,
    .fold = fold_muli,
    .patterns =
        DUN_PATTERNS({"arith-muli-merge-constants", "(x * 2) * 3 becomes x * 6", merge_constants}),
    .interfaces = DUN_COMPUTES(dun_int_mul, dun_arith_first_enum),
};
