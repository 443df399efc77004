// Changing IR through a rewriter, and applying patterns. There is no PDL.
#ifndef MLIR_C_REWRITE_H
#define MLIR_C_REWRITE_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirRewriterBase {
  void *ptr;
} MlirRewriterBase;
typedef struct MlirPatternRewriter {
  void *ptr;
} MlirPatternRewriter;
typedef struct MlirRewritePatternSet {
  void *ptr;
} MlirRewritePatternSet;
typedef struct MlirFrozenRewritePatternSet {
  void *ptr;
} MlirFrozenRewritePatternSet;
typedef struct MlirGreedyRewriteDriverConfig {
  void *ptr;
} MlirGreedyRewriteDriverConfig;
typedef struct MlirRewritePattern {
  const void *ptr;
} MlirRewritePattern;

// Which ops the greedy driver works on. Only the last leaves alone those made on the way.
typedef enum {
  MLIR_GREEDY_REWRITE_STRICTNESS_ANY_OP,
  MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_AND_NEW_OPS,
  MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_OPS
} MlirGreedyRewriteStrictness;

// Leave regions alone, remove dead blocks and arguments, or also merge blocks that are alike.
typedef enum {
  MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_DISABLED,
  MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_NORMAL,
  MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_AGGRESSIVE
} MlirGreedySimplifyRegionLevel;

typedef struct {
  // Called when the pattern is made, and when its set is destroyed. Either may be null.
  void (*construct)(void *data);
  void (*destruct)(void *data);
  // Succeeds if it changed the IR, which it does only through the rewriter. That starts before the
  // op.
  MlirLogicalResult (*matchAndRewrite)(MlirRewritePattern pattern, MlirOperation op,
                                       MlirPatternRewriter rewriter, void *data);
} MlirRewritePatternCallbacks;

// ---- Rewriters ----

// The caller owns these two. The first has no place yet, and the second stands before the op.
MlirRewriterBase mlirIRRewriterCreate(MlirContext context);
MlirRewriterBase mlirIRRewriterCreateFromOp(MlirOperation op);
void mlirIRRewriterDestroy(MlirRewriterBase rewriter);

// The rewriter that a pattern is given belongs to the driver, and lasts for that call.
MlirRewriterBase mlirPatternRewriterAsBase(MlirPatternRewriter rewriter);
MlirContext mlirRewriterBaseGetContext(MlirRewriterBase rewriter);

// ---- Where new ops go ----

void mlirRewriterBaseClearInsertionPoint(MlirRewriterBase rewriter);
void mlirRewriterBaseSetInsertionPointBefore(MlirRewriterBase rewriter, MlirOperation op);
void mlirRewriterBaseSetInsertionPointAfter(MlirRewriterBase rewriter, MlirOperation op);
void mlirRewriterBaseSetInsertionPointToStart(MlirRewriterBase rewriter, MlirBlock block);
void mlirRewriterBaseSetInsertionPointToEnd(MlirRewriterBase rewriter, MlirBlock block);

// After the value's op, or at the start of its block.
void mlirRewriterBaseSetInsertionPointAfterValue(MlirRewriterBase rewriter, MlirValue value);

// These give null where there is nothing. The first two are the same.
MlirBlock mlirRewriterBaseGetInsertionBlock(MlirRewriterBase rewriter);
MlirBlock mlirRewriterBaseGetBlock(MlirRewriterBase rewriter);
MlirOperation mlirRewriterBaseGetOperationAfterInsertion(MlirRewriterBase rewriter);

// ---- Building. If the rewriter has no place, ops stay detached and the caller owns them. ----

MlirOperation mlirRewriterBaseInsert(MlirRewriterBase rewriter, MlirOperation op);
MlirOperation mlirRewriterBaseClone(MlirRewriterBase rewriter, MlirOperation op);

// The copy has as many regions, all empty.
MlirOperation mlirRewriterBaseCloneWithoutRegions(MlirRewriterBase rewriter, MlirOperation op);

