// Waiting and groups: async.await, await_all, create_group and add_to_group, and the forms that the
// run-time has of them.
//
// While an op waits, other tasks may do anything, so those that wait declare no effects.
#include "dialects/async/common.h"

#include "dunlin/analysis/verifier.h"

// ---- Waiting ----

static bool run_wait(DunRun *run, const DunOp *op) {
  return dun_await(run, dun_input_signal(run, 0));
}

static bool run_await(DunRun *run, const DunOp *op) {
  const DunSignal *signal = dun_input_signal(run, 0);
  if (!run_wait(run, op))
    return false;
  if (signal->failed)
    return dun_fault(run, "waits for something that has failed");
  if (dun_result_count(op) > 0)
    dun_copy_cell(dun_result_type(op, 0), dun_output(run, 0), signal->payload);
  return true;
}

// The operand's type says whether there is a result.
static bool parse_awaited_type(DunParser *parser) {
  DunType type = dun_parse_type(parser);
  if (!type)
    return false;
  dun_add_operand_type(parser, 0, type);
  if (dun_async_payload(type))
    dun_add_result(parser, 0, dun_async_payload(type));
  return true;
}

static void print_awaited_type(DunPrinter *printer, const DunOp *op) {
  dun_print_type(printer, dun_operand_type(op, 0));
}

static bool verify_await(const DunOp *op) {
  DunType payload = dun_async_payload(dun_operand_type(op, 0));
  return dun_verify_result_types(op, dun_terms(&payload, payload != NULL), "what it waits for");
}

const DunOpDef dun_async_await = {
    .name = "async.await",
    .summary = "Waits for a token or a value, and gives the value",
    .operands = DUN_GROUPS({"operand", &dun_async_is_future}),
    .results = DUN_GROUPS({"result", NULL, DUN_OPTIONAL}),
    .syntax = " $operand : $custom(type)$attrs",
    .custom = DUN_CUSTOM({"type", parse_awaited_type, print_awaited_type}),
    .verify = verify_await,
    .interfaces = DUN_RUNS(run_await),
};

const DunOpDef dun_async_await_all = {
    .name = "async.await_all",
    .summary = "Waits for a group",
    .operands = DUN_GROUPS({"operand", &dun_async_is_group}),
    .syntax = " $operand$attrs",
    .interfaces = DUN_RUNS(run_await),
};

const DunOpDef dun_async_runtime_await = {
    .name = "async.runtime.await",
    .summary = "Waits for a token, a value or a group, whether or not it fails",
    .operands = DUN_GROUPS({"operand", &dun_async_is_awaitable}),
    .syntax = " $operand$attrs : $type(operand)",
    .interfaces = DUN_RUNS(run_wait),
};

// ---- Groups ----

static bool erase_if_only_awaited(DunRewriter *rewriter, DunOp *op) {
  DunValue *group = dun_result(op, 0);
  DUN_EACH_USE (use, group)
    if (!dun_is(dun_user(use), &dun_async_await_all))
      return false;
  while (dun_is_used(group))
    dun_erase(rewriter, dun_user(dun_first_use(group)));
  dun_erase(rewriter, op);
  return true;
}

static bool run_create_group(DunRun *run, const DunOp *op) {
  dun_make_signal(run, dun_output(run, 0), dun_input_int(run, 0), NULL);
  return true;
}

// It allocates, since two groups of one size are still two groups.
const DunOpDef dun_async_create_group = {
    .name = "async.create_group",
    .summary = "Makes a group that is ready once this many members are",
    .operands = DUN_GROUPS({"size", &dun_index}),
    .results = DUN_GROUPS({"result", &dun_async_is_group, .effects = DUN_ALLOCATES}),
    .syntax = " $size : $type(result)$attrs",
    .patterns = DUN_PATTERNS(
        {"async-group-only-awaited", "Erases a group that gets no members", erase_if_only_awaited}),
    .interfaces = DUN_RUNS(run_create_group),
};

const DunOpDef dun_async_runtime_create_group = {
    .name = "async.runtime.create_group",
    .summary = "The run-time's form of async.create_group",
    .operands = DUN_GROUPS({"size", &dun_index}),
    .results = DUN_GROUPS({"result", &dun_async_is_group}),
    .syntax = " $size : $type(result)$attrs",
    .interfaces = DUN_RUNS(run_create_group),
};

static bool run_add(DunRun *run, const DunOp *op) {
  DunSignal *group = dun_input_signal(run, 1);
  dun_set_output_int(run, 0, group->members);
  dun_chain_signal(run, dun_input_signal(run, 0), group);
  return true;
}

static const DunGroup member_and_group[] = {
    {"operand", &dun_async_is_future}, {"group", &dun_async_is_group}, {NULL}};

const DunOpDef dun_async_add_to_group = {
    .name = "async.add_to_group",
    .summary = "Adds a token or a value to a group, and gives its place there",
    .operands = member_and_group,
    .results = DUN_GROUPS({"rank", &dun_index}),
    .syntax = " $operand, $group : $type(operand)$attrs",
    .interfaces = DUN_RUNS(run_add),
};

const DunOpDef dun_async_runtime_add_to_group = {
    .name = "async.runtime.add_to_group",
    .summary = "The run-time's form of async.add_to_group",
    .operands = member_and_group,
    .results = DUN_GROUPS({"rank", &dun_index}),
    .syntax = " $operand, $group$attrs : $type(operand)",
    .interfaces = DUN_RUNS(run_add),
};
