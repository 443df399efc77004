// scf.forall and scf.forall.in_parallel.
#include "dialects/scf/shared.h"
#include "dunlin/analysis/verifier.h"
#include "dunlin/text/index_list.h"

enum {
  LOWER = DUN_SCF_FORALL_LOWER,
  UPPER = DUN_SCF_FORALL_UPPER,
  STEP = DUN_SCF_FORALL_STEP,
  OUTPUTS = DUN_SCF_FORALL_OUTPUTS,
};

static size_t rank_of(const DunOp *op) { return dun_i64_array(dun_property(op, LOWER)).count; }

// One entry of a list of bounds.
static DunFolded bound(const DunOp *op, size_t list, size_t dimension) {
  const int64_t *numbers = dun_i64_array(dun_property(op, list)).items;
  if (numbers[dimension] != DUN_DYNAMIC)
    return (DunFolded){NULL, dun_index_attr(dun_op_context(op), numbers[dimension])};
  size_t operand = dun_operand_group(op, list).first;
  for (size_t i = 0; i < dimension; i++)
    operand += numbers[i] == DUN_DYNAMIC;
  return (DunFolded){dun_operand(op, operand)};
}

// ---- Syntax ----

static const char *const keywords[] = {"=", "to", "step"};

static void give_uniform(DunParser *parser, size_t list, size_t rank, int64_t value) {
  int64_t *numbers = dun_allocate_zeroed(rank + 1, sizeof *numbers);
  for (size_t i = 0; i < rank; i++)
    numbers[i] = value;
  dun_give_property(parser, list,
                    dun_i64_array_attr(dun_parser_context(parser), dun_ints(numbers, rank)));
  dun_free(numbers);
}

// (%i, ...) (in (...) | = (...) to (...) step (...)) (shared_outs(...) -> (types))?
static bool parse_header(DunParser *parser, DunArgumentNames *arguments) {
  if (!dun_parse_counters(parser, arguments))
    return false;
  if (dun_accept(parser, "in")) {
    give_uniform(parser, LOWER, arguments->count, 0);
    give_uniform(parser, STEP, arguments->count, 1);
    if (!dun_parse_index_list(parser, "(", ")", UPPER, UPPER))
      return false;
  } else {
    for (size_t list = LOWER; list <= STEP; list++)
      if (!dun_expect(parser, keywords[list]) ||
          !dun_parse_index_list(parser, "(", ")", list, list))
        return false;
  }
  return !dun_accept(parser, "shared_outs") || dun_parse_carried(parser, OUTPUTS, arguments);
}

static bool parse_forall(DunParser *parser) {
  return dun_parse_loop(parser, parse_header) && dun_parse_attrs(parser);
}

static bool is_uniform(const DunOp *op, size_t list, int64_t wanted) {
  for (size_t i = 0; i < rank_of(op); i++) {
    int64_t number = dun_i64_array(dun_property(op, list)).items[i];
    if (number == DUN_DYNAMIC)
      dun_constant_int(bound(op, list, i).value, &number);
    if (number != wanted)
      return false;
  }
  return true;
}

static void print_forall(DunPrinter *printer, const DunOp *op) {
  dun_print_counters(printer, op, rank_of(op));
  bool normalized = is_uniform(op, LOWER, 0) && is_uniform(op, STEP, 1);
  for (size_t list = LOWER; list <= STEP; list++) {
    if (normalized && list != UPPER)
      continue;
    dun_print(printer, " ");
    dun_print(printer, normalized ? "in" : keywords[list]);
    dun_print(printer, " ");
    dun_print_index_list(printer, op, "(", ")", list, list);
  }
  dun_print_assignments(printer, " shared_outs", op, OUTPUTS);
  dun_print_results(printer, op);
  dun_print(printer, " ");
  dun_print_region(printer, dun_region(op, 0),
                   DUN_HIDE_ARGUMENTS | (dun_result_count(op) ? 0 : DUN_HIDE_TERMINATORS));
  dun_print_attrs(printer, op, ~DUN_BIT(DUN_SCF_FORALL_MAPPING));
}

