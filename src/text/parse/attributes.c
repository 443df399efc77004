// The builtin attributes, but for numbers, elements, affine maps and locations.
#include "text/parse/state.h"

static bool push_attr(DunParser *parser, void *unused) {
  DunAttr attr = dun_parse_attr(parser, NULL);
  if (attr)
    DUN_PUSH(&parser->terms, attr);
  return attr != NULL;
}

bool dun_parse_optional_bracketed_attr(DunParser *parser, DunAttr *attr) {
  *attr = NULL;
  if (!take(parser, '<'))
    return true;
  *attr = dun_parse_attr(parser, NULL);
  return *attr && need(parser, '>');
}

static DunAttr parse_array(DunParser *parser) {
  size_t base = parser->terms.count;
  if (!dun_parse_list(parser, "[", "]", push_attr, NULL))
    return NULL;
  return dun_array_attr(parser->context, pop_terms(parser, base));
}

// string (`:` type)?
static DunAttr parse_string_attr(DunParser *parser, DunType type) {
  DunAttr string = dun_parse_string(parser);
  if (!string || (!type && !dun_parse_optional_type(parser, &type)))
    return NULL;
  if (!type || type->kind == DUN_TYPE_NONE)
    return string;
  return dun_typed_string_attr(dun_string_value(string), type);
}

static bool take_double_colon(DunParser *parser) {
  const char *second = *parser->at == ':' ? token_from(parser, parser->at + 1) : parser->at;
  if (*second == ':')
    move_to(parser, second + 1);
  return *second == ':';
}

// symbol-name (`::` symbol-name)*
static DunAttr parse_symbol_path(DunParser *parser) {
  size_t base = parser->terms.count;
  do {
    DunAttr name = dun_parse_symbol_name(parser);
    if (!name)
      return NULL;
    DUN_PUSH(&parser->terms, name);
  } while (take_double_colon(parser));
  return dun_symbol_path_attr(pop_terms(parser, base));
}

// ---- Dictionaries ----

enum { FEW_ENTRIES = 16 };

typedef struct Dictionary {
  size_t base; // of its names and values on the parser's stack
  DunMap seen; // its names beyond the first few
} Dictionary;

static bool is_new_name(const DunParser *parser, Dictionary *dictionary, DunAttr name) {
  size_t count = (parser->terms.count - dictionary->base) / 2;
  for (size_t i = 0; i < DUN_MIN(count, FEW_ENTRIES); i++)
    if (parser->terms.items[dictionary->base + 2 * i] == name)
      return false;
  return count < FEW_ENTRIES || dun_map_add(&dictionary->seen, name);
}

// (keyword | string) (`=` attribute)?
static bool parse_entry(DunParser *parser, void *dictionary) {
  const char *start = parser->at;
  DunAttr name = dun_parse_keyword_or_string(parser, "the name of an attribute");
  if (!name)
    return false;
  if (!name->size)
    return dun_error_at(parser, start, "the name of an attribute cannot be empty");
  if (!is_new_name(parser, dictionary, name))
    return dun_error_at(parser, start, "this dictionary already has '%.*s'",
                        SHOWN(dun_string_value(name)));
  DUN_PUSH(&parser->terms, name);
  if (take(parser, '='))
    return push_attr(parser, NULL);
  if (*parser->at == ':')
    return dun_expected(parser, "'='");
  DUN_PUSH(&parser->terms, dun_unit_attr(parser->context));
  return true;
}

static DunAttr make_dictionary(DunContext *context, DunTerms pairs) {
  DunEntry few[FEW_ENTRIES];
  size_t count = pairs.count / 2;
  DunEntry *entries = count <= FEW_ENTRIES ? few : dun_allocate(count * sizeof *entries);
  for (size_t i = 0; i < count; i++)
    entries[i] = (DunEntry){pairs.items[2 * i], pairs.items[2 * i + 1]};
  DunAttr dictionary = dun_dictionary_attr(context, entries, count);
  if (entries != few)
    dun_free(entries);
  return dictionary;
}

static DunAttr parse_new_dictionary(DunParser *parser) {
  const char *start = parser->at;
  if (!dun_enter_term(parser))
    return NULL;
  Dictionary dictionary = {parser->terms.count};
  DunAttr attr = NULL;
  if (dun_parse_list(parser, "{", "}", parse_entry, &dictionary))
    attr = make_dictionary(parser->context, pop_terms(parser, dictionary.base));
  dun_map_free(&dictionary.seen);
  return dun_leave_term(parser, start, attr);
}

DunAttr dun_parse_dictionary(DunParser *parser) {
  const char *end = *parser->at == '{' ? dun_guess_closing(parser->at, '}') : NULL;
  return dun_parse_cached(parser, &parser->attrs, end, parse_new_dictionary);
}

// ---- Those that start with a keyword, which has been read ----

