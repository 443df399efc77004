// Converting async. Each task becomes a function with a thread of its own, and each token, value
// and group a dunlin_signal.
#include "dunlin/dialects/async.h"
#include "dunlin/dialects/cf.h"
#include "dunlin/dialects/func.h"
#include "passes/emitc/lowering.h"

// ---- Outlining ----

static DunValues create_signals(DunRewriter *rewriter, DunValueVector *signals, DunTerms types) {
  for (size_t i = 0; i < types.count; i++) {
    DunValue *signal = DUN_BUILD_VALUE(rewriter, &dun_async_runtime_create,
                                       .types = dun_terms(&types.items[i], 1));
    DUN_PUSH(signals, signal);
  }
  return DUN_VALUES_OF(*signals);
}

// A task's function, in front of `beside`, and a call that starts it.
static DunOp *start_task(DunLowering *lowering, DunRewriter *rewriter, DunOp *beside,
                         DunValues arguments, bool at_once) {
  DunContext *context = lowering->context;
  DunBuffer name = {0};
  DunTermVector types = {0};
  dun_put_format(&name, "%s_task",
                 dun_symbol_name(beside) ? dun_c_string(dun_symbol_name(beside)) : "");
  dun_collect_types(&types, arguments);
  DunRewriter outside = *rewriter;
  dun_insert_before(&outside, beside);
  DunOp *task =
      dun_build_declaration(&outside, dun_string_attr(context, dun_buffer_text(&name)),
                            dun_function_type(context, DUN_TERMS_OF(types), DUN_NO_TERMS));
  dun_symbols_add(&lowering->symbols, task);
  dun_gen_hint(task, DUN_TASK_HINT, dun_unit_attr(context));
  dun_gen_hint(dun_build_call(rewriter, task, arguments), DUN_SPAWN_HINT,
               dun_bool_attr(context, at_once));
  dun_free(name.items);
  dun_free(types.items);
  return task;
}

// The values of a task's last op fill the last of its signals.
static void end_task(DunRewriter *rewriter, DunOp *end, DunValues signals) {
  dun_work_at(rewriter, end);
  size_t first = signals.count - dun_operand_count(end);
  for (size_t i = 0; i < dun_operand_count(end); i++)
    DUN_BUILD(rewriter, &dun_async_runtime_store,
              .operands = DUN_VALUES(dun_operand(end, i), signals.items[first + i]));
  for (size_t i = signals.count; i > 0; i--)
    DUN_BUILD(rewriter, &dun_async_runtime_set_available,
              .operands = DUN_VALUES(signals.items[i - 1]));
  DUN_BUILD(rewriter, &dun_func_return, .region_count = 0);
  dun_erase(rewriter, end);
}

static void collect_captures(DunValueVector *values, const DunOp *op) {
  DunMap seen = {0};
  DUN_EACH_NESTED (inner, op)
    for (size_t i = 0; i < dun_operand_count(inner); i++) {
      DunValue *value = dun_operand(inner, i);
      if (dun_map_add(&seen, value) && !dun_is_defined_inside(value, op))
        DUN_PUSH(values, value);
    }
  dun_map_free(&seen);
}

// A task that depends on a failed signal fails its own, and does not run. The rewriter is left
// where it goes on otherwise.
static void pass_on_failure(DunRewriter *rewriter, DunValues needed, DunValues signals) {
  DunRegion *region = dun_block_region(rewriter->block);
  for (size_t i = 0; i < needed.count; i++)
    DUN_BUILD(rewriter, &dun_async_runtime_await, .operands = DUN_VALUES(needed.items[i]));
  DunBlock *failure = dun_build_block(rewriter, region, NULL, DUN_NO_TERMS);
  for (size_t i = 0; i < needed.count; i++) {
    DunBlock *next = dun_build_block(rewriter, region, failure, DUN_NO_TERMS);
    DunValue *failed = DUN_BUILD_VALUE(rewriter, &dun_async_runtime_is_error,
                                       .operands = DUN_VALUES(needed.items[i]));
    dun_build_cond_br(rewriter, failed, (DunJump){failure}, (DunJump){next});
    dun_insert_at_end(rewriter, next);
  }
  DunRewriter failing = *rewriter;
  dun_insert_at_end(&failing, failure);
  for (size_t i = signals.count; i > 0; i--)
    DUN_BUILD(&failing, &dun_async_runtime_set_error, .operands = DUN_VALUES(signals.items[i - 1]));
  DUN_BUILD(&failing, &dun_func_return, .region_count = 0);
}

