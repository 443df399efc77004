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

DunValue *dun_pointer_base(DunValue *pointer) { return find_base(&(DunMap){0}, pointer); }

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

bool dun_is_allocation(const DunValue *pointer) {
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

static bool outlives_its_op(DunAliases *aliases, const DunUse *use, const DunRegion *home) {
  const DunRegion *region = dun_op_region(dun_user(use));
  return region != home && task_of(aliases, region) != task_of(aliases, home);
}

static const DunUse *find_escape(DunAliases *aliases, const DunValue *allocation) {
  const DunRegion *home = dun_block_region(dun_value_block(allocation));
  const DunUse *escape = NULL;
  DunValueVector views = {0};
  for (const DunValue *pointer = allocation; pointer && !escape;
       pointer = views.count ? DUN_POP(&views) : NULL)
    DUN_EACH_USE (use, pointer) {
      const DunOp *user = dun_user(use);
      bool is_viewed = use == viewed_by(user);
      if (is_viewed && dun_result(user, 0) != allocation)
        DUN_PUSH(&views, dun_result(user, 0));
      if (!(is_viewed || has_declared_effect(use) || dun_has_trait(user, DUN_INSPECTS_SHAPE)) ||
          outlives_its_op(aliases, use, home))
        escape = use;
    }
  dun_free(views.items);
  return escape;
}

const DunUse *dun_escape_of(DunAliases *aliases, const DunValue *allocation) {
  const DunMapEntry *known = dun_map_find(&aliases->escapes, allocation);
  if (known)
    return known->constant;
  const DunUse *escape = find_escape(aliases, allocation);
  dun_map_set(&aliases->escapes, allocation, escape);
  return escape;
}

bool dun_is_private_memory(DunAliases *aliases, DunValue *pointer) {
  const DunValue *base = cached_base(aliases, pointer);
  return dun_is_allocation(base) && !dun_escape_of(aliases, base);
}

// ---- Aliasing ----

// Such a value was fixed before anything that the function allocates.
static bool is_function_argument(const DunValue *value) {
  const DunBlock *block = dun_value_block(value);
  return !dun_definer(value) && !dun_previous_block(block) &&
         dun_has_trait(dun_block_op(block), DUN_ISOLATED) &&
         dun_op_methods(dun_block_op(block), &dun_function_interface);
}

DunMemory dun_memory_of(DunAliases *aliases, DunValue *pointer) {
  DunValue *base = pointer ? cached_base(aliases, pointer) : NULL;
  if (!base)
    return (DunMemory){DUN_UNKNOWN_MEMORY};
  if (dun_is_allocation(base))
    return (DunMemory){dun_escape_of(aliases, base) ? DUN_ESCAPED_MEMORY : DUN_PRIVATE_MEMORY, base,
                       base};
  if (dun_global_of(base))
    return (DunMemory){DUN_GLOBAL_MEMORY, base, dun_global_of(base)};
  return (DunMemory){is_function_argument(base) ? DUN_ARGUMENT_MEMORY : DUN_UNKNOWN_MEMORY, base};
}

bool dun_kinds_overlap(DunMemoryKind a, DunMemoryKind b) {
  DunMemoryKind known = DUN_MIN(a, b), vague = DUN_MAX(a, b);
  return vague == DUN_UNKNOWN_MEMORY ? known != DUN_PRIVATE_MEMORY
                                     : vague == DUN_ARGUMENT_MEMORY && known >= DUN_GLOBAL_MEMORY;
}

static bool may_overlap(DunMemory a, DunMemory b) {
  return (a.identity && a.identity == b.identity) || dun_kinds_overlap(a.kind, b.kind);
}

bool dun_may_alias(DunAliases *aliases, DunValue *a, DunValue *b) {
  return may_overlap(dun_memory_of(aliases, a), dun_memory_of(aliases, b));
}

typedef struct Question {
  DunAliases *aliases;
  DunValue *pointer;
  unsigned wanted, found;
} Question;

static void answer(void *data, unsigned effects, DunValue *pointer) {
  Question *question = data;
  if ((effects & question->wanted & ~question->found) &&
      dun_may_alias(question->aliases, pointer, question->pointer))
    question->found |= effects & question->wanted;
}

unsigned dun_effects_on(DunAliases *aliases, const DunOp *op, unsigned wanted, DunValue *pointer) {
  Question question = {aliases, pointer, wanted};
  dun_visit_memory_effects(op, answer, &question);
  return question.found;
}
