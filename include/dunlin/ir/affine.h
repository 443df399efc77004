// Affine expressions, maps and integer sets.
#ifndef DUNLIN_IR_AFFINE_H
#define DUNLIN_IR_AFFINE_H

#include "dunlin/ir/types.h"

DUN_BEGIN

// ---- Expressions [left, right] or [; number] ----

DunAffine dun_affine_constant(DunContext *context, int64_t value);
DunAffine dun_affine_dim(DunContext *context, size_t position);
DunAffine dun_affine_symbol(DunContext *context, size_t position);
// Simplifies as upstream does when it builds an expression.
DunAffine dun_affine_binary(DunTermKind kind, DunAffine left, DunAffine right);

static inline bool dun_affine_is_binary(DunAffine expr) { return expr->count == 2; }
// A constant's value, or the position of a dimension or symbol.
static inline int64_t dun_affine_number(DunAffine leaf) { return dun_term_number(leaf, 0); }
// Whether it uses no dimension.
bool dun_affine_is_symbolic(DunAffine expr);

// ---- Maps and sets, which are attributes [expressions; dimensions, symbols, equalities] ----

DunAttr dun_affine_map(DunContext *context, size_t dims, size_t symbols, DunTerms results);
DunAttr dun_identity_map(DunContext *context, size_t dims);
bool dun_is_identity_map(DunAttr map);
// Each constraint is `== 0` where `equalities` says so, and `>= 0` elsewhere.
DunAttr dun_integer_set(DunContext *context, size_t dims, size_t symbols, DunTerms constraints,
                        const bool *equalities);

// The results of a map and the constraints of a set are its children.
static inline size_t dun_dim_count(DunAttr map) { return (size_t)dun_term_number(map, 0); }
static inline size_t dun_symbol_count(DunAttr map) { return (size_t)dun_term_number(map, 1); }
static inline bool dun_is_equality(DunAttr set, size_t index) {
  return dun_term_number(set, 2 + index) != 0;
}

DUN_END
#endif
