// IR.h: regions and blocks.
#include "mlir-c/handles.h"

// ---- Regions. A detached one is on the heap, and an op's lie inside the op. ----

MlirRegion mlirRegionCreate(void) {
  return (MlirRegion){dun_allocate_zeroed(1, sizeof(DunRegion))};
}

void mlirRegionDestroy(MlirRegion region) {
  if (region.ptr)
    dun_region_clear(region.ptr);
  dun_free(region.ptr);
}

bool mlirRegionEqual(MlirRegion a, MlirRegion b) { return a.ptr == b.ptr; }
MlirBlock mlirRegionGetFirstBlock(MlirRegion region) {
  return (MlirBlock){dun_entry_block(region.ptr)};
}

MlirRegion mlirRegionGetNextInOperation(MlirRegion region) {
  const DunOp *op = dun_region_op(region.ptr);
  bool has_next = op && dun_region_index(region.ptr) + 1 < dun_region_count(op);
  return (MlirRegion){has_next ? (DunRegion *)region.ptr + 1 : NULL};
}

void mlirRegionAppendOwnedBlock(MlirRegion region, MlirBlock block) {
  dun_block_attach(block.ptr, region.ptr, NULL);
}

void mlirRegionInsertOwnedBlock(MlirRegion region, intptr_t index, MlirBlock block) {
  DunBlock *before = dun_entry_block(region.ptr);
  while (before && index--)
    before = dun_next_block(before);
  dun_block_attach(block.ptr, region.ptr, before);
}

void mlirRegionInsertOwnedBlockAfter(MlirRegion region, MlirBlock reference, MlirBlock block) {
  dun_block_attach(block.ptr, region.ptr,
                   reference.ptr ? dun_next_block(reference.ptr) : dun_entry_block(region.ptr));
}

void mlirRegionInsertOwnedBlockBefore(MlirRegion region, MlirBlock reference, MlirBlock block) {
  dun_block_attach(block.ptr, region.ptr, reference.ptr);
}

void mlirRegionTakeBody(MlirRegion target, MlirRegion source) {
  DunRegion taken = {0}; // first, since `source` may lie in `target`
  dun_region_splice(source.ptr, &taken, NULL);
  dun_region_clear(target.ptr);
  dun_region_splice(&taken, target.ptr, NULL);
}

// ---- Blocks ----

MlirBlock mlirBlockCreate(intptr_t count, const MlirType *types, const MlirLocation *locations) {
  DunBlock *block = dun_block_create();
  for (intptr_t i = 0; i < count; i++)
    dun_block_add_argument(block, types[i].ptr, dun_mlir_loc(locations[i]));
  return (MlirBlock){block};
}

void mlirBlockDestroy(MlirBlock block) {
  if (block.ptr)
    dun_block_destroy(block.ptr);
}

void mlirBlockDetach(MlirBlock block) { dun_block_detach(block.ptr); }

bool mlirBlockEqual(MlirBlock a, MlirBlock b) { return a.ptr == b.ptr; }
MlirOperation mlirBlockGetParentOperation(MlirBlock block) {
  return (MlirOperation){dun_block_op(block.ptr)};
}
MlirRegion mlirBlockGetParentRegion(MlirBlock block) {
  return (MlirRegion){dun_block_region(block.ptr)};
}
MlirBlock mlirBlockGetNextInRegion(MlirBlock block) {
  return (MlirBlock){dun_next_block(block.ptr)};
}
MlirOperation mlirBlockGetFirstOperation(MlirBlock block) {
  return (MlirOperation){dun_first_op(block.ptr)};
}

MlirOperation mlirBlockGetTerminator(MlirBlock block) {
  DunOp *last = dun_last_op(block.ptr);
  return (MlirOperation){last && dun_has_trait(last, DUN_TERMINATOR) ? last : NULL};
}

void mlirBlockAppendOwnedOperation(MlirBlock block, MlirOperation op) {
  dun_op_attach(op.ptr, block.ptr, NULL);
}

void mlirBlockInsertOwnedOperation(MlirBlock block, intptr_t index, MlirOperation op) {
  DunOp *before = dun_first_op(block.ptr);
  while (before && index--)
    before = dun_next_op(before);
  dun_op_attach(op.ptr, block.ptr, before);
}

void mlirBlockInsertOwnedOperationAfter(MlirBlock block, MlirOperation reference,
                                        MlirOperation op) {
  dun_op_attach(op.ptr, block.ptr,
                reference.ptr ? dun_next_op(reference.ptr) : dun_first_op(block.ptr));
}

void mlirBlockInsertOwnedOperationBefore(MlirBlock block, MlirOperation reference,
                                         MlirOperation op) {
  dun_op_attach(op.ptr, block.ptr, reference.ptr);
}

// ---- Arguments ----

intptr_t mlirBlockGetNumArguments(MlirBlock block) {
  return (intptr_t)dun_argument_count(block.ptr);
}
MlirValue mlirBlockGetArgument(MlirBlock block, intptr_t index) {
  return (MlirValue){dun_argument(block.ptr, index)};
}
MlirValue mlirBlockAddArgument(MlirBlock block, MlirType type, MlirLocation location) {
  return (MlirValue){dun_block_add_argument(block.ptr, type.ptr, dun_mlir_loc(location))};
}

MlirValue mlirBlockInsertArgument(MlirBlock block, intptr_t index, MlirType type,
                                  MlirLocation location) {
  return (MlirValue){dun_block_insert_argument(block.ptr, index, type.ptr, dun_mlir_loc(location))};
}

void mlirBlockEraseArgument(MlirBlock block, unsigned index) {
  bool *erased = dun_allocate_zeroed(dun_argument_count(block.ptr), sizeof *erased);
  erased[index] = true;
  dun_block_erase_arguments(block.ptr, erased);
  dun_free(erased);
}

// ---- Branches ----

intptr_t mlirBlockGetNumSuccessors(MlirBlock block) {
  return dun_last_op(block.ptr) ? (intptr_t)dun_successor_count(dun_last_op(block.ptr)) : 0;
}
MlirBlock mlirBlockGetSuccessor(MlirBlock block, intptr_t index) {
  return (MlirBlock){dun_successor(dun_last_op(block.ptr), index)};
}

intptr_t mlirBlockGetNumPredecessors(MlirBlock block) {
  intptr_t count = 0;
  DUN_EACH_USE (use, (const DunBlock *)block.ptr)
    count++;
  return count;
}

MlirBlock mlirBlockGetPredecessor(MlirBlock block, intptr_t index) {
  DUN_EACH_USE (use, (const DunBlock *)block.ptr)
    if (index-- == 0)
      return (MlirBlock){dun_op_block(dun_user(use))};
  return (MlirBlock){NULL};
}
