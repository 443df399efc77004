// --lower-affine: the order in which ops are folded, lowered and replaced.
#include "dunlin/passes/affine.h"

#include "dunlin/dialects/ub.h"
#include "dunlin/ir/index_rules.h"
#include "dunlin/rewrite/greedy.h"
#include "passes/affine/lowerings.h"

// As in upstream, an op is folded if it can be before it is lowered, and its folder sees the
// affine ops that gave it its operands. So those are replaced only at the end.
typedef struct Lowering {
  DunRewriter *rewriter;
  DunOp *root;
  DunValueVector results; // of the op at hand
  DunTermVector constants;
  DUN_VECTOR(DunFolded) folded;
  DunOpVector postponed;
  DunMap replacements; // of their results
} Lowering;

static DunValue *final_value(const Lowering *self, DunValue *value) {
  for (DunValue *next; (next = dun_map_get(&self->replacements, value));)
    value = next;
  return value;
}

static void postpone(Lowering *self, DunOp *op) {
  for (size_t i = 0; i < self->results.count; i++) {
    DunValue *value = final_value(self, self->results.items[i]);
    if (value == dun_result(op, i)) // in a graph region, a value may be defined as itself
      value = dun_build_poison(self->rewriter, dun_type_of(value));
    dun_map_set(&self->replacements, dun_result(op, i), value);
  }
  DUN_PUSH(&self->postponed, op);
}

static void finish(Lowering *self) {
  for (size_t i = 0; i < self->postponed.count; i++) {
    DunOp *op = self->postponed.items[i];
    for (size_t j = 0; j < dun_result_count(op); j++)
      dun_replace_uses(self->rewriter, dun_result(op, j), final_value(self, dun_result(op, j)));
  }
  while (self->postponed.count)
    dun_erase(self->rewriter, DUN_POP(&self->postponed));
  dun_free(self->results.items);
  dun_free(self->constants.items);
  dun_free(self->folded.items);
  dun_free(self->postponed.items);
  dun_map_free(&self->replacements);
}

static DunFold fold_once(Lowering *self, DunOp *op) {
  self->constants.count = self->folded.count = 0;
  DUN_RESERVE(&self->constants, 1);
  for (size_t i = 0; i < dun_operand_count(op); i++)
    DUN_PUSH(&self->constants, dun_constant_value(dun_operand(op, i)));
  for (size_t i = 0; i < dun_result_count(op); i++)
    DUN_PUSH(&self->folded, (DunFolded){0});
  return dun_fold(op, self->constants.items, self->folded.items, true);
}

// Says whether the op has folded away, to `results`.
static bool fold(Lowering *self, DunOp *op) {
  enum { MAX_ROUNDS = 8 }; // a cycle of maps in a graph region could be composed for ever
  DunFold outcome = DUN_FOLDED_IN_PLACE;
  for (size_t round = 0; round < MAX_ROUNDS && outcome == DUN_FOLDED_IN_PLACE; round++)
    outcome = fold_once(self, op);
  for (size_t i = 0; outcome == DUN_FOLDED && i < self->folded.count; i++) {
    DunFolded result = self->folded.items[i];
    if (!result.value)
      result.value = dun_build_constant(self->rewriter, &dun_affine_dialect, result.constant,
                                        dun_result_type(op, i));
    if (!result.value)
      return false;
    DUN_PUSH(&self->results, result.value);
  }
  return outcome == DUN_FOLDED;
}

// Lowers an op, and returns the next one to look at.
static DunOp *lower(Lowering *self, DunOp *op, bool folding) {
  DunOp *next = dun_walk_past(self->root, op);
  dun_work_at(self->rewriter, op);
  self->results.count = 0;
  if (folding && fold(self, op)) {
    postpone(self, op);
    return next;
  }
  self->results.count = 0;
  dun_affine_lowering(op)(self->rewriter, op, &self->results);
  if (dun_region_count(op))
    next = dun_first_nested(dun_previous_op(op));
  if (folding && !dun_region_count(op) && self->results.count &&
      dun_is_index(dun_result_type(op, 0)))
    postpone(self, op);
  else
    dun_replace_op(self->rewriter, op, DUN_VALUES_OF(self->results));
  return next;
}

bool dun_lower_affine(DunRewriter *rewriter, DunOp *root, bool keep_vectors) {
  DunRewriter own = *rewriter;
  Lowering self = {&own, root};
  bool any = false;
  for (DunOp *op = dun_walk_next(root, root); op;) {
    bool kept = !dun_affine_lowering(op) ||
                (keep_vectors &&
                 (dun_is(op, &dun_affine_vector_load) || dun_is(op, &dun_affine_vector_store)));
    op = kept ? dun_walk_next(root, op) : lower(&self, op, true);
    any = any || !kept;
  }
  finish(&self);
  return any;
}

// What is lowered gives no dimensions, so its users may follow. They are nearly always met later in
// the same walk.
bool dun_legalize_affine(DunRewriter *rewriter, DunOp *root) {
  DunRewriter own = *rewriter;
  Lowering self = {&own, root};
  size_t rounds = 0;
  for (bool again = true; again; rounds++) {
    DunIndexCache cache = {0};
    again = false;
    for (DunOp *op = dun_walk_next(root, root); op;) {
      bool misfit = dun_affine_lowering(op) && dun_misfit_index(&cache, op);
      op = misfit ? lower(&self, op, false) : dun_walk_next(root, op);
      again = again || misfit;
    }
    dun_index_cache_free(&cache);
  }
  finish(&self);
  return rounds > 1;
}

static bool run(DunPassRun *run, DunOp *op) {
  run->unchanged = !dun_lower_affine(&run->rewriter, op, false);
  return true;
}

const DunPassDef dun_lower_affine_pass = {
    .name = "lower-affine",
    .summary = "Lowers the affine dialect to arith, memref and scf",
    .description =
        "Maps, linearizations and delinearizations become `arith` ops. Loads, stores, prefetches "
        "and transfers become those of `memref` or `vector`, and loops and conditions those of "
        "`scf`. An op "
        "that folds is replaced by what it folds to.",
    .local = true,
    .run = run,
};
