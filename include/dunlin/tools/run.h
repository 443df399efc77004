// dunlin-run, as a function, so that a user's own tool can run the user's own ops.
#ifndef DUNLIN_TOOLS_RUN_H
#define DUNLIN_TOOLS_RUN_H

#include "dunlin/ir/context.h"

DUN_BEGIN

// `dialects` are added to the built-in ones. The list ends with NULL, or is NULL. Returns the exit
// status.
int dun_run_main(int argc, char **argv, const DunDialect *const *dialects);

DUN_END
#endif
