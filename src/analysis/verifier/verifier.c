// The verifier's walk: it meets each op once, and checks on the way that its operands reach it.
#include "analysis/verifier/checks.h"
#include "dunlin/analysis/dominance.h"
#include "dunlin/ir/index_rules.h"
#include "ir/digest.h"

#include <stdatomic.h>

// A region that the walk is in.
typedef struct Level {
  const DunRegion *region;
  const DunOp *op; // the op of it that the walk is at or inside
  bool ordered;    // it is a CFG
} Level;

// The innermost levels are searched, and those further out are kept in a map.
enum { NEAR_LEVELS = 8, SIGNATURES = 4096 };

typedef struct Verifier {
  DUN_VECTOR(Level) levels;
  DunMap far_levels;
  size_t isolation; // the first level inside the closest isolated op
  size_t depth;     // of the op that this verifier started at
  bool open;        // that op lies in a region whose values it may use
  bool lenient;     // toward what can be mended
  DunDominance dominance;
  DunEdges edges;
  DunOpVector isolated;     // ops whose insides are left until their region has been walked
  DunOpVector ruled;        // ops with index rules, left until their isolated op has been
  DunOpVector symbol_users; // left until their symbol table has been
  unsigned misses;
  _Atomic uint64_t *passed; // digests of signatures that have passed, which the context keeps
} Verifier;

static void *create_digests(DunContext *context) {
  return dun_context_allocate(context, SIGNATURES * sizeof(uint64_t));
}

static void free_verifier(Verifier *verifier) {
  dun_free(verifier->levels.items);
  dun_map_free(&verifier->far_levels);
  dun_dominance_free(&verifier->dominance);
  dun_free(verifier->edges.items);
  dun_free(verifier->isolated.items);
  dun_free(verifier->ruled.items);
  dun_free(verifier->symbol_users.items);
}

// ---- Operands ----

static void enter_level(Verifier *verifier, const DunRegion *region) {
  size_t count = verifier->levels.count;
  if (count >= NEAR_LEVELS)
    dun_map_at(&verifier->far_levels, verifier->levels.items[count - NEAR_LEVELS].region)->number =
        count - NEAR_LEVELS;
  DUN_PUSH(&verifier->levels, (Level){region, NULL, dun_region_kind(region) == DUN_CFG});
}

static void leave_level(Verifier *verifier) {
  size_t count = --verifier->levels.count;
  if (count >= NEAR_LEVELS)
    dun_map_remove(&verifier->far_levels, verifier->levels.items[count - NEAR_LEVELS].region);
}

// NULL unless the walk is in the region, with no isolated op between.
static inline const Level *find_level(const Verifier *verifier, const DunRegion *region) {
  size_t at = verifier->levels.count;
  for (size_t tried = 0; tried < NEAR_LEVELS && at > verifier->isolation; tried++)
    if (verifier->levels.items[--at].region == region)
      return &verifier->levels.items[at];
  const DunMapEntry *far = region ? dun_map_find(&verifier->far_levels, region) : NULL;
  return far && far->number >= verifier->isolation ? &verifier->levels.items[far->number] : NULL;
}

static bool reaches(Verifier *verifier, const DunValue *value, const DunOp *op) {
  const DunBlock *block = dun_value_block(value);
  const Level *level = block ? find_level(verifier, dun_block_region(block)) : NULL;
  if (!level) {
    const DunOp *isolated = dun_ancestor_with(op, DUN_ISOLATED);
    if (!verifier->open || verifier->isolation ||
        (isolated && !dun_is_defined_inside(value, isolated)))
      return false;
    return !verifier->levels.count || dun_value_dominates(&verifier->dominance, value, op);
  }
  if (dun_op_block(level->op) != block)
    return dun_block_dominates(&verifier->dominance, block, dun_op_block(level->op));
  return !level->ordered || !dun_definer(value) || dun_is_before(dun_definer(value), level->op) ||
         (level->op == op && !dun_is_reachable(&verifier->dominance, block));
}

static bool refuse_operand(const DunOp *op, size_t index) {
  const DunValue *value = dun_operand(op, index);
  const DunOp *isolated = dun_ancestor_with(op, DUN_ISOLATED);
  DunDiagnostic *error =
      isolated && !dun_is_defined_inside(value, isolated)
          ? dun_diagnose_op(op, DUN_ERROR,
                            "operand #%zu comes from outside '%s', which is isolated from above",
                            index, dun_op_name(isolated))
          : dun_diagnose_op(op, DUN_ERROR, "operand #%zu does not dominate this use", index);
  return dun_emit(dun_note(error, dun_value_loc(value), "it is defined here"));
}

// The usual case: a value from an earlier op, or an argument, of a block that the walk is in.
static inline bool plainly_reaches(const Verifier *verifier, const DunValue *value,
                                   const DunOp *here) {
  const DunBlock *block = dun_value_block(value);
  for (size_t count = verifier->levels.count, at = count - 1; here->block != block;) {
    if (at == verifier->isolation || at + NEAR_LEVELS == count)
      return false;
    here = verifier->levels.items[--at].op;
  }
  return !dun_definer(value) || dun_definer(value)->order < here->order;
}

