#include "passes/memory/channels.h"

void dun_visit_point_effects(const DunOp *op,
                             void (*visit)(void *data, unsigned effects, DunValue *pointer),
                             void *data) {
  dun_visit_memory_effects(op, visit, data);
  if (dun_hides_effects(op))
    visit(data, DUN_MEMORY_EFFECTS, NULL);
}

// Returns a set of just the memory's own channel, or of none.
static DunChannelSet own_channel(DunChannels *channels, DunValue *pointer, DunMemoryKind *kind) {
  size_t code = DUN_UNKNOWN_MEMORY;
  const DunMapEntry *known = pointer ? dun_map_find(&channels->known, pointer) : NULL;
  if (known) {
    code = known->number;
  } else if (pointer) {
    DunMemory memory = dun_memory_of(&channels->aliases, pointer);
    code = memory.kind;
    if (memory.identity) {
      DunMapEntry *shared = dun_map_at(&channels->known, memory.identity);
      if (!shared->number)
        shared->number = code + (size_t)DUN_MEMORY_KINDS * (DUN_MEMORY_KINDS + channels->count++);
      code = shared->number;
    }
    dun_map_at(&channels->known, pointer)->number = code;
  }
  *kind = (DunMemoryKind)(code % DUN_MEMORY_KINDS);
  return (DunChannelSet){{(uint32_t)(code / DUN_MEMORY_KINDS)}, code >= DUN_MEMORY_KINDS};
}

DunChannelSet dun_announced_on(DunChannels *channels, DunValue *pointer) {
  DunMemoryKind kind;
  DunChannelSet set = own_channel(channels, pointer, &kind);
  if (kind != DUN_PRIVATE_MEMORY)
    set.items[set.count++] = kind;
  return set;
}

DunChannelSet dun_heard_on(DunChannels *channels, DunValue *pointer) {
  DunMemoryKind kind;
  DunChannelSet set = own_channel(channels, pointer, &kind);
  for (uint32_t other = 0; kind != DUN_PRIVATE_MEMORY && other < DUN_MEMORY_KINDS; other++)
    if (dun_kinds_overlap(kind, (DunMemoryKind)other))
      set.items[set.count++] = other;
  return set;
}

void dun_channels_free(DunChannels *channels) {
  dun_alias_cache_free(&channels->aliases);
  dun_map_free(&channels->known);
}
