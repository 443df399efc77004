// Floats to and from decimal text. Both ways are exact, and for everyday magnitudes both come to a
// few word products, since a power of ten is a power of five and a shift.
#include "scalar/formats.h"

#include <stdlib.h>

// ---- Scaling ----

// Room for an f128 significand times five to the power of its lowest exponent.
enum { NATURAL_WORDS = 608 };

typedef struct Natural {
  size_t size;
  DunWord words[NATURAL_WORDS];
} Natural;

enum { MOST_FIVES = 27, MOST_TENS = 19 }; // that a word holds
// clang-format off
static const DunWord fives[MOST_FIVES + 1] = {
  1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625,
  1220703125, 6103515625, 30517578125, 152587890625, 762939453125, 3814697265625, 19073486328125,
  95367431640625, 476837158203125, 2384185791015625, 11920928955078125, 59604644775390625,
  298023223876953125, 1490116119384765625, 7450580596923828125,
};
// clang-format on

static void set(Natural *n, DunWord low, DunWord high) {
  n->words[0] = low;
  n->words[1] = high;
  n->size = high ? 2 : 1;
}

static int bits_of(const Natural *n) { return (int)words_bits(n->words, n->size); }

static void multiply_add(Natural *n, DunWord factor, DunWord addend) {
  DunWord carry = words_scale(n->words, n->size, factor, addend);
  if (carry)
    n->words[n->size++] = carry;
}

// Multiplies by 5^five * 2^two, rounding down. True if a division by five left a remainder.
static inline bool scale(Natural *n, int five, int two) {
  bool lost = false;
  for (int left = five; left > 0; left -= MOST_FIVES)
    multiply_add(n, fives[DUN_MIN(left, MOST_FIVES)], 0);
  if (two) {
    size_t size = (size_t)DUN_MAX(bits_of(n) + two + 63, 64) / 64;
    if (two > 0)
      words_shift_left(n->words, size, n->words, n->size, (size_t)two);
    else
      words_shift_right(n->words, size, n->words, n->size, (size_t)-two);
    n->size = size;
  }
  for (int left = -five; left > 0; left -= MOST_FIVES) {
    lost |= words_divide_small(n->words, n->size, fives[DUN_MIN(left, MOST_FIVES)]) != 0;
    n->size -= n->size > 1 && !n->words[n->size - 1];
  }
  return lost;
}

// Rounds n * 10^exponent to a format, and destroys `n`.
static void round_decimal(DunFloatKind kind, DunWord *out, bool negative, Natural *n,
                          int exponent) {
  int shift = 0; // enough that the quotient keeps bits to round by; a five is under 7/3 bits
  if (exponent < 0)
    shift = DUN_MAX((int)dun_float_precision(kind) + 4 - exponent * 7 / 3 - bits_of(n), 0);
  bool lost = scale(n, exponent, shift);
  n->words[0] |= lost;
  dun_real_round(kind, out, negative, n->words, n->size, exponent - shift, DUN_TO_NEAREST_EVEN);
}

// When both factors are doubles, one hardware operation rounds correctly.
enum { EXACT_TENS = 22 };
static bool is_quick(DunWord digits, int64_t exponent) {
  return digits >> 53 == 0 && exponent >= -EXACT_TENS && exponent <= EXACT_TENS;
}
static double quick_double(DunWord digits, int exponent) {
  double power = (double)(int64_t)fives[abs(exponent)] * (1 << abs(exponent));
  return exponent < 0 ? (double)(int64_t)digits / power : (double)(int64_t)digits * power;
}

// ---- Reading ----

// No tie between two doubles has more digits, so later ones matter only by not being zero.
enum { DECIDING_DIGITS = 800, DOUBLE_DECADES = 330 };

static int64_t read_exponent(const char *next, const char *end) {
  bool negative = next < end && *next == '-';
  int64_t value = 0;
  for (; next < end; next++)
    if (*next >= '0' && value < INT64_MAX / 100)
      value = value * 10 + (*next - '0');
  return negative ? -value : value;
}

