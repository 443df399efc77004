// Integer sets, which the context owns. Their inputs are dimensions, then symbols.
#ifndef MLIR_C_INTEGERSET_H
#define MLIR_C_INTEGERSET_H

#include "mlir-c/AffineExpr.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirIntegerSet {
  const void *ptr;
} MlirIntegerSet;

static inline bool mlirIntegerSetIsNull(MlirIntegerSet handle) { return !handle.ptr; }

// Each constraint is `== 0` where `equalities` says so, and `>= 0` elsewhere.
MlirIntegerSet mlirIntegerSetGet(MlirContext context, intptr_t dims, intptr_t symbols,
                                 intptr_t count, const MlirAffineExpr *constraints,
                                 const bool *equalities);

// The set `1 == 0`, and a test for just that form.
MlirIntegerSet mlirIntegerSetEmptyGet(MlirContext context, intptr_t dims, intptr_t symbols);
bool mlirIntegerSetIsCanonicalEmpty(MlirIntegerSet set);

// With an expression in place of each dimension and each symbol, and new numbers of them.
MlirIntegerSet mlirIntegerSetReplaceGet(MlirIntegerSet set, const MlirAffineExpr *for_dims,
                                        const MlirAffineExpr *for_symbols, intptr_t dims,
                                        intptr_t symbols);
MlirContext mlirIntegerSetGetContext(MlirIntegerSet set);
bool mlirIntegerSetEqual(MlirIntegerSet a, MlirIntegerSet b);
intptr_t mlirIntegerSetGetNumDims(MlirIntegerSet set);
intptr_t mlirIntegerSetGetNumSymbols(MlirIntegerSet set);
intptr_t mlirIntegerSetGetNumInputs(MlirIntegerSet set);
intptr_t mlirIntegerSetGetNumConstraints(MlirIntegerSet set);
MlirAffineExpr mlirIntegerSetGetConstraint(MlirIntegerSet set, intptr_t index);
bool mlirIntegerSetIsConstraintEq(MlirIntegerSet set, intptr_t index);
intptr_t mlirIntegerSetGetNumEqualities(MlirIntegerSet set);
intptr_t mlirIntegerSetGetNumInequalities(MlirIntegerSet set);

// To a callback; or, with a newline, to standard error.
void mlirIntegerSetPrint(MlirIntegerSet set, MlirStringCallback callback, void *data);
void mlirIntegerSetDump(MlirIntegerSet set);

#ifdef __cplusplus
}
#endif
#endif
