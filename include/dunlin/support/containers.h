// Growable buffers, vectors, maps and arenas. A zeroed one is empty and ready for use.
#ifndef DUNLIN_SUPPORT_CONTAINERS_H
#define DUNLIN_SUPPORT_CONTAINERS_H

#include "dunlin/support/base.h"

DUN_BEGIN

// ---- Vectors ----

// DUN_VECTOR(int) numbers = {0};  DUN_PUSH(&numbers, 7);  dun_free(numbers.items);
#define DUN_VECTOR(Item)                                                                           \
  struct {                                                                                         \
    Item *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }
// Makes room for `more` items. These macros evaluate `vector` more than once.
#define DUN_RESERVE(vector, more)                                                                  \
  ((vector)->count + (more) > (vector)->capacity                                                   \
       ? dun_grow((void *)&(vector)->items, &(vector)->capacity, (vector)->count + (more),         \
                  sizeof *(vector)->items)                                                         \
       : (void)0)
#define DUN_PUSH(vector, ...)                                                                      \
  (DUN_RESERVE(vector, 1), (vector)->items[(vector)->count] = (__VA_ARGS__),                       \
   (void)(vector)->count++)
#define DUN_POP(vector) ((vector)->items[--(vector)->count])
#define DUN_LAST(vector) ((vector)->items[(vector)->count - 1])
void dun_grow(void *items_pointer, size_t *capacity, size_t needed, size_t item_size);

typedef DUN_VECTOR(const char *) DunStrings;

// ---- Buffers of bytes ----

typedef DUN_VECTOR(char) DunBuffer;

static inline void dun_put_bytes(DunBuffer *buffer, const void *data, size_t size) {
  if (size == 0)
    return;
  DUN_RESERVE(buffer, size);
  memcpy(buffer->items + buffer->count, data, size);
  buffer->count += size;
}
static inline void dun_put_char(DunBuffer *buffer, char c) { DUN_PUSH(buffer, c); }
static inline void dun_put(DunBuffer *buffer, const char *string) {
  dun_put_bytes(buffer, string, strlen(string));
}
static inline void dun_put_text(DunBuffer *buffer, DunText text) {
  dun_put_bytes(buffer, text.data, text.size);
}
void dun_put_unsigned(DunBuffer *buffer, uint64_t number);
void dun_put_signed(DunBuffer *buffer, int64_t number);
void dun_put_format(DunBuffer *buffer, const char *format, ...) DUN_PRINTF(2, 3);
void dun_put_format_list(DunBuffer *buffer, const char *format, va_list arguments) DUN_PRINTF(2, 0);
static inline DunText dun_buffer_text(const DunBuffer *buffer) {
  return dun_text_of(buffer->items, buffer->count);
}
// The contents with a NUL after them, valid until the buffer next changes.
const char *dun_buffer_string(DunBuffer *buffer);

// ---- Maps from pointers ----

// Keys are never NULL. There is no iteration, since addresses must not decide any order.
typedef struct DunMapEntry {
  const void *key;
  union {
    void *pointer;
    const void *constant;
    size_t number;
  };
} DunMapEntry;

typedef struct DunMap {
  DunMapEntry *entries;
  size_t count, capacity;
} DunMap;

// The key's entry, or NULL. Entries move when the map changes.
DunMapEntry *dun_map_find(const DunMap *map, const void *key);
// The key's entry, which is zero if it is new.
DunMapEntry *dun_map_at(DunMap *map, const void *key);
static inline void *dun_map_get(const DunMap *map, const void *key) {
  DunMapEntry *entry = dun_map_find(map, key);
  return entry ? entry->pointer : NULL;
}
static inline void dun_map_set(DunMap *map, const void *key, const void *value) {
  dun_map_at(map, key)->constant = value;
}
// For use as a set: true if the key is new.
static inline bool dun_map_add(DunMap *map, const void *key) {
  size_t before = map->count;
  dun_map_at(map, key);
  return map->count != before;
}
void dun_map_remove(DunMap *map, const void *key);
// Empties the map, in time proportional to what it held.
void dun_map_clear(DunMap *map);
void dun_map_free(DunMap *map);

// ---- Arenas ----

// Memory that is freed all at once.
typedef struct DunArena {
  struct DunArenaChunk *chunks;
  char *next;
  size_t left, chunk_size;
} DunArena;

// Zeroed, and aligned to 8 bytes.
void *dun_arena_allocate(DunArena *arena, size_t size);
// A copy with a NUL after it.
void *dun_arena_copy(DunArena *arena, const void *data, size_t size);
void dun_arena_free(DunArena *arena);

DUN_END
#endif
