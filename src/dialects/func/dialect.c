// The func dialect's list of ops.
#include "dunlin/dialects/func.h"

static DunOp *build_constant(DunRewriter *rewriter, DunAttr value, DunType type) {
  if (value->kind != DUN_ATTR_SYMBOL || value->count != 1 || type->kind != DUN_TYPE_FUNCTION)
    return NULL;
  return DUN_BUILD(rewriter, &dun_func_constant, .types = DUN_TERMS(type),
                   .properties = DUN_TERMS(value));
}

const DunDialect dun_func_dialect = {
    .name = "func",
    .summary = "Functions and calls",
    .ops = DUN_OPS(&dun_func_call, &dun_func_call_indirect, &dun_func_constant, &dun_func_func,
                   &dun_func_return),
    .build_constant = build_constant,
};
