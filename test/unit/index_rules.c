// What a pass can learn of affine dimensions and symbols, and how it mends those that it breaks.
#include "dunlin/ir/index_rules.h"
#include "dunlin/analysis/verifier.h"
#include "dunlin/dialects/affine.h"
#include "dunlin/dialects/all.h"
#include "dunlin/dialects/read.h"
#include "dunlin/rewrite/mend.h"

#include <setjmp.h>

#include <cmocka.h>

static const char program[] = "func.func @f(%m: memref<?xindex>) {\n"
                              "  %n = affine.load %m[0] : memref<?xindex>\n"
                              "  affine.for %i = 0 to 4 {\n"
                              "    %twice = arith.addi %n, %n : index\n"
                              "    %unruled = arith.muli %i, %i : index\n"
                              "    affine.for %j = 0 to %twice {\n"
                              "      affine.store %unruled, %m[%j] : memref<?xindex>\n"
                              "      affine.store %unruled, %m[%i] : memref<?xindex>\n"
                              "    }\n"
                              "  }\n"
                              "  return\n"
                              "}\n";

enum { FUNCTION, LOAD, OUTER, TWICE, UNRULED, INNER, STORE };
typedef struct Fixture {
  DunContext *context;
  DunOp *module;
  DunOpVector ops;
} Fixture;

static int set_up(void **state) {
  Fixture *fixture = *state = dun_allocate_zeroed(1, sizeof *fixture);
  fixture->context = dun_context_create();
  dun_add_all_dialects(fixture->context);
  fixture->module = dun_read_text(fixture->context, "program", dun_text(program));
  DUN_EACH_NESTED (op, fixture->module)
    DUN_PUSH(&fixture->ops, op);
  return 0;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  dun_op_destroy(fixture->module);
  dun_context_destroy(fixture->context);
  dun_free(fixture->ops.items);
  dun_free(fixture);
  return 0;
}

static bool fits(DunUse *use, DunValue *value) {
  DunIndexCache cache = {0};
  dun_use_set(use, value);
  const DunUse *misfit = dun_misfit_index(&cache, dun_user(use));
  dun_index_cache_free(&cache);
  return misfit != use;
}

static void values_fit_by_class(void **state) {
  DunOp **ops = ((Fixture *)*state)->ops.items;
  DunUse *bound = dun_operand_use(ops[INNER], 0), *subscript = dun_operand_use(ops[STORE], 2);
  DunValue *counter = dun_argument(dun_body(ops[OUTER], 0), 0);
  assert_int_equal(dun_allowed_classes(dun_operand_use(ops[STORE], 0)), DUN_ANY_INDEX);
  assert_true(fits(bound, dun_result(ops[LOAD], 0)));
  assert_false(fits(bound, counter));
  assert_true(fits(subscript, counter));
  assert_true(fits(subscript, dun_result(ops[TWICE], 0)));
  assert_false(fits(subscript, dun_result(ops[UNRULED], 0)));
}

static void rules_reach_through_pure_ops(void **state) {
  DunOp **ops = ((Fixture *)*state)->ops.items;
  DunMap ruled = {0};
  dun_collect_ruled_values(&ruled, ops[FUNCTION]);
  assert_non_null(dun_map_find(&ruled, dun_result(ops[LOAD], 0)));
  assert_non_null(dun_map_find(&ruled, dun_result(ops[TWICE], 0)));
  assert_null(dun_map_find(&ruled, dun_result(ops[UNRULED], 0)));
  dun_map_free(&ruled);
}

static size_t count_ops(const DunOp *root, const DunOpDef *def) {
  size_t count = 0;
  DUN_EACH_NESTED (op, root)
    count += dun_is(op, def);
  return count;
}

// Once the load is in the outer loop, the inner loop and the store at its counter are not affine.
static void only_what_broke_is_lowered(void **state) {
  Fixture *fixture = *state;
  DunOp **ops = fixture->ops.items;
  DunRewriter rewriter = dun_rewriter(fixture->context);
  assert_false(dun_mend(&rewriter, fixture->module));
  dun_move(&rewriter, ops[LOAD], dun_op_block(ops[TWICE]), ops[TWICE]);
  assert_true(dun_mend(&rewriter, fixture->module));
  assert_true(dun_verify(fixture->module));
  assert_int_equal(count_ops(fixture->module, &dun_affine_for), 1);
  assert_int_equal(count_ops(fixture->module, &dun_affine_store), 1);
  assert_int_equal(count_ops(fixture->module, &dun_affine_load), 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(values_fit_by_class, set_up, tear_down),
      cmocka_unit_test_setup_teardown(rules_reach_through_pure_ops, set_up, tear_down),
      cmocka_unit_test_setup_teardown(only_what_broke_is_lowered, set_up, tear_down),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
