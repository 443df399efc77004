// Dense arrays, and dense and sparse elements.
//
// Elements come before their type. So they are read twice: once to find their shape and their end,
// and again, when the type is known, straight into packed form.
#include "dunlin/ir/blobs.h"
#include "text/parse/state.h"

// ---- Packing numbers ----

typedef struct Packer {
  DunType type; // a scalar
  DunWord *words;
  size_t size; // of each number
  DunBuffer bytes;
} Packer;

static Packer start_packing(DunType type) {
  size_t count = DUN_MAX(dun_word_count(dun_width(type)), DUN_FLOAT_WORDS);
  return (Packer){type, dun_allocate_zeroed(count, sizeof(DunWord)), dun_packed_size(type)};
}

static void end_packing(Packer *packer) {
  dun_free(packer->words);
  dun_free(packer->bytes.items);
}

static bool parse_scalar(DunParser *parser, DunType type, DunWord *words) {
  const char *start = parser->at;
  if (is(*start, LETTER) && (dun_accept(parser, "true") || dun_accept(parser, "false"))) {
    *words = *start == 't';
    return (dun_is_integer(type) && dun_width(type) == 1) ||
           dun_error_at(parser, start, "'true' and 'false' are values of i1, not of %s",
                        dun_spell(type));
  }
  Number number;
  return dun_parse_number(parser, &number) && dun_number_words(parser, &number, type, words);
}

static bool pack_next(DunParser *parser, Packer *packer) {
  if (!parse_scalar(parser, packer->type, packer->words))
    return false;
  if (packer->bytes.count + packer->size > (size_t)(parser->end - parser->start) * 64 + (1U << 28))
    return dun_parse_error(parser, "these elements are too wide: they would take over 256 MB");
  DUN_RESERVE(&packer->bytes, packer->size + 1);
  dun_pack(packer->bytes.items + packer->bytes.count, packer->words, dun_width(packer->type));
  packer->bytes.count += packer->size;
  return true;
}

// ---- Dense arrays ----

DunAttr dun_parse_dense_items(DunParser *parser, DunType element, char close) {
  Packer packer = start_packing(element);
  size_t count = 0;
  bool good = true;
  for (bool more = *parser->at != close; good && more; more = take(parser, ','), count++)
    good = (dun_width(element) != 1 || is(*parser->at, LETTER) ||
            dun_expected(parser, "'true' or 'false'")) &&
           pack_next(parser, &packer);
  DunAttr array = NULL;
  if (good && need(parser, close))
    array = dun_dense_array_attr(element, packer.bytes.items, count);
  end_packing(&packer);
  return array;
}

// `<` type (`:` item (`,` item)*)? `>`
DunAttr dun_parse_dense_array(DunParser *parser, DunType type) {
  if (!need(parser, '<'))
    return NULL;
  const char *start = parser->at;
  DunType element = dun_parse_type(parser);
  if (!element)
    return NULL;
  if (!dun_fits_dense_array(element)) {
    dun_error_at(parser, start,
                 "a dense array holds i1, or integers or floats of whole bytes, but not %s",
                 dun_spell(element));
    return NULL;
  }
  if (*parser->at != '>' &&
      (!need(parser, ':') || (*parser->at == '>' && !dun_expected(parser, "a number"))))
    return NULL;
  return dun_parse_dense_items(parser, element, '>');
}

// ---- The first reading ----

typedef struct Literal {
  const char *start, *end;
  DunIntVector shape; // empty for a splat
  size_t rank;        // the depth of its elements, or SIZE_MAX until that is known
} Literal;

static bool skip_element(DunParser *parser, bool may_be_pair) {
  if (*parser->at == '"') {
    const char *end = dun_end_of_string(parser, parser->at);
    if (end)
      move_to(parser, end);
    return end != NULL;
  }
  if (may_be_pair && take(parser, '('))
    return skip_element(parser, false) && need(parser, ',') && skip_element(parser, false) &&
           need(parser, ')');
  Number number;
  if (is(*parser->at, DIGIT) || *parser->at == '-')
    return dun_parse_number(parser, &number);
  return dun_accept(parser, "true") || dun_accept(parser, "false") ||
         dun_expected(parser, "an element");
}

static bool has_rank(DunParser *parser, Literal *literal, const char *at, size_t rank) {
  if (literal->rank == SIZE_MAX)
    literal->rank = rank;
  return literal->rank == rank ||
         dun_error_at(parser, at, "this is not nested as deeply as the elements before it");
}

