// What the files of the scf dialect share.
#ifndef DUNLIN_DIALECTS_SCF_SHARED_H
#define DUNLIN_DIALECTS_SCF_SHARED_H

#include "dialects/scf/uses.h"
#include "dialects/structured/flow.h"
#include "dialects/structured/syntax.h"
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/scf.h"
#include "dunlin/ir/affine.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/ir/meaning.h"
#include "dunlin/rewrite/carried.h"

// ---- bodies.c ----

static inline DunOp *dun_scf_terminator(const DunOp *op, size_t region) {
  return dun_body(op, region) ? dun_last_op(dun_body(op, region)) : NULL;
}
// The `scf.yield` that ends a region; NULL if it is empty or an exit ends it.
static inline DunOp *dun_scf_yield_of(const DunOp *op, size_t region) {
  return dun_is(dun_scf_terminator(op, region), &dun_scf_yield) ? dun_scf_terminator(op, region)
                                                                : NULL;
}
static inline bool dun_scf_is_exit(const DunOp *op) {
  return op && dun_op_methods(op, &dun_exit_interface);
}
// What a terminator hands on is its last group of operands.
static inline DunSpan dun_scf_handed_on(const DunOp *terminator) {
  return dun_operand_group(terminator, terminator->info->operands.count - 1U);
}

// What is known of an operand: its entry in `constants`, or else the integer that it is, or NULL.
DunAttr dun_scf_known_integer(const DunOp *op, const DunAttr *constants, size_t operand);

// Builds the block of a region, with `leading` arguments of one type and then one like each value.
DunBlock *dun_scf_build_body(DunRewriter *rewriter, DunOp *op, size_t region, DunType type,
                             size_t leading, DunValues carried);
// That the first `count` arguments of region 0 are of this type, and that `rest` more follow.
bool dun_scf_verify_counters(const DunOp *op, DunType type, size_t count, size_t rest);

// Replaces an op by some operands of `from`. Returns true, as a pattern does.
bool dun_scf_replace_by_operands(DunRewriter *rewriter, DunOp *op, const DunOp *from, DunSpan span);
// Replaces an op by one run of a block of it, unless the op uses its own results. If the block ends
// with an exit that goes further, what follows the op is erased. No other exit may target the op.
bool dun_scf_inline(DunRewriter *rewriter, DunOp *op, DunBlock *body, DunValues arguments);
// The same for a block that takes a counter, if not NULL, and then the op's operands in `group`. If
// exits target the op, the block is kept in a labelled `scf.execute_region`.
bool dun_scf_run_once(DunRewriter *rewriter, DunOp *op, DunValue *counter, size_t group);

// Replaces a terminator by a branch with what it hands on, and returns the branch.
DunOp *dun_scf_replace_by_branch(DunRewriter *rewriter, DunOp *terminator, DunBlock *block);

// ---- counter.c ----

// What an integer of up to 64 bits may be, read as signed, by a short look at where it comes from.
DunInterval dun_scf_interval(const DunValue *value);
// Whether adding the step to the counter of a last run is sure to stay within its type.
bool dun_scf_never_wraps(const DunBounds *bounds);

// ---- trip_count.c ----

// The trip count of one dimension of a concurrent loop; false if it is not known.
typedef bool DunScfDimension(const DunOp *op, size_t dimension, uint64_t *count);
// The product of all the dimensions' counts.
bool dun_scf_count_dimensions(const DunOp *op, size_t rank, DunScfDimension *each, uint64_t *count);
// NULL if no dimension has just one point. Else, for the caller to free, a flag for each argument
// of the body, which is set if it counts such a dimension.
bool *dun_scf_single_dimensions(const DunOp *op, size_t rank, DunScfDimension *each);

// ---- From the files of single ops ----

DunBounds dun_scf_bounds(const DunOp *loop); // of an `scf.for`
bool dun_scf_while_ends(const DunOp *op);
// Whether an exit of this kind targets the op; with NULL, of any kind.
bool dun_scf_is_targeted_by(const DunOp *op, const DunOpDef *kind);
// Replaces an `scf.reduce` by its regions, which add its operands to `totals`.
void dun_scf_inline_reductions(DunRewriter *rewriter, DunOp *reduce, DunValue **totals);
// The pattern that makes an `scf.return` at the top of a function an ordinary return.
bool dun_scf_return_directly(DunRewriter *rewriter, DunOp *op);
extern const DunPattern dun_scf_if_patterns[], dun_scf_while_patterns[];
DunFolder dun_scf_fold_if;

#endif
