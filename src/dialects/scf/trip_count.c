// How often a counted loop runs.
#include "dialects/scf/scale.h"

// How far the upper bound lies above the lower; zero if it does not.
static bool find_distance(const Scale *scale, const DunBounds *bounds, uint64_t *distance) {
  uint64_t lower = 0, upper = 0;
  *distance = 0;
  if (bounds->lower.value && bounds->lower.value == bounds->upper.value)
    return true;
  if (read_bound(scale, bounds->lower, &lower) && read_bound(scale, bounds->upper, &upper)) {
    *distance = upper > lower ? upper - lower : 0;
    return true;
  }
  const DunOp *sum =
      bounds->upper.value ? dun_defined_by(bounds->upper.value, &dun_arith_addi) : NULL;
  DunAttr promises = sum ? dun_property(sum, DUN_ARITH_OVERFLOW) : NULL;
  return promises && dun_operand(sum, 0) == bounds->lower.value &&
         dun_enum_value(promises) &
             (scale->is_unsigned ? DUN_NO_UNSIGNED_WRAP : DUN_NO_SIGNED_WRAP) &&
         read_size(scale, (DunFolded){dun_operand(sum, 1)}, distance);
}

bool dun_scf_trip_count(const DunBounds *bounds, uint64_t *count) {
  Scale scale = scale_of(bounds);
  uint64_t distance = 0, step = 0;
  if (!find_distance(&scale, bounds, &distance) ||
      (distance && !read_size(&scale, bounds->step, &step)))
    return false;
  *count = step ? (distance - 1) / step + 1 : 0;
  return true;
}

bool dun_scf_count_dimensions(const DunOp *op, size_t rank, DunScfDimension *each,
                              uint64_t *count) {
  bool known = true;
  *count = 1;
  for (size_t i = 0; i < rank && *count; i++) {
    uint64_t points = 0;
    if (each(op, i, &points) && points <= UINT64_MAX / *count)
      *count *= points;
    else
      known = false;
  }
  return known || *count == 0;
}

bool *dun_scf_single_dimensions(const DunOp *op, size_t rank, DunScfDimension *each) {
  bool *single = NULL;
  for (size_t i = 0; i < rank; i++) {
    uint64_t points = 0;
    if (!each(op, i, &points) || points != 1)
      continue;
    if (!single)
      single = dun_allocate_zeroed(dun_argument_count(dun_body(op, 0)), sizeof *single);
    single[i] = true;
  }
  return single;
}
