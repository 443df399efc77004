// dunlin-translate as a function, for a tool that adds dialects of its own.
#ifndef DUNLIN_TOOLS_TRANSLATE_H
#define DUNLIN_TOOLS_TRANSLATE_H

#include "dunlin/ir/context.h"

DUN_BEGIN

// `dialects` ends with NULL, and may itself be NULL. It gives the exit status.
int dun_translate_main(int argc, char **argv, const DunDialect *const *dialects);

DUN_END
#endif
