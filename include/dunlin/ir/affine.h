// Affine expressions, maps and integer sets.
//
// `floordiv` and `ceildiv` round as their names say, and `mod` is never negative. A division by
// zero, a `mod` by less than one and a value past 64 bits are all undefined.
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
// The same, with a constant on the right.
DunAffine dun_affine_by(DunTermKind kind, DunAffine left, int64_t right);
static inline DunAffine dun_affine_add(DunAffine left, DunAffine right) {
  return dun_affine_binary(DUN_AFFINE_ADD, left, right);
}
static inline DunAffine dun_affine_mul(DunAffine left, DunAffine right) {
  return dun_affine_binary(DUN_AFFINE_MUL, left, right);
}
static inline DunAffine dun_affine_sub(DunAffine left, DunAffine right) {
  return dun_affine_add(left, dun_affine_by(DUN_AFFINE_MUL, right, -1));
}

static inline bool dun_affine_is_binary(DunAffine expr) { return expr->count == 2; }
static inline bool dun_affine_is_constant(DunAffine expr) {
  return expr->kind == DUN_AFFINE_CONSTANT;
}
static inline DunAffine dun_affine_left(DunAffine binary) { return dun_child(binary, 0); }
static inline DunAffine dun_affine_right(DunAffine binary) { return dun_child(binary, 1); }
// A constant's value, or the position of a dimension or symbol.
static inline int64_t dun_affine_number(DunAffine leaf) { return dun_term_number(leaf, 0); }
static inline bool dun_affine_equals(DunAffine expr, int64_t value) {
  return dun_affine_is_constant(expr) && dun_affine_number(expr) == value;
}
// Whether it has this kind and a constant on its right; if so, reads that.
static inline bool dun_affine_is_by(DunAffine expr, DunTermKind kind, int64_t *right) {
  if (expr->kind != kind || !dun_affine_is_constant(dun_affine_right(expr)))
    return false;
  *right = dun_affine_number(dun_affine_right(expr));
  return true;
}

// Whether it uses no dimension.
static inline bool dun_affine_is_symbolic(DunAffine expr) { return !(expr->holds & DUN_HOLDS_DIM); }
// Whether it multiplies and divides only by constants.
bool dun_affine_is_pure(DunAffine expr);
// The largest number that is known to divide every value that it takes; 0 if it is always 0.
int64_t dun_affine_divisor(DunAffine expr);
bool dun_affine_is_multiple_of(DunAffine expr, int64_t factor);
// Appends the terms of a sum, left to right.
void dun_affine_summands(DunTermVector *summands, DunAffine expr);

// ---- Values ----

// One binary operation on numbers. A sum or product that does not fit wraps, and is poison.
DunOutcome dun_affine_compute(DunTermKind kind, int64_t left, int64_t right, int64_t *result);
// `dims` and `symbols` have a number for each one that the expression uses. Sums and products wrap.
// False if a division is undefined.
bool dun_affine_evaluate(DunAffine expr, const int64_t *dims, const int64_t *symbols,
                         int64_t *result);

// The least and greatest values that something takes; INT64_MIN and INT64_MAX where not known.
typedef struct DunInterval {
  int64_t least, greatest;
} DunInterval;
DunInterval dun_affine_interval(DunAffine expr, const DunInterval *dims,
                                const DunInterval *symbols);

// Gathers like terms, cancels common factors, and orders what is left as upstream does.
DunAffine dun_affine_simplify(DunAffine expr);

// A constant plus multiples of terms, which are dimensions, then symbols, then whatever is not
// linear: quotients, and products of unknowns. No coefficient is zero.
typedef struct DunLinearTerm {
  DunAffine term;
  int64_t coefficient;
  uint64_t rank; // what they are sorted by
} DunLinearTerm;
typedef struct DunLinear {
  DUN_VECTOR(DunLinearTerm) terms; // the caller frees these, even on failure
  int64_t constant;
} DunLinear;
// False if it divides by a constant that is not positive, if a coefficient does not fit, or if
// there are DUN_MAX_TERM_DEPTH terms or more.
bool dun_affine_flatten(DunAffine expr, DunLinear *linear);

