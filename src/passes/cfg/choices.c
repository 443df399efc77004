// From the parts of blocks and branches to those of scf.if and scf.index_switch.
#include "passes/cfg/graph.h"

void dun_collect_forwarded(DunValueVector *values, const DunOp *branch, size_t successor) {
  const DunBranch *methods = dun_op_methods(branch, &dun_branch_interface);
  dun_collect_operands(values, branch, methods->forwarded(branch, successor));
}

void dun_move_ops_of(DunRewriter *rewriter, DunBlock *block) {
  while (block != rewriter->block && dun_first_op(block) != dun_last_op(block))
    dun_move(rewriter, dun_first_op(block), rewriter->block, rewriter->before);
}

void dun_bind_block(DunRewriter *rewriter, const DunBlock *block, DunValues arguments) {
  for (size_t i = 0; i < dun_argument_count(block); i++)
    dun_replace_uses(rewriter, dun_argument(block, i), arguments.items[i]);
}

// Reads the cases as unsigned numbers. False if they do not fit an index, or two are equal.
static bool read_cases(const DunOp *branch, DunIntVector *cases) {
  uint32_t width = dun_width(dun_operand_type(branch, 0));
  bool good = width && width <= DUN_INDEX_WIDTH;
  DunMap seen = {0};
  for (size_t i = 0; good && i + 1 < dun_successor_count(branch); i++) {
    DunAttr value = dun_dense_element(dun_property(branch, DUN_CF_SWITCH_VALUES), i);
    good = dun_map_add(&seen, value);
    DUN_PUSH(cases, (int64_t)((uint64_t)dun_int_value(value) & UINT64_MAX >> (64 - width)));
  }
  dun_map_free(&seen);
  return good;
}

DunChoice dun_choice_of(DunRewriter *rewriter, const DunOp *branch) {
  DunValue *flag = dun_operand(branch, 0);
  DunChoice choice = {flag};
  if (dun_is(branch, &dun_cf_cond_br))
    return choice;
  if (read_cases(branch, &choice.cases)) {
    choice.selector = dun_build_int_cast(rewriter, flag, dun_index_type(rewriter->context), false);
    return choice;
  }
  // The selector is then the number of the first successor whose case matches.
  choice.cases.count = 0;
  choice.selector = dun_build_index(rewriter, 0);
  for (size_t i = 1, count = dun_successor_count(branch); i < count; i++) {
    DunAttr value = dun_dense_element(dun_property(branch, DUN_CF_SWITCH_VALUES), count - i - 1);
    DunValue *equal =
        dun_build_cmpi(rewriter, DUN_EQ, flag, dun_build_arith_constant(rewriter, value));
    DunValue *number = dun_build_index(rewriter, (int64_t)(count - i));
    choice.selector = dun_build_select(rewriter, equal, number, choice.selector);
    DUN_PUSH(&choice.cases, (int64_t)i);
  }
  return choice;
}

static bool does_nothing(const DunBlock *arm) {
  return dun_is(dun_first_op(arm), &dun_scf_yield) && !dun_operand_count(dun_first_op(arm));
}

DunOp *dun_build_choice(DunRewriter *rewriter, DunChoice choice, DunBlock *const *arms,
                        DunTerms results) {
  bool is_switch = dun_is_index(dun_type_of(choice.selector)), needed = false;
  size_t count = is_switch ? choice.cases.count + 1 : 2;
  for (size_t i = 0; i < count; i++)
    needed |= !does_nothing(arms[i]);
  DunOpParts parts = {.operands = dun_values(&choice.selector, 1), results, .region_count = count};
  DunInts numbers = {choice.cases.items, choice.cases.count};
  DunAttr cases = is_switch ? dun_i64_array_attr(rewriter->context, numbers) : NULL;
  parts.properties = dun_terms(&cases, is_switch);
  DunOp *op = needed
                  ? dun_build_op(rewriter, is_switch ? &dun_scf_index_switch : &dun_scf_if, &parts)
                  : NULL;
  for (size_t i = 0; i < count; i++)
    if (op && (is_switch || i == DUN_SCF_IF_THEN || !does_nothing(arms[i])))
      dun_block_attach(arms[i], dun_region(op, i), NULL);
    else
      dun_block_destroy(arms[i]);
  dun_free(choice.cases.items);
  return op;
}
