// The func dialect.
#ifndef DUNLIN_DIALECTS_FUNC_H
#define DUNLIN_DIALECTS_FUNC_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_func_dialect;

DUN_END
#endif
