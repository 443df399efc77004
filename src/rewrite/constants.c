#include "rewrite/constants.h"

static DunBlock *home_of(DunConstantPool *pool, const DunBlock *block, const DunRegion *scope) {
  const DunBlock *at = block;
  // The walk has usually just come from the enclosing block, which cuts the climb short.
  while (at != pool->block && dun_block_region(at) != scope &&
         !dun_has_trait(dun_block_op(at), DUN_ISOLATED | DUN_UNREGISTERED))
    at = dun_op_block(dun_block_op(at));
  if (at != pool->block)
    pool->home = dun_entry_block(dun_block_region(at));
  pool->block = block;
  return pool->home;
}

DunPooling dun_pool_constant(DunConstantPool *pool, DunRewriter *rewriter, DunOp *op,
                             const DunRegion *scope) {
  DunAttr value = dun_constant_value(dun_result(op, 0));
  if (!value)
    return DUN_CONSTANT_STAYED;
  DunBlock *home = home_of(pool, dun_op_block(op), scope);
  // The key mixes the two addresses, and the chain sorts out those that collide.
  uintptr_t key = (uintptr_t)dun_hash_word((uintptr_t)value, (uintptr_t)home << 16) | 1;
  DunMapEntry *newest = dun_map_at(&pool->newest, (void *)key); // NOLINT(performance-no-int-to-ptr)
  for (size_t at = newest->number; at; at = pool->constants.items[at - 1].next) {
    DunOp *known = pool->constants.items[at - 1].op;
    if (dun_op_block(known) == home && known->info->dialect == op->info->dialect &&
        dun_result_type(known, 0) == dun_result_type(op, 0) &&
        dun_constant_value(dun_result(known, 0)) == value) {
      if (known == op)
        return DUN_CONSTANT_STAYED;
      dun_replace_op_with(rewriter, op, known);
      dun_op_set_loc(known, dun_unknown_loc()); // it now stands for several places
      return DUN_CONSTANT_ERASED;
    }
  }
  DUN_PUSH(&pool->constants, (DunPooledConstant){op, newest->number});
  newest->number = pool->constants.count;
  const DunOp *previous = dun_previous_op(op);
  if (dun_op_block(op) == home && (!previous || dun_has_trait(previous, DUN_CONSTANT)))
    return DUN_CONSTANT_STAYED;
  dun_op_detach(op);
  dun_op_attach(op, home, dun_first_op(home));
  dun_op_set_loc(op, dun_unknown_loc());
  return DUN_CONSTANT_MOVED;
}

void dun_constant_pool_clear(DunConstantPool *pool) {
  dun_map_clear(&pool->newest);
  pool->constants.count = 0;
  pool->block = NULL;
}

void dun_constant_pool_free(DunConstantPool *pool) {
  dun_map_free(&pool->newest);
  dun_free(pool->constants.items);
}
