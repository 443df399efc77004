// Maps become arith, accesses become memref, and loops and conditions become scf.
#include "dialects/affine/lowerings.h"

#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/memref.h"
#include "dunlin/dialects/scf.h"
#include "dunlin/dialects/ub.h"
#include "dunlin/dialects/vector.h"

// ---- Maps ----

// Appends the values of some results of a map.
static void expand(DunRewriter *rewriter, const DunOp *op, DunMapUse use, DunSpan results,
                   DunValueVector *values) {
  DunValueVector inputs = {0};
  dun_collect_operands(&inputs, op, dun_span(use.first, dun_input_count(use.map)));
  for (size_t i = 0; i < results.count; i++)
    DUN_PUSH(values,
             dun_expand_affine(rewriter, use.map, results.first + i, DUN_VALUES_OF(inputs)));
  dun_free(inputs.items);
}

static DunSpan all_results(DunMapUse use) { return dun_span(0, use.map->count); }

static DunValue *extreme(DunRewriter *rewriter, const DunOp *op, DunMapUse use, DunSpan results,
                         bool greatest) {
  DunValueVector values = {0};
  expand(rewriter, op, use, results, &values);
  DunValue *value = NULL;
  for (size_t i = 0; i < values.count; i++)
    value = value ? dun_build_binary(rewriter, greatest ? &dun_arith_maxsi : &dun_arith_minsi,
                                     value, values.items[i])
                  : values.items[i];
  dun_free(values.items);
  return value;
}

static void lower_map(DunRewriter *rewriter, DunOp *op, DunValueVector *results) {
  DunMapUse use = {dun_property(op, DUN_AFFINE_MAP), 0};
  DUN_PUSH(results, extreme(rewriter, op, use, all_results(use), dun_is(op, &dun_affine_max)));
}

// ---- Memory ----

// The operands, with the results of each map in place of its inputs.
static DunValueVector plain_operands(DunRewriter *rewriter, const DunOp *op) {
  DunMapUse maps[DUN_MAX_AFFINE_MAPS];
  size_t count = dun_affine_maps_of(op, maps), next = 0;
  DunValueVector operands = {0};
  for (size_t i = 0; i < count; i++) {
    dun_collect_operands(&operands, op, dun_span(next, maps[i].first - next));
    expand(rewriter, op, maps[i], all_results(maps[i]), &operands);
    next = maps[i].first + dun_input_count(maps[i].map);
  }
  dun_collect_operands(&operands, op, dun_span(next, dun_operand_count(op) - next));
  return operands;
}

static void lower_access(DunRewriter *rewriter, DunOp *op, DunValueVector *results) {
  static const DunOpDef *const plain[][2] = {
      {&dun_affine_load, &dun_memref_load},         {&dun_affine_store, &dun_memref_store},
      {&dun_affine_vector_load, &dun_vector_load},  {&dun_affine_vector_store, &dun_vector_store},
      {&dun_affine_prefetch, &dun_memref_prefetch}, {&dun_affine_dma_wait, &dun_memref_dma_wait}};
  size_t row = 0;
  while (!dun_is(op, plain[row][0]))
    row++;
  // A prefetch keeps its properties but for the map. A load or store is not nontemporal.
  DunAttr no = dun_bool_attr(rewriter->context, false);
  DunTerms properties = dun_is(op, &dun_affine_prefetch)
                            ? dun_terms(dun_properties(op).items, DUN_AFFINE_PREFETCH_MAP)
                            : dun_terms(&no, !dun_is(op, &dun_affine_dma_wait));
  DunType type = dun_result_count(op) ? dun_result_type(op, 0) : NULL;
  DunValueVector operands = plain_operands(rewriter, op);
  DunOp *access = DUN_BUILD(rewriter, plain[row][1], .operands = DUN_VALUES_OF(operands),
                            .types = dun_terms(&type, type != NULL), .properties = properties);
  dun_collect_results(results, access);
  dun_free(operands.items);
}

// memref.dma_start takes the number of elements before the tag, not after it.
static void lower_dma_start(DunRewriter *rewriter, DunOp *op, DunValueVector *results) {
  DunMapUse maps[DUN_MAX_AFFINE_MAPS];
  dun_affine_maps_of(op, maps);
  DunValueVector operands = plain_operands(rewriter, op);
  DunValue **tag = operands.items + maps[0].map->count + maps[1].map->count + 2;
  size_t tag_size = maps[2].map->count + 1;
  DunValue *elements = tag[tag_size];
  memmove(tag + 1, tag, tag_size * sizeof *tag);
  *tag = elements;
  DUN_BUILD(rewriter, &dun_memref_dma_start, .operands = DUN_VALUES_OF(operands));
  dun_free(operands.items);
}

