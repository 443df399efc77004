// The steps of region simplification. Each says whether it changed anything.
#ifndef DUNLIN_REWRITE_REGIONS_H
#define DUNLIN_REWRITE_REGIONS_H

#include "dunlin/rewrite/greedy.h"

bool dun_merge_like_blocks(DunRewriter *rewriter, DunRegion *region);

// Whether all that branches to a block says what it forwards, so that its arguments can change.
bool dun_has_plain_predecessors(const DunBlock *block);

// Erases the block arguments whose mark is false, with what branches forward to them.
bool dun_erase_unmarked_arguments(DunRewriter *rewriter, DunRegion *region);

#endif