static inline bool check_operands(Verifier *verifier, const DunOp *op) {
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    const DunValue *value = dun_operand(op, i);
    if (!(verifier->levels.count && plainly_reaches(verifier, value, op)) &&
        !reaches(verifier, value, op))
      return refuse_operand(op, i);
    if (dun_type_of(value)->kind == DUN_TYPE_TOKEN && !dun_check_token_use(op, i))
      return false;
  }
  return true;
}

// ---- One op ----

static bool check_new_signature(const DunOp *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    if (!dun_operand(op, i))
      return dun_op_error(op, "has lost operand #%zu", i);
  return dun_check_signature(op);
}

// Most ops have the signature of one seen before.
static inline bool check_signature(Verifier *verifier, const DunOp *op) {
  uint64_t digest = dun_signature_digest(op);
  _Atomic uint64_t *passed = &verifier->passed[digest % SIGNATURES];
  uint64_t known = atomic_load_explicit(passed, memory_order_relaxed);
  if (known == digest)
    return true;
  if (!check_new_signature(op))
    return false;
  // A symbol's comes only once. Others seldom push one out, as threads pay for each write.
  if (!dun_symbol_name(op) && (!known || ++verifier->misses % 8 == 0))
    atomic_store_explicit(passed, digest, memory_order_relaxed);
  return true;
}

static inline bool has_structure(const DunOp *op) {
  return op->region_count || op->successor_count || op->info->has_structure;
}

static bool is_excused(const Verifier *verifier, const DunOp *op) {
  const DunMend *mend = verifier->lenient ? dun_op_methods(op, &dun_mend_interface) : NULL;
  return mend && mend->is_broken && mend->is_broken(op);
}

static inline bool check_interfaces(Verifier *verifier, const DunOp *op) {
  for (const DunImplementation *each = dun_def(op)->interfaces; each->interface; each++) {
    if (each->interface == &dun_symbol_user_interface)
      DUN_PUSH(&verifier->symbol_users, (DunOp *)op);
    else if (each->interface == &dun_index_rules_interface && !verifier->lenient)
      DUN_PUSH(&verifier->ruled, (DunOp *)op);
    else if (each->interface == &dun_function_interface && !dun_check_function(op))
      return false;
  }
  return !dun_has_trait(op, DUN_TERMINATOR) || dun_check_control(op);
}

static inline bool check_outside(Verifier *verifier, const DunOp *op) {
  const DunOpDef *def = dun_def(op);
  return check_signature(verifier, op) && (!has_structure(op) || dun_check_structure(op)) &&
         (!dun_has_trait(op, DUN_SYMBOL) || dun_check_symbol(op)) &&
         (!def->verify || is_excused(verifier, op) || def->verify(op)) &&
         (!def->interfaces || check_interfaces(verifier, op)) && check_operands(verifier, op);
}

static bool check_index_rules(Verifier *verifier, size_t first) {
  if (verifier->ruled.count == first)
    return true;
  DunIndexCache cache = {0};
  bool good = true;
  for (size_t i = first; good && i < verifier->ruled.count; i++)
    good = dun_verify_index_rules(&cache, verifier->ruled.items[i]);
  verifier->ruled.count = first;
  dun_index_cache_free(&cache);
  return good;
}

static bool check_symbol_uses(Verifier *verifier, const DunOp *table, size_t first) {
  DunSymbols symbols = {0};
  bool good = dun_check_symbol_table(table, &symbols);
  for (size_t i = first; good && i < verifier->symbol_users.count; i++) {
    const DunOp *user = verifier->symbol_users.items[i];
    good = ((const DunSymbolUser *)dun_op_methods(user, &dun_symbol_user_interface))
               ->verify(user, &symbols);
  }
  verifier->symbol_users.count = first;
  dun_symbols_free(&symbols);
  return good;
}

// ---- The walk ----

static bool verify_inside(Verifier *verifier, const DunOp *op);

// Nothing about such an op depends on the walk around it, so all its checks can wait.
static bool stands_alone(const DunOp *op) {
  return op->region_count && dun_has_trait(op, DUN_ISOLATED) && !op->operand_count &&
         !op->result_count && !dun_has_trait(op, DUN_TERMINATOR) && !op->successor_count;
}

static bool verify_alone(Verifier *verifier, const DunOp *op) {
  size_t first_ruled = verifier->ruled.count;
  return (!stands_alone(op) || check_outside(verifier, op)) && verify_inside(verifier, op) &&
         check_index_rules(verifier, first_ruled);
}

// A run of isolated ops for one thread.
typedef struct Share {
  const Verifier *outer;
  DunOp *const *ops;
  size_t count;
  DunOpVector symbol_users;
} Share;

