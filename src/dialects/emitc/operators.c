// C's prefix and infix operators, casts, and `?:`.
#include "dialects/emitc/constraints.h"
#include "dunlin/text/printer.h"

static const DunGroup one_value[] = {{"operand", &dun_emitc_any_value}, {NULL}};
static const DunGroup two_values[] = {
    {"lhs", &dun_emitc_any_value}, {"rhs", &dun_emitc_any_value}, {NULL}};
static const DunGroup two_numbers[] = {
    {"lhs", &dun_emitc_arithmetic}, {"rhs", &dun_emitc_arithmetic}, {NULL}};
static const DunGroup any_result[] = {{"result", &dun_emitc_any_value}, {NULL}};
static const DunGroup number_result[] = {{"result", &dun_emitc_arithmetic}, {NULL}};
static const DunGroup bool_result[] = {{"result", &dun_i1}, {NULL}};

static const char prefix_syntax[] = " $operand$attrs : $signature(operands, results)";
static const char infix_syntax[] = " $lhs, $rhs$attrs : $signature(operands, results)";
static const char logical_syntax[] = " $lhs, $rhs$attrs : $type(lhs), $type(rhs)";

// ---- Arithmetic ----

static bool is_offset(DunType type) { return dun_is_integer(type) || dun_emitc_is_opaque(type); }

static bool verify_add(const DunOp *op) {
  for (size_t i = 0; i < 2; i++)
    if (dun_emitc_is_pointer(dun_operand_type(op, i)) && !is_offset(dun_operand_type(op, 1 - i)))
      return dun_op_error(op, "can add only an integer or an opaque value to a pointer, not %s",
                          dun_spell(dun_operand_type(op, 1 - i)));
  return true;
}

static bool verify_sub(const DunOp *op) {
  DunType right = dun_operand_type(op, 1), result = dun_result_type(op, 0);
  if (!dun_emitc_is_pointer(dun_operand_type(op, 0)))
    return !dun_emitc_is_pointer(right) ||
           dun_op_error(op, "can subtract a pointer only from another");
  if (!dun_emitc_is_pointer(right))
    return is_offset(right) ||
           dun_op_error(op, "cannot subtract %s from a pointer", dun_spell(right));
  return is_offset(result) || result->def == &dun_emitc_ptrdiff_t_type ||
         dun_op_error(op, "needs an integer, ptrdiff_t or opaque result for two pointers");
}

const DunOpDef dun_emitc_add = {
    .name = "emitc.add",
    .summary = "Adds: `a + b`",
    .operands = two_values,
    .results = any_result,
    .syntax = infix_syntax,
    .verify = verify_add,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_SUM, "+")),
};

const DunOpDef dun_emitc_sub = {
    .name = "emitc.sub",
    .summary = "Subtracts: `a - b`",
    .operands = two_values,
    .results = any_result,
    .syntax = infix_syntax,
    .verify = verify_sub,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_SUM, "-")),
};

const DunOpDef dun_emitc_mul = {
    .name = "emitc.mul",
    .summary = "Multiplies: `a * b`",
    .operands = two_numbers,
    .results = number_result,
    .syntax = infix_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_PRODUCT, "*")),
};

const DunOpDef dun_emitc_div = {
    .name = "emitc.div",
    .summary = "Divides: `a / b`",
    .operands = two_numbers,
    .results = number_result,
    .syntax = infix_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_PRODUCT, "/")),
};

const DunOpDef dun_emitc_rem = {
    .name = "emitc.rem",
    .summary = "Takes the remainder: `a % b`",
    .operands = DUN_GROUPS({"lhs", &dun_emitc_integral}, {"rhs", &dun_emitc_integral}),
    .results = DUN_GROUPS({"result", &dun_emitc_integral}),
    .syntax = infix_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_PRODUCT, "%")),
};

const DunOpDef dun_emitc_unary_minus = {
    .name = "emitc.unary_minus",
    .summary = "Negates: `-a`",
    .operands = one_value,
    .results = any_result,
    .syntax = prefix_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_PREFIX, "-")),
};

const DunOpDef dun_emitc_unary_plus = {
    .name = "emitc.unary_plus",
    .summary = "Promotes: `+a`",
    .operands = one_value,
    .results = any_result,
    .syntax = prefix_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_PREFIX, "+")),
};

// ---- Bits ----

const DunOpDef dun_emitc_bitwise_and = {
    .name = "emitc.bitwise_and",
    .summary = "Keeps the bits that both have: `a & b`",
    .operands = two_values,
    .results = any_result,
    .syntax = infix_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_BIT_AND, "&")),
};

const DunOpDef dun_emitc_bitwise_or = {
    .name = "emitc.bitwise_or",
    .summary = "Keeps the bits that either has: `a | b`",
    .operands = two_values,
    .results = any_result,
    .syntax = infix_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_BIT_OR, "|")),
};

const DunOpDef dun_emitc_bitwise_xor = {
    .name = "emitc.bitwise_xor",
    .summary = "Keeps the bits that differ: `a ^ b`",
    .operands = two_values,
    .results = any_result,
    .syntax = infix_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_BIT_XOR, "^")),
};

