// Changing valid IR so that it nearly always stays valid.
#include "mutate.h"

#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/scf.h"
#include "dunlin/dialects/ub.h"

// Some value of a type that is defined above an op, in the blocks round it; NULL if there is none.
static DunValue *earlier_value(const DunOp *op, DunType type, Dice *dice) {
  DunValueVector values = {0};
  for (; dun_parent(op) && !dun_has_trait(op, DUN_ISOLATED); op = dun_parent(op)) {
    for (size_t i = 0; i < dun_argument_count(dun_op_block(op)); i++)
      DUN_PUSH(&values, dun_argument(dun_op_block(op), i));
    for (const DunOp *above = dun_previous_op(op); above; above = dun_previous_op(above))
      dun_collect_results(&values, above);
  }
  DunValue *chosen = NULL;
  for (size_t i = 0, seen = 0; i < values.count; i++)
    if (dun_type_of(values.items[i]) == type && roll(dice, ++seen) == 0)
      chosen = values.items[i];
  dun_free(values.items);
  return chosen;
}

static DunValue *build_constant(DunRewriter *rewriter, DunType type, Dice *dice) {
  static const int64_t numbers[] = {0, 0, 1, 1, -1, 2, 3, 8, -128, INT32_MAX, INT64_MAX, INT64_MIN};
  bool is_whole = dun_is_vector(type) || (dun_is_tensor(type) && dun_has_static_shape(type));
  DunType element = is_whole ? dun_element_type(type) : type;
  if (!dun_is_scalar(element) || roll(dice, 12) == 0)
    return dun_build_poison(rewriter, type);
  return dun_is_float(element) ? dun_build_float(rewriter, type, (double)PICK(dice, numbers))
                               : dun_build_int(rewriter, type, PICK(dice, numbers));
}

// A value for use just before `op`, where the rewriter stands.
static DunValue *some_value(DunRewriter *rewriter, const DunOp *op, DunType type, Dice *dice) {
  DunValue *value = roll(dice, 3) ? earlier_value(op, type, dice) : NULL;
  return value ? value : build_constant(rewriter, type, dice);
}

static void change_operand(DunRewriter *rewriter, DunOp *op, Dice *dice) {
  if (dun_operand_count(op) == 0)
    return;
  size_t index = roll(dice, dun_operand_count(op));
  dun_set_operand(rewriter, op, index, some_value(rewriter, op, dun_operand_type(op, index), dice));
}

// Feeds an op's result to a copy of itself, which is what many patterns look for.
static void repeat(DunRewriter *rewriter, DunOp *op, Dice *dice) {
  change_operand(rewriter, dun_clone(rewriter, op, NULL), dice);
  change_operand(rewriter, op, dice);
}

static void drop(DunRewriter *rewriter, DunOp *op, Dice *dice) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_replace_uses(rewriter, dun_result(op, i),
                     some_value(rewriter, op, dun_result_type(op, i), dice));
  dun_erase(rewriter, op);
}

// Some op inside `root` that is no function or module; NULL if there is none.
static DunOp *some_op(const DunOp *root, Dice *dice) {
  DunOp *chosen = NULL;
  size_t seen = 0;
  DUN_EACH_NESTED (op, root) {
    if (!dun_has_trait(op, DUN_ISOLATED) && roll(dice, ++seen) == 0)
      chosen = op;
  }
  return chosen;
}

// Copies a few ops in a row from `source` to just before `op`, with operands from there. `op` then
// uses what it can of their results.
static void graft(DunRewriter *rewriter, DunOp *op, const DunOp *source, Dice *dice) {
  DunMap mapping = {0};
  const DunOp *donor = some_op(source, dice);
  for (size_t count = 1 + roll(dice, 4); count && donor && !dun_has_trait(donor, DUN_TERMINATOR);
       count--, donor = donor->next) {
    for (const DunOp *user = donor; user; user = dun_walk_next(donor, user))
      for (size_t i = 0; i < dun_operand_count(user); i++) {
        const DunValue *used = dun_operand(user, i);
        if (!dun_is_defined_inside(used, donor) && !dun_map_get(&mapping, used))
          dun_map_set(&mapping, used, some_value(rewriter, op, dun_type_of(used), dice));
      }
    DunOp *copy = dun_clone(rewriter, donor, &mapping);
    for (size_t i = 0; dun_result_count(copy) && i < dun_operand_count(op); i++)
      if (dun_operand_type(op, i) == dun_result_type(copy, 0) && roll(dice, 2))
        dun_set_operand(rewriter, op, i, dun_result(copy, 0));
  }
  dun_map_free(&mapping);
}

static void transplant(DunRewriter *rewriter, DunOp *op, Dice *dice) {
  const DunOp *function = dun_ancestor_with(op, DUN_ISOLATED);
  graft(rewriter, op, function ? function : op, dice);
}

