// The builtin types.
#include "dunlin/ir/affine.h"
#include "text/parse/state.h"

static bool push_type(DunParser *parser, void *types) {
  DunType type = dun_parse_type(parser);
  if (type)
    DUN_PUSH((DunTermVector *)types, type);
  return type != NULL;
}

bool dun_parse_types(DunParser *parser, DunTermVector *types) {
  do {
    if (!push_type(parser, types))
      return false;
  } while (take(parser, ','));
  return true;
}

// `(` types? `)`
static bool parse_type_list(DunParser *parser, DunTermVector *types) {
  return need(parser, '(') &&
         (take(parser, ')') || (dun_parse_types(parser, types) && need(parser, ')')));
}

static bool parse_result_types(DunParser *parser, DunTermVector *types) {
  return *parser->at == '(' ? parse_type_list(parser, types) : push_type(parser, types);
}

bool dun_parse_arrow_types(DunParser *parser, DunTermVector *types) {
  return !take_arrow(parser) || parse_result_types(parser, types);
}

static bool parse_results(DunParser *parser, DunTermVector *types) {
  return take_arrow(parser) ? parse_result_types(parser, types) : dun_expected(parser, "'->'");
}

bool dun_parse_signature(DunParser *parser, DunTermVector *inputs, DunTermVector *results) {
  return parse_type_list(parser, inputs) && parse_results(parser, results);
}

bool dun_parse_optional_type(DunParser *parser, DunType *type) {
  if (!take(parser, ':'))
    return true;
  *type = dun_parse_type(parser);
  return *type != NULL;
}

DunType dun_parse_colon_type(DunParser *parser, DunType given) {
  if (given)
    return given;
  return need(parser, ':') ? dun_parse_type(parser) : NULL;
}

// `(` types? `)` `->` (type | `(` types? `)`)
static DunType parse_function(DunParser *parser) {
  size_t base = parser->terms.count;
  if (!parse_type_list(parser, &parser->terms))
    return NULL;
  size_t middle = parser->terms.count;
  if (!parse_results(parser, &parser->terms))
    return NULL;
  DunTerms results = pop_terms(parser, middle);
  return dun_function_type(parser->context, pop_terms(parser, base), results);
}

// ---- Shapes ----

// A size is decimal, so that `0x4` is two of them.
static bool parse_size(DunParser *parser, DunIntVector *sizes) {
  uint64_t size = 0;
  if (parser->at[0] == '0' && parser->at[1] == 'x')
    parser->at++;
  else if (!dun_parse_unsigned(parser, INT64_MAX, "a size", &size))
    return false;
  DUN_PUSH(sizes, (int64_t)size);
  return true;
}

bool dun_parse_shape(DunParser *parser, DunIntVector *sizes) {
  while (*parser->at == '?' || is(*parser->at, DIGIT)) {
    if (take(parser, '?'))
      DUN_PUSH(sizes, DUN_DYNAMIC);
    else if (!parse_size(parser, sizes))
      return false;
    if (!need(parser, 'x'))
      return false;
  }
  return true;
}

// (`*x` | shape) element
static DunType parse_shape_and_element(DunParser *parser, DunIntVector *sizes, bool *ranked) {
  *ranked = !take(parser, '*');
  bool good = *ranked ? dun_parse_shape(parser, sizes) : need(parser, 'x');
  return good ? dun_parse_type(parser) : NULL;
}

// The parsers in the table below read what stands between the angle brackets. They may use `sizes`.

// (`*x` | shape) element (`,` encoding)?
static DunType parse_tensor(DunParser *parser, DunIntVector *sizes) {
  bool ranked;
  DunType element = parse_shape_and_element(parser, sizes, &ranked);
  if (!element)
    return NULL;
  DunAttr encoding = NULL;
  if (take(parser, ',') && *parser->at != '>') {
    if (ranked)
      encoding = dun_parse_attr(parser, NULL);
    else
      dun_parse_error(parser, "an unranked tensor cannot have an encoding");
    if (!encoding)
      return NULL;
  }
  return ranked ? dun_tensor_type(dun_ints(sizes->items, sizes->count), element, encoding)
                : dun_unranked_tensor_type(element);
}

static const char *misplaced_in_memref(bool is_layout, bool ranked, DunAttr space) {
  if (is_layout && !ranked)
    return "an unranked memref cannot have a layout";
  if (!space)
    return NULL;
  return is_layout ? "a memref's layout must come before its memory space"
                   : "a memref can have only one memory space";
}

// (`*x` | shape) element (`,` layout)? (`,` space)?
static DunType parse_memref(DunParser *parser, DunIntVector *sizes) {
  bool ranked;
  DunType element = parse_shape_and_element(parser, sizes, &ranked);
  if (!element)
    return NULL;
  DunAttr layout = NULL, space = NULL;
  while (take(parser, ',')) {
    const char *start = parser->at;
    DunAttr attr = dun_parse_attr(parser, NULL);
    if (!attr)
      return NULL;
    bool is_layout = attr->kind == DUN_ATTR_AFFINE_MAP || attr->kind == DUN_ATTR_STRIDED;
    const char *problem = misplaced_in_memref(is_layout, ranked, space);
    // The constructor drops an identity map, after which its rank could not be checked.
    if (!problem && attr->kind == DUN_ATTR_AFFINE_MAP && dun_dim_count(attr) != sizes->count)
      problem = "a memref's layout must have as many dimensions as the memref";
    if (problem) {
      dun_error_at(parser, start, "%s", problem);
      return NULL;
    }
    *(is_layout ? &layout : &space) = attr;
  }
  return ranked ? dun_memref_type(dun_ints(sizes->items, sizes->count), element, layout, space)
                : dun_unranked_memref_type(element, space);
}

