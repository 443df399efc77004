// The checks that the verifier's walk applies. Each reports the first fault and returns false.
#ifndef DUNLIN_ANALYSIS_VERIFIER_CHECKS_H
#define DUNLIN_ANALYSIS_VERIFIER_CHECKS_H

#include "dunlin/analysis/flow.h"
#include "dunlin/analysis/verifier.h"
#include "dunlin/text/printer.h"

// descriptor.c: that the op's properties, operands and results are as declared. This depends only
// on its record, its properties and its types.
bool dun_check_signature(const DunOp *op);
// structure.c: its place, successors, regions and blocks.
bool dun_check_structure(const DunOp *op);
// symbols.c
bool dun_check_symbol(const DunOp *op);
bool dun_check_function(const DunOp *op);
bool dun_check_symbol_table(const DunOp *op, DunSymbols *symbols);
// control.c: before the op's regions are verified, and after. `edges` is scratch space.
bool dun_check_control(const DunOp *op);
bool dun_check_token_use(const DunOp *op, size_t operand);
bool dun_check_edges(const DunOp *op, DunEdges *edges);
bool dun_check_dataflow(const DunRegion *region);

#endif
