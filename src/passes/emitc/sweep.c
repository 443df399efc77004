// Erasing the values, variables and statements of a function that make no difference to it.
// A conversion leaves many, and C compilers warn of each. Marks say what is needed.
#include "c/folding.h"
#include "passes/emitc/lowering.h"

typedef struct Sweep {
  DunOpVector ops;       // needed, with operands not yet looked at
  DunValueVector values; // likewise, arguments of blocks and parts of variables
} Sweep;

static bool is_part(const DunOp *op) {
  return dun_is(op, &dun_emitc_member) ||
         (dun_is(op, &dun_emitc_subscript) && dun_emitc_is_array(dun_operand_type(op, 0)));
}

// An object of a user's type may do things as it is made.
static bool is_plain(DunType type) {
  if (dun_emitc_is_lvalue(type) || dun_emitc_is_array(type))
    type = dun_child(type, 0);
  return !dun_emitc_is_opaque(type) || dun_is_generated_type(type);
}

static bool is_plain_variable(const DunOp *op) {
  return dun_is(op, &dun_emitc_variable) && is_plain(dun_result_type(op, 0));
}

static bool is_in_variable(const DunValue *place) {
  while (is_part(dun_definer(place)))
    place = dun_operand(dun_definer(place), 0);
  return is_plain_variable(dun_definer(place));
}

static bool is_needed_anyway(const DunOp *op) {
  if (op->info->dialect != &dun_emitc_dialect)
    return true;

  if (dun_is(op, &dun_emitc_assign))
    return !is_in_variable(dun_operand(op, DUN_EMITC_ASSIGN_TARGET));
  if (dun_is(op, &dun_emitc_load))
    return !is_plain(dun_result_type(op, 0));
  if (dun_is(op, &dun_emitc_expression) || dun_emitc_as_expression(op))
    return dun_emitc_has_side_effects(op);
  if (dun_is(op, &dun_emitc_for))
    return dun_is(dun_previous_op(op), &dun_emitc_verbatim); // a pragma
  if (dun_is(op, &dun_emitc_yield))
    return dun_operand_count(op) != 0;
  return !dun_is_designator(op) && !is_plain_variable(op) && !dun_is(op, &dun_emitc_if) &&
         !dun_is(op, &dun_emitc_switch) && !dun_is(op, &dun_emitc_block);
}

// ---- Marking ----

static void need_op(Sweep *sweep, DunOp *op) {
  for (; !op->mark; op = dun_parent(op)) {
    op->mark = 1;
    DUN_PUSH(&sweep->ops, op);
  }
}

static bool is_forwarded_to(const DunBlock *block) {
  DUN_EACH_USE (use, block)
    if (!dun_op_methods(dun_user(use), &dun_branch_interface))
      return false;
  return dun_previous_block(block) != NULL;
}

static void need_value(Sweep *sweep, DunValue *value) {
  if (dun_definer(value)) {
    need_op(sweep, dun_definer(value));
  } else if (!value->mark) {
    value->mark = 1;
    DUN_PUSH(&sweep->values, value);
  }
}

static void follow_op(Sweep *sweep, const DunOp *op) {
  if (is_plain_variable(op))
    DUN_PUSH(&sweep->values, dun_result(op, 0));
  const DunBranch *branch =
      dun_successor_count(op) ? dun_op_methods(op, &dun_branch_interface) : NULL;
  size_t own = dun_operand_count(op), forwarded = 0;
  for (size_t i = 0; branch && i < dun_successor_count(op); i++) {
    DunSpan span = branch->forwarded(op, i);
    own = span.count ? DUN_MIN(own, span.first) : own;
    forwarded += span.count;
  }
  if (own + forwarded != dun_operand_count(op))
    own = dun_operand_count(op);
  for (size_t i = 0; i < own; i++)
    need_value(sweep, dun_operand(op, i));
}

