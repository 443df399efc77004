// The patterns of scf.while.
#include "dialects/scf/shared.h"

enum { BEFORE = DUN_SCF_WHILE_BEFORE, AFTER = DUN_SCF_WHILE_AFTER };

// NULL if an exit ends the `before` region.
static DunOp *condition_of(const DunOp *op) {
  DunOp *last = dun_scf_terminator(op, BEFORE);
  return dun_is(last, &dun_scf_condition) ? last : NULL;
}

static DunValue *flag_of(const DunOp *condition) {
  return dun_operand(condition, DUN_SCF_CONDITION_FLAG);
}
static size_t forwarded_count(const DunOp *condition) {
  return condition ? dun_operand_count(condition) - 1 : 0;
}
static DunValue *forwarded(const DunOp *condition, size_t index) {
  return dun_operand(condition, 1 + index);
}

static bool flag_is_true(DunRewriter *rewriter, DunOp *op) {
  const DunOp *condition = condition_of(op);
  DunValue *truth = NULL;
  for (size_t i = 0; i < forwarded_count(condition); i++) {
    DunValue *argument = dun_argument(dun_body(op, AFTER), i);
    if (forwarded(condition, i) != flag_of(condition) || !dun_is_used(argument))
      continue;
    truth = truth ? truth : dun_build_bool(rewriter, true);
    dun_replace_uses(rewriter, argument, truth);
  }
  return truth != NULL;
}

static DunIntPredicate predicate_of(const DunOp *comparison) {
  return (DunIntPredicate)dun_enum_value(dun_property(comparison, DUN_ARITH_PREDICATE));
}

// Replaces each comparison that repeats or denies `test`, with `argument` on this side of it.
static bool replace_comparisons(DunRewriter *rewriter, const DunOp *test, size_t side,
                                DunValue *argument) {
  bool changed = false;
  DUN_EACH_USE (use, argument) {
    DunOp *user = dun_user(use);
    if (!dun_is(user, &dun_arith_cmpi) ||
        dun_operand(user, 1 - side) != dun_operand(test, 1 - side))
      continue;
    bool same = predicate_of(user) == predicate_of(test);
    if (!same && predicate_of(user) != dun_inverse_predicate(predicate_of(test)))
      continue;
    rewriter->loc = dun_op_loc(user);
    dun_replace_op(rewriter, user, DUN_VALUES(dun_build_bool(rewriter, same)));
    changed = true;
  }
  return changed;
}

static bool comparison_is_known(DunRewriter *rewriter, DunOp *op) {
  const DunOp *condition = condition_of(op);
  const DunOp *test = condition ? dun_defined_by(flag_of(condition), &dun_arith_cmpi) : NULL;
  bool changed = false;
  for (size_t i = 0; test && i < forwarded_count(condition); i++)
    for (size_t side = 0; side < 2; side++)
      if (forwarded(condition, i) == dun_operand(test, side))
        changed |= replace_comparisons(rewriter, test, side, dun_argument(dun_body(op, AFTER), i));
  return changed;
}

// ---- Forwarding the arguments in order ----

static bool forwards_a_shuffle(const DunOp *op) {
  const DunOp *condition = condition_of(op);
  const DunBlock *before = dun_body(op, BEFORE);
  size_t count = forwarded_count(condition);
  if (count != dun_argument_count(before))
    return false;
  bool shuffled = false;
  for (size_t i = 0; i < count; i++) {
    const DunValue *value = forwarded(condition, i);
    if (dun_definer(value) || dun_value_block(value) != before)
      return false;
    shuffled |= dun_value_index(value) != i;
  }
  bool *seen = shuffled ? dun_allocate_zeroed(count, sizeof *seen) : NULL;
  for (size_t i = 0; shuffled && i < count; i++) {
    shuffled = !seen[dun_value_index(forwarded(condition, i))];
    seen[dun_value_index(forwarded(condition, i))] = true;
  }
  dun_free(seen);
  return shuffled;
}

static bool is_old_copy(void *data, const DunValue *value) {
  const DunBlock *before = data;
  return dun_value_block(value) != before && dun_value_index(value) < dun_argument_count(before);
}

