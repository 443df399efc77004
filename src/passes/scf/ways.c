// Turning the ways that control may go into flags, codes and shared values.
#include "passes/scf/ways.h"

#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/scf.h"
#include "dunlin/dialects/ub.h"

#include <stdlib.h>

void *dun_way_array(DunWayBuilder *builder, size_t count) {
  return dun_arena_allocate(&builder->arena, (count + 1) * sizeof(void *));
}

DunWays dun_one_way(DunWayBuilder *builder, const DunWay *way, DunValues values) {
  const DunWay **ways = dun_way_array(builder, 1);
  ways[0] = way;
  return (DunWays){ways, 1, .values = values};
}

bool dun_may_go(const DunWays *ways, const DunWay *way) {
  for (size_t i = 0; i < ways->count; i++)
    if (ways->items[i] == way)
      return true;
  return false;
}

DunWays dun_other_ways(DunWayBuilder *builder, const DunWays *ways, const DunWay *way) {
  const DunWay **items = dun_way_array(builder, ways->count);
  DunWays others = *ways;
  others.items = items;
  others.count = 0;
  for (size_t i = 0; i < ways->count; i++)
    if (ways->items[i] != way)
      items[others.count++] = ways->items[i];
  if (others.count < 2)
    others.selector = NULL;
  return others;
}

// ---- Selectors ----

static DunValue *build_code(DunRewriter *rewriter, const DunWay *way) {
  return dun_build_int(rewriter, dun_i32_type(rewriter->context), way->code);
}

DunValue *dun_build_goes(DunWayBuilder *builder, const DunWays *ways, const DunWay *way) {
  DunRewriter *rewriter = &builder->rewriter;
  if (ways->count == 1 || !dun_may_go(ways, way))
    return dun_build_bool(rewriter, dun_may_go(ways, way));
  if (!ways->if_true)
    return dun_build_cmpi(rewriter, DUN_EQ, ways->selector, build_code(rewriter, way));
  if (way == ways->if_true)
    return ways->selector;
  return dun_build_binary(rewriter, &dun_arith_xori, ways->selector,
                          dun_build_bool(rewriter, true));
}

// The selector that `wider` would have, if one of `ways` is taken.
static DunValue *build_selector(DunWayBuilder *builder, const DunWays *ways, const DunWays *wider) {
  DunRewriter *rewriter = &builder->rewriter;
  if (wider->if_true)
    return dun_build_goes(builder, ways, wider->if_true);
  if (ways->count < 2)
    return build_code(rewriter, ways->count ? ways->items[0] : wider->items[0]);
  if (!ways->if_true)
    return ways->selector;
  DunValue *if_true = build_code(rewriter, ways->if_true);
  DunValue *if_false = build_code(rewriter, ways->items[ways->items[0] == ways->if_true]);
  return dun_build_select(rewriter, ways->selector, if_true, if_false);
}

// ---- Values ----

// For each type in turn, the next value that has it, or NULL if they have run out.
static DunValue **match_by_type(DunWayBuilder *builder, DunValues values, DunTerms types) {
  DunValue **matched = dun_way_array(builder, types.count);
  DunMap cursors = {0};
  for (size_t i = 0; i < types.count; i++) {
    size_t *at = &dun_map_at(&cursors, types.items[i])->number;
    while (*at < values.count && dun_type_of(values.items[*at]) != types.items[i])
      ++*at;
    matched[i] = *at < values.count ? values.items[(*at)++] : NULL;
  }
  dun_map_free(&cursors);
  return matched;
}

// What stands for a value that is never used. Two tests may later be joined, and so a flag be read
// where it was not, which must not meet poison.
static DunValue *build_filler(DunRewriter *rewriter, DunType type) {
  return dun_is_int(type, 1) ? dun_build_bool(rewriter, false) : dun_build_poison(rewriter, type);
}

DunValues dun_values_for(DunWayBuilder *builder, DunValues values, const DunWay *way) {
  DunValue **matched = match_by_type(builder, values, way->types);
  for (size_t i = 0; i < way->types.count; i++)
    if (!matched[i])
      matched[i] = build_filler(&builder->rewriter, way->types.items[i]);
  return dun_values(matched, way->types.count);
}

// Each type as often as the way that has most of it.
static void collect_shared_types(DunTermVector *types, const DunWays *ways) {
  DunMap have = {0}, need = {0};
  for (size_t i = 0; i < ways->count; i++) {
    DunTerms own = ways->items[i]->types;
    for (size_t k = 0; k < own.count; k++)
      if (++dun_map_at(&need, own.items[k])->number > dun_map_at(&have, own.items[k])->number) {
        dun_map_at(&have, own.items[k])->number++;
        DUN_PUSH(types, own.items[k]);
      }
    dun_map_clear(&need);
  }
  dun_map_free(&have);
  dun_map_free(&need);
}

// ---- Joining ----

