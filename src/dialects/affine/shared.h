// What the ops of the affine dialect share.
#ifndef DUNLIN_DIALECTS_AFFINE_SHARED_H
#define DUNLIN_DIALECTS_AFFINE_SHARED_H

#include "dialects/structured/flow.h"
#include "dialects/structured/syntax.h"
#include "dunlin/dialects/affine.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/ir/index_rules.h"
#include "dunlin/ir/meaning.h"
#include "dunlin/rewrite/greedy.h"
#include "dunlin/rewrite/mend.h"

// For DUN_IMPLEMENTS: the op keeps to the index rules, and is lowered if a pass breaks them.
// clang-format off
#define DUN_AFFINE_RULES                                                                           \
  {&dun_index_rules_interface, &dun_affine_index_rules}, {&dun_mend_interface, &dun_affine_mend}
// clang-format on
extern const DunMend dun_affine_mend;

// The least or the greatest of some numbers, of which there is at least one.
static inline int64_t dun_extreme_of(const int64_t *numbers, size_t count, bool greatest) {
  int64_t extreme = numbers[0];
  for (size_t i = 1; i < count; i++)
    extreme = greatest ? DUN_MAX(extreme, numbers[i]) : DUN_MIN(extreme, numbers[i]);
  return extreme;
}

// ---- Syntax: syntax.c ----

// `#map(%d0, %d1)[%s0]` for a map or set that has been parsed. If `exact`, the two lists must have
// the lengths that it asks for.
bool dun_parse_map_inputs(DunParser *parser, DunAttr map, size_t group, bool exact);
void dun_print_map_and_inputs(DunPrinter *printer, const DunOp *op, DunMapUse use);

// Expressions of values, `%i + 1, symbol(%n)`, on their way to being a map and its inputs.
typedef struct DunSubscripts {
  DunTermVector exprs;
  DunOperandNames dims, symbols;
} DunSubscripts;
bool dun_parse_subscript(DunParser *parser, void *subscripts);
void dun_subscripts_free(DunSubscripts *subscripts);
// Adds the inputs to a group, frees the rest, and returns the map.
DunAttr dun_finish_subscripts(DunParser *parser, DunSubscripts *subscripts, size_t group);
DunAttr dun_parse_subscripts(DunParser *parser, size_t group); // in square brackets
// Some of a map's results, between commas.
void dun_print_subscripts(DunPrinter *printer, const DunOp *op, DunMapUse use, DunSpan results);

// ---- Checking and folding maps: maps.c ----

bool dun_verify_input_count(const DunOp *op, DunAttr map, size_t count);
bool dun_verify_subscript_count(const DunOp *op, DunMapUse use); // of the memref before its inputs
// For DunOpDef.refine_effects: computing an op's maps traps only if they divide by an unknown.
unsigned dun_refine_map_effects(const DunOp *op, unsigned declared);

// One result of a map from constant inputs: poison if it is undefined, NULL if it is not known.
DunAttr dun_fold_result(DunAttr map, size_t index, const DunAttr *constants);
// The least or greatest result, if all are known.
bool dun_fold_extreme(DunAttr map, const DunAttr *constants, bool greatest, int64_t *value);
DunAttr dun_without_repeated_results(DunAttr map);

// ---- Rules: rules.c ----

extern const DunIndexRules dun_affine_index_rules;
// A value's class where it is defined, in constant time. One at the end of a long chain is plain.
DunIndexClass dun_evident_class(const DunValue *value);

// ---- A map or set with its inputs: applied.c ----

typedef struct DunApplied {
  DunAttr map;
  DunValueVector inputs; // the caller frees these
} DunApplied;
DunApplied dun_applied(const DunOp *op, DunMapUse use);
bool dun_applied_differs(const DunApplied *applied, const DunOp *op, DunMapUse use);

// Makes symbols of the inputs that can be, and dimensions of those that must be. Drops inputs that
// are unused, repeated or constant.
void dun_tidy_inputs(DunApplied *applied);
// Substitutes the maps that compute its inputs, tidies the inputs, and simplifies.
void dun_compose_inputs(DunApplied *applied);
// The pattern that does all this to an op whose last operands are the inputs of its one map.
bool dun_simplify_op_map(DunRewriter *rewriter, DunOp *op);
// Replaces such an op by a `def` with another map and inputs.
void dun_replace_op_map(DunRewriter *rewriter, DunOp *op, const DunOpDef *def,
                        const DunApplied *applied);

// ---- Using the ranges of loop counters: ranges.c ----

// Simplifies divisions and remainders.
void dun_simplify_by_ranges(DunApplied *applied);
// Drops the results that can never be the least, or the greatest.
void dun_drop_outdone_results(DunApplied *applied, bool greatest);

// ---- From the files of single ops ----

size_t dun_dma_maps(const DunOp *op, DunMapUse *maps); // as dun_affine_maps_of

// Combines what a yield is given into the results of its affine.parallel.
bool dun_run_affine_reductions(DunRun *run, const DunOp *yield);

#endif
