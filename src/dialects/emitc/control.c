// C's statements that hold others, and the exits from them. None carries a value: variables do.
#include "dialects/emitc/constraints.h"
#include "dunlin/text/cases.h"

enum { STATEMENT = DUN_REGION_EFFECTS | DUN_PASSES_EXITS };

static bool verify_yield(const DunOp *op) {
  const DunOp *parent = dun_parent(op);
  return dun_is(parent, &dun_emitc_do) || dun_operand_count(op) == dun_result_count(parent) ||
         dun_op_error(op, "has %zu operands, but its '%s' has %zu results", dun_operand_count(op),
                      dun_op_name(parent), dun_result_count(parent));
}

const DunOpDef dun_emitc_yield = {
    .name = "emitc.yield",
    .summary = "Ends a statement's body, or gives an expression's value",
    .operands = DUN_GROUPS({"result", &dun_emitc_any_value, DUN_OPTIONAL}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_emitc_do, &dun_emitc_expression, &dun_emitc_for, &dun_emitc_if,
                       &dun_emitc_switch, &dun_emitc_loop, &dun_emitc_block),
    .syntax = "$attrs{ $result : $type(result)}",
    .verify = verify_yield,
};

// ---- Flow ----

static void add_edge(DunEdges *edges, DunOp *op, DunOp *from, DunRegion *to) {
  DunEdge edge = {from, op, to && dun_entry_block(to) ? to : NULL, DUN_NO_GROUP, 0};
  if (edge.to) // the op itself gives the arguments: a counter, or a token
    edge.first = (uint32_t)dun_argument_count(dun_entry_block(to));
  DUN_PUSH(edges, edge);
}

// One of the regions runs once.
static void choice_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                         DunEdges *edges) {
  if (from != op) {
    add_edge(edges, op, from, NULL);
    return;
  }
  DUN_EACH_REGION (region, op)
    add_edge(edges, op, from, region);
}

static void repeat_edges(DunOp *op, DunOp *from, uint32_t group, DunEdges *edges) {
  add_edge(edges, op, from, dun_region(op, 0));
  if (dun_is(op, &dun_emitc_for))
    add_edge(edges, op, from, NULL);
}

static void loop_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                       DunEdges *edges) {
  repeat_edges(op, from, DUN_NO_GROUP, edges);
}

static bool is_loop(const DunOp *op) {
  return dun_is(op, &dun_emitc_for) || dun_is(op, &dun_emitc_loop);
}

static bool is_jump(const DunOp *op) {
  return dun_is(op, &dun_emitc_break) || dun_is(op, &dun_emitc_continue);
}

static void collect_exits(const DunOp *op, DunOpVector *exits) {
  const DunBlock *entry = dun_body(op, 0);
  if (!dun_is(op, &dun_emitc_for) && entry && dun_argument_count(entry))
    DUN_EACH_USE (use, dun_argument(entry, 0))
      if (is_jump(dun_user(use)))
        DUN_PUSH(exits, dun_user(use));
  for (DunOp *inner = is_loop(op) ? dun_walk_next(op, op) : NULL; inner;
       inner = is_loop(inner) ? dun_walk_past(op, inner) : dun_walk_next(op, inner))
    if (is_jump(inner) && dun_operand_count(inner) == 0)
      DUN_PUSH(exits, inner);
}

static const DunImplementation chooses[] = {
    {&dun_flow_interface, &(const DunFlow){.edges = choice_edges}}, {NULL}};
static const DunImplementation encloses[] = {
    {&dun_flow_interface, &(const DunFlow){.edges = choice_edges, .exits = collect_exits}}, {NULL}};
static const DunImplementation repeats[] = {
    {&dun_flow_interface,
     &(const DunFlow){.edges = loop_edges, .repeat = repeat_edges, .exits = collect_exits}},
    {NULL}};

// ---- emitc.if ----

const DunOpDef dun_emitc_if = {
    .name = "emitc.if",
    .summary = "Runs one of two bodies",
    .operands = DUN_GROUPS({"condition", &dun_i1}),
    .regions = DUN_REGIONS({"thenRegion", DUN_IMMEDIATE, DUN_ONE_BLOCK, .no_arguments = true,
                            .terminator = &dun_emitc_yield},
                           {"elseRegion", DUN_IMMEDIATE, DUN_AT_MOST_ONE_BLOCK,
                            .no_arguments = true, .terminator = &dun_emitc_yield}),
    .traits = STATEMENT,
    .syntax = " $condition $thenRegion{ else $elseRegion}$attrs",
    .default_dialect = "emitc",
    .interfaces = chooses,
};

