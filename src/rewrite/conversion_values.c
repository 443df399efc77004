// What stands for each old type and value in a conversion, and the casts between old and new.
#include "rewrite/conversion_plan.h"

// ---- Types ----

typedef struct ConvertedType {
  DunTerms types;
  const char *obstacle;
} ConvertedType;

DunTerms dun_converted_types(DunConversion *conversion, DunType type, const char **obstacle) {
  ConvertedType *known = dun_map_get(&conversion->plan->types, type);
  if (!known) {
    DunTermVector types = {0};
    DunArena *arena = &conversion->plan->arena;
    known = dun_arena_allocate(arena, sizeof *known);
    known->obstacle = conversion->target->convert_type(conversion, type, &types);
    if (!known->obstacle && types.count)
      known->types =
          dun_terms(dun_arena_copy(arena, types.items, types.count * sizeof(DunType)), types.count);
    dun_free(types.items);
    dun_map_set(&conversion->plan->types, type, known);
  }
  if (obstacle)
    *obstacle = known->obstacle;
  return known->types;
}

const char *dun_convert_types(DunConversion *conversion, DunTerms types, DunTermVector *converted) {
  const char *obstacle = NULL;
  for (size_t i = 0; !obstacle && i < types.count; i++) {
    DunTerms parts = dun_converted_types(conversion, types.items[i], &obstacle);
    for (size_t j = 0; j < parts.count; j++)
      DUN_PUSH(converted, parts.items[j]);
  }
  return obstacle;
}

// ---- Values ----

static DunConvertedValue *entry_of(const DunConversion *conversion, const DunValue *old) {
  DunConversionPlan *plan = conversion->plan;
  return old->mark < plan->values.count && plan->values.items[old->mark].old == old
             ? &plan->values.items[old->mark]
             : NULL;
}

static DunValues remember(DunConversion *conversion, DunValue *old, DunValues values, bool stays) {
  DunValue **kept = dun_value_room(conversion, values.count);
  for (size_t i = 0; i < values.count; i++)
    kept[i] = values.items[i];
  old->mark = (uint32_t)conversion->plan->values.count;
  DUN_PUSH(&conversion->plan->values,
           (DunConvertedValue){old, dun_values(kept, values.count), stays});
  return dun_values(kept, values.count);
}

void dun_convert_to(DunConversion *conversion, DunValue *old, DunValues values) {
  remember(conversion, old, values, false);
}

// Appends values of these types, made from `values` where the rewriter is.
static void build_cast(DunConversion *conversion, DunValues values, DunTerms types,
                       DunValueVector *results) {
  const DunConversionTarget *target = conversion->target;
  DunValue *joined = NULL;
  if (target->join && values.count == 1 && types.count == 1)
    joined = target->join(conversion, values.items[0], types.items[0]);
  if (joined) {
    DUN_PUSH(results, joined);
  } else if (types.count) {
    conversion->casts++;
    dun_collect_results(results, DUN_BUILD(&conversion->rewriter, target->cast, .operands = values,
                                           .types = types));
  }
}

// Whether a value is a cast of values of just these types, as an earlier conversion leaves.
static bool is_cast_from(const DunConversion *conversion, const DunValue *value, DunTerms types) {
  const DunOp *cast = dun_defined_by(value, conversion->target->cast);
  if (!cast || dun_result_count(cast) != 1 || dun_operand_count(cast) != types.count)
    return false;
  for (size_t i = 0; i < types.count; i++)
    if (dun_operand_type(cast, i) != types.items[i])
      return false;
  return true;
}

DunValues dun_converted(DunConversion *conversion, DunValue *old) {
  const DunConvertedValue *entry = entry_of(conversion, old);
  if (entry)
    return entry->values;
  DunTerms types = dun_converted_types(conversion, dun_type_of(old), NULL);
  if (types.count == 1 && types.items[0] == dun_type_of(old))
    return remember(conversion, old, dun_values(&old, 1), true);
  DunValueVector values = {0};
  if (is_cast_from(conversion, old, types)) {
    dun_collect_operands(&values, dun_definer(old), dun_all_operands(dun_definer(old)));
    conversion->casts++; // so that it is erased if this was its last use
  } else {
    DunRewriter place = conversion->rewriter;
    if (dun_definer(old))
      dun_insert_after(&conversion->rewriter, dun_definer(old));
    else
      dun_insert_at_start(&conversion->rewriter, dun_value_block(old));
    conversion->rewriter.loc = dun_value_loc(old);
    build_cast(conversion, dun_values(&old, 1), types, &values);
    conversion->rewriter = place;
  }
  DunValues kept = remember(conversion, old, DUN_VALUES_OF(values), true);
  dun_free(values.items);
  return kept;
}

