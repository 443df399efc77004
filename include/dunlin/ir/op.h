// Ops, values, blocks and regions.
//
// A parent owns the IR that is attached to it, and the caller owns what is detached. Read these
// structs through the accessors: the fields may change. The functions here that change IR tell
// nobody, so passes use the rewriter's (rewrite/rewriter.h).
#ifndef DUNLIN_IR_OP_H
#define DUNLIN_IR_OP_H

#include "dunlin/ir/dialect.h"

DUN_BEGIN

// An op's reference to a value, or to a successor block. Each target chains its uses, newest first.
typedef struct DunUse {
  union {
    DunValue *value;
    DunBlock *block;
  };
  struct DunUse *next, **link;
  DunOp *owner;
} DunUse;

struct DunValue {
  DunUse *uses;
  DunType type;
  unsigned index : 31; // among its op's results or its block's arguments
  unsigned is_argument : 1;
  uint32_t mark; // see "Marks" below
};

typedef struct DunArgument {
  DunValue value;
  DunBlock *block;
  DunLoc loc;
} DunArgument;

// One allocation: the results (last first), this, the properties, regions, successors and operands.
struct DunOp {
  DunOp *previous, *next;
  DunBlock *block;
  const DunOpInfo *info;
  DunLoc loc;
  DunAttr attributes; // the discardable ones: a dictionary that is not empty, or NULL
  DunUse *operands;   // inline, until they outgrow their room
  uint32_t operand_count, result_count;
  uint32_t order, mark;
  unsigned region_count : 24;
  unsigned property_count : 8;
  unsigned successor_count : 24;
  unsigned size_class : 7;
  unsigned spilled : 1;
};

struct DunBlock {
  DunUse *uses; // the branches to it
  DunBlock *previous, *next;
  DunRegion *region;
  DunOp *first, *last;
  DunContext *context; // whose memory it is in, if any
  DunValue **arguments, *few_arguments[3];
  uint32_t argument_count;
  uint32_t index, mark;
  bool ordered, watched; // whether its ops' order numbers are good, and are kept so
  bool looked_in;        // by dun_look_up_symbol, and no op has left since
};

struct DunRegion {
  DunBlock *first, *last;
  DunOp *op;
  uint32_t block_count;
  bool indexed; // whether its blocks' indices are good
};

// Marks: ops, values and blocks each have a `mark`, zero when new, for the algorithm that is now
// changing them to use as it likes, usually as an index into a side array. It may trust none that
// it has not set. Analyses, the verifier, the printer and hooks never touch marks.

typedef struct DunValues {
  DunValue *const *items;
  size_t count;
} DunValues;
static inline DunValues dun_values(DunValue *const *items, size_t count) {
  DunValues values = {items, count};
  return values;
}
#define DUN_VALUES(...)                                                                            \
  dun_values(DUN_ARRAY(DunValue *, __VA_ARGS__), DUN_ARRAY_COUNT(DunValue *, __VA_ARGS__))
#define DUN_NO_VALUES dun_values(NULL, 0)
typedef DUN_VECTOR(DunValue *) DunValueVector;
typedef DUN_VECTOR(DunOp *) DunOpVector;
typedef DUN_VECTOR(DunBlock *) DunBlockVector;
#define DUN_VALUES_OF(vector) dun_values((vector).items, (vector).count)
#define DUN_TERMS_OF(vector) dun_terms((vector).items, (vector).count)

// A run of an op's operands or results.
typedef struct DunSpan {
  uint32_t first, count;
} DunSpan;
static inline DunSpan dun_span(size_t first, size_t count) {
  DunSpan span = {(uint32_t)first, (uint32_t)count};
  return span;
}

// ---- Reading ops ----

