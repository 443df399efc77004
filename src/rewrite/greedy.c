// The greedy driver. It takes ops in upstream's order, since users' tests depend on the outcome.
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/effects.h"
#include "rewrite/constants.h"
#include "rewrite/fold.h"

// What the driver knows of an op, found by the op's mark.
typedef struct Entry {
  DunOp *op; // NULL once erased
  uint16_t visits;
  bool queued;
  bool frozen; // it is near a cycle of uses, round which patterns would run for ever
} Entry;

// A large op that keeps coming back waits until the rest is done. Otherwise each change inside it
// would cost a look at all of it.
enum { EAGER_VISITS = 4, FEW_OPERANDS = 16 };

enum { USUAL_OPS = 64 };

// The mark of an op that is being erased, which another that goes with it must not bring back.
#define ERASED UINT32_MAX

typedef struct Driver {
  DunListener listener;
  DunListener *outer; // the caller's
  DunRewriter rewriter;
  const DunGreedyOptions *options;
  DunRegion *scope;
  DUN_VECTOR(Entry) entries;
  DUN_VECTOR(uint32_t) stack, waiting;
  DunConstantPool constants;
  DunFoldScratch scratch;
  DunMap effects;       // of large ops, as they were earlier in this round
  DunMap existing;      // the ops that were there at the start, if that matters
  size_t rewrites;      // by patterns, in this round
  bool has_cycles;      // some region has several blocks or is a graph, so may hold dead cycles
  bool regions_settled; // simplifying them found nothing at the end of the last round
} Driver;

// ---- The worklist ----

static inline Entry *find_entry(const Driver *driver, const DunOp *op) {
  bool known = op->mark < driver->entries.count && driver->entries.items[op->mark].op == op;
  return known ? &driver->entries.items[op->mark] : NULL;
}

static inline Entry *entry_of(Driver *driver, DunOp *op) {
  if (!find_entry(driver, op)) {
    op->mark = (uint32_t)driver->entries.count;
    DUN_PUSH(&driver->entries, (Entry){op});
  }
  return &driver->entries.items[op->mark];
}

static bool enqueue(Driver *driver, DunOp *op) {
  Entry *entry = op->mark == ERASED ? NULL : entry_of(driver, op);
  if (!entry || entry->queued)
    return false;
  entry->queued = true;
  if (entry->visits > EAGER_VISITS && (op->region_count || op->operand_count > FEW_OPERANDS))
    DUN_PUSH(&driver->waiting, op->mark);
  else
    DUN_PUSH(&driver->stack, op->mark);
  return true;
}

static bool in_scope(const Driver *driver, const DunOp *op) {
  while (op && !find_entry(driver, op) && dun_op_region(op) != driver->scope)
    op = dun_parent(op);
  return op;
}

// A change to an op may let the ops around it simplify too.
static void revisit(Driver *driver, DunOp *op) {
  if (!in_scope(driver, op))
    return;
  enqueue(driver, op);
  while (dun_op_region(op) != driver->scope && (op = dun_parent(op)) && enqueue(driver, op))
    ;
}

static void reverse(uint32_t *items, size_t count) {
  for (size_t i = 0; i < count / 2; i++) {
    uint32_t swapped = items[i];
    items[i] = items[count - 1 - i];
    items[count - 1 - i] = swapped;
  }
}

static Entry *next_entry(Driver *driver) {
  while (driver->stack.count || driver->waiting.count) {
    if (!driver->stack.count) {
      for (size_t i = driver->waiting.count; i--;)
        DUN_PUSH(&driver->stack, driver->waiting.items[i]);
      driver->waiting.count = 0;
    }
    Entry *entry = &driver->entries.items[DUN_POP(&driver->stack)];
    entry->queued = false;
    entry->visits += entry->visits < UINT16_MAX;
    if (entry->op)
      return entry;
  }
  return NULL;
}

// ---- Listening ----

static void on_inserted(DunListener *self, DunOp *op) {
  Driver *driver = (Driver *)self;
  revisit(driver, op);
  if (driver->outer && driver->outer->inserted)
    driver->outer->inserted(driver->outer, op);
}

static void on_changed(DunListener *self, DunOp *op) {
  Driver *driver = (Driver *)self;
  revisit(driver, op);
  if (driver->outer && driver->outer->changed)
    driver->outer->changed(driver->outer, op);
}

static void on_replacing(DunListener *self, DunValue *old, DunValue *replacement) {
  DunListener *outer = ((Driver *)self)->outer;
  if (outer && outer->replacing)
    outer->replacing(outer, old, replacement);
}

// Whether a value has at most one user besides `leaving`. A long chain of uses says no.
static bool has_few_users(const DunValue *value, const DunOp *leaving) {
  const DunOp *other = NULL;
  size_t seen = 0;
  DUN_EACH_USE (use, value) {
    if (++seen > FEW_OPERANDS || (other && dun_user(use) != other && dun_user(use) != leaving))
      return false;
    other = dun_user(use) == leaving ? other : dun_user(use);
  }
  return true;
}

