#include "dunlin/analysis/effects.h"
#include "analysis/block_graph.h"
#include "dunlin/analysis/flow.h"

static bool holds_cycle(const DunOp *op) {
  DUN_EACH_REGION (region, op)
    if (dun_block_count(region) > 1 && dun_has_cycle(region))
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

// Looks at no more than `*budget` of the ops inside, and takes those off it.
static inline unsigned search(const DunOp *op, unsigned wanted, size_t *budget) {
  unsigned effects = shallow_effects(op, wanted);
  if (!shows_its_regions(op))
    return effects;
  for (const DunOp *inner = dun_first_nested(op); inner && !effects && --*budget;
       inner = shows_its_regions(inner) ? dun_walk_next(op, inner) : dun_walk_past(op, inner)) {
    effects = shallow_effects(inner, wanted);
    const DunOp *target = effects & DUN_MAY_EXIT ? dun_exit_target(inner) : NULL;
    if (target && dun_encloses(op, target))
      effects &= ~(unsigned)DUN_MAY_EXIT;
  }
  return effects;
}

unsigned dun_nested_effects(const DunOp *op, unsigned wanted) {
  return search(op, wanted, &(size_t){SIZE_MAX});
}

// ---- Remembering ----

// All the effects of an op with its regions. A map's number holds both fields.
typedef struct Summary {
  unsigned effects;
  int reach; // how many levels above the op the furthest target of its exits is
} Summary;
enum { EFFECT_BITS = 8, ANY_REACH = 1 << 22 };

static bool needs_summary(const DunOp *op) { return op->region_count && shows_its_regions(op); }

static Summary shallow_summary(const DunOp *op) {
  Summary summary = {dun_shallow_effects(op)};
  const DunOp *target = dun_exit_target(op);
  for (; target && op != target; op = dun_parent(op))
    summary.reach++;
  if (!target && summary.effects & DUN_MAY_EXIT)
    summary.reach = ANY_REACH;
  return summary;
}

static Summary summary_of(const DunMap *cache, const DunOp *op) {
  if (!needs_summary(op))
    return shallow_summary(op);
  size_t number = dun_map_find(cache, op)->number;
  return (Summary){number & DUN_ALL_EFFECTS, (int)(number >> EFFECT_BITS)};
}

// The ops directly inside have their summaries.
static void add_summary(DunMap *cache, const DunOp *op) {
  Summary sum = shallow_summary(op);
  DUN_EACH_REGION (region, op)
    DUN_EACH_BLOCK (block, region)
      DUN_EACH_OP (inner, block) {
        Summary part = summary_of(cache, inner);
        sum.effects |= part.reach > 1 ? part.effects : part.effects & ~(unsigned)DUN_MAY_EXIT;
        sum.reach = DUN_MAX(sum.reach, part.reach - 1);
      }
  dun_map_at(cache, op)->number = sum.effects | (size_t)sum.reach << EFFECT_BITS;
}

static void summarize(DunMap *cache, const DunOp *root) {
  DUN_VECTOR(const DunOp *) due = {0};
  for (const DunOp *op = root; op;) {
    bool is_new = needs_summary(op) && !dun_map_find(cache, op);
    if (is_new)
      DUN_PUSH(&due, op);
    op = is_new ? dun_walk_next(root, op) : dun_walk_past(root, op);
  }
  while (due.count)
    add_summary(cache, DUN_POP(&due));
  dun_free((void *)due.items);
}

unsigned dun_remembered_effects(DunMap *cache, const DunOp *op, unsigned wanted) {
  enum { SHORT_SEARCH = 64 };
  size_t budget = SHORT_SEARCH;
  unsigned effects = search(op, wanted, &budget);
  if (budget)
    return effects;
  summarize(cache, op);
  return summary_of(cache, op).effects & wanted;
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
