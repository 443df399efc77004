// The builtin attributes. The strings that they give last as long as the context.
//
// Each kind has a test (IsA), an identifier (GetTypeID) and upstream's name for it (GetName). What
// reads one needs its test to hold. Constructors copy their arrays and strings, and the context
// owns what they make. Those that end in Checked report a fault at a location, and then give null.
#ifndef MLIR_C_BUILTINATTRIBUTES_H
#define MLIR_C_BUILTINATTRIBUTES_H

#include "mlir-c/AffineMap.h"
#include "mlir-c/IntegerSet.h"

#ifdef __cplusplus
extern "C" {
#endif

MlirAttribute mlirAttributeGetNull(void);
bool mlirAttributeIsALocation(MlirAttribute attr);

bool mlirAttributeIsAUnit(MlirAttribute attr);
MlirTypeID mlirUnitAttrGetTypeID(void);
MlirStringRef mlirUnitAttrGetName(void);
MlirAttribute mlirUnitAttrGet(MlirContext context);

// ---- Numbers ----

bool mlirAttributeIsAInteger(MlirAttribute attr);
MlirTypeID mlirIntegerAttrGetTypeID(void);
MlirStringRef mlirIntegerAttrGetName(void);

// Truncated to the type's width. A wider type extends the sign only if it is signed.
MlirAttribute mlirIntegerAttrGet(MlirType type, int64_t value);

// The low 64 bits. The first two extend the sign of a narrower number, so `true` is -1.
int64_t mlirIntegerAttrGetValueInt(MlirAttribute attr);
int64_t mlirIntegerAttrGetValueSInt(MlirAttribute attr);
uint64_t mlirIntegerAttrGetValueUInt(MlirAttribute attr);

// A bool is an integer of the type i1.
bool mlirAttributeIsABool(MlirAttribute attr);
MlirAttribute mlirBoolAttrGet(MlirContext context, int value);
bool mlirBoolAttrGetValue(MlirAttribute attr);

bool mlirAttributeIsAFloat(MlirAttribute attr);
MlirTypeID mlirFloatAttrGetTypeID(void);
MlirStringRef mlirFloatAttrGetName(void);

// Rounded to the nearest value of the type.
MlirAttribute mlirFloatAttrDoubleGet(MlirContext context, MlirType type, double value);
MlirAttribute mlirFloatAttrDoubleGetChecked(MlirLocation location, MlirType type, double value);
double mlirFloatAttrGetValueDouble(MlirAttribute attr);

// ---- Strings and symbols ----

bool mlirAttributeIsAString(MlirAttribute attr);
MlirTypeID mlirStringAttrGetTypeID(void);
MlirStringRef mlirStringAttrGetName(void);
MlirAttribute mlirStringAttrGet(MlirContext context, MlirStringRef text);
MlirAttribute mlirStringAttrTypedGet(MlirType type, MlirStringRef text);
MlirStringRef mlirStringAttrGetValue(MlirAttribute attr);

// `@root::@nested::@leaf`. What is nested is given, and given back, as flat references.
bool mlirAttributeIsASymbolRef(MlirAttribute attr);
MlirTypeID mlirSymbolRefAttrGetTypeID(void);
MlirStringRef mlirSymbolRefAttrGetName(void);
MlirAttribute mlirSymbolRefAttrGet(MlirContext context, MlirStringRef root, intptr_t count,
                                   const MlirAttribute *nested);
MlirStringRef mlirSymbolRefAttrGetRootReference(MlirAttribute attr);
MlirStringRef mlirSymbolRefAttrGetLeafReference(MlirAttribute attr);
intptr_t mlirSymbolRefAttrGetNumNestedReferences(MlirAttribute attr);
MlirAttribute mlirSymbolRefAttrGetNestedReference(MlirAttribute attr, intptr_t index);

// A reference with nothing nested.
bool mlirAttributeIsAFlatSymbolRef(MlirAttribute attr);
MlirStringRef mlirFlatSymbolRefAttrGetName(void);
MlirAttribute mlirFlatSymbolRefAttrGet(MlirContext context, MlirStringRef name);
MlirStringRef mlirFlatSymbolRefAttrGetValue(MlirAttribute attr);

// ---- Arrays and dictionaries ----

bool mlirAttributeIsAArray(MlirAttribute attr);
MlirTypeID mlirArrayAttrGetTypeID(void);
MlirStringRef mlirArrayAttrGetName(void);
MlirAttribute mlirArrayAttrGet(MlirContext context, intptr_t count, const MlirAttribute *items);
intptr_t mlirArrayAttrGetNumElements(MlirAttribute attr);
MlirAttribute mlirArrayAttrGetElement(MlirAttribute attr, intptr_t index);

// Entries may be given in any order, and are kept in that of their names.
bool mlirAttributeIsADictionary(MlirAttribute attr);
MlirTypeID mlirDictionaryAttrGetTypeID(void);
MlirStringRef mlirDictionaryAttrGetName(void);
MlirAttribute mlirDictionaryAttrGet(MlirContext context, intptr_t count,
                                    const MlirNamedAttribute *entries);
intptr_t mlirDictionaryAttrGetNumElements(MlirAttribute attr);
MlirNamedAttribute mlirDictionaryAttrGetElement(MlirAttribute attr, intptr_t index);

// Null if there is none.
MlirAttribute mlirDictionaryAttrGetElementByName(MlirAttribute attr, MlirStringRef name);

// ---- Types, maps and sets as attributes ----

bool mlirAttributeIsAType(MlirAttribute attr);
MlirTypeID mlirTypeAttrGetTypeID(void);
MlirStringRef mlirTypeAttrGetName(void);
MlirAttribute mlirTypeAttrGet(MlirType type);
MlirType mlirTypeAttrGetValue(MlirAttribute attr);

bool mlirAttributeIsAAffineMap(MlirAttribute attr);
MlirTypeID mlirAffineMapAttrGetTypeID(void);
MlirStringRef mlirAffineMapAttrGetName(void);
MlirAttribute mlirAffineMapAttrGet(MlirAffineMap map);
MlirAffineMap mlirAffineMapAttrGetValue(MlirAttribute attr);

bool mlirAttributeIsAIntegerSet(MlirAttribute attr);
MlirTypeID mlirIntegerSetAttrGetTypeID(void);
MlirStringRef mlirIntegerSetAttrGetName(void);
MlirAttribute mlirIntegerSetAttrGet(MlirIntegerSet set);
MlirIntegerSet mlirIntegerSetAttrGetValue(MlirAttribute attr);

// ---- Layouts, and attributes that are opaque or distinct ----

bool mlirAttributeIsAStridedLayout(MlirAttribute attr);
MlirTypeID mlirStridedLayoutAttrGetTypeID(void);
MlirStringRef mlirStridedLayoutAttrGetName(void);
MlirAttribute mlirStridedLayoutAttrGet(MlirContext context, int64_t offset, intptr_t count,
                                       const int64_t *strides);
int64_t mlirStridedLayoutAttrGetOffset(MlirAttribute attr);
intptr_t mlirStridedLayoutAttrGetNumStrides(MlirAttribute attr);
int64_t mlirStridedLayoutAttrGetStride(MlirAttribute attr, intptr_t index);

// An attribute of an unknown dialect, kept as text.
bool mlirAttributeIsAOpaque(MlirAttribute attr);
MlirTypeID mlirOpaqueAttrGetTypeID(void);
MlirStringRef mlirOpaqueAttrGetName(void);
MlirAttribute mlirOpaqueAttrGet(MlirContext context, MlirStringRef dialect, intptr_t size,
                                const char *body, MlirType type);
MlirStringRef mlirOpaqueAttrGetDialectNamespace(MlirAttribute attr);
MlirStringRef mlirOpaqueAttrGetData(MlirAttribute attr);

// An attribute that equals no other. The function's name is misspelt upstream.
MlirAttribute mlirDisctinctAttrCreate(MlirAttribute referenced);

// ---- Dense elements ----

bool mlirAttributeIsADenseElements(MlirAttribute attr);
bool mlirAttributeIsADenseIntElements(MlirAttribute attr);
bool mlirAttributeIsADenseFPElements(MlirAttribute attr);
MlirTypeID mlirDenseIntOrFPElementsAttrGetTypeID(void);

// These take a type with a static shape, and copy every element in row-major order, or just one
// for all. They give null if the number or the size of the elements does not suit the type.
MlirAttribute mlirDenseElementsAttrGet(MlirType type, intptr_t count,
                                       const MlirAttribute *elements);
MlirAttribute mlirDenseElementsAttrStringGet(MlirType type, intptr_t count, MlirStringRef *strings);
MlirAttribute mlirDenseElementsAttrBoolGet(MlirType type, intptr_t count, const int *elements);
MlirAttribute mlirDenseElementsAttrInt8Get(MlirType type, intptr_t count, const int8_t *elements);
MlirAttribute mlirDenseElementsAttrUInt8Get(MlirType type, intptr_t count, const uint8_t *elements);
MlirAttribute mlirDenseElementsAttrInt16Get(MlirType type, intptr_t count, const int16_t *elements);
MlirAttribute mlirDenseElementsAttrUInt16Get(MlirType type, intptr_t count,
                                             const uint16_t *elements);
MlirAttribute mlirDenseElementsAttrInt32Get(MlirType type, intptr_t count, const int32_t *elements);
MlirAttribute mlirDenseElementsAttrUInt32Get(MlirType type, intptr_t count,
                                             const uint32_t *elements);
MlirAttribute mlirDenseElementsAttrInt64Get(MlirType type, intptr_t count, const int64_t *elements);
MlirAttribute mlirDenseElementsAttrUInt64Get(MlirType type, intptr_t count,
                                             const uint64_t *elements);
MlirAttribute mlirDenseElementsAttrBFloat16Get(MlirType type, intptr_t count,
                                               const uint16_t *elements);
MlirAttribute mlirDenseElementsAttrFloat16Get(MlirType type, intptr_t count,
                                              const uint16_t *elements);
MlirAttribute mlirDenseElementsAttrFloatGet(MlirType type, intptr_t count, const float *elements);
MlirAttribute mlirDenseElementsAttrDoubleGet(MlirType type, intptr_t count, const double *elements);

// One element for all.
MlirAttribute mlirDenseElementsAttrSplatGet(MlirType type, MlirAttribute element);
MlirAttribute mlirDenseElementsAttrBoolSplatGet(MlirType type, bool element);
MlirAttribute mlirDenseElementsAttrInt8SplatGet(MlirType type, int8_t element);
MlirAttribute mlirDenseElementsAttrUInt8SplatGet(MlirType type, uint8_t element);
MlirAttribute mlirDenseElementsAttrInt32SplatGet(MlirType type, int32_t element);
MlirAttribute mlirDenseElementsAttrUInt32SplatGet(MlirType type, uint32_t element);
MlirAttribute mlirDenseElementsAttrInt64SplatGet(MlirType type, int64_t element);
MlirAttribute mlirDenseElementsAttrUInt64SplatGet(MlirType type, uint64_t element);
MlirAttribute mlirDenseElementsAttrFloatSplatGet(MlirType type, float element);
MlirAttribute mlirDenseElementsAttrDoubleSplatGet(MlirType type, double element);

// The same elements in another shape; null unless that has as many, of the same type.
MlirAttribute mlirDenseElementsAttrReshapeGet(MlirAttribute attr, MlirType type);

// Raw data has each element in whole bytes, little-endian, or just one element for a splat. But
// i1 elements lie eight to a byte, low bit first, and their splat is the byte 0x00 or 0xFF.
MlirAttribute mlirDenseElementsAttrRawBufferGet(MlirType type, size_t size, const void *data);

// It lasts as long as the context.
const void *mlirDenseElementsAttrGetRawData(MlirAttribute attr);

// An element by its row-major index. The C type must be as large as the element.
MlirStringRef mlirDenseElementsAttrGetStringValue(MlirAttribute attr, intptr_t index);
bool mlirDenseElementsAttrGetBoolValue(MlirAttribute attr, intptr_t index);
int8_t mlirDenseElementsAttrGetInt8Value(MlirAttribute attr, intptr_t index);
uint8_t mlirDenseElementsAttrGetUInt8Value(MlirAttribute attr, intptr_t index);
int16_t mlirDenseElementsAttrGetInt16Value(MlirAttribute attr, intptr_t index);
uint16_t mlirDenseElementsAttrGetUInt16Value(MlirAttribute attr, intptr_t index);
int32_t mlirDenseElementsAttrGetInt32Value(MlirAttribute attr, intptr_t index);
uint32_t mlirDenseElementsAttrGetUInt32Value(MlirAttribute attr, intptr_t index);
int64_t mlirDenseElementsAttrGetInt64Value(MlirAttribute attr, intptr_t index);
uint64_t mlirDenseElementsAttrGetUInt64Value(MlirAttribute attr, intptr_t index);
uint64_t mlirDenseElementsAttrGetIndexValue(MlirAttribute attr, intptr_t index);
float mlirDenseElementsAttrGetFloatValue(MlirAttribute attr, intptr_t index);
double mlirDenseElementsAttrGetDoubleValue(MlirAttribute attr, intptr_t index);

// Whether all the elements are equal. Those that follow need that.
bool mlirDenseElementsAttrIsSplat(MlirAttribute attr);
MlirAttribute mlirDenseElementsAttrGetSplatValue(MlirAttribute attr);
int mlirDenseElementsAttrGetBoolSplatValue(MlirAttribute attr);
int8_t mlirDenseElementsAttrGetInt8SplatValue(MlirAttribute attr);
uint8_t mlirDenseElementsAttrGetUInt8SplatValue(MlirAttribute attr);
int32_t mlirDenseElementsAttrGetInt32SplatValue(MlirAttribute attr);
uint32_t mlirDenseElementsAttrGetUInt32SplatValue(MlirAttribute attr);
int64_t mlirDenseElementsAttrGetInt64SplatValue(MlirAttribute attr);
uint64_t mlirDenseElementsAttrGetUInt64SplatValue(MlirAttribute attr);
float mlirDenseElementsAttrGetFloatSplatValue(MlirAttribute attr);
double mlirDenseElementsAttrGetDoubleSplatValue(MlirAttribute attr);
MlirStringRef mlirDenseElementsAttrGetStringSplatValue(MlirAttribute attr);

// ---- Sparse elements ----

bool mlirAttributeIsASparseElements(MlirAttribute attr);
MlirTypeID mlirSparseElementsAttrGetTypeID(void);

// Both parts are dense elements: a row of i64 indices for each of a flat list of values.
MlirAttribute mlirSparseElementsAttribute(MlirType type, MlirAttribute indices,
                                          MlirAttribute values);
MlirAttribute mlirSparseElementsAttrGetIndices(MlirAttribute attr);
MlirAttribute mlirSparseElementsAttrGetValues(MlirAttribute attr);

// ---- Elements of any kind: dense, sparse, or in a resource ----

bool mlirAttributeIsAElements(MlirAttribute attr);
int64_t mlirElementsAttrGetNumElements(MlirAttribute attr);
bool mlirElementsAttrIsValidIndex(MlirAttribute attr, intptr_t rank, uint64_t *indices);

// Null for an index that is not valid, and for a resource.
MlirAttribute mlirElementsAttrGetValue(MlirAttribute attr, intptr_t rank, uint64_t *indices);

// ---- Dense arrays, such as `array<i32: 1, 2>` ----

MlirTypeID mlirDenseArrayAttrGetTypeID(void);
intptr_t mlirDenseArrayGetNumElements(MlirAttribute attr);
bool mlirAttributeIsADenseBoolArray(MlirAttribute attr);
MlirAttribute mlirDenseBoolArrayGet(MlirContext context, intptr_t count, const int *items);
bool mlirDenseBoolArrayGetElement(MlirAttribute attr, intptr_t index);

bool mlirAttributeIsADenseI8Array(MlirAttribute attr);
MlirAttribute mlirDenseI8ArrayGet(MlirContext context, intptr_t count, const int8_t *items);
int8_t mlirDenseI8ArrayGetElement(MlirAttribute attr, intptr_t index);

bool mlirAttributeIsADenseI16Array(MlirAttribute attr);
MlirAttribute mlirDenseI16ArrayGet(MlirContext context, intptr_t count, const int16_t *items);
int16_t mlirDenseI16ArrayGetElement(MlirAttribute attr, intptr_t index);

bool mlirAttributeIsADenseI32Array(MlirAttribute attr);
MlirAttribute mlirDenseI32ArrayGet(MlirContext context, intptr_t count, const int32_t *items);
int32_t mlirDenseI32ArrayGetElement(MlirAttribute attr, intptr_t index);

bool mlirAttributeIsADenseI64Array(MlirAttribute attr);
MlirAttribute mlirDenseI64ArrayGet(MlirContext context, intptr_t count, const int64_t *items);
int64_t mlirDenseI64ArrayGetElement(MlirAttribute attr, intptr_t index);

bool mlirAttributeIsADenseF32Array(MlirAttribute attr);
MlirAttribute mlirDenseF32ArrayGet(MlirContext context, intptr_t count, const float *items);
float mlirDenseF32ArrayGetElement(MlirAttribute attr, intptr_t index);

bool mlirAttributeIsADenseF64Array(MlirAttribute attr);
MlirAttribute mlirDenseF64ArrayGet(MlirContext context, intptr_t count, const double *items);
double mlirDenseF64ArrayGetElement(MlirAttribute attr, intptr_t index);

// ---- Elements in resources ----

bool mlirAttributeIsADenseResourceElements(MlirAttribute attr);
MlirStringRef mlirDenseResourceElementsAttrGetName(void);

// The bytes are not copied, and never written. They must last until the context is destroyed,
// when `deleter` is called if it is not null. A name that is taken gains a suffix.
MlirAttribute mlirUnmanagedDenseResourceElementsAttrGet(
    MlirType type, MlirStringRef name, void *bytes, size_t size, size_t alignment, bool writable,
    void (*deleter)(void *data, const void *bytes, size_t size, size_t alignment), void *data);

// These elements are copied, into one byte each.
MlirAttribute mlirUnmanagedDenseBoolResourceElementsAttrGet(MlirType type, MlirStringRef name,
                                                            intptr_t count, const int *elements);
bool mlirDenseBoolResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);

