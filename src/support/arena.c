// Arenas: chunks that double in size, handed out from the front.
#include "dunlin/support/containers.h"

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