double dun_double_read(DunText literal) {
  const char *next = literal.data, *end = next + literal.size;
  Natural n;
  set(&n, 0, 0);
  int64_t exponent = 0;
  int count = 0;
  bool in_fraction = false, has_tail = false;
  for (; next < end && *next <= '9'; next++) {
    if (*next == '.') {
      in_fraction = true;
      continue;
    }
    DunWord digit = (DunWord)(*next - '0');
    exponent -= in_fraction;
    if (count < MOST_TENS) {
      n.words[0] = n.words[0] * 10 + digit;
      count += n.words[0] != 0;
    } else if (count < DECIDING_DIGITS) {
      multiply_add(&n, 10, digit);
      count++;
    } else {
      has_tail |= digit != 0;
      exponent++;
    }
  }
  if (next < end)
    exponent += read_exponent(next + 1, end);
  if (has_tail) {
    multiply_add(&n, 10, 1);
    exponent--;
  }
  if (n.size == 1 && is_quick(n.words[0], exponent))
    return quick_double(n.words[0], (int)exponent);
  exponent = DUN_MAX(DUN_MIN(exponent, DOUBLE_DECADES), -DOUBLE_DECADES - count - 1);
  DunWord out[DUN_FLOAT_WORDS];
  round_decimal(DUN_F64, out, false, &n, (int)exponent);
  return as_double(out);
}

// ---- Choosing digits ----

enum { SHORT_DIGITS = 6, MOST_ZEROS = 3, DECIMAL_ROOM = 160 };

// The number digits * 10^exponent, with no trailing zero.
typedef struct Decimal {
  char *digits;
  int count, exponent;
  char room[DECIMAL_ROOM];
} Decimal;

// An odd number times a power of two, and the bit length of its whole decimal expansion.
typedef struct Binary {
  DunWord digits[DUN_FLOAT_WORDS];
  int exponent, expanded_bits;
} Binary;

static Binary binary_of(const Real *real) {
  Binary x;
  size_t zeros = words_trailing_zeros(real->digits, DUN_FLOAT_WORDS);
  words_shift_right(x.digits, DUN_FLOAT_WORDS, real->digits, DUN_FLOAT_WORDS, zeros);
  x.exponent = real->exponent + (int)zeros;
  Natural n;
  set(&n, x.digits[0], x.digits[1]);
  scale(&n, DUN_MAX(-x.exponent, 0), 0);
  x.expanded_bits = bits_of(&n) + DUN_MAX(x.exponent, 0);
  return x;
}

static void spell(Decimal *decimal, Natural *n) {
  char *end = decimal->room + DECIMAL_ROOM, *next = end;
  while (n->size > 1) {
    DunWord part = words_divide_small(n->words, n->size, fives[MOST_TENS] << MOST_TENS);
    n->size = words_used(n->words, n->size);
    for (int i = 0; i < MOST_TENS; i++, part /= 10)
      *--next = (char)('0' + part % 10);
  }
  DunWord part = n->words[0];
  for (; part >= 100; part /= 100) {
    unsigned pair = (unsigned)(part % 100);
    *--next = (char)('0' + pair % 10);
    *--next = (char)('0' + pair / 10);
  }
  do
    *--next = (char)('0' + part % 10);
  while (part /= 10);
  decimal->digits = next;
  decimal->count = (int)(end - next);
}

// MLIR's digits are not always the nearest. It first cuts the expansion down, by an estimate from
// its bit length (59/196 is just under log10(2)), and only then rounds half up if any are spare.
static void choose_digits(Decimal *decimal, const Binary *x, int precision) {
  int spare_bits = x->expanded_bits - (precision * 196 + 58) / 59;
  int exponent = DUN_MIN(x->exponent, 0) + DUN_MAX(spare_bits, 0) * 59 / 196;
  Natural n;
  set(&n, x->digits[0], x->digits[1]);
  scale(&n, -exponent, x->exponent - exponent);
  spell(decimal, &n);
  char *digits = decimal->digits;
  int count = DUN_MIN(decimal->count, precision);
  if (count < decimal->count && digits[count] >= '5') {
    while (count && digits[count - 1] == '9')
      count--;
    if (count) {
      digits[count - 1]++;
    } else {
      digits[count++] = '1';
      exponent++;
    }
  }
  while (digits[count - 1] == '0')
    count--;
  decimal->exponent = exponent + decimal->count - count;
  decimal->count = count;
}

static bool reads_back(const Decimal *decimal, DunFloatKind kind, const DunWord *a, bool negative) {
  DunWord digits = 0, out[DUN_FLOAT_WORDS];
  for (int i = 0; i < decimal->count; i++)
    digits = digits * 10 + (DunWord)(decimal->digits[i] - '0');
  if ((kind == DUN_F32 || kind == DUN_F64) && is_quick(digits, decimal->exponent)) {
    double value = (negative ? -1 : 1) * quick_double(digits, decimal->exponent);
    return *a == (kind == DUN_F32 ? float_word((float)value) : double_word(value));
  }
  Natural n;
  set(&n, digits, 0);
  round_decimal(kind, out, negative, &n, decimal->exponent);
  return !words_compare(out, a, dun_word_count(dun_float_width(kind)));
}