// ---- Verifying ----

// Its attributes belong to other dialects. There is one for each dimension, and perhaps a mask.
static bool verify_mapping(const DunOp *op) {
  DunAttr mapping = dun_property(op, DUN_SCF_FORALL_MAPPING);
  DunTerms units = mapping ? dun_children(mapping) : DUN_NO_TERMS;
  size_t masks = 0;
  for (size_t i = 0; i < units.count; i++) {
    if (dun_has_kind(units.items[i], DUN_ATTR_OPAQUE))
      masks += dun_text_starts_with(dun_string_value(units.items[i]), "mask");
    else if (!dun_has_kind(units.items[i], DUN_ATTR_DIALECT))
      return dun_op_error(op, "must map to units of a device, not to %s",
                          dun_spell(units.items[i]));
  }
  return units.count == 0 || units.count == rank_of(op) + (masks != 0) ||
         dun_op_error(op, "maps %zu dimensions, but has %zu", units.count - masks, rank_of(op));
}

static bool verify_forall(const DunOp *op) {
  size_t rank = rank_of(op);
  for (size_t list = LOWER; list <= STEP; list++) {
    if (dun_i64_array(dun_property(op, list)).count != rank)
      return dun_op_error(op, "needs as many upper bounds and steps as lower bounds");
    if (!dun_verify_index_list(op, list, list))
      return false;
  }
  DunSpan outputs = dun_operand_group(op, OUTPUTS);
  if (!dun_scf_verify_counters(op, dun_index_type(dun_op_context(op)), rank, outputs.count))
    return false;
  DunTermVector types = {0};
  dun_collect_types(&types, dun_values(dun_arguments(dun_body(op, 0)).items + rank, outputs.count));
  bool valid = dun_verify_operand_types(op, outputs, DUN_TERMS_OF(types), "its body") &&
               dun_verify_result_types(op, DUN_TERMS_OF(types), "its body");
  dun_free(types.items);
  return valid && verify_mapping(op);
}

// The ops that combine results belong to dialects of tensors.
static bool verify_in_parallel(const DunOp *op) {
  DUN_EACH_OP (inner, dun_body(op, 0))
    if (!dun_has_trait(inner, DUN_UNREGISTERED))
      return dun_op_error(op, "may hold only ops that update a shared output, not '%s'",
                          dun_op_name(inner));
  return true;
}

// ---- Meaning ----

static bool forall_ranges(DunRun *run, const DunOp *op, DunRange *ranges) {
  if (dun_result_count(op))
    return dun_fault(run, "has shared outputs, which only ops on tensors can update");
  size_t operand = 0;
  for (size_t list = LOWER; list <= STEP; list++)
    for (size_t i = 0; i < rank_of(op); i++) {
      int64_t *places[] = {&ranges[i].lower, &ranges[i].upper, &ranges[i].step};
      int64_t number = dun_i64_array(dun_property(op, list)).items[i];
      *places[list] = number == DUN_DYNAMIC ? dun_input_int(run, operand++) : number;
    }
  return true;
}

static bool run_in_parallel(DunRun *run, const DunOp *op) {
  return !dun_first_op(dun_body(op, 0)) || dun_fault(run, "holds ops on tensors, which cannot run");
}

// ---- Patterns ----

static bool count_dimension(const DunOp *op, size_t dimension, uint64_t *count) {
  DunBounds bounds = {NULL, bound(op, LOWER, dimension), bound(op, UPPER, dimension),
                      bound(op, STEP, dimension)};
  return dun_scf_trip_count(&bounds, count);
}

static bool forall_trip_count(const DunOp *op, uint64_t *count) {
  return dun_scf_count_dimensions(op, rank_of(op), count_dimension, count);
}

