// --lower-early-exits
//
// Each op that exits cross or target is built anew, and the other ops that it holds move over. The
// old op stays until the end, so that its exits can still be asked for their targets. Lowering some
// code gives the ways that control may go from its end (ways.h); a flag appears only where two
// ways meet and no condition tells them apart.
#include "passes/scf/lower_exits.h"

#include "dunlin/dialects/cf.h"
#include "dunlin/dialects/ub.h"
#include "dunlin/support/system.h"
#include "passes/scf/passes.h"

typedef DunExitLowering Lowering;
typedef DunExitScope Scope;

static bool is_loop(const DunOp *op) { return dun_op_methods(op, &dun_loop_interface); }

static const DunFunction *function_of(const DunOp *op) {
  return dun_op_methods(op, &dun_function_interface);
}

static DunValues kept_operands(Lowering *lowering, const DunOp *op, DunSpan span) {
  DunValue **values = dun_way_array(&lowering->builder, span.count);
  for (size_t i = 0; i < span.count; i++)
    values[i] = dun_operand(op, span.first + i);
  return dun_values(values, span.count);
}

void dun_bind_arguments(Lowering *lowering, const DunBlock *block, DunValues values) {
  size_t first = dun_argument_count(block) - values.count;
  for (size_t i = 0; i < values.count; i++)
    dun_replace_uses(&lowering->builder.rewriter, dun_argument(block, first + i), values.items[i]);
}

static void bind_results(Lowering *lowering, const DunOp *op, DunValues values) {
  for (size_t i = 0; i < values.count; i++)
    dun_replace_uses(&lowering->builder.rewriter, dun_result(op, i), values.items[i]);
}

// ---- Terminators ----

// The op to which a terminator goes, and whether it is to run that again.
static const Scope *destination(const Lowering *lowering, const DunOp *terminator, bool *repeats) {
  const DunExit *exit = dun_op_methods(terminator, &dun_exit_interface);
  const DunOp *target = exit ? exit->target(terminator) : dun_parent(terminator);
  *repeats = exit ? exit->repeats : is_loop(target);
  return dun_exit_scope(lowering, target);
}

static DunValues handed_on(Lowering *lowering, const DunOp *terminator) {
  return kept_operands(lowering, terminator, dun_scf_handed_on(terminator));
}

DunWays dun_complete(Lowering *lowering, const Scope *scope, DunValues results) {
  if (scope->sequel != DUN_SHORTEN)
    return dun_one_way(&lowering->builder, &scope->completion, results);
  DunValues onward = scope->onward.values;
  DunValue **values = dun_way_array(&lowering->builder, onward.count);
  for (size_t i = 0; i < onward.count; i++) {
    DunValue *value = onward.items[i];
    values[i] = dun_definer(value) == scope->op ? results.items[dun_value_index(value)] : value;
  }
  return dun_one_way(&lowering->builder, scope->onward.items[0], dun_values(values, onward.count));
}

// Where control goes from a yield or an exit.
static DunWays follow(Lowering *lowering, const DunOp *terminator) {
  bool repeats = false;
  const Scope *scope = destination(lowering, terminator, &repeats);
  DunValues values = handed_on(lowering, terminator);
  return repeats ? dun_one_way(&lowering->builder, &scope->repetition, values)
                 : dun_complete(lowering, scope, values);
}

// Readies the ways of an op whose lowering starts.
static void open_scope(Lowering *lowering, Scope *scope, DunSequel sequel) {
  const DunOp *op = scope->op;
  DunSpan inits = is_loop(op) ? dun_scf_handed_on(op) : dun_span(0, 0);
  DunType *types = dun_way_array(&lowering->builder, dun_result_count(op) + inits.count);
  for (size_t i = 0; i < inits.count; i++)
    types[i] = dun_operand_type(op, inits.first + i);
  for (size_t i = 0; i < dun_result_count(op); i++)
    types[inits.count + i] = dun_result_type(op, i);
  scope->sequel = sequel;
  scope->completion = (DunWay){
      lowering->codes++, function_of(op) ? dun_results_of(dun_property(op, DUN_FUNCTION_TYPE))
                                         : dun_terms(types + inits.count, dun_result_count(op))};
  scope->repetition = (DunWay){is_loop(op) ? lowering->codes++ : 0, dun_terms(types, inits.count)};
  if (sequel == DUN_SHORTEN)
    scope->onward = follow(lowering, dun_next_op(op));
}

