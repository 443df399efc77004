// Affine expressions as linear forms, and what follows from that: a normal form, and bounds.
#include "dunlin/ir/affine.h"
#include "ir/affine_numbers.h"

#include <stdlib.h>

// ---- Flattening ----

// A term's rank is one of these plus its position; terms that are not linear are numbered as met.
#define SYMBOL_RANK ((uint64_t)1 << 40)
#define OTHER_RANK ((uint64_t)2 << 40)

// The form of the expression at hand is the terms from some `start` on, and its constant is passed
// beside them. They are sorted and merged only when something needs to see them all.
typedef struct Flattener {
  DunContext *context;
  DunLinear *linear;
  DunMap ranks;
} Flattener;

static int by_rank(const void *a, const void *b) {
  uint64_t x = ((const DunLinearTerm *)a)->rank, y = ((const DunLinearTerm *)b)->rank;
  return (x > y) - (x < y);
}

static void push_term(Flattener *self, DunAffine term, int64_t coefficient) {
  uint64_t rank;
  if (term->kind >= DUN_AFFINE_DIM) {
    rank = (uint64_t)dun_affine_number(term) + (term->kind == DUN_AFFINE_DIM ? 0 : SYMBOL_RANK);
  } else {
    DunMapEntry *entry = dun_map_at(&self->ranks, term);
    entry->number = entry->number ? entry->number : self->ranks.count;
    rank = OTHER_RANK + entry->number;
  }
  DUN_PUSH(&self->linear->terms, (DunLinearTerm){term, coefficient, rank});
}

static bool gather(DunLinear *linear, size_t start) {
  size_t end = linear->terms.count, kept = start;
  DunLinearTerm *terms = linear->terms.items;
  if (end - start > 1)
    qsort(terms + start, end - start, sizeof *terms, by_rank);
  for (size_t i = start; i < end;) {
    DunLinearTerm sum = terms[i++];
    for (; i < end && terms[i].rank == sum.rank; i++)
      if (!add_fits(sum.coefficient, terms[i].coefficient, &sum.coefficient))
        return false;
    if (sum.coefficient)
      terms[kept++] = sum;
  }
  linear->terms.count = kept;
  return kept - start < DUN_MAX_TERM_DEPTH; // as deep as the sum would be
}

// The expression for the terms from `start` on and the constant, all divided by `factor`.
static DunAffine rebuild(DunContext *context, const DunLinear *linear, size_t start,
                         int64_t constant, int64_t factor) {
  DunAffine sum = NULL;
  for (size_t i = start; i < linear->terms.count; i++) {
    DunLinearTerm item = linear->terms.items[i];
    DunAffine term = item.coefficient == factor
                         ? item.term
                         : dun_affine_by(DUN_AFFINE_MUL, item.term, item.coefficient / factor);
    sum = sum ? dun_affine_add(sum, term) : term;
  }
  if (!sum)
    return dun_affine_constant(context, constant / factor);
  return constant ? dun_affine_by(DUN_AFFINE_ADD, sum, constant / factor) : sum;
}

static bool scale(DunLinear *linear, size_t start, int64_t *constant, int64_t factor) {
  for (size_t i = start; i < linear->terms.count; i++) {
    int64_t *coefficient = &linear->terms.items[i].coefficient;
    if (!multiply_fits(*coefficient, factor, coefficient))
      return false;
  }
  return multiply_fits(*constant, factor, constant);
}

