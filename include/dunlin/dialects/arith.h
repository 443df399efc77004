// The arith dialect.
#ifndef DUNLIN_DIALECTS_ARITH_H
#define DUNLIN_DIALECTS_ARITH_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_arith_dialect;

DUN_END
#endif
