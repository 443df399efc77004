// Tasks, the signals that they wait for, and the schedule. One task runs at a time, and gives way
// only when it waits, ends, or makes another ready.
#include "interpreter/machine.h"

typedef struct Signal {
  DunSignal visible; // first, so that a pointer to it is one to this
  Tasks waiting;
  DUN_VECTOR(struct Signal *) groups;
} Signal;

// ---- Tasks ----

Task *dun_task_create(Machine *machine) {
  Task *task = dun_allocate_zeroed(1, sizeof *task);
  task->index = machine->tasks.count;
  DUN_PUSH(&machine->tasks, task);
  return task;
}

static void destroy_task(Machine *machine, Task *task) {
  dun_release_stack(machine, task, 0);
  Task *last = DUN_POP(&machine->tasks);
  if (last != task)
    machine->tasks.items[last->index = task->index] = last;
  dun_free(task->stack.items);
  dun_free(task->calls.items);
  dun_free(task->stack_memories.items);
  dun_free(task);
}

void dun_free_tasks(Machine *machine) {
  for (size_t i = 0; machine->tasks.count && i < machine->signals.count; i++)
    machine->signals.items[i]->waiting.count = 0;
  while (machine->tasks.count)
    destroy_task(machine, DUN_LAST(&machine->tasks));
  machine->ready.count = 0;
  machine->task = NULL;
  machine->woke = machine->urgent = false;
}

static void make_ready(Machine *machine, Task *task) {
  DUN_PUSH(&machine->ready, task);
  machine->woke = true;
}

// Its frame is left to be filled.
static Task *start_task(Machine *machine, const Code *code, const Step *hook) {
  Task *task = dun_task_create(machine);
  DUN_RESERVE(&task->stack, code->frame_size + 1);
  task->stack.count = code->frame_size;
  DUN_PUSH(&task->calls, (Activation){.code = code});
  task->step = task->fork = hook;
  task->stage = machine->run.stage + 1;
  task->in_hook = true;
  make_ready(machine, task);
  return task;
}

void dun_fork(DunRun *run, bool at_once) {
  Machine *machine = machine_of(run);
  const Code *code = dun_task_code_of(machine, DUN_LAST(&machine->task->calls).code, machine->step);
  DunWord *frame = start_task(machine, code, code->steps.items)->stack.items;
  for (size_t i = 0; i < code->captures.count; i++) {
    Capture capture = code->captures.items[i];
    copy_words(frame + capture.to.first, run->frame + capture.from, capture.to.size);
  }
  machine->urgent = at_once;
}

void dun_fork_coroutine(DunRun *run) {
  Machine *machine = machine_of(run);
  Task *parent = machine->task;
  Activation call = DUN_LAST(&parent->calls);
  Task *task = start_task(machine, call.code, machine->step);
  task->is_coroutine = true;
  copy_words(task->stack.items, run->frame, call.code->frame_size);
  for (size_t i = call.stack_memories; i < parent->stack_memories.count; i++)
    DUN_PUSH(&task->stack_memories, parent->stack_memories.items[i]);
  parent->stack_memories.count = call.stack_memories;
}

bool dun_in_coroutine(const DunRun *run) {
  const Task *task = machine_of(run)->task;
  return task->is_coroutine && task->calls.count == 1;
}

bool dun_stop_task(DunRun *run) {
  machine_of(run)->request = STOP_TASK;
  return false;
}

// ---- The schedule ----

static const Step *resume_hook(Machine *machine, const Step *step, DunWord *frame) {
  return dun_resume_hook(machine, machine->task->step, machine->task->stage);
}

// A hook is resumed by a step of its own, so that a chain of tasks does not nest on the C stack.
static const Step *switch_to(Machine *machine, Task *task) {
  static const Step resume = {.action = resume_hook};
  machine->task = task;
  machine->run.frame = task->stack.items + DUN_LAST(&task->calls).frame;
  machine->run.op = task->step->op;
  machine->woke = machine->urgent = false;
  return task->in_hook ? &resume : task->step;
}

