// What the files of the scf dialect share.
#ifndef DUNLIN_DIALECTS_SCF_SHARED_H
#define DUNLIN_DIALECTS_SCF_SHARED_H

#include "dialects/scf/uses.h"
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/scf.h"
#include "dunlin/ir/affine.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/ir/meaning.h"
#include "dunlin/rewrite/carried.h"
#include "dunlin/text/syntax.h"

// ---- syntax.c ----

// A header, then a region with the arguments that the header names.
bool dun_scf_parse_loop(DunParser *parser,
                        bool (*header)(DunParser *parser, DunArgumentNames *arguments));
// `(%argument = %operand, ...)`, with the operands going to `group`.
bool dun_scf_parse_assignments(DunParser *parser, size_t group, DunArgumentNames *arguments);
// Gives one of `types` to each operand of the group, and to each argument from `first` on.
bool dun_scf_type_assignments(DunParser *parser, size_t group, DunArgumentNames *arguments,
                              size_t first, DunTerms types);
// `(...) -> (types)`, whose types are also the op's results.
bool dun_scf_parse_carried(DunParser *parser, size_t group, DunArgumentNames *arguments);
// `(%i, %j)`, of type index.
bool dun_scf_parse_counters(DunParser *parser, DunArgumentNames *arguments);
// `-> types`, or nothing. Appends them to `types` unless that is NULL.
bool dun_scf_parse_results(DunParser *parser, DunTermVector *types);

// `prefix(%argument = %operand, ...)` for the last arguments of region 0; nothing if `group` is
// empty.
void dun_scf_print_assignments(DunPrinter *printer, const char *prefix, const DunOp *op,
                               size_t group);
void dun_scf_print_counters(DunPrinter *printer, const DunOp *op, size_t count); // ` (%i, %j)`
void dun_scf_print_results(DunPrinter *printer, const DunOp *op); // ` -> (types)`, or nothing
// A space, then a region without its arguments or a bare implicit terminator.
void dun_scf_print_body(DunPrinter *printer, const DunOp *op, size_t region);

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

// Appends an edge that forwards a group to all the results of `op`, or to its last arguments.
void dun_scf_add_edge(DunEdges *edges, DunOp *from, DunOp *op, DunRegion *to, uint32_t group,
                      size_t first);
// Appends an edge that forwards nothing.
void dun_scf_add_bare_edge(DunEdges *edges, DunOp *from, DunOp *op, DunRegion *to);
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

// ---- The rest ----

// Whether an exit of this kind targets the op; with NULL, of any kind.
bool dun_scf_is_targeted_by(const DunOp *op, const DunOpDef *kind);
DunBounds dun_scf_bounds(const DunOp *loop); // of an `scf.for`
// What an integer of up to 64 bits may be, read as signed, by a short look at where it comes from.
DunInterval dun_scf_interval(const DunValue *value);
// Whether adding the step to the counter of a last run is sure to stay within its type.
bool dun_scf_never_wraps(const DunBounds *bounds);
bool dun_scf_while_ends(const DunOp *op);
// The trip count of one dimension of a concurrent loop; false if it is not known.
bool dun_scf_dimension_count(DunFolded lower, DunFolded upper, DunFolded step, uint64_t *count);
typedef bool DunScfDimension(const DunOp *op, size_t dimension, uint64_t *count);
// The product of all the dimensions' counts.
bool dun_scf_count_dimensions(const DunOp *op, size_t rank, DunScfDimension *each, uint64_t *count);
// NULL if no dimension has just one point. Else, for the caller to free, a flag for each argument
// of the body, which is set if it counts such a dimension.
bool *dun_scf_single_dimensions(const DunOp *op, size_t rank, DunScfDimension *each);

void dun_scf_concurrent_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                              DunEdges *edges);
// Replaces an `scf.reduce` by its regions, which add its operands to `totals`.
void dun_scf_inline_reductions(DunRewriter *rewriter, DunOp *reduce, DunValue **totals);

// The pattern that makes an `scf.return` at the top of a function an ordinary return.
bool dun_scf_return_directly(DunRewriter *rewriter, DunOp *op);
extern const DunPattern dun_scf_if_patterns[], dun_scf_while_patterns[];
DunFolder dun_scf_fold_if;

#endif
