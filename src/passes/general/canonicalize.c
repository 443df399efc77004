// --canonicalize and --apply-patterns: the greedy driver, with the patterns that the user chooses.
#include "dunlin/rewrite/greedy.h"

#include "passes/general/passes.h"

typedef struct Prepared {
  DunGreedyOptions greedy;
  DunMap disabled;
  bool must_settle;
} Prepared;

static void release(void *data) {
  Prepared *prepared = data;
  dun_map_free(&prepared->disabled);
  dun_free(prepared);
}

static bool check_name(DunContext *context, const DunPatternVector *all, const char *name) {
  DunSuggestion suggestion = {dun_text(name)};
  for (size_t i = 0; i < all->count; i++) {
    if (strcmp(all->items[i].pattern->name, name) == 0)
      return true;
    dun_suggest(&suggestion, all->items[i].pattern->name);
  }
  return dun_emit(
      dun_add_suggestion(dun_diagnose(context, DUN_ERROR, dun_unknown_loc(),
                                      "there is no pattern '%s' in --list-patterns", name),
                         "", suggestion));
}

// Disables the patterns that the list names, or if `named` is false, all the others.
static bool disable(DunContext *context, Prepared *prepared, const DunOptionValue *list,
                    bool named) {
  if (!list->count)
    return true;
  DunPatternVector all = {0};
  dun_collect_patterns(&all, context);
  bool good = true;
  for (size_t i = 0; good && i < list->count; i++)
    good = check_name(context, &all, list->items[i]);
  for (size_t i = 0; i < all.count; i++) {
    bool listed = false;
    for (size_t j = 0; j < list->count; j++)
      listed |= strcmp(all.items[i].pattern->name, list->items[j]) == 0;
    if (listed == named)
      dun_map_add(&prepared->disabled, all.items[i].pattern);
  }
  prepared->greedy.disabled = &prepared->disabled;
  dun_free(all.items);
  return good;
}

static bool hand_over(Prepared *prepared, bool good, void **result) {
  if (good)
    *result = prepared;
  else
    release(prepared);
  return good;
}

static bool run(DunPassRun *run, DunOp *op) {
  const Prepared *prepared = run->prepared;
  dun_watch_for_changes(run);
  bool settled = dun_apply_greedily(&run->rewriter, op, &prepared->greedy);

  return settled || !prepared->must_settle ||
         dun_op_error(op, "was still changing when canonicalization reached its limit");
}

// ---- --canonicalize ----

enum { TOP_DOWN, REGION_SIMPLIFY, MAX_ITERATIONS, MAX_REWRITES, TEST_CONVERGENCE, DISABLE, ENABLE };

static bool prepare_canonicalize(DunContext *context, const DunPassDef *def,
                                 const DunOptionValue *options, void **result) {
  Prepared *prepared = dun_allocate(sizeof *prepared);
  *prepared = (Prepared){{.fold = true,
                          .canonical = true,
                          .regions = (DunRegionSimplification)options[REGION_SIMPLIFY].number,
                          .bottom_up = !options[TOP_DOWN].number,
                          .max_iterations = (size_t)DUN_MAX(options[MAX_ITERATIONS].number, 0),
                          .max_rewrites = (size_t)DUN_MAX(options[MAX_REWRITES].number, 0)},
                         .must_settle = options[TEST_CONVERGENCE].number};
  return hand_over(prepared,
                   disable(context, prepared, &options[DISABLE], true) &&
                       disable(context, prepared, &options[ENABLE], false),
                   result);
}

const DunPassDef dun_canonicalize_pass = {
    .name = "canonicalize",
    .summary = "Folds, removes dead code, and simplifies toward one form",
    .description =
        "Applies every op's folder and patterns until none applies, gathers constants at the top "
        "of their function, and removes unreachable blocks and dead values. A second run changes "
        "nothing. It never moves code out of a loop. `--list-patterns` names the patterns.",
    .options = DUN_OPTIONS(
        {"top-down", DUN_OPTION_FLAG, "true", "start from the first op, not the last"},
        {"region-simplify", DUN_OPTION_CHOICE, "normal",
         "`aggressive` also merges blocks that are alike",
         DUN_CASES({"disabled", DUN_KEEP_REGIONS}, {"normal", DUN_SIMPLIFY_REGIONS},
                   {"aggressive", DUN_MERGE_BLOCKS})},
        {"max-iterations", DUN_OPTION_INTEGER, "-1",
         "stop after this many rounds; -1 for no limit"},
        {"max-num-rewrites", DUN_OPTION_INTEGER, "-1",
         "end a round after this many rewrites; -1 for no limit"},
        {"test-convergence", DUN_OPTION_FLAG, NULL, "fail if a limit stopped it"},
        {"disable-patterns", DUN_OPTION_LIST, NULL, "leave out these patterns"},
        {"enable-patterns", DUN_OPTION_LIST, NULL, "use only these patterns, beside folding"}),
    .local = true,
    .prepare = prepare_canonicalize,
    .release = release,
    .run = run,
    .title = "Canonicalizer",
};

// ---- --apply-patterns ----

static bool prepare_patterns(DunContext *context, const DunPassDef *def,
                             const DunOptionValue *options, void **result) {
  if (!options->count)
    return dun_error(context, dun_unknown_loc(),
                     "'apply-patterns' needs the names of some patterns");
  Prepared *prepared = dun_allocate(sizeof *prepared);
  *prepared = (Prepared){{.canonical = true}};
  return hand_over(prepared, disable(context, prepared, options, false), result);
}

const DunPassDef dun_apply_patterns_pass = {
    .name = "apply-patterns",
    .summary = "Applies just the patterns named, as in --apply-patterns=NAME,NAME",
    .description =
        "Applies the named canonicalization patterns until none applies, with no folding, no "
        "removal of dead code and no moving of constants.",
    .options =
        DUN_OPTIONS({"patterns", DUN_OPTION_LIST, NULL, "the patterns, from `--list-patterns`"}),
    .local = true,
    .prepare = prepare_patterns,
    .release = release,
    .run = run,
};
