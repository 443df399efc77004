// Stopping a program, and saying why and where.
#include "interpreter/machine.h"

static bool stop(DunRun *run, DunRunEnd end, const char *format, va_list arguments)
    DUN_PRINTF(3, 0);
static bool stop(DunRun *run, DunRunEnd end, const char *format, va_list arguments) {
  Machine *machine = machine_of(run);
  if (!machine->fault) {
    machine->end = end;
    machine->fault = dun_diagnose_op(run->op, DUN_ERROR, "%s", "");
    dun_put_format_list(&machine->fault->message, format, arguments);
  }
  return false;
}

bool dun_fault(DunRun *run, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  stop(run, DUN_FAULTED, format, arguments);
  va_end(arguments);
  return false;
}

bool dun_give_up(DunRun *run, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  stop(run, DUN_GAVE_UP, format, arguments);
  va_end(arguments);
  return false;
}

bool dun_assume(DunRun *run, bool holds, const char *otherwise) {
  return holds || !machine_of(run)->options.strict || dun_fault(run, "%s", otherwise);
}

void dun_note_op(DunRun *run, const DunOp *op, const char *message) {
  if (op)
    dun_note(machine_of(run)->fault, dun_op_loc(op), "%s", message);
}

DunWord dun_poison(const DunRun *run) { return flaw_from(run->op, FLAW_POISON); }

bool dun_fault_flaw(DunRun *run, DunWord flaw, const char *use) {
  const DunOp *origin = (const DunOp *)(uintptr_t)(flaw & ~(DunWord)FLAW_KINDS); // NOLINT(*-to-ptr)
  bool is_poison = flaw & FLAW_POISON;
  dun_fault(run, "%s %s", use, is_poison ? "poison" : "a value from uninitialised memory");
  dun_note_op(run, origin, is_poison ? "the poison came from here" : "the memory was read here");
  return false;
}

// A deep stack is cut down to its two ends.
void dun_note_calls(Machine *machine) {
  enum { SHOWN = 4 };
  const Task *task = machine->task;
  if (!machine->fault || !task)
    return;
  for (size_t i = task->calls.count; i-- > 1;) {
    const Activation *call = &task->calls.items[i];
    const char *name = dun_c_string(dun_symbol_name(call->code->function));
    if (i <= SHOWN || i + SHOWN >= task->calls.count)
      dun_note(machine->fault, dun_op_loc(call->call->op), "in @%s, called from here", name);
    else if (i == SHOWN + 1)
      dun_note(machine->fault, dun_unknown_loc(), "%zu more calls are left out",
               task->calls.count - 1 - (size_t)2 * SHOWN);
  }
  if (task->fork)
    dun_note_op(&machine->run, task->fork->op, "in the task that was started here");
}

static bool emit(void *diagnostic) { return dun_emit(diagnostic); }

void dun_drop_fault(Machine *machine) {
  if (machine->fault)
    dun_silently(emit, machine->fault);
  machine->fault = NULL;
}
