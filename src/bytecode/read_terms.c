// Decodes types, attributes and locations: the builtin dialect's encodings, and text for the rest.
#include "bytecode/reader.h"
#include "dunlin/ir/blobs.h"
#include "dunlin/text/parser.h"
#include "dunlin/text/printer.h"

static DunContext *context_of(const DunCursor *in) { return in->reader->context; }
static bool is_sound(const DunCursor *in) { return !in->reader->failed; }

// ---- Children, of the kind that is needed ----

static DunAttr expect(DunCursor *in, DunAttr term, bool is_right, const char *what) {
  if (term && !is_right)
    dun_damaged(in, "'%s' stands where %s belongs", dun_spell(term), what);
  return is_right ? term : NULL;
}

DunAttr dun_read_attribute_of(DunCursor *in, DunTermKind kind, const char *what) {
  DunAttr attr = dun_read_attribute(in);
  return expect(in, attr, dun_has_kind(attr, kind), what);
}

static DunAttr read_name(DunCursor *in) {
  return dun_read_attribute_of(in, DUN_ATTR_STRING, "a string");
}

static DunAttr read_nested_name(DunCursor *in) {
  DunAttr symbol = dun_read_attribute_of(in, DUN_ATTR_SYMBOL, "a symbol");
  return symbol ? dun_child(symbol, 0) : NULL;
}

static DunAttr location_at(DunCursor *in, uint64_t index) {
  DunAttr attr = dun_attribute_at(in, index);
  return expect(in, attr, dun_is_location(attr), "a location");
}

static DunAttr read_location(DunCursor *in) { return location_at(in, dun_read_number(in)); }

static DunType read_static_type(DunCursor *in) {
  DunType type = dun_read_type(in);
  return expect(in, type, type && dun_is_shaped(type) && dun_element_count(type) >= 0,
                "a type of a known shape");
}

static DunAttr read_string(DunCursor *in) {
  return dun_string_attr(context_of(in), dun_read_string(in));
}

// Children pile up on the reader's stack, which is cut back when their parent has been built.
static void push(DunCursor *in, DunAttr child) { DUN_PUSH(&in->reader->stack, child); }

static DunTerms last_pushed(const DunCursor *in, size_t count) {
  const DunTermVector *stack = &in->reader->stack;
  return is_sound(in) && count ? dun_terms(stack->items + stack->count - count, count)
                               : DUN_NO_TERMS;
}

static DunTerms read_children(DunCursor *in, size_t count, DunAttr (*read)(DunCursor *)) {
  for (size_t i = 0; i < count && is_sound(in); i++)
    push(in, read(in));
  return last_pushed(in, count);
}

static DunTerms read_list(DunCursor *in, DunAttr (*read)(DunCursor *)) {
  return read_children(in, dun_read_count(in), read);
}

// ---- Types ----

static DunType decode_integer_type(DunCursor *in) {
  uint64_t number = dun_read_number(in);
  if (number >> 2 <= DUN_MAX_WIDTH && (number & 3) <= DUN_UNSIGNED)
    return dun_integer_type(context_of(in), (uint32_t)(number >> 2), (DunSignedness)(number & 3));
  dun_damaged(in, "there is no such integer type");
  return NULL;
}

static DunType decode_function_type(DunCursor *in) {
  size_t inputs = read_list(in, dun_read_type).count;
  DunTerms results = read_list(in, dun_read_type), all = last_pushed(in, inputs + results.count);
  return dun_function_type(context_of(in), dun_terms(all.items, all.count - results.count),
                           results);
}

