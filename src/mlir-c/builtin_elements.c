// BuiltinAttributes.h: dense and sparse elements.
//
// The API's raw data has eight i1 elements to a byte, and Dunlin's has one.
#include "dunlin/ir/blobs.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/handles.h"

static DunType element_of(MlirAttribute attr) { return dun_element_type(dun_attr_type(attr.ptr)); }

static bool is_bit(DunType element) { return dun_is_integer(element) && dun_width(element) == 1; }

static bool is_packed(DunType element) {
  return dun_is_scalar(element) || element->kind == DUN_TYPE_COMPLEX;
}

// How many elements a type has, or DUN_DYNAMIC if it cannot be the type of dense elements.
static int64_t count_in(DunType type) {
  return dun_is_shaped(type) ? dun_element_count(type) : DUN_DYNAMIC;
}

static bool takes(DunType type, intptr_t count) {
  return count_in(type) != DUN_DYNAMIC && (count == 1 || count == count_in(type));
}

// Null unless the type takes that many elements of that size.
static MlirAttribute dense(DunType type, intptr_t count, const void *data, size_t size) {
  DunType element = dun_element_or_self(type);
  if (!takes(type, count) || !is_packed(element) || dun_packed_size(element) != size)
    return mlirAttributeGetNull();
  uint32_t width = dun_width(dun_is_scalar(element) ? element : dun_element_type(element));
  if (width % 8 == 0 || count == 0)
    return (MlirAttribute){dun_dense_attr(type, data, (size_t)count * size)};
  // Equal elements must have equal bytes, so the bits past each number's width are cleared.
  size_t total = (size_t)count * size, step = (width + 7) / 8;
  unsigned char *bytes = memcpy(dun_allocate(total), data, total);
  for (size_t last = step - 1; last < total; last += step)
    bytes[last] &= dun_low_bits(width % 8);
  MlirAttribute attr = {dun_dense_attr(type, bytes, total)};
  dun_free(bytes);
  return attr;
}

// ---- Making dense elements ----

bool mlirAttributeIsADenseElements(MlirAttribute attr) {
  return dun_has_kind(attr.ptr, DUN_ATTR_DENSE) || dun_has_kind(attr.ptr, DUN_ATTR_DENSE_STRINGS);
}
bool mlirAttributeIsADenseIntElements(MlirAttribute attr) {
  return dun_has_kind(attr.ptr, DUN_ATTR_DENSE) &&
         (dun_is_integer(element_of(attr)) || dun_is_index(element_of(attr)));
}
bool mlirAttributeIsADenseFPElements(MlirAttribute attr) {
  return dun_has_kind(attr.ptr, DUN_ATTR_DENSE) && dun_is_float(element_of(attr));
}
MlirTypeID mlirDenseIntOrFPElementsAttrGetTypeID(void) { return dun_mlir_kind_id(DUN_ATTR_DENSE); }

// Appends the bytes of a number, or of an array of two for a complex one, if it suits the type.
static bool put_element(DunBuffer *bytes, DunType type, DunAttr element) {
  if (type->kind == DUN_TYPE_COMPLEX)
    return element->kind == DUN_ATTR_ARRAY && element->count == 2 &&
           put_element(bytes, dun_element_type(type), dun_child(element, 0)) &&
           put_element(bytes, dun_element_type(type), dun_child(element, 1));
  if (element->kind != (dun_is_float(type) ? DUN_ATTR_FLOAT : DUN_ATTR_INTEGER) ||
      dun_width(dun_attr_type(element)) != dun_width(type))
    return false;
  dun_put_bytes(bytes, dun_words(element), dun_packed_size(type));
  return true;
}

static MlirAttribute dense_strings(MlirType type, intptr_t count, const MlirAttribute *elements) {
  MlirStringRef *strings = dun_allocate(((size_t)count + 1) * sizeof *strings);
  intptr_t taken = 0;
  for (; taken < count && mlirAttributeIsAString(elements[taken]); taken++)
    strings[taken] = wrap_string(elements[taken].ptr);
  MlirAttribute attr = taken == count ? mlirDenseElementsAttrStringGet(type, count, strings)
                                      : mlirAttributeGetNull();
  dun_free(strings);
  return attr;
}

MlirAttribute mlirDenseElementsAttrGet(MlirType type, intptr_t count,
                                       const MlirAttribute *elements) {
  DunType element = dun_element_or_self(type.ptr);
  if (!is_packed(element))
    return dense_strings(type, count, elements);
  DunBuffer bytes = {0};
  bool good = true;
  for (intptr_t i = 0; good && i < count; i++)
    good = put_element(&bytes, element, elements[i].ptr);
  MlirAttribute attr =
      good ? dense(type.ptr, count, bytes.items, dun_packed_size(element)) : mlirAttributeGetNull();
  dun_free(bytes.items);
  return attr;
}

