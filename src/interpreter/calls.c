// Calls and returns. A task's frames lie one after another in its stack, which may move as it
// grows.
#include "interpreter/decode.h"

typedef struct Call {
  const DunOp *callee; // if it is operand 0, the one that was called last
  const Code *code;    // the callee's, once it has been called, if it has a body
  DunOutside *utility; // or the one that it names, if any
  const Slot *slots;
  DunSpan arguments;
} Call;

static bool refuse_call(Machine *machine, const Code *code) {
  if (machine->task->calls.count >= DUN_MAX_CALL_DEPTH)
    return dun_give_up(&machine->run, "recurses too deeply: %d calls are open", DUN_MAX_CALL_DEPTH);
  return dun_give_up(&machine->run, "%s: the values of the open calls take more than 1 GiB",
                     code->frame_size < MAX_FRAME_WORDS ? "recurses too deeply" : "cannot be run");
}

// Makes room for a function's frame, and makes it the current one. False past a limit.
HOT bool push_frame(Machine *machine, const Code *code, const Step *call, size_t stage) {
  Task *task = machine->task;
  if (DUN_UNLIKELY(task->calls.count >= DUN_MAX_CALL_DEPTH ||
                   task->stack.count + code->frame_size >= MAX_FRAME_WORDS))
    return refuse_call(machine, code);
  DUN_RESERVE(&task->stack, code->frame_size + 1);
  DUN_PUSH(&task->calls,
           (Activation){code, call, stage, task->stack.count, task->stack_memories.count});
  machine->run.frame = task->stack.items + task->stack.count;
  task->stack.count += code->frame_size;
  return true;
}

const Step *dun_call_from_host(Machine *machine, const Code *code, const DunWord *arguments) {
  if (!push_frame(machine, code, NULL, 0))
    return NULL;
  for (size_t i = 0; i < dun_argument_count(dun_body(code->function, 0)); i++) {
    copy_words(machine->run.frame + code->arguments[i].first, arguments, code->arguments[i].size);
    arguments += code->arguments[i].size;
  }
  return code->steps.items;
}

// `stage` is zero for a plain call, and else that at which the step's hook is to go on.
HOT const Step *enter_function(Machine *machine, const Step *step, const Code *code,
                               const Slot *arguments, size_t count, size_t stage) {
  size_t caller_offset = DUN_LAST(&machine->task->calls).frame;
  machine->run.op = step->op;
  if (!push_frame(machine, code, step, stage))
    return NULL;
  const DunWord *caller = machine->task->stack.items + caller_offset;
  for (size_t i = 0; i < count; i++)
    copy_words(machine->run.frame + code->arguments[i].first, caller + arguments[i] - 1,
               code->arguments[i].size);
  return code->steps.items;
}

// ---- Calls ----

static const Step *call_outside(Machine *machine, const Step *step) {
  Call *call = step->detail;
  const DunOp *callee = call->callee;
  DunRun *run = start_hook(machine, step, call->slots, 0);
  if (!dun_demand_operands(run, dun_span(0, 0)))
    return NULL;
  for (size_t i = 0; i < dun_result_count(step->op); i++)
    dun_set_flaw(dun_result_type(step->op, i), dun_output(run, i), 0);
  if (!call->utility)
    call->utility = dun_find_utility(callee);
  DunOutside *outside = call->utility ? call->utility : machine->options.outside;
  bool done = outside ? outside(machine->options.outside_data, run, callee, call->arguments.first)
                      : dun_give_up(run, "calls @%s, which has no body",
                                    dun_c_string(dun_symbol_name(callee)));
  clear_scratch(machine);
  return done ? step + 1 : NULL;
}

static const Step *call_function(Machine *machine, const Step *step, DunWord *frame) {
  Call *call = step->detail;
  if (DUN_UNLIKELY(!call->code)) {
    if (!dun_body(call->callee, 0))
      return call_outside(machine, step);
    call->code = dun_code_of(machine, call->callee);
  }
  return enter_function(machine, step, call->code, call->slots + call->arguments.first,
                        call->arguments.count, 0);
}

