// What the fuzz targets share: a context for one input, and the checks that any valid IR must pass.
#ifndef DUNLIN_FUZZ_HARNESS_H
#define DUNLIN_FUZZ_HARNESS_H

#include "dunlin/text/printer.h"

// libFuzzer's names. Each target defines the first, which gives -1 for an input not worth keeping.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

typedef struct Trial {
  DunText input;
  DunContext *context;
  DunBuffer errors; // as a user would see them
} Trial;

void open_trial(Trial *trial, const uint8_t *data, size_t size);
void close_trial(Trial *trial);

bool mentions(DunText text, const char *word);

// Reports a fault and aborts. If $DUNLIN_FUZZ_FAULTS names a folder, it keeps the smallest input
// for each kind of fault there instead, and returns false.
bool fault(Trial *trial, const char *what, DunText detail);

// The verified IR of text or bytecode, or NULL, in which case there must have been an error.
DunOp *read_input(Trial *trial, DunText input);

// Compares the generic forms of two ops, which may be in different contexts.
bool check_same(Trial *trial, const char *complaint, const DunOp *op, const DunOp *again,
                bool with_locations);

typedef enum Likeness { VALID, SAME_OPS, SAME_LOCATIONS } Likeness; // each implies those before
// Reads back `written`, which is `op` in some form, and compares the two.
bool check_reads_back(Trial *trial, const DunOp *op, DunText written, Likeness likeness);
bool check_text_round_trip(Trial *trial, DunOp *op, DunPrintOptions options);

#endif
