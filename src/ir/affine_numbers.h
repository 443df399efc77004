// Arithmetic on the coefficients of affine expressions, which never overflows in C.
#ifndef DUNLIN_IR_AFFINE_NUMBERS_H
#define DUNLIN_IR_AFFINE_NUMBERS_H

#include "dunlin/support/base.h"

static inline uint64_t magnitude(int64_t number) {
  return number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
}

static inline uint64_t common_divisor(uint64_t a, uint64_t b) {
  while (b) {
    uint64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

// These give the wrapped result, and say whether that is the true one.
static inline bool add_fits(int64_t a, int64_t b, int64_t *sum) {
  return !__builtin_add_overflow(a, b, sum);
}
static inline bool multiply_fits(int64_t a, int64_t b, int64_t *product) {
  return !__builtin_mul_overflow(a, b, product);
}

#endif
