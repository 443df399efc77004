// Which values may still be used, at the start and end of each block.
//
// It follows the edges of regions too: a value that a loop uses is live all round it, and one that
// is used after an op is live inside it, except where an early exit is sure to skip that use.
#ifndef DUNLIN_ANALYSIS_LIVENESS_H
#define DUNLIN_ANALYSIS_LIVENESS_H

#include "dunlin/ir/op.h"

DUN_BEGIN

typedef struct DunLiveness DunLiveness;

// For the blocks inside `root`, and the values defined there. Good until the IR changes.
DunLiveness *dun_liveness_create(const DunOp *root);
void dun_liveness_destroy(DunLiveness *liveness);

// Both lists are in the order of the text. A block's own arguments are not live into it.
DunValues dun_live_in(const DunLiveness *liveness, const DunBlock *block);
DunValues dun_live_out(const DunLiveness *liveness, const DunBlock *block);

DUN_END
#endif
