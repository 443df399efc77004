// Lowering the tiny dialect to memref and scf, which Dunlin can turn into C.
#include "tiny.h"

static DunOp *build_variable(DunRewriter *rewriter) {
  DunType i64 = dun_i64_type(rewriter->context);
  DunType type = dun_memref_type(dun_ints(NULL, 0), i64, NULL, NULL);
  DunValue *memory = dun_build_allocation(rewriter, &dun_memref_alloca, type, DUN_NO_VALUES);
  dun_build_store(rewriter, dun_build_int(rewriter, i64, 0), memory, DUN_NO_VALUES);
  return dun_definer(memory);
}

static DunOp *build_loop(DunRewriter *rewriter, DunOp *old, DunValues inits) {
  DunTermVector types = {0};
  dun_collect_result_types(&types, old);
  DunOp *loop = DUN_BUILD(rewriter, &dun_scf_loop, .operands = inits, .types = DUN_TERMS_OF(types));
  dun_move_blocks(rewriter, dun_region(old, 0), dun_region(loop, 0), NULL);
  dun_free(types.items);
  return loop;
}

// What stands for `op`, or NULL if it is not ours.
static DunOp *build_lowered(DunRewriter *rewriter, DunOp *op, DunValues operands) {
  if (dun_is(op, &tiny_var))
    return build_variable(rewriter);
  if (dun_is(op, &tiny_get))
    return dun_definer(dun_build_load(rewriter, operands.items[0], DUN_NO_VALUES));
  if (dun_is(op, &tiny_set))
    return dun_build_store(rewriter, operands.items[1], operands.items[0], DUN_NO_VALUES);
  if (dun_is(op, &tiny_loop))
    return build_loop(rewriter, op, operands);
  if (dun_is(op, &tiny_break))
    return dun_build_scf_exit(rewriter, &dun_scf_break, NULL, operands);
  if (dun_is(op, &tiny_continue))
    return dun_build_scf_exit(rewriter, &dun_scf_continue, NULL, operands);
  return NULL;
}

// A variable comes before its uses, so by their turn it is a memref.
static bool lower(DunPassRun *run, DunOp *root) {
  DunValueVector operands = {0};
  for (DunOp *op = dun_post_order_first(root), *next; op != root; op = next) {
    next = dun_post_order_next(root, op);
    operands.count = 0;
    dun_collect_operands(&operands, op, dun_all_operands(op));
    dun_work_at(&run->rewriter, op);
    DunOp *lowered = build_lowered(&run->rewriter, op, DUN_VALUES_OF(operands));
    if (lowered)
      dun_replace_op_with(&run->rewriter, op, lowered);
  }
  dun_free(operands.items);
  return true;
}

const DunPassDef tiny_lower_pass = {
    .name = "lower-tiny",
    .summary = "Lowers the tiny dialect to memref and scf",
    .local = true,
    .run = lower,
};