static inline bool dun_is(const DunOp *op, const DunOpDef *def) { // accepts NULL
  return op && op->info->def == def;
}
static inline const DunOpDef *dun_def(const DunOp *op) { return op->info->def; }
static inline const char *dun_op_name(const DunOp *op) { return dun_c_string(op->info->name); }
static inline DunContext *dun_op_context(const DunOp *op) { return op->info->context; }
static inline DunLoc dun_op_loc(const DunOp *op) { return op->loc; }
static inline bool dun_has_trait(const DunOp *op, unsigned traits) { // any of them
  return (op->info->traits & traits) != 0;
}
static inline const void *dun_op_methods(const DunOp *op, const DunInterface *interface) {
  return dun_find_methods(op->info->def->interfaces, interface);
}

static inline size_t dun_operand_count(const DunOp *op) { return op->operand_count; }
static inline DunUse *dun_operand_use(const DunOp *op, size_t index) {
  return &op->operands[index];
}
static inline DunValue *dun_operand(const DunOp *op, size_t index) {
  return op->operands[index].value;
}
static inline size_t dun_result_count(const DunOp *op) { return op->result_count; }
static inline DunValue *dun_result(const DunOp *op, size_t index) {
  return (DunValue *)op - 1 - index;
}
static inline DunType dun_operand_type(const DunOp *op, size_t index) {
  return dun_operand(op, index)->type;
}
static inline DunType dun_result_type(const DunOp *op, size_t index) {
  return dun_result(op, index)->type;
}
static inline DunSpan dun_all_operands(const DunOp *op) { return dun_span(0, op->operand_count); }
static inline DunSpan dun_all_results(const DunOp *op) { return dun_span(0, op->result_count); }
// The workings of the two functions after them.
DunSpan dun_varying_group(const DunOp *op, const DunGroupsInfo *groups, size_t group, size_t total);
static inline DunSpan dun_group_span(const DunOp *op, const DunGroupsInfo *groups, size_t group,
                                     size_t total) {
  if (group < groups->varying)
    return dun_span(group, 1);
  if (group == groups->varying && group + 1 == groups->count)
    return dun_span(group, total - group);
  return dun_varying_group(op, groups, group, total);
}
// Where one of the descriptor's groups lies. A group that it does not have is empty.
static inline DunSpan dun_operand_group(const DunOp *op, size_t group) {
  return dun_group_span(op, &op->info->operands, group, op->operand_count);
}
static inline DunSpan dun_result_group(const DunOp *op, size_t group) {
  return dun_group_span(op, &op->info->results, group, op->result_count);
}
// The first operand of a group, or NULL if it is empty.
DunValue *dun_group_operand(const DunOp *op, size_t group);
// These append to a vector.
void dun_collect_operands(DunValueVector *values, const DunOp *op, DunSpan span);
void dun_collect_results(DunValueVector *values, const DunOp *op);
void dun_collect_types(DunTermVector *types, DunValues values);
void dun_collect_result_types(DunTermVector *types, const DunOp *op);

static inline DunTerms dun_properties(const DunOp *op) {
  return dun_terms((const DunAttr *)(op + 1), op->property_count);
}
// NULL if it is optional and absent.
static inline DunAttr dun_property(const DunOp *op, size_t index) {
  return dun_properties(op).items[index];
}
static inline DunAttr dun_discardable_attrs(const DunOp *op) { return op->attributes; }
// A property or a discardable attribute, by name.
DunAttr dun_op_attr(const DunOp *op, DunText name);

static inline size_t dun_region_count(const DunOp *op) { return op->region_count; }
static inline DunRegion *dun_region(const DunOp *op, size_t index) {
  return (DunRegion *)((DunAttr *)(op + 1) + op->property_count) + index;
}
static inline size_t dun_successor_count(const DunOp *op) { return op->successor_count; }
static inline DunUse *dun_successor_use(const DunOp *op, size_t index) {
  return (DunUse *)dun_region(op, op->region_count) + index;
}
static inline DunBlock *dun_successor(const DunOp *op, size_t index) {
  return dun_successor_use(op, index)->block;
}

// ---- Finding one's way. Each gives NULL where there is nothing. ----

