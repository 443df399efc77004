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
      !dun_is_plain(dun_type_of(source)))
    return false;
  dun_set_operand(rewriter, op, 0, source);
  return true;
}

static bool run_view(DunRun *run, const DunOp *op) {
  DunInts sizes = dun_shape(dun_result_type(op, 0));
  DunMemref *view = dun_output_view(run, 0, dun_input_memref(run, 0), (int64_t)sizes.count);
  if (!view)
    return false;
  view->shift = dun_add_product(view->shift, 1, dun_input_int(run, DUN_MEMREF_VIEW_SHIFT));
  for (size_t i = 0, next = DUN_MEMREF_VIEW_SIZES; i < sizes.count; i++)
    dun_axes(view)[i].size =
        sizes.items[i] == DUN_DYNAMIC ? dun_input_int(run, next++) : sizes.items[i];
  dun_set_contiguous(view);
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
    .interfaces = DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first},
                                 {&dun_meaning_interface, &(const DunMeaning){.run = run_view}}),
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

static bool run_reshape(DunRun *run, const DunOp *op) {
  int64_t rank = dun_axes(dun_input_memref(run, SHAPE))->size;
  DunMemref *view = dun_output_view(run, 0, dun_input_memref(run, SOURCE), rank);
  if (!view)
    return false;
  DunType type = dun_element_type(dun_operand_type(op, SHAPE));
  DunWord *size = dun_scalar_cell(run, type);
  for (int64_t i = 0; i < rank; i++) {
    if (!dun_read(run, SHAPE, &i, type, size))
      return false;
    if (dun_flaw(size)) {
      dun_set_flaw(dun_result_type(op, 0), dun_output(run, 0), dun_flaw(size));
      return true;
    }
    dun_axes(view)[i].size = dun_sign_extend(*size, DUN_MIN(dun_width(type), 64));
  }
  dun_set_contiguous(view);
  return dun_check_memref(run, view, dun_result_type(op, 0));
}

const DunOpDef dun_memref_reshape = {
    .name = "memref.reshape",
    .summary = "Views a contiguous memref with a shape that is read from memory",
    .operands = DUN_GROUPS({"source", &dun_any_memref}, {"shape", &shape, .effects = DUN_READS}),
    .results = DUN_GROUPS({"result", &dun_any_memref, .hint = "reshape"}),
    .effects = DUN_MAY_TRAP,
    .syntax = " $source($shape)$attrs : $signature(operands, results)",
    .verify = verify_reshape,
    .interfaces = DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first},
                                 {&dun_meaning_interface, &(const DunMeaning){.run = run_reshape}}),
};
