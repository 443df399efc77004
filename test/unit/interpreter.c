// The interpreter as a library: a user's own ops, and passes that are wrong on purpose.
#include "dunlin/interpreter/interpreter.h"

#include "dunlin/dialects/all.h"
#include "dunlin/dialects/read.h"
#include "dunlin/interpreter/semantics.h"

#include <setjmp.h>

#include <cmocka.h>

static DunContext *context;
static DunBuffer messages;

// ---- A user's dialect ----

// Feeds its operand through its region three times.
static bool run_thrice(DunRun *run, const DunOp *op) {
  DunType type = dun_result_type(op, 0);
  const DunWord *value = run->stage ? dun_yielded(run, 0) : dun_input(run, 0);
  if (run->stage == 3) {
    dun_copy_cell(type, dun_output(run, 0), value);
    return true;
  }
  dun_copy_cell(type, dun_cell(run, dun_argument(dun_body(op, 0), 0)), value);
  return dun_enter(run, 0);
}

static const DunOpDef thrice = {
    .name = "user.thrice",
    .operands = DUN_GROUPS({"start"}),
    .results = DUN_GROUPS({"result"}),
    .regions = DUN_REGIONS({"body", DUN_IMMEDIATE, DUN_ONE_BLOCK}),
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_thrice}}),
};
static const DunOpDef give = {
    .name = "user.give", .operands = DUN_GROUPS({"value"}), .traits = DUN_TERMINATOR | DUN_PURE};
static const DunDialect user = {.name = "user", .ops = DUN_OPS(&thrice, &give)};

static bool record(void *data, const DunDiagnostic *diagnostic) {
  dun_put_diagnostic(&messages, diagnostic, false);
  return true;
}

static int set_up(void **state) {
  context = dun_context_create();
  dun_add_all_dialects(context);
  dun_add_dialect(context, &user);
  dun_add_handler(context, record, NULL, NULL);
  return 0;
}

static int tear_down(void **state) {
  dun_context_destroy(context);
  dun_free(messages.items);
  return 0;
}

static DunOp *read_module(const char *text) {
  messages.count = 0;
  DunOp *module = dun_read_text(context, "test", dun_text(text));
  assert_string_equal(dun_buffer_string(&messages), "");
  return module;
}

static void assert_reported(const char *part) {
  if (!strstr(dun_buffer_string(&messages), part))
    fail_msg("'%s' is not in:\n%s", part, dun_buffer_string(&messages));
}

static void runs_a_users_op_and_outlives_a_fault(void **state) {
  DunOp *module = read_module("func.func @f(%x: i32) -> i32 {\n"
                              "  %k = arith.constant 100 : i32\n"
                              "  %r = \"user.thrice\"(%x) ({ ^bb0(%v: i32):\n"
                              "    vector.print %v : i32\n"
                              "    %q = arith.divsi %k, %v : i32\n"
                              "    \"user.give\"(%q) : (i32) -> ()\n"
                              "  }) : (i32) -> i32\n"
                              "  return %r : i32\n"
                              "}");
  DunBuffer printed = {0};
  DunInterpreter *interpreter =
      dun_interpreter_create(&(DunRunOptions){.output = dun_buffer_sink(&printed)});
  DunOp *function = dun_first_nested(module);
  DunType i32 = dun_i32_type(context);
  DunAttr result = NULL;
  assert_int_equal(dun_interpret(interpreter, function, DUN_TERMS(dun_int_attr(i32, 101)), &result),
                   DUN_FAULTED);
  assert_reported("test:5:10: error: 'arith.divsi' op divides by zero");
  assert_int_equal(dun_interpret(interpreter, function, DUN_NO_TERMS, &result), DUN_GAVE_UP);
  assert_int_equal(dun_interpret(interpreter, function, DUN_TERMS(dun_int_attr(i32, 30)), &result),
                   DUN_RETURNED);
  assert_ptr_equal(result, dun_int_attr(i32, 3));
  assert_string_equal(dun_buffer_string(&printed), "101\n0\n30\n3\n33\n");
  dun_interpreter_destroy(interpreter);
  dun_free(printed.items);
  dun_op_destroy(module);
}

// ---- Wrong passes ----

// Right for an op that commutes.
static bool swap_operands(DunPassRun *run, DunOp *root) {
  DUN_EACH_NESTED (op, root) {
    if (dun_op_attr(op, dun_text("swap"))) {
      DunValue *first = dun_operand(op, 0);
      dun_use_set(dun_operand_use(op, 0), dun_operand(op, 1));
      dun_use_set(dun_operand_use(op, 1), first);
    }
  }
  return true;
}

static bool drop_ops(DunPassRun *run, DunOp *root) {
  for (DunOp *op = dun_post_order_first(root), *next; op != root; op = next) {
    next = dun_post_order_next(root, op);
    if (dun_op_attr(op, dun_text("drop")))
      dun_op_destroy(op);
  }
  return true;
}

static const DunPassDef swap = {.name = "swap", .run = swap_operands};
static const DunPassDef drop = {.name = "drop", .run = drop_ops};

