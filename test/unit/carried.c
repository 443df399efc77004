// Values are added to, and erased from, every edge of an op, those of early exits included.
#include "dunlin/rewrite/carried.h"
#include "dunlin/analysis/verifier.h"
#include "dunlin/dialects/scf.h"
#include "text_fixture.h"

static const char program[] = "func.func @f(%c: i1, %n: index, %x: f32) {\n"
                              "  scf.for %i = %n to %n step %n {\n"
                              "    scf.if %c { scf.continue }\n"
                              "    scf.if %c { scf.break }\n"
                              "  }\n"
                              "  scf.while : () -> () {\n"
                              "    scf.if %c { scf.continue }\n"
                              "    scf.condition(%c)\n"
                              "  } do {\n"
                              "    scf.break\n"
                              "  }\n"
                              "  scf.parallel (%i) = (%n) to (%n) step (%n) {}\n"
                              "  return\n"
                              "}\n";

static DunOp *first_of(const DunOp *root, const DunOpDef *def) {
  DunOp *op = dun_first_nested(root);
  while (!dun_is(op, def))
    op = dun_walk_next(root, op);
  return op;
}

static bool is_float(void *data, const DunValue *value) { return dun_is_float(dun_type_of(value)); }

static void knows_which_places_are_tied(void **state) {
  DunOp *module = read_valid(*state, program);
  DunOp *counted = first_of(module, &dun_scf_for), *tested = first_of(module, &dun_scf_while);
  assert_true(dun_are_tied(counted, 0, DUN_TO_RESULTS));
  assert_true(dun_are_tied(tested, DUN_SCF_WHILE_AFTER, DUN_TO_RESULTS));
  assert_false(dun_are_tied(tested, DUN_SCF_WHILE_BEFORE, DUN_TO_RESULTS));
  dun_op_destroy(module);
}

// Adds a value, counts the operands that forward it, and checks that erasing it undoes that.
static void add_and_erase(Fixture *fixture, const DunOpDef *def, int place, size_t operands) {
  DunOp *module = read_valid(fixture, program);
  DunValue *value = dun_argument(dun_body(dun_first_nested(module), 0), 2);
  DunRewriter rewriter = dun_rewriter(fixture->context);
  DunOp *op = dun_add_carried(&rewriter, first_of(module, def), place, DUN_VALUES(value));
  assert_true(dun_verify(module));
  size_t uses = 0;
  DUN_EACH_USE (use, value)
    uses++;
  assert_int_equal(uses, operands);
  op = dun_erase_carried(&rewriter, op, is_float, NULL);
  assert_true(dun_verify(module));
  assert_false(dun_is_used(value));
  assert_int_equal(dun_result_count(op), 0);
  dun_op_destroy(module);
}

static void reaches_every_edge(void **state) {
  add_and_erase(*state, &dun_scf_for, 0, 4); // the op, its yield and both exits
  add_and_erase(*state, &dun_scf_while, DUN_SCF_WHILE_BEFORE, 2); // the op and the continue
  add_and_erase(*state, &dun_scf_while, DUN_TO_RESULTS, 2);       // the condition and the break
  add_and_erase(*state, &dun_scf_if, DUN_TO_RESULTS, 1);          // the yield of a new else
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(knows_which_places_are_tied),
      FIXTURE_TEST(reaches_every_edge),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
