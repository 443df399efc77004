// The folder and patterns of scf.if.
#include "dialects/scf/shared.h"

#include "dunlin/rewrite/arithmetic.h"

enum { THEN = DUN_SCF_IF_THEN, ELSE = DUN_SCF_IF_ELSE };

// The value of which this one is the negation, or NULL.
static DunValue *negated(const DunValue *value) {
  const DunOp *op = dun_defined_by(value, &dun_arith_xori);
  return op && dun_is_one(dun_constant_value(dun_operand(op, 1))) ? dun_operand(op, 0) : NULL;
}

static DunValue *build_not(DunRewriter *rewriter, DunValue *value) {
  return dun_build_binary(rewriter, &dun_arith_xori, value, dun_build_bool(rewriter, true));
}

static void swap_regions(DunOp *op) {
  DunRegion spare = {0};
  dun_region_splice(dun_region(op, THEN), &spare, NULL);
  dun_region_splice(dun_region(op, ELSE), dun_region(op, THEN), NULL);
  dun_region_splice(&spare, dun_region(op, ELSE), NULL);
}

DunFold dun_scf_fold_if(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  DunValue *plain = may_change && dun_body(op, ELSE) ? negated(dun_operand(op, 0)) : NULL;
  if (!plain || negated(plain)) // a double negation folds by itself, and may be a cycle
    return DUN_NOT_FOLDED;
  dun_use_set(dun_operand_use(op, 0), plain);
  swap_regions(op);
  return DUN_FOLDED_IN_PLACE;
}

// Whether a region is empty or holds just a yield.
static bool does_nothing(const DunOp *op, size_t region) {
  const DunBlock *body = dun_body(op, region);
  return !body || dun_is(dun_first_op(body), &dun_scf_yield);
}

static bool ends_with_exit(const DunOp *op, size_t region) {
  return dun_body(op, region) && !dun_scf_yield_of(op, region);
}

static bool has_only_yields(const DunOp *op) {
  return !ends_with_exit(op, THEN) && !ends_with_exit(op, ELSE);
}

static DunValue *yielded(const DunOp *op, size_t region, size_t index) {
  return dun_operand(dun_scf_terminator(op, region), index);
}

// The region of `op` that holds a use.
static size_t side_of(const DunUse *use, const DunOp *op) {
  const DunOp *user = dun_user(use);
  while (dun_parent(user) != op)
    user = dun_parent(user);
  return dun_region_index(dun_op_region(user));
}

// ---- Two in a row ----

// Inside `second`, the results of `first` are what it yields on the same side.
static void forward_yields(DunRewriter *rewriter, DunOp *first, DunOp *second) {
  DunScfUses uses = {0};
  for (size_t i = 0; i < dun_result_count(first); i++) {
    uses.count = 0;
    dun_scf_collect_uses_in(&uses, dun_result(first, i), second);
    for (size_t k = 0; k < uses.count; k++)
      dun_set_operand(rewriter, dun_user(uses.items[k]), dun_operand_index(uses.items[k]),
                      yielded(first, side_of(uses.items[k], second), i));
  }
  dun_free(uses.items);
}

static void append_region(DunRewriter *rewriter, DunOp *first, DunOp *second, size_t side) {
  DunOp *yield = dun_scf_terminator(first, side), *last = dun_scf_terminator(second, side);
  if (!last)
    return;
  if (!yield) {
    dun_move_blocks(rewriter, dun_region(second, side), dun_region(first, side), NULL);
    return;
  }
  if (dun_is(last, &dun_scf_yield)) {
    DunValueVector values = {0};
    dun_collect_operands(&values, yield, dun_all_operands(yield));
    dun_collect_operands(&values, last, dun_all_operands(last));
    dun_set_group(rewriter, last, 0, DUN_VALUES_OF(values));
    dun_free(values.items);
  }
  dun_inline_block(rewriter, dun_body(second, side), DUN_NO_VALUES, dun_body(first, side), NULL);
  dun_erase(rewriter, yield);
}

// Returns the one op that is left. The regions of both are for the same sides.
static DunOp *combine(DunRewriter *rewriter, DunOp *first, DunOp *second) {
  forward_yields(rewriter, first, second);
  append_region(rewriter, first, second, THEN);
  append_region(rewriter, first, second, ELSE);

  size_t own = dun_result_count(first);
  DunTermVector types = {0};
  dun_collect_result_types(&types, second);
  if (types.count)
    first = dun_change_results(rewriter, first, NULL, DUN_TERMS_OF(types));
  for (size_t i = 0; i < types.count; i++)
    dun_replace_uses(rewriter, dun_result(second, i), dun_result(first, own + i));
  dun_op_set_loc(first, dun_op_loc(second));
  dun_erase(rewriter, second);
  dun_changed(rewriter, first);
  dun_free(types.items);
  return first;
}

