// The table of float formats, and conversion into and out of each.
#include "scalar/formats.h"

// Which patterns are not numbers.
typedef enum Specials {
  IEEE,           // those with the highest exponent
  ALL_ONES_NAN,   // the highest magnitude
  MINUS_ZERO_NAN, // the sign bit alone
  FINITE,         // none
} Specials;

typedef struct Layout {
  const char *name;
  unsigned exponent_bits, fraction_bits;
  int bias;
  Specials specials;
  bool stores_one; // the leading bit of the significand is stored, above the fraction
  bool is_scale;   // a bare exponent, with no sign and no zero
} Layout;

static const Layout layouts[DUN_FLOAT_KINDS] = {
    [DUN_F4E2M1FN] = {"f4E2M1FN", 2, 1, 1, FINITE},
    [DUN_F6E2M3FN] = {"f6E2M3FN", 2, 3, 1, FINITE},
    [DUN_F6E3M2FN] = {"f6E3M2FN", 3, 2, 3, FINITE},
    [DUN_F8E5M2] = {"f8E5M2", 5, 2, 15, IEEE},
    [DUN_F8E4M3] = {"f8E4M3", 4, 3, 7, IEEE},
    [DUN_F8E4M3FN] = {"f8E4M3FN", 4, 3, 7, ALL_ONES_NAN},
    [DUN_F8E5M2FNUZ] = {"f8E5M2FNUZ", 5, 2, 16, MINUS_ZERO_NAN},
    [DUN_F8E4M3FNUZ] = {"f8E4M3FNUZ", 4, 3, 8, MINUS_ZERO_NAN},
    [DUN_F8E4M3B11FNUZ] = {"f8E4M3B11FNUZ", 4, 3, 11, MINUS_ZERO_NAN},
    [DUN_F8E3M4] = {"f8E3M4", 3, 4, 3, IEEE},
    [DUN_F8E8M0FNU] = {"f8E8M0FNU", 8, 0, 127, ALL_ONES_NAN, .is_scale = true},
    [DUN_BF16] = {"bf16", 8, 7, 127, IEEE},
    [DUN_F16] = {"f16", 5, 10, 15, IEEE},
    [DUN_TF32] = {"tf32", 8, 10, 127, IEEE},
    [DUN_F32] = {"f32", 8, 23, 127, IEEE},
    [DUN_F64] = {"f64", 11, 52, 1023, IEEE},
    [DUN_F80] = {"f80", 15, 63, 16383, IEEE, .stores_one = true},
    [DUN_F128] = {"f128", 15, 112, 16383, IEEE},
};

static unsigned exponent_place(const Layout *layout) {
  return layout->fraction_bits + layout->stores_one;
}
static unsigned width_of(const Layout *layout) {
  return exponent_place(layout) + layout->exponent_bits + !layout->is_scale;
}
static int top_exponent(const Layout *layout) { return (1 << layout->exponent_bits) - 1; }

const char *dun_float_name(DunFloatKind kind) { return layouts[kind].name; }
uint32_t dun_float_width(DunFloatKind kind) { return width_of(&layouts[kind]); }
uint32_t dun_float_precision(DunFloatKind kind) { return layouts[kind].fraction_bits + 1; }

static void keep_low_bits(DunWord *pair, unsigned bits) {
  pair[0] &= dun_low_bits(bits);
  pair[1] &= bits > 64 ? dun_low_bits(bits - 64) : 0;
}

// ---- Taking apart ----

Real dun_real_unpack(DunFloatKind kind, const DunWord *a) {
  const Layout *layout = &layouts[kind];
  unsigned width = width_of(layout), point = layout->fraction_bits, place = exponent_place(layout);
  int biased = (int)(a[place / 64] >> place % 64) & top_exponent(layout);
  Real real = {.class = DUN_NORMAL,
               .negative = !layout->is_scale && words_bit(a, width - 1),
               .exponent = -(int)point,
               .digits = {a[0], width > 64 ? a[1] : 0}};
  keep_low_bits(real.digits, point);
  bool bare = !(real.digits[0] | real.digits[1]), top = biased == top_exponent(layout);
  bool leading = layout->stores_one ? words_bit(a, point) : biased || layout->is_scale;
  if ((layout->specials == IEEE && top) || (biased && !leading)) {
    real.class = bare && leading ? DUN_INFINITE : DUN_NAN;
  } else if ((layout->specials == ALL_ONES_NAN && top && real.digits[0] == dun_low_bits(point)) ||
             (layout->specials == MINUS_ZERO_NAN && real.negative && !biased && bare)) {
    real.class = DUN_NAN;
    real.digits[0] = 0;
  } else {
    if (leading)
      words_flip(real.digits, point);
    else
      real.class = bare ? DUN_ZERO : DUN_SUBNORMAL;
    real.exponent += (biased || layout->is_scale ? biased : 1) - layout->bias;
  }
  return real;
}

DunFloatClass dun_float_class(DunFloatKind kind, const DunWord *a) {
  return dun_real_unpack(kind, a).class;
}

// ---- Putting together ----

