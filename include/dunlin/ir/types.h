// The builtin types. A comment in brackets gives a type's children, then its bytes.
#ifndef DUNLIN_IR_TYPES_H
#define DUNLIN_IR_TYPES_H

#include "dunlin/ir/terms.h"
#include "dunlin/scalar/scalar.h"

DUN_BEGIN

// A size, stride or offset that is known only at run time: `?`.
#define DUN_DYNAMIC INT64_MIN

typedef struct DunInts {
  const int64_t *items;
  size_t count;
} DunInts;
static inline DunInts dun_ints(const int64_t *items, size_t count) {
  DunInts ints = {items, count};
  return ints;
}
#define DUN_INTS(...)                                                                              \
  dun_ints(DUN_ARRAY(int64_t, __VA_ARGS__), DUN_ARRAY_COUNT(int64_t, __VA_ARGS__))
typedef DUN_VECTOR(int64_t) DunIntVector;

// ---- Scalars [; DunScalarType] ----

typedef enum DunSignedness { DUN_SIGNLESS, DUN_SIGNED, DUN_UNSIGNED } DunSignedness;
enum { DUN_MAX_WIDTH = (1 << 24) - 1, DUN_INDEX_WIDTH = 64 };

typedef struct DunScalarType {
  DunFormat format;
  DunSignedness signedness;
} DunScalarType;

DunType dun_int_type(DunContext *context, uint32_t width); // signless
DunType dun_integer_type(DunContext *context, uint32_t width, DunSignedness signedness);
DunType dun_bool_type(DunContext *context); // i1
DunType dun_i32_type(DunContext *context);
DunType dun_i64_type(DunContext *context);
DunType dun_index_type(DunContext *context);
DunType dun_float_type(DunContext *context, DunFloatKind kind);

static inline bool dun_is_integer(DunType type) { return type->kind == DUN_TYPE_INTEGER; }
static inline bool dun_is_index(DunType type) { return type->kind == DUN_TYPE_INDEX; }
static inline bool dun_is_float(DunType type) { return type->kind == DUN_TYPE_FLOAT; }
static inline bool dun_is_scalar(DunType type) {
  return type->kind >= DUN_TYPE_INTEGER && type->kind <= DUN_TYPE_FLOAT;
}
// These three take an integer, index or float type.
static inline DunFormat dun_format(DunType type) {
  return ((const DunScalarType *)dun_term_bytes(type))->format;
}
static inline uint32_t dun_width(DunType type) { return dun_format(type).width; }
static inline DunSignedness dun_signedness(DunType type) {
  return ((const DunScalarType *)dun_term_bytes(type))->signedness;
}
static inline bool dun_is_signless(DunType type) {
  return dun_is_integer(type) && dun_signedness(type) == DUN_SIGNLESS;
}
static inline bool dun_is_int(DunType type, uint32_t width) {
  return dun_is_signless(type) && dun_width(type) == width;
}

// ---- Other simple types ----

DunType dun_none_type(DunContext *context);
DunType dun_token_type(DunContext *context);                   // names the target of an early exit
DunType dun_complex_type(DunType element);                     // [element]
DunType dun_tuple_type(DunContext *context, DunTerms members); // [members]
// A type of an unknown dialect: `!dialect.body` or `!dialect<body>`. [dialect string; body]
DunType dun_opaque_type(DunAttr dialect, DunText body);

// [inputs, results; the number of inputs]
DunType dun_function_type(DunContext *context, DunTerms inputs, DunTerms results);
static inline DunTerms dun_inputs_of(DunType function) {
  return dun_terms(dun_children(function).items, (size_t)dun_term_number(function, 0));
}
static inline DunTerms dun_results_of(DunType function) {
  size_t inputs = dun_inputs_of(function).count;
  return dun_terms(dun_children(function).items + inputs, function->count - inputs);
}

// ---- Shaped types [element, ...; sizes] ----

// `scalable` has a flag for each size, or is NULL. [element, array<i1> or NULL; sizes]
DunType dun_vector_type(DunInts shape, DunType element, const bool *scalable);
DunType dun_tensor_type(DunInts shape, DunType element, DunAttr encoding); // [element, encoding]
DunType dun_unranked_tensor_type(DunType element);                         // [element]
// An identity map is stored as no layout, and the integer 0 as no space. [element, layout, space]
DunType dun_memref_type(DunInts shape, DunType element, DunAttr layout, DunAttr space);
DunType dun_unranked_memref_type(DunType element, DunAttr space); // [element, NULL, space]

// A dialect's type is shaped if it implements this, with any methods but NULL. Its first child must
// be its element type, and its bytes its sizes.
extern const DunInterface dun_shaped_interface;
// A dialect's type that implements this may be the element of a memref.
extern const DunInterface dun_memref_element_interface;

static inline bool dun_is_vector(DunType type) { return type->kind == DUN_TYPE_VECTOR; }
static inline bool dun_is_tensor(DunType type) { // ranked or not
  return type->kind == DUN_TYPE_TENSOR || type->kind == DUN_TYPE_UNRANKED_TENSOR;
}
static inline bool dun_is_memref(DunType type) { // ranked or not
  return type->kind == DUN_TYPE_MEMREF || type->kind == DUN_TYPE_UNRANKED_MEMREF;
}
static inline bool dun_is_shaped(DunType type) {
  return (type->kind >= DUN_TYPE_VECTOR && type->kind <= DUN_TYPE_UNRANKED_MEMREF) ||
         dun_term_methods(type, &dun_shaped_interface);
}

// The rest take a shaped type.
static inline bool dun_is_ranked(DunType type) {
  return type->kind != DUN_TYPE_UNRANKED_TENSOR && type->kind != DUN_TYPE_UNRANKED_MEMREF;
}
static inline DunType dun_element_type(DunType type) { return dun_child(type, 0); } // or complex
static inline size_t dun_rank(DunType type) { return type->size / sizeof(int64_t); }
static inline DunInts dun_shape(DunType type) {
  return dun_ints((const int64_t *)dun_term_bytes(type), dun_rank(type));
}
bool dun_has_static_shape(DunType type);
size_t dun_dynamic_size_count(DunType type);
// DUN_DYNAMIC unless the shape is static and the product fits.
int64_t dun_element_count(DunType type);
bool dun_is_scalable(DunType vector, size_t dimension);
static inline DunAttr dun_tensor_encoding(DunType ranked) { return dun_child(ranked, 1); }
static inline DunAttr dun_memref_layout(DunType type) { return dun_child(type, 1); }
static inline DunAttr dun_memref_space(DunType type) { return dun_child(type, 2); }

// These take any type, and treat one that is not shaped as its own element.
static inline DunType dun_element_or_self(DunType type) {
  return dun_is_shaped(type) ? dun_element_type(type) : type;
}
DunType dun_with_element(DunType type, DunType element);
// Whether both are unshaped, or both shaped with no rank or static size that differs.
bool dun_shapes_compatible(DunType a, DunType b);

// Fills in a ranked memref's strides (one for each size) and offset, or says that it has none.
bool dun_memref_strides(DunType memref, int64_t *strides, int64_t *offset);

DUN_END
#endif
