// Reading a whole input, as text or as bytecode.
#ifndef DUNLIN_DIALECTS_READ_H
#define DUNLIN_DIALECTS_READ_H

#include "dunlin/ir/op.h"

DUN_BEGIN

typedef struct DunReadOptions {
  DunText part;            // of the source; all of it if `data` is NULL
  bool no_implicit_module; // the input must be one op, of any kind, and is not put in a module
  bool unverified;
} DunReadOptions;

// These give one detached op, which the caller destroys, or NULL after reporting why not. `options`
// may be NULL.
DunOp *dun_read_source(DunContext *context, const DunSource *source, const DunReadOptions *options);
// The context keeps nothing of the text, so later diagnostics have a place but no excerpt.
DunOp *dun_read_text(DunContext *context, const char *name, DunText text);
// The context keeps the file as a source.
DunOp *dun_read_file(DunContext *context, const char *path); // "-" is standard input

// Adds a file to the context's sources, or reports why it cannot be read and returns NULL.
const DunSource *dun_open_source(DunContext *context, const char *path);

DUN_END
#endif
