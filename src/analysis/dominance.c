// Questions of dominance between blocks, ops and values.
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/effects.h"

static bool dominates_in_region(DunDominance *dominance, const DunBlock *a, const DunBlock *b) {
  if (a == b || (!dominance->post && !dun_previous_block(a)))
    return true;
  const DunDomNode *upper = dun_dom_node(dominance, a), *lower = dun_dom_node(dominance, b);
  return !lower->leave || (upper->enter <= lower->enter && lower->enter < upper->leave);
}

bool dun_block_dominates(DunDominance *dominance, const DunBlock *a, const DunBlock *b) {
  if (a != b && dun_block_region(a) != dun_block_region(b)) {
    const DunOp *holder = dun_ancestor_in_region(dun_block_op(b), dun_block_region(a));
    b = holder ? dun_op_block(holder) : NULL;
  }
  return b && dominates_in_region(dominance, a, b);
}

// Whether `user` uses `source`, directly or through other ops of their block.
static bool depends_on(const DunOp *user, const DunOp *source) {
  DunOpVector pending = {0};
  DunMap seen = {0};
  DUN_PUSH(&pending, (DunOp *)source);
  while (pending.count && !dun_map_find(&seen, user)) {
    const DunOp *op = DUN_POP(&pending);
    for (size_t i = 0; i < dun_result_count(op); i++)
      DUN_EACH_USE (use, dun_result(op, i)) {
        DunOp *next = dun_ancestor_in_block(dun_user(use), dun_op_block(source));
        if (next && dun_map_add(&seen, next))
          DUN_PUSH(&pending, next);
      }
  }
  bool found = dun_map_find(&seen, user);
  dun_map_free(&seen);
  dun_free(pending.items);
  return found;
}

static bool may_exit_within(const DunOp *first, const DunOp *end) {
  for (const DunOp *op = first; op != end; op = dun_next_op(op))
    if (dun_effects(op, DUN_MAY_EXIT))
      return true;
  return false;
}

// Both are in one region.
static bool post_dominates(DunDominance *dominance, const DunOp *a, const DunOp *b) {
  if (dun_op_block(a) == dun_op_block(b))
    return dun_is_before(b, a) && !may_exit_within(b, a);
  return dominates_in_region(dominance, dun_op_block(a), dun_op_block(b)) &&
         !may_exit_within(dun_first_op(dun_op_block(a)), a);
}

// Both are in one region.
static bool precedes(DunDominance *dominance, const DunOp *a, const DunOp *b) {
  DunRegionKind kind = dun_region_kind(dun_op_region(a));
  if (kind == DUN_GRAPH)
    return true;
  if (kind == DUN_DATAFLOW)
    return dominance->post ? depends_on(a, b) : depends_on(b, a);
  if (dominance->post)
    return post_dominates(dominance, a, b);
  if (dun_op_block(a) == dun_op_block(b))
    return dun_is_before(a, b);
  return dominates_in_region(dominance, dun_op_block(a), dun_op_block(b));
}

static const DunOp *ancestor_beside(const DunOp *op, const DunBlock *block) {
  return dun_block_region(block) ? dun_ancestor_in_region(op, dun_block_region(block))
                                 : dun_ancestor_in_block(op, block);
}

bool dun_op_dominates(DunDominance *dominance, const DunOp *a, const DunOp *b) {
  if (!dun_op_block(a))
    return a != b && dun_encloses(a, b);
  const DunOp *beside = ancestor_beside(b, dun_op_block(a));
  return beside && ((beside == a && b != a) || precedes(dominance, a, beside));
}

bool dun_value_dominates(DunDominance *dominance, const DunValue *value, const DunOp *user) {
  const DunBlock *block = dun_value_block(value);
  const DunOp *definer = dun_definer(value), *beside = block ? ancestor_beside(user, block) : NULL;
  if (!beside)
    return false;
  if (!definer)
    return dominates_in_region(dominance, block, dun_op_block(beside));
  // In a dataflow region a use makes its own dominance, unless it would close a cycle.
  if (dun_region_kind(dun_block_region(block)) == DUN_DATAFLOW)
    return beside != definer && !depends_on(definer, beside);
  return precedes(dominance, definer, beside);
}
