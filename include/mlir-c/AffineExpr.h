// Affine expressions, which the context owns.
#ifndef MLIR_C_AFFINEEXPR_H
#define MLIR_C_AFFINEEXPR_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirAffineExpr {
  const void *ptr;
} MlirAffineExpr;
struct MlirAffineMap;

static inline bool mlirAffineExprIsNull(MlirAffineExpr handle) { return !handle.ptr; }

MlirContext mlirAffineExprGetContext(MlirAffineExpr expr);
bool mlirAffineExprEqual(MlirAffineExpr a, MlirAffineExpr b);

// ---- Leaves ----

MlirAffineExpr mlirAffineDimExprGet(MlirContext context, intptr_t position);
bool mlirAffineExprIsADim(MlirAffineExpr expr);
intptr_t mlirAffineDimExprGetPosition(MlirAffineExpr expr);
MlirAffineExpr mlirAffineSymbolExprGet(MlirContext context, intptr_t position);
bool mlirAffineExprIsASymbol(MlirAffineExpr expr);
intptr_t mlirAffineSymbolExprGetPosition(MlirAffineExpr expr);
MlirAffineExpr mlirAffineConstantExprGet(MlirContext context, int64_t value);
bool mlirAffineExprIsAConstant(MlirAffineExpr expr);
int64_t mlirAffineConstantExprGetValue(MlirAffineExpr expr);

// ---- Binary expressions. Building one simplifies it, so it may come out as another kind. ----

MlirAffineExpr mlirAffineAddExprGet(MlirAffineExpr left, MlirAffineExpr right);
bool mlirAffineExprIsAAdd(MlirAffineExpr expr);
MlirAffineExpr mlirAffineMulExprGet(MlirAffineExpr left, MlirAffineExpr right);
bool mlirAffineExprIsAMul(MlirAffineExpr expr);
MlirAffineExpr mlirAffineModExprGet(MlirAffineExpr left, MlirAffineExpr right);
bool mlirAffineExprIsAMod(MlirAffineExpr expr);
MlirAffineExpr mlirAffineFloorDivExprGet(MlirAffineExpr left, MlirAffineExpr right);
bool mlirAffineExprIsAFloorDiv(MlirAffineExpr expr);
MlirAffineExpr mlirAffineCeilDivExprGet(MlirAffineExpr left, MlirAffineExpr right);
bool mlirAffineExprIsACeilDiv(MlirAffineExpr expr);
bool mlirAffineExprIsABinary(MlirAffineExpr expr);
MlirAffineExpr mlirAffineBinaryOpExprGetLHS(MlirAffineExpr expr);
MlirAffineExpr mlirAffineBinaryOpExprGetRHS(MlirAffineExpr expr);

// ---- Any expression ----

// Whether it uses no dimension; whether it multiplies and divides only by constants.
bool mlirAffineExprIsSymbolicOrConstant(MlirAffineExpr expr);
bool mlirAffineExprIsPureAffine(MlirAffineExpr expr);
bool mlirAffineExprIsFunctionOfDim(MlirAffineExpr expr, intptr_t position);

// What is known to divide every value that it takes.
int64_t mlirAffineExprGetLargestKnownDivisor(MlirAffineExpr expr);
bool mlirAffineExprIsMultipleOf(MlirAffineExpr expr, int64_t factor);

// Puts the results of a map in place of the dimensions.
MlirAffineExpr mlirAffineExprCompose(MlirAffineExpr expr, struct MlirAffineMap map);

// These add `shift` to the positions from `first` up to `end`.
MlirAffineExpr mlirAffineExprShiftDims(MlirAffineExpr expr, uint32_t end, uint32_t shift,
                                       uint32_t first);
MlirAffineExpr mlirAffineExprShiftSymbols(MlirAffineExpr expr, uint32_t end, uint32_t shift,
                                          uint32_t first);

// Gathers like terms and cancels common factors.
MlirAffineExpr mlirSimplifyAffineExpr(MlirAffineExpr expr, uint32_t dims, uint32_t symbols);

// To a callback; or, with a newline, to standard error.
void mlirAffineExprPrint(MlirAffineExpr expr, MlirStringCallback callback, void *data);
void mlirAffineExprDump(MlirAffineExpr expr);

#ifdef __cplusplus
}
#endif
#endif