// The rewriter moves into the new block.
MlirBlock mlirRewriterBaseCreateBlockBefore(MlirRewriterBase rewriter, MlirBlock before,
                                            intptr_t count, const MlirType *types,
                                            const MlirLocation *locations);
void mlirRewriterBaseCloneRegionBefore(MlirRewriterBase rewriter, MlirRegion region,
                                       MlirBlock before);

// ---- Moving ----

void mlirRewriterBaseMoveOpBefore(MlirRewriterBase rewriter, MlirOperation op, MlirOperation other);
void mlirRewriterBaseMoveOpAfter(MlirRewriterBase rewriter, MlirOperation op, MlirOperation other);
void mlirRewriterBaseMoveBlockBefore(MlirRewriterBase rewriter, MlirBlock block, MlirBlock other);
void mlirRewriterBaseInlineRegionBefore(MlirRewriterBase rewriter, MlirRegion region,
                                        MlirBlock before);

// These move the ops of `source`, with values in place of its arguments, and destroy the block.
void mlirRewriterBaseInlineBlockBefore(MlirRewriterBase rewriter, MlirBlock source,
                                       MlirOperation before, intptr_t count,
                                       const MlirValue *arguments);
void mlirRewriterBaseMergeBlocks(MlirRewriterBase rewriter, MlirBlock source, MlirBlock target,
                                 intptr_t count, const MlirValue *arguments);

// ---- Erasing. Each of these destroys the op or block. ----

void mlirRewriterBaseReplaceOpWithValues(MlirRewriterBase rewriter, MlirOperation op,
                                         intptr_t count, const MlirValue *values);
void mlirRewriterBaseReplaceOpWithOperation(MlirRewriterBase rewriter, MlirOperation op,
                                            MlirOperation replacement);
void mlirRewriterBaseEraseOp(MlirRewriterBase rewriter, MlirOperation op);
void mlirRewriterBaseEraseBlock(MlirRewriterBase rewriter, MlirBlock block);

// ---- Changing in place ----

// A change made by other means lies between a start and a finish, and the driver hears of it at
// the finish. As upstream, the start saves nothing, and cancelling undoes nothing.
void mlirRewriterBaseStartOpModification(MlirRewriterBase rewriter, MlirOperation op);
void mlirRewriterBaseFinalizeOpModification(MlirRewriterBase rewriter, MlirOperation op);
void mlirRewriterBaseCancelOpModification(MlirRewriterBase rewriter, MlirOperation op);

// These redirect uses, and destroy nothing.
void mlirRewriterBaseReplaceAllUsesWith(MlirRewriterBase rewriter, MlirValue old,
                                        MlirValue replacement);
void mlirRewriterBaseReplaceAllValueRangeUsesWith(MlirRewriterBase rewriter, intptr_t count,
                                                  const MlirValue *old,
                                                  const MlirValue *replacements);
void mlirRewriterBaseReplaceAllOpUsesWithValueRange(MlirRewriterBase rewriter, MlirOperation op,
                                                    intptr_t count, const MlirValue *replacements);
void mlirRewriterBaseReplaceAllOpUsesWithOperation(MlirRewriterBase rewriter, MlirOperation op,
                                                   MlirOperation replacement);

// Only the uses inside the op that holds `block`.
void mlirRewriterBaseReplaceOpUsesWithinBlock(MlirRewriterBase rewriter, MlirOperation op,
                                              intptr_t count, const MlirValue *replacements,
                                              MlirBlock block);
void mlirRewriterBaseReplaceAllUsesExcept(MlirRewriterBase rewriter, MlirValue old,
                                          MlirValue replacement, MlirOperation exception);

// ---- Patterns ----

// A pattern for the ops of one name. Those of greater benefit are tried first. The caller owns it
// until it is added to a set. The names of the ops that it makes are not needed.
MlirRewritePattern mlirOpRewritePatternCreate(MlirStringRef root, unsigned benefit,
                                              MlirContext context,
                                              MlirRewritePatternCallbacks callbacks, void *data,
                                              size_t made_count, MlirStringRef *made);

