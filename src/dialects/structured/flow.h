// Edges and rewrites that the ops with regions of several dialects have in common.
#ifndef DUNLIN_DIALECTS_STRUCTURED_FLOW_H
#define DUNLIN_DIALECTS_STRUCTURED_FLOW_H

#include "dunlin/rewrite/rewriter.h"

// Appends an edge that forwards a group to the results of `op`, or to the arguments of `to`, from
// `first` on.
static inline void dun_push_edge(DunEdges *edges, DunOp *from, DunOp *op, DunRegion *to,
                                 uint32_t group, size_t first) {
  DUN_PUSH(edges, (DunEdge){from, op, to, group, (uint32_t)first});
}
// Appends an edge that forwards nothing.
void dun_push_bare_edge(DunEdges *edges, DunOp *from, DunOp *op, DunRegion *to);

// For DunFlow.edges. The op runs its region once, and has the results that this ends with.
void dun_once_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all, DunEdges *edges);
// The op is a loop that makes its counters and its results itself, so nothing is forwarded.
void dun_concurrent_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                          DunEdges *edges);

// For an op whose region 1 is an else that may be empty: its DunFlow.prepare, and the pattern that
// undoes that.
void dun_add_else(DunRewriter *rewriter, DunOp *op);
bool dun_erase_idle_else(DunRewriter *rewriter, DunOp *op);

// Replaces an op by a block of it that has no arguments, and whose terminator gives its results.
void dun_replace_by_block(DunRewriter *rewriter, DunOp *op, DunBlock *block);

#endif
