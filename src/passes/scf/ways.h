// How --lower-early-exits says, in plain values, where control goes after some lowered code.
#ifndef DUNLIN_PASSES_SCF_WAYS_H
#define DUNLIN_PASSES_SCF_WAYS_H

#include "dunlin/rewrite/rewriter.h"

// One place that control can go: the completion of an op, or the next run of a loop.
typedef struct DunWay {
  uint32_t code;  // greater for a way that is dealt with sooner, which is further in
  DunTerms types; // of the values that go there
} DunWay;

// The ways that may be taken from some point; none if control never gets there.
typedef struct DunWays {
  const DunWay *const *items;
  size_t count;
  // With several, which is taken: an i1 that holds just for `if_true` or, with no such, its code.
  DunValue *selector;
  const DunWay *if_true;
  // All the ways share these: a way's nth value of some type is the nth of that type here.
  DunValues values;
} DunWays;

// Lists are kept in the arena, and ops are built where the rewriter stands.
typedef struct DunWayBuilder {
  DunRewriter rewriter;
  DunArena arena;
} DunWayBuilder;
void *dun_way_array(DunWayBuilder *builder, size_t count); // of null pointers

DunWays dun_one_way(DunWayBuilder *builder, const DunWay *way, DunValues values);
bool dun_may_go(const DunWays *ways, const DunWay *way);
// The ways that are left once `way` is known not to be taken.
DunWays dun_other_ways(DunWayBuilder *builder, const DunWays *ways, const DunWay *way);
DunValue *dun_build_goes(DunWayBuilder *builder, const DunWays *ways, const DunWay *way); // an i1
// A way's own among shared values; a filler for any that is missing, as it is never taken.
DunValues dun_values_for(DunWayBuilder *builder, DunValues values, const DunWay *way);

// A block with no terminator yet, and where control goes from its end.
typedef struct DunArm {
  DunBlock *block;
  DunWays ways;
} DunArm;

// The blocks from which an op that is yet to be made completes.
typedef struct DunArms {
  const DunArm *items;
  size_t count;
  const DunOp *model; // what the op is like; NULL for an `scf.if`
  DunValue *operand;  // its one operand, or NULL
  bool among_others;  // it has other blocks too
} DunArms;

// Ends each arm with a yield of no more than is needed, and builds the op with empty regions.
// Says in `joined` where control goes after it.
DunOp *dun_join_arms(DunWayBuilder *builder, const DunArms *arms, DunWays *joined);

#endif
