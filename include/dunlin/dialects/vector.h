// The vector dialect.
#ifndef DUNLIN_DIALECTS_VECTOR_H
#define DUNLIN_DIALECTS_VECTOR_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_vector_dialect;

DUN_END
#endif
