// Deciding which of a function's emitc ops can be written inside the op that uses them.
//
// An op is folded only if evaluating it there changes nothing: no write may lie between a load and
// its use, and nothing that touches memory between a call and its use.
#ifndef DUNLIN_C_FOLDING_H
#define DUNLIN_C_FOLDING_H

#include "dunlin/dialects/emitc.h"

// An op's place in a walk of the function, and where its text ends up. Positions count from 1.
typedef struct DunStep {
  const DunOp *op;
  uint32_t end, block_end;  // the last position inside it, and inside its block
  uint32_t loop;            // the closest op around it whose regions may repeat, or 0
  uint32_t writes, touches; // how many ops before it may write memory, and may read or write it
  uint32_t statement;       // the last statement that holds its text
  uint32_t latest;          // the last position at which that text is evaluated
  uint32_t first_use;
  uint32_t assignments, assignment_count; // for a private variable, its run of those below
  uint8_t copies;                         // how often its text is written, up to 2
  uint8_t weight;                         // for a statement, how many ops it has taken in
  bool folded;
  bool lazy;       // its text may be skipped or repeated at run time
  bool early;      // a use stands before it in the text, as branches allow
  bool is_private; // a variable that is only loaded and assigned, so no pointer reaches it
} DunStep;

// A zeroed one is empty. It may be used for one function after another. Each op's mark is its
// position.
typedef struct DunFolding {
  DUN_VECTOR(DunStep) steps;
  DUN_VECTOR(uint32_t) assignments;
} DunFolding;

void dun_plan_folding(DunFolding *folding, const DunOp *function);
void dun_folding_free(DunFolding *folding);
// NULL for an op inside an emitc.expression, or outside the function.
static inline const DunStep *dun_step_of(const DunFolding *folding, const DunOp *op) {
  return op && op->mark && op->mark < folding->steps.count &&
                 folding->steps.items[op->mark].op == op
             ? &folding->steps.items[op->mark]
             : NULL;
}

// Whether an op only names something, so that it is always written where it is used.
bool dun_is_designator(const DunOp *op);
// Whether it is the expression of an emitc.do, which is so too.
bool dun_is_do_condition(const DunOp *op);

#endif
