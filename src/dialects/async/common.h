// The constraints that the async ops share.
#ifndef DIALECTS_ASYNC_COMMON_H
#define DIALECTS_ASYNC_COMMON_H

#include "dunlin/dialects/async.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/ir/meaning.h"
#include "dunlin/text/syntax.h"

extern const DunConstraint dun_async_is_token, dun_async_is_value, dun_async_is_group;
extern const DunConstraint dun_async_is_future;    // a token or a value
extern const DunConstraint dun_async_is_awaitable; // either, or a group
extern const DunConstraint dun_async_is_id, dun_async_is_handle, dun_async_is_state;

// That a terminator's operands are the payloads of those of these types that have one.
bool dun_verify_payloads(const DunOp *terminator, DunTerms futures, const char *whose);

// ---- Running ----

static inline DunSignal *dun_input_signal(const DunRun *run, size_t operand) {
  return dun_signal_in(dun_input(run, operand));
}
// The stages of an op that starts a task. The first is in the task that reached the op.
enum { DUN_TASK_MADE, DUN_TASK_STARTED, DUN_TASK_ENDED };
// For the ops that count references and free frames: the interpreter keeps all signals to the end.
bool dun_run_nothing(DunRun *run, const DunOp *op);
// Makes each result a future that is not ready.
void dun_make_futures(DunRun *run, const DunOp *op);
// Makes them all ready: with what the terminator gave, or as failures.
bool dun_settle_futures(DunRun *run, const DunOp *op, bool failed);

#endif
