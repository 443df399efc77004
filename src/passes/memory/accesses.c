#include "passes/memory/accesses.h"

#include "dunlin/ir/affine.h"
#include "dunlin/ir/index_rules.h"

const DunAccess *dun_access_by(const DunUse *use) {
  const DunAccess *access = dun_access_of(dun_user(use));
  return access && access->pointer == dun_operand_index(use) ? access : NULL;
}

const char *dun_other_use(const DunUse *use) {
  return dun_access_of(dun_user(use)) ? "stores its address" : "is not a plain load or store";
}

enum { MOST_INPUTS = 16 }; // of a map that is worked out

static bool constant_subscript(const DunOp *op, const DunAccess *access, size_t index,
                               int64_t *subscript) {
  DunSpan inputs = dun_operand_group(op, access->indices);
  if (access->map < 0)
    return index < inputs.count &&
           dun_constant_int(dun_operand(op, inputs.first + index), subscript);
  DunAttr map = dun_property(op, (size_t)access->map);
  int64_t numbers[MOST_INPUTS];
  for (size_t i = 0; i < inputs.count; i++)
    if (i == MOST_INPUTS || !dun_constant_int(dun_operand(op, inputs.first + i), &numbers[i]))
      return false;
  return dun_affine_evaluate(dun_child(map, index), numbers, numbers + dun_dim_count(map),
                             subscript);
}

int64_t dun_cell_of(const DunOp *op, const DunAccess *access) {
  DunType type = dun_operand_type(op, access->pointer);
  if (!dun_is_shaped(type) || !dun_is_ranked(type))
    return dun_operand_group(op, access->indices).count ? -1 : 0;
  DunInts shape = dun_shape(type);
  if (shape.count && dun_is_memref(type) && dun_memref_layout(type))
    return -1; // it may put two elements in one place
  int64_t cell = 0;
  for (size_t i = 0; i < shape.count; i++) {
    int64_t size = i == 0 && shape.items[i] == DUN_DYNAMIC ? INT64_MAX : shape.items[i];
    int64_t subscript = 0;
    if (!constant_subscript(op, access, i, &subscript) || subscript < 0 || subscript >= size ||
        cell > (INT64_MAX - subscript) / size)
      return -1;
    cell = cell * size + subscript;
  }
  return cell;
}

// A load at the top of a scope is a symbol, and so is all that dominates it. Any other is a plain
// index, and a few operands take that or a symbol, but no dimension.
bool dun_may_break_rules(DunLoadRules *rules, const DunValue *loaded, const DunValue *value) {
  if (!dun_is_index(dun_type_of(loaded)) || dun_is_at_top_of_scope(loaded) ||
      dun_is_at_top_of_scope(value) || dun_constant_value(value))
    return false;
  if (!rules->collected)
    dun_collect_ruled_values(&rules->ruled, rules->scope);
  rules->collected = true;
  return dun_map_find(&rules->ruled, loaded) != NULL;
}
