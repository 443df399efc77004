// Linking a use into the chain of its target.
#ifndef DUNLIN_IR_USES_H
#define DUNLIN_IR_USES_H

#include "dunlin/ir/op.h"

// `chain` is NULL for a use of nothing.
static inline void dun_use_link(DunUse *use, DunUse **chain) {
  use->link = chain;
  use->next = chain ? *chain : NULL;
  if (use->next)
    use->next->link = &use->next;
  if (chain)
    *chain = use;
}

static inline void dun_use_unlink(DunUse *use) {
  if (use->link)
    *use->link = use->next;
  if (use->next)
    use->next->link = use->link;
}

static inline void dun_use_init(DunUse *use, DunOp *owner, DunValue *value) {
  use->value = value;
  use->owner = owner;
  dun_use_link(use, value ? &value->uses : NULL);
}

// Leaves each use in a chain pointing at nothing, for a target that is about to be freed.
static inline void dun_orphan_uses(DunUse *use) {
  for (DunUse *next; use; use = next) {
    next = use->next;
    *use = (DunUse){.owner = use->owner};
  }
}

#endif
