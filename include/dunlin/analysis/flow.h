// How control and values move between ops and their regions, early exits included.
#ifndef DUNLIN_ANALYSIS_FLOW_H
#define DUNLIN_ANALYSIS_FLOW_H

#include "dunlin/ir/interfaces.h"

DUN_BEGIN

// The op that an early exit goes to; NULL if `op` is not one.
DunOp *dun_exit_target(const DunOp *op);
// Appends the exits inside `op` that target it.
void dun_collect_exits(DunOpVector *exits, const DunOp *op);

// These append edges, and return false if the op that decides does not declare its flow. Edges
// that constants rule out are left out, unless `all` is set. `constants` may be NULL.
bool dun_entry_edges(DunOp *op, const DunAttr *constants, bool all, DunEdges *edges);
// For a terminator without successors. An exit from a function has one edge, to its completion.
bool dun_terminator_edges(DunOp *terminator, const DunAttr *constants, bool all, DunEdges *edges);
// Every edge that `op` owns, with none ruled out.
bool dun_all_edges(DunOp *op, DunEdges *edges);

// The operands of `from` that an edge forwards, and the value that receives one of them.
DunSpan dun_edge_operands(const DunEdge *edge);
DunValue *dun_edge_receiver(const DunEdge *edge, size_t index);

// Whether a region may run more than once each time that its op does.
bool dun_region_repeats(const DunRegion *region);

DUN_END
#endif
