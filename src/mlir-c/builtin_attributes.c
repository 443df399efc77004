// BuiltinAttributes.h: those without elements.
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/handles.h"

// What most kinds of attribute have: a test, an identifier and a name.
#define KIND(Name, kind)                                                                           \
  bool mlirAttributeIsA##Name(MlirAttribute attr) { return dun_has_kind(attr.ptr, kind); }         \
  MlirTypeID mlir##Name##AttrGetTypeID(void) { return dun_mlir_kind_id(kind); }                    \
  MlirStringRef mlir##Name##AttrGetName(void) { return dun_mlir_kind_name(kind); }

MlirAttribute mlirAttributeGetNull(void) { return (MlirAttribute){NULL}; }
bool mlirAttributeIsALocation(MlirAttribute attr) { return dun_is_location(attr.ptr); }

KIND(Unit, DUN_ATTR_UNIT)
MlirAttribute mlirUnitAttrGet(MlirContext context) {
  return (MlirAttribute){dun_unit_attr(context.ptr)};
}

// ---- Numbers ----

KIND(Integer, DUN_ATTR_INTEGER)

MlirAttribute mlirIntegerAttrGet(MlirType type, int64_t value) {
  if (value >= 0 || dun_width(type.ptr) <= 64 || dun_signedness(type.ptr) == DUN_SIGNED)
    return (MlirAttribute){dun_int_attr(type.ptr, value)};
  DunWord *words = dun_allocate_zeroed(dun_word_count(dun_width(type.ptr)), sizeof *words);
  words[0] = (DunWord)value;
  MlirAttribute attr = {dun_scalar_attr(type.ptr, words)};
  dun_free(words);
  return attr;
}

int64_t mlirIntegerAttrGetValueInt(MlirAttribute attr) {
  return dun_sign_extend(dun_words(attr.ptr)[0], DUN_MIN(dun_width(dun_attr_type(attr.ptr)), 64));
}
int64_t mlirIntegerAttrGetValueSInt(MlirAttribute attr) { return mlirIntegerAttrGetValueInt(attr); }
uint64_t mlirIntegerAttrGetValueUInt(MlirAttribute attr) { return dun_unsigned_value(attr.ptr); }

bool mlirAttributeIsABool(MlirAttribute attr) {
  return mlirAttributeIsAInteger(attr) && dun_is_int(dun_attr_type(attr.ptr), 1);
}
MlirAttribute mlirBoolAttrGet(MlirContext context, int value) {
  return (MlirAttribute){dun_bool_attr(context.ptr, value != 0)};
}
bool mlirBoolAttrGetValue(MlirAttribute attr) { return dun_unsigned_value(attr.ptr) != 0; }

KIND(Float, DUN_ATTR_FLOAT)

MlirAttribute mlirFloatAttrDoubleGet(MlirContext context, MlirType type, double value) {
  return (MlirAttribute){dun_float_attr(type.ptr, value)};
}

MlirAttribute mlirFloatAttrDoubleGetChecked(MlirLocation location, MlirType type, double value) {
  if (dun_is_float(type.ptr))
    return mlirFloatAttrDoubleGet(context_of(type.ptr), type, value);
  dun_error(context_of(type.ptr).ptr, dun_mlir_loc(location), "a float cannot have the type %s",
            dun_spell(type.ptr));
  return mlirAttributeGetNull();
}

double mlirFloatAttrGetValueDouble(MlirAttribute attr) { return dun_float_value(attr.ptr); }

// ---- Strings and symbols ----

KIND(String, DUN_ATTR_STRING)
MlirAttribute mlirStringAttrGet(MlirContext context, MlirStringRef text) {
  return (MlirAttribute){as_name(context.ptr, text)};
}
MlirAttribute mlirStringAttrTypedGet(MlirType type, MlirStringRef text) {
  return (MlirAttribute){dun_typed_string_attr(as_text(text), type.ptr)};
}
MlirStringRef mlirStringAttrGetValue(MlirAttribute attr) { return wrap_string(attr.ptr); }

KIND(SymbolRef, DUN_ATTR_SYMBOL)

MlirAttribute mlirSymbolRefAttrGet(MlirContext context, MlirStringRef root, intptr_t count,
                                   const MlirAttribute *nested) {
  DunTermVector names = {0};
  DUN_PUSH(&names, as_name(context.ptr, root));
  for (intptr_t i = 0; i < count; i++)
    DUN_PUSH(&names, dun_child(nested[i].ptr, 0));
  MlirAttribute attr = {dun_symbol_path_attr(DUN_TERMS_OF(names))};
  dun_free(names.items);
  return attr;
}

MlirStringRef mlirSymbolRefAttrGetRootReference(MlirAttribute attr) {
  return wrap_string(dun_child(attr.ptr, 0));
}
MlirStringRef mlirSymbolRefAttrGetLeafReference(MlirAttribute attr) {
  return wrap_string(dun_child(attr.ptr, as_term(attr.ptr)->count - 1));
}
intptr_t mlirSymbolRefAttrGetNumNestedReferences(MlirAttribute attr) {
  return as_term(attr.ptr)->count - 1;
}
MlirAttribute mlirSymbolRefAttrGetNestedReference(MlirAttribute attr, intptr_t index) {
  return (MlirAttribute){dun_symbol_attr(dun_child(attr.ptr, index + 1))};
}

