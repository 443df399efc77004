// --control-flow-sink
//
// The regions are numbered in a tree, and the ops are then met in reverse, users before what they
// use. Each op goes straight to the innermost region that holds all its users and that it can reach
// through regions that run at most once, so it is moved only one time.
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/effects.h"
#include "dunlin/analysis/flow.h"
#include "dunlin/ir/index_rules.h"
#include "passes/cfg/passes.h"

enum { INTO_LOOPS }; // options

// A region in the tree. The mark of each of its blocks is its index.
typedef struct Place {
  DunRegion *region;
  struct Place *parent;
  struct Place *jump; // an ancestor, so spaced that any other is a logarithmic number of steps away
  uint32_t depth;
  uint32_t barriers;    // how many of it and its ancestors may not be entered
  struct Place *choice; // the innermost of those that may, or NULL
  uint32_t deferred;    // the depth of the innermost of those that is deferred
} Place;

typedef struct Sinker {
  DunPassRun *run;
  DUN_VECTOR(Place *) places;
  DunMap ruled;
  DunArena arena;
} Sinker;

static Place *place_of(const Sinker *self, const DunOp *op) {
  return self->places.items[dun_op_block(op)->mark];
}

// ---- The tree ----

static void add_place(Sinker *self, DunRegion *region, Place *parent, bool open) {
  Place *place = dun_arena_allocate(&self->arena, sizeof *place);
  *place = (Place){region, parent, place};
  if (parent) {
    const Place *far = parent->jump;
    place->jump = parent->depth - far->depth == far->depth - far->jump->depth ? far->jump : parent;
    place->depth = parent->depth + 1;
    place->barriers = parent->barriers + !open;
    place->choice = open ? place : parent->choice;
    place->deferred =
        dun_region_def(region)->timing == DUN_DEFERRED ? place->depth : parent->deferred;
  }
  DUN_EACH_BLOCK (block, region)
    block->mark = (uint32_t)self->places.count;
  DUN_PUSH(&self->places, place);
}

// Asking about the last region covers the op: it says whether any edge of the op goes back.
static void add_places(Sinker *self, DunOp *op, Place *parent) {
  bool once = parent && dun_op_methods(op, &dun_flow_interface) &&
              !dun_has_trait(op, DUN_ISOLATED | DUN_AFFINE_SCOPE) &&
              !dun_region_repeats(dun_region(op, dun_region_count(op) - 1));
  DUN_EACH_REGION (region, op)
    add_place(self, region, parent,
              once && dun_region_def(region)->timing == DUN_IMMEDIATE &&
                  dun_region_kind(region) == DUN_CFG);
}

static Place *common_place(Place *a, Place *b) {
  while (a->depth > b->depth)
    a = a->jump->depth >= b->depth ? a->jump : a->parent;
  while (b->depth > a->depth)
    b = b->jump->depth >= a->depth ? b->jump : b->parent;
  while (a != b) {
    bool far = a->jump != b->jump;
    a = far ? a->jump : a->parent;
    b = far ? b->jump : b->parent;
  }
  return a;
}

// The innermost place on the way from `home` down to `goal` that lies before any barrier.
static Place *reachable_place(const Place *home, Place *goal) {
  while (goal->barriers > home->barriers)
    goal = goal->jump->barriers > home->barriers ? goal->jump : goal->parent;
  return goal;
}

// ---- Sinking ----

// An op's mark says whether anything that it holds has an effect. Those are asked about first.
static bool has_effect(DunOp *op) {
  bool effect = op->mark || (dun_own_effects(op) & ~(unsigned)DUN_MAY_TRAP);
  DUN_EACH_REGION (region, op)
    effect = effect || (dun_block_count(region) > 1 && dun_effects(op, DUN_MAY_NOT_END));
  dun_parent(op)->mark |= effect;
  return effect;
}

