// index.casts and index.castu.
#include "dialects/index/common.h"

#include "dunlin/text/printer.h"

static bool is_integer_or_index(DunType type) { return dun_is_integer(type) || dun_is_index(type); }
static const DunConstraint integer_or_index = {"an integer or an index", is_integer_or_index};

static bool verify_cast(const DunOp *op) {
  DunType in = dun_operand_type(op, 0), out = dun_result_type(op, 0);
  return dun_is_index(in) != dun_is_index(out) ||
         dun_op_error(op, "needs an index on just one side, but goes from '%s' to '%s'",
                      dun_spell(in), dun_spell(out));
}

// The dialect has constants only of index and i1, and the target's width matters to neither.
static DunFold fold_cast(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  DunType type = dun_result_type(op, 0);
  if (!dun_is_index(type) && !dun_is_int(type, 1))
    return DUN_NOT_FOLDED;
  return dun_fold_numbers(op, constants, results, NULL);
}

static const DunGroup input[] = {{"input", &integer_or_index}, {NULL}};
static const DunGroup output[] = {{"output", &integer_or_index}, {NULL}};

#define CAST_OP                                                                                    \
  .operands = input, .results = output, .traits = DUN_PURE,                                        \
  .syntax = " $input$attrs : $type(input) to $type(output)", .verify = verify_cast,                \
  .fold = fold_cast

const DunOpDef dun_index_casts = {
    .name = "index.casts",
    .summary = "Converts between an index and an integer, as signed",
    CAST_OP,
    .interfaces = DUN_COMPUTES(dun_int_cast_signed, NULL),
};

const DunOpDef dun_index_castu = {
    .name = "index.castu",
    .summary = "Converts between an index and an integer, as unsigned",
    CAST_OP,
    .interfaces = DUN_COMPUTES(dun_int_cast_unsigned, NULL),
};
