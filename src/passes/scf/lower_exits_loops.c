// --lower-early-exits: the loops that exits leave.
#include "dunlin/analysis/flow.h"
#include "passes/scf/lower_exits.h"

// The `before` block of the new loop. It takes the counter, if any, and the carried values.
static DunBlock *make_head(DunExitLowering *lowering, const DunOp *op) {
  DunBlock *head = dun_block_create();
  DunValues arguments = dun_arguments(dun_body(op, 0));
  for (size_t i = dun_scf_token(op) != NULL; i < arguments.count; i++)
    dun_block_add_argument(head, dun_type_of(arguments.items[i]),
                           dun_value_loc(arguments.items[i]));
  dun_bind_arguments(lowering, dun_body(op, 0), dun_arguments(head));
  return head;
}

// Ends the head with a condition, and builds the loop round it. Its body is still empty.
static DunOp *build_loop(DunRewriter *rewriter, const DunOp *op, DunBlock *head, DunValue *flag,
                         DunValues forwarded) {
  DunRewriter inner = *rewriter;
  dun_insert_at_end(&inner, head);
  dun_build_scf_condition(&inner, flag, forwarded);
  DunValueVector inits = {0};
  DunTermVector types = {0};
  if (dun_is(op, &dun_scf_for))
    DUN_PUSH(&inits, dun_operand(op, DUN_SCF_FOR_LOWER));
  dun_collect_operands(&inits, op, dun_scf_handed_on(op));
  dun_collect_types(&types, forwarded);
  DunOp *loop = DUN_BUILD(rewriter, &dun_scf_while, .operands = DUN_VALUES_OF(inits),
                          .types = DUN_TERMS_OF(types), .attributes = dun_discardable_attrs(op));
  dun_block_attach(head, dun_region(loop, DUN_SCF_WHILE_BEFORE), NULL);
  dun_build_block(rewriter, dun_region(loop, DUN_SCF_WHILE_AFTER), NULL, DUN_TERMS_OF(types));
  dun_free(inits.items);
  dun_free(types.items);
  return loop;
}

// ---- A loop with one guarded exit needs no flag ----

static bool repeats(const DunOp *terminator, const DunOp *loop) {
  return dun_is(terminator, &dun_scf_continue)
             ? dun_exit_target(terminator) == loop
             : dun_parent(terminator) == loop && dun_is(terminator, &dun_scf_yield);
}

static DunOp *next_crossed(const DunExitLowering *lowering, DunOp *op) {
  while (op && !dun_is_crossed(lowering, op))
    op = dun_next_op(op);
  return op;
}

// The block of the one `scf.if` that ends the loop, if its other side does nothing.
static DunBlock *only_way_out(const DunExitLowering *lowering, const DunOp *loop) {
  if (!dun_is(loop, &dun_scf_loop) || lowering->has_affine ||
      !repeats(dun_scf_terminator(loop, 0), loop))
    return NULL;
  DunOp *guard = next_crossed(lowering, dun_first_op(dun_body(loop, 0)));
  if (!dun_is(guard, &dun_scf_if) || dun_result_count(guard) ||
      next_crossed(lowering, dun_next_op(guard)))
    return NULL;
  size_t side = dun_scf_yield_of(guard, DUN_SCF_IF_THEN) ? DUN_SCF_IF_ELSE : DUN_SCF_IF_THEN;
  DunBlock *leaving = dun_body(guard, side), *staying = dun_body(guard, 1 - side);
  if (!leaving || !dun_scf_is_exit(dun_last_op(leaving)) || repeats(dun_last_op(leaving), loop) ||
      next_crossed(lowering, dun_first_op(leaving)) ||
      (staying && !dun_is(dun_first_op(staying), &dun_scf_yield)))
    return NULL;
  return leaving;
}

static DunValue *build_opposite(DunRewriter *rewriter, DunValue *flag) {
  DunOp *test = dun_defined_by(flag, &dun_arith_cmpi);
  if (!test || !dun_has_one_use(flag) || dun_op_block(test) != rewriter->block)
    return dun_build_binary(rewriter, &dun_arith_xori, flag, dun_build_bool(rewriter, true));
  DunIntPredicate predicate =
      (DunIntPredicate)dun_enum_value(dun_property(test, DUN_ARITH_PREDICATE));
  dun_set_property(rewriter, test, DUN_ARITH_PREDICATE,
                   dun_i64_attr(rewriter->context, dun_inverse_predicate(predicate)));
  return flag;
}

