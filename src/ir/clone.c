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
  DunTermVector types;
  DunValueVector nothing; // NULLs, for operands that come later
} Cloner;

static DunBlock *mapped_block(const Cloner *cloner, DunBlock *block) {
  DunBlock *found = dun_map_get(cloner->mapping, block);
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

// Copies an op, with nothing yet in its regions.
static DunOp *copy_bare_op(Cloner *cloner, const DunOp *op) {
  cloner->types.count = 0;
  dun_collect_result_types(&cloner->types, op);
  while (cloner->nothing.count < dun_operand_count(op))
    DUN_PUSH(&cloner->nothing, NULL);
  DunOp *copy = dun_op_create(op->info, op->loc,
                              &(DunOpParts){.operands = {cloner->nothing.items, op->operand_count},
                                            .types = DUN_TERMS_OF(cloner->types),
                                            .properties = dun_properties(op),
                                            .attributes = op->attributes,
                                            .successor_count = op->successor_count,
                                            .region_count = op->region_count});
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_map_set(cloner->mapping, dun_result(op, i), dun_result(copy, i));
  DUN_PUSH(&cloner->copies, (Copy){op, copy});
  return copy;
}

// The same with the blocks of its regions, but not their ops.
static DunOp *copy_op(Cloner *cloner, const DunOp *op) {
  DunOp *copy = copy_bare_op(cloner, op);
  for (size_t i = 0; i < dun_region_count(op); i++)
    copy_blocks(cloner, dun_region(op, i), dun_region(copy, i), false);
  return copy;
}

static DunOp *copy_tree(Cloner *cloner, const DunOp *root) {
  DunOp *copy = copy_op(cloner, root);
  DUN_EACH_NESTED (op, root)
    dun_op_attach(copy_op(cloner, op), mapped_block(cloner, op->block), NULL);
  return copy;
}

static void finish(Cloner *cloner) {
  for (size_t i = 0; i < cloner->copies.count; i++) {
    Copy copy = cloner->copies.items[i];
    for (size_t j = 0; j < dun_operand_count(copy.source); j++)
      dun_use_set(dun_operand_use(copy.target, j),
                  dun_mapped(cloner->mapping, dun_operand(copy.source, j)));
    for (size_t j = 0; j < dun_successor_count(copy.source); j++)
      dun_op_set_successor(copy.target, j, mapped_block(cloner, dun_successor(copy.source, j)));
  }
  dun_free(cloner->copies.items);
  dun_free(cloner->types.items);
  dun_free(cloner->nothing.items);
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
  DunMap own = {0};
  Cloner cloner = {&own};
  DunOp *copy = copy_bare_op(&cloner, op);
  finish(&cloner);
  dun_map_free(&own);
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
      dun_op_attach(copy_tree(&cloner, op), mapped_block(&cloner, block), NULL);
  finish(&cloner);
  dun_region_splice(&copies, target, before);
  dun_map_free(&own);
}
