// scf.for.
#include "dialects/scf/shared.h"

DunOp *dun_build_scf_for(DunRewriter *rewriter, DunValue *lower, DunValue *upper, DunValue *step,
                         DunValues inits, bool is_unsigned) {
  DunTermVector types = {0};
  dun_collect_types(&types, inits);
  DunOp *op =
      DUN_BUILD(rewriter, &dun_scf_for, .operands = DUN_VALUES(lower, upper, step),
                .types = DUN_TERMS_OF(types),
                .properties = DUN_TERMS(is_unsigned ? dun_unit_attr(rewriter->context) : NULL));
  dun_append_to_group(rewriter, op, DUN_SCF_FOR_INITS, inits);
  dun_scf_build_body(rewriter, op, 0, dun_type_of(lower), 1, inits);
  dun_free(types.items);
  return op;
}

// ---- Syntax ----

// unsigned? %i = %lower to %upper step %step (iter_args(...) -> (types))? (: type)?
static bool parse_header(DunParser *parser, DunArgumentNames *arguments) {
  DunContext *context = dun_parser_context(parser);
  if (dun_accept(parser, "unsigned"))
    dun_give_property(parser, DUN_SCF_FOR_UNSIGNED, dun_unit_attr(context));
  DUN_PUSH(arguments, (DunArgumentName){.type = NULL});
  if (!dun_parse_argument(parser, arguments->items, 0) || !dun_expect(parser, "=") ||
      !dun_parse_operand(parser, DUN_SCF_FOR_LOWER) || !dun_expect(parser, "to") ||
      !dun_parse_operand(parser, DUN_SCF_FOR_UPPER) || !dun_expect(parser, "step") ||
      !dun_parse_operand(parser, DUN_SCF_FOR_STEP))
    return false;
  if (dun_accept(parser, "iter_args") && !dun_parse_carried(parser, DUN_SCF_FOR_INITS, arguments))
    return false;
  DunType type = dun_accept(parser, ":") ? dun_parse_type(parser) : dun_index_type(context);
  arguments->items[0].type = type;
  for (size_t group = DUN_SCF_FOR_LOWER; type && group <= DUN_SCF_FOR_STEP; group++)
    dun_add_operand_type(parser, group, type);
  return type != NULL;
}

static bool parse_for(DunParser *parser) {
  return dun_parse_loop(parser, parse_header) && dun_parse_attrs(parser);
}

static void print_for(DunPrinter *printer, const DunOp *op) {
  static const char *const before[] = {" = ", " to ", " step "};
  dun_print(printer, dun_property(op, DUN_SCF_FOR_UNSIGNED) ? " unsigned " : " ");
  dun_print_value(printer, dun_argument(dun_body(op, 0), 0));
  for (size_t i = 0; i < DUN_COUNT(before); i++) {
    dun_print(printer, before[i]);
    dun_print_value(printer, dun_operand(op, i));
  }
  dun_print_assignments(printer, " iter_args", op, DUN_SCF_FOR_INITS);
  dun_print_results(printer, op);
  if (!dun_is_index(dun_operand_type(op, 0))) {
    dun_print(printer, "  : ");
    dun_print_type(printer, dun_operand_type(op, 0));
  }
  dun_print_body(printer, op, 0);
  dun_print_attrs(printer, op, DUN_BIT(DUN_SCF_FOR_UNSIGNED));
}

static bool verify_for(const DunOp *op) {
  return dun_scf_verify_counters(op, dun_operand_type(op, 0), 1,
                                 dun_operand_group(op, DUN_SCF_FOR_INITS).count);
}

// ---- Control ----

DunBounds dun_scf_bounds(const DunOp *loop) {
  return (DunBounds){dun_argument(dun_body(loop, 0), 0),
                     {dun_operand(loop, DUN_SCF_FOR_LOWER)},
                     {dun_operand(loop, DUN_SCF_FOR_UPPER)},
                     {dun_operand(loop, DUN_SCF_FOR_STEP)},
                     dun_property(loop, DUN_SCF_FOR_UNSIGNED) != NULL};
}

static bool for_bounds(const DunOp *op, DunBounds *bounds) {
  *bounds = dun_scf_bounds(op);
  return true;
}

