// scf.parallel, with scf.reduce and scf.reduce.return.
#include "dialects/scf/shared.h"
#include "dunlin/analysis/verifier.h"
#include "dunlin/rewrite/mend.h"

enum {
  LOWER = DUN_SCF_PARALLEL_LOWER,
  UPPER = DUN_SCF_PARALLEL_UPPER,
  STEP = DUN_SCF_PARALLEL_STEP,
  INITS = DUN_SCF_PARALLEL_INITS,
};

static size_t rank_of(const DunOp *op) { return dun_operand_group(op, STEP).count; }

static DunValue *bound(const DunOp *op, size_t group, size_t dimension) {
  return dun_operand(op, dun_operand_group(op, group).first + dimension);
}

DunOp *dun_build_scf_parallel(DunRewriter *rewriter, DunValues lower, DunValues upper,
                              DunValues step, DunValues inits) {
  DunTermVector types = {0};
  dun_collect_types(&types, inits);
  DunOp *op = DUN_BUILD(rewriter, &dun_scf_parallel, .types = DUN_TERMS_OF(types),
                        .segments = (const int32_t[]){0, 0, 0, 0});
  const DunValues groups[] = {lower, upper, step, inits};
  for (size_t group = LOWER; group <= INITS; group++)
    dun_set_group(rewriter, op, group, groups[group]);
  dun_scf_build_body(rewriter, op, 0, dun_index_type(rewriter->context), step.count, DUN_NO_VALUES);
  dun_free(types.items);
  return op;
}

DunOp *dun_build_scf_reduce(DunRewriter *rewriter, DunValues values) {
  DunOp *op =
      DUN_BUILD(rewriter, &dun_scf_reduce, .operands = values, .region_count = values.count);
  for (size_t i = 0; i < values.count; i++)
    dun_scf_build_body(rewriter, op, i, dun_type_of(values.items[i]), 2, DUN_NO_VALUES);
  return op;
}

// ---- Syntax ----

static const char *const keywords[] = {"=", "to", "step", "init"};

static bool parse_group(DunParser *parser, size_t group) {
  return dun_expect(parser, "(") && dun_parse_operands(parser, group) && dun_expect(parser, ")");
}

// (%i, ...) = (...) to (...) step (...) (init (...))? (-> types)?
static bool parse_header(DunParser *parser, DunArgumentNames *arguments) {
  if (!dun_parse_counters(parser, arguments))
    return false;
  for (size_t group = LOWER; group <= STEP; group++)
    if (!dun_expect(parser, keywords[group]) || !parse_group(parser, group))
      return false;
  DunTermVector types = {0};
  bool parsed = (!dun_accept(parser, keywords[INITS]) || parse_group(parser, INITS)) &&
                dun_parse_results(parser, &types);
  for (size_t i = 0; parsed && i < types.count; i++)
    dun_add_operand_type(parser, INITS, types.items[i]);
  dun_free(types.items);
  return parsed;
}

static bool parse_parallel(DunParser *parser) {
  return dun_parse_loop(parser, parse_header) && dun_parse_attrs(parser);
}

static void print_parallel(DunPrinter *printer, const DunOp *op) {
  dun_print_counters(printer, op, rank_of(op));
  for (size_t group = LOWER; group <= INITS && dun_operand_group(op, group).count; group++) {
    dun_print(printer, " ");
    dun_print(printer, keywords[group]);
    dun_print(printer, " (");
    dun_print_operands(printer, op, dun_operand_group(op, group));
    dun_print(printer, ")");
  }
  dun_print_arrow_types(printer, op);
  dun_print(printer, " ");
  dun_print_region(printer, dun_region(op, 0), DUN_HIDE_ARGUMENTS);
  dun_print_attrs(printer, op, UINT32_MAX);
}

// ---- Verifying ----

// The first dimension whose step is a constant below 1; the rank if there is none.
static size_t first_bad_step(const DunOp *op) {
  size_t i = 0;
  for (int64_t step = 0; i < rank_of(op); i++)
    if (dun_constant_int(bound(op, STEP, i), &step) && step < 1)
      break;
  return i;
}

