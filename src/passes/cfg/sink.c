// --control-flow-sink
//
// Ops are met from last to first, and each before what it holds, so an op's users are already where
// they will stay. It goes straight to the innermost region that holds them all and that it can
// reach through regions that run at most once, and so is moved only one time.
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/effects.h"
#include "dunlin/analysis/flow.h"
#include "dunlin/ir/index_rules.h"
#include "dunlin/support/system.h"
#include "passes/cfg/passes.h"

enum { INTO_LOOPS }; // options
enum { SUNK };       // statistics

// A region in the tree of those that have been met. The mark of each of its blocks is its index.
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
  DunOp *root;
  DUN_VECTOR(Place *) places;
  DunMap ruled;
  bool has_ruled; // they have been collected
  DunArena arena;
} Sinker;

// An op whose regions are to be met.
typedef struct Visit {
  Sinker *sinker;
  DunOp *op;
  Place *place; // NULL for the root
  bool weighed; // it and all the ops in it have marks
} Visit;

// ---- The tree ----

// NULL if its region has not been met, as may be in a graph.
static Place *place_of(const Sinker *self, const DunOp *op) {
  uint32_t index = dun_op_block(op)->mark;
  Place *place = index < self->places.count ? self->places.items[index] : NULL;
  return place && place->region == dun_op_region(op) ? place : NULL;
}

static Place *add_place(Sinker *self, DunRegion *region, Place *parent, bool open) {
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
  return place;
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

// What an op is or holds.
enum { EFFECT = 1, LOOP = 2 };

// Sets the marks of an op and of all that it holds.
static void weigh(DunOp *top) {
  for (DunOp *op = top; op; op = dun_walk_next(top, op))
    op->mark = 0;
  for (DunOp *op = dun_post_order_first(top); op; op = dun_post_order_next(top, op)) {
    if (dun_shallow_effects(op) & ~(unsigned)DUN_MAY_TRAP)
      op->mark |= EFFECT;
    if (dun_op_methods(op, &dun_loop_interface))
      op->mark |= LOOP;
    if (op != top)
      dun_parent(op)->mark |= op->mark;
  }
}

// The place that holds all the op's users; `home` if it has none.
static Place *place_of_users(const Sinker *self, const DunOp *op, Place *home) {
  Place *common = NULL;
  for (size_t i = 0; i < dun_result_count(op); i++)
    DUN_EACH_USE (use, dun_result(op, i)) {
      if (dun_op_block(dun_user(use)) == dun_op_block(op))
        return home;
      Place *place = place_of(self, dun_user(use));
      common = !place ? home : common ? common_place(common, place) : place;
      if (common == home)
        return home;
    }
  return common ? common : home;
}

// Below the top of its scope, a symbol remains one only if it is computed purely from symbols, and
// these must then remain so in their turn.
static bool keep_symbols(Sinker *self, const DunOp *op) {
  if (!dun_is_at_top_of_scope(dun_result(op, 0)))
    return true;
  if (!self->has_ruled)
    dun_collect_ruled_values(&self->ruled, self->root);
  self->has_ruled = true;
  bool needed = false;
  for (size_t i = 0; i < dun_result_count(op); i++)
    needed |= dun_map_find(&self->ruled, dun_result(op, i)) != NULL;
  if (!needed)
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

// Moves an op toward `users`, if it may.
static void sink(Visit *visit, Place *users) {
  Sinker *self = visit->sinker;
  DunOp *op = visit->op;
  const Place *home = visit->place;
  Place *choice = users->choice;
  if (!choice || choice->depth <= home->depth || dun_has_trait(op, DUN_TERMINATOR | DUN_SYMBOL))
    return;
  if (!visit->weighed)
    weigh(op);
  visit->weighed = true;
  // A constant costs nothing to repeat, and a loop may cost any amount.
  bool enters_loops = dun_has_trait(op, DUN_CONSTANT) ||
                      (self->run->options[INTO_LOOPS].number && !(op->mark & LOOP));
  Place *goal =
      enters_loops && choice->deferred <= home->depth ? choice : reachable_place(home, users);
  if (goal == home || (op->mark & EFFECT) || !keep_symbols(self, op))
    return;
  DunBlock *entry = dun_entry_block(goal->region);
  dun_move(&self->run->rewriter, op, entry, dun_first_op(entry));
  self->run->statistics[SUNK]++;
  visit->place = goal;
}

// ---- The walk ----

static bool visit_regions(void *data);

static void visit_block(const Visit *outer, const DunBlock *block, Place *home) {
  for (DunOp *op = dun_last_op(block), *previous; op; op = previous) {
    previous = dun_previous_op(op);
    Visit visit = {outer->sinker, op, home, outer->weighed};
    Place *users = place_of_users(outer->sinker, op, home);
    if (users != home)
      sink(&visit, users);
    if (dun_region_count(op))
      dun_descend(home->depth + 1, visit_regions, &visit);
  }
}

// Each block comes after those that it dominates, and the unreachable ones first of all.
static void visit_blocks(const Visit *visit, Place *place) {
  DunBlockVector order = {0};
  dun_reverse_post_order(&order, place->region);
  if (order.count < dun_block_count(place->region)) {
    DunDominance dominance = {0};
    DUN_EACH_BLOCK (block, place->region)
      if (!dun_is_reachable(&dominance, block))
        DUN_PUSH(&order, block);
    dun_dominance_free(&dominance);
  }
  while (order.count)
    visit_block(visit, DUN_POP(&order), place);
  dun_free(order.items);
}

static bool visit_regions(void *data) {
  const Visit *visit = data;
  DunOp *op = visit->op;
  // Asking about the last region covers the op: it says whether any edge of the op goes back.
  bool once = visit->place && dun_op_methods(op, &dun_flow_interface) &&
              !dun_has_trait(op, DUN_ISOLATED | DUN_AFFINE_SCOPE) &&
              !dun_region_repeats(dun_region(op, dun_region_count(op) - 1));
  DUN_EACH_REGION (region, op) {
    bool open = once && dun_region_def(region)->timing == DUN_IMMEDIATE &&
                dun_region_kind(region) == DUN_CFG;
    Place *place = add_place(visit->sinker, region, visit->place, open);
    if (dun_block_count(region) > 1)
      visit_blocks(visit, place);
    else if (dun_entry_block(region))
      visit_block(visit, dun_entry_block(region), place);
  }
  return true;
}

static bool holds_choice(const DunOp *root) {
  DUN_EACH_NESTED (op, root)
    if (dun_region_count(op) && !dun_op_methods(op, &dun_loop_interface))
      return true;
  return false;
}

static bool run(DunPassRun *run, DunOp *root) {
  Sinker self = {run, root};
  if (holds_choice(root))
    visit_regions(&(Visit){&self, root});
  run->unchanged = !run->statistics[SUNK];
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
        "all its users, so it runs only when they may. It never enters a deferred region, and an "
        "index stays where it must to be an affine symbol.",
    .options = DUN_OPTIONS({"into-loops", DUN_OPTION_FLAG, "true",
                            "also go to a choice inside a loop, where the op may run more often; "
                            "constants always do, and loops never"}),
    .statistics = DUN_STATISTICS("num-sunk"),
    .local = true,
    .run = run,
};
