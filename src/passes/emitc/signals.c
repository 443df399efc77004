// Converting async's tokens, values and groups, each of which becomes a dunlin_signal.
#include "dunlin/dialects/async.h"
#include "passes/emitc/lowering.h"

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

// Every other has been made a function.
static const char *task_obstacle(DunConversion *conversion, const DunOp *op) {
  return "a task must stand in a function of the outermost module, and capture no lvalue or array "
         "of emitc";
}

const DunEmitCRule dun_signal_rules[] = {
    {&dun_async_execute, {NULL, task_obstacle}},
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
