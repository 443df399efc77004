// Making a function of each async task, which the C runs on a thread of its own.
#include "dunlin/dialects/async.h"
#include "dunlin/dialects/cf.h"
#include "dunlin/dialects/func.h"
#include "passes/emitc/lowering.h"

static void create_signals(DunRewriter *rewriter, DunValueVector *signals, DunTerms types) {
  for (size_t i = 0; i < types.count; i++) {
    DunValue *signal = DUN_BUILD_VALUE(rewriter, &dun_async_runtime_create,
                                       .types = dun_terms(&types.items[i], 1));
    DUN_PUSH(signals, signal);
  }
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
  dun_gen_hint(task, "no_inline", dun_unit_attr(context));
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

// False if one of them cannot be passed to a function.
static bool collect_captures(DunValueVector *values, const DunOp *op) {
  DunMap seen = {0};
  DUN_EACH_NESTED (inner, op)
    for (size_t i = 0; i < dun_operand_count(inner); i++) {
      DunValue *value = dun_operand(inner, i);
      if (dun_map_add(&seen, value) && !dun_is_defined_inside(value, op))
        DUN_PUSH(values, value);
    }
  dun_map_free(&seen);
  for (size_t i = 0; i < values->count; i++)
    if (!dun_can_forward(dun_type_of(values->items[i])))
      return false;
  return true;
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

// Makes the body of an async.execute use a task's last arguments for what it captures.
static void pass_captures(DunRewriter *rewriter, DunOp *op, DunValues captures,
                          const DunBlock *entry) {
  DunMap arguments = {0};
  for (size_t i = 0; i < captures.count; i++) {
    DunValue *argument = dun_argument(entry, dun_argument_count(entry) - captures.count + i);
    dun_map_set(&arguments, captures.items[i], argument);
    dun_value_set_loc(argument, dun_value_loc(captures.items[i]));
  }
  DUN_EACH_NESTED (inner, op)
    for (size_t i = 0; i < dun_operand_count(inner); i++)
      dun_set_operand(rewriter, inner, i, dun_mapped(&arguments, dun_operand(inner, i)));
  dun_map_free(&arguments);
}

// Fills a task, which waits for the op's operands and then runs its body.
static void fill_task(DunRewriter *rewriter, DunOp *op, DunBlock *entry, bool may_fail) {
  DunValues signals = dun_values(dun_arguments(entry).items, dun_result_count(op));
  DunValues needed = dun_values(signals.items + signals.count, dun_operand_count(op));
  dun_insert_at_end(rewriter, entry);
  if (may_fail && needed.count)
    pass_on_failure(rewriter, needed, signals);
  DunValueVector payloads = {0};
  for (size_t i = 0; i < needed.count; i++) {
    DunType payload = dun_async_payload(dun_type_of(needed.items[i]));
    dun_collect_results(&payloads, DUN_BUILD(rewriter, &dun_async_await,
                                             .operands = DUN_VALUES(needed.items[i]),
                                             .types = dun_terms(&payload, payload != NULL)));
  }
  DunBlock *body = rewriter->block;
  dun_inline_block(rewriter, dun_body(op, 0), DUN_VALUES_OF(payloads), body, NULL);
  end_task(rewriter, dun_last_op(body), signals);
  dun_free(payloads.items);
}

// The task takes its signals, then the op's operands, then what the body captures.
static void outline_execute(DunLowering *lowering, DunRewriter *rewriter, DunOp *op, DunOp *beside,
                            bool may_fail) {
  DunValueVector captures = {0}, values = {0};
  DunTermVector types = {0};
  if (collect_captures(&captures, op)) {
    dun_work_at(rewriter, op);
    dun_collect_result_types(&types, op);
    create_signals(rewriter, &values, DUN_TERMS_OF(types));
    dun_collect_operands(&values, op, dun_all_operands(op));
    for (size_t i = 0; i < captures.count; i++)
      DUN_PUSH(&values, captures.items[i]);
    DunOp *task = start_task(lowering, rewriter, beside, DUN_VALUES_OF(values), false);
    DunBlock *entry = dun_build_block(rewriter, dun_region(task, 0), NULL,
                                      dun_inputs_of(dun_property(task, DUN_FUNCTION_TYPE)));
    pass_captures(rewriter, op, DUN_VALUES_OF(captures), entry);
    fill_task(rewriter, op, entry, may_fail);
    dun_replace_op(rewriter, op, dun_values(values.items, types.count));
  }
  dun_free(captures.items);
  dun_free(values.items);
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

// An op to outline, and the op of the module that holds it.
typedef struct Found {
  DunOp *op, *holder;
} Found;

void dun_outline_tasks(DunLowering *lowering) {
  DunRewriter rewriter = lowering->conversion.rewriter;
  DunOp *module = lowering->module;
  DUN_VECTOR(Found) found = {0};
  bool may_fail = false;
  DUN_EACH_OP (holder, dun_body(module, 0))
    for (DunOp *op = dun_post_order_first(holder); op; op = dun_post_order_next(holder, op)) {
      may_fail |= dun_is(op, &dun_async_runtime_set_error);
      if ((dun_is(op, &dun_async_execute) || dun_is(op, &dun_async_func) ||
           dun_is(op, &dun_async_call)) &&
          dun_table_of(lowering, op) == module)
        DUN_PUSH(&found, (Found){op, holder});
    }
  if (found.count) // reads the table before anything is added to it
    dun_symbol_in(&lowering->symbols, module, dun_name(lowering->context, "main"));
  for (size_t i = 0; i < found.count; i++) {
    DunOp *op = found.items[i].op, *holder = found.items[i].holder;
    if (dun_is(op, &dun_async_func))
      outline_function(lowering, &rewriter, op);
    else if (dun_is(op, &dun_async_call))
      call_plainly(&rewriter, op);
    else if (op != holder)
      outline_execute(lowering, &rewriter, op, holder, may_fail);
  }
  dun_free(found.items);
}