static bool has_bad_step(const DunOp *op) { return first_bad_step(op) < rank_of(op); }

static bool verify_parallel(const DunOp *op) {
  size_t rank = rank_of(op);
  if (rank == 0)
    return dun_op_error(op, "needs at least one dimension");
  // Upstream accepts spare bounds, which mean nothing.
  if (dun_operand_group(op, LOWER).count < rank || dun_operand_group(op, UPPER).count < rank)
    return dun_op_error(op, "needs a lower and an upper bound for each step");
  if (has_bad_step(op))
    return dun_op_error(op, "needs positive steps, but step #%zu is below 1", first_bad_step(op));
  DunTermVector types = {0};
  dun_collect_result_types(&types, op);
  bool valid = dun_verify_operand_types(op, dun_operand_group(op, INITS), DUN_TERMS_OF(types),
                                        "its list of results");
  dun_free(types.items);
  return valid && dun_scf_verify_counters(op, dun_index_type(dun_op_context(op)), rank, 0);
}

static bool verify_reduce(const DunOp *op) {
  if (dun_region_count(op) != dun_operand_count(op))
    return dun_op_error(op, "needs a region for each of its %zu operands, but has %zu",
                        dun_operand_count(op), dun_region_count(op));
  for (size_t i = 0; i < dun_region_count(op); i++) {
    const DunBlock *body = dun_body(op, i);
    DunType type = dun_operand_type(op, i);
    if (dun_argument_count(body) != 2 || dun_type_of(dun_argument(body, 0)) != type ||
        dun_type_of(dun_argument(body, 1)) != type)
      return dun_op_error(op, "needs region #%zu to take two values of %s", i, dun_spell(type));
    if (!dun_is(dun_last_op(body), &dun_scf_reduce_return))
      return dun_op_error(op, "needs region #%zu to end with 'scf.reduce.return'", i);
  }
  DunTermVector types = {0};
  dun_collect_result_types(&types, dun_parent(op));
  bool valid = dun_verify_operand_types(op, dun_all_operands(op), DUN_TERMS_OF(types), "the loop");
  dun_free(types.items);
  return valid;
}

static bool verify_reduce_return(const DunOp *op) {
  DunType type = dun_type_of(dun_argument(dun_op_block(op), 0));
  return dun_verify_operand_types(op, dun_all_operands(op), DUN_TERMS(type), "the reduction");
}

// ---- Control ----

static bool count_dimension(const DunOp *op, size_t dimension, uint64_t *count) {
  DunBounds bounds = {NULL,
                      {bound(op, LOWER, dimension)},
                      {bound(op, UPPER, dimension)},
                      {bound(op, STEP, dimension)}};
  return dun_scf_trip_count(&bounds, count);
}

static bool parallel_trip_count(const DunOp *op, uint64_t *count) {
  return dun_scf_count_dimensions(op, rank_of(op), count_dimension, count);
}

// ---- Meaning ----

// As in a nest of loops, the bounds inside an empty range are not looked at.
static bool parallel_ranges(DunRun *run, const DunOp *op, DunRange *ranges) {
  size_t uppers = dun_operand_group(op, UPPER).first, steps = dun_operand_group(op, STEP).first;
  size_t inits = dun_operand_group(op, INITS).first;
  for (size_t i = 0; steps + i < inits; i++) {
    if (i > 0 && ranges[i - 1].lower >= ranges[i - 1].upper)
      ranges[i] = ranges[i - 1];
    else if (dun_demand(run, i) && dun_demand(run, uppers + i) && dun_demand(run, steps + i))
      ranges[i] = (DunRange){dun_input_int(run, i), dun_input_int(run, uppers + i),
                             dun_input_int(run, steps + i)};
    else
      return false;
  }

  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_copy_cell(dun_result_type(op, i), dun_output(run, i), dun_input(run, inits + i));
  return true;
}

