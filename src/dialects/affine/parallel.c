// affine.parallel: a nest of loops whose runs may overlap, and whose yields are reduced.
#include "dialects/affine/shared.h"

// Each bound's groups are the property after its map.
static const struct {
  size_t map;
  const char *name, *extreme;
} bounds[] = {{DUN_AFFINE_PARALLEL_LOWER, "lower", "max"},
              {DUN_AFFINE_PARALLEL_UPPER, "upper", "min"}};

size_t dun_affine_group_size(DunAttr groups, size_t counter) {
  DunWord size;
  dun_unpack(&size, dun_dense_data(groups, counter), 32);
  return (size_t)size;
}

DunCombiner dun_affine_reduction(const DunOp *parallel, size_t result) {
  DunAttr reductions = dun_property(parallel, DUN_AFFINE_PARALLEL_REDUCTIONS);
  return (DunCombiner)dun_enum_value(dun_child(reductions, result));
}

// ---- Parsing ----

typedef struct Bound {
  const char *extreme;
  DunSubscripts all;
  DunBuffer groups; // packed
} Bound;

// Each name's position in `all`, where it is added if it is new.
static void number_names(DunTermVector *exprs, DunOperandNames *all, const DunOperandNames *names,
                         DunAffine (*input)(DunContext *, size_t), DunContext *context) {
  for (size_t i = 0; i < names->count; i++) {
    DunOperandName name = names->items[i];
    size_t position = 0;
    while (position < all->count && !(all->items[position].number == name.number &&
                                      dun_text_equal(all->items[position].name, name.name)))
      position++;
    if (position == all->count)
      DUN_PUSH(all, name);
    DUN_PUSH(exprs, input(context, position));
  }
}

// expression | (`max` | `min`) `(` expression, ... `)`
// A value may be a dimension in one group and a symbol in another, so each is parsed apart.
static bool parse_group(DunParser *parser, void *data) {
  Bound *bound = data;
  DunContext *context = dun_parser_context(parser);
  DunSubscripts group = {0};
  bool parsed = dun_accept(parser, bound->extreme)
                    ? dun_parse_list(parser, "(", ")", dun_parse_subscript, &group)
                    : dun_parse_subscript(parser, &group);
  DunTermVector dims = {0}, symbols = {0};
  number_names(&dims, &bound->all.dims, &group.dims, dun_affine_dim, context);
  number_names(&symbols, &bound->all.symbols, &group.symbols, dun_affine_symbol, context);
  for (size_t i = 0; i < group.exprs.count; i++)
    DUN_PUSH(&bound->all.exprs, dun_affine_substitute(group.exprs.items[i], DUN_TERMS_OF(dims),
                                                      DUN_TERMS_OF(symbols)));
  char size[4];
  dun_pack(size, &(DunWord){group.exprs.count}, 32);
  dun_put_bytes(&bound->groups, size, sizeof size);
  dun_free(dims.items);
  dun_free(symbols.items);
  dun_subscripts_free(&group);
  return parsed;
}

static bool parse_bound(DunParser *parser, size_t which) {
  Bound bound = {bounds[which].extreme};
  bool parsed = dun_parse_list(parser, "(", ")", parse_group, &bound);
  DunType type = dun_tensor_type(DUN_INTS((int64_t)bound.groups.count / 4),
                                 dun_i32_type(dun_parser_context(parser)), NULL);
  dun_give_property(parser, bounds[which].map, dun_finish_subscripts(parser, &bound.all, 0));
  dun_give_property(parser, bounds[which].map + 1,
                    dun_dense_attr(type, bound.groups.items, bound.groups.count));
  dun_free(bound.groups.items);
  return parsed;
}

static bool parse_step(DunParser *parser, void *steps) {
  DunLoc loc = dun_parser_loc(parser);
  DunSubscripts step = {0};
  bool parsed = dun_parse_subscript(parser, &step) &&
                (dun_affine_is_constant(step.exprs.items[0]) ||
                 dun_error(dun_parser_context(parser), loc, "expected a constant step"));
  if (parsed)
    DUN_PUSH((DunTermVector *)steps,
             dun_i64_attr(dun_parser_context(parser), dun_affine_number(step.exprs.items[0])));
  dun_subscripts_free(&step);
  return parsed;
}

