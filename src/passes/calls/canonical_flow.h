// Canonicalizing only the ops that declare their flow.
#ifndef DUNLIN_PASSES_CALLS_CANONICAL_FLOW_H
#define DUNLIN_PASSES_CALLS_CANONICAL_FLOW_H

#include "dunlin/rewrite/pass.h"

// Applies the folders and patterns of such ops, then canonicalizes each function where that has
// changed something. It says whether any did. The run must be watching for changes.
bool dun_canonicalize_flow(DunPassRun *run, DunOp *root);

#endif
