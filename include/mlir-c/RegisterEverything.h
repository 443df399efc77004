// All the dialects and passes at once.
#ifndef MLIR_C_REGISTEREVERYTHING_H
#define MLIR_C_REGISTEREVERYTHING_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

// Adds every dialect that comes with Dunlin.
void mlirRegisterAllDialects(MlirDialectRegistry registry);

// Dunlin has no translation to LLVM IR, so the context already has all that there are.
void mlirRegisterAllLLVMTranslations(MlirContext context);

// Every context knows every pass from the start, so there is nothing left for this to do.
void mlirRegisterAllPasses(void);

#ifdef __cplusplus
}
#endif
#endif
