// Affine maps, which the context owns. Their inputs are dimensions, then symbols.
#ifndef MLIR_C_AFFINEMAP_H
#define MLIR_C_AFFINEMAP_H

#include "mlir-c/AffineExpr.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirAffineMap {
  const void *ptr;
} MlirAffineMap;

static inline bool mlirAffineMapIsNull(MlirAffineMap handle) { return !handle.ptr; }

// ---- Making maps ----

MlirAffineMap mlirAffineMapGet(MlirContext context, intptr_t dims, intptr_t symbols, intptr_t count,
                               MlirAffineExpr *results);
MlirAffineMap mlirAffineMapZeroResultGet(MlirContext context, intptr_t dims, intptr_t symbols);

// `() -> ()`, and `() -> (value)`.
MlirAffineMap mlirAffineMapEmptyGet(MlirContext context);
MlirAffineMap mlirAffineMapConstantGet(MlirContext context, int64_t value);

// The results are all the dimensions, the last few, or all in the order given.
MlirAffineMap mlirAffineMapMultiDimIdentityGet(MlirContext context, intptr_t dims);
MlirAffineMap mlirAffineMapMinorIdentityGet(MlirContext context, intptr_t dims, intptr_t results);
MlirAffineMap mlirAffineMapPermutationGet(MlirContext context, intptr_t count, unsigned *order);

// ---- Reading maps ----

MlirContext mlirAffineMapGetContext(MlirAffineMap map);
bool mlirAffineMapEqual(MlirAffineMap a, MlirAffineMap b);
intptr_t mlirAffineMapGetNumDims(MlirAffineMap map);
intptr_t mlirAffineMapGetNumSymbols(MlirAffineMap map);
intptr_t mlirAffineMapGetNumInputs(MlirAffineMap map);
intptr_t mlirAffineMapGetNumResults(MlirAffineMap map);
MlirAffineExpr mlirAffineMapGetResult(MlirAffineMap map, intptr_t index);
bool mlirAffineMapIsEmpty(MlirAffineMap map);
bool mlirAffineMapIsIdentity(MlirAffineMap map);
bool mlirAffineMapIsMinorIdentity(MlirAffineMap map);
bool mlirAffineMapIsPermutation(MlirAffineMap map);

// Whether it has no symbols, and its results are different dimensions.
bool mlirAffineMapIsProjectedPermutation(MlirAffineMap map);

// Whether its one result is a constant; and that constant.
bool mlirAffineMapIsSingleConstant(MlirAffineMap map);
int64_t mlirAffineMapGetSingleConstantResult(MlirAffineMap map);

// ---- Maps from maps ----

// The same inputs, with the results listed.
MlirAffineMap mlirAffineMapGetSubMap(MlirAffineMap map, intptr_t count, intptr_t *indices);

// With at most that many of the first results, or of the last; null for none.
MlirAffineMap mlirAffineMapGetMajorSubMap(MlirAffineMap map, intptr_t count);
MlirAffineMap mlirAffineMapGetMinorSubMap(MlirAffineMap map, intptr_t count);

// With one expression in place of another, and these numbers of inputs.
MlirAffineMap mlirAffineMapReplace(MlirAffineMap map, MlirAffineExpr part,
                                   MlirAffineExpr replacement, intptr_t dims, intptr_t symbols);

// Drops the symbols that none of the maps uses, and calls back with each new map and its index.
void mlirAffineMapCompressUnusedSymbols(MlirAffineMap *maps, intptr_t count, void *data,
                                        void (*callback)(void *data, intptr_t index,
                                                         MlirAffineMap map));

// To a callback; or, with a newline, to standard error.
void mlirAffineMapPrint(MlirAffineMap map, MlirStringCallback callback, void *data);
void mlirAffineMapDump(MlirAffineMap map);

#ifdef __cplusplus
}
#endif
#endif
