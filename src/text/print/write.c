// The ways into the printer: a whole file, an op, block or value inside one, and a term.
#include "text/print/printer.h"

struct DunNumbering {
  const DunOp *root;
  DunPrintOptions options;
  DunNames names;
};

static const DunPrintOptions usual_options = {0};

void dun_printer_free(DunPrinter *printer) {
  dun_free(printer->out.items);
  dun_free(printer->file_text.items);
  dun_free(printer->searching);
  dun_repeats_free(printer->repeats);
  dun_names_free(&printer->names);
  if (printer->every_name)
    dun_names_free(printer->every_name);
  dun_free(printer->every_name);
  dun_map_free(&printer->distinct);
  dun_map_free(&printer->seen_resources);
  dun_free(printer->resources.items);
}

static DunPrinter printer_for(DunSink sink, const DunOp *root, const DunPrintOptions *options) {
  return (DunPrinter){
      .sink = sink, .options = *options, .root = root, .dialect = dun_text("builtin"), .scopes = 1};
}

static void finish(DunPrinter *printer) {
  dun_print_flush(printer);
  dun_alias_table_free(printer->aliases);
  dun_printer_free(printer);
}

static const DunOp *root_of(const DunOp *op, const DunPrintOptions *options) {
  while (dun_parent(op) && !(options->local_scope && dun_has_trait(op, DUN_ISOLATED)))
    op = dun_parent(op);
  return op;
}

// Names the values of the regions around an op.
static void open_regions_around(DunPrinter *printer, const DunOp *op) {
  DUN_VECTOR(const DunRegion *) regions = {0};
  for (; op != printer->root; op = dun_parent(op))
    DUN_PUSH(&regions, dun_op_region(op));
  for (; regions.count; printer->scopes++)
    dun_names_open(&printer->names, DUN_POP(&regions));
  dun_free(regions.items);
}

static bool is_file(const DunPrinter *printer, const DunOp *op) {
  return !dun_op_block(op) && !printer->options.local_scope;
}

static void print_op_or_file(DunPrinter *printer, const DunOp *op) {
  if (!is_file(printer, op)) {
    dun_print_op(printer, op);
    return;
  }
  dun_print_alias_definitions(printer, false);
  dun_print_op_line(printer, op);
  dun_print_alias_definitions(printer, true);
  dun_print_resources(printer);
}

// Task 0 starts the names, and task 1 finds a file's aliases.
static bool prepare(void *data, size_t task) {
  DunPrinter *printer = data;
  if (task == 0)
    dun_names_start(&printer->names, printer->root, &printer->options);
  else
    printer->aliases = dun_find_aliases(printer->root, &printer->options);
  return true;
}

void dun_write_op(DunSink sink, const DunOp *op, const DunPrintOptions *options) {
  options = options ? options : &usual_options;
  DunPrinter printer = printer_for(sink, root_of(op, options), options);
  size_t tasks = is_file(&printer, op) ? 2 : 1;
  if (options->generic && dun_is_worth_threads(op)) // then each takes a walk over everything
    dun_parallel(dun_op_context(op), tasks, prepare, &printer);
  else
    for (size_t task = 0; task < tasks; task++)
      prepare(&printer, task);
  open_regions_around(&printer, op);
  print_op_or_file(&printer, op);
  finish(&printer);
}

// ---- Numbering that is kept ----

DunNumbering *dun_numbering_create(const DunOp *op, const DunPrintOptions *options) {
  DunNumbering *numbering = dun_allocate_zeroed(1, sizeof *numbering);
  numbering->options = options ? *options : usual_options;
  numbering->root = root_of(op, &numbering->options);
  dun_names_complete(&numbering->names, numbering->root, &numbering->options);
  return numbering;
}

void dun_numbering_destroy(DunNumbering *numbering) {
  dun_names_free(&numbering->names);
  dun_free(numbering);
}

static DunPrinter numbered_printer(DunSink sink, const DunNumbering *numbering) {
  DunPrinter printer = printer_for(sink, numbering->root, &numbering->options);
  dun_names_extend(&printer.names, &numbering->names);
  return printer;
}

void dun_write_numbered_op(DunSink sink, const DunOp *op, const DunNumbering *numbering) {
  DunPrinter printer = numbered_printer(sink, numbering);
  if (is_file(&printer, op))
    printer.aliases = dun_find_aliases(op, &printer.options);
  print_op_or_file(&printer, op);
  finish(&printer);
}

void dun_write_block(DunSink sink, const DunBlock *block, const DunNumbering *numbering) {
  DunPrinter printer = numbered_printer(sink, numbering);
  dun_print_block(&printer, block, true, NULL);
  finish(&printer);
}

void dun_write_value_name(DunSink sink, const DunValue *value, const DunNumbering *numbering) {
  const char *text;
  const DunName *name = dun_find_name(&numbering->names, value, &text);
  dun_sink_write(sink, name ? dun_text_of(text, name->size) : dun_text("<<UNKNOWN SSA VALUE>>"));
}

// ---- Terms ----

void dun_put_term(DunBuffer *buffer, DunAttr term) {
  DunPrinter printer = {.out = *buffer};
  dun_print_attr(&printer, term);
  *buffer = printer.out;
  printer.out = (DunBuffer){0};
  dun_printer_free(&printer);
}

const char *dun_spell(DunAttr term) {
  enum { LONGEST = 300 };
  if (!term)
    return "<<NULL ATTRIBUTE>>";
  DunPrinter printer = {.limit = LONGEST};
  dun_print_attr(&printer, term);
  if (printer.out.count > LONGEST) {
    printer.out.count = LONGEST;
    dun_print_literal(&printer, "...");
  }
  const char *text = dun_c_string(dun_string_attr(term->context, dun_buffer_text(&printer.out)));
  dun_printer_free(&printer);
  return text;
}
