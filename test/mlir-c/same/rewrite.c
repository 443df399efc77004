// Rewrite.h.
#include "mlir-c/Rewrite.h"
#include "show.h"

static const char sample[] = "\"t.outer\"() ({\n"
                             "^a(%x: i32):\n"
                             "  %1 = \"t.one\"() {tag = 1} : () -> i32\n"
                             "  %2 = \"t.two\"(%1) {tag = 2} : (i32) -> i32\n"
                             "  %3 = \"t.holder\"(%1) ({\n"
                             "  ^b(%y: i32):\n"
                             "    \"t.inner\"(%y, %1, %2) {tag = 4} : (i32, i32, i32) -> ()\n"
                             "  }) {tag = 3} : (i32) -> i32\n"
                             "  \"t.end\"(%1, %2, %x) {tag = 5} : (i32, i32, i32) -> ()\n"
                             "}) {tag = 0} : () -> ()";

typedef struct Scene {
  MlirModule module;
  MlirRewriterBase rewriter;
  MlirOperation one, two, holder, end;
  MlirBlock outer, inner;
  MlirValue x;
} Scene;

static void play(void (*act)(Scene scene, MlirRewriterBase rewriter)) {
  MlirModule module = parse(sample);
  Scene s = {module,
             mlirIRRewriterCreateFromOp(tagged(module, 2)),
             tagged(module, 1),
             tagged(module, 2),
             tagged(module, 3),
             tagged(module, 5),
             body_of(tagged(module, 0)),
             body_of(tagged(module, 3))};
  s.x = mlirBlockGetArgument(s.outer, 0);
  act(s, s.rewriter);
  SHOW(module);
  mlirIRRewriterDestroy(s.rewriter);
  mlirModuleDestroy(module);
}

static void mark(MlirRewriterBase r, const char *name) {
  SHOW(mlirRewriterBaseGetOperationAfterInsertion(r));
  SHOW(mlirBlockEqual(mlirRewriterBaseGetBlock(r), mlirRewriterBaseGetInsertionBlock(r)));
  mlirRewriterBaseInsert(r, make(name, 0, NULL));
}

static void inserting(Scene s, MlirRewriterBase r) {
  mark(r, "t.before_two");
  mlirRewriterBaseSetInsertionPointBefore(r, s.end);
  mark(r, "t.before_end");
  mlirRewriterBaseSetInsertionPointAfter(r, s.two);
  mark(r, "t.after_two");
  mlirRewriterBaseSetInsertionPointAfterValue(r, s.x);
  mark(r, "t.after_x");
  mlirRewriterBaseSetInsertionPointAfterValue(r, result_of(s.one));
  mark(r, "t.after_one");
  mlirRewriterBaseSetInsertionPointToStart(r, s.inner);
  mark(r, "t.first");
  mlirRewriterBaseSetInsertionPointToEnd(r, s.inner);
  mark(r, "t.last");
  mlirRewriterBaseClearInsertionPoint(r);
  SHOW(mlirRewriterBaseGetInsertionBlock(r));
  mlirOperationDestroy(mlirRewriterBaseClone(r, s.one));
}

static void copying(Scene s, MlirRewriterBase r) {
  mlirRewriterBaseSetInsertionPointBefore(r, s.end);
  mlirRewriterBaseClone(r, s.holder);
  mlirRewriterBaseCloneWithoutRegions(r, s.holder);
  MlirBlock added =
      mlirRewriterBaseCreateBlockBefore(r, s.inner, 1, (MlirType[]){type("f32")}, &nowhere);
  mark(r, "t.in_new_block");
  mlirRewriterBaseMoveBlockBefore(r, s.inner, added);
  mlirRewriterBaseCloneRegionBefore(r, mlirOperationGetRegion(s.holder, 0), s.outer);
}

static void moving(Scene s, MlirRewriterBase r) {
  mlirRewriterBaseMoveOpBefore(r, s.holder, s.one);
  mlirRewriterBaseMoveOpAfter(r, s.one, s.two);
  mlirRewriterBaseInlineBlockBefore(r, s.inner, s.end, 1, &s.x);
}

