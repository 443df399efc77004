// The difference between two printings of some IR, as HTML.
#ifndef DUNLIN_PASSES_VIEW_CHANGES_H
#define DUNLIN_PASSES_VIEW_CHANGES_H

#include "dunlin/support/containers.h"

typedef struct DunChanges {
  DunBuffer html; // an element for each line, and a few lines around each change
  size_t room;    // once `html` has this size, changes are only counted
  size_t added, removed, left_out;
} DunChanges;

// A line whose values were only renumbered has not changed.
void dun_add_changes(DunChanges *changes, DunText before, DunText after);

#endif
