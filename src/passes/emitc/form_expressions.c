// --form-expressions: makes the printer's folding visible, as emitc.expression ops.
#include "c/folding.h"
#include "dunlin/passes/emitc.h"

typedef struct Forming {
  DunRewriter *rewriter;
  DunFolding folding;
  DunMap members;        // the ops that go into their one user's expression
  DunMap inside;         // what stands for each value in the expression being formed
  DunValueVector inputs; // its operands
  DunOpVector taken;     // its members, operands first
} Forming;

static bool can_form(const DunOp *op) {
  return dun_emitc_as_expression(op) && dun_result_count(op) == 1 &&
         dun_emitc_supports(dun_result_type(op, 0));
}

static bool is_number(const DunOp *op) {
  return dun_is(op, &dun_emitc_constant) && dun_property(op, 0)->def != &dun_emitc_opaque_attr &&
         !dun_emitc_has_side_effects(op);
}

static bool joins_user(const Forming *forming, const DunOp *op) {
  if (!can_form(op) || !dun_has_one_use(dun_result(op, 0)) || is_number(op))
    return false;
  const DunOp *user = dun_user(dun_first_use(dun_result(op, 0)));
  return dun_step_of(&forming->folding, op)->folded && can_form(user) &&
         dun_op_block(user) == dun_op_block(op);
}

// Numbers are copied into each expression that uses them.
static void gather(Forming *forming, DunOp *op) {
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    DunValue *operand = dun_operand(op, i);
    DunOp *definer = dun_definer(operand);
    if (!dun_map_add(&forming->inside, operand))
      continue;
    if (definer && (dun_map_find(&forming->members, definer) || is_number(definer)))
      gather(forming, definer);
    else
      DUN_PUSH(&forming->inputs, operand);
  }
  DUN_PUSH(&forming->taken, op);
}

static void form(Forming *forming, DunOp *root) {
  DunRewriter *rewriter = forming->rewriter;
  dun_map_clear(&forming->inside);
  forming->inputs.count = forming->taken.count = 0;
  gather(forming, root);
  dun_work_at(rewriter, root);
  DunOp *expression =
      DUN_BUILD(rewriter, &dun_emitc_expression, .operands = DUN_VALUES_OF(forming->inputs),
                .types = DUN_TERMS(dun_result_type(root, 0)));
  DunBlock *body = dun_build_block(rewriter, dun_region(expression, 0), NULL, DUN_NO_TERMS);
  for (size_t i = 0; i < forming->inputs.count; i++) {
    DunValue *input = forming->inputs.items[i];
    dun_map_set(&forming->inside, input,
                dun_block_add_argument(body, dun_type_of(input), dun_value_loc(input)));
  }
  dun_insert_at_end(rewriter, body);
  for (size_t i = 0; i < forming->taken.count; i++)
    dun_clone(rewriter, forming->taken.items[i], &forming->inside);
  DUN_BUILD(rewriter, &dun_emitc_yield,
            .operands = DUN_VALUES(dun_mapped(&forming->inside, dun_result(root, 0))));
  dun_replace_uses(rewriter, dun_result(root, 0), dun_result(expression, 0));
  while (forming->taken.count) {
    DunOp *op = DUN_POP(&forming->taken);
    dun_map_remove(&forming->members, op);
    if (!dun_has_used_results(op))
      dun_erase(rewriter, op);
  }
}

static void form_in_function(Forming *forming, DunOp *function) {
  dun_plan_folding(&forming->folding, function);
  dun_map_clear(&forming->members);
  DunOpVector roots = {0};
  for (size_t i = 1; i + 1 < forming->folding.steps.count; i++) {
    DunOp *op = (DunOp *)forming->folding.steps.items[i].op;
    if (joins_user(forming, op))
      dun_map_add(&forming->members, op);
    else if (can_form(op) && !is_number(op))
      DUN_PUSH(&roots, op);
  }
  for (size_t i = 0; i < roots.count; i++)
    form(forming, roots.items[i]);
  dun_free(roots.items);
}

void dun_form_expressions(DunRewriter *rewriter, DunOp *root) {
  Forming forming = {rewriter};
  for (DunOp *op = root; op;) {
    bool is_function = dun_op_methods(op, &dun_function_interface) != NULL;
    if (is_function)
      form_in_function(&forming, op);
    op = is_function ? dun_walk_past(root, op) : dun_walk_next(root, op);
  }
  dun_folding_free(&forming.folding);
  dun_map_free(&forming.members);
  dun_map_free(&forming.inside);
  dun_free(forming.inputs.items);
  dun_free(forming.taken.items);
}
