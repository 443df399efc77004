// The containers and the IR's own data structures, against plain models.
#include "support.h"

#include "dunlin/analysis/equivalence.h"

static void map_agrees_with_an_array(void **state) {
  enum { KEYS = 300 };
  static const char keys[KEYS];
  size_t model[KEYS] = {0};
  DunMap map = {0};
  uint64_t seed = 1;
  for (size_t step = 1; step < 50000; step++) {
    size_t key = random_below(&seed, KEYS), other = random_below(&seed, KEYS);
    model[key] = random_below(&seed, 2) ? step : 0;
    if (model[key])
      dun_map_at(&map, &keys[key])->number = step;
    else
      dun_map_remove(&map, &keys[key]);
    const DunMapEntry *entry = dun_map_find(&map, &keys[other]);
    assert_int_equal(entry ? entry->number : 0, model[other]);
  }
  dun_map_free(&map);
}

static DunOp *make_op(DunContext *context, DunValues operands) {
  DunOpParts parts = {operands, DUN_TERMS(dun_i32_type(context))};
  return dun_op_create(dun_op_info_named(context, dun_text("test.op")), dun_unknown_loc(), &parts);
}

// Insertions crowd at a few places, which uses up the gaps between order numbers.
static void order_survives_insertions(void **state) {
  DunBlock *block = dun_block_create();
  DunOp *place = NULL;
  uint64_t seed = 2;
  for (size_t step = 0; step < 20000; step++) {
    DunOp *op = make_op(*state, DUN_NO_VALUES);
    dun_op_attach(op, block, place);
    if (dun_previous_op(op))
      assert_true(dun_is_before(dun_previous_op(op), op));
    if (place)
      assert_true(dun_is_before(op, place));
    size_t luck = random_below(&seed, 1000);
    place = luck == 0 ? NULL : luck == 1 ? dun_first_op(block) : luck < 500 ? op : place;
  }
  DUN_EACH_OP (op, block)
    if (dun_next_op(op))
      assert_false(dun_is_before(dun_next_op(op), op));
  dun_block_destroy(block);
}

static void splicing_keeps_use_lists(void **state) {
  enum { SOURCES = 4, MOST = 40 };
  DunValue *sources[SOURCES], *model[2 * MOST];
  for (size_t i = 0; i < SOURCES; i++)
    sources[i] = dun_placeholder_create(dun_i32_type(*state), dun_unknown_loc());
  DunOp *op = make_op(*state, DUN_NO_VALUES);
  uint64_t seed = 3;
  for (size_t step = 0, count = 0; step < 3000; step++) {
    size_t first = random_below(&seed, count + 1), removed = random_below(&seed, count - first + 1);
    size_t added = random_below(&seed, MOST - count + removed + 1);
    memmove(model + first + added, model + first + removed,
            (count - first - removed) * sizeof *model);
    for (size_t i = 0; i < added; i++)
      model[first + i] = sources[random_below(&seed, SOURCES)];
    dun_op_splice_operands(op, dun_span(first, removed), dun_values(model + first, added));
    count += added - removed;
    size_t uses = 0;
    for (size_t i = 0; i < SOURCES; i++)
      DUN_EACH_USE (use, sources[i]) {
        assert_ptr_equal(model[dun_operand_index(use)], sources[i]);
        uses++;
      }
    assert_int_equal(uses, count);
  }
  dun_op_destroy(op);
  for (size_t i = 0; i < SOURCES; i++) {
    assert_false(dun_is_used(sources[i]));
    dun_placeholder_destroy(sources[i]);
  }
}

static void a_clone_is_equivalent_and_apart(void **state) {
  DunOp *module = read_module(*state, "\"test.use\"(%a) {user} : (i32) -> ()\n"
                                      "%a = \"test.make\"() ({\n"
                                      "  \"test.br\"()[^next] : () -> ()\n"
                                      "^next(%x: i32):\n"
                                      "  \"test.br\"(%x, %a)[^next] : (i32, i32) -> ()\n"
                                      "}) {maker} : () -> i32");
  DunOp *copy = dun_op_clone(module, NULL);
  assert_true(dun_ops_equivalent(module, copy));
  assert_ptr_equal(dun_definer(dun_operand(tagged(copy, "user"), 0)), tagged(copy, "maker"));
  DunOp *branch = dun_last_op(dun_last_block(dun_region(tagged(copy, "maker"), 0)));
  dun_use_set(dun_operand_use(branch, 0), dun_operand(branch, 1));
  assert_false(dun_ops_equivalent(module, copy));
  dun_op_destroy(module);
  dun_op_destroy(copy);
}

enum { TASKS = 64, NUMBERS = 3000 };
typedef struct Race {
  DunContext *context;
  DunAttr seen[TASKS][NUMBERS];
  DunBuffer messages;
} Race;

static bool intern_numbers(void *data, size_t task) {
  Race *race = data;
  for (size_t i = 0; i < NUMBERS; i++)
    race->seen[task][i] = dun_index_attr(race->context, (int64_t)(i + task / 2 * NUMBERS));
  dun_emit(dun_diagnose(race->context, DUN_REMARK, dun_unknown_loc(), "%zu ", task));
  return task < TASKS - 10;
}

static void threads_agree_on_terms_and_report_in_order(void **state) {
  Race *race = dun_allocate_zeroed(1, sizeof *race);
  race->context = dun_context_create();
  dun_context_options(race->context)->threads = 8;
  dun_add_handler(race->context, keep_message, &race->messages, NULL);
  assert_false(dun_parallel(race->context, TASKS, intern_numbers, race));
  DunBuffer expected = {0};
  for (size_t task = 0; task <= TASKS - 10; task++)
    dun_put_format(&expected, "%zu ", task);
  assert_string_equal(dun_buffer_string(&race->messages), dun_buffer_string(&expected));
  for (size_t task = 0; task < TASKS - 10; task += 2)
    assert_memory_equal(race->seen[task], race->seen[task + 1], sizeof race->seen[task]);
  dun_context_destroy(race->context);
  dun_free(expected.items);
  dun_free(race->messages.items);
  dun_free(race);
}

static void a_named_type_may_hold_itself(void **state) {
  static const DunTermDef record = {"test.record", .kind = DUN_TYPE_DIALECT};
  DunType list = dun_term(*state, &record, DUN_TERMS(dun_name(*state, "list")), NULL, 0);
  DunType body = dun_tuple_type(*state, DUN_TERMS(dun_i32_type(*state), list));
  assert_true(dun_set_term_body(list, body));
  assert_false(dun_set_term_body(list, dun_i32_type(*state)));
  assert_ptr_equal(dun_child(dun_term_body(list), 1), list);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(map_agrees_with_an_array),
      cmocka_unit_test(order_survives_insertions),
      cmocka_unit_test(splicing_keeps_use_lists),
      cmocka_unit_test(a_clone_is_equivalent_and_apart),
      cmocka_unit_test(threads_agree_on_terms_and_report_in_order),
      cmocka_unit_test(a_named_type_may_hold_itself),
  };
  return cmocka_run_group_tests(tests, open_context, close_context);
}
