// The built-in descriptors: that they are well formed, and cover upstream's dialects.
#include "support.h"

#include "dunlin/rewrite/greedy.h"
#include "dunlin/text/syntax.h"

#include <stdio.h>

static void every_op_is_described(void **state) {
  const DunDialect *dialect;
  for (size_t i = 0; (dialect = dun_dialect_at(*state, i)); i++)
    for (const DunOpDef *const *def = dialect->ops; *def; def++) {
      const DunOpInfo *info = dun_op_info_named(*state, dun_text((*def)->name));
      assert_ptr_equal(info->def, *def);
      assert_non_null((*def)->summary);
      const char *problem = (*def)->syntax ? dun_syntax_problem(info) : NULL;
      if (problem)
        fail_msg("%s: %s", (*def)->name, problem);
    }
}

static void patterns_of_one_name_are_one_pattern(void **state) {
  DunPatternVector all = {0};
  dun_collect_patterns(&all, *state);
  for (size_t i = 0; i < all.count; i++)
    for (size_t j = 0; j < i; j++) {
      const DunPattern *a = all.items[i].pattern, *b = all.items[j].pattern;
      if (strcmp(a->name, b->name) == 0)
        assert_string_equal(a->summary, b->summary);
    }
  dun_free(all.items);
}

// For test/lit/tool/op-list.test, which compares the list with upstream's.
static int list_ops(void) {
  void *context;
  open_context(&context);
  const DunDialect *dialect;
  for (size_t i = 0; (dialect = dun_dialect_at(context, i)); i++)
    for (const DunOpDef *const *def = dialect->ops; *def; def++)
      puts((*def)->name);
  return close_context(&context);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_op_is_described),
      cmocka_unit_test(patterns_of_one_name_are_one_pattern),
  };
  return argc > 1 ? list_ops() : cmocka_run_group_tests(tests, open_context, close_context);
}
