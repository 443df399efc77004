// dunlin-translate as a function, for a tool that adds dialects of its own.
#ifndef DUNLIN_TOOLS_TRANSLATE_H
#define DUNLIN_TOOLS_TRANSLATE_H

#include "dunlin/ir/context.h"

DUN_BEGIN

// `extend`, which may be NULL, adds dialects to the tool's context. Returns the exit status.
int dun_translate_main(int argc, char **argv, void (*extend)(DunContext *context));

DUN_END
#endif
