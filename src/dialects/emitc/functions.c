// Functions, their declarations, returns and calls.
#include "dialects/emitc/constraints.h"
#include "dunlin/analysis/verifier.h"
#include "dunlin/dialects/func.h"
#include "dunlin/text/function.h"

// ---- Functions ----

static bool is_strings(DunAttr attr) {
  if (attr->kind != DUN_ATTR_ARRAY)
    return false;
  for (size_t i = 0; i < attr->count; i++)
    if (dun_child(attr, i)->kind != DUN_ATTR_STRING)
      return false;
  return true;
}

static bool verify_function(const DunOp *op) {
  DunType type = dun_property(op, DUN_FUNCTION_TYPE);
  DunTerms inputs = dun_inputs_of(type), results = dun_results_of(type);
  for (size_t i = 0; i < inputs.count; i++)
    if (dun_emitc_is_lvalue(inputs.items[i]))
      return dun_op_error(op, "cannot take an lvalue: pass its address");
  if (results.count > 1)
    return dun_op_error(op, "has %zu results, but C allows one", results.count);
  return results.count == 0 || !dun_emitc_is_array(results.items[0]) ||
         dun_op_error(op, "cannot return an array");
}

// Text in the body, such as a verbatim `return`, may mean something else in another function.
static bool refuses_inlining(const DunOp *op) { return true; }

const DunOpDef dun_emitc_func = {
    .name = "emitc.func",
    .summary = "Defines or declares a C function",
    .properties = DUN_PROPERTIES(
        DUN_FUNCTION_PROPERTIES,
        {"specifiers", &(const DunConstraint){"an array of strings", is_strings}, DUN_OPTIONAL}),
    .regions = DUN_REGIONS({"body"}),
    .traits = DUN_ISOLATED | DUN_SYMBOL | DUN_ALLOCATION_SCOPE,
    .parse = dun_parse_function,
    .print = dun_print_function,
    .default_dialect = "emitc",
    .verify = verify_function,
    .interfaces = DUN_IMPLEMENTS(
        {&dun_function_interface, &(const DunFunction){&dun_emitc_return, refuses_inlining}}),
};

static bool verify_declared(const DunOp *op, DunSymbols *symbols) {
  return dun_callee_type(op, symbols, &dun_emitc_func) != NULL;
}

const DunOpDef dun_emitc_declare_func = {
    .name = "emitc.declare_func",
    .summary = "Writes the prototype of a function",
    .properties = DUN_PROPERTIES({"sym_name", &dun_flat_symbol_property}),
    .syntax = " $sym_name$attrs",
    .interfaces =
        DUN_IMPLEMENTS({&dun_symbol_user_interface, &(const DunSymbolUser){verify_declared}}),
};

// ---- Returns ----

static DunOp *closest_function(const DunOp *op) {
  DunOp *parent = dun_parent(op);
  while (parent && !dun_op_methods(parent, &dun_function_interface))
    parent = dun_parent(parent);
  return parent;
}

static bool verify_return(const DunOp *op) {
  const DunOp *function = closest_function(op);
  if (!function)
    return dun_op_error(op, "must be inside a function");
  return dun_verify_operand_types(op, dun_all_operands(op),
                                  dun_results_of(dun_property(function, DUN_FUNCTION_TYPE)),
                                  "the function's result list");
}

const DunOpDef dun_emitc_return = {
    .name = "emitc.return",
    .summary = "Ends a function, and gives its result",
    .operands = DUN_GROUPS({"operand", &dun_emitc_any_value, DUN_OPTIONAL}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_emitc_func),
    .syntax = "$attrs{ $operand : $type(operand)}",
    .verify = verify_return,
};

