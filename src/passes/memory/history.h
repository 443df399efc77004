// The writes that reach each point of a DunPaths: each channel is a variable, as in versions.h.
#ifndef DUNLIN_PASSES_MEMORY_HISTORY_H
#define DUNLIN_PASSES_MEMORY_HISTORY_H

#include "passes/memory/channels.h"
#include "passes/memory/versions.h"

typedef struct DunHistory {
  DunChannels channels;
  DunVersions versions;
  DUN_VECTOR(struct DunChannelHistory) by_channel;
  DUN_VECTOR(struct DunAnnounced) writes;
  DunNumbers points;
} DunHistory;

// Announces every op that may write or free memory.
void dun_open_history(DunHistory *history, const DunPaths *paths);
void dun_history_free(DunHistory *history);

// It is made when first asked for.
DunVariable dun_channel_variable(DunHistory *history, uint32_t channel);

#endif
