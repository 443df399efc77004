// The emitc dialect.
#ifndef MLIR_C_DIALECT_EMITC_H
#define MLIR_C_DIALECT_EMITC_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

// It has 64 bits, which C before C23 can say only through an extension.
#ifdef __cplusplus
enum MlirEmitCCmpPredicate : uint64_t {
#else
enum __attribute__((mode(DI))) MlirEmitCCmpPredicate {
#endif
  MLIR_EMITC_CMP_PREDICATE_EQ,
  MLIR_EMITC_CMP_PREDICATE_NE,
  MLIR_EMITC_CMP_PREDICATE_LT,
  MLIR_EMITC_CMP_PREDICATE_LE,
  MLIR_EMITC_CMP_PREDICATE_GT,
  MLIR_EMITC_CMP_PREDICATE_GE,
  MLIR_EMITC_CMP_PREDICATE_THREE_WAY,
};

MlirDialectHandle mlirGetDialectHandle__emitc__(void);

// ---- Types ----

bool mlirTypeIsAEmitCArrayType(MlirType type);
MlirTypeID mlirEmitCArrayTypeGetTypeID(void);
MlirStringRef mlirEmitCArrayTypeGetName(void);
MlirType mlirEmitCArrayTypeGet(intptr_t rank, int64_t *shape, MlirType element);

bool mlirTypeIsAEmitCLValueType(MlirType type);
MlirTypeID mlirEmitCLValueTypeGetTypeID(void);
MlirStringRef mlirEmitCLValueTypeGetName(void);
MlirType mlirEmitCLValueTypeGet(MlirType held);

bool mlirTypeIsAEmitCPointerType(MlirType type);
MlirTypeID mlirEmitCPointerTypeGetTypeID(void);
MlirStringRef mlirEmitCPointerTypeGetName(void);
MlirType mlirEmitCPointerTypeGet(MlirType pointee);

bool mlirTypeIsAEmitCOpaqueType(MlirType type);
MlirTypeID mlirEmitCOpaqueTypeGetTypeID(void);
MlirStringRef mlirEmitCOpaqueTypeGetName(void);
MlirType mlirEmitCOpaqueTypeGet(MlirContext context, MlirStringRef spelling);

bool mlirTypeIsAEmitCPtrDiffTType(MlirType type);
MlirTypeID mlirEmitCPtrDiffTTypeGetTypeID(void);
MlirStringRef mlirEmitCPtrDiffTTypeGetName(void);
MlirType mlirEmitCPtrDiffTTypeGet(MlirContext context);

bool mlirTypeIsAEmitCSignedSizeTType(MlirType type);
MlirTypeID mlirEmitCSignedSizeTTypeGetTypeID(void);
MlirStringRef mlirEmitCSignedSizeTTypeGetName(void);
MlirType mlirEmitCSignedSizeTTypeGet(MlirContext context);

bool mlirTypeIsAEmitCSizeTType(MlirType type);
MlirTypeID mlirEmitCSizeTTypeGetTypeID(void);
MlirStringRef mlirEmitCSizeTTypeGetName(void);
MlirType mlirEmitCSizeTTypeGet(MlirContext context);

// ---- Attributes ----

// A predicate is an integer of the type i64.
bool mlirAttributeIsAEmitCCmpPredicate(MlirAttribute attr);
MlirTypeID mlirEmitCCmpPredicateAttrGetTypeID(void);
MlirStringRef mlirEmitCCmpPredicateAttrGetName(void);
MlirAttribute mlirEmitCCmpPredicateAttrGet(MlirContext context,
                                           enum MlirEmitCCmpPredicate predicate);
enum MlirEmitCCmpPredicate mlirEmitCCmpPredicateAttrGetValue(MlirAttribute attr);
bool mlirAttributeIsAEmitCOpaque(MlirAttribute attr);
MlirTypeID mlirEmitCOpaqueAttrGetTypeID(void);
MlirStringRef mlirEmitCOpaqueAttrGetName(void);
MlirAttribute mlirEmitCOpaqueAttrGet(MlirContext context, MlirStringRef text);
MlirStringRef mlirEmitCOpaqueAttrGetValue(MlirAttribute attr);

// ---- Passes, as in Transforms.h ----

void mlirRegisterEmitCPasses(void);
MlirPass mlirCreateEmitCFormExpressionsPass(void);
void mlirRegisterEmitCFormExpressionsPass(void);

#ifdef __cplusplus
}
#endif
#endif
