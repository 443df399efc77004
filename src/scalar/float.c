// Correctly rounded float operations. The hardware does what it can. The rest is worked out exactly
// and then rounded, as is any NaN, whose bits would otherwise depend on the machine.
#include "scalar/formats.h"

#include <math.h>

// ---- Exact arithmetic ----

static const Real not_a_number = {.class = DUN_NAN};

static int bits_of(const Real *x) { return (int)words_bits(x->digits, REAL_WORDS); }
static bool is_special(const Real *x) { return x->class == DUN_INFINITE || x->class == DUN_NAN; }

// Rewrites a number with another exponent. Bits that fall off the end leave the lowest set.
static void align(Real *x, int exponent) {
  int shift = exponent - x->exponent;
  if (shift <= 0) {
    words_shift_left(x->digits, REAL_WORDS, x->digits, REAL_WORDS, (size_t)-shift);
  } else if (bits_of(x)) {
    bool lost = (int)words_trailing_zeros(x->digits, REAL_WORDS) < shift;
    words_shift_right(x->digits, REAL_WORDS, x->digits, REAL_WORDS, (size_t)shift);
    x->digits[0] |= lost;
  }
  x->exponent = exponent;
}

static int top_of(const Real *x) { return x->exponent + bits_of(x); }

// Gives both one exponent, as low as leaves room for a carry.
static void align_both(Real *x, Real *y) {
  int top = !bits_of(x) ? top_of(y) : !bits_of(y) ? top_of(x) : DUN_MAX(top_of(x), top_of(y));
  align(x, top - (REAL_BITS - 1));
  align(y, top - (REAL_BITS - 1));
}

static Real real_add(Real x, Real y) {
  if (x.class == DUN_NAN || y.class == DUN_NAN)
    return x.class == DUN_NAN ? x : y;
  if (x.class == DUN_INFINITE)
    return y.class == DUN_INFINITE && x.negative != y.negative ? not_a_number : x;
  if (y.class == DUN_INFINITE)
    return y;
  align_both(&x, &y);
  int order = words_compare(x.digits, y.digits, REAL_WORDS);
  Real *large = order < 0 ? &y : &x, *small = order < 0 ? &x : &y;
  bool cancels = x.negative != y.negative;
  (cancels ? dun_words_subtract : dun_words_add)(large->digits, REAL_WORDS, small->digits,
                                                 REAL_WORDS);
  if (cancels && !order)
    large->negative = false;
  return *large;
}

static Real real_subtract(Real x, Real y) {
  y.negative ^= y.class != DUN_NAN;
  return real_add(x, y);
}

static Real real_multiply(Real x, Real y) {
  if (x.class == DUN_NAN || y.class == DUN_NAN)
    return x.class == DUN_NAN ? x : y;
  Real product = {DUN_NORMAL, x.negative != y.negative, x.exponent + y.exponent};
  if (x.class == DUN_INFINITE || y.class == DUN_INFINITE) {
    product.class = DUN_INFINITE;
    return x.class == DUN_ZERO || y.class == DUN_ZERO ? not_a_number : product;
  }
  dun_words_multiply(product.digits, x.digits, DUN_FLOAT_WORDS, y.digits, DUN_FLOAT_WORDS);
  return product;
}

static Real real_divide(Real x, Real y) {
  if (x.class == DUN_NAN || y.class == DUN_NAN)
    return x.class == DUN_NAN ? x : y;
  if (x.class == y.class && (x.class == DUN_ZERO || x.class == DUN_INFINITE))
    return not_a_number;
  Real quotient = {DUN_NORMAL, x.negative != y.negative};
  if (x.class == DUN_INFINITE || y.class == DUN_ZERO) {
    quotient.class = DUN_INFINITE;
  } else if (y.class != DUN_INFINITE) {
    align(&x, top_of(&x) - 256);
    dun_words_divide(quotient.digits, x.digits, REAL_WORDS, y.digits, REAL_WORDS);
    quotient.digits[0] |= bits_of(&x) != 0;
    quotient.exponent = x.exponent - y.exponent;
  }
  return quotient;
}