// The loop's results hold the totals so far. Each stage stores one and starts on the next.
static bool run_reduce(DunRun *run, const DunOp *op) {
  const DunOp *loop = dun_parent(op);
  size_t next = run->stage;
  if (next > 0)
    dun_copy_cell(dun_operand_type(op, next - 1), dun_cell(run, dun_result(loop, next - 1)),
                  dun_yielded(run, 0));
  if (next == dun_operand_count(op))
    return true;
  DunType type = dun_operand_type(op, next);
  const DunBlock *body = dun_body(op, next);
  dun_copy_cell(type, dun_cell(run, dun_argument(body, 0)), dun_cell(run, dun_result(loop, next)));
  dun_copy_cell(type, dun_cell(run, dun_argument(body, 1)), dun_input(run, next));
  return dun_enter(run, next);
}

// ---- Patterns ----

void dun_scf_inline_reductions(DunRewriter *rewriter, DunOp *reduce, DunValue **totals) {
  for (size_t i = 0; i < dun_region_count(reduce); i++) {
    DunOp *last = dun_scf_terminator(reduce, i);
    dun_inline_block(rewriter, dun_body(reduce, i), DUN_VALUES(totals[i], dun_operand(reduce, i)),
                     dun_op_block(reduce), reduce);
    totals[i] = dun_operand(last, 0);
    dun_erase(rewriter, last);
  }
  dun_erase(rewriter, reduce);
}

static void skip(DunRewriter *rewriter, DunOp *op) {
  dun_scf_replace_by_operands(rewriter, op, op, dun_operand_group(op, INITS));
}

// With a step below 1, a loop either has no points or is undefined.
static bool never_runs(DunRewriter *rewriter, DunOp *op) {
  uint64_t count = 0;
  bool never = has_bad_step(op) || (parallel_trip_count(op, &count) && count == 0);
  if (never)
    skip(rewriter, op);
  return never;
}

// For a loop with no dimensions left.
static void inline_body(DunRewriter *rewriter, DunOp *op) {
  DunValueVector totals = {0};
  dun_collect_operands(&totals, op, dun_operand_group(op, INITS));
  dun_scf_inline_reductions(rewriter, dun_scf_terminator(op, 0), totals.items);
  dun_inline_block(rewriter, dun_body(op, 0), DUN_NO_VALUES, dun_op_block(op), op);
  dun_replace_op(rewriter, op, DUN_VALUES_OF(totals));
  dun_free(totals.items);
}

// It may do so in a graph region, and then has no value to be replaced by.
static bool uses_own_results(const DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    DUN_EACH_USE (use, dun_result(op, i))
      if (dun_encloses(op, dun_user(use)))
        return true;
  return false;
}

static bool drop_single_dimensions(DunRewriter *rewriter, DunOp *op) {
  size_t rank = rank_of(op);
  bool *single = dun_scf_single_dimensions(op, rank, count_dimension);
  if (!single || uses_own_results(op)) {
    dun_free(single);
    return false;
  }
  for (size_t i = 0; i < rank; i++)
    if (single[i])
      dun_replace_uses(rewriter, dun_argument(dun_body(op, 0), i), bound(op, LOWER, i));
  dun_block_erase_arguments(dun_body(op, 0), single);
  DunValueVector kept = {0};
  for (size_t group = LOWER; group <= STEP; group++) {
    kept.count = 0;
    for (size_t i = 0; i < rank; i++)
      if (!single[i])
        DUN_PUSH(&kept, bound(op, group, i));
    dun_set_group(rewriter, op, group, DUN_VALUES_OF(kept));
  }
  if (kept.count == 0)
    inline_body(rewriter, op);
  dun_free(kept.items);
  dun_free(single);
  return true;
}