// What gives a needed argument or variable its values is needed too.
static void follow_value(Sweep *sweep, const DunValue *value) {
  if (!dun_definer(value)) {
    DUN_EACH_USE (use, dun_value_block(value)) {
      const DunBranch *branch = dun_op_methods(dun_user(use), &dun_branch_interface);
      if (branch)
        need_value(sweep,
                   dun_operand(dun_user(use),
                               branch->forwarded(dun_user(use), dun_successor_index(use)).first +
                                   dun_value_index(value)));
    }
    return;
  }
  DUN_EACH_USE (use, value) {
    if (is_part(dun_user(use)))
      DUN_PUSH(&sweep->values, dun_result(dun_user(use), 0));
    else if (dun_is(dun_user(use), &dun_emitc_assign))
      need_op(sweep, dun_user(use));
  }
}

static void mark(Sweep *sweep, DunOp *function, DunBlockVector *joins) {
  for (DunOp *op = function; op; op = dun_walk_function(function, op)) {
    op->mark = op == function;
    DUN_EACH_REGION (region, op)
      DUN_EACH_BLOCK (block, region) {
        block->mark = dun_argument_count(block) && is_forwarded_to(block);
        if (block->mark && (op == function || !dun_has_trait(op, DUN_ISOLATED)))
          DUN_PUSH(joins, block);
        for (size_t i = 0; i < dun_argument_count(block); i++)
          dun_argument(block, i)->mark = 0;
      }
  }
  for (DunOp *op = dun_walk_function(function, function); op;
       op = dun_walk_function(function, op)) {
    if (is_needed_anyway(op))
      need_op(sweep, op);
    for (size_t i = 0; i < dun_successor_count(op); i++)
      for (size_t j = 0;
           !dun_successor(op, i)->mark && j < dun_argument_count(dun_successor(op, i)); j++)
        need_value(sweep, dun_argument(dun_successor(op, i), j));
  }
  while (sweep->ops.count || sweep->values.count) {
    if (sweep->ops.count)
      follow_op(sweep, DUN_POP(&sweep->ops));
    else
      follow_value(sweep, DUN_POP(&sweep->values));
  }
}

// ---- Erasing ----

static void forward_only_needed(DunRewriter *rewriter, DunOp *op) {
  const DunBranch *branch = dun_op_methods(op, &dun_branch_interface);
  if (!branch || dun_operand_count(op) == 0)
    return;
  DunValues *lists = dun_allocate_zeroed(dun_successor_count(op), sizeof *lists);
  DunValue **kept = dun_allocate_zeroed(dun_operand_count(op), sizeof *kept), **next = kept;
  for (size_t i = 0; i < dun_successor_count(op); i++) {
    DunSpan span = branch->forwarded(op, i);
    DunValue **first = next;
    for (size_t j = 0; j < span.count; j++)
      if (dun_argument(dun_successor(op, i), j)->mark)
        *next++ = dun_operand(op, span.first + j);
    lists[i] = dun_values(first, (size_t)(next - first));
  }
  branch->set_forwarded(op, lists);
  dun_changed(rewriter, op);
  dun_free(lists);
  dun_free(kept);
}

static void erase_unneeded_arguments(DunBlock *block) {
  bool *erased = dun_allocate_zeroed(dun_argument_count(block), sizeof *erased);
  for (size_t i = 0; i < dun_argument_count(block); i++)
    erased[i] = !dun_argument(block, i)->mark;
  dun_block_erase_arguments(block, erased);
  dun_free(erased);
}

void dun_sweep_function(DunRewriter *rewriter, DunOp *function) {
  Sweep sweep = {0};
  DunBlockVector joins = {0};
  mark(&sweep, function, &joins);
  DunOpVector *dead = &sweep.ops;
  for (DunOp *op = dun_walk_function(function, function); op;) {
    bool stays = op->mark || dun_has_trait(op, DUN_TERMINATOR);
    if (!stays) {
      dun_op_drop_references(op);
      DUN_PUSH(dead, op);
    } else if (dun_successor_count(op)) {
      forward_only_needed(rewriter, op);
    }
    op = stays ? dun_walk_function(function, op) : dun_walk_past(function, op);
  }
  for (size_t i = 0; i < joins.count; i++)
    erase_unneeded_arguments(joins.items[i]);
  while (dead->count)
    dun_erase(rewriter, DUN_POP(dead));
  dun_free(sweep.ops.items);
  dun_free(sweep.values.items);
  dun_free(joins.items);
}
