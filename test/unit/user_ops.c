// A user's dialect gets the whole region model from its declarations alone.
//
//   demo.guard %c    runs its region if %c holds, and lets early exits through
//   demo.scope       runs its region once; the region ends in demo.finally
//   demo.finally     a terminator that runs a region of its own, then gives its operands to the
//   scope
#include "support.h"

#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/effects.h"
#include "dunlin/analysis/flow.h"
#include "dunlin/analysis/liveness.h"
#include "dunlin/interpreter/interpreter.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/passes/pipeline.h"

static const DunOpDef demo_end = {
    .name = "demo.end",
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = "$attrs",
};

static void guard_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                        DunEdges *edges) {
  DunAttr known = from == op && constants && !all ? constants[0] : NULL;
  if (from == op && (!known || dun_int_value(known)))
    DUN_PUSH(edges, (DunEdge){from, op, dun_region(op, 0), DUN_NO_GROUP});
  if (!known || !dun_int_value(known))
    DUN_PUSH(edges, (DunEdge){from, op, NULL, DUN_NO_GROUP});
}

static const DunOpDef demo_guard = {
    .name = "demo.guard",
    .operands = DUN_GROUPS({"condition", &dun_i1}),
    .regions = DUN_REGIONS({"body", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &demo_end}),
    .traits = DUN_REGION_EFFECTS | DUN_PASSES_EXITS,
    .syntax = " $condition $body$attrs",
    .interfaces = DUN_IMPLEMENTS({&dun_flow_interface, &(const DunFlow){guard_edges}}),
};

static void finally_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                          DunEdges *edges) {
  DUN_PUSH(edges, (DunEdge){from, op, from == op ? dun_region(op, 0) : NULL, DUN_NO_GROUP});
}

static const DunOpDef demo_finally = {
    .name = "demo.finally",
    .operands = DUN_GROUPS({"values", NULL, DUN_VARIADIC}),
    .regions = DUN_REGIONS({"body", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &demo_end}),
    .traits = DUN_REGION_EFFECTS | DUN_TERMINATOR,
    .syntax = "{ $values : $type(values)} $body$attrs",
    .interfaces = DUN_IMPLEMENTS({&dun_flow_interface, &(const DunFlow){finally_edges}}),
};

static void scope_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                        DunEdges *edges) {
  DUN_PUSH(edges, from == op ? (DunEdge){from, op, dun_region(op, 0), DUN_NO_GROUP}
                             : (DunEdge){from, op, NULL, 0});
}

static const DunOpDef demo_scope = {
    .name = "demo.scope",
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .regions = DUN_REGIONS({"body", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &demo_finally}),
    .traits = DUN_REGION_EFFECTS,
    .syntax = "$arrow(results) $body$attrs",
    .interfaces = DUN_IMPLEMENTS(
        {&dun_flow_interface, &(const DunFlow){scope_edges, .carries_values = true}}),
};

static const DunDialect demo = {"demo",
                                .ops = DUN_OPS(&demo_end, &demo_guard, &demo_finally, &demo_scope)};

static int open_demo_context(void **state) {
  open_context(state);
  dun_add_dialect(*state, &demo);
  return 0;
}

static const char program[] = "func.func @f(%x: i32, %c: i1) -> i32 {\n"
                              "  %slot = memref.alloca() : memref<i32>\n"
                              "  memref.store %x, %slot[] : memref<i32>\n"
                              "  demo.guard %c { scf.return %x : i32 } {guard}\n"
                              "  %r = demo.scope -> i32 {\n"
                              "    %square = arith.muli %x, %x {square} : i32\n"
                              "    %seven = arith.constant 7 : i32\n"
                              "    demo.finally %seven : i32 {\n"
                              "      %again = arith.muli %x, %x {square} : i32\n"
                              "      memref.store %again, %slot[] {store} : memref<i32>\n"
                              "    } {finally}\n"
                              "  } {scope}\n"
                              "  %kept = memref.load %slot[] : memref<i32>\n"
                              "  %sum = arith.addi %r, %kept {sum} : i32\n"
                              "  return %sum : i32\n"
                              "}";

