#include "dunlin/analysis/effects.h"
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/flow.h"

static bool branches_back(const DunRegion *region) {
  DUN_EACH_BLOCK (block, region) {
    const DunOp *last = dun_last_op(block);
    for (size_t i = 0; last && i < dun_successor_count(last); i++)
      if (dun_block_index(dun_successor(last, i)) <= dun_block_index(block))
        return true;
  }
  return false;
}

static bool has_cycle(const DunRegion *region) {
  DunBlockVector order = {0};
  dun_reverse_post_order(&order, region);
  bool *seen = dun_allocate_zeroed(dun_block_count(region), sizeof *seen), cycle = false;
  for (size_t i = 0; i < order.count; i++) {
    seen[dun_block_index(order.items[i])] = true;
    const DunOp *last = dun_last_op(order.items[i]);
    for (size_t j = 0; last && j < dun_successor_count(last); j++)
      cycle |= seen[dun_block_index(dun_successor(last, j))];
  }
  dun_free(seen);
  dun_free(order.items);
  return cycle;
}

static bool holds_cycle(const DunOp *op) {
  DUN_EACH_REGION (region, op)
    if (dun_block_count(region) > 1 && branches_back(region) && has_cycle(region))
      return true;
  return false;
}

static inline unsigned shallow_effects(const DunOp *op, unsigned wanted) {
  unsigned effects = dun_own_effects(op);
  if (op->region_count && (wanted & ~effects & DUN_MAY_NOT_END) &&
      dun_has_trait(op, DUN_REGION_EFFECTS) && holds_cycle(op))
    effects |= DUN_MAY_NOT_END;
  return effects & wanted;
}

unsigned dun_shallow_effects(const DunOp *op) { return shallow_effects(op, DUN_ALL_EFFECTS); }

static bool shows_its_regions(const DunOp *op) {
  return dun_has_trait(op, DUN_REGION_EFFECTS | DUN_PASSES_EXITS);
}

unsigned dun_nested_effects(const DunOp *op, unsigned wanted) {
  unsigned effects = shallow_effects(op, wanted);
  if (!shows_its_regions(op))
    return effects;
  for (const DunOp *inner = dun_first_nested(op); inner && !effects;
       inner = shows_its_regions(inner) ? dun_walk_next(op, inner) : dun_walk_past(op, inner)) {
    effects = shallow_effects(inner, wanted);
    const DunOp *target = effects & DUN_MAY_EXIT ? dun_exit_target(inner) : NULL;
    if (target && dun_encloses(op, target))
      effects &= ~(unsigned)DUN_MAY_EXIT;
  }
  return effects;
}

void dun_visit_memory_effects(const DunOp *op,
                              void (*visit)(void *data, unsigned effects, DunValue *pointer),
                              void *data) {
  const DunOpDef *def = dun_def(op);
  unsigned effects = dun_own_effects(op) & DUN_MEMORY_EFFECTS, placed = 0;
  for (size_t i = 0; effects && i < op->info->operands.count; i++) {
    unsigned here = def->operands[i].effects & effects;
    DunSpan span = here ? dun_operand_group(op, i) : dun_span(0, 0);
    for (size_t j = 0; j < span.count; j++)
      visit(data, here, dun_operand(op, span.first + j));
    placed |= here;
  }
  for (size_t i = 0; effects && i < op->info->results.count; i++) {
    unsigned here = def->results[i].effects & effects;
    DunSpan span = here ? dun_result_group(op, i) : dun_span(0, 0);
    for (size_t j = 0; j < span.count; j++)
      visit(data, here, dun_result(op, span.first + j));
    placed |= here;
  }
  unsigned anywhere = effects & (~placed | def->effects);
  if (anywhere)
    visit(data, anywhere, NULL);
}
