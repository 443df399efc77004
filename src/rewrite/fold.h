// Folding an op where it stands.
#ifndef DUNLIN_REWRITE_FOLD_H
#define DUNLIN_REWRITE_FOLD_H

#include "dunlin/rewrite/greedy.h"

// Space that one fold after another reuses. Zero it.
typedef struct DunFoldScratch {
  DunTermVector constants;
  DUN_VECTOR(DunFolded) results;
  DunValueVector values;
} DunFoldScratch;
void dun_fold_scratch_free(DunFoldScratch *scratch);

// After DUN_FOLDED, `values` stand for the op's results; new constants are at the rewriter's place.
DunFold dun_fold_to_values(DunRewriter *rewriter, DunOp *op, DunFoldScratch *scratch);

#endif