// A quotient becomes a term, without the factors that its two sides share. `e mod c` becomes
// `e - (e floordiv c) * c`.
static bool divide(Flattener *self, DunTermKind kind, size_t start, int64_t *constant,
                   int64_t divisor) {
  DunLinear *linear = self->linear;
  if (divisor <= 0 || !gather(linear, start))
    return false;
  uint64_t shared = common_divisor((uint64_t)divisor, magnitude(*constant));
  for (size_t i = start; i < linear->terms.count; i++)
    shared = common_divisor(shared, magnitude(linear->terms.items[i].coefficient));
  int64_t factor = (int64_t)shared;
  if (factor == divisor) {
    bool remainder = kind == DUN_AFFINE_MOD;
    for (size_t i = start; i < linear->terms.count; i++)
      linear->terms.items[i].coefficient /= divisor;
    *constant /= divisor;
    return !remainder || scale(linear, start, constant, 0);
  }
  DunAffine dividend = rebuild(self->context, linear, start, *constant, factor);
  if (kind == DUN_AFFINE_MOD) {
    push_term(self, dun_affine_by(DUN_AFFINE_FLOOR_DIV, dividend, divisor / factor), -divisor);
    return true;
  }
  linear->terms.count = start;
  *constant = 0;
  push_term(self, dun_affine_by(kind, dividend, divisor / factor), 1);
  return true;
}

static bool flatten(Flattener *self, DunAffine expr, int64_t *constant);

// An operation whose right side is not a constant becomes one term, with both sides in normal form.
static bool flatten_opaque(Flattener *self, DunAffine expr) {
  size_t start = self->linear->terms.count;
  DunAffine sides[2];
  for (size_t i = 0; i < 2; i++) {
    int64_t constant;
    if (!flatten(self, dun_child(expr, i), &constant) || !gather(self->linear, start))
      return false;
    sides[i] = rebuild(self->context, self->linear, start, constant, 1);
    self->linear->terms.count = start;
  }
  push_term(self, dun_affine_binary(expr->kind, sides[0], sides[1]), 1);
  return true;
}

static bool flatten(Flattener *self, DunAffine expr, int64_t *constant) {
  *constant = dun_affine_is_constant(expr) ? dun_affine_number(expr) : 0;
  if (!dun_affine_is_binary(expr)) {
    if (!dun_affine_is_constant(expr))
      push_term(self, expr, 1);
    return true;
  }
  if (expr->kind != DUN_AFFINE_ADD && !dun_affine_is_constant(dun_affine_right(expr)))
    return flatten_opaque(self, expr);
  size_t start = self->linear->terms.count;
  int64_t right;
  if (!flatten(self, dun_affine_left(expr), constant) ||
      !flatten(self, dun_affine_right(expr), &right))
    return false;
  if (expr->kind == DUN_AFFINE_ADD)
    return add_fits(*constant, right, constant);
  return expr->kind == DUN_AFFINE_MUL ? scale(self->linear, start, constant, right)
                                      : divide(self, expr->kind, start, constant, right);
}

bool dun_affine_flatten(DunAffine expr, DunLinear *linear) {
  Flattener flattener = {expr->context, linear};
  linear->terms.count = 0;
  bool flat = flatten(&flattener, expr, &linear->constant) && gather(linear, 0);
  dun_map_free(&flattener.ranks);
  return flat;
}

// ---- Division by symbols ----

// `expr / symbol` if that is sure to be exact, or else NULL.
static DunAffine exact_quotient(DunAffine expr, DunAffine symbol) {
  if (expr == symbol)
    return dun_affine_constant(expr->context, 1);
  if (!dun_affine_is_binary(expr) || expr->kind >= DUN_AFFINE_FLOOR_DIV)
    return dun_affine_equals(expr, 0) ? expr : NULL;
  DunAffine left = exact_quotient(dun_affine_left(expr), symbol);
  if (left && expr->kind == DUN_AFFINE_MUL)
    return dun_affine_mul(left, dun_affine_right(expr));
  DunAffine right = exact_quotient(dun_affine_right(expr), symbol);
  if (right && expr->kind == DUN_AFFINE_MUL)
    return dun_affine_mul(dun_affine_left(expr), right);
  return left && right ? dun_affine_binary(expr->kind, left, right) : NULL;
}