// What comes before the guard is the test, what comes after it is the body, and what it holds
// follows the loop.
static DunWays lower_guarded(DunExitLowering *lowering, const DunOp *op, DunBlock *leaving) {
  DunRewriter *rewriter = &lowering->builder.rewriter, inner = *rewriter;
  DunOp *guard = dun_block_op(leaving);
  DunBlock *head = make_head(lowering, op);
  while (dun_previous_op(guard))
    dun_move(rewriter, dun_first_op(dun_op_block(guard)), head, NULL);
  dun_insert_at_end(&inner, head);
  DunValue *flag = dun_operand(guard, 0);
  if (leaving == dun_body(guard, DUN_SCF_IF_THEN))
    flag = build_opposite(&inner, flag);

  DunScfCaptures captures = {.source = head};
  for (DunOp *user = dun_next_op(guard); user; user = dun_next_op(user))
    dun_scf_capture(&captures, user);
  size_t in_body = captures.uses.count;
  DUN_EACH_OP (user, leaving)
    dun_scf_capture(&captures, user);
  DunOp *loop = build_loop(rewriter, op, head, flag, DUN_VALUES_OF(captures.values));
  DunBlock *body = dun_body(loop, DUN_SCF_WHILE_AFTER);
  for (size_t i = 0; i < captures.uses.count; i++) {
    DunUse *use = captures.uses.items[i];
    size_t index = dun_scf_captured(&captures, use);
    dun_set_operand(rewriter, dun_user(use), dun_operand_index(use),
                    i < in_body ? dun_argument(body, index) : dun_result(loop, index));
  }
  dun_scf_captures_free(&captures);

  DunWays again = dun_lower_into(lowering, body, dun_next_op(guard));
  dun_insert_at_end(&inner, body);
  dun_build_scf_yield(&inner, again.values);
  return dun_lower_sequence(lowering, dun_first_op(leaving));
}

// ---- Any other runs all of its body in the test ----

// The values that the head hands on, each once.
typedef struct Forwarded {
  const DunBlock *head;
  DunValueVector values;
  DunMap places;
} Forwarded;

static void forward(Forwarded *forwarded, DunValue *value) {
  if (value && dun_value_block(value) == forwarded->head &&
      !dun_map_find(&forwarded->places, value)) {
    dun_map_at(&forwarded->places, value)->number = forwarded->values.count;
    DUN_PUSH(&forwarded->values, value);
  }
}

// What stands for a value of the head in the loop's body, or after the loop.
static DunValue *received(const Forwarded *forwarded, const DunOp *loop, bool in_body,
                          DunValue *value) {
  const DunMapEntry *place = value ? dun_map_find(&forwarded->places, value) : NULL;
  if (!place)
    return value;
  return in_body ? dun_argument(dun_body(loop, DUN_SCF_WHILE_AFTER), place->number)
                 : dun_result(loop, place->number);
}

static DunValues all_received(DunWayBuilder *builder, const Forwarded *forwarded, const DunOp *loop,
                              bool in_body, DunValues values) {
  DunValue **items = dun_way_array(builder, values.count);
  for (size_t i = 0; i < values.count; i++)
    items[i] = received(forwarded, loop, in_body, values.items[i]);
  return dun_values(items, values.count);
}

static DunWays lower_head(DunExitLowering *lowering, const DunExitScope *scope, DunBlock *head) {
  DunOp *op = scope->op, *first = dun_first_op(dun_body(op, 0));
  if (!dun_is(op, &dun_scf_for))
    return dun_lower_sequence(lowering, first);
  DunValues carried = dun_values(dun_arguments(head).items + 1, dun_argument_count(head) - 1);
  DunValue *in_range = dun_build_scf_test(&lowering->builder.rewriter, op, dun_argument(head, 0));
  return dun_lower_if(lowering, in_range, first, dun_complete(lowering, scope, carried));
}

static DunWays lower_any(DunExitLowering *lowering, const DunExitScope *scope) {
  DunWayBuilder *builder = &lowering->builder;
  DunRewriter *rewriter = &builder->rewriter, outside = *rewriter;
  DunOp *op = scope->op;
  DunBlock *head = make_head(lowering, op);
  dun_insert_at_end(rewriter, head);
  DunWays ways = lower_head(lowering, scope, head);
  DunValue *again = dun_build_goes(builder, &ways, &scope->repetition);
  ways = dun_other_ways(builder, &ways, &scope->repetition);

  Forwarded forwarded = {head};
  DunValue *counter = dun_is(op, &dun_scf_for) ? dun_argument(head, 0) : NULL;
  forward(&forwarded, counter);
  forward(&forwarded, ways.selector);
  for (size_t i = 0; i < ways.values.count; i++)
    forward(&forwarded, ways.values.items[i]);
  DunOp *loop = build_loop(&outside, op, head, again, DUN_VALUES_OF(forwarded.values));

  dun_insert_at_end(rewriter, dun_body(loop, DUN_SCF_WHILE_AFTER));
  DunValues carried = dun_values_for(
      builder, all_received(builder, &forwarded, loop, true, ways.values), &scope->repetition);
  if (counter)
    counter = dun_build_scf_step(rewriter, op, received(&forwarded, loop, true, counter));
  DunOp *yield = dun_build_scf_yield(rewriter, dun_values(&counter, counter != NULL));
  dun_append_to_group(rewriter, yield, 0, carried);
  *rewriter = outside;

  ways.selector = received(&forwarded, loop, false, ways.selector);
  ways.values = all_received(builder, &forwarded, loop, false, ways.values);
  dun_free(forwarded.values.items);
  dun_map_free(&forwarded.places);
  return ways;
}

DunWays dun_lower_loop(DunExitLowering *lowering, const DunExitScope *scope) {
  DunBlock *leaving = only_way_out(lowering, scope->op);
  return leaving ? lower_guarded(lowering, scope->op, leaving) : lower_any(lowering, scope);
}
