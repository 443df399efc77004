// The emitc dialect.
#ifndef DUNLIN_DIALECTS_EMITC_H
#define DUNLIN_DIALECTS_EMITC_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_emitc_dialect;

DUN_END
#endif
