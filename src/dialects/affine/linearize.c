// affine.linearize_index, which joins indices into one by the sizes of a basis.
#include "dialects/affine/basis.h"
#include "dunlin/dialects/arith.h"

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
  uint64_t linear = 0;
  for (size_t i = 0; i < count; i++)
    linear = linear * (uint64_t)sizes[i] + (uint64_t)dun_input_int(run, i);
  dun_set_output_int(run, 0, (int64_t)linear);
  return true;
}

static void replace_digits(DunRewriter *rewriter, DunOp *op, const DunDigit *digits, size_t count) {
  DunValue *linear = count ? dun_build_linearize(rewriter, digits, count, dun_is_disjoint(op))
                           : dun_build_index(rewriter, 0);
  dun_replace_op(rewriter, op, DUN_VALUES(linear));
}

static bool is_zero(const DunValue *value) {
  int64_t number;
  return dun_constant_int(value, &number) && number == 0;
}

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

// Results of a delinearization that are joined again, in order and by the same sizes.
typedef struct Run {
  DunOp *source;
  DunDigits split; // of the source
  size_t first, count;
} Run;

// Says whether a run of two or more starts at `digits[start]`. The caller frees `run->split`.
static bool find_run(const DunOp *op, const DunDigits *digits, size_t start, Run *run) {
  const DunDigit *joined = digits->items + start;
  *run = (Run){dun_defined_by(joined->value, &dun_affine_delinearize_index)};
  if (!run->source || start + 1 == digits->count || dun_definer(joined[1].value) != run->source)
    return false;
  run->split = dun_digits_of(run->source);
  run->first = dun_value_index(joined->value);
  const DunDigit *split = run->split.items + run->first;
  // The size of a first digit only promises a bound.
  if (!dun_same_size(split->size, joined->size) &&
      !(run->first == 0 && (start == 0 || (dun_is_disjoint(op) && !dun_is_sized(split->size)))))
    return false;
  run->count = 1;
  while (start + run->count < digits->count && run->first + run->count < run->split.count &&
         joined[run->count].value == split[run->count].value &&
         dun_same_size(joined[run->count].size, split[run->count].size))
    run->count++;
  return run->count > 1;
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

// Makes one digit of a run. Unless the run is all that the source gives, the source is done again
// with that digit, and `run->split` gets the values that stand for its results.
static DunDigit merge_run(DunRewriter *rewriter, Run *run, const DunDigit *joined) {
  DunValue *linear = dun_operand(run->source, 0);
  if (run->count == run->split.count)
    return (DunDigit){linear, build_product(rewriter, joined, run->count)};
  DunRewriter earlier = *rewriter;
  dun_work_at(&earlier, run->source);
  DunDigit *split = run->split.items, *parts = split + run->first;
  // The two may differ in their first size, which is a mere bound. A value may not be in reach.
  if (joined->size.constant > 1 || !dun_is_sized(joined->size))
    parts->size = joined->size;
  DunIndex size = build_product(&earlier, parts, run->count);
  DunDigits coarse = {0};
  for (size_t i = 0; i < run->split.count; i += i == run->first ? run->count : 1)
    DUN_PUSH(&coarse, (DunDigit){NULL, i == run->first ? size : split[i].size});
  dun_build_delinearize(&earlier, linear, coarse.items, coarse.count);
  DunValue *merged = coarse.items[run->first].value;
  for (size_t i = 0; i < coarse.count; i++)
    split[i <= run->first ? i : i + run->count - 1].value = coarse.items[i].value;
  dun_build_delinearize(&earlier, merged, parts, run->count);
  dun_free(coarse.items);
  if (!dun_same_size(parts->size, joined->size))
    size = build_product(rewriter, joined, run->count);
  return (DunDigit){merged, size};
}

static bool cancel_delinearize(DunRewriter *rewriter, DunOp *op) {
  if (dun_region_def(dun_op_region(op))->kind == DUN_GRAPH)
    return false;
  DunDigits digits = dun_digits_of(op);
  Run run = {0};
  size_t start = 0;
  for (; start < digits.count && !find_run(op, &digits, start, &run); start++)
    dun_free(run.split.items);
  bool found = start < digits.count;
  if (found) {
    DunDigit *joined = digits.items + start;
    *joined = merge_run(rewriter, &run, joined);
    memmove(joined + 1, joined + run.count, (digits.count - start - run.count) * sizeof *joined);
    replace_digits(rewriter, op, digits.items, digits.count - run.count + 1);
    if (run.count < run.split.count)
      dun_replace_with_digits(rewriter, run.source, run.split.items);
    dun_free(run.split.items);
  }
  dun_free(digits.items);
  return found;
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