static int compare_ways(const void *left, const void *right) {
  uint32_t a = (*(const DunWay *const *)left)->code, b = (*(const DunWay *const *)right)->code;
  return (a < b) - (a > b);
}

// All the arms' ways. If there are two, a flag will hold for the one that is asked about first.
static DunWays unite(DunWayBuilder *builder, const DunArms *arms) {
  size_t total = 0, count = 0;
  for (size_t i = 0; i < arms->count; i++)
    total += arms->items[i].ways.count;
  const DunWay **items = dun_way_array(builder, total);
  for (size_t i = 0; i < arms->count; i++)
    for (size_t k = 0; k < arms->items[i].ways.count; k++)
      items[count++] = arms->items[i].ways.items[k];
  qsort((void *)items, total, sizeof *items, compare_ways);
  count = 0;
  for (size_t i = 0; i < total; i++)
    if (count == 0 || items[count - 1] != items[i])
      items[count++] = items[i];
  return (DunWays){items, count, .if_true = count == 2 ? items[0] : NULL};
}

// The one value from outside that all the arms have in a place, where they have any; or NULL.
static DunValue *common_value(const DunArms *arms, DunValue **const *matched, size_t place) {
  DunValue *common = NULL;
  for (size_t i = 0; i < arms->count && !arms->among_others; i++) {
    DunValue *value = matched[i][place];
    if (value && ((common && common != value) || dun_value_block(value) == arms->items[i].block))
      return NULL;
    common = value ? value : common;
  }
  return common;
}

// What the arms yield: a selector if the ways need one, then each value that is still NULL.
static void end_arm(DunWayBuilder *builder, const DunArm *arm, const DunWays *joined,
                    DunValue *const *matched, DunTerms types) {
  DunValueVector yielded = {0};
  dun_insert_at_end(&builder->rewriter, arm->block);
  if (joined->count > 1 && !joined->selector)
    DUN_PUSH(&yielded, build_selector(builder, &arm->ways, joined));
  for (size_t i = 0; i < types.count; i++)
    if (!joined->values.items[i])
      DUN_PUSH(&yielded,
               matched[i] ? matched[i] : build_filler(&builder->rewriter, types.items[i]));
  dun_build_scf_yield(&builder->rewriter, DUN_VALUES_OF(yielded));
  dun_free(yielded.items);
}

// An op like the model, with the results that the arms yield and with empty regions.
static DunOp *build_like(DunRewriter *rewriter, const DunArms *arms) {
  DunValueVector yielded = {0};
  DunTermVector types = {0};
  if (arms->count) {
    const DunOp *yield = dun_last_op(arms->items[0].block);
    dun_collect_operands(&yielded, yield, dun_all_operands(yield));
    dun_collect_types(&types, DUN_VALUES_OF(yielded));
  }
  const DunOp *model = arms->model;
  DunOpParts parts = {.operands = dun_values(&arms->operand, arms->operand != NULL),
                      .types = DUN_TERMS_OF(types)};
  if (model) {
    parts.properties = dun_properties(model);
    parts.attributes = dun_discardable_attrs(model);
    parts.region_count = dun_region_count(model);
  }
  DunOp *op = dun_build_op(rewriter, model ? dun_def(model) : &dun_scf_if, &parts);
  dun_free(yielded.items);
  dun_free(types.items);
  return op;
}

DunOp *dun_join_arms(DunWayBuilder *builder, const DunArms *arms, DunWays *joined) {
  *joined = unite(builder, arms);
  if ((!arms->model || dun_is(arms->model, &dun_scf_if)) && joined->count == 2 &&
      arms->items[0].ways.count == 1 && arms->items[1].ways.count == 1) {
    joined->selector = arms->operand; // the condition already tells the ways apart
    joined->if_true = arms->items[0].ways.items[0];
  }
  DunTermVector types = {0};
  collect_shared_types(&types, joined);
  DunValue ***matched = dun_way_array(builder, arms->count);
  for (size_t i = 0; i < arms->count; i++)
    matched[i] = match_by_type(builder, arms->items[i].ways.values, DUN_TERMS_OF(types));
  DunValue **values = dun_way_array(builder, types.count);
  for (size_t i = 0; i < types.count; i++)
    values[i] = common_value(arms, matched, i);
  joined->values = dun_values(values, types.count);

  DunRewriter outside = builder->rewriter;
  for (size_t i = 0; i < arms->count; i++)
    end_arm(builder, &arms->items[i], joined, matched[i], DUN_TERMS_OF(types));
  builder->rewriter = outside;
  DunOp *op = build_like(&builder->rewriter, arms);
  size_t result = 0;
  if (joined->count > 1 && !joined->selector)
    joined->selector = dun_result(op, result++);
  for (size_t i = 0; i < types.count; i++)
    if (!values[i])
      values[i] = dun_result(op, result++);
  dun_free(types.items);
  return op;
}
