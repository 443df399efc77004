// Checking that IR is well formed.
#ifndef DUNLIN_ANALYSIS_VERIFIER_H
#define DUNLIN_ANALYSIS_VERIFIER_H

#include "dunlin/ir/op.h"

DUN_BEGIN

// Checks an op and all that it holds, and reports the first fault. Beyond the descriptors and their
// hooks, it checks terminators, dominance, isolation, symbols, the types that flow along branches
// and region edges, functions' signatures, the rules of early exits and tokens, and dataflow
// regions.
bool dun_verify(const DunOp *op);
// The same, but it overlooks what dun_mend can put right.
bool dun_verify_before_mending(const DunOp *op);

// For hooks: that a run of operands has exactly these types. `whose` ends the message "... but
// WHOSE takes 2": "the callee".
bool dun_verify_operand_types(const DunOp *op, DunSpan span, DunTerms types, const char *whose);
// That the op's results have exactly these types.
bool dun_verify_result_types(const DunOp *op, DunTerms types, const char *whose);

DUN_END
#endif
