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

#endif
