// Folding by an op's DunArithmetic, and looking at numeric constants.
#include "dunlin/rewrite/arithmetic.h"

#include "dunlin/analysis/dominance.h"

const DunInterface dun_poison_interface = {"poison"};

// ---- Constants as runs of numbers ----

// The type of a number, or of dense numbers; NULL for any other constant.
static DunType number_type(DunAttr constant) {
  if (dun_has_kind(constant, DUN_ATTR_INTEGER) || dun_has_kind(constant, DUN_ATTR_FLOAT))
    return dun_attr_type(constant);
  if (!dun_has_kind(constant, DUN_ATTR_DENSE))
    return NULL;
  DunType element = dun_element_type(dun_attr_type(constant));
  return dun_is_scalar(element) ? element : NULL;
}

static size_t stored_count(DunAttr numbers) {
  if (numbers->kind != DUN_ATTR_DENSE || dun_is_splat(numbers))
    return 1;
  return (size_t)dun_element_count(dun_attr_type(numbers));
}

// `room` is used only for an element of dense numbers.
static const DunWord *number_at(DunAttr numbers, size_t index, DunWord *room) {
  if (numbers->kind != DUN_ATTR_DENSE)
    return dun_words(numbers);
  dun_unpack(room, dun_dense_data(numbers, index), dun_width(number_type(numbers)));
  return room;
}

bool dun_all_numbers(DunAttr constant, bool (*test)(const DunWord *number, DunType type)) {
  DunType type = number_type(constant);
  if (!type)
    return false;
  if (constant->kind != DUN_ATTR_DENSE)
    return test(dun_words(constant), type);
  DunWord *room = dun_allocate_zeroed(dun_word_count(dun_width(type)), sizeof(DunWord));
  bool all = true;
  for (size_t i = 0, count = stored_count(constant); all && i < count; i++)
    all = test(number_at(constant, i, room), type);
  dun_free(room);
  return all;
}

static bool is_uniformly(DunAttr constant, bool (*test)(const DunWord *a, uint32_t width)) {
  DunAttr number = dun_uniform_number(constant);
  return dun_has_kind(number, DUN_ATTR_INTEGER) &&
         test(dun_words(number), dun_width(dun_attr_type(number)));
}

bool dun_is_zero(DunAttr constant) { return is_uniformly(constant, dun_int_is_zero); }
bool dun_is_one(DunAttr constant) { return is_uniformly(constant, dun_int_is_one); }
bool dun_is_all_ones(DunAttr constant) { return is_uniformly(constant, dun_int_is_all_ones); }

DunAttr dun_uniform_int(DunType type, int64_t value) {
  if (dun_is_shaped(type) && !dun_has_static_shape(type))
    return NULL;
  return dun_splat_attr(type, dun_int_attr(dun_element_or_self(type), value));
}

// ---- Trapping ----

// An index must be safe on a 32-bit target too.
static bool is_divisor(const DunWord *number, DunType type) {
  return dun_is_index(type) ? (uint32_t)number[0] != 0 : !dun_int_is_zero(number, dun_width(type));
}

static bool is_signed_divisor(const DunWord *number, DunType type) {
  bool minus_one = dun_is_index(type) ? (uint32_t)number[0] == UINT32_MAX
                                      : dun_int_is_all_ones(number, dun_width(type));
  return !minus_one && is_divisor(number, type);
}

unsigned dun_refine_division(const DunOp *op, unsigned declared) {
  bool safe = dun_all_numbers(dun_constant_value(dun_operand(op, 1)), is_divisor);
  return safe ? declared & ~(unsigned)DUN_MAY_TRAP : declared;
}

unsigned dun_refine_signed_division(const DunOp *op, unsigned declared) {
  bool safe = dun_all_numbers(dun_constant_value(dun_operand(op, 1)), is_signed_divisor);
  return safe ? declared & ~(unsigned)DUN_MAY_TRAP : declared;
}

// ---- Folding ----

enum { MAX_OPERANDS = 3, MAX_RESULTS = 2, INLINE_WORDS = 4 };

typedef struct Folding {
  const DunOp *op;
  const DunAttr *constants;
  bool (*accepts)(const DunComputed *computed);
  DunComputed computed;
  DunWord *room; // `stride` words for each operand, and then for each result
  size_t stride;
} Folding;

static bool compute_element(Folding *folding, size_t index) {
  DunComputed *computed = &folding->computed;
  const DunWord **in = computed->operands;
  for (size_t i = 0; i < dun_operand_count(folding->op); i++)
    in[i] = number_at(folding->constants[i], index, folding->room + i * folding->stride);
  DunScalarMode mode = computed->mode;
  DunOutcome outcome = computed->compute(&mode, computed->result, in[0], in[1], in[2]);
  // Any value may stand for poison, and the one without promises surprises least.
  if (outcome == DUN_POISON && mode.flags) {
    mode.flags = 0;
    outcome = computed->compute(&mode, computed->result, in[0], in[1], in[2]);
  }
  return outcome == DUN_DEFINED && (!folding->accepts || folding->accepts(computed));
}

