// Deep copies. Values may be used before they are defined, so everything is copied first, and
// operands are filled in afterwards.
#include "dunlin/ir/op.h"

typedef struct Copy {
  const DunOp *source;
  DunOp *target;
} Copy;

typedef struct Cloner {
  DunMap *mapping;
  DUN_VECTOR(Copy) copies; // in the order of the text

} Cloner;

static DunBlock *mapped_block(const DunMap *mapping, DunBlock *block) {
  DunBlock *found = dun_map_get(mapping, block);
  return found ? found : block;
}

static void copy_blocks(Cloner *cloner, const DunRegion *source, DunRegion *target,
                        bool keep_mapped) {
  DUN_EACH_BLOCK (block, source) {
    DunBlock *copy = dun_block_create_in(block->context);
    dun_block_attach(copy, target, NULL);
    dun_map_set(cloner->mapping, block, copy);
    for (size_t i = 0; i < dun_argument_count(block); i++) {
      DunValue *argument = dun_argument(block, i);
      if (!(keep_mapped && block == source->first && dun_map_find(cloner->mapping, argument)))
        dun_map_set(cloner->mapping, argument,
                    dun_block_add_argument(copy, argument->type, dun_value_loc(argument)));
    }
  }
}

// Copies an op with the blocks of its regions, but not their ops.
static DunOp *copy_op(Cloner *cloner, const DunOp *op) {
  DunOp *copy = dun_op_create_like(op, op->loc, NULL);
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_map_set(cloner->mapping, dun_result(op, i), dun_result(copy, i));
  for (size_t i = 0; i < dun_region_count(op); i++)
    copy_blocks(cloner, dun_region(op, i), dun_region(copy, i), false);
  DUN_PUSH(&cloner->copies, (Copy){op, copy});
  return copy;
}

static DunOp *copy_tree(Cloner *cloner, const DunOp *root) {
  DunOp *copy = copy_op(cloner, root);
  DUN_EACH_NESTED (op, root)
    dun_op_attach(copy_op(cloner, op), mapped_block(cloner->mapping, op->block), NULL);
  return copy;
}

static void copy_uses(Copy copy, const DunMap *mapping) {
  for (size_t i = 0; i < dun_operand_count(copy.source); i++)
    dun_use_set(dun_operand_use(copy.target, i), dun_mapped(mapping, dun_operand(copy.source, i)));
  for (size_t i = 0; i < dun_successor_count(copy.source); i++)
    dun_op_set_successor(copy.target, i, mapped_block(mapping, dun_successor(copy.source, i)));
}

static void finish(Cloner *cloner) {
  for (size_t i = 0; i < cloner->copies.count; i++)
    copy_uses(cloner->copies.items[i], cloner->mapping);
  dun_free(cloner->copies.items);
}

DunOp *dun_op_clone(const DunOp *op, DunMap *mapping) {
  DunMap own = {0};
  Cloner cloner = {mapping ? mapping : &own};
  DunOp *copy = copy_tree(&cloner, op);
  finish(&cloner);
  dun_map_free(&own);
  return copy;
}

DunOp *dun_op_clone_bare(const DunOp *op) {
  DunOp *copy = dun_op_create_like(op, op->loc, NULL);
  copy_uses((Copy){op, copy}, &(DunMap){0});
  return copy;
}

void dun_region_clone_into(const DunRegion *source, DunRegion *target, DunBlock *before,
                           DunMap *mapping) {
  DunMap own = {0};
  Cloner cloner = {mapping ? mapping : &own};
  DunRegion copies = {0}; // apart until they are whole, since `target` may lie in `source`
  copy_blocks(&cloner, source, &copies, true);
  DUN_EACH_BLOCK (block, source)
    DUN_EACH_OP (op, block)
      dun_op_attach(copy_tree(&cloner, op), mapped_block(cloner.mapping, block), NULL);
  finish(&cloner);
  dun_region_splice(&copies, target, before);
  dun_map_free(&own);
}