// Whether the op after `last` can join a run that tests `condition`.
static bool run_goes_on(const DunOp *last, const DunValue *condition) {
  const DunOp *next = dun_next_op(last);
  const DunValue *tested = dun_is(next, &dun_scf_if) ? dun_operand(next, 0) : NULL;
  return tested &&
         (tested == condition || negated(tested) == condition || negated(condition) == tested) &&
         has_only_yields(last);
}

// It takes a whole run, and joins it in halves, so that no growing op is copied over and over.
static bool combine_neighbours(DunRewriter *rewriter, DunOp *op) {
  DunOp *first = dun_previous_op(op);
  DunValue *condition = dun_is(first, &dun_scf_if) ? dun_operand(first, 0) : NULL;
  if (!condition || !run_goes_on(first, condition) ||
      dun_region_def(dun_op_region(op))->kind == DUN_DATAFLOW)
    return false;
  DunOpVector run = {0};
  DUN_PUSH(&run, first);
  while (run_goes_on(DUN_LAST(&run), condition))
    DUN_PUSH(&run, dun_next_op(DUN_LAST(&run)));
  for (size_t i = 0; i < run.count; i++)
    if (dun_operand(run.items[i], 0) != condition)
      swap_regions(run.items[i]);
  for (size_t apart = 1; apart < run.count; apart *= 2)
    for (size_t i = 0; i + apart < run.count; i += 2 * apart)
      run.items[i] = combine(rewriter, run.items[i], run.items[i + apart]);
  dun_erase_unused_carried(rewriter, run.items[0]);
  dun_free(run.items);
  return true;
}

// ---- One inside another ----

// Each result must be the same whichever of the two tests fails, or else be made outside.
static bool can_combine_nested(const DunOp *outer, const DunOp *inner) {
  if (!dun_is(inner, &dun_scf_if) || !dun_is(dun_next_op(inner), &dun_scf_yield) ||
      !does_nothing(outer, ELSE) || !does_nothing(inner, ELSE) ||
      (dun_result_count(outer) && !has_only_yields(inner)))
    return false;
  for (size_t i = 0; i < dun_result_count(outer); i++) {
    const DunValue *value = yielded(outer, THEN, i);
    if (dun_definer(value) == inner &&
        yielded(inner, ELSE, dun_value_index(value)) != yielded(outer, ELSE, i))
      return false;
  }
  return true;
}

static bool combine_nested(DunRewriter *rewriter, DunOp *op) {
  DunOp *inner = dun_first_op(dun_body(op, THEN));
  if (!can_combine_nested(op, inner))
    return false;
  DunValue *condition = dun_operand(op, 0);
  // The inner condition may be poison where the outer fails, which an `and` would pass on.
  DunValue *both =
      dun_build_select(rewriter, condition, dun_operand(inner, 0), dun_build_bool(rewriter, false));
  DunValueVector values = {0};
  for (size_t i = 0; i < dun_result_count(op); i++) {
    DunValue *value = yielded(op, THEN, i);
    if (dun_definer(value) == inner)
      value = yielded(inner, THEN, dun_value_index(value));
    else
      dun_replace_uses(rewriter, dun_result(op, i),
                       dun_build_select(rewriter, condition, value, yielded(op, ELSE, i)));
    DUN_PUSH(&values, value);
  }
  if (dun_scf_yield_of(inner, THEN))
    dun_set_group(rewriter, dun_scf_terminator(inner, THEN), 0, DUN_VALUES_OF(values));
  DunBlock *old = dun_body(op, THEN);
  dun_move_blocks(rewriter, dun_region(inner, THEN), dun_region(op, THEN), old);
  dun_erase_block(rewriter, old);
  if (values.count == 0 && dun_body(op, ELSE))
    dun_erase_block(rewriter, dun_body(op, ELSE));
  dun_set_operand(rewriter, op, 0, both);
  dun_free(values.items);
  return true;
}

// ---- One alone ----

