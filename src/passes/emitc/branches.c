// Converting cf, whose plain branches the C printer takes as they are, and ub.unreachable.
#include "dunlin/dialects/cf.h"
#include "dunlin/dialects/ub.h"
#include "passes/emitc/lowering.h"

// C wants even a dead end to end as its neighbours do.
static void convert_unreachable(DunConversion *conversion, DunOp *op) {
  dun_gen_call(conversion, "dunlin_fail", NULL,
               DUN_VALUES(dun_gen_string(conversion, dun_text("reached ub.unreachable"))));
  const DunOp *parent = dun_parent(op);
  if (!dun_is(parent, &dun_emitc_func)) {
    DUN_BUILD(&conversion->rewriter, &dun_emitc_yield, .region_count = 0);
    return;
  }
  DunTerms results = dun_results_of(dun_property(parent, DUN_FUNCTION_TYPE));
  DunValue *zero = results.count ? dun_gen_zero(conversion, results.items[0]) : NULL;
  DUN_BUILD(&conversion->rewriter, &dun_emitc_return, .operands = dun_values(&zero, results.count));
}

static const char *unreachable_obstacle(DunConversion *conversion, const DunOp *op) {
  const DunOp *owner = conversion->owner;
  if (dun_lowering(conversion)->options->dialect_count)
    return "it is converted only along with all else";
  return dun_is(owner, &dun_emitc_func) || dun_is(owner, &dun_emitc_block) ||
                 dun_is_being_converted(conversion, owner)
             ? NULL
             : "the op that holds it stays";
}

static const char *switch_obstacle(DunConversion *conversion, const DunOp *op) {
  return dun_width(dun_operand_type(op, 0)) > 64 ? "C cannot switch on more than 64 bits" : NULL;
}

static void convert_switch(DunConversion *conversion, DunOp *op) {
  DunValue *flag = dun_gen_signed(conversion, dun_converted_one(conversion, dun_operand(op, 0)),
                                  dun_width(dun_operand_type(op, 0)));
  DunOp *copy = dun_clone(&conversion->rewriter, op, NULL);
  dun_set_operand(&conversion->rewriter, copy, 0, flag);
  DunAttr cases = dun_property(op, DUN_CF_SWITCH_VALUES);
  if (!cases)
    return;
  DunBuffer bytes = {0};
  for (size_t i = 0; i + 1 < dun_successor_count(op); i++) {
    DunWord word = (DunWord)dun_int_value(dun_dense_element(cases, i));
    DUN_RESERVE(&bytes, sizeof word);
    dun_pack(bytes.items + bytes.count, &word, dun_width(dun_type_of(flag)));
    bytes.count += dun_packed_size(dun_type_of(flag));
  }
  DunType type = dun_with_element(dun_attr_type(cases), dun_type_of(flag));
  dun_op_set_property(copy, DUN_CF_SWITCH_VALUES, dun_dense_attr(type, bytes.items, bytes.count));
  dun_free(bytes.items);
}

static void convert_assert(DunConversion *conversion, DunOp *op) {
  enum { LONGEST = 1000 };
  DunText message = dun_string_value(dun_property(op, DUN_CF_ASSERT_MESSAGE));
  message.size = DUN_MIN(message.size, LONGEST);
  dun_gen_if(conversion,
             dun_gen_not(conversion, dun_converted_one(conversion, dun_operand(op, 0))));
  dun_gen_call(conversion, "dunlin_fail", NULL, DUN_VALUES(dun_gen_string(conversion, message)));
}

const DunEmitCRule dun_branch_rules[] = {
    {&dun_ub_unreachable, {convert_unreachable, unreachable_obstacle}},
    {&dun_cf_switch, {convert_switch, switch_obstacle}},
    {&dun_cf_assert, {convert_assert}},
    {NULL},
};
