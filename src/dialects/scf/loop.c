// scf.loop, which repeats until an exit leaves it.
#include "dialects/scf/shared.h"

DunOp *dun_build_scf_loop(DunRewriter *rewriter, DunValues inits, DunTerms results) {
  DunOp *op = DUN_BUILD(rewriter, &dun_scf_loop, .operands = inits, .types = results);
  dun_scf_build_body(rewriter, op, 0, dun_token_type(rewriter->context), 1, inits);
  return op;
}

// (token(%name))? (iter_args(...) : types)? (-> types)?
static bool parse_header(DunParser *parser, DunArgumentNames *arguments) {
  if (dun_accept(parser, "token")) {
    DUN_PUSH(arguments, (DunArgumentName){.type = NULL});
    if (!dun_expect(parser, "(") || !dun_parse_argument(parser, arguments->items, 0) ||
        !dun_expect(parser, ")"))
      return false;
    arguments->items[0].type = dun_token_type(dun_parser_context(parser));
  }
  size_t first = arguments->count;
  DunTermVector types = {0};
  bool parsed = !dun_accept(parser, "iter_args") ||
                (dun_parse_assignments(parser, 0, arguments) && dun_expect(parser, ":") &&
                 dun_parse_types(parser, &types) &&
                 dun_type_assignments(parser, 0, arguments, first, DUN_TERMS_OF(types)));
  // `-> i32, f32` is read as well as `-> (i32, f32)`.
  parsed = parsed && dun_parse_results(parser, NULL);
  types.count = 0;
  if (parsed && dun_accept(parser, ","))
    parsed = dun_parse_types(parser, &types);
  for (size_t i = 0; i < types.count; i++)
    dun_add_result(parser, 0, types.items[i]);
  dun_free(types.items);
  return parsed;
}

static bool parse_loop(DunParser *parser) {
  return dun_parse_loop(parser, parse_header) && dun_parse_attrs(parser);
}

static void print_loop(DunPrinter *printer, const DunOp *op) {
  if (dun_scf_token(op)) {
    dun_print(printer, " token(");
    dun_print_value(printer, dun_scf_token(op));
    dun_print(printer, ")");
  }
  if (dun_operand_count(op)) {
    dun_print_assignments(printer, " iter_args", op, 0);
    dun_print(printer, " : ");
    dun_print_operand_types(printer, op, dun_all_operands(op));
  }
  dun_print_arrow_types(printer, op);
  dun_print_body(printer, op, 0);
  dun_print_attrs(printer, op, 0);
}

static void repeat_loop(DunOp *op, DunOp *from, uint32_t group, DunEdges *edges) {
  dun_push_edge(edges, from, op, dun_region(op, 0), group, dun_scf_token(op) != NULL);
}

static void loop_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                       DunEdges *edges) {
  repeat_loop(op, from, 0, edges);
}

static bool never_repeats(DunRewriter *rewriter, DunOp *op) {
  return !dun_scf_yield_of(op, 0) && !dun_scf_is_targeted_by(op, &dun_scf_continue) &&
         dun_scf_run_once(rewriter, op, NULL, 0);
}

static const DunFlow loop_flow = {.edges = loop_edges,
                                  .repeat = repeat_loop,
                                  .exits = dun_scf_collect_exits,
                                  .carries_values = true};

const DunOpDef dun_scf_loop = {
    .name = "scf.loop",
    .summary = "Repeats its body until an early exit leaves it",
    .operands = DUN_GROUPS({"inits", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .regions = DUN_REGIONS({"region", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &dun_scf_yield}),
    .traits = DUN_REGION_EFFECTS | DUN_PASSES_EXITS,
    .effects = DUN_MAY_NOT_END,
    .parse = parse_loop,
    .print = print_loop,
    .patterns = DUN_PATTERNS(
        {"scf-loop-never-repeats", "Runs once a body that nothing continues", never_repeats},
        DUN_CARRIED_PATTERNS("scf-loop")),
    .interfaces = DUN_IMPLEMENTS({&dun_flow_interface, &loop_flow},
                                 {&dun_loop_interface, &(const DunLoop){NULL}}),
};