static bool parse_reduction(DunParser *parser, void *reductions) {
  DunLoc loc = dun_parser_loc(parser);
  DunAttr name = dun_parse_string(parser);
  const DunEnumCase *kind =
      name ? dun_enum_case_named(&dun_combiners, dun_string_value(name)) : NULL;
  if (!kind)
    return name && dun_error(name->context, loc, "%s is not a reduction", dun_spell(name));
  DUN_PUSH((DunTermVector *)reductions, dun_i64_attr(name->context, (int64_t)kind->value));
  return true;
}

// (keyword `(` item, ... `)`)?, which is otherwise that many ones.
static bool parse_numbers(DunParser *parser, size_t property, const char *keyword,
                          bool (*item)(DunParser *, void *), size_t ones) {
  DunContext *context = dun_parser_context(parser);
  DunTermVector numbers = {0};
  bool given = dun_accept(parser, keyword);
  bool parsed = !given || dun_parse_list(parser, "(", ")", item, &numbers);
  for (size_t i = 0; !given && i < ones; i++)
    DUN_PUSH(&numbers, dun_i64_attr(context, 1));
  dun_give_property(parser, property, dun_array_attr(context, DUN_TERMS_OF(numbers)));
  dun_free(numbers.items);
  return parsed;
}

// counters `=` bound `to` bound steps? reductions? (`->` types)?
static bool parse_header(DunParser *parser, DunArgumentNames *counters) {
  return dun_parse_counters(parser, counters) && dun_expect(parser, "=") &&
         parse_bound(parser, 0) && dun_expect(parser, "to") && parse_bound(parser, 1) &&
         parse_numbers(parser, DUN_AFFINE_PARALLEL_STEPS, "step", parse_step, counters->count) &&
         parse_numbers(parser, DUN_AFFINE_PARALLEL_REDUCTIONS, "reduce", parse_reduction, 0) &&
         dun_parse_results(parser, NULL);
}

static bool parse_parallel(DunParser *parser) {
  return dun_parse_loop(parser, parse_header) && dun_parse_attrs(parser);
}

// ---- Printing ----

static void print_bound(DunPrinter *printer, const DunOp *op, size_t which, DunMapUse use) {
  DunAttr groups = dun_property(op, bounds[which].map + 1);
  for (size_t counter = 0, first = 0; first < use.map->count; counter++) {
    size_t size = dun_affine_group_size(groups, counter);
    dun_print(printer, counter ? ", " : "");
    dun_print(printer, size > 1 ? bounds[which].extreme : "");
    dun_print(printer, size > 1 ? "(" : "");
    dun_print_subscripts(printer, op, use, dun_span(first, size));
    dun_print(printer, size > 1 ? ")" : "");
    first += size;
  }
}

static void print_steps(DunPrinter *printer, DunAttr steps) {
  bool all_ones = true;
  for (size_t i = 0; i < steps->count; i++)
    all_ones = all_ones && dun_int_value(dun_child(steps, i)) == 1;
  for (size_t i = 0; !all_ones && i < steps->count; i++) {
    dun_print(printer, i ? ", " : " step (");
    dun_print_integer(printer, dun_int_value(dun_child(steps, i)));
  }
  dun_print(printer, all_ones ? "" : ")");
}

static void print_parallel(DunPrinter *printer, const DunOp *op) {
  dun_print_counters(printer, op, dun_argument_count(dun_body(op, 0)));
  DunMapUse maps[DUN_MAX_AFFINE_MAPS];
  dun_affine_maps_of(op, maps);
  for (size_t which = 0; which < 2; which++) {
    dun_print(printer, which ? ") to (" : " = (");
    print_bound(printer, op, which, maps[which]);
  }
  dun_print(printer, ")");
  print_steps(printer, dun_property(op, DUN_AFFINE_PARALLEL_STEPS));
  DunAttr reductions = dun_property(op, DUN_AFFINE_PARALLEL_REDUCTIONS);
  for (size_t i = 0; i < reductions->count; i++) {
    dun_print(printer, i ? "\", \"" : " reduce (\"");
    dun_print_enum(printer, &dun_combiners, dun_affine_reduction(op, i));
  }
  dun_print(printer, reductions->count ? "\")" : "");
  dun_print_results(printer, op);
  dun_print_body(printer, op, 0);
  dun_print_attrs(printer, op, UINT32_MAX);
}

// ---- Verifying ----

