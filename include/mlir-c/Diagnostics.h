// Hearing of errors, warnings and remarks.
#ifndef MLIR_C_DIAGNOSTICS_H
#define MLIR_C_DIAGNOSTICS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

// It lasts only while a handler is being called with it, and so do its notes.
typedef struct MlirDiagnostic {
  void *ptr;
} MlirDiagnostic;

typedef enum MlirDiagnosticSeverity {
  MlirDiagnosticError,
  MlirDiagnosticWarning,
  MlirDiagnosticNote,
  MlirDiagnosticRemark
} MlirDiagnosticSeverity;

// Success says that it has dealt with the diagnostic; failure passes it to the next handler.
typedef MlirLogicalResult (*MlirDiagnosticHandler)(MlirDiagnostic diagnostic, void *data);
typedef uint64_t MlirDiagnosticHandlerID;

// The message alone, without its place or notes.
void mlirDiagnosticPrint(MlirDiagnostic diagnostic, MlirStringCallback callback, void *data);
MlirLocation mlirDiagnosticGetLocation(MlirDiagnostic diagnostic);
MlirDiagnosticSeverity mlirDiagnosticGetSeverity(MlirDiagnostic diagnostic);
intptr_t mlirDiagnosticGetNumNotes(MlirDiagnostic diagnostic);
MlirDiagnostic mlirDiagnosticGetNote(MlirDiagnostic diagnostic, intptr_t index);

// Reports an error in the location's context.
void mlirEmitError(MlirLocation location, const char *message);

// Handlers are asked newest first, one call at a time, and an error that none takes goes to
// standard error. `release`, which may be null, is given `data` when the handler is detached or
// the context is destroyed.
MlirDiagnosticHandlerID mlirContextAttachDiagnosticHandler(MlirContext context,
                                                           MlirDiagnosticHandler handler,
                                                           void *data, void (*release)(void *));
void mlirContextDetachDiagnosticHandler(MlirContext context, MlirDiagnosticHandlerID id);

#ifdef __cplusplus
}
#endif
#endif