static const DunWord *result_words(const DunComputed *computed, size_t result) {
  return computed->result + result * dun_word_count(computed->mode.out.width);
}

static bool fold_uniform(Folding *folding, DunFolded *results) {
  if (!compute_element(folding, 0))
    return false;
  for (size_t i = 0; i < dun_result_count(folding->op); i++) {
    DunType type = dun_result_type(folding->op, i);
    DunAttr number =
        dun_scalar_attr(dun_element_or_self(type), result_words(&folding->computed, i));
    results[i].constant = dun_splat_attr(type, number);
  }
  return true;
}

static bool fold_each(Folding *folding, size_t count, DunFolded *results) {
  const DunOp *op = folding->op;
  DunBuffer data[MAX_RESULTS] = {{0}};
  bool folded = true;
  for (size_t index = 0; folded && index < count; index++) {
    folded = compute_element(folding, index);
    for (size_t i = 0; folded && i < dun_result_count(op); i++) {
      DunType element = dun_element_type(dun_result_type(op, i));
      size_t size = dun_packed_size(element);
      DUN_RESERVE(&data[i], size);
      dun_pack(data[i].items + data[i].count, result_words(&folding->computed, i),
               dun_width(element));
      data[i].count += size;
    }
  }
  for (size_t i = 0; i < dun_result_count(op); i++) {
    if (folded)
      results[i].constant = dun_dense_attr(dun_result_type(op, i), data[i].items, data[i].count);
    dun_free(data[i].items);
  }
  return folded;
}

// Whether each operand is numbers, and each result has a shape that a constant can have.
static bool is_foldable(const DunOp *op, const DunAttr *constants) {
  if (dun_operand_count(op) > MAX_OPERANDS || dun_result_count(op) > MAX_RESULTS)
    return false;
  for (size_t i = 0; i < dun_operand_count(op); i++)
    if (!constants[i] || number_type(constants[i]) != dun_element_or_self(dun_operand_type(op, i)))
      return false;
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (dun_is_shaped(dun_result_type(op, i)) && !dun_has_static_shape(dun_result_type(op, i)))
      return false;
  return true;
}

DunFold dun_fold_numbers(const DunOp *op, const DunAttr *constants, DunFolded *results,
                         bool (*accepts)(const DunComputed *computed)) {
  if (!is_foldable(op, constants))
    return DUN_NOT_FOLDED;
  const DunArithmetic *arithmetic = dun_op_methods(op, &dun_arithmetic_interface);
  Folding folding = {op, constants, accepts, {arithmetic->compute}};
  folding.computed.mode = dun_arithmetic_mode(op, arithmetic);
  folding.stride = dun_word_count(folding.computed.mode.out.width);
  size_t count = 1;
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    size_t words = dun_word_count(dun_width(number_type(constants[i])));
    folding.stride = DUN_MAX(folding.stride, words);
    if (count == 1)
      count = stored_count(constants[i]);
  }

  DunWord small[(MAX_OPERANDS + MAX_RESULTS) * INLINE_WORDS];
  DunWord *large = NULL;
  if (folding.stride > INLINE_WORDS)
    large = dun_allocate_zeroed((MAX_OPERANDS + MAX_RESULTS) * folding.stride, sizeof(DunWord));
  folding.room = large ? large : small;
  folding.computed.result = folding.room + MAX_OPERANDS * folding.stride;
  bool folded = count == 1 ? fold_uniform(&folding, results) : fold_each(&folding, count, results);
  dun_free(large);
  return folded ? DUN_FOLDED : DUN_NOT_FOLDED;
}

DunFold dun_fold_arithmetic_where(const DunOp *op, const DunAttr *constants, DunFolded *results,
                                  bool (*accepts)(const DunComputed *computed)) {
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    if (!dun_is_poison(constants[i]))
      continue;
    for (size_t result = 0; result < dun_result_count(op); result++)
      results[result].constant = constants[i];
    return DUN_FOLDED;
  }
  return dun_fold_numbers(op, constants, results, accepts);
}

DunFold dun_fold_arithmetic(DunOp *op, const DunAttr *constants, DunFolded *results,
                            bool may_change) {
  return dun_fold_arithmetic_where(op, constants, results, NULL);
}

DunFold dun_fold_to_first_property(DunOp *op, const DunAttr *constants, DunFolded *results,
                                   bool may_change) {
  return dun_fold_to_constant(results, dun_property(op, 0));
}

// Every cycle has an op that uses one that does not come before it.
bool dun_may_close_cycle(const DunOp *op) {
  DunRegion *region = dun_op_region(op);
  bool in_graph = region && dun_region_kind(region) == DUN_GRAPH;
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    DunOp *definer = dun_definer(dun_operand(op, i));
    if (definer == op)
      return true;
    if (in_graph && definer && dun_op_block(definer) == dun_op_block(op) &&
        dun_is_before(op, definer))
      return true;
  }
  return false;
}
