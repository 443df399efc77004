// Encodes types, attributes and locations: as the builtin dialect does, or else as text.
#include "bytecode/writer.h"
#include "dunlin/ir/affine.h"
#include "dunlin/ir/blobs.h"
#include "dunlin/text/printer.h"

// ---- Fields ----

static void put(DunWriter *writer, uint64_t number) { dun_put_number(&writer->pending, number); }

static void put_signed(DunWriter *writer, int64_t number) {
  put(writer, (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0));
}

static void put_attribute(DunWriter *writer, DunAttr attr) {
  put(writer, dun_attribute_number(writer, attr));
}

static void put_type(DunWriter *writer, DunType type) {
  put(writer, dun_type_number(writer, type));
}

static void put_string(DunWriter *writer, DunAttr string) {
  put(writer, dun_string_number(writer, dun_string_value(string)));
}

static void put_flat_symbol(DunWriter *writer, DunAttr name) {
  put_attribute(writer, dun_symbol_attr(name));
}

static void put_each(DunWriter *writer, DunTerms terms, void (*put_one)(DunWriter *, DunAttr)) {
  for (size_t i = 0; i < terms.count; i++)
    put_one(writer, terms.items[i]);
}

static void put_list(DunWriter *writer, DunTerms terms, void (*put_one)(DunWriter *, DunAttr)) {
  put(writer, terms.count);
  put_each(writer, terms, put_one);
}

static void put_data(DunWriter *writer, DunAttr term) {
  put(writer, term->size);
  dun_put_bytes(&writer->pending, dun_term_bytes(term), term->size);
}

static DunTerms later_children(DunAttr term) {
  return dun_terms(dun_children(term).items + 1, term->count - 1);
}

// ---- Types ----

// The code of a shaped type, and before the rest, the attribute that changes it to the next code.
static void put_code(DunWriter *writer, TypeCode code, DunAttr extra) {
  put(writer, code + (extra != NULL));
  if (extra)
    put_attribute(writer, extra);
}

static void encode_shaped(DunWriter *writer, DunType type) {
  bool ranked = dun_is_ranked(type);
  if (dun_is_memref(type)) {
    put_code(writer, ranked ? MEMREF_CODE : UNRANKED_MEMREF_CODE, dun_memref_space(type));
  } else if (dun_is_tensor(type)) {
    put_code(writer, ranked ? TENSOR_CODE : UNRANKED_TENSOR_CODE,
             ranked ? dun_tensor_encoding(type) : NULL);
  } else if (dun_child(type, 1)) {
    put(writer, SCALABLE_VECTOR_CODE);
    put_data(writer, dun_child(type, 1));
  } else {
    put(writer, VECTOR_CODE);
  }
  if (ranked)
    put(writer, dun_rank(type));
  for (size_t i = 0; i < dun_rank(type); i++)
    put_signed(writer, dun_shape(type).items[i]);
  put_type(writer, dun_element_type(type));
  if (type->kind == DUN_TYPE_MEMREF) {
    DunAttr layout = dun_memref_layout(type);
    put_attribute(writer, layout ? layout : dun_identity_map(writer->context, dun_rank(type)));
  }
}

// This and encode_attribute return false, having put nothing, for a term that has no encoding.
static bool encode_type(DunWriter *writer, DunType type) {
  switch (type->kind) {
  case DUN_TYPE_DIALECT:
  case DUN_TYPE_OPAQUE:
  case DUN_TYPE_TOKEN:
    return false;
  case DUN_TYPE_FLOAT:
    for (unsigned code = BF16_CODE; code <= F128_CODE; code++)
      if (dun_coded_float(code) == dun_format(type).kind) {
        put(writer, code);
        return true;
      }
    return false;
  case DUN_TYPE_INTEGER:
    put(writer, INTEGER_TYPE_CODE);
    put(writer, dun_width(type) << 2 | dun_signedness(type));
    return true;
  case DUN_TYPE_INDEX:
  case DUN_TYPE_NONE:
    put(writer, dun_is_index(type) ? INDEX_CODE : NONE_CODE);
    return true;
  case DUN_TYPE_COMPLEX:
    put(writer, COMPLEX_CODE);
    put_type(writer, dun_element_type(type));
    return true;
  case DUN_TYPE_TUPLE:
    put(writer, TUPLE_CODE);
    put_list(writer, dun_children(type), put_type);
    return true;
  case DUN_TYPE_FUNCTION:
    put(writer, FUNCTION_CODE);
    put_list(writer, dun_inputs_of(type), put_type);
    put_list(writer, dun_results_of(type), put_type);
    return true;
  default:
    encode_shaped(writer, type);
    return true;
  }
}

// ---- Attributes: each puts what follows the code ----

static void encode_children(DunWriter *writer, DunAttr attr) {
  put_each(writer, dun_children(attr), put_attribute);
}

