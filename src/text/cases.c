#include "dunlin/text/cases.h"

#include <stdlib.h>

// The default is written last, but is the first region.
static void rotate_regions(DunParser *parser, size_t last) {
  DunRegion spare = {0};
  dun_region_splice(dun_parsed_region(parser, last), &spare, NULL);
  for (size_t i = last; i > 0; i--)
    dun_region_splice(dun_parsed_region(parser, i - 1), dun_parsed_region(parser, i), NULL);
  dun_region_splice(&spare, dun_parsed_region(parser, 0), NULL);
}

// (case number region)* default region
bool dun_parse_cases(DunParser *parser, size_t property) {
  DunIntVector cases = {0};
  bool parsed = true;
  while (parsed && dun_accept(parser, "case")) {
    int64_t value = 0;
    parsed = dun_parse_integer(parser, &value) && dun_parse_region(parser, NULL, 0, false);
    DUN_PUSH(&cases, value);
  }
  parsed = parsed && dun_expect(parser, "default") && dun_parse_region(parser, NULL, 0, false);
  if (parsed) {
    rotate_regions(parser, cases.count);
    DunInts values = dun_ints(cases.items, cases.count);
    dun_give_property(parser, property, dun_i64_array_attr(dun_parser_context(parser), values));
  }
  dun_free(cases.items);
  return parsed;
}

void dun_print_cases(DunPrinter *printer, const DunOp *op, size_t property) {
  DunInts cases = dun_i64_array(dun_property(op, property));
  for (size_t i = 0; i < cases.count; i++) {
    dun_print_newline(printer, 0);
    dun_print(printer, "case ");
    dun_print_integer(printer, cases.items[i]);
    dun_print(printer, " ");
    dun_print_region(printer, dun_region(op, i + 1), DUN_HIDE_ARGUMENTS);
  }
  dun_print_newline(printer, 0);
  dun_print(printer, "default");
}

static int compare_cases(const void *left, const void *right) {
  int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
  return (a > b) - (a < b);
}

bool dun_verify_cases(const DunOp *op, size_t property) {
  DunInts cases = dun_i64_array(dun_property(op, property));
  if (cases.count + 1 != dun_region_count(op))
    return dun_op_error(op, "has %zu case values, but %zu regions for them", cases.count,
                        dun_region_count(op) - 1);
  if (cases.count < 2)
    return true;
  int64_t *sorted = dun_allocate(cases.count * sizeof *sorted);
  memcpy(sorted, cases.items, cases.count * sizeof *sorted);
  qsort(sorted, cases.count, sizeof *sorted, compare_cases);
  bool valid = true;
  for (size_t i = 1; valid && i < cases.count; i++)
    valid = sorted[i - 1] != sorted[i] ||
            dun_op_error(op, "has two cases for %lld", (long long)sorted[i]);
  dun_free(sorted);
  return valid;
}
