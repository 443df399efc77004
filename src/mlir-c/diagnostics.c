// Diagnostics.h. An MlirDiagnostic is a DunDiagnostic.
#include "mlir-c/Diagnostics.h"
#include "mlir-c/handles.h"

static const DunDiagnostic *as_diagnostic(MlirDiagnostic diagnostic) { return diagnostic.ptr; }

void mlirDiagnosticPrint(MlirDiagnostic diagnostic, MlirStringCallback callback, void *data) {
  callback(wrap_text(dun_buffer_text(&as_diagnostic(diagnostic)->message)), data);
}

MlirLocation mlirDiagnosticGetLocation(MlirDiagnostic diagnostic) {
  return dun_mlir_location(as_diagnostic(diagnostic)->context, as_diagnostic(diagnostic)->loc);
}

MlirDiagnosticSeverity mlirDiagnosticGetSeverity(MlirDiagnostic diagnostic) {
  static const MlirDiagnosticSeverity severities[] = {[DUN_ERROR] = MlirDiagnosticError,
                                                      [DUN_WARNING] = MlirDiagnosticWarning,
                                                      [DUN_NOTE] = MlirDiagnosticNote,
                                                      [DUN_REMARK] = MlirDiagnosticRemark};
  return severities[as_diagnostic(diagnostic)->severity];
}

intptr_t mlirDiagnosticGetNumNotes(MlirDiagnostic diagnostic) {
  return (intptr_t)as_diagnostic(diagnostic)->notes.count;
}

MlirDiagnostic mlirDiagnosticGetNote(MlirDiagnostic diagnostic, intptr_t index) {
  return (MlirDiagnostic){as_diagnostic(diagnostic)->notes.items[index]};
}

void mlirEmitError(MlirLocation location, const char *message) {
  dun_error(mlirLocationGetContext(location).ptr, dun_mlir_loc(location), "%s", message);
}

// ---- Handlers ----

typedef struct Handler {
  MlirDiagnosticHandler handle;
  void (*release)(void *data);
  void *data;
} Handler;

static bool offer(void *data, const DunDiagnostic *diagnostic) {
  const Handler *handler = data;
  return mlirLogicalResultIsSuccess(
      handler->handle((MlirDiagnostic){(void *)diagnostic}, handler->data));
}

static void release_handler(void *data) {
  Handler *handler = data;
  if (handler->release)
    handler->release(handler->data);
  dun_free(handler);
}

MlirDiagnosticHandlerID mlirContextAttachDiagnosticHandler(MlirContext context,
                                                           MlirDiagnosticHandler handler,
                                                           void *data, void (*release)(void *)) {
  Handler *kept = dun_allocate(sizeof *kept);
  *kept = (Handler){handler, release, data};
  return dun_add_handler(context.ptr, offer, kept, release_handler);
}

void mlirContextDetachDiagnosticHandler(MlirContext context, MlirDiagnosticHandlerID id) {
  dun_remove_handler(context.ptr, id);
}
