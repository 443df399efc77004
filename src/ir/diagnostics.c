// Making diagnostics and handing them to handlers.
#include "dunlin/ir/op.h"
#include "ir/context.h"

DUN_PRINTF(5, 0)
static DunDiagnostic *start(DunContext *context, DunSeverity severity, DunLoc loc, const DunOp *op,
                            const char *format, va_list arguments) {
  DunDiagnostic *diagnostic = dun_allocate(sizeof *diagnostic);
  *diagnostic = (DunDiagnostic){context, severity, loc};
  if (op)
    dun_put_format(&diagnostic->message, "'%s' op ", dun_op_name(op));
  dun_put_format_list(&diagnostic->message, format, arguments);
  dun_buffer_string(&diagnostic->message);
  return diagnostic;
}

DunDiagnostic *dun_diagnose(DunContext *context, DunSeverity severity, DunLoc loc,
                            const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  DunDiagnostic *diagnostic = start(context, severity, loc, NULL, format, arguments);
  va_end(arguments);
  return diagnostic;
}

DunDiagnostic *dun_diagnose_op(const DunOp *op, DunSeverity severity, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  DunDiagnostic *diagnostic = start(dun_op_context(op), severity, op->loc, op, format, arguments);
  va_end(arguments);
  return diagnostic;
}

DunDiagnostic *dun_note(DunDiagnostic *diagnostic, DunLoc loc, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  DUN_PUSH(&diagnostic->notes, start(diagnostic->context, DUN_NOTE, loc, NULL, format, arguments));
  va_end(arguments);
  return diagnostic;
}

DunDiagnostic *dun_add_suggestion(DunDiagnostic *diagnostic, const char *sigil,
                                  DunSuggestion suggestion) {
  if (suggestion.best)
    dun_put_format(&diagnostic->message, "; did you mean '%s%s'?", sigil, suggestion.best);
  return diagnostic;
}

bool dun_error(DunContext *context, DunLoc loc, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  dun_emit(start(context, DUN_ERROR, loc, NULL, format, arguments));
  va_end(arguments);
  return false;
}

bool dun_op_error(const DunOp *op, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  dun_emit(start(dun_op_context(op), DUN_ERROR, op->loc, op, format, arguments));
  va_end(arguments);
  return false;
}

void dun_diagnostic_free(DunDiagnostic *diagnostic) {
  for (size_t i = 0; i < diagnostic->notes.count; i++)
    dun_diagnostic_free(diagnostic->notes.items[i]);
  dun_free(diagnostic->notes.items);
  dun_free(diagnostic->message.items);
  dun_free(diagnostic);
}

static bool offer(DunContext *context, const DunDiagnostic *diagnostic) {
  bool taken = false;
  pthread_mutex_lock(&context->handler_lock);
  for (size_t i = context->handlers.count; !taken && i--;)
    taken = i < context->handlers.count && // a handler may remove handlers
            context->handlers.items[i].handler(context->handlers.items[i].data, diagnostic);
  pthread_mutex_unlock(&context->handler_lock);
  return taken;
}

bool dun_emit(DunDiagnostic *diagnostic) {
  if (dun_thread.capture) {
    dun_thread.capture->take(dun_thread.capture, diagnostic);
    return false;
  }
  if (!offer(diagnostic->context, diagnostic) && diagnostic->severity == DUN_ERROR) {
    DunBuffer text = {0};
    dun_put_diagnostic(&text, diagnostic, false);
    dun_sink_write(dun_error_sink(), dun_buffer_text(&text));
    dun_free(text.items);
  }
  dun_diagnostic_free(diagnostic);
  return false;
}

uint64_t dun_add_handler(DunContext *context, DunHandler *handler, void *data,
                         void (*release)(void *data)) {
  pthread_mutex_lock(&context->handler_lock);
  uint64_t number = ++context->handlers_added;
  DUN_PUSH(&context->handlers, (DunHandlerEntry){handler, data, release, number});
  pthread_mutex_unlock(&context->handler_lock);
  return number;
}

void dun_remove_handler(DunContext *context, uint64_t number) {
  DunHandlerEntry removed = {0};
  size_t kept = 0;
  pthread_mutex_lock(&context->handler_lock);
  for (size_t i = 0; i < context->handlers.count; i++)
    if (context->handlers.items[i].number == number)
      removed = context->handlers.items[i];
    else
      context->handlers.items[kept++] = context->handlers.items[i];
  context->handlers.count = kept;
  pthread_mutex_unlock(&context->handler_lock);
  if (removed.release)
    removed.release(removed.data);
}

static void drop(DunCapture *self, DunDiagnostic *diagnostic) { dun_diagnostic_free(diagnostic); }

bool dun_silently(bool (*body)(void *data), void *data) {
  DunCapture silence = {drop}, *outer = dun_thread.capture;
  dun_thread.capture = &silence;
  bool result = body(data);
  dun_thread.capture = outer;
  return result;
}
