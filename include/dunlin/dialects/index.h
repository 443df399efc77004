// The index dialect.
#ifndef DUNLIN_DIALECTS_INDEX_H
#define DUNLIN_DIALECTS_INDEX_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_index_dialect;

DUN_END
#endif
