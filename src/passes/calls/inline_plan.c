// What stands in the way of inlining, and the ops that a body must be wrapped in.
#include "passes/calls/inline_plan.h"

#include "dunlin/analysis/call_graph.h"
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/flow.h"
#include "dunlin/ir/index_rules.h"

enum {
  DEEPEST = 1000, // inlining nests no regions deeper than this
  // The most elements that one call adds to its caller's frame. More get a scope of their own.
  LARGEST_FRAME = 1 << 14,
  LARGEST_RECURSIVE_FRAME = 16,
};

// ---- The callee ----

bool dun_allocates_frame(const DunOp *op, const DunOp *function) {
  if (!dun_has_trait(op, DUN_STACK_ALLOCATION))
    return false;
  const DunOp *outer = dun_parent(op);
  while (outer != function && !dun_has_trait(outer, DUN_ALLOCATION_SCOPE))
    outer = dun_parent(outer);
  return outer == function;
}

static bool runs_at_most_once(const DunOp *op, const DunOp *function) {
  for (; !dun_previous_block(dun_op_block(op)); op = dun_parent(op)) {
    const DunRegion *region = dun_op_region(op);
    if (dun_parent(op) == function)
      return true;
    if (dun_region_def(region)->timing != DUN_IMMEDIATE || dun_region_repeats(region))
      break;
  }
  return false;
}

static void add_to_frame(DunCallee *callee, const DunOp *op) {
  callee->allocation = op;
  if (callee->frame == INT64_MAX)
    return;
  int64_t size = -1;
  if (!dun_operand_count(op) && !op->region_count && dun_result_count(op) == 1 &&
      runs_at_most_once(op, callee->function)) {
    DunType type = dun_result_type(op, 0);
    size = !dun_is_shaped(type) ? 1 : dun_has_static_shape(type) ? dun_element_count(type) : -1;
  }
  callee->frame = size < 0 || size > LARGEST_FRAME ? INT64_MAX : callee->frame + size;
}

static const char *why_it_must_stay(const DunOp *op, const DunOp *function) {
  if (dun_has_trait(op, DUN_UNREGISTERED))
    return "the callee holds an op of which nothing is known";
  bool bound = dun_has_trait(op, DUN_NOT_INLINABLE | DUN_SYMBOL | DUN_SYMBOL_TABLE);
  if (dun_parent(op) == function && (dun_def(op)->parents || dun_has_trait(op, DUN_TERMINATOR))) {
    const DunFunction *methods = dun_op_methods(function, &dun_function_interface);
    bool goes_on =
        dun_successor_count(op) || dun_has_trait(op, DUN_DEAD_END) || dun_exit_target(op);
    bound |= !dun_is(op, methods->returns) && (dun_def(op)->parents || !goes_on);
  }
  return bound ? "the callee holds an op that must stay in it" : NULL;
}

static void survey_op(DunCallee *callee, const DunOp *op) {
  const char *reason = why_it_must_stay(op, callee->function);
  if (reason)
    callee->refusal = (DunRefusal){reason, op};
  callee->has_rules |= dun_op_methods(op, &dun_index_rules_interface) != NULL;
  if (!callee->returns_early && dun_parent(op) != callee->function)
    callee->returns_early = dun_exit_target(op) == callee->function;
  if (dun_allocates_frame(op, callee->function))
    add_to_frame(callee, op);
}

DunCallee dun_survey_callee(DunOp *function) {
  DunCallee callee = {function};
  DunOpVector holders = {0}; // from the function down to the op's parent
  DUN_EACH_NESTED (op, function) {
    if (callee.refusal.reason)
      break;
    survey_op(&callee, op);
    while (holders.count && DUN_LAST(&holders) != dun_parent(op))
      holders.count--;
    callee.depth = DUN_MAX(callee.depth, holders.count);
    if (op->region_count)
      DUN_PUSH(&holders, op);
  }
  dun_free(holders.items);
  const DunOp *last = dun_last_op(dun_body(function, 0));
  if (!last || dun_region_kind(dun_region(function, 0)) != DUN_CFG)
    callee.refusal = (DunRefusal){"the callee's ops do not run in order"};
  callee.straight = last && dun_block_count(dun_region(function, 0)) == 1 &&
                    !callee.returns_early && !dun_has_trait(last, DUN_DEAD_END);
  return callee;
}

// ---- The call ----

typedef struct Place {
  size_t depth;
  bool sequential; // in one run of the caller, no two runs of the call overlap
  const DunOp *obstacle;
} Place;

