// Whether a range of points leaves one element alone, though it writes others beside it.
#ifndef DUNLIN_PASSES_MEMORY_CELLS_H
#define DUNLIN_PASSES_MEMORY_CELLS_H

#include "passes/memory/channels.h"

typedef struct DunCell {
  const DunValue *pointer; // NULL if it is not a constant element
  int64_t index;
} DunCell;
DunCell dun_accessed_cell(const DunOp *op); // of any op

// Zero it, and free its items. It is filled when first asked.
typedef DUN_VECTOR(struct DunTallied) DunTally;

// Whether all that is written on a channel in these points is other cells of the same pointer.
bool dun_spares_cell(DunTally *tally, DunChannels *channels, uint32_t channel, DunCell cell,
                     DunSpan points);

// For a remark: the first op after a point that writes on a channel, and not just a cell beside
// the one that `reader` reads; or NULL.
const DunOp *dun_writer_of(DunChannels *channels, uint32_t channel, const DunOp *reader,
                           uint32_t point);

#endif