static void merging(Scene s, MlirRewriterBase r) {
  mlirRewriterBaseMergeBlocks(r, s.inner, s.outer, 1, &s.x);
}

static void inlining(Scene s, MlirRewriterBase r) {
  mlirRewriterBaseInlineRegionBefore(r, mlirOperationGetRegion(s.holder, 0), s.outer);
}

static void erasing(Scene s, MlirRewriterBase r) {
  mlirRewriterBaseEraseBlock(r, s.inner);
  mlirRewriterBaseReplaceOpWithOperation(r, s.two, s.holder);
  mark(r, "t.where_two_was");
  mlirRewriterBaseReplaceOpWithValues(r, s.one, 1, &s.x);
  SHOW(s.module);
  mlirRewriterBaseEraseOp(r, s.end);
}

static void redirecting(Scene s, MlirRewriterBase r) {
  MlirValue one = result_of(s.one), two = result_of(s.two);
  mlirRewriterBaseReplaceOpUsesWithinBlock(r, s.one, 1, &s.x, s.inner);
  SHOW(s.module);
  mlirRewriterBaseReplaceAllUsesExcept(r, one, two, s.two);
  SHOW(s.module);
  mlirRewriterBaseReplaceAllOpUsesWithOperation(r, s.two, s.one);
  SHOW(s.module);
  mlirRewriterBaseReplaceAllUsesWith(r, s.x, two);
  SHOW(s.module);
  mlirRewriterBaseReplaceAllOpUsesWithValueRange(r, s.one, 1, &s.x);
  SHOW(s.module);
  mlirRewriterBaseReplaceAllValueRangeUsesWith(r, 1, &two, &one);
}

// ---- Patterns ----

static void construct(void *name) { printf("%s is made\n", (const char *)name); }
static void destruct(void *name) { printf("%s is destroyed\n", (const char *)name); }

static MlirLogicalResult decline(MlirRewritePattern pattern, MlirOperation op,
                                 MlirPatternRewriter rewriter, void *name) {
  printf("%s declines\n", (const char *)name);
  mlirRewriterBaseStartOpModification(mlirPatternRewriterAsBase(rewriter), op);
  mlirRewriterBaseCancelOpModification(mlirPatternRewriterAsBase(rewriter), op);
  return mlirLogicalResultFailure();
}

static MlirLogicalResult turn_into(MlirRewritePattern pattern, MlirOperation op,
                                   MlirPatternRewriter rewriter, void *name) {
  MlirRewriterBase base = mlirPatternRewriterAsBase(rewriter);
  MlirValue operands[] = {mlirOperationGetOperand(op, 0), mlirOperationGetOperand(op, 1)};
  mlirRewriterBaseReplaceOpWithOperation(base, op,
                                         mlirRewriterBaseInsert(base, make(name, 2, operands)));
  return mlirLogicalResultSuccess();
}

static MlirLogicalResult count_down(MlirRewritePattern pattern, MlirOperation op,
                                    MlirPatternRewriter rewriter, void *name) {
  int64_t left = mlirIntegerAttrGetValueInt(mlirOperationGetAttributeByName(op, S("left")));
  if (!left)
    return mlirLogicalResultFailure();
  mlirRewriterBaseStartOpModification(mlirPatternRewriterAsBase(rewriter), op);
  mlirOperationSetAttributeByName(op, S("left"), mlirIntegerAttrGet(type("i64"), left - 1));
  mlirRewriterBaseFinalizeOpModification(mlirPatternRewriterAsBase(rewriter), op);
  return mlirLogicalResultSuccess();
}

static MlirFrozenRewritePatternSet patterns(void) {
  static const struct {
    const char *root;
    unsigned benefit;
    MlirRewritePatternCallbacks callbacks;
    char *name;
  } all[] = {{"t.first", 1, {NULL, NULL, turn_into}, "t.never"},
             {"t.first", 2, {NULL, NULL, turn_into}, "t.second"},
             {"t.first", 3, {construct, destruct, decline}, "the best"},
             {"t.second", 1, {NULL, NULL, turn_into}, "arith.muli"},
             {"t.counter", 1, {NULL, NULL, count_down}}};
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  for (intptr_t i = 0; i < COUNT(all); i++)
    mlirRewritePatternSetAdd(set,
                             mlirOpRewritePatternCreate(S(all[i].root), all[i].benefit, context,
                                                        all[i].callbacks, all[i].name, 0, NULL));
  MlirFrozenRewritePatternSet frozen = mlirFreezeRewritePattern(set);
  mlirRewritePatternSetDestroy(set);
  return frozen;
}

