// Turning slots into values: live merges become arguments and results, and loads become versions.
#include "passes/memory/promote.h"

#include "dunlin/rewrite/carried.h"

// What stands for one version.
typedef struct Standing {
  DunValue *value; // of a live merge
  DunPromoted *slot;
  uint32_t next; // live merge of the same stretch
} Standing;

// An operand that an op now forwards for a slot, along edges whose values are not made yet.
typedef struct StandIn {
  DunValue *value;
  DunPromoted *slot;
  uint32_t owner; // the op's point
} StandIn;

typedef struct Promotion {
  DunRewriter *rewriter;
  DunPaths *paths;
  const DunVersions *versions;
  const DunPromotionPlan *plan;
  Standing *standing; // by version
  uint32_t *merges;   // by stretch: the first live one that has no value yet
  size_t *latest;     // by slot: its latest stand-in, counting from 1
  DUN_VECTOR(StandIn) stand_ins;
  DunNumbers tied;
  DunValueVector values;
} Promotion;

int dun_carried_place(const DunStretch *stretch) {
  return stretch->start == DUN_AFTER_OP ? DUN_TO_RESULTS
                                        : (int)dun_region_index(dun_block_region(stretch->block));
}

static DunValue *unset_value(Promotion *promotion, DunPromoted *slot) {
  if (!slot->unset) {
    dun_insert_at_start(promotion->rewriter, dun_op_block(slot->op));
    promotion->rewriter->loc = dun_op_loc(slot->op);
    slot->unset = slot->methods->build_unset(promotion->rewriter, slot->type);
  }
  return slot->unset;
}

// NULL for the version before any store, and for a merge that is not live.
static DunValue *value_of(const Promotion *promotion, uint32_t version) {
  const DunOp *store =
      promotion->paths->points.items[promotion->versions->versions.items[version].point].op;
  return store ? dun_accessed_value(store, dun_access_of(store))
               : promotion->standing[version].value;
}

// What a slot holds at a point. Where no load can come to see that, it may be the unset value.
static DunValue *value_at(Promotion *promotion, DunPromoted *slot, uint32_t point) {
  DunValue *value =
      value_of(promotion, dun_version_at(promotion->versions, &slot->variable, point));

  return value ? value : unset_value(promotion, slot);
}

// ---- Making the values of merges ----

static size_t list_merges(Promotion *promotion) {
  size_t count = 0;
  for (size_t i = promotion->plan->slots.count; i-- > 0;) {
    DunPromoted *slot = &promotion->plan->slots.items[i];
    DunSpan span = slot->variable.versions;
    for (uint32_t index = span.first; index < span.first + span.count; index++) {
      DunVersion version = promotion->versions->versions.items[index];
      if (!version.is_merge || !version.live)
        continue;
      uint32_t *first = &promotion->merges[promotion->paths->points.items[version.point].stretch];
      promotion->standing[index] = (Standing){NULL, slot, *first};
      *first = index;
      count++;
    }
  }
  return count;
}

static void add_arguments(Promotion *promotion, uint32_t stretch) {
  for (uint32_t at = promotion->merges[stretch]; at; at = promotion->standing[at].next) {
    Standing *merge = &promotion->standing[at];
    merge->value = dun_block_add_argument(promotion->paths->stretches.items[stretch].block,
                                          merge->slot->type, dun_op_loc(merge->slot->op));
  }
}

// Lists the places with merges that gain values when this one does.
static void find_tied(Promotion *promotion, uint32_t stretch) {
  const DunStretch *stretches = promotion->paths->stretches.items;
  const uint32_t *ties = promotion->plan->ties;
  uint32_t after = promotion->paths->points.items[stretches[stretch].owner].after;
  promotion->tied.count = 0;
  DUN_PUSH(&promotion->tied, stretch);
  for (uint32_t other = stretch; other != after;) {
    other = stretches[other].end;
    if (promotion->merges[other] && ties[other] == ties[stretch])
      DUN_PUSH(&promotion->tied, other);
  }
}

static size_t *latest_stand_in(const Promotion *promotion, uint32_t merge) {
  return &promotion->latest[promotion->standing[merge].slot - promotion->plan->slots.items];
}

static void add_carried(Promotion *promotion, uint32_t stretch) {
  const DunStretch *stretches = promotion->paths->stretches.items;
  uint32_t owner = stretches[stretch].owner;
  size_t before = promotion->stand_ins.count;
  find_tied(promotion, stretch);
  promotion->values.count = 0;
  for (size_t i = 0; i < promotion->tied.count; i++)
    for (uint32_t at = promotion->merges[promotion->tied.items[i]]; at;
         at = promotion->standing[at].next) {
      DunPromoted *slot = promotion->standing[at].slot;
      if (*latest_stand_in(promotion, at) > before)
        continue;
      DUN_PUSH(&promotion->values, dun_placeholder_create(slot->type, dun_op_loc(slot->op)));
      DUN_PUSH(&promotion->stand_ins, (StandIn){DUN_LAST(&promotion->values), slot, owner});
      *latest_stand_in(promotion, at) = promotion->stand_ins.count;
    }

  DunOp *op =
      dun_add_carried(promotion->rewriter, dun_owner_of(promotion->paths, stretch),
                      dun_carried_place(&stretches[stretch]), DUN_VALUES_OF(promotion->values));
  promotion->paths->points.items[owner].op = op;
  for (size_t i = 0; i < promotion->tied.count; i++) {
    const DunStretch *place = &stretches[promotion->tied.items[i]];
    for (uint32_t *at = &promotion->merges[promotion->tied.items[i]]; *at;
         *at = promotion->standing[*at].next) {
      size_t from_end = promotion->stand_ins.count + 1 - *latest_stand_in(promotion, *at);
      promotion->standing[*at].value =
          place->start == DUN_AFTER_OP
              ? dun_result(op, dun_result_count(op) - from_end)
              : dun_argument(place->block, dun_argument_count(place->block) - from_end);
    }
  }
}

