// The context: it owns what is interned, knows the dialects, and runs work on threads.
//
// Any thread may intern, look up and build detached IR in a context at any time. Adding dialects
// and changing options need the context to be otherwise idle. One op and all that it holds may be
// read by many threads, or changed by one; ops that are isolated from above count separately.
#ifndef DUNLIN_IR_CONTEXT_H
#define DUNLIN_IR_CONTEXT_H

#include "dunlin/support/system.h"

DUN_BEGIN

typedef struct DunContext DunContext;
typedef struct DunDialect DunDialect;
typedef struct DunOp DunOp;
typedef struct DunOpDef DunOpDef;
typedef struct DunOpInfo DunOpInfo;
typedef struct DunBlock DunBlock;
typedef struct DunRegion DunRegion;
typedef struct DunValue DunValue;
typedef struct DunParser DunParser;
typedef struct DunPrinter DunPrinter;
typedef struct DunRewriter DunRewriter;

// Types, attributes and affine expressions are all terms: see terms.h.
typedef const struct DunTerm *DunAttr, *DunType, *DunAffine;

// A context that knows no dialect yet. dun_add_all_dialects adds the built-in ones.
DunContext *dun_context_create(void);
// Destroy the context's IR first.
void dun_context_destroy(DunContext *context);

typedef struct DunContextOptions {
  bool allow_unregistered; // accept ops, types and attributes of unknown dialects
  unsigned threads;        // 0 for one on each core
} DunContextOptions;
DunContextOptions *dun_context_options(DunContext *context);

// The descriptor must outlive the context. Adding one twice does nothing.
void dun_add_dialect(DunContext *context, const DunDialect *dialect);
const DunDialect *dun_find_dialect(DunContext *context, DunText name);
// The dialect that the name of an op, type or attribute starts with, or NULL.
const DunDialect *dun_dialect_of(DunContext *context, DunText name);
// The dialects in the order they were added, then NULL.
const DunDialect *dun_dialect_at(DunContext *context, size_t index);

// Zeroed memory that lasts as long as the context.
void *dun_context_allocate(DunContext *context, size_t size);

// Data that another layer keeps in the context, under the address of something that it owns. The
// first call with a key runs `create`; `destroy`, if given, runs when the context goes.
void *dun_context_extension(DunContext *context, const void *key, void *(*create)(DunContext *),
                            void (*destroy)(void *));

// Runs `task(data, i)` for each i below `count` on the context's threads, and says whether all
// returned true. The diagnostics are those of a plain loop that stops at the first failure. A call
// from inside a task is such a loop. Waking the threads takes about 100 microseconds, so a caller
// with less work than that should loop itself. Task 0 runs on the calling thread.
bool dun_parallel(DunContext *context, size_t count, bool (*task)(void *data, size_t index),
                  void *data);
// How many threads dun_parallel would use if it were called now.
unsigned dun_parallel_width(DunContext *context);

DUN_END
#endif