// The task takes its signals, then the op's operands, then what the body captures.
static void outline_execute(DunLowering *lowering, DunRewriter *rewriter, DunOp *op, DunOp *beside,
                            bool may_fail) {
  DunValueVector values = {0}, payloads = {0};
  DunTermVector types = {0};
  dun_work_at(rewriter, op);
  dun_collect_result_types(&types, op);
  size_t signals = create_signals(rewriter, &values, DUN_TERMS_OF(types)).count;
  dun_collect_operands(&values, op, dun_all_operands(op));
  collect_captures(&values, op);
  DunOp *task = start_task(lowering, rewriter, beside, DUN_VALUES_OF(values), false);
  DunBlock *entry = dun_build_block(rewriter, dun_region(task, 0), NULL,
                                    dun_inputs_of(dun_property(task, DUN_FUNCTION_TYPE)));
  DunMap captured = {0};
  for (size_t i = signals + dun_operand_count(op); i < values.count; i++) {
    dun_map_set(&captured, values.items[i], dun_argument(entry, i));
    dun_value_set_loc(dun_argument(entry, i), dun_value_loc(values.items[i]));
  }
  DUN_EACH_NESTED (inner, op)
    for (size_t i = 0; i < dun_operand_count(inner); i++)
      dun_set_operand(rewriter, inner, i, dun_mapped(&captured, dun_operand(inner, i)));
  dun_insert_at_end(rewriter, entry);
  DunValues own = dun_values(dun_arguments(entry).items, signals);
  if (may_fail && dun_operand_count(op))
    pass_on_failure(rewriter, dun_values(own.items + signals, dun_operand_count(op)), own);
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    DunType payload = dun_async_payload(dun_operand_type(op, i));
    DunOp *wait = DUN_BUILD(rewriter, &dun_async_await,
                            .operands = DUN_VALUES(dun_argument(entry, signals + i)),
                            .types = dun_terms(&payload, payload != NULL));
    if (i >= dun_operand_group(op, DUN_ASYNC_EXECUTE_OPERANDS).first)
      dun_collect_results(&payloads, wait);
  }
  DunBlock *body = rewriter->block;
  dun_inline_block(rewriter, dun_body(op, 0), DUN_VALUES_OF(payloads), body, NULL);
  end_task(rewriter, dun_last_op(body), own);
  dun_replace_op(rewriter, op, dun_values(values.items, signals));
  dun_map_free(&captured);
  dun_free(values.items);
  dun_free(payloads.items);
  dun_free(types.items);
}

// The function starts a task, which takes its arguments and then its signals.
static void outline_body(DunLowering *lowering, DunRewriter *rewriter, DunOp *op, DunOp *function) {
  DunType type = dun_property(op, DUN_FUNCTION_TYPE);
  DunBlock *body = dun_build_block(rewriter, dun_region(function, 0), NULL, dun_inputs_of(type));
  size_t inputs = dun_argument_count(body), signals = dun_results_of(type).count;
  DunValueVector values = {0};
  for (size_t i = 0; i < inputs; i++)
    DUN_PUSH(&values, dun_argument(body, i));
  dun_insert_at_end(rewriter, body);
  create_signals(rewriter, &values, dun_results_of(type));
  DunOp *task = start_task(lowering, rewriter, function, DUN_VALUES_OF(values), true);
  DUN_BUILD(rewriter, &dun_func_return, .operands = dun_values(values.items + inputs, signals));
  DunBlock *entry = dun_body(op, 0);
  for (size_t i = 0; i < signals; i++)
    dun_block_add_argument(entry, dun_results_of(type).items[i], dun_op_loc(op));
  dun_move_blocks(rewriter, dun_region(op, 0), dun_region(task, 0), NULL);
  DUN_EACH_BLOCK (block, dun_region(task, 0))
    if (dun_is(dun_last_op(block), &dun_async_return))
      end_task(rewriter, dun_last_op(block),
               dun_values(dun_arguments(entry).items + inputs, signals));
  dun_free(values.items);
}

