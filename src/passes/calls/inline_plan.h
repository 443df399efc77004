// Deciding whether a function's body can stand in place of a call, and in what form.
#ifndef DUNLIN_PASSES_CALLS_INLINE_PLAN_H
#define DUNLIN_PASSES_CALLS_INLINE_PLAN_H

#include "dunlin/rewrite/supplies.h"

// Why a call stays.
typedef struct DunRefusal {
  const char *reason;   // NULL if nothing speaks against it; it follows "because"
  const DunOp *culprit; // the op in the way, or NULL
} DunRefusal;

// What inlining must know of a function with a plain body. It is good until the function changes.
typedef struct DunCallee {
  DunOp *function;
  DunRefusal refusal;
  size_t depth;       // of the regions in its body
  bool straight;      // it is one block, and returns only at the end
  bool returns_early; // from inside a region
  bool has_rules;     // for indices
  // Its frame is what it allocates on the stack until it returns.
  const DunOp *allocation; // one op that does so, or NULL
  int64_t frame;           // in elements; INT64_MAX unless each has a known size and runs once
} DunCallee;
DunCallee dun_survey_callee(DunOp *function);
// Whether an op allocates part of the frame of the function that holds it.
bool dun_allocates_frame(const DunOp *op, const DunOp *function);

typedef struct DunInlinePlan {
  DunRefusal refusal;
  const DunWrapperSupply *scope;  // to hold it all, and free the frame
  const DunWrapperSupply *blocks; // to hold the blocks, and catch the returns
  const DunJumpSupply *jump;      // to join the blocks to the caller's
  DunBlock *frame_home;           // where the frame's allocations move to, if anywhere
  bool on_trial;                  // the copy may break index rules, so it must be checked
  bool consumes; // the body itself moves, and leaves the callee empty; never with a trial
} DunInlinePlan;
// A caller that is `recursive` keeps its own frame small.
DunInlinePlan dun_plan_inlining(const DunOp *call, const DunOp *caller, bool recursive,
                                const DunCallee *callee);

#endif
