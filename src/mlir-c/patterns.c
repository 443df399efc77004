// Rewrite.h: patterns, their sets, and the drivers that apply them.
#include "dunlin/analysis/verifier.h"
#include "dunlin/rewrite/greedy.h"
#include "dunlin/rewrite/mend.h"
#include "mlir-c/Rewrite.h"
#include "mlir-c/handles.h"

#include <stdlib.h>

typedef struct Pattern {
  DunAttr root; // the name of the ops that it is for
  unsigned benefit;
  MlirRewritePatternCallbacks callbacks;
  void *data;
  size_t serial;        // in its set
  struct Pattern *next; // the next to try on such an op, once frozen
} Pattern;

typedef struct PatternSet {
  DUN_VECTOR(Pattern *) patterns;
  DunMap first; // by the name of the root, once frozen
} PatternSet;

// ---- Patterns and sets ----

MlirRewritePattern mlirOpRewritePatternCreate(MlirStringRef root, unsigned benefit,
                                              MlirContext context,
                                              MlirRewritePatternCallbacks callbacks, void *data,
                                              size_t made_count, MlirStringRef *made) {
  Pattern *pattern = dun_allocate(sizeof *pattern);
  *pattern = (Pattern){as_name(context.ptr, root), benefit, callbacks, data};
  if (callbacks.construct)
    callbacks.construct(data);
  return (MlirRewritePattern){pattern};
}

MlirRewritePatternSet mlirRewritePatternSetCreate(MlirContext context) {
  return (MlirRewritePatternSet){dun_allocate_zeroed(1, sizeof(PatternSet))};
}

void mlirRewritePatternSetAdd(MlirRewritePatternSet set, MlirRewritePattern pattern) {
  PatternSet *owner = set.ptr;
  Pattern *added = (Pattern *)pattern.ptr;
  added->serial = owner->patterns.count;
  DUN_PUSH(&owner->patterns, added);
}

static void destroy_set(PatternSet *set) {
  if (!set)
    return;
  for (size_t i = 0; i < set->patterns.count; i++) {
    Pattern *pattern = set->patterns.items[i];
    if (pattern->callbacks.destruct)
      pattern->callbacks.destruct(pattern->data);
    dun_free(pattern);
  }
  dun_free(set->patterns.items);
  dun_map_free(&set->first);
  dun_free(set);
}

void mlirRewritePatternSetDestroy(MlirRewritePatternSet set) { destroy_set(set.ptr); }

static int compare_patterns(const void *left, const void *right) {
  const Pattern *a = *(Pattern *const *)left, *b = *(Pattern *const *)right;
  if (a->benefit != b->benefit)
    return a->benefit > b->benefit ? -1 : 1;
  return a->serial < b->serial ? -1 : 1;
}

MlirFrozenRewritePatternSet mlirFreezeRewritePattern(MlirRewritePatternSet set) {
  PatternSet *frozen = memcpy(dun_allocate(sizeof *frozen), set.ptr, sizeof *frozen);
  *(PatternSet *)set.ptr = (PatternSet){0};
  if (frozen->patterns.count)
    qsort(frozen->patterns.items, frozen->patterns.count, sizeof(Pattern *), compare_patterns);
  for (size_t i = frozen->patterns.count; i--;) {
    Pattern *pattern = frozen->patterns.items[i];
    pattern->next = dun_map_get(&frozen->first, pattern->root);
    dun_map_set(&frozen->first, pattern->root, pattern);
  }
  return (MlirFrozenRewritePatternSet){frozen};
}

void mlirFrozenRewritePatternSetDestroy(MlirFrozenRewritePatternSet set) { destroy_set(set.ptr); }

static bool apply_set(void *data, DunRewriter *rewriter, DunOp *op) {
  const PatternSet *set = data;
  for (const Pattern *pattern = dun_map_get(&set->first, op->info->name); pattern;
       pattern = pattern->next) {
    dun_work_at(rewriter, op);
    if (mlirLogicalResultIsSuccess(
            pattern->callbacks.matchAndRewrite((MlirRewritePattern){pattern}, (MlirOperation){op},
                                               (MlirPatternRewriter){rewriter}, pattern->data)))
      return true;
  }
  return false;
}

// ---- The greedy driver's settings ----

typedef struct Config {
  int64_t max_iterations, max_rewrites; // negative for no limit
  bool top_down, fold, merge_constants;
  MlirGreedyRewriteStrictness strictness;
  MlirGreedySimplifyRegionLevel regions;
} Config;

