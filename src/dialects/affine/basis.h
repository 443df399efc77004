// What affine.linearize_index and affine.delinearize_index share: a size for each index.
#ifndef DUNLIN_DIALECTS_AFFINE_BASIS_H
#define DUNLIN_DIALECTS_AFFINE_BASIS_H

#include "dialects/affine/shared.h"
#include "dunlin/text/index_list.h"

// One digit of a number with mixed radices. Only the first may lack a size.
typedef struct DunDigit {
  DunValue *value; // an operand of a linearization, or a result of a delinearization
  DunIndex size;
} DunDigit;
typedef DUN_VECTOR(DunDigit) DunDigits;

#define DUN_NO_SIZE ((DunIndex){NULL, DUN_DYNAMIC})
static inline bool dun_same_size(DunIndex a, DunIndex b) {
  return a.value == b.value && a.constant == b.constant;
}
static inline bool dun_is_sized(DunIndex size) { return !dun_same_size(size, DUN_NO_SIZE); }

DunDigits dun_digits_of(const DunOp *op); // the caller frees them

DunValue *dun_build_linearize(DunRewriter *rewriter, const DunDigit *digits, size_t count,
                              bool disjoint);
// Sets the digits' values to the new op's results.
void dun_build_delinearize(DunRewriter *rewriter, DunValue *linear, DunDigit *digits, size_t count);
void dun_replace_with_digits(DunRewriter *rewriter, DunOp *delinearize, const DunDigit *digits);

extern const DunCustomSyntax dun_basis_syntax[];
bool dun_verify_basis(const DunOp *op, size_t indices);
// Moves constant sizes into the property.
bool dun_fold_basis(DunOp *op);

// The size of each index while the op runs, in scratch memory; NULL after a fault. With no outer
// bound, the first is the most that the others leave room for.
const int64_t *dun_run_basis(DunRun *run, const DunOp *op, size_t indices);

#endif
