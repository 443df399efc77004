// Turning a function into steps, one block at a time. The blocks of an op's regions come later than
// the block that holds it, so depth of nesting costs nothing.
#include "interpreter/decode.h"

#include "dunlin/analysis/dominance.h"

// ---- Steps and slots ----

Step *dun_add_step(Decoder *decoder, Action *action, const DunOp *op) {
  DUN_PUSH(&decoder->code->steps, (Step){.action = action, .op = op});
  return &DUN_LAST(&decoder->code->steps);
}

static const Step *refuse(Machine *machine, const Step *step, DunWord *frame) {
  dun_give_up(run_at(machine, step), "cannot be run: %s", (const char *)step->detail);
  return NULL;
}

void dun_add_refusal(Decoder *decoder, const DunOp *op, const char *why) {
  dun_add_step(decoder, refuse, op)->detail = (void *)why;
}

// A frame that outgrows its limit is never made, so its slots do not matter.
Slot dun_new_slot(Decoder *decoder, size_t words) {
  size_t first = decoder->code->frame_size;
  decoder->code->frame_size = DUN_MIN(first + words, MAX_FRAME_WORDS);
  return (Slot)first + 1;
}

Slot dun_slot_of(Decoder *decoder, const DunValue *value) {
  DunMapEntry *entry = dun_map_at(&decoder->code->slots, value);
  if (entry->number)
    return (Slot)entry->number;
  uint32_t size = (uint32_t)dun_row_words(dun_type_of(value));
  Slot slot = entry->number = dun_new_slot(decoder, size);
  // A task takes its own values too, which is harmless, and spares asking where each is defined.
  if (decoder->parent) {
    Slot from = (Slot)dun_map_find(&decoder->parent->slots, value)->number;
    DUN_PUSH(&decoder->code->captures, (Capture){from - 1, {slot - 1, size}});
  }
  return slot;
}

Place dun_place_of(Decoder *decoder, const DunValue *value) {
  return (Place){dun_slot_of(decoder, value) - 1, (uint32_t)dun_row_words(dun_type_of(value))};
}

const Slot *dun_op_slots(Decoder *decoder, const DunOp *op) {
  size_t operands = dun_operand_count(op), count = operands + dun_result_count(op);
  Slot *slots = new_detail(decoder, count * sizeof *slots);
  for (size_t i = 0; i < count; i++)
    slots[i] =
        dun_slot_of(decoder, i < operands ? dun_operand(op, i) : dun_result(op, i - operands));
  return slots;
}

const Place *dun_operand_places(Decoder *decoder, const DunOp *op, DunSpan span) {
  Place *places = new_detail(decoder, span.count * sizeof *places);
  for (size_t i = 0; i < span.count; i++)
    places[i] = dun_place_of(decoder, dun_operand(op, span.first + i));
  return places;
}

// ---- Labels ----

Label dun_new_label(Decoder *decoder) {
  DUN_PUSH(&decoder->places, 0);
  return decoder->places.count;
}

void dun_place_label(Decoder *decoder, Label label) {
  decoder->places.items[label - 1] = decoder->code->steps.count;
}

Label dun_completion_label(Decoder *decoder, const DunOp *op) {
  DunMapEntry *entry = dun_map_at(&decoder->labels, op);
  if (!entry->number)
    entry->number = dun_new_label(decoder);
  return entry->number;
}

Label dun_block_label(Decoder *decoder, DunBlock *block) {
  DunMapEntry *entry = dun_map_at(&decoder->labels, block);
  if (!entry->number) {
    entry->number = dun_new_label(decoder);
    DUN_PUSH(&decoder->pending, block);
  }
  return entry->number;
}

static const Step *jump(Machine *machine, const Step *step, DunWord *frame) {
  return step->to[0].step;
}

void dun_add_jump(Decoder *decoder, const DunOp *op, Label label) {
  dun_add_step(decoder, jump, op)->to[0].label = label;
}

// Turns labels into steps, and skips a few plain jumps on the way: only a few, as they may cycle.
static void resolve_labels(Decoder *decoder) {
  enum { MOST_SKIPPED = 8 };
  Step *steps = decoder->code->steps.items, *end = steps + decoder->code->steps.count;
  for (Step *step = steps; step < end; step++)
    for (Target *to = step->to; to < step->to + 2; to++)
      to->step = to->label ? &steps[decoder->places.items[to->label - 1]] : NULL;
  for (Step *step = steps; step < end; step++)
    for (Target *to = step->to; to < step->to + 2; to++)
      for (int i = 0; i < MOST_SKIPPED && to->step && to->step->action == jump; i++)
        *to = to->step->to[0];
}

// ---- Stack memory ----

static const Step *open_scope(Machine *machine, const Step *step, DunWord *frame) {
  frame[step->a] = machine->task->stack_memories.count;
  return step + 1;
}

static const Step *close_scope(Machine *machine, const Step *step, DunWord *frame) {
  run_at(machine, step);
  dun_release_stack(machine, machine->task, frame[step->a]);
  return step + 1;
}

