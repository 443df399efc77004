// What stands outside functions: globals, classes and their fields, includes, files and plain text.
#include "dialects/emitc/constraints.h"
#include "dunlin/text/syntax.h"

// ---- `type = value`, for globals and fields ----

static DunType initializer_type(DunType type) {
  return dun_emitc_is_array(type) ? dun_tensor_type(dun_shape(type), dun_element_type(type), NULL)
                                  : type;
}

static bool is_elements(DunAttr value) {
  return value->kind >= DUN_ATTR_DENSE && value->kind <= DUN_ATTR_SPARSE;
}

static bool can_initialize(DunAttr value) {
  return is_elements(value) || value->kind == DUN_ATTR_INTEGER || value->kind == DUN_ATTR_FLOAT ||
         value->def == &dun_emitc_opaque_attr;
}

static bool parse_definition(DunParser *parser) {
  DunType type = dun_parse_type(parser);
  if (!type)
    return false;
  dun_give_property(parser, DUN_EMITC_GLOBAL_TYPE, type);
  if (!dun_accept(parser, "="))
    return true;
  DunLoc loc = dun_parser_loc(parser);
  DunAttr value = dun_parse_attr(parser, initializer_type(type));
  if (!value)
    return false;
  dun_give_property(parser, DUN_EMITC_GLOBAL_VALUE, value);
  return can_initialize(value) ||
         dun_error(type->context, loc, "expected a number, elements or #emitc.opaque");
}

static void print_definition(DunPrinter *printer, const DunOp *op) {
  dun_print_type(printer, dun_property(op, DUN_EMITC_GLOBAL_TYPE));
  if (!dun_property(op, DUN_EMITC_GLOBAL_VALUE))
    return;
  dun_print(printer, " = ");
  dun_print_attr_without_type(printer, dun_property(op, DUN_EMITC_GLOBAL_VALUE));
}

static const DunCustomSyntax definition_syntax[] = {
    {"definition", parse_definition, print_definition, "type initial_value"}, {NULL}};

static bool verify_type(const DunOp *op) {
  DunType type = dun_property(op, DUN_EMITC_GLOBAL_TYPE);
  return dun_emitc_supports(type) ||
         dun_op_error(op, "needs a type that C has, not %s", dun_spell(type));
}

// That a reference names a `def`, and that the op's result suits it.
static bool verify_reference(const DunOp *op, DunSymbols *symbols, const DunOpDef *def) {
  const DunOp *target = dun_resolve_symbol(symbols, op, dun_property(op, 0));
  if (!dun_is(target, def))
    return dun_op_error(op, "refers to %s, but there is no such '%s'",
                        dun_spell(dun_property(op, 0)), def->name);
  DunType type = dun_property(target, DUN_EMITC_GLOBAL_TYPE);
  if (def == &dun_emitc_global && !dun_emitc_is_array(type))
    type = dun_emitc_lvalue_of(type);
  return dun_result_type(op, 0) == type ||
         dun_op_error(op, "must have the type %s to match %s", dun_spell(type),
                      dun_spell(dun_property(op, 0)));
}

// ---- Globals ----

static bool verify_global(const DunOp *op) {
  if (!verify_type(op))
    return false;
  DunType type = dun_property(op, DUN_EMITC_GLOBAL_TYPE);
  DunAttr value = dun_property(op, DUN_EMITC_GLOBAL_VALUE);
  if (value && value->def != &dun_emitc_opaque_attr &&
      (!can_initialize(value) || is_elements(value) != dun_emitc_is_array(type) ||
       dun_attr_type(value) != initializer_type(type)))
    return dun_op_error(op, "cannot initialize %s with %s", dun_spell(type), dun_spell(value));
  return !dun_property(op, DUN_EMITC_GLOBAL_EXTERN) || !dun_property(op, DUN_EMITC_GLOBAL_STATIC) ||
         dun_op_error(op, "cannot be both extern and static");
}

const DunOpDef dun_emitc_global = {
    .name = "emitc.global",
    .summary = "Defines or declares a global variable",
    .properties =
        DUN_PROPERTIES({"sym_name", &dun_symbol_name_property}, {"type", &dun_type_property},
                       {"initial_value", &dun_emitc_initializer, DUN_OPTIONAL},
                       {"extern_specifier", &dun_unit_property, DUN_OPTIONAL},
                       {"static_specifier", &dun_unit_property, DUN_OPTIONAL},
                       {"const_specifier", &dun_unit_property, DUN_OPTIONAL}),
    .traits = DUN_SYMBOL,
    .syntax = "{ extern$extern_specifier}{ static$static_specifier}{ const$const_specifier}"
              " $sym_name : $custom(definition)$attrs",
    .custom = definition_syntax,
    .verify = verify_global,
};

static bool verify_global_reference(const DunOp *op, DunSymbols *symbols) {
  return verify_reference(op, symbols, &dun_emitc_global);
}

const DunOpDef dun_emitc_get_global = {
    .name = "emitc.get_global",
    .summary = "Names a global variable",
    .results = DUN_GROUPS({"result", &dun_emitc_storage}),
    .properties = DUN_PROPERTIES({"name", &dun_flat_symbol_property}),
    .traits = DUN_PURE,
    .syntax = " $name : $type(result)$attrs",
    .interfaces = DUN_IMPLEMENTS(
        {&dun_symbol_user_interface, &(const DunSymbolUser){verify_global_reference}}),
};

