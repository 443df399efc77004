// What the patterns of the three branches share.
#ifndef DUNLIN_DIALECTS_CF_JUMPS_H
#define DUNLIN_DIALECTS_CF_JUMPS_H

#include "dunlin/dialects/cf.h"

// The operands that a branch gives to a successor.
DunSpan dun_cf_forwarded(const DunOp *op, size_t successor);
bool dun_cf_same_jump(const DunOp *op, size_t a, size_t b); // the same block and operands

// The only branch to a block; NULL if there are none or several.
static inline const DunUse *dun_cf_only_branch_to(const DunBlock *block) {
  const DunUse *use = dun_first_branch_to(block);
  return use && !use->next ? use : NULL;
}

// Replaces a branch by a cf.br to one of its successors. Returns true, as a pattern does.
bool dun_cf_take(DunRewriter *rewriter, DunOp *op, size_t successor);

// The pattern that sends a branch past the blocks that do nothing but branch on.
bool dun_cf_pass_through(DunRewriter *rewriter, DunOp *op);
// The pattern for a branch whose constant operand decides where it goes.
bool dun_cf_take_constant(DunRewriter *rewriter, DunOp *op);

#endif
