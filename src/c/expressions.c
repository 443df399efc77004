// Writing values: names, and the expressions that stand in their place.
#include "c/emitter.h"

enum {
  DEEPEST = 1000,    // operators inside one another
  LONGEST = 1 << 20, // operators in one expression, where each use of a shared one counts
};

// ---- What is inline ----

static bool only_calls_functions(const DunOp *expression) {
  DUN_EACH_OP (op, dun_body(expression, 0))
    if (dun_next_op(op) && !dun_is(op, &dun_emitc_call) && dun_emitc_has_side_effects(op))
      return false;
  return true;
}

// Upstream takes an emitc.call to have no effects, and moves it anywhere. Here it passes only ops
// that do nothing, and goes only where it is evaluated once.
static bool call_can_reach(const DunOp *expression, const DunOp *user) {
  const DunOp *op = dun_next_op(expression);
  while (op && op != user && (dun_is_designator(op) || dun_is(op, &dun_emitc_variable)))
    op = dun_next_op(op);
  return op && op == user && !dun_is(user, &dun_emitc_for) && !dun_successor_count(user);
}

// Upstream's rule for an emitc.expression with one use.
static bool upstream_inlines(const DunOp *expression) {
  const DunValue *result = dun_result(expression, 0);
  if (dun_property(expression, DUN_EMITC_DO_NOT_INLINE) || !dun_has_one_use(result))
    return false;
  const DunOp *user = dun_user(dun_first_use(result));
  if (dun_is_designator(user) || dun_is(user, &dun_emitc_expression) ||
      dun_emitc_as_expression(user))
    return false;
  if (!dun_emitc_has_side_effects(expression))
    return true;
  if (only_calls_functions(expression))
    return call_can_reach(expression, user);
  if (dun_next_op(expression) != user)
    return false;
  return dun_is(user, &dun_emitc_if) || dun_is(user, &dun_emitc_switch) ||
         dun_is(user, &dun_emitc_return) ||
         (dun_is(user, &dun_emitc_assign) &&
          dun_defined_by(dun_operand(user, DUN_EMITC_ASSIGN_TARGET), &dun_emitc_variable));
}

bool dun_c_is_inline(const DunEmitter *emitter, const DunOp *op) {
  if (dun_result_count(op) != 1)
    return false;
  if (!emitter->upstream) {
    const DunStep *step = dun_step_of(&emitter->folding, op);
    if (step)
      return step->folded;
  }
  return dun_is_designator(op) || dun_is(dun_parent(op), &dun_emitc_expression) ||
         (dun_is(op, &dun_emitc_expression) && upstream_inlines(op));
}

static const DunValue *yielded_by(const DunOp *expression) {
  return dun_operand(dun_last_op(dun_body(expression, 0)), 0);
}

const DunOp *dun_c_inline_definer(const DunEmitter *emitter, const DunValue **value) {
  const DunOp *op = dun_definer(*value);
  if (!op) {
    const DunOp *holder = dun_block_op(dun_value_block(*value));
    if (!dun_is(holder, &dun_emitc_expression) ||
        dun_value_index(*value) >= dun_operand_count(holder))
      return NULL;
    *value = dun_operand(holder, dun_value_index(*value));
    return dun_c_inline_definer(emitter, value);
  }
  if (!dun_c_is_inline(emitter, op))
    return NULL;
  return dun_is(op, &dun_emitc_expression) ? dun_definer(yielded_by(op)) : op;
}

// ---- Precedence ----

static const DunOp *inline_op(const DunEmitter *emitter, const DunValue *value) {
  return dun_c_inline_definer(emitter, &value);
}

static bool is_in_constant(DunEmitter *emitter, const DunValue *place) {
  while (dun_defined_by(place, &dun_emitc_subscript))
    place = dun_operand(dun_definer(place), 0);
  const DunOp *get = dun_defined_by(place, &dun_emitc_get_global);
  return get && dun_property(dun_c_referent(emitter, get), DUN_EMITC_GLOBAL_CONST);
}

// An op that C performs unasked: a load, an array's decay, or a small integer's promotion.
static bool is_implicit(DunEmitter *emitter, const DunOp *op) {
  if (dun_is(op, &dun_emitc_load))
    return true;
  if (emitter->upstream || !dun_is(op, &dun_emitc_cast))
    return false;
  DunType from = dun_operand_type(op, 0);
  if (dun_emitc_is_array(from))
    return !is_in_constant(emitter, dun_operand(op, 0));
  return dun_is_int(dun_result_type(op, 0), 32) && dun_is_integer(from) && dun_width(from) > 1 &&
         dun_width(from) < 32;
}