static void encode_array(DunWriter *writer, DunAttr array) {
  put_list(writer, dun_children(array), put_attribute);
}

static void encode_dictionary(DunWriter *writer, DunAttr dictionary) {
  put(writer, dun_entry_count(dictionary));
  encode_children(writer, dictionary);
}

static void encode_string(DunWriter *writer, DunAttr string) {
  put_string(writer, string);
  put_each(writer, dun_children(string), put_type);
}

static void encode_symbol(DunWriter *writer, DunAttr symbol) {
  put_attribute(writer, dun_child(symbol, 0));
  if (symbol->count > 1)
    put_list(writer, later_children(symbol), put_flat_symbol);
}

static void encode_number(DunWriter *writer, DunAttr number) {
  const DunWord *words = dun_words(number);
  uint32_t width = dun_width(dun_child(number, 0));
  put_type(writer, dun_child(number, 0));
  if (width <= 8) {
    dun_put_char(&writer->pending, (char)words[0]);
    return;
  }
  size_t count = dun_word_count(dun_int_unsigned_bits(words, width));
  if (width > 64)
    put(writer, count);
  for (size_t i = 0; i < count; i++)
    put_signed(writer, (int64_t)words[i]);
}

static void encode_dense_array(DunWriter *writer, DunAttr array) {
  put_type(writer, dun_child(array, 0));
  put(writer, dun_dense_array_count(array));
  put_data(writer, array);
}

static void encode_dense(DunWriter *writer, DunAttr dense) {
  DunType element = dun_element_type(dun_child(dense, 0));
  put_type(writer, dun_child(dense, 0));
  if (!dun_is_scalar(element) || dun_width(element) != 1) {
    put_data(writer, dense);
    return;
  }
  put(writer, (dense->size + 7) / 8);
  for (size_t i = 0; i < dense->size; i += 8)
    dun_put_char(&writer->pending, (char)dun_eight_bits(dense, i));
}

static void encode_dense_strings(DunWriter *writer, DunAttr dense) {
  put_type(writer, dun_child(dense, 0));
  put(writer, dun_is_splat(dense));
  put_each(writer, later_children(dense), put_string);
}

static void encode_sparse(DunWriter *writer, DunAttr sparse) {
  put_type(writer, dun_child(sparse, 0));
  put_each(writer, later_children(sparse), put_attribute);
}

static void encode_dense_resource(DunWriter *writer, DunAttr dense) {
  DunAttr key = dun_child(dense, 1);
  const DunBlob *blob = dun_resource_blob(key);
  if (blob && blob->alignment > GREATEST_ALIGNMENT && !writer->failed)
    writer->failed =
        !dun_error(writer->context, dun_unknown_loc(),
                   "the resource '%s' is aligned to %zu bytes, but in bytecode the limit is %d",
                   dun_c_string(key), blob->alignment, GREATEST_ALIGNMENT);
  put_type(writer, dun_child(dense, 0));
  put(writer, dun_listing_number(&writer->resources, key));
}

static void encode_fused(DunWriter *writer, DunAttr fused) {
  put_list(writer, later_children(fused), put_attribute);
  if (dun_child(fused, 0))
    put_attribute(writer, dun_child(fused, 0));
}

static void encode_range(DunWriter *writer, DunAttr file, DunFileRange range) {
  bool one_line = range.line == range.end_line;
  bool is_position = one_line && range.column == range.end_column;
  put(writer, is_position ? POSITION_CODE : RANGE_CODE);
  put_attribute(writer, file);
  if (!is_position)
    put(writer, one_line ? 3 : 4);
  put(writer, range.line);
  put(writer, range.column);
  if (!one_line)
    put(writer, range.end_line);
  if (!is_position)
    put(writer, range.end_column);
}

// Some kinds have a second code, after the first, for when they hold more.
static bool takes_next_code(DunAttr attr) {
  return (attr->kind == DUN_ATTR_STRING && attr->count) ||
         (attr->kind == DUN_ATTR_SYMBOL && attr->count > 1) ||
         (attr->kind == DUN_LOC_FUSED && dun_child(attr, 0));
}