static bool passes(const char *steps, const char *text) {
  DunOp *module = read_module(text);
  dun_add_pass(context, &swap);
  dun_add_pass(context, &drop);
  DunPipeline *pipeline = dun_pipeline_create(context, dun_text("builtin.module"));
  assert_true(dun_pipeline_append(pipeline, dun_text(steps)));
  DunInstrument *instrument = dun_semantics_instrument_create();
  bool passed = dun_pipeline_run(
      pipeline, module, &(DunPipelineOptions){.instruments = &instrument, .instrument_count = 1});
  dun_semantics_instrument_destroy(instrument);
  dun_pipeline_destroy(pipeline);
  dun_op_destroy(module);
  return passed;
}

#define BINARY(op, type)                                                                           \
  "func.func @f(%a: " type ", %b: " type ") -> " type " {\n"                                       \
  "  %r = " op " %a, %b {swap} : " type "\n"                                                       \
  "  return %r : " type "\n"                                                                       \
  "}\n"

static void finds_a_changed_result(void **state) {
  assert_true(passes("swap", BINARY("arith.addi", "i32")));
  assert_true(passes("swap", BINARY("arith.mulf", "f32")));
  assert_false(passes("cse,swap,cse", BINARY("arith.subi", "i32")));
  assert_reported("test:1:1: error: pass 'swap' changed what @f does");
  assert_reported("in the call @f(");
  assert_reported("result 0 was ");
  assert_false(passes("func.func(swap)", BINARY("arith.subf", "vector<2xf64>")));
  assert_reported("element 0 of result 0 was ");
}

static void allows_a_pass_to_define_more_but_not_less(void **state) {
#define DIVIDES(operands)                                                                          \
  "func.func @f() {\n"                                                                             \
  "  %zero = arith.constant 0 : i8\n"                                                              \
  "  %one = arith.constant 1 : i8\n"                                                               \
  "  %q = arith.divui " operands " {swap} : i8\n"                                                  \
  "  return\n"                                                                                     \
  "}"
  assert_true(passes("swap", DIVIDES("%one, %zero")));
  assert_false(passes("swap", DIVIDES("%zero, %one")));
  assert_reported("test:4:8: note: it used to return, but now 'arith.divui' op divides by zero");
#define SELECTS(operands)                                                                          \
  "func.func @f(%x: i8) -> i8 {\n"                                                                 \
  "  %p = ub.poison : i8\n"                                                                        \
  "  %r:2 = builtin.unrealized_conversion_cast " operands " : i8, i8 to i8, i8 {swap}\n"           \
  "  return %r#0 : i8\n"                                                                           \
  "}"
  assert_true(passes("swap", SELECTS("%p, %x")));
  assert_false(passes("swap", SELECTS("%x, %p")));
  assert_reported(", and is now poison");
}

static void finds_changed_memory_and_calls(void **state) {
  assert_false(passes("drop", "func.func @f(%m: memref<?x3xf32>) {\n"
                              "  %v = arith.constant 77.0 : f32\n"
                              "  affine.store %v, %m[1, 2] {drop} : memref<?x3xf32>\n"
                              "  return\n"
                              "}"));
  assert_reported("element 5 of argument 0 was 77, and is now ");
  assert_false(passes("func.func(drop)", "memref.global @g : memref<i8> = dense<9>\n"
                                         "func.func @f() {\n"
                                         "  %v = arith.constant 3 : i8\n"
                                         "  %g = memref.get_global @g : memref<i8>\n"
                                         "  memref.store %v, %g[] {drop} : memref<i8>\n"
                                         "  return\n"
                                         "}"));
  assert_reported("element 0 of @g was 3, and is now 9");
  assert_false(passes("drop", "func.func private @abort(i8)\n"
                              "func.func @f() {\n"
                              "  %v = arith.constant 3 : i8\n"
                              "  call @abort(%v) {drop} : (i8) -> ()\n"
                              "  return\n"
                              "}"));
  assert_reported("was @abort(3), and is now nothing");
}

static void runs_a_private_function_through_its_callers(void **state) {
#define CALLS(operands)                                                                            \
  "func.func private @less(%a: i32, %b: i32) -> i32 {\n"                                           \
  "  %r = arith.subi %a, %b {swap} : i32\n"                                                        \
  "  return %r : i32\n"                                                                            \
  "}\n"                                                                                            \
  "func.func @outer(%a: i32, %b: i32) -> i32 {\n"                                                  \
  "  %r = call @less(" operands ") : (i32, i32) -> i32\n"                                          \
  "  return %r : i32\n"                                                                            \
  "}"
  assert_true(passes("swap", CALLS("%a, %a")));
  assert_false(passes("swap", CALLS("%a, %b")));
  assert_reported("changed what @outer does");
  assert_false(passes("func.func(swap)", CALLS("%a, %a")));
  assert_reported("changed what @less does");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(runs_a_users_op_and_outlives_a_fault),
                                     cmocka_unit_test(finds_a_changed_result),
                                     cmocka_unit_test(allows_a_pass_to_define_more_but_not_less),
                                     cmocka_unit_test(finds_changed_memory_and_calls),
                                     cmocka_unit_test(runs_a_private_function_through_its_callers)};
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
