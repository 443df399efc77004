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
typedef DUN_VECTOR(DunPromoted) DunPromotedVector;

// Where a stretch receives values, as rewrite/carried.h names places.
int dun_carried_place(const DunStretch *stretch);

// `loaded` has, for the point of each of their loads, the version that it reads plus one; else 0.
// Returns how many merges became arguments or results. It leaves `paths` out of date.
size_t dun_promote(DunRewriter *rewriter, DunPaths *paths, const DunVersions *versions,
                   DunPromotedVector *slots, const uint32_t *loaded);

#endif
