// affine.delinearize_index, which splits an index into one for each size of a basis.
#include "dialects/affine/basis.h"
#include "dunlin/dialects/arith.h"

static bool verify_delinearize(const DunOp *op) {
  DunInts basis = dun_i64_array(dun_property(op, DUN_AFFINE_STATIC_BASIS));
  for (size_t i = 0; i < basis.count; i++)
    if (basis.items[i] < 1 && basis.items[i] != DUN_DYNAMIC)
      return dun_op_error(op, "needs positive sizes, not %lld", (long long)basis.items[i]);
  return dun_verify_basis(op, dun_result_count(op));
}

// Whether the first index has a size, which only promises a bound.
static bool is_bounded(const DunOp *op) {
  size_t count = dun_result_count(op);
  return count && dun_i64_array(dun_property(op, DUN_AFFINE_STATIC_BASIS)).count == count;
}

// It divides by the operands from this one on.
static size_t first_divisor(const DunOp *op) {
  return 1 + (is_bounded(op) &&
              dun_i64_array(dun_property(op, DUN_AFFINE_STATIC_BASIS)).items[0] == DUN_DYNAMIC);
}

static unsigned refine_effects(const DunOp *op, unsigned declared) {
  return first_divisor(op) < dun_operand_count(op) ? declared : 0;
}

static int64_t take_digit(int64_t *rest, int64_t size) {
  int64_t digit = 0;
  dun_affine_compute(DUN_AFFINE_MOD, *rest, size, &digit);
  dun_affine_compute(DUN_AFFINE_FLOOR_DIV, *rest, size, rest);
  return digit;
}

static DunFold fold_delinearize(DunOp *op, const DunAttr *constants, DunFolded *results,
                                bool may_change) {
  if (may_change && dun_fold_basis(op))
    return DUN_FOLDED_IN_PLACE;
  size_t count = dun_result_count(op);
  if (count == 1)
    return dun_fold_to_value(results, dun_operand(op, 0));
  if (count == 0 || dun_operand_count(op) > 1 || !dun_has_kind(constants[0], DUN_ATTR_INTEGER))
    return DUN_NOT_FOLDED;
  DunInts basis = dun_i64_array(dun_property(op, DUN_AFFINE_STATIC_BASIS));
  int64_t rest = dun_int_value(constants[0]);
  for (size_t i = 1; i < count; i++)
    results[count - i].constant =
        dun_index_attr(dun_op_context(op), take_digit(&rest, basis.items[basis.count - i]));
  return dun_fold_to_constant(results, dun_index_attr(dun_op_context(op), rest));
}

static bool run_delinearize(DunRun *run, const DunOp *op) {
  for (size_t i = first_divisor(op); i < dun_operand_count(op); i++)
    if (!dun_demand(run, i))
      return false;
  DunWord flaw = dun_flaw(dun_input(run, 0));
  size_t count = dun_result_count(op);
  const int64_t *sizes = dun_run_basis(run, op, count);
  if (!sizes)
    return false;
  int64_t rest = dun_input_int(run, 0);
  for (size_t i = count; i-- > 0;) {
    if (i && sizes[i] < 1)
      return dun_fault(run, "has the size %lld, which is not positive", (long long)sizes[i]);
    dun_set_output_int(run, i, i ? take_digit(&rest, sizes[i]) : rest);
    dun_set_flaw(dun_result_type(op, i), dun_output(run, i), flaw);
  }
  return dun_assume(run, flaw || !is_bounded(op) || (rest >= 0 && rest < sizes[0]),
                    "has an index outside its basis");
}

static bool drop_unit_sizes(DunRewriter *rewriter, DunOp *op) {
  DunDigits digits = dun_digits_of(op), kept = {0};
  for (size_t i = 0; i < digits.count; i++)
    if (digits.items[i].size.constant != 1)
      DUN_PUSH(&kept, digits.items[i]);
  bool any = kept.count < digits.count;
  if (any) {
    DunValue *zero = dun_build_index(rewriter, 0);
    dun_build_delinearize(rewriter, dun_operand(op, 0), kept.items, kept.count);
    for (size_t i = digits.count; i-- > 0;)
      digits.items[i].value = digits.items[i].size.constant == 1 ? zero : DUN_POP(&kept).value;
    dun_replace_with_digits(rewriter, op, digits.items);
  }
  dun_free(digits.items);
  dun_free(kept.items);
  return any;
}

