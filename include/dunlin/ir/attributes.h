// The builtin attributes. A comment in brackets gives an attribute's children, then its bytes.
#ifndef DUNLIN_IR_ATTRIBUTES_H
#define DUNLIN_IR_ATTRIBUTES_H

#include "dunlin/ir/types.h"

DUN_BEGIN

DunAttr dun_unit_attr(DunContext *context);

// A dialect's attribute that implements this, with any methods but NULL, has its type as its first
// child, and is written with `: type` after it.
extern const DunInterface dun_typed_interface;
// The type of a number, of elements, or of a string or opaque attribute that has one; else NULL.
DunType dun_attr_type(DunAttr attr);

// `#dialect.body : type` of an unknown dialect. [type or NULL, dialect string; body]
DunAttr dun_opaque_attr(DunAttr dialect, DunText body, DunType type);

// ---- Numbers [type; words] ----

// An integer or a float, as the type says.
DunAttr dun_scalar_attr(DunType type, const DunWord *words);
DunAttr dun_int_attr(DunType type, int64_t value); // extends the sign, or truncates
DunAttr dun_index_attr(DunContext *context, int64_t value);
DunAttr dun_i64_attr(DunContext *context, int64_t value);
DunAttr dun_bool_attr(DunContext *context, bool value);
DunAttr dun_float_attr(DunType type, double value);

static inline const DunWord *dun_words(DunAttr number) {
  return (const DunWord *)dun_term_bytes(number);
}
// An integer's low 64 bits, read as signed unless its type is unsigned. So `true` is -1.
static inline int64_t dun_int_value(DunAttr integer) {
  DunType type = dun_child(integer, 0);
  return dun_signedness(type) == DUN_UNSIGNED
             ? (int64_t)dun_words(integer)[0]
             : dun_sign_extend(dun_words(integer)[0], DUN_MIN(dun_width(type), 64));
}
static inline uint64_t dun_unsigned_value(DunAttr integer) { return dun_words(integer)[0]; }
double dun_float_value(DunAttr number);

// ---- Strings and symbols ----

DunAttr dun_string_attr(DunContext *context, DunText text); // [; text]
DunAttr dun_typed_string_attr(DunText text, DunType type);  // [type; text]
static inline DunAttr dun_name(DunContext *context, const char *name) {
  return dun_string_attr(context, dun_text(name));
}
// The text of a string, or the body of something opaque. A NUL follows it.
static inline DunText dun_string_value(DunAttr string) {
  return dun_text_of((const char *)dun_term_bytes(string), string->size);
}
static inline const char *dun_c_string(DunAttr string) { return dun_string_value(string).data; }

// `@a::@b`, from one or more strings. [names]
DunAttr dun_symbol_path_attr(DunTerms names);
static inline DunAttr dun_symbol_attr(DunAttr name) {
  return dun_symbol_path_attr(dun_terms(&name, 1));
}

// ---- Arrays and dictionaries ----

DunAttr dun_array_attr(DunContext *context, DunTerms items); // [items]

typedef struct DunEntry {
  DunAttr name, value;
} DunEntry;
typedef DUN_VECTOR(DunEntry) DunEntryVector;

// Sorts `entries` by name in place; names must differ. [name, value, name, value, ...]
DunAttr dun_dictionary_attr(DunContext *context, DunEntry *entries, size_t count);
// These read NULL as the empty dictionary.
static inline size_t dun_entry_count(DunAttr dictionary) {
  return dictionary ? dictionary->count / 2 : 0;
}
static inline DunEntry dun_entry(DunAttr dictionary, size_t index) {
  DunEntry entry = {dun_child(dictionary, 2 * index), dun_child(dictionary, 2 * index + 1)};
  return entry;
}
DunAttr dun_dictionary_find(DunAttr dictionary, DunText name);
// A copy with one entry set, or removed if `value` is NULL.
DunAttr dun_dictionary_with(DunAttr dictionary, DunAttr name, DunAttr value);

// ---- Packed data ----
// Elements lie in row-major order, little-endian, each rounded up to whole bytes (an i1 takes one).
// A complex element is its real part, then its imaginary part.

size_t dun_packed_size(DunType element);
void dun_pack(void *bytes, const DunWord *words, uint32_t width);
void dun_unpack(DunWord *words, const void *bytes, uint32_t width);

// `array<i32: 1, 2>` [element type; data]
DunAttr dun_dense_array_attr(DunType element, const void *data, size_t count);
DunAttr dun_i32_array_attr(DunContext *context, const int32_t *items, size_t count);
DunAttr dun_i64_array_attr(DunContext *context, DunInts items);
bool dun_fits_dense_array(DunType element); // one bit, or whole bytes
size_t dun_dense_array_count(DunAttr array);
static inline const int32_t *dun_i32_array(DunAttr array) {
  return (const int32_t *)dun_term_bytes(array);
}
static inline DunInts dun_i64_array(DunAttr array) {
  return dun_ints((const int64_t *)dun_term_bytes(array), array->size / sizeof(int64_t));
}

// `dense<...> : type`. `data` holds every element, or just one for a splat. Elements that are all
// equal are stored as a splat. [type; data]
DunAttr dun_dense_attr(DunType type, const void *data, size_t size);
DunAttr dun_dense_strings_attr(DunType type, DunTerms strings); // [type, strings]
// A number of the element type in every place; the number itself if `type` is not shaped.
DunAttr dun_splat_attr(DunType type, DunAttr number);
bool dun_is_splat(DunAttr dense);
// Where an element's bytes are, in a splat too.
const void *dun_dense_data(DunAttr dense, size_t index);
// An element as a number or a string; an array of two numbers if it is complex.
DunAttr dun_dense_element(DunAttr dense, size_t index);
// A number itself, or the one number of a splat; NULL for anything else, and for NULL.
DunAttr dun_uniform_number(DunAttr attr);

// `sparse<indices, values> : type` [type, dense indices, dense values]
DunAttr dun_sparse_attr(DunType type, DunAttr indices, DunAttr values);

// ---- Resources: large data that is not interned ----

typedef struct DunBlob {
  const void *data; // NULL until the resource is defined
  size_t size, alignment;
  void (*release)(void *owner, const struct DunBlob *blob); // run when the context goes, if set
  void *owner;
} DunBlob;

// Declares a resource, and returns its key: `name`, with a suffix if that is taken.
DunAttr dun_declare_resource(DunContext *context, DunText name);
DunBlob *dun_resource_blob(DunAttr key);
DunAttr dun_dense_resource_attr(DunType type, DunAttr key); // [type, key]

// ---- The rest ----

// An attribute that equals no other. [referenced; a serial number]
DunAttr dun_distinct_attr(DunAttr referenced);

// `strided<[strides], offset: offset>` [; offset, strides]
DunAttr dun_strided_attr(DunContext *context, DunInts strides, int64_t offset);
static inline int64_t dun_strided_offset(DunAttr layout) { return dun_term_number(layout, 0); }
static inline DunInts dun_strided_strides(DunAttr layout) {
  return dun_ints(dun_i64_array(layout).items + 1, dun_i64_array(layout).count - 1);
}

DUN_END
#endif
