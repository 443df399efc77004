// Writing blocks as labels, and cf's branches as assignments and `goto`.
#include "c/emitter.h"
#include "dunlin/dialects/cf.h"

static size_t label_number(DunEmitter *emitter, const void *place) {
  DunMapEntry *entry = dun_map_at(&emitter->labels, place);
  if (entry->number == 0)
    entry->number = ++emitter->label_count;
  return entry->number;
}

void dun_c_label(DunEmitter *emitter, const char *stem, const void *place) {
  dun_put(emitter->out, stem);
  dun_put_unsigned(emitter->out, label_number(emitter, place));
}

void dun_c_goto(DunEmitter *emitter, const char *stem, const void *place) {
  dun_put(emitter->out, "goto ");
  dun_c_label(emitter, stem, place);
  dun_put(emitter->out, ";\n");
}

// The successor whose jump is written last, and so may be left out if its block comes next.
static size_t last_successor(const DunOp *branch) {
  if (!dun_is(branch, &dun_cf_cond_br))
    return 0;
  const DunBlock *next = dun_next_block(dun_op_block(branch));
  return dun_successor(branch, 0) != next || dun_successor(branch, 1) == next;
}

static bool falls_through(const DunEmitter *emitter, const DunOp *branch, size_t successor) {
  return !emitter->upstream && successor == last_successor(branch) &&
         dun_successor(branch, successor) == dun_next_block(dun_op_block(branch));
}

// ---- Edges ----

// Whether a value's text reads one of the first `count` arguments of a block.
static bool reads_arguments(const DunEmitter *emitter, const DunValue *value, const DunBlock *block,
                            size_t count) {
  const DunOp *op = dun_definer(value);
  if (!op)
    return dun_value_block(value) == block && dun_value_index(value) < count;
  for (size_t i = 0; i < dun_operand_count(op) && dun_c_is_inline(emitter, op); i++)
    if (reads_arguments(emitter, dun_operand(op, i), block, count))
      return true;
  return false;
}

static void put_saved_name(DunEmitter *emitter, size_t index, DunType type) {
  DunBuffer name = {0};
  dun_put_format(&name, "dunlin_saved%zu", index);
  if (type)
    dun_c_declaration(emitter, type, dun_buffer_text(&name));
  else
    dun_put_text(emitter->out, dun_buffer_text(&name));
  dun_free(name.items);
}

// A block's arguments all change at once, so a value that reads an earlier one is saved first.
static void put_arguments(DunEmitter *emitter, const DunOp *op, DunSpan span,
                          const DunBlock *block) {
  size_t saved = 0;
  for (size_t i = 0; i < span.count; i++) {
    const DunValue *value = dun_operand(op, span.first + i);
    if (dun_emitc_is_array(dun_type_of(value)) || dun_emitc_is_lvalue(dun_type_of(value)))
      dun_c_fail(emitter, "forwards an array or an lvalue, which C cannot assign");
    if (!reads_arguments(emitter, value, block, i))
      continue;
    if (saved++ == 0) {
      dun_c_line(emitter, "{");
      emitter->indent++;
    }
    dun_c_start_line(emitter, 0);
    put_saved_name(emitter, i, dun_type_of(value));
    dun_put(emitter->out, " = ");
    dun_c_value(emitter, value);
    dun_put(emitter->out, ";\n");
  }
  for (size_t i = 0; i < span.count; i++) {
    const DunValue *value = dun_operand(op, span.first + i);
    if (!emitter->upstream && value == dun_argument(block, i))
      continue;
    dun_c_start_op(emitter, op);
    dun_c_value(emitter, dun_argument(block, i));
    dun_put(emitter->out, " = ");
    if (reads_arguments(emitter, value, block, i))
      put_saved_name(emitter, i, NULL);
    else
      dun_c_value(emitter, value);
    dun_put(emitter->out, ";\n");
  }
  if (saved) {
    emitter->indent--;
    dun_c_line(emitter, "}");
  }
}

