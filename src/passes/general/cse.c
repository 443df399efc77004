// --cse: reusing the results of an equal op that dominates.
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/effects.h"
#include "dunlin/analysis/equivalence.h"
#include "dunlin/analysis/flow.h"
#include "passes/general/passes.h"

enum { REUSED, DEAD }; // statistics
enum { CLOBBERS = DUN_WRITES | DUN_FREES | DUN_ACTS };
enum { UNREPEATABLE = CLOBBERS | DUN_ALLOCATES | DUN_MAY_EXIT };

typedef struct Known {
  DunOp *op;
  uint32_t hash;
  uint32_t next; // in its bucket, counting from 1
} Known;

typedef struct Cse {
  DunPassRun *run;
  DUN_VECTOR(Known) known; // the ops that dominate this point, oldest first
  uint32_t *buckets;
  size_t bucket_count;
  size_t floor; // those before this are out of sight, beyond an isolated op
  // Stands for the state of memory: it changes wherever that may. An op that reads keeps it in its
  // mark, and is equal only to one with the same.
  uint32_t memory, last_read;
  DunDominance dominance;
  DunMap effects;    // of large ops. No op is made or gains an effect, so it stays safe.
  DunRegion *region; // the one to go into
  size_t depth;
} Cse;

// ---- The table ----

static void link_known(Cse *cse, size_t index) {
  uint32_t *bucket = &cse->buckets[cse->known.items[index].hash & (cse->bucket_count - 1)];
  cse->known.items[index].next = *bucket;
  *bucket = (uint32_t)index + 1;
}

static void remember(Cse *cse, DunOp *op, uint32_t hash) {
  if (cse->known.count == cse->bucket_count) {
    dun_free(cse->buckets);
    cse->bucket_count = DUN_MAX(4 * cse->bucket_count, 256);
    cse->buckets = dun_allocate_zeroed(cse->bucket_count, sizeof *cse->buckets);
    for (size_t i = 0; i < cse->known.count; i++)
      link_known(cse, i);
  }
  DUN_PUSH(&cse->known, (Known){op, hash});
  link_known(cse, cse->known.count - 1);
}

static void forget_from(Cse *cse, size_t count) {
  while (cse->known.count > count) {
    Known known = DUN_POP(&cse->known);
    cse->buckets[known.hash & (cse->bucket_count - 1)] = known.next;
  }
}

static bool is_swappable(const DunOp *op) {
  return dun_has_trait(op, DUN_COMMUTATIVE) && op->operand_count == 2 && !op->region_count;
}

static bool are_equal(const DunOp *a, const DunOp *b) {
  if (is_swappable(a) && dun_same_shape(a, b) && dun_operand(a, 0) == dun_operand(b, 1) &&
      dun_operand(a, 1) == dun_operand(b, 0))
    return true;
  return dun_ops_equivalent(a, b);
}

static uint32_t hash_of(const DunOp *op) {
  enum { NESTED_OPS_HASHED = 32 };
  uint64_t hash = dun_shape_hash(op) + op->mark;
  for (size_t i = 0; i < dun_operand_count(op); i++)
    hash = (is_swappable(op) ? hash : 31 * hash) + dun_hash_word((uintptr_t)dun_operand(op, i), 0);
  size_t count = 0;
  for (const DunOp *inner = op;
       op->region_count && count++ < NESTED_OPS_HASHED && (inner = dun_walk_next(op, inner));) {
    hash = dun_hash_word(dun_shape_hash(inner), hash);
    for (size_t i = 0; i < dun_operand_count(inner); i++)
      if (!dun_is_defined_inside(dun_operand(inner, i), op))
        hash = dun_hash_word((uintptr_t)dun_operand(inner, i), hash);
  }
  return (uint32_t)hash;
}

static DunOp *find_equal(const Cse *cse, const DunOp *op, uint32_t hash) {
  for (size_t at = cse->buckets ? cse->buckets[hash & (cse->bucket_count - 1)] : 0;
       at > cse->floor;) {
    const Known *known = &cse->known.items[at - 1];
    if (known->hash == hash && known->op->mark == op->mark && are_equal(known->op, op))
      return known->op;
    at = known->next;
  }
  return NULL;
}

// ---- The walk ----

static unsigned effects_of(Cse *cse, const DunOp *op, unsigned wanted) {
  return op->region_count ? dun_remembered_effects(&cse->effects, op, wanted)
                          : dun_own_effects(op) & wanted;
}

static bool visit_region(void *data);