// ---- Control ----

// Moves a region, and takes its affine.yield out. The rewriter is left in the place of that.
static void take_region(DunRewriter *rewriter, DunRegion *source, DunRegion *target,
                        DunValueVector *yielded) {
  DunBlock *block = dun_entry_block(source);
  DunOp *yield = dun_last_op(block);
  if (dun_entry_block(target))
    dun_erase_block(rewriter, dun_entry_block(target));
  dun_move_blocks(rewriter, source, target, NULL);
  dun_collect_operands(yielded, yield, dun_all_operands(yield));
  dun_work_at(rewriter, yield);
  dun_erase(rewriter, yield);
}

static void take_regions(DunRewriter *rewriter, DunOp *op, DunOp *target) {
  DunValueVector yielded = {0};
  for (size_t i = 0; i < dun_region_count(op) && dun_body(op, i); i++) {
    DunRewriter inner = *rewriter;
    yielded.count = 0;
    take_region(&inner, dun_region(op, i), dun_region(target, i), &yielded);
    dun_build_scf_yield(&inner, DUN_VALUES_OF(yielded));
  }
  dun_free(yielded.items);
}

static void lower_for(DunRewriter *rewriter, DunOp *op, DunValueVector *results) {
  DunMapUse maps[DUN_MAX_AFFINE_MAPS];
  dun_affine_maps_of(op, maps);
  DunValue *lower = extreme(rewriter, op, maps[0], all_results(maps[0]), true);
  DunValue *upper = extreme(rewriter, op, maps[1], all_results(maps[1]), false);
  DunValue *step = dun_build_arith_constant(rewriter, dun_property(op, DUN_AFFINE_FOR_STEP));
  DunValueVector inits = {0};
  dun_collect_operands(&inits, op, dun_operand_group(op, DUN_AFFINE_FOR_INITS));
  DunOp *loop = dun_build_scf_for(rewriter, lower, upper, step, DUN_VALUES_OF(inits), false);
  dun_free(inits.items);
  take_regions(rewriter, op, loop);
  dun_collect_results(results, loop);
}

static DunValue *build_condition(DunRewriter *rewriter, const DunOp *op) {
  DunAttr set = dun_property(op, DUN_AFFINE_IF_CONDITION);
  DunValueVector inputs = {0};
  dun_collect_operands(&inputs, op, dun_all_operands(op));
  DunValue *zero = dun_build_index(rewriter, 0), *all = NULL;
  for (size_t i = 0; i < set->count; i++) {
    DunValue *value = dun_expand_affine(rewriter, set, i, DUN_VALUES_OF(inputs));
    value = dun_build_cmpi(rewriter, dun_is_equality(set, i) ? DUN_EQ : DUN_SGE, value, zero);
    all = all ? dun_build_binary(rewriter, &dun_arith_andi, all, value) : value;
  }
  dun_free(inputs.items);
  return all ? all : dun_build_bool(rewriter, true);
}

static void lower_if(DunRewriter *rewriter, DunOp *op, DunValueVector *results) {
  DunTermVector types = {0};
  dun_collect_result_types(&types, op);
  DunOp *choice =
      dun_build_scf_if(rewriter, build_condition(rewriter, op), DUN_TERMS_OF(types), false);
  dun_free(types.items);
  take_regions(rewriter, op, choice);
  dun_collect_results(results, choice);
}

// The arith dialect takes no signed or unsigned integers, but a reduction may have them.
static DunType signless(DunType type) {
  return dun_is_integer(type) ? dun_int_type(type->context, dun_width(type)) : type;
}

static DunValue *as_type(DunRewriter *rewriter, DunValue *value, DunType type) {
  if (dun_type_of(value) == type)
    return value;
  return DUN_BUILD_VALUE(rewriter, &dun_builtin_unrealized_conversion_cast,
                         .operands = DUN_VALUES(value), .types = DUN_TERMS(type));
}

static DunValue *build_identity(DunRewriter *rewriter, DunCombiner combiner, DunType type) {
  if (combiner == DUN_COMBINE_ASSIGN)
    return dun_build_poison(rewriter, type);
  DunAttr identity = dun_combiner_identity(combiner, signless(type));
  return as_type(rewriter, dun_build_arith_constant(rewriter, identity), type);
}

static void build_reduction(DunRewriter *rewriter, DunCombiner combiner, DunBlock *block) {
  dun_insert_at_end(rewriter, block);
  DunValue *value = dun_argument(block, 1);
  DunType type = dun_type_of(value);
  if (combiner != DUN_COMBINE_ASSIGN) {
    DunValue *a = as_type(rewriter, dun_argument(block, 0), signless(type));
    DunValue *b = as_type(rewriter, value, signless(type));
    value = as_type(rewriter, dun_build_binary(rewriter, dun_combiner_op(combiner), a, b), type);
  }
  DUN_BUILD(rewriter, &dun_scf_reduce_return, .operands = DUN_VALUES(value));
}

