// affine.linearize_index, which joins indices into one by the sizes of a basis.
#include "dialects/affine/basis.h"
#include "dunlin/rewrite/arithmetic.h"

static bool is_flag(DunAttr attr) {
  return attr->kind == DUN_ATTR_UNIT || dun_satisfies(attr, &dun_bool_property);
}
static const DunConstraint flag_property = {"a unit or a boolean", is_flag};

static bool verify_linearize(const DunOp *op) {
  return dun_verify_basis(op, dun_operand_group(op, DUN_AFFINE_INDICES).count);
}

static DunFold fold_linearize(DunOp *op, const DunAttr *constants, DunFolded *results,
                              bool may_change) {
  if (may_change && dun_fold_basis(op))
    return DUN_FOLDED_IN_PLACE;
  size_t count = dun_operand_group(op, DUN_AFFINE_INDICES).count;
  if (count == 1)
    return dun_fold_to_value(results, dun_operand(op, 0));
  if (dun_operand_count(op) > count)
    return DUN_NOT_FOLDED;
  DunInts basis = dun_i64_array(dun_property(op, DUN_AFFINE_STATIC_BASIS));
  uint64_t linear = 0;
  for (size_t i = 0; i < count; i++) {
    if (!dun_has_kind(constants[i], DUN_ATTR_INTEGER))
      return DUN_NOT_FOLDED;
    linear *= i ? (uint64_t)basis.items[basis.count + i - count] : 1;
    linear += (uint64_t)dun_int_value(constants[i]);
  }
  return dun_fold_to_constant(results, dun_index_attr(dun_op_context(op), (int64_t)linear));
}

static bool run_linearize(DunRun *run, const DunOp *op) {
  size_t count = dun_operand_group(op, DUN_AFFINE_INDICES).count;
  const int64_t *sizes = dun_run_basis(run, op, count);
  if (!sizes)
    return false;
  int64_t linear = 0;
  bool inside = true, overflows = false;
  for (size_t i = 0; i < count; i++) {
    int64_t index = dun_input_int(run, i);
    inside &= index >= 0 && index < sizes[i];
    overflows |= dun_affine_compute(DUN_AFFINE_MUL, linear, sizes[i], &linear) != DUN_DEFINED;
    overflows |= dun_affine_compute(DUN_AFFINE_ADD, linear, index, &linear) != DUN_DEFINED;
  }
  dun_set_output_int(run, 0, linear);
  return dun_assume(run, inside || !dun_is_disjoint(op), "has an index outside its basis") &&
         dun_assume(run, !overflows, "overflows 64 bits");
}

static void replace_digits(DunRewriter *rewriter, DunOp *op, const DunDigit *digits, size_t count) {
  DunValue *linear = count ? dun_build_linearize(rewriter, digits, count, dun_is_disjoint(op))
                           : dun_build_index(rewriter, 0);
  dun_replace_op(rewriter, op, DUN_VALUES(linear));
}

static bool is_zero(const DunValue *value) { return dun_is_zero(dun_constant_value(value)); }

static bool drop_leading_zero(DunRewriter *rewriter, DunOp *op) {
  if (dun_operand_group(op, DUN_AFFINE_INDICES).count == 0 || !is_zero(dun_operand(op, 0)))
    return false;
  DunDigits digits = dun_digits_of(op);
  replace_digits(rewriter, op, digits.items + 1, digits.count - 1);
  dun_free(digits.items);
  return true;
}

static bool drop_unit_sizes(DunRewriter *rewriter, DunOp *op) {
  DunDigits digits = dun_digits_of(op);
  size_t kept = 0;
  for (size_t i = 0; i < digits.count; i++) {
    DunDigit digit = digits.items[i];
    if (digit.size.constant != 1 || !(dun_is_disjoint(op) || is_zero(digit.value)))
      digits.items[kept++] = digit;
  }
  if (kept < digits.count)
    replace_digits(rewriter, op, digits.items, kept);
  dun_free(digits.items);
  return kept < digits.count;
}

// ---- Undoing a delinearization ----

// The product of a run's sizes is a map of symbols, so no size may vary with an affine loop.
static bool can_multiply(DunIndex size) {
  return !size.value || dun_evident_class(size.value) != DUN_DIMENSION_INDEX;
}

// How many of the digits from `start` on are among those that were `split`, in order and by the
// same sizes.
static size_t run_length(const DunOp *op, const DunDigits *joined, size_t start,
                         const DunDigits *split) {
  size_t first = dun_value_index(joined->items[start].value), count = 0;
  for (; start + count < joined->count && first + count < split->count; count++) {
    DunDigit a = joined->items[start + count], b = split->items[first + count];
    // The size of a first digit only promises a bound.
    bool loose =
        first + count == 0 && (start == 0 || (dun_is_disjoint(op) && !dun_is_sized(b.size)));
    if (a.value != b.value || !(loose || dun_same_size(a.size, b.size)) || !can_multiply(a.size) ||
        !can_multiply(b.size))
      break;
  }
  return count;
}

