// Recognising an scf.while that is sure to end, because it counts toward a bound.
#include "dialects/scf/shared.h"

// A value that is an argument of the `before` region plus a constant.
typedef struct Counter {
  const DunValue *argument;
  uint64_t offset;
  unsigned promises; // those that every addition makes
} Counter;

// What the condition forwards, if the value is an argument of the body; else the value itself.
static const DunValue *seen_from_test(const DunOp *loop, const DunValue *value) {
  if (dun_definer(value) || dun_value_block(value) != dun_body(loop, DUN_SCF_WHILE_AFTER))
    return value;
  return dun_operand(dun_scf_terminator(loop, DUN_SCF_WHILE_BEFORE), dun_value_index(value) + 1);
}

static bool find_counter(const DunOp *loop, const DunValue *value, Counter *counter) {
  enum { MOST_STEPS = 8 };
  *counter = (Counter){.promises = DUN_NO_SIGNED_WRAP | DUN_NO_UNSIGNED_WRAP};
  for (size_t i = 0; i < MOST_STEPS; i++) {
    value = seen_from_test(loop, value);
    const DunOp *op = dun_definer(value);
    if (!op) {
      counter->argument = value;
      return dun_value_block(value) == dun_body(loop, DUN_SCF_WHILE_BEFORE);
    }
    bool adds = dun_is(op, &dun_arith_addi);
    int64_t amount = 0;
    if (!adds && !dun_is(op, &dun_arith_subi))
      return false;
    size_t side = adds && dun_constant_int(seen_from_test(loop, dun_operand(op, 0)), &amount);
    if (!side && !dun_constant_int(seen_from_test(loop, dun_operand(op, 1)), &amount))
      return false;
    DunAttr promises = dun_property(op, DUN_ARITH_OVERFLOW);
    counter->promises &= promises ? (unsigned)dun_enum_value(promises) : 0;
    counter->offset += adds ? (uint64_t)amount : -(uint64_t)amount;
    value = dun_operand(op, side);
  }
  return false;
}

// Whether `counter predicate bound` must fail some time, as the counter moves by `step`. However
// it wraps round, it meets every value that is a multiple of its step's lowest bit away.
static bool must_fail(DunIntPredicate predicate, const DunValue *bound, Counter step) {
  uint32_t width = dun_width(dun_type_of(bound));
  uint64_t top = dun_low_bits(width), stride = step.offset & -step.offset & top;
  if (width > 64 || stride == 0)
    return false;
  if (step.promises || predicate == DUN_EQ) // to wrap round would be undefined
    return true;
  if (predicate == DUN_NE)
    return stride == 1;
  bool strict =
      predicate == DUN_SLT || predicate == DUN_SGT || predicate == DUN_ULT || predicate == DUN_UGT;
  int64_t limit = 0;
  if (!dun_constant_int(bound, &limit))
    return strict && stride == 1;
  bool is_signed = predicate < DUN_ULT;
  bool below =
      predicate == DUN_SLT || predicate == DUN_SLE || predicate == DUN_ULT || predicate == DUN_ULE;
  uint64_t place = ((uint64_t)limit + (is_signed ? top - top / 2 : 0)) & top;
  uint64_t beyond = below ? top - place : place; // how many values past the bound fail the test
  return beyond >= stride - strict;
}

static bool counts_toward(const DunOp *loop, const DunOp *test, size_t side) {
  const DunValue *bound = dun_operand(test, 1 - side);
  Counter tested, next;
  if ((dun_is_defined_inside(bound, loop) && !dun_constant_value(bound)) ||
      !find_counter(loop, dun_operand(test, side), &tested))
    return false;
  const DunOp *yield = dun_scf_yield_of(loop, DUN_SCF_WHILE_AFTER);
  if (!yield || !find_counter(loop, dun_operand(yield, dun_value_index(tested.argument)), &next) ||
      next.argument != tested.argument)
    return false;
  DunIntPredicate predicate =
      (DunIntPredicate)dun_enum_value(dun_property(test, DUN_ARITH_PREDICATE));
  return must_fail(side ? dun_swapped_predicate(predicate) : predicate, bound, next);
}

// A conjunction fails when either side does.
static bool flag_must_fail(const DunOp *loop, const DunValue *flag, unsigned depth) {
  int64_t known = 0;
  if (dun_constant_int(flag, &known))
    return known == 0;
  const DunOp *op = dun_definer(flag);
  if (dun_is(op, &dun_arith_andi))
    return depth > 0 && (flag_must_fail(loop, dun_operand(op, 0), depth - 1) ||
                         flag_must_fail(loop, dun_operand(op, 1), depth - 1));
  return dun_is(op, &dun_arith_cmpi) && (counts_toward(loop, op, 0) || counts_toward(loop, op, 1));
}

bool dun_scf_while_ends(const DunOp *op) {
  const DunOp *condition = dun_scf_terminator(op, DUN_SCF_WHILE_BEFORE);
  return dun_is(condition, &dun_scf_condition) &&
         flag_must_fail(op, dun_operand(condition, DUN_SCF_CONDITION_FLAG), 2) &&
         !dun_scf_is_targeted_by(op, &dun_scf_continue);
}
