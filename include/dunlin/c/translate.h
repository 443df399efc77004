// From a program to C, and to a running process.
#ifndef DUNLIN_C_TRANSLATE_H
#define DUNLIN_C_TRANSLATE_H

#include "dunlin/c/printer.h"

DUN_BEGIN

typedef struct DunCOptions {
  bool line_directives; // `#line`, for debuggers
  bool bare_metal;      // no malloc and no stdio
  // The function that C's `main` calls, with numbers from the command line, to print its results.
  // NULL for @main, if there is one.
  const char *entry;
} DunCOptions;

// Converts a verified module to emitc, in place, and appends it to `source` as one C99 file, and
// its public declarations to `header`. Either may be NULL, and so may `options`. On failure it
// reports why and appends nothing, and the module may have been partly converted.
bool dun_translate_to_c(DunOp *module, const DunCOptions *options, DunBuffer *source,
                        DunBuffer *header);

// A list of strings that ends with NULL, or NULL for none.
typedef const char *const *DunWordList;

// Compiles C with the words of $CC (or `cc`), -O2, and the words of $CFLAGS; links it with
// `libraries`; and runs it on `arguments` with this process's standard streams. No shell is used.
// It gives the program's exit status, or -1 with the reason appended to `problem`.
int dun_run_c(DunText source, DunWordList libraries, DunWordList arguments, DunBuffer *problem);

DUN_END
#endif
