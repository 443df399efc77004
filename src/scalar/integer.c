// Integer operations. Those that programs run most take one word without a loop or a call.
#include "scalar/words.h"

#define OPERATION(name)                                                                            \
  DunOutcome dun_int_##name(const DunScalarMode *mode, DunWord *out, const DunWord *a,             \
                            const DunWord *b, const DunWord *c)

// Keeps a slow path out of its caller, which then needs no stack frame.
#define SLOW __attribute__((noinline)) static

static DunOutcome poison_if(bool broken) { return broken ? DUN_POISON : DUN_DEFINED; }

static DunOutcome promised(const DunScalarMode *mode, bool signed_wrap, bool unsigned_wrap) {
  return poison_if((signed_wrap && mode->flags & DUN_NO_SIGNED_WRAP) ||
                   (unsigned_wrap && mode->flags & DUN_NO_UNSIGNED_WRAP));
}

// Whether an operation is on one word, with no promise to check.
static bool is_plain(const DunScalarMode *mode) { return mode->in.width <= 64 && !mode->flags; }

// ---- Looking ----

bool dun_int_is_zero(const DunWord *a, uint32_t width) {
  return !words_used(a, dun_word_count(width));
}
bool dun_int_is_one(const DunWord *a, uint32_t width) {
  return dun_int_unsigned_bits(a, width) == 1;
}
bool dun_int_is_negative(const DunWord *a, uint32_t width) {
  return width && words_bit(a, width - 1);
}

static uint32_t population(const DunWord *a, uint32_t width) {
  uint32_t ones = 0;
  for (size_t i = 0; i < dun_word_count(width); i++)
    ones += (uint32_t)__builtin_popcountll(a[i]);
  return ones;
}

bool dun_int_is_all_ones(const DunWord *a, uint32_t width) { return population(a, width) == width; }
bool dun_int_is_signed_min(const DunWord *a, uint32_t width) {
  return dun_int_is_negative(a, width) && population(a, width) == 1;
}
bool dun_int_is_signed_max(const DunWord *a, uint32_t width) {
  return !dun_int_is_negative(a, width) && population(a, width) + 1 == width;
}
uint32_t dun_int_unsigned_bits(const DunWord *a, uint32_t width) {
  return (uint32_t)words_bits(a, dun_word_count(width));
}

uint32_t dun_int_signed_bits(const DunWord *a, uint32_t width) {
  if (!dun_int_is_negative(a, width))
    return width ? dun_int_unsigned_bits(a, width) + 1 : 0;
  for (uint32_t i = (width + 63) / 64; i--;) {
    DunWord zeros = ~a[i] & dun_low_bits(width - 64 * i);
    if (zeros)
      return 64 * i + word_bits(zeros) + 1;
  }
  return 1;
}

void dun_int_set(DunWord *out, uint32_t width, int64_t value) {
  out[0] = (DunWord)value;
  for (size_t i = 1; i < dun_word_count(width); i++)
    out[i] = value < 0 ? ~(DunWord)0 : 0;
  words_trim(out, width);
}

void dun_int_negate(DunWord *a, uint32_t width) {
  bool carry = true;
  for (size_t i = 0; i < dun_word_count(width); i++) {
    a[i] = ~a[i] + carry;
    carry = carry && !a[i];
  }
  words_trim(a, width);
}

// ---- Comparing ----

static int order(const DunWord *a, const DunWord *b, uint32_t width, bool is_signed) {
  if (is_signed && dun_int_is_negative(a, width) != dun_int_is_negative(b, width))
    return dun_int_is_negative(a, width) ? -1 : 1;
  return words_compare(a, b, dun_word_count(width));
}

OPERATION(compare) {
  enum { LESS = 1, SAME = 2, MORE = 4, SIGNED = 8 };
  static const uint8_t holds[] = {
      [DUN_EQ] = SAME,           [DUN_NE] = LESS | MORE,
      [DUN_SLT] = SIGNED | LESS, [DUN_SLE] = SIGNED | LESS | SAME,
      [DUN_SGT] = SIGNED | MORE, [DUN_SGE] = SIGNED | MORE | SAME,
      [DUN_ULT] = LESS,          [DUN_ULE] = LESS | SAME,
      [DUN_UGT] = MORE,          [DUN_UGE] = MORE | SAME,
  };
  unsigned when = holds[mode->flags], width = mode->in.width;
  if (DUN_UNLIKELY(width > 64 || !width)) {
    *out = when >> (1 + order(a, b, width, when & SIGNED)) & 1;
    return DUN_DEFINED;
  }
  DunWord sign = (DunWord)(when / SIGNED) << (width - 1), x = *a ^ sign, y = *b ^ sign;
  *out = when >> ((x >= y) + (x > y)) & 1;
  return DUN_DEFINED;
}

