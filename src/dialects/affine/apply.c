// affine.apply, affine.min and affine.max: one result of a map, or the extreme of several.
#include "dialects/affine/shared.h"

#include <stdlib.h>

DunValue *dun_build_affine(DunRewriter *rewriter, const DunOpDef *def, DunAttr map,
                           DunValues inputs) {
  return DUN_BUILD_VALUE(rewriter, def, .operands = inputs, .properties = DUN_TERMS(map));
}

static DunMapUse map_of(const DunOp *op) {
  return (DunMapUse){dun_property(op, DUN_AFFINE_MAP), 0};
}

static bool parse_map(DunParser *parser) {
  DunLoc loc = dun_parser_loc(parser);
  DunAttr map = dun_parse_attr(parser, NULL);
  if (!dun_has_kind(map, DUN_ATTR_AFFINE_MAP))
    return map && dun_error(map->context, loc, "expected an affine map, not %s", dun_spell(map));
  dun_give_property(parser, DUN_AFFINE_MAP, map);
  return dun_parse_map_inputs(parser, map, 0, dun_parsed_info(parser)->def == &dun_affine_apply);
}

static void print_map(DunPrinter *printer, const DunOp *op) {
  dun_print_map_and_inputs(printer, op, map_of(op));
}

static bool verify_map(const DunOp *op) {
  DunAttr map = map_of(op).map;
  if (map->count == 0)
    return dun_op_error(op, "needs a map with a result");
  if (map->count > 1 && dun_is(op, &dun_affine_apply))
    return dun_op_error(op, "needs a map with one result, not %u", map->count);
  return dun_verify_input_count(op, map, dun_operand_count(op));
}

// A flawed input spoils the result, but a division still needs a sound divisor, as in arith.
static bool check_divisors(DunRun *run, DunAttr map, DunAttr term) {
  if (!(term->holds & DUN_HOLDS_RISKY_DIVISION))
    return true;
  for (size_t i = 0; i < term->count; i++)
    if (!check_divisors(run, map, dun_child(term, i)))
      return false;
  if (term->kind < DUN_AFFINE_MOD)
    return true;
  DunAffine zero = dun_affine_constant(map->context, 0);
  DunAttr trial =
      dun_affine_like(map, dun_dim_count(map), dun_symbol_count(map),
                      DUN_TERMS(dun_affine_binary(term->kind, zero, dun_affine_right(term))));
  bool *used = dun_scratch(run, dun_input_count(map), sizeof *used);
  dun_mark_used_inputs(trial, used);
  for (size_t i = 0; i < dun_input_count(map); i++)
    if (used[i] && !dun_demand(run, i))
      return false;
  return dun_run_map(run, trial, 0) != NULL;
}

static bool run_map(DunRun *run, const DunOp *op) {
  DunAttr map = map_of(op).map;
  for (size_t i = 0; i < dun_operand_count(op); i++)
    if (dun_flaw(dun_input(run, i))) {
      dun_set_flaw(dun_result_type(op, 0), dun_output(run, 0), dun_flaw(dun_input(run, i)));
      return check_divisors(run, map, map);
    }
  const int64_t *results = dun_run_map(run, map, 0);
  if (results)
    dun_set_output_int(run, 0, dun_extreme_of(results, map->count, dun_is(op, &dun_affine_max)));
  return results != NULL;
}
static const DunMeaning map_meaning = {.run = run_map, .sees_flaws = true};

#define MAP_OP                                                                                     \
  .results = DUN_GROUPS({"result", &dun_index}),                                                   \
  .properties = DUN_PROPERTIES({"map", &dun_affine_map_property}), .effects = DUN_MAY_TRAP,        \
  .refine_effects = dun_refine_map_effects, .syntax = " $custom(map)$attrs",                       \
  .custom = DUN_CUSTOM({"map", parse_map, print_map, "map"}), .verify = verify_map

// ---- affine.apply ----

static DunFold fold_apply(DunOp *op, const DunAttr *constants, DunFolded *results,
                          bool may_change) {
  DunAttr map = map_of(op).map;
  DunAffine expr = dun_child(map, 0);
  if (expr->kind >= DUN_AFFINE_DIM)
    return dun_fold_to_value(results, dun_operand(op, dun_input_position(map, expr)));
  return dun_fold_to_constant(results, dun_fold_result(map, 0, constants));
}

static bool has_dimension_as_symbol(const DunApplied *applied) {
  for (size_t i = dun_dim_count(applied->map); i < applied->inputs.count; i++)
    if (dun_evident_class(applied->inputs.items[i]) == DUN_DIMENSION_INDEX)
      return true;
  return false;
}