// The newest, or any if the schedule is shuffled.
static Task *take_ready(Machine *machine) {
  size_t index = machine->ready.count - 1;
  if (machine->options.schedule == DUN_SHUFFLED && !machine->urgent)
    index = dun_next_random(&machine->random) % machine->ready.count;
  Task *task = machine->ready.items[index];
  machine->ready.items[index] = DUN_LAST(&machine->ready);
  machine->ready.count--;
  return task;
}

const Step *dun_offer_switch(Machine *machine, const Step *next) {
  DunSchedule schedule = machine->options.schedule;
  machine->woke = false;
  if (!machine->urgent &&
      (schedule == DUN_LAZY || (schedule == DUN_SHUFFLED && dun_next_random(&machine->random) & 1)))
    return next;
  Task *current = machine->task, *other = take_ready(machine);
  current->step = next;
  current->in_hook = false;
  DUN_PUSH(&machine->ready, current);
  return switch_to(machine, other);
}

// The program is over when nothing is ready, unless its first task is still waiting.
static const Step *run_another(Machine *machine) {
  if (machine->ready.count)
    return switch_to(machine, take_ready(machine));
  if (machine->tasks.count && !machine->tasks.items[0]->fork) {
    switch_to(machine, machine->tasks.items[0]);
    dun_fault(&machine->run, "waits for ever: no task that could end the wait can run");
    for (size_t i = 1; i < DUN_MIN(machine->tasks.count, 5); i++)
      dun_note_op(&machine->run, machine->tasks.items[i]->step->op, "another task waits here");
  }
  return NULL;
}

const Step *dun_suspend_task(Machine *machine) {
  machine->task->step = machine->step;
  machine->task->stage = machine->run.stage;
  machine->task->in_hook = true;
  return run_another(machine);
}

const Step *dun_end_task(Machine *machine) {
  destroy_task(machine, machine->task);
  machine->task = NULL;
  return run_another(machine);
}

// ---- Signals ----

DunSignal *dun_make_signal(DunRun *run, DunWord *cell, int64_t pending, DunType payload) {
  Machine *machine = machine_of(run);
  Signal *signal = dun_arena_allocate(&machine->arena, sizeof *signal);
  DUN_PUSH(&machine->signals, signal);
  signal->visible.pending = pending;
  if (payload) {
    DunWord *row = dun_arena_allocate(&machine->arena, (dun_row_words(payload) + 1) * sizeof *row);
    signal->visible.payload = row + 1;
    dun_set_flaw(payload, row + 1, flaw_from(run->op, FLAW_UNINITIALISED));
  }
  cell[-1] = 0;
  memcpy(cell, &signal, sizeof signal);
  return &signal->visible;
}

void dun_count_down(DunRun *run, DunSignal *visible) {
  DUN_VECTOR(Signal *) due = {0};
  DUN_PUSH(&due, (Signal *)visible);
  while (due.count) {
    Signal *signal = DUN_POP(&due);
    if (signal->visible.pending <= 0)
      continue;
    if (--signal->visible.pending)
      continue;
    while (signal->waiting.count)
      make_ready(machine_of(run), DUN_POP(&signal->waiting));
    while (signal->groups.count) {
      Signal *group = DUN_POP(&signal->groups);
      group->visible.failed |= signal->visible.failed;
      DUN_PUSH(&due, group);
    }
  }
  dun_free(due.items);
}

void dun_chain_signal(DunRun *run, DunSignal *member, DunSignal *group) {
  group->members++;
  if (member->pending > 0) {
    DUN_PUSH(&((Signal *)member)->groups, (Signal *)group);
  } else {
    group->failed |= member->failed;
    dun_count_down(run, group);
  }
}

bool dun_await(DunRun *run, DunSignal *signal) {
  if (signal->pending <= 0)
    return true;
  Machine *machine = machine_of(run);
  DUN_PUSH(&((Signal *)signal)->waiting, machine->task);
  machine->request = WAIT;
  return false;
}

void dun_free_signals(Machine *machine) {
  for (size_t i = 0; i < machine->signals.count; i++) {
    dun_free(machine->signals.items[i]->waiting.items);
    dun_free(machine->signals.items[i]->groups.items);
  }
  dun_free(machine->signals.items);
}
