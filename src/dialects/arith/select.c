// arith.select.
#include "dialects/arith/common.h"

#include "dunlin/ir/meaning.h"
#include "dunlin/text/syntax.h"

enum { CONDITION, IF_TRUE, IF_FALSE };

// ---- Syntax and checks ----

// types ::= (condition-type `,`)? result-type
static bool parse_types(DunParser *parser) {
  DunType condition = dun_bool_type(dun_parser_context(parser)), type = dun_parse_type(parser);
  if (type && dun_accept(parser, ",")) {
    condition = type;
    type = dun_parse_type(parser);
  }
  if (!type)
    return false;
  dun_add_operand_type(parser, CONDITION, condition);
  dun_add_operand_type(parser, IF_TRUE, type);
  return true;
}

static void print_types(DunPrinter *printer, const DunOp *op) {
  if (dun_is_shaped(dun_operand_type(op, CONDITION))) {
    dun_print_type(printer, dun_operand_type(op, CONDITION));
    dun_print(printer, ", ");
  }
  dun_print_type(printer, result_type(op));
}

static bool verify_select(const DunOp *op) {
  DunType condition = dun_operand_type(op, CONDITION), type = result_type(op);
  if (!dun_is_shaped(condition) || condition == dun_derive_bool(type))
    return true;
  return dun_op_error(op, "needs a condition that is 'i1', or has the shape of '%s', but has '%s'",
                      dun_spell(type), dun_spell(condition));
}

// ---- Folds ----

// The operand that the op is sure to give, or that may stand for what it gives; else NULL.
static DunValue *choice(const DunOp *op, const DunAttr *constants) {
  DunValue *if_true = dun_operand(op, IF_TRUE), *if_false = dun_operand(op, IF_FALSE);
  if (if_true == if_false || dun_is_one(constants[CONDITION]))
    return if_true;
  if (dun_is_zero(constants[CONDITION]) || dun_is_poison(constants[IF_TRUE]))
    return if_false;
  if (dun_is_poison(constants[IF_FALSE]))
    return if_true;
  if (dun_is_int(result_type(op), 1) && dun_is_one(constants[IF_TRUE]) &&
      dun_is_zero(constants[IF_FALSE]))
    return dun_operand(op, CONDITION);
  // Between two values that are equal, the choice does not matter.
  DunOp *cmpi = dun_look_through(dun_operand(op, CONDITION), &dun_arith_cmpi);
  if (other_operand(cmpi, if_true) != if_false)
    return NULL;
  DunIntPredicate predicate = dun_arith_first_enum(cmpi);
  return predicate == DUN_EQ ? if_false : predicate == DUN_NE ? if_true : NULL;
}

static DunAttr choose_elements(DunType type, const DunAttr *constants) {
  for (size_t i = CONDITION; i <= IF_FALSE; i++)
    if (!dun_has_kind(constants[i], DUN_ATTR_DENSE))
      return NULL;
  DunBuffer data = {0};
  size_t size = dun_packed_size(dun_element_type(type)), count = (size_t)dun_element_count(type);
  for (size_t i = 0; i < count; i++) {
    bool chosen = *(const char *)dun_dense_data(constants[CONDITION], i);
    dun_put_bytes(&data, dun_dense_data(constants[chosen ? IF_TRUE : IF_FALSE], i), size);
  }
  DunAttr elements = dun_dense_attr(type, data.items, data.count);
  dun_free(data.items);
  return elements;
}

static DunFold fold_select(DunOp *op, const DunAttr *constants, DunFolded *results,
                           bool may_change) {
  DunValue *chosen = choice(op, constants);
  if (chosen)
    return dun_fold_to_value(results, chosen);
  return dun_fold_to_constant(results, choose_elements(result_type(op), constants));
}

// ---- Patterns ----

static bool skip_repeated_condition(DunRewriter *rewriter, DunOp *op) {
  DunValue *operands[] = {lhs(op), dun_operand(op, IF_TRUE), dun_operand(op, IF_FALSE)};
  for (size_t side = IF_FALSE; side >= IF_TRUE; side--) {
    DunOp *inner = dun_look_through(operands[side], &dun_arith_select);
    if (inner && dun_operand(inner, CONDITION) == operands[CONDITION]) {
      operands[side] = dun_operand(inner, side);
      return replace(rewriter, op,
                     dun_build_select(rewriter, operands[0], operands[1], operands[2]));
    }
  }
  return false;
}

static bool drop_negation(DunRewriter *rewriter, DunOp *op) {
  DunValue *opposite = dun_arith_complemented(dun_operand(op, CONDITION));
  return opposite && !dun_is_shaped(dun_type_of(opposite)) &&
         replace(rewriter, op,
                 dun_build_select(rewriter, opposite, dun_operand(op, IF_FALSE),
                                  dun_operand(op, IF_TRUE)));
}

static bool use_condition(DunRewriter *rewriter, DunOp *op) {
  if (!dun_is_signless(result_type(op)))
    return false;
  DunAttr if_true = dun_constant_value(dun_operand(op, IF_TRUE));
  DunAttr if_false = dun_constant_value(dun_operand(op, IF_FALSE));
  DunValue *bit = dun_operand(op, CONDITION);
  if (dun_is_zero(if_true) && dun_is_one(if_false))
    bit = dun_build_binary(rewriter, &dun_arith_xori, bit, dun_build_bool(rewriter, true));
  else if (!dun_is_one(if_true) || !dun_is_zero(if_false))
    return false;
  return replace(rewriter, op, dun_build_int_cast(rewriter, bit, result_type(op), false));
}

const DunOpDef dun_arith_select = {
    .name = "arith.select",
    .summary = "One of two values, or of each two elements, as a condition says",
    .operands = DUN_GROUPS({"condition", &dun_bool_like}, {"true_value"},
                           {"false_value", .from = "true_value"}),
    .results = DUN_GROUPS({"result", .from = "true_value"}),
    .traits = PURE_ELEMENTWISE,
    .syntax = " $condition, $true_value, $false_value$attrs : $custom(types)",
    .custom = DUN_CUSTOM({"types", parse_types, print_types}),
    .verify = verify_select,
    .fold = fold_select,
    .patterns =
        DUN_PATTERNS({"arith-select-repeated-condition",
                      "Skips an inner select on the same condition", skip_repeated_condition},
                     {"arith-select-negated-condition", "Swaps the values and drops the negation",
                      drop_negation},
                     {"arith-select-zero-or-one",
                      "A choice of 0 or 1 becomes the condition, as a number", use_condition}),
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.selects = true}}),
};