static bool merge_nested(DunRewriter *rewriter, DunOp *op) {
  DunBlock *body = dun_body(op, 0);
  DunOp *inner = dun_first_op(body);
  if (!dun_is(inner, &dun_scf_parallel) || dun_next_op(inner) != dun_last_op(body) ||
      dun_result_count(op) || dun_result_count(inner))
    return false;
  for (size_t i = 0; i < dun_operand_count(inner); i++)
    if (dun_value_block(dun_operand(inner, i)) == body)
      return false;
  DunValueVector values = {0};
  for (size_t group = LOWER; group <= STEP; group++) {
    dun_collect_operands(&values, op, dun_span(dun_operand_group(op, group).first, rank_of(op)));
    dun_collect_operands(&values, inner, dun_operand_group(inner, group));
    dun_set_group(rewriter, op, group, DUN_VALUES_OF(values));
    values.count = 0;
  }
  for (size_t i = 0; i < rank_of(inner); i++)
    DUN_PUSH(&values,
             dun_block_add_argument(body, dun_index_type(rewriter->context), dun_op_loc(op)));
  dun_erase(rewriter, dun_last_op(body));
  dun_inline_block(rewriter, dun_body(inner, 0), DUN_VALUES_OF(values), body, NULL);
  dun_erase(rewriter, inner);
  dun_free(values.items);
  return true;
}

static const DunFlow parallel_flow = {.edges = dun_concurrent_edges};
static const DunMeaning parallel_meaning = {.ranges = parallel_ranges, .sees_flaws = true};
static const DunMeaning reduce_meaning = {.run = run_reduce, .sees_flaws = true};
static const DunLoop parallel_loop = {.trip_count = parallel_trip_count};

const DunOpDef dun_scf_parallel = {
    .name = "scf.parallel",
    .summary = "Runs its body for each point of a grid, in any order, and reduces what they give",
    .operands = DUN_GROUPS({"lowerBound", &dun_index, DUN_VARIADIC},
                           {"upperBound", &dun_index, DUN_VARIADIC},
                           {"step", &dun_index, DUN_VARIADIC}, {"initVals", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .regions =
        DUN_REGIONS({"region", DUN_CONCURRENT, DUN_ONE_BLOCK, .terminator = &dun_scf_reduce}),
    .traits = DUN_REGION_EFFECTS | DUN_ALLOCATION_SCOPE,
    .effects = DUN_MAY_TRAP,
    .parse = parse_parallel,
    .print = print_parallel,
    .verify = verify_parallel,
    .patterns = DUN_PATTERNS({"scf-parallel-never-runs",
                              "Replaces a loop that never runs by its first values", never_runs},
                             {"scf-parallel-single-dimensions",
                              "Drops dimensions that have one point", drop_single_dimensions},
                             {"scf-parallel-merge-nested",
                              "Joins a loop with the one loop that it holds", merge_nested}),
    .interfaces =
        DUN_IMPLEMENTS({&dun_flow_interface, &parallel_flow}, {&dun_loop_interface, &parallel_loop},
                       {&dun_meaning_interface, &parallel_meaning},
                       {&dun_mend_interface, &(const DunMend){has_bad_step, skip}}),
};

const DunOpDef dun_scf_reduce = {
    .name = "scf.reduce",
    .summary = "Ends a run of an `scf.parallel`, with values and the regions that combine them",
    .operands = DUN_GROUPS({"values", NULL, DUN_VARIADIC}),
    .regions = DUN_REGIONS({"reductions", DUN_IMMEDIATE, DUN_ONE_BLOCK, .arity = DUN_VARIADIC}),
    .traits = DUN_REGION_EFFECTS | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_scf_parallel),
    .syntax = "{($values : $type(values))} $reductions$attrs",
    .verify = verify_reduce,
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &reduce_meaning}),
};

const DunOpDef dun_scf_reduce_return = {
    .name = "scf.reduce.return",
    .summary = "Gives the combination of a reduction's two values",
    .operands = DUN_GROUPS({"result"}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_scf_reduce),
    .syntax = " $result$attrs : $type(result)",
    .verify = verify_reduce_return,
};