static inline DunOp *dun_next_op(const DunOp *op) { return op->next; }
static inline DunOp *dun_previous_op(const DunOp *op) { return op->previous; }
static inline DunBlock *dun_op_block(const DunOp *op) { return op->block; }
static inline DunRegion *dun_op_region(const DunOp *op) {
  return op->block ? op->block->region : NULL;
}
static inline DunOp *dun_region_op(const DunRegion *region) { return region->op; }
static inline DunRegion *dun_block_region(const DunBlock *block) { return block->region; }
static inline DunOp *dun_block_op(const DunBlock *block) {
  return block->region ? block->region->op : NULL;
}
static inline DunOp *dun_parent(const DunOp *op) {
  return op->block ? dun_block_op(op->block) : NULL;
}
static inline DunOp *dun_first_op(const DunBlock *block) { return block->first; }
static inline DunOp *dun_last_op(const DunBlock *block) { return block->last; }
static inline DunBlock *dun_next_block(const DunBlock *block) { return block->next; }
static inline DunBlock *dun_previous_block(const DunBlock *block) { return block->previous; }
static inline DunBlock *dun_entry_block(const DunRegion *region) { return region->first; }
static inline DunBlock *dun_last_block(const DunRegion *region) { return region->last; }
static inline DunBlock *dun_body(const DunOp *op, size_t region) {
  return dun_region(op, region)->first;
}
static inline size_t dun_block_count(const DunRegion *region) { return region->block_count; }
static inline size_t dun_region_index(const DunRegion *region) {
  return (size_t)(region - dun_region(region->op, 0));
}
static inline size_t dun_argument_count(const DunBlock *block) { return block->argument_count; }
static inline DunValue *dun_argument(const DunBlock *block, size_t index) {
  return block->arguments[index];
}
static inline DunValues dun_arguments(const DunBlock *block) {
  return dun_values(block->arguments, block->argument_count);
}
// The descriptor of a region; for a detached one or an unregistered op's, one that allows anything.
extern const DunRegionDef dun_any_region;
static inline const DunRegionDef *dun_region_def(const DunRegion *region) {
  size_t declared = region->op ? region->op->info->region_count : 0;
  if (!declared)
    return &dun_any_region;
  return &dun_def(region->op)->regions[DUN_MIN(dun_region_index(region), declared - 1)];
}

DunOp *dun_ancestor_with(const DunOp *op, unsigned traits); // the closest above `op`
// `op` or the ancestor of it that lies directly in the block, or in the region.
DunOp *dun_ancestor_in_block(const DunOp *op, const DunBlock *block);
DunOp *dun_ancestor_in_region(const DunOp *op, const DunRegion *region);
bool dun_encloses(const DunOp *outer, const DunOp *inner);                // true if they are one op
bool dun_region_encloses(const DunRegion *outer, const DunRegion *inner); // likewise

// Both take constant time on average. They keep a cache, so threads may not share the block or
// region until it has been asked once, or verified.
bool dun_is_before(const DunOp *a, const DunOp *b); // in one block
size_t dun_block_index(const DunBlock *block);
// Fills the first of these caches, after which the ops' `order` rises along the block.
void dun_order_ops(const DunBlock *block);

// ---- Values and uses ----

static inline DunType dun_type_of(const DunValue *value) { return value->type; }
static inline size_t dun_value_index(const DunValue *value) { return value->index; }
// The op whose result it is; NULL for a block's argument.
static inline DunOp *dun_definer(const DunValue *value) {
  return value->is_argument ? NULL : (DunOp *)(value + 1 + value->index);
}
// The op whose result it is, if that is a `def`; else NULL.
static inline DunOp *dun_defined_by(const DunValue *value, const DunOpDef *def) {
  return dun_is(dun_definer(value), def) ? dun_definer(value) : NULL;
}
static inline DunBlock *dun_value_block(const DunValue *value) {
  return value->is_argument ? ((const DunArgument *)value)->block : dun_definer(value)->block;
}
static inline DunLoc dun_value_loc(const DunValue *value) {
  return value->is_argument ? ((const DunArgument *)value)->loc : dun_definer(value)->loc;
}
bool dun_is_defined_inside(const DunValue *value, const DunOp *op); // in its regions

