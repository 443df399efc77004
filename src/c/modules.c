// Writing what modules and files hold, on several threads where that pays.
#include "c/emitter.h"

enum {
  BATCH = 32, // ops of a module that one thread writes at a time
  WAVE = 32,  // batches whose text is held at once
};

// A function, or text of several lines, stands apart. So does each run of one kind of op.
static bool stands_alone(const DunOp *op) {
  return (dun_region_count(op) && dun_body(op, 0)) ||
         (dun_is(op, &dun_emitc_verbatim) && strchr(dun_c_string(dun_property(op, 0)), '\n'));
}

static bool wants_gap(const DunOp *before, const DunOp *op) {
  // A user's line of text, such as an attribute or `#if`, may belong to what follows it.
  if (!before || (dun_is(before, &dun_emitc_verbatim) && !dun_discardable_attrs(before)))
    return false;
  return dun_def(before) != dun_def(op) || stands_alone(before) || stands_alone(op);
}

static void put_member(DunEmitter *emitter, const DunOp *op) {
  if (!emitter->upstream && wants_gap(dun_previous_op(op), op))
    dun_put_char(emitter->out, '\n');
  dun_c_statement(emitter, op);
}

// ---- On threads ----

// Whether each op's text is the same whatever was written before it.
static bool has_separate_members(const DunOp *module) {
  DUN_EACH_OP (op, dun_body(module, 0))
    if (dun_result_count(op) ||
        (dun_region_count(op) && !dun_op_methods(op, &dun_function_interface)))
      return false;
  return true;
}

typedef struct Wave {
  DunEmitter *emitter;
  const DunOp *firsts[WAVE];
  DunBuffer texts[WAVE]; // the first batch needs none, and goes straight to the output
} Wave;

static bool put_batch(void *data, size_t index) {
  Wave *wave = data;
  DunBuffer *place = index ? &wave->texts[index] : wave->emitter->out;
  DunBuffer text = *place; // a copy shares no cache line with other threads
  DunEmitter emitter = dun_c_fork(wave->emitter, &text);
  const DunOp *op = wave->firsts[index];
  for (size_t i = 0; op && i < BATCH; i++, op = dun_next_op(op))
    put_member(&emitter, op);
  dun_c_free(&emitter);
  *place = text;
  return !emitter.failed;
}

static void put_in_waves(DunEmitter *emitter, const DunOp *module) {
  Wave wave = {emitter};
  dun_symbol_in(emitter->module_symbols, module, dun_name(emitter->context, "")); // reads the table
  for (const DunOp *op = dun_first_op(dun_body(module, 0)); op && !emitter->failed;) {
    size_t count = 0;
    for (; op && count < WAVE; count++) {
      wave.firsts[count] = op;
      wave.texts[count].count = 0;
      for (size_t i = 0; op && i < BATCH; i++)
        op = dun_next_op(op);
    }
    emitter->failed = !dun_parallel(emitter->context, count, put_batch, &wave);
    for (size_t i = 1; i < count; i++)
      dun_put_text(emitter->out, dun_buffer_text(&wave.texts[i]));
  }
  for (size_t i = 0; i < WAVE; i++)
    dun_free(wave.texts[i].items);
}

// ---- The whole ----

typedef struct Unit {
  DunEmitter *emitter;
  const DunOp *op;
} Unit;

static bool put_members(void *data) {
  const Unit *unit = data;
  if (unit->op == unit->emitter->module && dun_is_worth_threads(unit->op) &&
      has_separate_members(unit->op))
    put_in_waves(unit->emitter, unit->op);
  else
    DUN_EACH_OP (op, dun_body(unit->op, 0))
      put_member(unit->emitter, op);
  return true;
}

void dun_c_module(DunEmitter *emitter, const DunOp *op) {
  const char *id = emitter->options->file_id;
  if (dun_is(op, &dun_emitc_file) && !emitter->upstream && !id)
    dun_c_fail(emitter, "is one of several files: use --mlir-to-cpp --file-id");
  emitter->units++;
  if (!dun_is(op, &dun_emitc_file) ||
      (id && *id && dun_text_is(dun_string_value(dun_property(op, 0)), id)))
    dun_descend(emitter->units, put_members, &(Unit){emitter, op});
  emitter->units--;
  dun_put(emitter->out, emitter->upstream ? "\n" : "");
}
