// The interpreter's insides.
//
// A function is decoded, when first called, into steps. Each of its values has a fixed slot in a
// frame of words. A step does its work and returns the next, so nothing recurses: regions become
// jumps, and calls and tasks keep stacks of their own. Each file holds the steps of one subject
// beside the code that decodes them.
#ifndef DUNLIN_INTERPRETER_MACHINE_H
#define DUNLIN_INTERPRETER_MACHINE_H

#include "dunlin/interpreter/interpreter.h"

// For the body of a step that programs take most, which must not cost a call of its own.
#define HOT __attribute__((always_inline)) static inline

typedef struct DunInterpreter Machine;
typedef struct Step Step;
typedef uint32_t Slot; // where a cell lies in the frame

// Returns the step to take next, or NULL to stop the machine.
typedef const Step *Action(Machine *machine, const Step *step, DunWord *frame);

// A place to jump to: a label while decoding, where zero is none, and then a step.
typedef union Target {
  size_t label;
  const Step *step;
} Target;

struct Step {
  Action *action;
  const DunOp *op;
  Slot out, a, b, c;
  Target to[2];
  union {
    void *detail;
    DunWord word;
  };
};

// Where a value lies, as words to copy: its first flaw, and all that follows.
typedef struct Place {
  Slot first;
  uint32_t size;
} Place;

// A value that a task takes from the frame that starts it.
typedef struct Capture {
  Slot from;
  Place to;
} Capture;

// The steps of a function, or of one op in it that runs as a task.
typedef struct Code {
  const DunOp *function;
  DUN_VECTOR(Step) steps;
  DunMap slots;                 // of its values
  const Place *arguments;       // of a function
  DUN_VECTOR(Capture) captures; // of a task
  size_t frame_size;
} Code;

// ---- Memory ----

typedef enum Storage { ON_HEAP, ON_STACK, GLOBAL, CONSTANT_GLOBAL } Storage;

// Each byte has a shadow that says what it holds. Fresh memory, being zero, is uninitialised.
enum { SHADOW_UNINITIALISED = 0, SHADOW_POISON = 1, SHADOW_DEFINED = 0xFF };

// Records are reused but never freed, so a stale memref can always check its serial number.
typedef struct DunMemory {
  uint64_t serial; // goes up when it is freed, and again when it is reused
  uint8_t *bytes, *shadow;
  uint64_t size;
  uint64_t address; // as the program sees it
  Storage storage;
  DunType element;
  const DunOp *made_by, *freed_by;
  void *allocation;
  struct DunMemory *next_spare;
} Memory;

typedef struct Global {
  const DunOp *symbol;
  DunType type;
  DunAttr initial, alignment;
  bool is_constant;
  const DunWord *cell; // its memref
} Global;

// ---- Tasks ----

// A function that is running.
typedef struct Activation {
  const Code *code;
  const Step *call; // in the activation below; NULL at the bottom
  size_t stage;     // of that step's hook, if dun_call made the call
  size_t frame;     // an offset into the task's stack
  size_t stack_memories;
} Activation;

typedef struct Task {
  DUN_VECTOR(DunWord) stack;
  DUN_VECTOR(Activation) calls;
  DUN_VECTOR(Memory *) stack_memories;
  const Step *step; // where it goes on, while another task runs
  size_t stage;
  bool in_hook;      // it goes on by calling that step's hook, at `stage`
  const Step *fork;  // the step that started it; NULL for the first task
  bool is_coroutine; // if not, it ends when that step completes
  size_t index;      // among the machine's tasks
} Task;
typedef DUN_VECTOR(Task *) Tasks;

// Why a hook returned false, if not for a fault.
typedef enum Request { NO_REQUEST, JUMP, CALL_FUNCTION, WAIT, STOP_TASK } Request;

enum { SCRATCH_WORDS = 256, SPARE_MEMORIES = 1024 };

struct DunInterpreter {
  DunRun run; // first, so that hooks' calls can find the machine
  DunRunOptions options;
  DunArena arena;
  DunSymbols *symbols, own_symbols;
  const DunOp *original, *stand_in; // a detached op that is run in the place of an attached one
  DunMap codes;                     // by function, or by the step that forks
  DUN_VECTOR(Code *) all_codes;

  const Step *step; // the hook that is running
  Request request;
  size_t way; // which of the jumps that follow the step
  const DunOp *callee;
  DunSpan arguments;
  const DunWord *yield_frame; // the operands of the last terminator that led to a hook
  const Place *yielded;
  DunWord scratch[SCRATCH_WORDS];
  size_t scratch_used;
  DunArena more_scratch;

  Task *task;
  Tasks tasks, ready;
  DUN_VECTOR(struct Signal *) signals;
  bool woke, urgent; // a task became ready during this hook; and it must run next
  uint64_t random;

  DUN_VECTOR(Memory *) memories;
  Memory *oldest_spare, *newest_spare;
  size_t spare_count;
  uint64_t memory_used;
  DUN_VECTOR(Global) globals;
  DunMap global_indices;

  DunBuffer printed;
  bool is_trial;               // runs must repeat exactly, so clocks and addresses are fixed
  DUN_VECTOR(DunWord) results; // the rows that the first task returned, one after another
  uint64_t steps_taken;
  DunRunEnd end;
  DunDiagnostic *fault;
};