// element | `[` (literal (`,` literal)*)? `]`
static bool measure(DunParser *parser, Literal *literal, size_t depth) {
  const char *start = parser->at;
  if (!take(parser, '['))
    return has_rank(parser, literal, start, depth) && skip_element(parser, true);
  if (!dun_enter_term(parser))
    return false;
  if (literal->shape.count == depth)
    DUN_PUSH(&literal->shape, DUN_DYNAMIC);
  int64_t count = 0;
  for (bool more = *parser->at != ']'; more; more = take(parser, ','), count++)
    if (!measure(parser, literal, depth + 1))
      return false;
  parser->term_depth--;
  if (!need(parser, ']') || (!count && !has_rank(parser, literal, start, depth + 1)))
    return false;
  int64_t *size = &literal->shape.items[depth];
  if (*size != DUN_DYNAMIC && *size != count)
    return dun_error_at(parser, start, "this list has %lld items, but the one before has %lld",
                        (long long)count, (long long)*size);
  *size = count;
  return true;
}

static bool measure_literal(DunParser *parser, Literal *literal) {
  *literal = (Literal){.start = parser->at, .rank = SIZE_MAX};
  bool good = measure(parser, literal, 0);
  literal->end = parser->at;
  return good;
}

// ---- The second reading ----

// Skips the brackets and commas, which have been checked. False at the end of the literal.
static bool to_next_element(DunParser *parser, const Literal *literal) {
  while (parser->at < literal->end && (take(parser, ',') || take(parser, '[') || take(parser, ']')))
    continue;
  return parser->at < literal->end;
}

// Makes four bytes of eight digits, all at once. False if one is not a hex digit.
static inline bool decode_word(char *bytes, const char *digits) {
  const uint64_t ones = 0x0101010101010101, tops = ones << 7;
  uint64_t word = load_word(digits), folded = word | 0x20 * ones;
  uint64_t numerals = (word + (128 - '0') * ones) & ~(word + (127 - '9') * ones);
  uint64_t letters = (folded + (128 - 'a') * ones) & ~(folded + (127 - 'f') * ones) & tops;
  uint64_t values = (word & 15 * ones) + 9 * (letters >> 7);
  values = (values << 4 | values >> 8) & 0x00FF00FF00FF00FF;
  values = (values | values >> 8) & 0x0000FFFF0000FFFF;
  memcpy(bytes, &(uint32_t){(uint32_t)(values | values >> 16)}, sizeof(uint32_t));
  return ((numerals | letters) & ~word & tops) == tops;
}

bool dun_decode_hex(DunParser *parser, const char *quote, DunBuffer *bytes) {
  const char *digits = quote + 3;
  const char *end = quote[1] == '0' && quote[2] == 'x' ? next_of(digits, '"', '"', '"') : quote + 1;
  size_t size = end < digits ? 0 : (size_t)(end - digits) / 2;
  bool good = end == digits + 2 * size && *end == '"';
  DUN_RESERVE(bytes, size + 4);
  char *out = bytes->items + bytes->count, rest[] = "00000000";
  bytes->count += size;
  for (; size >= 4; size -= 4, digits += 8, out += 4)
    good &= decode_word(out, digits);
  good &= decode_word(out, memcpy(rest, digits, 2 * size));
  return good ||
         dun_error_at(parser, quote, "expected \"0x\" and then two hex digits for each byte");
}

static DunAttr dense_of_bytes(DunType type, DunText bytes) {
  DunType element = dun_element_type(type);
  if (dun_is_integer(element) && dun_width(element) == 1)
    return dun_dense_from_bits(type, bytes);
  size_t count = (size_t)dun_element_count(type), size = dun_packed_size(element);
  bool fits = bytes.size == size || (size && bytes.size % size == 0 && bytes.size / size == count);
  return fits ? dun_dense_attr(type, bytes.data, bytes.size) : NULL;
}

static DunAttr read_hex(DunParser *parser, DunType type) {
  DunBuffer bytes = {0};
  bool decoded = dun_decode_hex(parser, parser->at, &bytes);
  DunAttr attr = decoded ? dense_of_bytes(type, dun_buffer_text(&bytes)) : NULL;
  if (decoded && !attr)

    dun_parse_error(parser, "%zu bytes are neither one element of %s nor all of them", bytes.count,
                    dun_spell(type));
  dun_free(bytes.items);
  return attr;
}

static bool pack_elements(DunParser *parser, const Literal *literal, Packer *packer, bool pairs) {
  while (to_next_element(parser, literal))
    if (pairs ? !(need(parser, '(') && pack_next(parser, packer) && need(parser, ',') &&
                  pack_next(parser, packer) && need(parser, ')'))
              : !pack_next(parser, packer))
      return false;
  return true;
}

static DunAttr read_strings(DunParser *parser, const Literal *literal, DunType type) {
  size_t base = parser->terms.count;
  while (to_next_element(parser, literal)) {
    DunAttr string = dun_parse_string(parser);
    if (!string)
      return NULL;
    DUN_PUSH(&parser->terms, string);
  }
  return dun_dense_strings_attr(type, pop_terms(parser, base));
}

