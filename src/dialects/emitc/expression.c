// Constants, literals, and emitc.expression, which gathers operators into one C expression.
#include "dialects/emitc/constraints.h"
#include "dunlin/rewrite/arithmetic.h"
#include "dunlin/text/syntax.h"

const DunInterface dun_emitc_expression_interface = {"C expression"};

bool dun_emitc_has_side_effects(const DunOp *op) {
  if (dun_is(op, &dun_emitc_expression)) {
    DUN_EACH_OP (inner, dun_body(op, 0))
      if (dun_next_op(inner) && dun_emitc_has_side_effects(inner))
        return true;
    return false;
  }
  if (dun_is(op, &dun_emitc_apply))
    return dun_text_is(dun_string_value(dun_property(op, 0)), "*");
  if (dun_is(op, &dun_emitc_constant))
    return !dun_emitc_is_fundamental(dun_result_type(op, 0));
  const DunCExpression *expression = dun_emitc_as_expression(op);
  if (dun_emitc_hint(op, DUN_EMITC_PURE))
    return false;
  if (expression->precedence == DUN_C_POSTFIX) // a load or a call
    return true;
  for (size_t i = 0; expression->token && i < dun_operand_count(op); i++)
    if (!dun_emitc_is_fundamental(dun_operand_type(op, i)))
      return true; // the operator may be overloaded
  return false;
}

// ---- emitc.constant and emitc.literal ----

bool dun_emitc_verify_initializer(const DunOp *op) {
  DunAttr value = dun_property(op, 0);
  if (value->def == &dun_emitc_opaque_attr)
    return true;
  if (value->kind == DUN_ATTR_STRING)
    return dun_op_error(op, "takes C text as #emitc.opaque, not as a string");
  DunType type = dun_result_type(op, 0), given = dun_attr_type(value);
  if (dun_emitc_is_lvalue(type))
    type = dun_child(type, 0);
  return given == type || (dun_emitc_is_size(type) && dun_has_kind(given, DUN_TYPE_INDEX)) ||
         dun_op_error(op, "needs a value of type %s, not %s", dun_spell(type), dun_spell(value));
}

static bool verify_text(const DunOp *op) {
  return dun_property(op, 0)->size || dun_op_error(op, "needs a value that is not empty");
}

static bool verify_constant(const DunOp *op) {
  return dun_property(op, 0)->def == &dun_emitc_opaque_attr ? verify_text(op)
                                                            : dun_emitc_verify_initializer(op);
}

const DunOpDef dun_emitc_constant = {
    .name = "emitc.constant",
    .summary = "Gives a number, or the value of some C text",
    .results = DUN_GROUPS({"result", &dun_emitc_any_value}),
    .properties = DUN_PROPERTIES({"value", &dun_emitc_initializer}),
    .traits = DUN_CONSTANT,
    .verify = verify_constant,
    .fold = dun_fold_to_first_property,
    .interfaces = DUN_IMPLEMENTS(DUN_C_EXPRESSION(DUN_C_PRIMARY)),
};

const DunOpDef dun_emitc_literal = {
    .name = "emitc.literal",
    .summary = "Stands for C text, which is written at each use",
    .results = DUN_GROUPS({"result", &dun_emitc_any_value}),
    .properties = DUN_PROPERTIES({"value", &dun_string_property}),
    .traits = DUN_PURE,
    .syntax = " $value$attrs : $type(result)",
    .verify = verify_text,
};

// ---- emitc.expression ----

// The block's arguments take the operands' names. One whose name is taken gets a name that no text
// can spell.
static bool parse_body(DunParser *parser, const DunOperandNames *operands, DunTerms types) {
  DunContext *context = dun_parser_context(parser);
  DunArgumentNames arguments = {0};
  DunMap seen = {0};
  DunBuffer key = {0};
  for (size_t i = 0; i < operands->count; i++) {
    DunArgumentName argument = {operands->items[i], types.items[i], .loc = dun_parser_loc(parser)};
    key.count = 0;
    dun_put_format(&key, "%.*s#%u", DUN_TEXT_ARGS(argument.name.name), argument.name.number);
    if (!dun_map_add(&seen, dun_string_attr(context, dun_buffer_text(&key)))) {
      dun_put_format(&key, " %zu", i);
      argument.name.name = dun_string_value(dun_string_attr(context, dun_buffer_text(&key)));
      argument.name.number = 0;
    }
    DUN_PUSH(&arguments, argument);
    dun_add_operand(parser, 0, operands->items[i]);
    dun_add_operand_type(parser, 0, types.items[i]);
  }
  bool parsed = dun_parse_region(parser, arguments.items, arguments.count, true);
  dun_free(arguments.items);
  dun_free(key.items);
  dun_map_free(&seen);
  return parsed;
}