// Gives the op's arms their regions, and leaves out an `scf.if` or an else that does nothing.
static DunWays join_regions(Lowering *lowering, const DunArms *arms) {
  DunRewriter *rewriter = &lowering->builder.rewriter;
  DunWays ways;
  DunOp *op = dun_join_arms(&lowering->builder, arms, &ways);
  for (size_t i = 0; i < arms->count; i++)
    dun_block_attach(arms->items[i].block, dun_region(op, i), NULL);
  if (dun_is(op, &dun_scf_if) && !dun_result_count(op) &&
      dun_is(dun_first_op(dun_body(op, DUN_SCF_IF_ELSE)), &dun_scf_yield)) {
    dun_erase_block(rewriter, dun_body(op, DUN_SCF_IF_ELSE));
    if (dun_is(dun_first_op(dun_body(op, DUN_SCF_IF_THEN)), &dun_scf_yield))
      dun_erase(rewriter, op);
  }
  return ways;
}

DunWays dun_lower_if(Lowering *lowering, DunValue *flag, DunOp *first, DunWays otherwise) {
  DunArm arms[] = {{dun_block_create()}, {dun_block_create(), otherwise}};
  arms[0].ways = dun_lower_into(lowering, arms[0].block, first);
  return join_regions(lowering, &(DunArms){arms, 2, .operand = flag});
}

static DunWays lower_condition(Lowering *lowering, const DunOp *condition) {
  const DunOp *loop = dun_parent(condition);
  DunValues values = handed_on(lowering, condition);
  dun_bind_arguments(lowering, dun_body(loop, DUN_SCF_WHILE_AFTER), values);
  return dun_lower_if(lowering, dun_operand(condition, DUN_SCF_CONDITION_FLAG),
                      dun_first_op(dun_body(loop, DUN_SCF_WHILE_AFTER)),
                      dun_complete(lowering, dun_exit_scope(lowering, loop), values));
}

// ---- Regions with branches ----

static DunWays lower_op(Lowering *lowering, Scope *scope, DunSequel sequel);

// A block that leaves its region. Until the region is done, its values may yet be replaced, so the
// yield that ends it holds them, after the selector.
typedef struct Leaving {
  DunOp *holder;
  DunWays ways;
} Leaving;
typedef DUN_VECTOR(Leaving) Leavings;

static void hold(DunRewriter *rewriter, Leavings *leavings, DunWays ways) {
  DunOp *holder = dun_build_scf_yield(rewriter, dun_values(&ways.selector, ways.selector != NULL));
  dun_append_to_group(rewriter, holder, 0, ways.values);
  DUN_PUSH(leavings, (Leaving){holder, ways});
}

static DunArm release(Lowering *lowering, Leaving leaving) {
  DunArm arm = {dun_op_block(leaving.holder), leaving.ways};
  size_t first = arm.ways.selector != NULL;
  arm.ways.selector = first ? dun_operand(leaving.holder, 0) : NULL;
  arm.ways.values = kept_operands(lowering, leaving.holder, dun_span(first, arm.ways.values.count));
  dun_erase(&lowering->builder.rewriter, leaving.holder);
  return arm;
}