static DunType decode_ranked_type(DunCursor *in, uint64_t code) {
  bool is_memref = code == MEMREF_CODE || code == MEMREF_SPACE_CODE;
  DunAttr extra =
      code == MEMREF_SPACE_CODE || code == TENSOR_ENCODING_CODE ? dun_read_attribute(in) : NULL;
  DunCursor flags = dun_read_part(in, code == SCALABLE_VECTOR_CODE ? dun_read_number(in) : 0);
  size_t rank = dun_read_count(in);
  if (code == SCALABLE_VECTOR_CODE && dun_bytes_left(&flags) != rank)
    dun_damaged(in, "a scalable vector needs one flag for each size");
  int64_t *sizes = dun_allocate((rank + 1) * (sizeof *sizes + 1));
  bool *scalable = (bool *)(sizes + rank);
  for (size_t i = 0; i < rank; i++) {
    sizes[i] = dun_read_signed(in);
    scalable[i] = dun_has_more(&flags) && dun_read_byte(&flags);
  }
  DunType element = dun_read_type(in);
  DunAttr layout = is_memref ? dun_read_attribute(in) : NULL;
  DunInts shape = dun_ints(sizes, rank);
  DunType type = NULL;
  if (is_sound(in) && is_memref)
    type = dun_memref_type(shape, element, layout, extra);
  else if (is_sound(in) && code >= VECTOR_CODE)
    type = dun_vector_type(shape, element, code == SCALABLE_VECTOR_CODE ? scalable : NULL);
  else if (is_sound(in))
    type = dun_tensor_type(shape, element, extra);
  dun_free(sizes);
  return type;
}

static DunType decode_type_of_element(DunCursor *in, uint64_t code) {
  DunAttr space = code == UNRANKED_MEMREF_SPACE_CODE ? dun_read_attribute(in) : NULL;
  DunType element = dun_read_type(in);
  if (!is_sound(in))
    return NULL;
  if (code == COMPLEX_CODE)
    return dun_complex_type(element);
  return code == UNRANKED_TENSOR_CODE ? dun_unranked_tensor_type(element)
                                      : dun_unranked_memref_type(element, space);
}

static DunType decode_type(DunCursor *in) {
  uint64_t code = dun_read_number(in);
  if (code >= BF16_CODE && code <= F128_CODE)
    return dun_float_type(context_of(in), dun_coded_float(code));
  switch (code) {
  case INTEGER_TYPE_CODE:
    return decode_integer_type(in);
  case INDEX_CODE:
    return dun_index_type(context_of(in));
  case NONE_CODE:
    return dun_none_type(context_of(in));
  case FUNCTION_CODE:
    return decode_function_type(in);
  case TUPLE_CODE:
    return dun_tuple_type(context_of(in), read_list(in, dun_read_type));
  case COMPLEX_CODE:
  case UNRANKED_MEMREF_CODE:
  case UNRANKED_MEMREF_SPACE_CODE:
  case UNRANKED_TENSOR_CODE:
    return decode_type_of_element(in, code);
  default:
    return dun_check_index(in, code, SCALABLE_VECTOR_CODE + 1, "kind of type")
               ? decode_ranked_type(in, code)
               : NULL;
  }
}

// ---- Numbers and elements ----

static DunAttr decode_number(DunCursor *in, bool is_float) {
  DunType type = dun_read_type(in);
  if (!type || !expect(in, type, dun_is_scalar(type) && dun_is_float(type) == is_float,
                       is_float ? "a float type" : "an integer type"))
    return NULL;
  uint32_t width = dun_width(type);
  if (width <= 64) {
    DunWord word = width <= 8 ? dun_read_byte(in) : (DunWord)dun_read_signed(in);
    return dun_scalar_attr(type, &(DunWord){word & dun_low_bits(width)});
  }
  size_t count = dun_word_count(width), stored = dun_read_count(in);
  DunWord *words = dun_allocate_zeroed(count, sizeof *words);
  for (size_t i = 0; i < DUN_MIN(stored, count); i++)
    words[i] = (DunWord)dun_read_signed(in);
  words[count - 1] &= dun_low_bits(width - 64 * (uint32_t)(count - 1));
  DunAttr number = dun_scalar_attr(type, words);
  dun_free(words);
  return number;
}

static DunText read_data(DunCursor *in) {
  return dun_cursor_text(dun_read_part(in, dun_read_number(in)));
}

static bool holds_exactly(DunText data, uint64_t count, size_t size) {
  return size ? data.size % size == 0 && data.size / size == count : data.size == 0;
}

static DunAttr refuse_data(DunCursor *in, DunText data, DunType type) {
  dun_damaged(in, "%zu bytes are not the right number for elements of '%s'", data.size,
              dun_spell(type));
  return NULL;
}