static void yield_some(DunRewriter rewriter, const DunOp *outer, DunBlock *block, Dice *dice) {
  DunValueVector values = {0};
  dun_insert_at_end(&rewriter, block);
  for (size_t i = 0; i < dun_result_count(outer); i++)
    DUN_PUSH(&values, some_value(&rewriter, outer, dun_result_type(outer, i), dice));
  dun_build_scf_yield(&rewriter, DUN_VALUES_OF(values));
  dun_free(values.items);
}

static DunOp *build_wrapper(DunRewriter *rewriter, const DunOp *op, DunTerms types, Dice *dice) {
  if (roll(dice, 4) == 0)
    return dun_build_scf_execute_region(rewriter, types, false);
  if (roll(dice, 2)) {
    DunValue *condition = some_value(rewriter, op, dun_bool_type(rewriter->context), dice);
    DunOp *choice = dun_build_scf_if(rewriter, condition, types, true);
    yield_some(*rewriter, choice, dun_body(choice, DUN_SCF_IF_ELSE), dice);
    return choice;
  }
  DunValueVector inits = {0};
  for (size_t i = 0; i < types.count; i++)
    DUN_PUSH(&inits, some_value(rewriter, op, types.items[i], dice));
  DunValue *lower = dun_build_index(rewriter, 0), *step = dun_build_index(rewriter, 1);
  DunValue *upper = dun_build_index(rewriter, (int64_t)roll(dice, 4));
  DunOp *loop = dun_build_scf_for(rewriter, lower, upper, step, DUN_VALUES_OF(inits), false);
  dun_free(inits.items);
  return loop;
}

// Puts an op inside a block, a choice or a loop.
static void wrap(DunRewriter *rewriter, DunOp *op, Dice *dice) {
  DunTermVector types = {0};
  DunValueVector results = {0};
  dun_collect_result_types(&types, op);
  dun_collect_results(&results, op);
  DunOp *wrapper = build_wrapper(rewriter, op, DUN_TERMS_OF(types), dice);
  for (size_t i = 0; i < results.count; i++)
    dun_replace_uses(rewriter, results.items[i], dun_result(wrapper, i));
  dun_move(rewriter, op, dun_body(wrapper, 0), NULL);
  dun_insert_after(rewriter, op);
  dun_build_scf_yield(rewriter, DUN_VALUES_OF(results));
  dun_free(types.items);
  dun_free(results.items);
}

// Leaves the closest `scf.for`, or else the function, under some condition.
static void add_exit(DunRewriter *rewriter, DunOp *op, Dice *dice) {
  const DunOp *target = dun_parent(op);
  while (target && !dun_is(target, &dun_scf_for) &&
         !dun_op_methods(target, &dun_function_interface))
    target = dun_parent(target);
  if (!target)
    return;
  DunTermVector types = {0};
  dun_collect_result_types(&types, target);
  bool is_loop = dun_is(target, &dun_scf_for);
  DunTerms wanted =
      is_loop ? DUN_TERMS_OF(types) : dun_results_of(dun_property(target, DUN_FUNCTION_TYPE));
  DunValueVector values = {0};
  for (size_t i = 0; i < wanted.count; i++)
    DUN_PUSH(&values, some_value(rewriter, op, wanted.items[i], dice));
  DunValue *condition = some_value(rewriter, op, dun_bool_type(rewriter->context), dice);
  dun_insert_at_end(rewriter,
                    dun_body(dun_build_scf_if(rewriter, condition, dun_terms(NULL, 0), false), 0));
  if (is_loop)
    dun_build_scf_exit(rewriter, roll(dice, 2) ? &dun_scf_break : &dun_scf_continue, NULL,
                       DUN_VALUES_OF(values));
  else
    DUN_BUILD(rewriter, &dun_scf_return, .operands = DUN_VALUES_OF(values));
  dun_free(types.items);
  dun_free(values.items);
}

void mutate_ir(DunOp *module, const DunOp *donor, Dice *dice) {
  static void (*const changes[])(DunRewriter *, DunOp *, Dice *) = {
      change_operand, change_operand, change_operand, repeat, drop,
      transplant,     transplant,     wrap,           wrap,   add_exit};
  DunOp *chosen = some_op(module, dice);
  if (!chosen)
    return;
  DunRewriter rewriter = dun_rewriter(dun_op_context(module));
  dun_work_at(&rewriter, chosen);
  if (donor)
    graft(&rewriter, chosen, donor, dice);
  // A value in a graph region may be used above its definition, which `drop` does not allow for.
  else if (dun_has_trait(chosen, DUN_TERMINATOR) ||
           dun_region_def(dun_op_region(chosen))->kind != DUN_CFG)
    change_operand(&rewriter, chosen, dice);
  else
    PICK(dice, changes)(&rewriter, chosen, dice);
}
