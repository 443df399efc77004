// The func dialect.
#ifndef MLIR_C_DIALECT_FUNC_H
#define MLIR_C_DIALECT_FUNC_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

MlirDialectHandle mlirGetDialectHandle__func__(void);

// These set an attribute of one argument or result of a func.func.
void mlirFuncSetArgAttr(MlirOperation op, intptr_t index, MlirStringRef name, MlirAttribute attr);
void mlirFuncSetResultAttr(MlirOperation op, intptr_t index, MlirStringRef name,
                           MlirAttribute attr);

#ifdef __cplusplus
}
#endif
#endif