static DunAttr decode_dense_array(DunCursor *in) {
  DunType element = dun_read_type(in);
  uint64_t count = dun_read_number(in);
  DunText data = read_data(in);
  if (!element ||
      !expect(in, element, dun_fits_dense_array(element),
              "i1, or a type of numbers of whole bytes") ||
      !is_sound(in))
    return NULL;
  if (!holds_exactly(data, count, dun_packed_size(element)))
    return refuse_data(in, data, element);
  return dun_dense_array_attr(element, data.data, (size_t)count);
}

// Eight go to a byte, and a single byte whose bits are all alike is a splat.
static DunAttr decode_bits(DunCursor *in, DunType type, DunText data) {
  DunAttr dense = dun_dense_from_bits(type, data);
  return dense ? dense : refuse_data(in, data, type);
}

static DunAttr decode_dense(DunCursor *in) {
  DunType type = read_static_type(in);
  DunText data = read_data(in);
  if (!is_sound(in))
    return NULL;
  DunType element = dun_element_type(type);
  if (!expect(in, element, dun_is_scalar(element) || element->kind == DUN_TYPE_COMPLEX,
              "a type of numbers"))
    return NULL;
  if (dun_is_scalar(element) && dun_width(element) == 1)
    return decode_bits(in, type, data);
  size_t size = dun_packed_size(element);
  if (data.size != size && !holds_exactly(data, (uint64_t)dun_element_count(type), size))
    return refuse_data(in, data, type);
  return dun_dense_attr(type, data.data, data.size);
}

static DunAttr decode_dense_strings(DunCursor *in) {
  DunType type = read_static_type(in);
  bool is_splat = dun_read_number(in);
  if (!type)
    return NULL;
  DunType element = dun_element_type(type);
  if (!expect(in, element, !dun_is_scalar(element) && element->kind != DUN_TYPE_COMPLEX,
              "a type that holds strings"))
    return NULL;
  size_t count = dun_check_count(in, is_splat ? 1 : (uint64_t)dun_element_count(type));
  DunTerms strings = read_children(in, count, read_string);
  return is_sound(in) ? dun_dense_strings_attr(type, strings) : NULL;
}

static DunAttr decode_sparse(DunCursor *in) {
  DunType type = read_static_type(in);
  DunAttr indices = dun_read_attribute_of(in, DUN_ATTR_DENSE, "a list of indices");
  DunAttr values = dun_read_attribute(in);
  expect(in, values,
         dun_has_kind(values, DUN_ATTR_DENSE) || dun_has_kind(values, DUN_ATTR_DENSE_STRINGS),
         "a list of values");
  return is_sound(in) ? dun_sparse_attr(type, indices, values) : NULL;
}

static DunAttr decode_dense_resource(DunCursor *in) {
  const DunTermVector *keys = &in->reader->tables.resources;
  DunType type = dun_read_type(in);
  expect(in, type, type && dun_is_shaped(type), "a shaped type");
  uint64_t index = dun_read_number(in);
  if (!dun_check_index(in, index, keys->count, "resource"))
    return NULL;
  return dun_dense_resource_attr(type, keys->items[index]);
}

// ---- Locations ----

// It has a line, then a column, then an end line if it has all four, and an end column.
static DunAttr decode_range(DunCursor *in, uint64_t code) {
  DunAttr file = read_name(in);
  uint64_t count = code == POSITION_CODE ? 2 : dun_read_number(in);
  DunFileRange range = {0};
  range.line = count > 0 ? dun_read_number(in) : 0;
  range.column = count > 1 ? dun_read_number(in) : 0;
  range.end_line = count > 3 ? dun_read_number(in) : range.line;
  range.end_column = count > 2 ? dun_read_number(in) : range.column;
  return file ? dun_file_range_location(file, range) : NULL;
}

static DunAttr decode_pair_location(DunCursor *in, uint64_t code) {
  DunAttr first = code == NAME_CODE ? read_name(in) : read_location(in);
  DunAttr second = read_location(in);
  if (!is_sound(in))
    return NULL;
  return (code == NAME_CODE ? dun_name_location : dun_call_site_location)(first, second);
}