static DunOutcome extreme(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                          const DunWord *b, bool is_signed, int wanted) {
  uint32_t width = mode->in.width;
  words_copy(out, order(a, b, width, is_signed) == wanted ? a : b, dun_word_count(width));
  return DUN_DEFINED;
}
OPERATION(min_signed) { return extreme(mode, out, a, b, true, -1); }
OPERATION(min_unsigned) { return extreme(mode, out, a, b, false, -1); }
OPERATION(max_signed) { return extreme(mode, out, a, b, true, 1); }
OPERATION(max_unsigned) { return extreme(mode, out, a, b, false, 1); }

// ---- Changing width ----

// Sets the bits from `first` up to the width.
static void fill_ones(DunWord *a, uint32_t first, uint32_t width) {
  for (size_t i = first / 64; i < dun_word_count(width); i++)
    a[i] |= i == first / 64 ? ~dun_low_bits(first % 64) : ~(DunWord)0;
  words_trim(a, width);
}

static void resize(DunWord *out, uint32_t to, const DunWord *a, uint32_t from, bool is_signed) {
  words_shift_right(out, dun_word_count(to), a, dun_word_count(from), 0);
  if (is_signed && dun_int_is_negative(a, from))
    fill_ones(out, from, to);
  words_trim(out, to);
}

SLOW DunOutcome cast(const DunScalarMode *mode, DunWord *out, const DunWord *a, bool is_signed) {
  uint32_t from = mode->in.width, to = mode->out.width;
  resize(out, to, a, from, is_signed);
  return promised(mode, dun_int_signed_bits(a, from) > to, dun_int_unsigned_bits(a, from) > to);
}

OPERATION(cast_signed) {
  if (!is_plain(mode) || mode->out.width > 64)
    return cast(mode, out, a, true);
  *out = (DunWord)dun_sign_extend(*a, mode->in.width) & dun_low_bits(mode->out.width);
  return DUN_DEFINED;
}

OPERATION(cast_unsigned) {
  if (!is_plain(mode) || mode->out.width > 64)
    return cast(mode, out, a, false);
  *out = *a & dun_low_bits(mode->out.width);
  return DUN_DEFINED;
}

// ---- Sums and products ----

SLOW DunOutcome sum(const DunScalarMode *mode, DunWord *out, const DunWord *a, const DunWord *b,
                    bool subtracts) {
  uint32_t width = mode->in.width;
  if (width && width <= 64) {
    *out = (subtracts ? *a - *b : *a + *b) & dun_low_bits(width);
    DunWord wraps = (*a ^ *out) & (subtracts ? *a ^ *b : ~(*a ^ *b));
    return promised(mode, wraps >> (width - 1) & 1, subtracts ? *out > *a : *out < *a);
  }
  size_t size = dun_word_count(width);
  words_copy(out, a, size);
  (subtracts ? dun_words_subtract : dun_words_add)(out, size, b, size);
  words_trim(out, width);
  bool negative = dun_int_is_negative(a, width);
  bool moves_outward = negative == (dun_int_is_negative(b, width) != subtracts);
  return promised(mode, moves_outward && negative != dun_int_is_negative(out, width),
                  words_compare(out, a, size) == (subtracts ? 1 : -1));
}

OPERATION(add) {
  if (!is_plain(mode))
    return sum(mode, out, a, b, false);
  *out = (*a + *b) & dun_low_bits(mode->in.width);
  return DUN_DEFINED;
}

OPERATION(sub) {
  if (!is_plain(mode))
    return sum(mode, out, a, b, true);
  *out = (*a - *b) & dun_low_bits(mode->in.width);
  return DUN_DEFINED;
}

OPERATION(add_with_carry) {
  DunScalarMode checked = {.in = mode->in, .flags = DUN_NO_UNSIGNED_WRAP};
  out[dun_word_count(mode->in.width)] = sum(&checked, out, a, b, false) == DUN_POISON;
  return DUN_DEFINED;
}

// Writes both halves of a product, and says whether the low one alone is too little.
static bool full_product(DunWord *low, DunWord *high, const DunWord *a, const DunWord *b,
                         uint32_t width, bool is_signed) {
  size_t size = dun_word_count(width);
  DunWord small[4], *product = size <= 2 ? small : words_allocate(2 * size);
  dun_words_multiply(product, a, size, b, size);
  resize(low, width, product, width, false);
  words_shift_right(high, size, product, 2 * size, width);
  if (product != small)
    dun_free(product);
  // A negative factor was read as 2^width too much.
  if (is_signed && dun_int_is_negative(a, width))
    dun_words_subtract(high, size, b, size);
  if (is_signed && dun_int_is_negative(b, width))
    dun_words_subtract(high, size, a, size);
  words_trim(high, width);
  return is_signed && dun_int_is_negative(low, width) ? !dun_int_is_all_ones(high, width)
                                                      : !dun_int_is_zero(high, width);
}

