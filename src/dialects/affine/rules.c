// Which values are valid dimensions and symbols.
#include "dialects/affine/shared.h"
#include "dunlin/analysis/effects.h"
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/memref.h"

// ---- What an operand allows ----

static unsigned allowed_classes(const DunOp *op, size_t operand) {
  DunMapUse maps[DUN_MAX_AFFINE_MAPS];
  for (size_t i = dun_affine_maps_of(op, maps); i-- > 0;) {
    if (operand < maps[i].first || operand - maps[i].first >= dun_input_count(maps[i].map))
      continue;
    bool is_dim = operand - maps[i].first < dun_dim_count(maps[i].map);
    if (dun_is(op, &dun_affine_apply))
      return is_dim ? DUN_ANY_INDEX : DUN_PLAIN_INDEX | DUN_SYMBOL_INDEX;
    bool lenient = dun_is(op, &dun_affine_prefetch) || dun_is(op, &dun_affine_dma_start) ||
                   dun_is(op, &dun_affine_dma_wait);
    return is_dim || lenient ? DUN_DIMENSION_INDEX | DUN_SYMBOL_INDEX : DUN_SYMBOL_INDEX;
  }
  return DUN_ANY_INDEX;
}

// ---- The class of a value ----

enum { EVIDENT_OPS = 64 }; // how far a search with no cache to share may look

static bool is_counter(const DunValue *argument) {
  const DunBlock *block = dun_value_block(argument);
  const DunOp *loop = block ? dun_block_op(block) : NULL;
  return dun_is(loop, &dun_affine_parallel) ||
         (dun_is(loop, &dun_affine_for) && dun_value_index(argument) == 0);
}

// The class that a value has whatever else is known, or 0.
static DunIndexClass obvious_class(const DunValue *value) {
  if (!dun_is_index(dun_type_of(value)))
    return DUN_PLAIN_INDEX;
  const DunOp *definer = dun_definer(value);
  if (dun_is_at_top_of_scope(value) || (definer && dun_has_trait(definer, DUN_CONSTANT)))
    return DUN_SYMBOL_INDEX;
  if (definer)
    return 0;
  return is_counter(value) ? DUN_DIMENSION_INDEX : DUN_PLAIN_INDEX;
}

// Upstream has affine scopes and pure ops in these dialects, and here nothing says which they are.
static bool is_foreign(const DunOp *op) {
  static const char *const dialects[] = {"gpu.",   "linalg.", "llvm.",   "nvvm.",
                                         "rocdl.", "shape.",  "tensor.", "vector."};
  for (size_t i = 0; op && dun_has_trait(op, DUN_UNREGISTERED) && i < DUN_COUNT(dialects); i++)
    if (dun_text_starts_with(dun_string_value(op->info->name), dialects[i]))
      return true;
  return false;
}

static bool may_be_foreign_symbol(const DunValue *value) {
  const DunBlock *block = dun_value_block(value);
  return is_foreign(dun_definer(value)) || (block && is_foreign(dun_block_op(block)));
}

static bool maps_dimensions(const DunOp *op) {
  return dun_is(op, &dun_affine_apply) || dun_is(op, &dun_affine_linearize_index) ||
         dun_is(op, &dun_affine_delinearize_index);
}

// Upstream counts these as pure though they may divide by zero, so IR relies on it.
static bool counts_as_pure(const DunOp *op) {
  return maps_dimensions(op) || dun_is(op, &dun_affine_min) || dun_is(op, &dun_affine_max) ||
         dun_is(op, &dun_arith_remsi) || dun_is(op, &dun_arith_remui) || dun_is_speculatable(op);
}

// Whether a memref.dim reads a size that is fixed in its scope, provided that `*size`, if that is
// set, is a symbol.
static bool reads_fixed_size(const DunOp *dim, const DunValue **size) {
  const DunValue *memref = dun_operand(dim, 0);
  if (dun_is_at_top_of_scope(memref))
    return true;
  const DunOp *maker = dun_definer(memref);
  // The bound ends a cycle of casts.
  for (size_t casts = 0; casts < EVIDENT_OPS; casts++)
    if (dun_is(maker, &dun_memref_cast) && dun_is_ranked(dun_operand_type(maker, 0)))
      maker = dun_definer(dun_operand(maker, 0));
  int64_t index;
  bool is_subview = dun_is(maker, &dun_memref_subview), is_view = dun_is(maker, &dun_memref_view);
  if (!(is_subview || is_view || dun_is(maker, &dun_memref_alloc)) ||
      !dun_constant_int(dun_operand(dim, 1), &index))
    return false;
  DunInts shape = dun_shape(dun_result_type(maker, 0));
  if (index < 0 || (size_t)index >= shape.count)
    return false;
  if (shape.items[index] != DUN_DYNAMIC)
    return true;
  DunSpan sizes = dun_operand_group(maker, is_subview ? DUN_MEMREF_SIZES
                                           : is_view  ? DUN_MEMREF_VIEW_SIZES
                                                      : DUN_MEMREF_ALLOC_SIZES);
  size_t position = 0;
  for (int64_t i = 0; i < index; i++)
    position += shape.items[i] == DUN_DYNAMIC;
  *size = position < sizes.count ? dun_operand(maker, sizes.first + position) : NULL;
  return *size != NULL;
}

