// The maps of an op: where they find their inputs, and what they come to on constants.
#include "dialects/affine/shared.h"
#include "dunlin/dialects/ub.h"

// ---- Finding and checking ----

static size_t two_maps(DunAttr lower, DunAttr upper, DunMapUse *maps) {
  maps[0] = (DunMapUse){lower, 0};
  maps[1] = (DunMapUse){upper, dun_input_count(lower)};
  return 2;
}

size_t dun_affine_maps_of(const DunOp *op, DunMapUse *maps) {
  if (dun_is(op, &dun_affine_for))
    return two_maps(dun_property(op, DUN_AFFINE_FOR_LOWER), dun_property(op, DUN_AFFINE_FOR_UPPER),
                    maps);
  if (dun_is(op, &dun_affine_parallel))
    return two_maps(dun_property(op, DUN_AFFINE_PARALLEL_LOWER),
                    dun_property(op, DUN_AFFINE_PARALLEL_UPPER), maps);
  if (dun_is(op, &dun_affine_dma_start) || dun_is(op, &dun_affine_dma_wait))
    return dun_dma_maps(op, maps);
  // Any other op's map is its last property, and the inputs are its last operands.
  DunTerms properties = dun_properties(op);
  DunAttr map = properties.count ? properties.items[properties.count - 1] : NULL;
  if (!map || (map->kind != DUN_ATTR_AFFINE_MAP && map->kind != DUN_ATTR_INTEGER_SET))
    return 0;
  maps[0] = (DunMapUse){map, dun_operand_count(op) - dun_input_count(map)};
  return 1;
}

bool dun_verify_input_count(const DunOp *op, DunAttr map, size_t count) {
  return count == dun_input_count(map) ||
         dun_op_error(op, "gives %zu inputs to %s, which takes %zu", count, dun_spell(map),
                      dun_input_count(map));
}

bool dun_verify_subscript_count(const DunOp *op, DunMapUse use) {
  DunType memref = dun_operand_type(op, use.first - 1);
  return use.map->count == dun_rank(memref) ||
         dun_op_error(op, "has %u subscripts, but %s needs %zu", use.map->count, dun_spell(memref),
                      dun_rank(memref));
}

unsigned dun_refine_map_effects(const DunOp *op, unsigned declared) {
  DunMapUse maps[DUN_MAX_AFFINE_MAPS];
  for (size_t i = dun_affine_maps_of(op, maps); i-- > 0;)
    if (maps[i].map->holds & DUN_HOLDS_RISKY_DIVISION)
      return declared;
  return declared & ~(unsigned)DUN_MAY_TRAP;
}

// ---- Folding ----

typedef enum Known { UNKNOWN, KNOWN, UNDEFINED } Known;

static Known fold_expr(DunAttr map, DunAffine expr, const DunAttr *constants, int64_t *value) {
  if (dun_affine_is_constant(expr)) {
    *value = dun_affine_number(expr);
    return KNOWN;
  }
  if (!dun_affine_is_binary(expr)) {
    DunAttr input = constants ? constants[dun_input_position(map, expr)] : NULL;
    if (!dun_has_kind(input, DUN_ATTR_INTEGER))
      return UNKNOWN;
    *value = dun_int_value(input);
    return KNOWN;
  }
  int64_t sides[2];
  for (size_t i = 0; i < 2; i++) {
    Known side = fold_expr(map, dun_child(expr, i), constants, &sides[i]);
    if (side != KNOWN)
      return side;
  }
  return dun_affine_compute(expr->kind, sides[0], sides[1], value) == DUN_UNDEFINED ? UNDEFINED
                                                                                    : KNOWN;
}

DunAttr dun_fold_result(DunAttr map, size_t index, const DunAttr *constants) {
  int64_t value;
  Known known = fold_expr(map, dun_child(map, index), constants, &value);
  return known == KNOWN       ? dun_index_attr(map->context, value)
         : known == UNDEFINED ? dun_poison_attr(map->context)
                              : NULL;
}

bool dun_fold_extreme(DunAttr map, const DunAttr *constants, bool greatest, int64_t *value) {
  *value = greatest ? INT64_MIN : INT64_MAX;
  for (size_t i = 0; i < map->count; i++) {
    int64_t result;
    if (fold_expr(map, dun_child(map, i), constants, &result) != KNOWN)
      return false;
    *value = greatest ? DUN_MAX(*value, result) : DUN_MIN(*value, result);
  }
  return true;
}

DunAttr dun_without_repeated_results(DunAttr map) {
  if (map->count < 2)
    return map;
  DunMap seen = {0};
  DunTermVector results = {0};
  for (size_t i = 0; i < map->count; i++)
    if (dun_map_add(&seen, dun_child(map, i)))
      DUN_PUSH(&results, dun_child(map, i));
  map = dun_affine_like(map, dun_dim_count(map), dun_symbol_count(map), DUN_TERMS_OF(results));
  dun_map_free(&seen);
  dun_free(results.items);
  return map;
}
