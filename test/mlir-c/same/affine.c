// AffineExpr.h, AffineMap.h and IntegerSet.h.
#include "show.h"

static MlirAffineMap map_of(const char *text) { return mlirAffineMapAttrGetValue(attr(text)); }

static void describe_expr(MlirAffineExpr e) {
  mlirAffineExprDump(e);
  printf("%d%d%d%d%d %d%d%d %lld\n", mlirAffineExprIsAAdd(e), mlirAffineExprIsAMul(e),
         mlirAffineExprIsAMod(e), mlirAffineExprIsAFloorDiv(e), mlirAffineExprIsACeilDiv(e),
         mlirAffineExprIsSymbolicOrConstant(e), mlirAffineExprIsPureAffine(e),
         mlirAffineExprIsFunctionOfDim(e, 1), (long long)mlirAffineExprGetLargestKnownDivisor(e));
  if (!mlirAffineExprIsAFloorDiv(e) &&
      !mlirAffineExprIsACeilDiv(e)) // upstream is wrong about those
    printf("%d%d\n", mlirAffineExprIsMultipleOf(e, 2), mlirAffineExprIsMultipleOf(e, 3));
  if (mlirAffineExprIsADim(e))
    SHOW(mlirAffineDimExprGetPosition(e));
  if (mlirAffineExprIsASymbol(e))
    SHOW(mlirAffineSymbolExprGetPosition(e));
  if (mlirAffineExprIsAConstant(e))
    SHOW(mlirAffineConstantExprGetValue(e));
  if (mlirAffineExprIsABinary(e)) {
    SHOW(mlirAffineBinaryOpExprGetLHS(e));
    SHOW(mlirAffineBinaryOpExprGetRHS(e));
  }
  SHOW(mlirAffineExprShiftDims(e, 2, 3, 1));
  SHOW(mlirAffineExprShiftSymbols(e, 2, 1, 0));
  SHOW(mlirAffineExprCompose(e, map_of("affine_map<(i) -> (i + 1, i * 2)>")));
  if (mlirAffineExprIsPureAffine(e))
    SHOW(mlirSimplifyAffineExpr(e, 2, 2));
}

static void expressions(void) {
  static MlirAffineExpr (*const builders[])(MlirAffineExpr, MlirAffineExpr) = {
      mlirAffineAddExprGet, mlirAffineMulExprGet, mlirAffineModExprGet, mlirAffineFloorDivExprGet,
      mlirAffineCeilDivExprGet};
  MlirAffineMap parsed = map_of("affine_map<(i, j) -> (i * 4 + j * 6, i + j - i)>");
  // Only the first three may stand on the right.
  MlirAffineExpr parts[] = {
      mlirAffineConstantExprGet(context, 6), mlirAffineConstantExprGet(context, 2),
      mlirAffineSymbolExprGet(context, 1),   mlirAffineDimExprGet(context, 1),
      mlirAffineMapGetResult(parsed, 0),     mlirAffineMapGetResult(parsed, 1)};
  SHOW(mlirAffineExprEqual(parts[3], mlirAffineDimExprGet(context, 1)));
  SHOW(mlirContextEqual(mlirAffineExprGetContext(parts[0]), context));
  for (intptr_t left = 0; left < COUNT(parts); left++) {
    describe_expr(parts[left]);
    for (intptr_t i = 0; i < 3 * COUNT(builders); i++)
      describe_expr(builders[i / 3](parts[left], parts[i % 3]));
  }
}

static void describe_map(MlirAffineMap m) {
  mlirAffineMapDump(m);
  printf("%d%d%d%d%d\n", mlirAffineMapIsEmpty(m), mlirAffineMapIsIdentity(m),
         mlirAffineMapIsMinorIdentity(m), mlirAffineMapIsPermutation(m),
         mlirAffineMapIsProjectedPermutation(m));
  SHOW(mlirAffineMapGetNumDims(m));
  SHOW(mlirAffineMapGetNumSymbols(m));
  SHOW(mlirAffineMapGetNumInputs(m));
  if (mlirAffineMapIsSingleConstant(m))
    SHOW(mlirAffineMapGetSingleConstantResult(m));
  for (intptr_t i = 0; i <= mlirAffineMapGetNumResults(m) + 1; i++) {
    SHOW(mlirAffineMapGetMajorSubMap(m, i));
    SHOW(mlirAffineMapGetMinorSubMap(m, i));
  }
}