// Replaces an op where it stands. If exits cross it, its block then branches to one that leaves.
static void replace_op(Lowering *lowering, Scope *scope, Leavings *leavings) {
  DunWayBuilder *builder = &lowering->builder;
  DunRewriter *rewriter = &builder->rewriter;
  dun_work_at(rewriter, scope->op);
  DunWays ways = lower_op(lowering, scope, DUN_JOIN);
  DunWays others = dun_other_ways(builder, &ways, &scope->completion);
  DunValue *completes = others.count ? dun_build_goes(builder, &ways, &scope->completion) : NULL;
  DunValues results = dun_values_for(builder, ways.values, &scope->completion);
  for (size_t i = 0; i < results.count; i++) {
    DunValue *result = results.items[i];
    if (dun_definer(result) == scope->op) // as only a graph region allows, so it has no value
      result = dun_build_poison(rewriter, dun_type_of(result));
    dun_replace_uses(rewriter, dun_result(scope->op, i), result);
  }
  dun_erase(rewriter, scope->op);
  if (!completes)
    return;
  DunBlock *block = rewriter->block, *rest = dun_split_block(rewriter, block, rewriter->before);
  DunBlock *away = dun_build_block(rewriter, dun_block_region(rest), rest, DUN_NO_TERMS);
  dun_insert_at_end(rewriter, block);
  dun_build_cond_br(rewriter, completes, dun_jump(rest, DUN_NO_VALUES),
                    dun_jump(away, DUN_NO_VALUES));
  dun_insert_at_end(rewriter, away);
  hold(rewriter, leavings, others);
}

// Lowers the blocks of region 0 where they stand, each from its end. Returns those that leave it.
static DunArms lower_blocks(Lowering *lowering, const DunOp *op) {
  DunRewriter *rewriter = &lowering->builder.rewriter, outside = *rewriter;
  Leavings leavings = {0};
  for (DunBlock *block = dun_body(op, 0), *next; block; block = next) {
    next = dun_next_block(block);
    DunOp *last = dun_last_op(block), *previous = dun_previous_op(last);
    if (dun_is(last, &dun_scf_yield) || dun_scf_is_exit(last)) {
      dun_work_at(rewriter, last);
      hold(rewriter, &leavings, follow(lowering, last));
      dun_erase(rewriter, last);
    }
    for (DunOp *inner = previous; inner; inner = previous) {
      previous = dun_previous_op(inner);
      if (dun_is_crossed(lowering, inner))
        replace_op(lowering, dun_exit_scope(lowering, inner), &leavings);
    }
  }
  *rewriter = outside;
  DunArm *arms = dun_arena_allocate(&lowering->builder.arena, (leavings.count + 1) * sizeof *arms);
  for (size_t i = 0; i < leavings.count; i++)
    arms[i] = release(lowering, leavings.items[i]);
  dun_free(leavings.items);
  return (DunArms){arms, leavings.count, op, .among_others = true};
}

// Whether region 0 is, or is to be, more than one block that ends as usual or with an exit.
static bool has_branches(const Scope *scope) {
  const DunOp *op = scope->op;
  const DunOp *last = dun_scf_terminator(op, 0);
  return scope->flat || dun_block_count(dun_region(op, 0)) > 1 ||
         !(dun_scf_is_exit(last) ||
           dun_is(last, function_of(op) ? function_of(op)->returns : &dun_scf_yield));
}

static DunWays lower_branching(Lowering *lowering, const DunOp *op) {
  DunArms arms = lower_blocks(lowering, op);
  DunWays ways;
  DunOp *replacement = dun_join_arms(&lowering->builder, &arms, &ways);
  if (dun_scf_token(op))
    dun_block_erase_arguments(dun_body(op, 0), (const bool[]){true});
  dun_region_splice(dun_region(op, 0), dun_region(replacement, 0), NULL);
  return ways;
}

// ---- Choices and sequences ----

