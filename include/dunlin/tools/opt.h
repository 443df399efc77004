// dunlin-opt as a function, for a tool of one's own with more dialects and passes.
#ifndef DUNLIN_TOOLS_OPT_H
#define DUNLIN_TOOLS_OPT_H

#include "dunlin/passes/pipeline.h"

DUN_BEGIN

// `extend`, which may be NULL, adds dialects and passes to the tool's context. Returns the exit
// status.
int dun_opt_main(int argc, char **argv, void (*extend)(DunContext *context));

DUN_END
#endif
