// Building affine expressions, which simplifies them, and asking what they are.
#include "dunlin/ir/affine.h"
#include "ir/affine_numbers.h"
#include "ir/context.h"

static DunAffine make_leaf(DunContext *context, DunTermKind kind, int64_t number) {
  return dun_builtin_term(context, kind, DUN_NO_TERMS, &number, sizeof number);
}

static DunAffine leaf(DunContext *context, DunTermKind kind, int64_t number) {
  if (number < 0 || number >= DUN_SMALL_LEAVES)
    return make_leaf(context, kind, number);
  return DUN_CACHED(context->affine_leaves[kind - DUN_AFFINE_CONSTANT][number],
                    make_leaf(context, kind, number));
}
DunAffine dun_affine_constant(DunContext *context, int64_t value) {
  return leaf(context, DUN_AFFINE_CONSTANT, value);
}
DunAffine dun_affine_dim(DunContext *context, size_t position) {
  return leaf(context, DUN_AFFINE_DIM, (int64_t)position);
}
DunAffine dun_affine_symbol(DunContext *context, size_t position) {
  return leaf(context, DUN_AFFINE_SYMBOL, (int64_t)position);
}

// ---- Questions ----

bool dun_affine_is_pure(DunAffine expr) {
  for (; dun_affine_is_binary(expr); expr = dun_affine_left(expr)) {
    DunAffine right = dun_affine_right(expr);
    if (expr->kind == DUN_AFFINE_ADD ? !dun_affine_is_pure(right) : !dun_affine_is_constant(right))
      return false;
  }
  return true;
}

static uint64_t divisor_of(DunAffine expr) {
  if (!dun_affine_is_binary(expr))
    return dun_affine_is_constant(expr) ? magnitude(dun_affine_number(expr)) : 1;
  uint64_t right = divisor_of(dun_affine_right(expr));
  if (expr->kind == DUN_AFFINE_ADD || expr->kind == DUN_AFFINE_MOD)
    return right == 1 ? 1 : common_divisor(divisor_of(dun_affine_left(expr)), right);
  uint64_t left = divisor_of(dun_affine_left(expr));
  if (expr->kind == DUN_AFFINE_MUL)
    return right && left > INT64_MAX / right ? DUN_MAX(left, right) : left * right;
  bool exact = dun_affine_is_constant(dun_affine_right(expr)) && right && left % right == 0;
  return exact ? left / right : 1;
}

int64_t dun_affine_divisor(DunAffine expr) {
  uint64_t divisor = divisor_of(expr);
  return (int64_t)(divisor > INT64_MAX ? divisor / 2 : divisor);
}

bool dun_affine_is_multiple_of(DunAffine expr, int64_t factor) {
  return factor ? divisor_of(expr) % magnitude(factor) == 0 : divisor_of(expr) == 0;
}

void dun_affine_summands(DunTermVector *summands, DunAffine expr) {
  if (expr->kind != DUN_AFFINE_ADD) {
    DUN_PUSH(summands, expr);
    return;
  }
  dun_affine_summands(summands, dun_affine_left(expr));
  dun_affine_summands(summands, dun_affine_right(expr));
}

// ---- Values ----

DunOutcome dun_affine_compute(DunTermKind kind, int64_t left, int64_t right, int64_t *result) {
  if (kind == DUN_AFFINE_ADD)
    return add_fits(left, right, result) ? DUN_DEFINED : DUN_POISON;
  if (kind == DUN_AFFINE_MUL)
    return multiply_fits(left, right, result) ? DUN_DEFINED : DUN_POISON;
  if (kind == DUN_AFFINE_MOD ? right < 1 : right == 0 || (left == INT64_MIN && right == -1))
    return DUN_UNDEFINED;
  int64_t quotient = left / right, rest = left % right;
  bool below_zero = (rest < 0) != (right < 0);
  if (kind == DUN_AFFINE_MOD)
    *result = rest < 0 ? rest + right : rest;
  else if (kind == DUN_AFFINE_FLOOR_DIV)
    *result = quotient - (rest && below_zero);
  else
    *result = quotient + (rest && !below_zero);
  return DUN_DEFINED;
}

