// Which pointers may point into the same memory.
#ifndef DUNLIN_ANALYSIS_ALIAS_H
#define DUNLIN_ANALYSIS_ALIAS_H

#include "dunlin/analysis/effects.h"

DUN_BEGIN

// Zero it. It stays good while no pointer that it was asked about is erased or gains a use.
typedef struct DunAliases {
  DunMap escapes; // by allocation
} DunAliases;
static inline void dun_aliases_free(DunAliases *aliases) { dun_map_free(&aliases->escapes); }

// What a pointer is a view of, through any number of views.
DunValue *dun_pointer_base(DunValue *pointer);
// Whether an op allocates the memory that this result of it points to.
bool dun_is_allocation(const DunValue *pointer);
// The symbol whose memory a base points to, or NULL.
DunAttr dun_global_of(const DunValue *base);

// The use by which something other than its own views may come to point to an allocation, or NULL.
// Being captured by a region that may run after its op has completed is such a use.
const DunUse *dun_escape_of(DunAliases *aliases, const DunValue *allocation);
// Whether a pointer is into an allocation that does not escape, so that only its views reach it.
bool dun_is_private_memory(DunAliases *aliases, DunValue *pointer);

// Distinct allocations and globals never overlap, nor an allocation and an argument of its
// function, nor private memory and anything else.
bool dun_may_alias(DunAliases *aliases, DunValue *a, DunValue *b);
// Which of the memory effects in `wanted` the op itself may have on what `pointer` points into.
unsigned dun_effects_on(DunAliases *aliases, const DunOp *op, unsigned wanted, DunValue *pointer);

DUN_END
#endif
