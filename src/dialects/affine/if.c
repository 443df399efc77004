// affine.if, which runs one of two regions by whether its operands lie in an integer set.
#include "dialects/affine/shared.h"

static DunMapUse condition_of(const DunOp *op) {
  return (DunMapUse){dun_property(op, DUN_AFFINE_IF_CONDITION), 0};
}

// set inputs (`->` types)? region (`else` region)? attrs
static bool parse_if(DunParser *parser) {
  DunLoc loc = dun_parser_loc(parser);
  DunAttr set = dun_parse_attr(parser, NULL);
  if (!dun_has_kind(set, DUN_ATTR_INTEGER_SET))
    return set && dun_error(set->context, loc, "expected an integer set, not %s", dun_spell(set));
  dun_give_property(parser, DUN_AFFINE_IF_CONDITION, set);
  return dun_parse_map_inputs(parser, set, 0, true) && dun_parse_results(parser, NULL) &&
         dun_parse_region(parser, NULL, 0, false) &&
         (!dun_accept(parser, "else") || dun_parse_region(parser, NULL, 0, false)) &&
         dun_parse_attrs(parser);
}

static void print_if(DunPrinter *printer, const DunOp *op) {
  dun_print(printer, " ");
  dun_print_map_and_inputs(printer, op, condition_of(op));
  dun_print_arrow_types(printer, op);
  dun_print_body(printer, op, DUN_AFFINE_IF_THEN);
  if (dun_body(op, DUN_AFFINE_IF_ELSE)) {
    dun_print(printer, " else");
    dun_print_body(printer, op, DUN_AFFINE_IF_ELSE);
  }
  dun_print_attrs(printer, op, UINT32_MAX);
}

static bool verify_if(const DunOp *op) {
  if (dun_result_count(op) && !dun_body(op, DUN_AFFINE_IF_ELSE))
    return dun_op_error(op, "has results, so it needs an else");
  return dun_verify_input_count(op, condition_of(op).map, dun_operand_count(op));
}

// ---- Control ----

static bool satisfies(DunAttr set, size_t constraint, int64_t value) {
  return dun_is_equality(set, constraint) ? value == 0 : value >= 0;
}

static bool choose(DunRun *run, const DunOp *op, size_t *choice) {
  DunAttr set = condition_of(op).map;
  const int64_t *values = dun_run_map(run, set, 0);
  *choice = DUN_AFFINE_IF_THEN;
  for (size_t i = 0; values && i < set->count; i++)
    if (!satisfies(set, i, values[i]))
      *choice = DUN_AFFINE_IF_ELSE;
  return values != NULL;
}

// The region that is sure to be chosen, or -1.
static int chosen_region(const DunOp *op, const DunAttr *constants) {
  DunAttr set = condition_of(op).map;
  int chosen = DUN_AFFINE_IF_THEN;
  for (size_t i = 0; i < set->count; i++) {
    DunAttr value = dun_fold_result(set, i, constants);
    if (!dun_has_kind(value, DUN_ATTR_INTEGER))
      chosen = -1;
    else if (!satisfies(set, i, dun_int_value(value)))
      return DUN_AFFINE_IF_ELSE;
  }
  return chosen;
}

static void if_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all, DunEdges *edges) {
  if (from != op) {
    dun_push_edge(edges, from, op, NULL, 0, 0);
    return;
  }
  int chosen = all ? -1 : chosen_region(op, constants);
  for (int i = DUN_AFFINE_IF_THEN; i <= DUN_AFFINE_IF_ELSE; i++)
    if (chosen < 0 || chosen == i)
      dun_push_bare_edge(edges, op, op, dun_body(op, i) ? dun_region(op, i) : NULL);
}

// ---- Folding and patterns ----

static DunFold fold_if(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  if (!may_change)
    return DUN_NOT_FOLDED;
  DunApplied condition = dun_applied(op, condition_of(op));
  bool composes = false;
  for (size_t i = 0; i < condition.inputs.count; i++)
    composes = composes || dun_defined_by(condition.inputs.items[i], &dun_affine_apply);
  if (composes)
    dun_compose_inputs(&condition);
  dun_tidy_inputs(&condition);
  bool changed = dun_applied_differs(&condition, op, condition_of(op));
  if (changed) {
    dun_op_splice_operands(op, dun_all_operands(op), DUN_VALUES_OF(condition.inputs));
    dun_op_set_property(op, DUN_AFFINE_IF_CONDITION, condition.map);
  }
  dun_free(condition.inputs.items);
  return changed ? DUN_FOLDED_IN_PLACE : DUN_NOT_FOLDED;
}

// Like upstream, this knows only the one canonical set that is empty, and the one that is full.
static bool inline_sure_branch(DunRewriter *rewriter, DunOp *op) {
  DunAttr set = condition_of(op).map;
  if (set->count != 1 || !dun_is_equality(set, 0))
    return false;
  bool holds = dun_affine_equals(dun_child(set, 0), 0);
  if (!holds && !dun_affine_equals(dun_child(set, 0), 1))
    return false;
  DunBlock *block = dun_body(op, holds ? DUN_AFFINE_IF_THEN : DUN_AFFINE_IF_ELSE);
  if (block)
    dun_replace_by_block(rewriter, op, block);
  else
    dun_erase(rewriter, op);
  return true;
}

const DunOpDef dun_affine_if = {
    .name = "affine.if",
    .summary = "Runs one of two regions, by whether its operands lie in an integer set",
    .operands = DUN_GROUPS({"operands", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"condition", &dun_integer_set_property}),
    .regions = DUN_REGIONS({"thenRegion", DUN_IMMEDIATE, DUN_ONE_BLOCK, .no_arguments = true,
                            .terminator = &dun_affine_yield},
                           {"elseRegion", DUN_IMMEDIATE, DUN_AT_MOST_ONE_BLOCK,
                            .no_arguments = true, .terminator = &dun_affine_yield}),
    .traits = DUN_REGION_EFFECTS,
    .effects = DUN_MAY_TRAP,
    .refine_effects = dun_refine_map_effects,
    .parse = parse_if,
    .print = print_if,
    .verify = verify_if,
    .fold = fold_if,
    .patterns = DUN_PATTERNS(
        {"affine-if-empty-else", "Drops an else that does nothing", dun_erase_idle_else},
        {"affine-if-constant-condition", "Keeps just the branch that `0 == 0` or `1 == 0` chooses",
         inline_sure_branch}),
    .interfaces = DUN_IMPLEMENTS(
        DUN_AFFINE_RULES,
        {&dun_flow_interface, &(const DunFlow){if_edges, .carries_values = true, dun_add_else}},
        {&dun_meaning_interface, &(const DunMeaning){.choose = choose}}),
};
