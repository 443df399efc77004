// The ub dialect: poison, and places that control never reaches.
#ifndef DUNLIN_DIALECTS_UB_H
#define DUNLIN_DIALECTS_UB_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_ub_dialect;

enum { DUN_UB_POISON_VALUE };
extern const DunOpDef dun_ub_poison, dun_ub_unreachable;

// dun_is_poison, in rewrite/arithmetic.h, knows it.
extern const DunTermDef dun_ub_poison_attr;
DunAttr dun_poison_attr(DunContext *context);

DunValue *dun_build_poison(DunRewriter *rewriter, DunType type);
// For DunDialect.build_constant: NULL unless the value is poison.
DunOp *dun_ub_build_constant(DunRewriter *rewriter, DunAttr value, DunType type);

DUN_END
#endif
