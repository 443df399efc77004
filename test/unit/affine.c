// Whatever is done to an affine expression keeps its value, on seeded random expressions.
#include "dunlin/ir/affine.h"
#include "dunlin/ir/attributes.h"

#include <setjmp.h>

#include <cmocka.h>

enum { DIMS = 3, INPUTS = 5, EXPRESSIONS = 20000, POINTS = 4 };

typedef struct Generator {
  DunContext *context;
  uint64_t state;
  int64_t points[POINTS][INPUTS]; // dimensions, then symbols, which are positive
} Generator;

// An expression as it was built, and its value at each point, worked out without the library.
typedef struct Sample {
  DunAffine expr;
  int64_t values[POINTS];
} Sample;

static int64_t between(Generator *generator, int64_t least, int64_t greatest) {
  generator->state = generator->state * 6364136223846793005U + 1442695040888963407U;
  return least + (int64_t)((generator->state >> 33) % (uint64_t)(greatest - least + 1));
}

static int64_t floor_div(int64_t a, int64_t b) {
  int64_t quotient = a / b;
  return quotient * b != a && (a < 0) != (b < 0) ? quotient - 1 : quotient;
}

static Sample combine(DunTermKind kind, Sample left, Sample right) {
  Sample sample = {dun_affine_binary(kind, left.expr, right.expr)};
  for (size_t i = 0; i < POINTS; i++) {
    int64_t a = left.values[i], b = right.values[i];
    sample.values[i] = kind == DUN_AFFINE_ADD         ? a + b
                       : kind == DUN_AFFINE_MUL       ? a * b
                       : kind == DUN_AFFINE_FLOOR_DIV ? floor_div(a, b)
                       : kind == DUN_AFFINE_CEIL_DIV  ? -floor_div(-a, b)
                                                      : a - floor_div(a, b) * b;
  }
  return sample;
}

static Sample constant(Generator *generator, int64_t value) {
  Sample sample = {dun_affine_constant(generator->context, value)};
  for (size_t i = 0; i < POINTS; i++)
    sample.values[i] = value;
  return sample;
}

static Sample input(Generator *generator, size_t position) {
  Sample sample = {position < DIMS ? dun_affine_dim(generator->context, position)
                                   : dun_affine_symbol(generator->context, position - DIMS)};
  for (size_t i = 0; i < POINTS; i++)
    sample.values[i] = generator->points[i][position];
  return sample;
}

static Sample random_factor(Generator *generator, bool may_be_negative) {
  if (between(generator, 0, 3) == 0)
    return input(generator, (size_t)between(generator, DIMS, INPUTS - 1));
  int64_t sign = may_be_negative && between(generator, 0, 3) == 0 ? -1 : 1;
  return constant(generator, sign * between(generator, 1, 8));
}

static Sample random_sample(Generator *generator, int depth) {
  int64_t choice = depth ? between(generator, 0, 9) : between(generator, 0, 1);
  if (choice < 2)
    return choice || between(generator, 0, 1)
               ? input(generator, (size_t)between(generator, 0, INPUTS - 1))
               : constant(generator, between(generator, -8, 8));
  Sample left = random_sample(generator, depth - 1);
  if (choice < 5)
    return combine(DUN_AFFINE_ADD, left, random_sample(generator, depth - 1));
  if (choice < 9) {
    DunTermKind kind = (DunTermKind)(DUN_AFFINE_MUL + choice - 5);
    return combine(kind, left, random_factor(generator, kind != DUN_AFFINE_MOD));
  }
  // `e - e mod q` and `e - (e floordiv q) * q`, which have rules of their own.
  Sample divisor = random_factor(generator, false);
  Sample part =
      between(generator, 0, 1)
          ? combine(DUN_AFFINE_MOD, left, divisor)
          : combine(DUN_AFFINE_MUL, combine(DUN_AFFINE_FLOOR_DIV, left, divisor), divisor);
  return combine(DUN_AFFINE_ADD, left, combine(DUN_AFFINE_MUL, part, constant(generator, -1)));
}

static void assert_values(const Generator *generator, DunAffine expr, const Sample *sample) {
  for (size_t i = 0; i < POINTS; i++) {
    int64_t value;
    assert_true(
        dun_affine_evaluate(expr, generator->points[i], generator->points[i] + DIMS, &value));
    assert_int_equal(value, sample->values[i]);
  }
}

static void for_random_samples(void (*check)(Generator *, const Sample *)) {
  Generator generator = {dun_context_create(), 1};
  for (size_t round = 0; round < EXPRESSIONS; round++) {
    for (size_t i = 0; i < POINTS; i++)
      for (size_t j = 0; j < INPUTS; j++)
        generator.points[i][j] = between(&generator, j < DIMS ? -12 : 1, 12);
    Sample sample = random_sample(&generator, 5);
    check(&generator, &sample);
  }
  dun_context_destroy(generator.context);
}

static void check_simplified(Generator *generator, const Sample *sample) {
  assert_values(generator, sample->expr, sample);
  assert_values(generator, dun_affine_simplify(sample->expr), sample);
}
static void simplification_keeps_values(void **state) { for_random_samples(check_simplified); }

