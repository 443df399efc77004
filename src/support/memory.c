// The C library's allocation, made never to fail.
#include "support/pages.h"

#include <stdio.h>

// Memory belongs to the process and not to a context, so its handler does too.
static bool (*out_of_memory_handler)(size_t size);

void dun_on_out_of_memory(bool (*handler)(size_t size)) { out_of_memory_handler = handler; }

void dun_out_of_memory(size_t size) {
  if (out_of_memory_handler && out_of_memory_handler(size))
    return;
  (void)fprintf(stderr, "dunlin: out of memory, wanting %zu bytes\n", size);
  abort();
}

// The GNU C library serves malloc and free of so much from a cache for each thread, but takes a
// lock for calloc and realloc.
enum { SMALL = 1024 };

void *dun_allocate(size_t size) {
  void *memory;
  while (!(memory = malloc(size ? size : 1)))
    dun_out_of_memory(size);
  return memory;
}

void *dun_allocate_zeroed(size_t count, size_t size) {
  if (count <= SMALL && size <= SMALL && count * size <= SMALL)
    return memset(dun_allocate(count * size), 0, count * size);
  void *memory;
  while (!(memory = calloc(count ? count : 1, size ? size : 1)))
    dun_out_of_memory(count * size);
  return memory;
}

void *dun_reallocate(void *memory, size_t size) {
  void *moved;
  while (!(moved = realloc(memory, size ? size : 1)))
    dun_out_of_memory(size);
  return moved;
}

extern inline void dun_free(void *memory);

void dun_grow(void *items_pointer, size_t *capacity, size_t needed, size_t item_size) {
  enum { FEWEST_ITEMS = 8, FEWEST_BYTES = 128 };
  void *old, *items;
  memcpy(&old, items_pointer, sizeof old);
  size_t old_size = *capacity * item_size, size;
  size_t usual =
      *capacity ? 2 * *capacity : DUN_MAX(FEWEST_BYTES / (unsigned)item_size, FEWEST_ITEMS);
  *capacity = DUN_MAX(needed, usual);
  if (__builtin_mul_overflow(*capacity, item_size, &size))
    size = SIZE_MAX;
  if (!old) {
    items = dun_allocate(size);
  } else if (old_size <= SMALL) {
    items = memcpy(dun_allocate(size), old, old_size);
    free(old);
  } else {
    items = dun_reallocate(old, size);
  }
  memcpy(items_pointer, &items, sizeof items);
}
