// Checking that a pass keeps what functions do, by running them before and after on made-up inputs.
//
// Where the earlier function returns, the later must too, with the same output, the same calls to
// functions that have no body, and the same defined values in its results, its memref arguments and
// the public globals. Nothing outside is ever called. The inputs are the same from run to run.
#ifndef DUNLIN_INTERPRETER_SEMANTICS_H
#define DUNLIN_INTERPRETER_SEMANTICS_H

#include "dunlin/passes/pipeline.h"

DUN_BEGIN

// For DunPipelineOptions. It stops the pipeline at the first pass that changes a result.
DunInstrument *dun_semantics_instrument_create(void);
void dun_semantics_instrument_destroy(DunInstrument *instrument);

// `before` is a detached copy of what `after`, a function or a symbol table, once was. This runs
// the functions that differ or refer to what does, and reports the first difference as an error
// that starts with `culprit`: "pass 'cse'". A pass that sees all of a private function's callers
// may change what it does for other inputs, so one is run by itself only if `private_too` is set.
bool dun_compare_semantics(const DunOp *before, const DunOp *after, const char *culprit,
                           bool private_too);

DUN_END
#endif