static void check_facts(Generator *generator, const Sample *sample) {
  DunInterval inputs[INPUTS];
  for (size_t j = 0; j < INPUTS; j++) {
    inputs[j] = (DunInterval){INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < POINTS; i++) {
      inputs[j].least = DUN_MIN(inputs[j].least, generator->points[i][j]);
      inputs[j].greatest = DUN_MAX(inputs[j].greatest, generator->points[i][j]);
    }
  }
  DunInterval range = dun_affine_interval(sample->expr, inputs, inputs + DIMS);
  int64_t divisor = dun_affine_divisor(sample->expr);
  for (size_t i = 0; i < POINTS; i++) {
    assert_true(range.least <= sample->values[i] && sample->values[i] <= range.greatest);
    assert_int_equal(divisor ? sample->values[i] % divisor : sample->values[i], 0);
  }
}
static void bounds_and_divisors_hold(void **state) { for_random_samples(check_facts); }

static void check_composed(Generator *generator, const Sample *first) {
  DunContext *context = generator->context;
  Sample second = random_sample(generator, 2), sum = combine(DUN_AFFINE_ADD, *first, second);
  DunAffine total = dun_affine_add(dun_affine_dim(context, 0), dun_affine_dim(context, 1));
  DunAttr outer =
      dun_affine_map(context, 2, 0, DUN_TERMS(dun_affine_by(DUN_AFFINE_FLOOR_DIV, total, 4)));
  DunAttr inner = dun_affine_map(context, DIMS, INPUTS - DIMS, DUN_TERMS(first->expr, second.expr));
  Sample expected = combine(DUN_AFFINE_FLOOR_DIV, sum, constant(generator, 4));
  assert_values(generator, dun_child(dun_compose_maps(outer, inner), 0), &expected);
}
static void composition_keeps_values(void **state) { for_random_samples(check_composed); }

static void extreme_constants_stay_unfolded(void **state) {
  DunContext *context = dun_context_create();
  DunAffine least = dun_affine_constant(context, INT64_MIN);
  assert_int_equal(dun_affine_by(DUN_AFFINE_ADD, least, -1)->kind, DUN_AFFINE_ADD);
  assert_int_equal(dun_affine_by(DUN_AFFINE_MUL, least, -1)->kind, DUN_AFFINE_MUL);
  assert_int_equal(dun_affine_by(DUN_AFFINE_FLOOR_DIV, least, -1)->kind, DUN_AFFINE_FLOOR_DIV);
  assert_true(dun_affine_equals(dun_affine_by(DUN_AFFINE_MOD, least, 3), 1));
  DunAffine sum = dun_affine_add(dun_affine_dim(context, 0), dun_affine_dim(context, 1));
  DunAffine huge =
      dun_affine_add(dun_affine_by(DUN_AFFINE_MUL, sum, INT64_MAX), dun_affine_dim(context, 0));
  assert_ptr_equal(dun_affine_simplify(huge), huge);
  dun_context_destroy(context);
}

static void assert_strides(DunInts shape, DunType element, DunAttr layout, DunInts expected) {
  int64_t found[4];
  assert_true(dun_memref_strides(dun_memref_type(shape, element, layout, NULL), found + 1, found));
  assert_memory_equal(found, expected.items, expected.count * sizeof *found);
}

static void layouts_give_strides(void **state) {
  DunContext *context = dun_context_create();
  DunType i32 = dun_i32_type(context);
  assert_strides(DUN_INTS(2, 3, 4), i32, NULL, DUN_INTS(0, 12, 4, 1));
  assert_strides(DUN_INTS(2, DUN_DYNAMIC, 4), i32, NULL, DUN_INTS(0, DUN_DYNAMIC, 4, 1));
  assert_strides(DUN_INTS(2, 3), i32, dun_strided_attr(context, DUN_INTS(1, 2), 7),
                 DUN_INTS(7, 1, 2));
  DunAffine row = dun_affine_mul(dun_affine_dim(context, 0), dun_affine_symbol(context, 0));
  DunAffine place =
      dun_affine_add(row, dun_affine_by(DUN_AFFINE_ADD, dun_affine_dim(context, 1), 2));
  DunAffine scaled = dun_affine_by(DUN_AFFINE_MUL, place, 3);
  assert_strides(DUN_INTS(2, 3), i32, dun_affine_map(context, 2, 1, DUN_TERMS(scaled)),
                 DUN_INTS(6, DUN_DYNAMIC, 3));
  DunAttr tiled = dun_affine_map(context, 2, 1, DUN_TERMS(dun_affine_by(DUN_AFFINE_MOD, place, 4)));
  int64_t strides[2], offset;
  assert_false(
      dun_memref_strides(dun_memref_type(DUN_INTS(2, 3), i32, tiled, NULL), strides, &offset));
  dun_context_destroy(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(simplification_keeps_values),
      cmocka_unit_test(bounds_and_divisors_hold),
      cmocka_unit_test(composition_keeps_values),
      cmocka_unit_test(extreme_constants_stay_unfolded),
      cmocka_unit_test(layouts_give_strides),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
