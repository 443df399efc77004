// Ops that generic passes need built, and that dialects supply so that no pass names one.
//
// A dialect lists these in its `interfaces`. Where none supplies one, a pass does without the
// rewrites that need it.
#ifndef DUNLIN_REWRITE_SUPPLIES_H
#define DUNLIN_REWRITE_SUPPLIES_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

// The methods of the context's first dialect that has the interface, or NULL.
const void *dun_supplied(DunContext *context, const DunInterface *interface);

// A branch that is always taken.
typedef struct DunJumpSupply {
  DunOp *(*build)(DunRewriter *rewriter, DunBlock *to, DunValues arguments);
} DunJumpSupply;
extern const DunInterface dun_jump_supply_interface;

// An op that runs its one region once, and has the results that the region ends with.
typedef struct DunWrapperSupply {
  // It has an empty entry block. Only if `left_early` is set may it use an extension.
  DunOp *(*build)(DunRewriter *rewriter, DunTerms results, bool left_early);
  // Ends a block of the wrapper or, if it was built to be left early, a block further inside.
  void (*leave)(DunRewriter *rewriter, DunOp *wrapper, DunValues results);
} DunWrapperSupply;
// A wrapper that may hold many blocks, and be left early.
extern const DunInterface dun_blocks_supply_interface;
// A wrapper of one block, which is a DUN_ALLOCATION_SCOPE.
extern const DunInterface dun_scope_supply_interface;

// A value of any type, for a place that needs one and never looks at it.
typedef struct DunPoisonSupply {
  DunValue *(*build)(DunRewriter *rewriter, DunType type);
} DunPoisonSupply;
extern const DunInterface dun_poison_supply_interface;

DUN_END
#endif
