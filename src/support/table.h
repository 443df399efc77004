// A hash table that only grows, which any thread may search while one inserts.
#ifndef DUNLIN_SUPPORT_TABLE_H
#define DUNLIN_SUPPORT_TABLE_H

#include "dunlin/support/base.h"

#include <stdatomic.h>

typedef struct DunTableSlots {
  size_t mask;
  _Atomic uint32_t *hashes; // 0 where empty
  _Atomic(const void *) *items;
  struct DunTableSlots *outgrown; // kept, as a search may still be in it
} DunTableSlots;

// A zeroed one is empty.
typedef struct DunTable {
  _Atomic(DunTableSlots *) slots;
  char apart[64]; // keeps what inserts write out of the cache line that searches read
  size_t count;
} DunTable;

static inline uint32_t dun_table_hash(uint64_t hash) { return (uint32_t)hash | 1U << 31; }

// A search that overlaps an insert may miss, so repeat it under the inserters' lock.
static inline const void *dun_table_find(const DunTable *table, uint32_t hash,
                                         bool (*matches)(const void *item, const void *key),
                                         const void *key) {
  const DunTableSlots *slots = atomic_load_explicit(&table->slots, memory_order_acquire);
  if (!slots)
    return NULL;
  __builtin_prefetch(&slots->items[hash & slots->mask]); // found or inserted, it is needed next
  for (size_t at = hash;; at++) {
    uint32_t found = atomic_load_explicit(&slots->hashes[at & slots->mask], memory_order_acquire);
    if (found == hash) {
      const void *item =
          atomic_load_explicit(&slots->items[at & slots->mask], memory_order_relaxed);
      if (item && matches(item, key))
        return item;
    } else if (!found) {
      return NULL;
    }
  }
}

void dun_table_insert(DunTable *table, uint32_t hash, const void *item);
void dun_table_free(DunTable *table);

#endif
