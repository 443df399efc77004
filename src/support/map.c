// Maps from pointers: open addressing with linear probing, at most half full.
#include "dunlin/support/containers.h"

static size_t home(const DunMap *map, const void *key) {
  return (size_t)dun_hash_word((uintptr_t)key, 0) & (map->capacity - 1);
}

// The key's entry, or the empty one where it belongs.
static DunMapEntry *probe(const DunMap *map, const void *key) {
  size_t at = home(map, key);
  while (map->entries[at].key && map->entries[at].key != key)
    at = (at + 1) & (map->capacity - 1);
  return &map->entries[at];
}

DunMapEntry *dun_map_find(const DunMap *map, const void *key) {
  DunMapEntry *entry = map->count ? probe(map, key) : NULL;
  return entry && entry->key ? entry : NULL;
}

static void grow(DunMap *map) {
  DunMap old = *map;
  map->capacity = DUN_MAX(2 * old.capacity, 32);
  size_t size = map->capacity * sizeof *map->entries;
  map->entries = memset(dun_allocate(size), 0, size); // a page that is read first faults twice
  for (size_t i = 0; i < old.capacity; i++)
    if (old.entries[i].key)
      *probe(map, old.entries[i].key) = old.entries[i];
  dun_free(old.entries);
}

DunMapEntry *dun_map_at(DunMap *map, const void *key) {
  if (2 * map->count >= map->capacity)
    grow(map);
  DunMapEntry *entry = probe(map, key);
  map->count += !entry->key;
  entry->key = key;
  return entry;
}

void dun_map_remove(DunMap *map, const void *key) {
  DunMapEntry *entry = dun_map_find(map, key);
  if (!entry)
    return;
  // Later entries of the run move back into the hole, unless that would put them before their home.
  size_t mask = map->capacity - 1, hole = (size_t)(entry - map->entries);
  for (size_t at = (hole + 1) & mask; map->entries[at].key; at = (at + 1) & mask)
    if (((at - home(map, map->entries[at].key)) & mask) >= ((at - hole) & mask)) {
      map->entries[hole] = map->entries[at];
      hole = at;
    }
  map->entries[hole] = (DunMapEntry){0};
  map->count--;
}

void dun_map_clear(DunMap *map) {
  if (map->capacity > 16 * map->count + 256)
    dun_map_free(map);
  else if (map->count)
    memset(map->entries, 0, map->capacity * sizeof *map->entries);
  map->count = 0;
}

void dun_map_free(DunMap *map) {
  dun_free(map->entries);
  *map = (DunMap){0};
}