static DunWays lower_choice(Lowering *lowering, const Scope *scope) {
  const DunOp *op = scope->op;
  size_t count = dun_region_count(op);
  DunArm *arms = dun_arena_allocate(&lowering->builder.arena, count * sizeof *arms);
  for (size_t i = 0; i < count; i++) {
    DunBlock *block = arms[i].block = dun_block_create();
    if (dun_body(op, i))
      arms[i].ways = dun_lower_into(lowering, block, dun_first_op(dun_body(op, i)));
    else if (scope->sequel == DUN_SINK)
      arms[i].ways = dun_lower_into(lowering, block, dun_next_op(op));
    else
      arms[i].ways = dun_complete(lowering, scope, DUN_NO_VALUES);
  }
  DunValue *operand = dun_operand_count(op) ? dun_operand(op, 0) : NULL;
  return join_regions(lowering, &(DunArms){arms, count, op, operand});
}

typedef struct Descent {
  Lowering *lowering;
  Scope *scope;
  DunOp *first;
  DunWays ways;
} Descent;

static bool descend(void *data) {
  Descent *descent = data;
  Lowering *lowering = descent->lowering;
  const Scope *scope = descent->scope;
  if (!scope)
    descent->ways = dun_lower_sequence(lowering, descent->first);
  else if (is_loop(scope->op))
    descent->ways = dun_lower_loop(lowering, scope);
  else if (has_branches(scope))
    descent->ways = lower_branching(lowering, scope->op);
  else
    descent->ways = lower_choice(lowering, scope);
  return true;
}

static DunWays lower_deeper(Descent descent) {
  dun_descend(++descent.lowering->depth, descend, &descent);
  descent.lowering->depth--;
  return descent.ways;
}

static DunWays lower_op(Lowering *lowering, Scope *scope, DunSequel sequel) {
  open_scope(lowering, scope, sequel);
  lowering->builder.rewriter.loc = dun_op_loc(scope->op);
  return lower_deeper((Descent){lowering, scope});
}

DunWays dun_lower_into(Lowering *lowering, DunBlock *block, DunOp *first) {
  DunRewriter outside = lowering->builder.rewriter;
  dun_insert_at_end(&lowering->builder.rewriter, block);
  DunWays ways = lower_deeper((Descent){lowering, .first = first});
  lowering->builder.rewriter = outside;
  return ways;
}

static DunSequel choose_sequel(const Lowering *lowering, const Scope *scope) {
  const DunOp *op = scope->op, *next = dun_next_op(op);
  bool repeats = false;
  if (!dun_next_op(next) && !dun_is(next, &dun_scf_condition) &&
      (destination(lowering, next, &repeats)->sequel != DUN_SINK || repeats))
    return DUN_SHORTEN;
  if (is_loop(op) || scope->broken || has_branches(scope))
    return DUN_JOIN;
  size_t completions = 0;
  for (size_t i = 0; i < dun_region_count(op); i++)
    completions += !dun_scf_is_exit(dun_scf_terminator(op, i));
  return completions > 1 ? DUN_JOIN : DUN_SINK;
}

DunWays dun_lower_sequence(Lowering *lowering, DunOp *first) {
  DunWayBuilder *builder = &lowering->builder;
  for (DunOp *op = first, *next;; op = next) {
    next = dun_next_op(op);
    if (next && !dun_is_crossed(lowering, op)) {
      dun_move(&builder->rewriter, op, builder->rewriter.block, builder->rewriter.before);
    } else if (next) {
      Scope *scope = dun_exit_scope(lowering, op);
      DunWays ways = lower_op(lowering, scope, choose_sequel(lowering, scope));
      if (!dun_may_go(&ways, &scope->completion))
        return ways;
      bind_results(lowering, op, dun_values_for(builder, ways.values, &scope->completion));
      if (ways.count > 1)
        return dun_lower_if(lowering, dun_build_goes(builder, &ways, &scope->completion), next,
                            dun_other_ways(builder, &ways, &scope->completion));
    } else if (dun_is(op, &dun_scf_condition)) {
      return lower_condition(lowering, op);
    } else {
      bool repeats = false;
      const Scope *scope = destination(lowering, op, &repeats);
      if (repeats || scope->sequel != DUN_SINK)
        return follow(lowering, op);
      bind_results(lowering, scope->op, handed_on(lowering, op));
      next = dun_next_op(scope->op);
    }
  }
}

