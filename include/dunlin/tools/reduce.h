// dunlin-reduce as a function, for a tool of one's own with more dialects and passes.
#ifndef DUNLIN_TOOLS_REDUCE_H
#define DUNLIN_TOOLS_REDUCE_H

#include "dunlin/passes/pipeline.h"

DUN_BEGIN

// As dun_opt_main. It forks, so `extend` must leave no threads running.
int dun_reduce_main(int argc, char **argv, void (*extend)(DunContext *context));

DUN_END
#endif
