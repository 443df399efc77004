// The run-time's ops on tokens and values. Those for waiting and groups are in await.c.
#include "dialects/async/common.h"

static const DunGroup future[] = {{"operand", &dun_async_is_future}, {NULL}};
static const DunGroup awaitable[] = {{"operand", &dun_async_is_awaitable}, {NULL}};
static const char one_operand[] = " $operand$attrs : $type(operand)";

// ---- States ----

static bool run_create(DunRun *run, const DunOp *op) {
  dun_make_futures(run, op);
  return true;
}

const DunOpDef dun_async_runtime_create = {
    .name = "async.runtime.create",
    .summary = "Makes a token or a value that is not ready",
    .results = DUN_GROUPS({"result", &dun_async_is_future}),
    .syntax = "$attrs : $type(result)",
    .interfaces = DUN_RUNS(run_create),
};

static bool run_set(DunRun *run, const DunOp *op) {
  DunSignal *signal = dun_input_signal(run, 0);
  if (signal->pending == 0)
    return dun_fault(run, "is given something that is ready already");
  signal->failed = dun_is(op, &dun_async_runtime_set_error);
  dun_count_down(run, signal);
  return true;
}

const DunOpDef dun_async_runtime_set_available = {
    .name = "async.runtime.set_available",
    .summary = "Makes a token or a value ready",
    .operands = future,
    .syntax = one_operand,
    .interfaces = DUN_RUNS(run_set),
};

const DunOpDef dun_async_runtime_set_error = {
    .name = "async.runtime.set_error",
    .summary = "Makes a token or a value ready, as a failure",
    .operands = future,
    .syntax = one_operand,
    .interfaces = DUN_RUNS(run_set),
};

static bool run_is_error(DunRun *run, const DunOp *op) {
  dun_set_output_int(run, 0, dun_input_signal(run, 0)->failed);
  return true;
}

const DunOpDef dun_async_runtime_is_error = {
    .name = "async.runtime.is_error",
    .summary = "Says whether a token, a value or a member of a group has failed",
    .operands = awaitable,
    .results = DUN_GROUPS({"is_error", &dun_i1}),
    .syntax = one_operand,
    .interfaces = DUN_RUNS(run_is_error),
};

// ---- Payloads ----

// The storage's type is written without its name, `<f32>`, and may be read either way.
static bool parse_storage_type(DunParser *parser) {
  const DunTermDef *def = &dun_async_value_type;
  DunType type = dun_at(parser, "<") ? def->parse(parser, def) : dun_parse_type(parser);
  if (type)
    dun_add_operand_type(parser, dun_parsed_info(parser)->operands.count - 1, type);
  return type != NULL;
}

static void print_storage_type(DunPrinter *printer, const DunOp *op) {
  dun_async_value_type.print(printer, dun_operand_type(op, dun_operand_count(op) - 1));
}

static const DunCustomSyntax storage_type[] = {{"type", parse_storage_type, print_storage_type},
                                               {NULL}};

static bool run_store(DunRun *run, const DunOp *op) {
  if (!dun_demand(run, 1))
    return false;
  dun_copy_cell(dun_operand_type(op, 0), dun_input_signal(run, 1)->payload, dun_input(run, 0));
  return true;
}

const DunOpDef dun_async_runtime_store = {
    .name = "async.runtime.store",
    .summary = "Writes what an async value will give",
    .operands = DUN_GROUPS({"value", .from = "storage", .derive = dun_async_payload},
                           {"storage", &dun_async_is_value}),
    .syntax = " $value, $storage$attrs : $custom(type)",
    .custom = storage_type,
    .interfaces = DUN_IMPLEMENTS(
        {&dun_meaning_interface, &(const DunMeaning){.run = run_store, .sees_flaws = true}}),
};

static bool run_load(DunRun *run, const DunOp *op) {
  dun_copy_cell(dun_result_type(op, 0), dun_output(run, 0), dun_input_signal(run, 0)->payload);
  return true;
}

const DunOpDef dun_async_runtime_load = {
    .name = "async.runtime.load",
    .summary = "Reads what an async value gives, without waiting",
    .operands = DUN_GROUPS({"storage", &dun_async_is_value}),
    .results = DUN_GROUPS({"result", .from = "storage", .derive = dun_async_payload}),
    .syntax = " $storage$attrs : $custom(type)",
    .custom = storage_type,
    .interfaces = DUN_RUNS(run_load),
};

// ---- References and threads ----

static bool is_positive(DunAttr attr) {
  return attr->kind == DUN_ATTR_INTEGER && dun_int_value(attr) > 0;
}
static const DunConstraint positive = {"a positive i64", is_positive, .type = dun_i64_type};

bool dun_run_nothing(DunRun *run, const DunOp *op) { return true; }

const DunOpDef dun_async_runtime_add_ref = {
    .name = "async.runtime.add_ref",
    .summary = "Raises a count of references",
    .operands = awaitable,
    .properties = DUN_PROPERTIES({"count", &positive}),
    .syntax = one_operand,
    .interfaces = DUN_RUNS(dun_run_nothing),
};

const DunOpDef dun_async_runtime_drop_ref = {
    .name = "async.runtime.drop_ref",
    .summary = "Lowers a count of references",
    .operands = awaitable,
    .properties = DUN_PROPERTIES({"count", &positive}),
    .syntax = one_operand,
    .interfaces = DUN_RUNS(dun_run_nothing),
};

static bool run_threads(DunRun *run, const DunOp *op) {
  dun_set_output_int(run, 0, 1);
  return true;
}

const DunOpDef dun_async_runtime_num_worker_threads = {
    .name = "async.runtime.num_worker_threads",
    .summary = "Gives the number of threads that run tasks",
    .results = DUN_GROUPS({"result", &dun_index}),
    .syntax = "$attrs : $type(result)",
    .interfaces = DUN_RUNS(run_threads),
};
