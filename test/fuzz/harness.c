// A context for one input, the reporting of faults, and round trips.
#include "harness.h"

#include "dunlin/dialects/affine.h"
#include "dunlin/dialects/all.h"
#include "dunlin/dialects/emitc.h"
#include "dunlin/dialects/read.h"
#include "dunlin/ir/diagnostics.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool keep_error(void *errors, const DunDiagnostic *diagnostic) {
  if (diagnostic->severity == DUN_ERROR)
    dun_put_diagnostic(errors, diagnostic, false);
  return true;
}

static DunContext *create_context(Trial *trial) {
  DunContext *context = dun_context_create();
  dun_add_all_dialects(context);
  *dun_context_options(context) = (DunContextOptions){.allow_unregistered = true, .threads = 1};
  dun_add_handler(context, keep_error, &trial->errors, NULL);
  return context;
}

void open_trial(Trial *trial, const uint8_t *data, size_t size) {
  *trial = (Trial){dun_text_of((const char *)data, size), create_context(trial)};
}

void close_trial(Trial *trial) {
  dun_context_destroy(trial->context);
  dun_free(trial->errors.items);
}

bool mentions(DunText text, const char *word) {
  for (; text.size; text = dun_text_of(text.data + 1, text.size - 1))
    if (dun_text_starts_with(text, word))
      return true;
  return false;
}

// ---- Faults ----

// Faults are of one kind if they have the same words at the start of their first error.
static unsigned kind_of_fault(Trial *trial, const char *what) {
  enum { LETTERS = 36 };
  uint64_t hash = dun_hash_bytes(what, strlen(what), 0);
  const char *at = strstr(dun_buffer_string(&trial->errors), "error:");
  for (size_t count = 0; at && *at && *at != '\n' && *at != '@' && count < LETTERS; at++)
    if (isalpha((unsigned char)*at))
      hash = dun_hash_word((uint64_t)*at, hash + count++);
  return (unsigned)hash;
}

static void save(const char *path, DunText text) {
  DunOutput *output = dun_output_open(path);
  if (output)
    dun_sink_write(dun_output_sink(output), text);
  if (!output || !dun_output_commit(output)) {
    perror(path);
    abort();
  }
}

bool fault(Trial *trial, const char *what, DunText detail) {
  DunBuffer report = {0}, path = {0};
  dun_put_format(&report, "fault: %s\n%s", what, dun_buffer_string(&trial->errors));
  dun_put_text(&report, detail);
  const char *folder = getenv("DUNLIN_FUZZ_FAULTS");
  if (!folder) {
    dun_sink_write(dun_error_sink(), dun_buffer_text(&report));
    abort();
  }
  dun_put_format(&path, "%s/fault-%08x", folder, kind_of_fault(trial, what));
  struct stat kept;
  if (stat(dun_buffer_string(&path), &kept) != 0 || (size_t)kept.st_size > trial->input.size) {
    save(dun_buffer_string(&path), trial->input);
    dun_put(&path, ".txt");
    save(dun_buffer_string(&path), dun_buffer_text(&report));
  }
  dun_free(report.items);
  dun_free(path.items);
  return false;
}

// ---- Reading and round trips ----

DunOp *read_input(Trial *trial, DunText input) {
  trial->errors.count = 0;
  DunOp *op = dun_read_text(trial->context, "input", input);
  if ((op != NULL) == (trial->errors.count != 0))
    fault(trial, op ? "read in spite of an error" : "refused with no error", dun_text(""));
  return op;
}

// The line in which two texts first differ, from each.
static void put_difference(DunBuffer *buffer, const DunBuffer texts[2]) {
  size_t start = 0;
  for (size_t i = 0; i < DUN_MIN(texts[0].count, texts[1].count); i++) {
    if (texts[0].items[i] != texts[1].items[i])
      break;
    start = texts[0].items[i] == '\n' ? i + 1 : start;
  }
  for (size_t side = 0; side < 2; side++) {
    dun_put(buffer, side ? "+ " : "- ");
    for (size_t i = start; i < texts[side].count && texts[side].items[i] != '\n'; i++)
      dun_put_char(buffer, texts[side].items[i]);
    dun_put_char(buffer, '\n');
  }
}

// The name of the op in a line of generic form.
static void put_op_name(DunBuffer *buffer, const char *line) {
  const char *name = strchr(line, '"');
  if (name)
    dun_put_format(buffer, " at %.*s", (int)strcspn(name + 1, "\"\n"), name + 1);
}

