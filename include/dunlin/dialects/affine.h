// The affine dialect.
#ifndef DUNLIN_DIALECTS_AFFINE_H
#define DUNLIN_DIALECTS_AFFINE_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_affine_dialect;

DUN_END
#endif
