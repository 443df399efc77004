// func.call, func.call_indirect, and func.constant, which makes a function a value.
#include "dunlin/dialects/func.h"

#include "dunlin/analysis/verifier.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/rewrite/arithmetic.h"
#include "dunlin/text/syntax.h"

DunType dun_callee_type(const DunOp *op, DunSymbols *symbols, const DunOpDef *function) {
  DunAttr reference = dun_property(op, DUN_CALL_CALLEE);
  const DunOp *callee = dun_resolve_symbol(symbols, op, reference);
  if (dun_is(callee, function))
    return dun_property(callee, DUN_FUNCTION_TYPE);
  if (callee)
    dun_op_error(op, "refers to %s, which is a '%s' and not a '%s'", dun_spell(reference),
                 dun_op_name(callee), function->name);
  else
    dun_op_error(op, "refers to %s, but there is no such function", dun_spell(reference));
  return NULL;
}

bool dun_verify_call_types(const DunOp *op, DunSpan arguments, DunType callee) {
  return callee && dun_verify_operand_types(op, arguments, dun_inputs_of(callee), "the callee") &&
         dun_verify_result_types(op, dun_results_of(callee), "the callee");
}

// ---- func.call ----

static bool verify_callee(const DunOp *op, DunSymbols *symbols) {
  return dun_verify_call_types(op, dun_all_operands(op),
                               dun_callee_type(op, symbols, &dun_func_func));
}

const DunOpDef dun_func_call = {
    .name = "func.call",
    .summary = "Calls a function by its name",
    .operands = DUN_GROUPS({"operands", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"callee", &dun_flat_symbol_property},
                                 {"arg_attrs", &dun_dictionaries_property, DUN_OPTIONAL},
                                 {"res_attrs", &dun_dictionaries_property, DUN_OPTIONAL},
                                 {"no_inline", &dun_unit_property, DUN_OPTIONAL}),
    .syntax = " $callee($operands)$attrs : $signature(operands, results)",
    .interfaces =
        DUN_IMPLEMENTS({&dun_call_interface, &(const DunCall){DUN_CALL_CALLEE, 0}},
                       {&dun_symbol_user_interface, &(const DunSymbolUser){verify_callee}}),
};

DunOp *dun_build_call(DunRewriter *rewriter, const DunOp *function, DunValues arguments) {
  return DUN_BUILD(rewriter, &dun_func_call, .operands = arguments,
                   .types = dun_results_of(dun_property(function, DUN_FUNCTION_TYPE)),
                   .properties = DUN_TERMS(dun_symbol_attr(dun_symbol_name(function))));
}

// ---- func.call_indirect ----

enum { CALLEE, ARGUMENTS };

// The callee's type gives those of the other operands and of the results.
static bool parse_callee_type(DunParser *parser) {
  DunLoc loc = dun_parser_loc(parser);
  DunType type = dun_parse_type(parser);
  if (!type)
    return false;
  if (type->kind != DUN_TYPE_FUNCTION)
    return dun_error(dun_parser_context(parser), loc, "expected a function type, not %s",
                     dun_spell(type));
  dun_add_operand_type(parser, CALLEE, type);
  for (size_t i = 0; i < dun_inputs_of(type).count; i++)
    dun_add_operand_type(parser, ARGUMENTS, dun_inputs_of(type).items[i]);
  for (size_t i = 0; i < dun_results_of(type).count; i++)
    dun_add_result(parser, 0, dun_results_of(type).items[i]);
  return true;
}

static void print_callee_type(DunPrinter *printer, const DunOp *op) {
  dun_print_type(printer, dun_operand_type(op, CALLEE));
}

static bool verify_indirect(const DunOp *op) {
  return dun_verify_call_types(op, dun_operand_group(op, ARGUMENTS), dun_operand_type(op, CALLEE));
}

static bool call_directly(DunRewriter *rewriter, DunOp *op) {
  // Another op's constant may name something that func.call cannot call.
  const DunOp *constant = dun_defined_by(dun_operand(op, CALLEE), &dun_func_constant);
  if (!constant)
    return false;
  DunValueVector arguments = {0};
  dun_collect_operands(&arguments, op, dun_operand_group(op, ARGUMENTS));
  DunOp *call = DUN_BUILD(
      rewriter, &dun_func_call, .operands = DUN_VALUES_OF(arguments),
      .types = dun_results_of(dun_operand_type(op, CALLEE)),
      .properties = DUN_TERMS(dun_property(constant, 0), dun_property(op, 0), dun_property(op, 1)));
  dun_replace_op_with(rewriter, op, call);
  dun_free(arguments.items);
  return true;
}

const DunOpDef dun_func_call_indirect = {
    .name = "func.call_indirect",
    .summary = "Calls a function value",
    .operands = DUN_GROUPS({"callee", &dun_any_function}, {"callee_operands", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"arg_attrs", &dun_dictionaries_property, DUN_OPTIONAL},
                                 {"res_attrs", &dun_dictionaries_property, DUN_OPTIONAL}),
    .syntax = " $callee($callee_operands)$attrs : $custom(type)",
    .custom = DUN_CUSTOM({"type", parse_callee_type, print_callee_type}),
    .verify = verify_indirect,
    .patterns = DUN_PATTERNS(
        {"func-call-indirect-constant", "Calls a constant function by its name", call_directly}),
    .interfaces = DUN_IMPLEMENTS({&dun_call_interface, &(const DunCall){-1, ARGUMENTS}}),
};

// ---- func.constant ----

static bool verify_constant(const DunOp *op, DunSymbols *symbols) {
  DunType type = dun_callee_type(op, symbols, &dun_func_func);
  return type && (type == dun_result_type(op, 0) ||
                  dun_op_error(op, "has the type %s, but the function has %s",
                               dun_spell(dun_result_type(op, 0)), dun_spell(type)));
}

const DunOpDef dun_func_constant = {
    .name = "func.constant",
    .summary = "Gives a function as a value",
    .results = DUN_GROUPS({"result", .hint = "f"}),
    .properties = DUN_PROPERTIES({"value", &dun_flat_symbol_property}),
    .traits = DUN_PURE | DUN_CONSTANT,
    .syntax = "$attrs $value : $type(result)",
    .fold = dun_fold_to_first_property,
    .interfaces =
        DUN_IMPLEMENTS({&dun_symbol_user_interface, &(const DunSymbolUser){verify_constant}}),
};