static bool count_with(const DunOp *op, const DunAttr *constants, uint64_t *count) {
  DunBounds bounds = dun_scf_bounds(op);
  if (constants) {
    bounds.lower.constant = dun_scf_known_integer(op, constants, DUN_SCF_FOR_LOWER);
    bounds.upper.constant = dun_scf_known_integer(op, constants, DUN_SCF_FOR_UPPER);
    bounds.step.constant = dun_scf_known_integer(op, constants, DUN_SCF_FOR_STEP);
  }
  return dun_scf_trip_count(&bounds, count);
}

static bool for_trip_count(const DunOp *op, uint64_t *count) { return count_with(op, NULL, count); }

static void repeat_for(DunOp *op, DunOp *from, uint32_t group, DunEdges *edges) {
  dun_push_edge(edges, from, op, dun_region(op, 0), group, 1);
  dun_push_edge(edges, from, op, NULL, group, 0);
}

static void for_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all, DunEdges *edges) {
  uint32_t group = from == op ? DUN_SCF_FOR_INITS : 0;
  uint64_t count = 0;
  if (all || !count_with(op, from == op ? constants : NULL, &count) || (from != op && count > 1))
    repeat_for(op, from, group, edges);
  else if (from == op && count > 0)
    dun_push_edge(edges, from, op, dun_region(op, 0), group, 1);
  else
    dun_push_edge(edges, from, op, NULL, group, 0);
}

// The loop always ends, but a step that is not positive makes it undefined.
static unsigned refine_for_effects(const DunOp *op, unsigned declared) {
  int64_t step = 0;
  bool positive = dun_constant_int(dun_operand(op, DUN_SCF_FOR_STEP), &step) && step > 0;
  return positive ? declared & ~(unsigned)DUN_MAY_TRAP : declared;
}

// ---- Patterns ----

static bool never_runs(DunRewriter *rewriter, DunOp *op) {
  uint64_t count = 0;
  return for_trip_count(op, &count) && count == 0 &&
         dun_scf_replace_by_operands(rewriter, op, op, dun_operand_group(op, DUN_SCF_FOR_INITS));
}

static bool runs_once(DunRewriter *rewriter, DunOp *op) {
  uint64_t count = 0;
  return for_trip_count(op, &count) && count == 1 &&
         dun_scf_run_once(rewriter, op, dun_operand(op, DUN_SCF_FOR_LOWER), DUN_SCF_FOR_INITS);
}

static bool only_yields(DunRewriter *rewriter, DunOp *op) {
  const DunOp *yield = dun_first_op(dun_body(op, 0));
  uint64_t count = 0;
  if (!dun_is(yield, &dun_scf_yield) || !for_trip_count(op, &count) || count == 0)
    return false;
  for (size_t i = 0; i < dun_operand_count(yield); i++)
    if (dun_value_block(dun_operand(yield, i)) == dun_body(op, 0))
      return false;
  return dun_scf_replace_by_operands(rewriter, op, yield, dun_all_operands(yield));
}

static const DunFlow for_flow = {.edges = for_edges,
                                 .repeat = repeat_for,
                                 .exits = dun_scf_collect_exits,
                                 .carries_values = true};
static const DunLoop for_loop = {.bounds = for_bounds, .trip_count = for_trip_count};

const DunOpDef dun_scf_for = {
    .name = "scf.for",
    .summary = "Runs its body for each step from a lower bound up to, but not at, an upper one",
    .operands =
        DUN_GROUPS({"lowerBound", &dun_signless_or_index}, {"upperBound", .from = "lowerBound"},
                   {"step", .from = "lowerBound"}, {"initArgs", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"unsignedCmp", &dun_unit_property, DUN_OPTIONAL}),
    .regions = DUN_REGIONS({"region", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &dun_scf_yield}),
    .traits = DUN_REGION_EFFECTS | DUN_PASSES_EXITS | DUN_ALLOCATION_SCOPE,
    .effects = DUN_MAY_TRAP,
    .refine_effects = refine_for_effects,
    .parse = parse_for,
    .print = print_for,
    .verify = verify_for,
    .patterns = DUN_PATTERNS(
        {"scf-for-never-runs", "Replaces a loop that never runs by its first values", never_runs},
        {"scf-for-runs-once", "Inlines a loop that runs once", runs_once},
        {"scf-for-only-yields", "Replaces a loop that just yields values from outside",
         only_yields},
        DUN_CARRIED_PATTERNS("scf-for")),
    .interfaces =
        DUN_IMPLEMENTS({&dun_flow_interface, &for_flow}, {&dun_loop_interface, &for_loop}),
};