const DunOpDef dun_emitc_early_return = {
    .name = "emitc.early_return",
    .summary = "(+) Leaves the closest function from inside its statements",
    .operands = DUN_GROUPS({"operands", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = "$attrs{ $operands : $type(operands)}",
    .verify = verify_return,
    .interfaces = DUN_IMPLEMENTS({&dun_exit_interface, &(const DunExit){closest_function, 0}}),
};

// ---- Calls ----

static const DunGroup arguments[] = {{"operands", &dun_emitc_any_value, DUN_VARIADIC}, {NULL}};
static const DunGroup results[] = {{"results", &dun_emitc_any_value, DUN_VARIADIC}, {NULL}};
static const char call_syntax[] = " $callee($operands)$attrs : $signature(operands, results)";

static bool verify_callee(const DunOp *op, DunSymbols *symbols) {
  return dun_verify_call_types(op, dun_all_operands(op),
                               dun_callee_type(op, symbols, &dun_emitc_func));
}

const DunOpDef dun_emitc_call = {
    .name = "emitc.call",
    .summary = "Calls an emitc.func",
    .operands = arguments,
    .results = results,
    .properties = DUN_PROPERTIES({"callee", &dun_flat_symbol_property},
                                 {"arg_attrs", &dun_dictionaries_property, DUN_OPTIONAL},
                                 {"res_attrs", &dun_dictionaries_property, DUN_OPTIONAL}),
    .syntax = call_syntax,
    .interfaces =
        DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_POSTFIX),
                       {&dun_call_interface, &(const DunCall){DUN_EMITC_CALLEE, 0}},
                       {&dun_symbol_user_interface, &(const DunSymbolUser){verify_callee}}),
};

// An `index` among the args stands for that operand.
static bool verify_args(const DunOp *op, DunAttr args) {
  for (size_t i = 0; args && i < args->count; i++) {
    DunAttr arg = dun_child(args, i);
    if (arg->kind == DUN_ATTR_ARRAY)
      return dun_op_error(op, "cannot take an array among its args");
    if (arg->kind == DUN_ATTR_INTEGER && dun_is_index(dun_attr_type(arg)) &&
        dun_unsigned_value(arg) >= dun_operand_count(op))
      return dun_op_error(op, "has %s among its args, but no such operand", dun_spell(arg));
  }
  return true;
}

static bool verify_template_args(const DunOp *op, DunAttr args) {
  for (size_t i = 0; args && i < args->count; i++) {
    DunAttr arg = dun_child(args, i);
    if (!dun_is_type(arg) && arg->kind != DUN_ATTR_INTEGER && arg->kind != DUN_ATTR_FLOAT &&
        arg->def != &dun_emitc_opaque_attr)
      return dun_op_error(op, "cannot take %s as a template argument", dun_spell(arg));
  }
  return true;
}

static bool verify_opaque_call(const DunOp *op) {
  if (dun_property(op, DUN_EMITC_CALLEE)->size == 0)
    return dun_op_error(op, "needs the name of its callee");
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (dun_emitc_is_array(dun_result_type(op, i)))
      return dun_op_error(op, "cannot return an array");
  return verify_args(op, dun_property(op, DUN_EMITC_CALL_ARGS)) &&
         verify_template_args(op, dun_property(op, DUN_EMITC_CALL_TEMPLATE_ARGS));
}

const DunOpDef dun_emitc_call_opaque = {
    .name = "emitc.call_opaque",
    .summary = "Calls a function or macro by its C name",
    .operands = arguments,
    .results = results,
    .properties = DUN_PROPERTIES({"callee", &dun_string_property},
                                 {"args", &dun_array_property, DUN_OPTIONAL},
                                 {"template_args", &dun_array_property, DUN_OPTIONAL}),
    .syntax = call_syntax,
    .verify = verify_opaque_call,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_POSTFIX)),
};

const DunOpDef dun_emitc_call_indirect = {
    .name = "emitc.call_indirect",
    .summary = "(+) Calls through a pointer to a function",
    .operands = DUN_GROUPS(
        {"callee", &(const DunConstraint){"an opaque type", .def = &dun_emitc_opaque_type}},
        {"arguments", &dun_emitc_any_value, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", &dun_emitc_any_value, DUN_OPTIONAL}),
    .syntax = " $callee($arguments)$attrs : $signature(operands, results)",
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_POSTFIX)),
};
