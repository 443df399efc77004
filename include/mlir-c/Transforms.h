// The passes that suit any dialect.
//
// The caller owns a new pass, which has its usual options, until it adds it to a manager. Every
// context knows every pass by name from the start, so the Register functions have nothing to do.
#ifndef MLIR_C_TRANSFORMS_H
#define MLIR_C_TRANSFORMS_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

void mlirRegisterTransformsPasses(void);
MlirPass mlirCreateTransformsCSE(void);
void mlirRegisterTransformsCSE(void);
MlirPass mlirCreateTransformsCanonicalizer(void);
void mlirRegisterTransformsCanonicalizer(void);
MlirPass mlirCreateTransformsControlFlowSink(void);
void mlirRegisterTransformsControlFlowSink(void);
MlirPass mlirCreateTransformsInliner(void);
void mlirRegisterTransformsInliner(void);
MlirPass mlirCreateTransformsLoopInvariantCodeMotion(void);
void mlirRegisterTransformsLoopInvariantCodeMotion(void);
MlirPass mlirCreateTransformsMem2Reg(void);
void mlirRegisterTransformsMem2Reg(void);
MlirPass mlirCreateTransformsPrintOpStats(void);
void mlirRegisterTransformsPrintOpStats(void);
MlirPass mlirCreateTransformsRemoveDeadValues(void);
void mlirRegisterTransformsRemoveDeadValues(void);
MlirPass mlirCreateTransformsSCCP(void);
void mlirRegisterTransformsSCCP(void);
MlirPass mlirCreateTransformsSROA(void);
void mlirRegisterTransformsSROA(void);
MlirPass mlirCreateTransformsStripDebugInfo(void);
void mlirRegisterTransformsStripDebugInfo(void);
MlirPass mlirCreateTransformsSymbolDCE(void);
void mlirRegisterTransformsSymbolDCE(void);
MlirPass mlirCreateTransformsSymbolPrivatize(void);
void mlirRegisterTransformsSymbolPrivatize(void);
MlirPass mlirCreateTransformsTopologicalSort(void);
void mlirRegisterTransformsTopologicalSort(void);
MlirPass mlirCreateTransformsViewOpGraph(void);
void mlirRegisterTransformsViewOpGraph(void);

#ifdef __cplusplus
}
#endif
#endif
