// Running two versions of one function side by side.
#ifndef DUNLIN_INTERPRETER_TRIALS_H
#define DUNLIN_INTERPRETER_TRIALS_H

#include "interpreter/machine.h"

typedef struct Comparison {
  const DunOp *before, *after; // the copy of an op from before a pass, and the op itself
  const char *culprit;
  bool private_too;
  DunSymbols *symbols;
} Comparison;

// False after reporting a difference. Functions whose inputs cannot be made up pass.
bool dun_run_trials(const Comparison *comparison, const DunOp *old, const DunOp *new);

// ---- inputs.c ----

bool dun_can_invent(DunType type);
// Fills a row, with new memory if it is a memref. Later trials have wilder numbers.
bool dun_invent(DunRun *run, DunType type, DunWord *row, unsigned trial, uint64_t *random);
// A value for a person, cut short if it is long, with floats in full.
void dun_describe(DunBuffer *buffer, DunRun *run, DunType type, const DunWord *row);
// Stands in for every function that has no body: it prints the call, and makes up the results.
DunOutside dun_record_call;

#endif
