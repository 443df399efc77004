// --lower-affine: the order in which ops are folded, lowered and replaced.
#include "dunlin/passes/affine.h"

#include "dialects/affine/lowerings.h"
#include "dunlin/dialects/ub.h"
#include "rewrite/fold.h"

// As in upstream, an op is folded if it can be before it is lowered, and its folder sees the
// affine ops that gave it its operands. So those are replaced only at the end.
typedef struct Lowering {
  DunRewriter *rewriter;
  DunOp *root;
  DunValueVector results; // of the op at hand
  DunFoldScratch scratch;
  DunOpVector postponed;
  DunMap replacements; // of their results
} Lowering;

static DunValue *final_value(const Lowering *self, DunValue *value) {
  for (DunValue *next; (next = dun_map_get(&self->replacements, value));)
    value = next;
  return value;
}

static void postpone(Lowering *self, DunOp *op, DunValues results) {
  for (size_t i = 0; i < results.count; i++) {
    DunValue *value = final_value(self, results.items[i]);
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
  dun_fold_scratch_free(&self->scratch);
  dun_free(self->postponed.items);
  dun_map_free(&self->replacements);
}

// Says whether the op has folded away, to the values of the scratch.
static bool fold(Lowering *self, DunOp *op) {
  enum { MAX_ROUNDS = 8 }; // a cycle of maps in a graph region could be composed for ever
  DunFold outcome = DUN_FOLDED_IN_PLACE;
  for (size_t round = 0; round < MAX_ROUNDS && outcome == DUN_FOLDED_IN_PLACE; round++)
    outcome = dun_fold_to_values(self->rewriter, op, &self->scratch);
  return outcome == DUN_FOLDED;
}

// Lowers an op, and returns the next one to look at.
static DunOp *lower(Lowering *self, DunOp *op, DunAffineLowering *lowering) {
  DunOp *next = dun_walk_past(self->root, op);
  dun_work_at(self->rewriter, op);
  if (fold(self, op)) {
    postpone(self, op, DUN_VALUES_OF(self->scratch.values));
    return next;
  }
  self->results.count = 0;
  lowering(self->rewriter, op, &self->results);
  if (dun_region_count(op))
    next = dun_first_nested(dun_previous_op(op));
  if (!dun_region_count(op) && self->results.count && dun_is_index(dun_result_type(op, 0)))
    postpone(self, op, DUN_VALUES_OF(self->results));
  else
    dun_replace_op(self->rewriter, op, DUN_VALUES_OF(self->results));
  return next;
}

bool dun_lower_affine(DunRewriter *rewriter, DunOp *root) {
  DunRewriter own = *rewriter;
  Lowering self = {&own, root};
  bool any = false;
  for (DunOp *op = dun_walk_next(root, root); op;) {
    DunAffineLowering *lowering = dun_affine_lowering(op);
    op = lowering ? lower(&self, op, lowering) : dun_walk_next(root, op);
    any = any || lowering;
  }
  finish(&self);
  return any;
}

static bool run(DunPassRun *run, DunOp *op) {
  run->unchanged = !dun_lower_affine(&run->rewriter, op);
  return true;
}

const DunPassDef dun_lower_affine_pass = {
    .name = "lower-affine",
    .summary = "Lowers the affine dialect to arith, memref and scf",
    .description =
        "Maps, linearizations and delinearizations become `arith` ops. Loads, stores, prefetches "
        "and transfers become those of `memref` or `vector`, and loops and conditions those of "
        "`scf`. An op that folds is replaced by what it folds to.",
    .local = true,
    .run = run,
};
