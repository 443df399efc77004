// async.execute and async.yield.
#include "dialects/async/common.h"

// ---- Syntax ----

// operand ::= value `as` name `:` type
static bool parse_operand(DunParser *parser, void *data) {
  DunArgumentNames *arguments = data;
  DunArgumentName argument = {0};
  if (!dun_parse_operand(parser, DUN_ASYNC_EXECUTE_OPERANDS) || !dun_expect(parser, "as") ||
      !dun_parse_argument(parser, &argument, 0) || !dun_expect(parser, ":"))
    return false;
  DunLoc loc = dun_parser_loc(parser);
  DunType type = dun_parse_type(parser);
  if (!type)
    return false;
  argument.type = dun_async_payload(type);
  if (!argument.type)
    return dun_error(type->context, loc, "expected an !async.value, not %s", dun_spell(type));
  dun_add_operand_type(parser, DUN_ASYNC_EXECUTE_OPERANDS, type);
  DUN_PUSH(arguments, argument);
  return true;
}

// op ::= (`[` values `]`)? (`(` operands `)`)? (`->` types)? attributes region
static bool parse(DunParser *parser) {
  if (dun_accept(parser, "[") &&
      (!dun_parse_operands(parser, DUN_ASYNC_EXECUTE_DEPENDENCIES) || !dun_expect(parser, "]")))
    return false;
  DunArgumentNames arguments = {0};
  DunTermVector types = {0};
  bool parsed =
      (!dun_at(parser, "(") || dun_parse_list(parser, "(", ")", parse_operand, &arguments)) &&
      dun_parse_arrow_types(parser, &types);
  dun_add_result(parser, DUN_ASYNC_EXECUTE_TOKEN, dun_async_token(dun_parser_context(parser)));
  for (size_t i = 0; parsed && i < types.count; i++)
    dun_add_result(parser, DUN_ASYNC_EXECUTE_VALUES, types.items[i]);
  parsed = parsed && dun_parse_attributes(parser) &&
           dun_parse_region(parser, arguments.items, arguments.count, false);
  dun_free(arguments.items);
  dun_free(types.items);
  return parsed;
}

static void print(DunPrinter *printer, const DunOp *op) {
  DunSpan dependencies = dun_operand_group(op, DUN_ASYNC_EXECUTE_DEPENDENCIES);
  DunSpan operands = dun_operand_group(op, DUN_ASYNC_EXECUTE_OPERANDS);
  DunSpan values = dun_result_group(op, DUN_ASYNC_EXECUTE_VALUES);
  if (dependencies.count > 0) {
    dun_print(printer, " [");
    dun_print_operands(printer, op, dependencies);
    dun_print(printer, "]");
  }
  for (size_t i = 0; i < operands.count; i++) {
    dun_print(printer, i == 0 ? " (" : ", ");
    dun_print_value(printer, dun_operand(op, operands.first + i));
    dun_print(printer, " as ");
    dun_print_value(printer, dun_argument(dun_body(op, 0), i));
    dun_print(printer, ": ");
    dun_print_type(printer, dun_operand_type(op, operands.first + i));
  }
  dun_print(printer, operands.count > 0 ? ")" : "");
  if (values.count > 0) {
    dun_print(printer, values.count > 1 ? " -> (" : " -> ");
    dun_print_result_types(printer, op, values);
    dun_print(printer, values.count > 1 ? ")" : "");
  }
  dun_print_attributes(printer, op, DUN_BIT(op->info->operands.segments));
  dun_print(printer, " ");
  dun_print_region(printer, dun_region(op, 0), DUN_HIDE_ARGUMENTS);
}

// ---- Verifying ----

static bool verify(const DunOp *op) {
  DunSpan operands = dun_operand_group(op, DUN_ASYNC_EXECUTE_OPERANDS);
  DunValues arguments = dun_arguments(dun_body(op, 0));
  if (arguments.count != operands.count)
    return dun_op_error(op, "has %u values to wait for, but a body with %zu arguments",
                        operands.count, arguments.count);
  for (size_t i = 0; i < arguments.count; i++) {
    DunType payload = dun_async_payload(dun_operand_type(op, operands.first + i));
    if (dun_type_of(arguments.items[i]) != payload)
      return dun_op_error(op, "gives %s to argument %zu of its body, which has the type %s",
                          dun_spell(payload), i, dun_spell(dun_type_of(arguments.items[i])));
  }
  return true;
}