// Folding may turn a symbol's operand into a loop counter. Where a dimension multiplies or divides
// by it, no affine map can say so.
static bool expand_non_affine(DunRewriter *rewriter, DunOp *op) {
  if (dun_symbol_count(map_of(op).map) == 0)
    return false;
  DunApplied applied = dun_applied(op, map_of(op));
  dun_tidy_inputs(&applied);
  bool stuck = has_dimension_as_symbol(&applied);
  if (stuck) {
    DunValue *value = dun_expand_affine(rewriter, applied.map, 0, DUN_VALUES_OF(applied.inputs));
    dun_replace_op(rewriter, op, DUN_VALUES(value));
  }
  dun_free(applied.inputs.items);
  return stuck;
}

const DunOpDef dun_affine_apply = {
    .name = "affine.apply",
    .summary = "Computes an index with an affine map",
    .operands = DUN_GROUPS({"mapOperands", &dun_index, DUN_VARIADIC}),
    MAP_OP,
    .fold = fold_apply,
    .patterns = DUN_PATTERNS(
        {"affine-apply-simplify-map",
         "Composes the map with those of its inputs, and simplifies it", dun_simplify_op_map},
        {"affine-apply-expand-non-affine",
         "Turns a product or quotient of loop counters into arithmetic", expand_non_affine}),
    .interfaces = DUN_IMPLEMENTS(DUN_AFFINE_RULES, {&dun_meaning_interface, &map_meaning}),
};

// ---- affine.min and affine.max ----

typedef struct KnownInputs {
  DunAttr map;
  const DunAttr *constants;
  size_t next;
} KnownInputs;

static DunAffine fold_next_result(void *data, DunAffine result) {
  KnownInputs *known = data;
  DunAttr value = dun_fold_result(known->map, known->next++, known->constants);
  return dun_has_kind(value, DUN_ATTR_INTEGER)
             ? dun_affine_constant(result->context, dun_int_value(value))
             : result;
}

static DunFold fold_extreme(DunOp *op, const DunAttr *constants, DunFolded *results,
                            bool may_change) {
  DunAttr map = map_of(op).map;
  int64_t value;
  if (dun_fold_extreme(map, constants, dun_is(op, &dun_affine_max), &value))
    return dun_fold_to_constant(results, dun_index_attr(map->context, value));
  if (map->count == 1 && dun_symbol_count(map) == 1 && dun_child(map, 0)->kind == DUN_AFFINE_SYMBOL)
    return dun_fold_to_value(results, dun_operand(op, dun_dim_count(map)));
  DunAttr folded =
      may_change ? dun_affine_rewrite(map, fold_next_result, &(KnownInputs){map, constants}) : map;
  if (folded == map)
    return DUN_NOT_FOLDED;
  dun_op_set_property(op, DUN_AFFINE_MAP, folded);
  return DUN_FOLDED_IN_PLACE;
}

static bool single_result(DunRewriter *rewriter, DunOp *op) {
  if (map_of(op).map->count != 1)
    return false;
  DunApplied applied = dun_applied(op, map_of(op));
  if (has_dimension_as_symbol(&applied))
    dun_tidy_inputs(&applied);
  bool valid = !has_dimension_as_symbol(&applied);
  if (valid)
    dun_replace_op_map(rewriter, op, &dun_affine_apply, &applied);
  dun_free(applied.inputs.items);
  return valid;
}

static bool replace_map(DunRewriter *rewriter, DunOp *op, DunAttr map) {
  if (map == map_of(op).map)
    return false;
  DunApplied applied = dun_applied(op, (DunMapUse){map, 0});
  dun_replace_op_map(rewriter, op, dun_def(op), &applied);
  dun_free(applied.inputs.items);
  return true;
}

static bool drop_repeats(DunRewriter *rewriter, DunOp *op) {
  return replace_map(rewriter, op, dun_without_repeated_results(map_of(op).map));
}

// The op of the same kind whose value a result is. A large one is left alone, or else a chain of
// them would grow with the square of its length.
static const DunOp *nested_extreme(const DunOp *op, DunAffine result) {
  enum { MAX_MERGED_RESULTS = 32 };
  if (result->kind < DUN_AFFINE_DIM)
    return NULL;
  const DunValue *input = dun_operand(op, dun_input_position(map_of(op).map, result));
  const DunOp *inner = dun_defined_by(input, dun_def(op));
  return inner && inner != op && map_of(inner).map->count <= MAX_MERGED_RESULTS ? inner : NULL;
}

static void take_inputs(DunValueVector *dims, DunValueVector *symbols, const DunOp *op) {
  DunAttr map = map_of(op).map;
  dun_collect_operands(dims, op, dun_span(0, dun_dim_count(map)));
  dun_collect_operands(symbols, op, dun_span(dun_dim_count(map), dun_symbol_count(map)));
}