static bool all_satisfy(DunAttr array, const DunConstraint *constraint) {
  for (size_t i = 0; array->kind == DUN_ATTR_ARRAY && i < array->count; i++)
    if (!dun_satisfies(dun_child(array, i), constraint))
      return false;
  return array->kind == DUN_ATTR_ARRAY;
}
static bool are_reductions(DunAttr attr) { return all_satisfy(attr, &dun_combiner_property); }
static bool are_steps(DunAttr attr) { return all_satisfy(attr, &dun_i64_property); }
static bool are_groups(DunAttr attr) {
  return attr->kind == DUN_ATTR_DENSE && dun_is_int(dun_element_type(dun_attr_type(attr)), 32);
}
static const DunConstraint reductions_property = {"an array of reductions", are_reductions};
static const DunConstraint steps_property = {"an array of i64", are_steps};
static const DunConstraint groups_property = {"dense i32 elements", are_groups};

static bool verify_bound(const DunOp *op, size_t which, size_t counters) {
  DunAttr map = dun_property(op, bounds[which].map);
  DunAttr groups = dun_property(op, bounds[which].map + 1);
  if (dun_element_count(dun_attr_type(groups)) != (int64_t)counters)
    return dun_op_error(op, "needs %zu %s bounds, one for each counter", counters,
                        bounds[which].name);
  uint64_t total = 0;
  for (size_t i = 0; i < counters; i++) {
    if (dun_affine_group_size(groups, i) == 0)
      return dun_op_error(op, "needs an expression in each %s bound", bounds[which].name);
    total += dun_affine_group_size(groups, i);
  }
  return total == map->count ||
         dun_op_error(op, "needs %llu results in the map of its %s bounds, as their groups say",
                      (unsigned long long)total, bounds[which].name);
}

static bool can_reduce(DunCombiner combiner, DunType type) {
  switch (combiner) {
  case DUN_COMBINE_ASSIGN:
    return true;
  case DUN_COMBINE_ADDF:
  case DUN_COMBINE_MULF:
  case DUN_COMBINE_MAXIMUMF:
  case DUN_COMBINE_MINIMUMF:
    return dun_is_float(type);
  case DUN_COMBINE_ADDI:
  case DUN_COMBINE_MULI:
  case DUN_COMBINE_ANDI:
  case DUN_COMBINE_ORI:
    return dun_is_integer(type);
  case DUN_COMBINE_MAXS:
  case DUN_COMBINE_MINS:
    return dun_is_integer(type) && dun_signedness(type) == DUN_SIGNED;
  case DUN_COMBINE_MAXU:
  case DUN_COMBINE_MINU:
    return dun_is_integer(type) && dun_signedness(type) == DUN_UNSIGNED;
  default:
    return false;
  }
}

static bool verify_reductions(const DunOp *op) {
  DunAttr reductions = dun_property(op, DUN_AFFINE_PARALLEL_REDUCTIONS);
  if (reductions->count != dun_result_count(op))
    return dun_op_error(op, "needs %zu reductions, one for each result", dun_result_count(op));
  for (size_t i = 0; i < reductions->count; i++) {
    DunCombiner combiner = dun_affine_reduction(op, i);
    if (!can_reduce(combiner, dun_result_type(op, i)))
      return dun_op_error(op, "cannot reduce %s with \"%s\"", dun_spell(dun_result_type(op, i)),
                          dun_enum_case_of(&dun_combiners, combiner)->name);
  }
  return true;
}

static bool verify_parallel(const DunOp *op) {
  const DunBlock *body = dun_body(op, 0);
  DunAttr steps = dun_property(op, DUN_AFFINE_PARALLEL_STEPS);
  if (steps->count != dun_argument_count(body))
    return dun_op_error(op, "needs %zu steps, one for each counter", dun_argument_count(body));
  for (size_t i = 0; i < steps->count; i++) {
    if (dun_int_value(dun_child(steps, i)) < 1)
      return dun_op_error(op, "needs positive steps");
    if (!dun_is_index(dun_type_of(dun_argument(body, i))))
      return dun_op_error(op, "needs counters of type index");
  }
  size_t inputs = dun_input_count(dun_property(op, DUN_AFFINE_PARALLEL_LOWER)) +
                  dun_input_count(dun_property(op, DUN_AFFINE_PARALLEL_UPPER));
  if (inputs != dun_operand_count(op))
    return dun_op_error(op, "has %zu operands, but its maps take %zu", dun_operand_count(op),
                        inputs);
  return verify_bound(op, 0, steps->count) && verify_bound(op, 1, steps->count) &&
         verify_reductions(op);
}

// ---- Running ----

