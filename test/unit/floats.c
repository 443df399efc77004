// Float operations, conversions and digits in every format, against MPFR.
#include "random_words.h"

#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

// Each format again, from its specification: the exponents of its least normal number and of its
// largest number, and how many significands at the top of that last binade are not numbers.
static const struct {
  int least, greatest, missing;
  bool has_infinity, has_nan, has_minus_zero;
} formats[DUN_FLOAT_KINDS] = {
    [DUN_F4E2M1FN] = {0, 2, 0, false, false, true},
    [DUN_F6E2M3FN] = {0, 2, 0, false, false, true},
    [DUN_F6E3M2FN] = {-2, 4, 0, false, false, true},
    [DUN_F8E5M2] = {-14, 15, 0, true, true, true},
    [DUN_F8E4M3] = {-6, 7, 0, true, true, true},
    [DUN_F8E4M3FN] = {-6, 8, 1, false, true, true},
    [DUN_F8E5M2FNUZ] = {-15, 15, 0, false, true, false},
    [DUN_F8E4M3FNUZ] = {-7, 7, 0, false, true, false},
    [DUN_F8E4M3B11FNUZ] = {-10, 4, 0, false, true, false},
    [DUN_F8E3M4] = {-2, 3, 0, true, true, true},
    [DUN_BF16] = {-126, 127, 0, true, true, true},
    [DUN_F16] = {-14, 15, 0, true, true, true},
    [DUN_TF32] = {-126, 127, 0, true, true, true},
    [DUN_F32] = {-126, 127, 0, true, true, true},
    [DUN_F64] = {-1022, 1023, 0, true, true, true},
    [DUN_F80] = {-16382, 16383, 0, true, true, true},
    [DUN_F128] = {-16382, 16383, 0, true, true, true},
};

static mpfr_t x[3], wanted, found;
static mpz_t whole;
static DunWord in[3][DUN_FLOAT_WORDS], got[8];

// f8E8M0FNU, which has no sign and no zero, has a test of its own.
static DunFormat random_format(void) {
  DunFloatKind kind = (DunFloatKind)(1 + below(DUN_FLOAT_KINDS - 1));
  kind = kind == DUN_F8E8M0FNU ? DUN_F128 : kind;
  return (DunFormat){dun_float_width(kind), kind};
}

static void decode(mpfr_t out, DunFormat format, const DunWord *words) {
  uint32_t point = dun_float_precision(format.kind) - 1, place = point + (format.kind == DUN_F80);
  from_words(whole, words, format.width, false);
  bool negative = mpz_tstbit(whole, format.width - 1);
  mpz_clrbit(whole, format.width - 1);
  long biased = 0;
  for (uint32_t bit = format.width - 1; bit-- > place;)
    biased = 2 * biased + mpz_tstbit(whole, bit);
  mpz_fdiv_r_2exp(whole, whole, point);
  long exponent = formats[format.kind].least + DUN_MAX(biased, 1) - 1;
  if (exponent > formats[format.kind].greatest) {
    mpfr_set_d(out, mpz_sgn(whole) ? NAN : INFINITY, MPFR_RNDN);
  } else if ((negative && !biased && !mpz_sgn(whole) && !formats[format.kind].has_minus_zero) ||
             (formats[format.kind].missing && (*words & 0x7F) == 0x7F)) {
    mpfr_set_nan(out);
  } else {
    if (biased)
      mpz_setbit(whole, point);
    mpfr_set_z_2exp(out, whole, exponent - point, MPFR_RNDN);
  }
  mpfr_setsign(out, out, negative, MPFR_RNDN);
}

// Operands are often near each other, or near one, where cancellation and ties happen.
static DunScalarMode draw(void) {
  DunFormat format = random_format();
  for (int i = 0; i < 3; i++) {
    random_words(in[i], format.width);
    if (below(2)) {
      DunWord low = in[i][0];
      dun_float_from_double(format.kind, in[i], ldexp((int)below(41) - 20, (int)below(9) - 4));
      in[i][0] ^= low & dun_low_bits(below(DUN_MIN(dun_float_precision(format.kind), 64)));
    }
    if (format.kind == DUN_F80)
      in[i][0] = in[i][0] << 1 >> 1 | (DunWord)((in[i][1] & 0x7FFF) != 0) << 63;
    decode(x[i], format, in[i]);
  }
  mpfr_set_prec(wanted, dun_float_precision(format.kind));
  return (DunScalarMode){format, format, format};
}

