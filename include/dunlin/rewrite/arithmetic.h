// Folding ops that declare DunArithmetic, in any dialect.
#ifndef DUNLIN_REWRITE_ARITHMETIC_H
#define DUNLIN_REWRITE_ARITHMETIC_H

#include "dunlin/rewrite/greedy.h"

DUN_BEGIN

// For a descriptor: `.interfaces = DUN_COMPUTES(dun_int_add, NULL)`.
#define DUN_COMPUTES(compute, flags)                                                               \
  DUN_IMPLEMENTS({&dun_arithmetic_interface, &(const DunArithmetic){compute, flags}})

// An attribute that implements this, with any methods but NULL, is a poison value of any type.
extern const DunInterface dun_poison_interface;
static inline bool dun_is_poison(DunAttr constant) { // accepts NULL
  return constant && dun_term_methods(constant, &dun_poison_interface);
}

// A DunFolder that computes the op's results from constant numbers or dense elements. A poison
// operand makes them poison. What is undefined is left alone, and so is what would be poison for
// any reason but a broken promise.
DunFolder dun_fold_arithmetic;

// What an op has computed for one element.
typedef struct DunComputed {
  DunScalarOp *compute;
  DunScalarMode mode;
  const DunWord *operands[3];
  DunWord *result;
} DunComputed;
// The same, if `accepts` (which may be NULL) holds for every element.
DunFold dun_fold_arithmetic_where(const DunOp *op, const DunAttr *constants, DunFolded *results,
                                  bool (*accepts)(const DunComputed *computed));
// The same again, but it leaves poison operands alone.
DunFold dun_fold_numbers(const DunOp *op, const DunAttr *constants, DunFolded *results,
                         bool (*accepts)(const DunComputed *computed));

// For DunOpDef.refine_effects, on an op that declares DUN_MAY_TRAP. A division or remainder cannot
// trap if its second operand is a constant with no element of 0, nor, for a signed division, of -1.
unsigned dun_refine_division(const DunOp *op, unsigned declared);
unsigned dun_refine_signed_division(const DunOp *op, unsigned declared);

// Whether a constant, which may be NULL, is a number or dense numbers that all pass a test.
bool dun_all_numbers(DunAttr constant, bool (*test)(const DunWord *number, DunType type));

// The DunFolder of a constant op whose value is its first property.
DunFolder dun_fold_to_first_property;

// As dun_defined_by, for a rewrite that goes on to use that op's operands. It gives NULL for an op
// that may be part of a cycle, round which such rewrites would go for ever.
bool dun_may_close_cycle(const DunOp *op);
static inline DunOp *dun_look_through(const DunValue *value, const DunOpDef *def) {
  DunOp *op = dun_defined_by(value, def);
  return op && !dun_may_close_cycle(op) ? op : NULL;
}

// Whether a constant is this integer, or a splat of it. They accept NULL, and anything else.
bool dun_is_zero(DunAttr constant);
bool dun_is_one(DunAttr constant);
bool dun_is_all_ones(DunAttr constant);

// An integer of a scalar type, or a splat of it; NULL if the shape is not static.
DunAttr dun_uniform_int(DunType type, int64_t value);

DUN_END
#endif
