// Running functions straight from the IR, with every access, branch and division checked.
//
//   DunBuffer printed = {0};
//   DunInterpreter *interpreter =
//       dun_interpreter_create(&(DunRunOptions){.output = dun_buffer_sink(&printed)});
//   DunAttr sum;
//   if (dun_interpret(interpreter, function, DUN_TERMS(two, three), &sum) == DUN_RETURNED) ...
//   dun_interpreter_destroy(interpreter);
//
// The IR must be valid, and must not change while an interpreter that has run it lives. An
// interpreter serves one thread, but many may run the same IR at once. ir/meaning.h says how an op
// states what it does.
#ifndef DUNLIN_INTERPRETER_INTERPRETER_H
#define DUNLIN_INTERPRETER_INTERPRETER_H

#include "dunlin/ir/meaning.h"

DUN_BEGIN

// Which of the legal orders tasks and the iterations of concurrent loops run in.
typedef enum DunSchedule {
  DUN_EAGER,    // a task runs as soon as it can; iterations run first to last
  DUN_LAZY,     // a task runs when nothing else can; iterations run last to first
  DUN_SHUFFLED, // as the seed says
} DunSchedule;

// Runs a call to a function that has no body and is none of the runner utilities. The arguments
// are the inputs of `run` from `first` on, and have no flaws. It works as a DunMeaning's `run`.
typedef bool DunOutside(void *data, DunRun *run, const DunOp *callee, size_t first);

// Zero gives the defaults.
typedef struct DunRunOptions {
  DunSink output; // by default what the program prints is dropped
  DunSchedule schedule;
  uint64_t seed;
  bool strict;         // breaking what dun_assume is told is a fault too
  uint64_t max_steps;  // for each dun_interpret, about one an op; by default no bound
  uint64_t max_memory; // bytes in memrefs at one time; by default DUN_DEFAULT_MEMORY
  DunOutside *outside; // by default such a call is refused
  void *outside_data;
} DunRunOptions;

#define DUN_DEFAULT_MEMORY ((uint64_t)16 << 30)
enum { DUN_MAX_CALL_DEPTH = 1000000 };

typedef struct DunInterpreter DunInterpreter;
DunInterpreter *dun_interpreter_create(const DunRunOptions *options);
void dun_interpreter_destroy(DunInterpreter *interpreter);

// With either of the last two, an error with a call stack has gone to the context's handlers.
typedef enum DunRunEnd {
  DUN_RETURNED,
  DUN_FAULTED, // the program did something undefined, or failed an assertion
  DUN_GAVE_UP, // it passed a limit, or reached an op that states no meaning
} DunRunEnd;

// Calls a function, and then lets the tasks that it started finish. Globals and the heap last from
// one call to the next. An argument is a number, or elements for a vector, tensor or memref, which
// are copied. `results`, unless it is NULL, gets the same for each result, a memref as elements of
// a tensor; a result that is flawed is a fault, and one of any other type is given as NULL.
DunRunEnd dun_interpret(DunInterpreter *interpreter, const DunOp *function, DunTerms arguments,
                        DunAttr *results);

// ---- Calls into shared libraries ----

// The functions of the process, libc and libm among them, and of libraries added to it.
typedef struct DunLibraries DunLibraries;
DunLibraries *dun_libraries_create(void);
void dun_libraries_destroy(DunLibraries *libraries);
// Says what went wrong, or returns NULL.
const char *dun_libraries_add(DunLibraries *libraries, const char *path);
// Its data is a DunLibraries. If Dunlin was built without libffi, it refuses every call.
DunOutside dun_call_library;

DUN_END
#endif