static DunAttr decode_fused(DunCursor *in, uint64_t code) {
  size_t count = read_list(in, read_location).count;
  DunAttr metadata = code == FUSED_METADATA_CODE ? dun_read_attribute(in) : NULL;
  return dun_fused_location(context_of(in), last_pushed(in, count), metadata);
}

// ---- The other attributes ----

static DunAttr decode_dictionary(DunCursor *in) {
  DunEntryVector entries = {0};
  for (size_t count = dun_read_count(in); count && is_sound(in); count--) {
    DunAttr name = read_name(in);
    if (name && (name->count || !name->size))
      dun_damaged(in, "%s is no name for an attribute", dun_spell(name));
    DUN_PUSH(&entries, (DunEntry){name, dun_read_attribute(in)});
  }
  DunAttr dictionary =
      is_sound(in) ? dun_dictionary_attr(context_of(in), entries.items, entries.count) : NULL;
  for (size_t i = 1; dictionary && i < entries.count; i++)
    if (entries.items[i].name == entries.items[i - 1].name)
      dun_damaged(in, "a dictionary has %s twice", dun_spell(entries.items[i].name));
  dun_free(entries.items);
  return dictionary;
}

static DunAttr decode_typed_string(DunCursor *in) {
  DunText text = dun_read_string(in);
  DunType type = dun_read_type(in);
  return type ? dun_typed_string_attr(text, type) : NULL;
}

static DunAttr decode_symbol(DunCursor *in, uint64_t code) {
  push(in, read_name(in));
  size_t nested = code == SYMBOL_CODE ? read_list(in, read_nested_name).count : 0;
  return is_sound(in) ? dun_symbol_path_attr(last_pushed(in, 1 + nested)) : NULL;
}

static DunAttr decode_distinct(DunCursor *in) {
  DunAttr referenced = dun_read_attribute(in);
  return referenced ? dun_distinct_attr(referenced) : NULL;
}

static DunAttr decode_attribute(DunCursor *in) {
  static DunAttr (*const decoders[])(DunCursor *) = {
      [DICTIONARY_CODE] = decode_dictionary,
      [STRING_CODE] = read_string,
      [TYPED_STRING_CODE] = decode_typed_string,
      [TYPE_CODE] = dun_read_type,
      [DENSE_RESOURCE_CODE] = decode_dense_resource,
      [DENSE_ARRAY_CODE] = decode_dense_array,
      [DENSE_CODE] = decode_dense,
      [DENSE_STRINGS_CODE] = decode_dense_strings,
      [SPARSE_CODE] = decode_sparse,
      [DISTINCT_CODE] = decode_distinct,
  };
  uint64_t code = dun_read_number(in);
  switch (code) {
  case ARRAY_CODE:
    return dun_array_attr(context_of(in), read_list(in, dun_read_attribute));
  case FLAT_SYMBOL_CODE:
  case SYMBOL_CODE:
    return decode_symbol(in, code);
  case UNIT_CODE:
    return dun_unit_attr(context_of(in));
  case INTEGER_CODE:
  case FLOAT_CODE:
    return decode_number(in, code == FLOAT_CODE);
  case UNKNOWN_CODE:
    return dun_loc_attr(context_of(in), dun_unknown_loc());
  case POSITION_CODE:
  case RANGE_CODE:
    return decode_range(in, code);
  case NAME_CODE:
  case CALL_SITE_CODE:
    return decode_pair_location(in, code);
  case FUSED_CODE:
  case FUSED_METADATA_CODE:
    return decode_fused(in, code);
  default:
    return dun_check_index(in, code, RANGE_CODE + 1, "kind of attribute") ? decoders[code](in)
                                                                          : NULL;
  }
}

// ---- The tables ----

static DunAttr parse_text(DunCursor *in, bool is_type) {
  DunText text = dun_cursor_text(*in);
  if (!text.size || text.data[text.size - 1]) {
    dun_damaged(in, "the text of a type or attribute has no end");
    return NULL;
  }
  text.size--;
  DunAttr term = (is_type ? dun_type_from_text : dun_attr_from_text)(context_of(in), text);
  if (!term)
    dun_unreadable(in, "the bytecode holds %s that cannot be read",
                   is_type ? "a type" : "an attribute");
  in->at = in->end;
  return term;
}

