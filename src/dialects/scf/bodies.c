// Building, checking and inlining the regions of scf ops.
#include "dialects/scf/shared.h"
#include "dunlin/analysis/flow.h"
#include "dunlin/dialects/cf.h"
#include "dunlin/dialects/ub.h"

DunAttr dun_scf_known_integer(const DunOp *op, const DunAttr *constants, size_t operand) {
  DunAttr known = constants && constants[operand] ? constants[operand]
                                                  : dun_constant_value(dun_operand(op, operand));
  return dun_has_kind(known, DUN_ATTR_INTEGER) ? known : NULL;
}

DunBlock *dun_scf_build_body(DunRewriter *rewriter, DunOp *op, size_t region, DunType type,
                             size_t leading, DunValues carried) {
  DunBlock *block = dun_build_block(rewriter, dun_region(op, region), NULL, DUN_NO_TERMS);
  for (size_t i = 0; i < leading; i++)
    dun_block_add_argument(block, type, dun_op_loc(op));
  for (size_t i = 0; i < carried.count; i++)
    dun_block_add_argument(block, dun_type_of(carried.items[i]), dun_value_loc(carried.items[i]));
  return block;
}

bool dun_scf_verify_counters(const DunOp *op, DunType type, size_t count, size_t rest) {
  const DunBlock *body = dun_body(op, 0);
  if (dun_argument_count(body) != count + rest)
    return dun_op_error(op, "needs a body with %zu arguments (%zu to count with), but it has %zu",
                        count + rest, count, dun_argument_count(body));
  for (size_t i = 0; i < count; i++)
    if (dun_type_of(dun_argument(body, i)) != type)
      return dun_op_error(op, "counts in %s, but argument #%zu of its body is %s", dun_spell(type),
                          i, dun_spell(dun_type_of(dun_argument(body, i))));
  return true;
}

// ---- Inlining ----

static bool uses_result_of(const DunOp *user, const DunOp *op) {
  for (size_t i = 0; i < dun_operand_count(user); i++)
    if (dun_definer(dun_operand(user, i)) == op)
      return true;
  return false;
}

bool dun_scf_replace_by_operands(DunRewriter *rewriter, DunOp *op, const DunOp *from,
                                 DunSpan span) {
  DunValueVector values = {0};
  dun_collect_operands(&values, from, span);
  for (size_t i = 0; i < values.count; i++)
    if (dun_definer(values.items[i]) == op) // as only a graph region allows, so it has no value
      values.items[i] = dun_build_poison(rewriter, dun_type_of(values.items[i]));
  dun_replace_op(rewriter, op, DUN_VALUES_OF(values));
  dun_free(values.items);
  return true;
}

DunOp *dun_scf_replace_by_branch(DunRewriter *rewriter, DunOp *terminator, DunBlock *block) {
  DunValueVector values = {0};
  dun_collect_operands(&values, terminator, dun_scf_handed_on(terminator));
  dun_work_at(rewriter, terminator);
  DunOp *branch = dun_build_br(rewriter, block, DUN_VALUES_OF(values));
  dun_erase(rewriter, terminator);
  dun_free(values.items);
  return branch;
}

// Erases the first op of a block that was split off and is never reached. The rest of it goes too,
// unless other blocks may use its values: then it waits for the region to be simplified.
static void erase_unreached(DunRewriter *rewriter, DunOp *op) {
  if (dun_block_count(dun_op_region(op)) == 2) {
    dun_erase_block(rewriter, dun_op_block(op));
    return;
  }
  dun_work_at(rewriter, op);
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_replace_uses(rewriter, dun_result(op, i),
                     dun_build_poison(rewriter, dun_result_type(op, i)));
  dun_erase(rewriter, op);
}

bool dun_scf_inline(DunRewriter *rewriter, DunOp *op, DunBlock *body, DunValues arguments) {
  DunOp *last = dun_last_op(body);
  DunBlock *block = dun_op_block(op);
  if (uses_result_of(last, op) || uses_result_of(op, op))
    return false;
  if (dun_scf_is_exit(last) && dun_exit_target(last) != op) {
    dun_split_block(rewriter, block, op);
    dun_inline_block(rewriter, body, arguments, block, NULL);
    erase_unreached(rewriter, op);
    return true;
  }
  DunValueVector values = {0};
  dun_collect_operands(&values, last, dun_scf_handed_on(last));
  for (size_t i = 0; i < values.count; i++)
    if (!dun_definer(values.items[i]) && dun_value_block(values.items[i]) == body)
      values.items[i] = arguments.items[dun_value_index(values.items[i])];
  dun_erase(rewriter, last);
  dun_inline_block(rewriter, body, arguments, block, op);
  dun_replace_op(rewriter, op, DUN_VALUES_OF(values));
  dun_free(values.items);
  return true;
}

bool dun_scf_run_once(DunRewriter *rewriter, DunOp *op, DunValue *counter, size_t group) {
  if (uses_result_of(op, op))
    return false;
  DunOpVector exits = {0};
  dun_scf_collect_exits(op, &exits);
  DunValueVector values = {0};
  DunOp *labelled = NULL;
  if (exits.count) {
    DunTermVector types = {0};
    dun_collect_result_types(&types, op);
    labelled = dun_build_scf_execute_region(rewriter, DUN_TERMS_OF(types), true);
    dun_free(types.items);
  }
  for (size_t i = 0; i < exits.count; i++) {
    DunOp *exit = exits.items[i];
    dun_collect_operands(&values, exit, dun_scf_handed_on(exit));
    dun_work_at(rewriter, exit);
    dun_build_scf_exit(rewriter, &dun_scf_break, dun_scf_token(labelled), DUN_VALUES_OF(values));
    dun_erase(rewriter, exit);
    values.count = 0;
  }
  // By now nothing uses a token, so it may stand for itself.
  if (counter || dun_scf_token(op))
    DUN_PUSH(&values, counter ? counter : dun_scf_token(op));
  dun_collect_operands(&values, op, dun_operand_group(op, group));
  bool changed = true;
  if (labelled) {
    dun_inline_block(rewriter, dun_body(op, 0), DUN_VALUES_OF(values), dun_body(labelled, 0), NULL);
    dun_replace_op_with(rewriter, op, labelled);
  } else {
    changed = dun_scf_inline(rewriter, op, dun_body(op, 0), DUN_VALUES_OF(values));
  }
  dun_free(values.items);
  dun_free(exits.items);
  return changed;
}
