// Which of the ops round a read hold a write that it may see.
#ifndef DUNLIN_PASSES_MEMORY_WRITERS_H
#define DUNLIN_PASSES_MEMORY_WRITERS_H

#include "passes/memory/channels.h"

// Zero it. One serves for nest after nest.
typedef struct DunWriters {
  DunChannels channels;
  DUN_VECTOR(struct DunNestPoint) points; // an op's mark is its index
  DUN_VECTOR(struct DunTouch) touches;    // the reads and writes, in the order of their places
  DUN_VECTOR(struct DunLatest) latest;    // by channel
  DunMap cells;                           // when each constant element was last written
  uint32_t clock;
} DunWriters;
void dun_writers_free(DunWriters *writers);

// Takes time in proportion to what `nest` holds. The answers stay good while no write moves.
void dun_find_writers(DunWriters *writers, DunOp *nest);
// An op in `holder` that may write what `reader` then reads before control has left `holder`; or
// NULL. The holder is the nest or is in it, and held the reader when the writers were found.
// If the reader stands just before an early exit, the answer is loose for the ops which that
// crosses.
const DunOp *dun_writer_in(const DunWriters *writers, const DunOp *holder, const DunOp *reader);

#endif
