// Making, changing and destroying ops.
#include "ir/context.h"
#include "ir/uses.h"

static void fill_properties(DunOp *op, const DunOpParts *parts) {
  const DunOpInfo *info = op->info;
  for (size_t i = 0; i < info->property_count; i++) {
    DunAttr value = i < parts->properties.count ? parts->properties.items[i] : NULL;
    if (!value && info->properties[i].arity == DUN_ONE)
      value = info->defaults[i];
    if (!value && (int)i == info->operands.segments && parts->segments)
      value = dun_i32_array_attr(info->context, parts->segments, info->operands.count);
    dun_op_set_property(op, i, value);
  }
}

// `uses` counts the successors and the operands.
static inline size_t size_of_op(size_t results, size_t properties, size_t regions, size_t uses) {
  return results * sizeof(DunValue) + sizeof(DunOp) + properties * sizeof(DunAttr) +
         regions * sizeof(DunRegion) + uses * sizeof(DunUse);
}

static inline DunOp *allocate_op(const DunOpInfo *info, size_t results, size_t size) {
  DunRun run = info->traits & DUN_SYMBOL ? DUN_SYMBOL_RUN : DUN_OP_RUN;
  return (DunOp *)((DunValue *)dun_heap_allocate(&info->context->heap, size, run) + results);
}

static inline void clear_regions_and_successors(DunOp *op) {
  for (size_t i = 0; i < op->region_count; i++)
    *dun_region(op, i) = (DunRegion){.op = op};
  for (size_t i = 0; i < op->successor_count; i++)
    *dun_successor_use(op, i) = (DunUse){.owner = op};
}

DunOp *dun_op_create(const DunOpInfo *info, DunLoc loc, const DunOpParts *parts) {
  size_t size = size_of_op(parts->types.count, info->property_count, parts->region_count,
                           parts->successor_count + parts->operands.count);
  DunOp *op = allocate_op(info, parts->types.count, size);
  *op = (DunOp){.info = info,
                .loc = loc,
                .attributes = dun_entry_count(parts->attributes) ? parts->attributes : NULL,
                .operand_count = (uint32_t)parts->operands.count,
                .result_count = (uint32_t)parts->types.count,
                .region_count = (unsigned)parts->region_count,
                .property_count = info->property_count,
                .successor_count = (unsigned)parts->successor_count,
                .size_class = dun_size_class(size)};
  op->operands = dun_successor_use(op, op->successor_count);
  for (size_t i = 0; i < parts->types.count; i++)
    *dun_result(op, i) = (DunValue){.type = parts->types.items[i], .index = (unsigned)i};
  fill_properties(op, parts);
  clear_regions_and_successors(op);
  for (size_t i = 0; parts->successors && i < parts->successor_count; i++)
    dun_op_set_successor(op, i, parts->successors[i]);
  for (size_t i = 0; i < parts->operands.count; i++)
    dun_use_init(&op->operands[i], op, parts->operands.items[i]);
  return op;
}

DunOp *dun_op_create_like(const DunOp *model, DunLoc loc, DunValue *const *operands) {
  size_t results = model->result_count, count = model->operand_count;
  size_t size = size_of_op(results, model->property_count, model->region_count,
                           model->successor_count + count);
  DunOp *op = allocate_op(model->info, results, size);
  *op = *model;
  op->previous = op->next = NULL;
  op->block = NULL;
  op->loc = loc;
  op->operands = dun_successor_use(op, op->successor_count);
  op->mark = 0;
  op->size_class = dun_size_class(size);
  op->spilled = false;
  for (size_t i = 0; i < results; i++)
    *dun_result(op, i) = (DunValue){.type = dun_result_type(model, i), .index = (unsigned)i};
  for (size_t i = model->property_count; i--;)
    dun_op_set_property(op, i, dun_property(model, i));
  clear_regions_and_successors(op);
  for (size_t i = 0; i < count; i++)
    dun_use_init(&op->operands[i], op, operands ? operands[i] : NULL);
  return op;
}

// ---- Destroying ----

// Operands that have outgrown the op lie in an array whose first entry is left for its capacity.
static size_t *spilled_capacity(const DunOp *op) { return (size_t *)(op->operands - 1); }

static void free_blocks(DunRegion *region) {
  while (region->first) {
    region->first->first = NULL; // the walk has freed its ops
    dun_block_destroy(region->first);
  }
}