static void outline_function(DunLowering *lowering, DunRewriter *rewriter, DunOp *op) {
  dun_work_at(rewriter, op);
  DunOp *function =
      dun_build_declaration(rewriter, dun_symbol_name(op), dun_property(op, DUN_FUNCTION_TYPE));
  dun_op_set_visibility(function, dun_visibility(op));
  if (dun_body(op, 0))
    outline_body(lowering, rewriter, op, function);
  dun_symbols_forget(&lowering->symbols, op);
  dun_erase(rewriter, op);
  dun_symbols_add(&lowering->symbols, function);
}

static void call_plainly(DunRewriter *rewriter, DunOp *op) {
  DunValueVector arguments = {0};
  DunTermVector types = {0};
  dun_collect_operands(&arguments, op, dun_all_operands(op));
  dun_collect_result_types(&types, op);
  dun_work_at(rewriter, op);
  dun_replace_op_with(rewriter, op,
                      DUN_BUILD(rewriter, &dun_func_call, .operands = DUN_VALUES_OF(arguments),
                                .types = DUN_TERMS_OF(types),
                                .properties = DUN_TERMS(dun_property(op, 0))));
  dun_free(arguments.items);
  dun_free(types.items);
}

void dun_outline_tasks(DunLowering *lowering) {
  DunRewriter rewriter = lowering->conversion.rewriter;
  DunOp *module = lowering->module;
  DunOpVector found = {0}, holders = {0}; // each op, and the op of the module that holds it
  bool may_fail = false;
  for (DunOp *op = dun_post_order_first(module); op; op = dun_post_order_next(module, op)) {
    may_fail |= dun_is(op, &dun_async_runtime_set_error);
    if ((dun_is(op, &dun_async_execute) || dun_is(op, &dun_async_func) ||
         dun_is(op, &dun_async_call)) &&
        dun_table_of(lowering, op) == module)
      DUN_PUSH(&found, op);
    while (dun_parent(op) == module && holders.count < found.count)
      DUN_PUSH(&holders, op);
  }
  if (found.count) // reads the table before anything is added to it
    dun_symbol_in(&lowering->symbols, module, dun_name(lowering->context, "main"));
  for (size_t i = 0; i < found.count; i++) {
    DunOp *op = found.items[i];
    if (dun_is(op, &dun_async_execute) && dun_parent(op) != module)
      outline_execute(lowering, &rewriter, op, holders.items[i], may_fail);
    else if (dun_is(op, &dun_async_func))
      outline_function(lowering, &rewriter, op);
    else if (dun_is(op, &dun_async_call))
      call_plainly(&rewriter, op);
  }
  dun_free(found.items);
  dun_free(holders.items);
}

// ---- The run-time ----

static DunValue *signal_of(DunConversion *conversion, const DunOp *op, size_t operand) {
  return dun_converted_one(conversion, dun_operand(op, operand));
}

static DunType payload_type(DunConversion *conversion, DunType signal) {
  return dun_gen_tuple_type(conversion,
                            dun_converted_types(conversion, dun_async_payload(signal), NULL));
}

static DunValue *payload_of(DunConversion *conversion, const DunOp *op, size_t operand) {
  DunValue *memory =
      dun_gen_compute(conversion, "dunlin_payload", "", dun_gen_void_pointer(conversion),
                      DUN_VALUES(signal_of(conversion, op, operand)));
  DunType type = dun_emitc_pointer_to(payload_type(conversion, dun_operand_type(op, operand)));
  memory = dun_gen_cast(conversion, memory, type);
  return dun_gen_element(conversion, memory, dun_gen_index(conversion, 0));
}