static bool verify_yield(const DunOp *op) {
  DunTermVector futures = {0};
  dun_collect_result_types(&futures, dun_parent(op));
  bool sound = dun_verify_payloads(op, DUN_TERMS_OF(futures), "the task's result list");
  dun_free(futures.items);
  return sound;
}

// The op completes without waiting for its body. Values are wrapped and unwrapped on the way in and
// out, so none counts as forwarded.
static void edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all, DunEdges *found) {
  if (from == op)
    DUN_PUSH(found, (DunEdge){from, op, dun_region(op, 0), DUN_NO_GROUP,
                              (uint32_t)dun_argument_count(dun_body(op, 0))});
  DUN_PUSH(found, (DunEdge){from, op, NULL, DUN_NO_GROUP, (uint32_t)dun_result_count(op)});
}

// ---- Meaning ----

void dun_make_futures(DunRun *run, const DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_make_signal(run, dun_output(run, i), 1, dun_async_payload(dun_result_type(op, i)));
}

bool dun_settle_futures(DunRun *run, const DunOp *op, bool failed) {
  for (size_t i = 0, next = 0; i < dun_result_count(op); i++) {
    DunSignal *future = dun_signal_in(dun_output(run, i));
    DunType payload = dun_async_payload(dun_result_type(op, i));
    if (payload && !failed)
      dun_copy_cell(payload, future->payload, dun_yielded(run, next++));
    future->failed |= failed;
    dun_count_down(run, future);
  }
  return true;
}

// This is called anew after each wait, so the token's members count the operands already passed.
static bool start_body(DunRun *run, const DunOp *op) {
  DunSignal *token = dun_signal_in(dun_output(run, DUN_ASYNC_EXECUTE_TOKEN));
  for (; (size_t)token->members < dun_operand_count(op); token->members++) {
    DunSignal *operand = dun_input_signal(run, (size_t)token->members);
    if (!dun_await(run, operand))
      return false;
    if (operand->failed)
      return dun_settle_futures(run, op, true);
  }
  DunSpan operands = dun_operand_group(op, DUN_ASYNC_EXECUTE_OPERANDS);
  for (size_t i = 0; i < operands.count; i++) {
    const DunValue *argument = dun_argument(dun_body(op, 0), i);
    dun_copy_cell(dun_type_of(argument), dun_cell(run, argument),
                  dun_input_signal(run, operands.first + i)->payload);
  }
  return dun_enter(run, 0);
}

static bool run_execute(DunRun *run, const DunOp *op) {
  if (run->stage == DUN_TASK_STARTED)
    return start_body(run, op);
  if (run->stage == DUN_TASK_ENDED)
    return dun_settle_futures(run, op, false);
  dun_make_futures(run, op);
  dun_fork(run, false);
  return true;
}

const DunOpDef dun_async_execute = {
    .name = "async.execute",
    .summary = "Starts a task, which runs some time after its operands are ready",
    .operands = DUN_GROUPS({"dependencies", &dun_async_is_token, DUN_VARIADIC},
                           {"bodyOperands", &dun_async_is_value, DUN_VARIADIC}),
    .results =
        DUN_GROUPS({"token", &dun_async_is_token, .hint = "token"},
                   {"bodyResults", &dun_async_is_value, DUN_VARIADIC, .hint = "bodyResults"}),
    .regions =
        DUN_REGIONS({"bodyRegion", DUN_DEFERRED, DUN_ONE_BLOCK, .terminator = &dun_async_yield}),
    .traits = DUN_REGION_EFFECTS | DUN_ALLOCATION_SCOPE,
    .effects = DUN_MAY_TRAP,
    .parse = parse,
    .print = print,
    .verify = verify,
    .interfaces = DUN_IMPLEMENTS({&dun_flow_interface, &(const DunFlow){edges}},
                                 {&dun_meaning_interface, &(const DunMeaning){.run = run_execute}}),
};

const DunOpDef dun_async_yield = {
    .name = "async.yield",
    .summary = "Ends an async.execute, and makes its results ready",
    .operands = DUN_GROUPS({"operands", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_async_execute),
    .syntax = "{ $operands : $type(operands)}$attrs",
    .verify = verify_yield,
};
