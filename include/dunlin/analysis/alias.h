// Which pointers may point into the same memory.
#ifndef DUNLIN_ANALYSIS_ALIAS_H
#define DUNLIN_ANALYSIS_ALIAS_H

#include "dunlin/analysis/effects.h"

DUN_BEGIN

// Zero it. It stays good while no pointer that it was asked about is erased or gains a use, and no
// region around a use is moved or erased.
typedef struct DunAliases {
  DunMap escapes; // by allocation
  DunMap bases;   // by view
  DunMap tasks;   // by region
} DunAliases;
void dun_alias_cache_free(DunAliases *aliases);

// The symbol whose memory a pointer is the address of, or NULL. It does not look through views.
DunAttr dun_global_of(const DunValue *base);

// What is known of where a pointer came from.
typedef enum DunMemoryKind {
  DUN_PRIVATE_MEMORY, // an allocation that only its own views reach, and no deferred region
  DUN_ESCAPED_MEMORY, // any other allocation
  DUN_GLOBAL_MEMORY,
  DUN_ARGUMENT_MEMORY, // what a function was given, which is older than its allocations
  DUN_UNKNOWN_MEMORY,
  DUN_MEMORY_KINDS
} DunMemoryKind;

typedef struct DunMemory {
  DunMemoryKind kind;
  DunValue *base;       // what the pointer is a view of, through any number of views
  const void *identity; // the allocation, or the global's symbol; NULL for other kinds
} DunMemory;
// A NULL pointer is unknown memory.
DunMemory dun_memory_of(DunAliases *aliases, DunValue *pointer);
// The same, but quicker, since it takes every allocation to have escaped.
DunMemory dun_rough_memory_of(DunAliases *aliases, DunValue *pointer);
// Whether memory of two kinds may overlap without having one identity.
bool dun_kinds_overlap(DunMemoryKind a, DunMemoryKind b);

// Distinct allocations and globals never overlap, nor an allocation and an argument of its
// function, nor private memory and anything else.
bool dun_may_alias(DunAliases *aliases, DunValue *a, DunValue *b);

DUN_END
#endif
