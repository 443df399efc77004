// Questions about slots, and the ops that load or store one element.
#ifndef DUNLIN_PASSES_MEMORY_ACCESSES_H
#define DUNLIN_PASSES_MEMORY_ACCESSES_H

#include "dunlin/ir/slots.h"

// Most ops are ruled out by their effects, which is quicker than by their interfaces.
static inline const DunSlot *dun_slot_of(const DunOp *op) {
  bool may_allocate = (op->info->effects & DUN_ALLOCATES) || !dun_has_trait(op, DUN_KNOWN_EFFECTS);
  return may_allocate && dun_result_count(op) == 1 ? dun_op_methods(op, &dun_slot_interface) : NULL;
}

static inline const DunAccess *dun_access_of(const DunOp *op) {
  return dun_op_methods(op, &dun_access_interface);
}
// The value that an access stores, or that it loads.
static inline DunValue *dun_accessed_value(const DunOp *op, const DunAccess *access) {
  return access->stored < 0 ? dun_result(op, 0) : dun_operand(op, (size_t)access->stored);
}
// What a use of a pointer does, if it is the pointer of an access; else NULL.
const DunAccess *dun_access_by(const DunUse *use);
// Why a use that is not such a one keeps a slot as it is. It ends "this 'op' ...".
const char *dun_other_use(const DunUse *use);

// The place of the element in row-major order, if that is a constant. Two accesses through one
// pointer with different cells never overlap. It is -1 if unknown, or known to be out of bounds.
int64_t dun_cell_of(const DunOp *op, const DunAccess *access);

// Zero it and set `scope`. Free `ruled` afterwards.
typedef struct DunLoadRules {
  const DunOp *scope;
  DunMap ruled;
  bool collected;
} DunLoadRules;
// Whether putting a value that dominates a load in its place might break an index rule.
bool dun_may_break_rules(DunLoadRules *rules, const DunValue *loaded, const DunValue *value);

#endif
