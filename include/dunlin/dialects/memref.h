// The memref dialect.
#ifndef DUNLIN_DIALECTS_MEMREF_H
#define DUNLIN_DIALECTS_MEMREF_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_memref_dialect;

DUN_END
#endif