bool dun_affine_evaluate(DunAffine expr, const int64_t *dims, const int64_t *symbols,
                         int64_t *result) {
  if (!dun_affine_is_binary(expr)) {
    int64_t number = dun_affine_number(expr);
    *result = expr->kind == DUN_AFFINE_DIM      ? dims[number]
              : expr->kind == DUN_AFFINE_SYMBOL ? symbols[number]
                                                : number;
    return true;
  }
  int64_t left, right;
  return dun_affine_evaluate(dun_affine_left(expr), dims, symbols, &left) &&
         dun_affine_evaluate(dun_affine_right(expr), dims, symbols, &right) &&
         dun_affine_compute(expr->kind, left, right, result) != DUN_UNDEFINED;
}

// ---- Rules ----
// Each gives a simpler expression or NULL. At most one side is a constant.

// `(e op a) op b` is `e op (a op b)`, for a sum or product with two constants.
static DunAffine merge_constants(DunTermKind kind, DunAffine left, DunAffine right) {
  int64_t inner, merged;
  if (!dun_affine_is_constant(right) || !dun_affine_is_by(left, kind, &inner) ||
      dun_affine_is_constant(dun_affine_left(left)))
    return NULL;
  dun_affine_compute(kind, inner, dun_affine_number(right), &merged);
  return dun_affine_by(kind, dun_affine_left(left), merged);
}

// `(e op a) op f` is `(e op f) op a`, so that the constant comes last.
static DunAffine move_constant_out(DunTermKind kind, DunAffine left, DunAffine right) {
  int64_t inner;
  if (!dun_affine_is_by(left, kind, &inner) || dun_affine_is_constant(dun_affine_left(left)))
    return NULL;
  return dun_affine_by(kind, dun_affine_binary(kind, dun_affine_left(left), right), inner);
}

// `e * a + e * b` is `e * (a + b)`.
static DunAffine add_like_terms(DunAffine left, DunAffine right) {
  int64_t a = 1, b = 1, sum;
  DunAffine first = dun_affine_is_by(left, DUN_AFFINE_MUL, &a) ? dun_affine_left(left) : left;
  DunAffine second = dun_affine_is_by(right, DUN_AFFINE_MUL, &b) ? dun_affine_left(right) : right;
  if (first != second)
    return NULL;
  add_fits(a, b, &sum);
  return dun_affine_by(DUN_AFFINE_MUL, first, sum);
}

static DunAffine simplify_sum(DunAffine left, DunAffine right);

// `e - (e floordiv q) * q` is `e mod q`, also where `e` is the last term of a longer sum.
static DunAffine add_to_remainder(DunAffine left, DunAffine right) {
  if (right->kind != DUN_AFFINE_MUL)
    return NULL;
  DunAffine quotient = dun_affine_left(right), factor = dun_affine_right(right);
  if (dun_affine_equals(factor, -1) && quotient->kind == DUN_AFFINE_MUL) {
    factor = dun_affine_right(quotient);
    quotient = dun_affine_left(quotient);
    bool matches = quotient->kind == DUN_AFFINE_FLOOR_DIV && dun_affine_left(quotient) == left &&
                   dun_affine_right(quotient) == factor;
    return matches ? dun_affine_binary(DUN_AFFINE_MOD, left, factor) : NULL;
  }
  if (quotient->kind != DUN_AFFINE_FLOOR_DIV)
    return NULL;
  int64_t divisor;
  if (dun_affine_is_by(quotient, DUN_AFFINE_FLOOR_DIV, &divisor) && divisor > 0 &&
      dun_affine_left(quotient) == left && dun_affine_equals(factor, -divisor))
    return dun_affine_by(DUN_AFFINE_MOD, left, divisor);
  DunAffine end = left->kind == DUN_AFFINE_ADD ? simplify_sum(dun_affine_right(left), right) : NULL;
  return end ? dun_affine_add(dun_affine_left(left), end) : NULL;
}

// Constants go right of everything else, and symbols right of dimensions.
static bool is_misordered(DunAffine left, DunAffine right) {
  return dun_affine_is_constant(left) ||
         (!dun_affine_is_symbolic(right) && dun_affine_is_symbolic(left));
}

