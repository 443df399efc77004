// Declaring a pass. passes/pipeline.h runs them.
#ifndef DUNLIN_REWRITE_PASS_H
#define DUNLIN_REWRITE_PASS_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

typedef enum DunOptionKind {
  DUN_OPTION_FLAG,
  DUN_OPTION_INTEGER,
  DUN_OPTION_CHOICE, // one of `choices`
  DUN_OPTION_TEXT,
  DUN_OPTION_LIST, // texts between commas
} DunOptionKind;

typedef struct DunOption {
  const char *name;
  DunOptionKind kind;
  const char *fallback; // as a user would write it; NULL for false, zero or empty
  const char *summary;
  const DunEnumCase *choices;
} DunOption;
#define DUN_OPTIONS(...) ((const DunOption[]){__VA_ARGS__, {NULL}})

typedef struct DunOptionValue {
  int64_t number; // of a flag, an integer or a choice
  const char *text;
  const char *const *items;
  size_t count;
} DunOptionValue;

#define DUN_STATISTICS(...) ((const char *const[]){__VA_ARGS__, NULL})
enum { DUN_MAX_STATISTICS = 8 };

// One run of a pass on one op. Runs on different ops may overlap, so a pass changes only what its
// op holds, and looks at nothing beside it.
typedef struct DunPassRun {
  DunRewriter rewriter;
  const DunOptionValue *options;           // in the order declared
  void *prepared;                          // what `prepare` gave, to be only read
  uint64_t statistics[DUN_MAX_STATISTICS]; // to add to, in the order declared
  bool explain;                            // the user wants a remark for each chance not taken
  bool unchanged;                          // set by the pass if so, which saves verifying again
  DunListener watcher;                     // private
} DunPassRun;

typedef struct DunPassDef {
  const char *name;        // "cse"
  const char *summary;     // one line
  const char *description; // for the reference, in Markdown
  const DunOption *options;
  const char *const *statistics;
  const DunOpDef *anchor; // the one op that it runs on; NULL for any isolated op
  // Set if running it on an op comes to the same as running it on each isolated op directly inside,
  // when the op holds only those. The pass manager then runs these in parallel.
  bool local;
  // Checks the options and works out what all runs share, or reports an error. Both may be NULL.
  bool (*prepare)(DunContext *context, const struct DunPassDef *def, const DunOptionValue *options,
                  void **prepared);
  void (*release)(void *prepared);
  bool (*run)(DunPassRun *run, DunOp *op); // false after reporting an error
  const char *title; // upstream's name for it in IR dumps, if that is not its name in CamelCase
  bool prints; // it writes to standard error, so its runs take turns, in the order of their ops
} DunPassDef;
#define DUN_PASSES(...) ((const DunPassDef *const[]){__VA_ARGS__, NULL})

// Sets `run->unchanged`, and clears it when the run's rewriter is next used. For a pass that makes
// every change through that rewriter, with no listener of its own.
void dun_watch_for_changes(DunPassRun *run);

DUN_END
#endif