static DunCursor bytes_of(DunReader *reader, const DunStoredTerm *stored) {
  const unsigned char *data = reader->tables.term_data;
  return (DunCursor){reader, data + stored->offset, data + stored[1].offset};
}

static void refuse_private(DunCursor *in, const DunStoredTerm *stored) {
  const DunTables *tables = &in->reader->tables;
  DunText dialect = tables->dialects.items[dun_map_find(&tables->encoders, stored)->number];
  dun_unreadable(in,
                 "the bytecode has a type or attribute in the private encoding of the dialect "
                 "'%.*s'; write the file as text in generic form",
                 DUN_TEXT_ARGS(dialect));
}

// One that holds itself is caught as too deep.
static DunAttr decode(DunReader *reader, const DunStoredTerm *stored, bool is_type) {
  DunCursor in = bytes_of(reader, stored);
  size_t height = reader->stack.count;
  DunAttr term = NULL;
  if (++reader->term_depth > 2 * (size_t)DUN_MAX_TERM_DEPTH)
    dun_damaged(&in, "a type or attribute holds itself, or nests too deeply");
  else if (stored->encoding == DUN_BUILTIN_ENCODING)
    term = is_type ? decode_type(&in) : decode_attribute(&in);
  else if (stored->encoding == DUN_AS_TEXT)
    term = parse_text(&in, is_type);
  else
    refuse_private(&in, stored);
  reader->term_depth--;
  reader->stack.count = height;
  if (!dun_read_end(&in, "a type or attribute") || !term)
    return NULL;
  if (term->depth > DUN_MAX_TERM_DEPTH)
    dun_unreadable(&in, "a type or attribute nests more than %d deep", DUN_MAX_TERM_DEPTH);
  else if (term->weight > DUN_MIN(reader->source->file.text.size, INT32_MAX) + DUN_MAX_TERM_GROWTH)
    dun_unreadable(&in, "written out, a type or attribute would have more than %d parts",
                   DUN_MAX_TERM_GROWTH);
  else if (dun_term_problem(term))
    dun_damaged(&in, "%s", dun_term_problem(term));
  return reader->failed ? NULL : term;
}

DunAttr dun_decode_term(DunCursor *in, const DunStoredTerms *terms, uint64_t index) {
  bool is_type = terms == &in->reader->tables.types;
  if (!dun_check_index(in, index, terms->count, is_type ? "type" : "attribute"))
    return NULL;
  // Of two threads that decode a distinct attribute, both must keep the first one's.
  DunStoredTerm *stored = &terms->stored[index];
  DunAttr first = NULL, term = decode(in->reader, stored, is_type);
  return term && !atomic_compare_exchange_strong(&stored->term, &first, term) ? first : term;
}

static DunLoc decode_position(DunCursor *in) {
  DunReader *reader = in->reader;
  uint64_t number = dun_read_number(in);
  if (number + 1 != reader->file || !reader->file) {
    DunAttr file = dun_attribute_at(in, number);
    if (!expect(in, file, dun_has_kind(file, DUN_ATTR_STRING), "a string"))
      return dun_unknown_loc();
    reader->file = number + 1;
    reader->in_file = dun_file_loc(file, 0, 0);
  }
  uint32_t line = dun_read_number(in), column = dun_read_number(in);
  return dun_loc_in_same_file(reader->context, reader->in_file, line, column);
}

// Upstream stores the positions of a function together, but the functions and regions last first.
static inline void prefetch_around(const void *entry) {
  enum { REACH = 1024 };
  __builtin_prefetch((const char *)entry - REACH);
  __builtin_prefetch((const char *)entry + REACH);
}

// Most are positions that only one op has, which need no attribute.
DunLoc dun_read_location(DunCursor *in) {
  const DunStoredTerms *attributes = &in->reader->tables.attributes;
  uint64_t index = dun_read_number(in);
  if (index < attributes->count && attributes->stored[index].encoding == DUN_BUILTIN_ENCODING) {
    DunCursor position = bytes_of(in->reader, &attributes->stored[index]);
    prefetch_around(&attributes->stored[index]);
    prefetch_around(position.at);
    if (dun_read_number(&position) == POSITION_CODE)
      return decode_position(&position);
  }
  return dun_loc_of(location_at(in, index));
}
