// An op that may trap says so, unless its constant operand rules that out.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dunlin/analysis/effects.h"
#include "dunlin/dialects/all.h"
#include "dunlin/dialects/read.h"

// Whether `%r = NAME %x, %c` may be run where it would not have been.
static bool is_speculatable(DunContext *context, const char *name, const char *constant,
                            const char *type) {
  bool typed = !dun_text_starts_with(dun_text(name), "index.");
  DunBuffer text = {0};
  dun_put_format(&text, "func.func @f(%%x: %s) {\n", type);
  if (constant)
    dun_put_format(&text, "%%c = arith.constant %s : %s\n", constant, type);
  dun_put_format(&text, "%%r = %s %%x, %s %s%s\nreturn\n}", name, constant ? "%c" : "%x",
                 typed ? ": " : "", typed ? type : "");
  DunOp *module = dun_read_text(context, "test", dun_buffer_text(&text));
  assert_non_null(module);
  DunOp *op = dun_previous_op(dun_last_op(dun_body(dun_first_op(dun_body(module, 0)), 0)));
  assert_true(dun_is_dead(op));
  bool speculatable = dun_is_speculatable(op);
  dun_op_destroy(module);
  dun_free(text.items);
  return speculatable;
}

static void divisions_trap_until_the_divisor_is_known(void **state) {
  static const struct {
    const char *name;
    bool overflows;
  } divisions[] = {
      {"arith.divsi", true},
      {"arith.ceildivsi", true},
      {"arith.floordivsi", true},
      {"arith.divui"},
      {"arith.ceildivui"},
      {"arith.remsi"},
      {"arith.remui"},
      {"index.divs", true},
      {"index.ceildivs", true},
      {"index.floordivs", true},
      {"index.divu"},
      {"index.ceildivu"},
      {"index.rems"},
      {"index.remu"},
  };
  for (size_t i = 0; i < DUN_COUNT(divisions); i++) {
    const char *name = divisions[i].name;
    assert_false(is_speculatable(*state, name, NULL, "index"));
    assert_false(is_speculatable(*state, name, "0", "index"));
    assert_false(is_speculatable(*state, name, "4294967296", "index"));
    assert_true(is_speculatable(*state, name, "7", "index"));
    assert_int_equal(is_speculatable(*state, name, "-1", "index"), !divisions[i].overflows);
  }
}

static void every_element_counts(void **state) {
  assert_true(is_speculatable(*state, "arith.divsi", "dense<[2, 3]>", "vector<2xi8>"));
  assert_false(is_speculatable(*state, "arith.divsi", "dense<[2, 255]>", "vector<2xi8>"));
  assert_false(is_speculatable(*state, "arith.remui", "dense<[2, 0]>", "vector<2xi8>"));
}

static void a_signed_boolean_one_is_minus_one(void **state) {
  assert_false(is_speculatable(*state, "arith.divsi", "1", "i1"));
  assert_true(is_speculatable(*state, "arith.divui", "1", "i1"));
}

static void only_negative_powers_trap(void **state) {
  assert_true(is_speculatable(*state, "math.ipowi", "3", "i32"));
  assert_false(is_speculatable(*state, "math.ipowi", "-3", "i32"));
}

int main(void) {
  DunContext *context = dun_context_create();
  dun_add_all_dialects(context);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(divisions_trap_until_the_divisor_is_known, context),
      cmocka_unit_test_prestate(every_element_counts, context),
      cmocka_unit_test_prestate(a_signed_boolean_one_is_minus_one, context),
      cmocka_unit_test_prestate(only_negative_powers_trap, context),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  dun_context_destroy(context);
  return failures;
}
