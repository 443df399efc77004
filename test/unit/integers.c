// Integer operations and digits of many widths, against GMP.
#include "random_words.h"

#include <stdlib.h>

enum { MOST_WORDS = 400 };
static DunWord a[MOST_WORDS], b[MOST_WORDS], got[2 * MOST_WORDS], wanted[MOST_WORDS];
static mpz_t x, y, z;

static uint32_t random_width(void) {
  static const uint32_t widths[] = {1, 2, 7, 8, 31, 32, 63, 64, 65, 127, 128, 129, 192};
  if (!below(40))
    return 1 + below(64 * MOST_WORDS);
  return below(3) ? widths[below(DUN_COUNT(widths))] : 1 + below(400);
}

static DunScalarMode draw(void) {
  DunFormat format = {random_width()};
  random_words(a, format.width);
  random_words(b, format.width);
  return (DunScalarMode){format, format, format};
}

static void read_operands(uint32_t width, bool is_signed) {
  from_words(x, a, width, is_signed);
  from_words(y, b, width, is_signed);
}

static void expect(const DunWord *words, uint32_t width, const mpz_t number) {
  to_words(wanted, width, number);
  assert_memory_equal(words, wanted, dun_word_count(width) * sizeof *words);
}

static bool fits(const mpz_t number, uint32_t width, bool is_signed) {
  mpz_t back;
  mpz_init(back);
  to_words(wanted, width, number);
  from_words(back, wanted, width, is_signed);
  bool same = !mpz_cmp(back, number);
  mpz_clear(back);
  return same;
}

typedef void Oracle(mpz_ptr, mpz_srcptr, mpz_srcptr);

static void shift_left(mpz_ptr out, mpz_srcptr value, mpz_srcptr count) {
  mpz_mul_2exp(out, value, *b);
}
static void least(mpz_ptr out, mpz_srcptr p, mpz_srcptr q) {
  mpz_set(out, mpz_cmp(p, q) < 0 ? p : q);
}
static void most(mpz_ptr out, mpz_srcptr p, mpz_srcptr q) {
  mpz_set(out, mpz_cmp(p, q) > 0 ? p : q);
}

static void wrapping_breaks_promises(void **state) {
  static const struct {
    DunScalarOp *ours;
    Oracle *theirs;
  } rows[] = {{dun_int_add, mpz_add},   {dun_int_sub, mpz_sub}, {dun_int_mul, mpz_mul},
              {dun_int_and, mpz_and},   {dun_int_or, mpz_ior},  {dun_int_xor, mpz_xor},
              {dun_int_shl, shift_left}};
  for (size_t i = 0; i < 20000; i++) {
    DunScalarMode mode = draw();
    uint32_t width = mode.in.width;
    size_t row = i % DUN_COUNT(rows);
    if (rows[row].ours == dun_int_shl)
      dun_int_set(b, width, below(width));
    mode.flags = below(4);
    DunOutcome outcome = rows[row].ours(&mode, got, a, b, NULL);
    bool broken = false;
    for (int is_signed = 0; is_signed < 2; is_signed++) {
      read_operands(width, is_signed);
      rows[row].theirs(z, x, y);
      expect(got, width, z);
      broken |= mode.flags & (is_signed ? DUN_NO_SIGNED_WRAP : DUN_NO_UNSIGNED_WRAP) &&
                !fits(z, width, is_signed);
    }
    assert_int_equal(outcome, broken ? DUN_POISON : DUN_DEFINED);
  }
}

static void quotients_and_extremes(void **state) {
  static const struct {
    DunScalarOp *ours;
    Oracle *theirs;
    bool is_signed, divides, may_be_exact;
  } rows[] = {{dun_int_div_signed, mpz_tdiv_q, true, true, true},
              {dun_int_div_unsigned, mpz_tdiv_q, false, true, true},
              {dun_int_rem_signed, mpz_tdiv_r, true, true},
              {dun_int_rem_unsigned, mpz_tdiv_r, false, true},
              {dun_int_ceil_div_signed, mpz_cdiv_q, true, true},
              {dun_int_ceil_div_unsigned, mpz_cdiv_q, false, true},
              {dun_int_floor_div_signed, mpz_fdiv_q, true, true},
              {dun_int_min_signed, least, true},
              {dun_int_min_unsigned, least},
              {dun_int_max_signed, most, true},
              {dun_int_max_unsigned, most}};
  for (size_t i = 0; i < 40000; i++) {
    DunScalarMode mode = draw();
    size_t row = i % DUN_COUNT(rows);
    mode.flags = rows[row].may_be_exact && below(2) ? DUN_EXACT : 0;
    read_operands(mode.in.width, rows[row].is_signed);
    DunOutcome outcome = rows[row].ours(&mode, got, a, b, NULL);
    bool defined = !rows[row].divides || mpz_sgn(y);
    if (defined)
      rows[row].theirs(z, x, y);
    if (!defined || !fits(z, mode.in.width, rows[row].is_signed)) {
      assert_int_equal(outcome, DUN_UNDEFINED);
      continue;
    }
    assert_int_equal(outcome, mode.flags && !mpz_divisible_p(x, y) ? DUN_POISON : DUN_DEFINED);
    expect(got, mode.in.width, z);
  }
}

