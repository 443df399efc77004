// The builtin types.
//
// Each kind has a test (IsA), an identifier (GetTypeID) and upstream's name for it (GetName). What
// reads one needs its test to hold. Constructors copy their arrays and strings, and the context
// owns what they make. Those that end in Checked report a fault at a location, and then give null.
#ifndef MLIR_C_BUILTINTYPES_H
#define MLIR_C_BUILTINTYPES_H

#include "mlir-c/AffineMap.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Integers ----

bool mlirTypeIsAInteger(MlirType type);
MlirTypeID mlirIntegerTypeGetTypeID(void);
MlirStringRef mlirIntegerTypeGetName(void);

// Signless, signed and unsigned.
MlirType mlirIntegerTypeGet(MlirContext context, unsigned width);
MlirType mlirIntegerTypeSignedGet(MlirContext context, unsigned width);
MlirType mlirIntegerTypeUnsignedGet(MlirContext context, unsigned width);
unsigned mlirIntegerTypeGetWidth(MlirType type);
bool mlirIntegerTypeIsSignless(MlirType type);
bool mlirIntegerTypeIsSigned(MlirType type);
bool mlirIntegerTypeIsUnsigned(MlirType type);

bool mlirTypeIsAIndex(MlirType type);
MlirTypeID mlirIndexTypeGetTypeID(void);
MlirStringRef mlirIndexTypeGetName(void);
MlirType mlirIndexTypeGet(MlirContext context);

// ---- Floats ----

bool mlirTypeIsAFloat(MlirType type);
unsigned mlirFloatTypeGetWidth(MlirType type);

bool mlirTypeIsAFloat4E2M1FN(MlirType type);
MlirTypeID mlirFloat4E2M1FNTypeGetTypeID(void);
MlirStringRef mlirFloat4E2M1FNTypeGetName(void);
MlirType mlirFloat4E2M1FNTypeGet(MlirContext context);

bool mlirTypeIsAFloat6E2M3FN(MlirType type);
MlirTypeID mlirFloat6E2M3FNTypeGetTypeID(void);
MlirStringRef mlirFloat6E2M3FNTypeGetName(void);
MlirType mlirFloat6E2M3FNTypeGet(MlirContext context);

bool mlirTypeIsAFloat6E3M2FN(MlirType type);
MlirTypeID mlirFloat6E3M2FNTypeGetTypeID(void);
MlirStringRef mlirFloat6E3M2FNTypeGetName(void);
MlirType mlirFloat6E3M2FNTypeGet(MlirContext context);

bool mlirTypeIsAFloat8E5M2(MlirType type);
MlirTypeID mlirFloat8E5M2TypeGetTypeID(void);
MlirStringRef mlirFloat8E5M2TypeGetName(void);
MlirType mlirFloat8E5M2TypeGet(MlirContext context);

bool mlirTypeIsAFloat8E4M3(MlirType type);
MlirTypeID mlirFloat8E4M3TypeGetTypeID(void);
MlirStringRef mlirFloat8E4M3TypeGetName(void);
MlirType mlirFloat8E4M3TypeGet(MlirContext context);

bool mlirTypeIsAFloat8E4M3FN(MlirType type);
MlirTypeID mlirFloat8E4M3FNTypeGetTypeID(void);
MlirStringRef mlirFloat8E4M3FNTypeGetName(void);
MlirType mlirFloat8E4M3FNTypeGet(MlirContext context);

bool mlirTypeIsAFloat8E5M2FNUZ(MlirType type);
MlirTypeID mlirFloat8E5M2FNUZTypeGetTypeID(void);
MlirStringRef mlirFloat8E5M2FNUZTypeGetName(void);
MlirType mlirFloat8E5M2FNUZTypeGet(MlirContext context);

bool mlirTypeIsAFloat8E4M3FNUZ(MlirType type);
MlirTypeID mlirFloat8E4M3FNUZTypeGetTypeID(void);
MlirStringRef mlirFloat8E4M3FNUZTypeGetName(void);
MlirType mlirFloat8E4M3FNUZTypeGet(MlirContext context);

bool mlirTypeIsAFloat8E4M3B11FNUZ(MlirType type);
MlirTypeID mlirFloat8E4M3B11FNUZTypeGetTypeID(void);
MlirStringRef mlirFloat8E4M3B11FNUZTypeGetName(void);
MlirType mlirFloat8E4M3B11FNUZTypeGet(MlirContext context);