// Divisions that round the same way may be done in either order, and one term of a sum may round.
static DunAffine rounded_quotient(DunTermKind kind, DunAffine expr, DunAffine symbol) {
  if (expr->kind == DUN_AFFINE_ADD) {
    DunAffine right = exact_quotient(dun_affine_right(expr), symbol);
    DunAffine left = right ? rounded_quotient(kind, dun_affine_left(expr), symbol)
                           : exact_quotient(dun_affine_left(expr), symbol);
    if (left && !right)
      right = rounded_quotient(kind, dun_affine_right(expr), symbol);
    return left && right ? dun_affine_add(left, right) : NULL;
  }
  if (expr->kind != kind)
    return exact_quotient(expr, symbol);
  DunAffine inner = rounded_quotient(kind, dun_affine_left(expr), symbol);
  return inner ? dun_affine_binary(kind, inner, dun_affine_right(expr)) : NULL;
}

// Whether `expr` is `e - e mod divisor`, as the bound of a peeled loop is.
static bool is_rounded_down(DunAffine expr, DunAffine divisor) {
  DunTermVector summands = {0};
  dun_affine_summands(&summands, expr);
  bool found = false;
  for (size_t i = 0; !found && i < summands.count; i++) {
    int64_t factor;
    if (!dun_affine_is_by(summands.items[i], DUN_AFFINE_MUL, &factor) || factor != -1)
      continue;
    DunAffine remainder = dun_affine_left(summands.items[i]);
    if (remainder->kind != DUN_AFFINE_MOD || dun_affine_right(remainder) != divisor)
      continue;
    DunLinear rest = {0};
    DunAffine whole = dun_affine_add(expr, remainder);
    found = dun_affine_flatten(dun_affine_sub(whole, dun_affine_left(remainder)), &rest) &&
            rest.terms.count == 0 && rest.constant == 0;
    dun_free(rest.terms.items);
  }
  dun_free(summands.items);
  return found;
}

static DunAffine cancel_symbols(DunAffine expr) {
  if (!dun_affine_is_binary(expr))
    return expr;
  DunAffine left = cancel_symbols(dun_affine_left(expr));
  DunAffine right = cancel_symbols(dun_affine_right(expr));
  bool by_symbol = right->kind == DUN_AFFINE_SYMBOL;
  if (expr->kind == DUN_AFFINE_MOD &&
      (is_rounded_down(left, right) || (by_symbol && exact_quotient(left, right))))
    return dun_affine_constant(expr->context, 0);
  DunAffine quotient = expr->kind >= DUN_AFFINE_FLOOR_DIV && by_symbol
                           ? rounded_quotient(expr->kind, left, right)
                           : NULL;
  return quotient ? quotient : dun_affine_binary(expr->kind, left, right);
}

// ---- The normal form ----

// Where terms are multiplied or divided by symbols, those that start with dimension or symbol N
// come together: `d0 + d0 mod 2 + d0 * s0 + s0 + s0 * s1 + d1`. Compound terms come last.
static void order_by_position(DunLinear *linear) {
  enum { DIM, DIM_BY_CONSTANT, DIM_BY_SYMBOL, SYMBOL };
  const uint64_t places = (uint64_t)1 << 20; // for terms of one position and sort
  for (size_t i = 0; i < linear->terms.count; i++) {
    DunLinearTerm *item = &linear->terms.items[i];
    bool binary = dun_affine_is_binary(item->term);
    DunAffine first = binary ? dun_affine_left(item->term) : item->term;
    DunAffine second = binary ? dun_affine_right(item->term) : first;
    uint64_t sort = SYMBOL, place = i;
    if (first->kind < DUN_AFFINE_DIM || dun_affine_is_binary(second)) {
      item->rank = ((uint64_t)1 << 63) + i;
      continue;
    }
    if (first->kind == DUN_AFFINE_DIM && dun_affine_is_constant(second)) {
      sort = DIM_BY_CONSTANT;
      place = places - 1 - i;
    } else if (first->kind == DUN_AFFINE_DIM) {
      sort = binary ? DIM_BY_SYMBOL : DIM;
      place = (uint64_t)dun_affine_number(second);
    }
    item->rank = (((uint64_t)dun_affine_number(first) * 4 + sort) * places + place) * places + i;
  }
  if (linear->terms.count > 1)
    qsort(linear->terms.items, linear->terms.count, sizeof(DunLinearTerm), by_rank);
}

