// Rewrite.h: the rewriter.
#include "dunlin/rewrite/rewriter.h"
#include "mlir-c/Rewrite.h"
#include "mlir-c/handles.h"

static DunRewriter *as_rewriter(MlirRewriterBase rewriter) { return rewriter.ptr; }

MlirRewriterBase mlirIRRewriterCreate(MlirContext context) {
  DunRewriter *rewriter = dun_allocate(sizeof *rewriter);
  *rewriter = dun_rewriter(context.ptr);
  return (MlirRewriterBase){rewriter};
}

MlirRewriterBase mlirIRRewriterCreateFromOp(MlirOperation op) {
  MlirRewriterBase rewriter = mlirIRRewriterCreate(mlirOperationGetContext(op));
  dun_insert_before(rewriter.ptr, op.ptr);
  return rewriter;
}

void mlirIRRewriterDestroy(MlirRewriterBase rewriter) { dun_free(rewriter.ptr); }
MlirRewriterBase mlirPatternRewriterAsBase(MlirPatternRewriter rewriter) {
  return (MlirRewriterBase){rewriter.ptr};
}
MlirContext mlirRewriterBaseGetContext(MlirRewriterBase rewriter) {
  return (MlirContext){as_rewriter(rewriter)->context};
}

// ---- Its place ----

void mlirRewriterBaseClearInsertionPoint(MlirRewriterBase rewriter) {
  dun_insert_at(rewriter.ptr, NULL, NULL);
}
void mlirRewriterBaseSetInsertionPointBefore(MlirRewriterBase rewriter, MlirOperation op) {
  dun_insert_before(rewriter.ptr, op.ptr);
}
void mlirRewriterBaseSetInsertionPointAfter(MlirRewriterBase rewriter, MlirOperation op) {
  dun_insert_after(rewriter.ptr, op.ptr);
}
void mlirRewriterBaseSetInsertionPointToStart(MlirRewriterBase rewriter, MlirBlock block) {
  dun_insert_at_start(rewriter.ptr, block.ptr);
}
void mlirRewriterBaseSetInsertionPointToEnd(MlirRewriterBase rewriter, MlirBlock block) {
  dun_insert_at_end(rewriter.ptr, block.ptr);
}

void mlirRewriterBaseSetInsertionPointAfterValue(MlirRewriterBase rewriter, MlirValue value) {
  if (dun_definer(value.ptr))
    dun_insert_after(rewriter.ptr, dun_definer(value.ptr));
  else
    dun_insert_at_start(rewriter.ptr, dun_value_block(value.ptr));
}

MlirBlock mlirRewriterBaseGetInsertionBlock(MlirRewriterBase rewriter) {
  return (MlirBlock){as_rewriter(rewriter)->block};
}
MlirBlock mlirRewriterBaseGetBlock(MlirRewriterBase rewriter) {
  return mlirRewriterBaseGetInsertionBlock(rewriter);
}
MlirOperation mlirRewriterBaseGetOperationAfterInsertion(MlirRewriterBase rewriter) {
  return (MlirOperation){as_rewriter(rewriter)->before};
}

// ---- Building ----

MlirOperation mlirRewriterBaseInsert(MlirRewriterBase rewriter, MlirOperation op) {
  return (MlirOperation){dun_insert(rewriter.ptr, op.ptr)};
}
MlirOperation mlirRewriterBaseClone(MlirRewriterBase rewriter, MlirOperation op) {
  return (MlirOperation){dun_clone(rewriter.ptr, op.ptr, NULL)};
}

MlirOperation mlirRewriterBaseCloneWithoutRegions(MlirRewriterBase rewriter, MlirOperation op) {
  return (MlirOperation){dun_insert(rewriter.ptr, dun_op_clone_bare(op.ptr))};
}

MlirBlock mlirRewriterBaseCreateBlockBefore(MlirRewriterBase rewriter, MlirBlock before,
                                            intptr_t count, const MlirType *types,
                                            const MlirLocation *locations) {
  MlirBlock block = mlirBlockCreate(count, types, locations);
  dun_block_attach(block.ptr, dun_block_region(before.ptr), before.ptr);
  dun_insert_at_end(rewriter.ptr, block.ptr);
  return block;
}

void mlirRewriterBaseCloneRegionBefore(MlirRewriterBase rewriter, MlirRegion region,
                                       MlirBlock before) {
  DunRegion *target = dun_block_region(before.ptr);
  const DunBlock *previous = dun_previous_block(before.ptr);
  dun_region_clone_into(region.ptr, target, before.ptr, NULL);
  DunListener *listener = as_rewriter(rewriter)->listener;
  for (DunBlock *block = previous ? dun_next_block(previous) : dun_entry_block(target);
       listener && listener->inserted && block != before.ptr; block = dun_next_block(block))
    DUN_EACH_OP (root, block)
      for (DunOp *op = root; op; op = dun_walk_next(root, op))
        listener->inserted(listener, op);
}

// ---- Moving ----