// ---- Maps and sets, which are attributes [expressions; dimensions, symbols, equalities] ----

DunAttr dun_affine_map(DunContext *context, size_t dims, size_t symbols, DunTerms results);
DunAttr dun_identity_map(DunContext *context, size_t dims);
// `(d0, ..., dn) -> (dk, ..., dn)`, with that many results.
DunAttr dun_minor_identity_map(DunContext *context, size_t dims, size_t results);
DunAttr dun_constant_map(DunContext *context, int64_t value); // `() -> (value)`
// Each constraint is `== 0` where `equalities` says so, and `>= 0` elsewhere.
DunAttr dun_integer_set(DunContext *context, size_t dims, size_t symbols, DunTerms constraints,
                        const bool *equalities);
DunAttr dun_empty_set(DunContext *context, size_t dims, size_t symbols); // `1 == 0`
// A map or set like `model` with other inputs and expressions. A set must keep as many.
DunAttr dun_affine_like(DunAttr model, size_t dims, size_t symbols, DunTerms exprs);

// The results of a map and the constraints of a set are its children.
static inline size_t dun_dim_count(DunAttr map) { return (size_t)dun_term_number(map, 0); }
static inline size_t dun_symbol_count(DunAttr map) { return (size_t)dun_term_number(map, 1); }
static inline size_t dun_input_count(DunAttr map) {
  return dun_dim_count(map) + dun_symbol_count(map);
}
// The place of a dimension or symbol among the inputs, where symbols follow dimensions.
static inline size_t dun_input_position(DunAttr map, DunAffine leaf) {
  return (size_t)dun_affine_number(leaf) + (leaf->kind == DUN_AFFINE_DIM ? 0 : dun_dim_count(map));
}
static inline bool dun_is_equality(DunAttr set, size_t index) {
  return dun_term_number(set, 2 + index) != 0;
}

bool dun_is_identity_map(DunAttr map); // it may have symbols, unused
bool dun_is_minor_identity_map(DunAttr map);
// Whether it has no symbols, and its results are different dimensions.
bool dun_is_projected_permutation(DunAttr map);
static inline bool dun_is_permutation(DunAttr map) {
  return map->count == dun_dim_count(map) && dun_is_projected_permutation(map);
}
// Whether it has one result, which is a constant; if so, reads that.
bool dun_is_constant_map(DunAttr map, int64_t *value);

// ---- Substitution ----
// A `term` is an expression, a map or a set. A map or set keeps its number of inputs.

// Whether `part` occurs in it.
bool dun_affine_uses(DunAttr term, DunAffine part);
// Sets the flag of each input that a map or set uses.
void dun_mark_used_inputs(DunAttr map, bool *used);

// Replaces parts, outermost first. `replace` returns NULL to keep a part and look into it.
DunAttr dun_affine_rewrite(DunAttr term, DunAffine (*replace)(void *data, DunAffine part),
                           void *data);
DunAttr dun_affine_replace(DunAttr term, DunAffine part, DunAffine replacement);
// Replaces all dimensions and symbols at once. Those past the end of a list, or NULL in it, stay.
DunAttr dun_affine_substitute(DunAttr term, DunTerms dims, DunTerms symbols);
// Adds `shift` to the positions from `first` up to `end` of the dimensions or symbols, by `kind`.
DunAttr dun_affine_shift(DunAttr term, DunTermKind kind, size_t first, size_t end, size_t shift);

// The same map or set with another number of inputs.
static inline DunAttr dun_with_inputs(DunAttr map, size_t dims, size_t symbols) {
  return dun_affine_like(map, dims, symbols, dun_children(map));
}
// `outer` of the results of `inner`. The symbols are those of `outer`, then those of `inner`.
DunAttr dun_compose_maps(DunAttr outer, DunAttr inner);
DunAttr dun_simplify_map(DunAttr map); // or set: dun_affine_simplify of each expression

DUN_END
#endif
