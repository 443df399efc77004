// Making and reading the builtin types.
#include "dunlin/ir/affine.h"
#include "ir/context.h"

const DunInterface dun_shaped_interface = {"shaped"};
const DunInterface dun_memref_element_interface = {"memref element"};

static DunType scalar_type(DunContext *context, DunTermKind kind, DunScalarType scalar) {
  return dun_builtin_term(context, kind, DUN_NO_TERMS, &scalar, sizeof scalar);
}

DunType dun_int_type(DunContext *context, uint32_t width) {
  DunScalarType scalar = {{width}};
  if (width >= DUN_COUNT(context->signless))
    return scalar_type(context, DUN_TYPE_INTEGER, scalar);
  return DUN_CACHED(context->signless[width], scalar_type(context, DUN_TYPE_INTEGER, scalar));
}

DunType dun_integer_type(DunContext *context, uint32_t width, DunSignedness signedness) {
  if (signedness == DUN_SIGNLESS)
    return dun_int_type(context, width);
  return scalar_type(context, DUN_TYPE_INTEGER, (DunScalarType){{width}, signedness});
}

DunType dun_bool_type(DunContext *context) { return dun_int_type(context, 1); }
DunType dun_i32_type(DunContext *context) { return dun_int_type(context, 32); }
DunType dun_i64_type(DunContext *context) { return dun_int_type(context, 64); }

DunType dun_index_type(DunContext *context) {
  DunScalarType scalar = {{DUN_INDEX_WIDTH}};
  return DUN_CACHED(context->index, scalar_type(context, DUN_TYPE_INDEX, scalar));
}

DunType dun_float_type(DunContext *context, DunFloatKind kind) {
  DunScalarType scalar = {{dun_float_width(kind), kind}};
  return DUN_CACHED(context->floats[kind], scalar_type(context, DUN_TYPE_FLOAT, scalar));
}

DunType dun_none_type(DunContext *context) {
  return dun_builtin_term(context, DUN_TYPE_NONE, DUN_NO_TERMS, NULL, 0);
}

DunType dun_token_type(DunContext *context) {
  return dun_builtin_term(context, DUN_TYPE_TOKEN, DUN_NO_TERMS, NULL, 0);
}

DunType dun_complex_type(DunType element) {
  return dun_builtin_term(element->context, DUN_TYPE_COMPLEX, DUN_TERMS(element), NULL, 0);
}

DunType dun_tuple_type(DunContext *context, DunTerms members) {
  return dun_builtin_term(context, DUN_TYPE_TUPLE, members, NULL, 0);
}

DunType dun_opaque_type(DunAttr dialect, DunText body) {
  return dun_builtin_term(dialect->context, DUN_TYPE_OPAQUE, DUN_TERMS(dialect), body.data,
                          body.size);
}

DunType dun_function_type(DunContext *context, DunTerms inputs, DunTerms results) {
  size_t count = inputs.count + results.count;
  DunType few[32], *all = count <= DUN_COUNT(few) ? few : dun_allocate(count * sizeof *all);
  for (size_t i = 0; i < count; i++)
    all[i] = i < inputs.count ? inputs.items[i] : results.items[i - inputs.count];
  int64_t input_count = (int64_t)inputs.count;
  DunType type = dun_builtin_term(context, DUN_TYPE_FUNCTION, dun_terms(count ? all : NULL, count),
                                  &input_count, sizeof input_count);
  if (all != few)
    dun_free(all);
  return type;
}

// ---- Shaped types ----

static DunType shaped_type(DunTermKind kind, DunTerms children, DunInts shape) {
  return dun_builtin_term(children.items[0]->context, kind, children, shape.items,
                          shape.count * sizeof *shape.items);
}

DunType dun_vector_type(DunInts shape, DunType element, const bool *scalable) {
  DunAttr flags = NULL;
  if (scalable && memchr(scalable, true, shape.count))
    flags = dun_dense_array_attr(dun_bool_type(element->context), scalable, shape.count);
  return shaped_type(DUN_TYPE_VECTOR, DUN_TERMS(element, flags), shape);
}

DunType dun_tensor_type(DunInts shape, DunType element, DunAttr encoding) {
  return shaped_type(DUN_TYPE_TENSOR, DUN_TERMS(element, encoding), shape);
}

DunType dun_unranked_tensor_type(DunType element) {
  return shaped_type(DUN_TYPE_UNRANKED_TENSOR, DUN_TERMS(element), dun_ints(NULL, 0));
}

static DunAttr normal_space(DunAttr space) {
  bool zero = dun_has_kind(space, DUN_ATTR_INTEGER) &&
              dun_int_is_zero(dun_words(space), dun_width(dun_attr_type(space)));
  return zero ? NULL : space;
}

DunType dun_memref_type(DunInts shape, DunType element, DunAttr layout, DunAttr space) {
  if (dun_has_kind(layout, DUN_ATTR_AFFINE_MAP) && dun_dim_count(layout) == shape.count &&
      dun_is_identity_map(layout))
    layout = NULL;
  return shaped_type(DUN_TYPE_MEMREF, DUN_TERMS(element, layout, normal_space(space)), shape);
}

DunType dun_unranked_memref_type(DunType element, DunAttr space) {
  return shaped_type(DUN_TYPE_UNRANKED_MEMREF, DUN_TERMS(element, NULL, normal_space(space)),
                     dun_ints(NULL, 0));
}

size_t dun_dynamic_size_count(DunType type) {
  size_t count = 0;
  for (size_t i = 0; i < dun_rank(type); i++)
    count += dun_shape(type).items[i] == DUN_DYNAMIC;
  return count;
}

bool dun_has_static_shape(DunType type) {
  return dun_is_ranked(type) && !dun_dynamic_size_count(type);
}

int64_t dun_element_count(DunType type) {
  if (!dun_has_static_shape(type))
    return DUN_DYNAMIC;
  int64_t count = 1;
  bool overflows = false;
  for (size_t i = 0; i < dun_rank(type); i++) {
    if (dun_shape(type).items[i] == 0)
      return 0;
    overflows |= __builtin_mul_overflow(count, dun_shape(type).items[i], &count);
  }
  return overflows ? DUN_DYNAMIC : count;
}

bool dun_is_scalable(DunType vector, size_t dimension) {
  DunAttr flags = dun_is_vector(vector) ? dun_child(vector, 1) : NULL;
  return flags && ((const char *)dun_term_bytes(flags))[dimension];
}

DunType dun_with_element(DunType type, DunType element) {
  return dun_is_shaped(type) ? dun_with_child(type, 0, element) : element;
}

bool dun_shapes_compatible(DunType a, DunType b) {
  if (!dun_is_shaped(a) || !dun_is_shaped(b))
    return dun_is_shaped(a) == dun_is_shaped(b);
  if (!dun_is_ranked(a) || !dun_is_ranked(b))
    return true;
  if (dun_rank(a) != dun_rank(b))
    return false;
  for (size_t i = 0; i < dun_rank(a); i++) {
    int64_t left = dun_shape(a).items[i], right = dun_shape(b).items[i];
    if (left != right && left != DUN_DYNAMIC && right != DUN_DYNAMIC)
      return false;
  }
  return true;
}
