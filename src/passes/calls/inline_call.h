// Putting a copy of a function's body in place of one call.
#ifndef DUNLIN_PASSES_CALLS_INLINE_CALL_H
#define DUNLIN_PASSES_CALLS_INLINE_CALL_H

#include "passes/calls/held_uses.h"
#include "passes/calls/inline_plan.h"

// What is left to do in a caller.
typedef struct DunInlineWork {
  DunOpVector referring; // ops that refer to symbols, and so may be calls
  DunHeldUses held;      // to release before anything else looks at the caller
} DunInlineWork;

// Carries out a plan, and appends the copied ops that refer to symbols, in the order of the
// text. If a trial fails, it changes nothing and says why.
DunRefusal dun_inline_call(DunRewriter *rewriter, DunOp *call, const DunCallee *callee,
                           const DunInlinePlan *plan, DunInlineWork *work);

// Makes the trial of a plan that has one, and changes nothing.
DunRefusal dun_try_inlining(DunOp *call, const DunCallee *callee, const DunInlinePlan *plan);

#endif