static void encode(const Layout *layout, DunWord *out, bool negative, int biased,
                   const DunWord *fraction) {
  DunWord pair[] = {fraction[0], fraction[1]};
  unsigned place = exponent_place(layout), width = width_of(layout);
  keep_low_bits(pair, layout->fraction_bits);
  if (layout->stores_one && biased)
    words_flip(pair, layout->fraction_bits);
  if (layout->specials == MINUS_ZERO_NAN && !biased && !pair[0])
    negative = false;
  pair[place / 64] |= (DunWord)biased << place % 64;
  if (negative && !layout->is_scale)
    words_flip(pair, width - 1);
  out[0] = pair[0];
  if (width > 64)
    out[1] = pair[1];
}

static const DunWord no_bits[DUN_FLOAT_WORDS], all_bits[] = {~(DunWord)0, ~(DunWord)0};

// A quiet NaN. A format that has none gives zero.
static void encode_nan(const Layout *layout, DunWord *out, bool negative, const DunWord *payload) {
  if (layout->specials == IEEE) {
    DunWord fraction[] = {payload[0], payload[1]};
    if (!words_bit(fraction, layout->fraction_bits - 1))
      words_flip(fraction, layout->fraction_bits - 1);
    encode(layout, out, negative, top_exponent(layout), fraction);
  } else if (layout->specials == ALL_ONES_NAN) {
    encode(layout, out, negative, top_exponent(layout), all_bits);
  } else {
    *out = layout->specials == FINITE ? 0 : (DunWord)1 << (width_of(layout) - 1);
  }
}

static void encode_largest(const Layout *layout, DunWord *out, bool negative) {
  encode(layout, out, negative, top_exponent(layout) - (layout->specials == IEEE), all_bits);
  *out -= layout->specials == ALL_ONES_NAN;
}

static void encode_infinity(const Layout *layout, DunWord *out, bool negative) {
  if (layout->specials == IEEE)
    encode(layout, out, negative, top_exponent(layout), no_bits);
  else if (layout->specials == FINITE)
    encode_largest(layout, out, negative);
  else
    encode_nan(layout, out, negative, no_bits);
}

static bool shrinks(DunRounding rounding, bool negative) {
  return rounding == DUN_TOWARD_ZERO || rounding == (negative ? DUN_UPWARD : DUN_DOWNWARD);
}

bool dun_real_rounds_up(const DunWord *digits, size_t size, size_t dropped, bool negative,
                        DunRounding rounding) {
  size_t zeros = words_trailing_zeros(digits, size);
  if (zeros >= dropped || zeros == 64 * size || shrinks(rounding, negative))
    return false;
  if (rounding == DUN_UPWARD || rounding == DUN_DOWNWARD)
    return true;
  if (dropped > 64 * size || !words_bit(digits, dropped - 1))
    return false;
  return zeros + 1 < dropped || rounding == DUN_TO_NEAREST_AWAY ||
         (dropped < 64 * size && words_bit(digits, dropped));
}

static bool overflows(const Layout *layout, int biased, DunWord significand) {
  if (biased != top_exponent(layout))
    return biased > top_exponent(layout);
  return layout->specials == IEEE || (layout->specials == ALL_ONES_NAN &&
                                      !(~significand & dun_low_bits(layout->fraction_bits)));
}

bool dun_real_round(DunFloatKind kind, DunWord *out, bool negative, const DunWord *digits,
                    size_t size, int exponent, DunRounding rounding) {
  const Layout *layout = &layouts[kind];
  int bits = (int)words_bits(digits, size), point = (int)layout->fraction_bits;
  if (!bits) {
    encode(layout, out, negative, 0, no_bits);
    return !layout->is_scale && !(negative && layout->specials == MINUS_ZERO_NAN);
  }
  if (negative && layout->is_scale) {
    encode_nan(layout, out, false, no_bits);
    return false;
  }
  int biased = DUN_MAX(exponent + bits - 1 + layout->bias, layout->is_scale ? 0 : 1);
  int dropped = biased - layout->bias - point - exponent;
  DunWord kept[DUN_FLOAT_WORDS];
  if (dropped <= 0) {
    words_shift_left(kept, DUN_FLOAT_WORDS, digits, size, (size_t)-dropped);
  } else {
    words_shift_right(kept, DUN_FLOAT_WORDS, digits, size, (size_t)dropped);
    if (dun_real_rounds_up(digits, size, (size_t)dropped, negative, rounding) && !++kept[0])
      kept[1]++;
  }
  if (words_bit(kept, (size_t)point + 1))
    biased++; // rounding carried out of the significand, and left its fraction zero
  else if (!words_bit(kept, (size_t)point))
    biased = 0;
  if (overflows(layout, biased, kept[0])) {
    (shrinks(rounding, negative) ? encode_largest : encode_infinity)(layout, out, negative);
    return false;
  }
  encode(layout, out, negative, biased, kept);
  return (int)words_trailing_zeros(digits, size) >= dropped;
}

