// Ops that state their meaning as a `run` hook.
#include "dunlin/analysis/effects.h"
#include "interpreter/decode.h"

const DunInterface dun_meaning_interface = {"meaning"};
const DunInterface dun_leeway_interface = {"leeway"};

typedef struct Hook {
  bool (*run)(DunRun *run, const DunOp *op);
  const Slot *slots;
  size_t checked; // how many operands it must not see flawed: all or none
  bool spreads;   // flawed operands flaw its results, and are no fault
  bool has_rows;
} Hook;

// ---- What hooks call ----

void *dun_scratch(DunRun *run, size_t count, size_t size) {
  size_t words = (count * size + sizeof(DunWord) - 1) / sizeof(DunWord);
  return memset(take_scratch(machine_of(run), words), 0, count * size);
}

DunWord *dun_cell(DunRun *run, const DunValue *value) {
  const Code *code = DUN_LAST(&machine_of(run)->task->calls).code;
  return run->frame + dun_map_find(&code->slots, value)->number;
}

DunOp *dun_run_symbol(DunRun *run, DunAttr reference) {
  return dun_machine_symbol(machine_of(run), run->op, reference);
}

DunBuffer *dun_printed(DunRun *run) {
  enum { FLUSH_SIZE = 1 << 14 };
  Machine *machine = machine_of(run);
  if (machine->printed.count > FLUSH_SIZE)
    dun_machine_flush(machine);
  return &machine->printed;
}

bool dun_demand(DunRun *run, size_t operand) {
  DunWord flaw = dun_row_flaw(dun_operand_type(run->op, operand), dun_input(run, operand));
  return !flaw || dun_fault_flaw(run, flaw, "is given");
}

bool dun_demand_operands(DunRun *run, DunSpan spared) {
  for (size_t i = 0; i < dun_operand_count(run->op); i++)
    if (i - spared.first >= spared.count && !dun_demand(run, i))
      return false;
  return true;
}

static bool request_jump(DunRun *run, size_t way) {
  machine_of(run)->request = JUMP;
  machine_of(run)->way = way;
  return false;
}

bool dun_enter(DunRun *run, size_t region) {
  if (!dun_body(run->op, region))
    return dun_fault(run, "enters an empty region");
  return request_jump(run, region);
}

bool dun_branch(DunRun *run, size_t successor) {
  if (dun_argument_count(dun_successor(run->op, successor)))
    return dun_give_up(run, "cannot be run: it does not say what it forwards to its successors");
  return request_jump(run, dun_region_count(run->op) + successor);
}

const DunWord *dun_yielded(DunRun *run, size_t operand) {
  Machine *machine = machine_of(run);
  return machine->yield_frame + machine->yielded[operand].first + 1;
}

// ---- Steps ----
// In the step of an op with regions, `a` keeps the stage while one of them runs. A jump to each
// region and successor follows the step, and its first target is the op's completion.

static const Step *serve_request(Machine *machine, const Step *step) {
  Request request = machine->request;
  machine->request = NO_REQUEST;
  switch (request) {
  case JUMP:
    if (step->a)
      machine->run.frame[step->a] = machine->run.stage;
    return step[1 + machine->way].to[0].step;
  case CALL_FUNCTION:
    return dun_call_from_hook(machine, step);
  case WAIT:
    return dun_suspend_task(machine);
  case STOP_TASK:
    return dun_end_task(machine);
  default:
    return NULL;
  }
}

const Step *dun_resume_hook(Machine *machine, const Step *step, size_t stage) {
  const Hook *hook = step->detail;
  bool is_complete = hook->run(start_hook(machine, step, hook->slots, stage), step->op);
  clear_scratch(machine);
  if (!is_complete)
    return serve_request(machine, step);
  if (DUN_UNLIKELY(step == machine->task->fork) && !machine->task->is_coroutine)
    return dun_end_task(machine);
  return machine->woke ? dun_offer_switch(machine, step->to[0].step) : step->to[0].step;
}

static const Step *run_hook(Machine *machine, const Step *step, DunWord *frame) {
  const Hook *hook = step->detail;
  const DunOp *op = step->op;
  DunWord flaw = 0;
  for (size_t i = 0; i < hook->checked && !flaw; i++)
    flaw = hook->has_rows ? dun_row_flaw(dun_operand_type(op, i), frame + hook->slots[i])
                          : frame[hook->slots[i] - 1];
  if (flaw && !hook->spreads) {
    dun_fault_flaw(run_at(machine, step), flaw, "is given");
    return NULL;
  }
  const Slot *results = hook->slots + dun_operand_count(op);
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (flaw || hook->has_rows)
      dun_set_flaw(dun_result_type(op, i), frame + results[i], flaw);
    else
      frame[results[i] - 1] = 0;
  return flaw ? step->to[0].step : dun_resume_hook(machine, step, 0);
}

static const Step *return_to_hook(Machine *machine, const Step *step, DunWord *frame) {
  const Step *hook = step->to[0].step;
  machine->yield_frame = frame;
  machine->yielded = step->detail;
  return dun_resume_hook(machine, hook, frame[hook->a] + 1);
}

// ---- Decoding ----

void dun_decode_return_to_hook(Decoder *decoder, const DunOp *op, size_t hook_step) {
  Label label = dun_new_label(decoder);
  decoder->places.items[label - 1] = hook_step;
  Step *step = dun_add_step(decoder, return_to_hook, op);
  step->to[0].label = label;
  step->detail = (void *)dun_operand_places(decoder, op, dun_all_operands(op));
}

static bool has_rows(const DunOp *op) {
  bool found = false;
  for (size_t i = 0; i < dun_operand_count(op); i++)
    found |= is_row(dun_operand_type(op, i));
  for (size_t i = 0; i < dun_result_count(op); i++)
    found |= is_row(dun_result_type(op, i));
  return found;
}

// The yield of a loop that reduces nothing, which would else cost a call for each iteration.
static bool is_idle_terminator(const DunOp *op) {
  return dun_has_trait(op, DUN_TERMINATOR) && !dun_operand_count(op) && !dun_region_count(op) &&
         !dun_own_effects(op) && meaning_of(op)->sees_flaws;
}

bool dun_decode_hook(Decoder *decoder, DunOp *op) {
  const DunMeaning *meaning = meaning_of(op);
  if (!meaning->run || is_idle_terminator(op))
    return false;
  Hook *hook = new_detail(decoder, sizeof *hook);
  *hook = (Hook){.run = meaning->run,
                 .slots = dun_op_slots(decoder, op),
                 .checked = meaning->sees_flaws ? 0 : dun_operand_count(op),
                 .spreads = !dun_region_count(op) && !(dun_own_effects(op) & ~DUN_MAY_TRAP),
                 .has_rows = has_rows(op)};
  Label next = dun_new_label(decoder);
  if (dun_region_count(op))
    dun_map_at(&decoder->owners, op)->number = decoder->code->steps.count;
  Step *step = dun_add_step(decoder, run_hook, op);
  step->detail = hook;
  step->to[0].label = next;
  step->a = dun_region_count(op) ? dun_new_slot(decoder, 2) : 0;
  DUN_EACH_REGION (region, op) {
    DunBlock *entry = dun_entry_block(region);
    dun_add_jump(decoder, op, entry ? dun_block_label(decoder, entry) : next);
  }
  for (size_t i = 0; i < dun_successor_count(op); i++)
    dun_add_jump(decoder, op, dun_block_label(decoder, dun_successor(op, i)));
  dun_place_label(decoder, next);
  return true;
}
