// memref.global and memref.get_global.
#include "dialects/memref/common.h"

static bool is_static_memref(DunAttr term) {
  return term->kind == DUN_TYPE_MEMREF && dun_has_static_shape(term);
}
static const DunConstraint static_memref = {"a memref type with a static shape", is_static_memref};

static bool is_initial_value(DunAttr attr) {
  return attr->kind == DUN_ATTR_UNIT ||
         (attr->kind >= DUN_ATTR_DENSE && attr->kind <= DUN_ATTR_SPARSE);
}
static const DunConstraint initial_value = {"elements, or unit", is_initial_value};

static DunType tensor_for(DunType memref, DunAttr encoding) {
  return dun_tensor_type(dun_shape(memref), dun_element_type(memref), encoding);
}

// contents ::= type (`=` (`uninitialized` | elements))?
static bool parse_contents(DunParser *parser) {
  DunLoc loc = dun_parser_loc(parser);
  DunType type = dun_parse_type(parser);
  if (!type)
    return false;
  if (!is_static_memref(type))
    return dun_error(type->context, loc, "expected %s, not %s", static_memref.summary,
                     dun_spell(type));
  dun_give_property(parser, DUN_MEMREF_GLOBAL_TYPE, type);
  if (!dun_accept(parser, "="))
    return true;
  DunAttr value = dun_accept(parser, "uninitialized")
                      ? dun_unit_attr(type->context)
                      : dun_parse_attr(parser, tensor_for(type, NULL));
  dun_give_property(parser, DUN_MEMREF_GLOBAL_VALUE, value);
  return value != NULL;
}

static void print_contents(DunPrinter *printer, const DunOp *op) {
  DunAttr value = dun_property(op, DUN_MEMREF_GLOBAL_VALUE);
  dun_print_type(printer, dun_property(op, DUN_MEMREF_GLOBAL_TYPE));
  if (!value)
    return;
  dun_print(printer, " = ");
  if (value->kind == DUN_ATTR_UNIT)
    dun_print(printer, "uninitialized");
  else
    dun_print_attr_without_type(printer, value);
}

static bool verify_global(const DunOp *op) {
  DunAttr value = dun_property(op, DUN_MEMREF_GLOBAL_VALUE);
  if (!value || value->kind == DUN_ATTR_UNIT)
    return true;
  DunType given = dun_attr_type(value);
  DunType needed = tensor_for(dun_property(op, DUN_MEMREF_GLOBAL_TYPE),
                              given->kind == DUN_TYPE_TENSOR ? dun_tensor_encoding(given) : NULL);
  return given == needed || dun_op_error(op, "needs an initial value of type %s, not %s",
                                         dun_spell(needed), dun_spell(given));
}

const DunOpDef dun_memref_global = {
    .name = "memref.global",
    .summary = "Defines or declares memory that lasts as long as the program",
    .properties =
        DUN_PROPERTIES({"sym_name", &dun_symbol_name_property},
                       {"sym_visibility", &dun_string_property, DUN_OPTIONAL},
                       {"type", &static_memref}, {"initial_value", &initial_value, DUN_OPTIONAL},
                       {"constant", &dun_unit_property, DUN_OPTIONAL},
                       {"alignment", &dun_alignment_property, DUN_OPTIONAL}),
    .traits = DUN_SYMBOL,
    .syntax = "{ $sym_visibility}{ constant$constant} $sym_name : $custom(contents)$attrs",
    .custom = DUN_CUSTOM({"contents", parse_contents, print_contents, "type initial_value"}),
    .verify = verify_global,
};

static bool verify_reference(const DunOp *op, DunSymbols *symbols) {
  DunAttr name = dun_property(op, DUN_MEMREF_GLOBAL_NAME);
  const DunOp *global = dun_resolve_symbol(symbols, op, name);
  if (!dun_is(global, &dun_memref_global))
    return dun_op_error(op, "refers to %s, but there is no such memref.global", dun_spell(name));
  DunType type = dun_property(global, DUN_MEMREF_GLOBAL_TYPE);
  return dun_result_type(op, 0) == type ||
         dun_op_error(op, "has the type %s, but the global has %s",
                      dun_spell(dun_result_type(op, 0)), dun_spell(type));
}

static bool run_get_global(DunRun *run, const DunOp *op) {
  DunAttr name = dun_property(op, DUN_MEMREF_GLOBAL_NAME);
  const DunOp *global = dun_run_symbol(run, name);
  DunAttr initial = dun_property(global, DUN_MEMREF_GLOBAL_VALUE);
  if (!initial)
    return dun_fault(run, "needs %s, which is declared but not defined", dun_spell(name));
  return dun_run_global(run, global, initial, dun_property(global, DUN_MEMREF_GLOBAL_CONSTANT),
                        dun_property(global, DUN_MEMREF_GLOBAL_ALIGNMENT));
}

const DunOpDef dun_memref_get_global = {
    .name = "memref.get_global",
    .summary = "Gives the memory of a memref.global",
    .results = DUN_GROUPS({"result", &static_memref}),
    .properties = DUN_PROPERTIES({"name", &dun_flat_symbol_property}),
    .traits = DUN_PURE,
    .syntax = " $name : $type(result)$attrs",
    .interfaces = DUN_IMPLEMENTS(
        {&dun_symbol_user_interface, &(const DunSymbolUser){verify_reference}},
        {&dun_global_address_interface, &(const DunGlobalAddress){DUN_MEMREF_GLOBAL_NAME}},
        {&dun_meaning_interface, &(const DunMeaning){.run = run_get_global}}),
};