// ---- Using them ----

// A user that has no point is the op's new self, or ends a region that the op was just given.
static void replace_stand_in(Promotion *promotion, StandIn stand_in) {
  DUN_EACH_USE (use, stand_in.value) {
    DunOp *user = dun_user(use);
    dun_set_operand(promotion->rewriter, user, dun_operand_index(use),
                    value_at(promotion, stand_in.slot, user->mark ? user->mark : stand_in.owner));
  }
  dun_placeholder_destroy(stand_in.value);
}

static void forward_merges(void *data, const DunUse *successor, DunValueVector *values) {
  Promotion *promotion = data;
  for (uint32_t at = promotion->merges[successor->block->mark]; at;
       at = promotion->standing[at].next)
    DUN_PUSH(values, value_at(promotion, promotion->standing[at].slot, dun_user(successor)->mark));
}

static void extend_branch(Promotion *promotion, DunOp *op) {
  bool needed = false;
  for (size_t i = 0; i < dun_successor_count(op); i++)
    needed |= promotion->merges[dun_successor(op, i)->mark] != 0;
  if (needed)
    dun_edit_branch(promotion->rewriter, op, forward_merges, promotion);
}

// Each load goes after those that dominate it, so that no use is moved twice.
static void replace_loads(Promotion *promotion) {
  const uint32_t *loaded = promotion->plan->loaded;
  for (uint32_t i = 0; i < promotion->plan->slots.count; i++)
    dun_result(promotion->plan->slots.items[i].op, 0)->mark = i;
  for (size_t point = 0, count = promotion->paths->points.count; point < count; point++) {
    if (!loaded[point])
      continue;
    DunOp *load = promotion->paths->points.items[point].op;
    DunValue *value = value_of(promotion, loaded[point] - 1);
    // Where dominance is not checked, a load may be stored before it is made.
    if (!value || value == dun_result(load, 0)) {
      const DunValue *pointer = dun_operand(load, dun_access_of(load)->pointer);
      value = unset_value(promotion, &promotion->plan->slots.items[pointer->mark]);
    }
    dun_replace_op(promotion->rewriter, load, dun_values(&value, 1));
  }
}

static void erase_slot(DunRewriter *rewriter, DunOp *op) {
  while (dun_is_used(dun_result(op, 0)))
    dun_erase(rewriter, dun_user(dun_first_use(dun_result(op, 0))));
  dun_erase(rewriter, op);
}

size_t dun_promote(DunRewriter *rewriter, const DunPromotionPlan *plan) {
  DunPaths *paths = plan->paths;
  const DunVersions *versions = &plan->versions;
  Promotion promotion = {rewriter,
                         paths,
                         versions,
                         plan,
                         dun_allocate_zeroed(versions->versions.count, sizeof(Standing)),
                         dun_allocate_zeroed(paths->stretches.count, sizeof(uint32_t)),
                         dun_allocate_zeroed(plan->slots.count, sizeof(size_t))};
  size_t merges = list_merges(&promotion);
  bool at_blocks = false;
  for (uint32_t i = 0; i < paths->stretches.count; i++)
    if (promotion.merges[i] && paths->stretches.items[i].start == DUN_AT_BLOCK) {
      add_arguments(&promotion, i);
      at_blocks = true;
    } else if (promotion.merges[i]) {
      add_carried(&promotion, i);
    }
  for (size_t i = 0; i < promotion.stand_ins.count; i++)
    replace_stand_in(&promotion, promotion.stand_ins.items[i]);
  for (size_t i = 0; at_blocks && i < paths->stretches.count; i++) {
    const DunStretch *stretch = &paths->stretches.items[i];
    if (stretch->block && stretch->start != DUN_AFTER_OP && dun_last_op(stretch->block))
      extend_branch(&promotion, dun_last_op(stretch->block));
  }
  replace_loads(&promotion);
  for (size_t i = 0; i < plan->slots.count; i++)
    erase_slot(rewriter, plan->slots.items[i].op);
  dun_free(promotion.standing);
  dun_free(promotion.merges);
  dun_free(promotion.latest);
  dun_free(promotion.stand_ins.items);
  dun_free(promotion.tied.items);
  dun_free(promotion.values.items);
  return merges;
}