static void set_list(DunRewriter *rewriter, DunOp *op, size_t list, const DunIndexVector *entries) {
  DunValueVector values = {0};
  DunAttr numbers =
      dun_split_index_list(rewriter->context, entries->items, entries->count, &values);
  dun_set_property(rewriter, op, list, numbers);
  dun_set_group(rewriter, op, list, DUN_VALUES_OF(values));
  dun_free(values.items);
}

static bool fold_bounds(DunRewriter *rewriter, DunOp *op) {
  DunIndexVector entries = {0};
  bool changed = false;
  for (size_t list = LOWER; list <= STEP; list++) {
    entries.count = 0;
    dun_collect_index_list(&entries, op, list, list);
    if (dun_fold_index_list(entries.items, entries.count, DUN_DYNAMIC + 1)) {
      set_list(rewriter, op, list, &entries);
      changed = true;
    }
  }
  dun_free(entries.items);
  return changed;
}

static bool is_updated(const DunOp *op, const DunValue *output) {
  DUN_EACH_USE (use, output)
    if (dun_parent(dun_user(use)) == dun_scf_terminator(op, 0))
      return true;
  return false;
}

static bool drop_unchanged_outputs(DunRewriter *rewriter, DunOp *op) {
  size_t rank = rank_of(op), count = dun_result_count(op);
  if (count == 0)
    return false;
  bool *erased = dun_allocate_zeroed(rank + count, sizeof *erased);
  DunValueVector kept = {0};
  for (size_t i = 0; i < count; i++) {
    DunValue *output = dun_operand(op, dun_operand_group(op, OUTPUTS).first + i);
    DunValue *argument = dun_argument(dun_body(op, 0), rank + i);
    erased[rank + i] = !is_updated(op, argument) && dun_definer(output) != op;
    if (erased[rank + i]) {
      dun_replace_uses(rewriter, argument, output);
      dun_replace_uses(rewriter, dun_result(op, i), output);
    } else {
      DUN_PUSH(&kept, output);
    }
  }
  if (kept.count != count) {
    dun_block_erase_arguments(dun_body(op, 0), erased);
    dun_set_group(rewriter, op, OUTPUTS, DUN_VALUES_OF(kept));
    dun_change_results(rewriter, op, erased + rank, DUN_NO_TERMS);
  }
  dun_free(kept.items);
  dun_free(erased);
  return kept.count != count;
}

static bool is_mapped(const DunOp *op) {
  DunAttr mapping = dun_property(op, DUN_SCF_FORALL_MAPPING);
  return mapping && dun_children(mapping).count;
}

static bool never_runs(DunRewriter *rewriter, DunOp *op) {
  uint64_t count = 0;
  return !is_mapped(op) && forall_trip_count(op, &count) && count == 0 &&
         dun_scf_replace_by_operands(rewriter, op, op, dun_operand_group(op, OUTPUTS));
}

static bool replace_single_counters(DunRewriter *rewriter, DunOp *op) {
  bool changed = false;
  for (size_t i = 0; i < rank_of(op); i++) {
    DunValue *counter = dun_argument(dun_body(op, 0), i);
    uint64_t count = 0;
    if (!dun_is_used(counter) || !count_dimension(op, i, &count) || count != 1)
      continue;
    DunFolded lower = bound(op, LOWER, i);
    dun_replace_uses(rewriter, counter,
                     lower.value ? lower.value
                                 : dun_build_arith_constant(rewriter, lower.constant));
    changed = true;
  }
  return changed;
}