static bool parse_stride(DunParser *parser, int64_t *stride) {
  if (take(parser, '?')) {
    *stride = DUN_DYNAMIC;
    return true;
  }
  bool negative = take(parser, '-');
  uint64_t size = 0;
  if (!dun_parse_unsigned(parser, INT64_MAX, "a 64-bit integer or '?'", &size))
    return false;
  *stride = negative ? -(int64_t)size : (int64_t)size;
  return true;
}

static bool push_stride(DunParser *parser, void *strides) {
  int64_t stride;
  if (!parse_stride(parser, &stride))
    return false;
  DUN_PUSH((DunIntVector *)strides, stride);
  return true;
}

// `<` `[` strides? `]` (`,` `offset` `:` stride)? `>`
static DunAttr parse_strided(DunParser *parser, DunType type) {
  DunIntVector strides = {0};
  int64_t offset = 0;
  bool good = need(parser, '<') && dun_parse_list(parser, "[", "]", push_stride, &strides);
  if (good && take(parser, ','))
    good = dun_expect(parser, "offset") && need(parser, ':') && parse_stride(parser, &offset);
  DunAttr attr = NULL;
  if (good && need(parser, '>'))
    attr = dun_strided_attr(parser->context, dun_ints(strides.items, strides.count), offset);
  dun_free(strides.items);
  return attr;
}

// `[` integer `]` `<` attribute? `>`
static DunAttr parse_distinct(DunParser *parser, DunType type) {
  const char *start = parser->at;
  uint64_t number = 0;
  if (parser->guessing || !need(parser, '[') ||
      !dun_parse_unsigned(parser, UINT64_MAX, "a 64-bit number", &number) || !need(parser, ']') ||
      !need(parser, '<'))
    return NULL;
  DunAttr referenced =
      *parser->at == '>' ? dun_unit_attr(parser->context) : dun_parse_attr(parser, type);
  if (!referenced || !need(parser, '>'))
    return NULL;
  DunAttr key = dun_i64_attr(parser->context, (int64_t)number);
  DunMapEntry *entry = dun_map_at(&parser->file->distincts, key);
  if (!entry->constant)
    entry->constant = dun_distinct_attr(referenced);
  DunAttr before = dun_child(entry->constant, 0);
  if (before == referenced)
    return entry->constant;
  dun_error_at(parser, start, "the distinct attribute with this number already holds %s",
               dun_spell(before));
  return NULL;
}

static DunAttr make_true(DunParser *parser, DunType type) {
  return dun_bool_attr(parser->context, true);
}
static DunAttr make_false(DunParser *parser, DunType type) {
  return dun_bool_attr(parser->context, false);
}
static DunAttr make_unit(DunParser *parser, DunType type) { return dun_unit_attr(parser->context); }

static const struct {
  const char *keyword;
  DunAttr (*parse)(DunParser *parser, DunType type);
} attr_keywords[] = {
    {"true", make_true},
    {"false", make_false},
    {"unit", make_unit},
    {"array", dun_parse_dense_array},
    {"dense", dun_parse_dense},
    {"dense_resource", dun_parse_dense_resource},
    {"sparse", dun_parse_sparse},
    {"affine_map", dun_parse_affine_map},
    {"affine_set", dun_parse_integer_set},
    {"strided", parse_strided},
    {"distinct", parse_distinct},
};

static DunAttr parse_keyword_attr(DunParser *parser, DunType type) {
  for (size_t i = 0; i < DUN_COUNT(attr_keywords); i++)
    if (*parser->at == *attr_keywords[i].keyword && dun_accept(parser, attr_keywords[i].keyword))
      return attr_keywords[i].parse(parser, type);
  DunLoc loc;
  if (at_location(parser))
    return dun_parse_location(parser, &loc, NULL) ? dun_loc_attr(parser->context, loc) : NULL;
  if (dun_at_type(parser))
    return dun_parse_type(parser);
  dun_report_unknown_type(parser, "an attribute");
  return NULL;
}

static DunAttr parse_nesting_attr(DunParser *parser, DunType type) {
  switch (*parser->at) {
  case '[':
    return parse_array(parser);
  case '"':
    return parse_string_attr(parser, type);
  case '@':
    return parse_symbol_path(parser);
  case '#':
    return dun_parse_sigil_term(parser, type);
  default:
    return parse_keyword_attr(parser, type);
  }
}

DunAttr dun_parse_attr(DunParser *parser, DunType type) {
  const char *start = parser->at;
  if (*start == '{')
    return dun_parse_dictionary(parser);
  if (!dun_enter_term(parser))
    return NULL;
  if (is(*start, DIGIT) || *start == '-') {
    DunAttr number = dun_parse_number_attr(parser, type);
    parser->term_depth--;
    return number;
  }
  return dun_leave_term(parser, start, parse_nesting_attr(parser, type));
}