// ---- emitc.switch ----

static bool parse_cases(DunParser *parser) { return dun_parse_cases(parser, 0); }

static void print_cases(DunPrinter *printer, const DunOp *op) {
  dun_print_cases(printer, op, 0);
  dun_print(printer, " ");
  dun_print_region(printer, dun_region(op, 0), DUN_HIDE_TERMINATORS);
}

static bool verify_switch(const DunOp *op) { return dun_verify_cases(op, 0); }

const DunOpDef dun_emitc_switch = {
    .name = "emitc.switch",
    .summary = "Runs the body that a number selects",
    .operands = DUN_GROUPS({"arg", &dun_emitc_integral}),
    .properties = DUN_PROPERTIES({"cases", &dun_i64_array_property}),
    .regions =
        DUN_REGIONS({"defaultRegion", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &dun_emitc_yield},
                    {"caseRegions", DUN_IMMEDIATE, DUN_ONE_BLOCK, .arity = DUN_VARIADIC,
                     .terminator = &dun_emitc_yield}),
    .traits = STATEMENT,
    .syntax = " $arg : $type(arg)$attrs $custom(cases)",
    .custom = DUN_CUSTOM({"cases", parse_cases, print_cases, "cases"}),
    .default_dialect = "emitc",
    .verify = verify_switch,
    .interfaces = chooses,
};

// ---- emitc.for ----

// %i = %lower to %upper step %step (: type)? { ... } attrs
static bool parse_for(DunParser *parser) {
  DunArgumentName counter = {0};
  if (!dun_parse_argument(parser, &counter, 0) || !dun_expect(parser, "=") ||
      !dun_parse_operand(parser, DUN_EMITC_FOR_LOWER) || !dun_expect(parser, "to") ||
      !dun_parse_operand(parser, DUN_EMITC_FOR_UPPER) || !dun_expect(parser, "step") ||
      !dun_parse_operand(parser, DUN_EMITC_FOR_STEP))
    return false;
  counter.type =
      dun_accept(parser, ":") ? dun_parse_type(parser) : dun_index_type(dun_parser_context(parser));
  if (!counter.type)
    return false;
  dun_add_operand_type(parser, DUN_EMITC_FOR_LOWER, counter.type);
  return dun_parse_region(parser, &counter, 1, false) && dun_parse_attrs(parser);
}

static void print_for(DunPrinter *printer, const DunOp *op) {
  static const char *const before[] = {" = ", " to ", " step "};
  dun_print(printer, " ");
  dun_print_value(printer, dun_argument(dun_body(op, 0), 0));
  for (size_t i = 0; i < DUN_COUNT(before); i++) {
    dun_print(printer, before[i]);
    dun_print_value(printer, dun_operand(op, i));
  }
  dun_print(printer, " ");
  if (!dun_is_index(dun_operand_type(op, 0))) {
    dun_print(printer, " : ");
    dun_print_type(printer, dun_operand_type(op, 0));
    dun_print(printer, " ");
  }
  dun_print_region(printer, dun_region(op, 0), DUN_HIDE_ARGUMENTS | DUN_HIDE_TERMINATORS);
  dun_print_attrs(printer, op, 0);
}

static bool verify_for(const DunOp *op) {
  const DunBlock *body = dun_body(op, 0);
  DunType type = dun_operand_type(op, DUN_EMITC_FOR_LOWER);
  return (dun_argument_count(body) == 1 && dun_type_of(dun_argument(body, 0)) == type) ||
         dun_op_error(op, "needs a body that takes one counter, of type %s", dun_spell(type));
}

const DunOpDef dun_emitc_for = {
    .name = "emitc.for",
    .summary = "Counts up to a bound",
    .operands = DUN_GROUPS({"lowerBound", &dun_emitc_integral},
                           {"upperBound", .from = "lowerBound"}, {"step", .from = "lowerBound"}),
    .regions =
        DUN_REGIONS({"region", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &dun_emitc_yield}),
    .traits = STATEMENT,
    .parse = parse_for,
    .print = print_for,
    .default_dialect = "emitc",
    .verify = verify_for,
    .interfaces = repeats,
};

// ---- emitc.do ----