static void on_erasing(DunListener *self, DunOp *op) {
  Driver *driver = (Driver *)self;
  if (driver->outer && driver->outer->erasing)
    driver->outer->erasing(driver->outer, op);
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    const DunValue *value = dun_operand(op, i);
    DunOp *definer = value ? dun_definer(value) : NULL;
    if (definer && has_few_users(value, op))
      revisit(driver, definer);
  }
  if (driver->existing.count)
    dun_map_remove(&driver->existing, op);
  if (op->region_count)
    dun_map_remove(&driver->effects, op);
  Entry *entry = find_entry(driver, op);
  if (entry)
    entry->op = NULL;
  op->mark = ERASED;
}

// ---- One op ----

static bool apply(Driver *driver, const DunPattern *pattern, DunOp *op) {
  const DunMap *disabled = driver->options->disabled;
  if (disabled && dun_map_find(disabled, pattern))
    return false;
  dun_work_at(&driver->rewriter, op);
  return pattern->apply(&driver->rewriter, op);
}

static bool apply_patterns(Driver *driver, DunOp *op) {
  const DunGreedyOptions *options = driver->options;
  for (const DunPattern *own = options->canonical ? dun_def(op)->patterns : NULL; own && own->name;
       own++)
    if (apply(driver, own, op))
      return true;
  for (size_t i = 0; i < options->pattern_count; i++)
    if ((!options->patterns[i].root || dun_is(op, options->patterns[i].root)) &&
        apply(driver, options->patterns[i].pattern, op))
      return true;
  if (!options->apply)
    return false;
  dun_work_at(&driver->rewriter, op);
  return options->apply(options->data, &driver->rewriter, op);
}

// In code that has just become unreachable, an op may come to use its own result.
static bool is_adrift(const DunOp *op) {
  const DunBlock *block = dun_op_block(op);
  if (!dun_previous_block(block))
    return false;
  for (size_t i = 0; i < DUN_MIN(dun_operand_count(op), FEW_OPERANDS); i++)
    if (dun_definer(dun_operand(op, i)) == op)
      return true;
  return !dun_first_branch_to(block);
}

// An op that has lost its effects since they were remembered goes in the next round.
static inline bool is_dead(Driver *driver, const DunOp *op) {
  if (dun_has_used_results(op) ||
      (op->region_count && dun_remembered_effects(&driver->effects, op, DUN_LASTING_EFFECTS)))
    return false;
  return dun_is_removable(op);
}

static bool simplify(Driver *driver, DunOp *op, bool frozen) {
  DunRewriter *rewriter = &driver->rewriter;
  bool folds = driver->options->fold;
  if (driver->options->existing_only && !dun_map_find(&driver->existing, op))
    return false;
  if ((folds || driver->options->tidy) && is_dead(driver, op)) {
    dun_erase(rewriter, op);
    return true;
  }
  if (frozen || is_adrift(op))
    return false;
  DunFold fold = DUN_NOT_FOLDED;
  if (folds && (dun_def(op)->fold || dun_has_trait(op, DUN_COMMUTATIVE)) &&
      !dun_has_trait(op, DUN_CONSTANT)) {
    dun_work_at(rewriter, op);
    fold = dun_fold_to_values(rewriter, op, &driver->scratch);
  }
  if (fold == DUN_FOLDED) {
    dun_replace_op(rewriter, op, DUN_VALUES_OF(driver->scratch.values));
    return true;
  }
  if (fold == DUN_FOLDED_IN_PLACE)
    dun_changed(rewriter, op);
  bool rewritten = apply_patterns(driver, op);
  driver->rewrites += rewritten;
  return rewritten || fold;
}

// ---- One round ----

static void freeze_cycles(Driver *driver, const DunBlock *block) {
  bool has_values = false;
  DUN_EACH_OP (op, block)
    has_values |= dun_result_count(op) != 0;
  driver->has_cycles |= has_values;
  DunOpVector order = {0}, cycle = {0};
  if (has_values && !dun_topological_order(block, &order, &cycle))
    DUN_EACH_OP (root, block)
      for (DunOp *op = root; op;
           op = dun_has_trait(op, DUN_ISOLATED) ? dun_walk_past(root, op) : dun_walk_next(root, op))
        entry_of(driver, op)->frozen = true;
  dun_free(order.items);
  dun_free(cycle.items);
}

static bool prepare_region(Driver *driver, DunRegion *region) {
  if (dun_block_count(region) > 1) {
    driver->has_cycles = true;
    return driver->options->regions && !driver->regions_settled &&
           dun_erase_unreachable_blocks(&driver->rewriter, region);
  }
  if (dun_block_count(region) && dun_region_kind(region) == DUN_GRAPH)
    freeze_cycles(driver, dun_entry_block(region));
  return false;
}

