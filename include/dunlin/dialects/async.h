// The async dialect: tasks, the values that they yield later, and the run-time calls below them.
#ifndef DUNLIN_DIALECTS_ASYNC_H
#define DUNLIN_DIALECTS_ASYNC_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_async_dialect;

// ---- Types. Only `!async.value<T>` has a child. ----

extern const DunTermDef dun_async_token_type, dun_async_value_type, dun_async_group_type;
extern const DunTermDef dun_async_coro_id_type, dun_async_coro_handle_type,
    dun_async_coro_state_type;

DunType dun_async_token(DunContext *context);
DunType dun_async_value_of(DunType payload);
// T for `!async.value<T>`; NULL for any other type.
static inline DunType dun_async_payload(DunType type) {
  return dun_term_is(type, &dun_async_value_type) ? dun_child(type, 0) : NULL;
}

// ---- Tasks ----

extern const DunOpDef dun_async_execute, dun_async_yield, dun_async_await;
enum { DUN_ASYNC_EXECUTE_DEPENDENCIES, DUN_ASYNC_EXECUTE_OPERANDS }; // operand groups
enum { DUN_ASYNC_EXECUTE_TOKEN, DUN_ASYNC_EXECUTE_VALUES };          // result groups

extern const DunOpDef dun_async_func, dun_async_call, dun_async_return;
extern const DunOpDef dun_async_create_group, dun_async_add_to_group, dun_async_await_all;

// ---- Coroutines and the run-time, which upstream lowers tasks to ----

extern const DunOpDef dun_async_coro_id, dun_async_coro_begin, dun_async_coro_free,
    dun_async_coro_end, dun_async_coro_save, dun_async_coro_suspend;
extern const DunOpDef dun_async_runtime_create, dun_async_runtime_create_group,
    dun_async_runtime_set_available, dun_async_runtime_set_error, dun_async_runtime_is_error,
    dun_async_runtime_await, dun_async_runtime_resume, dun_async_runtime_await_and_resume,
    dun_async_runtime_store, dun_async_runtime_load, dun_async_runtime_add_to_group,
    dun_async_runtime_add_ref, dun_async_runtime_drop_ref, dun_async_runtime_num_worker_threads;

DUN_END
#endif