static void put_edge(DunEmitter *emitter, const DunOp *op, size_t successor, size_t indent) {
  const DunBranch *branch = dun_op_methods(op, &dun_branch_interface);
  const DunBlock *block = dun_successor(op, successor);
  emitter->indent += indent;
  put_arguments(emitter, op, branch->forwarded(op, successor), block);
  if (!falls_through(emitter, op, successor)) {
    dun_c_start_op(emitter, op);
    dun_c_goto(emitter, "label", block);
  }
  emitter->indent -= indent;
}

// ---- Branches ----

static void put_conditional_branch(DunEmitter *emitter, const DunOp *op) {
  size_t last = emitter->upstream ? 1 : last_successor(op);
  dun_c_start_op(emitter, op);
  dun_put(emitter->out, "if (");
  (last ? dun_c_value : dun_c_negation)(emitter, dun_operand(op, DUN_CF_CONDITION));
  dun_put(emitter->out, ") {\n");
  put_edge(emitter, op, 1 - last, 1);
  dun_c_line(emitter, emitter->upstream ? "} else {" : "}");
  put_edge(emitter, op, last, emitter->upstream);
  if (emitter->upstream)
    dun_c_line(emitter, "}");
}

static void put_switch(DunEmitter *emitter, const DunOp *op) {
  dun_c_start_op(emitter, op);
  dun_put(emitter->out, "switch (");
  dun_c_value(emitter, dun_operand(op, DUN_CF_SWITCH_FLAG));
  dun_put(emitter->out, ") {\n");
  DunMap seen = {0}; // the first of equal cases wins
  for (size_t i = 1; i < dun_successor_count(op); i++) {
    DunAttr value = dun_dense_element(dun_property(op, DUN_CF_SWITCH_VALUES), i - 1);
    if (!dun_map_add(&seen, value))
      continue;
    dun_c_start_line(emitter, 0);
    dun_put(emitter->out, "case ");
    dun_c_attr(emitter, value, false);
    dun_put(emitter->out, ":\n");
    put_edge(emitter, op, i, 1);
  }
  dun_map_free(&seen);
  dun_c_line(emitter, "}");
  put_edge(emitter, op, 0, 0);
}

bool dun_c_branch(DunEmitter *emitter, const DunOp *op) {
  if (dun_is(op, &dun_cf_br))
    put_edge(emitter, op, 0, 0);
  else if (dun_is(op, &dun_cf_cond_br))
    put_conditional_branch(emitter, op);
  else if (dun_is(op, &dun_cf_switch))
    put_switch(emitter, op);
  else
    return false;
  return true;
}

// ---- Blocks ----

static bool needs_label(const DunEmitter *emitter, const DunBlock *block) {
  DUN_EACH_USE (use, block)
    if (!falls_through(emitter, dun_user(use), dun_successor_index(use)))
      return true;
  return false;
}

// Declares the block's arguments, and the values that are used above their definitions.
static void declare_ahead(DunEmitter *emitter, const DunBlock *block) {
  for (size_t i = 0; i < dun_argument_count(block); i++)
    if (dun_c_name_of(emitter, dun_argument(block, i)).size == 0)
      dun_c_declare(emitter, dun_argument(block, i));
  DUN_EACH_OP (op, block) {
    const DunStep *step = emitter->upstream ? NULL : dun_step_of(&emitter->folding, op);
    if (step && step->early && !step->folded)
      dun_c_declare(emitter, dun_result(op, 0));
  }
}

void dun_c_blocks(DunEmitter *emitter, const DunRegion *region) {
  DUN_EACH_BLOCK (block, region) {
    if (emitter->upstream || needs_label(emitter, block))
      label_number(emitter, block);
    if (dun_previous_block(block))
      declare_ahead(emitter, block);
  }
  DUN_EACH_BLOCK (block, region) {
    if (needs_label(emitter, block)) {
      dun_c_start_line(emitter, 1);
      dun_c_label(emitter, "label", block);
      // In C99 a label needs a statement, which a declaration is not.
      dun_put(emitter->out, emitter->upstream ? ":\n" : ":;\n");
    }
    DUN_EACH_OP (op, block)
      dun_c_statement(emitter, op);
  }
}
