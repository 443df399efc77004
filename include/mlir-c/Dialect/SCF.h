// The scf dialect.
#ifndef MLIR_C_DIALECT_SCF_H
#define MLIR_C_DIALECT_SCF_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

MlirDialectHandle mlirGetDialectHandle__scf__(void);

// Its passes, as in Transforms.h.
void mlirRegisterSCFPasses(void);
MlirPass mlirCreateSCFSCFForToWhileLoop(void);
void mlirRegisterSCFSCFForToWhileLoop(void);
MlirPass mlirCreateSCFSCFForallToForLoop(void);
void mlirRegisterSCFSCFForallToForLoop(void);

#ifdef __cplusplus
}
#endif
#endif
