// The offsets, sizes and strides that memref.subview and memref.reinterpret_cast both have.
#ifndef DUNLIN_DIALECTS_MEMREF_SLICE_H
#define DUNLIN_DIALECTS_MEMREF_SLICE_H

#include "dialects/memref/common.h"

// The three lists. Each is that property, and the operand group after it.
enum { OFFSETS, SIZES, STRIDES, LISTS };

extern const DunProperty dun_slice_properties[];
extern const DunCustomSyntax dun_slice_syntax[]; // `offsets`, `sizes` and `strides`

static inline DunInts dun_static_list(const DunOp *op, size_t list) {
  return dun_i64_array(dun_property(op, list));
}

static inline const int64_t *dun_input_slice(DunRun *run, size_t list) {
  return dun_input_list(run, list + 1, list);
}

// That the lists have these lengths, and no negative offset or size.
bool dun_verify_slice(const DunOp *op, size_t offsets, size_t rank);
// Whether every entry of a list is this constant, written there or given as a value.
bool dun_slice_list_is(const DunOp *op, size_t list, int64_t constant);

// A detached copy of an op, without its discardable attributes.
DunOp *dun_copy_slice(const DunOp *op);
// Writes one list's constant operands into its property, unless they would be invalid there.
bool dun_fold_slice_list(DunOp *op, size_t list);
bool dun_has_constant_operand(const DunOp *op);
// Puts the copy in place of `op`, with this type. If the type is NULL or cannot be cast to the old
// one, it destroys the copy and returns false.
bool dun_replace_slice(DunRewriter *rewriter, DunOp *op, DunOp *copy, DunType type);

#endif
