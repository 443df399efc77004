// AffineMap.h.
#include "dunlin/ir/affine.h"
#include "mlir-c/AffineMap.h"
#include "mlir-c/handles.h"

// ---- Making maps ----

MlirAffineMap mlirAffineMapGet(MlirContext context, intptr_t dims, intptr_t symbols, intptr_t count,
                               MlirAffineExpr *results) {
  return (MlirAffineMap){dun_affine_map(context.ptr, dims, symbols, as_terms(results, count))};
}
MlirAffineMap mlirAffineMapZeroResultGet(MlirContext context, intptr_t dims, intptr_t symbols) {
  return mlirAffineMapGet(context, dims, symbols, 0, NULL);
}
MlirAffineMap mlirAffineMapEmptyGet(MlirContext context) {
  return mlirAffineMapZeroResultGet(context, 0, 0);
}
MlirAffineMap mlirAffineMapConstantGet(MlirContext context, int64_t value) {
  return (MlirAffineMap){dun_constant_map(context.ptr, value)};
}
MlirAffineMap mlirAffineMapMultiDimIdentityGet(MlirContext context, intptr_t dims) {
  return (MlirAffineMap){dun_identity_map(context.ptr, dims)};
}
MlirAffineMap mlirAffineMapMinorIdentityGet(MlirContext context, intptr_t dims, intptr_t results) {
  return (MlirAffineMap){dun_minor_identity_map(context.ptr, dims, results)};
}

MlirAffineMap mlirAffineMapPermutationGet(MlirContext context, intptr_t count, unsigned *order) {
  DunTermVector results = {0};
  size_t dims = 0;
  for (intptr_t i = 0; i < count; i++) {
    DUN_PUSH(&results, dun_affine_dim(context.ptr, order[i]));
    dims = DUN_MAX(dims, (size_t)order[i] + 1);
  }
  MlirAffineMap map = {dun_affine_map(context.ptr, dims, 0, DUN_TERMS_OF(results))};
  dun_free(results.items);
  return map;
}

// ---- Reading maps ----

MlirContext mlirAffineMapGetContext(MlirAffineMap map) { return context_of(map.ptr); }
bool mlirAffineMapEqual(MlirAffineMap a, MlirAffineMap b) { return a.ptr == b.ptr; }
intptr_t mlirAffineMapGetNumDims(MlirAffineMap map) { return (intptr_t)dun_dim_count(map.ptr); }
intptr_t mlirAffineMapGetNumSymbols(MlirAffineMap map) {
  return (intptr_t)dun_symbol_count(map.ptr);
}
intptr_t mlirAffineMapGetNumInputs(MlirAffineMap map) { return (intptr_t)dun_input_count(map.ptr); }
intptr_t mlirAffineMapGetNumResults(MlirAffineMap map) { return as_term(map.ptr)->count; }
MlirAffineExpr mlirAffineMapGetResult(MlirAffineMap map, intptr_t index) {
  return (MlirAffineExpr){dun_child(map.ptr, index)};
}

bool mlirAffineMapIsEmpty(MlirAffineMap map) {
  return !dun_input_count(map.ptr) && !as_term(map.ptr)->count;
}
bool mlirAffineMapIsIdentity(MlirAffineMap map) { return dun_is_identity_map(map.ptr); }
bool mlirAffineMapIsMinorIdentity(MlirAffineMap map) { return dun_is_minor_identity_map(map.ptr); }
bool mlirAffineMapIsPermutation(MlirAffineMap map) { return dun_is_permutation(map.ptr); }
bool mlirAffineMapIsProjectedPermutation(MlirAffineMap map) {
  return dun_is_projected_permutation(map.ptr);
}
bool mlirAffineMapIsSingleConstant(MlirAffineMap map) {
  return dun_is_constant_map(map.ptr, &(int64_t){0});
}
int64_t mlirAffineMapGetSingleConstantResult(MlirAffineMap map) {
  return dun_affine_number(dun_child(map.ptr, 0));
}

// ---- Maps from maps ----

static MlirAffineMap with_results(DunAttr map, DunTerms results) {
  return (MlirAffineMap){dun_affine_like(map, dun_dim_count(map), dun_symbol_count(map), results)};
}

MlirAffineMap mlirAffineMapGetSubMap(MlirAffineMap map, intptr_t count, intptr_t *indices) {
  DunTermVector results = {0};
  for (intptr_t i = 0; i < count; i++)
    DUN_PUSH(&results, dun_child(map.ptr, indices[i]));
  map = with_results(map.ptr, DUN_TERMS_OF(results));
  dun_free(results.items);
  return map;
}

static MlirAffineMap with_results_at_one_end(DunAttr map, intptr_t count, bool last) {
  size_t kept = DUN_MIN((size_t)count, map->count);
  return count ? with_results(
                     map, dun_terms(dun_children(map).items + (last ? map->count - kept : 0), kept))
               : (MlirAffineMap){NULL};
}

MlirAffineMap mlirAffineMapGetMajorSubMap(MlirAffineMap map, intptr_t count) {
  return with_results_at_one_end(map.ptr, count, false);
}
MlirAffineMap mlirAffineMapGetMinorSubMap(MlirAffineMap map, intptr_t count) {
  return with_results_at_one_end(map.ptr, count, true);
}

MlirAffineMap mlirAffineMapReplace(MlirAffineMap map, MlirAffineExpr part,
                                   MlirAffineExpr replacement, intptr_t dims, intptr_t symbols) {
  return (MlirAffineMap){
      dun_with_inputs(dun_affine_replace(map.ptr, part.ptr, replacement.ptr), dims, symbols)};
}

void mlirAffineMapCompressUnusedSymbols(MlirAffineMap *maps, intptr_t count, void *data,
                                        void (*callback)(void *data, intptr_t index,
                                                         MlirAffineMap map)) {
  size_t symbols = 0, kept = 0;
  for (intptr_t i = 0; i < count; i++)
    symbols = DUN_MAX(symbols, dun_symbol_count(maps[i].ptr));
  DunAffine *renamed = dun_allocate_zeroed(symbols + 1, sizeof *renamed);
  for (intptr_t i = 0; i < count; i++) {
    DunAttr map = maps[i].ptr;
    bool *used = dun_allocate_zeroed(dun_input_count(map) + 1, sizeof *used);
    dun_mark_used_inputs(map, used);
    for (size_t j = 0; j < dun_symbol_count(map); j++)
      if (used[dun_dim_count(map) + j])
        renamed[j] = dun_affine_symbol(map->context, j);
    dun_free(used);
  }
  for (size_t j = 0; j < symbols; j++)
    if (renamed[j])
      renamed[j] = dun_affine_symbol(renamed[j]->context, kept++);
  for (intptr_t i = 0; i < count; i++) {
    DunAttr map = dun_affine_substitute(maps[i].ptr, DUN_NO_TERMS, dun_terms(renamed, symbols));
    callback(data, i, (MlirAffineMap){dun_with_inputs(map, dun_dim_count(map), kept)});
  }
  dun_free(renamed);
}
