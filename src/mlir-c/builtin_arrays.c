// BuiltinAttributes.h: dense arrays, and elements in resources.
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/handles.h"

bool *dun_mlir_bools(const int *numbers, intptr_t count) {
  bool *bools = dun_allocate((size_t)count + 1);
  for (intptr_t i = 0; i < count; i++)
    bools[i] = numbers[i] != 0;
  return bools;
}

// ---- Dense arrays ----

static bool is_array_of(MlirAttribute attr, uint32_t width, DunFloatKind kind) {
  if (!dun_has_kind(attr.ptr, DUN_ATTR_DENSE_ARRAY))
    return false;
  DunType element = dun_child(attr.ptr, 0);
  return kind ? dun_is_float(element) && dun_format(element).kind == kind
              : dun_is_int(element, width);
}

static MlirAttribute array_of(MlirContext context, uint32_t width, DunFloatKind kind,
                              intptr_t count, const void *items) {
  DunType element = kind ? dun_float_type(context.ptr, kind) : dun_int_type(context.ptr, width);
  return (MlirAttribute){dun_dense_array_attr(element, items, count)};
}

MlirTypeID mlirDenseArrayAttrGetTypeID(void) { return dun_mlir_kind_id(DUN_ATTR_DENSE_ARRAY); }
intptr_t mlirDenseArrayGetNumElements(MlirAttribute attr) {
  return (intptr_t)dun_dense_array_count(attr.ptr);
}

bool mlirAttributeIsADenseBoolArray(MlirAttribute attr) {
  return is_array_of(attr, 1, DUN_NOT_FLOAT);
}

MlirAttribute mlirDenseBoolArrayGet(MlirContext context, intptr_t count, const int *items) {
  bool *bools = dun_mlir_bools(items, count);
  MlirAttribute attr = array_of(context, 1, DUN_NOT_FLOAT, count, bools);
  dun_free(bools);
  return attr;
}

bool mlirDenseBoolArrayGetElement(MlirAttribute attr, intptr_t index) {
  return mlirDenseI8ArrayGetElement(attr, index) != 0;
}

#define ARRAY(Name, Element, kind)                                                                 \
  bool mlirAttributeIsADense##Name##Array(MlirAttribute attr) {                                    \
    return is_array_of(attr, 8 * sizeof(Element), kind);                                           \
  }                                                                                                \
  MlirAttribute mlirDense##Name##ArrayGet(MlirContext context, intptr_t count,                     \
                                          const Element *items) {                                  \
    return array_of(context, 8 * sizeof(Element), kind, count, items);                             \
  }                                                                                                \
  Element mlirDense##Name##ArrayGetElement(MlirAttribute attr, intptr_t index) {                   \
    return ((const Element *)dun_term_bytes(attr.ptr))[index];                                     \
  }
ARRAY(I8, int8_t, DUN_NOT_FLOAT)
ARRAY(I16, int16_t, DUN_NOT_FLOAT)
ARRAY(I32, int32_t, DUN_NOT_FLOAT)
ARRAY(I64, int64_t, DUN_NOT_FLOAT)
ARRAY(F32, float, DUN_F32)
ARRAY(F64, double, DUN_F64)

// ---- Resources ----

typedef struct Deleter {
  void (*function)(void *data, const void *bytes, size_t size, size_t alignment);
  void *data;
} Deleter;

static void call_deleter(void *owner, const DunBlob *blob) {
  const Deleter *deleter = owner;
  deleter->function(deleter->data, blob->data, blob->size, blob->alignment);
}

static void free_owner(void *owner, const DunBlob *blob) { dun_free(owner); }

static MlirAttribute resource(MlirType type, MlirStringRef name, DunBlob blob) {
  DunAttr key = dun_declare_resource(context_of(type.ptr).ptr, as_text(name));
  *dun_resource_blob(key) = blob;
  return (MlirAttribute){dun_dense_resource_attr(type.ptr, key)};
}

static const void *data_of(MlirAttribute attr) {
  return dun_resource_blob(dun_child(attr.ptr, 1))->data;
}

bool mlirAttributeIsADenseResourceElements(MlirAttribute attr) {
  return dun_has_kind(attr.ptr, DUN_ATTR_DENSE_RESOURCE);
}
MlirStringRef mlirDenseResourceElementsAttrGetName(void) {
  return dun_mlir_kind_name(DUN_ATTR_DENSE_RESOURCE);
}

MlirAttribute mlirUnmanagedDenseResourceElementsAttrGet(
    MlirType type, MlirStringRef name, void *bytes, size_t size, size_t alignment, bool writable,
    void (*deleter)(void *data, const void *bytes, size_t size, size_t alignment), void *data) {
  Deleter *kept = dun_context_allocate(context_of(type.ptr).ptr, sizeof *kept);
  *kept = (Deleter){deleter, data};
  return resource(type, name,
                  (DunBlob){bytes, size, alignment, deleter ? call_deleter : NULL, kept});
}

MlirAttribute mlirUnmanagedDenseBoolResourceElementsAttrGet(MlirType type, MlirStringRef name,
                                                            intptr_t count, const int *elements) {
  bool *bools = dun_mlir_bools(elements, count);
  return resource(type, name, (DunBlob){bools, (size_t)count, 1, free_owner, bools});
}

bool mlirDenseBoolResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index) {
  return mlirDenseInt8ResourceElementsAttrGetValue(attr, index) != 0;
}

#define RESOURCE(Name, Element)                                                                    \
  MlirAttribute mlirUnmanagedDense##Name##ResourceElementsAttrGet(                                 \
      MlirType type, MlirStringRef name, intptr_t count, const Element *elements) {                \
    return resource(type, name,                                                                    \
                    (DunBlob){elements, (size_t)count * sizeof *elements, _Alignof(Element)});     \
  }                                                                                                \
  Element mlirDense##Name##ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index) {      \
    return ((const Element *)data_of(attr))[index];                                                \
  }
RESOURCE(Int8, int8_t)
RESOURCE(UInt8, uint8_t)
RESOURCE(Int16, int16_t)
RESOURCE(UInt16, uint16_t)
RESOURCE(Int32, int32_t)
RESOURCE(UInt32, uint32_t)
RESOURCE(Int64, int64_t)
RESOURCE(UInt64, uint64_t)
RESOURCE(Float, float)
RESOURCE(Double, double)
