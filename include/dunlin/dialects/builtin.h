// The builtin dialect: modules, and the casts that a partial conversion leaves.
#ifndef DUNLIN_DIALECTS_BUILTIN_H
#define DUNLIN_DIALECTS_BUILTIN_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_builtin_dialect;
extern const DunOpDef dun_builtin_module, dun_builtin_unrealized_conversion_cast;

enum { DUN_MODULE_NAME, DUN_MODULE_VISIBILITY }; // properties

// A detached module with no name and an empty block.
DunOp *dun_module_create(DunContext *context, DunLoc loc);

DUN_END
#endif
