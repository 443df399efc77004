// Which writes a read may see, without comparing them in pairs.
//
// A write is announced on a few channels, and a read listens to a few, such that the two share one
// just if their memory may overlap. There is a channel for each kind of memory, and after those one
// for each allocation and global.
#ifndef DUNLIN_PASSES_MEMORY_CHANNELS_H
#define DUNLIN_PASSES_MEMORY_CHANNELS_H

#include "dunlin/analysis/alias.h"

enum { DUN_CLOBBERS = DUN_WRITES | DUN_FREES };

// Zero it. It stays good as long as DunAliases does.
typedef struct DunChannels {
  DunAliases aliases;
  DunMap known;   // by pointer or symbol: its own channel and its kind
  uint32_t count; // of those for allocations and globals
} DunChannels;
void dun_channels_free(DunChannels *channels);

typedef struct DunChannelSet {
  uint32_t items[DUN_MEMORY_KINDS];
  uint32_t count;
} DunChannelSet;
// For these two, a NULL pointer is any memory that is not private. A set's first channel is the
// memory's own, if it has one.
DunChannelSet dun_announced_on(DunChannels *channels, DunValue *pointer);
DunChannelSet dun_heard_on(DunChannels *channels, DunValue *pointer);

// Whether what dun_announced_on gave is for private memory.
static inline bool dun_is_private_channel(DunChannelSet announced) {
  return announced.items[announced.count - 1] >= DUN_MEMORY_KINDS;
}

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
