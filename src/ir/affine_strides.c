// The strides and offset that a memref's layout comes to.
#include "dunlin/ir/affine.h"
#include "dunlin/ir/attributes.h"
#include "ir/affine_numbers.h"

// As upstream has it, the strides outside an empty dimension are dynamic.
static void row_major_strides(DunInts shape, int64_t *strides) {
  int64_t stride = 1;
  for (size_t i = shape.count; i-- > 0;) {
    strides[i] = stride;
    if (stride == DUN_DYNAMIC || shape.items[i] <= 0 ||
        !multiply_fits(stride, shape.items[i], &stride))
      stride = DUN_DYNAMIC;
  }
}

// Adds `expr * factor` to `parts`: what multiplies each dimension, and at `rank` the rest.
static bool distribute(DunAffine expr, DunAffine factor, DunAffine *parts, size_t rank) {
  if (!dun_affine_is_binary(expr)) {
    bool is_dim = expr->kind == DUN_AFFINE_DIM;
    DunAffine *part = &parts[is_dim ? (size_t)dun_affine_number(expr) : rank];
    *part = dun_affine_add(*part, is_dim ? factor : dun_affine_mul(expr, factor));
    return true;
  }
  DunAffine left = dun_affine_left(expr), right = dun_affine_right(expr);
  if (expr->kind == DUN_AFFINE_ADD)
    return distribute(left, factor, parts, rank) && distribute(right, factor, parts, rank);
  if (expr->kind != DUN_AFFINE_MUL || !dun_affine_is_symbolic(right))
    return false;
  return dun_affine_is_symbolic(left)
             ? distribute(right, dun_affine_mul(factor, left), parts, rank)
             : distribute(left, dun_affine_mul(factor, right), parts, rank);
}

static bool strides_of_map(DunAttr map, int64_t *strides, int64_t *offset) {
  size_t rank = dun_dim_count(map);
  DunAffine *parts = dun_allocate((rank + 1) * sizeof *parts);
  for (size_t i = 0; i <= rank; i++)
    parts[i] = dun_affine_constant(map->context, 0);
  bool strided = distribute(dun_affine_simplify(dun_child(map, 0)),
                            dun_affine_constant(map->context, 1), parts, rank);
  for (size_t i = 0; strided && i <= rank; i++) {
    DunAffine part = dun_affine_simplify(parts[i]);
    *(i < rank ? &strides[i] : offset) =
        dun_affine_is_constant(part) ? dun_affine_number(part) : DUN_DYNAMIC;
  }
  dun_free(parts);
  return strided;
}

bool dun_memref_strides(DunType memref, int64_t *strides, int64_t *offset) {
  DunAttr layout = dun_memref_layout(memref);
  size_t rank = dun_rank(memref);
  bool is_map = dun_has_kind(layout, DUN_ATTR_AFFINE_MAP) && dun_dim_count(layout) == rank;
  if (!layout || (is_map && dun_is_identity_map(layout))) {
    row_major_strides(dun_shape(memref), strides);
    *offset = 0;
    return true;
  }
  if (layout->kind != DUN_ATTR_STRIDED || dun_strided_strides(layout).count != rank)
    return is_map && layout->count == 1 && strides_of_map(layout, strides, offset);
  for (size_t i = 0; i < rank; i++)
    strides[i] = dun_strided_strides(layout).items[i];
  *offset = dun_strided_offset(layout);
  return true;
}
