// The passes on calls work on a user's functions, calls and loops from their declarations alone.
#include "text_fixture.h"

#include "dunlin/ir/constraints.h"
#include "dunlin/passes/pipeline.h"
#include "dunlin/text/function.h"

static const DunOpDef toy_give = {
    .name = "toy.give",
    .operands = DUN_GROUPS({"values", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = "$attrs{ $values : $type(values)}",
};

static const DunOpDef toy_def = {
    .name = "toy.def",
    .properties = DUN_PROPERTIES(DUN_FUNCTION_PROPERTIES,
                                 {"sym_visibility", &dun_string_property, DUN_OPTIONAL}),
    .regions = DUN_REGIONS({"body"}),
    .traits = DUN_ISOLATED | DUN_SYMBOL,
    .parse = dun_parse_function,
    .print = dun_print_function,
    .interfaces = DUN_IMPLEMENTS({&dun_function_interface, &(const DunFunction){&toy_give}}),
};

static const DunOpDef toy_call = {
    .name = "toy.call",
    .operands = DUN_GROUPS({"arguments", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"callee", &dun_flat_symbol_property}),
    .syntax = " $callee($arguments)$attrs : $signature(arguments, results)",
    .interfaces = DUN_IMPLEMENTS({&dun_call_interface, &(const DunCall){0, 0}}),
};

static void repeat_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                         DunEdges *edges) {
  DUN_PUSH(edges, (DunEdge){from, op, dun_region(op, 0), 0});
  DUN_PUSH(edges, (DunEdge){from, op, NULL, 0});
}

// It runs its body any number of times, and carries values round.
static const DunOpDef toy_repeat = {
    .name = "toy.repeat",
    .operands = DUN_GROUPS({"values", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .regions = DUN_REGIONS({"body", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &toy_give}),
    .traits = DUN_REGION_EFFECTS,
    .interfaces = DUN_IMPLEMENTS(
        {&dun_flow_interface, &(const DunFlow){repeat_edges, .carries_values = true}}),
};

static const DunDialect toy = {"toy", .ops = DUN_OPS(&toy_call, &toy_def, &toy_give, &toy_repeat)};

static const char program[] =
    "toy.def private @pick(%c: i1, %x: i32, %idle: i64) -> (i32, i64) {\n"
    "  cf.cond_br %c, ^square, ^same\n"
    "^square:\n"
    "  %y = arith.muli %x, %x : i32\n"
    "  toy.give %y, %idle : i32, i64\n"
    "^same:\n"
    "  toy.give %x, %idle : i32, i64\n"
    "}\n"
    "toy.def @main(%c: i1, %idle: i64) -> i32 {\n"
    "  %one = arith.constant 1 : i32\n"
    "  %r:2 = \"toy.repeat\"(%one, %idle) ({\n"
    "  ^bb0(%a: i32, %b: i64):\n"
    "    %p:2 = toy.call @pick(%c, %a, %b) : (i1, i32, i64) -> (i32, i64)\n"
    "    toy.give %p#0, %p#1 : i32, i64\n"
    "  }) : (i32, i64) -> (i32, i64)\n"
    "  toy.give %r#0 : i32\n"
    "}\n";

static const char *after(Fixture *fixture, const char *text, const char *passes,
                         DunPrintOptions options) {
  dun_add_dialect(fixture->context, &toy);
  DunOp *module = read_valid(fixture, text);
  DunPipeline *pipeline = dun_pipeline_create(fixture->context, dun_text("builtin.module"));
  assert_true(dun_pipeline_append(pipeline, dun_text(passes)));
  assert_true(dun_pipeline_run(pipeline, module, NULL));
  const char *result = text_of(fixture, module, options);
  dun_pipeline_destroy(pipeline);
  dun_op_destroy(module);
  return result;
}

static void constants_go_round_the_loop_and_through_the_call(void **state) {
  const char *text = after(*state, program, "sccp", (DunPrintOptions){0});
  assert_null(strstr(text, "arith.muli"));
  assert_non_null(strstr(text, "toy.give %c1_i32 : i32\n  }\n}"));
}

static void dead_values_leave_the_loop_and_the_function(void **state) {
  const char *text = after(*state, program, "remove-dead-values", (DunPrintOptions){0});
  assert_non_null(strstr(text, "@pick(%arg0: i1, %arg1: i32) -> i32 {"));
  assert_non_null(strstr(text, "}) : (i32) -> i32\n"));
}

static void blocks_are_inlined_into_the_loop(void **state) {
  const char *text = after(*state, program, "inline{default-pipeline=}", (DunPrintOptions){0});
  assert_null(strstr(text, "@pick"));
  assert_non_null(strstr(text, "scf.execute_region -> (i32, i64)"));
  assert_non_null(strstr(text, "arith.muli %arg2, %arg2"));
}

static void a_long_chain_keeps_its_uses_and_short_locations(void **state) {
  enum { LENGTH = 2 * DUN_MAX_TERM_DEPTH };
  DunBuffer chain = {0};
  for (int i = 0; i < LENGTH; i++)
    dun_put_format(&chain,
                   "toy.def %s @f%d() -> i32 { %%r = toy.call @f%d() : () -> i32 "
                   "vector.print %%r : i32 toy.give %%r : i32 }\n",
                   i ? "private" : "", i, i + 1);
  dun_put_format(&chain, "toy.def private @f%d() -> i32\n", LENGTH);
  const char *text =
      after(*state, dun_buffer_string(&chain), "inline", (DunPrintOptions){.locations = true});
  dun_op_destroy(read_valid(*state, text));
  int prints = 0;
  for (text = strstr(text, "print %0 "); text; text = strstr(text + 1, "print %0 "))
    prints++;
  assert_int_equal(prints, LENGTH);
  dun_free(chain.items);
}

int main(void) {
  const struct CMUnitTest tests[] = {FIXTURE_TEST(constants_go_round_the_loop_and_through_the_call),
                                     FIXTURE_TEST(dead_values_leave_the_loop_and_the_function),
                                     FIXTURE_TEST(blocks_are_inlined_into_the_loop),
                                     FIXTURE_TEST(a_long_chain_keeps_its_uses_and_short_locations)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
