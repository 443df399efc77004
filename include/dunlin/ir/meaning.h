// What an op does when it is run. The interpreter names no op: it asks interfaces.
//
// Most ops need nothing from here. The interpreter already runs
//   - a DUN_CONSTANT that is a number, elements or a function, and DunArithmetic, DunAccess,
//     DunCall and DunExit, and the return of a DunFunction;
//   - a DunBranch or DunFlow that has one way to go, or whose operand 0 is an i1 that settles it;
//   - a DunFlow whose DunLoop always has `bounds`.
// Any other op implements dun_meaning_interface:
//
//   static bool run_dim(DunRun *run, const DunOp *op) {
//     const DunMemref *memref = dun_memref_in(dun_input(run, 0));
//     int64_t index = dun_input_int(run, 1);
//     if (index < 0 || index >= memref->rank)
//       return dun_fault(run, "asks for a dimension that the memref lacks");
//     dun_set_output_int(run, 0, dun_axes(memref)[index].size);
//     return true;
//   }
//   ...
//   .interfaces = DUN_RUNS(run_dim),
//
// A function here that returns false has told the interpreter why. The hook returns false at once.
#ifndef DUNLIN_IR_MEANING_H
#define DUNLIN_IR_MEANING_H

#include "dunlin/ir/interfaces.h"

DUN_BEGIN

// The op that is running.
typedef struct DunRun {
  DunWord *frame;
  const uint32_t *slots; // where in the frame its operands are, and then its results
  const DunOp *op;
  size_t stage; // how often dun_enter, dun_call or dun_fork has led back to its `run`
} DunRun;

// The values of a counter: from `lower`, by `step`, while below `upper`.
typedef struct DunRange {
  int64_t lower, upper, step;
} DunRange;

typedef struct DunMeaning {
  // Does the op's work, and writes its results. A terminator then goes on its way. Any other op is
  // then complete, so it runs its regions, if at all, through dun_enter.
  bool (*run)(DunRun *run, const DunOp *op);
  // For a branch, picks a successor. For an op with a DunFlow, or a terminator in one, picks the
  // region whose edge to take; an empty one, or one past the last, stands for the op's completion.
  bool (*choose)(DunRun *run, const DunOp *op, size_t *choice);
  // For a loop: gives a range for each counter, which are the first arguments of region 0. A
  // concurrent loop takes no forwarded values: it sets its results to their starting values here,
  // and the `run` of its terminator adds to them. Any other has one counter, and a DunFlow.
  bool (*ranges)(DunRun *run, const DunOp *op, DunRange *ranges);
  // Unless this is set, no hook sees a flawed operand that is not just forwarded: `run` on an op
  // with no effect but to trap is skipped, leaving flawed results, and all else is a fault.
  bool sees_flaws;

  // These state a meaning in place of a hook, and are quicker.

  // As `choose`, for a switch on operand 0: gives the cases as dense integers or a dense array, or
  // NULL if there are none. The first that matches picks its place plus one; if none does, 0.
  DunAttr (*cases)(const DunOp *op);
  // Gives an op whose operands the results are copies of; or NULL, and then `run` is used.
  const DunOp *(*copies)(const DunOp *op);
  // The result is operand 1 where operand 0, an i1 or a row of them, is true, and else operand 2.
  bool selects;
} DunMeaning;
extern const DunInterface dun_meaning_interface;
// For an op whose only interface is a `run`.
#define DUN_RUNS(hook) DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = (hook)}})

// For an attribute that may, as a property, allow its op more than one result.
typedef struct DunLeeway {
  bool (*is_given)(DunAttr property);
} DunLeeway;
extern const DunInterface dun_leeway_interface;

// Stops the program, with the op's location and a call stack. The message starts with a verb.
bool dun_fault(DunRun *run, const char *format, ...) DUN_PRINTF(2, 3);
// For a promise that optimisations rely on, though compiled code shrugs off its breach. It is a
// fault, with this message, only in a strict run.
bool dun_assume(DunRun *run, bool holds, const char *otherwise);
// Zeroed memory that lasts until the hook returns.
void *dun_scratch(DunRun *run, size_t count, size_t size);

// ---- Values ----
// A value lies in a cell of words: a scalar as scalar.h has it, a memref as a DunMemref, and a
// dialect's type as one word. A vector or tensor is a row of cells, one for each element.

static inline const DunWord *dun_input(const DunRun *run, size_t operand) {
  return run->frame + run->slots[operand];
}
static inline DunWord *dun_output(const DunRun *run, size_t result) {
  return run->frame + run->slots[run->op->operand_count + result];
}
// For an integer or index of at most 64 bits, read as signed.
static inline int64_t dun_input_int(const DunRun *run, size_t operand) {
  return dun_sign_extend(*dun_input(run, operand), dun_width(dun_operand_type(run->op, operand)));
}
static inline void dun_set_output_int(const DunRun *run, size_t result, int64_t value) {
  dun_int_set(dun_output(run, result), dun_width(dun_result_type(run->op, result)), value);
}
// The cell of an operand, result or region's argument of the op or, in its task, of an op round it.
DunWord *dun_cell(DunRun *run, const DunValue *value);
size_t dun_cell_count(DunType type); // the elements of a vector or tensor; else 1
DunWord *dun_element_cell(DunType type, const DunWord *row, size_t index);
void dun_copy_cell(DunType type, DunWord *to, const DunWord *from); // a whole row, with its flaws

// The word before a cell is its flaw, which is zero unless the value is poison or came from
// uninitialised memory. Results start out with none.
static inline DunWord dun_flaw(const DunWord *cell) { return cell[-1]; }
// Gives a whole row a flaw: that of another cell, or dun_poison.
void dun_set_flaw(DunType type, DunWord *row, DunWord flaw);
DunWord dun_poison(const DunRun *run);
bool dun_demand(DunRun *run, size_t operand); // a fault if the operand is flawed

