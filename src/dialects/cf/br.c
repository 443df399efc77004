// cf.br.
#include "dialects/cf/jumps.h"

static DunSpan forwarded(const DunOp *op, size_t successor) { return dun_all_operands(op); }

static void set_forwarded(DunOp *op, const DunValues *lists) {
  dun_op_splice_operands(op, dun_all_operands(op), lists[0]);
}

static int taken(const DunOp *op, const DunAttr *constants) { return 0; }

static bool can_merge(const DunOp *op) {
  const DunBlock *successor = dun_is(op, &dun_cf_br) ? dun_successor(op, 0) : NULL;
  if (!successor || successor == dun_op_block(op) || !dun_cf_only_branch_to(successor))
    return false;
  // In unreachable code, a block may be given its own arguments.
  for (size_t i = 0; i < dun_operand_count(op); i++)
    if (dun_value_block(dun_operand(op, i)) == successor)
      return false;
  return true;
}

// A line of blocks is merged from its head, in whatever order they are met, so each op moves once.
static bool merge_successor(DunRewriter *rewriter, DunOp *op) {
  DunBlock *block = dun_op_block(op), *successor = dun_successor(op, 0);
  const DunUse *entry = dun_cf_only_branch_to(block);
  if (!can_merge(op) || (entry && can_merge(dun_user(entry))))
    return false;
  DunValueVector operands = {0};
  dun_collect_operands(&operands, op, dun_all_operands(op));
  dun_erase(rewriter, op);
  dun_inline_block(rewriter, successor, DUN_VALUES_OF(operands), block, NULL);
  dun_free(operands.items);
  return true;
}

const DunOpDef dun_cf_br = {
    .name = "cf.br",
    .summary = "Goes to a block",
    .operands = DUN_GROUPS({"destOperands", NULL, DUN_VARIADIC}),
    .successors = DUN_GROUPS({"dest"}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = " $dest{($destOperands : $type(destOperands))}$attrs",
    .patterns = DUN_PATTERNS(
        {"cf-br-merge-successor", "Merges a block into its only predecessor", merge_successor},
        {"cf-br-pass-through", "Goes past blocks that only branch on", dun_cf_pass_through}),
    .interfaces = DUN_IMPLEMENTS(
        {&dun_branch_interface, &(const DunBranch){forwarded, set_forwarded, taken}}),
};

DunOp *dun_build_br(DunRewriter *rewriter, DunBlock *block, DunValues operands) {
  return DUN_BUILD(rewriter, &dun_cf_br, .operands = operands, .successors = &block,
                   .successor_count = 1);
}
