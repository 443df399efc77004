// Natural numbers as runs of words, least significant first: what wide integers, soft floats and
// decimal digits are all made of. Sizes count words.
#ifndef DUNLIN_SCALAR_WORDS_H
#define DUNLIN_SCALAR_WORDS_H

#include "dunlin/scalar/scalar.h"

// ---- One word ----

static inline unsigned word_bits(DunWord a) { return a ? 64 - (unsigned)__builtin_clzll(a) : 0; }

// `word_multiply` gives the low half of the product. `word_divide` needs `high < divisor`.
#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 DoubleWord;

static inline DunWord word_multiply(DunWord a, DunWord b, DunWord *high) {
  DoubleWord product = (DoubleWord)a * b;
  *high = (DunWord)(product >> 64);
  return (DunWord)product;
}
static inline DunWord word_divide(DunWord high, DunWord low, DunWord divisor, DunWord *remainder) {
  DunWord quotient = high ? (DunWord)(((DoubleWord)high << 64 | low) / divisor) : low / divisor;
  *remainder = low - quotient * divisor;
  return quotient;
}
#else
static inline DunWord word_multiply(DunWord a, DunWord b, DunWord *high) {
  DunWord a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
  DunWord upper = a1 * b0 + (a0 * b0 >> 32), lower = a0 * b1 + (uint32_t)upper;
  *high = a1 * b1 + (upper >> 32) + (lower >> 32);
  return a * b;
}
static inline DunWord word_divide(DunWord high, DunWord low, DunWord divisor, DunWord *remainder) {
  for (int i = 0; i < 64; i++) {
    bool carry = high >> 63;
    high = high << 1 | low >> 63;
    low <<= 1;
    if (carry || high >= divisor) {
      high -= divisor;
      low |= 1;
    }
  }
  *remainder = high;
  return low;
}
#endif

// ---- Looking ----

static inline size_t words_used(const DunWord *a, size_t size) {
  while (size && !a[size - 1])
    size--;
  return size;
}
static inline size_t words_bits(const DunWord *a, size_t size) {
  size = words_used(a, size);
  return size ? (size - 1) * 64 + word_bits(a[size - 1]) : 0;
}
// All the bits count, if the number is zero.
static inline size_t words_trailing_zeros(const DunWord *a, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (a[i])
      return i * 64 + (size_t)__builtin_ctzll(a[i]);
  return size * 64;
}
static inline bool words_bit(const DunWord *a, size_t bit) { return a[bit / 64] >> bit % 64 & 1; }
static inline int words_compare(const DunWord *a, const DunWord *b, size_t size) {
  while (size--)
    if (a[size] != b[size])
      return a[size] < b[size] ? -1 : 1;
  return 0;
}

// ---- Changing ----

static inline void words_copy(DunWord *out, const DunWord *a, size_t size) {
  for (size_t i = 0; i < size; i++)
    out[i] = a[i];
}
static inline void words_flip(DunWord *a, size_t bit) { a[bit / 64] ^= (DunWord)1 << bit % 64; }
// Clears what lies past `width` in a scalar's last word.
static inline void words_trim(DunWord *a, uint32_t width) {
  if (width % 64 || !width)
    a[width / 64] &= dun_low_bits(width % 64);
}
static inline DunWord *words_allocate(size_t size) {
  return dun_allocate_zeroed(size + 1, sizeof(DunWord));
}

// Both shifts fill all of `out`, which may be `a`, and drop what does not fit.
static inline void words_shift_right(DunWord *out, size_t out_size, const DunWord *a, size_t size,
                                     size_t bits) {
  for (size_t i = 0, from = bits / 64; i < out_size; i++, from++) {
    DunWord low = from < size ? a[from] : 0, high = from + 1 < size ? a[from + 1] : 0;
    out[i] = low >> bits % 64 | high << 1 << (63 - bits % 64);
  }
}
static inline void words_shift_left(DunWord *out, size_t out_size, const DunWord *a, size_t size,
                                    size_t bits) {
  for (size_t i = out_size; i--;) {
    size_t from = i - bits / 64; // below the first word this wraps round, and so is out of range
    DunWord high = from < size ? a[from] : 0, low = from - 1 < size ? a[from - 1] : 0;
    out[i] = high << bits % 64 | low >> 1 >> (63 - bits % 64);
  }
}

// a = a * factor + addend. Gives the word that is carried out.
static inline DunWord words_scale(DunWord *a, size_t size, DunWord factor, DunWord addend) {
  for (size_t i = 0; i < size; i++) {
    DunWord high;
    a[i] = word_multiply(a[i], factor, &high) + addend;
    addend = high + (a[i] < addend);
  }
  return addend;
}
// Divides in place, and gives the remainder.
static inline DunWord words_divide_small(DunWord *a, size_t size, DunWord divisor) {
  DunWord remainder = 0;
  while (size--)
    a[size] = word_divide(remainder, a[size], divisor, &remainder);
  return remainder;
}

// These work in place on `a`, which is no shorter than `b`, and give the carry or the borrow.
bool dun_words_add(DunWord *a, size_t a_size, const DunWord *b, size_t b_size);
bool dun_words_subtract(DunWord *a, size_t a_size, const DunWord *b, size_t b_size);
static inline void words_increment(DunWord *a, size_t size) {
  dun_words_add(a, size, &(DunWord){1}, 1);
}

// `out` takes `a_size + b_size` words, and overlaps neither.
void dun_words_multiply(DunWord *out, const DunWord *a, size_t a_size, const DunWord *b,
                        size_t b_size);
// Leaves the remainder in `a`. The quotient takes `a_size` words, and `b` is not zero.
void dun_words_divide(DunWord *quotient, DunWord *a, size_t a_size, const DunWord *b,
                      size_t b_size);

#endif
