// Stepping a loop's counter by hand, so that it never wraps round.
#include "dialects/scf/scale.h"

// ---- What a value may be ----

static DunInterval all_of_width(uint32_t width) {
  int64_t greatest = (int64_t)(dun_low_bits(width) / 2);
  return (DunInterval){-greatest - 1, greatest};
}

static DunInterval interval_of(const DunValue *value, unsigned depth);

// It may not fit the result's type.
static DunInterval interval_of_result(const DunOp *op, unsigned depth) {
  bool extends_sign = dun_is(op, &dun_arith_index_cast) || dun_is(op, &dun_arith_extsi);
  if (extends_sign || dun_is(op, &dun_arith_index_castui) || dun_is(op, &dun_arith_extui)) {
    DunInterval source = interval_of(dun_operand(op, 0), depth);
    uint32_t width = dun_width(dun_operand_type(op, 0));
    if (extends_sign || source.least >= 0)
      return source;
    return width < 64 ? (DunInterval){0, (int64_t)dun_low_bits(width)} : all_of_width(64);
  }
  bool masks = dun_is(op, &dun_arith_remui) || dun_is(op, &dun_arith_andi);
  bool adds = dun_is(op, &dun_arith_addi), takes_least = dun_is(op, &dun_arith_minsi);
  if (!masks && !adds && !takes_least && !dun_is(op, &dun_arith_remsi))
    return all_of_width(64);
  DunInterval a = interval_of(dun_operand(op, 0), depth),
              b = interval_of(dun_operand(op, 1), depth);
  if (takes_least)
    return (DunInterval){DUN_MIN(a.least, b.least), DUN_MIN(a.greatest, b.greatest)};
  if (!adds)
    return b.least < 0 ? all_of_width(64) : (DunInterval){masks ? 0 : -b.greatest, b.greatest};
  bool overflows = __builtin_add_overflow(a.least, b.least, &a.least) ||
                   __builtin_add_overflow(a.greatest, b.greatest, &a.greatest);
  return overflows ? all_of_width(64) : a;
}

static DunInterval interval_of(const DunValue *value, unsigned depth) {
  uint32_t width = dun_width(dun_type_of(value));
  DunInterval all = all_of_width(DUN_MIN(width, 64)), found = all;
  int64_t number = 0;
  if (width > 64 || depth == 0)
    return all;
  if (dun_constant_int(value, &number))
    found = (DunInterval){number, number};
  else if (dun_definer(value))
    found = interval_of_result(dun_definer(value), depth - 1);
  return found.least >= all.least && found.greatest <= all.greatest ? found : all;
}

DunInterval dun_scf_interval(const DunValue *value) {
  enum { DEPTH = 5 };
  return interval_of(value, DEPTH);
}

// ---- Whether the last step fits ----

// The highest place that a bound may have. False if that may lie past the scale.
static bool find_highest(const Scale *scale, DunFolded bound, uint64_t *place) {
  if (read_bound(scale, bound, place))
    return true;
  DunInterval interval = dun_scf_interval(bound.value);
  *place = scale->is_unsigned && interval.least < 0 ? scale->top
                                                    : (uint64_t)interval.greatest + scale->origin;
  return scale->width <= 64;
}

// Whether the upper bound is the lower plus whole steps, so that the counter stops just there.
static bool meets_upper(const Scale *scale, const DunBounds *bounds, uint64_t step) {
  const DunOp *sum = dun_defined_by(bounds->upper.value, &dun_arith_addi);
  uint64_t distance = 0;
  return sum && dun_operand(sum, 0) == bounds->lower.value &&
         read_size(scale, (DunFolded){dun_operand(sum, 1)}, &distance) && distance != 0 &&
         distance % step == 0;
}

bool dun_scf_never_wraps(const DunBounds *bounds) {
  Scale scale = scale_of(bounds);
  uint64_t lower = 0, upper = 0, step = 0;
  bool knows_lower = read_bound(&scale, bounds->lower, &lower);
  bool knows_step = read_bound(&scale, bounds->step, &step);
  if (!find_highest(&scale, bounds->step, &step))
    return false;
  if (step <= scale.origin + 1) // one that is not positive is never taken
    return true;
  step -= scale.origin;
  if (knows_step && meets_upper(&scale, bounds, step))
    return true;
  if (!find_highest(&scale, bounds->upper, &upper))
    return false;
  if (upper <= lower)
    return true;
  uint64_t last = upper - 1;
  if (knows_lower && knows_step)
    last -= (last - lower) % step;
  else if (knows_lower && lower == scale.origin) // after the first run, the counter holds a step
    step = DUN_MIN(step, last - lower);
  return step <= scale.top - last;
}

// ---- Building ----

DunValue *dun_build_scf_test(DunRewriter *rewriter, const DunOp *loop, DunValue *counter) {
  return dun_build_cmpi(rewriter, dun_property(loop, DUN_SCF_FOR_UNSIGNED) ? DUN_ULT : DUN_SLT,
                        counter, dun_operand(loop, DUN_SCF_FOR_UPPER));
}

DunValue *dun_build_scf_step(DunRewriter *rewriter, const DunOp *loop, DunValue *counter) {
  DunBounds bounds = dun_scf_bounds(loop);
  DunValue *step = bounds.step.value;
  if (!dun_scf_never_wraps(&bounds)) {
    DunValue *left = dun_build_binary(rewriter, &dun_arith_subi, bounds.upper.value, counter);
    step = dun_build_binary(rewriter, &dun_arith_minui, step, left);
  }
  return dun_build_binary(rewriter, &dun_arith_addi, counter, step);
}