bool mlirAttributeIsAFlatSymbolRef(MlirAttribute attr) {
  return mlirAttributeIsASymbolRef(attr) && as_term(attr.ptr)->count == 1;
}
MlirStringRef mlirFlatSymbolRefAttrGetName(void) { return mlirSymbolRefAttrGetName(); }
MlirAttribute mlirFlatSymbolRefAttrGet(MlirContext context, MlirStringRef name) {
  return (MlirAttribute){dun_symbol_attr(as_name(context.ptr, name))};
}
MlirStringRef mlirFlatSymbolRefAttrGetValue(MlirAttribute attr) {
  return mlirSymbolRefAttrGetRootReference(attr);
}

// ---- Arrays and dictionaries ----

KIND(Array, DUN_ATTR_ARRAY)
MlirAttribute mlirArrayAttrGet(MlirContext context, intptr_t count, const MlirAttribute *items) {
  return (MlirAttribute){dun_array_attr(context.ptr, as_terms(items, count))};
}
intptr_t mlirArrayAttrGetNumElements(MlirAttribute attr) { return as_term(attr.ptr)->count; }
MlirAttribute mlirArrayAttrGetElement(MlirAttribute attr, intptr_t index) {
  return (MlirAttribute){dun_child(attr.ptr, index)};
}

KIND(Dictionary, DUN_ATTR_DICTIONARY)
MlirAttribute mlirDictionaryAttrGet(MlirContext context, intptr_t count,
                                    const MlirNamedAttribute *entries) {
  return (MlirAttribute){dun_mlir_dictionary(context.ptr, (const DunEntry *)entries, count)};
}
intptr_t mlirDictionaryAttrGetNumElements(MlirAttribute attr) {
  return (intptr_t)dun_entry_count(attr.ptr);
}
MlirNamedAttribute mlirDictionaryAttrGetElement(MlirAttribute attr, intptr_t index) {
  return wrap_entry(dun_entry(attr.ptr, index));
}
MlirAttribute mlirDictionaryAttrGetElementByName(MlirAttribute attr, MlirStringRef name) {
  return (MlirAttribute){dun_dictionary_find(attr.ptr, as_text(name))};
}

// ---- Types, maps and sets, each of which is its own attribute ----

bool mlirAttributeIsAType(MlirAttribute attr) { return dun_is_type(attr.ptr); }
MlirTypeID mlirTypeAttrGetTypeID(void) { return dun_mlir_kind_id(TYPE_ATTR_KIND); }
MlirStringRef mlirTypeAttrGetName(void) { return dun_mlir_kind_name(TYPE_ATTR_KIND); }
MlirAttribute mlirTypeAttrGet(MlirType type) { return (MlirAttribute){type.ptr}; }
MlirType mlirTypeAttrGetValue(MlirAttribute attr) { return (MlirType){attr.ptr}; }

KIND(AffineMap, DUN_ATTR_AFFINE_MAP)
MlirAttribute mlirAffineMapAttrGet(MlirAffineMap map) { return (MlirAttribute){map.ptr}; }
MlirAffineMap mlirAffineMapAttrGetValue(MlirAttribute attr) { return (MlirAffineMap){attr.ptr}; }

KIND(IntegerSet, DUN_ATTR_INTEGER_SET)
MlirAttribute mlirIntegerSetAttrGet(MlirIntegerSet set) { return (MlirAttribute){set.ptr}; }
MlirIntegerSet mlirIntegerSetAttrGetValue(MlirAttribute attr) { return (MlirIntegerSet){attr.ptr}; }

// ---- The rest ----

KIND(StridedLayout, DUN_ATTR_STRIDED)
MlirAttribute mlirStridedLayoutAttrGet(MlirContext context, int64_t offset, intptr_t count,
                                       const int64_t *strides) {
  return (MlirAttribute){dun_strided_attr(context.ptr, as_ints(strides, count), offset)};
}
int64_t mlirStridedLayoutAttrGetOffset(MlirAttribute attr) { return dun_strided_offset(attr.ptr); }
intptr_t mlirStridedLayoutAttrGetNumStrides(MlirAttribute attr) {
  return (intptr_t)dun_strided_strides(attr.ptr).count;
}
int64_t mlirStridedLayoutAttrGetStride(MlirAttribute attr, intptr_t index) {
  return dun_strided_strides(attr.ptr).items[index];
}

KIND(Opaque, DUN_ATTR_OPAQUE)
MlirAttribute mlirOpaqueAttrGet(MlirContext context, MlirStringRef dialect, intptr_t size,
                                const char *body, MlirType type) {
  return (MlirAttribute){
      dun_opaque_attr(as_name(context.ptr, dialect), dun_text_of(body, size), type.ptr)};
}
MlirStringRef mlirOpaqueAttrGetDialectNamespace(MlirAttribute attr) {
  return wrap_string(dun_child(attr.ptr, 1));
}
MlirStringRef mlirOpaqueAttrGetData(MlirAttribute attr) { return wrap_string(attr.ptr); }

MlirAttribute mlirDisctinctAttrCreate(MlirAttribute referenced) {
  return (MlirAttribute){dun_distinct_attr(referenced.ptr)};
}