DunAffine dun_affine_simplify(DunAffine expr) {
  if (!dun_affine_is_binary(expr))
    return expr;
  if (!dun_affine_is_pure(expr))
    expr = cancel_symbols(expr);
  DunLinear linear = {0};
  if (dun_affine_flatten(expr, &linear)) {
    DunAffine simple = rebuild(expr->context, &linear, 0, linear.constant, 1);
    if (simple != expr && !dun_affine_is_pure(expr)) {
      order_by_position(&linear);
      simple = rebuild(expr->context, &linear, 0, linear.constant, 1);
    }
    // A balanced sum becomes a chain, which must stay shallow enough to be read back.
    expr = simple->depth < DUN_MAX_TERM_DEPTH ? simple : expr;
  }
  dun_free(linear.terms.items);
  return expr;
}

// ---- Bounds ----

static const DunInterval unbounded = {INT64_MIN, INT64_MAX};

// Adds `coefficient * bound` to a bound, which is `unknown` from then on if either is not known.
static void accumulate(int64_t *sum, int64_t coefficient, int64_t bound, int64_t unknown) {
  if (*sum == unknown || bound == INT64_MIN || bound == INT64_MAX ||
      !multiply_fits(coefficient, bound, &bound) || !add_fits(*sum, bound, sum))
    *sum = unknown;
}

static DunInterval divide_interval(DunTermKind kind, DunInterval dividend, int64_t divisor) {
  DunTermKind rounding = kind == DUN_AFFINE_MOD ? DUN_AFFINE_FLOOR_DIV : kind;
  DunInterval result = unbounded;
  if (dividend.least != INT64_MIN)
    dun_affine_compute(rounding, dividend.least, divisor, &result.least);
  if (dividend.greatest != INT64_MAX)
    dun_affine_compute(rounding, dividend.greatest, divisor, &result.greatest);
  if (kind != DUN_AFFINE_MOD)
    return result;
  if (result.least != result.greatest)
    return (DunInterval){0, divisor - 1};
  dun_affine_compute(kind, dividend.least, divisor, &result.least);
  dun_affine_compute(kind, dividend.greatest, divisor, &result.greatest);
  return result;
}

static bool is_linear(DunAffine expr) {
  for (; dun_affine_is_binary(expr); expr = dun_affine_left(expr)) {
    DunAffine right = dun_affine_right(expr);
    if (expr->kind == DUN_AFFINE_ADD
            ? !is_linear(right)
            : expr->kind != DUN_AFFINE_MUL || !dun_affine_is_constant(right))
      return false;
  }
  return true;
}

// As upstream has it, a sum is bounded only if it holds no division.
DunInterval dun_affine_interval(DunAffine expr, const DunInterval *dims,
                                const DunInterval *symbols) {
  if (expr->kind >= DUN_AFFINE_DIM)
    return (expr->kind == DUN_AFFINE_DIM ? dims : symbols)[dun_affine_number(expr)];
  int64_t divisor;
  if (expr->kind >= DUN_AFFINE_MOD && dun_affine_is_binary(expr)) {
    if (!dun_affine_is_by(expr, expr->kind, &divisor) || divisor < 1)
      return unbounded;
    return divide_interval(expr->kind, dun_affine_interval(dun_affine_left(expr), dims, symbols),
                           divisor);
  }
  DunLinear linear = {0};
  DunInterval sum = unbounded;
  bool flat = is_linear(expr) && dun_affine_flatten(expr, &linear);
  if (flat)
    sum = (DunInterval){linear.constant, linear.constant};
  for (size_t i = 0; flat && i < linear.terms.count; i++) {
    DunLinearTerm item = linear.terms.items[i];
    DunInterval part = dun_affine_interval(item.term, dims, symbols);
    bool rises = item.coefficient > 0;
    accumulate(&sum.least, item.coefficient, rises ? part.least : part.greatest, INT64_MIN);
    accumulate(&sum.greatest, item.coefficient, rises ? part.greatest : part.least, INT64_MAX);
  }
  dun_free(linear.terms.items);
  return sum;
}
