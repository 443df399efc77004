// Writing choices, loops, scopes and the exits from them.
#include "c/emitter.h"
#include "dunlin/analysis/flow.h"
#include "dunlin/dialects/func.h"

// The next op from `op` on that is written as a statement; NULL at the end of the block.
static const DunOp *next_statement(const DunEmitter *emitter, const DunOp *op) {
  while (op && dun_c_is_inline(emitter, op))
    op = dun_next_op(op);
  return dun_is(op, &dun_emitc_yield) ? NULL : op;
}

static const DunOp *first_statement(const DunEmitter *emitter, const DunOp *op, size_t region) {
  const DunBlock *block = dun_body(op, region);
  return block ? next_statement(emitter, dun_first_op(block)) : NULL;
}

// ---- Bodies ----

typedef struct Body {
  DunEmitter *emitter;
  const DunRegion *region;
  const DunOp *skipped; // a loop's test, which its `while` has taken
} Body;

static bool put_statements(void *data) {
  const Body *body = data;
  if (dun_block_count(body->region) > 1)
    dun_c_blocks(body->emitter, body->region);
  else
    DUN_EACH_OP (op, dun_entry_block(body->region))
      if (op != body->skipped)
        dun_c_statement(body->emitter, op);
  return true;
}

static void put_label(DunEmitter *emitter, const void *place, const char *stem) {
  if (!dun_map_find(&emitter->labels, place))
    return;
  dun_c_start_line(emitter, 1);
  dun_c_label(emitter, stem, place);
  dun_put(emitter->out, ":;\n");
}

static void put_body(DunEmitter *emitter, const DunRegion *region, const DunOp *skipped) {
  size_t scope = emitter->name_text.count;
  emitter->indent++;
  dun_descend(emitter->indent, put_statements, &(Body){emitter, region, skipped});
  put_label(emitter, region, "next_");
  emitter->indent--;
  dun_c_close_scope(emitter, scope);
}

void dun_c_body(DunEmitter *emitter, const DunRegion *region) { put_body(emitter, region, NULL); }

// The body of a loop, up to its closing brace.
static void put_loop_body(DunEmitter *emitter, const DunOp *op, const DunOp *skipped) {
  const DunOp *loop = emitter->loop, *breakable = emitter->breakable;
  emitter->loop = emitter->breakable = op;
  put_body(emitter, dun_region(op, 0), skipped);
  emitter->loop = loop;
  emitter->breakable = breakable;
}

static void close_statement(DunEmitter *emitter, const DunOp *op) {
  dun_c_line(emitter, "}");
  put_label(emitter, op, "done_");
}

// ---- Choices ----

// The emitc.if that is all that an else holds, or NULL.
static const DunOp *chained_if(const DunEmitter *emitter, const DunOp *op) {
  const DunOp *inner = emitter->upstream || emitter->options->line_directives
                           ? NULL
                           : first_statement(emitter, op, 1);
  return inner && dun_is(inner, &dun_emitc_if) && !next_statement(emitter, dun_next_op(inner))
             ? inner
             : NULL;
}

static void put_if(DunEmitter *emitter, const DunOp *op) {
  dun_c_start_op(emitter, op);
  for (;;) {
    bool has_else = dun_body(op, 1) && (emitter->upstream || first_statement(emitter, op, 1));
    bool flipped = !emitter->upstream && has_else && !first_statement(emitter, op, 0);
    dun_put(emitter->out, "if (");
    (flipped ? dun_c_negation : dun_c_value)(emitter, dun_operand(op, 0));
    dun_put(emitter->out, ") {\n");
    dun_c_body(emitter, dun_region(op, flipped));
    if (flipped || !has_else)
      break;
    dun_c_start_line(emitter, 0);
    dun_put(emitter->out, "} else ");
    if (!chained_if(emitter, op)) {
      dun_put(emitter->out, "{\n");
      dun_c_body(emitter, dun_region(op, 1));
      break;
    }
    op = chained_if(emitter, op);
  }
  dun_c_line(emitter, "}");
}

