// The math dialect.
#ifndef DUNLIN_DIALECTS_MATH_H
#define DUNLIN_DIALECTS_MATH_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_math_dialect;

DUN_END
#endif