static const Config usual_config = {10, -1, .fold = true, .merge_constants = true,
                                    .regions = MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_AGGRESSIVE};

static Config *as_config(MlirGreedyRewriteDriverConfig config) { return config.ptr; }

MlirGreedyRewriteDriverConfig mlirGreedyRewriteDriverConfigCreate(void) {
  return (MlirGreedyRewriteDriverConfig){
      memcpy(dun_allocate(sizeof(Config)), &usual_config, sizeof(Config))};
}

void mlirGreedyRewriteDriverConfigDestroy(MlirGreedyRewriteDriverConfig config) {
  dun_free(config.ptr);
}

#define SETTING(Type, field, Setter, Getter)                                                       \
  void mlirGreedyRewriteDriverConfig##Setter(MlirGreedyRewriteDriverConfig config, Type value) {   \
    as_config(config)->field = value;                                                              \
  }                                                                                                \
  Type mlirGreedyRewriteDriverConfig##Getter(MlirGreedyRewriteDriverConfig config) {               \
    return as_config(config)->field;                                                               \
  }
SETTING(int64_t, max_iterations, SetMaxIterations, GetMaxIterations)
SETTING(int64_t, max_rewrites, SetMaxNumRewrites, GetMaxNumRewrites)
SETTING(bool, top_down, SetUseTopDownTraversal, GetUseTopDownTraversal)
SETTING(bool, fold, EnableFolding, IsFoldingEnabled)
SETTING(bool, merge_constants, EnableConstantCSE, IsConstantCSEEnabled)
SETTING(MlirGreedyRewriteStrictness, strictness, SetStrictness, GetStrictness)
SETTING(MlirGreedySimplifyRegionLevel, regions, SetRegionSimplificationLevel,
        GetRegionSimplificationLevel)

// ---- The drivers ----

// The user's patterns may have left anything, and only IR that is otherwise valid can be mended.
static bool can_mend(void *op) { return dun_verify_before_mending(op); }

MlirLogicalResult mlirApplyPatternsAndFoldGreedilyWithOp(MlirOperation op,
                                                         MlirFrozenRewritePatternSet patterns,
                                                         MlirGreedyRewriteDriverConfig config) {
  static const DunRegionSimplification levels[] = {DUN_KEEP_REGIONS, DUN_SIMPLIFY_REGIONS,
                                                   DUN_MERGE_BLOCKS};
  const Config *given = config.ptr ? config.ptr : &usual_config;
  if (!given->max_iterations || !given->max_rewrites)
    return wrap_result(true);
  DunGreedyOptions options = {.fold = given->fold,
                              .apply = apply_set,
                              .data = patterns.ptr,
                              .tidy = true,
                              .keep_constants = !given->merge_constants,
                              .existing_only =
                                  given->strictness == MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_OPS,
                              .regions = levels[given->regions],
                              .bottom_up = !given->top_down,
                              .max_iterations = (size_t)DUN_MAX(given->max_iterations, 0),
                              .max_rewrites = (size_t)DUN_MAX(given->max_rewrites, 0)};
  DunRewriter rewriter = dun_rewriter(dun_op_context(op.ptr));
  bool settled = dun_apply_greedily(&rewriter, op.ptr, &options);
  if (dun_silently(can_mend, op.ptr))
    dun_mend(&rewriter, op.ptr);
  return wrap_result(settled);
}

MlirLogicalResult mlirApplyPatternsAndFoldGreedily(MlirModule module,
                                                   MlirFrozenRewritePatternSet patterns,
                                                   MlirGreedyRewriteDriverConfig config) {
  return mlirApplyPatternsAndFoldGreedilyWithOp(mlirModuleGetOperation(module), patterns, config);
}

void mlirWalkAndApplyPatterns(MlirOperation op, MlirFrozenRewritePatternSet patterns) {
  DunRewriter rewriter = dun_rewriter(dun_op_context(op.ptr));
  for (DunOp *inner = op.ptr; inner; inner = dun_walk_next(op.ptr, inner))
    DUN_EACH_REGION (region, inner)
      if (dun_block_count(region) > 1)
        dun_erase_unreachable_blocks(&rewriter, region);
  for (DunOp *inner = dun_post_order_first(op.ptr), *next; inner != op.ptr; inner = next) {
    next = dun_post_order_next(op.ptr, inner);
    apply_set(patterns.ptr, &rewriter, inner);
  }
}
