// Which writes a read may see, without comparing them in pairs.
//
// A write is announced on a few channels, and a read listens to a few, such that the two share one
// just if their memory may overlap. There is a channel for each kind of memory, and one for each
// allocation and global. Each channel is a variable, in the sense of versions.h.
#ifndef DUNLIN_PASSES_MEMORY_CHANNELS_H
#define DUNLIN_PASSES_MEMORY_CHANNELS_H

#include "dunlin/analysis/alias.h"
#include "passes/memory/versions.h"

typedef struct DunChannel {
  uint32_t latest; // write
  uint32_t home;
  bool made;
  DunVariable variable;
} DunChannel;

typedef struct DunAnnounced {
  uint32_t point;
  uint32_t earlier; // write on the same channel, counting from 1
} DunAnnounced;

typedef struct DunChannels {
  DunVersions versions;
  DunAliases aliases;
  DunMap numbers; // by allocation or symbol
  DUN_VECTOR(DunChannel) channels;
  DUN_VECTOR(DunAnnounced) writes;
  DunNumbers points;
} DunChannels;

// Announces every op that may write or free memory; with `in_loops`, only those that a loop holds.
void dun_open_channels(DunChannels *channels, const DunPaths *paths, bool in_loops);
void dun_channels_free(DunChannels *channels);

typedef struct DunChannelSet {
  uint32_t items[DUN_MEMORY_KINDS];
  size_t count;
} DunChannelSet;
// For these two, a NULL pointer is any memory that is not private. A set's first channel is the
// memory's own, if it has one.
DunChannelSet dun_announced_on(DunChannels *channels, DunValue *pointer);
DunChannelSet dun_heard_on(DunChannels *channels, DunValue *pointer);

const DunVariable *dun_channel_variable(DunChannels *channels, uint32_t channel);

static inline bool dun_hides_effects(const DunOp *op) {
  return dun_has_trait(op, DUN_ISOLATED) && dun_has_trait(op, DUN_REGION_EFFECTS) &&
         !dun_is_speculatable(op);
}

// Like their namesakes in effects.h, but the regions of an isolated op are part of the op itself.
static inline unsigned dun_point_effects(const DunOp *op) {
  return dun_hides_effects(op) ? DUN_ANY_EFFECT : dun_own_effects(op);
}
void dun_visit_point_effects(const DunOp *op,
                             void (*visit)(void *data, unsigned effects, DunValue *pointer),
                             void *data);

#endif
