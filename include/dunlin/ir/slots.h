// Local variables in memory, which --mem2reg turns into values and --sroa splits.
//
// A slot's op allocates it as its one result, and does nothing else. The ops that load and store
// its elements declare DunAccess (ir/interfaces.h), and their effects. A slot whose type is shaped
// has that shape; any other has a single element.
#ifndef DUNLIN_IR_SLOTS_H
#define DUNLIN_IR_SLOTS_H

#include "dunlin/ir/interfaces.h"

DUN_BEGIN

typedef struct DunSlot {
  DunType (*element_type)(const DunOp *op);
  // Builds what a load gives before any store.
  DunValue *(*build_unset)(DunRewriter *rewriter, DunType type);
  // Builds a slot for one element of `op`, which takes no indices. NULL if it cannot be split.
  DunValue *(*build_element)(DunRewriter *rewriter, const DunOp *op);
} DunSlot;
extern const DunInterface dun_slot_interface;

DUN_END
#endif
