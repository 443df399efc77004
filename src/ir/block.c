// Blocks and regions: their lists, their arguments, and the order within them.
#include "ir/context.h"
#include "ir/uses.h"

// ---- Ops in a block ----

// Order numbers rise along a block, with gaps so that an insertion seldom has to renumber. A block
// that has had an op put before another is numbered again when its order is next asked for; from
// then on it is `watched`, and insertions keep its numbers good.
enum { ORDER_GAP = 64 };

void dun_order_ops(const DunBlock *block) {
  if (block->ordered)
    return;
  uint32_t order = 0;
  size_t count = 0;
  DUN_EACH_OP (op, block)
    count++;
  uint32_t gap = (uint32_t)DUN_MIN(UINT32_MAX / 2 / (count + 1), 1U << 20);
  DUN_EACH_OP (op, block)
    op->order = order += gap;
  ((DunBlock *)block)->ordered = ((DunBlock *)block)->watched = true;
}

// Spreads out the numbers of the shortest run around `op` that has room, where longer runs must be
// sparser. An insertion so costs a logarithm on average, wherever insertions crowd.
static bool make_room(DunOp *op) {
  DunOp *first = op, *last = op;
  for (uint64_t count = 1, wanted = 1;; wanted += wanted / 2 + 1) {
    uint64_t low = first->previous ? first->previous->order : 0;
    uint64_t high = last->next ? last->next->order : UINT32_MAX;
    uint64_t gap = (high - low) / (count + 1);
    if (gap >= wanted) {
      for (DunOp *each = first; each != last->next; each = each->next)
        each->order = (uint32_t)(low += gap);
      return true;
    }
    if (!first->previous && !last->next)
      return false;
    for (uint64_t steps = count; steps--;) {
      count += (first->previous != NULL) + (last->next != NULL);
      first = first->previous ? first->previous : first;
      last = last->next ? last->next : last;
    }
  }
}

bool dun_is_before(const DunOp *a, const DunOp *b) {
  if (DUN_UNLIKELY(!a->block->ordered))
    dun_order_ops(a->block);
  return a->order < b->order;
}

void dun_op_attach(DunOp *op, DunBlock *block, DunOp *before) {
  op->block = block;
  op->next = before;
  op->previous = before ? before->previous : block->last;
  *(op->previous ? &op->previous->next : &block->first) = op;
  *(before ? &before->previous : &block->last) = op;
  uint32_t low = op->previous ? op->previous->order : 0;
  if (!before && low < UINT32_MAX - ORDER_GAP)
    op->order = low + ORDER_GAP;
  else
    block->ordered = block->ordered && block->watched && make_room(op);
}

void dun_op_detach(DunOp *op) {
  if (!op->block)
    return;
  *(op->previous ? &op->previous->next : &op->block->first) = op->next;
  *(op->next ? &op->next->previous : &op->block->last) = op->previous;
  op->block->looked_in = false;
  op->previous = op->next = NULL;
  op->block = NULL;
}

// ---- Blocks in a region ----

size_t dun_block_index(const DunBlock *block) {
  DunRegion *region = block->region;
  if (region && !region->indexed) {
    uint32_t index = 0;
    DUN_EACH_BLOCK (each, region)
      each->index = index++;
    region->indexed = true;
  }
  return region ? block->index : 0;
}

void dun_block_attach(DunBlock *block, DunRegion *region, DunBlock *before) {
  region->indexed = !region->first || (region->indexed && !before);
  block->index = region->block_count++;
  block->region = region;
  block->next = before;
  block->previous = before ? before->previous : region->last;
  *(block->previous ? &block->previous->next : &region->first) = block;
  *(before ? &before->previous : &region->last) = block;
}

void dun_block_detach(DunBlock *block) {
  DunRegion *region = block->region;
  if (!region)
    return;
  region->indexed &= !block->next;
  region->block_count--;
  *(block->previous ? &block->previous->next : &region->first) = block->next;
  *(block->next ? &block->next->previous : &region->last) = block->previous;
  block->previous = block->next = NULL;
  block->region = NULL;
}

void dun_region_splice(DunRegion *source, DunRegion *target, DunBlock *before) {
  for (DunBlock *block; source != target && (block = source->first);) {
    dun_block_detach(block);
    dun_block_attach(block, target, before);
  }
}

DunBlock *dun_block_create_in(DunContext *context) {
  DunBlock *block = context ? dun_heap_allocate(&context->heap, sizeof *block, DUN_BLOCK_RUN)
                            : dun_allocate(sizeof *block);
  *block = (DunBlock){.context = context, .arguments = block->few_arguments, .ordered = true};
  return block;
}

DunBlock *dun_block_create(void) { return dun_block_create_in(NULL); }

void dun_block_destroy(DunBlock *block) {
  dun_block_detach(block);
  while (block->first)
    dun_op_destroy(block->last);
  for (size_t i = 0; i < block->argument_count; i++)
    dun_placeholder_destroy(block->arguments[i]);
  dun_orphan_uses(block->uses);
  if (block->arguments != block->few_arguments)
    dun_free(block->arguments);
  if (block->context)
    dun_heap_free(&block->context->heap, block, dun_size_class(sizeof *block));
  else
    dun_free(block);
}

void dun_region_clear(DunRegion *region) {
  while (region->last)
    dun_block_destroy(region->last);
}

// ---- Arguments ----

// A placeholder is an argument of no block.
DunValue *dun_placeholder_create(DunType type, DunLoc loc) {
  DunArgument *argument = dun_heap_allocate(&type->context->heap, sizeof *argument, DUN_OP_RUN);
  *argument = (DunArgument){{.type = type, .is_argument = true}, NULL, loc};
  return &argument->value;
}

void dun_placeholder_destroy(DunValue *placeholder) {
  dun_orphan_uses(placeholder->uses);
  dun_heap_free(&placeholder->type->context->heap, placeholder,
                dun_size_class(sizeof(DunArgument)));
}

void dun_value_set_loc(DunValue *argument, DunLoc loc) { ((DunArgument *)argument)->loc = loc; }

DunValue *dun_block_insert_argument(DunBlock *block, size_t index, DunType type, DunLoc loc) {
  // The array has room for 3, 7, 15 and so on.
  size_t count = block->argument_count++;
  if (count >= DUN_COUNT(block->few_arguments) && (count & (count + 1)) == 0) {
    bool were_few = block->arguments == block->few_arguments;
    block->arguments =
        dun_reallocate(were_few ? NULL : block->arguments, (2 * count + 1) * sizeof(DunValue *));
    if (were_few)
      memcpy(block->arguments, block->few_arguments, sizeof block->few_arguments);
  }
  for (size_t i = count; i > index; i--) {
    block->arguments[i] = block->arguments[i - 1];
    block->arguments[i]->index = (unsigned)i;
  }
  DunValue *value = block->arguments[index] = dun_placeholder_create(type, loc);
  value->index = (unsigned)index;
  ((DunArgument *)value)->block = block;
  return value;
}

void dun_block_erase_arguments(DunBlock *block, const bool *erased) {
  uint32_t kept = 0;
  for (size_t i = 0; i < block->argument_count; i++) {
    DunValue *argument = block->arguments[i];
    if (erased[i]) {
      dun_placeholder_destroy(argument);
    } else {
      argument->index = kept;
      block->arguments[kept++] = argument;
    }
  }
  block->argument_count = kept;
}