bool mlirTypeIsAFloat8E3M4(MlirType type);
MlirTypeID mlirFloat8E3M4TypeGetTypeID(void);
MlirStringRef mlirFloat8E3M4TypeGetName(void);
MlirType mlirFloat8E3M4TypeGet(MlirContext context);

bool mlirTypeIsAFloat8E8M0FNU(MlirType type);
MlirTypeID mlirFloat8E8M0FNUTypeGetTypeID(void);
MlirStringRef mlirFloat8E8M0FNUTypeGetName(void);
MlirType mlirFloat8E8M0FNUTypeGet(MlirContext context);

bool mlirTypeIsABF16(MlirType type);
MlirTypeID mlirBFloat16TypeGetTypeID(void);
MlirStringRef mlirBF16TypeGetName(void);
MlirType mlirBF16TypeGet(MlirContext context);

bool mlirTypeIsAF16(MlirType type);
MlirTypeID mlirFloat16TypeGetTypeID(void);
MlirStringRef mlirF16TypeGetName(void);
MlirType mlirF16TypeGet(MlirContext context);

bool mlirTypeIsATF32(MlirType type);
MlirTypeID mlirFloatTF32TypeGetTypeID(void);
MlirStringRef mlirTF32TypeGetName(void);
MlirType mlirTF32TypeGet(MlirContext context);

bool mlirTypeIsAF32(MlirType type);
MlirTypeID mlirFloat32TypeGetTypeID(void);
MlirStringRef mlirF32TypeGetName(void);
MlirType mlirF32TypeGet(MlirContext context);

bool mlirTypeIsAF64(MlirType type);
MlirTypeID mlirFloat64TypeGetTypeID(void);
MlirStringRef mlirF64TypeGetName(void);
MlirType mlirF64TypeGet(MlirContext context);

// ---- Other simple types ----

bool mlirTypeIsANone(MlirType type);
MlirTypeID mlirNoneTypeGetTypeID(void);
MlirStringRef mlirNoneTypeGetName(void);
MlirType mlirNoneTypeGet(MlirContext context);

bool mlirTypeIsAComplex(MlirType type);
MlirTypeID mlirComplexTypeGetTypeID(void);
MlirStringRef mlirComplexTypeGetName(void);
MlirType mlirComplexTypeGet(MlirType element);
MlirType mlirComplexTypeGetElementType(MlirType type);

bool mlirTypeIsATuple(MlirType type);
MlirTypeID mlirTupleTypeGetTypeID(void);
MlirStringRef mlirTupleTypeGetName(void);
MlirType mlirTupleTypeGet(MlirContext context, intptr_t count, const MlirType *members);
intptr_t mlirTupleTypeGetNumTypes(MlirType type);
MlirType mlirTupleTypeGetType(MlirType type, intptr_t index);

bool mlirTypeIsAFunction(MlirType type);
MlirTypeID mlirFunctionTypeGetTypeID(void);
MlirStringRef mlirFunctionTypeGetName(void);
MlirType mlirFunctionTypeGet(MlirContext context, intptr_t input_count, const MlirType *inputs,
                             intptr_t result_count, const MlirType *results);
intptr_t mlirFunctionTypeGetNumInputs(MlirType type);
intptr_t mlirFunctionTypeGetNumResults(MlirType type);
MlirType mlirFunctionTypeGetInput(MlirType type, intptr_t index);
MlirType mlirFunctionTypeGetResult(MlirType type, intptr_t index);

// A type of an unknown dialect, kept as text.
bool mlirTypeIsAOpaque(MlirType type);
MlirTypeID mlirOpaqueTypeGetTypeID(void);
MlirStringRef mlirOpaqueTypeGetName(void);
MlirType mlirOpaqueTypeGet(MlirContext context, MlirStringRef dialect, MlirStringRef body);
MlirStringRef mlirOpaqueTypeGetDialectNamespace(MlirType type);
MlirStringRef mlirOpaqueTypeGetData(MlirType type);

// ---- What vectors, tensors and memrefs have in common ----

bool mlirTypeIsAShaped(MlirType type);
MlirType mlirShapedTypeGetElementType(MlirType type);
bool mlirShapedTypeHasRank(MlirType type);
bool mlirShapedTypeHasStaticShape(MlirType type);

// These need a rank.
int64_t mlirShapedTypeGetRank(MlirType type);
int64_t mlirShapedTypeGetDimSize(MlirType type, intptr_t dimension);
bool mlirShapedTypeIsDynamicDim(MlirType type, intptr_t dimension);
bool mlirShapedTypeIsStaticDim(MlirType type, intptr_t dimension);