// ((size | `[` size `]`) `x`)* element
static DunType parse_vector(DunParser *parser, DunIntVector *sizes) {
  DUN_VECTOR(bool) scalable = {0};
  bool good = true;
  while (good && (*parser->at == '[' || is(*parser->at, DIGIT))) {
    bool bracketed = take(parser, '[');
    DUN_PUSH(&scalable, bracketed);
    good = parse_size(parser, sizes) && (!bracketed || need(parser, ']')) && need(parser, 'x');
  }
  if (good && *parser->at == '?')
    good = dun_parse_error(parser, "a vector cannot have a dynamic size");
  DunType element = good ? dun_parse_type(parser) : NULL;
  DunInts shape = dun_ints(sizes->items, sizes->count);
  DunType type = element ? dun_vector_type(shape, element, scalable.items) : NULL;
  dun_free(scalable.items);
  return type;
}

static DunType parse_complex(DunParser *parser, DunIntVector *sizes) {
  DunType element = dun_parse_type(parser);
  return element ? dun_complex_type(element) : NULL;
}

static DunType parse_tuple(DunParser *parser, DunIntVector *sizes) {
  size_t base = parser->terms.count;
  if (*parser->at != '>' && !dun_parse_types(parser, &parser->terms))
    return NULL;
  return dun_tuple_type(parser->context, pop_terms(parser, base));
}

// ---- Keywords ----

typedef struct TypeKeyword {
  const char *keyword;
  DunType (*make)(DunContext *context);
  DunType (*parse)(DunParser *parser, DunIntVector *sizes);
} TypeKeyword;

static const TypeKeyword type_keywords[] = {
    {"memref", NULL, parse_memref}, {"tensor", NULL, parse_tensor},
    {"vector", NULL, parse_vector}, {"complex", NULL, parse_complex},
    {"tuple", NULL, parse_tuple},   {"index", dun_index_type},
    {"none", dun_none_type},        {"token", dun_token_type},
};

static const TypeKeyword *find_type_keyword(DunText word) {
  for (size_t i = 0; i < DUN_COUNT(type_keywords); i++)
    if (*word.data == *type_keywords[i].keyword && dun_text_is(word, type_keywords[i].keyword))
      return &type_keywords[i];
  return NULL;
}

static DunFloatKind find_float_kind(DunText word) {
  for (DunFloatKind kind = DUN_FLOAT_KINDS - 1; kind > DUN_NOT_FLOAT; kind--)
    if (dun_text_is(word, dun_float_name(kind)))
      return kind;
  return DUN_NOT_FLOAT;
}

// Where the width starts in `i32`, `si32` or `ui32`; NULL in any other word.
static const char *integer_width(DunText word) {
  const char *at = word.data + (*word.data == 's' || *word.data == 'u');
  bool good = *at == 'i' && is(at[1], DIGIT) && end_of_all(at + 1, DIGIT) == word.data + word.size;
  return good ? at + 1 : NULL;
}

static DunType parse_integer_type(DunParser *parser, const char *width_at) {
  char first = *parser->at;
  uint64_t width;
  parser->at = width_at;
  if (!dun_parse_unsigned(parser, DUN_MAX_WIDTH, "a width, which is at most 16777215", &width))
    return NULL;
  DunSignedness signedness = first == 's' ? DUN_SIGNED : first == 'u' ? DUN_UNSIGNED : DUN_SIGNLESS;
  return dun_integer_type(parser->context, (uint32_t)width, signedness);
}

static DunType parse_keyword_type(DunParser *parser) {
  DunText word = next_keyword(parser);
  const char *width = integer_width(word);
  if (width)
    return parse_integer_type(parser, width);
  const TypeKeyword *found = find_type_keyword(word);
  DunFloatKind kind = found ? DUN_NOT_FLOAT : find_float_kind(word);
  if (!found && kind == DUN_NOT_FLOAT) {
    dun_report_unknown_type(parser, "a type");
    return NULL;
  }
  move_to(parser, word.data + word.size);
  if (!found)
    return dun_float_type(parser->context, kind);
  if (found->make)
    return found->make(parser->context);
  DunIntVector sizes = {0};
  DunType type = need(parser, '<') ? found->parse(parser, &sizes) : NULL;
  dun_free(sizes.items);
  return type && need(parser, '>') ? type : NULL;
}

bool dun_at_type(DunParser *parser) {
  if (!is(*parser->at, LETTER))
    return *parser->at == '(' || *parser->at == '!';
  DunText word = next_keyword(parser);
  return integer_width(word) || find_type_keyword(word) || find_float_kind(word) != DUN_NOT_FLOAT;
}

static DunType parse_new_type(DunParser *parser) {
  const char *start = parser->at;
  if (!dun_enter_term(parser))
    return NULL;
  DunType type = *start == '('   ? parse_function(parser)
                 : *start == '!' ? dun_parse_sigil_term(parser, NULL)
                                 : parse_keyword_type(parser);
  return dun_leave_term(parser, start, type);
}

DunType dun_parse_type(DunParser *parser) {
  const char *at = parser->at;
  if (!is(*at, LETTER) && *at != '!')
    return parse_new_type(parser);
  const char *end = *at == '!' ? end_of_name(at) : end_of_word(at, false);
  if (*end == '<')
    end = dun_guess_closing(end, '>');
  return dun_parse_cached(parser, &parser->types, end, parse_new_type);
}
