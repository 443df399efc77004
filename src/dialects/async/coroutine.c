// The ops on coroutines, which stand for LLVM's intrinsics. They can be read, checked and optimised
// around, but not run.
#include "dialects/async/common.h"

static const DunGroup handle[] = {{"handle", &dun_async_is_handle}, {NULL}};
static const DunGroup id[] = {{"id", &dun_async_is_id}, {NULL}};
static const DunGroup state[] = {{"state", &dun_async_is_state}, {NULL}};

const DunOpDef dun_async_coro_id = {
    .name = "async.coro.id",
    .summary = "Gives the identity of the coroutine that holds it",
    .results = id,
    .traits = DUN_NOT_INLINABLE,
    .syntax = "$attrs",
};

const DunOpDef dun_async_coro_begin = {
    .name = "async.coro.begin",
    .summary = "Allocates a coroutine's frame",
    .operands = id,
    .results = handle,
    .traits = DUN_NOT_INLINABLE,
    .syntax = " $id$attrs",
};

const DunOpDef dun_async_coro_free = {
    .name = "async.coro.free",
    .summary = "Frees a coroutine's frame",
    .operands = DUN_GROUPS({"id", &dun_async_is_id}, {"handle", &dun_async_is_handle}),
    .syntax = " $id, $handle$attrs",
};

const DunOpDef dun_async_coro_end = {
    .name = "async.coro.end",
    .summary = "Marks where a coroutine goes back to whoever started or resumed it",
    .operands = handle,
    .traits = DUN_NOT_INLINABLE,
    .syntax = " $handle$attrs",
};

const DunOpDef dun_async_coro_save = {
    .name = "async.coro.save",
    .summary = "Saves a coroutine's state, so that it may be resumed",
    .operands = handle,
    .results = state,
    .syntax = " $handle$attrs",
};

const DunOpDef dun_async_coro_suspend = {
    .name = "async.coro.suspend",
    .summary = "Suspends a coroutine, with a block each for leaving, resuming and cleaning up",
    .operands = state,
    .successors = DUN_GROUPS({"suspendDest"}, {"resumeDest"}, {"cleanupDest"}),
    .traits = DUN_TERMINATOR | DUN_NOT_INLINABLE,
    .syntax = " $state, $suspendDest, $resumeDest, $cleanupDest$attrs",
};

const DunOpDef dun_async_runtime_resume = {
    .name = "async.runtime.resume",
    .summary = "Resumes a coroutine on one of the run-time's threads",
    .operands = handle,
    .syntax = " $handle$attrs",
};

const DunOpDef dun_async_runtime_await_and_resume = {
    .name = "async.runtime.await_and_resume",
    .summary = "Resumes a coroutine once a token, a value or a group is ready",
    .operands = DUN_GROUPS({"operand", &dun_async_is_awaitable}, {"handle", &dun_async_is_handle}),
    .syntax = " $operand, $handle$attrs : $type(operand)",
};
