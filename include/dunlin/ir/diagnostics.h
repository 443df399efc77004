// Errors, warnings and remarks. dun_spell, in text/printer.h, gives the text of a type for one.
#ifndef DUNLIN_IR_DIAGNOSTICS_H
#define DUNLIN_IR_DIAGNOSTICS_H

#include "dunlin/ir/location.h"

DUN_BEGIN

typedef enum DunSeverity { DUN_ERROR, DUN_WARNING, DUN_NOTE, DUN_REMARK } DunSeverity;

typedef struct DunDiagnostic {
  DunContext *context;
  DunSeverity severity;
  DunLoc loc;
  DunBuffer message;
  DUN_VECTOR(struct DunDiagnostic *) notes;
} DunDiagnostic;

// These report at once and return false, so that a check may `return dun_op_error(...)`. The
// message about an op is put after "'name' op ", so it starts with a verb: "needs a result".
bool dun_error(DunContext *context, DunLoc loc, const char *format, ...) DUN_PRINTF(3, 4);
bool dun_op_error(const DunOp *op, const char *format, ...) DUN_PRINTF(2, 3);

// For other severities and for notes: start a diagnostic, add to it, and emit it.
DunDiagnostic *dun_diagnose(DunContext *context, DunSeverity severity, DunLoc loc,
                            const char *format, ...) DUN_PRINTF(4, 5);
DunDiagnostic *dun_diagnose_op(const DunOp *op, DunSeverity severity, const char *format, ...)
    DUN_PRINTF(3, 4);
// Returns `diagnostic`.
DunDiagnostic *dun_note(DunDiagnostic *diagnostic, DunLoc loc, const char *format, ...)
    DUN_PRINTF(3, 4);
// Hands it to the handlers, frees it, and returns false.
bool dun_emit(DunDiagnostic *diagnostic);

// For wording messages: the ending of a noun, and what stands before an item of "a, b or c".
static inline const char *dun_plural(size_t count) { return count == 1 ? "" : "s"; }
static inline const char *dun_before_choice(bool first, bool last) {
  return first ? "" : last ? " or " : ", ";
}
// Ends the message with "; did you mean ...?" if there is a suggestion. Returns `diagnostic`.
DunDiagnostic *dun_add_suggestion(DunDiagnostic *diagnostic, const char *sigil,
                                  DunSuggestion suggestion);

// Handlers are asked newest first, one call at a time, until one returns true. An error that none
// takes is written to standard error. Adding one returns the number that removes it.
typedef bool DunHandler(void *data, const DunDiagnostic *diagnostic);
uint64_t dun_add_handler(DunContext *context, DunHandler *handler, void *data,
                         void (*release)(void *data));
void dun_remove_handler(DunContext *context, uint64_t number);

// Runs `body(data)` and drops what it reports on this thread.
bool dun_silently(bool (*body)(void *data), void *data);

// Writes a diagnostic and its notes for a person: place, message, and an excerpt with a caret.
void dun_put_diagnostic(DunBuffer *buffer, const DunDiagnostic *diagnostic, bool colour);

DUN_END
#endif
