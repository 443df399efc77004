// Finding one's way through nested IR.
#include "dunlin/ir/op.h"

// The first op in `block`, in the blocks after it, or in the later regions of `op`.
static DunOp *first_op_from(const DunOp *op, const DunRegion *region, const DunBlock *block) {
  for (;; block = region->first) {
    for (; block; block = block->next)
      if (block->first)
        return block->first;
    if (++region == dun_region(op, op->region_count))
      return NULL;
  }
}

DunOp *dun_first_nested(const DunOp *op) {
  return op->region_count ? first_op_from(op, dun_region(op, 0), dun_body(op, 0)) : NULL;
}

// The next op that has the same parent.
static DunOp *next_sibling(const DunOp *op) {
  return op->next ? op->next : first_op_from(dun_parent(op), op->block->region, op->block->next);
}

DunOp *dun_walk_past(const DunOp *root, const DunOp *op) {
  for (; op != root; op = dun_parent(op)) {
    DunOp *sibling = next_sibling(op);
    if (sibling)
      return sibling;
  }
  return NULL;
}

DunOp *dun_post_order_first(const DunOp *root) {
  for (const DunOp *inner; (inner = dun_first_nested(root));)
    root = inner;
  return (DunOp *)root;
}

DunOp *dun_post_order_next(const DunOp *root, const DunOp *op) {
  if (op == root)
    return NULL;
  DunOp *sibling = next_sibling(op);
  return sibling ? dun_post_order_first(sibling) : dun_parent(op);
}

bool dun_is_worth_threads(const DunOp *op) {
  enum { ENOUGH_OPS = 2000 };
  size_t count = 0;
  if (dun_parallel_width(dun_op_context(op)) > 1)
    DUN_EACH_NESTED (inner, op)
      if (++count == ENOUGH_OPS)
        return true;
  return false;
}

// ---- Ancestors ----

DunOp *dun_ancestor_with(const DunOp *op, unsigned traits) {
  DunOp *ancestor = dun_parent(op);
  while (ancestor && !dun_has_trait(ancestor, traits))
    ancestor = dun_parent(ancestor);
  return ancestor;
}

DunOp *dun_ancestor_in_block(const DunOp *op, const DunBlock *block) {
  while (op && op->block != block)
    op = dun_parent(op);
  return (DunOp *)op;
}

DunOp *dun_ancestor_in_region(const DunOp *op, const DunRegion *region) {
  while (op && dun_op_region(op) != region)
    op = dun_parent(op);
  return (DunOp *)op;
}

bool dun_encloses(const DunOp *outer, const DunOp *inner) {
  return dun_ancestor_in_block(inner, outer->block) == outer;
}

bool dun_region_encloses(const DunRegion *outer, const DunRegion *inner) {
  return inner == outer || (inner && inner->op && dun_ancestor_in_region(inner->op, outer));
}

bool dun_is_defined_inside(const DunValue *value, const DunOp *op) {
  const DunBlock *block = dun_value_block(value);
  return block && block != op->block && dun_encloses(op, dun_block_op(block));
}
