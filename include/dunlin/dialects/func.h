// The func dialect: functions and calls.
#ifndef DUNLIN_DIALECTS_FUNC_H
#define DUNLIN_DIALECTS_FUNC_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_func_dialect;
extern const DunOpDef dun_func_func, dun_func_return, dun_func_call, dun_func_call_indirect,
    dun_func_constant;

// The properties of func.func, after those of every function (ir/interfaces.h).
enum { DUN_FUNC_VISIBILITY = DUN_FUNCTION_MORE, DUN_FUNC_NO_INLINE };
// The properties of func.call.
enum { DUN_CALL_CALLEE, DUN_CALL_ARGUMENT_ATTRS, DUN_CALL_RESULT_ATTRS, DUN_CALL_NO_INLINE };

// A public function with an entry block and no ops. `name` is a string.
DunOp *dun_build_function(DunRewriter *rewriter, DunAttr name, DunType type);
// A private function with no body.
DunOp *dun_build_declaration(DunRewriter *rewriter, DunAttr name, DunType type);
DunOp *dun_build_call(DunRewriter *rewriter, const DunOp *function, DunValues arguments);

// For the verifiers of calls. The first gives the type of the `function` that the op's property 0
// names, or reports an error and gives NULL. The second fails on that NULL.
DunType dun_callee_type(const DunOp *op, DunSymbols *symbols, const DunOpDef *function);
bool dun_verify_call_types(const DunOp *op, DunSpan arguments, DunType callee);

DUN_END
#endif
