// Replacing the results of one call after another, in linear time.
//
// Where each call's result turns out to be that of the next, their uses would snowball from value
// to value. So they wait on a placeholder until a value comes that is not a call's.
#ifndef DUNLIN_PASSES_CALLS_HELD_USES_H
#define DUNLIN_PASSES_CALLS_HELD_USES_H

#include "dunlin/rewrite/rewriter.h"

typedef struct DunHold {
  DunValue *placeholder; // NULL once it has been let go
  DunValue *value;       // that it stands for
} DunHold;

// Zero it. While it holds anything, no call may be erased whose results have not been replaced
// here.
typedef struct DunHeldUses {
  DUN_VECTOR(DunHold) holds;
  DunMap by_value; // a place in `holds`, counting from 1
} DunHeldUses;

void dun_replace_call_result(DunHeldUses *held, DunValue *result, DunValue *replacement);
// Gives every use its real value, and leaves `held` zeroed.
void dun_release_uses(DunHeldUses *held);

#endif
