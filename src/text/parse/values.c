// The names of values.
//
// A name is visible from its definition to the end of its region. A use that comes first gets a
// placeholder, which waits for the next definition of that name in any region.
#include "text/parse/state.h"

bool dun_parse_value_name(DunParser *parser, DunText *name) {
  const char *at = parser->at;
  if (*at != '%')
    return dun_expected(parser, "a value, such as '%x'");
  const char *end = end_of_name(at);
  if (end == at + 1)
    return dun_parse_error(parser, "expected a name straight after '%%'");
  *name = text_between(at, end);
  move_to(parser, end);
  return true;
}

// value-name (`#` digit+)?
bool dun_parse_use(DunParser *parser, DunOperandName *name) {
  name->number = 0;
  if (!dun_parse_value_name(parser, &name->name))
    return false;
  if (parser->at[0] != '#' || !is(parser->at[1], DIGIT))
    return true;
  uint64_t number = 0;
  if (parser->at != name->name.data + name->name.size)
    parser->outline.start = NULL; // an outline would not take this as part of the name
  parser->at++;
  bool good = dun_parse_unsigned(parser, UINT32_MAX, "the number of a result", &number);
  name->number = (uint32_t)number;
  return good;
}

bool dun_parse_operand_name(DunParser *parser, DunOperandName *name) {
  parser->outline.compares_names = true;
  return dun_parse_use(parser, name);
}

static DunText name_of(const Name *entry) {
  return dun_text_of(entry->key.text - 1, entry->key.size + 1);
}

static DunValue *nth_value(DunValue *first, uint32_t number) {
  return number ? dun_result(dun_definer(first), dun_value_index(first) + number) : first;
}

static bool types_differ(DunParser *parser, DunText name, DunType here, const Name *earlier,
                         DunType there, const char *how) {
  DunDiagnostic *error = dun_diagnose(parser->context, DUN_ERROR, loc_at(parser, name.data),
                                      "'%.*s' has the type %s here, but %s", SHOWN(name),
                                      dun_spell(here), dun_spell(there));
  dun_put_format(&error->message, " where it is %s", how);
  dun_note(error, loc_at(parser, name_of(earlier).data), "it is %s here", how);
  return dun_parser_emit(parser, error);
}

static DunValue *use_forward(DunParser *parser, DunOperandName name, DunType type) {
  Key key = result_key(name);
  Name *forward = find_name(&parser->forwards, key);
  if (!forward)
    forward = add_name(&parser->forwards, key);
  if (!forward->value) {
    forward->key = key;
    forward->number = name.number;
    forward->value = dun_placeholder_create(type, loc_at(parser, name.name.data));
    parser->undefined_count++;
  }
  if (dun_type_of(forward->value) == type)
    return forward->value;
  types_differ(parser, name.name, type, forward, dun_type_of(forward->value), "first used");
  return NULL;
}

DunValue *dun_use_value(DunParser *parser, DunOperandName name, DunType type) {
  const Name *known = find_name(&parser->values, value_key(name.name));
  if (DUN_UNLIKELY(!known))
    return use_forward(parser, name, type);
  if (DUN_UNLIKELY(name.number >= known->number)) {
    dun_error_at(parser, name.name.data, "'%.*s' has no #%u: it names %u value%s", SHOWN(name.name),
                 name.number, known->number, dun_plural(known->number));
    return NULL;
  }
  DunValue *value = nth_value(known->value, name.number);
  if (dun_type_of(value) == type)
    return value;
  types_differ(parser, name.name, type, known, dun_type_of(value), "defined");
  return NULL;
}

static bool resolve_forwards(DunParser *parser, DunText name, DunValue *first, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    Name *forward = find_name(&parser->forwards, result_key((DunOperandName){name, i}));
    if (!forward || !forward->value)
      continue;
    DunValue *value = nth_value(first, i);
    if (dun_type_of(value) != dun_type_of(forward->value))
      return types_differ(parser, name, dun_type_of(value), forward, dun_type_of(forward->value),
                          "first used");
    dun_value_replace_uses(forward->value, value);
    dun_placeholder_destroy(forward->value);
    forward->value = NULL;
    parser->undefined_count--;
  }
  if (!parser->undefined_count)
    pop_names(&parser->forwards, parser->forwards.floor);
  return true;
}

static bool defined_twice(DunParser *parser, DunText name, const Name *earlier) {
  DunDiagnostic *error = dun_diagnose(parser->context, DUN_ERROR, loc_at(parser, name.data),
                                      "'%.*s' is already defined", SHOWN(name));
  dun_note(error, loc_at(parser, name_of(earlier).data), "it is first defined here");
  return dun_parser_emit(parser, error);
}

bool dun_define_values(DunParser *parser, DunText name, DunValue *first, uint32_t count) {
  Key key = value_key(name);
  const Name *earlier = find_name(&parser->values, key);
  if (DUN_UNLIKELY(earlier))
    return defined_twice(parser, name, earlier);
  Name *entry = add_name(&parser->values, key);
  entry->value = first;
  entry->number = count;
  return !parser->undefined_count || resolve_forwards(parser, name, first, count);
}

bool dun_check_values_defined(DunParser *parser) {
  const Name *first = NULL;
  for (size_t i = parser->forwards.floor; i < parser->forwards.entries.count; i++) {
    const Name *forward = &parser->forwards.entries.items[i];
    if (forward->value && (!first || forward->key.text < first->key.text))
      first = forward;
  }
  if (!first)
    return true;
  DunText name = name_of(first);
  if (first->number)
    return dun_error_at(parser, name.data, "'%.*s#%u' is not defined anywhere that this can see",
                        SHOWN(name), first->number);
  return dun_error_at(parser, name.data, "'%.*s' is not defined anywhere that this can see",
                      SHOWN(name));
}