// ---- Writing ----

// Enough to tell any two numbers of the format apart.
static int long_digits(DunFloatKind kind) { return 2 + (int)dun_float_precision(kind) * 59 / 196; }

static char *write_digits(char *next, const char *digits, int count) {
  memcpy(next, digits, (size_t)count);
  return next + count;
}

static char *write_zeros(char *next, int count) {
  for (; count > 0; count--)
    *next++ = '0';
  return next;
}

// With `places`, it is padded to as many after the point, and to two digits of exponent.
static char *write_scientific(char *next, const Decimal *decimal, int places) {
  int exponent = decimal->exponent + decimal->count - 1, size = abs(exponent);
  *next++ = decimal->digits[0];
  *next++ = '.';
  next = write_digits(next, decimal->digits + 1, decimal->count - 1);
  next = write_zeros(next, DUN_MAX(places, 1) - (decimal->count - 1));
  *next++ = places ? 'e' : 'E';
  *next++ = exponent < 0 ? '-' : '+';
  if (size >= 1000)
    *next++ = (char)('0' + size / 1000);
  if (size >= 100)
    *next++ = (char)('0' + size / 100 % 10);
  if (size >= 10 || places)
    *next++ = (char)('0' + size / 10 % 10);
  *next++ = (char)('0' + size % 10);
  return next;
}

// NULL for a whole number that would be written with no point, and so read as an integer.
static char *write_long(char *next, const Decimal *decimal, int precision) {
  int whole = decimal->exponent + decimal->count;
  if (decimal->exponent > MOST_ZEROS || whole > precision || whole <= -MOST_ZEROS)
    return write_scientific(next, decimal, 0);
  if (decimal->exponent >= 0)
    return NULL;
  int before = DUN_MAX(whole, 0);
  next = before ? write_digits(next, decimal->digits, before) : write_zeros(next, 1);
  *next++ = '.';
  next = write_zeros(next, -whole);
  return write_digits(next, decimal->digits + before, decimal->count - before);
}

// NULL if no decimal literal stands for the number. Literals are read by way of a double.
static char *write_decimal(char *next, DunFloatKind kind, const DunWord *a) {
  Real real = dun_real_unpack(kind, a);
  DunWord narrowed[DUN_FLOAT_WORDS];
  if (real.class == DUN_INFINITE || real.class == DUN_NAN ||
      (kind > DUN_F64 && !dun_float_convert(DUN_F64, narrowed, kind, a)))
    return NULL;
  if (real.negative)
    *next++ = '-';
  if (real.class == DUN_ZERO)
    return write_digits(next, "0.000000e+00", 12);
  Binary x = binary_of(&real);
  Decimal decimal;
  choose_digits(&decimal, &x, SHORT_DIGITS);
  if (reads_back(&decimal, kind, a, real.negative))
    return write_scientific(next, &decimal, SHORT_DIGITS);
  choose_digits(&decimal, &x, long_digits(kind));
  return write_long(next, &decimal, long_digits(kind));
}

bool dun_put_float(DunBuffer *buffer, DunFloatKind kind, const DunWord *a) {
  DUN_RESERVE(buffer, DECIMAL_ROOM);
  char *end = write_decimal(buffer->items + buffer->count, kind, a);
  if (end) {
    buffer->count = (size_t)(end - buffer->items);
    return false;
  }
  dun_put(buffer, "0x");
  for (size_t i = (dun_int_unsigned_bits(a, dun_float_width(kind)) + 3) / 4; i--;)
    dun_put_char(buffer, "0123456789ABCDEF"[a[i / 16] >> i % 16 * 4 & 15]);
  return true;
}

void dun_put_scientific(DunBuffer *buffer, DunFloatKind kind, const DunWord *a) {
  Real real = dun_real_unpack(kind, a);
  dun_put(buffer, real.negative ? "-" : "");
  if (real.class == DUN_ZERO) {
    dun_put(buffer, "0.0e+00");
    return;
  }
  Binary x = binary_of(&real);
  Decimal decimal;
  choose_digits(&decimal, &x, long_digits(kind));
  DUN_RESERVE(buffer, DECIMAL_ROOM);
  char *end = write_scientific(buffer->items + buffer->count, &decimal, long_digits(kind));
  buffer->count = (size_t)(end - buffer->items);
}
