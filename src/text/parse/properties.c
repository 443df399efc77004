// The properties and discardable attributes of the op being parsed.
#include "dunlin/ir/constraints.h"
#include "text/parse/state.h"

void dun_give_property(DunParser *parser, size_t index, DunAttr value) {
  parser->op->properties[index] = value;
}

DunAttr dun_parsed_property(const DunParser *parser, size_t index) {
  return parser->op->properties[index];
}

static bool check_property(DunParser *parser, const char *at, size_t index, DunAttr value) {
  const DunOpInfo *info = parser->op->info;
  const DunProperty *property = &info->properties[index];
  if (!property->constraint || dun_satisfies(value, property->constraint))
    return true;
  return dun_error_at(parser, at, "the property '%s' of '%s' must be %s, not %s", property->name,
                      dun_c_string(info->name), property->constraint->summary, dun_spell(value));
}

static DunAttr parse_as_spelt(DunParser *parser, const DunConstraint *constraint) {
  if (!constraint)
    return dun_parse_attr(parser, NULL);
  if (constraint == &dun_unit_property)
    return dun_unit_attr(parser->context);
  if (constraint->spelling == DUN_SPELL_SYMBOL_NAME)
    return dun_parse_symbol_name(parser);
  DunType type = constraint->type ? constraint->type(parser->context) : NULL;
  const char *start = parser->at;
  uint64_t value;
  if (constraint->enumeration)
    return dun_parse_enum(parser, constraint->enumeration, &value)
               ? dun_int_attr(type, (int64_t)value)
               : NULL;
  if (constraint->spelling == DUN_SPELL_BARE && *start != '#') {
    if (constraint->def)
      return dun_checked_term(parser, start, dun_parse_term_parameters(parser, constraint->def));
    return need(parser, '[') ? dun_parse_dense_items(parser, type, ']') : NULL;
  }
  if (constraint == &dun_string_property && *start == '"')
    return dun_parse_string(parser);
  return dun_parse_attr(parser, type);
}

bool dun_parse_property(DunParser *parser, size_t index) {
  const char *start = parser->at;
  DunAttr value = parse_as_spelt(parser, parser->op->info->properties[index].constraint);
  parser->op->properties[index] = value;
  return value && check_property(parser, start, index, value);
}

// ---- Dictionaries ----

static int inherent_index(const DunOpInfo *info, DunAttr name) {
  return info->traits & DUN_UNREGISTERED ? -1 : dun_property_index(info, name);
}

void dun_add_attr(DunParser *parser, DunAttr name, DunAttr value) {
  ParsedOp *op = parser->op;
  int index = inherent_index(op->info, name);
  if (index >= 0)
    op->properties[index] = value;
  else
    DUN_PUSH(&op->entries, (DunEntry){name, value});
}

// Upstream ignores segment sizes in a dictionary unless there is one for each group.
static bool is_ignored(const DunOpInfo *info, int index, DunAttr value) {
  if (index != info->operands.segments && index != info->results.segments)
    return false;
  size_t groups = index == info->operands.segments ? info->operands.count : info->results.count;
  return !dun_satisfies(value, &dun_i32_array_property) || dun_dense_array_count(value) != groups;
}

bool dun_take_attrs(DunParser *parser, const char *at, DunAttr dictionary, bool check) {
  ParsedOp *op = parser->op;
  size_t count = dun_entry_count(dictionary), plain = 0;
  while (plain < count && inherent_index(op->info, dun_entry(dictionary, plain).name) < 0)
    plain++;
  if (plain == count && !op->dictionary) {
    op->dictionary = dictionary;
    return true;
  }
  for (size_t i = 0; i < count; i++) {
    DunEntry entry = dun_entry(dictionary, i);
    int index = inherent_index(op->info, entry.name);
    if (index >= 0 && is_ignored(op->info, index, entry.value))
      continue;
    if (index >= 0 && check && !check_property(parser, at, (size_t)index, entry.value))
      return false;
    dun_add_attr(parser, entry.name, entry.value);
  }
  return true;
}

bool dun_parse_attrs(DunParser *parser) {
  const char *start = parser->at;
  if (*start != '{' || start[1] == '-')
    return true;
  DunAttr dictionary = dun_parse_dictionary(parser);
  return dictionary && dun_take_attrs(parser, start, dictionary, true);
}

bool dun_parse_attributes(DunParser *parser) {
  if (!dun_accept(parser, "attributes"))
    return true;
  return *parser->at == '{' ? dun_parse_attrs(parser) : dun_expected_character(parser, '{');
}

static void warn_of_dropped(DunParser *parser, const char *at, DunAttr name) {
  const DunOpInfo *info = parser->op->info;
  DunSuggestion suggestion = {dun_string_value(name)};
  for (size_t i = 0; i < info->property_count; i++)
    dun_suggest(&suggestion, info->properties[i].name);
  DunDiagnostic *warning = dun_diagnose(parser->context, DUN_WARNING, loc_at(parser, at),
                                        "'%s' has no property '%.*s', so it is dropped",
                                        dun_c_string(info->name), SHOWN(suggestion.word));
  dun_add_suggestion(warning, "", suggestion);
  dun_emit(warning);
  parser->outline.start = NULL; // a repeat would not warn
}

bool dun_take_properties(DunParser *parser, const char *at, DunAttr properties) {
  ParsedOp *op = parser->op;
  if (op->info->traits & DUN_UNREGISTERED) {
    op->properties[0] = properties;
    return true;
  }
  if (!op->info->property_count)
    return dun_error_at(parser, at, "'%s' has no properties", dun_c_string(op->info->name));
  if (properties->kind != DUN_ATTR_DICTIONARY)
    return dun_error_at(parser, at, "the properties of '%s' must be a dictionary",
                        dun_c_string(op->info->name));
  for (size_t i = 0; i < dun_entry_count(properties); i++) {
    DunEntry entry = dun_entry(properties, i);
    int index = dun_property_index(op->info, entry.name);
    if (index >= 0)
      op->properties[index] = entry.value;
    else
      warn_of_dropped(parser, at, entry.name);
  }
  return true;
}

bool dun_finish_attrs(DunParser *parser) {
  ParsedOp *op = parser->op;
  for (size_t i = 0; i < dun_entry_count(op->dictionary); i++)
    DUN_PUSH(&op->entries, dun_entry(op->dictionary, i));
  DunMap seen = {0};
  DunAttr repeated = NULL;
  for (size_t i = 0; op->entries.count > 1 && i < op->entries.count; i++)
    if (!dun_map_add(&seen, op->entries.items[i].name))
      repeated = op->entries.items[i].name;
  dun_map_free(&seen);
  if (repeated)
    return dun_error_at(parser, op->start, "this op is given the attribute '%.*s' twice",
                        SHOWN(dun_string_value(repeated)));
  op->dictionary = dun_dictionary_attr(parser->context, op->entries.items, op->entries.count);
  return true;
}