static bool check_shape(DunParser *parser, const Literal *literal, DunType type) {
  if (literal->start == literal->end && dun_element_count(type) != 0)
    return dun_parse_error(parser, "there are no elements, but %s has some", dun_spell(type));
  size_t rank = literal->shape.count;
  if (!rank || (rank == dun_rank(type) &&
                memcmp(literal->shape.items, dun_shape(type).items, rank * sizeof(int64_t)) == 0))
    return true;
  DunBuffer shape = {0};
  for (size_t i = 0; i < rank; i++)
    dun_put_format(&shape, i ? "x%lld" : "%lld", (long long)literal->shape.items[i]);
  dun_parse_error(parser, "these elements have the shape %.*s, but their type is %s",
                  SHOWN(dun_buffer_text(&shape)), dun_spell(type));
  dun_free(shape.items);
  return false;
}

static DunAttr read_numbers(DunParser *parser, const Literal *literal, DunType type) {
  if (*literal->start == '"')
    return read_hex(parser, type);
  DunType element = dun_element_type(type);
  bool pairs = element->kind == DUN_TYPE_COMPLEX;
  Packer packer = start_packing(pairs ? dun_element_type(element) : element);
  bool good = pack_elements(parser, literal, &packer, pairs);
  DunAttr attr = good ? dun_dense_attr(type, packer.bytes.items, packer.bytes.count) : NULL;
  end_packing(&packer);
  return attr;
}

static DunAttr read_literal(DunParser *parser, const Literal *literal, DunType type) {
  const char *resume = parser->at;
  parser->at = literal->start;
  if (!check_shape(parser, literal, type))
    return NULL;
  DunType element = dun_element_type(type);
  bool numbers = dun_is_scalar(element) || element->kind == DUN_TYPE_COMPLEX;
  DunAttr attr = (numbers ? read_numbers : read_strings)(parser, literal, type);
  parser->at = resume;
  return attr;
}

DunType dun_parse_elements_type(DunParser *parser, DunType given) {
  const char *start = parser->at;
  DunType type = dun_parse_colon_type(parser, given);
  if (!type || (dun_is_shaped(type) && dun_has_static_shape(type)))
    return type;
  dun_error_at(parser, start, "elements need a type with a static shape, not %s", dun_spell(type));
  return NULL;
}

// `<` literal? `>` `:` type
DunAttr dun_parse_dense(DunParser *parser, DunType type) {
  if (!need(parser, '<'))
    return NULL;
  Literal literal = {parser->at, parser->at};
  bool good = (*parser->at == '>' || measure_literal(parser, &literal)) && need(parser, '>') &&
              (type = dun_parse_elements_type(parser, type));
  DunAttr attr = good ? read_literal(parser, &literal, type) : NULL;
  dun_free(literal.shape.items);
  return attr;
}

// ---- Sparse elements ----

// A tensor with a literal's shape, or with `otherwise` if it is a splat or empty.
static DunType type_for(const Literal *literal, DunInts otherwise, DunType element) {
  DunInts shape = dun_ints(literal->shape.items, literal->shape.count);
  return dun_tensor_type(shape.count ? shape : otherwise, element, NULL);
}

static DunAttr read_sparse(DunParser *parser, const Literal *indices, const Literal *values,
                           DunType type) {
  int64_t count = indices->start != indices->end;
  DunType index_type =
      type_for(indices, DUN_INTS(count, (int64_t)dun_rank(type)), dun_i64_type(parser->context));
  DunType value_type =
      type_for(values, DUN_INTS(dun_shape(index_type).items[0]), dun_element_type(type));
  DunAttr index_attr = read_literal(parser, indices, index_type);
  DunAttr value_attr = index_attr ? read_literal(parser, values, value_type) : NULL;
  return value_attr ? dun_sparse_attr(type, index_attr, value_attr) : NULL;
}

// `<` (literal `,` literal)? `>` `:` type
DunAttr dun_parse_sparse(DunParser *parser, DunType type) {
  if (!need(parser, '<'))
    return NULL;
  Literal indices = {parser->at, parser->at}, values = indices;
  bool good = *parser->at != '"' || dun_expected(parser, "indices");
  if (good && *parser->at != '>')
    good =
        measure_literal(parser, &indices) && need(parser, ',') && measure_literal(parser, &values);
  good = good && need(parser, '>') && (type = dun_parse_elements_type(parser, type));
  DunAttr attr = good ? read_sparse(parser, &indices, &values, type) : NULL;
  dun_free(indices.shape.items);
  dun_free(values.shape.items);
  return attr;
}
