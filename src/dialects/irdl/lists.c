// The ops that list a definition's parameters, operands, results, attributes and regions.
#include "dialects/irdl/common.h"

static bool is_array_of_strings(DunAttr attr) {
  for (size_t i = 0; i < attr->count; i++)
    if (!dun_has_kind(dun_child(attr, i), DUN_ATTR_STRING))
      return false;
  return attr->kind == DUN_ATTR_ARRAY;
}
static const DunConstraint strings = {"an array of strings", is_array_of_strings};

// ---- Syntax ----

typedef struct Entries {
  DunTermVector names, arities;
} Entries;

static bool has_arities(const DunOpInfo *info) { return info->property_count > DUN_IRDL_ARITIES; }

// entry ::= keyword `:` (`single` | `optional` | `variadic`)? value
static bool parse_named(DunParser *parser, void *data) {
  Entries *entries = data;
  DunContext *context = dun_parser_context(parser);
  DunText name;
  if (!dun_accept_keyword(parser, &name))
    return dun_parse_error(parser, "expected a name, as in 'name: %%constraint'");
  uint64_t arity = DUN_ONE;
  if (!dun_expect(parser, ":") || (has_arities(dun_parsed_info(parser)) && !dun_at(parser, "%") &&
                                   !dun_parse_enum(parser, &dun_irdl_arities, &arity)))
    return false;
  DUN_PUSH(&entries->names, dun_string_attr(context, name));
  DUN_PUSH(&entries->arities, dun_enum_attr(context, &dun_irdl_variadicity_attr, arity));
  return dun_parse_operand(parser, 0);
}

// entry ::= string `=` value
static bool parse_quoted(DunParser *parser, void *data) {
  DunAttr name = dun_parse_string(parser);
  DUN_PUSH(&((Entries *)data)->names, name);
  return name && dun_expect(parser, "=") && dun_parse_operand(parser, 0);
}

static bool parse_entries(DunParser *parser) {
  DunContext *context = dun_parser_context(parser);
  const DunOpInfo *info = dun_parsed_info(parser);
  Entries entries = {0};
  bool good = info->def == &dun_irdl_attributes
                  ? !dun_at(parser, "{") || dun_parse_list(parser, "{", "}", parse_quoted, &entries)
                  : dun_parse_list(parser, "(", ")", parse_named, &entries);
  if (good)
    dun_give_property(parser, DUN_IRDL_NAMES, dun_array_attr(context, DUN_TERMS_OF(entries.names)));
  if (good && has_arities(info))
    dun_give_property(parser, DUN_IRDL_ARITIES,
                      dun_term(context, &dun_irdl_variadicity_array_attr,
                               DUN_TERMS_OF(entries.arities), NULL, 0));
  dun_free(entries.names.items);
  dun_free(entries.arities.items);
  return good;
}

static void print_named(DunPrinter *printer, const DunOp *op) {
  dun_print(printer, "(");
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    dun_print(printer, i ? ", " : "");
    dun_print_text(printer, dun_string_value(dun_child(dun_property(op, DUN_IRDL_NAMES), i)));
    dun_print(printer, ": ");
    uint64_t arity = has_arities(op->info)
                         ? dun_enum_value(dun_child(dun_property(op, DUN_IRDL_ARITIES), i))
                         : DUN_ONE;
    if (arity != DUN_ONE) {
      dun_print_enum(printer, &dun_irdl_arities, arity);
      dun_print(printer, " ");
    }
    dun_print_value(printer, dun_operand(op, i));
  }
  dun_print(printer, ")");
}

static void print_quoted(DunPrinter *printer, const DunOp *op) {
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    dun_print(printer, i ? ", " : "{");
    dun_print_attr(printer, dun_child(dun_property(op, DUN_IRDL_NAMES), i));
    dun_print(printer, " = ");
    dun_print_value(printer, dun_operand(op, i));
  }
  dun_print(printer, dun_operand_count(op) ? "}" : "");
}

// ---- Verifying ----

static bool verify_counts(const DunOp *op) {
  for (size_t i = 0; i < op->property_count; i++)
    if (dun_property(op, i)->count != dun_operand_count(op))
      return dun_op_error(op, "needs as many items in '%s' as it has constraints: %zu, not %u",
                          op->info->properties[i].name, dun_operand_count(op),
                          dun_property(op, i)->count);
  return true;
}

static bool verify_named(const DunOp *op) {
  DunTerms names = dun_children(dun_property(op, DUN_IRDL_NAMES));
  DunMap seen = {0};
  bool good = verify_counts(op);
  for (size_t i = 0; good && i < names.count; i++)
    good = dun_irdl_verify_name(op, dun_string_value(names.items[i])) &&
           (dun_map_add(&seen, names.items[i]) ||
            dun_op_error(op, "has the name '%s' twice", dun_c_string(names.items[i])));
  dun_map_free(&seen);
  return good;
}

// ---- The ops ----

#define NAMED_LIST(constraint, covered)                                                            \
  .operands = DUN_GROUPS({"args", constraint, DUN_VARIADIC}), .syntax = "$custom(list)$attrs",     \
  .custom = DUN_CUSTOM({"list", parse_entries, print_named, covered}), .verify = verify_named

const DunOpDef dun_irdl_parameters = {
    .name = "irdl.parameters",
    .summary = "Lists the parameters of a type or attribute",
    NAMED_LIST(&dun_irdl_is_attribute, "names"),
    .properties = DUN_PROPERTIES({"names", &strings}),
    .parents = DUN_OPS(&dun_irdl_attribute, &dun_irdl_type),
};

const DunOpDef dun_irdl_operands = {
    .name = "irdl.operands",
    .summary = "Lists the operands of an op",
    NAMED_LIST(&dun_irdl_is_attribute, "names variadicity"),
    .properties = DUN_PROPERTIES({"names", &strings}, {"variadicity", &dun_irdl_is_arities}),
    .parents = DUN_OPS(&dun_irdl_operation),
};

const DunOpDef dun_irdl_results = {
    .name = "irdl.results",
    .summary = "Lists the results of an op",
    NAMED_LIST(&dun_irdl_is_attribute, "names variadicity"),
    .properties = DUN_PROPERTIES({"names", &strings}, {"variadicity", &dun_irdl_is_arities}),
    .parents = DUN_OPS(&dun_irdl_operation),
};

const DunOpDef dun_irdl_regions = {
    .name = "irdl.regions",
    .summary = "Lists the regions of an op",
    NAMED_LIST(&dun_irdl_is_region, "names"),
    .properties = DUN_PROPERTIES({"names", &strings}),
    .parents = DUN_OPS(&dun_irdl_operation),
};

const DunOpDef dun_irdl_attributes = {
    .name = "irdl.attributes",
    .summary = "Lists the attributes that an op must have",
    .operands = DUN_GROUPS({"attributeValues", &dun_irdl_is_attribute, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"attributeValueNames", &strings}),
    .parents = DUN_OPS(&dun_irdl_operation),
    .syntax = " $custom(list)$attrs",
    .custom = DUN_CUSTOM({"list", parse_entries, print_quoted, "attributeValueNames"}),
    .verify = verify_counts,
};