// `wanted` is rounded to the format's precision, in the direction `ternary`, but not to its range.
static void expect(DunFormat format, int ternary, mpfr_rnd_t rounding) {
  long precision = dun_float_precision(format.kind), emin = mpfr_get_emin();
  mpfr_set_emin(formats[format.kind].least - precision + 2);
  mpfr_subnormalize(wanted, mpfr_check_range(wanted, ternary, rounding), rounding);
  mpfr_set_emin(emin);
  mpfr_set_ui_2exp(found, 1, precision, MPFR_RNDN);
  mpfr_sub_ui(found, found, 1 + (unsigned)formats[format.kind].missing, MPFR_RNDN);
  mpfr_mul_2si(found, found, formats[format.kind].greatest + 1 - precision, MPFR_RNDN);
  bool negative = mpfr_signbit(wanted);
  if (!mpfr_nan_p(wanted) && mpfr_cmpabs(wanted, found) > 0) {
    bool shrinks = rounding == MPFR_RNDZ || rounding == (negative ? MPFR_RNDU : MPFR_RNDD);
    if (!formats[format.kind].has_nan || (shrinks && !mpfr_inf_p(wanted)))
      mpfr_setsign(wanted, found, negative, MPFR_RNDN);
    else
      mpfr_mul_d(wanted, wanted, formats[format.kind].has_infinity ? INFINITY : NAN, MPFR_RNDN);
  }
  decode(found, format, got);
  if (mpfr_nan_p(wanted)) {
    assert_true(mpfr_nan_p(found) || !formats[format.kind].has_nan);
    return;
  }
  if (!mpfr_equal_p(wanted, found))
    mpfr_printf("%s of %Ra, %Ra: wanted %Ra, found %Ra\n", dun_float_name(format.kind), x[0], x[1],
                wanted, found);
  assert_true(mpfr_equal_p(wanted, found));
  if (formats[format.kind].has_minus_zero)
    assert_int_equal(!mpfr_signbit(found), !negative);
}

static void arithmetic(void **state) {
  static const struct {
    DunScalarOp *ours;
    int (*theirs)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
  } rows[] = {{dun_float_add, mpfr_add},       {dun_float_sub, mpfr_sub},
              {dun_float_mul, mpfr_mul},       {dun_float_div, mpfr_div},
              {dun_float_rem, mpfr_fmod},      {dun_float_min_number, mpfr_min},
              {dun_float_max_number, mpfr_max}};
  for (size_t i = 0; i < 60000; i++) {
    DunScalarMode mode = draw();
    rows[i % DUN_COUNT(rows)].ours(&mode, got, in[0], in[1], NULL);
    expect(mode.in, rows[i % DUN_COUNT(rows)].theirs(wanted, x[0], x[1], MPFR_RNDN), MPFR_RNDN);
  }
}

static void fused_multiply_add(void **state) {
  for (int i = 0; i < 20000; i++) {
    DunScalarMode mode = draw();
    dun_float_fma(&mode, got, in[0], in[1], in[2]);
    expect(mode.in, mpfr_fma(wanted, x[0], x[1], x[2], MPFR_RNDN), MPFR_RNDN);
  }
}

static void roots_and_whole_numbers(void **state) {
  static const struct {
    DunScalarOp *ours;
    int (*theirs)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  } rows[] = {{dun_float_sqrt, mpfr_sqrt},        {dun_float_ceil, mpfr_rint_ceil},
              {dun_float_floor, mpfr_rint_floor}, {dun_float_trunc, mpfr_rint_trunc},
              {dun_float_round, mpfr_rint_round}, {dun_float_round_even, mpfr_rint_roundeven},
              {dun_float_neg, mpfr_neg},          {dun_float_abs, mpfr_abs}};
  for (size_t i = 0; i < 20000; i++) {
    DunScalarMode mode = draw();
    rows[i % DUN_COUNT(rows)].ours(&mode, got, in[0], NULL, NULL);
    expect(mode.in, rows[i % DUN_COUNT(rows)].theirs(wanted, x[0], MPFR_RNDN), MPFR_RNDN);
  }
}

static void comparisons(void **state) {
  for (int i = 0; i < 20000; i++) {
    DunScalarMode mode = draw();
    mode.flags = below(16);
    bool u = mpfr_unordered_p(x[0], x[1]), e = mpfr_equal_p(x[0], x[1]);
    bool g = mpfr_greater_p(x[0], x[1]), l = mpfr_less_p(x[0], x[1]);
    bool holds[] = {false,  e,      g,  g || e, l,  l || e, l || g, !u,
                    u || e, u || g, !l, u || l, !g, !e,     u,      true};
    dun_float_compare(&mode, got, in[0], in[1], NULL);
    assert_int_equal(*got, holds[mode.flags]);
  }
}

static void casts(void **state) {
  static const mpfr_rnd_t roundings[] = {MPFR_RNDN, MPFR_RNDD, MPFR_RNDU, MPFR_RNDZ};
  for (int i = 0; i < 40000; i++) {
    DunScalarMode mode = draw();
    mode.out = random_format();
    mode.flags = below(4);
    dun_float_cast(&mode, got, in[0], NULL, NULL);
    mpfr_set_prec(wanted, dun_float_precision(mode.out.kind));
    expect(mode.out, mpfr_set(wanted, x[0], roundings[mode.flags]), roundings[mode.flags]);
  }
}

