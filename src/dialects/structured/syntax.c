// The headers of loops and choices: counters, carried values and results.
#include "dialects/structured/syntax.h"

bool dun_parse_loop(DunParser *parser,
                    bool (*header)(DunParser *parser, DunArgumentNames *arguments)) {
  DunArgumentNames arguments = {0};
  bool parsed = header(parser, &arguments) &&
                dun_parse_region(parser, arguments.items, arguments.count, false);
  dun_free(arguments.items);
  return parsed;
}

typedef struct Assignments {
  size_t group;
  DunArgumentNames *arguments;
} Assignments;

static bool parse_argument(DunParser *parser, void *arguments) {
  DunArgumentName argument = {.type = NULL};
  if (!dun_parse_argument(parser, &argument, 0))
    return false;
  DUN_PUSH((DunArgumentNames *)arguments, argument);
  return true;
}

static bool parse_assignment(DunParser *parser, void *data) {
  Assignments *list = data;
  return parse_argument(parser, list->arguments) && dun_expect(parser, "=") &&
         dun_parse_operand(parser, list->group);
}

bool dun_parse_assignments(DunParser *parser, size_t group, DunArgumentNames *arguments) {
  return dun_parse_list(parser, "(", ")", parse_assignment, &(Assignments){group, arguments});
}

bool dun_type_assignments(DunParser *parser, size_t group, DunArgumentNames *arguments,
                          size_t first, DunTerms types) {
  if (arguments->count - first != types.count)
    return dun_parse_error(parser,
                           "expected a type for each of the %zu carried values, but found %zu",
                           arguments->count - first, types.count);
  for (size_t i = 0; i < types.count; i++) {
    arguments->items[first + i].type = types.items[i];
    dun_add_operand_type(parser, group, types.items[i]);
  }
  return true;
}

bool dun_parse_results(DunParser *parser, DunTermVector *types) {
  DunTermVector own = {0};
  types = types ? types : &own;
  bool parsed = dun_parse_arrow_types(parser, types);
  for (size_t i = 0; parsed && i < types->count; i++)
    dun_add_result(parser, 0, types->items[i]);
  dun_free(own.items);
  return parsed;
}

bool dun_parse_carried(DunParser *parser, size_t group, DunArgumentNames *arguments) {
  size_t first = arguments->count;
  DunTermVector types = {0};
  bool parsed = dun_parse_assignments(parser, group, arguments) &&
                dun_parse_results(parser, &types) &&
                dun_type_assignments(parser, group, arguments, first, DUN_TERMS_OF(types));
  dun_free(types.items);
  return parsed;
}

bool dun_parse_counters(DunParser *parser, DunArgumentNames *arguments) {
  if (!dun_parse_list(parser, "(", ")", parse_argument, arguments))
    return false;
  for (size_t i = 0; i < arguments->count; i++)
    arguments->items[i].type = dun_index_type(dun_parser_context(parser));
  return true;
}

void dun_print_assignments(DunPrinter *printer, const char *prefix, const DunOp *op, size_t group) {
  DunSpan span = dun_operand_group(op, group);
  if (span.count == 0)
    return;
  const DunBlock *body = dun_body(op, 0);
  dun_print(printer, prefix);
  for (size_t i = 0; i < span.count; i++) {
    dun_print(printer, i ? ", " : "(");
    dun_print_value(printer, dun_argument(body, dun_argument_count(body) - span.count + i));
    dun_print(printer, " = ");
    dun_print_value(printer, dun_operand(op, span.first + i));
  }
  dun_print(printer, ")");
}

void dun_print_counters(DunPrinter *printer, const DunOp *op, size_t count) {
  dun_print(printer, " (");
  for (size_t i = 0; i < count; i++) {
    dun_print(printer, i ? ", " : "");
    dun_print_value(printer, dun_argument(dun_body(op, 0), i));
  }
  dun_print(printer, ")");
}

void dun_print_results(DunPrinter *printer, const DunOp *op) {
  if (dun_result_count(op) == 0)
    return;
  dun_print(printer, " -> (");
  dun_print_result_types(printer, op, dun_all_results(op));
  dun_print(printer, ")");
}

void dun_print_body(DunPrinter *printer, const DunOp *op, size_t region) {
  dun_print(printer, " ");
  dun_print_region(printer, dun_region(op, region), DUN_HIDE_ARGUMENTS | DUN_HIDE_TERMINATORS);
}