// ---- Undoing a disjoint linearization ----

// The digits that went into an index, and those that come out of it.
typedef struct RoundTrip {
  DunOp *linearize, *delinearize;
  DunDigits in, out;
} RoundTrip;

// Redoes the first digits of both sides. The other digits that come out have their values.
static void rebuild_heads(DunRewriter *rewriter, RoundTrip *trip, size_t in, size_t out) {
  if (out == 0)
    return;
  DunRewriter earlier = *rewriter;
  earlier.loc = dun_op_loc(trip->linearize);
  DunValue *linear = dun_build_linearize(&earlier, trip->in.items, in, true);
  dun_build_delinearize(rewriter, linear, trip->out.items, out);
}

static bool with_round_trip(DunRewriter *rewriter, DunOp *op,
                            bool (*rewrite)(DunRewriter *, RoundTrip *)) {
  DunOp *linearize = dun_defined_by(dun_operand(op, 0), &dun_affine_linearize_index);
  if (!linearize || !dun_is_disjoint(linearize))
    return false;
  RoundTrip trip = {linearize, op, dun_digits_of(linearize), dun_digits_of(op)};
  bool rewritten = trip.in.count && trip.out.count && rewrite(rewriter, &trip);
  if (rewritten)
    dun_replace_with_digits(rewriter, op, trip.out.items);
  dun_free(trip.in.items);
  dun_free(trip.out.items);
  return rewritten;
}

static bool cancel_last_digits(DunRewriter *rewriter, RoundTrip *trip) {
  size_t in = trip->in.count, out = trip->out.count;
  while (in && out && dun_same_size(trip->in.items[in - 1].size, trip->out.items[out - 1].size) &&
         (out > 1 || in == 1)) // the first result takes all that is left, whatever its size
    trip->out.items[--out].value = trip->in.items[--in].value;
  if (out == trip->out.count)
    return false;
  rebuild_heads(rewriter, trip, in, out);
  return true;
}

static bool split_last_digit(DunRewriter *rewriter, RoundTrip *trip) {
  DunDigit last = DUN_LAST(&trip->in);
  size_t out = trip->out.count;
  int64_t product = 1;
  while (out && product < last.size.constant) {
    int64_t size = trip->out.items[--out].size.constant;
    if (size == DUN_DYNAMIC ||
        dun_affine_compute(DUN_AFFINE_MUL, product, size, &product) != DUN_DEFINED)
      return false;
  }
  size_t count = trip->out.count - out;
  if (product != last.size.constant || count < 2 || (out == 0 && trip->in.count > 1))
    return false;
  rebuild_heads(rewriter, trip, trip->in.count - 1, out);
  dun_build_delinearize(rewriter, last.value, trip->out.items + out, count);
  return true;
}

static bool cancel_tail(DunRewriter *rewriter, DunOp *op) {
  return with_round_trip(rewriter, op, cancel_last_digits);
}

static bool split_tail(DunRewriter *rewriter, DunOp *op) {
  return with_round_trip(rewriter, op, split_last_digit);
}

const DunOpDef dun_affine_delinearize_index = {
    .name = "affine.delinearize_index",
    .summary = "Splits an index into one for each size of a basis",
    .operands =
        DUN_GROUPS({"linear_index", &dun_index}, {"dynamic_basis", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"multi_index", &dun_index, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"static_basis", &dun_i64_array_property}),
    .effects = DUN_MAY_TRAP,
    .refine_effects = refine_effects,
    .syntax = " $linear_index into $custom(basis)$attrs : $type(multi_index)",
    .custom = dun_basis_syntax + 1,
    .verify = verify_delinearize,
    .fold = fold_delinearize,
    .patterns = DUN_PATTERNS(
        {"affine-delinearize-cancel-tail",
         "Takes its last results from a disjoint linearization that ends with the same sizes",
         cancel_tail},
        {"affine-delinearize-unit-sizes", "Makes zero of each result whose size is 1",
         drop_unit_sizes},
        {"affine-delinearize-split-tail",
         "Splits the last index of a disjoint linearization apart from the others", split_tail}),
    .interfaces = DUN_IMPLEMENTS(
        {&dun_meaning_interface, &(const DunMeaning){.run = run_delinearize, .sees_flaws = true}}),
};
