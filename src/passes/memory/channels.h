// Which writes a read may see, without comparing them in pairs.
//
// A write is announced on a few channels, and a read listens to a few, such that the two share one
// just if their memory may overlap. There is a channel for each kind of memory, and after those one
// for each allocation and global.
#ifndef DUNLIN_PASSES_MEMORY_CHANNELS_H
#define DUNLIN_PASSES_MEMORY_CHANNELS_H

#include "dunlin/analysis/alias.h"

enum { DUN_CLOBBERS = DUN_WRITES | DUN_FREES };

// Some memory, as far as channels care.
typedef struct DunTarget {
  uint32_t channel; // its own, or 0
  uint8_t kind;     // a DunMemoryKind
  bool exact;
} DunTarget;

// Zero it. It stays good as long as DunAliases does.
typedef struct DunChannels {
  DunAliases aliases;
  DUN_VECTOR(DunTarget) targets;
  DunMap places;  // in `targets`, from 1, of each pointer and symbol
  uint32_t count; // of the channels for allocations and globals
} DunChannels;
void dun_channels_free(DunChannels *channels);

// A NULL pointer is any memory that is not private. Unless it is asked to be `exact`, it may take
// private memory to have escaped, which matters only beside unknown memory.
DunTarget dun_target_of(DunChannels *channels, DunValue *pointer, bool exact);

typedef struct DunChannelSet {
  uint32_t items[DUN_MEMORY_KINDS];
  uint32_t count;
} DunChannelSet;

static inline DunChannelSet dun_announced_on(DunTarget target) {
  DunChannelSet set = {{target.channel}, target.channel != 0};
  if (target.kind != DUN_PRIVATE_MEMORY)
    set.items[set.count++] = target.kind;
  return set;
}
DunChannelSet dun_heard_on(DunTarget target);

// The passes here do not enter isolated ops, so what those hold counts as their own doing.
static inline bool dun_hides_effects(const DunOp *op) {
  return dun_has_trait(op, DUN_ISOLATED) && dun_has_trait(op, DUN_REGION_EFFECTS) &&
         !dun_is_speculatable(op);
}
// Like dun_own_effects and dun_visit_memory_effects, with those hidden effects.
static inline unsigned dun_point_effects(const DunOp *op) {
  return dun_hides_effects(op) ? DUN_ANY_EFFECT : dun_own_effects(op);
}
void dun_visit_point_effects(const DunOp *op,
                             void (*visit)(void *data, unsigned effects, DunValue *pointer),
                             void *data);

#endif
