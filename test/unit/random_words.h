// Seeded scalars for property tests, rich in the long runs of ones and zeros that break carries.
#ifndef DUNLIN_TEST_RANDOM_WORDS_H
#define DUNLIN_TEST_RANDOM_WORDS_H

#include "dunlin/scalar/scalar.h"

#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>
#include <gmp.h>

static gmp_randstate_t generator;

static inline uint32_t below(uint32_t bound) { return (uint32_t)gmp_urandomm_ui(generator, bound); }

// Writes a number modulo 2^width.
static inline void to_words(DunWord *words, uint32_t width, const mpz_t number) {
  mpz_t low;
  mpz_init(low);
  mpz_fdiv_r_2exp(low, number, width);
  memset(words, 0, dun_word_count(width) * sizeof *words);
  mpz_export(words, NULL, -1, sizeof *words, 0, 0, low);
  mpz_clear(low);
}

static inline void from_words(mpz_t number, const DunWord *words, uint32_t width, bool is_signed) {
  mpz_import(number, dun_word_count(width), -1, sizeof *words, 0, 0, words);
  if (is_signed && mpz_tstbit(number, width - 1))
    mpz_cdiv_r_2exp(number, number, width);
}

static inline void random_words(DunWord *words, uint32_t width) {
  mpz_t number;
  mpz_init(number);
  uint32_t bits = below(2) ? width : below(2) ? below(width + 1) : below(8);
  (below(2) ? mpz_urandomb : mpz_rrandomb)(number, generator, bits);
  if (!below(4))
    mpz_neg(number, number);
  if (!below(8))
    mpz_combit(number, width - 1);
  to_words(words, width, number);
  mpz_clear(number);
}

#endif
