// The ops on coroutines, which stand for LLVM's intrinsics.
//
// When they run, a handle is a signal that is ready once the coroutine may go on, and so is a
// state.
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
    .interfaces = DUN_RUNS(dun_run_nothing),
};

static bool run_begin(DunRun *run, const DunOp *op) {
  dun_make_signal(run, dun_output(run, 0), 1, NULL);
  return true;
}

const DunOpDef dun_async_coro_begin = {
    .name = "async.coro.begin",
    .summary = "Allocates a coroutine's frame",
    .operands = id,
    .results = handle,
    .traits = DUN_NOT_INLINABLE,
    .syntax = " $id$attrs",
    .interfaces = DUN_RUNS(run_begin),
};

const DunOpDef dun_async_coro_free = {
    .name = "async.coro.free",
    .summary = "Frees a coroutine's frame",
    .operands = DUN_GROUPS({"id", &dun_async_is_id}, {"handle", &dun_async_is_handle}),
    .syntax = " $id, $handle$attrs",
    .interfaces = DUN_RUNS(dun_run_nothing),
};

static bool run_end(DunRun *run, const DunOp *op) {
  return !dun_in_coroutine(run) || dun_stop_task(run);
}

const DunOpDef dun_async_coro_end = {
    .name = "async.coro.end",
    .summary = "Marks where a coroutine goes back to whoever started or resumed it",
    .operands = handle,
    .traits = DUN_NOT_INLINABLE,
    .syntax = " $handle$attrs",
    .interfaces = DUN_RUNS(run_end),
};

static bool run_save(DunRun *run, const DunOp *op) {
  *dun_output(run, 0) = *dun_input(run, 0);
  return true;
}

const DunOpDef dun_async_coro_save = {
    .name = "async.coro.save",
    .summary = "Saves a coroutine's state, so that it may be resumed",
    .operands = handle,
    .results = state,
    .syntax = " $handle$attrs",
    .interfaces = DUN_RUNS(run_save),
};

enum { LEAVE, RESUME };

// One task leaves, and a new one waits. A task that would end on leaving waits in its place.
static bool run_suspend(DunRun *run, const DunOp *op) {
  if (!dun_op_methods(dun_parent(op), &dun_function_interface))
    return dun_fault(run, "is not directly in a function");
  bool would_end =
      dun_in_coroutine(run) && dun_is(dun_first_op(dun_successor(op, LEAVE)), &dun_async_coro_end);
  if (run->stage == DUN_TASK_MADE && !would_end) {
    dun_fork_coroutine(run);
    return dun_branch(run, LEAVE);
  }
  DunSignal *resumed = dun_input_signal(run, 0);
  if (!dun_await(run, resumed))
    return false;
  resumed->pending = 1;
  return dun_branch(run, RESUME);
}

const DunOpDef dun_async_coro_suspend = {
    .name = "async.coro.suspend",
    .summary = "Suspends a coroutine, with a block each for leaving, resuming and cleaning up",
    .operands = state,
    .successors = DUN_GROUPS({"suspendDest"}, {"resumeDest"}, {"cleanupDest"}),
    .traits = DUN_TERMINATOR | DUN_NOT_INLINABLE,
    .syntax = " $state, $suspendDest, $resumeDest, $cleanupDest$attrs",
    .interfaces = DUN_RUNS(run_suspend),
};

static bool run_resume(DunRun *run, const DunOp *op) {
  dun_count_down(run, dun_input_signal(run, 0));
  return true;
}

const DunOpDef dun_async_runtime_resume = {
    .name = "async.runtime.resume",
    .summary = "Resumes a coroutine on one of the run-time's threads",
    .operands = handle,
    .syntax = " $handle$attrs",
    .interfaces = DUN_RUNS(run_resume),
};

static bool run_resume_later(DunRun *run, const DunOp *op) {
  dun_chain_signal(run, dun_input_signal(run, 0), dun_input_signal(run, 1));
  return true;
}

const DunOpDef dun_async_runtime_await_and_resume = {
    .name = "async.runtime.await_and_resume",
    .summary = "Resumes a coroutine once a token, a value or a group is ready",
    .operands = DUN_GROUPS({"operand", &dun_async_is_awaitable}, {"handle", &dun_async_is_handle}),
    .syntax = " $operand, $handle$attrs : $type(operand)",
    .interfaces = DUN_RUNS(run_resume_later),
};
