// Building and changing IR, so that listeners hear of it.
#ifndef DUNLIN_REWRITE_REWRITER_H
#define DUNLIN_REWRITE_REWRITER_H

#include "dunlin/ir/interfaces.h"

DUN_BEGIN

// Any method may be NULL.
typedef struct DunListener {
  void (*inserted)(struct DunListener *self, DunOp *op); // made, or moved
  void (*changed)(struct DunListener *self, DunOp *op);
  void (*replacing)(struct DunListener *self, DunValue *old, DunValue *replacement);
  void (*erasing)(struct DunListener *self, DunOp *op); // also for each op inside, innermost first
} DunListener;

// Copy it to keep a place: `DunRewriter inner = *rewriter;`.
struct DunRewriter {
  DunContext *context;
  DunBlock *block; // where new ops go; if NULL they stay detached
  DunOp *before;   // NULL for the end of the block
  DunLoc loc;      // of new ops
  DunListener *listener;
};

static inline DunRewriter dun_rewriter(DunContext *context) {
  DunRewriter rewriter = {context, NULL, NULL, {0}, NULL};
  return rewriter;
}
static inline void dun_insert_at(DunRewriter *rewriter, DunBlock *block, DunOp *before) {
  rewriter->block = block;
  rewriter->before = before;
}
static inline void dun_insert_before(DunRewriter *rewriter, DunOp *op) {
  dun_insert_at(rewriter, dun_op_block(op), op);
}
static inline void dun_insert_after(DunRewriter *rewriter, DunOp *op) {
  dun_insert_at(rewriter, dun_op_block(op), dun_next_op(op));
}
static inline void dun_insert_at_start(DunRewriter *rewriter, DunBlock *block) {
  dun_insert_at(rewriter, block, dun_first_op(block));
}
static inline void dun_insert_at_end(DunRewriter *rewriter, DunBlock *block) {
  dun_insert_at(rewriter, block, NULL);
}
// Just before `op`, and with its location.
static inline void dun_work_at(DunRewriter *rewriter, DunOp *op) {
  dun_insert_before(rewriter, op);
  rewriter->loc = dun_op_loc(op);
}

// ---- Building ----

// The op gets at least the regions that it declares. If `types` is empty, it gets the result types
// that follow from its descriptor.
DunOp *dun_build_op(DunRewriter *rewriter, const DunOpDef *def, const DunOpParts *parts);
// DUN_BUILD(rewriter, &dun_arith_addi, .operands = DUN_VALUES(a, b))
#define DUN_BUILD(rewriter, def, ...)                                                              \
  dun_build_op(rewriter, def, DUN_TEMPORARY(DunOpParts, __VA_ARGS__))
#define DUN_BUILD_VALUE(rewriter, def, ...) dun_result(DUN_BUILD(rewriter, def, __VA_ARGS__), 0)
DunOp *dun_insert(DunRewriter *rewriter, DunOp *detached);
DunOp *dun_clone(DunRewriter *rewriter, const DunOp *op, DunMap *mapping);
// A new block with these arguments, before `before` or at the end. The rewriter does not move.
DunBlock *dun_build_block(DunRewriter *rewriter, DunRegion *region, DunBlock *before,
                          DunTerms types);
// A constant as `dialect` makes them, or NULL if it cannot.
DunValue *dun_build_constant(DunRewriter *rewriter, const DunDialect *dialect, DunAttr value,
                             DunType type);

// ---- Replacing and erasing ----
// A rewriter that stands before an op that it erases or moves goes on to the next.

void dun_replace_uses(DunRewriter *rewriter, DunValue *old, DunValue *replacement);
void dun_replace_op(DunRewriter *rewriter, DunOp *op, DunValues results); // and erases it
void dun_replace_op_with(DunRewriter *rewriter, DunOp *op, DunOp *replacement);
void dun_erase(DunRewriter *rewriter, DunOp *op); // its results must be unused
void dun_erase_block(DunRewriter *rewriter, DunBlock *block);
// Erases blocks that may use one another's values and branch to one another.
void dun_erase_blocks(DunRewriter *rewriter, DunBlock *const *blocks, size_t count);

// Replaces an op by one with the same operands, properties and regions, without the results that
// `erased` flags (it may be NULL), which must be unused, and with more at the end.
DunOp *dun_change_results(DunRewriter *rewriter, DunOp *op, const bool *erased, DunTerms added);

// ---- Changing in place ----

void dun_changed(DunRewriter *rewriter, DunOp *op); // after a change made by other means
void dun_set_operand(DunRewriter *rewriter, DunOp *op, size_t index, DunValue *value);
void dun_set_group(DunRewriter *rewriter, DunOp *op, size_t group, DunValues values);
void dun_append_to_group(DunRewriter *rewriter, DunOp *op, size_t group, DunValues values);
void dun_set_property(DunRewriter *rewriter, DunOp *op, size_t index, DunAttr value);
void dun_set_successor(DunRewriter *rewriter, DunOp *op, size_t index, DunBlock *block);

// Lets `edit` change what a DunBranch forwards, for one successor after another.
void dun_edit_branch(DunRewriter *rewriter, DunOp *op,
                     void (*edit)(void *data, const DunUse *successor, DunValueVector *values),
                     void *data);

// ---- Moving ----

void dun_move(DunRewriter *rewriter, DunOp *op, DunBlock *block, DunOp *before);
// Moves a block's ops, with `arguments` in place of its own, and erases the block.
void dun_inline_block(DunRewriter *rewriter, DunBlock *source, DunValues arguments, DunBlock *block,
                      DunOp *before);
// Moves all the blocks of `source`.
void dun_move_blocks(DunRewriter *rewriter, DunRegion *source, DunRegion *target, DunBlock *before);
// Moves `first` (which may be NULL) and the ops after it to a new block after theirs.
DunBlock *dun_split_block(DunRewriter *rewriter, DunBlock *block, DunOp *first);

DUN_END
#endif