void mlirRewriterBaseMoveOpBefore(MlirRewriterBase rewriter, MlirOperation op,
                                  MlirOperation other) {
  dun_move(rewriter.ptr, op.ptr, dun_op_block(other.ptr), other.ptr);
}
void mlirRewriterBaseMoveOpAfter(MlirRewriterBase rewriter, MlirOperation op, MlirOperation other) {
  dun_move(rewriter.ptr, op.ptr, dun_op_block(other.ptr), dun_next_op(other.ptr));
}

void mlirRewriterBaseMoveBlockBefore(MlirRewriterBase rewriter, MlirBlock block, MlirBlock other) {
  if (block.ptr == other.ptr)
    return;
  dun_block_detach(block.ptr);
  dun_block_attach(block.ptr, dun_block_region(other.ptr), other.ptr);
}

void mlirRewriterBaseInlineRegionBefore(MlirRewriterBase rewriter, MlirRegion region,
                                        MlirBlock before) {
  dun_move_blocks(rewriter.ptr, region.ptr, dun_block_region(before.ptr), before.ptr);
}

void mlirRewriterBaseInlineBlockBefore(MlirRewriterBase rewriter, MlirBlock source,
                                       MlirOperation before, intptr_t count,
                                       const MlirValue *arguments) {
  dun_inline_block(rewriter.ptr, source.ptr, as_values(arguments, count), dun_op_block(before.ptr),
                   before.ptr);
}

void mlirRewriterBaseMergeBlocks(MlirRewriterBase rewriter, MlirBlock source, MlirBlock target,
                                 intptr_t count, const MlirValue *arguments) {
  dun_inline_block(rewriter.ptr, source.ptr, as_values(arguments, count), target.ptr, NULL);
}

// ---- Erasing ----

void mlirRewriterBaseReplaceOpWithValues(MlirRewriterBase rewriter, MlirOperation op,
                                         intptr_t count, const MlirValue *values) {
  dun_replace_op(rewriter.ptr, op.ptr, as_values(values, count));
}
void mlirRewriterBaseReplaceOpWithOperation(MlirRewriterBase rewriter, MlirOperation op,
                                            MlirOperation replacement) {
  dun_replace_op_with(rewriter.ptr, op.ptr, replacement.ptr);
}
void mlirRewriterBaseEraseOp(MlirRewriterBase rewriter, MlirOperation op) {
  dun_erase(rewriter.ptr, op.ptr);
}
void mlirRewriterBaseEraseBlock(MlirRewriterBase rewriter, MlirBlock block) {
  dun_erase_block(rewriter.ptr, block.ptr);
}

// ---- Changing in place ----

void mlirRewriterBaseStartOpModification(MlirRewriterBase rewriter, MlirOperation op) {}
void mlirRewriterBaseFinalizeOpModification(MlirRewriterBase rewriter, MlirOperation op) {
  dun_changed(rewriter.ptr, op.ptr);
}
void mlirRewriterBaseCancelOpModification(MlirRewriterBase rewriter, MlirOperation op) {}

void mlirRewriterBaseReplaceAllUsesWith(MlirRewriterBase rewriter, MlirValue old,
                                        MlirValue replacement) {
  dun_replace_uses(rewriter.ptr, as_value(old), as_value(replacement));
}

void mlirRewriterBaseReplaceAllValueRangeUsesWith(MlirRewriterBase rewriter, intptr_t count,
                                                  const MlirValue *old,
                                                  const MlirValue *replacements) {
  for (intptr_t i = 0; i < count; i++)
    mlirRewriterBaseReplaceAllUsesWith(rewriter, old[i], replacements[i]);
}

void mlirRewriterBaseReplaceAllOpUsesWithValueRange(MlirRewriterBase rewriter, MlirOperation op,
                                                    intptr_t count, const MlirValue *replacements) {
  for (intptr_t i = 0; i < count; i++)
    dun_replace_uses(rewriter.ptr, dun_result(op.ptr, i), as_value(replacements[i]));
}

void mlirRewriterBaseReplaceAllOpUsesWithOperation(MlirRewriterBase rewriter, MlirOperation op,
                                                   MlirOperation replacement) {
  for (size_t i = 0; i < dun_result_count(op.ptr); i++)
    dun_replace_uses(rewriter.ptr, dun_result(op.ptr, i), dun_result(replacement.ptr, i));
}

void mlirRewriterBaseReplaceOpUsesWithinBlock(MlirRewriterBase rewriter, MlirOperation op,
                                              intptr_t count, const MlirValue *replacements,
                                              MlirBlock block) {
  const DunOp *holder = dun_block_op(block.ptr);
  for (intptr_t i = 0; holder && i < count; i++)
    DUN_EACH_USE (use, dun_result(op.ptr, i))
      if (dun_user(use) != holder && dun_encloses(holder, dun_user(use)))
        dun_set_operand(rewriter.ptr, dun_user(use), dun_operand_index(use),
                        as_value(replacements[i]));
}

void mlirRewriterBaseReplaceAllUsesExcept(MlirRewriterBase rewriter, MlirValue old,
                                          MlirValue replacement, MlirOperation exception) {
  DUN_EACH_USE (use, as_value(old))
    if (dun_user(use) != exception.ptr)
      dun_set_operand(rewriter.ptr, dun_user(use), dun_operand_index(use), as_value(replacement));
}
