// What running an op may do.
#ifndef DUNLIN_ANALYSIS_EFFECTS_H
#define DUNLIN_ANALYSIS_EFFECTS_H

#include "dunlin/ir/interfaces.h"

DUN_BEGIN

// The DunEffect bits of the op itself, without those of its regions.
static inline unsigned dun_own_effects(const DunOp *op) {
  const DunOpInfo *info = op->info;
  unsigned effects = info->traits & DUN_KNOWN_EFFECTS ? info->effects : (unsigned)DUN_ANY_EFFECT;
  if (info->def->refine_effects)
    effects = info->def->refine_effects(op, effects);
  if ((info->traits & DUN_TERMINATOR) && dun_op_methods(op, &dun_exit_interface))
    effects |= DUN_MAY_EXIT;
  return effects;
}
// The same, with DUN_MAY_NOT_END if the blocks of one of its regions form a cycle.
unsigned dun_shallow_effects(const DunOp *op);
// With those of its regions, which may take a walk over them. It stops early once it has found any
// of the effects in `wanted`, and returns no others.
unsigned dun_nested_effects(const DunOp *op, unsigned wanted);
static inline unsigned dun_effects(const DunOp *op, unsigned wanted) {
  return op->region_count ? dun_nested_effects(op, wanted) : dun_own_effects(op) & wanted;
}

// For asking about every op of a deep nest, in linear time. A zeroed map is an empty cache. The
// answer may be from before the op was changed; take an op that is erased out of the map.
unsigned dun_remembered_effects(DunMap *cache, const DunOp *op, unsigned wanted);

// Calls `visit` for each memory effect of the op itself. `pointer` is NULL for any memory.
void dun_visit_memory_effects(const DunOp *op,
                              void (*visit)(void *data, unsigned effects, DunValue *pointer),
                              void *data);

enum {
  DUN_MEMORY_EFFECTS = DUN_READS | DUN_WRITES | DUN_ALLOCATES | DUN_FREES,
  // What makes an op needed though its results are not.
  DUN_LASTING_EFFECTS = DUN_WRITES | DUN_FREES | DUN_ACTS | DUN_MAY_NOT_END | DUN_MAY_EXIT,
  DUN_ALL_EFFECTS = DUN_ANY_EFFECT | DUN_MAY_EXIT,
};

// It may be run where it would not have been.
static inline bool dun_is_speculatable(const DunOp *op) {
  return !dun_effects(op, DUN_ALL_EFFECTS);
}
// It could be erased if its results were unused. Terminators and symbols never can.
static inline bool dun_is_removable(const DunOp *op) {
  return !dun_has_trait(op, DUN_TERMINATOR | DUN_SYMBOL) && !dun_effects(op, DUN_LASTING_EFFECTS);
}
static inline bool dun_is_dead(const DunOp *op) {
  return !dun_has_used_results(op) && dun_is_removable(op);
}

DUN_END
#endif
