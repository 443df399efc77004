// The irdl dialect's own types and attributes.
#include "dialects/irdl/common.h"

const DunTermDef dun_irdl_attribute_type = {"irdl.attribute", "A constraint on a type or attribute",
                                            DUN_TYPE_DIALECT};
const DunTermDef dun_irdl_region_type = {"irdl.region", "A constraint on a region",
                                         DUN_TYPE_DIALECT};

const DunEnum dun_irdl_arities = {
    DUN_CASES({"single", DUN_ONE}, {"optional", DUN_OPTIONAL}, {"variadic", DUN_VARIADIC})};

static DunAttr parse_arity(DunParser *parser, const DunTermDef *def) {
  uint64_t arity;
  return dun_parse_enum(parser, &dun_irdl_arities, &arity)
             ? dun_enum_attr(dun_parser_context(parser), def, arity)
             : NULL;
}

static void print_arity(DunPrinter *printer, DunAttr arity) {
  dun_print(printer, " ");
  dun_print_enum(printer, &dun_irdl_arities, dun_enum_value(arity));
}

const DunTermDef dun_irdl_variadicity_attr = {
    "irdl.variadicity", "How many values an operand or result stands for",
    DUN_ATTR_DIALECT,   parse_arity,
    print_arity,        &dun_irdl_arities};

static bool parse_item(DunParser *parser, void *data) {
  DunAttr arity = parse_arity(parser, &dun_irdl_variadicity_attr);
  DUN_PUSH((DunTermVector *)data, arity);
  return arity != NULL;
}

// arities ::= `[` (`single` | `optional` | `variadic`),* `]`
static DunAttr parse_arities(DunParser *parser, const DunTermDef *def) {
  DunTermVector items = {0};
  DunAttr list = dun_parse_list(parser, "[", "]", parse_item, &items)
                     ? dun_term(dun_parser_context(parser), def, DUN_TERMS_OF(items), NULL, 0)
                     : NULL;
  dun_free(items.items);
  return list;
}

static void print_arities(DunPrinter *printer, DunAttr list) {
  dun_print(printer, "[");
  for (size_t i = 0; i < list->count; i++) {
    dun_print(printer, i ? ", " : "");
    print_arity(printer, dun_child(list, i));
  }
  dun_print(printer, "]");
}

const DunTermDef dun_irdl_variadicity_array_attr = {"irdl.variadicity_array",
                                                    "The variadicity of each operand or result",
                                                    DUN_ATTR_DIALECT, parse_arities, print_arities};

static DunType attribute_type(DunContext *context) {
  return dun_term(context, &dun_irdl_attribute_type, DUN_NO_TERMS, NULL, 0);
}
static DunType region_type(DunContext *context) {
  return dun_term(context, &dun_irdl_region_type, DUN_NO_TERMS, NULL, 0);
}

const DunConstraint dun_irdl_is_attribute = {"an !irdl.attribute", .type = attribute_type};
const DunConstraint dun_irdl_is_region = {"an !irdl.region", .type = region_type};
const DunConstraint dun_irdl_is_arities = {"an #irdl.variadicity_array",
                                           .def = &dun_irdl_variadicity_array_attr};
