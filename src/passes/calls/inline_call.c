// The whole function is copied, so that its exits still have a target, and then taken apart.
#include "passes/calls/inline_call.h"

#include "dunlin/analysis/call_graph.h"
#include "dunlin/ir/index_rules.h"

typedef struct Inlining {
  DunRewriter *rewriter;
  const DunInlinePlan *plan;
  DunOp *call, *copy;
  DunOpVector returns, frame, ruled; // ops of the copy
  DunValueVector values;             // what is passed on at each step: arguments, then results
  DunTermVector types;               // of the results
} Inlining;

// ---- Locations ----

enum { DEEPEST_LOCATION = 64 };

// A long chain of calls loses frames from its middle: `end` is the side that is kept.
static DunAttr shortened(DunAttr location, size_t end) {
  while (location->depth >= DEEPEST_LOCATION && location->kind == DUN_LOC_CALL_SITE)
    location = dun_child(location, end);
  return location;
}

static DunLoc called_from(DunAttr caller, DunLoc loc) {
  DunAttr callee = shortened(dun_loc_attr(caller->context, loc), 0);
  return callee->depth >= DEEPEST_LOCATION || caller->depth >= DEEPEST_LOCATION
             ? loc
             : dun_loc_of(dun_call_site_location(callee, caller));
}

static void relocate_arguments(const DunRegion *region, const DunBlock *skipped, DunAttr caller) {
  DUN_EACH_BLOCK (block, region)
    for (size_t i = 0; block != skipped && i < dun_argument_count(block); i++)
      dun_value_set_loc(dun_argument(block, i),
                        called_from(caller, dun_value_loc(dun_argument(block, i))));
}

static void relocate(const DunOp *copy, const DunOp *call, const DunOp *unneeded) {
  DunAttr caller = shortened(dun_loc_attr(dun_op_context(call), dun_op_loc(call)), 1);
  if (caller->kind == DUN_LOC_UNKNOWN)
    return;
  relocate_arguments(dun_region(copy, 0), dun_body(copy, 0), caller);
  DUN_EACH_NESTED (op, copy) {
    if (op != unneeded)
      dun_op_set_loc(op, called_from(caller, dun_op_loc(op)));
    DUN_EACH_REGION (region, op)
      relocate_arguments(region, NULL, caller);
  }
}

// ---- Moving the body. Each leaves what stands for the results in `values`. ----

// Erases a return, and leaves the rewriter in its place.
static DunValues take_returned(Inlining *inlining, DunOp *op) {
  inlining->values.count = 0;
  dun_collect_operands(&inlining->values, op, dun_returned_operands(op));
  dun_work_at(inlining->rewriter, op);
  dun_erase(inlining->rewriter, op);
  return DUN_VALUES_OF(inlining->values);
}

static void move_entry(Inlining *inlining, DunBlock *block, DunOp *before) {
  dun_inline_block(inlining->rewriter, dun_body(inlining->copy, 0), DUN_VALUES_OF(inlining->values),
                   block, before);
}

static void take_results(Inlining *inlining, const DunOp *wrapper) {
  inlining->values.count = 0;
  dun_collect_results(&inlining->values, wrapper);
}

static void move_straight(Inlining *inlining) {
  move_entry(inlining, inlining->rewriter->block, inlining->rewriter->before);
  take_returned(inlining, inlining->returns.items[0]);
}

static void move_into_wrapper(Inlining *inlining, bool left_early) {
  DunRewriter *rewriter = inlining->rewriter;
  const DunWrapperSupply *supply = inlining->plan->blocks;
  DunOp *wrapper = supply->build(rewriter, DUN_TERMS_OF(inlining->types), left_early);
  move_entry(inlining, dun_body(wrapper, 0), NULL);
  dun_move_blocks(rewriter, dun_region(inlining->copy, 0), dun_region(wrapper, 0), NULL);
  for (size_t i = 0; i < inlining->returns.count; i++)
    supply->leave(rewriter, wrapper, take_returned(inlining, inlining->returns.items[i]));
  take_results(inlining, wrapper);
}

static void move_between_blocks(Inlining *inlining) {
  DunRewriter *rewriter = inlining->rewriter;
  DunBlock *before = dun_op_block(inlining->call);
  DunBlock *after = dun_split_block(rewriter, before, inlining->call);
  move_entry(inlining, before, NULL);
  dun_move_blocks(rewriter, dun_region(inlining->copy, 0), dun_block_region(after), after);
  for (size_t i = 0; i < inlining->returns.count; i++)
    inlining->plan->jump->build(rewriter, after,
                                take_returned(inlining, inlining->returns.items[i]));
  inlining->values.count = 0;
  for (size_t i = 0; i < inlining->types.count; i++)
    DUN_PUSH(&inlining->values,
             dun_block_add_argument(after, inlining->types.items[i], dun_op_loc(inlining->call)));
}

