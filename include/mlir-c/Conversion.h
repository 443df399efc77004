// The passes from one dialect to another. The rules of Transforms.h hold.
#ifndef MLIR_C_CONVERSION_H
#define MLIR_C_CONVERSION_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

void mlirRegisterConversionPasses(void);
MlirPass mlirCreateConversionConvertArithToEmitC(void);
void mlirRegisterConversionConvertArithToEmitC(void);
MlirPass mlirCreateConversionConvertFuncToEmitC(void);
void mlirRegisterConversionConvertFuncToEmitC(void);
MlirPass mlirCreateConversionConvertMathToEmitC(void);
void mlirRegisterConversionConvertMathToEmitC(void);
MlirPass mlirCreateConversionConvertMemRefToEmitC(void);
void mlirRegisterConversionConvertMemRefToEmitC(void);
MlirPass mlirCreateConversionConvertToEmitC(void);
void mlirRegisterConversionConvertToEmitC(void);
MlirPass mlirCreateConversionLiftControlFlowToSCFPass(void);
void mlirRegisterConversionLiftControlFlowToSCFPass(void);
MlirPass mlirCreateConversionLowerAffinePass(void);
void mlirRegisterConversionLowerAffinePass(void);
MlirPass mlirCreateConversionReconcileUnrealizedCastsPass(void);
void mlirRegisterConversionReconcileUnrealizedCastsPass(void);
MlirPass mlirCreateConversionSCFToControlFlowPass(void);
void mlirRegisterConversionSCFToControlFlowPass(void);
MlirPass mlirCreateConversionSCFToEmitC(void);
void mlirRegisterConversionSCFToEmitC(void);

#ifdef __cplusplus
}
#endif
#endif