// out = compute(a, b) on cells or rows of one type, flaws included. `out` may be either of them.
bool dun_combine(DunRun *run, DunScalarOp *compute, DunType type, DunWord *out, const DunWord *a,
                 const DunWord *b);
// Fills a cell or row from a number, or from dense, sparse or resource elements.
bool dun_set_constant(DunRun *run, DunType type, DunWord *row, DunAttr constant);
// Gives the results of an affine map, or the constraints of a set, whose inputs are the operands
// from `first` on. They lie in scratch memory. NULL after a fault.
const int64_t *dun_run_map(DunRun *run, DunAttr map, size_t first);
DunOp *dun_run_symbol(DunRun *run, DunAttr reference);

// What the program prints is appended here.
DunBuffer *dun_printed(DunRun *run);
// Writes a scalar, or a vector as `( 1, 2 )`, as upstream's runner prints it.
void dun_put_cell(DunBuffer *buffer, DunType type, const DunWord *cell);

// ---- Memory ----

typedef struct DunAxis {
  int64_t size, stride;
} DunAxis;

// An element lies `shift` bytes and then `offset + sum(index * stride)` elements into its memory.
// An axis for each dimension follows this. Every access is checked against the sizes and against
// the memory, so a view may be made without any check.
typedef struct DunMemref {
  struct DunMemory *memory;
  uint64_t serial; // tells the memory from a later one in the same place
  int64_t shift, offset, rank;
} DunMemref;
enum { DUN_MAX_UNRANKED = 16 }; // the axes that the cell of an unranked memref has room for

static inline DunMemref *dun_memref_in(const DunWord *cell) { return (DunMemref *)cell; }
static inline DunAxis *dun_axes(const DunMemref *memref) { return (DunAxis *)(memref + 1); }
// Makes result `result` a view with this rank of the memory of `source`, at its shift and offset.
// The axes start as those of `source`, as far as both go. NULL after a fault.
DunMemref *dun_output_view(DunRun *run, size_t result, const DunMemref *source, int64_t rank);
// Sets the strides that the sizes have in row-major order.
void dun_set_contiguous(DunMemref *memref);
// A fault unless the memref has the rank, sizes, strides and offset that `type` states.
bool dun_check_memref(DunRun *run, const DunMemref *memref, DunType type);

// Makes result 0 point to new memory: on the stack if the op has DUN_STACK_ALLOCATION. Each `?` of
// its shape takes the next operand from `first` on. `alignment` may be NULL.
bool dun_run_allocate(DunRun *run, size_t first, DunAttr alignment);
bool dun_run_free(DunRun *run, const DunMemref *memref);
// Makes result 0 point to the memory of `symbol`, which is made on first use. `initial` is
// elements, or anything else for zeros.
bool dun_run_global(DunRun *run, const DunOp *symbol, DunAttr initial, bool is_constant,
                    DunAttr alignment);
// The address of the memory plus the shift, for outside functions.
uint64_t dun_memref_address(const DunMemref *memref);

// These take the memref in an operand, and an index for each dimension. `type` is its element type,
// or a vector of that which spans its last dimensions.
bool dun_read(DunRun *run, size_t operand, const int64_t *indices, DunType type, DunWord *cell);
bool dun_write(DunRun *run, size_t operand, const int64_t *indices, DunType type,
               const DunWord *cell);
// Copies every element. Both have the same sizes, or it is a fault.
bool dun_copy_memory(DunRun *run, DunType element, const DunMemref *to, const DunMemref *from);

// ---- Running regions, functions and tasks by hand ----

// These two always return false. They run one of the op's regions, whose arguments the hook has
// set, or a function on some operands. Then `run` is called again, at the next stage.
bool dun_enter(DunRun *run, size_t region);
bool dun_call(DunRun *run, const DunOp *function, DunSpan arguments);
// At that next stage, an operand of the terminator that ended it.
const DunWord *dun_yielded(DunRun *run, size_t operand);

// Sends a terminator to a successor that has no arguments, and returns false.
bool dun_branch(DunRun *run, size_t successor);

// Starts a task with a copy of the op's results and of all that it and its regions use. In it `run`
// is called again, at the next stage; the task ends when that completes the op. It starts when the
// schedule says, or, if `at_once` is set, as soon as this hook has returned.
void dun_fork(DunRun *run, bool at_once);
// The same for a terminator of a function's body, but the task is a coroutine: it gets all the
// function's values, takes over its stack memory, and goes on until the function returns.
void dun_fork_coroutine(DunRun *run);
bool dun_in_coroutine(const DunRun *run); // whether the running function is such a copy
bool dun_stop_task(DunRun *run);          // ends the running task, and returns false

// Something that tasks wait for. It lasts as long as the program.
typedef struct DunSignal {
  int64_t pending; // it is ready when this is zero
  int64_t members; // how many signals have been chained to it
  bool failed;
  DunWord *payload; // a cell, at first uninitialised
} DunSignal;

// Puts a new signal in a cell. `payload` may be NULL.
DunSignal *dun_make_signal(DunRun *run, DunWord *cell, int64_t pending, DunType payload);
static inline DunSignal *dun_signal_in(const DunWord *cell) {
  DunSignal *signal;
  memcpy(&signal, cell, sizeof signal);
  return signal;
}
void dun_count_down(DunRun *run, DunSignal *signal);
// Counts `group` down once `member` is ready, and passes a failure on.
void dun_chain_signal(DunRun *run, DunSignal *member, DunSignal *group);
// True if it is ready. If not, `run` is called again at the same stage when it is.
bool dun_await(DunRun *run, DunSignal *signal);

DUN_END
#endif
