// Functions of integers.
#include "dunlin/dialects/math.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/rewrite/arithmetic.h"

static const DunGroup operand[] = {{"operand", &dun_integer_or_index_like}, {NULL}};
static const DunGroup result[] = {{"result", .from = "operand"}, {NULL}};

#define UNARY_OP                                                                                   \
  .operands = operand, .results = result, .traits = DUN_PURE | DUN_ELEMENTWISE,                    \
  .syntax = " $operand$attrs : $type(operand)", .fold = dun_fold_arithmetic

const DunOpDef dun_math_absi = {
    .name = "math.absi",
    .summary = "The magnitude of a signed integer",
    UNARY_OP,
    .interfaces = DUN_COMPUTES(dun_int_abs, NULL),
};

const DunOpDef dun_math_ctlz = {
    .name = "math.ctlz",
    .summary = "How many zeros stand above the highest one",
    UNARY_OP,
    .interfaces = DUN_COMPUTES(dun_int_leading_zeros, NULL),
};

const DunOpDef dun_math_cttz = {
    .name = "math.cttz",
    .summary = "How many zeros stand below the lowest one",
    UNARY_OP,
    .interfaces = DUN_COMPUTES(dun_int_trailing_zeros, NULL),
};

const DunOpDef dun_math_ctpop = {
    .name = "math.ctpop",
    .summary = "How many bits are ones",
    UNARY_OP,
    .interfaces = DUN_COMPUTES(dun_int_population, NULL),
};

static bool is_not_negative(const DunWord *number, DunType type) {
  return !dun_int_is_negative(number, dun_width(type));
}

static bool is_not_zero(const DunWord *number, DunType type) {
  return !dun_int_is_zero(number, dun_width(type));
}

// A negative power of zero divides by zero.
static unsigned refine_power(const DunOp *op, unsigned declared) {
  bool safe = dun_all_numbers(dun_constant_value(dun_operand(op, 0)), is_not_zero) ||
              dun_all_numbers(dun_constant_value(dun_operand(op, 1)), is_not_negative);
  return safe ? 0 : declared;
}

const DunOpDef dun_math_ipowi = {
    .name = "math.ipowi",
    .summary = "Raises a signed integer to a signed power",
    .operands = DUN_GROUPS({"lhs", &dun_integer_or_index_like}, {"rhs", .from = "lhs"}),
    .results = DUN_GROUPS({"result", .from = "lhs"}),
    .traits = DUN_ELEMENTWISE,
    .effects = DUN_MAY_TRAP,
    .refine_effects = refine_power,
    .syntax = " $lhs, $rhs$attrs : $type(lhs)",
    .fold = dun_fold_arithmetic,
    .interfaces = DUN_COMPUTES(dun_int_pow, NULL),
};