SLOW DunOutcome product(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                        const DunWord *b) {
  uint32_t width = mode->in.width;
  if (width <= 64) {
    int64_t as_signed;
    bool signed_wrap =
        __builtin_mul_overflow(dun_sign_extend(*a, width), dun_sign_extend(*b, width), &as_signed);
    bool unsigned_wrap = __builtin_mul_overflow(*a, *b, out) || *out > dun_low_bits(width);
    *out &= dun_low_bits(width);
    return promised(mode, signed_wrap || as_signed != dun_sign_extend(*out, width), unsigned_wrap);
  }
  DunWord small[2], *high = width <= 128 ? small : words_allocate(dun_word_count(width));
  bool signed_wrap = mode->flags & DUN_NO_SIGNED_WRAP && full_product(out, high, a, b, width, true);
  bool unsigned_wrap =
      mode->flags != DUN_NO_SIGNED_WRAP && full_product(out, high, a, b, width, false);
  if (high != small)
    dun_free(high);
  return promised(mode, signed_wrap, unsigned_wrap);
}

OPERATION(mul) {
  if (!is_plain(mode))
    return product(mode, out, a, b);
  *out = *a * *b & dun_low_bits(mode->in.width);
  return DUN_DEFINED;
}

OPERATION(mul_wide_signed) {
  full_product(out, out + dun_word_count(mode->in.width), a, b, mode->in.width, true);
  return DUN_DEFINED;
}

OPERATION(mul_wide_unsigned) {
  full_product(out, out + dun_word_count(mode->in.width), a, b, mode->in.width, false);
  return DUN_DEFINED;
}

OPERATION(pow) {
  uint32_t width = mode->in.width;
  if (dun_int_is_negative(b, width)) { // one over a power, rounded toward zero
    if (dun_int_is_all_ones(a, width))
      dun_int_set(out, width, *b & 1 ? -1 : 1);
    else
      dun_int_set(out, width, dun_int_is_one(a, width));
    return dun_int_is_zero(a, width) ? DUN_UNDEFINED : DUN_DEFINED;
  }
  uint32_t bits = dun_int_unsigned_bits(b, width);
  if ((uint64_t)bits * width > DUN_MAX_POWER_WORK)
    return DUN_TOO_LARGE;
  DunScalarMode plain = {.in = mode->in};
  DunWord small[2], *square = width <= 128 ? small : words_allocate(dun_word_count(width));
  dun_int_set(out, width, 1);
  for (uint32_t bit = bits; bit--;) {
    dun_int_mul(&plain, square, out, out, NULL);
    if (words_bit(b, bit))
      dun_int_mul(&plain, out, square, a, NULL);
    else
      words_copy(out, square, dun_word_count(width));
  }
  if (square != small)
    dun_free(square);
  return DUN_DEFINED;
}

// ---- Quotients ----

typedef enum Division { TRUNCATED, CEILING, FLOOR, REMAINDER } Division;

// Divides magnitudes. `out` takes the quotient or the remainder; true if there is a remainder.
SLOW bool divide_wide(DunWord *out, const DunWord *a, const DunWord *b, uint32_t width,
                      bool is_signed, Division kind) {
  size_t size = dun_word_count(width);
  DunWord *rest = words_allocate(3 * size), *divisor = rest + size, *quotient = divisor + size;
  DunScalarMode mode = {.in.width = width, .out.width = width};
  DunScalarOp *magnitude = is_signed ? dun_int_abs : dun_int_cast_unsigned;
  magnitude(&mode, rest, a, NULL, NULL);
  magnitude(&mode, divisor, b, NULL, NULL);
  dun_words_divide(quotient, rest, size, divisor, size);
  words_copy(out, kind == REMAINDER ? rest : quotient, size);
  bool inexact = words_used(rest, size);
  dun_free(rest);
  return inexact;
}

SLOW DunOutcome divide_any(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                           const DunWord *b, bool is_signed, Division kind) {
  uint32_t width = mode->in.width;
  if (dun_int_is_zero(b, width))
    return DUN_UNDEFINED;
  bool a_negative = is_signed && dun_int_is_negative(a, width);
  bool b_negative = is_signed && dun_int_is_negative(b, width);
  bool negative = a_negative != (b_negative && kind != REMAINDER), inexact;
  if (width <= 64) {
    DunWord x = a_negative ? -*a & dun_low_bits(width) : *a;
    DunWord y = b_negative ? -*b & dun_low_bits(width) : *b;
    *out = kind == REMAINDER ? x % y : x / y;
    inexact = x % y;
  } else {
    inexact = divide_wide(out, a, b, width, is_signed, kind);
  }
  if (inexact && kind == (negative ? FLOOR : CEILING))
    words_increment(out, dun_word_count(width));
  if (negative)
    dun_int_negate(out, width);
  else if (is_signed && dun_int_is_negative(out, width))
    return DUN_UNDEFINED; // the least value, over -1
  return poison_if(inexact && kind != REMAINDER && mode->flags & DUN_EXACT);
}

