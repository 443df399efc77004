// The constraints that emitc's ops share.
#ifndef DUNLIN_DIALECTS_EMITC_CONSTRAINTS_H
#define DUNLIN_DIALECTS_EMITC_CONSTRAINTS_H

#include "dunlin/dialects/emitc.h"
#include "dunlin/ir/constraints.h"

extern const DunConstraint dun_emitc_any_value, dun_emitc_any_lvalue, dun_emitc_any_pointer;
extern const DunConstraint dun_emitc_integral, dun_emitc_arithmetic;
extern const DunConstraint dun_emitc_value_or_lvalue, dun_emitc_storage;
extern const DunConstraint dun_emitc_initializer;

bool dun_emitc_is_size(DunType type); // size_t or one of its signed kin
// That property 0 suits the op's result, as the value of a constant or a variable.
bool dun_emitc_verify_initializer(const DunOp *op);

#define DUN_C_EXPRESSION(...)                                                                      \
  {                                                                                                \
    &dun_emitc_expression_interface, &(const DunCExpression) { __VA_ARGS__ }                       \
  }

#endif