MlirAttribute mlirDenseElementsAttrStringGet(MlirType type, intptr_t count,
                                             MlirStringRef *strings) {
  if (!takes(type.ptr, count))
    return mlirAttributeGetNull();
  DunTermVector names = {0};
  for (intptr_t i = 0; i < count; i++)
    DUN_PUSH(&names, as_name(context_of(type.ptr).ptr, strings[i]));
  MlirAttribute attr = {dun_dense_strings_attr(type.ptr, DUN_TERMS_OF(names))};
  dun_free(names.items);
  return attr;
}

MlirAttribute mlirDenseElementsAttrBoolGet(MlirType type, intptr_t count, const int *elements) {
  bool *bytes = dun_mlir_bools(elements, count);
  MlirAttribute attr = dense(type.ptr, count, bytes, sizeof *bytes);
  dun_free(bytes);
  return attr;
}

#define FROM_ARRAY(Name, Element)                                                                  \
  MlirAttribute mlirDenseElementsAttr##Name##Get(MlirType type, intptr_t count,                    \
                                                 const Element *elements) {                        \
    return dense(type.ptr, count, elements, sizeof *elements);                                     \
  }
FROM_ARRAY(Int8, int8_t)
FROM_ARRAY(UInt8, uint8_t)
FROM_ARRAY(Int16, int16_t)
FROM_ARRAY(UInt16, uint16_t)
FROM_ARRAY(Int32, int32_t)
FROM_ARRAY(UInt32, uint32_t)
FROM_ARRAY(Int64, int64_t)
FROM_ARRAY(UInt64, uint64_t)
FROM_ARRAY(BFloat16, uint16_t)
FROM_ARRAY(Float16, uint16_t)
FROM_ARRAY(Float, float)
FROM_ARRAY(Double, double)

MlirAttribute mlirDenseElementsAttrSplatGet(MlirType type, MlirAttribute element) {
  return mlirDenseElementsAttrGet(type, 1, &element);
}

#define FROM_ONE(Name, Element)                                                                    \
  MlirAttribute mlirDenseElementsAttr##Name##SplatGet(MlirType type, Element element) {            \
    return dense(type.ptr, 1, &element, sizeof element);                                           \
  }
FROM_ONE(Bool, bool)
FROM_ONE(Int8, int8_t)
FROM_ONE(UInt8, uint8_t)
FROM_ONE(Int32, int32_t)
FROM_ONE(UInt32, uint32_t)
FROM_ONE(Int64, int64_t)
FROM_ONE(UInt64, uint64_t)
FROM_ONE(Float, float)
FROM_ONE(Double, double)

MlirAttribute mlirDenseElementsAttrReshapeGet(MlirAttribute attr, MlirType type) {
  bool fits = count_in(type.ptr) == count_in(dun_attr_type(attr.ptr)) &&
              dun_element_type(type.ptr) == element_of(attr);
  return (MlirAttribute){fits ? dun_with_child(attr.ptr, 0, type.ptr) : NULL};
}

// ---- Raw data ----

MlirAttribute mlirDenseElementsAttrRawBufferGet(MlirType type, size_t size, const void *data) {
  DunType element = dun_element_or_self(type.ptr);
  if (count_in(type.ptr) == DUN_DYNAMIC || !is_packed(element))
    return mlirAttributeGetNull();
  if (is_bit(element))
    return (MlirAttribute){dun_dense_from_bits(type.ptr, dun_text_of(data, size))};
  size_t one = dun_packed_size(element);
  if (one ? size % one : size)
    return mlirAttributeGetNull();
  return dense(type.ptr, one ? (intptr_t)(size / one) : 1, data, one);
}

const void *mlirDenseElementsAttrGetRawData(MlirAttribute attr) {
  DunAttr elements = attr.ptr;
  if (!is_bit(element_of(attr)))
    return dun_term_bytes(elements);
  DunBuffer bits = {0};
  for (size_t i = 0; i < elements->size; i += 8)
    dun_put_char(&bits, (char)dun_eight_bits(elements, i));
  DunAttr kept = dun_string_attr(elements->context, dun_buffer_text(&bits));
  dun_free(bits.items);
  return dun_term_bytes(kept);
}

// ---- Reading dense elements ----

// Strings are kept with no type, and handed out with that of the elements.
static MlirAttribute element_at(DunAttr elements, size_t index) {
  DunAttr element = dun_dense_element(elements, index);
  if (element->kind == DUN_ATTR_STRING)
    element =
        dun_typed_string_attr(dun_string_value(element), dun_element_type(dun_attr_type(elements)));
  return (MlirAttribute){element};
}

MlirStringRef mlirDenseElementsAttrGetStringValue(MlirAttribute attr, intptr_t index) {
  return wrap_string(dun_dense_element(attr.ptr, index));
}

#define ELEMENT(Name, Element)                                                                     \
  Element mlirDenseElementsAttrGet##Name##Value(MlirAttribute attr, intptr_t index) {              \
    return *(const Element *)dun_dense_data(attr.ptr, index);                                      \
  }
