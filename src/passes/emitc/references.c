// Counting the references to async's tokens, values and groups, so that the C frees them.
//
// A value that is made, or handed over by a call, a terminator or a task's start, holds one
// reference, and gives it up where its block ends. Each use that keeps it, rather than just looks
// at it, takes another. Where a reference cannot be given up safely it is kept.
#include "dunlin/dialects/async.h"
#include "dunlin/dialects/func.h"
#include "passes/emitc/lowering.h"

static void count(DunLowering *lowering, const DunOpDef *def, DunValue *signal, DunOp *before) {
  DunRewriter rewriter = lowering->conversion.rewriter;
  dun_work_at(&rewriter, before);
  DunOp *op = DUN_BUILD(&rewriter, def, .operands = DUN_VALUES(signal),
                        .properties = DUN_TERMS(dun_i64_attr(lowering->context, 1)));
  dun_gen_hint(op, DUN_COUNTED_HINT, dun_unit_attr(lowering->context));
}

static bool only_looks(const DunOp *op, size_t operand) {
  if (dun_op_methods(op, &dun_call_interface))
    return !dun_emitc_hint(op, DUN_SPAWN_HINT);
  return op->info->dialect == &dun_async_dialect &&
         !(dun_is(op, &dun_async_runtime_store) && operand == 0);
}

// Whether an op's results and its regions' arguments each come from one forwarded operand.
static bool hands_over(const DunOp *op) {
  return dun_op_methods(op, &dun_flow_interface) && dun_region_count(op) &&
         dun_region_def(dun_region(op, 0))->timing == DUN_IMMEDIATE;
}

static bool holds_reference(DunLowering *lowering, const DunValue *value) {
  const DunOp *op = dun_definer(value);
  if (!op) {
    const DunBlock *block = dun_value_block(value);
    op = dun_block_op(block);
    return dun_previous_block(block) || hands_over(op) || dun_emitc_hint(op, DUN_TASK_HINT);
  }
  if (dun_is(op, &dun_func_call))
    return dun_body(dun_resolve_symbol(&lowering->symbols, op, dun_property(op, 0)), 0) != NULL;
  return hands_over(op) || dun_is(op, &dun_async_runtime_create) ||
         dun_is(op, &dun_async_runtime_create_group) || dun_is(op, &dun_async_create_group);
}

static void give_up(DunLowering *lowering, DunValue *value) {
  if (!dun_is_signal(dun_type_of(value)) || !holds_reference(lowering, value))
    return;
  DunBlock *block = dun_value_block(value);
  if (dun_is(dun_block_op(block), &dun_func_func) && !dun_previous_block(block)) {
    DUN_EACH_BLOCK (last, dun_block_region(block))
      if (dun_is(dun_last_op(last), &dun_func_return))
        count(lowering, &dun_async_runtime_drop_ref, value, dun_last_op(last));
    return;
  }
  DUN_EACH_USE (use, value)
    if (!dun_ancestor_in_block(dun_user(use), block))
      return;
  // A terminator's own regions run after anything that is put before it.
  DunOp *end = dun_last_op(block);
  if (dun_has_trait(end, DUN_TERMINATOR) && dun_region_count(end) == 0)
    count(lowering, &dun_async_runtime_drop_ref, value, end);
}

void dun_count_references(DunLowering *lowering) {
  DUN_EACH_NESTED (op, lowering->module)
    for (size_t i = 0; i < dun_operand_count(op); i++)
      if (dun_is_signal(dun_operand_type(op, i)) && !only_looks(op, i))
        count(lowering, &dun_async_runtime_add_ref, dun_operand(op, i), op);
  DUN_EACH_NESTED (op, lowering->module) {
    for (size_t i = 0; i < dun_result_count(op); i++)
      give_up(lowering, dun_result(op, i));
    DUN_EACH_REGION (region, op)
      DUN_EACH_BLOCK (block, region)
        for (size_t i = 0; i < dun_argument_count(block); i++)
          give_up(lowering, dun_argument(block, i));
  }
}