static Real real_remainder(Real x, Real y) {
  if (x.class == DUN_NAN || y.class == DUN_NAN)
    return x.class == DUN_NAN ? x : y;
  if (x.class == DUN_INFINITE || y.class == DUN_ZERO)
    return not_a_number;
  if (y.class == DUN_INFINITE || x.class == DUN_ZERO || top_of(&x) < top_of(&y))
    return x;
  align(&y, DUN_MIN(x.exponent, y.exponent));
  do { // the dividend may be thousands of bits long, so it is brought down in parts
    DunWord quotient[REAL_WORDS];
    align(&x, DUN_MAX(y.exponent, x.exponent - 256));
    dun_words_divide(quotient, x.digits, REAL_WORDS, y.digits, REAL_WORDS);
  } while (x.exponent > y.exponent);
  return x;
}

// One bit of the root at a time, as by hand.
static Real real_root(Real x) {
  if (x.class == DUN_NAN || x.class == DUN_ZERO || (x.class == DUN_INFINITE && !x.negative))
    return x;
  if (x.negative)
    return not_a_number;
  enum { TOP = 240 };
  int exponent = top_of(&x) - TOP;
  align(&x, exponent - (exponent % 2 != 0));
  Real root = {DUN_NORMAL, false, x.exponent / 2};
  for (int bit = TOP; bit >= 0; bit -= 2) {
    words_flip(root.digits, (size_t)bit);
    bool fits = words_compare(x.digits, root.digits, REAL_WORDS) >= 0;
    if (fits)
      dun_words_subtract(x.digits, REAL_WORDS, root.digits, REAL_WORDS);
    words_flip(root.digits, (size_t)bit);
    words_shift_right(root.digits, REAL_WORDS, root.digits, REAL_WORDS, 1);
    if (fits)
      words_flip(root.digits, (size_t)bit);
  }
  root.digits[0] |= bits_of(&x) != 0;
  return root;
}

static Real real_integral(Real x, DunRounding rounding) {
  if (is_special(&x) || x.exponent >= 0)
    return x;
  bool up = dun_real_rounds_up(x.digits, REAL_WORDS, (size_t)-x.exponent, x.negative, rounding);
  words_shift_right(x.digits, REAL_WORDS, x.digits, REAL_WORDS, (size_t)-x.exponent);
  if (up)
    words_increment(x.digits, REAL_WORDS);
  x.exponent = 0;
  return x;
}

// ---- Rounded arithmetic ----

static Real operand(const DunScalarMode *mode, const DunWord *a) {
  return dun_real_unpack(mode->in.kind, a);
}

static DunOutcome rounded(const DunScalarMode *mode, DunWord *out, Real exact) {
  dun_real_pack(mode->in.kind, out, &exact, DUN_TO_NEAREST_EVEN);
  return DUN_DEFINED;
}

// A double holds every number of a format of at most 64 bits.
static double double_of(DunFloatKind kind, const DunWord *a) {
  return kind == DUN_F32   ? as_float(a)
         : kind == DUN_F64 ? as_double(a)
                           : dun_float_to_double(kind, a);
}

// These take the hardware's result, unless it is a NaN.
static bool take_float(DunWord *out, float value) {
  *out = float_word(value);
  return !isnan(value);
}
static bool take_double(DunWord *out, double value) {
  *out = double_word(value);
  return !isnan(value);
}

__attribute__((noinline)) static DunOutcome in_software(const DunScalarMode *mode, DunWord *out,
                                                        const DunWord *a, const DunWord *b,
                                                        double (*hardware)(double, double),
                                                        Real (*exact)(Real, Real)) {
  DunFloatKind kind = mode->in.kind;
  if (kind < DUN_F32) { // a double has over twice the digits, so rounding twice does no harm
    double value = hardware(dun_float_to_double(kind, a), dun_float_to_double(kind, b));
    if (!isnan(value)) {
      dun_float_from_double(kind, out, value);
      return DUN_DEFINED;
    }
  }
  return rounded(mode, out, exact(operand(mode, a), operand(mode, b)));
}

