// memref.expand_shape and memref.collapse_shape go between a fine shape and a coarse one. Their
// reassociation has, for each coarse dimension, the group of fine ones that it stands for. Groups
// are in order and not empty, so their lengths say everything.
#ifndef DUNLIN_DIALECTS_MEMREF_REGROUP_H
#define DUNLIN_DIALECTS_MEMREF_REGROUP_H

#include "dialects/memref/common.h"

static inline size_t dun_group_count(const DunOp *op) {
  return dun_property(op, DUN_MEMREF_REASSOCIATION)->count;
}
static inline size_t dun_group_length(const DunOp *op, size_t group) {
  return dun_child(dun_property(op, DUN_MEMREF_REASSOCIATION), group)->count;
}
// The part of a fine shape, or of its strides, that belongs to one group.
static inline DunInts dun_in_group(const DunOp *op, size_t group, DunInts fine) {
  DunAttr dimensions = dun_child(dun_property(op, DUN_MEMREF_REASSOCIATION), group);
  return dun_ints(fine.items + dun_int_value(dun_child(dimensions, 0)), dimensions->count);
}

// The size of a coarse dimension: the product of its group, or DUN_DYNAMIC if any of that is.
int64_t dun_coarse_size(DunInts group);
// The types that an op's reassociation makes of another source. NULL if it cannot be applied.
DunType dun_expanded_type(const DunOp *op, DunType source, DunInts shape);
DunType dun_collapsed_type(const DunOp *op, DunType source);

DunFolder dun_fold_regrouping;
extern const DunPattern dun_expand_shape_patterns[], dun_collapse_shape_patterns[];

#endif