ELEMENT(Bool, bool)
ELEMENT(Int8, int8_t)
ELEMENT(UInt8, uint8_t)
ELEMENT(Int16, int16_t)
ELEMENT(UInt16, uint16_t)
ELEMENT(Int32, int32_t)
ELEMENT(UInt32, uint32_t)
ELEMENT(Int64, int64_t)
ELEMENT(UInt64, uint64_t)
ELEMENT(Index, uint64_t)
ELEMENT(Float, float)
ELEMENT(Double, double)

bool mlirDenseElementsAttrIsSplat(MlirAttribute attr) { return dun_is_splat(attr.ptr); }
MlirAttribute mlirDenseElementsAttrGetSplatValue(MlirAttribute attr) {
  return element_at(attr.ptr, 0);
}

#define SPLAT(Name, Element)                                                                       \
  Element mlirDenseElementsAttrGet##Name##SplatValue(MlirAttribute attr) {                         \
    return mlirDenseElementsAttrGet##Name##Value(attr, 0);                                         \
  }
SPLAT(Bool, int)
SPLAT(Int8, int8_t)
SPLAT(UInt8, uint8_t)
SPLAT(Int32, int32_t)
SPLAT(UInt32, uint32_t)
SPLAT(Int64, int64_t)
SPLAT(UInt64, uint64_t)
SPLAT(Float, float)
SPLAT(Double, double)
SPLAT(String, MlirStringRef)

// ---- Sparse elements ----

bool mlirAttributeIsASparseElements(MlirAttribute attr) {
  return dun_has_kind(attr.ptr, DUN_ATTR_SPARSE);
}
MlirTypeID mlirSparseElementsAttrGetTypeID(void) { return dun_mlir_kind_id(DUN_ATTR_SPARSE); }
MlirAttribute mlirSparseElementsAttribute(MlirType type, MlirAttribute indices,
                                          MlirAttribute values) {
  return (MlirAttribute){dun_sparse_attr(type.ptr, indices.ptr, values.ptr)};
}
MlirAttribute mlirSparseElementsAttrGetIndices(MlirAttribute attr) {
  return (MlirAttribute){dun_child(attr.ptr, 1)};
}
MlirAttribute mlirSparseElementsAttrGetValues(MlirAttribute attr) {
  return (MlirAttribute){dun_child(attr.ptr, 2)};
}

static DunAttr zero_of(DunType type) {
  if (type->kind == DUN_TYPE_COMPLEX)
    return dun_array_attr(
        type->context, DUN_TERMS(zero_of(dun_element_type(type)), zero_of(dun_element_type(type))));
  if (!dun_is_scalar(type))
    return dun_typed_string_attr(dun_text(""), type);
  return dun_is_float(type) ? dun_float_attr(type, 0) : dun_int_attr(type, 0);
}

static MlirAttribute sparse_element(MlirAttribute attr, size_t rank, const uint64_t *indices) {
  MlirAttribute rows = mlirSparseElementsAttrGetIndices(attr);
  DunAttr values = dun_child(attr.ptr, 2);
  for (size_t row = 0; row < (size_t)count_in(dun_attr_type(values)); row++) {
    size_t same = 0;
    while (same < rank && mlirDenseElementsAttrGetUInt64Value(
                              rows, (intptr_t)(row * rank + same)) == indices[same])
      same++;
    if (same == rank)
      return element_at(values, row);
  }
  return (MlirAttribute){zero_of(element_of(attr))};
}

// ---- Elements of any kind ----

bool mlirAttributeIsAElements(MlirAttribute attr) {
  return mlirAttributeIsADenseElements(attr) || mlirAttributeIsASparseElements(attr) ||
         mlirAttributeIsADenseResourceElements(attr);
}

int64_t mlirElementsAttrGetNumElements(MlirAttribute attr) {
  return count_in(dun_attr_type(attr.ptr));
}

bool mlirElementsAttrIsValidIndex(MlirAttribute attr, intptr_t rank, uint64_t *indices) {
  DunInts shape = dun_shape(dun_attr_type(attr.ptr));
  if (shape.count == 0 && rank == 1)
    return indices[0] == 0;
  bool valid = shape.count == (size_t)rank;
  for (size_t i = 0; valid && i < shape.count; i++)
    valid = indices[i] < (uint64_t)shape.items[i];
  return valid;
}

MlirAttribute mlirElementsAttrGetValue(MlirAttribute attr, intptr_t rank, uint64_t *indices) {
  if (mlirAttributeIsADenseResourceElements(attr) ||
      !mlirElementsAttrIsValidIndex(attr, rank, indices))
    return mlirAttributeGetNull();
  DunInts shape = dun_shape(dun_attr_type(attr.ptr));
  if (mlirAttributeIsASparseElements(attr))
    return sparse_element(attr, shape.count, indices);
  size_t flat = 0;
  for (size_t i = 0; i < shape.count; i++)
    flat = flat * (size_t)shape.items[i] + indices[i];
  return element_at(attr.ptr, flat);
}