// The product of some digits' sizes. There is none if the first has none.
static DunIndex build_product(DunRewriter *rewriter, const DunDigit *digits, size_t count) {
  if (!dun_is_sized(digits->size))
    return DUN_NO_SIZE;
  DunContext *context = rewriter->context;
  DunAffine product = dun_affine_constant(context, 1);
  DunValueVector factors = {0};
  for (size_t i = 0; i < count; i++) {
    DunIndex size = digits[i].size;
    product = dun_affine_mul(product, size.value ? dun_affine_symbol(context, factors.count)
                                                 : dun_affine_constant(context, size.constant));
    if (size.value)
      DUN_PUSH(&factors, size.value);
  }
  DunIndex result = {NULL,
                     dun_affine_is_constant(product) ? dun_affine_number(product) : DUN_DYNAMIC};
  if (result.constant == DUN_DYNAMIC) {
    DunAttr map = dun_affine_map(context, 0, factors.count, DUN_TERMS(product));
    result.value = dun_build_affine(rewriter, &dun_affine_apply, map, DUN_VALUES_OF(factors));
  }
  dun_free(factors.items);
  return result;
}

// Does a delinearization again with one digit for a run of them, which it returns, and splits that
// digit apart for the run's other users.
static DunDigit coarsen(DunRewriter *rewriter, DunOp *source, DunDigits *split, DunSpan run) {
  DunDigit *parts = split->items + run.first;
  DunIndex size = build_product(rewriter, parts, run.count);
  size_t count = split->count - run.count + 1;
  DunDigit *coarse = dun_allocate(count * sizeof *coarse);
  for (size_t i = 0; i < count; i++)
    coarse[i] = split->items[i <= run.first ? i : i + run.count - 1];
  coarse[run.first].size = size;
  dun_build_delinearize(rewriter, dun_operand(source, 0), coarse, count);
  for (size_t i = 0; i < count; i++)
    split->items[i <= run.first ? i : i + run.count - 1].value = coarse[i].value;
  DunDigit merged = coarse[run.first];
  dun_free(coarse);
  dun_build_delinearize(rewriter, merged.value, parts, run.count);
  return merged;
}

static void merge_run(DunRewriter *rewriter, DunOp *op, DunDigits *digits, DunSpan run,
                      DunDigits *split) {
  DunDigit *joined = digits->items + run.first;
  DunOp *source = dun_definer(joined->value);
  size_t first = dun_value_index(joined->value);
  DunDigit merged = {dun_operand(source, 0)};
  bool partial = run.count < split->count;
  if (partial) {
    // The first sizes may differ. The source can take any but a value, which may be out of reach.
    if (joined->size.constant > 1 || !dun_is_sized(joined->size))
      split->items[first].size = joined->size;
    DunRewriter earlier = *rewriter;
    dun_work_at(&earlier, source);
    merged = coarsen(&earlier, source, split, dun_span(first, run.count));
  }
  if (!partial || !dun_same_size(split->items[first].size, joined->size))
    merged.size = build_product(rewriter, joined, run.count);
  *joined = merged;
  memmove(joined + 1, joined + run.count, (digits->count - run.first - run.count) * sizeof *joined);
  replace_digits(rewriter, op, digits->items, digits->count - run.count + 1);
  if (partial)
    dun_replace_with_digits(rewriter, source, split->items);
}

static bool cancel_delinearize(DunRewriter *rewriter, DunOp *op) {
  DunDigits digits = dun_digits_of(op);
  size_t length = 0;
  for (size_t i = 0; length < 2 && i + 1 < digits.count; i++) {
    const DunOp *source = dun_defined_by(digits.items[i].value, &dun_affine_delinearize_index);
    const DunValue *next = digits.items[i + 1].value;
    if (!source || dun_definer(next) != source ||
        dun_value_index(next) != dun_value_index(digits.items[i].value) + 1)
      continue;
    DunDigits split = dun_digits_of(source);
    length = run_length(op, &digits, i, &split);
    if (length > 1)
      merge_run(rewriter, op, &digits, dun_span(i, length), &split);
    dun_free(split.items);
  }
  dun_free(digits.items);
  return length > 1;
}

const DunOpDef dun_affine_linearize_index = {
    .name = "affine.linearize_index",
    .summary = "Joins indices into one, by the sizes of a basis",
    .operands = DUN_GROUPS({"multi_index", &dun_index, DUN_VARIADIC},
                           {"dynamic_basis", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"linear_index", &dun_index}),
    .properties = DUN_PROPERTIES({"static_basis", &dun_i64_array_property},
                                 {"disjoint", &flag_property, .fallback = dun_default_false}),
    .traits = DUN_PURE,
    .syntax = "$custom(disjoint) [$multi_index] by $custom(basis)$attrs : $type(linear_index)",
    .custom = dun_basis_syntax,
    .verify = verify_linearize,
    .fold = fold_linearize,
    .patterns = DUN_PATTERNS(
        {"affine-linearize-cancel-delinearize",
         "Merges indices that a delinearization split by the same sizes", cancel_delinearize},
        {"affine-linearize-leading-zero", "Drops a first index that is zero", drop_leading_zero},
        {"affine-linearize-unit-sizes", "Drops each index of size 1 that is sure to be zero",
         drop_unit_sizes}),
    .interfaces =
        DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_linearize}}),
};
