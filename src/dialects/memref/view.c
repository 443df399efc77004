// memref.view and memref.reshape, which give contiguous memory a new shape.
#include "dialects/memref/common.h"

static DunType row_element(DunType type) {
  return type->kind == DUN_TYPE_MEMREF && dun_rank(type) == 1 ? dun_element_type(type) : NULL;
}

// ---- memref.view ----

static bool is_bytes(DunType type) { return row_element(type) && dun_is_int(row_element(type), 8); }
static const DunConstraint bytes = {"a memref of i8 of rank 1", is_bytes};

static bool verify_view(const DunOp *op) {
  DunType source = dun_operand_type(op, 0), result = dun_result_type(op, 0);
  return dun_verify_plain_layout(op, source) && dun_verify_plain_layout(op, result) &&
         dun_verify_same_space(op, source, result) &&
         dun_verify_dynamic_sizes(op, DUN_MEMREF_VIEW_SIZES);
}

static DunFold fold_view(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  DunAttr shift = constants[DUN_MEMREF_VIEW_SHIFT];
  DunType type = dun_result_type(op, 0);
  if (dun_operand_type(op, 0) == type && dun_has_static_shape(type) &&
      dun_has_kind(shift, DUN_ATTR_INTEGER) && dun_int_value(shift) == 0)
    return dun_fold_to_value(results, dun_operand(op, 0));
  return DUN_NOT_FOLDED;
}

static bool fold_sizes(DunRewriter *rewriter, DunOp *op) {
  return dun_fold_constant_sizes(rewriter, op, DUN_MEMREF_VIEW_SIZES);
}

static bool skip_cast(DunRewriter *rewriter, DunOp *op) {
  const DunOp *cast = dun_defined_by(dun_operand(op, 0), &dun_memref_cast);
  DunValue *source = cast ? dun_operand(cast, 0) : NULL;
  if (!source || source == dun_operand(op, 0) || !is_bytes(dun_type_of(source)) ||
      dun_memref_layout(dun_type_of(source)))
    return false;
  dun_set_operand(rewriter, op, 0, source);
  return true;
}

const DunOpDef dun_memref_view = {
    .name = "memref.view",
    .summary = "Views bytes, from some place on, as a memref of any element type",
    .operands = DUN_GROUPS({"source", &bytes}, {"byte_shift", &dun_index},
                           {"sizes", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", &dun_ranked_memref, .hint = "view"}),
    .traits = DUN_PURE,
    .syntax = " $source[$byte_shift][$sizes]$attrs : $type(source) to $type(result)",
    .verify = verify_view,
    .fold = fold_view,
    .patterns = DUN_PATTERNS(
        {"memref-view-constant-sizes", "Moves constant sizes into the type", fold_sizes},
        {"memref-view-of-cast", "Views the source of a cast", skip_cast}),
    .interfaces = DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first}),
};

// ---- memref.reshape ----

enum { SOURCE, SHAPE };

static bool is_shape(DunType type) {
  return row_element(type) && dun_satisfies(row_element(type), &dun_signless_or_index);
}
static const DunConstraint shape = {"a memref of signless integers or indices of rank 1", is_shape};

static bool verify_reshape(const DunOp *op) {
  DunType source = dun_operand_type(op, SOURCE), result = dun_result_type(op, 0);
  DunType sizes = dun_operand_type(op, SHAPE);
  if (!dun_verify_same_element(op, source, result) || !dun_verify_plain_layout(op, source) ||
      !dun_verify_plain_layout(op, result))
    return false;
  return !dun_is_ranked(result) || dun_shape(sizes).items[0] == (int64_t)dun_rank(result) ||
         dun_op_error(op, "needs a shape of exactly %zu sizes for its result, not %s",
                      dun_rank(result), dun_spell(sizes));
}

const DunOpDef dun_memref_reshape = {
    .name = "memref.reshape",
    .summary = "Views a contiguous memref with a shape that is read from memory",
    .operands = DUN_GROUPS({"source", &dun_any_memref}, {"shape", &shape, .effects = DUN_READS}),
    .results = DUN_GROUPS({"result", &dun_any_memref, .hint = "reshape"}),
    .effects = DUN_MAY_TRAP,
    .syntax = " $source($shape)$attrs : $signature(operands, results)",
    .verify = verify_reshape,
    .interfaces = DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first}),
};
