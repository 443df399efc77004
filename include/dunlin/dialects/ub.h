// The ub dialect.
#ifndef DUNLIN_DIALECTS_UB_H
#define DUNLIN_DIALECTS_UB_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_ub_dialect;

DUN_END
#endif