static void right_shifts(void **state) {
  for (int i = 0; i < 10000; i++) {
    DunScalarMode mode = draw();
    uint32_t width = mode.in.width;
    if (below(4))
      dun_int_set(b, width, below(width));
    mode.flags = below(2) ? DUN_EXACT : 0;
    from_words(x, a, width, i & 1);
    from_words(y, b, width, false);
    DunOutcome outcome =
        (i & 1 ? dun_int_shr_signed : dun_int_shr_unsigned)(&mode, got, a, b, NULL);
    if (mpz_cmp_ui(y, width) >= 0) {
      assert_int_equal(outcome, DUN_POISON);
      assert_int_equal(dun_int_shl(&mode, got, a, b, NULL), DUN_POISON);
      continue;
    }
    mpz_fdiv_q_2exp(z, x, *b);
    expect(got, width, z);
    assert_int_equal(outcome,
                     mode.flags && !mpz_divisible_2exp_p(x, *b) ? DUN_POISON : DUN_DEFINED);
  }
}

static void two_results(void **state) {
  for (int i = 0; i < 6000; i++) {
    DunScalarMode mode = draw();
    uint32_t width = mode.in.width;
    DunScalarOp *ops[] = {dun_int_add_with_carry, dun_int_mul_wide_signed,
                          dun_int_mul_wide_unsigned};
    read_operands(width, i % 3 == 1);
    ops[i % 3](&mode, got, a, b, NULL);
    (i % 3 ? mpz_mul : mpz_add)(z, x, y);
    expect(got, width, z);
    mpz_fdiv_q_2exp(z, z, width);
    expect(got + dun_word_count(width), i % 3 ? width : 1, z);
  }
}

static void comparisons(void **state) {
  for (int i = 0; i < 10000; i++) {
    DunScalarMode mode = draw();
    mode.flags = below(10);
    read_operands(mode.in.width, mode.flags < DUN_ULT);
    int order = mpz_cmp(x, y);
    bool ordered[] = {order < 0, order <= 0, order > 0, order >= 0};
    dun_int_compare(&mode, got, a, b, NULL);
    assert_int_equal(*got, mode.flags < 2 ? !order == !mode.flags : ordered[(mode.flags - 2) % 4]);
  }
}

static void casts(void **state) {
  for (int i = 0; i < 10000; i++) {
    DunScalarMode mode = draw();
    mode.out.width = random_width();
    mode.flags = below(2) ? 0 : i & 1 ? DUN_NO_SIGNED_WRAP : DUN_NO_UNSIGNED_WRAP;
    read_operands(mode.in.width, i & 1);
    DunOutcome outcome = (i & 1 ? dun_int_cast_signed : dun_int_cast_unsigned)(&mode, got, a, b, b);
    expect(got, mode.out.width, x);
    assert_int_equal(outcome,
                     mode.flags && !fits(x, mode.out.width, i & 1) ? DUN_POISON : DUN_DEFINED);
  }
}

static void counts_and_powers(void **state) {
  for (int i = 0; i < 4000; i++) {
    DunScalarMode mode = draw();
    uint32_t width = mode.in.width;
    read_operands(width, false);
    dun_int_population(&mode, got, a, b, b);
    assert_int_equal(*got, mpz_popcount(x));
    dun_int_trailing_zeros(&mode, got, a, b, b);
    assert_int_equal(*got, mpz_sgn(x) ? mpz_scan1(x, 0) : width);
    dun_int_leading_zeros(&mode, got, a, b, b);
    assert_int_equal(*got, width - (mpz_sgn(x) ? mpz_sizeinbase(x, 2) : 0));
    read_operands(width, true);
    uint32_t bits = dun_int_signed_bits(a, width);
    assert_true(fits(x, bits, true) && (bits == 1 || !fits(x, bits - 1, true)));
    if (width > 200 || mpz_sgn(y) < 0)
      continue;
    mpz_ui_pow_ui(z, 2, width);
    mpz_powm(z, x, y, z);
    dun_int_pow(&mode, got, a, b, b);
    expect(got, width, z);
  }
}

static void digits(void **state) {
  for (int i = 0; i < 6000; i++) {
    uint32_t width = draw().in.width, room = below(2) ? width : random_width();
    read_operands(width, i & 1);
    DunBuffer text = {0};
    dun_put_int(&text, a, width, i & 1);
    char *theirs = mpz_get_str(NULL, 10, x);
    assert_string_equal(dun_buffer_string(&text), theirs);
    free(theirs);
    dun_free(text.items);
    mpz_abs(x, x);
    int base = below(2) ? 10 : 16;
    theirs = mpz_get_str(NULL, base, x);
    bool was_read = dun_int_read(got, room, dun_text(theirs), (unsigned)base);
    assert_int_equal(was_read, fits(x, room, false));
    if (was_read)
      expect(got, room, x);
    free(theirs);
  }
}

int main(void) {
  gmp_randinit_default(generator);
  mpz_inits(x, y, z, NULL);
  const struct CMUnitTest tests[] = {cmocka_unit_test(wrapping_breaks_promises),
                                     cmocka_unit_test(quotients_and_extremes),
                                     cmocka_unit_test(right_shifts),
                                     cmocka_unit_test(two_results),
                                     cmocka_unit_test(comparisons),
                                     cmocka_unit_test(casts),
                                     cmocka_unit_test(counts_and_powers),
                                     cmocka_unit_test(digits)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