static bool drop_single_dimensions(DunRewriter *rewriter, DunOp *op) {
  bool *single = is_mapped(op) ? NULL : dun_scf_single_dimensions(op, rank_of(op), count_dimension);
  if (!single)
    return false;
  replace_single_counters(rewriter, op);
  dun_block_erase_arguments(dun_body(op, 0), single);
  DunIndexVector entries = {0};
  for (size_t list = LOWER; list <= STEP; list++) {
    entries.count = 0;
    dun_collect_index_list(&entries, op, list, list);
    size_t kept = 0;
    for (size_t i = 0; i < entries.count; i++)
      if (!single[i])
        entries.items[kept++] = entries.items[i];
    entries.count = kept;
    set_list(rewriter, op, list, &entries);
  }
  dun_free(entries.items);
  dun_free(single);
  return true;
}

static bool inline_body(DunRewriter *rewriter, DunOp *op) {
  DunOp *last = dun_scf_terminator(op, 0);
  if (dun_argument_count(dun_body(op, 0)) || dun_first_op(dun_body(last, 0)))
    return false;
  dun_erase(rewriter, last);
  dun_inline_block(rewriter, dun_body(op, 0), DUN_NO_VALUES, dun_op_block(op), op);
  dun_erase(rewriter, op);
  return true;
}

static bool is_ranked_tensor(DunAttr type) { return dun_has_kind(type, DUN_TYPE_TENSOR); }
static const DunConstraint ranked_tensor = {"a ranked tensor", is_ranked_tensor};
static const DunFlow forall_flow = {.edges = dun_concurrent_edges};
static const DunLoop forall_loop = {.trip_count = forall_trip_count};

const DunOpDef dun_scf_forall = {
    .name = "scf.forall",
    .summary =
        "Runs its body for each point of a grid, in any order, with shared tensors to update",
    .operands = DUN_GROUPS({"dynamicLowerBound", &dun_index, DUN_VARIADIC},
                           {"dynamicUpperBound", &dun_index, DUN_VARIADIC},
                           {"dynamicStep", &dun_index, DUN_VARIADIC},
                           {"outputs", &ranked_tensor, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"staticLowerBound", &dun_i64_array_property},
                                 {"staticUpperBound", &dun_i64_array_property},
                                 {"staticStep", &dun_i64_array_property},
                                 {"mapping", &dun_array_property, DUN_OPTIONAL}),
    .regions = DUN_REGIONS(
        {"region", DUN_CONCURRENT, DUN_ONE_BLOCK, .terminator = &dun_scf_forall_in_parallel}),
    .traits = DUN_REGION_EFFECTS | DUN_ALLOCATION_SCOPE,
    .effects = DUN_MAY_TRAP,
    .parse = parse_forall,
    .print = print_forall,
    .verify = verify_forall,
    .patterns = DUN_PATTERNS(
        {"scf-forall-constant-bounds", "Makes constant bounds static", fold_bounds},
        {"scf-forall-unchanged-outputs", "Drops outputs that nothing updates",
         drop_unchanged_outputs},
        {"scf-forall-never-runs", "Replaces a loop that never runs by its outputs", never_runs},
        {"scf-forall-single-dimensions", "Drops dimensions that have one point and no mapping",
         drop_single_dimensions},
        {"scf-forall-inline", "Inlines a loop with no dimensions and no outputs", inline_body},
        {"scf-forall-single-counters", "Replaces a counter that has one value",
         replace_single_counters}),
    .interfaces =
        DUN_IMPLEMENTS({&dun_flow_interface, &forall_flow}, {&dun_loop_interface, &forall_loop},
                       {&dun_meaning_interface, &(const DunMeaning){.ranges = forall_ranges}}),
};

const DunOpDef dun_scf_forall_in_parallel = {
    .name = "scf.forall.in_parallel",
    .summary = "Ends a run of an `scf.forall`, and holds its updates to the shared outputs",
    .regions =
        DUN_REGIONS({"region", DUN_CONCURRENT, DUN_ONE_BLOCK, DUN_GRAPH, .no_terminator = true}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_scf_forall),
    .syntax = " $region$attrs",
    .verify = verify_in_parallel,
    .interfaces =
        DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_in_parallel}}),
};