static DunAffine simplify_sum(DunAffine left, DunAffine right) {
  if (is_misordered(left, right))
    return dun_affine_add(right, left);
  if (dun_affine_equals(right, 0))
    return left;
  DunAffine simpler = merge_constants(DUN_AFFINE_ADD, left, right);
  simpler = simpler ? simpler : add_like_terms(left, right);
  simpler = simpler ? simpler : move_constant_out(DUN_AFFINE_ADD, left, right);
  return simpler ? simpler : add_to_remainder(left, right);
}

static DunAffine simplify_product(DunAffine left, DunAffine right) {
  if (is_misordered(left, right))
    return dun_affine_mul(right, left);
  if (dun_affine_equals(right, 1))
    return left;
  if (dun_affine_equals(right, 0))
    return right;
  if (!dun_affine_is_symbolic(right))
    return NULL;
  DunAffine simpler = merge_constants(DUN_AFFINE_MUL, left, right);
  return simpler ? simpler : move_constant_out(DUN_AFFINE_MUL, left, right);
}

static DunAffine simplify_quotient(DunTermKind kind, DunAffine left, int64_t divisor) {
  if (divisor == 0)
    return NULL;
  if (divisor == 1)
    return left;
  int64_t factor;
  if (dun_affine_is_by(left, DUN_AFFINE_MUL, &factor) &&
      magnitude(factor) % magnitude(divisor) == 0 &&
      dun_affine_compute(kind, factor, divisor, &factor) == DUN_DEFINED)
    return dun_affine_by(DUN_AFFINE_MUL, dun_affine_left(left), factor);
  if (kind != DUN_AFFINE_FLOOR_DIV || left->kind != DUN_AFFINE_ADD)
    return NULL;
  DunAffine first = dun_affine_left(left), second = dun_affine_right(left);
  if (!dun_affine_is_multiple_of(second, divisor) && !dun_affine_is_multiple_of(first, divisor))
    return NULL;
  return dun_affine_add(dun_affine_by(kind, first, divisor), dun_affine_by(kind, second, divisor));
}

static DunAffine simplify_remainder(DunAffine left, int64_t divisor) {
  if (divisor < 1)
    return NULL;
  if (dun_affine_is_multiple_of(left, divisor))
    return dun_affine_constant(left->context, 0);
  if (left->kind == DUN_AFFINE_ADD)
    for (size_t side = 0; side < 2; side++)
      if (dun_affine_is_multiple_of(dun_child(left, side), divisor))
        return dun_affine_by(DUN_AFFINE_MOD, dun_child(left, 1 - side), divisor);
  int64_t inner;
  if (dun_affine_is_by(left, DUN_AFFINE_MOD, &inner) && inner > 0 && inner % divisor == 0)
    return dun_affine_by(DUN_AFFINE_MOD, dun_affine_left(left), divisor);
  return NULL;
}

static DunAffine simplify(DunTermKind kind, DunAffine left, DunAffine right) {
  if (dun_affine_is_constant(left) && dun_affine_is_constant(right)) {
    int64_t value;
    DunOutcome outcome =
        dun_affine_compute(kind, dun_affine_number(left), dun_affine_number(right), &value);
    return outcome == DUN_DEFINED ? dun_affine_constant(left->context, value) : NULL;
  }
  if (kind == DUN_AFFINE_ADD)
    return simplify_sum(left, right);
  if (kind == DUN_AFFINE_MUL)
    return simplify_product(left, right);
  if (!dun_affine_is_constant(right))
    return NULL;
  return kind == DUN_AFFINE_MOD ? simplify_remainder(left, dun_affine_number(right))
                                : simplify_quotient(kind, left, dun_affine_number(right));
}

DunAffine dun_affine_binary(DunTermKind kind, DunAffine left, DunAffine right) {
  DunAffine simpler = simplify(kind, left, right);
  if (simpler)
    return simpler;
  // Two dimensions, or two symbols, stand in the order of their positions.
  bool swap = (kind == DUN_AFFINE_ADD || kind == DUN_AFFINE_MUL) && left->kind == right->kind &&
              left->kind >= DUN_AFFINE_DIM && dun_affine_number(left) > dun_affine_number(right);
  return dun_builtin_term(left->context, kind, DUN_TERMS(swap ? right : left, swap ? left : right),
                          NULL, 0);
}

DunAffine dun_affine_by(DunTermKind kind, DunAffine left, int64_t right) {
  return dun_affine_binary(kind, left, dun_affine_constant(left->context, right));
}
