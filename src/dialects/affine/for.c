// affine.for, a counted loop with affine bounds, and affine.yield.
#include "dialects/affine/shared.h"
#include "dunlin/analysis/verifier.h"

static DunMapUse bound_of(const DunOp *op, size_t which) {
  return (DunMapUse){dun_property(op, which), dun_operand_group(op, which).first};
}

// Generic form may give a step that is not positive, which is undefined to run.
static int64_t step_of(const DunOp *op) {
  return dun_int_value(dun_property(op, DUN_AFFINE_FOR_STEP));
}

static const char *const extreme_names[] = {"max", "min"}; // by bound

// ---- Syntax ----

static DunAttr symbol_map(DunContext *context) {
  return dun_affine_map(context, 0, 1, DUN_TERMS(dun_affine_symbol(context, 0)));
}

// (`max` | `min`)? (%value | integer | map inputs)
static DunAttr parse_bound_map(DunParser *parser, size_t which) {
  DunContext *context = dun_parser_context(parser);
  int64_t number;
  if (dun_at_integer(parser))
    return dun_parse_integer(parser, &number) ? dun_constant_map(context, number) : NULL;
  bool extreme = dun_accept(parser, extreme_names[which]);
  if (dun_at(parser, "%"))
    return dun_parse_operand(parser, which) ? symbol_map(context) : NULL;
  DunLoc loc = dun_parser_loc(parser);
  DunAttr bound = dun_parse_attr(parser, dun_index_type(context));
  if (!bound || bound->kind == DUN_ATTR_INTEGER)
    return bound ? dun_constant_map(context, dun_int_value(bound)) : NULL;
  if (bound->kind != DUN_ATTR_AFFINE_MAP)
    dun_error(context, loc, "expected an integer, a value or an affine map as a loop's bound");
  else if (bound->count > 1 && !extreme)
    dun_error(context, loc, "expected '%s' before a map with several results",
              extreme_names[which]);
  else if (dun_parse_map_inputs(parser, bound, which, true))
    return bound;
  return NULL;
}

static bool parse_bound(DunParser *parser, size_t which) {
  DunAttr map = parse_bound_map(parser, which);
  if (map)
    dun_give_property(parser, which, map);
  return map != NULL;
}

static bool has_positive_step(const DunOp *op) { return step_of(op) > 0; }

static bool parse_step(DunParser *parser) {
  DunContext *context = dun_parser_context(parser);
  if (!dun_accept(parser, "step")) {
    dun_give_property(parser, DUN_AFFINE_FOR_STEP, dun_index_attr(context, 1));
    return true;
  }
  DunLoc loc = dun_parser_loc(parser);
  if (!dun_parse_property(parser, DUN_AFFINE_FOR_STEP))
    return false;
  DunAttr step = dun_parsed_property(parser, DUN_AFFINE_FOR_STEP);
  return (step->kind == DUN_ATTR_INTEGER && dun_int_value(step) > 0) ||
         dun_error(context, loc, "expected a positive step");
}

// %counter `=` bound `to` bound (`step` integer)? (`iter_args` carried)?
static bool parse_header(DunParser *parser, DunArgumentNames *arguments) {
  DUN_PUSH(arguments, (DunArgumentName){.type = NULL});
  if (!dun_parse_argument(parser, arguments->items, 0) || !dun_expect(parser, "=") ||
      !parse_bound(parser, DUN_AFFINE_FOR_LOWER) || !dun_expect(parser, "to") ||
      !parse_bound(parser, DUN_AFFINE_FOR_UPPER) || !parse_step(parser))
    return false;
  arguments->items[0].type = dun_index_type(dun_parser_context(parser));
  return !dun_accept(parser, "iter_args") ||
         dun_parse_carried(parser, DUN_AFFINE_FOR_INITS, arguments);
}

static bool parse_for(DunParser *parser) {
  return dun_parse_loop(parser, parse_header) && dun_parse_attrs(parser);
}

// Whether a map is just `()[s0] -> (s0)`.
static bool is_symbol_map(DunAttr map) {
  return map->count == 1 && dun_input_count(map) == 1 &&
         dun_child(map, 0)->kind == DUN_AFFINE_SYMBOL;
}

static void print_bound(DunPrinter *printer, const DunOp *op, size_t which) {
  DunMapUse use = bound_of(op, which);
  int64_t number;
  if (dun_input_count(use.map) == 0 && dun_is_constant_map(use.map, &number)) {
    dun_print_integer(printer, number);
  } else if (is_symbol_map(use.map)) {
    dun_print_value(printer, dun_operand(op, use.first));
  } else {
    if (use.map->count > 1) {
      dun_print(printer, extreme_names[which]);
      dun_print(printer, " ");
    }
    dun_print_map_and_inputs(printer, op, use);
  }
}