bool check_same(Trial *trial, const char *complaint, const DunOp *op, const DunOp *again,
                bool with_locations) {
  DunPrintOptions options = {.generic = true, .locations = with_locations};
  DunBuffer texts[2] = {{0}}, difference = {0}, what = {0};
  dun_write_op(dun_buffer_sink(&texts[0]), op, &options);
  dun_write_op(dun_buffer_sink(&texts[1]), again, &options);
  bool same = dun_text_equal(dun_buffer_text(&texts[0]), dun_buffer_text(&texts[1]));
  if (!same) {
    put_difference(&difference, texts);
    dun_put(&what, complaint);
    put_op_name(&what, dun_buffer_string(&difference));
    // Reading simplifies affine expressions, also in bytecode, which holds them as text.
    same = strstr(difference.items, "affine_map<") || strstr(difference.items, "affine_set<") ||
           fault(trial, dun_buffer_string(&what), dun_buffer_text(&difference));
  }
  dun_free(texts[0].items);
  dun_free(texts[1].items);
  dun_free(difference.items);
  dun_free(what.items);
  return same;
}

bool check_reads_back(Trial *trial, const DunOp *op, DunText written, Likeness likeness) {
  // In the same context, resources would be renamed.
  DunContext *context = create_context(trial);
  trial->errors.count = 0;
  DunOp *again = dun_read_text(context, "written", written);
  bool same = again ? likeness == VALID || check_same(trial, "what was written reads differently",
                                                      op, again, likeness == SAME_LOCATIONS)
                    : fault(trial, "what was written cannot be read", dun_text(""));
  if (again)
    dun_op_destroy(again);
  dun_context_destroy(context);
  return same;
}

static bool holds_only_empty_dictionaries(DunAttr array) {
  for (size_t i = 0; array && i < array->count; i++)
    if (dun_entry_count(dun_child(array, i)))
      return false;
  return true;
}

static bool repeats_operand(const DunOp *op) {
  DunMap seen = {0};
  for (size_t i = 0; i < dun_operand_count(op); i++)
    dun_map_add(&seen, dun_operand(op, i));
  bool repeats = seen.count < dun_operand_count(op);
  dun_map_free(&seen);
  return repeats;
}

// Subscripts name operands in place of a map's dimensions, and a C expression in place of its
// block's arguments. Those are numbered anew when read.
static bool is_renumbered(const DunOp *root) {
  DUN_EACH_NESTED (op, root) {
    if (dun_is(op, &dun_affine_parallel) ||
        (dun_is(op, &dun_emitc_expression) && repeats_operand(op)))
      return true;
    for (size_t i = 0; op->info->dialect == &dun_affine_dialect && i < dun_operand_count(op); i++)
      if (dun_is_memref(dun_operand_type(op, i)))
        return true;
  }
  return false;
}

// As upstream, an op's own syntax leaves out properties that say nothing, and one hint.
static void forget_unprinted(DunOp *root) {
  DUN_EACH_NESTED (op, root) {
    for (size_t i = 0; i < op->info->property_count; i++)
      if (op->info->properties[i].arity == DUN_OPTIONAL &&
          dun_property(op, i) == op->info->defaults[i])
        dun_op_set_property(op, i, NULL);
    for (size_t i = DUN_ARGUMENT_ATTRS; i <= DUN_RESULT_ATTRS; i++)
      if (dun_op_methods(op, &dun_function_interface) &&
          holds_only_empty_dictionaries(dun_property(op, i)))
        dun_op_set_property(op, i, NULL);
    if (dun_is(op, &dun_emitc_expression))
      dun_op_set_property(op, DUN_EMITC_DO_NOT_INLINE, NULL);
  }
}

bool check_text_round_trip(Trial *trial, DunOp *op, DunPrintOptions options) {
  DunBuffer text = {0};
  dun_write_op(dun_buffer_sink(&text), op, &options);
  if (!options.generic)
    forget_unprinted(op);
  Likeness likeness = options.locations ? SAME_LOCATIONS : SAME_OPS;
  if (!options.generic && is_renumbered(op))
    likeness = VALID;
  bool good = check_reads_back(trial, op, dun_buffer_text(&text), likeness);
  dun_free(text.items);
  return good;
}
