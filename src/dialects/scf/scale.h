// Reading the constant bounds of a counted loop, whatever its width and signedness.
#ifndef DUNLIN_DIALECTS_SCF_SCALE_H
#define DUNLIN_DIALECTS_SCF_SCALE_H

#include "dialects/scf/shared.h"

// Bounds are read onto one unsigned scale, on which zero lies at `origin`. Types that are wider
// than 64 bits use the scale of 64 bits, and their larger constants count as unknown.
typedef struct Scale {
  uint64_t origin, top;
  uint32_t width;
  bool is_unsigned;
} Scale;

static inline Scale scale_of(const DunBounds *bounds) {
  DunType type = bounds->lower.value ? dun_type_of(bounds->lower.value)
                                     : dun_attr_type(bounds->lower.constant);
  uint64_t top = dun_low_bits(dun_width(type));
  return (Scale){bounds->is_unsigned ? 0 : top - top / 2, top, dun_width(type),
                 bounds->is_unsigned};
}

static inline bool read_bound(const Scale *scale, DunFolded bound, uint64_t *place) {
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
static inline bool read_size(const Scale *scale, DunFolded bound, uint64_t *size) {
  if (!read_bound(scale, bound, size))
    return false;
  *size = *size > scale->origin ? *size - scale->origin : 0;
  return true;
}

#endif