static inline Machine *machine_of(const DunRun *run) { return (Machine *)run; }
// For a step that is about to report, or to call what may.
static inline DunRun *run_at(Machine *machine, const Step *step) {
  machine->run.op = step->op;
  return &machine->run;
}
static inline void copy_words(DunWord *to, const DunWord *from, size_t size) {
  if (__builtin_expect(size == 2, true))
    memcpy(to, from, 2 * sizeof *to);
  else
    memmove(to, from, size * sizeof *to);
}

// ---- interpreter.c ----

// Runs a function on rows that lie one after another. The results are left in the machine likewise,
// and any fault is left there unreported.
DunRunEnd dun_machine_call(Machine *machine, const DunOp *function, const DunWord *arguments);
DunOp *dun_machine_symbol(Machine *machine, const DunOp *from, DunAttr reference);
void dun_machine_flush(Machine *machine);
uint64_t dun_next_random(uint64_t *state);

// ---- decode.c ----

const Code *dun_code_of(Machine *machine, const DunOp *function);
// For the step of a hook that forks. The first step of the new code stands for it.
const Code *dun_task_code_of(Machine *machine, const Code *parent, const Step *hook);

// ---- faults.c ----

// A flaw is the op that it came from, with one of these in its low bits.
enum { FLAW_POISON = 1, FLAW_UNINITIALISED = 2, FLAW_KINDS = 3 };
static inline DunWord flaw_from(const DunOp *op, unsigned kind) { return (uintptr_t)op | kind; }

bool dun_give_up(DunRun *run, const char *format, ...) DUN_PRINTF(2, 3);
// `use` starts the message: "branches on".
bool dun_fault_flaw(DunRun *run, DunWord flaw, const char *use);
void dun_note_op(DunRun *run, const DunOp *op, const char *message);
// Adds the call stack to the fault, if there is one.
void dun_note_calls(Machine *machine);
void dun_drop_fault(Machine *machine);

// ---- cells.c ----

// The words of one element's cell, and of a whole row, flaws included. A row that could never fit
// in a frame is given as MAX_FRAME_WORDS.
enum { MAX_FRAME_WORDS = 1 << 27 };
size_t dun_cell_words(DunType type);
size_t dun_row_words(DunType type);
DunWord dun_row_flaw(DunType type, const DunWord *row); // the first, or zero
static inline bool is_row(DunType type) { return dun_is_vector(type) || dun_is_tensor(type); }
static inline DunType cell_type(DunType type) {
  while (is_row(type))
    type = dun_element_type(type);
  return type;
}

static inline DunWord *scratch_row(DunRun *run, DunType type) {
  return (DunWord *)dun_scratch(run, dun_row_words(type) + 1, sizeof(DunWord)) + 1;
}

// ---- memory.c, elements.c ----

size_t dun_stored_size(DunType element);
// Points a cell to new memory. The caller has set its rank and sizes.
bool dun_allocate_memref(DunRun *run, DunMemref *memref, DunType type, Storage storage,
                         DunAttr alignment);
// Completes the record of a global, whose memory is made if this is its first use.
bool dun_find_global(DunRun *run, Global *global);
void dun_release_stack(Machine *machine, Task *task, size_t keep);
void dun_free_memories(Machine *machine);
bool dun_check_alive(DunRun *run, const DunMemref *memref);
bool dun_fill_memory(DunRun *run, const DunMemref *memref, DunType element, DunAttr elements);
// These reach an element by its place in row-major order.
uint64_t dun_memref_count(const DunMemref *memref);
bool dun_read_nth(DunRun *run, const DunMemref *memref, uint64_t index, DunType element,
                  DunWord *cell);
bool dun_write_nth(DunRun *run, const DunMemref *memref, uint64_t index, DunType element,
                   const DunWord *cell);

// ---- hooks.c, calls.c, tasks.c, utilities.c ----

// Readies the machine to call a hook of a step's op, and tidies up after it.
static inline DunRun *start_hook(Machine *machine, const Step *step, const Slot *slots,
                                 size_t stage) {
  machine->step = step;
  machine->run.slots = slots;
  machine->run.stage = stage;
  return run_at(machine, step);
}
// Scratch memory that is not zeroed.
static inline void *take_scratch(Machine *machine, size_t words) {
  if (DUN_UNLIKELY(words > SCRATCH_WORDS - machine->scratch_used))
    return dun_arena_allocate(&machine->more_scratch, words * sizeof(DunWord));
  machine->scratch_used += words;
  return machine->scratch + machine->scratch_used - words;
}
static inline void clear_scratch(Machine *machine) {
  machine->scratch_used = 0;
  if (DUN_UNLIKELY(machine->more_scratch.chunks))
    dun_arena_free(&machine->more_scratch);
}
const Step *dun_resume_hook(Machine *machine, const Step *step, size_t stage);
// Faults unless the op's operands are free of flaws, those in `spared` aside.
bool dun_demand_operands(DunRun *run, DunSpan spared);

// These give the function's first step, or NULL past a limit.
const Step *dun_call_from_host(Machine *machine, const Code *code, const DunWord *arguments);
const Step *dun_call_from_hook(Machine *machine, const Step *step);

Task *dun_task_create(Machine *machine);
// These give the step to go on with, in whichever task the schedule picks.
const Step *dun_offer_switch(Machine *machine, const Step *next);
const Step *dun_suspend_task(Machine *machine);
const Step *dun_end_task(Machine *machine);
void dun_free_tasks(Machine *machine);
void dun_free_signals(Machine *machine);

// The runner utility that a declaration names, or NULL.
DunOutside *dun_find_utility(const DunOp *function);

#endif
