// What the two halves of --mem2reg share: mem2reg.c chooses the slots, and promote.c rewrites them.
#ifndef DUNLIN_PASSES_MEMORY_PROMOTE_H
#define DUNLIN_PASSES_MEMORY_PROMOTE_H

#include "passes/memory/accesses.h"
#include "passes/memory/versions.h"

// A slot that will go. Its variable is written by its stores, and is live where its loads need it.
typedef struct DunPromoted {
  DunOp *op;
  const DunSlot *methods;
  DunType type;
  DunVariable variable;
  DunValue *unset; // built when first needed
} DunPromoted;

typedef struct DunPromotionPlan {
  DunPaths *paths;
  DunVersions versions;
  DUN_VECTOR(DunPromoted) slots;
  uint32_t *loaded; // by point: for a load of one of the slots, its version plus one; else 0
  uint32_t *ties;   // by stretch: the same for places with live merges that gain values together
} DunPromotionPlan;

// Where a stretch receives values, as rewrite/carried.h names places.
int dun_carried_place(const DunStretch *stretch);

// Returns how many merges became arguments or results. It leaves the paths out of date.
size_t dun_promote(DunRewriter *rewriter, const DunPromotionPlan *plan);

#endif
