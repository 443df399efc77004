// What several of the memref ops share.
#ifndef DUNLIN_DIALECTS_MEMREF_COMMON_H
#define DUNLIN_DIALECTS_MEMREF_COMMON_H

#include "dunlin/dialects/memref.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/ir/meaning.h"
#include "dunlin/rewrite/greedy.h"
#include "dunlin/text/index_list.h"

extern const DunConstraint dun_strided_memref, dun_alignment_property;
extern const DunConstraint dun_prefetch_purpose, dun_prefetch_locality, dun_prefetch_cache;
extern const DunView dun_view_of_first; // for an op whose source is operand 0

// ---- Layouts ----

// Arithmetic on numbers that may be DUN_DYNAMIC, as is a result that does not fit.
int64_t dun_dynamic_add(int64_t a, int64_t b);
int64_t dun_dynamic_mul(int64_t a, int64_t b);
static inline bool dun_may_be_equal(int64_t a, int64_t b) {
  return a == b || a == DUN_DYNAMIC || b == DUN_DYNAMIC;
}
size_t dun_count_dynamic(DunInts numbers);

// A ranked memref's layout as a `strided<...>`, however it is written; NULL if it is not strided.
DunAttr dun_strided_layout(DunType memref);
bool dun_is_plain(DunType memref);        // it has no layout, or the identity `strided<[1]>`
bool dun_is_fully_static(DunType memref); // in its sizes, strides and offset
// What a strided memref's type says of one result of memref.extract_strided_metadata.
int64_t dun_static_metadata(DunType type, size_t result);

// A memref with the element type and memory space of `model`.
static inline DunType dun_memref_like(DunType model, DunInts shape, DunAttr layout) {
  return dun_memref_type(shape, dun_element_type(model), layout, dun_memref_space(model));
}

// ---- Verifying ----

bool dun_verify_same_element(const DunOp *op, DunType a, DunType b);
bool dun_verify_same_space(const DunOp *op, DunType a, DunType b);
bool dun_verify_plain_layout(const DunOp *op, DunType type);
// That a group has an index for each dimension of the memref just before it.
bool dun_verify_indices(const DunOp *op, size_t group);
// That a group has a size for each `?` of the result.
bool dun_verify_dynamic_sizes(const DunOp *op, size_t group);

// ---- Rewriting ----

bool dun_can_cast(DunType from, DunType to); // whether memref.cast allows it
// The source of the memref.cast that gives a value, if both are strided and the cast only forgets
// what its source's type says; else NULL.
DunValue *dun_forgetful_cast_source(const DunValue *value);
// Replaces an op by a value, through a cast to the op's type. Returns true, as a pattern does.
bool dun_replace_through_cast(DunRewriter *rewriter, DunOp *op, DunValue *value);
// A folder that makes operand 0 `source`, unless that is NULL.
DunFold dun_fold_source(DunOp *op, DunValue *source, bool may_change);
// A folder that skips the casts among the operands.
DunFolder dun_fold_operand_casts;
// The pattern that moves constants from a group of sizes into the type of the result.
bool dun_fold_constant_sizes(DunRewriter *rewriter, DunOp *op, size_t group);

// ---- Running ----

static inline const DunMemref *dun_input_memref(const DunRun *run, size_t operand) {
  return dun_memref_in(dun_input(run, operand));
}
// The indices that follow a memref among the operands, in scratch memory.
const int64_t *dun_input_indices(DunRun *run, size_t memref);
// The entries of an index list, in scratch memory.
const int64_t *dun_input_list(DunRun *run, size_t group, size_t property);
// A scratch cell for a scalar.
DunWord *dun_scalar_cell(DunRun *run, DunType type);
// Copies a run of adjacent elements, given where each starts, counted like a memref's offset.
bool dun_copy_run(DunRun *run, const DunMemref *to, int64_t to_offset, const DunMemref *from,
                  int64_t from_offset, int64_t count);
// Does a DMA from operand 0 to the operand `destination`. If it is strided, the last two operands
// are the stride and the length of each run.
bool dun_run_transfer(DunRun *run, const DunOp *op, size_t destination, const int64_t *from_indices,
                      const int64_t *to_indices, size_t count_operand, bool strided);
// The meaning of an op that is only a hint.
bool dun_run_hint(DunRun *run, const DunOp *op);
// a + b * c, wrapping. A view that this spoils is caught when it is used.
static inline int64_t dun_add_product(int64_t a, int64_t b, int64_t c) {
  return (int64_t)((uint64_t)a + (uint64_t)b * (uint64_t)c);
}

#endif
