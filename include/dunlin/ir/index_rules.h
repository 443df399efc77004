// Operands that must be valid affine dimensions or symbols.
//
// An index is a symbol if it is defined at the top of a DUN_AFFINE_SCOPE or outside it, or is
// computed purely from symbols. It is a dimension if it is an affine loop's counter, or an affine
// function of such counters. So a pass may break a use that it does not touch, by moving a
// definition into a region or by putting another value in its place. It may ask here first; else
// the op is lowered afterwards (rewrite/mend.h).
#ifndef DUNLIN_IR_INDEX_RULES_H
#define DUNLIN_IR_INDEX_RULES_H

#include "dunlin/ir/op.h"

DUN_BEGIN

// A value has one class, and an operand allows a set of them.
typedef enum DunIndexClass {
  DUN_PLAIN_INDEX = 1 << 0, // anything else, of any type
  DUN_DIMENSION_INDEX = 1 << 1,
  DUN_SYMBOL_INDEX = 1 << 2,
  DUN_ANY_INDEX = (1 << 3) - 1,
} DunIndexClass;

// What is known of values, so that each is looked at once. Zero it. It stays good while no value
// that it was asked about, directly or not, is moved, erased or given other operands.
typedef struct DunIndexCache {
  DunMap classes;
  const DunRegion *scope;
} DunIndexCache;
static inline void dun_index_cache_free(DunIndexCache *cache) { dun_map_free(&cache->classes); }

typedef struct DunIndexRules {
  unsigned (*allowed)(const DunOp *op, size_t operand);
  // The class that a value has for a user in `place`.
  DunIndexClass (*classify)(DunIndexCache *cache, const DunValue *value, const DunBlock *place);
} DunIndexRules;
extern const DunInterface dun_index_rules_interface;

// The classes that an operand allows: DUN_ANY_INDEX unless its op has rules.
unsigned dun_allowed_classes(const DunUse *use);
// The first operand of an op that breaks its rules, or NULL.
DunUse *dun_misfit_index(DunIndexCache *cache, const DunOp *op);
// Reports that operand. It reads the ops that define the operands, which must have been verified.
bool dun_verify_index_rules(DunIndexCache *cache, const DunOp *op);

// Adds to a set each value on whose class some rule inside `root` depends. Any other value may be
// moved or replaced freely. So may one of these be moved outward, or replaced by a constant.
void dun_collect_ruled_values(DunMap *values, const DunOp *root);

// Whether a value is defined directly in a region of an affine scope, which makes it a symbol.
static inline bool dun_is_at_top_of_scope(const DunValue *value) {
  const DunBlock *block = dun_value_block(value);
  const DunOp *holder = block ? dun_block_op(block) : NULL;
  return holder && dun_has_trait(holder, DUN_AFFINE_SCOPE);
}

DUN_END
#endif