// Fills in the lower bounds, the upper bounds and the steps.
static void build_ranges(DunRewriter *rewriter, DunOp *op, DunValueVector *ranges) {
  DunMapUse maps[DUN_MAX_AFFINE_MAPS];
  dun_affine_maps_of(op, maps);
  DunAttr steps = dun_property(op, DUN_AFFINE_PARALLEL_STEPS);
  DunAttr groups[] = {dun_property(op, DUN_AFFINE_PARALLEL_LOWER_GROUPS),
                      dun_property(op, DUN_AFFINE_PARALLEL_UPPER_GROUPS)};
  DunSpan spans[2] = {{0}};
  for (size_t i = 0; i < 2 * (size_t)steps->count; i++) {
    size_t side = i % 2;
    spans[side] =
        dun_span(spans[side].first + spans[side].count, dun_affine_group_size(groups[side], i / 2));
    DUN_PUSH(&ranges[side], extreme(rewriter, op, maps[side], spans[side], side == 0));
  }
  for (size_t i = 0; i < steps->count; i++)
    DUN_PUSH(&ranges[2], dun_build_index(rewriter, dun_int_value(dun_child(steps, i))));
  // With no counter the body runs once, and scf.parallel needs a counter to say so.
  for (size_t i = 0; steps->count == 0 && i < 3; i++)
    DUN_PUSH(&ranges[i], dun_build_index(rewriter, i > 0));
}

static void lower_parallel(DunRewriter *rewriter, DunOp *op, DunValueVector *results) {
  DunValueVector ranges[3] = {{0}}, inits = {0}, yielded = {0};
  build_ranges(rewriter, op, ranges);
  for (size_t i = 0; i < dun_result_count(op); i++)
    DUN_PUSH(&inits, build_identity(rewriter, dun_affine_reduction(op, i), dun_result_type(op, i)));
  DunOp *loop = dun_build_scf_parallel(rewriter, DUN_VALUES_OF(ranges[0]), DUN_VALUES_OF(ranges[1]),
                                       DUN_VALUES_OF(ranges[2]), DUN_VALUES_OF(inits));
  if (dun_argument_count(dun_body(op, 0)) == 0)
    dun_block_add_argument(dun_body(op, 0), dun_index_type(rewriter->context), rewriter->loc);
  DunRewriter inner = *rewriter;
  take_region(&inner, dun_region(op, 0), dun_region(loop, 0), &yielded);
  DunOp *reduce = dun_build_scf_reduce(&inner, DUN_VALUES_OF(yielded));
  inner.loc = rewriter->loc;
  for (size_t i = 0; i < yielded.count; i++)
    build_reduction(&inner, dun_affine_reduction(op, i), dun_body(reduce, i));
  dun_collect_results(results, loop);
  for (size_t i = 0; i < 3; i++)
    dun_free(ranges[i].items);
  dun_free(inits.items);
  dun_free(yielded.items);
}

DunAffineLowering *dun_affine_lowering(const DunOp *op) {
  static const struct {
    const DunOpDef *def;
    DunAffineLowering *lowering;
  } table[] = {
      {&dun_affine_load, lower_access},
      {&dun_affine_store, lower_access},
      {&dun_affine_for, lower_for},
      {&dun_affine_apply, lower_map},
      {&dun_affine_min, lower_map},
      {&dun_affine_max, lower_map},
      {&dun_affine_if, lower_if},
      {&dun_affine_parallel, lower_parallel},
      {&dun_affine_linearize_index, dun_lower_linearize},
      {&dun_affine_delinearize_index, dun_lower_delinearize},
      {&dun_affine_vector_load, lower_access},
      {&dun_affine_vector_store, lower_access},
      {&dun_affine_prefetch, lower_access},
      {&dun_affine_dma_start, lower_dma_start},
      {&dun_affine_dma_wait, lower_access},
  };
  for (size_t i = 0; op->info->dialect == &dun_affine_dialect && i < DUN_COUNT(table); i++)
    if (dun_is(op, table[i].def))
      return table[i].lowering;
  return NULL;
}

static void mend(DunRewriter *rewriter, DunOp *op) {
  DunValueVector results = {0};
  dun_affine_lowering(op)(rewriter, op, &results);
  dun_replace_op(rewriter, op, DUN_VALUES_OF(results));
  dun_free(results.items);
}
const DunMend dun_affine_mend = {NULL, mend};
