// Writing the statements that hold no others: definitions, assignments, calls and plain text.
#include "c/emitter.h"
#include "dunlin/dialects/func.h"

void dun_c_declare(DunEmitter *emitter, const DunValue *value) {
  dun_c_start_line(emitter, 0);
  dun_c_declaration(emitter, dun_type_of(value), dun_c_name_value(emitter, value, 'v'));
  dun_put(emitter->out, ";\n");
}

// `type name`, or just the name of a value that was declared earlier.
static void put_receiver(DunEmitter *emitter, const DunValue *value) {
  DunText name = dun_c_name_of(emitter, value);
  if (name.size)
    dun_put_text(emitter->out, name);
  else
    dun_c_declaration(emitter, dun_type_of(value), dun_c_name_value(emitter, value, 'v'));
}

static void silence_if_unused(DunEmitter *emitter, const DunValue *value) {
  if (emitter->upstream || dun_is_used(value))
    return;
  dun_c_start_line(emitter, 0);
  dun_put_format(emitter->out, "(void)%.*s;\n", DUN_TEXT_ARGS(dun_c_name_of(emitter, value)));
}

// ---- Definitions ----

static bool is_call(const DunOp *op) {
  return dun_is(op, &dun_emitc_call) || dun_is(op, &dun_emitc_call_opaque) ||
         dun_is(op, &dun_emitc_call_indirect) || dun_is(op, &dun_func_call);
}

static void put_tied_results(DunEmitter *emitter, const DunOp *op) {
  if (!emitter->upstream)
    dun_c_fail(emitter, "has several results, which C cannot receive");
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (dun_c_name_of(emitter, dun_result(op, i)).size == 0)
      dun_c_declare(emitter, dun_result(op, i));
  dun_c_start_op(emitter, op);
  for (size_t i = 0; i < dun_result_count(op); i++) {
    dun_put(emitter->out, i ? ", " : "std::tie(");
    put_receiver(emitter, dun_result(op, i));
  }
  dun_put(emitter->out, ") = ");
}

static void put_definition(DunEmitter *emitter, const DunOp *op) {
  bool receives =
      dun_result_count(op) == 1 && (emitter->upstream || !is_call(op) || dun_has_used_results(op));
  if (dun_result_count(op) > 1)
    put_tied_results(emitter, op);
  else
    dun_c_start_op(emitter, op);
  if (receives) {
    put_receiver(emitter, dun_result(op, 0));
    dun_put(emitter->out, " = ");
  }
  dun_c_computation(emitter, op);
  dun_put(emitter->out, ";\n");
  if (receives)
    silence_if_unused(emitter, dun_result(op, 0));
}

// ---- Variables ----

// Whether its declaration can wait for its first assignment, and so give it a value.
static bool is_declared_later(const DunEmitter *emitter, const DunOp *variable) {
  const DunStep *step = emitter->upstream ? NULL : dun_step_of(&emitter->folding, variable);
  if (!step || !step->first_use || dun_emitc_hint(variable, DUN_EMITC_PREFIX))
    return false;
  DunAttr value = dun_property(variable, 0);
  const DunOp *user = emitter->folding.steps.items[step->first_use].op;
  return (value->def != &dun_emitc_opaque_attr || value->size == 0) &&
         dun_is(user, &dun_emitc_assign) && dun_op_block(user) == dun_op_block(variable);
}

static void put_variable(DunEmitter *emitter, const DunOp *op) {
  const DunValue *variable = dun_result(op, 0);
  DunAttr value = dun_property(op, 0), prefix = dun_emitc_hint(op, DUN_EMITC_PREFIX);
  bool has_value = value->def != &dun_emitc_opaque_attr || value->size;
  bool is_declared = dun_c_name_of(emitter, variable).size != 0;
  if (is_declared_later(emitter, op) || (is_declared && !has_value && !emitter->upstream))
    return;
  dun_c_start_op(emitter, op);
  if (dun_has_kind(prefix, DUN_ATTR_STRING) && !is_declared && !emitter->upstream)
    dun_put_format(emitter->out, "%s ", dun_c_string(prefix));
  if (has_value || !is_declared)
    put_receiver(emitter, variable);
  if (has_value) {
    dun_put(emitter->out, " = ");
    dun_c_attr(emitter, value, false);
  }
  dun_put(emitter->out, ";\n");
  silence_if_unused(emitter, variable);
}

// ---- Assignments ----

// Whether a value is a load of the place whose text lies at the end of the output, from `start`.
static bool reads_target(DunEmitter *emitter, const DunValue *value, size_t start) {
  DunBuffer *out = emitter->out;
  if (!dun_is(dun_c_inline_definer(emitter, &value), &dun_emitc_load))
    return false;
  size_t end = out->count;
  dun_c_value(emitter, value);
  bool same = dun_text_equal(dun_text_of(out->items + start, end - start),
                             dun_text_of(out->items + end, out->count - end));
  out->count = end;
  return same;
}