// These are not copied, and must outlive the context.
MlirAttribute mlirUnmanagedDenseInt8ResourceElementsAttrGet(MlirType type, MlirStringRef name,
                                                            intptr_t count, const int8_t *elements);
int8_t mlirDenseInt8ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirUnmanagedDenseUInt8ResourceElementsAttrGet(MlirType type, MlirStringRef name,
                                                             intptr_t count,
                                                             const uint8_t *elements);
uint8_t mlirDenseUInt8ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirUnmanagedDenseInt16ResourceElementsAttrGet(MlirType type, MlirStringRef name,
                                                             intptr_t count,
                                                             const int16_t *elements);
int16_t mlirDenseInt16ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirUnmanagedDenseUInt16ResourceElementsAttrGet(MlirType type, MlirStringRef name,
                                                              intptr_t count,
                                                              const uint16_t *elements);
uint16_t mlirDenseUInt16ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirUnmanagedDenseInt32ResourceElementsAttrGet(MlirType type, MlirStringRef name,
                                                             intptr_t count,
                                                             const int32_t *elements);
int32_t mlirDenseInt32ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirUnmanagedDenseUInt32ResourceElementsAttrGet(MlirType type, MlirStringRef name,
                                                              intptr_t count,
                                                              const uint32_t *elements);
uint32_t mlirDenseUInt32ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirUnmanagedDenseInt64ResourceElementsAttrGet(MlirType type, MlirStringRef name,
                                                             intptr_t count,
                                                             const int64_t *elements);
int64_t mlirDenseInt64ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirUnmanagedDenseUInt64ResourceElementsAttrGet(MlirType type, MlirStringRef name,
                                                              intptr_t count,
                                                              const uint64_t *elements);
uint64_t mlirDenseUInt64ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirUnmanagedDenseFloatResourceElementsAttrGet(MlirType type, MlirStringRef name,
                                                             intptr_t count, const float *elements);
float mlirDenseFloatResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirUnmanagedDenseDoubleResourceElementsAttrGet(MlirType type, MlirStringRef name,
                                                              intptr_t count,
                                                              const double *elements);
double mlirDenseDoubleResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);

#ifdef __cplusplus
}
#endif
#endif