// ---- Ops that no exit crosses ----

static void end_block(Lowering *lowering, DunArm arm, const DunOpDef *def, const DunWay *way) {
  DunWayBuilder *builder = &lowering->builder;
  dun_insert_at_end(&builder->rewriter, arm.block);
  DUN_BUILD(&builder->rewriter, def, .operands = dun_values_for(builder, arm.ways.values, way));
}

// For an op that stays, since every way out of its last region is the usual one.
static void lower_body(Lowering *lowering, const DunOp *op, const DunOpDef *def,
                       const DunWay *way) {
  DunRewriter *rewriter = &lowering->builder.rewriter;
  DunBlock *body = dun_body(op, dun_region_count(op) - 1);
  DunBlock *old = dun_split_block(rewriter, body, dun_first_op(body));
  end_block(lowering, (DunArm){body, dun_lower_into(lowering, body, dun_first_op(old))}, def, way);
  dun_erase_block(rewriter, old);
}

// Values at the top of a function are affine symbols, so where that may matter they stay there.
static void lower_function(Lowering *lowering, const Scope *scope) {
  const DunOpDef *returns = function_of(scope->op)->returns;
  if (!lowering->has_affine && !has_branches(scope)) {
    lower_body(lowering, scope->op, returns, &scope->completion);
    return;
  }
  DunArms arms = lower_blocks(lowering, scope->op);
  for (size_t i = 0; i < arms.count; i++)
    end_block(lowering, arms.items[i], returns, &scope->completion);
}

static void lower_root(Lowering *lowering, Scope *scope) {
  const DunOp *op = scope->op;
  lowering->codes = 0;
  if (!function_of(op) &&
      (!is_loop(op) || dun_is(op, &dun_scf_loop) || scope->broken || scope->continued_early)) {
    replace_op(lowering, scope, NULL);
    return;
  }
  open_scope(lowering, scope, DUN_JOIN);
  lowering->builder.rewriter.loc = dun_op_loc(op);
  if (function_of(op))
    lower_function(lowering, scope);
  else
    lower_body(lowering, op, &dun_scf_yield, &scope->repetition);
}

static bool lower_isolated(DunRewriter *rewriter, DunOp *root) {
  Lowering lowering = {.builder.rewriter = *rewriter};
  DunOpVector roots = {0};
  bool changes = dun_survey_exits(&lowering, root, &roots) && roots.count;
  while (changes && roots.count)
    lower_root(&lowering, dun_exit_scope(&lowering, DUN_POP(&roots)));
  dun_free(roots.items);
  dun_free(lowering.scopes.items);
  dun_arena_free(&lowering.builder.arena);
  return changes;
}

// Each function is done apart, so that it comes out the same alone and in its module.
bool dun_lower_early_exits(DunRewriter *rewriter, DunOp *root) {
  bool changed = false;
  for (DunOp *op = dun_post_order_first(root); op != root; op = dun_post_order_next(root, op))
    changed |= dun_has_trait(op, DUN_ISOLATED) && lower_isolated(rewriter, op);
  return lower_isolated(rewriter, root) || changed;
}

static bool run_pass(DunPassRun *run, DunOp *op) {
  run->unchanged = !dun_lower_early_exits(&run->rewriter, op);
  return true;
}

const DunPassDef dun_lower_early_exits_pass = {
    .name = "lower-early-exits",
    .summary = "Rewrites scf.loop and early exits as plain scf, which upstream reads",
    .description =
        "What follows a guarded exit moves into the guard's other side, so a flag is needed only "
        "where paths meet. An `scf.loop` with one guarded exit becomes a plain `scf.while`, and an "
        "`scf.for` that is only continued stays one. An exit becomes a branch in a region of "
        "several blocks, in a block with more than 100 exits, and at the top of a function with "
        "affine ops.",
    .local = true,
    .run = run_pass,
};