static bool verify_do(const DunOp *op) {
  const DunOp *test = dun_first_op(dun_body(op, 1)), *yield = dun_last_op(dun_body(op, 1));
  if (!dun_is(test, &dun_emitc_expression) || dun_next_op(test) != yield ||
      !dun_is(yield, &dun_emitc_yield) || dun_operand_count(yield) != 1 ||
      dun_operand(yield, 0) != dun_result(test, 0))
    return dun_op_error(op, "needs a condition that is one emitc.expression and a yield of it");
  DunType type = dun_result_type(test, 0);
  if (!dun_is_integer(type) || dun_width(type) != 1)
    return dun_op_error(op, "needs a condition of type i1, not %s", dun_spell(type));
  const DunOp *last = dun_last_op(dun_body(op, 0));
  return !last || !dun_has_trait(last, DUN_TERMINATOR | DUN_UNREGISTERED) ||
         dun_op_error(op, "needs a body with no terminator");
}

const DunOpDef dun_emitc_do = {
    .name = "emitc.do",
    .summary = "Runs a body, and again while a condition holds",
    .regions =
        DUN_REGIONS({"bodyRegion", DUN_IMMEDIATE, DUN_ONE_BLOCK, .no_terminator = true},
                    {"conditionRegion", DUN_IMMEDIATE, DUN_ONE_BLOCK, .no_terminator = true}),
    .traits = DUN_REGION_EFFECTS,
    .effects = DUN_MAY_NOT_END,
    .syntax = " $bodyRegion while $conditionRegion$attributes",
    .default_dialect = "emitc",
    .verify_regions = verify_do,
};

// ---- emitc.loop, emitc.block and their exits ----

static bool verify_labelled(const DunOp *op) {
  const DunBlock *entry = dun_body(op, 0);
  if (!entry)
    return dun_op_error(op, "needs a body");
  size_t count = dun_argument_count(entry);
  return count == 0 ||
         (count == 1 && dun_type_of(dun_argument(entry, 0))->kind == DUN_TYPE_TOKEN) ||
         dun_op_error(op, "needs a body that takes a token or nothing");
}

const DunOpDef dun_emitc_loop = {
    .name = "emitc.loop",
    .summary = "(+) Repeats a body until an exit leaves it",
    .regions = DUN_REGIONS({"body", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &dun_emitc_yield}),
    .traits = STATEMENT,
    .effects = DUN_MAY_NOT_END,
    .syntax = " $body$attrs",
    .default_dialect = "emitc",
    .verify = verify_labelled,
    .interfaces = repeats,
};

const DunOpDef dun_emitc_block = {
    .name = "emitc.block",
    .summary = "(+) Runs a scope, which may hold branches and be left early",
    .regions = DUN_REGIONS({"body", DUN_IMMEDIATE}),
    .traits = STATEMENT,
    .syntax = " $body$attrs",
    .default_dialect = "emitc",
    .verify = verify_labelled,
    .interfaces = encloses,
};

static DunOp *exit_target(const DunOp *op) {
  if (dun_operand_count(op) == 0) {
    DunOp *parent = dun_parent(op);
    while (parent && !is_loop(parent))
      parent = dun_parent(parent);
    return parent;
  }
  const DunValue *token = dun_operand(op, 0);
  DunBlock *block = dun_definer(token) ? NULL : dun_value_block(token);
  DunOp *maker = block ? dun_block_op(block) : NULL;
  bool may_leave = dun_is(maker, &dun_emitc_block) && dun_is(op, &dun_emitc_break);
  return may_leave || dun_is(maker, &dun_emitc_loop) ? maker : NULL;
}

static const DunGroup exit_operands[] = {{"token", &dun_token, DUN_OPTIONAL}, {NULL}};

const DunOpDef dun_emitc_break = {
    .name = "emitc.break",
    .summary = "(+) Leaves the closest loop, or the op that made the token",
    .operands = exit_operands,
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = "{ [$token]}$attrs",
    .interfaces =
        DUN_IMPLEMENTS({&dun_exit_interface, &(const DunExit){exit_target, DUN_NO_GROUP}}),
};

const DunOpDef dun_emitc_continue = {
    .name = "emitc.continue",
    .summary = "(+) Ends one run of the closest loop, or of the one that made the token",
    .operands = exit_operands,
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = "{ [$token]}$attrs",
    .interfaces =
        DUN_IMPLEMENTS({&dun_exit_interface, &(const DunExit){exit_target, DUN_NO_GROUP, true}}),
};
