// The function, or a copy of all of it so that its exits still have a target, is taken apart.
#include "passes/calls/inline_call.h"

#include "dunlin/analysis/call_graph.h"
#include "dunlin/analysis/flow.h"
#include "dunlin/ir/index_rules.h"

typedef struct Inlining {
  DunRewriter *rewriter;
  const DunInlinePlan *plan;
  DunInlineWork *work;
  DunOp *call, *source;
  DunAttr caller; // the call's location, once it is needed
} Inlining;

// ---- Locations ----

enum { DEEPEST_LOCATION = 64 };

// A long chain of calls loses frames from its middle: `end` is the side that is kept.
static DunAttr shortened(DunAttr location, size_t end) {
  while (location->depth >= DEEPEST_LOCATION && location->kind == DUN_LOC_CALL_SITE)
    location = dun_child(location, end);
  return location;
}

static DunLoc called_from(Inlining *inlining, DunLoc loc) {
  DunContext *context = dun_op_context(inlining->call);
  DunLoc small = dun_small_call_site(loc, dun_op_loc(inlining->call));
  if (small.bits || !dun_op_loc(inlining->call).bits)
    return small.bits ? small : loc;
  if (!inlining->caller)
    inlining->caller = shortened(dun_loc_attr(context, dun_op_loc(inlining->call)), 1);
  DunAttr callee = shortened(dun_loc_attr(context, loc), 0), caller = inlining->caller;
  return DUN_MAX(callee->depth, caller->depth) >= DEEPEST_LOCATION
             ? loc
             : dun_loc_of(dun_call_site_location(callee, caller));
}

static void relocate_arguments(Inlining *inlining, const DunRegion *region,
                               const DunBlock *skipped) {
  DUN_EACH_BLOCK (block, region)
    for (size_t i = 0; block != skipped && i < dun_argument_count(block); i++)
      dun_value_set_loc(dun_argument(block, i),
                        called_from(inlining, dun_value_loc(dun_argument(block, i))));
}

// ---- Moving the body. Each leaves what stands for the results in `values`. ----

// Erases a return, and leaves the rewriter in its place.
static DunValues take_returned(Inlining *inlining, DunOp *op) {
  inlining->work->values.count = 0;
  dun_collect_operands(&inlining->work->values, op, dun_returned_operands(op));
  dun_work_at(inlining->rewriter, op);
  dun_erase(inlining->rewriter, op);
  return DUN_VALUES_OF(inlining->work->values);
}

static void move_entry(Inlining *inlining, DunBlock *block, DunOp *before) {
  dun_inline_block(inlining->rewriter, dun_body(inlining->source, 0),
                   DUN_VALUES_OF(inlining->work->values), block, before);
}

static void take_results(Inlining *inlining, const DunOp *wrapper) {
  inlining->work->values.count = 0;
  dun_collect_results(&inlining->work->values, wrapper);
}

static void move_straight(Inlining *inlining) {
  move_entry(inlining, inlining->rewriter->block, inlining->rewriter->before);
  take_returned(inlining, inlining->work->returns.items[0]);
}

static void move_into_wrapper(Inlining *inlining, bool left_early) {
  DunRewriter *rewriter = inlining->rewriter;
  const DunWrapperSupply *supply = inlining->plan->blocks;
  DunOp *wrapper = supply->build(rewriter, DUN_TERMS_OF(inlining->work->types), left_early);
  move_entry(inlining, dun_body(wrapper, 0), NULL);
  dun_move_blocks(rewriter, dun_region(inlining->source, 0), dun_region(wrapper, 0), NULL);
  for (size_t i = 0; i < inlining->work->returns.count; i++)
    supply->leave(rewriter, wrapper, take_returned(inlining, inlining->work->returns.items[i]));
  take_results(inlining, wrapper);
}

static void move_between_blocks(Inlining *inlining) {
  DunRewriter *rewriter = inlining->rewriter;
  DunBlock *before = dun_op_block(inlining->call);
  DunBlock *after = dun_split_block(rewriter, before, inlining->call);
  move_entry(inlining, before, NULL);
  dun_move_blocks(rewriter, dun_region(inlining->source, 0), dun_block_region(after), after);
  for (size_t i = 0; i < inlining->work->returns.count; i++)
    inlining->plan->jump->build(rewriter, after,
                                take_returned(inlining, inlining->work->returns.items[i]));
  inlining->work->values.count = 0;
  for (size_t i = 0; i < inlining->work->types.count; i++)
    DUN_PUSH(&inlining->work->values, dun_block_add_argument(after, inlining->work->types.items[i],
                                                             dun_op_loc(inlining->call)));
}

