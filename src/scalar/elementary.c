// Functions that the C library works out: in float for formats up to f32, in double for f64, and
// in long double beyond.
#include "scalar/formats.h"

#include <math.h>

static float to_float(DunFloatKind kind, const DunWord *a) {
  return (float)dun_float_to_double(kind, a);
}

static long double to_long_double(DunFloatKind kind, const DunWord *a) {
  Real x = dun_real_unpack(kind, a);
  if (x.class == DUN_NAN || x.class == DUN_INFINITE)
    return dun_float_to_double(kind, a);
  long double magnitude = ldexpl(ldexpl(x.digits[1], 64) + x.digits[0], x.exponent);
  return x.negative ? -magnitude : magnitude;
}

static void from_long_double(DunFloatKind kind, DunWord *out, long double value) {
  if (!isfinite(value)) {
    dun_float_from_double(kind, out, (double)value);
    return;
  }
  int exponent;
  long double high, low = modfl(ldexpl(frexpl(fabsl(value), &exponent), 64), &high);
  DunWord digits[] = {(DunWord)ldexpl(low, 64), (DunWord)high};
  dun_real_round(kind, out, signbit(value), digits, 2, exponent - 128, DUN_TO_NEAREST_EVEN);
}

static DunOutcome unary(DunFormat format, DunWord *out, const DunWord *a, float (*narrow)(float),
                        double (*middle)(double), long double (*wide)(long double)) {
  if (format.width <= 32)
    dun_float_from_double(format.kind, out, narrow(to_float(format.kind, a)));
  else if (format.width == 64)
    *out = double_word(middle(as_double(a)));
  else
    from_long_double(format.kind, out, wide(to_long_double(format.kind, a)));
  return DUN_DEFINED;
}

static DunOutcome binary(DunFormat format, DunWord *out, const DunWord *a, const DunWord *b,
                         float (*narrow)(float, float), double (*middle)(double, double),
                         long double (*wide)(long double, long double)) {
  DunFloatKind kind = format.kind;
  if (format.width <= 32)
    dun_float_from_double(kind, out, narrow(to_float(kind, a), to_float(kind, b)));
  else if (format.width == 64)
    *out = double_word(middle(as_double(a), as_double(b)));
  else
    from_long_double(kind, out, wide(to_long_double(kind, a), to_long_double(kind, b)));
  return DUN_DEFINED;
}

#define UNARY(name)                                                                                \
  FLOAT_OPERATION(name) { return unary(mode->in, out, a, name##f, name, name##l); }
#define BINARY(name)                                                                               \
  FLOAT_OPERATION(name) { return binary(mode->in, out, a, b, name##f, name, name##l); }

// clang-format off
UNARY(cbrt) UNARY(erf) UNARY(erfc) BINARY(pow)
UNARY(exp) UNARY(exp2) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p)
UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) BINARY(atan2)
UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh)

FLOAT_OPERATION(sin_cos) {
  dun_float_sin(mode, out, a, NULL, NULL);
  return dun_float_cos(mode, out + dun_word_count(mode->in.width), a, NULL, NULL);
}
// clang-format on

static DunOutcome reciprocal(const DunScalarMode *mode, DunWord *out, const DunWord *a) {
  DunWord one[DUN_FLOAT_WORDS];
  dun_float_from_double(mode->in.kind, one, 1);
  return dun_float_div(mode, out, one, a, NULL);
}

FLOAT_OPERATION(rsqrt) {
  DunWord root[DUN_FLOAT_WORDS];
  dun_float_sqrt(mode, root, a, NULL, NULL);
  return reciprocal(mode, out, root);
}

// By repeated squaring, in the order of compiled code.
FLOAT_OPERATION(pow_int) {
  size_t size = dun_word_count(mode->in.width);
  DunScalarMode of_count = {.in = mode->second};
  DunWord small;
  DunWord *count =
      mode->second.width <= 64 ? &small : words_allocate(dun_word_count(mode->second.width));
  dun_int_abs(&of_count, count, b, NULL, NULL);
  DunWord power[DUN_FLOAT_WORDS], square[DUN_FLOAT_WORDS];
  dun_float_from_double(mode->in.kind, power, 1);
  words_copy(square, a, size);
  for (uint32_t bit = 0, bits = dun_int_unsigned_bits(count, mode->second.width); bit < bits;
       bit++) {
    if (words_bit(count, bit)) {
      dun_float_mul(mode, out, power, square, NULL);
      words_copy(power, out, size);
    }
    dun_float_mul(mode, out, square, square, NULL);
    words_copy(square, out, size);
  }
  if (count != &small)
    dun_free(count);
  if (dun_int_is_negative(b, mode->second.width))
    return reciprocal(mode, out, power);
  words_copy(out, power, size);
  return DUN_DEFINED;
}