static bool parse_after_operands(DunParser *parser, const DunOperandNames *operands) {
  DunContext *context = dun_parser_context(parser);
  if (dun_accept(parser, "noinline"))
    dun_give_property(parser, DUN_EMITC_DO_NOT_INLINE, dun_unit_attr(context));
  if (!dun_expect(parser, ":"))
    return false;
  DunLoc loc = dun_parser_loc(parser);
  DunType type = dun_parse_type(parser);
  if (!type)
    return false;
  if (type->kind != DUN_TYPE_FUNCTION || dun_inputs_of(type).count != operands->count ||
      dun_results_of(type).count != 1)
    return dun_error(context, loc, "expected a function type with %zu inputs and one result",
                     operands->count);
  dun_add_result(parser, 0, dun_results_of(type).items[0]);
  return parse_body(parser, operands, dun_inputs_of(type));
}

static bool parse_name(DunParser *parser, void *data) {
  DunOperandNames *names = data;
  DunOperandName name;
  if (!dun_parse_operand_name(parser, &name))
    return false;
  DUN_PUSH(names, name);
  return true;
}

// %a, %b noinline : (i32, i32) -> i32 { ... }
static bool parse_expression(DunParser *parser) {
  DunOperandNames operands = {0};
  bool parsed =
      (!dun_at(parser, "%") || dun_parse_list(parser, NULL, NULL, parse_name, &operands)) &&
      parse_after_operands(parser, &operands);
  dun_free(operands.items);
  return parsed;
}

// The syntax has no place for attributes. The block's arguments take the operands' names and types,
// and `%a#1` is no name for one.
static bool can_print(const DunOp *op) {
  const DunBlock *body = dun_body(op, 0);
  if (dun_discardable_attrs(op) || dun_argument_count(body) != dun_operand_count(op))
    return false;
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    const DunOp *definer = dun_definer(dun_operand(op, i));
    if ((definer && dun_result_count(definer) > 1) ||
        dun_type_of(dun_argument(body, i)) != dun_operand_type(op, i))
      return false;
  }
  return true;
}

static void print_expression(DunPrinter *printer, const DunOp *op) {
  dun_print(printer, " ");
  dun_print_operands(printer, op, dun_all_operands(op));
  dun_print(printer, " : ");
  dun_print_signature(printer, op, dun_all_operands(op));
  dun_print(printer, " ");
  dun_print_region(printer, dun_region(op, 0), DUN_HIDE_ARGUMENTS | DUN_SHADOW_OPERANDS);
}

// Printing copies an op for each way from the root to it, so one with effects may have only one.
static bool verify_evaluated_once(const DunOp *op) {
  DunMap repeated = {0};
  DunOpVector waiting = {0};
  DUN_EACH_OP (inner, dun_body(op, 0))
    if (dun_next_op(inner) && !dun_has_one_use(dun_result(inner, 0)))
      DUN_PUSH(&waiting, inner);
  bool valid = true;
  while (valid && waiting.count) {
    const DunOp *inner = DUN_POP(&waiting);
    if (!inner || dun_parent(inner) != op || !dun_map_add(&repeated, inner))
      continue;
    if (dun_emitc_has_side_effects(inner))
      valid = dun_op_error(op, "would repeat the side effects of its '%s'", dun_op_name(inner));
    for (size_t i = 0; i < dun_operand_count(inner); i++)
      DUN_PUSH(&waiting, dun_definer(dun_operand(inner, i)));
  }
  dun_free(waiting.items);
  dun_map_free(&repeated);
  return valid;
}

static bool verify_expression(const DunOp *op) {
  const DunOp *yield = dun_last_op(dun_body(op, 0));
  if (!dun_is(yield, &dun_emitc_yield) || dun_operand_count(yield) != 1)
    return dun_op_error(op, "must end by yielding a value");
  const DunOp *root = dun_definer(dun_operand(yield, 0));
  if (!root || dun_parent(root) != op)
    return dun_op_error(op, "must yield the result of one of its own ops");
  if (dun_operand_type(yield, 0) != dun_result_type(op, 0))
    return dun_op_error(op, "yields %s for a result of type %s",
                        dun_spell(dun_operand_type(yield, 0)), dun_spell(dun_result_type(op, 0)));
  for (const DunOp *inner = dun_first_op(dun_body(op, 0)); inner != yield;
       inner = dun_next_op(inner)) {
    if (!dun_emitc_as_expression(inner))
      return dun_op_error(op, "cannot hold '%s', which is no C operator", dun_op_name(inner));
    if (dun_result_count(inner) != 1 || !dun_is_used(dun_result(inner, 0)))
      return dun_op_error(op, "needs its '%s' to have one result, and use it", dun_op_name(inner));
  }
  return verify_evaluated_once(op);
}

const DunOpDef dun_emitc_expression = {
    .name = "emitc.expression",
    .summary = "Gathers operators into one C expression",
    .operands = DUN_GROUPS({"defs", &dun_emitc_value_or_lvalue, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", &dun_emitc_any_value}),
    .properties = DUN_PROPERTIES({"do_not_inline", &dun_unit_property, DUN_OPTIONAL}),
    .regions =
        DUN_REGIONS({"region", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &dun_emitc_yield}),
    .traits = DUN_ISOLATED,
    .parse = parse_expression,
    .print = print_expression,
    .default_dialect = "emitc",
    .verify_regions = verify_expression,
    .interfaces =
        DUN_IMPLEMENTS({&dun_partial_syntax_interface, &(const DunPartialSyntax){can_print}}),
};