static void put_case(DunEmitter *emitter, const DunRegion *region) {
  dun_c_body(emitter, region);
  emitter->indent++;
  if (dun_is(dun_last_op(dun_entry_block(region)), &dun_emitc_yield))
    dun_c_line(emitter, "break;");
  emitter->indent--;
  dun_c_line(emitter, "}");
}

static void put_switch(DunEmitter *emitter, const DunOp *op) {
  const DunOp *breakable = emitter->breakable;
  emitter->breakable = op;
  dun_c_start_op(emitter, op);
  dun_put(emitter->out, "switch (");
  dun_c_value(emitter, dun_operand(op, 0));
  dun_put(emitter->out, ") {\n");
  DunInts cases = dun_i64_array(dun_property(op, 0));
  for (size_t i = 0; i < cases.count; i++) {
    dun_c_start_line(emitter, 0);
    dun_put(emitter->out, "case ");
    dun_c_attr(emitter, dun_i64_attr(emitter->context, cases.items[i]), false);
    dun_put(emitter->out, ": {\n");
    put_case(emitter, dun_region(op, i + 1));
  }
  dun_c_line(emitter, "default: {");
  put_case(emitter, dun_region(op, 0));
  dun_c_line(emitter, "}");
  emitter->breakable = breakable;
}

// ---- Loops ----

static void put_for(DunEmitter *emitter, const DunOp *op) {
  DunBuffer *out = emitter->out;
  const DunValue *counter = dun_argument(dun_body(op, 0), 0);
  const DunValue *upper = dun_operand(op, DUN_EMITC_FOR_UPPER);
  size_t scope = emitter->name_text.count, depth = emitter->counted_loops++;
  char letter = (char)DUN_MIN('i' + depth, emitter->upstream ? 'z' : 'u');
  dun_c_start_op(emitter, op);
  dun_put(out, "for (");
  dun_c_declaration(emitter, dun_type_of(counter), dun_c_name_value(emitter, counter, letter));
  dun_put(out, " = ");
  dun_c_value(emitter, dun_operand(op, DUN_EMITC_FOR_LOWER));
  dun_put(out, "; ");
  dun_c_value(emitter, counter);
  dun_put(out, " < ");
  dun_c_operand(emitter, upper, emitter->upstream ? DUN_C_PRIMARY : DUN_C_RELATION, false);
  dun_put(out, "; ");
  dun_c_value(emitter, counter);
  int64_t step = 0;
  if (!emitter->upstream && dun_constant_int(dun_operand(op, DUN_EMITC_FOR_STEP), &step) &&
      step == 1) {
    dun_put(out, "++");
  } else {
    dun_put(out, " += ");
    dun_c_value(emitter, dun_operand(op, DUN_EMITC_FOR_STEP));
  }
  dun_put(out, ") {\n");
  put_loop_body(emitter, op, NULL);
  close_statement(emitter, op);
  emitter->counted_loops--;
  dun_c_close_scope(emitter, scope);
}

static void put_do(DunEmitter *emitter, const DunOp *op) {
  dun_c_start_op(emitter, op);
  dun_put(emitter->out, "do {\n");
  put_loop_body(emitter, op, NULL);
  dun_c_start_line(emitter, 0);
  dun_put(emitter->out, "} while (");
  dun_c_computation(emitter, dun_first_op(dun_body(op, 1)));
  dun_put(emitter->out, ");\n");
}

// Whether a position lies past a loop's test, and nothing up to that test writes memory.
static bool comes_after_harmless(const DunEmitter *emitter, uint32_t position, const DunOp *test) {
  const DunStep *step = dun_step_of(&emitter->folding, test);
  return step && position > step->end &&
         step->writes == dun_step_of(&emitter->folding, dun_parent(test))->writes;
}

