// Writing emitc ops as C or C++. c/translate.h starts from any program.
#ifndef DUNLIN_C_PRINTER_H
#define DUNLIN_C_PRINTER_H

#include "dunlin/ir/op.h"

DUN_BEGIN

typedef enum DunCStyle {
  DUN_C_SOURCE,   // C99 for people: folded expressions, and the source's names
  DUN_C_HEADER,   // the public declarations of that, for C and C++
  DUN_C_UPSTREAM, // as upstream's --mlir-to-cpp: a numbered variable for each value
} DunCStyle;

typedef struct DunCPrintOptions {
  DunCStyle style;
  bool line_directives;  // a `#line` before each statement
  bool variables_at_top; // for DUN_C_UPSTREAM, which needs it for functions with branches
  const char *file_id;   // the emitc.file ops to print; NULL for none
} DunCPrintOptions;

// Appends the text of a verified module, which may hold func's functions and calls and cf's
// branches beside emitc. If something cannot be written it reports why, and appends nothing.
// It changes only the marks of ops and values.
bool dun_put_c(DunBuffer *buffer, const DunOp *module, const DunCPrintOptions *options);

// ---- Pieces of C, for conversions that write text ----

// A string literal that no byte of `text` can break out of, with or without trigraphs.
void dun_put_c_string(DunBuffer *buffer, DunText text);
// A declaration of `name`, which may be empty. False if C has no such type.
bool dun_put_c_declaration(DunBuffer *buffer, DunType type, DunText name);

DUN_END
#endif