static void visit_regions(Cse *cse, const DunOp *op) {
  size_t floor = cse->floor;
  // In a dataflow region, an op that came before this one may depend on it.
  if (dun_has_trait(op, DUN_ISOLATED | DUN_UNREGISTERED) ||
      dun_region_kind(dun_op_region(op)) == DUN_DATAFLOW)
    cse->floor = cse->known.count;
  DUN_EACH_REGION (region, op) {
    if (!dun_entry_block(region))
      continue;
    DunTiming timing = dun_region_def(region)->timing;
    bool at_once = timing == DUN_IMMEDIATE || timing == DUN_CONCURRENT;
    if (!at_once || (dun_own_effects(op) & CLOBBERS) ||
        (cse->memory == cse->last_read && dun_region_repeats(region) &&
         effects_of(cse, op, CLOBBERS)))
      cse->memory++;
    cse->region = region;
    dun_descend(++cse->depth, visit_region, cse);
    cse->depth--;
  }
  cse->floor = floor;
}

static void visit_op(Cse *cse, DunOp *op, bool in_order) {
  dun_prefetch_ahead(op);
  if (op->region_count)
    visit_regions(cse, op);
  unsigned effects = dun_own_effects(op);
  cse->memory += (effects & CLOBBERS) != 0;
  if (!dun_has_used_results(op) && !effects_of(cse, op, DUN_LASTING_EFFECTS) &&
      dun_is_removable(op)) {
    dun_erase(&cse->run->rewriter, op);
    cse->run->statistics[DEAD]++;
    return;
  }
  if (!dun_result_count(op) || dun_has_trait(op, DUN_TERMINATOR) ||
      (op->region_count ? effects_of(cse, op, UNREPEATABLE) : effects & UNREPEATABLE))
    return;
  bool reads = op->region_count ? effects_of(cse, op, DUN_READS) : effects & DUN_READS;
  if (reads && !in_order)
    return;
  op->mark = reads ? cse->last_read = cse->memory : 0;
  uint32_t hash = hash_of(op);
  DunOp *equal = find_equal(cse, op, hash);
  if (!equal) {
    remember(cse, op, hash);
    return;
  }
  if (!dun_op_loc(equal).bits)
    dun_op_set_loc(equal, dun_op_loc(op));
  dun_replace_op_with(&cse->run->rewriter, op, equal);
  cse->run->statistics[REUSED]++;
}

static void visit_block(Cse *cse, const DunBlock *block) {
  bool in_order = dun_region_kind(dun_block_region(block)) == DUN_CFG ||
                  dun_has_trait(dun_block_op(block), DUN_SYMBOL_TABLE | DUN_UNREGISTERED);
  DUN_EACH_OP_SAFE (op, block)
    visit_op(cse, op, in_order);
}

static bool visit_region(void *data) {
  Cse *cse = data;
  const DunBlock *entry = dun_entry_block(cse->region);
  size_t start = cse->known.count;
  if (!dun_next_block(entry)) {
    visit_block(cse, entry);
    forget_from(cse, start);
    return true;
  }
  // A block's mark is how many ops were known at its end.
  const DunDomNode *node = dun_dom_node(&cse->dominance, entry);
  while (node) {
    forget_from(cse, node->parent ? node->parent->block->mark : start);
    visit_block(cse, node->block);
    node->block->mark = (uint32_t)cse->known.count;
    cse->memory++;
    const DunDomNode *next = node->child;
    for (; !next && node; node = node->parent)
      next = node->sibling;
    node = next;
  }
  dun_dominance_forget(&cse->dominance, dun_block_region(entry)); // its op may be erased
  forget_from(cse, start);
  return true;
}

static bool run(DunPassRun *run, DunOp *op) {
  Cse cse = {run, .memory = 1};
  visit_regions(&cse, op);
  run->unchanged = !run->statistics[REUSED] && !run->statistics[DEAD];
  dun_free(cse.known.items);
  dun_free(cse.buckets);
  dun_dominance_free(&cse.dominance);
  dun_map_free(&cse.effects);
  return true;
}

const DunPassDef dun_cse_pass = {
    .name = "cse",
    .summary = "Reuses the results of equal ops, and of loads with no write between",
    .description =
        "Replaces an op that has no effects by an equal one that dominates it, also from an "
        "enclosing region, and erases dead ops. An op that only reads is reused while nothing can "
        "have written memory since, which for a loop includes its own earlier iterations.",
    .statistics = DUN_STATISTICS("ops reused", "dead ops erased"),
    .local = true,
    .run = run,
    .title = "CSE",
};
