// Syntax templates, both ways, and those that are faulty.
#include "dunlin/ir/constraints.h"
#include "dunlin/text/syntax.h"
#include "text_fixture.h"

static const DunOpDef rich = {
    .name = "demo.rich",
    .operands = DUN_GROUPS({"first", &dun_i32}, {"extra", NULL, DUN_OPTIONAL},
                           {"rest", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"outputs", NULL, DUN_VARIADIC, .hint = "1 out"}),
    .properties = DUN_PROPERTIES({"loud", &dun_unit_property, DUN_OPTIONAL},
                                 {"count", &dun_i64_property, DUN_OPTIONAL},
                                 {"hidden", &dun_bool_property, .fallback = dun_default_false}),
    .regions = DUN_REGIONS({"body", .no_terminator = true}),
    .syntax = "{ loud$loud| quiet} $first{ with $extra : $type(extra)}"
              " \\{{$rest : $type(rest){ times $count}}\\}$attrs$arrow(outputs){\nin $body}",
};

static const DunOpDef faulty = {.name = "demo.faulty", .syntax = " $missing"};
static const DunDialect demo = {.name = "demo", .ops = DUN_OPS(&rich, &faulty)};

static void optional_pieces_read_as_they_print(void **state) {
  static const char *const text =
      "module {\n"
      "  %0 = \"t.value\"() : () -> i32\n"
      "  demo.rich quiet %0 {}\n"
      "  %_1_out:2 = demo.rich loud %0 with %0 : i32 {%0, %0 : i32, i32} -> (i1, f32)\n"
      "  demo.rich quiet %0 {%_1_out#1 : f32 times 3} {hidden = true, other}\n"
      "  in {\n"
      "    \"t.use\"() : () -> ()\n"
      "  }\n"
      "}\n";
  dun_add_dialect(((Fixture *)*state)->context, &demo);
  DunOp *module = read_valid(*state, text);
  assert_string_equal(text_of(*state, module, (DunPrintOptions){0}), text);
  assert_non_null(strstr(text_of(*state, module, (DunPrintOptions){.generic = true}),
                         "<{hidden = false, loud, operandSegmentSizes = array<i32: 1, 1, 2>}>"));
  dun_op_destroy(module);
}

static void a_faulty_template_leaves_generic_form(void **state) {
  Fixture *fixture = *state;
  dun_add_dialect(fixture->context, &demo);
  DunOp *module = read_valid(fixture, "\"demo.faulty\"() : () -> ()");
  assert_non_null(strstr(text_of(fixture, module, (DunPrintOptions){0}), "\"demo.faulty\"()"));
  dun_op_destroy(module);
  assert_null(dun_read_text(fixture->context, "test", dun_text("demo.faulty")));
  assert_non_null(strstr(dun_buffer_string(&fixture->errors),
                         "the syntax template of 'demo.faulty' names 'missing'"));
}

static void faults_are_named(void **state) {
  static const char *const cases[][2] = {
      {"$type(count)", "no group of operands or results"},
      {"$type(first", "needs ')'"},
      {"$signature(first)", "needs ','"},
      {"$custom(none)", "no custom syntax"},
      {"{ with $extra", "needs '}'"},
      {"$first }", "outside any optional piece"},
      {"{ word}", "names no group, property or region"},
      {"{$attrs $extra}", "cannot recognise"},
      {"$operands", "cannot tell the groups apart"},
  };
  static DunOpDef defs[DUN_COUNT(cases)];
  for (size_t i = 0; i < DUN_COUNT(cases); i++) {
    defs[i] = rich;
    defs[i].syntax = cases[i][0];
    const char *problem = dun_syntax_problem(dun_op_info(((Fixture *)*state)->context, &defs[i]));
    assert_true(problem && strstr(problem, cases[i][1]));
  }
}

static void the_built_in_templates_are_sound(void **state) {
  DunContext *context = ((Fixture *)*state)->context;
  const DunDialect *dialect;
  for (size_t i = 0; (dialect = dun_dialect_at(context, i)); i++)
    for (const DunOpDef *const *def = dialect->ops; def && *def; def++) {
      const char *problem = dun_syntax_problem(dun_op_info(context, *def));
      assert_string_equal(problem ? problem : "", "");
    }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(optional_pieces_read_as_they_print),
      FIXTURE_TEST(a_faulty_template_leaves_generic_form),
      FIXTURE_TEST(faults_are_named),
      FIXTURE_TEST(the_built_in_templates_are_sound),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