static bool run_bound(DunRun *run, const DunOp *op, size_t which, DunMapUse use, DunRange *ranges) {
  const int64_t *results = dun_run_map(run, use.map, use.first);
  DunAttr steps = dun_property(op, DUN_AFFINE_PARALLEL_STEPS);
  for (size_t i = 0; results && i < steps->count; i++) {
    size_t size = dun_affine_group_size(dun_property(op, bounds[which].map + 1), i);
    *(which ? &ranges[i].upper : &ranges[i].lower) = dun_extreme_of(results, size, which == 0);
    ranges[i].step = dun_int_value(dun_child(steps, i));
    results += size;
  }
  return results != NULL;
}

static bool start_parallel(DunRun *run, const DunOp *op, DunRange *ranges) {
  for (size_t i = 0; i < dun_result_count(op); i++) {
    DunType type = dun_result_type(op, i);
    DunCombiner combiner = dun_affine_reduction(op, i);
    if (combiner == DUN_COMBINE_ASSIGN)
      dun_set_flaw(type, dun_output(run, i), dun_poison(run));
    else if (!dun_set_constant(run, type, dun_output(run, i),
                               dun_combiner_identity(combiner, type)))
      return false;
  }
  DunMapUse maps[DUN_MAX_AFFINE_MAPS];
  dun_affine_maps_of(op, maps);
  return run_bound(run, op, 0, maps[0], ranges) && run_bound(run, op, 1, maps[1], ranges);
}

bool dun_run_affine_reductions(DunRun *run, const DunOp *yield) {
  const DunOp *op = dun_parent(yield);
  for (size_t i = 0; i < dun_result_count(op); i++) {
    DunType type = dun_result_type(op, i);
    DunWord *total = dun_cell(run, dun_result(op, i));
    const DunOpDef *combiner = dun_combiner_op(dun_affine_reduction(op, i));
    const DunArithmetic *arithmetic =
        combiner ? dun_find_methods(combiner->interfaces, &dun_arithmetic_interface) : NULL;
    if (!arithmetic)
      dun_copy_cell(type, total, dun_input(run, i));
    else if (!dun_combine(run, arithmetic->compute, type, total, total, dun_input(run, i)))
      return false;
  }
  return true;
}

// ---- Folding ----

static DunFold fold_parallel(DunOp *op, const DunAttr *constants, DunFolded *results,
                             bool may_change) {
  DunMapUse maps[DUN_MAX_AFFINE_MAPS];
  dun_affine_maps_of(op, maps);
  DunFold folded = DUN_NOT_FOLDED;
  for (size_t which = 2; may_change && which-- > 0;) {
    DunMapUse use = maps[which];
    DunApplied bound = dun_applied(op, use);
    dun_compose_inputs(&bound);
    if (dun_applied_differs(&bound, op, use)) {
      dun_op_splice_operands(op, dun_span(use.first, dun_input_count(use.map)),
                             DUN_VALUES_OF(bound.inputs));
      dun_op_set_property(op, bounds[which].map, bound.map);
      folded = DUN_FOLDED_IN_PLACE;
    }
    dun_free(bound.inputs.items);
  }
  return folded;
}

const DunOpDef dun_affine_parallel = {
    .name = "affine.parallel",
    .summary = "Runs its body for each point between affine bounds, in any order or at once",
    .operands = DUN_GROUPS({"mapOperands", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES(
        {"reductions", &reductions_property}, {"lowerBoundsMap", &dun_affine_map_property},
        {"lowerBoundsGroups", &groups_property}, {"upperBoundsMap", &dun_affine_map_property},
        {"upperBoundsGroups", &groups_property}, {"steps", &steps_property}),
    .regions =
        DUN_REGIONS({"region", DUN_CONCURRENT, DUN_ONE_BLOCK, .terminator = &dun_affine_yield}),
    .traits = DUN_REGION_EFFECTS | DUN_ALLOCATION_SCOPE,
    .effects = DUN_MAY_TRAP,
    .refine_effects = dun_refine_map_effects,
    .parse = parse_parallel,
    .print = print_parallel,
    .verify = verify_parallel,
    .fold = fold_parallel,
    .interfaces = DUN_IMPLEMENTS(
        DUN_AFFINE_RULES, {&dun_flow_interface, &(const DunFlow){dun_concurrent_edges}},
        {&dun_loop_interface, &(const DunLoop){NULL}},
        {&dun_meaning_interface, &(const DunMeaning){.ranges = start_parallel}}),
};
