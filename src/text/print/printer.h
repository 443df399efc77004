// What the parts of the printer share.
#ifndef DUNLIN_TEXT_PRINT_PRINTER_H
#define DUNLIN_TEXT_PRINT_PRINTER_H

#include "text/print/names.h"
#include "text/template/template.h"

typedef struct DunAliasTable DunAliasTable;
typedef struct DunRepeats DunRepeats;

struct DunPrinter {
  DunBuffer out;
  DunSink sink;   // if it has none, `out` keeps everything
  size_t flushed; // how much has gone to the sink
  size_t limit;   // with no sink, it gives up when `out` is longer than this, unless it is 0
  size_t held;    // nothing goes to the sink while this is not 0
  DunPrintOptions options;

  const DunOp *root; // where the numbering starts
  const DunOp *op;   // the op being printed
  DunText dialect;   // the one whose prefix is left out here
  size_t depth;      // of regions, which is also the indentation
  size_t scopes;     // how many scopes of `names` lie around `op`
  DunNames names;
  DunNames *every_name; // made if a value is used where it is not in scope

  DunAliasTable *aliases; // NULL for none
  size_t next_alias;      // where among them the next op's position is likely to be
  // Set if it only shows `aliases` the terms that it would print: the digests of ops lately shown.
  uint64_t *searching;
  // Counts the terms whose text depends on more than themselves. Those around them keep no text.
  size_t variable_terms;
  DunMap distinct;     // the number of each distinct attribute that has been printed
  DunAttr file;        // that of the latest position,
  DunBuffer file_text; // and how it is spelt
  DunMap seen_resources;
  DunTermVector resources; // their keys, in order of first use

  size_t graph_lines; // how many it has printed

  DunRepeats *repeats; // NULL until `first_ops` have been printed
  size_t first_ops;

  bool tracing; // it tells `repeats` where it prints names

  // A worker prints a stretch of ops on another thread. It gives up at anything that depends on all
  // the text before it.
  bool is_worker, gave_up;
  size_t alone_until; // how much text there must be before workers are tried again
};

void dun_printer_free(DunPrinter *printer);

// ---- Text: output.c ----

// Padded text has this many readable bytes from its start, so that a short one is a fixed copy.
enum { DUN_PADDING = 32 };
const char *dun_padded_copy(DunContext *context, DunText text);

// Makes room for `size` bytes and the padding, and says where they go.
static inline char *dun_print_room(DunPrinter *printer, size_t size) {
  DUN_RESERVE(&printer->out, size + DUN_PADDING);
  return printer->out.items + printer->out.count;
}
static inline void dun_print_padded(DunPrinter *printer, const char *text, size_t size) {
  char *at = dun_print_room(printer, size);
  printer->out.count += size;
  if (DUN_UNLIKELY(size > DUN_PADDING))
    memcpy(at, text, size);
  else
    memcpy(at, text, DUN_PADDING);
}
static inline void dun_print_char(DunPrinter *printer, char c) { dun_put_char(&printer->out, c); }
// As dun_print, for a string whose size the compiler knows.
static inline void dun_print_literal(DunPrinter *printer, const char *text) {
  dun_put(&printer->out, text);
}
// What goes before the item of a list that has this index.
static inline void dun_print_comma(DunPrinter *printer, size_t index) {
  if (index)
    dun_print_literal(printer, ", ");
}
// Writes a number below 10^8 into eight bytes, and says how many of them are its digits. It is
// split into halves, pairs and digits, all the pieces of a step at once.
static inline size_t dun_write_short_number(char *at, uint64_t number) {
  uint64_t halves = number / 10000 | number % 10000 << 32;
  uint64_t hundreds = halves * 10486 >> 20 & 0x0000007F0000007F;
  uint64_t pairs = hundreds | (halves - 100 * hundreds) << 16;
  uint64_t tens = pairs * 103 >> 10 & 0x000F000F000F000F;
  uint64_t digits = tens | (pairs - 10 * tens) << 8;
  size_t zeros = (size_t)__builtin_ctzll(digits | (uint64_t)1 << 56) / 8;
  digits = (digits | 0x3030303030303030) >> 8 * zeros;
  memcpy(at, &digits, sizeof digits);
  return 8 - zeros;
}
// Needs room for 20 bytes, and says how many it filled.
static inline size_t dun_write_digits(char *at, uint64_t number) {
  if (number < 100) {
    size_t size = 1 + (number >= 10);
    at[0] = (char)('0' + number / 10);
    at[size - 1] = (char)('0' + number % 10);
    return size;
  }
  if (number < 100000000)
    return dun_write_short_number(at, number);
  size_t size = 9;
  for (uint64_t rest = number / 1000000000; rest; rest /= 10)
    size++;
  for (size_t i = size; i; number /= 10)
    at[--i] = (char)('0' + number % 10);
  return size;
}
static inline bool dun_is_letter(char c) { return (unsigned)((c | 0x20) - 'a') < 26; }
static inline bool dun_is_keyword_character(char c) {
  return dun_is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '.' || c == '$';
}

void dun_print_unsigned(DunPrinter *printer, uint64_t number);
void dun_print_keyword_or_string(DunPrinter *printer, DunText text);
void dun_print_hex(DunPrinter *printer, const void *bytes, size_t size);
static inline void dun_print_indentation(DunPrinter *printer, size_t levels) {
  char *at = dun_print_room(printer, 2 * levels);
  printer->out.count += 2 * levels;
  if (DUN_UNLIKELY(2 * levels > DUN_PADDING))
    memset(at, ' ', 2 * levels);
  else
    memset(at, ' ', DUN_PADDING);
}

