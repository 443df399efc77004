#include "passes/memory/channels.h"

void dun_visit_point_effects(const DunOp *op,
                             void (*visit)(void *data, unsigned effects, DunValue *pointer),
                             void *data) {
  dun_visit_memory_effects(op, visit, data);
  if (dun_hides_effects(op))
    visit(data, DUN_MEMORY_EFFECTS, NULL);
}

static DunTarget *target_for(DunChannels *channels, const void *key) {
  DunMapEntry *place = dun_map_at(&channels->places, key);
  if (!place->number) {
    DUN_PUSH(&channels->targets, (DunTarget){0});
    place->number = channels->targets.count;
  }
  return &channels->targets.items[place->number - 1];
}

DunTarget dun_target_of(DunChannels *channels, DunValue *pointer, bool exact) {
  if (!pointer)
    return (DunTarget){0, DUN_UNKNOWN_MEMORY, true};
  DunTarget target = *target_for(channels, pointer);
  if (target.exact || (target.kind == DUN_ESCAPED_MEMORY && !exact))
    return target;
  DunMemory memory = (exact ? dun_memory_of : dun_rough_memory_of)(&channels->aliases, pointer);
  target = (DunTarget){0, memory.kind, exact || memory.kind != DUN_ESCAPED_MEMORY};
  if (memory.identity) {
    DunTarget *shared = target_for(channels, memory.identity);
    if (!shared->channel)
      shared->channel = DUN_MEMORY_KINDS + channels->count++;
    target.channel = shared->channel;
  }
  return *target_for(channels, pointer) = target;
}

DunChannelSet dun_heard_on(DunTarget target) {
  DunChannelSet set = {{target.channel}, target.channel != 0};
  for (uint32_t kind = 0; target.kind != DUN_PRIVATE_MEMORY && kind < DUN_MEMORY_KINDS; kind++)
    if (dun_kinds_overlap(target.kind, (DunMemoryKind)kind))
      set.items[set.count++] = kind;
  return set;
}

void dun_channels_free(DunChannels *channels) {
  dun_alias_cache_free(&channels->aliases);
  dun_map_free(&channels->places);
  dun_free(channels->targets.items);
}
