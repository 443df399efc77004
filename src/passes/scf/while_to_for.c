// --scf-uplift-while-to-for
#include "dialects/scf/shared.h"
#include "passes/scf/passes.h"

enum { BEFORE = DUN_SCF_WHILE_BEFORE, AFTER = DUN_SCF_WHILE_AFTER };

// What a value of the body, or a result, is in terms of the `before` region.
static DunValue *forwarded_to(const DunOp *op, const DunValue *value) {
  return dun_operand(dun_scf_terminator(op, BEFORE), 1 + dun_value_index(value));
}

// The test must be all that the `before` region does: `counter < bound`, either way round.
static bool match_test(const DunOp *op, DunBounds *bounds) {
  const DunBlock *before = dun_body(op, BEFORE);
  const DunOp *test = dun_first_op(before), *condition = dun_next_op(test);
  if (!dun_is(test, &dun_arith_cmpi) || !dun_is(condition, &dun_scf_condition) ||
      dun_operand(condition, 0) != dun_result(test, 0) || !dun_has_one_use(dun_result(test, 0)))
    return false;
  uint64_t predicate = dun_enum_value(dun_property(test, DUN_ARITH_PREDICATE));
  size_t side = predicate == DUN_SGT || predicate == DUN_UGT;
  if (!side && predicate != DUN_SLT && predicate != DUN_ULT)
    return false;
  bounds->is_unsigned = predicate == DUN_ULT || predicate == DUN_UGT;
  bounds->counter = dun_operand(test, side);
  bounds->upper.value = dun_operand(test, 1 - side);
  if (dun_value_block(bounds->counter) != before || dun_value_block(bounds->upper.value) == before)
    return false;
  bounds->lower.value = dun_operand(op, dun_value_index(bounds->counter));
  return true;
}

// The body must add a positive constant, in a way that cannot wrap round.
static bool match_step(const DunOp *op, DunBounds *bounds) {
  const DunOp *yield = dun_scf_yield_of(op, AFTER);
  const DunOp *sum =
      yield ? dun_defined_by(dun_operand(yield, dun_value_index(bounds->counter)), &dun_arith_addi)
            : NULL;
  if (!sum)
    return false;
  size_t side = dun_constant_value(dun_operand(sum, 0)) != NULL;
  const DunValue *old = dun_operand(sum, side);
  int64_t step = 0;
  bounds->step.value = dun_operand(sum, 1 - side);
  if (dun_definer(old) || dun_value_block(old) != dun_body(op, AFTER) ||
      forwarded_to(op, old) != bounds->counter || !dun_constant_int(bounds->step.value, &step) ||
      step <= 0)
    return false;
  DunAttr promises = dun_property(sum, DUN_ARITH_OVERFLOW);
  return dun_scf_never_wraps(bounds) ||
         (promises && dun_enum_value(promises) &
                          (bounds->is_unsigned ? DUN_NO_UNSIGNED_WRAP : DUN_NO_SIGNED_WRAP));
}

// A loop that carries all that the while loop did, so that its results have the counter's last
// value.
static DunOp *build_counted_loop(DunRewriter *rewriter, DunOp *op, const DunBounds *bounds) {
  DunValue *step = bounds->step.value;
  if (dun_is_defined_inside(step, op))
    step = dun_build_arith_constant(rewriter, dun_constant_value(step));
  DunValueVector inits = {0};
  dun_collect_operands(&inits, op, dun_all_operands(op));
  DunOp *loop = dun_build_scf_for(rewriter, bounds->lower.value, bounds->upper.value, step,
                                  DUN_VALUES_OF(inits), bounds->is_unsigned);
  dun_op_set_discardable_attrs(loop, dun_discardable_attrs(op));
  dun_free(inits.items);
  return loop;
}

static bool is_the_one(void *data, const DunValue *value) {
  const DunValue *argument = data;
  return value == argument ||
         (dun_definer(value) && dun_value_index(value) + 1 == dun_value_index(argument));
}

// Stops carrying the counter, unless its last value is wanted and hard to work out.
static void drop_carried_counter(DunRewriter *rewriter, DunOp *loop, size_t index) {
  DunValue *last = dun_result(loop, index);
  int64_t step = 0;
  dun_constant_int(dun_operand(loop, DUN_SCF_FOR_STEP), &step);
  if (dun_is_used(last) && step != 1)
    return;
  if (dun_is_used(last))
    dun_replace_uses(rewriter, last,
                     dun_build_binary(rewriter,
                                      dun_property(loop, DUN_SCF_FOR_UNSIGNED) ? &dun_arith_maxui
                                                                               : &dun_arith_maxsi,
                                      dun_operand(loop, DUN_SCF_FOR_LOWER),
                                      dun_operand(loop, DUN_SCF_FOR_UPPER)));
  DunOp *sum = dun_definer(dun_operand(dun_scf_terminator(loop, 0), index));
  dun_erase_carried(rewriter, loop, is_the_one, dun_argument(dun_body(loop, 0), 1 + index));
  if (!dun_has_used_results(sum))
    dun_erase(rewriter, sum);
}

static bool while_to_for(DunRewriter *rewriter, DunOp *op) {
  DunBounds bounds = {NULL};
  if (!dun_is(op, &dun_scf_while) || !match_test(op, &bounds) || !match_step(op, &bounds) ||
      dun_scf_is_targeted_by(op, NULL))
    return false;
  DunOp *loop = build_counted_loop(rewriter, op, &bounds);
  DunBlock *body = dun_body(loop, 0), *after = dun_body(op, AFTER);
  for (size_t i = 0; i < dun_result_count(op); i++) {
    DunValue *inside = forwarded_to(op, dun_result(op, i)), *outside = inside;
    if (dun_value_block(inside) == dun_body(op, BEFORE)) {
      outside = dun_result(loop, dun_value_index(inside));
      inside = dun_argument(body, inside == bounds.counter ? 0 : 1 + dun_value_index(inside));
    }
    dun_replace_uses(rewriter, dun_argument(after, i), inside);
    dun_replace_uses(rewriter, dun_result(op, i), outside);
  }
  dun_inline_block(rewriter, after, DUN_NO_VALUES, body, NULL);
  size_t index = dun_value_index(bounds.counter);
  dun_erase(rewriter, op);
  drop_carried_counter(rewriter, loop, index);
  return true;
}

static bool run_pass(DunPassRun *run, DunOp *op) {
  run->unchanged = !dun_scf_rewrite_each(&run->rewriter, op, while_to_for);
  return true;
}

const DunPassDef dun_scf_uplift_while_to_for_pass = {
    .name = "scf-uplift-while-to-for",
    .summary = "Turns each scf.while that only counts into an scf.for",
    .description =
        "The `before` region must hold just a test that a carried value is below a bound from "
        "outside. The body must add a positive constant to that value, and the sum must be unable "
        "to wrap round: the step is 1, the bound is a constant, or the addition promises so.",
    .local = true,
    .run = run_pass,
};
