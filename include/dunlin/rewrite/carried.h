// Changing the values that an op carries into, between and out of its regions.
//
// All of this works on any op whose DunFlow sets `carries_values`, along all its edges, those of
// early exits included. A place that receives values is a region, by its index, or DUN_TO_RESULTS.
// Two places are tied if one operand group is forwarded to both, as the body and the results of a
// counted loop are. Tied places gain and lose values together.
#ifndef DUNLIN_REWRITE_CARRIED_H
#define DUNLIN_REWRITE_CARRIED_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

enum { DUN_TO_RESULTS = -1 };

bool dun_are_tied(DunOp *op, int a, int b);

// These two return the op, which is a new one if its results changed. Its blocks stay the same.

// Gives a place, and each that is tied to it, a last argument or result for each of `values`, and
// appends `values` to every group that is forwarded there. They may be mere stand-ins, which the
// caller then replaces edge by edge. It runs the op's `prepare` if that is needed, after which
// every edge to the place must forward a group.
DunOp *dun_add_carried(DunRewriter *rewriter, DunOp *op, int place, DunValues values);

// Erases each set of tied arguments and results that are all doomed, with the operands forwarded to
// them, which must be their only uses. It asks about every value before it changes anything.
typedef bool DunDoomed(void *data, const DunValue *receiver);
DunOp *dun_erase_carried(DunRewriter *rewriter, DunOp *op, DunDoomed *doomed, void *data);

// ---- Patterns. Each takes time in proportion to the operands that are forwarded. ----

bool dun_forward_carried(DunRewriter *rewriter, DunOp *op);
bool dun_merge_carried(DunRewriter *rewriter, DunOp *op);
bool dun_erase_unused_carried(DunRewriter *rewriter, DunOp *op);

// All three, as entries of DUN_PATTERNS with names that start with `prefix`: "scf-for".
// clang-format off
#define DUN_CARRIED_PATTERNS(prefix)                                                               \
  {prefix "-forward-invariant", "Replaces a carried value that is always one value from outside",  \
   dun_forward_carried},                                                                           \
  {prefix "-merge-duplicates", "Uses the first of two carried values that are always equal",       \
   dun_merge_carried},                                                                             \
  {prefix "-erase-unused", "Stops carrying a value that nothing uses", dun_erase_unused_carried}
// clang-format on

DUN_END
#endif