static void find_scopes(Decoder *decoder, const DunOp *root) {
  DUN_EACH_NESTED (op, root) {
    const DunOp *outer = dun_has_trait(op, DUN_STACK_ALLOCATION) ? dun_parent(op) : root;
    while (outer != root && dun_map_add(&decoder->scopes, outer) &&
           !dun_has_trait(outer, DUN_ALLOCATION_SCOPE))
      outer = dun_parent(outer);
  }
}

// ---- Ops and blocks ----

static bool decode_work(Decoder *decoder, DunOp *op) {
  return dun_decode_copy(decoder, op) || dun_decode_selection(decoder, op) ||
         dun_decode_hook(decoder, op) || dun_decode_constant(decoder, op) ||
         dun_decode_arithmetic(decoder, op) || dun_decode_access(decoder, op) ||
         dun_decode_call(decoder, op) || dun_decode_loop(decoder, op) ||
         dun_decode_flow(decoder, op);
}

static const Step *reach_dead_end(Machine *machine, const Step *step, DunWord *frame) {
  dun_fault(run_at(machine, step), "was reached");
  return NULL;
}

// Such as a function inside a function.
static bool only_declares(const DunOp *op) {
  return dun_has_trait(op, DUN_SYMBOL) && !dun_result_count(op);
}

static void decode_op(Decoder *decoder, DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_slot_of(decoder, dun_result(op, i));
  Slot mark = 0;
  if (dun_has_trait(op, DUN_ALLOCATION_SCOPE) && dun_map_find(&decoder->scopes, op)) {
    mark = dun_new_slot(decoder, 2);
    dun_add_step(decoder, open_scope, op)->a = mark;
  }
  bool is_terminator = dun_has_trait(op, DUN_TERMINATOR);
  if (!decode_work(decoder, op) && !is_terminator && !only_declares(op))
    dun_add_refusal(decoder, op, "it does not state its meaning");
  if (dun_region_count(op))
    dun_place_label(decoder, dun_completion_label(decoder, op));
  if (mark)
    dun_add_step(decoder, close_scope, op)->a = mark;
  if (dun_has_trait(op, DUN_DEAD_END))
    dun_add_step(decoder, reach_dead_end, op);
  else if (is_terminator)
    dun_decode_terminator(decoder, op);
}

static void decode_block(Decoder *decoder, DunBlock *block) {
  dun_place_label(decoder, dun_block_label(decoder, block));
  for (size_t i = 0; i < dun_argument_count(block); i++)
    dun_slot_of(decoder, dun_argument(block, i));
  if (dun_region_def(dun_block_region(block))->kind == DUN_CFG) {
    DUN_EACH_OP (op, block) {
      decode_op(decoder, op);
    }
  } else {
    DunOpVector order = {0}, cycle = {0};
    if (!dun_topological_order(block, &order, &cycle))
      dun_add_refusal(decoder, dun_block_op(block), "its ops use each other in a cycle");
    for (size_t i = 0; i < order.count; i++)
      decode_op(decoder, order.items[i]);
    dun_free(order.items);
    dun_free(cycle.items);
  }
  DunOp *last = dun_last_op(block);
  if (!last || !dun_has_trait(last, DUN_TERMINATOR))
    dun_add_refusal(decoder, dun_block_op(block), "a block of it has no terminator");
}

// ---- Functions and tasks ----

static Decoder start_code(Machine *machine, const void *key, const DunOp *function) {
  Code *code = dun_arena_allocate(&machine->arena, sizeof *code);
  code->function = function;
  dun_map_set(&machine->codes, key, code);
  DUN_PUSH(&machine->all_codes, code);
  return (Decoder){.machine = machine, .code = code};
}

static const Code *finish_code(Decoder *decoder, const DunOp *root) {
  find_scopes(decoder, root);
  while (decoder->pending.count)
    decode_block(decoder, DUN_POP(&decoder->pending));
  resolve_labels(decoder);
  dun_map_free(&decoder->labels);
  dun_map_free(&decoder->scopes);
  dun_map_free(&decoder->owners);
  dun_free(decoder->places.items);
  dun_free(decoder->pending.items);
  dun_free(decoder->edges.items);
  return decoder->code;
}

const Code *dun_code_of(Machine *machine, const DunOp *function) {
  const Code *known = dun_map_get(&machine->codes, function);
  if (known)
    return known;
  Decoder decoder = start_code(machine, function, function);
  DunBlock *entry = dun_body(function, 0);
  Place *arguments = new_detail(&decoder, dun_argument_count(entry) * sizeof *arguments);
  for (size_t i = 0; i < dun_argument_count(entry); i++)
    arguments[i] = dun_place_of(&decoder, dun_argument(entry, i));
  decoder.code->arguments = arguments;
  dun_block_label(&decoder, entry);
  return finish_code(&decoder, function);
}

// A task has a frame of its own size, so that starting one costs the same in any function.
const Code *dun_task_code_of(Machine *machine, const Code *parent, const Step *hook) {
  const Code *known = dun_map_get(&machine->codes, hook);
  if (known)
    return known;
  Decoder decoder = start_code(machine, hook, parent->function);
  decoder.parent = parent;
  dun_decode_hook(&decoder, (DunOp *)hook->op);
  dun_place_label(&decoder, dun_completion_label(&decoder, hook->op));
  dun_add_refusal(&decoder, hook->op, "its task goes on past it");
  return finish_code(&decoder, hook->op);
}
