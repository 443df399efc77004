#include "passes/calls/held_uses.h"

#include "dunlin/ir/index_rules.h"

static void let_go(DunHold *hold, DunValue *value) {
  dun_value_replace_uses(hold->placeholder, value);
  dun_placeholder_destroy(hold->placeholder);
  hold->placeholder = NULL;
}

// Inlining asks who uses an index inside a region, so those uses stay in sight.
static bool may_wait_for(const DunHeldUses *held, const DunValue *value) {
  return dun_definer(value) && dun_op_methods(dun_definer(value), &dun_call_interface) &&
         (!dun_is_index(dun_type_of(value)) || dun_is_at_top_of_scope(value)) &&
         !dun_map_find(&held->by_value, value);
}

void dun_replace_call_result(DunHeldUses *held, DunValue *result, DunValue *replacement) {
  const DunMapEntry *entry = dun_map_find(&held->by_value, result);
  size_t place = entry ? entry->number : 0;
  if (entry)
    dun_map_remove(&held->by_value, result);
  if (!may_wait_for(held, replacement)) {
    dun_value_replace_uses(result, replacement);
    if (place)
      let_go(&held->holds.items[place - 1], replacement);
    return;
  }
  if (!place) {
    DUN_PUSH(&held->holds,
             (DunHold){dun_placeholder_create(dun_type_of(result), dun_unknown_loc())});
    place = held->holds.count;
  }
  DunHold *hold = &held->holds.items[place - 1];
  hold->value = replacement;
  dun_value_replace_uses(result, hold->placeholder);
  dun_map_at(&held->by_value, replacement)->number = place;
}

void dun_release_uses(DunHeldUses *held) {
  for (size_t i = 0; i < held->holds.count; i++)
    if (held->holds.items[i].placeholder)
      let_go(&held->holds.items[i], held->holds.items[i].value);
  dun_free(held->holds.items);
  dun_map_free(&held->by_value);
  *held = (DunHeldUses){0};
}
