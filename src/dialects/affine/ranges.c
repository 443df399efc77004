// Simplifying maps by what the bounds and steps of loops say about their counters.
#include "dialects/affine/shared.h"
#include "ir/affine_numbers.h"

static int64_t step_of(const DunOp *loop) {
  return dun_int_value(dun_property(loop, DUN_AFFINE_FOR_STEP));
}

static const DunOp *loop_of_counter(const DunValue *value) {
  if (dun_definer(value) || dun_value_index(value) != 0)
    return NULL;
  const DunOp *loop = dun_block_op(dun_value_block(value));
  return dun_is(loop, &dun_affine_for) && step_of(loop) > 0 ? loop : NULL;
}

static DunInterval range_of(const DunValue *value) {
  DunInterval range = {INT64_MIN, INT64_MAX};
  const DunOp *loop = loop_of_counter(value);
  if (!loop)
    return range;
  int64_t end;
  bool from_constant = dun_is_constant_map(dun_property(loop, DUN_AFFINE_FOR_LOWER), &range.least);
  if (!dun_is_constant_map(dun_property(loop, DUN_AFFINE_FOR_UPPER), &end) || end <= range.least)
    return range;
  range.greatest = end - 1;
  if (from_constant)
    range.greatest -=
        (int64_t)(((uint64_t)range.greatest - (uint64_t)range.least) % (uint64_t)step_of(loop));
  return range;
}

typedef struct Ranges {
  const DunApplied *applied;
  DunInterval *inputs; // worked out when first needed
} Ranges;

static DunInterval interval_of(Ranges *ranges, DunAffine expr) {
  const DunApplied *applied = ranges->applied;
  if (!ranges->inputs) {
    ranges->inputs = dun_allocate((applied->inputs.count + 1) * sizeof *ranges->inputs);
    for (size_t i = 0; i < applied->inputs.count; i++)
      ranges->inputs[i] = range_of(applied->inputs.items[i]);
  }
  return dun_affine_interval(expr, ranges->inputs, ranges->inputs + dun_dim_count(applied->map));
}

// ---- Divisions ----

static const DunOp *loop_of_dim(const Ranges *ranges, DunAffine expr) {
  return expr->kind == DUN_AFFINE_DIM
             ? loop_of_counter(ranges->applied->inputs.items[dun_affine_number(expr)])
             : NULL;
}

static int64_t divisor_of(const Ranges *ranges, DunAffine expr) {
  const DunOp *loop = loop_of_dim(ranges, expr);
  if (!loop)
    return dun_affine_divisor(expr);
  DunAttr lower = dun_property(loop, DUN_AFFINE_FOR_LOWER);
  uint64_t divisor = (uint64_t)step_of(loop);
  for (size_t i = 0; i < lower->count; i++)
    divisor = common_divisor(divisor, (uint64_t)dun_affine_divisor(dun_child(lower, i)));
  return (int64_t)divisor;
}

// Whether it is a constant or a counter, from 0 up to but not including `end`.
static bool is_below(Ranges *ranges, DunAffine expr, int64_t end) {
  if (!dun_affine_is_constant(expr) && !loop_of_dim(ranges, expr))
    return false;
  DunInterval range = interval_of(ranges, expr);
  return range.least >= 0 && range.greatest < end;
}

// In `multiple + rest`, where the rest is less than what divides the multiple, a quotient may not
// depend on the rest, or a remainder on the multiple.
static DunAffine split_sum(Ranges *ranges, DunAffine expr, int64_t divisor) {
  DunAffine sum = dun_affine_left(expr);
  for (size_t side = 0; side < 2; side++) {
    DunAffine multiple = dun_child(sum, side), rest = dun_child(sum, 1 - side);
    int64_t unit = divisor_of(ranges, multiple);
    if (unit == 0 || !is_below(ranges, rest, unit))
      continue;
    if (expr->kind == DUN_AFFINE_FLOOR_DIV && divisor % unit == 0)
      return dun_affine_by(expr->kind, multiple, divisor);
    if (expr->kind == DUN_AFFINE_MOD && unit % divisor == 0)
      return dun_affine_by(expr->kind, rest, divisor);
    break;
  }
  return expr;
}

static DunAffine simplify_division(Ranges *ranges, DunAffine expr, int64_t divisor) {
  DunAffine dividend = dun_affine_left(expr);
  DunContext *context = expr->context;
  if (expr->kind == DUN_AFFINE_MOD) {
    DunInterval range = interval_of(ranges, dividend);
    if (range.least >= 0 && range.greatest < divisor)
      return dividend;
    if (divisor_of(ranges, dividend) % divisor == 0)
      return dun_affine_constant(context, 0);
  } else {
    DunInterval range = interval_of(ranges, expr);
    if (range.least == range.greatest)
      return dun_affine_constant(context, range.least);
  }
  return dividend->kind == DUN_AFFINE_ADD ? split_sum(ranges, expr, divisor) : expr;
}

static DunAffine simplify_expr(void *data, DunAffine expr) {
  if (!dun_affine_is_binary(expr))
    return expr;
  DunAffine left = simplify_expr(data, dun_affine_left(expr));
  DunAffine right = simplify_expr(data, dun_affine_right(expr));
  if (left != dun_affine_left(expr) || right != dun_affine_right(expr))
    expr = dun_affine_binary(expr->kind, left, right);
  int64_t divisor;
  bool divides = expr->kind >= DUN_AFFINE_MOD && dun_affine_is_binary(expr) &&
                 dun_affine_is_by(expr, expr->kind, &divisor) && divisor > 0;
  return divides ? simplify_division(data, expr, divisor) : expr;
}

void dun_simplify_by_ranges(DunApplied *applied) {
  Ranges ranges = {applied};
  applied->map = dun_affine_rewrite(applied->map, simplify_expr, &ranges);
  dun_free(ranges.inputs);
}

// ---- Minima and maxima ----

static bool is_point(DunInterval range) { return range.least == range.greatest; }

// Whether `a` is the surer to win. Of two that tie, one that may do better is.
static bool is_stronger(DunInterval a, DunInterval b, bool greatest) {
  if (greatest ? a.least != b.least : a.greatest != b.greatest)
    return greatest ? a.least > b.least : a.greatest < b.greatest;
  return is_point(b) && !is_point(a);
}

void dun_drop_outdone_results(DunApplied *applied, bool greatest) {
  DunAttr map = applied->map;
  if (applied->inputs.count == 0)
    return;
  Ranges ranges = {applied};
  size_t best = 0;
  DunInterval winner = interval_of(&ranges, dun_child(map, 0));
  for (size_t i = 1; i < map->count; i++) {
    DunInterval range = interval_of(&ranges, dun_child(map, i));
    if (is_stronger(range, winner, greatest)) {
      best = i;
      winner = range;
    }
  }
  DunTermVector kept = {0};
  for (size_t i = 0; i < map->count; i++) {
    DunInterval range = i == best ? winner : interval_of(&ranges, dun_child(map, i));
    if (i == best || (greatest ? range.greatest > winner.least : range.least < winner.greatest))
      DUN_PUSH(&kept, is_point(range) ? dun_affine_constant(map->context, range.least)
                                      : dun_child(map, i));
  }
  applied->map =
      dun_affine_like(map, dun_dim_count(map), dun_symbol_count(map), DUN_TERMS_OF(kept));
  dun_free(kept.items);
  dun_free(ranges.inputs);
}