static inline bool dun_is_used(const DunValue *value) { return value->uses != NULL; }
static inline bool dun_has_one_use(const DunValue *value) {
  return value->uses && !value->uses->next;
}
static inline bool dun_has_used_results(const DunOp *op) {
  for (size_t i = 0; i < op->result_count; i++)
    if (dun_is_used(dun_result(op, i)))
      return true;
  return false;
}
static inline DunUse *dun_first_use(const DunValue *value) { return value->uses; }
static inline DunUse *dun_first_branch_to(const DunBlock *block) { return block->uses; }
static inline DunOp *dun_user(const DunUse *use) { return use->owner; }
static inline size_t dun_operand_index(const DunUse *use) {
  return (size_t)(use - use->owner->operands);
}
static inline size_t dun_successor_index(const DunUse *use) {
  return (size_t)(use - dun_successor_use(use->owner, 0));
}

// The constant that a value is, or NULL.
DunAttr dun_constant_value(const DunValue *value);
// Whether a value is a constant integer that fits in 64 bits; if so, reads it as dun_int_value
// does.
bool dun_constant_int(const DunValue *value, int64_t *number);

// ---- Loops and walks. None needs a stack. ----

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared
#define DUN_EACH_OP(op, block) for (DunOp *op = (block)->first; op; op = op->next)
// The body may move or erase `op`.
#define DUN_EACH_OP_SAFE(op, block)                                                                \
  for (DunOp *op = (block)->first, *op##_next; op && (op##_next = op->next, true); op = op##_next)
#define DUN_EACH_BLOCK(block, region)                                                              \
  for (DunBlock *block = (region)->first; block; block = block->next)
#define DUN_EACH_REGION(region, op)                                                                \
  for (DunRegion *region = dun_region(op, 0); region != dun_region(op, (op)->region_count);        \
       region++)
// The uses of a value, or the branches to a block. The body may redirect `use`.
#define DUN_EACH_USE(use, target)                                                                  \
  for (DunUse *use = (target)->uses, *use##_next; use && (use##_next = use->next, true);           \
       use = use##_next)
// Every op inside `root`, each before those that it holds.
#define DUN_EACH_NESTED(op, root)                                                                  \
  for (DunOp *op = dun_walk_next(root, root); op; op = dun_walk_next(root, op))
// NOLINTEND(bugprone-macro-parentheses)

// Ops mostly lie in memory in the order of their text, so a walk asks for those ahead.
static inline void dun_prefetch_ahead(const DunOp *op) {
  enum { AHEAD = 2048, LINE = 64 };
  for (size_t offset = AHEAD; offset < AHEAD + 4 * LINE; offset += LINE)
    __builtin_prefetch((const char *)op + offset);
}

// Steps of a walk that meets each op before those that it holds; NULL at the end of `root`.
DunOp *dun_first_nested(const DunOp *op);
DunOp *dun_walk_past(const DunOp *root, const DunOp *op); // skips what `op` holds
static inline DunOp *dun_walk_next(const DunOp *root, const DunOp *op) {
  dun_prefetch_ahead(op);
  DunOp *inner = op->region_count ? dun_first_nested(op) : NULL;
  if (inner)
    return inner;
  return op->next && op != root ? op->next : dun_walk_past(root, op);
}
// Steps of a walk that meets each op after those that it holds, and ends with `root` itself. Take
// the next step before erasing an op.
DunOp *dun_post_order_first(const DunOp *root);
DunOp *dun_post_order_next(const DunOp *root, const DunOp *op);

// Whether dun_parallel has threads to give, and the op holds enough to be worth waking them.
bool dun_is_worth_threads(const DunOp *op);

// ---- Making and destroying ----

// What an op is made from. Everything may be left zero.
typedef struct DunOpParts {
  DunValues operands;
  DunTerms types;      // of the results
  DunTerms properties; // the first few, in order; where one is missing or NULL, its default
  // The size of each operand group, for an op with segment sizes whose property is not given.
  const int32_t *segments;
  DunAttr attributes;
  DunBlock *const *successors;
  size_t successor_count;
  size_t region_count; // they start out empty
} DunOpParts;

DunOp *dun_op_create(const DunOpInfo *info, DunLoc loc, const DunOpParts *parts);
// An op with the name, result types, properties and attributes of `model`, and as many of each
// other part. Its regions are empty and its successors NULL, as are its operands if none are given.
DunOp *dun_op_create_like(const DunOp *model, DunLoc loc, DunValue *const *operands);
// Detaches an op and frees it with all that it holds. Nothing outside it may still use its results.
void dun_op_destroy(DunOp *op);
// A detached deep copy. `mapping`, which may be NULL, says what stands for values and blocks from
// outside, and learns the copies of those inside.
DunOp *dun_op_clone(const DunOp *op, DunMap *mapping);
// A detached copy with the same operands and successors, and with empty regions.
DunOp *dun_op_clone_bare(const DunOp *op);
// Copies the blocks of `source` into `target`, before `before` or at the end. An entry argument
// that `mapping` already has is replaced and left out.
void dun_region_clone_into(const DunRegion *source, DunRegion *target, DunBlock *before,
                           DunMap *mapping);
static inline DunValue *dun_mapped(const DunMap *mapping, DunValue *value) {
  DunValue *found = (DunValue *)dun_map_get(mapping, value);
  return found ? found : value;
}

DunBlock *dun_block_create(void);
// Quicker, but the block must go before the context does.
DunBlock *dun_block_create_in(DunContext *context);
void dun_block_destroy(DunBlock *block); // as for an op
// A zeroed DunRegion is a detached, empty region. This destroys its blocks.
void dun_region_clear(DunRegion *region);

// A value that stands for one not yet made, until its uses are replaced. It is in no block.
DunValue *dun_placeholder_create(DunType type, DunLoc loc);
void dun_placeholder_destroy(DunValue *placeholder); // any uses left become NULL

// ---- Changing ----

// These attach something that is detached, before `before` or, if that is NULL, at the end.
void dun_op_attach(DunOp *op, DunBlock *block, DunOp *before);
void dun_block_attach(DunBlock *block, DunRegion *region, DunBlock *before);
void dun_op_detach(DunOp *op);
void dun_block_detach(DunBlock *block);
// Moves every block of `source` into `target`.
void dun_region_splice(DunRegion *source, DunRegion *target, DunBlock *before);

void dun_use_set(DunUse *use, DunValue *value);
void dun_op_set_successor(DunOp *op, size_t index, DunBlock *block);
// Replaces a run of operands by any number of others, leaving segment sizes alone.
void dun_op_splice_operands(DunOp *op, DunSpan old, DunValues values);
// The same for a run that is counted within a group, keeping the segment sizes right.
void dun_op_splice_group(DunOp *op, size_t group, DunSpan old, DunValues values);
// Makes the op, and all that it holds, use nothing, so that it can be destroyed in any order.
void dun_op_drop_references(DunOp *op);
void dun_value_replace_uses(DunValue *old, DunValue *replacement);
static inline void dun_value_set_type(DunValue *value, DunType type) { value->type = type; }
void dun_value_set_loc(DunValue *argument, DunLoc loc);
static inline void dun_op_set_loc(DunOp *op, DunLoc loc) { op->loc = loc; }
static inline void dun_op_set_property(DunOp *op, size_t index, DunAttr value) {
  ((DunAttr *)(op + 1))[index] = value;
}
static inline void dun_op_set_discardable_attrs(DunOp *op, DunAttr dictionary) {
  op->attributes = dun_entry_count(dictionary) ? dictionary : NULL;
}
// Sets a property or a discardable attribute by name; NULL removes it.
void dun_op_set_attr(DunOp *op, DunAttr name, DunAttr value);

DunValue *dun_block_insert_argument(DunBlock *block, size_t index, DunType type, DunLoc loc);
static inline DunValue *dun_block_add_argument(DunBlock *block, DunType type, DunLoc loc) {
  return dun_block_insert_argument(block, block->argument_count, type, loc);
}
// Removes the arguments whose flag is set. They must be unused.
void dun_block_erase_arguments(DunBlock *block, const bool *erased);

DUN_END
#endif
