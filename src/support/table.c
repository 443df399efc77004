#include "support/table.h"
#include "support/pages.h"

enum { FIRST_CAPACITY = 256, SMALLEST_PAGED = 8192 };

static size_t bytes_for(size_t capacity) {
  size_t size = capacity * (sizeof(void *) + sizeof(uint32_t));
  return size > DUN_HUGE_PAGE / 2 ? size + -size % DUN_HUGE_PAGE : size;
}

static void place(DunTableSlots *slots, uint32_t hash, const void *item) {
  size_t at = hash & slots->mask;
  while (atomic_load_explicit(&slots->hashes[at], memory_order_relaxed))
    at = (at + 1) & slots->mask;
  atomic_store_explicit(&slots->items[at], item, memory_order_relaxed);
  atomic_store_explicit(&slots->hashes[at], hash, memory_order_release);
}

static DunTableSlots *grow(DunTable *table, DunTableSlots *old) {
  size_t capacity = !old ? FIRST_CAPACITY : (old->mask + 1) * (old->mask < 1 << 15 ? 4 : 2);
  DunTableSlots *slots = dun_allocate(sizeof *slots);
  slots->mask = capacity - 1;
  slots->items = capacity < SMALLEST_PAGED ? dun_allocate(bytes_for(capacity))
                                           : dun_pages_allocate(bytes_for(capacity));
  slots->hashes = (_Atomic uint32_t *)(slots->items + capacity);
  memset((void *)slots->hashes, 0,
         capacity * sizeof(uint32_t)); // a page that is read first faults twice
  slots->outgrown = old;
  for (size_t i = 0; old && i <= old->mask; i++)
    if (old->hashes[i])
      place(slots, old->hashes[i], old->items[i]);
  table->slots = slots;
  if (old && old->mask + 1 >= SMALLEST_PAGED)
    dun_pages_forget((void *)old->items, bytes_for(old->mask + 1));
  return slots;
}

void dun_table_insert(DunTable *table, uint32_t hash, const void *item) {
  DunTableSlots *slots = table->slots;
  if (!slots || table->count > slots->mask / 8 * 5)
    slots = grow(table, slots);
  place(slots, hash, item);
  table->count++;
}

void dun_table_free(DunTable *table) {
  for (DunTableSlots *slots = table->slots, *next; slots; slots = next) {
    next = slots->outgrown;
    if (slots->mask + 1 < SMALLEST_PAGED)
      dun_free((void *)slots->items);
    else
      dun_pages_free((void *)slots->items, bytes_for(slots->mask + 1));
    dun_free(slots);
  }
}
