// Asking what an op implements, and what the types of its results would be.
#ifndef MLIR_C_INTERFACES_H
#define MLIR_C_INTERFACES_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

// The arrays that these are given last only for the call. `shape` is null without a rank.
typedef void (*MlirTypesCallback)(intptr_t count, MlirType *types, void *data);
typedef void (*MlirShapedTypeComponentsCallback)(bool ranked, intptr_t rank, const int64_t *shape,
                                                 MlirType element, MlirAttribute encoding,
                                                 void *data);

// Ops whose results' types follow from their other parts.
MlirTypeID mlirInferTypeOpInterfaceTypeID(void);

// Ops that declare how their results are shaped. As upstream, none in Dunlin's dialects does.
MlirTypeID mlirInferShapedTypeOpInterfaceTypeID(void);
bool mlirOperationImplementsInterface(MlirOperation op, MlirTypeID interface);
bool mlirOperationImplementsInterfaceStatic(MlirStringRef name, MlirContext context,
                                            MlirTypeID interface);

// Calls back with the types that an op of these parts would have, or fails. `attributes` is a
// dictionary or null, and holds the inherent ones too, so `properties` is not read. The caller
// keeps the regions.
MlirLogicalResult mlirInferTypeOpInterfaceInferReturnTypes(
    MlirStringRef name, MlirContext context, MlirLocation location, intptr_t operand_count,
    MlirValue *operands, MlirAttribute attributes, void *properties, intptr_t region_count,
    MlirRegion *regions, MlirTypesCallback callback, void *data);

// The same, with one call for each result. It fails unless they are all shaped.
MlirLogicalResult mlirInferShapedTypeOpInterfaceInferReturnTypes(
    MlirStringRef name, MlirContext context, MlirLocation location, intptr_t operand_count,
    MlirValue *operands, MlirAttribute attributes, void *properties, intptr_t region_count,
    MlirRegion *regions, MlirShapedTypeComponentsCallback callback, void *data);

#ifdef __cplusplus
}
#endif
#endif