#define ARITHMETIC(name, sign, exact)                                                              \
  static double double_##name(double x, double y) { return x sign y; }                             \
  FLOAT_OPERATION(name) {                                                                          \
    if ((mode->in.kind == DUN_F32 && take_float(out, as_float(a) sign as_float(b))) ||             \
        (mode->in.kind == DUN_F64 && take_double(out, as_double(a) sign as_double(b))))            \
      return DUN_DEFINED;                                                                          \
    return in_software(mode, out, a, b, double_##name, exact);                                     \
  }
ARITHMETIC(add, +, real_add)
ARITHMETIC(sub, -, real_subtract)
ARITHMETIC(mul, *, real_multiply)
ARITHMETIC(div, /, real_divide)

FLOAT_OPERATION(rem) {
  if ((mode->in.kind == DUN_F32 && take_float(out, fmodf(as_float(a), as_float(b)))) ||
      (mode->in.kind == DUN_F64 && take_double(out, fmod(as_double(a), as_double(b)))))
    return DUN_DEFINED;
  return in_software(mode, out, a, b, fmod, real_remainder);
}

FLOAT_OPERATION(fma) {
  if ((mode->in.kind == DUN_F32 && take_float(out, fmaf(as_float(a), as_float(b), as_float(c)))) ||
      (mode->in.kind == DUN_F64 && take_double(out, fma(as_double(a), as_double(b), as_double(c)))))
    return DUN_DEFINED;
  Real product = real_multiply(operand(mode, a), operand(mode, b));
  return rounded(mode, out, real_add(product, operand(mode, c)));
}

FLOAT_OPERATION(sqrt) {
  if ((mode->in.kind == DUN_F32 && take_float(out, sqrtf(as_float(a)))) ||
      (mode->in.kind == DUN_F64 && take_double(out, sqrt(as_double(a)))))
    return DUN_DEFINED;
  return rounded(mode, out, real_root(operand(mode, a)));
}

static DunOutcome integral(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                           DunRounding rounding, double (*hardware)(double)) {
  if ((mode->in.kind == DUN_F32 && take_float(out, (float)hardware(as_float(a)))) ||
      (mode->in.kind == DUN_F64 && take_double(out, hardware(as_double(a)))))
    return DUN_DEFINED;
  return rounded(mode, out, real_integral(operand(mode, a), rounding));
}
FLOAT_OPERATION(ceil) { return integral(mode, out, a, DUN_UPWARD, ceil); }
FLOAT_OPERATION(floor) { return integral(mode, out, a, DUN_DOWNWARD, floor); }
FLOAT_OPERATION(trunc) { return integral(mode, out, a, DUN_TOWARD_ZERO, trunc); }
FLOAT_OPERATION(round) { return integral(mode, out, a, DUN_TO_NEAREST_AWAY, round); }
FLOAT_OPERATION(round_even) { return integral(mode, out, a, DUN_TO_NEAREST_EVEN, nearbyint); }

// ---- Comparing ----

enum { LESS = 1, SAME = 2, MORE = 4, UNORDERED = 8 };

static unsigned relation(const DunScalarMode *mode, const DunWord *a, const DunWord *b) {
  if (mode->in.width <= 64) {
    double x = double_of(mode->in.kind, a), y = double_of(mode->in.kind, b);
    return x < y ? LESS : x > y ? MORE : x == y ? SAME : UNORDERED;
  }
  Real x = operand(mode, a), y = operand(mode, b), difference = real_subtract(x, y);
  if (difference.class == DUN_NAN)
    return x.class == DUN_NAN || y.class == DUN_NAN ? UNORDERED : SAME;
  if (difference.class != DUN_INFINITE && !bits_of(&difference))
    return SAME;
  return difference.negative ? LESS : MORE;
}

FLOAT_OPERATION(compare) {
  // From DUN_F_UEQ to DUN_F_UNE, the predicates are the ordered ones over again.
  static const uint8_t ordered[] = {
      [DUN_F_OEQ] = SAME,
      [DUN_F_OGT] = MORE,
      [DUN_F_OGE] = MORE | SAME,
      [DUN_F_OLT] = LESS,
      [DUN_F_OLE] = LESS | SAME,
      [DUN_F_ONE] = LESS | MORE,
      [DUN_F_ORD] = LESS | SAME | MORE,
  };
  unsigned predicate = mode->flags;
  unsigned holds = predicate <= DUN_F_ORD    ? ordered[predicate]
                   : predicate == DUN_F_UNO  ? UNORDERED
                   : predicate == DUN_F_TRUE ? UNORDERED | ordered[DUN_F_ORD]
                                             : UNORDERED | ordered[predicate - DUN_F_ORD];
  *out = (holds & relation(mode, a, b)) != 0;
  return DUN_DEFINED;
}

// Minus zero counts as less than zero.
static DunOutcome extreme(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                          const DunWord *b, unsigned wanted, bool nan_wins) {
  unsigned found = relation(mode, a, b);
  if (found == UNORDERED) {
    Real x = operand(mode, a);
    return rounded(mode, out, (x.class == DUN_NAN) == nan_wins ? x : operand(mode, b));
  }
  if (found == SAME)
    found = dun_int_is_negative(a, mode->in.width) ? LESS : MORE;
  words_copy(out, found == wanted ? a : b, dun_word_count(mode->in.width));
  return DUN_DEFINED;
}
FLOAT_OPERATION(minimum) { return extreme(mode, out, a, b, LESS, true); }
FLOAT_OPERATION(maximum) { return extreme(mode, out, a, b, MORE, true); }
FLOAT_OPERATION(min_number) { return extreme(mode, out, a, b, LESS, false); }
FLOAT_OPERATION(max_number) { return extreme(mode, out, a, b, MORE, false); }

FLOAT_OPERATION(clamp) {
  DunWord capped[DUN_FLOAT_WORDS];
  dun_float_minimum(mode, capped, a, c, NULL);
  dun_float_maximum(mode, out, capped, b, NULL);
  return relation(mode, b, c) == MORE ? DUN_POISON : DUN_DEFINED;
}

static DunOutcome is_among(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                           DunFloatClass first, DunFloatClass last) {
  DunFloatClass class = dun_float_class(mode->in.kind, a);
  *out = first <= class && class <= last;
  return DUN_DEFINED;
}
FLOAT_OPERATION(is_nan) { return is_among(mode, out, a, DUN_NAN, DUN_NAN); }
FLOAT_OPERATION(is_infinite) { return is_among(mode, out, a, DUN_INFINITE, DUN_INFINITE); }
FLOAT_OPERATION(is_finite) { return is_among(mode, out, a, DUN_ZERO, DUN_NORMAL); }
FLOAT_OPERATION(is_normal) { return is_among(mode, out, a, DUN_NORMAL, DUN_NORMAL); }

// ---- To and from integers ----

static DunOutcome from_integer(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                               bool is_signed) {
  uint32_t width = mode->in.width;
  size_t size = dun_word_count(width);
  bool negative = is_signed && dun_int_is_negative(a, width);
  DunWord small, *magnitude = size == 1 ? &small : words_allocate(size);
  words_copy(magnitude, a, size);
  if (negative)
    dun_int_negate(magnitude, width);
  if (size == 1 && mode->out.kind == DUN_F32)
    *out = float_word(negative ? -(float)small : (float)small);
  else if (size == 1 && mode->out.kind == DUN_F64)
    *out = double_word(negative ? -(double)small : (double)small);
  else
    dun_real_round(mode->out.kind, out, negative, magnitude, size, 0, DUN_TO_NEAREST_EVEN);
  if (size > 1)
    dun_free(magnitude);
  return DUN_DEFINED;
}
FLOAT_OPERATION(from_signed) { return from_integer(mode, out, a, true); }
FLOAT_OPERATION(from_unsigned) { return from_integer(mode, out, a, false); }

static DunOutcome to_integer(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                             bool is_signed) {
  uint32_t width = mode->out.width;
  if (mode->in.width <= 64 && width && width <= 64) {
    double value = double_of(mode->in.kind, a), limit = (double)((DunWord)1 << (width - 1));
    if (value < limit && (value > -1 || (is_signed && value > -limit))) {
      *out = (DunWord)(int64_t)value & dun_low_bits(width);
      return DUN_DEFINED;
    }
  }
  Real x = real_integral(operand(mode, a), DUN_TOWARD_ZERO);
  dun_int_set(out, width, 0);
  if (is_special(&x))
    return DUN_POISON;
  if (!bits_of(&x))
    return DUN_DEFINED;
  if (top_of(&x) > (int)width || (x.negative && !is_signed))
    return DUN_POISON;
  words_shift_left(out, dun_word_count(width), x.digits, REAL_WORDS, (size_t)x.exponent);
  if (x.negative)
    dun_int_negate(out, width);
  return is_signed && dun_int_is_negative(out, width) != x.negative ? DUN_POISON : DUN_DEFINED;
}
FLOAT_OPERATION(to_signed) { return to_integer(mode, out, a, true); }
FLOAT_OPERATION(to_unsigned) { return to_integer(mode, out, a, false); }
