// The memref dialect: allocating, reading, writing and viewing buffers.
#ifndef DUNLIN_DIALECTS_MEMREF_H
#define DUNLIN_DIALECTS_MEMREF_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_memref_dialect;

// Below each run of ops stand the names of their operand groups, and then of their properties.

// ---- Allocation ----

extern const DunOpDef dun_memref_alloc, dun_memref_alloca;
enum { DUN_MEMREF_ALLOC_SIZES, DUN_MEMREF_ALLOC_SYMBOLS };
enum { DUN_MEMREF_ALLOC_ALIGNMENT }; // of memref.realloc too

extern const DunOpDef dun_memref_realloc;
enum { DUN_MEMREF_REALLOC_SOURCE, DUN_MEMREF_REALLOC_SIZE };

extern const DunOpDef dun_memref_dealloc, dun_memref_alloca_scope, dun_memref_alloca_scope_return;

// ---- Globals ----

extern const DunOpDef dun_memref_global, dun_memref_get_global;
enum {
  DUN_MEMREF_GLOBAL_NAME, // of memref.get_global too, as a reference
  DUN_MEMREF_GLOBAL_VISIBILITY,
  DUN_MEMREF_GLOBAL_TYPE,
  DUN_MEMREF_GLOBAL_VALUE, // elements; unit if it is uninitialised; absent in a declaration
  DUN_MEMREF_GLOBAL_CONSTANT,
  DUN_MEMREF_GLOBAL_ALIGNMENT
};

// ---- Reading and writing ----

extern const DunOpDef dun_memref_load, dun_memref_generic_atomic_rmw, dun_memref_prefetch;
enum { DUN_MEMREF_LOAD_MEMREF, DUN_MEMREF_LOAD_INDICES };

extern const DunOpDef dun_memref_store, dun_memref_atomic_rmw;
enum { DUN_MEMREF_STORE_VALUE, DUN_MEMREF_STORE_MEMREF, DUN_MEMREF_STORE_INDICES };

enum { DUN_MEMREF_NONTEMPORAL, DUN_MEMREF_ACCESS_ALIGNMENT }; // of memref.load and memref.store
enum { DUN_MEMREF_ATOMIC_KIND };                              // one of arith's atomic kinds
enum { DUN_MEMREF_PREFETCH_IS_WRITE, DUN_MEMREF_PREFETCH_LOCALITY, DUN_MEMREF_PREFETCH_IS_DATA };

extern const DunOpDef dun_memref_atomic_yield, dun_memref_copy, dun_memref_dma_start,
    dun_memref_dma_wait;

// ---- Views. Operand 0 of each is its source. ----

extern const DunOpDef dun_memref_subview, dun_memref_reinterpret_cast;
enum { DUN_MEMREF_SOURCE, DUN_MEMREF_OFFSETS, DUN_MEMREF_SIZES, DUN_MEMREF_STRIDES };
enum { DUN_MEMREF_STATIC_OFFSETS, DUN_MEMREF_STATIC_SIZES, DUN_MEMREF_STATIC_STRIDES };

extern const DunOpDef dun_memref_view;
enum { DUN_MEMREF_VIEW_SHIFT = 1, DUN_MEMREF_VIEW_SIZES };

extern const DunOpDef dun_memref_expand_shape, dun_memref_collapse_shape;
enum { DUN_MEMREF_OUTPUT_SHAPE = 1 };
enum { DUN_MEMREF_REASSOCIATION, DUN_MEMREF_STATIC_OUTPUT_SHAPE };

extern const DunOpDef dun_memref_cast, dun_memref_memory_space_cast, dun_memref_reshape,
    dun_memref_transpose, dun_memref_assume_alignment, dun_memref_distinct_objects;

// ---- Queries ----

extern const DunOpDef dun_memref_dim, dun_memref_rank, dun_memref_extract_strided_metadata,
    dun_memref_extract_aligned_pointer_as_index;

// Sets a flag for each dimension of a memref.subview's source: whether the result leaves it out.
void dun_subview_dropped_dimensions(const DunOp *subview, bool *dropped);

// ---- Builders ----

// `def` is memref.alloc or memref.alloca. There is a size for each `?` of the type.
DunValue *dun_build_allocation(DunRewriter *rewriter, const DunOpDef *def, DunType type,
                               DunValues sizes);
DunValue *dun_build_load(DunRewriter *rewriter, DunValue *memref, DunValues indices);
DunOp *dun_build_store(DunRewriter *rewriter, DunValue *value, DunValue *memref, DunValues indices);

// ---- For folders of ops that take memrefs ----

// Makes an op use the source of each memref.cast of a ranked memref among its operands. The operand
// at `kept`, if that is not negative, stays as it is.
DunFold dun_fold_memref_casts(DunOp *op, int kept, bool may_change);

DUN_END
#endif
