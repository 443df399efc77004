// Prints regions and blocks.
#include "text/print/printer.h"

#include <stdlib.h>

// ---- Blocks ----

static size_t block_number(const DunBlock *block) {
  return block && dun_block_region(block) ? dun_block_index(block) : SIZE_MAX;
}

static void print_block_name(DunPrinter *printer, size_t number) {
  if (number == SIZE_MAX) {
    dun_print_literal(printer, "INVALIDBLOCK");
    return;
  }
  dun_print_literal(printer, "^bb");
  dun_print_unsigned(printer, number);
}

void dun_print_successor(DunPrinter *printer, const DunBlock *block) {
  size_t start = printer->out.count;
  print_block_name(printer, block_number(block));
  if (printer->tracing)
    dun_trace_hole(printer, block, start);
}

static int compare_numbers(const void *a, const void *b) {
  size_t left = *(const size_t *)a, right = *(const size_t *)b;
  return (left > right) - (left < right);
}

static void print_predecessors(DunPrinter *printer, const DunBlock *block) {
  const DunUse *first = dun_first_branch_to(block);
  if (!first) {
    if (dun_previous_block(block))
      dun_print_literal(printer, "  // no predecessors");
    return;
  }
  if (!first->next) {
    dun_print_literal(printer, "  // pred: ");
    dun_print_successor(printer, dun_op_block(dun_user(first)));
    return;
  }
  DUN_VECTOR(size_t) numbers = {0};
  DUN_EACH_USE (use, block)
    DUN_PUSH(&numbers, block_number(dun_op_block(dun_user(use))));
  qsort(numbers.items, numbers.count, sizeof *numbers.items, compare_numbers);
  dun_print_literal(printer, "  // ");
  dun_print_unsigned(printer, numbers.count);
  dun_print_literal(printer, " preds: ");
  for (size_t i = 0; i < numbers.count; i++) {
    dun_print_comma(printer, i);
    print_block_name(printer, numbers.items[i]);
  }
  dun_free(numbers.items);
}

static void print_label(DunPrinter *printer, const DunBlock *block) {
  dun_print_indentation(printer, printer->depth);
  dun_print_successor(printer, block);
  for (size_t i = 0; i < dun_argument_count(block); i++) {
    dun_print(printer, i ? ", " : "(");
    dun_print_argument(printer, dun_argument(block, i), true, NULL);
  }
  dun_print(printer, dun_argument_count(block) ? "):" : ":");
  print_predecessors(printer, block);
  dun_print_char(printer, '\n');
}

static const void *next_op(const void *op) {
  dun_prefetch_ahead(op);
  return dun_next_op(op);
}
static void print_op_line(DunPrinter *printer, const void *op) { dun_print_op_line(printer, op); }

// In a graph, what an op uses may lie anywhere. Looking up the operands of several ops in one short
// loop lets their waits for memory overlap.
static void print_graph_line(DunPrinter *printer, const void *op) {
  enum { BATCH = 16 };
  const DunOp *ahead = printer->graph_lines++ % BATCH ? NULL : op;
  for (size_t n = 0; ahead && n < BATCH; n++, ahead = dun_next_op(ahead))
    for (size_t i = 0; i < dun_operand_count(ahead); i++) {
      const char *text = NULL;
      __builtin_prefetch(dun_operand(ahead, i));
      dun_find_name(&printer->names, dun_operand(ahead, i), &text);
      __builtin_prefetch(text);
    }
  dun_print_op_line(printer, op);
}

void dun_print_block(DunPrinter *printer, const DunBlock *block, bool with_label,
                     const DunOp *end) {
  if (with_label)
    print_label(printer, block);
  printer->depth++;
  static const DunLines ordered = {next_op, print_op_line}, graph = {next_op, print_graph_line};
  const DunRegion *region = dun_block_region(block);
  bool is_graph = region && dun_region_def(region)->kind != DUN_CFG;

  if (!printer->is_worker)
    dun_block_index(block); // so that workers only read the indices
  dun_print_lines(printer, is_graph ? &graph : &ordered, dun_first_op(block), end);
  printer->depth--;
}

// ---- Regions ----

void dun_open_region(DunPrinter *printer, const DunRegion *region) {
  DunNames *names = &printer->names;
  if (names->scopes.count > printer->scopes && DUN_LAST(&names->scopes).region == region)
    return;
  dun_names_close(names, printer->scopes);
  dun_names_open(names, region);
}

const DunOp *dun_hidden_terminator(const DunRegion *region, unsigned flags) {
  if (!(flags & DUN_HIDE_TERMINATORS) || !dun_entry_block(region))
    return NULL;
  const DunOp *last = dun_last_op(dun_entry_block(region));
  bool hidden = dun_is(last, dun_region_def(region)->terminator) && !dun_operand_count(last) &&
                !dun_result_count(last) && !dun_discardable_attrs(last);
  return hidden ? last : NULL;
}

// Each name is printed, to be taken back from the output.
static void shadow_operands(DunPrinter *printer, const DunOp *op, const DunBlock *entry) {
  for (size_t i = 0; i < DUN_MIN(dun_operand_count(op), dun_argument_count(entry)); i++) {
    size_t start = printer->out.count;
    dun_print_value(printer, dun_operand(op, i));
    dun_names_rename(&printer->names, dun_argument(entry, i),
                     dun_text_of(printer->out.items + start, printer->out.count - start));
    printer->out.count = start;
  }
}

typedef struct Contents {
  DunPrinter *printer;
  const DunRegion *region;
  unsigned flags;
} Contents;

static bool print_blocks(void *data) {
  const Contents *contents = data;
  DunPrinter *printer = contents->printer;
  unsigned flags = contents->flags;
  const DunBlock *entry = dun_entry_block(contents->region);
  bool with_label = (flags & DUN_SHOW_EMPTY_BLOCK && !dun_first_op(entry)) ||
                    (!(flags & DUN_HIDE_ARGUMENTS) && dun_argument_count(entry));
  dun_print_block(printer, entry, with_label, dun_hidden_terminator(contents->region, flags));
  for (const DunBlock *block = entry; (block = dun_next_block(block)) && !printer->gave_up;)
    dun_print_block(printer, block, true, NULL);
  return true;
}

static void print_contents(DunPrinter *printer, const DunRegion *region, unsigned flags) {
  const DunOp *op = dun_region_op(region);
  dun_open_region(printer, region);
  if (flags & DUN_SHADOW_OPERANDS)
    shadow_operands(printer, op, dun_entry_block(region));

  DunText outer_dialect = printer->dialect;
  const char *dialect = dun_def(op)->default_dialect;
  printer->dialect = dun_text(dialect && dun_uses_own_syntax(printer, op) ? dialect : "");
  printer->scopes++;
  dun_descend(printer->depth + 1, print_blocks, &(Contents){printer, region, flags});
  printer->scopes--;
  printer->dialect = outer_dialect;
  printer->op = op;
}

void dun_print_region(DunPrinter *printer, const DunRegion *region, unsigned flags) {
  if (printer->searching) {
    dun_search_region(printer, region, flags);
  } else if (printer->options.skip_regions) {
    dun_print_literal(printer, "{...}");
  } else {
    dun_print_literal(printer, "{\n");
    if (dun_entry_block(region))
      print_contents(printer, region, flags);
    dun_print_indentation(printer, printer->depth);
    dun_print_char(printer, '}');
  }
}
