// Putting a function's body, or a copy of it, in place of one call.
#ifndef DUNLIN_PASSES_CALLS_INLINE_CALL_H
#define DUNLIN_PASSES_CALLS_INLINE_CALL_H

#include "passes/calls/held_uses.h"
#include "passes/calls/inline_plan.h"

// What is left to do in a caller. Zero it; one serves for all callers.
typedef struct DunInlineWork {
  DunOpVector referring; // ops that refer to symbols, and so may be calls
  DunHeldUses held;      // to release before anything else looks at the caller
  // Scratch, for the call at hand.
  DunMap mapping;
  DunOpVector returns, frame, ruled; // ops of the body
  DunValueVector values;             // what is passed on at each step: arguments, then results
  DunTermVector types;               // of the results
} DunInlineWork;
void dun_inline_work_free(DunInlineWork *work);

// Carries out a plan, and appends the inlined ops that refer to symbols, in the order of the
// text. If a trial fails, it changes nothing and says why.
DunRefusal dun_inline_call(DunRewriter *rewriter, DunOp *call, const DunCallee *callee,
                           const DunInlinePlan *plan, DunInlineWork *work);

// Makes the trial of a plan that has one, and changes nothing.
DunRefusal dun_try_inlining(DunOp *call, const DunCallee *callee, const DunInlinePlan *plan,
                            DunInlineWork *work);

#endif