// C text binds as an operand does if it is a name, a number, a call or a string.
static DunPrecedence text_precedence(DunText text) {
  for (size_t i = 0, depth = 0; i < text.size && text.data[0] != '"'; i++) {
    depth += (text.data[i] == '(') - (text.data[i] == ')');
    if (depth == 0 && strchr(" +-*/%<>=&|^?,", text.data[i]))
      return DUN_C_ANY;
  }
  return text.size && strchr("(!~", text.data[0]) ? DUN_C_PREFIX : DUN_C_PRIMARY;
}

static DunPrecedence precedence_of(DunEmitter *emitter, const DunOp *op) {
  while (op && !emitter->upstream && is_implicit(emitter, op))
    op = inline_op(emitter, dun_operand(op, 0));
  if (!op)
    return DUN_C_PRIMARY;
  if (dun_is(op, &dun_emitc_dereference))
    return DUN_C_PREFIX;
  bool is_constant = dun_is(op, &dun_emitc_constant);
  if (!emitter->upstream && (is_constant || dun_is(op, &dun_emitc_literal))) {
    DunAttr value = dun_property(op, 0);
    if (value->kind == DUN_ATTR_INTEGER || value->kind == DUN_ATTR_FLOAT)
      return DUN_C_PREFIX;
    return text_precedence(dun_string_value(value));
  }
  const DunCExpression *expression = dun_emitc_as_expression(op);
  return expression ? expression->precedence : DUN_C_PRIMARY;
}

static bool is_bitwise(DunPrecedence precedence) {
  return precedence == DUN_C_SHIFT || (precedence >= DUN_C_BIT_OR && precedence <= DUN_C_BIT_AND);
}

static bool is_comparison(DunPrecedence precedence) {
  return precedence == DUN_C_EQUALITY || precedence == DUN_C_RELATION;
}

// Beyond what the grammar needs, the mixtures that compilers warn of get parentheses.
static bool needs_parentheses(DunEmitter *emitter, const DunOp *op, DunPrecedence around,
                              bool left) {
  if (around == DUN_C_ANY)
    return false;
  DunPrecedence own = precedence_of(emitter, op);
  if (emitter->upstream && dun_is_designator(op))
    return own < around && around == DUN_C_POSTFIX;
  if (emitter->upstream || own < around)
    return own <= around;
  if (own >= DUN_C_PREFIX)
    return dun_is(op, &dun_emitc_logical_not) && left && is_comparison(around);
  if (own == around)
    return !left || is_comparison(own) || own == DUN_C_CONDITIONAL;
  return is_bitwise(around) || (around == DUN_C_OR && own == DUN_C_AND) ||
         (is_comparison(around) && is_comparison(own));
}

// ---- Writing ----

static void put_op(DunEmitter *emitter, const DunOp *op, bool exact);

// `exact` says that nothing around the value gives it its type.
static void put_value(DunEmitter *emitter, const DunValue *value, DunPrecedence around, bool left,
                      bool exact) {
  const DunOp *op = dun_c_inline_definer(emitter, &value);
  if (!op) {
    DunText name = dun_c_name_of(emitter, value);
    if (name.size == 0)
      dun_c_fail(emitter, "uses a value before it is defined");
    dun_put_text(emitter->out, name);
    return;
  }
  emitter->length = emitter->depth ? emitter->length + 1 : 0;
  if (emitter->length > LONGEST)
    dun_c_fail(emitter, "has an expression of more than %d operators", LONGEST);
  if (emitter->depth++ > DEEPEST)
    dun_c_fail(emitter, "has an expression that nests more than %d deep", DEEPEST);
  if (!emitter->failed) {
    bool parentheses = needs_parentheses(emitter, op, around, left);
    dun_put(emitter->out, parentheses ? "(" : "");
    put_op(emitter, op, exact);
    dun_put(emitter->out, parentheses ? ")" : "");
  }
  emitter->depth--;
}

void dun_c_value(DunEmitter *emitter, const DunValue *value) {
  put_value(emitter, value, DUN_C_ANY, false, false);
}

void dun_c_operand(DunEmitter *emitter, const DunValue *value, DunPrecedence around, bool left) {
  put_value(emitter, value, around, left, false);
}

