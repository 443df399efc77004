// --print-op-stats.
#include "passes/view/passes.h"

#include <stdlib.h>

typedef struct Tally {
  DunText name;
  size_t count;
} Tally;
typedef DUN_VECTOR(Tally) Tallies;

static int compare_names(const void *a, const void *b) {
  return dun_text_compare(((const Tally *)a)->name, ((const Tally *)b)->name);
}

static Tallies count_ops(const DunOp *root) {
  Tallies tallies = {0};
  DunMap places = {0};
  DUN_PUSH(&tallies, (Tally){dun_string_value(root->info->name), 1});
  dun_map_at(&places, root->info)->number = 1;
  DUN_EACH_NESTED (op, root) {
    DunMapEntry *place = dun_map_at(&places, op->info);
    if (!place->number) {
      DUN_PUSH(&tallies, (Tally){dun_string_value(op->info->name)});
      place->number = tallies.count;
    }
    tallies.items[place->number - 1].count++;
  }
  dun_map_free(&places);
  qsort(tallies.items, tallies.count, sizeof(Tally), compare_names);
  return tallies;
}

// With its dot.
static size_t dialect_size(DunText name) {
  const char *dot = memchr(name.data, '.', name.size);
  return dot ? (size_t)(dot + 1 - name.data) : 0;
}

// The names are lined up at their dots.
static void put_table(DunBuffer *out, const Tallies *tallies) {
  size_t left = 1, right = 0;
  for (size_t i = 0; i < tallies->count; i++) {
    DunText name = tallies->items[i].name;
    left = DUN_MAX(left, dialect_size(name));
    right = DUN_MAX(right, name.size - dialect_size(name));
  }
  dun_put(out, "Operations encountered:\n-----------------------\n");
  for (size_t i = 0; i < tallies->count; i++) {
    DunText name = tallies->items[i].name;
    dun_put_format(out, "  %*s%.*s%*s , %zu\n", (int)(left - dialect_size(name)), "",
                   DUN_TEXT_ARGS(name), (int)(right + dialect_size(name) - name.size), "",
                   tallies->items[i].count);
  }
}

static void put_json(DunBuffer *out, const Tallies *tallies) {
  for (size_t i = 0; i < tallies->count; i++) {
    DunText name = tallies->items[i].name;
    dun_put(out, i ? ",\n  \"" : "{\n  \"");
    for (size_t j = 0; j < name.size; j++) {
      unsigned char c = (unsigned char)name.data[j];
      dun_put_format(out, c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
    }
    dun_put_format(out, "\" : %zu", tallies->items[i].count);
  }
  dun_put(out, "\n}\n");
}

static bool print_op_stats(DunPassRun *run, DunOp *root) {
  Tallies tallies = count_ops(root);
  DunBuffer out = {0};
  (run->options[0].number ? put_json : put_table)(&out, &tallies);
  dun_sink_write(dun_error_sink(), dun_buffer_text(&out));
  dun_free(out.items);
  dun_free(tallies.items);
  return run->unchanged = true;
}

const DunPassDef dun_print_op_stats_pass = {
    .name = "print-op-stats",
    .summary = "Counts the ops of each name",
    .description = "Writes the counts to standard error, in the order of the names.",
    .options = DUN_OPTIONS({"json", DUN_OPTION_FLAG, NULL, "write a JSON object, not a table"}),
    .run = print_op_stats,
    .prints = true,
};