// Writes ` += b` for `a = a + b`, if that is what the value is.
static bool put_update(DunEmitter *emitter, const DunValue *value, size_t start) {
  const DunOp *op = dun_c_inline_definer(emitter, &value);
  const DunCExpression *expression = op ? dun_emitc_as_expression(op) : NULL;
  if (!expression || !expression->token || dun_operand_count(op) != 2 ||
      expression->precedence < DUN_C_BIT_OR || dun_is(op, &dun_emitc_cmp) ||
      !reads_target(emitter, dun_operand(op, 0), start))
    return false;
  dun_put_format(emitter->out, " %s= ", expression->token);
  dun_c_value(emitter, dun_operand(op, 1));
  return true;
}

static void put_assignment(DunEmitter *emitter, const DunOp *op) {
  DunBuffer *out = emitter->out;
  const DunValue *target = dun_operand(op, DUN_EMITC_ASSIGN_TARGET);
  const DunValue *value = dun_operand(op, DUN_EMITC_ASSIGN_VALUE);
  size_t line = out->count;
  dun_c_start_op(emitter, op);
  size_t start = out->count;
  bool declares =
      dun_defined_by(target, &dun_emitc_variable) && dun_c_name_of(emitter, target).size == 0;
  if (declares)
    put_receiver(emitter, target);
  else
    dun_c_value(emitter, target);
  bool may_shorten = !emitter->upstream && !declares;
  if (may_shorten && dun_defined_by(target, &dun_emitc_variable) &&
      dun_step_of(&emitter->folding, dun_definer(target))->is_private &&
      reads_target(emitter, value, start)) {
    out->count = line;
    return;
  }
  if (!may_shorten || !put_update(emitter, value, start)) {
    dun_put(out, " = ");
    dun_c_value(emitter, value);
  }
  dun_put(out, ";\n");
}

// ---- Plain text ----

// Whether a hole stands where a whole expression may, so that its operand needs no parentheses.
static bool is_delimited(DunText text, size_t hole) {
  size_t before = hole, after = hole + 2;
  while (before > 0 && text.data[before - 1] == ' ')
    before--;
  while (after < text.size && text.data[after] == ' ')
    after++;
  return (before == 0 || strchr("([{,=", text.data[before - 1])) &&
         (after == text.size || strchr(")]},;", text.data[after]));
}

static void put_verbatim(DunEmitter *emitter, const DunOp *op) {
  DunText text = dun_string_value(dun_property(op, 0));
  size_t written = 0, operand = 0;
  for (size_t i = 0; dun_operand_count(op) && i < text.size; i++) {
    if (text.data[i] != '{')
      continue;
    bool is_hole = text.data[i + 1] == '}';
    dun_c_lines(emitter, dun_text_of(text.data + written, i + !is_hole - written));
    if (is_hole && (emitter->out->count == 0 || DUN_LAST(emitter->out) == '\n'))
      dun_c_start_line(emitter, 0);
    if (is_hole)
      dun_c_operand(emitter, dun_operand(op, operand++),
                    is_delimited(text, i) ? DUN_C_ANY : DUN_C_PREFIX, false);
    written = ++i + 1;
  }
  dun_c_lines(emitter, dun_text_of(text.data + written, text.size - written));
  dun_put_char(emitter->out, '\n');
}

// C has statements only in functions, and functions only outside them.
static bool is_in_its_place(DunEmitter *emitter, const DunOp *op) {
  bool is_declaration =
      dun_has_trait(op, DUN_SYMBOL | DUN_SYMBOL_TABLE) || dun_is(op, &dun_emitc_declare_func);
  if (dun_is(op, &dun_emitc_verbatim) || dun_is(op, &dun_emitc_include) ||
      is_declaration == (emitter->indent == 0))
    return true;
  dun_c_fail(emitter, "cannot stand %s a function in C", is_declaration ? "inside" : "outside");
  return false;
}

void dun_c_statement(DunEmitter *emitter, const DunOp *op) {
  if (emitter->failed || dun_c_is_inline(emitter, op))
    return;
  emitter->statement = op;
  if (!emitter->upstream && !is_in_its_place(emitter, op))
    return;
  if (dun_is(op, &dun_emitc_assign))
    put_assignment(emitter, op);
  else if (dun_is(op, &dun_emitc_variable) || dun_is(op, &dun_emitc_constant))
    put_variable(emitter, op);
  else if (is_call(op) || dun_is(op, &dun_emitc_expression) || dun_emitc_as_expression(op))
    put_definition(emitter, op);
  else if (dun_is(op, &dun_emitc_verbatim))
    put_verbatim(emitter, op);
  else if (!dun_c_control(emitter, op) && !dun_c_branch(emitter, op) &&
           !dun_c_top_level(emitter, op))
    dun_c_fail(emitter, "is not an emitc op: --mlir-to-c converts other dialects first");
}
