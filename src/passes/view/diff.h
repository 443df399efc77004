// Matching the lines of two texts, in time that grows no faster than n log n.
#ifndef DUNLIN_PASSES_VIEW_DIFF_H
#define DUNLIN_PASSES_VIEW_DIFF_H

#include "dunlin/support/containers.h"

typedef struct DunLine {
  DunText text;
  uintptr_t key;  // not 0; lines can match only if theirs are equal
  size_t partner; // the index of its match in the other text, plus one; or 0
} DunLine;
typedef DUN_VECTOR(DunLine) DunLines;

// Sets the partners. Matches never cross; where a change is small, there are as many as can be.
void dun_match_lines(DunLines *old, DunLines *new);

#endif