// Uses and their targets may go in any order: whichever goes first lets go of the other.
static void free_op(DunOp *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    dun_use_unlink(&op->operands[i]);
  for (size_t i = 0; i < op->successor_count; i++)
    dun_use_unlink(dun_successor_use(op, i));
  for (size_t i = 0; i < op->result_count; i++)
    dun_orphan_uses(dun_result(op, i)->uses);
  DUN_EACH_REGION (region, op)
    free_blocks(region);
  if (op->spilled)
    dun_free(spilled_capacity(op));
  dun_heap_free(&op->info->context->heap, (DunValue *)op - op->result_count, op->size_class);
}

void dun_op_destroy(DunOp *op) {
  dun_op_detach(op);
  for (DunOp *inner = op->region_count ? dun_post_order_first(op) : op, *next; inner != op;
       inner = next) {
    dun_prefetch_ahead(inner);
    next = dun_post_order_next(op, inner);
    free_op(inner);
  }
  free_op(op);
}

void dun_op_drop_references(DunOp *op) {
  for (DunOp *inner = op; inner; inner = dun_walk_next(op, inner)) {
    for (size_t i = 0; i < inner->operand_count; i++)
      dun_use_set(&inner->operands[i], NULL);
    for (size_t i = 0; i < inner->successor_count; i++)
      dun_op_set_successor(inner, i, NULL);
  }
}

// ---- Operands ----

void dun_use_set(DunUse *use, DunValue *value) {
  dun_use_unlink(use);
  dun_use_init(use, use->owner, value);
}

void dun_op_set_successor(DunOp *op, size_t index, DunBlock *block) {
  DunUse *use = dun_successor_use(op, index);
  dun_use_unlink(use);
  use->block = block;
  dun_use_link(use, block ? &block->uses : NULL);
}

void dun_value_replace_uses(DunValue *old, DunValue *replacement) {
  while (old != replacement && old->uses)
    dun_use_set(old->uses, replacement);
}

// The use keeps its place in its chain.
static void move_use(DunUse *to, const DunUse *from) {
  *to = *from;
  if (to->link)
    *to->link = to;
  if (to->next)
    to->next->link = &to->next;
}

static void reserve_operands(DunOp *op, size_t count) {
  if (count <= (op->spilled ? *spilled_capacity(op) : op->operand_count))
    return;
  size_t capacity = DUN_MAX(count, 2 * (size_t)op->operand_count);
  DunUse *operands = (DunUse *)dun_allocate((capacity + 1) * sizeof *operands) + 1;
  for (size_t i = 0; i < op->operand_count; i++)
    move_use(&operands[i], &op->operands[i]);
  if (op->spilled)
    dun_free(spilled_capacity(op));
  op->operands = operands;
  op->spilled = true;
  *spilled_capacity(op) = capacity;
}

void dun_op_splice_operands(DunOp *op, DunSpan old, DunValues values) {
  size_t tail = op->operand_count - old.first - old.count;
  reserve_operands(op, old.first + values.count + tail);
  DunUse *start = op->operands + old.first;
  for (size_t i = 0; i < old.count; i++)
    dun_use_unlink(&start[i]);
  for (size_t i = 0; values.count != old.count && i < tail; i++) {
    size_t at = values.count < old.count ? i : tail - 1 - i;
    move_use(&start[values.count + at], &start[old.count + at]);
  }
  for (size_t i = 0; i < values.count; i++)
    dun_use_init(&start[i], op, values.items[i]);
  op->operand_count = (uint32_t)(old.first + values.count + tail);
}

void dun_op_splice_group(DunOp *op, size_t group, DunSpan old, DunValues values) {
  const DunGroupsInfo *groups = &op->info->operands;
  old.first += dun_operand_group(op, group).first;
  dun_op_splice_operands(op, old, values);
  if (groups->segments < 0 || values.count == old.count)
    return;
  int32_t sizes[DUN_MAX_GROUPS];
  memcpy(sizes, dun_i32_array(dun_property(op, (size_t)groups->segments)),
         groups->count * sizeof *sizes);
  sizes[group] += (int32_t)values.count - (int32_t)old.count;
  dun_op_set_property(op, (size_t)groups->segments,
                      dun_i32_array_attr(dun_op_context(op), sizes, groups->count));
}

// ---- Attributes ----

DunAttr dun_op_attr(const DunOp *op, DunText name) {
  int index = dun_find_property(op->info, name);
  return index >= 0 ? dun_property(op, (size_t)index) : dun_dictionary_find(op->attributes, name);
}

void dun_op_set_attr(DunOp *op, DunAttr name, DunAttr value) {
  int index = dun_find_property(op->info, dun_string_value(name));
  if (index >= 0)
    dun_op_set_property(op, (size_t)index, value);
  else
    dun_op_set_discardable_attrs(op, dun_dictionary_with(op->attributes, name, value));
}
