// IR.h: reading, changing and walking ops.
#include "dunlin/analysis/verifier.h"
#include "dunlin/rewrite/rewriter.h"
#include "mlir-c/handles.h"

MlirOperation mlirOperationClone(MlirOperation op) {
  return (MlirOperation){dun_op_clone(op.ptr, NULL)};
}

void mlirOperationDestroy(MlirOperation op) {
  if (op.ptr)
    dun_op_destroy(op.ptr);
}

void mlirOperationRemoveFromParent(MlirOperation op) { dun_op_detach(op.ptr); }
bool mlirOperationVerify(MlirOperation op) { return dun_verify(op.ptr); }

bool mlirOperationEqual(MlirOperation a, MlirOperation b) { return a.ptr == b.ptr; }
size_t mlirOperationHashValue(MlirOperation op) {
  return (size_t)dun_hash_word((uintptr_t)op.ptr, 0);
}
MlirContext mlirOperationGetContext(MlirOperation op) {
  return (MlirContext){dun_op_context(op.ptr)};
}
MlirIdentifier mlirOperationGetName(MlirOperation op) {
  return (MlirIdentifier){((const DunOp *)op.ptr)->info->name};
}
MlirLocation mlirOperationGetLocation(MlirOperation op) {
  return dun_mlir_location(dun_op_context(op.ptr), dun_op_loc(op.ptr));
}
void mlirOperationSetLocation(MlirOperation op, MlirLocation location) {
  dun_op_set_loc(op.ptr, dun_mlir_loc(location));
}
MlirTypeID mlirOperationGetTypeID(MlirOperation op) {
  return (MlirTypeID){dun_has_trait(op.ptr, DUN_UNREGISTERED) ? NULL : dun_def(op.ptr)};
}

// ---- Its place ----

MlirBlock mlirOperationGetBlock(MlirOperation op) { return (MlirBlock){dun_op_block(op.ptr)}; }
MlirOperation mlirOperationGetParentOperation(MlirOperation op) {
  return (MlirOperation){dun_parent(op.ptr)};
}
MlirOperation mlirOperationGetNextInBlock(MlirOperation op) {
  return (MlirOperation){dun_next_op(op.ptr)};
}
MlirRegion mlirOperationGetFirstRegion(MlirOperation op) {
  return (MlirRegion){dun_region_count(op.ptr) ? dun_region(op.ptr, 0) : NULL};
}

bool mlirOperationIsBeforeInBlock(MlirOperation op, MlirOperation other) {
  return dun_is_before(op.ptr, other.ptr);
}

void mlirOperationMoveBefore(MlirOperation op, MlirOperation other) {
  DunRewriter rewriter = dun_rewriter(dun_op_context(op.ptr));
  dun_move(&rewriter, op.ptr, dun_op_block(other.ptr), other.ptr);
}

void mlirOperationMoveAfter(MlirOperation op, MlirOperation other) {
  DunRewriter rewriter = dun_rewriter(dun_op_context(op.ptr));
  dun_move(&rewriter, op.ptr, dun_op_block(other.ptr), dun_next_op(other.ptr));
}

// ---- Its parts ----

intptr_t mlirOperationGetNumRegions(MlirOperation op) { return (intptr_t)dun_region_count(op.ptr); }
MlirRegion mlirOperationGetRegion(MlirOperation op, intptr_t index) {
  return (MlirRegion){dun_region(op.ptr, index)};
}
intptr_t mlirOperationGetNumResults(MlirOperation op) { return (intptr_t)dun_result_count(op.ptr); }
MlirValue mlirOperationGetResult(MlirOperation op, intptr_t index) {
  return (MlirValue){dun_result(op.ptr, index)};
}
intptr_t mlirOperationGetNumSuccessors(MlirOperation op) {
  return (intptr_t)dun_successor_count(op.ptr);
}
MlirBlock mlirOperationGetSuccessor(MlirOperation op, intptr_t index) {
  return (MlirBlock){dun_successor(op.ptr, index)};
}
void mlirOperationSetSuccessor(MlirOperation op, intptr_t index, MlirBlock block) {
  dun_op_set_successor(op.ptr, index, block.ptr);
}
intptr_t mlirOperationGetNumOperands(MlirOperation op) {
  return (intptr_t)dun_operand_count(op.ptr);
}
MlirValue mlirOperationGetOperand(MlirOperation op, intptr_t index) {
  return (MlirValue){dun_operand(op.ptr, index)};
}
void mlirOperationSetOperand(MlirOperation op, intptr_t index, MlirValue value) {
  dun_use_set(dun_operand_use(op.ptr, index), as_value(value));
}

void mlirOperationSetOperands(MlirOperation op, intptr_t count, const MlirValue *values) {
  dun_op_splice_operands(op.ptr, dun_all_operands(op.ptr), as_values(values, count));
}

void mlirOperationReplaceUsesOfWith(MlirOperation op, MlirValue old, MlirValue replacement) {
  for (size_t i = 0; old.ptr != replacement.ptr && i < dun_operand_count(op.ptr); i++)
    if (dun_operand(op.ptr, i) == old.ptr)
      dun_use_set(dun_operand_use(op.ptr, i), as_value(replacement));
}

// ---- Walks. Each step is worked out before the callback, which may erase the op. ----

static void walk_in_pre_order(DunOp *op, MlirOperationWalkCallback callback, void *data) {
  DunOpVector waiting = {0}; // where to go on, after each op that the walk is inside
  while (op) {
    dun_prefetch_ahead(op);
    DunOp *next = waiting.count ? dun_next_op(op) : NULL;
    if (waiting.count && !next)
      next = dun_walk_past(dun_parent(op), op);
    MlirWalkResult result = callback((MlirOperation){op}, data);
    if (result == MlirWalkResultInterrupt)
      break;
    DunOp *inner =
        result == MlirWalkResultSkip || !dun_region_count(op) ? NULL : dun_first_nested(op);
    if (inner)
      DUN_PUSH(&waiting, next);
    op = inner ? inner : next;
    while (!op && waiting.count)
      op = DUN_POP(&waiting);
  }
  dun_free(waiting.items);
}

void mlirOperationWalk(MlirOperation op, MlirOperationWalkCallback callback, void *data,
                       MlirWalkOrder order) {
  if (order == MlirWalkPreOrder) {
    walk_in_pre_order(op.ptr, callback, data);
    return;
  }
  for (DunOp *inner = dun_post_order_first(op.ptr), *next; inner; inner = next) {
    dun_prefetch_ahead(inner);
    next = dun_post_order_next(op.ptr, inner);
    if (callback((MlirOperation){inner}, data) == MlirWalkResultInterrupt)
      return;
  }
}
