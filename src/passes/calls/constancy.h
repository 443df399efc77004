// Finding the values that are one constant whenever they are computed, and the blocks that can run.
#ifndef DUNLIN_PASSES_CALLS_CONSTANCY_H
#define DUNLIN_PASSES_CALLS_CONSTANCY_H

#include "dunlin/analysis/call_graph.h"

// What is known of a value. It only ever falls: from nothing seen, to one constant, to varying.
typedef struct DunCell {
  DunAttr constant;          // NULL if nothing has been seen, or if it varies
  const DunDialect *dialect; // which can build that constant
  uint32_t watcher;          // the first of those who must hear when it falls
  bool settled;              // it will fall no further
} DunCell;
typedef DUN_VECTOR(DunCell) DunCells;

// Afterwards, among the blocks of `root` and of each op that can run, a block's mark says whether
// it can run. The mark of each value in such a block is the index of its cell, which it may share.
// The caller frees the cells.
DunCells dun_find_constants(DunOp *root, const DunCallGraph *graph);

#endif
