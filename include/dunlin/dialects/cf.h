// The cf dialect.
#ifndef DUNLIN_DIALECTS_CF_H
#define DUNLIN_DIALECTS_CF_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_cf_dialect;

DUN_END
#endif
