// Following pointers back through views, and allocations forward to where they escape.
#include "dunlin/analysis/alias.h"

// The operand that an op's first result is a view of, or NULL.
static DunUse *viewed_by(const DunOp *op) {
  const DunView *view = dun_op_methods(op, &dun_view_interface);
  return view ? dun_operand_use(op, view->source) : NULL;
}

static DunValue *source_of(const DunValue *pointer) {
  const DunUse *source =
      dun_definer(pointer) && !dun_value_index(pointer) ? viewed_by(dun_definer(pointer)) : NULL;
  return source ? source->value : NULL;
}

// It stops early at a view whose base is known.
static DunValue *find_base(const DunMap *known, DunValue *pointer) {
  // Views may form a cycle in a graph region or in unreachable code, which `lagging` then meets.
  const DunValue *lagging = pointer;
  for (size_t steps = 1;; steps++) {
    DunValue *source = source_of(pointer);
    if (source && dun_map_find(known, pointer))
      return dun_map_get(known, pointer);
    if (!source || source == lagging)
      return pointer;
    pointer = source;
    lagging = steps & (steps - 1) ? lagging : pointer;
  }
}

static DunValue *cached_base(DunAliases *aliases, DunValue *pointer) {
  DunValue *base = find_base(&aliases->bases, pointer);
  for (; pointer != base && !dun_map_find(&aliases->bases, pointer); pointer = source_of(pointer))
    dun_map_set(&aliases->bases, pointer, base);
  return base;
}

void dun_alias_cache_free(DunAliases *aliases) {
  dun_map_free(&aliases->escapes);
  dun_map_free(&aliases->bases);
  dun_map_free(&aliases->tasks);
}

static bool is_allocation(const DunValue *pointer) {
  const DunOp *op = dun_definer(pointer);
  for (size_t i = 0; op && (op->info->effects & DUN_ALLOCATES) && i < op->info->results.count;
       i++) {
    DunSpan span = dun_result_group(op, i);
    if (dun_value_index(pointer) - span.first < span.count)
      return dun_def(op)->results[i].effects & DUN_ALLOCATES;
  }
  return false;
}

DunAttr dun_global_of(const DunValue *base) {
  const DunOp *op = dun_definer(base);
  const DunGlobalAddress *address = op ? dun_op_methods(op, &dun_global_address_interface) : NULL;
  return address ? dun_property(op, address->symbol) : NULL;
}

// ---- Escape ----

static bool has_declared_effect(const DunUse *use) {
  const DunOp *op = dun_user(use);
  if (dun_operand_index(use) < op->info->operands.varying)
    return dun_def(op)->operands[dun_operand_index(use)].effects;
  for (size_t i = 0; i < op->info->operands.count; i++) {
    DunSpan span = dun_operand_group(op, i);
    if (dun_operand_index(use) - span.first < span.count)
      return dun_def(op)->operands[i].effects;
  }
  return false;
}

static bool runs_in_time(const DunRegion *region) {
  DunTiming timing = dun_region_def(region)->timing;
  return (timing == DUN_IMMEDIATE || timing == DUN_CONCURRENT) &&
         !dun_has_trait(dun_region_op(region), DUN_ISOLATED) &&
         dun_op_region(dun_region_op(region));
}

// The closest region, from this one outward, that may run after its op has completed or is the
// outermost in sight.
static const DunRegion *task_of(DunAliases *aliases, const DunRegion *region) {
  const DunRegion *outer = region, *task = NULL;
  while (!(task = dun_map_get(&aliases->tasks, outer)) && runs_in_time(outer))
    outer = dun_op_region(dun_region_op(outer));
  task = task ? task : outer;
  for (; region != outer; region = dun_op_region(dun_region_op(region)))
    dun_map_set(&aliases->tasks, region, task);
  return task;
}

// A use is usually so close to its allocation that the cache would only cost time.
static bool outlives_its_op(DunAliases *aliases, const DunUse *use, const DunRegion *home) {
  enum { CLOSE = 8 };
  const DunRegion *region = dun_op_region(dun_user(use));
  for (size_t steps = 0; steps < CLOSE && region != home && runs_in_time(region); steps++)
    region = dun_op_region(dun_region_op(region));
  return region != home && task_of(aliases, region) != task_of(aliases, home);
}

// Whether something other than its own views may come to point to an allocation. Being captured by
// a region that may run after its op has completed counts.
static bool find_escape(DunAliases *aliases, const DunValue *allocation) {
  const DunRegion *home = dun_block_region(dun_value_block(allocation));
  bool found = false;
  DunValueVector views = {0};
  for (const DunValue *pointer = allocation; pointer && !found;
       pointer = views.count ? DUN_POP(&views) : NULL)
    for (const DunUse *use = dun_first_use(pointer); use && !found; use = use->next) {
      const DunOp *user = dun_user(use);
      bool is_viewed = dun_result_count(user) && use == viewed_by(user);
      if (is_viewed && dun_result(user, 0) != allocation)
        DUN_PUSH(&views, dun_result(user, 0));
      found = !(is_viewed || has_declared_effect(use) || dun_has_trait(user, DUN_INSPECTS_SHAPE)) ||
              outlives_its_op(aliases, use, home);
    }
  dun_free(views.items);
  return found;
}

static bool escapes(DunAliases *aliases, const DunValue *allocation) {
  DunMapEntry *known = dun_map_at(&aliases->escapes, allocation);
  if (!known->number)
    known->number = 1 + find_escape(aliases, allocation);
  return known->number > 1;
}

// ---- Aliasing ----

// Such a value was fixed before anything that the function allocates.
static bool is_function_argument(const DunValue *value) {
  const DunBlock *block = dun_value_block(value);
  return !dun_definer(value) && !dun_previous_block(block) &&
         dun_has_trait(dun_block_op(block), DUN_ISOLATED) &&
         dun_op_methods(dun_block_op(block), &dun_function_interface);
}

DunMemory dun_rough_memory_of(DunAliases *aliases, DunValue *pointer) {
  DunValue *base = pointer ? cached_base(aliases, pointer) : NULL;
  if (!base)
    return (DunMemory){DUN_UNKNOWN_MEMORY};
  if (is_allocation(base))
    return (DunMemory){DUN_ESCAPED_MEMORY, base, base};
  if (dun_global_of(base))
    return (DunMemory){DUN_GLOBAL_MEMORY, base, dun_global_of(base)};
  return (DunMemory){is_function_argument(base) ? DUN_ARGUMENT_MEMORY : DUN_UNKNOWN_MEMORY, base};
}

DunMemory dun_memory_of(DunAliases *aliases, DunValue *pointer) {
  DunMemory memory = dun_rough_memory_of(aliases, pointer);
  if (memory.kind == DUN_ESCAPED_MEMORY && !escapes(aliases, memory.base))
    memory.kind = DUN_PRIVATE_MEMORY;
  return memory;
}

bool dun_kinds_overlap(DunMemoryKind a, DunMemoryKind b) {
  DunMemoryKind known = DUN_MIN(a, b), vague = DUN_MAX(a, b);
  return vague == DUN_UNKNOWN_MEMORY ? known != DUN_PRIVATE_MEMORY
                                     : vague == DUN_ARGUMENT_MEMORY && known >= DUN_GLOBAL_MEMORY;
}

bool dun_may_alias(DunAliases *aliases, DunValue *a, DunValue *b) {
  DunMemory first = dun_memory_of(aliases, a), second = dun_memory_of(aliases, b);
  return (first.identity && first.identity == second.identity) ||
         dun_kinds_overlap(first.kind, second.kind);
}
