// The slow paths of the name tables.
#include "text/parse/names.h"

enum { FIRST_CAPACITY = 32, BUCKETS_PER_ENTRY = 4 };

void dun_grow_name_table(Names *names) {
  size_t capacity = DUN_MAX(2 * names->entries.capacity, FIRST_CAPACITY);
  names->entries.items = dun_reallocate(names->entries.items, capacity * sizeof(Name));
  names->entries.capacity = capacity;
  dun_free(names->buckets);
  names->buckets = dun_allocate_zeroed(capacity * BUCKETS_PER_ENTRY, sizeof *names->buckets);
  names->mask = (uint32_t)(capacity * BUCKETS_PER_ENTRY - 1);
  for (uint32_t i = 0; i < names->entries.count; i++) {
    Name *name = &names->entries.items[i];
    uint32_t *bucket = &names->buckets[name->key.hash & names->mask];
    name->older = *bucket;
    *bucket = i + 1;
  }
}

void dun_free_name_table(Names *names) {
  dun_free(names->entries.items);
  dun_free(names->buckets);
}
