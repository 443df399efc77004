// The names that values are printed with.
//
// A region's names depend only on those of the regions around it, so they are made when it is
// opened and dropped when it is closed, and the table stays small.
#ifndef DUNLIN_TEXT_PRINT_NAMES_H
#define DUNLIN_TEXT_PRINT_NAMES_H

#include "dunlin/text/printer.h"

typedef struct DunName {
  uint64_t key;        // a value's address, or the hash of a name that is taken
  uint32_t next;       // the older entry in its bucket, counting from 1
  uint32_t text, size; // where it is spelt, as it is used: `%sum` or `%3#1`
  uint32_t group;      // how many results are defined with it, if it is the first of them
} DunName;

// A hash table that is also a stack: a newer entry hides an older one, and leaves first.
typedef struct DunNameTable {
  DUN_VECTOR(DunName) entries;
  uint32_t *buckets;
  size_t mask;
} DunNameTable;

// The numbers of the next `%0`, `%arg0` and `%name_0`.
typedef struct DunCounters {
  uint32_t value, argument, conflict;
} DunCounters;

typedef struct DunNameScope {
  const DunRegion *region;
  size_t values, taken, text; // how full the tables were before it
  DunCounters counters;       // those that its own regions start from
} DunNameScope;

typedef struct DunNames {
  const struct DunNames *outer; // more names, which are only read
  DunNameTable values, taken;
  DunBuffer text, hint;
  DUN_VECTOR(DunNameScope) scopes;
  bool generic, location_names;
  bool complete; // it has every value's name, and keeps them
  // In generic form no two values have one number, so each region's first numbers are worked out
  // beforehand: this maps it to its index in `firsts`.
  DunMap regions;
  DUN_VECTOR(DunCounters) firsts;
} DunNames;

// Starts zeroed names for `root` and all that it holds, with none of its regions open.
void dun_names_start(DunNames *names, const DunOp *root, const DunPrintOptions *options);
// The same, but names every value at once.
void dun_names_complete(DunNames *names, const DunOp *root, const DunPrintOptions *options);
// Starts zeroed names that go on from where others stand.
void dun_names_extend(DunNames *names, const DunNames *outer);
void dun_names_free(DunNames *names);

// Names the values of a region that lies directly in the newest one open.
void dun_names_open(DunNames *names, const DunRegion *region);
// Closes regions until `depth` scopes are left.
void dun_names_close(DunNames *names, size_t depth);
// Gives a value another name until its region is closed.
void dun_names_rename(DunNames *names, const DunValue *value, DunText name);

// Ops that are neighbours in memory get neighbouring buckets, which keeps a large table in cache.
static inline size_t dun_name_bucket(const DunNameTable *table, uint64_t key) {
  return (size_t)((key >> 6) + (key >> 19)) & table->mask;
}

// Finds a value's name and its text, which is padded for dun_print_padded; or returns NULL.
static inline const DunName *dun_find_name(const DunNames *names, const DunValue *value,
                                           const char **text) {
  uint64_t key = (uintptr_t)value;
  do {
    const DunNameTable *table = &names->values;
    for (uint32_t at = table->buckets[dun_name_bucket(table, key)]; at;) {
      const DunName *name = &table->entries.items[at - 1];
      if (name->key == key) {
        *text = names->text.items + name->text;
        return name;
      }
      at = name->next;
    }
    names = names->outer;
  } while (names);
  return NULL;
}

#endif