static bool prepare_regions(Driver *driver, const DunOp *op) {
  bool changed = false;
  DUN_EACH_REGION (region, op)
    changed |= prepare_region(driver, region);
  return changed;
}

static inline void admit(Driver *driver, DunOp *op) {
  const DunGreedyOptions *options = driver->options;
  DunPooling pooling = DUN_CONSTANT_STAYED;
  if (dun_has_trait(op, DUN_CONSTANT) && (options->fold || options->tidy) &&
      !options->keep_constants)
    pooling = dun_pool_constant(&driver->constants, &driver->rewriter, op, driver->scope);
  if (pooling != DUN_CONSTANT_ERASED) {
    op->mark -= op->mark == ERASED; // left by another pass
    Entry *entry = entry_of(driver, op);
    if (!entry->queued)
      DUN_PUSH(&driver->stack, op->mark);
    entry->queued = true;
  }
  if (pooling == DUN_CONSTANT_MOVED && driver->outer && driver->outer->inserted)
    driver->outer->inserted(driver->outer, op);
}

static bool admit_tree(Driver *driver, DunOp *root) {
  bool changed = false;
  if (driver->options->bottom_up) {
    for (DunOp *op = root; op; op = dun_walk_next(root, op))
      changed |= op->region_count && prepare_regions(driver, op);
    for (DunOp *op = dun_post_order_first(root), *next; op; op = next) {
      next = dun_post_order_next(root, op);
      admit(driver, op);
    }
    return changed;
  }
  for (DunOp *op = root, *next; op; op = next) {
    changed |= op->region_count && prepare_regions(driver, op);
    next = dun_walk_next(root, op);
    admit(driver, op);
  }
  return changed;
}

static bool run_round(Driver *driver) {
  const DunGreedyOptions *options = driver->options;
  driver->entries.count = driver->stack.count = driver->waiting.count = 0;
  driver->has_cycles = false;
  dun_map_clear(&driver->effects);
  dun_constant_pool_clear(&driver->constants);
  bool changed = prepare_region(driver, driver->scope);
  DUN_EACH_BLOCK (block, driver->scope)
    DUN_EACH_OP_SAFE (op, block)
      changed |= admit_tree(driver, op);
  if (!options->bottom_up)
    reverse(driver->stack.items, driver->stack.count);

  driver->rewrites = 0;
  for (const Entry *entry; (!options->max_rewrites || driver->rewrites < options->max_rewrites) &&
                           (entry = next_entry(driver));)
    changed |= simplify(driver, entry->op, entry->frozen);

  // Pooling constants is no change, but may make blocks alike.
  bool due = changed || !driver->regions_settled || options->regions == DUN_MERGE_BLOCKS;
  driver->regions_settled =
      driver->has_cycles &&
      !(due && dun_simplify_region(&driver->rewriter, driver->scope, options->regions));
  return changed || (driver->has_cycles && !driver->regions_settled);
}

static void note_existing(Driver *driver) {
  DUN_EACH_BLOCK (block, driver->scope)
    DUN_EACH_OP (root, block)
      for (DunOp *op = root; op; op = dun_walk_next(root, op))
        dun_map_add(&driver->existing, op);
}

bool dun_apply_greedily_in(DunRewriter *rewriter, DunRegion *region,
                           const DunGreedyOptions *options) {
  Driver driver = {{on_inserted, on_changed, on_replacing, on_erasing},
                   rewriter->listener,
                   dun_rewriter(rewriter->context),
                   options,
                   region};
  driver.rewriter.listener = &driver.listener;
  DUN_RESERVE(&driver.entries, USUAL_OPS);
  DUN_RESERVE(&driver.stack, USUAL_OPS);
  if (options->existing_only)
    note_existing(&driver);
  bool changed = dun_entry_block(region);
  for (size_t round = 0; changed && (!options->max_iterations || round < options->max_iterations);
       round++)
    changed = run_round(&driver);
  dun_map_free(&driver.existing);
  dun_map_free(&driver.effects);
  dun_free(driver.entries.items);
  dun_free(driver.stack.items);
  dun_free(driver.waiting.items);
  dun_constant_pool_free(&driver.constants);
  dun_fold_scratch_free(&driver.scratch);
  return !changed;
}

bool dun_apply_greedily(DunRewriter *rewriter, DunOp *root, const DunGreedyOptions *options) {
  bool settled = true;
  DUN_EACH_REGION (region, root)
    settled &= dun_apply_greedily_in(rewriter, region, options);
  return settled;
}

void dun_collect_patterns(DunPatternVector *patterns, DunContext *context) {
  const DunDialect *dialect;
  for (size_t i = 0; (dialect = dun_dialect_at(context, i)); i++)
    for (const DunOpDef *const *def = dialect->ops; def && *def; def++)
      for (const DunPattern *pattern = (*def)->patterns; pattern && pattern->name; pattern++)
        DUN_PUSH(patterns, (DunRootedPattern){*def, pattern});
}
