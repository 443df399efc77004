// func.func and func.return.
#include "dunlin/dialects/func.h"

#include "dunlin/analysis/verifier.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/text/function.h"

static bool refuses_inlining(const DunOp *op) { return dun_property(op, DUN_FUNC_NO_INLINE); }

static const DunFunction function = {&dun_func_return, refuses_inlining};

const DunOpDef dun_func_func = {
    .name = "func.func",
    .summary = "Defines or declares a function",
    .properties = DUN_PROPERTIES(DUN_FUNCTION_PROPERTIES,
                                 {"sym_visibility", &dun_string_property, DUN_OPTIONAL},
                                 {"no_inline", &dun_unit_property, DUN_OPTIONAL}),
    .regions = DUN_REGIONS({"body"}),
    .traits = DUN_ISOLATED | DUN_SYMBOL | DUN_AFFINE_SCOPE | DUN_ALLOCATION_SCOPE,
    .parse = dun_parse_function,
    .print = dun_print_function,
    .default_dialect = "func",
    .interfaces = DUN_IMPLEMENTS({&dun_function_interface, &function}),
};

static bool verify_return(const DunOp *op) {
  DunType type = dun_property(dun_parent(op), DUN_FUNCTION_TYPE);
  return dun_verify_operand_types(op, dun_all_operands(op), dun_results_of(type),
                                  "the function's result list");
}

const DunOpDef dun_func_return = {
    .name = "func.return",
    .summary = "Ends a function, and gives its results",
    .operands = DUN_GROUPS({"operands", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_func_func),
    .syntax = "$attrs{ $operands : $type(operands)}",
    .verify = verify_return,
};

DunOp *dun_build_function(DunRewriter *rewriter, DunAttr name, DunType type) {
  DunOp *op = DUN_BUILD(rewriter, &dun_func_func, .properties = DUN_TERMS(name, type));
  dun_build_block(rewriter, dun_region(op, 0), NULL, dun_inputs_of(type));
  return op;
}

DunOp *dun_build_declaration(DunRewriter *rewriter, DunAttr name, DunType type) {
  DunAttr visibility = dun_name(rewriter->context, "private");
  return DUN_BUILD(rewriter, &dun_func_func,
                   .properties = DUN_TERMS(name, type, NULL, NULL, visibility));
}