bool dun_real_pack(DunFloatKind kind, DunWord *out, const Real *real, DunRounding rounding) {
  const Layout *layout = &layouts[kind];
  if (real->class == DUN_INFINITE) {
    encode_infinity(layout, out, real->negative);
    return layout->specials == IEEE;
  }
  if (real->class != DUN_NAN)
    return dun_real_round(kind, out, real->negative, real->digits, REAL_WORDS, real->exponent,
                          rounding);
  DunWord payload[DUN_FLOAT_WORDS];
  int dropped = -real->exponent - (int)layout->fraction_bits;
  if (dropped > 0)
    words_shift_right(payload, DUN_FLOAT_WORDS, real->digits, REAL_WORDS, (size_t)dropped);
  else
    words_shift_left(payload, DUN_FLOAT_WORDS, real->digits, REAL_WORDS, (size_t)-dropped);
  encode_nan(layout, out, real->negative, payload);
  return layout->specials != FINITE &&
         (int)words_trailing_zeros(real->digits, REAL_WORDS) >= dropped;
}

// ---- Conversions ----

enum { DOUBLE_POINT = 52, DOUBLE_BIAS = 1023 };

// Between a double and a narrower format, most numbers need only their fields moved. These two take
// zero and the normal numbers that are clear of the format's top, and say no to the rest.
static bool widen_quickly(const Layout *layout, DunWord *out, DunWord a) {
  unsigned point = layout->fraction_bits, sign_place = point + layout->exponent_bits;
  DunWord magnitude = a & dun_low_bits(sign_place), biased = magnitude >> point;
  DunWord rebias = (DunWord)(DOUBLE_BIAS - layout->bias) << DOUBLE_POINT;
  *out = a ? a >> sign_place << 63 | ((magnitude << (DOUBLE_POINT - point)) + rebias) : 0;
  return !a || (biased && (int)biased < top_exponent(layout));
}

static bool narrow_quickly(const Layout *layout, DunWord *out, DunWord a, bool *exact) {
  unsigned point = layout->fraction_bits, dropped = DOUBLE_POINT - point;
  DunWord magnitude = (a << 1 >> 1) - ((DunWord)(DOUBLE_BIAS - layout->bias) << DOUBLE_POINT);
  DunWord biased = magnitude >> DOUBLE_POINT;
  DunWord nearest = (magnitude + dun_low_bits(dropped - 1) + (magnitude >> dropped & 1)) >> dropped;
  *out = a ? a >> 63 << (point + layout->exponent_bits) | nearest : 0;
  *exact = !(a & dun_low_bits(dropped));
  return !a || (biased && biased + 1 < (DunWord)top_exponent(layout));
}

static bool convert(DunFloatKind to, DunWord *out, DunFloatKind from, const DunWord *a,
                    DunRounding rounding) {
  if (to == from) {
    words_copy(out, a, dun_word_count(dun_float_width(to)));
    return true;
  }
  DunWord quick;
  bool exact = true;
  if ((to == DUN_F64 && from < DUN_F64 && !layouts[from].is_scale &&
       widen_quickly(&layouts[from], &quick, *a)) ||
      (from == DUN_F64 && to < DUN_F64 && !layouts[to].is_scale &&
       rounding == DUN_TO_NEAREST_EVEN && narrow_quickly(&layouts[to], &quick, *a, &exact))) {
    *out = quick;
    return exact;
  }
  Real real = dun_real_unpack(from, a);
  return dun_real_pack(to, out, &real, rounding);
}

bool dun_float_convert(DunFloatKind to, DunWord *out, DunFloatKind from, const DunWord *a) {
  return convert(to, out, from, a, DUN_TO_NEAREST_EVEN);
}

bool dun_float_from_double(DunFloatKind kind, DunWord *out, double value) {
  return dun_float_convert(kind, out, DUN_F64, &(DunWord){double_word(value)});
}

double dun_float_to_double(DunFloatKind kind, const DunWord *a) {
  DunWord out[DUN_FLOAT_WORDS];
  dun_float_convert(DUN_F64, out, kind, a);
  return as_double(out);
}

FLOAT_OPERATION(cast) {
  convert(mode->out.kind, out, mode->in.kind, a, (DunRounding)mode->flags);
  return DUN_DEFINED;
}

// ---- Signs ----

// Only the sign bit changes, so a NaN keeps its payload.
static DunOutcome with_sign(DunFormat format, DunWord *out, const DunWord *a, bool negative) {
  const Layout *layout = &layouts[format.kind];
  bool is_signless =
      layout->is_scale || (layout->specials == MINUS_ZERO_NAN && !(*a << (65 - format.width)));
  words_copy(out, a, dun_word_count(format.width));
  if (!is_signless && negative != words_bit(a, format.width - 1))
    words_flip(out, format.width - 1);
  return DUN_DEFINED;
}

FLOAT_OPERATION(abs) { return with_sign(mode->in, out, a, false); }
FLOAT_OPERATION(neg) { return with_sign(mode->in, out, a, !words_bit(a, mode->in.width - 1)); }
FLOAT_OPERATION(copy_sign) { return with_sign(mode->in, out, a, words_bit(b, mode->in.width - 1)); }
