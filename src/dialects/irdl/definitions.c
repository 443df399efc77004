// The ops that define a dialect, a type, an attribute or an op.
#include "dialects/irdl/common.h"

bool dun_irdl_verify_name(const DunOp *op, DunText name) {
  if (!name.size)
    return dun_op_error(op, "has an empty name");
  for (size_t i = 0; i < name.size; i++) {
    char c = name.data[i];
    if (c == '_' && (i == 0 || name.data[i - 1] == '_'))
      return dun_op_error(op, "has the name '%.*s', which starts with '_' or has two in a row",
                          DUN_TEXT_ARGS(name));
    if (c != '_' && (c < 'a' || c > 'z') && (c < '0' || c > '9'))
      return dun_op_error(op, "has the name '%.*s', which may have only a-z, 0-9 and '_'",
                          DUN_TEXT_ARGS(name));
  }
  return true;
}

DunText dun_irdl_defined_name(const DunOp *definition) {
  DunText name = dun_string_value(dun_symbol_name(definition));
  bool marked = (dun_is(definition, &dun_irdl_type) && dun_text_starts_with(name, "!")) ||
                (dun_is(definition, &dun_irdl_attribute) && dun_text_starts_with(name, "#"));
  return marked ? dun_text_of(name.data + 1, name.size - 1) : name;
}

const DunOp *dun_irdl_list_in(const DunOp *definition, const DunOpDef *list) {
  DUN_EACH_OP (op, dun_body(definition, 0))
    if (dun_is(op, list))
      return op;
  return NULL;
}

static bool verify_dialect(const DunOp *op) {
  DunText name = dun_irdl_defined_name(op);
  return dun_irdl_verify_name(op, name) &&
         (name.data[0] >= 'a' || dun_op_error(op, "needs a name that starts with a letter"));
}

static bool verify_definition(const DunOp *op) {
  const DunOpDef *const *lists =
      DUN_OPS(&dun_irdl_parameters, &dun_irdl_operands, &dun_irdl_results, &dun_irdl_attributes,
              &dun_irdl_regions);
  for (; *lists; lists++) {
    const DunOp *first = dun_irdl_list_in(op, *lists);
    for (const DunOp *later = first; later && (later = dun_next_op(later));)
      if (dun_is(later, *lists))
        return dun_emit(dun_note(dun_diagnose_op(op, DUN_ERROR, "has two '%s'", (*lists)->name),
                                 dun_op_loc(later), "this is the second"));
  }
  return dun_irdl_verify_name(op, dun_irdl_defined_name(op));
}

// Operands, results and regions share one set of names.
static bool verify_distinct_names(const DunOp *op) {
  DunMap lists = {0}; // by each name that they give
  bool distinct = true;
  DUN_EACH_OP (list, dun_body(op, 0)) {
    if (!dun_is(list, &dun_irdl_operands) && !dun_is(list, &dun_irdl_results) &&
        !dun_is(list, &dun_irdl_regions))
      continue;
    DunTerms names = dun_children(dun_property(list, DUN_IRDL_NAMES));
    for (size_t i = 0; distinct && i < names.count; i++) {
      const DunOp *other = dun_map_get(&lists, names.items[i]);
      distinct = !other ||
                 dun_op_error(op, "has the name '%s' in both '%s' and '%s'",
                              dun_c_string(names.items[i]), dun_op_name(other), dun_op_name(list));
      dun_map_set(&lists, names.items[i], list);
    }
  }
  dun_map_free(&lists);
  return distinct;
}

// body ::= region?
static bool parse_body(DunParser *parser) {
  if (!dun_at(parser, "{"))
    dun_skip_region(parser);
  else if (!dun_parse_region(parser, NULL, 0, false))
    return false;
  DunRegion *body = dun_parsed_region(parser, 0);
  if (!dun_entry_block(body))
    dun_block_attach(dun_block_create(), body, NULL);
  return true;
}

static void print_body(DunPrinter *printer, const DunOp *op) {
  if (dun_first_op(dun_body(op, 0)))
    dun_print_region(printer, dun_region(op, 0), 0);
}

#define DEFINITION(without_arguments)                                                              \
  .properties = DUN_PROPERTIES({"sym_name", &dun_symbol_name_property}),                           \
  .regions = DUN_REGIONS({"body", .blocks = DUN_ONE_BLOCK, .no_arguments = (without_arguments),    \
                          .no_terminator = true}),                                                 \
  .syntax = " $sym_name$attributes $custom(body)",                                                 \
  .custom = DUN_CUSTOM({"body", parse_body, print_body})

const DunOpDef dun_irdl_dialect_op = {
    .name = "irdl.dialect",
    .summary = "Defines a dialect",
    DEFINITION(false),
    .traits = DUN_ISOLATED | DUN_SYMBOL | DUN_SYMBOL_TABLE,
    .verify = verify_dialect,
};

const DunOpDef dun_irdl_type = {
    .name = "irdl.type",
    .summary = "Defines a type",
    DEFINITION(true),
    .traits = DUN_SYMBOL,
    .parents = DUN_OPS(&dun_irdl_dialect_op),
    .verify = verify_definition,
};

const DunOpDef dun_irdl_attribute = {
    .name = "irdl.attribute",
    .summary = "Defines an attribute",
    DEFINITION(true),
    .traits = DUN_SYMBOL,
    .parents = DUN_OPS(&dun_irdl_dialect_op),
    .verify = verify_definition,
};

const DunOpDef dun_irdl_operation = {
    .name = "irdl.operation",
    .summary = "Defines an op",
    DEFINITION(true),
    .traits = DUN_SYMBOL,
    .parents = DUN_OPS(&dun_irdl_dialect_op),
    .verify = verify_definition,
    .verify_regions = verify_distinct_names,
};