// The `if (...) break;` that a loop starts with, or NULL. Loads that only later statements use may
// come before it.
static const DunOp *loop_test(const DunEmitter *emitter, const DunOp *loop) {
  const DunOp *op = first_statement(emitter, loop, 0);
  uint32_t first_use = UINT32_MAX;
  for (; !emitter->upstream && dun_is(op, &dun_emitc_load);
       op = next_statement(emitter, dun_next_op(op))) {
    const DunStep *load = dun_step_of(&emitter->folding, op);
    first_use = DUN_MIN(first_use, load ? load->first_use : 0);
  }
  if (!dun_is(op, &dun_emitc_if) || first_statement(emitter, op, 1) ||
      (first_use != UINT32_MAX && !comes_after_harmless(emitter, first_use, op)))
    return NULL;
  const DunOp *exit = first_statement(emitter, op, 0);
  return dun_is(exit, &dun_emitc_break) && dun_exit_target(exit) == loop ? op : NULL;
}

static void put_loop(DunEmitter *emitter, const DunOp *op) {
  const DunOp *test = loop_test(emitter, op);
  dun_c_start_op(emitter, op);
  if (test) {
    dun_put(emitter->out, "while (");
    dun_c_negation(emitter, dun_operand(test, 0));
    dun_put(emitter->out, ") {\n");
  } else {
    dun_put(emitter->out, "for (;;) {\n");
  }
  put_loop_body(emitter, op, test);
  close_statement(emitter, op);
}

static void put_scope(DunEmitter *emitter, const DunOp *op) {
  dun_c_start_op(emitter, op);
  dun_put(emitter->out, "{\n");
  dun_c_body(emitter, dun_region(op, 0));
  close_statement(emitter, op);
}

// ---- Exits ----

// Whether control would leave the op's body anyway, if this terminator were left out.
static bool ends_body_of(const DunOp *terminator, const DunOp *op) {
  return dun_parent(terminator) == op && !dun_next_block(dun_op_block(terminator));
}

static void put_exit(DunEmitter *emitter, const DunOp *op, const DunOp *target, bool repeats) {
  if (ends_body_of(op, target) && (repeats || dun_is(target, &dun_emitc_block)))
    return;
  dun_c_start_op(emitter, op);
  if (target == (repeats ? emitter->loop : emitter->breakable))
    dun_put(emitter->out, repeats ? "continue;\n" : "break;\n");
  else if (repeats)
    dun_c_goto(emitter, "next_", dun_region(target, 0));
  else
    dun_c_goto(emitter, "done_", target);
}

static void put_return(DunEmitter *emitter, const DunOp *op) {
  size_t count = dun_operand_count(op);
  if (!emitter->upstream && count == 0 && !dun_is(op, &dun_emitc_early_return) &&
      ends_body_of(op, dun_parent(op)))
    return;
  dun_c_start_op(emitter, op);
  dun_put(emitter->out, count == 0 ? "return" : count == 1 ? "return " : "return std::make_tuple(");
  for (size_t i = 0; i < count; i++) {
    dun_put(emitter->out, i ? ", " : "");
    dun_c_value(emitter, dun_operand(op, i));
  }
  dun_put(emitter->out, count > 1 ? ");\n" : ";\n");
}

static void put_break(DunEmitter *emitter, const DunOp *op) {
  put_exit(emitter, op, dun_exit_target(op), dun_is(op, &dun_emitc_continue));
}

static void put_yield(DunEmitter *emitter, const DunOp *op) {
  if (dun_is(dun_parent(op), &dun_emitc_block))
    put_exit(emitter, op, dun_parent(op), false);
}

bool dun_c_control(DunEmitter *emitter, const DunOp *op) {
  static const struct {
    const DunOpDef *def;
    void (*put)(DunEmitter *emitter, const DunOp *op);
  } writers[] = {
      {&dun_emitc_yield, put_yield},    {&dun_emitc_for, put_for},
      {&dun_emitc_if, put_if},          {&dun_emitc_switch, put_switch},
      {&dun_emitc_loop, put_loop},      {&dun_emitc_do, put_do},
      {&dun_emitc_block, put_scope},    {&dun_emitc_break, put_break},
      {&dun_emitc_continue, put_break}, {&dun_emitc_return, put_return},
      {&dun_func_return, put_return},   {&dun_emitc_early_return, put_return},
  };
  for (size_t i = 0; i < DUN_COUNT(writers); i++)
    if (dun_is(op, writers[i].def)) {
      writers[i].put(emitter, op);
      return true;
    }
  return false;
}