static const Step *call_value(Machine *machine, const Step *step, DunWord *frame) {
  Call *call = step->detail;
  DunRun *run = start_hook(machine, step, call->slots, 0);
  const DunWord *cell = dun_input(run, 0);
  if (dun_flaw(cell)) {
    dun_fault_flaw(run, dun_flaw(cell), "calls");
    return NULL;
  }
  const DunOp *callee = (const DunOp *)(uintptr_t)*cell; // NOLINT(performance-no-int-to-ptr)
  if (!callee || dun_property(callee, DUN_FUNCTION_TYPE) != dun_operand_type(step->op, 0)) {
    dun_fault(run, "calls a value that is not a function of its type");
    return NULL;
  }
  if (callee != call->callee)
    *call = (Call){callee, .slots = call->slots, .arguments = call->arguments};
  return call_function(machine, step, frame);
}

bool dun_decode_call(Decoder *decoder, DunOp *op) {
  const DunCall *methods = dun_op_methods(op, &dun_call_interface);
  if (!methods)
    return false;
  Call *call = new_detail(decoder, sizeof *call);
  call->slots = dun_op_slots(decoder, op);
  call->arguments = dun_operand_group(op, methods->arguments);
  if (methods->callee >= 0) {
    DunAttr name = dun_property(op, (size_t)methods->callee);
    call->callee = dun_machine_symbol(decoder->machine, op, name);
    if (!call->callee || !dun_op_methods(call->callee, &dun_function_interface)) {
      dun_add_refusal(decoder, op, "what it calls is not a function");
      return true;
    }
  }
  dun_add_step(decoder, call->callee ? call_function : call_value, op)->detail = call;
  return true;
}

bool dun_call(DunRun *run, const DunOp *function, DunSpan arguments) {
  if (!function || !dun_body(function, 0))
    return dun_give_up(run, "calls a function that has no body");
  Machine *machine = machine_of(run);
  machine->request = CALL_FUNCTION;
  machine->callee = function;
  machine->arguments = arguments;
  return false;
}

const Step *dun_call_from_hook(Machine *machine, const Step *step) {
  return enter_function(machine, step, dun_code_of(machine, machine->callee),
                        machine->run.slots + machine->arguments.first, machine->arguments.count,
                        machine->run.stage + 1);
}

// ---- Returns ----

// What a coroutine returns goes nowhere.
static const Step *return_to_host(Machine *machine, const Step *step, const DunWord *frame) {
  const Place *results = step->detail;
  for (size_t i = 0; i < step->a && !machine->task->fork; i++) {
    DUN_RESERVE(&machine->results, results[i].size + 1);
    copy_words(machine->results.items + machine->results.count, frame + results[i].first,
               results[i].size);
    machine->results.count += results[i].size;
  }
  return dun_end_task(machine);
}

// `a` is the number of results.
static const Step *leave_function(Machine *machine, const Step *step, DunWord *frame) {
  Task *task = machine->task;
  const Activation *callee = &DUN_LAST(&task->calls);
  const Place *results = step->detail;
  machine->run.op = step->op;
  if (!callee->call)
    return return_to_host(machine, step, frame);
  if (task->stack_memories.count > callee->stack_memories)
    dun_release_stack(machine, task, callee->stack_memories);
  task->calls.count--;
  task->stack.count = callee->frame;
  DunWord *caller = machine->run.frame = task->stack.items + DUN_LAST(&task->calls).frame;
  if (callee->stage) {
    machine->yield_frame = frame;
    machine->yielded = results;
    return dun_resume_hook(machine, callee->call, callee->stage);
  }
  const Slot *slots = ((const Call *)callee->call->detail)->slots + callee->call->op->operand_count;
  for (size_t i = 0; i < step->a; i++)
    copy_words(caller + slots[i] - 1, frame + results[i].first, results[i].size);
  return callee->call + 1;
}

void dun_decode_return(Decoder *decoder, const DunOp *op, DunSpan results) {
  const DunFunction *methods = dun_op_methods(decoder->code->function, &dun_function_interface);
  if (methods->returns && !dun_is(op, methods->returns) &&
      !dun_op_methods(op, &dun_exit_interface)) {
    dun_add_refusal(decoder, op, "it ends a function, but is not its return");
    return;
  }
  Step *step = dun_add_step(decoder, leave_function, op);
  step->a = results.count;
  step->detail = (void *)dun_operand_places(decoder, op, results);
}
