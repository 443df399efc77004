// dunlin-run, as a function, so that a user's own tool can run the user's own ops.
#ifndef DUNLIN_TOOLS_RUN_H
#define DUNLIN_TOOLS_RUN_H

#include "dunlin/ir/context.h"

DUN_BEGIN

// `extend`, which may be NULL, adds dialects to the tool's context. Returns the exit status.
int dun_run_main(int argc, char **argv, void (*extend)(DunContext *context));

DUN_END
#endif
