// The syntax of functions, both ways.
#include "dunlin/text/function.h"

#include "dunlin/ir/attributes.h"

static const char visibility_name[] = "sym_visibility";

// ---- Parsing ----

typedef struct Signature {
  DunArgumentNames arguments; // empty if they are not named
  DunTermVector types, attrs; // the inputs', then the results'
  size_t input_count;
} Signature;

// unnamed ::= type dictionary?
static bool parse_unnamed(DunParser *parser, void *data) {
  Signature *signature = data;
  DunType type = dun_parse_type(parser);
  DunAttr attrs = NULL;
  if (!type)
    return false;
  if (dun_at(parser, "{")) {
    attrs = dun_parse_dictionary(parser);
    if (!attrs)
      return false;
  }
  DUN_PUSH(&signature->types, type);
  DUN_PUSH(&signature->attrs, attrs);
  return true;
}

// input ::= (name `:`)? type dictionary? location?
static bool parse_input(DunParser *parser, void *data) {
  Signature *signature = data;
  bool named = dun_at(parser, "%");
  if (signature->types.count > 0 && named != (signature->arguments.count > 0))
    return dun_parse_error(parser, "either all of a function's arguments have names, or none has");
  if (!named)
    return parse_unnamed(parser, data) && (!dun_at(parser, "loc") || dun_parse_attr(parser, NULL));
  DunArgumentName argument = {0};
  if (!dun_parse_argument(parser, &argument, DUN_WITH_TYPE | DUN_WITH_ATTRS))
    return false;
  DUN_PUSH(&signature->arguments, argument);
  DUN_PUSH(&signature->types, argument.type);
  DUN_PUSH(&signature->attrs, argument.attrs);
  return true;
}

// signature ::= `(` inputs `)` (`->` (type | `(` unnamed, ... `)`))?
static bool parse_signature(DunParser *parser, Signature *signature) {
  if (!dun_parse_list(parser, "(", ")", parse_input, signature))
    return false;
  signature->input_count = signature->types.count;
  if (!dun_accept(parser, "->"))
    return true;
  if (dun_at(parser, "("))
    return dun_parse_list(parser, "(", ")", parse_unnamed, signature);
  DunType type = dun_parse_type(parser);
  DUN_PUSH(&signature->types, type);
  DUN_PUSH(&signature->attrs, NULL);
  return type != NULL;
}

// Gives a property the dictionaries from `first` to `end`, unless all are empty.
static void give_dictionaries(DunParser *parser, size_t property, DunAttr *attrs, size_t first,
                              size_t end) {
  size_t entries = 0;
  for (size_t i = first; i < end; i++)
    entries += dun_entry_count(attrs[i]);
  if (entries == 0)
    return;
  DunContext *context = dun_parser_context(parser);
  for (size_t i = first; i < end; i++)
    if (!attrs[i])
      attrs[i] = dun_dictionary_attr(context, NULL, 0);
  dun_give_property(parser, property,
                    dun_array_attr(context, dun_terms(attrs + first, end - first)));
}

static void give_signature(DunParser *parser, Signature *signature) {
  size_t inputs = signature->input_count, all = signature->types.count;
  const DunType *types = signature->types.items;
  DunTerms results = all > inputs ? dun_terms(types + inputs, all - inputs) : DUN_NO_TERMS;
  DunType type = dun_function_type(dun_parser_context(parser), dun_terms(types, inputs), results);
  dun_give_property(parser, DUN_FUNCTION_TYPE, type);
  give_dictionaries(parser, DUN_ARGUMENT_ATTRS, signature->attrs.items, 0, inputs);
  give_dictionaries(parser, DUN_RESULT_ATTRS, signature->attrs.items, inputs, all);
}

static bool parse_name(DunParser *parser) {
  static const char *const visibilities[] = {"private", "public", "nested"};
  DunContext *context = dun_parser_context(parser);
  for (size_t i = 0; i < DUN_COUNT(visibilities); i++)
    if (dun_accept(parser, visibilities[i])) {
      dun_add_attr(parser, dun_name(context, visibility_name), dun_name(context, visibilities[i]));
      break;
    }
  return dun_parse_property(parser, DUN_FUNCTION_NAME);
}

static bool parse_attributes(DunParser *parser) {
  DunLoc loc = dun_parser_loc(parser);
  if (!dun_accept(parser, "attributes"))
    return true;
  DunAttr attributes = dun_parse_dictionary(parser);
  for (size_t i = 0; i < dun_entry_count(attributes); i++) {
    DunEntry entry = dun_entry(attributes, i);
    DunText name = dun_string_value(entry.name);
    if (dun_text_is(name, "sym_name") || dun_text_is(name, "function_type") ||
        dun_text_is(name, visibility_name))
      return dun_error(dun_parser_context(parser), loc,
                       "'%s' comes from the function's own syntax, and cannot be listed here",
                       name.data);
    dun_add_attr(parser, entry.name, entry.value);
  }
  return attributes != NULL;
}

