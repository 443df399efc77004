// The arith dialect.
#ifndef MLIR_C_DIALECT_ARITH_H
#define MLIR_C_DIALECT_ARITH_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

MlirDialectHandle mlirGetDialectHandle__arith__(void);

// Its passes, as in Transforms.h.
void mlirRegisterArithPasses(void);
MlirPass mlirCreateArithArithExpandOpsPass(void);
void mlirRegisterArithArithExpandOpsPass(void);

#ifdef __cplusplus
}
#endif
#endif
