// Tables keyed by spellings in the source. Entries form a stack, so leaving a scope pops them.
#ifndef DUNLIN_TEXT_PARSE_NAMES_H
#define DUNLIN_TEXT_PARSE_NAMES_H

#include "dunlin/ir/op.h"

// A spelling. Most fit in `head`, so that comparing them does not touch the source again.
typedef struct Key {
  const char *text;
  uint64_t head; // the first eight bytes, with zeros before them if there are fewer
  uint32_t size, hash;
} Key;

typedef struct Name {
  Key key;
  uint32_t older;  // the next entry of its bucket, counting from 1
  uint32_t number; // for the table's user, as is the union
  union {
    DunValue *value;
    DunBlock *block;
    DunAttr term;
    DunLoc loc;
    const DunOpInfo *info;
    struct Repeat *repeat;
  };
} Name;

// A zeroed table is empty.
typedef struct Names {
  DUN_VECTOR(Name) entries;
  uint32_t *buckets; // the newest entry of each, counting from 1
  uint32_t mask;     // one less than the number of buckets, or 0 if there are none
  uint32_t floor;    // the entries below this are hidden
} Names;

static inline uint64_t load_word(const void *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

// The text is not empty, and eight bytes are readable at it, as they are anywhere in a source. The
// last byte is not mixed in but added, so that `%v10` to `%v19` share a cache line of buckets.
static inline Key key_of(const char *text, size_t size) {
  uint64_t head = load_word(text), last, hash = 0;
  if (size <= 8) {
    last = head <<= 64 - 8 * size;
  } else {
    hash = head;
    for (size_t i = 8; i + 8 < size; i += 8)
      hash = dun_hash_word(hash, 0) + load_word(text + i);
    hash = dun_hash_word(hash, size);
    last = load_word(text + size - 8);
  }
  hash += last << 8;
  hash = (hash ^ hash >> 37) * 0x9E3779B97F4A7C15U;
  return (Key){text, head, (uint32_t)size, (uint32_t)((hash >> 32) + (last >> 56))};
}

static inline bool same_key(const Key *a, const Key *b) {
  if (a->hash != b->hash || a->head != b->head || a->size != b->size)
    return false;
  if (a->size <= 16)
    return a->size <= 8 || load_word(a->text + a->size - 8) == load_word(b->text + a->size - 8);
  return memcmp(a->text + 8, b->text + 8, a->size - 8) == 0;
}

// The newest entry with this key, or NULL. Entries move when one is added.
static inline Name *find_name(const Names *names, Key key) {
  if (!names->mask)
    return NULL;
  for (uint32_t i = names->buckets[key.hash & names->mask]; i > names->floor;) {
    Name *name = &names->entries.items[i - 1];
    if (same_key(&name->key, &key))
      return name;
    i = name->older;
  }
  return NULL;
}

void dun_grow_name_table(Names *names);
void dun_free_name_table(Names *names);

static inline Name *add_name(Names *names, Key key) {
  if (DUN_UNLIKELY(names->entries.count == names->entries.capacity))
    dun_grow_name_table(names);
  uint32_t *bucket = &names->buckets[key.hash & names->mask];
  Name *name = &names->entries.items[names->entries.count++];
  *name = (Name){.key = key, .older = *bucket};
  *bucket = (uint32_t)names->entries.count;
  return name;
}

static inline void pop_names(Names *names, size_t count_left) {
  while (names->entries.count > count_left) {
    const Name *name = &DUN_POP(&names->entries);
    names->buckets[name->key.hash & names->mask] = name->older;
  }
}

#endif