static inline DunOutcome divide(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                                const DunWord *b, bool is_signed, Division kind) {
  if (!is_plain(mode) || !*b || kind == CEILING || (is_signed && (*a | *b) >> (mode->in.width - 1)))
    return divide_any(mode, out, a, b, is_signed, kind);
  *out = kind == REMAINDER ? *a % *b : *a / *b;
  return DUN_DEFINED;
}
OPERATION(div_signed) { return divide(mode, out, a, b, true, TRUNCATED); }
OPERATION(div_unsigned) { return divide(mode, out, a, b, false, TRUNCATED); }
OPERATION(rem_signed) { return divide(mode, out, a, b, true, REMAINDER); }
OPERATION(rem_unsigned) { return divide(mode, out, a, b, false, REMAINDER); }
OPERATION(ceil_div_signed) { return divide(mode, out, a, b, true, CEILING); }
OPERATION(ceil_div_unsigned) { return divide(mode, out, a, b, false, CEILING); }
OPERATION(floor_div_signed) { return divide(mode, out, a, b, true, FLOOR); }

OPERATION(abs) {
  words_copy(out, a, dun_word_count(mode->in.width));
  if (dun_int_is_negative(a, mode->in.width))
    dun_int_negate(out, mode->in.width);
  return DUN_DEFINED;
}

// ---- Bits ----

OPERATION(and) {
  for (size_t i = dun_word_count(mode->in.width); i--;)
    out[i] = a[i] & b[i];
  return DUN_DEFINED;
}

OPERATION(or) {
  for (size_t i = dun_word_count(mode->in.width); i--;)
    out[i] = a[i] | b[i];
  return DUN_DEFINED;
}

OPERATION(xor) {
  for (size_t i = dun_word_count(mode->in.width); i--;)
    out[i] = a[i] ^ b[i];
  return DUN_DEFINED;
}

// The count of a shift, which is held to the width.
static uint32_t shift_count(const DunWord *b, uint32_t width) {
  return words_used(b, dun_word_count(width)) > 1 || *b > width ? width : (uint32_t)*b;
}

SLOW DunOutcome shift_left(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                           const DunWord *b) {
  uint32_t width = mode->in.width, count = shift_count(b, width);
  words_shift_left(out, dun_word_count(width), a, dun_word_count(width), count);
  words_trim(out, width);
  if (count == width)
    return DUN_POISON;
  return promised(mode, dun_int_signed_bits(a, width) + count > width,
                  dun_int_unsigned_bits(a, width) + count > width);
}

SLOW DunOutcome shift_right(const DunScalarMode *mode, DunWord *out, const DunWord *a,
                            const DunWord *b, bool is_signed) {
  uint32_t width = mode->in.width, count = shift_count(b, width);
  size_t size = dun_word_count(width);
  words_shift_right(out, size, a, size, count);
  if (is_signed && dun_int_is_negative(a, width))
    fill_ones(out, width - count, width);
  return poison_if(count == width ||
                   (mode->flags & DUN_EXACT && words_trailing_zeros(a, size) < count));
}

OPERATION(shl) {
  if (!is_plain(mode) || *b >= mode->in.width)
    return shift_left(mode, out, a, b);
  *out = *a << *b & dun_low_bits(mode->in.width);
  return DUN_DEFINED;
}

OPERATION(shr_signed) {
  if (!is_plain(mode) || *b >= mode->in.width)
    return shift_right(mode, out, a, b, true);
  *out = (DunWord)(dun_sign_extend(*a, mode->in.width) >> *b) & dun_low_bits(mode->in.width);
  return DUN_DEFINED;
}

OPERATION(shr_unsigned) {
  if (!is_plain(mode) || *b >= mode->in.width)
    return shift_right(mode, out, a, b, false);
  *out = *a >> *b;
  return DUN_DEFINED;
}

static DunOutcome give_count(const DunScalarMode *mode, DunWord *out, size_t count) {
  dun_int_set(out, mode->in.width, (int64_t)DUN_MIN(count, mode->in.width));
  return DUN_DEFINED;
}
OPERATION(population) { return give_count(mode, out, population(a, mode->in.width)); }
OPERATION(leading_zeros) {
  return give_count(mode, out, mode->in.width - dun_int_unsigned_bits(a, mode->in.width));
}
OPERATION(trailing_zeros) {
  return give_count(mode, out, words_trailing_zeros(a, dun_word_count(mode->in.width)));
}