static void move_body(Inlining *inlining, const DunCallee *callee) {
  DunRewriter *rewriter = inlining->rewriter;
  const DunInlinePlan *plan = inlining->plan;
  dun_collect_operands(&inlining->values, inlining->call, dun_call_arguments(inlining->call));
  if (!callee->straight || plan->scope)
    dun_collect_result_types(&inlining->types, inlining->call);
  dun_work_at(rewriter, inlining->call);
  DunOp *scope =
      plan->scope ? plan->scope->build(rewriter, DUN_TERMS_OF(inlining->types), false) : NULL;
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
    plan->scope->leave(rewriter, scope, DUN_VALUES_OF(inlining->values));
    take_results(inlining, scope);
  }
}

// ---- The whole ----

static void sort_out(Inlining *inlining, const DunCallee *callee, DunOpVector *referring) {
  if (callee->straight)
    DUN_PUSH(&inlining->returns, dun_last_op(dun_body(inlining->copy, 0)));
  else
    dun_collect_returns(&inlining->returns, inlining->copy);
  // The returns are about to go, whatever they refer to.
  for (size_t i = 0; i < inlining->returns.count; i++)
    inlining->returns.items[i]->mark = true;
  DUN_EACH_NESTED (op, inlining->copy) {
    if (!op->mark && dun_refers_to_symbols(op))
      DUN_PUSH(referring, op);
    if (inlining->plan->frame_home && dun_allocates_frame(op, inlining->copy))
      DUN_PUSH(&inlining->frame, op);
    if (inlining->plan->on_trial && dun_op_methods(op, &dun_index_rules_interface))
      DUN_PUSH(&inlining->ruled, op);
  }
}

// The callee's own op whose copy now breaks its rules, or NULL.
static const DunOp *find_misfit(const Inlining *inlining, const DunOp *function) {
  DunIndexCache cache = {0};
  size_t fitting = 0;
  while (fitting < inlining->ruled.count &&
         !dun_misfit_index(&cache, inlining->ruled.items[fitting]))
    fitting++;
  dun_index_cache_free(&cache);
  if (fitting < inlining->ruled.count)
    DUN_EACH_NESTED (op, function)
      if (dun_op_methods(op, &dun_index_rules_interface) && fitting-- == 0)
        return op;
  return NULL;
}

static DunRefusal carry_out(DunRewriter *rewriter, DunOp *call, const DunCallee *callee,
                            const DunInlinePlan *plan, DunInlineWork *work, bool keep) {
  DunOpVector *referring = &work->referring;
  Inlining inlining = {rewriter, plan, call, dun_op_clone(callee->function, NULL)};
  const DunOp *previous = dun_previous_op(call);
  size_t referred = referring->count;
  sort_out(&inlining, callee, referring);
  relocate(inlining.copy, call, callee->straight ? inlining.returns.items[0] : NULL);
  move_body(&inlining, callee);

  const DunOp *misfit = find_misfit(&inlining, callee->function);
  if (misfit || !keep) {
    while (dun_previous_op(call) != previous)
      dun_erase(rewriter, dun_previous_op(call));
    referring->count = referred;
  } else {
    for (size_t i = inlining.frame.count; i-- > 0;)
      dun_move(rewriter, inlining.frame.items[i], plan->frame_home, dun_first_op(plan->frame_home));
    for (size_t i = 0; i < dun_result_count(call); i++)
      dun_replace_call_result(&work->held, dun_result(call, i), inlining.values.items[i]);
    dun_erase(rewriter, call);
  }
  dun_op_destroy(inlining.copy);
  dun_free(inlining.returns.items);
  dun_free(inlining.frame.items);
  dun_free(inlining.ruled.items);
  dun_free(inlining.values.items);
  dun_free(inlining.types.items);
  return (DunRefusal){
      misfit ? "an index would no longer be a valid affine dimension or symbol" : NULL, misfit};
}

DunRefusal dun_inline_call(DunRewriter *rewriter, DunOp *call, const DunCallee *callee,
                           const DunInlinePlan *plan, DunInlineWork *work) {
  return carry_out(rewriter, call, callee, plan, work, true);
}

DunRefusal dun_try_inlining(DunOp *call, const DunCallee *callee, const DunInlinePlan *plan) {
  DunRewriter rewriter = dun_rewriter(dun_op_context(call));
  DunInlineWork work = {0};
  DunRefusal refusal = carry_out(&rewriter, call, callee, plan, &work, false);
  dun_free(work.referring.items);
  return refusal;
}
