// The irdl dialect.
#ifndef MLIR_C_DIALECT_IRDL_H
#define MLIR_C_DIALECT_IRDL_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

MlirDialectHandle mlirGetDialectHandle__irdl__(void);

// Adds the dialects that a module describes to its context, which must be otherwise idle. The
// caller keeps the module. On failure it reports why, and adds none.
MlirLogicalResult mlirLoadIRDLDialects(MlirModule module);

// From "single", "optional" or "variadic"; null from anything else.
MlirAttribute mlirIRDLVariadicityAttrGet(MlirContext context, MlirStringRef name);
MlirStringRef mlirIRDLVariadicityAttrGetName(void);

// A list of those.
MlirAttribute mlirIRDLVariadicityArrayAttrGet(MlirContext context, intptr_t count,
                                              const MlirAttribute *items);
MlirStringRef mlirIRDLVariadicityArrayAttrGetName(void);

#ifdef __cplusplus
}
#endif
#endif