// Whether operand `other` gives its type to the operand beside it.
static bool lends_type(const DunEmitter *emitter, const DunOp *op, size_t other, size_t beside) {
  return dun_operand_type(op, other) == dun_operand_type(op, beside) &&
         !dun_is(inline_op(emitter, dun_operand(op, other)), &dun_emitc_constant);
}

static void put_infix(DunEmitter *emitter, const DunOp *op, const char *token) {
  DunPrecedence precedence = dun_emitc_as_expression(op)->precedence;
  bool shifts = precedence == DUN_C_SHIFT;
  put_value(emitter, dun_operand(op, 0), precedence, true,
            shifts || !lends_type(emitter, op, 1, 0));
  dun_put_char(emitter->out, ' ');
  dun_put(emitter->out, token);
  dun_put_char(emitter->out, ' ');
  put_value(emitter, dun_operand(op, 1), precedence, false,
            !shifts && dun_operand_type(op, 0) != dun_operand_type(op, 1) &&
                !dun_emitc_is_pointer(dun_operand_type(op, 0)));
}

static void put_prefix(DunEmitter *emitter, const char *token, const DunValue *operand) {
  DunBuffer *out = emitter->out;
  dun_put(out, token);
  size_t start = out->count;
  put_value(emitter, operand, DUN_C_PREFIX, false, true);
  if (start < out->count && strchr("+-&", token[0]) && out->items[start] == token[0]) {
    dun_put_char(out, ' '); // `- -4` is not `--4`
    memmove(out->items + start + 1, out->items + start, out->count - 1 - start);
    out->items[start] = ' ';
  }
}

void dun_c_negation(DunEmitter *emitter, const DunValue *condition) {
  static const char *const opposites[] = {"!=", "==", ">=", ">", "<=", "<", NULL};
  const DunOp *op = inline_op(emitter, condition);
  const char *opposite = NULL;
  if (dun_is(op, &dun_emitc_cmp) && dun_is_integer(dun_operand_type(op, 0)) &&
      dun_is_integer(dun_operand_type(op, 1)))
    opposite = opposites[dun_enum_value(dun_property(op, 0))];
  if (opposite)
    put_infix(emitter, op, opposite);
  else if (dun_is(op, &dun_emitc_logical_not))
    dun_c_value(emitter, dun_operand(op, 0));
  else
    put_prefix(emitter, "!", condition);
}

static void put_cast(DunEmitter *emitter, DunType type) {
  dun_put_char(emitter->out, '(');
  dun_c_type(emitter, type);
  dun_put_char(emitter->out, ')');
}

// emitc's pointers have no `const`, so the address of a constant loses it by a cast.
static void put_address(DunEmitter *emitter, const DunOp *op) {
  bool constant = is_in_constant(emitter, dun_operand(op, 0));
  if (constant)
    put_cast(emitter, dun_result_type(op, 0));
  dun_put(emitter->out, constant && emitter->upstream ? "(" : "");
  put_prefix(emitter, "&", dun_operand(op, 0));
  dun_put(emitter->out, constant && emitter->upstream ? ")" : "");
}

static void put_conditional(DunEmitter *emitter, const DunOp *op) {
  put_value(emitter, dun_operand(op, 0), DUN_C_CONDITIONAL, true, false);
  dun_put(emitter->out, " ? ");
  put_value(emitter, dun_operand(op, 1), DUN_C_CONDITIONAL, false, !lends_type(emitter, op, 2, 1));
  dun_put(emitter->out, " : ");
  put_value(emitter, dun_operand(op, 2), DUN_C_CONDITIONAL, false, false);
}

static void put_args(DunEmitter *emitter, const DunOp *op, DunAttr args, bool are_operands) {
  bool in_expression = emitter->upstream && dun_is(dun_parent(op), &dun_emitc_expression);
  for (size_t i = 0; i < args->count; i++) {
    DunAttr arg = dun_child(args, i);
    dun_put(emitter->out, i ? ", " : "");
    if (are_operands && arg->kind == DUN_ATTR_INTEGER && dun_is_index(dun_attr_type(arg)))
      put_value(emitter, dun_operand(op, dun_unsigned_value(arg)),
                in_expression ? DUN_C_POSTFIX : DUN_C_ANY, false, true);
    else
      dun_c_attr(emitter, arg, true);
  }
}

