// What the files of --lower-early-exits share.
#ifndef DUNLIN_PASSES_SCF_LOWER_EXITS_H
#define DUNLIN_PASSES_SCF_LOWER_EXITS_H

#include "dialects/scf/shared.h"
#include "passes/scf/ways.h"

// What is done, where an op completes, about the ops that follow it.
typedef enum DunSequel {
  DUN_JOIN,    // nothing: completing is a way like any other, which a flag may have to tell
  DUN_SINK,    // it completes in only one place, so they move there
  DUN_SHORTEN, // only a terminator follows, so each such place goes straight where that does
} DunSequel;

// An op that an exit crosses or targets, or that only an exit could leave.
typedef struct DunExitScope {
  DunOp *op;
  bool crossed, broken;
  bool continued_early; // from a region that is not its last
  bool flat;            // it has so many exits in a row that they are to become branches
  DunSequel sequel;
  DunWay completion, repetition;
  DunWays
      onward; // with DUN_SHORTEN, the one way from that terminator, in terms of the op's results
} DunExitScope;

typedef struct DunExitLowering {
  DunWayBuilder builder;
  DUN_VECTOR(DunExitScope *) scopes; // by the marks of their ops
  uint32_t codes;
  size_t depth;
  bool has_affine;
} DunExitLowering;

// Makes the scopes, and lists, outermost first, the ops of those that no exit crosses. It enters no
// other isolated op. False, after a warning, if some exit involves an op of another dialect.
bool dun_survey_exits(DunExitLowering *lowering, DunOp *root, DunOpVector *roots);
DunExitScope *dun_exit_scope(const DunExitLowering *lowering, const DunOp *op); // or NULL
static inline bool dun_is_crossed(const DunExitLowering *lowering, const DunOp *op) {
  return dun_exit_scope(lowering, op) && dun_exit_scope(lowering, op)->crossed;
}

// Moves `first` and what follows it to where the rewriter stands, lowering the exits on the way.
DunWays dun_lower_sequence(DunExitLowering *lowering, DunOp *first);
// The same, to the end of a block; the rewriter stays where it was.
DunWays dun_lower_into(DunExitLowering *lowering, DunBlock *block, DunOp *first);
// Builds an `scf.if` that goes on from `first` if the flag holds, and otherwise goes these ways.
DunWays dun_lower_if(DunExitLowering *lowering, DunValue *flag, DunOp *first, DunWays otherwise);
// Where control goes when an op completes with these results.
DunWays dun_complete(DunExitLowering *lowering, const DunExitScope *scope, DunValues results);
// Builds an `scf.while` in the place of an `scf.loop`, `scf.for` or `scf.while`.
DunWays dun_lower_loop(DunExitLowering *lowering, const DunExitScope *scope);

// Makes the last arguments of a block unused, by using `values` in their place.
void dun_bind_arguments(DunExitLowering *lowering, const DunBlock *block, DunValues values);

#endif
