// The dataflow dialect: regions in which only uses order the ops.
#ifndef DUNLIN_DIALECTS_DATAFLOW_H
#define DUNLIN_DIALECTS_DATAFLOW_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_dataflow_dialect;

// The graph has one block with no arguments, and its results are the operands of the yield.
extern const DunOpDef dun_dataflow_graph, dun_dataflow_yield;

DUN_END
#endif