static bool parse_body(DunParser *parser, const DunArgumentNames *arguments) {
  if (!dun_at(parser, "{"))
    return true;
  DunLoc loc = dun_parser_loc(parser);
  if (!dun_parse_region(parser, arguments->items, arguments->count, false))
    return false;
  return dun_entry_block(dun_parsed_region(parser, 0)) ||
         dun_error(dun_parser_context(parser), loc,
                   "a function's body cannot be empty; a declaration has no braces");
}

bool dun_parse_function(DunParser *parser) {
  Signature signature = {0};
  bool parsed = parse_name(parser) && parse_signature(parser, &signature);
  if (parsed)
    give_signature(parser, &signature);
  dun_free(signature.types.items);
  dun_free(signature.attrs.items);
  parsed = parsed && parse_attributes(parser) && parse_body(parser, &signature.arguments);
  dun_free(signature.arguments.items);
  return parsed;
}

// ---- Printing ----

// One of an array of dictionaries; NULL if it is empty or there is no array.
static DunAttr dictionary_at(DunAttr array, size_t index) {
  return array && dun_entry_count(dun_child(array, index)) ? dun_child(array, index) : NULL;
}

// With `entry`, the types are printed as its arguments.
static void print_list(DunPrinter *printer, DunTerms types, DunAttr attrs, const DunBlock *entry) {
  dun_print(printer, "(");
  for (size_t i = 0; i < types.count; i++) {
    DunAttr dictionary = dictionary_at(attrs, i);
    if (i > 0)
      dun_print(printer, ", ");
    if (entry) {
      dun_print_argument(printer, dun_argument(entry, i), true, dictionary);
      continue;
    }
    dun_print_type(printer, types.items[i]);
    if (dictionary) {
      dun_print(printer, " ");
      dun_print_attr(printer, dictionary);
    }
  }
  dun_print(printer, ")");
}

static void print_results(DunPrinter *printer, DunTerms types, DunAttr attrs) {
  if (types.count == 0)
    return;
  dun_print(printer, " -> ");
  if (types.count > 1 || types.items[0]->kind == DUN_TYPE_FUNCTION || dictionary_at(attrs, 0))
    print_list(printer, types, attrs, NULL);
  else
    dun_print_type(printer, types.items[0]);
}

// Where the visibility is a discardable attribute, no mask of properties can leave it out.
static void print_attributes_but_visibility(DunPrinter *printer, const DunOp *op) {
  DunContext *context = dun_op_context(op);
  DunAttr listed =
      dun_dictionary_with(dun_discardable_attrs(op), dun_name(context, visibility_name), NULL);
  for (size_t i = DUN_FUNCTION_MORE; i < dun_properties(op).count; i++)
    if (dun_property(op, i))
      listed = dun_dictionary_with(listed, op->info->property_names[i], dun_property(op, i));
  if (dun_entry_count(listed) > 0) {
    dun_print(printer, " attributes ");
    dun_print_attr(printer, listed);
  }
}

void dun_print_function(DunPrinter *printer, const DunOp *op) {
  int property = dun_find_property(op->info, dun_text(visibility_name));
  DunAttr visibility = dun_op_attr(op, dun_text(visibility_name));
  dun_print(printer, " ");
  if (visibility) {
    dun_print_text(printer, dun_string_value(visibility));
    dun_print(printer, " ");
  }
  dun_print_symbol_name(printer, dun_property(op, DUN_FUNCTION_NAME));

  DunType type = dun_property(op, DUN_FUNCTION_TYPE);
  const DunBlock *entry = dun_body(op, 0);
  print_list(printer, dun_inputs_of(type), dun_property(op, DUN_ARGUMENT_ATTRS), entry);
  print_results(printer, dun_results_of(type), dun_property(op, DUN_RESULT_ATTRS));

  uint32_t written = (DUN_BIT(DUN_FUNCTION_MORE) - 1) | (property < 0 ? 0 : DUN_BIT(property));
  if (visibility && property < 0)
    print_attributes_but_visibility(printer, op);
  else
    dun_print_attributes(printer, op, written);
  if (entry) {
    dun_print(printer, " ");
    dun_print_region(printer, dun_region(op, 0), DUN_HIDE_ARGUMENTS);
  }
}