static bool merge_nested(DunRewriter *rewriter, DunOp *op) {
  DunAttr map = map_of(op).map;
  DunTermVector results = {0};
  for (size_t i = 0; i < map->count; i++)
    if (!nested_extreme(op, dun_child(map, i)))
      DUN_PUSH(&results, dun_child(map, i));
  bool any = results.count < map->count;
  DunValueVector dims = {0}, symbols = {0};
  take_inputs(&dims, &symbols, op);
  for (size_t i = 0; any && i < map->count; i++) {
    const DunOp *inner = nested_extreme(op, dun_child(map, i));
    if (!inner)
      continue;
    DunAttr added = dun_affine_shift(map_of(inner).map, DUN_AFFINE_DIM, 0, SIZE_MAX, dims.count);
    added = dun_affine_shift(added, DUN_AFFINE_SYMBOL, 0, SIZE_MAX, symbols.count);
    for (size_t j = 0; j < added->count; j++)
      DUN_PUSH(&results, dun_child(added, j));
    take_inputs(&dims, &symbols, inner);
  }
  if (any) {
    map = dun_affine_like(map, dims.count, symbols.count, DUN_TERMS_OF(results));
    for (size_t i = 0; i < symbols.count; i++)
      DUN_PUSH(&dims, symbols.items[i]);
    dun_replace_op_map(rewriter, op, dun_def(op), &(DunApplied){map, dims});
  }
  dun_free(results.items);
  dun_free(dims.items);
  dun_free(symbols.items);
  return any;
}

typedef struct FlatResult {
  DunLinear form;
  size_t index;
} FlatResult;

// By the coefficient of each dimension, then of each symbol, then by the constant.
static int by_coefficients(const void *left, const void *right) {
  const FlatResult *a = left, *b = right;
  for (size_t i = 0; i < a->form.terms.count || i < b->form.terms.count; i++) {
    const DunLinearTerm none = {NULL, 0, UINT64_MAX};
    DunLinearTerm x = i < a->form.terms.count ? a->form.terms.items[i] : none;
    DunLinearTerm y = i < b->form.terms.count ? b->form.terms.items[i] : none;
    int64_t p = x.rank <= y.rank ? x.coefficient : 0, q = y.rank <= x.rank ? y.coefficient : 0;
    if (p != q)
      return p < q ? -1 : 1;
  }
  if (a->form.constant != b->form.constant)
    return a->form.constant < b->form.constant ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

static bool sort_results(DunRewriter *rewriter, DunOp *op) {
  DunAttr map = map_of(op).map;
  FlatResult *flat = dun_allocate_zeroed(map->count, sizeof *flat);
  bool linear = true;
  for (size_t i = 0; linear && i < map->count; i++) {
    DunLinear *form = &flat[i].form;
    flat[i].index = i;
    linear = dun_affine_flatten(dun_child(map, i), form) &&
             (form->terms.count == 0 || DUN_LAST(&form->terms).term->kind >= DUN_AFFINE_DIM);
  }
  if (linear)
    qsort(flat, map->count, sizeof *flat, by_coefficients);
  DunTermVector results = {0};
  for (size_t i = 0; i < map->count; i++) {
    DUN_PUSH(&results, dun_child(map, linear ? flat[i].index : i));
    dun_free(flat[i].form.terms.items);
  }
  map = dun_affine_like(map, dun_dim_count(map), dun_symbol_count(map), DUN_TERMS_OF(results));
  dun_free(results.items);
  dun_free(flat);
  return replace_map(rewriter, op, map);
}

#define EXTREME_OP(which)                                                                          \
  .name = "affine." which, .operands = DUN_GROUPS({"operands", &dun_index, DUN_VARIADIC}), MAP_OP, \
  .fold = fold_extreme, .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &map_meaning}),      \
  .patterns = DUN_PATTERNS(                                                                        \
      {"affine-" which "-single-result", "Becomes affine.apply if its map has one result",         \
       single_result},                                                                             \
      {"affine-" which "-drop-repeats", "Drops results that are repeated", drop_repeats},          \
      {"affine-" which "-merge", "Takes in the results of an affine." which " that it uses",       \
       merge_nested},                                                                              \
      {"affine-" which "-simplify-map",                                                            \
       "Composes the map with those of its inputs, and simplifies it", dun_simplify_op_map},       \
      {"affine-" which "-sort-results", "Orders linear results by their coefficients",             \
       sort_results})

const DunOpDef dun_affine_min = {EXTREME_OP("min"), .summary = "The least result of an affine map"};
const DunOpDef dun_affine_max = {EXTREME_OP("max"),
                                 .summary = "The greatest result of an affine map"};
