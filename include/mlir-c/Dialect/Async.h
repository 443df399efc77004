// The async dialect.
#ifndef MLIR_C_DIALECT_ASYNC_H
#define MLIR_C_DIALECT_ASYNC_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

MlirDialectHandle mlirGetDialectHandle__async__(void);

#ifdef __cplusplus
}
#endif
#endif
