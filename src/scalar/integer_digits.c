// Integers to and from text. Long ones are split in halves, so the cost is that of a few products.
#include "scalar/words.h"

enum { WORD_DIGITS = 19, PLAIN_WORDS = 32, MOST_LEVELS = 32 };
static const DunWord word_base = 10000000000000000000U;

// The powers word_base^(2^level), each made when first needed. That of a level has 2^level words.
typedef struct Powers {
  DunWord *at[MOST_LEVELS];
} Powers;

static const DunWord *power_at(Powers *powers, unsigned level) {
  if (!level)
    return &word_base;
  if (!powers->at[level]) {
    const DunWord *root = power_at(powers, level - 1);
    size_t size = (size_t)1 << (level - 1);
    powers->at[level] = words_allocate(2 * size);
    dun_words_multiply(powers->at[level], root, size, root, size);
  }
  return powers->at[level];
}

static void free_powers(Powers *powers) {
  for (size_t i = 0; i < MOST_LEVELS; i++)
    dun_free(powers->at[i]);
}

static size_t words_for(size_t digits) { return (digits + WORD_DIGITS - 1) / WORD_DIGITS; }

// ---- Reading ----

static DunWord read_word(const char *digits, size_t count) {
  DunWord value = 0;
  for (size_t i = 0; i < count; i++)
    value = value * 10 + (DunWord)(digits[i] - '0');
  return value;
}

// `out` is zero, and has words_for(count) words.
static void read_decimal(DunWord *out, const char *digits, size_t count, Powers *powers) {
  size_t size = words_for(count);
  if (size <= PLAIN_WORDS) {
    size_t part = count - (size - 1) * WORD_DIGITS;
    for (size_t i = 0; i < size; i++, digits += part, part = WORD_DIGITS)
      out[i] = words_scale(out, i, word_base, read_word(digits, part));
    return;
  }
  unsigned level = word_bits(size - 1) - 1;
  size_t low = (size_t)1 << level, high_digits = count - low * WORD_DIGITS;
  DunWord *parts = words_allocate(size);
  read_decimal(parts + low, digits, high_digits, powers);
  read_decimal(parts, digits + high_digits, count - high_digits, powers);
  dun_words_multiply(out, parts + low, size - low, power_at(powers, level), low);
  dun_words_add(out, size, parts, low);
  dun_free(parts);
}

static bool read_hexadecimal(DunWord *out, uint32_t width, DunText digits) {
  if (digits.size > 16 * dun_word_count(width))
    return false;
  for (size_t i = 0; i < digits.size; i++) {
    char digit = digits.data[digits.size - 1 - i];
    out[i / 16] |= (DunWord)(digit <= '9' ? digit - '0' : (digit | 32) - 'a' + 10) << i % 16 * 4;
  }
  return dun_int_unsigned_bits(out, width) <= width;
}

bool dun_int_read(DunWord *out, uint32_t width, DunText digits, unsigned base) {
  while (digits.size && digits.data[0] == '0')
    digits = dun_text_of(digits.data + 1, digits.size - 1);
  dun_int_set(out, width, 0);
  if (base == 16)
    return read_hexadecimal(out, width, digits);
  if (digits.size <= WORD_DIGITS) {
    *out = read_word(digits.data, digits.size);
    return word_bits(*out) <= width;
  }
  if (digits.size - 1 > width / 3) // each digit is worth more than three bits
    return false;
  size_t size = words_for(digits.size);
  DunWord *value = words_allocate(size);
  Powers powers = {0};
  read_decimal(value, digits.data, digits.size, &powers);
  bool fits = words_bits(value, size) <= width;
  if (fits)
    words_copy(out, value, words_used(value, size));
  free_powers(&powers);
  dun_free(value);
  return fits;
}

// ---- Writing ----

// Writes backward from `end`, over zeros, and destroys `a`.
static void write_decimal(char *end, DunWord *a, size_t size, Powers *powers) {
  while ((size = words_used(a, size)) > PLAIN_WORDS) {
    unsigned level = word_bits(size + size / 2) - 2;
    size_t low = (size_t)1 << level;
    DunWord *high = words_allocate(size);
    dun_words_divide(high, a, size, power_at(powers, level), low);
    write_decimal(end - low * WORD_DIGITS, high, size, powers);
    dun_free(high);
  }
  for (; size; size = words_used(a, size), end -= WORD_DIGITS) {
    char *next = end;
    for (DunWord part = words_divide_small(a, size, word_base); part; part /= 10)
      *--next = (char)('0' + part % 10);
  }
}

void dun_put_int(DunBuffer *buffer, const DunWord *a, uint32_t width, bool is_signed) {
  if (width <= 64) {
    if (is_signed)
      dun_put_signed(buffer, dun_sign_extend(*a, width));
    else
      dun_put_unsigned(buffer, *a);
    return;
  }
  size_t size = dun_word_count(width);
  DunWord *magnitude = words_allocate(size);
  words_copy(magnitude, a, size);
  if (is_signed && dun_int_is_negative(a, width)) {
    dun_put_char(buffer, '-');
    dun_int_negate(magnitude, width);
  }
  size_t room = (words_used(magnitude, size) + 1) * (WORD_DIGITS + 1), first = 0;
  char *digits = dun_allocate(room);
  for (size_t i = 0; i < room; i++)
    digits[i] = '0';
  Powers powers = {0};
  write_decimal(digits + room, magnitude, size, &powers);
  while (first + 1 < room && digits[first] == '0')
    first++;
  dun_put_bytes(buffer, digits + first, room - first);
  free_powers(&powers);
  dun_free(digits);
  dun_free(magnitude);
}
