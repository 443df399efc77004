// Allocation: the C library's, whole pages, and arenas.
#include "support/pages.h"

#include <stdio.h>

#include <sys/mman.h>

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

// ---- Pages ----

#ifndef MAP_POPULATE
#define MAP_POPULATE 0
#endif

static char *map_pages(size_t size, int flags) {
  void *pages;
  flags |= MAP_PRIVATE | MAP_ANONYMOUS;
  while ((pages = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0)) == MAP_FAILED)
    dun_out_of_memory(size);
  return pages;
}

void *dun_pages_allocate_ready(size_t size) { return map_pages(size, MAP_POPULATE); }

void *dun_pages_allocate(size_t size) {
  if (size % DUN_HUGE_PAGE)
    return map_pages(size, 0);
  // One fault on an aligned huge page does the work of 512.
  char *pages = map_pages(size + DUN_HUGE_PAGE, 0);
  size_t lead = -(uintptr_t)pages % DUN_HUGE_PAGE;
  if (lead)
    munmap(pages, lead);
  munmap(pages + lead + size, DUN_HUGE_PAGE - lead);
#ifdef MADV_HUGEPAGE
  madvise(pages + lead, size, MADV_HUGEPAGE);
#endif
  return pages + lead;
}

void dun_pages_forget(void *pages, size_t size) { madvise(pages, size, MADV_DONTNEED); }

void dun_pages_free(void *pages, size_t size) { munmap(pages, size); }

// ---- Arenas ----

typedef struct DunArenaChunk {
  _Alignas(8) struct DunArenaChunk *next;
} DunArenaChunk;

static char *add_chunk(DunArena *arena, size_t size) {
  DunArenaChunk *chunk = dun_allocate(sizeof *chunk + size);
  chunk->next = arena->chunks;
  arena->chunks = chunk;
  return (char *)(chunk + 1);
}

void *dun_arena_allocate(DunArena *arena, size_t size) {
  size = DUN_MAX((size + 7) & ~(size_t)7, 8);
  if (size > arena->left) {
    arena->chunk_size = DUN_MIN(DUN_MAX(2 * arena->chunk_size, 1000), (size_t)1 << 20);
    if (size > arena->chunk_size / 2)
      return memset(add_chunk(arena, size), 0, size);
    arena->next = add_chunk(arena, arena->chunk_size);
    arena->left = arena->chunk_size;
  }
  arena->next += size;
  arena->left -= size;
  return memset(arena->next - size, 0, size);
}

void *dun_arena_copy(DunArena *arena, const void *data, size_t size) {
  void *copy = dun_arena_allocate(arena, size + 1);
  return size ? memcpy(copy, data, size) : copy;
}

void dun_arena_free(DunArena *arena) {
  while (arena->chunks) {
    DunArenaChunk *next = arena->chunks->next;
    dun_free(arena->chunks);
    arena->chunks = next;
  }
  *arena = (DunArena){0};
}