DunValues dun_converted_operands(DunConversion *conversion, const DunOp *op, DunSpan span) {
  size_t count = 0;
  for (size_t i = 0; i < span.count; i++)
    count += dun_converted(conversion, dun_operand(op, span.first + i)).count;
  DunValue **values = dun_value_room(conversion, count), **next = values;
  for (size_t i = 0; i < span.count; i++) {
    DunValues parts = dun_converted(conversion, dun_operand(op, span.first + i));
    for (size_t j = 0; j < parts.count; j++)
      *next++ = parts.items[j];
  }
  return dun_values(values, count);
}

void dun_convert_results(DunConversion *conversion, DunOp *old, DunValues values) {
  for (size_t i = 0, first = 0; i < dun_result_count(old); i++) {
    size_t count = dun_converted_types(conversion, dun_result_type(old, i), NULL).count;
    dun_convert_to(conversion, dun_result(old, i), dun_values(values.items + first, count));
    first += count;
  }
}

// ---- Blocks ----

void dun_retire_arguments(DunConversion *conversion, DunBlock *block) {
  DUN_PUSH(&conversion->plan->blocks, (DunRetypedBlock){block, dun_argument_count(block)});
}

void dun_convert_arguments(DunConversion *conversion, DunBlock *block) {
  size_t count = dun_argument_count(block);
  dun_retire_arguments(conversion, block);
  for (size_t i = 0; i < count; i++) {
    DunValue *old = dun_argument(block, i);
    DunTerms types = dun_converted_types(conversion, dun_type_of(old), NULL);
    size_t first = dun_argument_count(block);
    for (size_t j = 0; j < types.count; j++)
      dun_block_add_argument(block, types.items[j], dun_value_loc(old));
    dun_convert_to(conversion, old, dun_values(dun_arguments(block).items + first, types.count));
  }
}

void dun_move_contents(DunConversion *conversion, DunBlock *block) {
  DunRewriter *rewriter = &conversion->rewriter;
  DUN_EACH_OP_SAFE (op, block)
    dun_move(rewriter, op, rewriter->block, rewriter->before);
}

// ---- The end ----

// A value that a rule passed on unchanged may have been converted since, in a graph region.
static DunValue *latest(const DunConversion *conversion, DunValue *value) {
  const DunConvertedValue *entry = entry_of(conversion, value);
  return entry && !entry->stays && entry->values.count == 1 &&
                 dun_type_of(entry->values.items[0]) == dun_type_of(value)
             ? entry->values.items[0]
             : value;
}

static void join_uses(DunConversion *conversion, const DunConvertedValue *entry) {
  DunType type = dun_type_of(entry->old);
  if (entry->values.count == 1 && dun_type_of(entry->values.items[0]) == type) {
    dun_replace_uses(&conversion->rewriter, entry->old, latest(conversion, entry->values.items[0]));
    return;
  }
  DunValueVector joined = {0};
  DUN_EACH_USE (use, entry->old) {
    dun_work_at(&conversion->rewriter, dun_user(use));
    build_cast(conversion, entry->values, DUN_TERMS(type), &joined);
    dun_set_operand(&conversion->rewriter, dun_user(use), dun_operand_index(use), DUN_POP(&joined));
  }
  dun_free(joined.items);
}

void dun_join_converted(DunConversion *conversion, size_t first_value, size_t first_block) {
  DunConversionPlan *plan = conversion->plan;
  for (size_t i = first_value; i < plan->values.count; i++)
    if (!plan->values.items[i].stays && dun_is_used(plan->values.items[i].old))
      join_uses(conversion, &plan->values.items[i]);
  for (size_t i = first_block; i < plan->blocks.count; i++) {
    DunRetypedBlock retyped = plan->blocks.items[i];
    bool *erased = dun_arena_allocate(&conversion->arena, dun_argument_count(retyped.block) + 1);
    memset(erased, true, retyped.old_count);
    dun_block_erase_arguments(retyped.block, erased);
  }
  plan->values.count = first_value;
  plan->blocks.count = first_block;
}