static void put_call(DunEmitter *emitter, const DunOp *op) {
  bool opaque = dun_is(op, &dun_emitc_call_opaque), indirect = dun_is(op, &dun_emitc_call_indirect);
  if (indirect)
    put_value(emitter, dun_operand(op, 0), DUN_C_POSTFIX, true, false);
  else
    dun_put_text(emitter->out, dun_string_value(opaque ? dun_property(op, 0)
                                                       : dun_child(dun_property(op, 0), 0)));
  if (opaque && dun_property(op, DUN_EMITC_CALL_TEMPLATE_ARGS)) {
    if (!emitter->upstream)
      dun_c_fail(emitter, "has template arguments, which C lacks");
    dun_put_char(emitter->out, '<');
    put_args(emitter, op, dun_property(op, DUN_EMITC_CALL_TEMPLATE_ARGS), false);
    dun_put_char(emitter->out, '>');
  }
  dun_put_char(emitter->out, '(');
  if (opaque && dun_property(op, DUN_EMITC_CALL_ARGS)) {
    put_args(emitter, op, dun_property(op, DUN_EMITC_CALL_ARGS), true);
  } else {
    // Dunlin's own helpers all have prototypes.
    bool exact = opaque && !dun_emitc_hint(op, DUN_EMITC_PURE) &&
                 !dun_text_starts_with(dun_string_value(dun_property(op, 0)), "dunlin_");
    for (size_t i = indirect; i < dun_operand_count(op); i++) {
      dun_put(emitter->out, i > indirect ? ", " : "");
      put_value(emitter, dun_operand(op, i), DUN_C_ANY, false, exact);
    }
  }
  dun_put_char(emitter->out, ')');
}

static void put_designator(DunEmitter *emitter, const DunOp *op) {
  DunBuffer *out = emitter->out;
  if (dun_is(op, &dun_emitc_dereference)) {
    put_prefix(emitter, "*", dun_operand(op, 0));
  } else if (dun_operand_count(op) == 0) {
    DunAttr text = dun_property(op, 0);
    dun_put_text(out, dun_string_value(text->kind == DUN_ATTR_SYMBOL ? dun_child(text, 0) : text));
  } else if (dun_is(op, &dun_emitc_subscript)) {
    put_value(emitter, dun_operand(op, 0), DUN_C_POSTFIX, true, false);
    for (size_t i = 1; i < dun_operand_count(op); i++) {
      dun_put_char(out, '[');
      dun_c_value(emitter, dun_operand(op, i));
      dun_put_char(out, ']');
    }
  } else {
    put_value(emitter, dun_operand(op, 0), DUN_C_POSTFIX, true, false);
    dun_put(out, dun_is(op, &dun_emitc_member) ? "." : "->");
    dun_put_text(out, dun_string_value(dun_property(op, 0)));
  }
}

static void put_op(DunEmitter *emitter, const DunOp *op, bool exact) {
  const DunCExpression *expression = dun_emitc_as_expression(op);
  if (expression && expression->token) {
    if (expression->precedence == DUN_C_THREE_WAY && !emitter->upstream)
      dun_c_fail(emitter, "compares three ways, which C cannot");
    if (dun_operand_count(op) == 2)
      put_infix(emitter, op, expression->token);
    else
      put_prefix(emitter, expression->token, dun_operand(op, 0));
  } else if (dun_is(op, &dun_emitc_constant)) {
    dun_c_attr(emitter, dun_property(op, 0), exact);
  } else if (is_implicit(emitter, op)) {
    dun_c_value(emitter, dun_operand(op, 0));
  } else if (dun_is_designator(op)) {
    put_designator(emitter, op);
  } else if (dun_is(op, &dun_emitc_cast)) {
    put_cast(emitter, dun_result_type(op, 0));
    dun_put(emitter->out, emitter->upstream ? " " : "");
    put_value(emitter, dun_operand(op, 0), DUN_C_PREFIX, false, false);
  } else if (dun_is(op, &dun_emitc_conditional)) {
    put_conditional(emitter, op);
  } else if (dun_is(op, &dun_emitc_apply) && dun_emitc_has_side_effects(op)) {
    put_prefix(emitter, "*", dun_operand(op, 0));
  } else if (dun_is(op, &dun_emitc_apply) || dun_is(op, &dun_emitc_address_of)) {
    put_address(emitter, op);
  } else {
    put_call(emitter, op);
  }
}

void dun_c_computation(DunEmitter *emitter, const DunOp *op) {
  put_op(emitter, dun_is(op, &dun_emitc_expression) ? dun_definer(yielded_by(op)) : op, false);
}