static void convert_create(DunConversion *conversion, DunOp *op) {
  DunType old = dun_result_type(op, 0);
  DunValue *pending =
      dun_operand_count(op) ? signal_of(conversion, op, 0) : dun_gen_index(conversion, 1);
  DunValue *size = dun_async_payload(old)
                       ? dun_gen_size_of(conversion, payload_type(conversion, old))
                       : dun_gen_index(conversion, 0);
  dun_convert_to_one(conversion, dun_result(op, 0),
                     dun_gen_call(conversion, "dunlin_create_signal",
                                  dun_converted_types(conversion, old, NULL).items[0],
                                  DUN_VALUES(pending, size)));
}

static void convert_store(DunConversion *conversion, DunOp *op) {
  DunValues values = dun_converted(conversion, dun_operand(op, 0));
  dun_gen_pack(conversion, payload_of(conversion, op, 1), values);
  if (dun_is_signal(dun_operand_type(op, 0)))
    dun_gen_call(conversion, "dunlin_nest", NULL,
                 DUN_VALUES(signal_of(conversion, op, 1), values.items[0]));
}

static void convert_load(DunConversion *conversion, DunOp *op) {
  DunTerms types = dun_converted_types(conversion, dun_result_type(op, 0), NULL);
  dun_gen_receive(conversion, dun_result(op, 0),
                  dun_gen_unpack(conversion, payload_of(conversion, op, 0), types));
}

static void convert_await(DunConversion *conversion, DunOp *op) {
  dun_gen_call(conversion, "dunlin_await", NULL, DUN_VALUES(signal_of(conversion, op, 0)));
  if (dun_result_count(op))
    convert_load(conversion, op);
}

static const struct {
  const DunOpDef *def;
  const char *helper;
} plain_calls[] = {

    {&dun_async_runtime_set_available, "dunlin_set_available"},
    {&dun_async_runtime_set_error, "dunlin_set_error"},
    {&dun_async_runtime_is_error, "dunlin_is_error"},
    {&dun_async_runtime_await, "dunlin_wait"},
    {&dun_async_runtime_add_to_group, "dunlin_add_to_group"},
    {&dun_async_add_to_group, "dunlin_add_to_group"},
};

static void convert_to_call(DunConversion *conversion, DunOp *op) {
  size_t i = 0;
  while (!dun_is(op, plain_calls[i].def))
    i++;
  DunType type = dun_result_count(op)
                     ? dun_converted_types(conversion, dun_result_type(op, 0), NULL).items[0]
                     : NULL;
  DunValue *result = dun_gen_call(conversion, plain_calls[i].helper, type,
                                  dun_converted_operands(conversion, op, dun_all_operands(op)));
  dun_convert_results(conversion, op, dun_values(&result, type != NULL));
}

static void convert_worker_count(DunConversion *conversion, DunOp *op) {
  dun_convert_to_one(conversion, dun_result(op, 0), dun_gen_index(conversion, 1));
}

static const char *thread_obstacle(DunConversion *conversion, const DunOp *op) {
  return dun_lowering(conversion)->options->bare_metal ? "bare metal has no threads" : NULL;
}

const DunEmitCRule dun_task_rules[] = {
    {&dun_async_runtime_create, {convert_create, thread_obstacle}},
    {&dun_async_runtime_create_group, {convert_create, thread_obstacle}},
    {&dun_async_create_group, {convert_create, thread_obstacle}},
    {&dun_async_runtime_store, {convert_store}},
    {&dun_async_runtime_load, {convert_load}},
    {&dun_async_await, {convert_await}},
    {&dun_async_await_all, {convert_await}},
    {&dun_async_runtime_set_available, {convert_to_call}},
    {&dun_async_runtime_set_error, {convert_to_call}},
    {&dun_async_runtime_is_error, {convert_to_call}},
    {&dun_async_runtime_await, {convert_to_call}},
    {&dun_async_runtime_add_to_group, {convert_to_call}},
    {&dun_async_add_to_group, {convert_to_call}},
    // The program's own counts are those of upstream's run-time, and mean nothing to this one.
    {&dun_async_runtime_add_ref, {dun_convert_to_nothing}},
    {&dun_async_runtime_drop_ref, {dun_convert_to_nothing}},
    {&dun_async_runtime_num_worker_threads, {convert_worker_count}},
    {NULL},
};
