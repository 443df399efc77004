// What makes a builtin type or attribute ill formed.
#include "dunlin/ir/affine.h"
#include "dunlin/ir/attributes.h"
#include "ir/upstream.h"

static bool is_number_type(DunType type) { return dun_is_integer(type) || dun_is_float(type); }

static bool has_size_below(DunType type, int64_t least, bool may_be_dynamic) {
  for (size_t i = 0; i < dun_rank(type); i++) {
    int64_t size = dun_shape(type).items[i];
    if (size < least && !(may_be_dynamic && size == DUN_DYNAMIC))
      return true;
  }
  return false;
}

// A term of one of upstream's dialects that this context lacks may well be allowed there.
static bool may_suit_upstream(DunAttr term) {
  bool opaque = term->kind == DUN_TYPE_OPAQUE || term->kind == DUN_ATTR_OPAQUE;
  return opaque && dun_is_upstream_dialect(dun_string_value(dun_child(term, term->count - 1)));
}

static const char *vector_problem(DunType type) {
  if (!dun_is_scalar(dun_element_type(type)) && !may_suit_upstream(dun_element_type(type)))
    return "a vector's elements must be integers, indices or floats";
  return has_size_below(type, 1, false) ? "a vector's sizes must be known and positive" : NULL;
}

static const char *tensor_problem(DunType type) {
  DunType element = dun_element_type(type);
  if (!dun_is_scalar(element) && !dun_is_vector(element) && element->kind != DUN_TYPE_COMPLEX &&
      element->kind != DUN_TYPE_OPAQUE && element->kind != DUN_TYPE_DIALECT)
    return "a tensor's elements must be numbers, vectors or of a dialect's type";
  return has_size_below(type, 0, true) ? "a tensor's sizes cannot be negative" : NULL;
}

static const char *layout_problem(DunAttr layout, size_t rank) {
  if (layout->kind == DUN_ATTR_AFFINE_MAP)
    return dun_dim_count(layout) == rank
               ? NULL
               : "a memref's layout map needs one dimension for each size";
  if (layout->kind == DUN_ATTR_STRIDED)
    return dun_strided_strides(layout).count == rank
               ? NULL
               : "a memref's layout needs one stride for each size";
  return "a memref's layout must be an affine map or strides";
}

static const char *memref_problem(DunType type) {
  DunType element = dun_element_type(type);
  if (!dun_is_scalar(element) && !dun_is_vector(element) && !dun_is_memref(element) &&
      element->kind != DUN_TYPE_COMPLEX &&
      !dun_term_methods(element, &dun_memref_element_interface) && !may_suit_upstream(element))
    return "a memref's elements must be numbers, vectors or memrefs";
  if (has_size_below(type, 0, true))
    return "a memref's sizes cannot be negative";
  DunAttr space = dun_memref_space(type);
  if (space && space->kind != DUN_ATTR_INTEGER && space->kind != DUN_ATTR_STRING &&
      space->kind != DUN_ATTR_DICTIONARY && space->kind != DUN_ATTR_DIALECT &&
      !may_suit_upstream(space))
    return "a memory space must be an integer, a string, a dictionary or a known dialect's "
           "attribute";
  return dun_memref_layout(type) ? layout_problem(dun_memref_layout(type), dun_rank(type)) : NULL;
}

static const char *sparse_problem(DunAttr attr) {
  DunType type = dun_child(attr, 0), index_type = dun_attr_type(dun_child(attr, 1));
  DunInts shape = dun_shape(type), indices = dun_shape(index_type);
  DunInts values = dun_shape(dun_attr_type(dun_child(attr, 2)));
  if (values.count != 1)
    return "the values of sparse elements must be a flat list";
  if (dun_element_type(dun_attr_type(dun_child(attr, 2))) != dun_element_type(type))
    return "the values of sparse elements must have their element type";
  bool one_each = indices.count == 2 ? indices.items[1] == (int64_t)shape.count
                                     : indices.count == 1 && shape.count == 1;
  if (!one_each || indices.items[0] != values.items[0])
    return "sparse elements need one list of indices, as long as the rank, for each value";
  if (!dun_is_integer(dun_element_type(index_type)) ||
      dun_width(dun_element_type(index_type)) != 64)
    return "the indices of sparse elements must be 64-bit integers";
  size_t count =
      dun_is_splat(dun_child(attr, 1)) ? (size_t)(indices.items[0] > 0) : (size_t)indices.items[0];
  for (size_t i = 0; i < count * shape.count; i++) {
    int64_t index = *(const int64_t *)dun_dense_data(dun_child(attr, 1), i);
    if (index < 0 || index >= shape.items[i % shape.count])
      return "an index of sparse elements lies outside the shape";
  }
  return NULL;
}

static const char *dialect_name_problem(DunAttr name) {
  static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$0123456789";
  const char *text = dun_c_string(name);
  bool valid = name->size && strspn(text, letters) == name->size && !strchr("$0123456789", *text);
  return valid ? NULL
               : "a dialect's name must be a letter or '_', then letters, digits, '_' or '$'";
}

const char *dun_term_problem(DunAttr term) {
  switch (term->kind) {
  case DUN_TYPE_DIALECT:
  case DUN_ATTR_DIALECT:
    return term->def->problem ? term->def->problem(term) : NULL;
  case DUN_TYPE_OPAQUE:
  case DUN_ATTR_OPAQUE:
    return dialect_name_problem(dun_child(term, term->count - 1));
  case DUN_TYPE_INTEGER:
    return dun_width(term) > DUN_MAX_WIDTH ? "an integer may have at most 16777215 bits" : NULL;
  case DUN_TYPE_COMPLEX:
    return is_number_type(dun_element_type(term))
               ? NULL
               : "a complex number's parts must be integers or floats";
  case DUN_TYPE_VECTOR:
    return vector_problem(term);
  case DUN_TYPE_TENSOR:
  case DUN_TYPE_UNRANKED_TENSOR:
    return tensor_problem(term);
  case DUN_TYPE_MEMREF:
  case DUN_TYPE_UNRANKED_MEMREF:
    return memref_problem(term);
  case DUN_ATTR_SPARSE:
    return sparse_problem(term);
  default:
    return NULL;
  }
}