static Place survey_place(const DunOp *call, const DunOp *caller) {
  Place place = {.sequential = true};
  for (const DunOp *op = call; op != caller && !place.obstacle; op = dun_parent(op)) {
    const DunRegion *region = dun_op_region(op);
    DunTiming timing = dun_region_def(region)->timing;
    bool nested = dun_parent(op) != caller;
    if (dun_region_kind(region) != DUN_CFG ||
        (nested && (timing == DUN_UNKNOWN_TIMING || dun_has_trait(dun_parent(op), DUN_ISOLATED))))
      place.obstacle = dun_parent(op);
    place.depth += nested;
    place.sequential &= !nested || timing == DUN_IMMEDIATE;
  }
  return place;
}

// A call's result inside a region is a plain index. This finds an op that relies on that, through
// any chain of ops with rules, and would break if the result became a dimension.
static const DunOp *find_user_of_plain_index(const DunOp *call) {
  DunValueVector pending = {0};
  DunMap seen = {0};
  const DunOp *found = NULL;
  for (size_t i = 0; i < dun_result_count(call); i++)
    if (dun_is_index(dun_result_type(call, i)))
      DUN_PUSH(&pending, dun_result(call, i));
  while (pending.count && !found) {
    const DunValue *value = DUN_POP(&pending);
    DUN_EACH_USE (use, value) {
      const DunOp *user = dun_user(use);
      if (!(dun_allowed_classes(use) & DUN_DIMENSION_INDEX))
        found = user;
      else if (dun_op_methods(user, &dun_index_rules_interface) && dun_map_add(&seen, user))
        dun_collect_results(&pending, user);
    }
  }
  dun_free(pending.items);
  dun_map_free(&seen);
  return found;
}

static void plan_frame(DunInlinePlan *plan, const DunOp *call, const DunOp *caller, bool joins,
                       const DunCallee *callee) {
  bool runs_once = dun_op_block(call) == dun_body(caller, 0);
  bool owns_frame = dun_has_trait(caller, DUN_ALLOCATION_SCOPE);
  // A scope would take the callee's symbols from the top of the function.
  if (owns_frame && runs_once && callee->has_rules && !joins)
    return;
  if (owns_frame && joins) {
    plan->frame_home = runs_once ? NULL : dun_body(caller, 0);
    return;
  }
  plan->scope = dun_supplied(dun_op_context(call), &dun_scope_supply_interface);
  if (!plan->scope)
    plan->refusal = (DunRefusal){"no dialect has a scope to free the callee's stack memory",
                                 callee->allocation};
}

static void plan_blocks(DunInlinePlan *plan, const DunOp *call, bool at_top,
                        const DunCallee *callee) {
  DunContext *context = dun_op_context(call);
  // A trial is undone by erasing ops, so it splits no block.
  if (!callee->returns_early && !plan->scope && (at_top || !callee->has_rules) &&
      dun_region_def(dun_op_region(call))->blocks == DUN_ANY_BLOCKS &&
      !dun_region_def(dun_op_region(call))->terminator)
    plan->jump = dun_supplied(context, &dun_jump_supply_interface);
  if (!plan->jump)
    plan->blocks = dun_supplied(context, &dun_blocks_supply_interface);
  if (!plan->jump && !plan->blocks)
    plan->refusal =
        (DunRefusal){"no dialect has an op to hold the callee's blocks here", dun_parent(call)};
}

static DunInlinePlan refuse(const char *reason, const DunOp *culprit) {
  return (DunInlinePlan){{reason, culprit}};
}

DunInlinePlan dun_plan_inlining(const DunOp *call, const DunOp *caller, bool recursive,
                                const DunCallee *callee) {
  if (callee->refusal.reason)
    return (DunInlinePlan){callee->refusal};
  if (dun_has_trait(call, DUN_TERMINATOR) || call->region_count ||
      dun_call_arguments(call).count != dun_operand_count(call))
    return refuse("it does more than call", NULL);
  Place place = survey_place(call, caller);
  if (place.obstacle)
    return refuse("it is in a region that may not take any code", place.obstacle);
  bool at_top = dun_has_trait(dun_parent(call), DUN_AFFINE_SCOPE);
  const DunOp *user = at_top ? NULL : find_user_of_plain_index(call);
  if (user)
    return refuse("its result is used as an affine symbol", user);

  DunInlinePlan plan = {0};
  int64_t room = recursive ? LARGEST_RECURSIVE_FRAME : LARGEST_FRAME;
  if (callee->allocation)
    plan_frame(&plan, call, caller, place.sequential && callee->frame <= room, callee);
  if (!callee->straight)
    plan_blocks(&plan, call, at_top, callee);
  size_t added = callee->depth + (plan.scope != NULL) + (plan.blocks != NULL);
  if (added && place.depth + added > DEEPEST)
    return refuse("regions would nest more than 1000 deep", NULL);
  plan.on_trial = callee->has_rules && (!at_top || plan.scope || plan.blocks);
  return plan;
}