// ---- Classes ----

const DunOpDef dun_emitc_class = {
    .name = "emitc.class",
    .summary = "Defines a C++ class",
    .properties = DUN_PROPERTIES({"sym_name", &dun_symbol_name_property},
                                 {"final_specifier", &dun_unit_property, DUN_OPTIONAL}),
    .regions =
        DUN_REGIONS({"body", .blocks = DUN_ONE_BLOCK, .kind = DUN_GRAPH, .no_terminator = true}),
    .traits = DUN_ISOLATED | DUN_SYMBOL | DUN_SYMBOL_TABLE | DUN_ALLOCATION_SCOPE,
    .syntax = "{ final$final_specifier} $sym_name$attributes $body",
};

static bool verify_field(const DunOp *op) {
  return verify_type(op) && (dun_symbol_name(op)->size || dun_op_error(op, "needs a name"));
}

const DunOpDef dun_emitc_field = {
    .name = "emitc.field",
    .summary = "Declares a data member of a class",
    .properties =
        DUN_PROPERTIES({"sym_name", &dun_symbol_name_property}, {"type", &dun_type_property},
                       {"initial_value", &dun_emitc_initializer, DUN_OPTIONAL}),
    .traits = DUN_SYMBOL,
    .parents = DUN_OPS(&dun_emitc_class),
    .syntax = " $sym_name : $custom(definition)$attrs",
    .custom = definition_syntax,
    .verify = verify_field,
};

// A field is found only in a class, so this also keeps the op inside one.
static bool verify_field_reference(const DunOp *op, DunSymbols *symbols) {
  return verify_reference(op, symbols, &dun_emitc_field);
}

const DunOpDef dun_emitc_get_field = {
    .name = "emitc.get_field",
    .summary = "Names a data member of the enclosing class",
    .results = DUN_GROUPS({"result", &dun_emitc_any_value}),
    .properties = DUN_PROPERTIES({"field_name", &dun_flat_symbol_property}),
    .traits = DUN_PURE,
    .syntax = " $field_name : $type(result)$attrs",
    .interfaces = DUN_IMPLEMENTS(
        {&dun_symbol_user_interface, &(const DunSymbolUser){verify_field_reference}}),
};

// ---- Files and text ----

const DunOpDef dun_emitc_file = {
    .name = "emitc.file",
    .summary = "Holds what is printed only when its id is asked for",
    .properties = DUN_PROPERTIES({"id", &dun_string_property}),
    .regions = DUN_REGIONS({"bodyRegion", .blocks = DUN_ONE_BLOCK, .kind = DUN_GRAPH,
                            .no_arguments = true, .no_terminator = true}),
    .traits = DUN_ISOLATED | DUN_SYMBOL_TABLE,
    .syntax = " $id$attributes $bodyRegion",
    .default_dialect = "emitc",
};

// <"stdio.h"> or "mine.h"
static bool parse_include(DunParser *parser) {
  bool standard = dun_accept(parser, "<");
  if (standard)
    dun_give_property(parser, 1, dun_unit_attr(dun_parser_context(parser)));
  return dun_parse_property(parser, 0) && (!standard || dun_expect(parser, ">"));
}

static void print_include(DunPrinter *printer, const DunOp *op) {
  bool standard = dun_property(op, 1) != NULL;
  dun_print(printer, standard ? " <" : " ");
  dun_print_string(printer, dun_string_value(dun_property(op, 0)));
  dun_print(printer, standard ? ">" : "");
}

// The syntax has no place for attributes.
static bool can_print_include(const DunOp *op) { return !dun_discardable_attrs(op); }

const DunOpDef dun_emitc_include = {
    .name = "emitc.include",
    .summary = "Includes a header",
    .properties = DUN_PROPERTIES({"include", &dun_string_property},
                                 {"is_standard_include", &dun_unit_property, DUN_OPTIONAL}),
    .parse = parse_include,
    .print = print_include,
    .interfaces = DUN_IMPLEMENTS(
        {&dun_partial_syntax_interface, &(const DunPartialSyntax){can_print_include}}),
};

// Braces mean something only where there are operands.
static bool verify_verbatim(const DunOp *op) {
  DunText text = dun_string_value(dun_property(op, 0));
  size_t holes = 0;
  for (size_t i = 0; dun_operand_count(op) && i < text.size; i++) {
    if (text.data[i] != '{')
      continue;
    char next = text.data[++i];
    if (next != '{' && next != '}')
      return dun_op_error(op, "has a lone '{': write '{}' for an operand, or '{{' for a brace");
    holes += next == '}';
  }
  return holes == dun_operand_count(op) ||
         dun_op_error(op, "has %zu operands for %zu '{}'", dun_operand_count(op), holes);
}

const DunOpDef dun_emitc_verbatim = {
    .name = "emitc.verbatim",
    .summary = "Writes a line of C text, with an operand for each `{}`",
    .operands = DUN_GROUPS({"fmtArgs", &dun_emitc_value_or_lvalue, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"value", &dun_string_property}),
    .syntax = " $value{ args $fmtArgs : $type(fmtArgs)}$attrs",
    .verify = verify_verbatim,
};