// The place that holds all the op's users, or NULL if it has none.
static Place *place_of_users(const Sinker *self, const DunOp *op) {
  Place *home = place_of(self, op), *common = NULL;
  for (size_t i = 0; i < dun_result_count(op) && common != home; i++)
    for (DunUse *use = dun_first_use(dun_result(op, i)); use && common != home; use = use->next) {
      Place *place = place_of(self, dun_user(use));
      common = common ? common_place(common, place) : place;
    }
  return common;
}

// Below the top of its scope, a symbol remains one only if it is computed purely from symbols, and
// these must then remain so in their turn.
static bool keep_symbols(Sinker *self, const DunOp *op) {
  bool needed = false;
  for (size_t i = 0; i < dun_result_count(op); i++)
    needed |= dun_map_find(&self->ruled, dun_result(op, i)) != NULL;
  if (!needed || !dun_is_at_top_of_scope(dun_result(op, 0)))
    return true;
  if (dun_region_count(op) || !dun_is_speculatable(op))
    return false;
  for (size_t i = 0; i < dun_operand_count(op); i++)
    if (!dun_is_index(dun_operand_type(op, i)) || !dun_is_at_top_of_scope(dun_operand(op, i)))
      return false;
  for (size_t i = 0; i < dun_operand_count(op); i++)
    dun_map_add(&self->ruled, dun_operand(op, i));
  return true;
}

static void sink(Sinker *self, DunOp *op) {
  Place *home = place_of(self, op), *users = place_of_users(self, op);
  Place *goal = users ? reachable_place(home, users) : home;
  // A constant costs nothing to repeat, so it always goes on to a choice inside a loop.
  bool enters_loops = self->run->options[INTO_LOOPS].number || dun_has_trait(op, DUN_CONSTANT);
  if (users && enters_loops && users->choice && users->choice->depth > home->depth &&
      users->choice->deferred <= home->depth)
    goal = users->choice;
  // In a graph region, an op's users may lie inside it.
  if (goal == home || (dun_region_count(op) && dun_encloses(op, dun_region_op(goal->region))) ||
      !keep_symbols(self, op))
    return;
  DunBlock *entry = dun_entry_block(goal->region);
  dun_move(&self->run->rewriter, op, entry, dun_first_op(entry));
  self->run->statistics[0]++;
  for (DunOp *inner = op; inner; inner = dun_walk_next(op, inner))
    if (dun_region_count(inner))
      add_places(self, inner, place_of(self, inner));
}

static bool run(DunPassRun *run, DunOp *root) {
  dun_watch_for_changes(run);
  Sinker self = {run};
  DunOpVector ops = {0};
  add_places(&self, root, NULL);
  DUN_EACH_NESTED (op, root) {
    op->mark = 0;
    DUN_PUSH(&ops, op);
    if (dun_region_count(op))
      add_places(&self, op, place_of(&self, op));
  }
  if (self.places.count > dun_region_count(root)) {
    dun_collect_ruled_values(&self.ruled, root);
    while (ops.count) {
      DunOp *op = DUN_POP(&ops);
      if (!has_effect(op) && !dun_has_trait(op, DUN_TERMINATOR | DUN_SYMBOL))
        sink(&self, op);
    }
  }
  dun_free(ops.items);
  dun_free(self.places.items);
  dun_map_free(&self.ruled);
  dun_arena_free(&self.arena);
  return true;
}

const DunPassDef dun_control_flow_sink_pass = {
    .name = "control-flow-sink",
    .summary = "Moves computations into the conditional regions that use them",
    .description =
        "An op with no effect moves to the start of the innermost conditional region that holds "
        "all "
        "its users, so it runs only when they may. It never enters a deferred region, and an index "
        "stays where it must to be an affine symbol.",
    .options = DUN_OPTIONS({"into-loops", DUN_OPTION_FLAG, "true",
                            "also go to a choice inside a loop, where the op may run more often; "
                            "constants always do"}),
    .statistics = DUN_STATISTICS("num-sunk"),
    .local = true,
    .run = run,
};
