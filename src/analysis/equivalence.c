#include "dunlin/analysis/equivalence.h"

bool dun_same_shape(const DunOp *a, const DunOp *b) {
  if (a->info != b->info || a->attributes != b->attributes ||
      a->operand_count != b->operand_count || a->result_count != b->result_count ||
      a->region_count != b->region_count || a->successor_count != b->successor_count)
    return false;
  for (size_t i = 0; i < a->property_count; i++)
    if (dun_property(a, i) != dun_property(b, i))
      return false;
  for (size_t i = 0; i < a->result_count; i++)
    if (dun_result_type(a, i) != dun_result_type(b, i))
      return false;
  return true;
}

uint64_t dun_shape_hash(const DunOp *op) {
  uint64_t hash = (uintptr_t)op->info + 3 * (uintptr_t)op->attributes;
  for (size_t i = 0; i < op->property_count; i++)
    hash = 31 * hash + (uintptr_t)dun_property(op, i);
  for (size_t i = 0; i < op->result_count; i++)
    hash = 31 * hash + (uintptr_t)dun_result_type(op, i);
  return dun_hash_word(hash, 0);
}

bool dun_same_arguments(const DunBlock *a, const DunBlock *b) {
  if (dun_argument_count(a) != dun_argument_count(b))
    return false;
  for (size_t i = 0; i < dun_argument_count(a); i++)
    if (dun_type_of(dun_argument(a, i)) != dun_type_of(dun_argument(b, i)))
      return false;
  return true;
}

// Compares two ops' shapes and blocks, and pairs up what they define.
static bool pair_up(DunMap *pairs, const DunOp *a, const DunOp *b) {
  if (!dun_same_shape(a, b))
    return false;
  for (size_t i = 0; i < dun_result_count(a); i++)
    dun_map_set(pairs, dun_result(a, i), dun_result(b, i));
  for (size_t i = 0; i < dun_region_count(a); i++) {
    const DunBlock *left = dun_body(a, i), *right = dun_body(b, i);
    for (; left && right && dun_same_arguments(left, right);
         left = dun_next_block(left), right = dun_next_block(right)) {
      dun_map_set(pairs, left, right);
      for (size_t j = 0; j < dun_argument_count(left); j++)
        dun_map_set(pairs, dun_argument(left, j), dun_argument(right, j));
    }
    if (left || right)
      return false;
  }
  return true;
}

static bool same_uses(const DunMap *pairs, const DunOp *a, const DunOp *b) {
  for (size_t i = 0; i < dun_operand_count(a); i++)
    if (dun_mapped(pairs, dun_operand(a, i)) != dun_operand(b, i))
      return false;
  for (size_t i = 0; i < dun_successor_count(a); i++) {
    const DunBlock *paired = dun_map_get(pairs, dun_successor(a, i));
    if ((paired ? paired : dun_successor(a, i)) != dun_successor(b, i))
      return false;
  }
  return true;
}

bool dun_ops_equivalent(const DunOp *a, const DunOp *b) {
  DunMap pairs = {0};
  if (!dun_same_shape(a, b) || !same_uses(&pairs, a, b))
    return false;
  if (!a->region_count)
    return true;
  // A value may be used before it is defined, so uses are compared in a second walk.
  const DunOp *left = a, *right = b;
  while (left && right &&
         (left == a || dun_map_get(&pairs, dun_op_block(left)) == dun_op_block(right)) &&
         pair_up(&pairs, left, right)) {
    left = dun_walk_next(a, left);
    right = dun_walk_next(b, right);
  }
  bool same = !left && !right;
  for (left = a, right = b; same && (left = dun_walk_next(a, left));)
    same = same_uses(&pairs, left, right = dun_walk_next(b, right));
  dun_map_free(&pairs);
  return same;
}