static bool align_arguments(DunRewriter *rewriter, DunOp *op) {
  if (!forwards_a_shuffle(op) || dun_scf_is_targeted_by(op, &dun_scf_break))
    return false;
  DunBlock *before = dun_body(op, BEFORE), *after = dun_body(op, AFTER);
  size_t count = dun_argument_count(before);
  op = dun_add_carried(rewriter, op, AFTER, dun_arguments(before));
  for (size_t i = 0; i < count; i++) {
    size_t aligned = count + dun_value_index(forwarded(dun_last_op(before), i));
    dun_replace_uses(rewriter, dun_argument(after, i), dun_argument(after, aligned));
    dun_replace_uses(rewriter, dun_result(op, i), dun_result(op, aligned));
  }
  dun_erase_carried(rewriter, op, is_old_copy, before);
  return true;
}

// ---- Moving a last `if` into the body ----

// The `if` before the condition, when it tests the same flag and has no work on its other side.
static DunOp *last_if(const DunOp *condition) {
  DunOp *op = dun_previous_op(condition);
  if (!dun_is(op, &dun_scf_if) || dun_operand(op, 0) != flag_of(condition) ||
      !dun_scf_yield_of(op, DUN_SCF_IF_THEN))
    return NULL;
  const DunBlock *otherwise = dun_body(op, DUN_SCF_IF_ELSE);
  return !otherwise || dun_is(dun_first_op(otherwise), &dun_scf_yield) ? op : NULL;
}

static void move_into_body(DunRewriter *rewriter, DunOp *loop, DunOp *branch) {
  DunBlock *after = dun_body(loop, AFTER);
  DunOp *condition = dun_next_op(branch), *yield = dun_scf_terminator(branch, DUN_SCF_IF_THEN);
  for (size_t i = 0; i < forwarded_count(condition); i++) {
    DunValue *value = forwarded(condition, i);
    if (dun_definer(value) != branch)
      continue;
    size_t index = dun_value_index(value);
    dun_replace_uses(rewriter, dun_argument(after, i), dun_operand(yield, index));
    dun_set_operand(rewriter, condition, 1 + i,
                    dun_operand(dun_scf_terminator(branch, DUN_SCF_IF_ELSE), index));
  }
  dun_erase(rewriter, yield);
  dun_inline_block(rewriter, dun_body(branch, DUN_SCF_IF_THEN), DUN_NO_VALUES, after,
                   dun_first_op(after));
  dun_erase(rewriter, branch);
}

static bool sink_last_if(DunRewriter *rewriter, DunOp *op) {
  DunOp *branch = condition_of(op) ? last_if(condition_of(op)) : NULL;
  if (!branch || dun_scf_is_targeted_by(op, &dun_scf_break))
    return false;
  DunScfCaptures captures = {.source = dun_body(op, BEFORE)};
  DUN_EACH_OP (inner, dun_body(branch, DUN_SCF_IF_THEN))
    dun_scf_capture(&captures, inner);
  bool movable = !captures.pinned;
  if (movable) {
    op = dun_add_carried(rewriter, op, AFTER, DUN_VALUES_OF(captures.values));
    DunValues arguments = dun_arguments(dun_body(op, AFTER));
    for (size_t i = 0; i < captures.uses.count; i++) {
      DunUse *use = captures.uses.items[i];
      size_t index = arguments.count - captures.values.count + dun_scf_captured(&captures, use);
      dun_set_operand(rewriter, dun_user(use), dun_operand_index(use), arguments.items[index]);
    }
    move_into_body(rewriter, op, branch);
  }
  dun_scf_captures_free(&captures);
  return movable;
}

// ---- A body that never runs ----

static bool never_enters_body(DunRewriter *rewriter, DunOp *op) {
  const DunOp *condition = condition_of(op);
  DunAttr known = condition ? dun_scf_known_integer(condition, NULL, DUN_SCF_CONDITION_FLAG) : NULL;
  if ((condition && (!known || dun_int_value(known))) || dun_scf_is_targeted_by(op, NULL))
    return false;
  return dun_scf_run_once(rewriter, op, NULL, 0);
}

const DunPattern dun_scf_while_patterns[] = {
    {"scf-while-flag-is-true", "Replaces the forwarded flag by true in the body", flag_is_true},
    {"scf-while-known-comparison", "Folds a comparison in the body that repeats the test",
     comparison_is_known},
    {"scf-while-align-arguments", "Forwards the test's arguments in their own order",
     align_arguments},
    {"scf-while-sink-if", "Moves an if on the loop's own flag into the body", sink_last_if},
    DUN_CARRIED_PATTERNS("scf-while"),
    {"scf-while-never-enters", "Inlines the test of a loop whose body never runs",
     never_enters_body},
    {NULL},
};