static void move_body(Inlining *inlining, const DunCallee *callee) {
  DunRewriter *rewriter = inlining->rewriter;
  const DunInlinePlan *plan = inlining->plan;
  inlining->work->values.count = inlining->work->types.count = 0;
  dun_collect_operands(&inlining->work->values, inlining->call, dun_call_arguments(inlining->call));
  if (!callee->straight || plan->scope)
    dun_collect_result_types(&inlining->work->types, inlining->call);
  dun_work_at(rewriter, inlining->call);
  DunOp *scope =
      plan->scope ? plan->scope->build(rewriter, DUN_TERMS_OF(inlining->work->types), false) : NULL;
  if (scope)
    dun_insert_at_end(rewriter, dun_body(scope, 0));
  if (plan->jump)
    move_between_blocks(inlining);
  else if (plan->blocks)
    move_into_wrapper(inlining, callee->returns_early);
  else
    move_straight(inlining);
  if (scope) {
    dun_insert_at_end(rewriter, dun_body(scope, 0));
    plan->scope->leave(rewriter, scope, DUN_VALUES_OF(inlining->work->values));
    take_results(inlining, scope);
  }
}

// ---- The whole ----

static bool is_return(const DunOp *op, const DunOp *function) {
  const DunFunction *methods =
      dun_has_trait(op, DUN_TERMINATOR) ? dun_op_methods(function, &dun_function_interface) : NULL;
  return methods && ((dun_is(op, methods->returns) && dun_parent(op) == function) ||
                     dun_exit_target(op) == function);
}

// Lists the ops that need more than moving, and gives all their new locations.
static void sort_out(Inlining *inlining) {
  DunInlineWork *work = inlining->work;
  const DunOp *source = inlining->source;
  const DunInlinePlan *plan = inlining->plan;

  work->returns.count = work->frame.count = work->ruled.count = 0;
  relocate_arguments(inlining, dun_region(source, 0), dun_body(source, 0));
  DUN_EACH_NESTED (op, source) {
    bool returns = is_return(op, source);
    if (returns) // it is about to go, whatever it refers to
      DUN_PUSH(&work->returns, op);
    else if (dun_refers_to_symbols(op))
      DUN_PUSH(&work->referring, op);
    if (plan->frame_home && dun_allocates_frame(op, source))
      DUN_PUSH(&work->frame, op);
    if (plan->on_trial && dun_op_methods(op, &dun_index_rules_interface))
      DUN_PUSH(&work->ruled, op);
    if (!returns || plan->scope || plan->blocks || plan->jump) // else nothing takes its place
      dun_op_set_loc(op, called_from(inlining, dun_op_loc(op)));
    DUN_EACH_REGION (region, op)
      relocate_arguments(inlining, region, NULL);
  }
}

// The callee's own op whose copy now breaks its rules, or NULL.
static const DunOp *find_misfit(const DunOpVector *ruled, const DunOp *function) {
  DunIndexCache cache = {0};
  size_t fitting = 0;
  while (fitting < ruled->count && !dun_misfit_index(&cache, ruled->items[fitting]))
    fitting++;
  dun_index_cache_free(&cache);
  if (fitting < ruled->count)
    DUN_EACH_NESTED (op, function)
      if (dun_op_methods(op, &dun_index_rules_interface) && fitting-- == 0)
        return op;
  return NULL;
}

static DunRefusal carry_out(DunRewriter *rewriter, DunOp *call, const DunCallee *callee,
                            const DunInlinePlan *plan, DunInlineWork *work, bool keep) {
  dun_map_clear(&work->mapping);
  DunOp *copy = plan->consumes ? NULL : dun_op_clone(callee->function, &work->mapping);
  Inlining inlining = {rewriter, plan, work, call, copy ? copy : callee->function};
  const DunOp *previous = dun_previous_op(call);
  size_t referred = work->referring.count;
  sort_out(&inlining);
  move_body(&inlining, callee);

  const DunOp *misfit = plan->on_trial ? find_misfit(&work->ruled, callee->function) : NULL;
  if (misfit || !keep) {
    while (dun_previous_op(call) != previous)
      dun_erase(rewriter, dun_previous_op(call));
    work->referring.count = referred;
  } else {
    for (size_t i = work->frame.count; i-- > 0;)
      dun_move(rewriter, work->frame.items[i], plan->frame_home, dun_first_op(plan->frame_home));
    for (size_t i = 0; i < dun_result_count(call); i++)
      dun_replace_call_result(&work->held, dun_result(call, i), work->values.items[i]);
    dun_erase(rewriter, call);
  }
  if (copy)
    dun_op_destroy(copy);
  return (DunRefusal){
      misfit ? "an index would no longer be a valid affine dimension or symbol" : NULL, misfit};
}

DunRefusal dun_inline_call(DunRewriter *rewriter, DunOp *call, const DunCallee *callee,
                           const DunInlinePlan *plan, DunInlineWork *work) {
  return carry_out(rewriter, call, callee, plan, work, true);
}

DunRefusal dun_try_inlining(DunOp *call, const DunCallee *callee, const DunInlinePlan *plan,
                            DunInlineWork *work) {
  DunRewriter rewriter = dun_rewriter(dun_op_context(call));
  return carry_out(&rewriter, call, callee, plan, work, false);
}

void dun_inline_work_free(DunInlineWork *work) {
  dun_free(work->referring.items);
  dun_map_free(&work->mapping);
  dun_free(work->returns.items);
  dun_free(work->frame.items);
  dun_free(work->ruled.items);
  dun_free(work->values.items);
  dun_free(work->types.items);
}