// The caller owns a set, and the set owns its patterns.
MlirRewritePatternSet mlirRewritePatternSetCreate(MlirContext context);
void mlirRewritePatternSetAdd(MlirRewritePatternSet set, MlirRewritePattern pattern);
void mlirRewritePatternSetDestroy(MlirRewritePatternSet set);

// Moves the patterns to a frozen set, which the caller owns and threads may share. The first set
// is left empty, and is still the caller's to destroy.
MlirFrozenRewritePatternSet mlirFreezeRewritePattern(MlirRewritePatternSet set);
void mlirFrozenRewritePatternSetDestroy(MlirFrozenRewritePatternSet set);

// ---- The greedy driver ----

// The caller owns a configuration. A new one goes bottom-up over any op for 10 rounds, folds,
// merges constants, and simplifies regions aggressively. A limit of -1 is none.
MlirGreedyRewriteDriverConfig mlirGreedyRewriteDriverConfigCreate(void);
void mlirGreedyRewriteDriverConfigDestroy(MlirGreedyRewriteDriverConfig config);
void mlirGreedyRewriteDriverConfigSetMaxIterations(MlirGreedyRewriteDriverConfig config,
                                                   int64_t value);
int64_t mlirGreedyRewriteDriverConfigGetMaxIterations(MlirGreedyRewriteDriverConfig config);
void mlirGreedyRewriteDriverConfigSetMaxNumRewrites(MlirGreedyRewriteDriverConfig config,
                                                    int64_t value);
int64_t mlirGreedyRewriteDriverConfigGetMaxNumRewrites(MlirGreedyRewriteDriverConfig config);
void mlirGreedyRewriteDriverConfigSetUseTopDownTraversal(MlirGreedyRewriteDriverConfig config,
                                                         bool value);
bool mlirGreedyRewriteDriverConfigGetUseTopDownTraversal(MlirGreedyRewriteDriverConfig config);
void mlirGreedyRewriteDriverConfigEnableFolding(MlirGreedyRewriteDriverConfig config, bool value);
bool mlirGreedyRewriteDriverConfigIsFoldingEnabled(MlirGreedyRewriteDriverConfig config);
void mlirGreedyRewriteDriverConfigEnableConstantCSE(MlirGreedyRewriteDriverConfig config,
                                                    bool value);
bool mlirGreedyRewriteDriverConfigIsConstantCSEEnabled(MlirGreedyRewriteDriverConfig config);
void mlirGreedyRewriteDriverConfigSetStrictness(MlirGreedyRewriteDriverConfig config,
                                                MlirGreedyRewriteStrictness value);
MlirGreedyRewriteStrictness
mlirGreedyRewriteDriverConfigGetStrictness(MlirGreedyRewriteDriverConfig config);
void mlirGreedyRewriteDriverConfigSetRegionSimplificationLevel(MlirGreedyRewriteDriverConfig config,
                                                               MlirGreedySimplifyRegionLevel value);
MlirGreedySimplifyRegionLevel
mlirGreedyRewriteDriverConfigGetRegionSimplificationLevel(MlirGreedyRewriteDriverConfig config);

// These rewrite the valid IR inside an op until nothing changes, and fail if they meet a limit
// first. `config` may be null. The caller keeps it, and the patterns.
MlirLogicalResult mlirApplyPatternsAndFoldGreedilyWithOp(MlirOperation op,
                                                         MlirFrozenRewritePatternSet patterns,
                                                         MlirGreedyRewriteDriverConfig config);
MlirLogicalResult mlirApplyPatternsAndFoldGreedily(MlirModule module,
                                                   MlirFrozenRewritePatternSet patterns,
                                                   MlirGreedyRewriteDriverConfig config);

// ---- The walking driver ----

// Drops unreachable blocks, and tries the patterns once on each op inside, innermost first. It
// folds nothing. A pattern may erase only the op that it is given, and what that holds.
void mlirWalkAndApplyPatterns(MlirOperation op, MlirFrozenRewritePatternSet patterns);

#ifdef __cplusplus
}
#endif
#endif
