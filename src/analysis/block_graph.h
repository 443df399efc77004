// The branches of a region as arrays of block indices. One pass in the order of memory makes them,
// after which a search misses the cache far less than it would in the IR itself.
#ifndef DUNLIN_ANALYSIS_BLOCK_GRAPH_H
#define DUNLIN_ANALYSIS_BLOCK_GRAPH_H

#include "dunlin/ir/op.h"

// The edges of block `i` go to `targets` from `starts[i]` up to `starts[i + 1]`.
typedef struct DunBlockGraph {
  uint32_t count;
  uint32_t *starts, *targets;
} DunBlockGraph;

DunBlockGraph dun_block_graph(const DunRegion *region);
DunBlockGraph dun_reversed_graph(const DunBlockGraph *graph);
void dun_block_graph_free(DunBlockGraph *graph);

// A depth-first search, which may go on from one root after another. It numbers blocks from 1.
typedef struct DunBlockSearch {
  const DunBlockGraph *graph;
  uint32_t *numbers;                 // by block; 0 until it is met
  uint32_t *blocks, *parents, *next; // by number; `next` is the first edge not yet followed
  uint32_t *finished;                // the numbers, in post-order
  uint32_t count;                    // of the blocks met
} DunBlockSearch;

DunBlockSearch dun_block_search(const DunBlockGraph *graph);
void dun_search_from(DunBlockSearch *search, uint32_t root); // nothing, if it has been met
static inline void dun_block_search_free(DunBlockSearch *search) { dun_free(search->numbers); }

// Whether control can go round among the blocks that the entry block reaches.
bool dun_has_cycle(const DunRegion *region);

#endif