static const char program[] = "func.func @f(%a: i32, %c: i1) -> i32 attributes {tag = 0} {\n"
                              "  %dead = arith.addi %a, %a : i32\n"
                              "  \"t.counter\"() {left = 5} : () -> ()\n"
                              "  %2 = arith.constant 2 : i32\n"
                              "  %3 = arith.constant 3 : i32\n"
                              "  %same = arith.constant 3 : i32\n"
                              "  %p = \"t.first\"(%2, %3) : (i32, i32) -> i32\n"
                              "  \"t.use\"(%same, %3) : (i32, i32) -> ()\n"
                              "  cf.cond_br %c, ^x(%a : i32), ^y\n"
                              "^x(%unused: i32): return %p : i32\n"
                              "^y: return %p : i32\n"
                              "}";

static void apply(MlirFrozenRewritePatternSet set, MlirGreedyRewriteDriverConfig config) {
  SHOW(mlirGreedyRewriteDriverConfigGetMaxIterations(config));
  SHOW(mlirGreedyRewriteDriverConfigGetMaxNumRewrites(config));
  SHOW(mlirGreedyRewriteDriverConfigGetUseTopDownTraversal(config));
  SHOW(mlirGreedyRewriteDriverConfigIsFoldingEnabled(config));
  SHOW(mlirGreedyRewriteDriverConfigIsConstantCSEEnabled(config));
  SHOW(mlirGreedyRewriteDriverConfigGetStrictness(config));
  SHOW(mlirGreedyRewriteDriverConfigGetRegionSimplificationLevel(config));
  MlirModule module = parse(program);
  SHOW(mlirApplyPatternsAndFoldGreedily(module, set, config));
  SHOW(module);
  mlirModuleDestroy(module);
}

static void drivers(void) {
  MlirFrozenRewritePatternSet set = patterns();
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  MlirModule module = parse(program);
  mlirWalkAndApplyPatterns(mlirModuleGetOperation(module), set);
  SHOW(module);
  SHOW(mlirApplyPatternsAndFoldGreedilyWithOp(tagged(module, 0), set, config));
  SHOW(module);
  mlirModuleDestroy(module);

  apply(set, config);
  mlirGreedyRewriteDriverConfigSetRegionSimplificationLevel(
      config, MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_NORMAL);
  mlirGreedyRewriteDriverConfigEnableConstantCSE(config, false);
  apply(set, config);
  mlirGreedyRewriteDriverConfigSetRegionSimplificationLevel(
      config, MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_DISABLED);
  mlirGreedyRewriteDriverConfigEnableFolding(config, false);
  apply(set, config);
  mlirGreedyRewriteDriverConfigEnableConstantCSE(config, true);
  mlirGreedyRewriteDriverConfigSetStrictness(config, MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_OPS);
  apply(set, config);
  mlirGreedyRewriteDriverConfigSetUseTopDownTraversal(config, true);
  mlirGreedyRewriteDriverConfigSetMaxIterations(config, 1);
  mlirGreedyRewriteDriverConfigSetMaxNumRewrites(config, 3);
  apply(set, config);
  mlirGreedyRewriteDriverConfigDestroy(config);
  mlirFrozenRewritePatternSetDestroy(set);
}

void test_rewrite(void) {
  MlirRewriterBase rewriter = mlirIRRewriterCreate(context);
  SHOW(mlirContextEqual(mlirRewriterBaseGetContext(rewriter), context));
  SHOW(mlirRewriterBaseGetBlock(rewriter));
  mlirIRRewriterDestroy(rewriter);
  static void (*const acts[])(Scene, MlirRewriterBase) = {inserting, copying, moving,     merging,
                                                          inlining,  erasing, redirecting};
  for (intptr_t i = 0; i < COUNT(acts); i++)
    play(acts[i]);
  drivers();
}