static void print_for(DunPrinter *printer, const DunOp *op) {
  dun_print(printer, " ");
  dun_print_argument(printer, dun_argument(dun_body(op, 0), 0), false, NULL);
  dun_print(printer, " = ");
  print_bound(printer, op, DUN_AFFINE_FOR_LOWER);
  dun_print(printer, " to ");
  print_bound(printer, op, DUN_AFFINE_FOR_UPPER);
  if (step_of(op) != 1) {
    dun_print(printer, " step ");
    dun_print_integer(printer, step_of(op));
  }
  dun_print_assignments(printer, " iter_args", op, DUN_AFFINE_FOR_INITS);
  dun_print_results(printer, op);
  dun_print_body(printer, op, 0);
  dun_print_attrs(printer, op, UINT32_MAX);
}

static bool verify_for(const DunOp *op) {
  for (size_t which = DUN_AFFINE_FOR_LOWER; which <= DUN_AFFINE_FOR_UPPER; which++) {
    DunAttr map = dun_property(op, which);
    if (map->count == 0)
      return dun_op_error(op, "needs a result in the map of its %s bound",
                          which ? "upper" : "lower");
    if (!dun_verify_input_count(op, map, dun_operand_group(op, which).count))
      return false;
  }
  const DunBlock *body = dun_body(op, 0);
  if (dun_argument_count(body) != dun_result_count(op) + 1 ||
      !dun_is_index(dun_type_of(dun_argument(body, 0))))
    return dun_op_error(op, "needs a body that takes an index, then a value for each result");
  return true;
}

// ---- Control ----

static bool count_trips(const DunOp *op, const DunAttr *constants, uint64_t *count) {
  if (step_of(op) < 1)
    return false;
  int64_t bounds[2];
  for (size_t which = 0; which < 2; which++) {
    DunMapUse use = bound_of(op, which);
    if (!dun_fold_extreme(use.map, constants ? constants + use.first : NULL,
                          which == DUN_AFFINE_FOR_LOWER, &bounds[which]))
      return false;
  }
  uint64_t last = (uint64_t)bounds[1] - (uint64_t)bounds[0] - 1;
  *count = bounds[1] > bounds[0] ? last / (uint64_t)step_of(op) + 1 : 0;
  return true;
}

static bool trip_count(const DunOp *op, uint64_t *count) { return count_trips(op, NULL, count); }

static void for_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all, DunEdges *edges) {
  bool entering = from == op;
  uint64_t trips = 0;
  bool known = !all && count_trips(op, entering ? constants : NULL, &trips);
  uint32_t group = entering ? DUN_AFFINE_FOR_INITS : 0;
  if (!known || trips > (entering ? 0 : 1))
    dun_push_edge(edges, from, op, dun_region(op, 0), group, 1);
  if (!known || !entering || trips == 0)
    dun_push_edge(edges, from, op, NULL, group, 0);
}

static unsigned refine_effects(const DunOp *op, unsigned declared) {
  return step_of(op) < 1 ? declared : dun_refine_map_effects(op, declared);
}

static bool simple_bound(const DunOp *op, size_t which, DunFolded *bound) {
  DunMapUse use = bound_of(op, which);
  DunAffine expr = dun_child(use.map, 0);
  *bound = (DunFolded){0};
  if (use.map->count != 1 || dun_affine_is_binary(expr))
    return false;
  if (dun_affine_is_constant(expr))
    bound->constant = dun_index_attr(expr->context, dun_affine_number(expr));
  else
    bound->value = dun_operand(op, use.first + dun_input_position(use.map, expr));
  return true;
}

static bool simple_bounds(const DunOp *op, DunBounds *bounds) {
  *bounds = (DunBounds){.counter = dun_argument(dun_body(op, 0), 0),
                        .step.constant = dun_property(op, DUN_AFFINE_FOR_STEP)};
  return step_of(op) > 0 && simple_bound(op, DUN_AFFINE_FOR_LOWER, &bounds->lower) &&
         simple_bound(op, DUN_AFFINE_FOR_UPPER, &bounds->upper);
}

static bool run_bounds(DunRun *run, const DunOp *op, DunRange *range) {
  range->step = step_of(op);
  if (range->step < 1)
    return dun_fault(run, "has a step that is not positive");
  for (size_t which = 0; which < 2; which++) {
    DunMapUse use = bound_of(op, which);
    const int64_t *results = dun_run_map(run, use.map, use.first);
    if (!results)
      return false;
    bool is_lower = which == DUN_AFFINE_FOR_LOWER;
    *(is_lower ? &range->lower : &range->upper) = dun_extreme_of(results, use.map->count, is_lower);
  }
  return true;
}

// ---- Folding ----

static void simplify_bound(DunApplied *bound, const DunAttr *constants, bool is_lower) {
  int64_t value;
  if (dun_fold_extreme(bound->map, constants, is_lower, &value)) {
    bound->map = dun_constant_map(bound->map->context, value);
    bound->inputs.count = 0;
    return;
  }
  if (!is_lower)
    dun_drop_outdone_results(bound, false);
  dun_compose_inputs(bound);
  dun_tidy_inputs(bound);
  if (is_lower)
    dun_drop_outdone_results(bound, true);
  bound->map = dun_without_repeated_results(bound->map);
}