const DunOpDef dun_emitc_bitwise_left_shift = {
    .name = "emitc.bitwise_left_shift",
    .summary = "Shifts left: `a << b`",
    .operands = two_values,
    .results = any_result,
    .syntax = infix_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_SHIFT, "<<")),
};

const DunOpDef dun_emitc_bitwise_right_shift = {
    .name = "emitc.bitwise_right_shift",
    .summary = "Shifts right: `a >> b`",
    .operands = two_values,
    .results = any_result,
    .syntax = infix_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_SHIFT, ">>")),
};

const DunOpDef dun_emitc_bitwise_not = {
    .name = "emitc.bitwise_not",
    .summary = "Flips every bit: `~a`",
    .operands = one_value,
    .results = any_result,
    .syntax = prefix_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_PREFIX, "~")),
};

// ---- Truth ----

const DunOpDef dun_emitc_logical_and = {
    .name = "emitc.logical_and",
    .summary = "Says whether both hold: `a && b`",
    .operands = two_values,
    .results = bool_result,
    .syntax = logical_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_AND, "&&")),
};

const DunOpDef dun_emitc_logical_or = {
    .name = "emitc.logical_or",
    .summary = "Says whether either holds: `a || b`",
    .operands = two_values,
    .results = bool_result,
    .syntax = logical_syntax,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_OR, "||")),
};

const DunOpDef dun_emitc_logical_not = {
    .name = "emitc.logical_not",
    .summary = "Says whether it fails: `!a`",
    .operands = one_value,
    .results = bool_result,
    .syntax = " $operand$attrs : $type(operand)",
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_PREFIX, "!")),
};

static const DunEnum predicates = {DUN_CASES({"eq", DUN_C_EQ}, {"ne", DUN_C_NE}, {"lt", DUN_C_LT},
                                             {"le", DUN_C_LE}, {"gt", DUN_C_GT}, {"ge", DUN_C_GE},
                                             {"three_way", DUN_C_COMPARE})};
static const DunConstraint predicate = {"a comparison", .type = dun_i64_type,
                                        .enumeration = &predicates};

static const DunCExpression comparisons[] = {
    [DUN_C_EQ] = {DUN_C_EQUALITY, "=="},        [DUN_C_NE] = {DUN_C_EQUALITY, "!="},
    [DUN_C_LT] = {DUN_C_RELATION, "<"},         [DUN_C_LE] = {DUN_C_RELATION, "<="},
    [DUN_C_GT] = {DUN_C_RELATION, ">"},         [DUN_C_GE] = {DUN_C_RELATION, ">="},
    [DUN_C_COMPARE] = {DUN_C_THREE_WAY, "<=>"},
};

const DunOpDef dun_emitc_cmp = {
    .name = "emitc.cmp",
    .summary = "Compares: `a < b` and its kin",
    .operands = two_values,
    .results = any_result,
    .properties = DUN_PROPERTIES({"predicate", &predicate}),
    .syntax = " $predicate, $lhs, $rhs$attrs : $signature(operands, results)",
    .interfaces = DUN_IMPLEMENTS({&dun_emitc_expression_interface, comparisons}),
};

const DunCExpression *dun_emitc_as_expression(const DunOp *op) {
  if (dun_is(op, &dun_emitc_cmp))
    return &comparisons[dun_enum_value(dun_property(op, 0))];
  return dun_op_methods(op, &dun_emitc_expression_interface);
}

const DunOpDef dun_emitc_conditional = {
    .name = "emitc.conditional",
    .summary = "Chooses: `c ? a : b`",
    .operands = DUN_GROUPS({"condition", &dun_i1}, {"true_value", .from = "result"},
                           {"false_value", .from = "result"}),
    .results = any_result,
    .syntax = " $condition, $true_value, $false_value$attrs : $type(result)",
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_CONDITIONAL)),
};

// ---- Casts ----

static bool is_castable(DunType type) {
  return dun_emitc_is_fundamental(type) || dun_emitc_is_opaque(type);
}

static bool decays(DunType array, DunType pointer) {
  return dun_emitc_is_array(array) && dun_rank(array) == 1 && dun_shape(array).items[0] > 0 &&
         dun_emitc_is_pointer(pointer) && dun_child(pointer, 0) == dun_element_type(array);
}

static bool verify_cast(const DunOp *op) {
  DunType from = dun_operand_type(op, 0), to = dun_result_type(op, 0);
  return (is_castable(from) && is_castable(to)) || decays(from, to) ||
         dun_op_error(op, "cannot cast %s to %s", dun_spell(from), dun_spell(to));
}

const DunOpDef dun_emitc_cast = {
    .name = "emitc.cast",
    .summary = "Converts: `(type)a`",
    .operands = DUN_GROUPS({"source", &dun_emitc_any_value}),
    .results = DUN_GROUPS({"dest", &dun_emitc_any_value}),
    .syntax = " $source$attrs : $type(source) to $type(dest)",
    .verify = verify_cast,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_PREFIX)),
};
