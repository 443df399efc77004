// The async dialect's lists of ops and types.
#include "dunlin/dialects/async.h"

const DunDialect dun_async_dialect = {
    .name = "async",
    .summary = "Tasks, and the values that they yield later",
    .ops = DUN_OPS(&dun_async_add_to_group, &dun_async_await, &dun_async_await_all, &dun_async_call,
                   &dun_async_coro_begin, &dun_async_coro_end, &dun_async_coro_free,
                   &dun_async_coro_id, &dun_async_coro_save, &dun_async_coro_suspend,
                   &dun_async_create_group, &dun_async_execute, &dun_async_func, &dun_async_return,
                   &dun_async_runtime_add_ref, &dun_async_runtime_add_to_group,
                   &dun_async_runtime_await, &dun_async_runtime_await_and_resume,
                   &dun_async_runtime_create, &dun_async_runtime_create_group,
                   &dun_async_runtime_drop_ref, &dun_async_runtime_is_error,
                   &dun_async_runtime_load, &dun_async_runtime_num_worker_threads,
                   &dun_async_runtime_resume, &dun_async_runtime_set_available,
                   &dun_async_runtime_set_error, &dun_async_runtime_store, &dun_async_yield),
    .terms = DUN_TERM_DEFS(&dun_async_token_type, &dun_async_value_type, &dun_async_group_type,
                           &dun_async_coro_id_type, &dun_async_coro_handle_type,
                           &dun_async_coro_state_type),
};