// The upper bound goes first, so that `constants` still matches the operands of the lower.
static bool simplify_bounds(DunOp *op, const DunAttr *constants) {
  bool changed = false;
  for (size_t which = 2; which-- > 0;) {
    DunMapUse use = bound_of(op, which);
    int64_t value;
    if (dun_input_count(use.map) == 0 && dun_is_constant_map(use.map, &value))
      continue;
    DunApplied bound = dun_applied(op, use);
    simplify_bound(&bound, constants + use.first, which == DUN_AFFINE_FOR_LOWER);
    if (dun_applied_differs(&bound, op, use)) {
      dun_op_splice_group(op, which, dun_span(0, dun_input_count(use.map)),
                          DUN_VALUES_OF(bound.inputs));
      dun_op_set_property(op, which, bound.map);
      changed = true;
    }
    dun_free(bound.inputs.items);
  }
  return changed;
}

// What a result is, if the loop never runs or its body only yields; or NULL.
static DunValue *evident_result(const DunOp *op, size_t index, bool known, uint64_t trips) {
  size_t inits = dun_operand_group(op, DUN_AFFINE_FOR_INITS).first;
  if (known && trips == 0)
    return dun_operand(op, inits + index);
  const DunBlock *body = dun_body(op, 0);
  if (dun_first_op(body) != dun_last_op(body))
    return NULL;
  DunValue *yielded = dun_operand(dun_last_op(body), index);
  if (dun_value_block(yielded) != body)
    return known ? yielded : NULL;
  size_t argument = dun_value_index(yielded);
  bool stays = argument == index + 1 || (argument > 0 && known && trips == 1);
  return stays ? dun_operand(op, inits + argument - 1) : NULL;
}

static DunFold fold_for(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  if (may_change && simplify_bounds(op, constants))
    return DUN_FOLDED_IN_PLACE;
  uint64_t trips = 0;
  bool known = dun_result_count(op) && trip_count(op, &trips);
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (!evident_result(op, i, known, trips))
      return DUN_NOT_FOLDED;
  for (size_t i = 0; i < dun_result_count(op); i++)
    results[i].value = evident_result(op, i, known, trips);
  return dun_result_count(op) ? DUN_FOLDED : DUN_NOT_FOLDED;
}

const DunOpDef dun_affine_for = {
    .name = "affine.for",
    .summary = "Runs its body for each step between affine bounds",
    .operands =
        DUN_GROUPS({"lowerBoundOperands", &dun_index, DUN_VARIADIC},
                   {"upperBoundOperands", &dun_index, DUN_VARIADIC}, {"inits", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .properties =
        DUN_PROPERTIES({"lowerBoundMap", &dun_affine_map_property},
                       {"upperBoundMap", &dun_affine_map_property}, {"step", &dun_index_property}),
    .regions =
        DUN_REGIONS({"region", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &dun_affine_yield}),
    .traits = DUN_REGION_EFFECTS | DUN_ALLOCATION_SCOPE,
    .effects = DUN_MAY_TRAP,
    .refine_effects = refine_effects,
    .parse = parse_for,
    .print = print_for,
    .verify = verify_for,
    .fold = fold_for,
    .interfaces = DUN_IMPLEMENTS(
        DUN_AFFINE_RULES,
        {&dun_partial_syntax_interface, &(const DunPartialSyntax){has_positive_step}},
        {&dun_flow_interface, &(const DunFlow){for_edges, .carries_values = true}},
        {&dun_loop_interface, &(const DunLoop){simple_bounds, trip_count}},
        {&dun_meaning_interface, &(const DunMeaning){.ranges = run_bounds}}),
};

// ---- affine.yield ----

static bool verify_yield(const DunOp *op) {
  DunTermVector types = {0};
  dun_collect_result_types(&types, dun_parent(op));
  bool valid =
      dun_verify_operand_types(op, dun_all_operands(op), DUN_TERMS_OF(types), "its parent");
  dun_free(types.items);
  return valid;
}

static bool run_yield(DunRun *run, const DunOp *op) {
  return !dun_is(dun_parent(op), &dun_affine_parallel) || dun_run_affine_reductions(run, op);
}

const DunOpDef dun_affine_yield = {
    .name = "affine.yield",
    .summary = "Ends a region of an affine op, and hands it values",
    .operands = DUN_GROUPS({"values", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_affine_for, &dun_affine_if, &dun_affine_parallel),
    .syntax = "$attrs{ $values : $type(values)}",
    .verify = verify_yield,
    .interfaces = DUN_IMPLEMENTS(
        {&dun_meaning_interface, &(const DunMeaning){.run = run_yield, .sees_flaws = true}}),
};
