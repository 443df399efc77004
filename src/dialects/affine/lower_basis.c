// Lowering affine.linearize_index and affine.delinearize_index, by way of each index's stride.
#include "dialects/affine/lowerings.h"

#include "dunlin/dialects/arith.h"
#include "dunlin/text/index_list.h"

#include <stdlib.h>

static DunValue *build_promising(DunRewriter *rewriter, const DunOpDef *def, DunValue *a,
                                 DunValue *b, unsigned promises) {
  return DUN_BUILD_VALUE(rewriter, def, .operands = DUN_VALUES(a, b),
                         .properties = DUN_TERMS(dun_arith_overflow(rewriter->context, promises)));
}

// The stride of each index but the last, which is the product of the sizes after it.
static DunValue **build_strides(DunRewriter *rewriter, const DunOp *op, size_t indices,
                                bool non_negative) {
  unsigned promises = DUN_NO_SIGNED_WRAP | (non_negative ? DUN_NO_UNSIGNED_WRAP : 0);
  DunIndexVector basis = {0};
  dun_collect_index_list(&basis, op, DUN_AFFINE_DYNAMIC_BASIS, DUN_AFFINE_STATIC_BASIS);
  DunValue **strides = dun_allocate_zeroed(indices, sizeof *strides), *dynamic = NULL;
  int64_t constant = 1;
  for (size_t i = indices - 1; i-- > 0;) {
    DunIndex size = basis.items[--basis.count];
    if (!size.value)
      dun_affine_compute(DUN_AFFINE_MUL, constant, size.constant, &constant);
    else if (dynamic)
      dynamic = build_promising(rewriter, &dun_arith_muli, dynamic, size.value, promises);
    else
      dynamic = size.value;
    strides[i] = dynamic && constant == 1 ? dynamic : dun_build_index(rewriter, constant);
    if (dynamic && constant != 1)
      strides[i] = build_promising(rewriter, &dun_arith_muli, dynamic, strides[i], promises);
  }
  dun_free(basis.items);
  return strides;
}

void dun_lower_delinearize(DunRewriter *rewriter, DunOp *op, DunValueVector *results) {
  size_t count = dun_result_count(op);
  DunValue *linear = dun_operand(op, 0);
  if (count < 2) {
    dun_collect_operands(results, op, dun_span(0, count));
    return;
  }
  DunValue **strides = build_strides(rewriter, op, count, true);
  DunValue *zero = dun_build_index(rewriter, 0);
  DUN_PUSH(results, dun_build_binary(rewriter, &dun_arith_floordivsi, linear, strides[0]));
  for (size_t i = 1; i < count; i++) {
    DunValue *rest = dun_build_binary(rewriter, &dun_arith_remsi, linear, strides[i - 1]);
    DunValue *negative = dun_build_cmpi(rewriter, DUN_SLT, rest, zero);
    DunValue *raised =
        build_promising(rewriter, &dun_arith_addi, rest, strides[i - 1], DUN_NO_SIGNED_WRAP);
    rest = dun_build_select(rewriter, negative, raised, rest);
    DUN_PUSH(results,
             i + 1 < count ? dun_build_binary(rewriter, &dun_arith_divsi, rest, strides[i]) : rest);
  }
  dun_free(strides);
}

typedef struct Summand {
  DunValue *value;
  size_t invariant_loops, index;
} Summand;

// How many of the loops around `user`, from the innermost, a value is defined outside.
static size_t count_invariant_loops(const DunValue *value, const DunOp *user) {
  size_t count = 0;
  for (; user && dun_op_region(user) != dun_block_region(dun_value_block(value));
       user = dun_parent(user))
    count += dun_parent(user) && dun_op_methods(dun_parent(user), &dun_loop_interface);
  return count;
}

static int most_invariant_first(const void *left, const void *right) {
  const Summand *a = left, *b = right;
  if (a->invariant_loops != b->invariant_loops)
    return a->invariant_loops > b->invariant_loops ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

// The terms are added in an order that lets the most of the sum be moved out of loops.
void dun_lower_linearize(DunRewriter *rewriter, DunOp *op, DunValueVector *results) {
  size_t count = dun_operand_group(op, DUN_AFFINE_INDICES).count;
  if (count == 0) {
    DUN_PUSH(results, dun_build_index(rewriter, 0));
    return;
  }
  DunValue **strides = build_strides(rewriter, op, count, dun_is_disjoint(op));
  Summand *summands = dun_allocate(count * sizeof *summands);
  for (size_t i = 0; i < count; i++) {
    DunValue *index = dun_operand(op, i);
    summands[i] = (Summand){index, count_invariant_loops(index, op), i};
    if (i + 1 < count)
      summands[i].value =
          build_promising(rewriter, &dun_arith_muli, index, strides[i], DUN_NO_SIGNED_WRAP);
  }
  qsort(summands, count, sizeof *summands, most_invariant_first);
  DunValue *sum = summands[0].value;
  for (size_t i = 1; i < count; i++)
    sum = build_promising(rewriter, &dun_arith_addi, sum, summands[i].value, DUN_NO_SIGNED_WRAP);
  DUN_PUSH(results, sum);
  dun_free(summands);
  dun_free(strides);
}
