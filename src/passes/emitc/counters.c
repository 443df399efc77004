// Counted loops whose counters never overflow.
#include "passes/emitc/lowering.h"

// Whether the step after the last cannot overflow.
static bool steps_safely(DunConversion *conversion, const DunValue *upper, const DunValue *step) {
  DunBound end = dun_gen_bound(conversion, upper), stride = dun_gen_bound(conversion, step);
  bool is_unsigned = false;
  uint32_t width = dun_gen_width(conversion, dun_type_of(upper), &is_unsigned);
  int64_t most = width > 32 ? INT64_MAX : is_unsigned ? UINT32_MAX : INT32_MAX;
  return dun_is_within(stride, 1, 1) || (end.known && stride.known && stride.greatest > 0 &&
                                         end.greatest <= most - (stride.greatest - 1));
}

// Counts the trips instead, for a counter that could overflow on its way past the bound.
static DunValue *enter_by_trips(DunConversion *conversion, DunValue *lower, DunValue *upper,
                                DunValue *step) {
  bool is_unsigned = false;
  DunType type = dun_type_of(lower);
  DunType wraps =
      dun_gen_integer_type(conversion, dun_gen_width(conversion, type, &is_unsigned), true);
  DunValue *trips = dun_gen_compute(conversion, "dunlin_trips_", dun_gen_suffix(conversion, type),
                                    wraps, DUN_VALUES(lower, upper, step));
  DunValue *zero = dun_gen_int(conversion, wraps, 0), *one = dun_gen_int(conversion, wraps, 1);
  DunValue *trip = dun_gen_for(conversion, zero, trips, one);
  dun_value_set_loc(trip, dun_gen_named(conversion, "trip"));
  DunValue *distance =
      dun_gen_exact(conversion, &dun_emitc_mul, trip, dun_gen_cast(conversion, step, wraps));
  DunValue *counter = dun_gen_cast(
      conversion,
      dun_gen_exact(conversion, &dun_emitc_add, dun_gen_cast(conversion, lower, wraps), distance),
      type);
  // Where it folds to a value from outside the loop, the bound does not hold of that.
  if (dun_value_block(counter) == conversion->rewriter.block)
    dun_gen_bound_counter(conversion, counter, lower, upper);
  return counter;
}

DunOp *dun_gen_counted_loop(DunConversion *conversion, DunCounter counter) {
  uint32_t width = dun_width(dun_type_of(counter.old));
  DunValue *bounds[] = {counter.lower, counter.upper, counter.step};
  for (size_t i = 0; i < 3; i++)
    bounds[i] =
        (counter.is_unsigned ? dun_gen_unsigned : dun_gen_signed)(conversion, bounds[i], width);
  for (size_t i = 0; i < 3; i++)
    dun_gen_unify(conversion, &bounds[i], &bounds[(i + 1) % 3]);
  dun_gen_unify(conversion, &bounds[0], &bounds[1]);
  if (width <= 32 && !steps_safely(conversion, bounds[1], bounds[2]))
    for (size_t i = 0; i < 3; i++)
      bounds[i] = dun_gen_cast(conversion, bounds[i], dun_gen_index_type(conversion));
  DunValue *value = (steps_safely(conversion, bounds[1], bounds[2]) ? dun_gen_for : enter_by_trips)(
      conversion, bounds[0], bounds[1], bounds[2]);
  if (!dun_definer(value) && dun_value_block(value) == conversion->rewriter.block)
    dun_value_set_loc(value, dun_value_loc(counter.old));
  DunLoc loc = conversion->rewriter.loc;
  conversion->rewriter.loc = dun_value_loc(counter.old);
  dun_convert_to_one(conversion, counter.old, dun_gen_wrap(conversion, value, width));
  conversion->rewriter.loc = loc;
  return dun_block_op(conversion->rewriter.block);
}
