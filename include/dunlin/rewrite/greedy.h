// Folding, and applying patterns until none applies.
#ifndef DUNLIN_REWRITE_GREEDY_H
#define DUNLIN_REWRITE_GREEDY_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

// ---- Folding ----

// Runs an op's folder. If that finds nothing, a commutative op that may change moves its constant
// operands last.
DunFold dun_fold(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change);

// For folders of ops with one result.
static inline DunFold dun_fold_to_value(DunFolded *results, DunValue *value) {
  results->value = value;
  return DUN_FOLDED;
}
static inline DunFold dun_fold_to_constant(DunFolded *results, DunAttr constant) { // or NULL
  results->constant = constant;
  return constant ? DUN_FOLDED : DUN_NOT_FOLDED;
}

// Builds an op with one result, unless it folds; either way returns what stands for the result.
DunValue *dun_build_folded(DunRewriter *rewriter, const DunOpDef *def, const DunOpParts *parts);
#define DUN_BUILD_FOLDED(rewriter, def, ...)                                                       \
  dun_build_folded(rewriter, def, DUN_TEMPORARY(DunOpParts, __VA_ARGS__))

// ---- The driver ----

// A pattern, and the op that it is for; NULL for any op.
typedef struct DunRootedPattern {
  const DunOpDef *root;
  const DunPattern *pattern;
} DunRootedPattern;
typedef DUN_VECTOR(DunRootedPattern) DunPatternVector;
// Appends the patterns of every op that the context's dialects have.
void dun_collect_patterns(DunPatternVector *patterns, DunContext *context);

typedef enum DunRegionSimplification {
  DUN_KEEP_REGIONS,
  DUN_SIMPLIFY_REGIONS, // remove unreachable blocks, dead cycles and dead block arguments
  DUN_MERGE_BLOCKS,     // also merge blocks that are alike
} DunRegionSimplification;

// Zero applies nothing.
typedef struct DunGreedyOptions {
  bool fold;      // fold, erase dead ops, and gather constants at the top of their isolated region
  bool canonical; // apply each op's own patterns
  const DunMap *disabled;           // the set of those DunPattern to leave out, or NULL
  const DunRootedPattern *patterns; // and these
  size_t pattern_count;
  // Tried last, on any op, as a pattern is.
  bool (*apply)(void *data, DunRewriter *rewriter, DunOp *op);
  void *data;
  bool tidy;           // erase dead ops and gather constants, even without `fold`
  bool keep_constants; // do not gather them after all
  bool existing_only;  // leave alone the ops that are made on the way
  DunRegionSimplification regions;
  bool bottom_up;
  size_t max_iterations, max_rewrites; // 0 for no limit
} DunGreedyOptions;

// Works on what the region, or the op's regions, hold. False if it met a limit first.
bool dun_apply_greedily_in(DunRewriter *rewriter, DunRegion *region,
                           const DunGreedyOptions *options);
bool dun_apply_greedily(DunRewriter *rewriter, DunOp *root, const DunGreedyOptions *options);

// Simplifies a region and those inside it, and says whether anything changed.
bool dun_simplify_region(DunRewriter *rewriter, DunRegion *region, DunRegionSimplification level);
bool dun_erase_unreachable_blocks(DunRewriter *rewriter, DunRegion *region); // not those inside it

DUN_END
#endif
