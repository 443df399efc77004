// Finding the ops and values that a program's effects and visible results depend on.
#ifndef DUNLIN_PASSES_CALLS_NEEDS_H
#define DUNLIN_PASSES_CALLS_NEEDS_H

#include "dunlin/analysis/call_graph.h"

// Afterwards the mark of each value inside the root says whether it is needed. Places that one
// operand is forwarded to are needed together.
typedef struct DunNeeds {
  DunCallGraph graph;
  // For each function whose signature may change, a placeholder for each result, then NULL.
  DunValue ***results;
  // From an op's mark on: whether it is needed, then for each operand whether it is only forwarded.
  DUN_VECTOR(bool) flags;
} DunNeeds;

DunNeeds dun_find_needs(DunOp *root);
void dun_needs_free(DunNeeds *needs);

static inline bool dun_is_needed(const DunNeeds *needs, const DunOp *op) {
  return needs->flags.items[op->mark];
}

#endif