// Hands the text so far to the sink. Nothing may still refer to a place in `out`.
void dun_print_flush(DunPrinter *printer);
enum { DUN_FLUSH_SIZE = 1 << 16 };
static inline void dun_print_flush_if_full(DunPrinter *printer) {
  if (DUN_UNLIKELY(printer->out.count >= DUN_FLUSH_SIZE))
    dun_print_flush(printer);
}

// ---- Terms: terms.c, types.c, elements.c, resources.c, locations.c and affine.c ----

typedef enum DunTyping {
  DUN_TYPED,
  DUN_TYPED_UNLESS_DEFAULT, // a plain number is read as an i64 or an f64
  DUN_UNTYPED
} DunTyping;
// A type, attribute or affine expression: its alias if it has one.
void dun_print_term(DunPrinter *printer, DunAttr term, DunTyping typing);
void dun_print_term_in_full(DunPrinter *printer, DunAttr term, DunTyping typing);
void dun_print_parameters(DunPrinter *printer, DunAttr term); // what follows a dialect term's name
void dun_print_entry(DunPrinter *printer, DunEntry entry);

// The types of some operands or results, or else some terms.
typedef struct DunTypeRun {
  const DunOp *op;
  const DunAttr *terms;
  DunSpan span;
  bool results;
} DunTypeRun;
void dun_print_type_run(DunPrinter *printer, DunTypeRun types);
void dun_print_arrow(DunPrinter *printer, DunTypeRun results);
void dun_print_function_type(DunPrinter *printer, DunTypeRun inputs, DunTypeRun results);
void dun_print_builtin_type(DunPrinter *printer, DunType type);
void dun_print_size(DunPrinter *printer, int64_t size); // a number or `?`

bool dun_print_number(DunPrinter *printer, DunType type, const DunWord *words); // true if in hex
void dun_print_array_elements(DunPrinter *printer, DunAttr array);
void dun_print_elements(DunPrinter *printer, DunAttr elements);
void dun_print_resources(DunPrinter *printer);

void dun_print_location(DunPrinter *printer, DunAttr location, bool may_be_alias);
void dun_print_loc(DunPrinter *printer, DunLoc loc, bool may_be_alias);
static inline bool dun_is_bare_position(DunLoc resolved) {
  return resolved.bits && !dun_loc_held(resolved);
}
void dun_print_affine(DunPrinter *printer, DunAttr term); // an expression, a map or a set

// ---- Aliases: aliases.c and search.c ----

// NULL if the op needs none.
DunAliasTable *dun_find_aliases(const DunOp *op, const DunPrintOptions *options);
void dun_alias_table_free(DunAliasTable *aliases);
// What a printer that is searching does in place of printing.
void dun_search_term(DunPrinter *printer, DunAttr term);
void dun_search_location(DunPrinter *printer, DunLoc loc);
void dun_search_region(DunPrinter *printer, const DunRegion *region, unsigned flags);
bool dun_print_alias(DunPrinter *printer, DunAttr term); // false if it has none
bool dun_print_position_alias(DunPrinter *printer, DunLoc position);
// Those that only the locations of ops use are deferred to the end of the file.
void dun_print_alias_definitions(DunPrinter *printer, bool deferred);

// ---- Ops: ops.c, repeats.c, regions.c and threads.c ----

void dun_print_distant_value(DunPrinter *printer, const DunValue *value);
// As dun_print_value, for a printer that is neither searching nor tracing.
static inline void dun_print_usual_value(DunPrinter *printer, const DunValue *value) {
  const char *text;
  const DunName *name = dun_find_name(&printer->names, value, &text);
  if (name)
    dun_print_padded(printer, text, name->size);
  else
    dun_print_distant_value(printer, value);
}

void dun_print_op(DunPrinter *printer, const DunOp *op);
// Both print what stands between an op's results and its location.
void dun_print_op_body(DunPrinter *printer, const DunOp *op);
void dun_print_or_repeat(DunPrinter *printer, const DunOp *op);
// Notes that the name of a value or block has been printed, from `start` on.
void dun_trace_hole(DunPrinter *printer, const void *target, size_t start);
void dun_repeats_free(DunRepeats *repeats);
// Whether it is printed in its own syntax, and what follows its name if so.
bool dun_uses_own_syntax(const DunPrinter *printer, const DunOp *op);
void dun_print_own_syntax(DunPrinter *printer, const DunOp *op);
// Makes a region of the op being printed the newest one whose values have names.
void dun_open_region(DunPrinter *printer, const DunRegion *region);
// The op at which the printing of an entry block stops: a hidden terminator, or NULL.
const DunOp *dun_hidden_terminator(const DunRegion *region, unsigned flags);
void dun_print_block(DunPrinter *printer, const DunBlock *block, bool with_label, const DunOp *end);
void dun_print_op_line(DunPrinter *printer, const DunOp *op);
// A sequence whose items each print as whole lines.
typedef struct DunLines {
  const void *(*next)(const void *item);
  void (*print)(DunPrinter *printer, const void *item);
} DunLines;
// Prints the items from `first` to before `end`, on several threads if they are many.
void dun_print_lines(DunPrinter *printer, const DunLines *lines, const void *first,
                     const void *end);

#endif
