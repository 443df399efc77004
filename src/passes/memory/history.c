#include "passes/memory/history.h"

// Writes count from 1.
typedef struct DunChannelHistory {
  uint32_t latest; // write
  uint32_t home;   // the point of its allocation, or 0
  bool made;
  DunVariable variable;
} ChannelHistory;

typedef struct DunAnnounced {
  uint32_t point;
  uint32_t earlier; // write on the same channel
} Announced;

typedef struct Place {
  DunHistory *history;
  uint32_t point;
} Place;

static ChannelHistory *history_of(DunHistory *history, uint32_t channel) {
  while (history->by_channel.count <= channel)
    DUN_PUSH(&history->by_channel, (ChannelHistory){0});
  return &history->by_channel.items[channel];
}

static void announce(void *data, unsigned effects, DunValue *pointer) {
  const Place *place = data;
  DunHistory *history = place->history;
  if (!(effects & DUN_CLOBBERS))
    return;
  DunChannelSet set = dun_announced_on(dun_target_of(&history->channels, pointer, true));
  for (size_t i = 0; i < set.count; i++) {
    ChannelHistory *channel = history_of(history, set.items[i]);
    if (!channel->latest && set.items[i] >= DUN_MEMORY_KINDS) {
      DunMemory memory = dun_memory_of(&history->channels.aliases, pointer);
      channel->home = memory.kind == DUN_GLOBAL_MEMORY ? 0 : dun_definer(memory.base)->mark;
    }
    DUN_PUSH(&history->writes, (Announced){place->point, channel->latest});
    channel->latest = (uint32_t)history->writes.count;
  }
}

// An op may write between the runs of its regions, and anything may before one that runs late.
static void announce_start(Place *place) {
  const DunPaths *paths = place->history->versions.paths;
  uint32_t index = paths->points.items[place->point].stretch;
  const DunStretch *stretch = &paths->stretches.items[index];
  if (stretch->start != DUN_AT_REGION || stretch->depth == 1)
    return;
  dun_visit_point_effects(dun_owner_of(paths, index), announce, place);
  if (stretch->late == index)
    announce(place, DUN_CLOBBERS, NULL);
}

void dun_open_history(DunHistory *history, const DunPaths *paths) {
  *history = (DunHistory){.versions = {paths}};
  for (Place place = {history, paths->stretches.items[1].first}; place.point < paths->points.count;
       place.point++) {
    const DunOp *op = paths->points.items[place.point].op;
    if (!op)
      announce_start(&place);
    else if (dun_point_effects(op) & DUN_CLOBBERS)
      dun_visit_point_effects(op, announce, &place);
  }
}

void dun_history_free(DunHistory *history) {
  dun_channels_free(&history->channels);
  dun_versions_free(&history->versions);
  dun_free(history->by_channel.items);
  dun_free(history->writes.items);
  dun_free(history->points.items);
}

DunVariable dun_channel_variable(DunHistory *history, uint32_t number) {
  ChannelHistory *channel = history_of(history, number);
  if (!channel->made) {
    history->points.count = 0;
    for (uint32_t at = channel->latest; at; at = history->writes.items[at - 1].earlier)
      DUN_PUSH(&history->points, history->writes.items[at - 1].point);
    channel->variable = dun_make_variable(&history->versions, &history->points, channel->home);
    channel->made = true;
  }
  return channel->variable;
}
