// How often a counted loop runs, and whether its counter stays within its type.
#include "dialects/scf/shared.h"

// Bounds are read onto one unsigned scale, on which zero lies at `origin`. Types that are wider
// than 64 bits use the scale of 64 bits, and their larger constants count as unknown.
typedef struct Scale {
  uint64_t origin, top;
  uint32_t width;
  bool is_unsigned;
} Scale;

static Scale scale_of(const DunBounds *bounds) {
  DunType type = bounds->lower.value ? dun_type_of(bounds->lower.value)
                                     : dun_attr_type(bounds->lower.constant);
  uint64_t top = dun_low_bits(dun_width(type));
  return (Scale){bounds->is_unsigned ? 0 : top - top / 2, top, dun_width(type),
                 bounds->is_unsigned};
}

static bool read_bound(const Scale *scale, DunFolded bound, uint64_t *place) {
  DunAttr number = bound.constant ? bound.constant : dun_constant_value(bound.value);
  if (!dun_has_kind(number, DUN_ATTR_INTEGER))
    return false;
  const DunWord *words = dun_words(number);
  if (scale->width > 64 && (scale->is_unsigned ? dun_int_unsigned_bits(words, scale->width)
                                               : dun_int_signed_bits(words, scale->width)) > 64)
    return false;
  *place = (words[0] + scale->origin) & scale->top;
  return true;
}

// A step that is not positive reads as zero.
static bool read_size(const Scale *scale, DunFolded bound, uint64_t *size) {
  if (!read_bound(scale, bound, size))
    return false;
  *size = *size > scale->origin ? *size - scale->origin : 0;
  return true;
}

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

bool dun_scf_dimension_count(DunFolded lower, DunFolded upper, DunFolded step, uint64_t *count) {
  return dun_scf_trip_count(&(DunBounds){NULL, lower, upper, step}, count);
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

bool dun_scf_never_wraps(const DunBounds *bounds) {
  Scale scale = scale_of(bounds);
  uint64_t lower = 0, upper = 0, step = 0;
  if (!read_size(&scale, bounds->step, &step) || step == 0)
    return false;
  if (step == 1)
    return true;
  if (!read_bound(&scale, bounds->upper, &upper))
    return false;
  read_bound(&scale, bounds->lower, &lower);
  if (upper <= lower)
    return true;
  uint64_t last = upper - 1;
  if (read_bound(&scale, bounds->lower, &lower))
    last -= (last - lower) % step;
  return step <= scale.top - last;
}

DunValue *dun_build_scf_test(DunRewriter *rewriter, const DunOp *loop, DunValue *counter) {
  return dun_build_cmpi(rewriter, dun_property(loop, DUN_SCF_FOR_UNSIGNED) ? DUN_ULT : DUN_SLT,
                        counter, dun_operand(loop, DUN_SCF_FOR_UPPER));
}

DunValue *dun_build_scf_step(DunRewriter *rewriter, const DunOp *loop, DunValue *counter) {
  DunBounds bounds;
  ((const DunLoop *)dun_op_methods(loop, &dun_loop_interface))->bounds(loop, &bounds);
  Scale scale = scale_of(&bounds);
  uint64_t upper = 0, size = 0;
  bool in_sight = read_bound(&scale, bounds.upper, &upper) &&
                  read_size(&scale, bounds.step, &size) && size != 0;
  DunValue *step = bounds.step.value;
  if ((in_sight || scale.width < 64) && !dun_scf_never_wraps(&bounds)) {
    DunValue *left = dun_build_binary(rewriter, &dun_arith_subi, bounds.upper.value, counter);
    step = dun_build_binary(rewriter, &dun_arith_minui, step, left);
  }
  return dun_build_binary(rewriter, &dun_arith_addi, counter, step);
}
