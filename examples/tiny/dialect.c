// The tiny dialect: variables, and a loop with its two exits. Dunlin's dialects supply the rest.
#include "tiny.h"

// ---- Variables ----

static const DunTermDef var_type = {"tiny.var", "A variable that holds an i64", DUN_TYPE_DIALECT};

static DunType get_var_type(DunContext *context) {
  return dun_term(context, &var_type, DUN_NO_TERMS, NULL, 0);
}
static const DunConstraint is_var = {"a variable", .type = get_var_type};

// What mem2reg needs to know.
static DunType held_type(const DunOp *op) { return dun_i64_type(dun_op_context(op)); }
static DunValue *build_zero(DunRewriter *rewriter, DunType type) {
  return dun_build_int(rewriter, type, 0);
}

// The interpreter gives each value of our type one word, which can be the variable itself.
static bool run_var(DunRun *run, const DunOp *op) {
  *dun_output(run, 0) = 0;
  return true;
}
static bool run_get(DunRun *run, const DunOp *op) {
  *dun_output(run, 0) = *dun_input(run, 0);
  return true;
}
static bool run_set(DunRun *run, const DunOp *op) {
  *dun_cell(run, dun_operand(op, 0)) = *dun_input(run, 1);
  return true;
}

// So a variable must not be copied, as it would be by a call or a branch.
static bool verify_var(const DunOp *op) {
  DUN_EACH_USE (use, dun_result(op, 0))
    if (!dun_is(dun_user(use), &tiny_get) && !dun_is(dun_user(use), &tiny_set))
      return dun_op_error(dun_user(use), "cannot take a variable");
  return true;
}

const DunOpDef tiny_var = {
    .name = "tiny.var",
    .summary = "Makes a variable, which starts as zero",
    .results = DUN_GROUPS({"var", &is_var, .effects = DUN_ALLOCATES, .hint = "var"}),
    .traits = DUN_STACK_ALLOCATION,
    .syntax = "$attrs",
    .verify = verify_var,
    .interfaces = DUN_IMPLEMENTS({&dun_slot_interface, &(const DunSlot){held_type, build_zero}},
                                 {&dun_meaning_interface, &(const DunMeaning){run_var}}),
};

const DunOpDef tiny_get = {
    .name = "tiny.get",
    .summary = "Reads a variable",
    .operands = DUN_GROUPS({"var", &is_var, .effects = DUN_READS}),
    .results = DUN_GROUPS({"value", &dun_i64}),
    .syntax = " $var$attrs",
    .interfaces =
        DUN_IMPLEMENTS({&dun_access_interface, &(const DunAccess){0, -1, DUN_NO_GROUP, -1}},
                       {&dun_meaning_interface, &(const DunMeaning){run_get}}),
};

const DunOpDef tiny_set = {
    .name = "tiny.set",
    .summary = "Writes a variable",
    .operands = DUN_GROUPS({"var", &is_var, .effects = DUN_WRITES}, {"value", &dun_i64}),
    .syntax = " $var, $value$attrs",
    .interfaces =
        DUN_IMPLEMENTS({&dun_access_interface, &(const DunAccess){0, 1, DUN_NO_GROUP, -1}},
                       {&dun_meaning_interface, &(const DunMeaning){run_set}}),
};

// ---- The loop ----

// Control goes into the body, with an operand group of `from` as the body's arguments.
static void enter_body(DunOp *loop, DunOp *from, uint32_t group, DunEdges *edges) {
  DUN_PUSH(edges, (DunEdge){from, loop, dun_region(loop, 0), group});
}

static void loop_edges(DunOp *loop, DunOp *from, const DunAttr *constants, bool all,
                       DunEdges *edges) {
  enter_body(loop, from, 0, edges);
}

static DunOp *closest_loop(const DunOp *op) {
  DunOp *outer = dun_parent(op);
  while (outer && !dun_is(outer, &tiny_loop))
    outer = dun_parent(outer);
  return outer;
}

static void find_exits(const DunOp *loop, DunOpVector *exits) {
  DUN_EACH_NESTED (op, loop)
    if ((dun_is(op, &tiny_break) || dun_is(op, &tiny_continue)) && closest_loop(op) == loop)
      DUN_PUSH(exits, op);
}

static const DunFlow loop_flow = {
    .edges = loop_edges, .repeat = enter_body, .exits = find_exits, .carries_values = true};

// All that is left of `while 0 { ... }`, once its test has been folded.
static bool erase_if_left_at_once(DunRewriter *rewriter, DunOp *loop) {
  DunOp *first = dun_first_op(dun_body(loop, 0));
  if (!dun_is(first, &tiny_break))
    return false;
  DunValueVector inits = {0};
  dun_collect_operands(&inits, loop, dun_all_operands(loop));
  dun_inline_block(rewriter, dun_body(loop, 0), DUN_VALUES_OF(inits), dun_op_block(loop), loop);
  dun_free(inits.items);
  for (size_t i = 0; i < dun_result_count(loop); i++)
    dun_replace_uses(rewriter, dun_result(loop, i), dun_operand(first, i));
  dun_erase(rewriter, first);
  dun_erase(rewriter, loop);
  return true;
}

const DunOpDef tiny_loop = {
    .name = "tiny.loop",
    .summary = "Runs its body until a `tiny.break`",
    .operands = DUN_GROUPS({"inits", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .regions = DUN_REGIONS({"body", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &tiny_continue}),
    .traits = DUN_REGION_EFFECTS | DUN_PASSES_EXITS,
    .effects = DUN_MAY_NOT_END,
    .syntax = "{($inits : $type(inits))}$arrow(results) $body$attrs",
    .patterns = DUN_PATTERNS(
        {"tiny-loop-left-at-once", "Erases a loop that starts with a break", erase_if_left_at_once},
        DUN_CARRIED_PATTERNS("tiny-loop")),
    .interfaces = DUN_IMPLEMENTS({&dun_flow_interface, &loop_flow},
                                 {&dun_loop_interface, &(const DunLoop){NULL}}),
};

const DunOpDef tiny_break = {
    .name = "tiny.break",
    .summary = "Leaves the closest loop, with its results",
    .operands = DUN_GROUPS({"values", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = "$attrs{ $values : $type(values)}",
    .interfaces = DUN_IMPLEMENTS({&dun_exit_interface, &(const DunExit){closest_loop}}),
};

const DunOpDef tiny_continue = {
    .name = "tiny.continue",
    .summary = "Starts the body of the closest loop again, with new arguments",
    .operands = DUN_GROUPS({"values", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = "$attrs{ $values : $type(values)}",
    .interfaces =
        DUN_IMPLEMENTS({&dun_exit_interface, &(const DunExit){closest_loop, .repeats = true}}),
};

// ---- The dialect ----

static const DunDialect dialect = {
    .name = "tiny",
    .summary = "The variables and loops of the Tiny language",
    .ops = DUN_OPS(&tiny_var, &tiny_get, &tiny_set, &tiny_loop, &tiny_break, &tiny_continue),
    .terms = DUN_TERM_DEFS(&var_type),
};

void tiny_extend(DunContext *context) {
  dun_add_dialect(context, &dialect);
  dun_add_pass(context, &tiny_lower_pass);
}
