// Putting a copy of a function's body in place of one call.
#ifndef DUNLIN_PASSES_CALLS_INLINE_CALL_H
#define DUNLIN_PASSES_CALLS_INLINE_CALL_H

#include "passes/calls/inline_plan.h"

// Carries out a plan, and appends the copied ops that may refer to symbols, in the order of the
// text. If a trial fails, it changes nothing and says why.
DunRefusal dun_inline_call(DunRewriter *rewriter, DunOp *call, const DunCallee *callee,
                           const DunInlinePlan *plan, DunOpVector *referring);

// Makes the trial of a plan that has one, and changes nothing.
DunRefusal dun_try_inlining(DunOp *call, const DunCallee *callee, const DunInlinePlan *plan);

// Whether an op's properties or attributes hold a reference to a symbol.
bool dun_refers_to_symbols(const DunOp *op);

#endif
