// Folding ops that declare DunArithmetic, in any dialect.
#ifndef DUNLIN_REWRITE_ARITHMETIC_H
#define DUNLIN_REWRITE_ARITHMETIC_H

#include "dunlin/rewrite/greedy.h"

DUN_BEGIN

// An attribute that implements this, with any methods but NULL, is a poison value of any type.
extern const DunInterface dun_poison_interface;
static inline bool dun_is_poison(DunAttr constant) { // accepts NULL
  return constant && dun_term_methods(constant, &dun_poison_interface);
}

// A DunFolder that computes the op's results from constant numbers or dense elements. A poison
// operand makes them poison. What is undefined is left alone, and so is what would be poison for
// any reason but a broken promise.
DunFolder dun_fold_arithmetic;

// For DunOpDef.refine_effects, on a division or remainder that declares DUN_MAY_TRAP: it cannot
// trap if its second operand is a constant with no element of 0 or, if signed, -1.
unsigned dun_refine_signed_division(const DunOp *op, unsigned declared);
unsigned dun_refine_unsigned_division(const DunOp *op, unsigned declared);

// Whether a constant is this integer, or a splat of it. They accept NULL, and anything else.
bool dun_is_zero(DunAttr constant);
bool dun_is_one(DunAttr constant);
bool dun_is_all_ones(DunAttr constant);

// An integer of a scalar type, or a splat of it; NULL if the shape is not static.
DunAttr dun_uniform_int(DunType type, int64_t value);

DUN_END
#endif
