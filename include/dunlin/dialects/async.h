// The async dialect.
#ifndef DUNLIN_DIALECTS_ASYNC_H
#define DUNLIN_DIALECTS_ASYNC_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_async_dialect;

DUN_END
#endif
