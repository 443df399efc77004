// scf.while and scf.condition. The patterns are in while_patterns.c.
#include "dialects/scf/shared.h"

DunOp *dun_build_scf_while(DunRewriter *rewriter, DunValues inits, DunTerms results) {
  DunOp *op = DUN_BUILD(rewriter, &dun_scf_while, .operands = inits, .types = results);
  dun_scf_build_body(rewriter, op, DUN_SCF_WHILE_BEFORE, NULL, 0, inits);
  dun_build_block(rewriter, dun_region(op, DUN_SCF_WHILE_AFTER), NULL, results);
  return op;
}

DunOp *dun_build_scf_condition(DunRewriter *rewriter, DunValue *flag, DunValues arguments) {
  DunValueVector operands = {0};
  DUN_PUSH(&operands, flag);
  for (size_t i = 0; i < arguments.count; i++)
    DUN_PUSH(&operands, arguments.items[i]);
  DunOp *op = DUN_BUILD(rewriter, &dun_scf_condition, .operands = DUN_VALUES_OF(operands));
  dun_free(operands.items);
  return op;
}

// (assignments)? : (types) -> types
static bool parse_header(DunParser *parser, DunArgumentNames *arguments) {
  if ((dun_at(parser, "(") && !dun_parse_assignments(parser, 0, arguments)) ||
      !dun_expect(parser, ":"))
    return false;
  DunLoc loc = dun_parser_loc(parser);
  DunType type = dun_parse_type(parser);
  if (!type)
    return false;
  if (!dun_has_kind(type, DUN_TYPE_FUNCTION))
    return dun_error(dun_parser_context(parser), loc,
                     "expected the loop's types as '(first values) -> results'");
  for (size_t i = 0; i < dun_results_of(type).count; i++)
    dun_add_result(parser, 0, dun_results_of(type).items[i]);
  return dun_type_assignments(parser, 0, arguments, 0, dun_inputs_of(type));
}

static bool parse_while(DunParser *parser) {
  return dun_parse_loop(parser, parse_header) && dun_expect(parser, "do") &&
         dun_parse_region(parser, NULL, 0, false) && dun_parse_attributes(parser);
}

static void print_while(DunPrinter *printer, const DunOp *op) {
  dun_print_assignments(printer, " ", op, 0);
  dun_print(printer, " : ");
  dun_print_signature(printer, op, dun_all_operands(op));
  dun_print_body(printer, op, DUN_SCF_WHILE_BEFORE);
  dun_print(printer, " do ");
  dun_print_region(printer, dun_region(op, DUN_SCF_WHILE_AFTER), 0);
  dun_print_attributes(printer, op, 0);
}

// Neither terminator may be left out, so the regions do not declare them.
static bool verify_ending(const DunOp *op, size_t region, const DunOpDef *wanted) {
  const DunOp *last = dun_scf_terminator(op, region);
  return dun_is(last, wanted) || dun_scf_is_exit(last) ||
         dun_op_error(op, "needs its '%s' region to end with '%s'",
                      dun_def(op)->regions[region].name, wanted->name);
}

static bool verify_while(const DunOp *op) {
  return verify_ending(op, DUN_SCF_WHILE_BEFORE, &dun_scf_condition) &&
         verify_ending(op, DUN_SCF_WHILE_AFTER, &dun_scf_yield);
}

static void repeat_while(DunOp *op, DunOp *from, uint32_t group, DunEdges *edges) {
  dun_push_edge(edges, from, op, dun_region(op, DUN_SCF_WHILE_BEFORE), group, 0);
}

static void while_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                        DunEdges *edges) {
  if (!dun_is(from, &dun_scf_condition)) {
    repeat_while(op, from, 0, edges);
    return;
  }
  DunAttr known = all ? NULL : dun_scf_known_integer(from, constants, DUN_SCF_CONDITION_FLAG);
  if (!known || dun_int_value(known))
    dun_push_edge(edges, from, op, dun_region(op, DUN_SCF_WHILE_AFTER), DUN_SCF_CONDITION_ARGUMENTS,
                  0);
  if (!known || !dun_int_value(known))
    dun_push_edge(edges, from, op, NULL, DUN_SCF_CONDITION_ARGUMENTS, 0);
}

static unsigned refine_while_effects(const DunOp *op, unsigned declared) {
  return dun_scf_while_ends(op) ? declared & ~(unsigned)DUN_MAY_NOT_END : declared;
}

static const DunFlow while_flow = {.edges = while_edges,
                                   .repeat = repeat_while,
                                   .exits = dun_scf_collect_exits,
                                   .carries_values = true};

const DunOpDef dun_scf_while = {
    .name = "scf.while",
    .summary = "Runs a test and a body in turn, until the test fails",
    .operands = DUN_GROUPS({"inits", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .regions = DUN_REGIONS({"before", DUN_IMMEDIATE, DUN_ONE_BLOCK},
                           {"after", DUN_IMMEDIATE, DUN_ONE_BLOCK}),
    .traits = DUN_REGION_EFFECTS | DUN_PASSES_EXITS,
    .effects = DUN_MAY_NOT_END | DUN_MAY_TRAP,
    .refine_effects = refine_while_effects,
    .parse = parse_while,
    .print = print_while,
    .verify = verify_while,
    .patterns = dun_scf_while_patterns,
    .interfaces = DUN_IMPLEMENTS({&dun_flow_interface, &while_flow},
                                 {&dun_loop_interface, &(const DunLoop){NULL}}),
};

const DunOpDef dun_scf_condition = {
    .name = "scf.condition",
    .summary = "Hands values to the body of an `scf.while` if a flag holds, or else to its results",
    .operands = DUN_GROUPS({"condition", &dun_i1}, {"args", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_scf_while),
    .syntax = "($condition)$attrs{ $args : $type(args)}",
};
