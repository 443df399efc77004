// Printing the IR before and after passes.
#include "dunlin/analysis/equivalence.h"
#include "dunlin/ir/symbols.h"
#include "dunlin/passes/reports.h"

#include <ctype.h>

bool dun_any_listed(const DunStrings *lists, bool (*matches)(DunText name, void *data),
                    void *data) {
  for (size_t i = 0; i < lists->count; i++)
    for (const char *at = lists->items[i]; *at; at += *at == ',') {
      DunText name = dun_text_of(at, strcspn(at, ","));
      if (matches(name, data))
        return true;
      at += name.size;
    }
  return false;
}

static bool names_pass(DunText name, void *pass) {
  return dun_text_is(name, ((const DunPassDef *)pass)->name);
}

static void put_title(DunBuffer *text, const DunPassDef *pass) {
  dun_put(text, pass->title ? pass->title : "");
  for (const char *at = pass->name; !pass->title && *at; at++)
    if (*at != '-')
      dun_put_char(text,
                   at == pass->name || at[-1] == '-' ? (char)toupper((unsigned char)*at) : *at);
}

static void dump(DunDumps *dumps, const char *when, const DunPassDef *pass, const DunOp *op,
                 bool valid) {
  const DunOp *subject = op;
  DunBuffer text = {0};
  dun_put_format(&text, "// -----// IR Dump %s ", when);
  put_title(&text, pass);
  dun_put_format(&text, "%s (%s)", valid ? "" : " Failed", pass->name);
  if (dumps->module_scope) {
    dun_put_format(&text, " ('%s' operation", dun_op_name(op));
    if (dun_symbol_name(op))
      dun_put_format(&text, ": @%s", dun_c_string(dun_symbol_name(op)));
    dun_put_char(&text, ')');
    while (dun_parent(op))
      op = dun_parent(op);
  }
  dun_put(&text, " //----- //\n");
  DunPrintOptions print = *dumps->print;
  print.local_scope |= dun_parent(op) != NULL;
  print.generic |= !valid;
  dun_write_op(dun_buffer_sink(&text), op, &print);
  dun_put(&text, "\n\n");
  if (dumps->write)
    dumps->write(dumps, pass, subject, dun_buffer_text(&text));
  else
    dun_sink_write(dun_error_sink(), dun_buffer_text(&text));
  dun_free(text.items);
}

static bool wants_after(const DunDumps *dumps, const DunPassDef *pass) {
  // Alone, -after-change and -after-failure apply to every pass.
  return dumps->after_all ||
         (dumps->after.count ? dun_any_listed(&dumps->after, names_pass, (void *)pass)
                             : dumps->on_change || dumps->on_failure);
}

static void before(DunInstrument *self, const DunStep *step, DunOp *op) {
  DunDumps *dumps = (DunDumps *)self;
  if (dumps->on_change && wants_after(dumps, step->pass))
    dumps->copy = dun_op_clone(op, NULL);
  if (dumps->before_all || dun_any_listed(&dumps->before, names_pass, (void *)step->pass))
    dump(dumps, "Before", step->pass, op, true);
}

static bool after(DunInstrument *self, const DunStep *step, DunOp *op, bool succeeded) {
  DunDumps *dumps = (DunDumps *)self;
  bool same = dumps->copy && dun_ops_equivalent(dumps->copy, op);
  if (dumps->copy)
    dun_op_destroy(dumps->copy);
  dumps->copy = NULL;
  if (wants_after(dumps, step->pass) && (!succeeded || !(same || dumps->on_failure)))
    dump(dumps, "After", step->pass, op, succeeded);
  return true;
}

DunInstrument *dun_dumps_instrument(DunDumps *dumps) {
  dumps->instrument = (DunInstrument){before, after};
  bool wanted = dumps->before.count || dumps->after.count || dumps->before_all ||
                dumps->after_all || dumps->on_change || dumps->on_failure;
  return wanted ? &dumps->instrument : NULL;
}