static bool encode_attribute(DunWriter *writer, DunAttr attr) {
  static const struct {
    AttributeCode code;
    void (*encode)(DunWriter *, DunAttr);
  } encodings[DUN_TERM_KINDS] = {
      [DUN_ATTR_UNIT] = {UNIT_CODE, encode_children},
      [DUN_ATTR_INTEGER] = {INTEGER_CODE, encode_number},
      [DUN_ATTR_FLOAT] = {FLOAT_CODE, encode_number},
      [DUN_ATTR_STRING] = {STRING_CODE, encode_string},
      [DUN_ATTR_SYMBOL] = {FLAT_SYMBOL_CODE, encode_symbol},
      [DUN_ATTR_ARRAY] = {ARRAY_CODE, encode_array},
      [DUN_ATTR_DICTIONARY] = {DICTIONARY_CODE, encode_dictionary},
      [DUN_ATTR_DENSE_ARRAY] = {DENSE_ARRAY_CODE, encode_dense_array},
      [DUN_ATTR_DENSE] = {DENSE_CODE, encode_dense},
      [DUN_ATTR_DENSE_STRINGS] = {DENSE_STRINGS_CODE, encode_dense_strings},
      [DUN_ATTR_DENSE_RESOURCE] = {DENSE_RESOURCE_CODE, encode_dense_resource},
      [DUN_ATTR_SPARSE] = {SPARSE_CODE, encode_sparse},
      [DUN_ATTR_DISTINCT] = {DISTINCT_CODE, encode_children},
      [DUN_LOC_UNKNOWN] = {UNKNOWN_CODE, encode_children},
      [DUN_LOC_NAME] = {NAME_CODE, encode_children},
      [DUN_LOC_CALL_SITE] = {CALL_SITE_CODE, encode_children},
      [DUN_LOC_FUSED] = {FUSED_CODE, encode_fused},
  };
  if (dun_is_type(attr)) {
    put(writer, TYPE_CODE);
    put_type(writer, attr);
  } else if (attr->kind == DUN_LOC_FILE) {
    encode_range(writer, dun_child(attr, 0), dun_file_range(attr));
  } else if (encodings[attr->kind].encode) {
    put(writer, encodings[attr->kind].code + takes_next_code(attr));
    encodings[attr->kind].encode(writer, attr);
  } else {
    return false;
  }
  return true;
}

// ---- The tables ----

// For the last `size` bytes of the table's data.
static inline size_t add_entry(DunTermTable *table, size_t size, bool encoded) {
  dun_put_number(&table->sizes, (uint64_t)size << 1 | encoded);
  return table->count++;
}

static size_t add_term(DunWriter *writer, DunTermTable *table, DunAttr term,
                       bool (*encode)(DunWriter *, DunAttr)) {
  size_t start = writer->pending.count;
  bool encoded = encode(writer, term);
  if (!encoded && term->holds & DUN_HOLDS_RESOURCE && !writer->failed)
    writer->failed = !dun_error(writer->context, dun_unknown_loc(),
                                "bytecode cannot keep the resource inside '%s'", dun_spell(term));
  if (!encoded) {
    dun_put_term(&writer->pending, term);
    dun_put_char(&writer->pending, 0);
  }
  size_t size = writer->pending.count - start;
  dun_put_bytes(&table->data, writer->pending.items + start, size);
  writer->pending.count = start;
  return dun_map_at(&table->numbers, term)->number = add_entry(table, size, encoded);
}

size_t dun_attribute_number(DunWriter *writer, DunAttr attr) {
  const DunMapEntry *known = dun_map_find(&writer->attributes.numbers, attr);
  return known ? known->number : add_term(writer, &writer->attributes, attr, encode_attribute);
}

size_t dun_type_number(DunWriter *writer, DunType type) {
  const DunMapEntry *known = dun_map_find(&writer->types.numbers, type);
  return known ? known->number : add_term(writer, &writer->types, type, encode_type);
}

// Most ops have a position of their own, so it goes straight to the table, and is no attribute.
static size_t add_position(DunWriter *writer, DunPosition position) {
  if (position.file != writer->file) {
    writer->file = position.file;
    writer->file_number = dun_attribute_number(writer, position.file);
  }
  DunBuffer *data = &writer->attributes.data;
  char *start = dun_room_for_numbers(data, 4), *at = dun_store_number(start, POSITION_CODE);
  at = dun_store_number(at, writer->file_number);
  at = dun_store_number(at, position.line);
  at = dun_store_number(at, position.column);
  data->count += (size_t)(at - start);
  return add_entry(&writer->attributes, (size_t)(at - start), true);
}

// Only the place decides what is remembered, so that equal IR gives equal bytes.
size_t dun_location_number(DunWriter *writer, DunLoc loc) {
  if (!loc.bits || dun_loc_held(loc) || dun_is_small_call_site(loc))
    return dun_attribute_number(writer, dun_loc_attr(writer->context, loc));
  DunPosition at = dun_loc_position(writer->context, loc);
  if (!at.file) // its source has been dropped
    return dun_location_number(writer, dun_unknown_loc());
  DunRecentPosition *recent =
      &writer->recent[dun_hash_word((uint64_t)at.line << 32 | at.column, 0) % RECENT_POSITIONS];
  DunPosition old = recent->position;
  if (old.line != at.line || old.column != at.column || old.file != at.file)
    *recent = (DunRecentPosition){at, add_position(writer, at)};
  return recent->number;
}
