// Floats taken apart, and put together again with one rounding.
#ifndef DUNLIN_SCALAR_FORMATS_H
#define DUNLIN_SCALAR_FORMATS_H

#include "scalar/words.h"

#define FLOAT_OPERATION(name)                                                                      \
  DunOutcome dun_float_##name(const DunScalarMode *mode, DunWord *out, const DunWord *a,           \
                              const DunWord *b, const DunWord *c)

// Room for the product of two of the longest significands, beside a third.
enum { REAL_WORDS = 6, REAL_BITS = 64 * REAL_WORDS };

// The number digits * 2^exponent. A NaN's digits are its payload, as a fraction below one.
typedef struct Real {
  DunFloatClass class;
  bool negative;
  int exponent;
  DunWord digits[REAL_WORDS];
} Real;

Real dun_real_unpack(DunFloatKind kind, const DunWord *a);
// These say whether the result is exact. Where digits have been cut short, the caller keeps two
// bits more than the format does, and sets the lowest if it dropped any.
bool dun_real_pack(DunFloatKind kind, DunWord *out, const Real *real, DunRounding rounding);
bool dun_real_round(DunFloatKind kind, DunWord *out, bool negative, const DunWord *digits,
                    size_t size, int exponent, DunRounding rounding);

// Whether to add one to what is left of `digits` when its lowest `dropped` bits go.
bool dun_real_rounds_up(const DunWord *digits, size_t size, size_t dropped, bool negative,
                        DunRounding rounding);

static inline float as_float(const DunWord *a) {
  uint32_t bits = (uint32_t)*a;
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}
static inline double as_double(const DunWord *a) {
  double value;
  memcpy(&value, a, sizeof value);
  return value;
}
static inline DunWord float_word(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}
static inline DunWord double_word(double value) {
  DunWord bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

#endif