static void show_compressed(void *unused, intptr_t index, MlirAffineMap map) {
  SHOW(index);
  SHOW(map);
}

static void maps(void) {
  MlirAffineExpr exprs[] = {mlirAffineDimExprGet(context, 0), mlirAffineSymbolExprGet(context, 0)};
  MlirAffineMap all[] = {mlirAffineMapEmptyGet(context),
                         mlirAffineMapZeroResultGet(context, 2, 1),
                         mlirAffineMapGet(context, 1, 1, 2, exprs),
                         mlirAffineMapGet(context, 1, 1, 1, exprs),
                         mlirAffineMapConstantGet(context, -4),
                         mlirAffineMapMultiDimIdentityGet(context, 2),
                         mlirAffineMapMinorIdentityGet(context, 3, 2),
                         mlirAffineMapPermutationGet(context, 3, (unsigned[]){1, 2, 0})};
  for (intptr_t i = 0; i < COUNT(all); i++)
    describe_map(all[i]);
  SHOW(mlirAffineMapEqual(all[4], map_of("affine_map<() -> (-4)>")));
  SHOW(mlirContextEqual(mlirAffineMapGetContext(all[0]), context));
  SHOW(mlirAffineMapGetSubMap(all[7], 3, (intptr_t[]){2, 0, 2}));
  SHOW(mlirAffineMapReplace(all[7], exprs[0], exprs[1], 3, 1));
  MlirAffineMap sparse[] = {map_of("affine_map<(i)[a, b, c, d] -> (d + i)>"),
                            map_of("affine_map<(i)[a, b, c, d] -> (b, d * 2)>")};
  mlirAffineMapCompressUnusedSymbols(sparse, 2, NULL, show_compressed);
}

static void sets(void) {
  MlirAffineExpr dim = mlirAffineDimExprGet(context, 0),
                 symbol = mlirAffineSymbolExprGet(context, 0);
  MlirAffineExpr constraints[] = {mlirAffineAddExprGet(dim, symbol), dim, symbol};
  MlirIntegerSet all[] = {
      mlirIntegerSetEmptyGet(context, 1, 1),
      mlirIntegerSetGet(context, 1, 1, 3, constraints, (bool[]){false, true, false})};
  SHOW(mlirIntegerSetEqual(all[0], mlirIntegerSetEmptyGet(context, 1, 1)));
  for (intptr_t i = 0; i < COUNT(all); i++) {
    MlirIntegerSet set = all[i];
    mlirIntegerSetDump(set);
    SHOW(mlirContextEqual(mlirIntegerSetGetContext(set), context));
    SHOW(mlirIntegerSetIsCanonicalEmpty(set));
    SHOW(mlirIntegerSetGetNumDims(set));
    SHOW(mlirIntegerSetGetNumSymbols(set));
    SHOW(mlirIntegerSetGetNumInputs(set));
    SHOW(mlirIntegerSetGetNumEqualities(set));
    SHOW(mlirIntegerSetGetNumInequalities(set));
    for (intptr_t j = 0; j < mlirIntegerSetGetNumConstraints(set); j++) {
      SHOW(mlirIntegerSetGetConstraint(set, j));
      SHOW(mlirIntegerSetIsConstraintEq(set, j));
    }
    SHOW(mlirIntegerSetReplaceGet(set, &symbol,
                                  (MlirAffineExpr[]){mlirAffineConstantExprGet(context, 4)}, 0, 1));
  }
}

void test_affine(void) {
  expressions();
  maps();
  sets();
}
