// The memory passes work on a user's dialect from its declarations alone.
//
//   user.variable, user.get, user.set    an i32 in memory, whose pointer has no shape
//   user.repeat                          a loop that runs at least once, and carries values
//   user.finally                         a terminator of the loop that runs a region first
#include "support.h"

#include "dunlin/dialects/ub.h"
#include "dunlin/ir/slots.h"
#include "dunlin/passes/pipeline.h"

static DunType holds_i32(const DunOp *op) { return dun_i32_type(dun_op_context(op)); }

static const DunOpDef user_variable = {
    .name = "user.variable",
    .results = DUN_GROUPS({"pointer", .effects = DUN_ALLOCATES}),
    .syntax = "$attrs : $type(pointer)",
    .interfaces =
        DUN_IMPLEMENTS({&dun_slot_interface, &(const DunSlot){holds_i32, dun_build_poison}}),
};

static const DunOpDef user_get = {
    .name = "user.get",
    .operands = DUN_GROUPS({"pointer", .effects = DUN_READS}),
    .results = DUN_GROUPS({"value"}),
    .syntax = " $pointer$attrs : $type(pointer) -> $type(value)",
    .interfaces = DUN_IMPLEMENTS({&dun_access_interface, &(const DunAccess){0, -1, 1, -1}}),
};

static const DunOpDef user_set = {
    .name = "user.set",
    .operands = DUN_GROUPS({"pointer", .effects = DUN_WRITES}, {"value"}),
    .syntax = " $pointer, $value$attrs : $type(pointer), $type(value)",
    .interfaces = DUN_IMPLEMENTS({&dun_access_interface, &(const DunAccess){0, 1, 2, -1}}),
};

static void repeat_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                         DunEdges *edges) {
  DUN_PUSH(edges, (DunEdge){from, op, dun_region(op, 0)});
  if (from != op)
    DUN_PUSH(edges, (DunEdge){from, op});
}

static const DunOpDef user_repeat = {
    .name = "user.repeat",
    .operands = DUN_GROUPS({"inits", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .regions = DUN_REGIONS({"body", DUN_IMMEDIATE}),
    .traits = DUN_REGION_EFFECTS,
    .interfaces = DUN_IMPLEMENTS(
        {&dun_flow_interface, &(const DunFlow){repeat_edges, .carries_values = true}},
        {&dun_loop_interface, &(const DunLoop){NULL}}),
};

static const DunOpDef user_finally = {
    .name = "user.finally",
    .operands = DUN_GROUPS({"values", NULL, DUN_VARIADIC}),
    .regions = DUN_REGIONS({"body", DUN_IMMEDIATE, .no_terminator = true}),
    .traits = DUN_REGION_EFFECTS | DUN_TERMINATOR,
};

static const DunDialect user = {
    "user", .ops = DUN_OPS(&user_variable, &user_get, &user_set, &user_repeat, &user_finally)};

static int open_user_context(void **state) {
  open_context(state);
  dun_add_dialect(*state, &user);
  return 0;
}

static const char program[] = "func.func @f(%x: i32, %y: i32) -> (i32, i32) {\n"
                              "  %sum = user.variable : none\n"
                              "  %fixed = user.variable : none\n"
                              "  %last = user.variable : none\n"
                              "  user.set %sum, %x : none, i32\n"
                              "  user.set %fixed, %y : none, i32\n"
                              "  user.set %last, %x : none, i32\n"
                              "  \"user.repeat\"() ({\n"
                              "    %a = user.get %sum {varying} : none -> i32\n"
                              "    %b = user.get %fixed : none -> i32\n"
                              "    %c = arith.divsi %x, %b {quotient} : i32\n"
                              "    %d = arith.addi %a, %c {next} : i32\n"
                              "    user.set %sum, %d : none, i32\n"
                              "    \"user.finally\"() ({\n"
                              "      user.set %last, %d {late} : none, i32\n"
                              "    }) {end} : () -> ()\n"
                              "  }) {loop} : () -> ()\n"
                              "  %r = user.get %sum : none -> i32\n"
                              "  %s = user.get %last {kept} : none -> i32\n"
                              "  return {return} %r, %s : i32, i32\n"
                              "}";

static DunOp *after(DunContext *context, const char *passes) {
  DunOp *module = read_module(context, program);
  DunPipeline *pipeline = dun_pipeline_parse(context, dun_text(passes));
  assert_true(dun_pipeline_run(pipeline, module, NULL));
  dun_pipeline_destroy(pipeline);
  return module;
}

static DunValue *argument_of(const DunOp *op, size_t index) {
  return dun_argument(dun_body(op, 0), index);
}

// What a terminator's own region stores cannot be handed on, so that slot stays.
static void variables_become_carried_values(void **state) {
  DunOp *module = after(*state, "builtin.module(mem2reg)"), *loop = tagged(module, "loop");
  assert_int_equal(dun_result_count(loop), 1);
  assert_ptr_equal(dun_operand(loop, 0), argument_of(dun_parent(loop), 0));
  assert_ptr_equal(dun_operand(tagged(module, "next"), 0), argument_of(loop, 0));
  assert_ptr_equal(dun_operand(tagged(module, "end"), 0), dun_result(tagged(module, "next"), 0));
  assert_ptr_equal(dun_operand(tagged(module, "return"), 0), dun_result(loop, 0));
  assert_ptr_equal(dun_operand(tagged(module, "return"), 1), dun_result(tagged(module, "kept"), 0));
  dun_op_destroy(module);
}

static void a_sure_division_leaves_the_loop(void **state) {
  DunOp *module = after(*state, "builtin.module(loop-invariant-code-motion)");
  assert_ptr_equal(dun_next_op(tagged(module, "quotient")), tagged(module, "loop"));
  assert_ptr_equal(dun_parent(tagged(module, "varying")), tagged(module, "loop"));
  dun_op_destroy(module);
}

static void only_unchanged_memory_is_forwarded(void **state) {
  DunOp *module = after(*state, "builtin.module(forward-memory)");
  assert_ptr_equal(dun_operand(tagged(module, "quotient"), 1),
                   argument_of(dun_first_nested(module), 1));
  assert_ptr_equal(dun_operand(tagged(module, "return"), 1), dun_result(tagged(module, "kept"), 0));
  assert_ptr_equal(dun_parent(tagged(module, "late")), tagged(module, "end"));
  dun_op_destroy(module);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(variables_become_carried_values),
      cmocka_unit_test(a_sure_division_leaves_the_loop),
      cmocka_unit_test(only_unchanged_memory_is_forwarded),
  };
  return cmocka_run_group_tests(tests, open_user_context, close_context);
}
