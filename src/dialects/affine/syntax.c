// The two ways to write a map with its inputs: `#map(%i)[%n]` and `[%i + symbol(%n)]`.
#include "dialects/affine/shared.h"

static bool parse_inputs(DunParser *parser, size_t group, const char *close, size_t *count) {
  size_t before = dun_parsed_operand_count(parser, group);
  bool parsed = dun_parse_operands(parser, group) && dun_expect(parser, close);
  *count = dun_parsed_operand_count(parser, group) - before;
  return parsed;
}

bool dun_parse_map_inputs(DunParser *parser, DunAttr map, size_t group, bool exact) {
  DunLoc loc = dun_parser_loc(parser);
  size_t dims, symbols = 0;
  if (!dun_expect(parser, "(") || !parse_inputs(parser, group, ")", &dims) ||
      (dun_accept(parser, "[") && !parse_inputs(parser, group, "]", &symbols)))
    return false;
  if (!exact || (dims == dun_dim_count(map) && symbols == dun_symbol_count(map)))
    return true;
  return dun_error(dun_parser_context(parser), loc,
                   "%s takes %zu in (dimensions) and %zu in [symbols], but is given %zu and %zu",
                   dun_spell(map), dun_dim_count(map), dun_symbol_count(map), dims, symbols);
}

void dun_print_map_and_inputs(DunPrinter *printer, const DunOp *op, DunMapUse use) {
  size_t dims = dun_dim_count(use.map), symbols = dun_symbol_count(use.map);
  dun_print_attr(printer, use.map);
  dun_print(printer, "(");
  dun_print_operands(printer, op, dun_span(use.first, dims));
  dun_print(printer, ")");
  if (symbols) {
    dun_print(printer, "[");
    dun_print_operands(printer, op, dun_span(use.first + dims, symbols));
    dun_print(printer, "]");
  }
}

bool dun_parse_subscript(DunParser *parser, void *data) {
  DunSubscripts *subscripts = data;
  DunAffine expr = dun_parse_affine_of_values(parser, &subscripts->dims, &subscripts->symbols);
  if (expr)
    DUN_PUSH(&subscripts->exprs, expr);
  return expr != NULL;
}

void dun_subscripts_free(DunSubscripts *subscripts) {
  dun_free(subscripts->exprs.items);
  dun_free(subscripts->dims.items);
  dun_free(subscripts->symbols.items);
}

DunAttr dun_finish_subscripts(DunParser *parser, DunSubscripts *subscripts, size_t group) {
  for (size_t i = 0; i < subscripts->dims.count; i++)
    dun_add_operand(parser, group, subscripts->dims.items[i]);
  for (size_t i = 0; i < subscripts->symbols.count; i++)
    dun_add_operand(parser, group, subscripts->symbols.items[i]);
  DunAttr map = dun_affine_map(dun_parser_context(parser), subscripts->dims.count,
                               subscripts->symbols.count, DUN_TERMS_OF(subscripts->exprs));
  dun_subscripts_free(subscripts);
  return map;
}

DunAttr dun_parse_subscripts(DunParser *parser, size_t group) {
  DunSubscripts subscripts = {0};
  bool parsed = dun_parse_list(parser, "[", "]", dun_parse_subscript, &subscripts);
  DunAttr map = dun_finish_subscripts(parser, &subscripts, group);
  return parsed ? map : NULL;
}

void dun_print_subscripts(DunPrinter *printer, const DunOp *op, DunMapUse use, DunSpan results) {
  for (size_t i = 0; i < results.count; i++) {
    if (i)
      dun_print(printer, ", ");
    dun_print_affine_of_values(printer, dun_child(use.map, results.first + i), op, use.first,
                               use.first + dun_dim_count(use.map));
  }
}