// The number that stands for `?`, and tests for it.
int64_t mlirShapedTypeGetDynamicSize(void);
bool mlirShapedTypeIsDynamicSize(int64_t size);
bool mlirShapedTypeIsStaticSize(int64_t size);
int64_t mlirShapedTypeGetDynamicStrideOrOffset(void);
bool mlirShapedTypeIsDynamicStrideOrOffset(int64_t number);
bool mlirShapedTypeIsStaticStrideOrOffset(int64_t number);

// ---- Vectors. `scalable` has a flag for each size. ----

bool mlirTypeIsAVector(MlirType type);
MlirTypeID mlirVectorTypeGetTypeID(void);
MlirStringRef mlirVectorTypeGetName(void);
MlirType mlirVectorTypeGet(intptr_t rank, const int64_t *shape, MlirType element);
MlirType mlirVectorTypeGetChecked(MlirLocation location, intptr_t rank, const int64_t *shape,
                                  MlirType element);
MlirType mlirVectorTypeGetScalable(intptr_t rank, const int64_t *shape, const bool *scalable,
                                   MlirType element);
MlirType mlirVectorTypeGetScalableChecked(MlirLocation location, intptr_t rank,
                                          const int64_t *shape, const bool *scalable,
                                          MlirType element);
bool mlirVectorTypeIsScalable(MlirType type);
bool mlirVectorTypeIsDimScalable(MlirType type, intptr_t dimension);

// ---- Tensors. An encoding may be null. ----

bool mlirTypeIsATensor(MlirType type);

bool mlirTypeIsARankedTensor(MlirType type);
MlirTypeID mlirRankedTensorTypeGetTypeID(void);
MlirStringRef mlirRankedTensorTypeGetName(void);
MlirType mlirRankedTensorTypeGet(intptr_t rank, const int64_t *shape, MlirType element,
                                 MlirAttribute encoding);
MlirType mlirRankedTensorTypeGetChecked(MlirLocation location, intptr_t rank, const int64_t *shape,
                                        MlirType element, MlirAttribute encoding);
MlirAttribute mlirRankedTensorTypeGetEncoding(MlirType type);

bool mlirTypeIsAUnrankedTensor(MlirType type);
MlirTypeID mlirUnrankedTensorTypeGetTypeID(void);
MlirStringRef mlirUnrankedTensorTypeGetName(void);
MlirType mlirUnrankedTensorTypeGet(MlirType element);
MlirType mlirUnrankedTensorTypeGetChecked(MlirLocation location, MlirType element);

// ---- Memrefs. A null layout is the identity, and a null space is the default. ----

bool mlirTypeIsAMemRef(MlirType type);
MlirTypeID mlirMemRefTypeGetTypeID(void);
MlirStringRef mlirMemRefTypeGetName(void);
MlirType mlirMemRefTypeGet(MlirType element, intptr_t rank, const int64_t *shape,
                           MlirAttribute layout, MlirAttribute space);
MlirType mlirMemRefTypeGetChecked(MlirLocation location, MlirType element, intptr_t rank,
                                  const int64_t *shape, MlirAttribute layout, MlirAttribute space);
MlirType mlirMemRefTypeContiguousGet(MlirType element, intptr_t rank, const int64_t *shape,
                                     MlirAttribute space);
MlirType mlirMemRefTypeContiguousGetChecked(MlirLocation location, MlirType element, intptr_t rank,
                                            const int64_t *shape, MlirAttribute space);
MlirAttribute mlirMemRefTypeGetMemorySpace(MlirType type);

// Never null.
MlirAttribute mlirMemRefTypeGetLayout(MlirType type);

// The layout as a map, with a symbol for each offset or stride that is dynamic.
MlirAffineMap mlirMemRefTypeGetAffineMap(MlirType type);

// `strides` needs room for one for each size. Fails if the layout has no strides.
MlirLogicalResult mlirMemRefTypeGetStridesAndOffset(MlirType type, int64_t *strides,
                                                    int64_t *offset);

bool mlirTypeIsAUnrankedMemRef(MlirType type);
MlirTypeID mlirUnrankedMemRefTypeGetTypeID(void);
MlirStringRef mlirUnrankedMemRefTypeGetName(void);
MlirType mlirUnrankedMemRefTypeGet(MlirType element, MlirAttribute space);
MlirType mlirUnrankedMemRefTypeGetChecked(MlirLocation location, MlirType element,
                                          MlirAttribute space);
MlirAttribute mlirUnrankedMemrefGetMemorySpace(MlirType type);

#ifdef __cplusplus
}
#endif
#endif