static bool verify_share(void *data, size_t index) {
  Share *share = (Share *)data + index;
  const Verifier *outer = share->outer;
  Verifier verifier = {.depth = outer->depth + outer->levels.count,
                       .lenient = outer->lenient,
                       .passed = outer->passed};
  bool good = true;
  for (size_t i = 0; good && i < share->count; i++)
    good = verify_alone(&verifier, share->ops[i]);
  share->symbol_users = verifier.symbol_users;
  verifier.symbol_users.items = NULL;
  free_verifier(&verifier);
  return good;
}

static bool verify_in_parallel(Verifier *verifier, DunOp *const *ops, size_t count) {
  DunContext *context = dun_op_context(ops[0]);
  size_t share_count = DUN_MIN(count, (size_t)16 * dun_parallel_width(context));
  Share *shares = dun_allocate(share_count * sizeof *shares);
  for (size_t i = 0; i < share_count; i++) {
    size_t first = count * i / share_count;
    shares[i] = (Share){verifier, ops + first, count * (i + 1) / share_count - first};
  }
  bool good = dun_parallel(context, share_count, verify_share, shares);
  for (size_t i = 0; i < share_count; i++) {
    for (size_t j = 0; j < shares[i].symbol_users.count; j++)
      DUN_PUSH(&verifier->symbol_users, shares[i].symbol_users.items[j]);
    dun_free(shares[i].symbol_users.items);
  }
  dun_free(shares);
  return good;
}

static bool verify_isolated(Verifier *verifier, const DunOp *holder, size_t first) {
  size_t count = verifier->isolated.count - first;
  bool good = true;
  if (count > 1 && dun_is_worth_threads(holder))
    good = verify_in_parallel(verifier, verifier->isolated.items + first, count);
  else
    for (size_t i = 0; good && i < count; i++)
      good = verify_alone(verifier, verifier->isolated.items[first + i]);
  verifier->isolated.count = first;
  return good;
}

// In a graph, what an op uses may lie anywhere, so it is fetched while other ops are checked.
static const DunOp *prefetch_operands(const DunOp *op) {
  for (size_t i = 0; op && i < dun_operand_count(op); i++) {
    const char *value = (const char *)dun_operand(op, i);
    __builtin_prefetch(value);
    __builtin_prefetch(value ? value + sizeof(DunOp) : NULL); // its op's order
  }
  return op ? dun_next_op(op) : NULL;
}

static bool verify_region(void *data) {
  Verifier *verifier = data;
  const DunRegion *region = DUN_LAST(&verifier->levels).region;
  size_t first_isolated = verifier->isolated.count;
  DUN_EACH_BLOCK (block, region) {
    dun_order_ops(block);
    const DunOp *ahead = DUN_LAST(&verifier->levels).ordered ? NULL : dun_first_op(block);
    ahead = prefetch_operands(prefetch_operands(prefetch_operands(ahead)));
    DUN_EACH_OP (op, block) {
      dun_prefetch_ahead(op);
      ahead = prefetch_operands(ahead);
      DUN_LAST(&verifier->levels).op = op;
      if (!stands_alone(op) && !check_outside(verifier, op))
        return false;
      if (op->region_count && dun_has_trait(op, DUN_ISOLATED))
        DUN_PUSH(&verifier->isolated, op);
      else if ((op->region_count || dun_def(op)->verify_regions) && !verify_inside(verifier, op))
        return false;
    }
  }
  return verify_isolated(verifier, dun_region_op(region), first_isolated) &&
         (dun_region_kind(region) != DUN_DATAFLOW || dun_check_dataflow(region));
}

static bool verify_inside(Verifier *verifier, const DunOp *op) {
  size_t isolation = verifier->isolation;
  size_t first_ruled = verifier->ruled.count, first_user = verifier->symbol_users.count;
  bool isolated = dun_has_trait(op, DUN_ISOLATED), good = true;
  if (isolated)
    verifier->isolation = verifier->levels.count;
  for (size_t i = 0; good && i < dun_region_count(op); i++) {
    if (!dun_body(op, i))
      continue;
    enter_level(verifier, dun_region(op, i));
    good = dun_descend(verifier->depth + verifier->levels.count, verify_region, verifier);
    leave_level(verifier);
  }
  verifier->isolation = isolation;
  return good && (!dun_def(op)->verify_regions || dun_def(op)->verify_regions(op)) &&
         dun_check_edges(op, &verifier->edges) &&
         (!isolated || check_index_rules(verifier, first_ruled)) &&
         (!dun_has_trait(op, DUN_SYMBOL_TABLE) || check_symbol_uses(verifier, op, first_user));
}

static bool verify(const DunOp *op, bool lenient) {
  static const char key;
  Verifier verifier = {.open = true,
                       .lenient = lenient,
                       .passed =
                           dun_context_extension(dun_op_context(op), &key, create_digests, NULL)};
  bool good = check_outside(&verifier, op) && verify_inside(&verifier, op) &&
              check_index_rules(&verifier, 0);
  free_verifier(&verifier);
  return good;
}

bool dun_verify(const DunOp *op) { return verify(op, false); }

bool dun_verify_before_mending(const DunOp *op) { return verify(op, true); }
