// Adding, multiplying and dividing long numbers. An integer type may have millions of bits, so past
// a threshold products and quotients are found by halves, in less than quadratic time.
#include "scalar/words.h"

enum { SCHOOLBOOK_WORDS = 32 };

bool dun_words_add(DunWord *a, size_t a_size, const DunWord *b, size_t b_size) {
  bool carry = false;
  for (size_t i = 0; i < b_size; i++) {
    DunWord part = a[i] + b[i], sum = part + carry;
    carry = (part < b[i]) | (sum < part);
    a[i] = sum;
  }
  for (size_t i = b_size; carry && i < a_size; i++)
    carry = ++a[i] == 0;
  return carry;
}

bool dun_words_subtract(DunWord *a, size_t a_size, const DunWord *b, size_t b_size) {
  bool borrow = false;
  for (size_t i = 0; i < b_size; i++) {
    DunWord part = a[i] - b[i], difference = part - borrow;
    borrow = (a[i] < b[i]) | (part < difference);
    a[i] = difference;
  }
  for (size_t i = b_size; borrow && i < a_size; i++)
    borrow = a[i]-- == 0;
  return borrow;
}

// ---- Products ----

static void multiply_schoolbook(DunWord *out, const DunWord *a, size_t a_size, const DunWord *b,
                                size_t b_size) {
  memset(out, 0, a_size * sizeof *out);
  for (size_t j = 0; j < b_size; j++) {
    DunWord carry = 0;
    for (size_t i = 0; i < a_size; i++) {
      DunWord high, low = word_multiply(a[i], b[j], &high) + out[i + j];
      high += low < out[i + j];
      out[i + j] = low + carry;
      carry = high + (out[i + j] < low);
    }
    out[a_size + j] = carry;
  }
}

// Karatsuba's three products. Both numbers are longer than `half`.
static void multiply_halves(DunWord *out, const DunWord *a, size_t a_size, const DunWord *b,
                            size_t b_size, size_t half) {
  size_t size = a_size + b_size, sum_size = half + 1;
  DunWord *a_sum = words_allocate(4 * sum_size), *b_sum = a_sum + sum_size;
  DunWord *middle = b_sum + sum_size;
  words_copy(a_sum, a, half);
  words_copy(b_sum, b, half);
  dun_words_add(a_sum, sum_size, a + half, a_size - half);
  dun_words_add(b_sum, sum_size, b + half, b_size - half);
  dun_words_multiply(middle, a_sum, sum_size, b_sum, sum_size);
  dun_words_multiply(out, a, half, b, half);
  dun_words_multiply(out + 2 * half, a + half, a_size - half, b + half, b_size - half);
  dun_words_subtract(middle, 2 * sum_size, out, 2 * half);
  dun_words_subtract(middle, 2 * sum_size, out + 2 * half, size - 2 * half);
  dun_words_add(out + half, size - half, middle, words_used(middle, 2 * sum_size));
  dun_free(a_sum);
}

void dun_words_multiply(DunWord *out, const DunWord *a, size_t a_size, const DunWord *b,
                        size_t b_size) {
  size_t size = a_size + b_size;
  a_size = words_used(a, a_size);
  b_size = words_used(b, b_size);
  size_t half = (a_size + 1) / 2;
  memset(out + a_size + b_size, 0, (size - a_size - b_size) * sizeof *out);
  if (a_size < b_size) {
    dun_words_multiply(out, b, b_size, a, a_size); // NOLINT(*-suspicious-call-argument)
  } else if (b_size <= SCHOOLBOOK_WORDS) {
    multiply_schoolbook(out, a, a_size, b, b_size);
  } else if (b_size > half) {
    multiply_halves(out, a, a_size, b, b_size, half);
  } else {
    size_t upper_size = a_size - half + b_size;
    DunWord *upper = words_allocate(upper_size);
    dun_words_multiply(upper, a + half, a_size - half, b, b_size);
    dun_words_multiply(out, a, half, b, b_size);
    memset(out + half + b_size, 0, (a_size - half) * sizeof *out);
    dun_words_add(out + half, upper_size, upper, upper_size);
    dun_free(upper);
  }
}

// ---- Quotients ----

// Divides `a`, of `size + count` words, by `b`, of `size` words with the top bit set, leaving the
// remainder in `a`. The quotient's low `count` words are written, and the bit above is returned.
// A quotient guessed from the leading words of `b` alone is at most two too high.
static bool divide_normalized(DunWord *quotient, size_t count, DunWord *a, const DunWord *b,
                              size_t size, DunWord *scratch) {
  bool top = words_compare(a + count, b, size) >= 0;
  if (top)
    dun_words_subtract(a + count, size, b, size);
  if (count == 1 && size == 1) {
    quotient[0] = word_divide(a[1], a[0], b[0], &a[0]);
    a[1] = 0;
  } else if (count >= size) {
    size_t low = count / 2;
    divide_normalized(quotient + low, count - low, a + low, b, size, scratch);
    divide_normalized(quotient, low, a, b, size, scratch);
  } else {
    size_t rest = size - count;
    bool over = divide_normalized(quotient, count, a + rest, b + rest, count, scratch);
    dun_words_multiply(scratch, quotient, count, b, rest);
    int owed = dun_words_subtract(a, size, scratch, size);
    if (over)
      owed += dun_words_subtract(a + count, rest, b, rest);
    for (; owed; owed -= dun_words_add(a, size, b, size))
      dun_words_subtract(quotient, count, &(DunWord){1}, 1);
  }
  return top;
}

void dun_words_divide(DunWord *quotient, DunWord *a, size_t a_size, const DunWord *b,
                      size_t b_size) {
  memset(quotient, 0, a_size * sizeof *quotient);
  a_size = words_used(a, a_size);
  b_size = words_used(b, b_size);
  if (a_size < b_size)
    return;
  size_t shift = b_size * 64 - words_bits(b, b_size);
  DunWord *divisor = words_allocate(2 * b_size + a_size + 1), *scratch = divisor + b_size;
  DunWord *dividend = scratch + b_size;
  words_shift_left(divisor, b_size, b, b_size, shift);
  words_shift_left(dividend, a_size + 1, a, a_size, shift);
  divide_normalized(quotient, a_size + 1 - b_size, dividend, divisor, b_size, scratch);
  words_shift_right(a, a_size, dividend, b_size, shift);
  dun_free(divisor);
}