static int64_t call(const DunOp *module, bool early) {
  DunContext *context = dun_op_context(module);
  DunInterpreter *interpreter = dun_interpreter_create(&(DunRunOptions){0});
  DunAttr result;
  assert_int_equal(dun_interpret(interpreter, dun_first_nested(module),
                                 DUN_TERMS(dun_int_attr(dun_i32_type(context), 5),
                                           dun_bool_attr(context, early)),
                                 &result),
                   DUN_RETURNED);
  dun_interpreter_destroy(interpreter);
  return dun_int_value(result);
}

static void the_analyses_see_through_them(void **state) {
  DunOp *module = read_module(*state, program);
  assert_int_equal(dun_effects(tagged(module, "guard"), DUN_ALL_EFFECTS), DUN_MAY_EXIT);
  assert_int_equal(dun_effects(tagged(module, "scope"), DUN_LASTING_EFFECTS), DUN_WRITES);
  assert_false(dun_region_repeats(dun_region(tagged(module, "finally"), 0)));

  DunDominance dominance = {0};
  assert_true(dun_op_dominates(&dominance, tagged(module, "square"), tagged(module, "store")));
  dun_dominance_free(&dominance);

  // The terminator gives its operand after its region has run, so that is live inside, with the
  // slot.
  DunLiveness *liveness = dun_liveness_create(module);
  DunValues live = dun_live_out(liveness, dun_op_block(tagged(module, "store")));
  assert_int_equal(live.count, 2);
  assert_ptr_equal(live.items[1], dun_operand(tagged(module, "finally"), 0));
  dun_liveness_destroy(liveness);
  dun_op_destroy(module);
}

static size_t count_ops(const DunOp *root, const char *name) {
  size_t count = 0;
  DUN_EACH_NESTED (op, root)
    count += strcmp(dun_op_name(op), name) == 0;
  return count;
}

static void passes_keep_their_meaning(void **state) {
  static const struct {
    const char *pipeline, *op;
    size_t left;
  } cases[] = {
      {"builtin.module()", "arith.muli", 2},
      {"builtin.module(canonicalize)", "arith.muli", 1},
      {"builtin.module(cse)", "arith.muli", 1},
  };
  for (size_t i = 0; i < DUN_COUNT(cases); i++) {
    DunOp *module = read_module(*state, program);
    DunPipeline *pipeline = dun_pipeline_parse(*state, dun_text(cases[i].pipeline));
    assert_true(dun_pipeline_run(pipeline, module, NULL));
    assert_int_equal(count_ops(module, cases[i].op), cases[i].left);
    assert_int_equal(call(module, false), 32);
    assert_int_equal(call(module, true), 5);
    dun_pipeline_destroy(pipeline);
    dun_op_destroy(module);
  }
}

static void the_verifier_holds_them_to_their_declarations(void **state) {
  static const char *const cases[][2] = {
      {"func.func @f(%c: i1) { demo.scope { demo.guard %c { scf.return } demo.finally {} } return "
       "}",
       "cannot cross 'demo.scope'"},
      {"func.func @f(%c: i1) { %r = demo.scope -> i32 { demo.finally %c : i1 {} } return }",
       "passes i1 as value #0, where i32 is needed"},
  };
  for (size_t i = 0; i < DUN_COUNT(cases); i++) {
    DunBuffer messages = {0};
    uint64_t handler = dun_add_handler(*state, keep_message, &messages, NULL);
    assert_null(dun_read_text(*state, "bad.mlir", dun_text(cases[i][0])));
    assert_non_null(strstr(dun_buffer_string(&messages), cases[i][1]));
    dun_remove_handler(*state, handler);
    dun_free(messages.items);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_analyses_see_through_them),
      cmocka_unit_test(passes_keep_their_meaning),
      cmocka_unit_test(the_verifier_holds_them_to_their_declarations),
  };
  return cmocka_run_group_tests(tests, open_demo_context, close_context);
}