// An op whose results' class is being worked out from those of some values.
typedef struct Visit {
  const DunOp *op;
  const DunValue *size; // for a memref.dim, the one value; otherwise they are the operands
  size_t next, count;
  DunIndexClass least;
} Visit;

typedef struct Search {
  DunIndexCache *cache; // keyed by op
  const DunOp *outer;   // a scope whose regions see values from outside, which are symbols
  size_t budget;        // of ops to visit
  bool trusting;        // what upstream may know to be a symbol is one
  DUN_VECTOR(Visit) stack;
} Search;

// A value's class; or 0, after starting a visit to the op that defines it.
static DunIndexClass look_at(Search *search, const DunValue *value) {
  if (dun_is_index(dun_type_of(value)) &&
      ((search->outer && !dun_is_defined_inside(value, search->outer)) ||
       (search->trusting && may_be_foreign_symbol(value))))
    return DUN_SYMBOL_INDEX;
  DunIndexClass class = obvious_class(value);
  if (class)
    return class;
  const DunOp *op = dun_definer(value);
  DunMapEntry *entry = dun_map_at(&search->cache->classes, op);
  if (entry->number)
    return (DunIndexClass)entry->number;
  entry->number = DUN_PLAIN_INDEX; // which is also the answer within a cycle
  Visit visit = {op, NULL, 0, dun_operand_count(op), DUN_SYMBOL_INDEX};
  bool is_dim = dun_is(op, &dun_memref_dim);
  if (search->budget == 0 || !(is_dim ? reads_fixed_size(op, &visit.size) : counts_as_pure(op)))
    return DUN_PLAIN_INDEX;
  search->budget--;
  if (is_dim)
    visit.count = visit.size != NULL;
  DUN_PUSH(&search->stack, visit);
  return 0;
}

static DunIndexClass search_class(Search *search, const DunValue *value) {
  DunIndexClass class = look_at(search, value);
  while (search->stack.count) {
    Visit *visit = &DUN_LAST(&search->stack);
    if (class == DUN_DIMENSION_INDEX && !maps_dimensions(visit->op))
      class = DUN_PLAIN_INDEX;
    if (class && class < visit->least)
      visit->least = class;
    if (visit->next < visit->count && visit->least != DUN_PLAIN_INDEX) {
      size_t index = visit->next++;
      class = look_at(search, visit->size ? visit->size : dun_operand(visit->op, index));
      continue;
    }
    class = visit->least;
    dun_map_at(&search->cache->classes, visit->op)->number = class;
    search->stack.count--;
  }
  dun_free(search->stack.items);
  return class;
}

DunIndexClass dun_evident_class(const DunValue *value) {
  DunIndexClass class = obvious_class(value);
  if (class)
    return class;
  DunIndexCache cache = {0};
  class = search_class(&(Search){&cache, NULL, EVIDENT_OPS}, value);
  dun_index_cache_free(&cache);
  return class;
}

static const DunRegion *scope_of(const DunBlock *block) {
  const DunOp *holder = block ? dun_block_op(block) : NULL;
  for (; holder && !dun_has_trait(holder, DUN_AFFINE_SCOPE); holder = dun_parent(holder))
    block = dun_op_block(holder);
  return holder ? dun_block_region(block) : NULL;
}

static DunIndexClass classify(DunIndexCache *cache, const DunValue *value, const DunBlock *place) {
  DunIndexClass class = obvious_class(value);
  if (class == DUN_SYMBOL_INDEX ||
      (class == DUN_DIMENSION_INDEX && dun_value_block(value) == place))
    return class;
  const DunRegion *scope = scope_of(place);
  if (scope != cache->scope)
    dun_map_clear(&cache->classes);
  cache->scope = scope;
  bool open = scope && !dun_has_trait(dun_region_op(scope), DUN_ISOLATED);
  return search_class(&(Search){cache, open ? dun_region_op(scope) : NULL, SIZE_MAX, true}, value);
}

const DunIndexRules dun_affine_index_rules = {allowed_classes, classify};