static void to_and_from_integers(void **state) {
  for (int i = 0; i < 20000; i++) {
    DunScalarMode mode = draw();
    uint32_t width = 1 + below(i & 2 ? 64 : 200);
    mode.out = (DunFormat){width};
    DunOutcome outcome =
        (i & 1 ? dun_float_to_signed : dun_float_to_unsigned)(&mode, got, in[0], NULL, NULL);
    DunWord number[4];
    mpfr_get_z(whole, x[0], MPFR_RNDZ);
    to_words(number, width, whole);
    from_words(whole, number, width, i & 1);
    mpfr_trunc(found, x[0]);
    bool fits = mpfr_number_p(found) && !mpfr_cmp_z(found, whole);
    assert_int_equal(outcome, fits ? DUN_DEFINED : DUN_POISON);
    if (fits)
      assert_memory_equal(got, number, dun_word_count(width) * sizeof *got);
    random_words(number, width);
    from_words(whole, number, width, i & 1);
    mode = (DunScalarMode){mode.out, mode.in};
    (i & 1 ? dun_float_from_signed : dun_float_from_unsigned)(&mode, got, number, NULL, NULL);
    expect(mode.out, mpfr_set_z(wanted, whole, MPFR_RNDN), MPFR_RNDN);
  }
}

static void scales(void **state) {
  for (DunWord bits = 0; bits < 255; bits++) {
    double value = ldexp(1, (int)bits - 127);
    assert_true(dun_float_to_double(DUN_F8E8M0FNU, &bits) == value);
    assert_false(dun_float_from_double(DUN_F8E8M0FNU, got, value * 1.25));
    assert_int_equal(*got, bits);
    dun_float_from_double(DUN_F8E8M0FNU, got, value * 1.75);
    assert_int_equal(*got, bits + 1);
  }
  assert_int_equal(dun_float_class(DUN_F8E8M0FNU, got), DUN_NAN);
}

// Halfway cases, cut short or with a far digit changed, are the hard ones.
static void reading(void **state) {
  for (int i = 0; i < 10000; i++) {
    random_words(in[0], 63);
    decode(x[0], (DunFormat){64, DUN_F64}, in[0]);
    if (!mpfr_regular_p(x[0]))
      continue;
    long exponent = DUN_MAX(mpfr_get_exp(x[0]), -1021);
    mpfr_set_ui_2exp(x[1], 1, exponent - 54, MPFR_RNDN);
    mpfr_add(x[0], x[0], x[1], MPFR_RNDN);
    if (i & 1)
      mpfr_set_d(x[0], ldexp(below(1U << 30), (int)below(80) - 60) / 3, MPFR_RNDN);
    char text[1600];
    mpfr_snprintf(text, sizeof text, below(4) ? "%.*Re" : "%.*Rf", 1 + below(below(8) ? 25 : 1100),
                  x[0]);
    if (!below(4))
      text[strcspn(text, "e") - 1] = '1';
    assert_true(dun_double_read(dun_text(text)) == strtod(text, NULL));
  }
  assert_true(isinf(dun_double_read(dun_text("1.0e99999999999999999999999"))));
  assert_true(dun_double_read(dun_text("1.0e-99999999999999999999999")) == 0);
}

static void printed_floats_read_back(void **state) {
  DunBuffer text = {0};
  for (int i = 0; i < 30000; i++) {
    DunFormat format = draw().in;
    text.count = 0;
    if (dun_put_float(&text, format.kind, in[0])) {
      dun_int_read(got, format.width, dun_text(dun_buffer_string(&text) + 2), 16);
    } else {
      bool negative = text.items[0] == '-';
      double value = dun_double_read(dun_text(dun_buffer_string(&text) + negative));
      dun_float_from_double(format.kind, got, negative ? -value : value);
    }
    assert_memory_equal(got, in[0], dun_word_count(format.width) * sizeof *got);
  }
  dun_free(text.items);
}

int main(void) {
  gmp_randinit_default(generator);
  mpz_init(whole);
  mpfr_inits2(128, x[0], x[1], x[2], wanted, found, (mpfr_ptr)NULL);
  const struct CMUnitTest tests[] = {cmocka_unit_test(arithmetic),
                                     cmocka_unit_test(fused_multiply_add),
                                     cmocka_unit_test(roots_and_whole_numbers),
                                     cmocka_unit_test(comparisons),
                                     cmocka_unit_test(casts),
                                     cmocka_unit_test(to_and_from_integers),
                                     cmocka_unit_test(scales),
                                     cmocka_unit_test(reading),
                                     cmocka_unit_test(printed_floats_read_back)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