static bool propagate_condition(DunRewriter *rewriter, DunOp *op) {
  DunValue *condition = dun_operand(op, 0);
  if (dun_has_one_use(condition) || dun_constant_value(condition))
    return false;
  DunScfUses uses = {0};
  dun_scf_collect_uses_in(&uses, condition, op);
  DunValue *constants[2] = {NULL, NULL};
  for (size_t i = 0; i < uses.count; i++) {
    DunUse *use = uses.items[i];
    size_t side = side_of(use, op);
    if (!constants[side])
      constants[side] = dun_build_bool(rewriter, side == THEN);
    dun_set_operand(rewriter, dun_user(use), dun_operand_index(use), constants[side]);
  }
  dun_free(uses.items);
  return uses.count != 0;
}

static bool is_chosen_from_outside(void *data, const DunValue *result) {
  const DunOp *op = dun_definer(result);
  for (size_t side = THEN; side <= ELSE; side++) {
    const DunValue *value = yielded(op, side, dun_value_index(result));
    if (dun_value_block(value) == dun_body(op, side) || dun_definer(value) == op)
      return false;
  }
  return true;
}

static bool results_to_selects(DunRewriter *rewriter, DunOp *op) {
  bool changed = false;
  for (size_t i = 0; i < dun_result_count(op) && has_only_yields(op); i++) {
    if (!is_chosen_from_outside(NULL, dun_result(op, i)))
      continue;
    DunValue *a = yielded(op, THEN, i), *b = yielded(op, ELSE, i);
    dun_replace_uses(rewriter, dun_result(op, i),
                     a == b ? a : dun_build_select(rewriter, dun_operand(op, 0), a, b));
    changed = true;
  }
  if (changed)
    dun_erase_carried(rewriter, op, is_chosen_from_outside, NULL);
  return changed;
}

static bool inline_known_side(DunRewriter *rewriter, DunOp *op) {
  DunAttr known = dun_scf_known_integer(op, NULL, 0);
  if (!known)
    return false;
  DunBlock *body = dun_body(op, dun_int_value(known) ? THEN : ELSE);
  if (body)
    return dun_scf_inline(rewriter, op, body, DUN_NO_VALUES);
  dun_erase(rewriter, op);
  return true;
}

static bool results_to_condition(DunRewriter *rewriter, DunOp *op) {
  bool changed = false;
  DunValue *condition = dun_operand(op, 0);
  for (size_t i = 0; i < dun_result_count(op) && has_only_yields(op); i++) {
    DunValue *result = dun_result(op, i);
    int64_t a = 0, b = 0;
    if (!dun_is_used(result) || !dun_is_int(dun_type_of(result), 1) || result == condition ||
        !dun_constant_int(yielded(op, THEN, i), &a) ||
        !dun_constant_int(yielded(op, ELSE, i), &b) || a == b)
      continue;
    dun_replace_uses(rewriter, result, a ? condition : build_not(rewriter, condition));
    changed = true;
  }
  return changed;
}

// `if c { exit } else { rest }` becomes `if c { exit }` and then the rest.
static bool exit_to_guard(DunRewriter *rewriter, DunOp *op) {
  if (!dun_body(op, ELSE) || has_only_yields(op))
    return false;
  DunValue *condition = dun_operand(op, 0);
  size_t leaving = ends_with_exit(op, THEN) ? THEN : ELSE;
  DunOp *guard = DUN_BUILD(
      rewriter, &dun_scf_if, .attributes = dun_discardable_attrs(op),
      .operands = DUN_VALUES(leaving == THEN ? condition : build_not(rewriter, condition)));
  dun_move_blocks(rewriter, dun_region(op, leaving), dun_region(guard, THEN), NULL);
  return dun_scf_inline(rewriter, op, dun_body(op, leaving == THEN ? ELSE : THEN), DUN_NO_VALUES);
}

const DunPattern dun_scf_if_patterns[] = {
    {"scf-if-combine-neighbours", "Joins two ifs in a row that test the same thing",
     combine_neighbours},
    {"scf-if-combine-nested", "Joins an if with the one if that it holds", combine_nested},
    {"scf-if-propagate-condition", "Replaces the condition by a constant inside each side",
     propagate_condition},
    {"scf-if-to-select", "Selects between two values that were made outside", results_to_selects},
    {"scf-if-empty-else", "Erases an else that does nothing", dun_erase_idle_else},
    {"scf-if-constant-condition", "Inlines the side that a constant picks", inline_known_side},
    {"scf-if-yields-condition", "Replaces a result that is the condition or its negation",
     results_to_condition},
    DUN_CARRIED_PATTERNS("scf-if"),
    {"scf-if-exit-to-guard", "Moves out the other side of an if with one that exits",
     exit_to_guard},
    {NULL},
};
