// The affine dialect: loops, conditions and memory accesses whose indices are affine functions.
//
// An op gives a map its dimensions, then its symbols. ir/index_rules.h says which values those may
// be.
#ifndef DUNLIN_DIALECTS_AFFINE_H
#define DUNLIN_DIALECTS_AFFINE_H

#include "dunlin/dialects/arith.h"
#include "dunlin/ir/affine.h"

DUN_BEGIN

extern const DunDialect dun_affine_dialect;

// ---- Computing indices ----

// Their operands are the inputs of their map.
extern const DunOpDef dun_affine_apply, dun_affine_min, dun_affine_max;
enum { DUN_AFFINE_MAP }; // properties; of the loads and stores too
// `def` is one of those three.
DunValue *dun_build_affine(DunRewriter *rewriter, const DunOpDef *def, DunAttr map,
                           DunValues inputs);

// The basis is an index list (text/index_list.h), with a size for each index but perhaps the first.
extern const DunOpDef dun_affine_linearize_index, dun_affine_delinearize_index;
enum { DUN_AFFINE_INDICES, DUN_AFFINE_DYNAMIC_BASIS }; // operands
enum { DUN_AFFINE_STATIC_BASIS, DUN_AFFINE_DISJOINT }; // properties
// Whether a linearization promises that each index is within its size.
bool dun_is_disjoint(const DunOp *linearize);

// ---- Memory ----

extern const DunOpDef dun_affine_load, dun_affine_vector_load, dun_affine_prefetch;
enum { DUN_AFFINE_LOAD_MEMREF, DUN_AFFINE_LOAD_INDICES }; // operands
enum {                                                    // properties
  DUN_AFFINE_PREFETCH_IS_WRITE,
  DUN_AFFINE_PREFETCH_LOCALITY,
  DUN_AFFINE_PREFETCH_IS_DATA,
  DUN_AFFINE_PREFETCH_MAP
};

extern const DunOpDef dun_affine_store, dun_affine_vector_store;
enum { DUN_AFFINE_STORE_VALUE, DUN_AFFINE_STORE_MEMREF, DUN_AFFINE_STORE_INDICES }; // operands

// Their operands are memrefs, each followed by the inputs of its map, and then the number of
// elements. affine.dma_start may end with a stride and the number of elements in each.
extern const DunOpDef dun_affine_dma_start, dun_affine_dma_wait;

// ---- Control ----

extern const DunOpDef dun_affine_yield;

// Its body takes the counter, then the carried values. It counts from the greatest result of its
// lower map up to the least of its upper map.
extern const DunOpDef dun_affine_for;
enum { DUN_AFFINE_FOR_LOWER, DUN_AFFINE_FOR_UPPER }; // operands and properties
enum { DUN_AFFINE_FOR_INITS = 2 };                   // operands
enum { DUN_AFFINE_FOR_STEP = 2 };                    // properties

// Its operands are the inputs of its set.
extern const DunOpDef dun_affine_if;
enum { DUN_AFFINE_IF_CONDITION };                // properties
enum { DUN_AFFINE_IF_THEN, DUN_AFFINE_IF_ELSE }; // regions

// Its operands are the inputs of the lower map, then of the upper. The groups say how many results
// of a map bound each counter.
extern const DunOpDef dun_affine_parallel;
enum { // properties
  DUN_AFFINE_PARALLEL_REDUCTIONS,
  DUN_AFFINE_PARALLEL_LOWER,
  DUN_AFFINE_PARALLEL_LOWER_GROUPS,
  DUN_AFFINE_PARALLEL_UPPER,
  DUN_AFFINE_PARALLEL_UPPER_GROUPS,
  DUN_AFFINE_PARALLEL_STEPS
};
// How many results bound one counter, by either of the two groups.
size_t dun_affine_group_size(DunAttr groups, size_t counter);
DunCombiner dun_affine_reduction(const DunOp *parallel, size_t result);

// ---- The maps of any op ----

// A map or set, and where its inputs start among an op's operands.
typedef struct DunMapUse {
  DunAttr map;
  size_t first;
} DunMapUse;
enum { DUN_MAX_AFFINE_MAPS = 3 };
// Fills in those of a verified op, in the order of its operands, and says how many it has.
size_t dun_affine_maps_of(const DunOp *op, DunMapUse *maps);

// ---- As plain arithmetic ----

// Builds arith ops that compute one expression of a map or set.
DunValue *dun_expand_affine(DunRewriter *rewriter, DunAttr map, size_t index, DunValues inputs);

DUN_END
#endif
