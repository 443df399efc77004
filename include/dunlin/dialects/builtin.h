// The builtin dialect.
#ifndef DUNLIN_DIALECTS_BUILTIN_H
#define DUNLIN_DIALECTS_BUILTIN_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_builtin_dialect;

DUN_END
#endif
