// cf.cond_br.
#include "dialects/cf/jumps.h"

#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/ub.h"
#include "dunlin/ir/constraints.h"

enum { IF_TRUE, IF_FALSE };

static bool verify(const DunOp *op) {
  DunAttr weights = dun_property(op, DUN_CF_WEIGHTS);
  size_t count = weights ? dun_dense_array_count(weights) : 0;
  if (count == 0)
    return true;
  if (count != 2)
    return dun_op_error(op, "needs a weight for each of its 2 successors, but has %zu", count);
  return dun_i32_array(weights)[IF_TRUE] || dun_i32_array(weights)[IF_FALSE] ||
         dun_op_error(op, "needs a weight that is not zero");
}

static DunSpan forwarded(const DunOp *op, size_t successor) {
  return dun_operand_group(op, DUN_CF_TRUE_OPERANDS + successor);
}

static void set_forwarded(DunOp *op, const DunValues *lists) {
  int32_t sizes[] = {1, (int32_t)lists[IF_TRUE].count, (int32_t)lists[IF_FALSE].count};
  dun_op_splice_operands(op, dun_span(1, dun_operand_count(op) - 1), lists[IF_TRUE]);
  dun_op_splice_operands(op, dun_span(dun_operand_count(op), 0), lists[IF_FALSE]);
  dun_op_set_property(op, (size_t)op->info->operands.segments,
                      dun_i32_array_attr(dun_op_context(op), sizes, DUN_COUNT(sizes)));
}

static int taken(const DunOp *op, const DunAttr *constants) {
  if (!constants || !dun_has_kind(constants[0], DUN_ATTR_INTEGER))
    return -1;
  return dun_int_value(constants[0]) ? IF_TRUE : IF_FALSE;
}

// ---- Patterns ----

static bool join_successors(DunRewriter *rewriter, DunOp *op) {
  DunBlock *block = dun_successor(op, IF_TRUE);
  if (block != dun_successor(op, IF_FALSE))
    return false;
  if (dun_cf_same_jump(op, IF_TRUE, IF_FALSE))
    return dun_cf_take(rewriter, op, IF_TRUE);
  DUN_EACH_USE (use, block)
    if (dun_user(use) != op)
      return false;

  DunValueVector operands = {0};
  DunSpan if_true = forwarded(op, IF_TRUE), if_false = forwarded(op, IF_FALSE);
  for (size_t i = 0; i < if_true.count; i++) {
    DunValue *a = dun_operand(op, if_true.first + i), *b = dun_operand(op, if_false.first + i);
    DUN_PUSH(&operands, a == b ? a : dun_build_select(rewriter, dun_operand(op, 0), a, b));
  }
  dun_build_br(rewriter, block, DUN_VALUES_OF(operands));
  dun_erase(rewriter, op);
  dun_free(operands.items);
  return true;
}

static bool repeat_choice(DunRewriter *rewriter, DunOp *op) {
  const DunUse *entry = dun_cf_only_branch_to(dun_op_block(op));
  if (!entry || !dun_is(dun_user(entry), &dun_cf_cond_br) ||
      dun_operand(dun_user(entry), 0) != dun_operand(op, 0))
    return false;
  return dun_cf_take(rewriter, op, dun_successor_index(entry));
}

// It looks through the block and not through the condition's uses, since any number of branches
// may share a condition, but a block has only one that is its only predecessor.
static bool propagate_into(DunRewriter *rewriter, DunOp *op, size_t successor) {
  DunValue *condition = dun_operand(op, 0), *constant = NULL;
  DunBlock *block = dun_successor(op, successor);
  if (dun_has_one_use(condition) || !dun_cf_only_branch_to(block))
    return false;
  DUN_EACH_OP (user, block)
    for (size_t i = 0; i < dun_operand_count(user); i++)
      if (dun_operand(user, i) == condition) {
        if (!constant)
          constant = dun_build_bool(rewriter, successor == IF_TRUE);
        dun_set_operand(rewriter, user, i, constant);
      }
  return constant != NULL;
}

static bool propagate_condition(DunRewriter *rewriter, DunOp *op) {
  bool changed = propagate_into(rewriter, op, IF_TRUE);
  return propagate_into(rewriter, op, IF_FALSE) || changed;
}

static bool avoid_unreachable(DunRewriter *rewriter, DunOp *op) {
  for (size_t i = IF_TRUE; i <= IF_FALSE; i++)
    if (dun_is(dun_first_op(dun_successor(op, i)), &dun_ub_unreachable))
      return dun_cf_take(rewriter, op, IF_FALSE - i);
  return false;
}

const DunOpDef dun_cf_cond_br = {
    .name = "cf.cond_br",
    .summary = "Goes to one of two blocks",
    .operands = DUN_GROUPS({"condition", &dun_i1}, {"trueDestOperands", NULL, DUN_VARIADIC},
                           {"falseDestOperands", NULL, DUN_VARIADIC}),
    .successors = DUN_GROUPS({"trueDest"}, {"falseDest"}),
    .properties = DUN_PROPERTIES({"branch_weights", &dun_i32_array_property, DUN_OPTIONAL}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = " $condition{ weights($branch_weights)}"
              ", $trueDest{($trueDestOperands : $type(trueDestOperands))}"
              ", $falseDest{($falseDestOperands : $type(falseDestOperands))}$attrs",
    .verify = verify,
    .patterns = DUN_PATTERNS(
        {"cf-cond-br-constant", "Takes the side that a constant chooses", dun_cf_take_constant},
        {"cf-cond-br-pass-through", "Goes past blocks that only branch on", dun_cf_pass_through},
        {"cf-cond-br-same-successor", "Selects the operands where both sides go to one block",
         join_successors},
        {"cf-cond-br-repeated", "Takes the side that the only predecessor took", repeat_choice},
        {"cf-cond-br-known-condition", "Makes the condition a constant in each successor",
         propagate_condition},
        {"cf-cond-br-unreachable", "Takes the side that is not ub.unreachable", avoid_unreachable}),
    .interfaces = DUN_IMPLEMENTS(
        {&dun_branch_interface, &(const DunBranch){forwarded, set_forwarded, taken}}),
};

DunOp *dun_build_cond_br(DunRewriter *rewriter, DunValue *condition, DunJump if_true,
                         DunJump if_false) {
  DunValueVector operands = {0};
  DUN_PUSH(&operands, condition);
  for (size_t i = 0; i < if_true.operands.count; i++)
    DUN_PUSH(&operands, if_true.operands.items[i]);
  for (size_t i = 0; i < if_false.operands.count; i++)
    DUN_PUSH(&operands, if_false.operands.items[i]);
  int32_t sizes[] = {1, (int32_t)if_true.operands.count, (int32_t)if_false.operands.count};
  DunBlock *blocks[] = {if_true.block, if_false.block};
  DunOp *op = DUN_BUILD(rewriter, &dun_cf_cond_br, .operands = DUN_VALUES_OF(operands),
                        .segments = sizes, .successors = blocks, .successor_count = 2);
  dun_free(operands.items);
  return op;
}
