// Whether two pieces of IR are alike. Locations never count.
#ifndef DUNLIN_ANALYSIS_EQUIVALENCE_H
#define DUNLIN_ANALYSIS_EQUIVALENCE_H

#include "dunlin/ir/op.h"

DUN_BEGIN

// An op's shape: its name, properties, attributes, result types, and how many of each part it has.
// The hash depends on addresses, so it must not decide any order.
bool dun_same_shape(const DunOp *a, const DunOp *b);
uint64_t dun_shape_hash(const DunOp *op);
bool dun_same_arguments(const DunBlock *a, const DunBlock *b); // their types

// The same shape, operands and successors, and regions that are the same but for the identity of
// the values and blocks inside them.
bool dun_ops_equivalent(const DunOp *a, const DunOp *b);

DUN_END
#endif
