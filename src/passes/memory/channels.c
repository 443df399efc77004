#include "passes/memory/channels.h"

enum { CLOBBERS = DUN_WRITES | DUN_FREES };

void dun_visit_point_effects(const DunOp *op,
                             void (*visit)(void *data, unsigned effects, DunValue *pointer),
                             void *data) {
  dun_visit_memory_effects(op, visit, data);
  if (dun_hides_effects(op))
    visit(data, DUN_MEMORY_EFFECTS, NULL);
}

// ---- Choosing channels. The first ones are those of the kinds. ----

// A set of just the memory's own channel, or of none.
static DunChannelSet own_channel(DunChannels *all, DunMemory memory) {
  if (!memory.identity)
    return (DunChannelSet){0};
  DunMapEntry *number = dun_map_at(&all->numbers, memory.identity);
  if (!number->number) {
    number->number = all->channels.count;
    bool allocated = memory.kind != DUN_GLOBAL_MEMORY;
    DUN_PUSH(&all->channels, (DunChannel){.home = allocated ? dun_definer(memory.base)->mark : 0});
  }
  return (DunChannelSet){{(uint32_t)number->number}, 1};
}

DunChannelSet dun_announced_on(DunChannels *all, DunValue *pointer) {
  DunMemory memory = dun_memory_of(&all->aliases, pointer);
  DunChannelSet set = own_channel(all, memory);
  if (memory.kind != DUN_PRIVATE_MEMORY)
    set.items[set.count++] = memory.kind;
  return set;
}

DunChannelSet dun_heard_on(DunChannels *all, DunValue *pointer) {
  DunMemory memory = dun_memory_of(&all->aliases, pointer);
  DunChannelSet set = own_channel(all, memory);
  for (uint32_t kind = 0; kind < DUN_MEMORY_KINDS; kind++)
    if (dun_kinds_overlap(memory.kind, (DunMemoryKind)kind))
      set.items[set.count++] = kind;
  return set;
}

// ---- Writes ----

typedef struct Place {
  DunChannels *all;
  uint32_t point;
} Place;

static void announce(void *data, unsigned effects, DunValue *pointer) {
  const Place *place = data;
  DunChannels *all = place->all;
  if (!(effects & CLOBBERS))
    return;
  DunChannelSet set = dun_announced_on(all, pointer);
  for (size_t i = 0; i < set.count; i++) {
    DunChannel *channel = &all->channels.items[set.items[i]];
    DUN_PUSH(&all->writes, (DunAnnounced){place->point, channel->latest});
    channel->latest = (uint32_t)all->writes.count;
  }
}

// An op may write between the runs of its regions, and anything may before one that runs late.
static void announce_start(Place *place) {
  const DunPaths *paths = place->all->versions.paths;
  uint32_t index = paths->points.items[place->point].stretch;
  const DunStretch *stretch = &paths->stretches.items[index];
  if (stretch->start != DUN_AT_REGION || stretch->depth == 1)
    return;
  dun_visit_point_effects(dun_owner_of(paths, index), announce, place);
  if (stretch->late == index)
    announce(place, CLOBBERS, NULL);
}

void dun_open_channels(DunChannels *all, const DunPaths *paths, bool in_loops) {
  uint32_t end = in_loops ? 0 : UINT32_MAX; // of the points that are wanted
  *all = (DunChannels){{paths}};
  for (size_t i = 0; i < DUN_MEMORY_KINDS; i++)
    DUN_PUSH(&all->channels, (DunChannel){0});
  for (Place place = {all, paths->stretches.items[1].first}; place.point < paths->points.count;
       place.point++) {
    const DunOp *op = paths->points.items[place.point].op;
    if (place.point >= end) {
      uint32_t after = paths->points.items[place.point].after;
      if (after && dun_op_methods(op, &dun_loop_interface))
        end = paths->stretches.items[after].first;
    } else if (!op) {
      announce_start(&place);
    } else if (dun_point_effects(op) & CLOBBERS) {
      dun_visit_point_effects(op, announce, &place);
    }
  }
}

void dun_channels_free(DunChannels *all) {
  dun_versions_free(&all->versions);
  dun_alias_cache_free(&all->aliases);
  dun_map_free(&all->numbers);
  dun_free(all->channels.items);
  dun_free(all->writes.items);
  dun_free(all->points.items);
}

const DunVariable *dun_channel_variable(DunChannels *all, uint32_t number) {
  DunChannel *channel = &all->channels.items[number];
  if (!channel->made) {
    all->points.count = 0;
    for (uint32_t at = channel->latest; at; at = all->writes.items[at - 1].earlier)
      DUN_PUSH(&all->points, all->writes.items[at - 1].point);
    channel->variable = dun_make_variable(&all->versions, &all->points, channel->home);
    channel->made = true;
  }
  return &channel->variable;
}
