// memref.subview.
#include "dialects/memref/slice.h"

#include <inttypes.h>

static int64_t stride_of(const DunOp *op, DunAttr source_layout, size_t dimension) {
  return dun_dynamic_mul(dun_strided_strides(source_layout).items[dimension],
                         dun_static_list(op, STRIDES).items[dimension]);
}

static int64_t offset_of(const DunOp *op, DunAttr source_layout) {
  DunInts offsets = dun_static_list(op, OFFSETS), strides = dun_strided_strides(source_layout);
  int64_t offset = dun_strided_offset(source_layout);
  for (size_t i = 0; i < offsets.count; i++)
    offset = dun_dynamic_add(offset, dun_dynamic_mul(offsets.items[i], strides.items[i]));
  return offset;
}

// The type that the lists give, without the dimensions that are flagged. `dropped` may be NULL.
static DunType infer_type(const DunOp *op, const bool *dropped) {
  DunType source = dun_operand_type(op, 0);
  DunAttr layout = dun_strided_layout(source);
  DunIntVector sizes = {0}, strides = {0};
  for (size_t i = 0; i < dun_rank(source); i++)
    if (!dropped || !dropped[i]) {
      DUN_PUSH(&sizes, dun_static_list(op, SIZES).items[i]);
      DUN_PUSH(&strides, stride_of(op, layout, i));
    }
  DunType type =
      dun_memref_like(source, dun_ints(sizes.items, sizes.count),
                      dun_strided_attr(source->context, dun_ints(strides.items, strides.count),
                                       offset_of(op, layout)));
  dun_free(sizes.items);
  dun_free(strides.items);
  return type;
}

// Whether the result has the layout that the lists give, less some dimensions of size 1. Of two
// that are alike, the earlier is dropped. `dropped` may be NULL.
static bool match_dimensions(const DunOp *op, bool *dropped) {
  DunType result = dun_result_type(op, 0);
  DunAttr from = dun_strided_layout(dun_operand_type(op, 0)), to = dun_strided_layout(result);
  DunInts sizes = dun_static_list(op, SIZES);
  size_t left = dun_rank(result);
  for (size_t i = sizes.count; i-- > 0;) {
    bool kept = left > 0 && sizes.items[i] == dun_shape(result).items[left - 1] &&
                stride_of(op, from, i) == dun_strided_strides(to).items[left - 1];
    if (!kept && sizes.items[i] != 1)
      return false;
    left -= kept;
    if (dropped)
      dropped[i] = !kept;
  }
  return left == 0 && offset_of(op, from) == dun_strided_offset(to);
}

void dun_subview_dropped_dimensions(const DunOp *subview, bool *dropped) {
  match_dimensions(subview, dropped);
}

// The first dimension in which the constants reach past the source; its rank if there is none.
static size_t first_out_of_bounds(const DunOp *op) {
  DunInts shape = dun_shape(dun_operand_type(op, 0));
  for (size_t i = 0; i < shape.count; i++) {
    int64_t first = dun_static_list(op, OFFSETS).items[i];
    int64_t steps = dun_dynamic_add(dun_static_list(op, SIZES).items[i], -1);
    int64_t last =
        dun_dynamic_add(first, dun_dynamic_mul(steps, dun_static_list(op, STRIDES).items[i]));
    if (shape.items[i] != DUN_DYNAMIC && DUN_MAX(first, last) >= shape.items[i])
      return i;
  }
  return shape.count;
}

static bool verify(const DunOp *op) {
  DunType source = dun_operand_type(op, 0), result = dun_result_type(op, 0);
  if (!dun_verify_slice(op, dun_rank(source), dun_rank(source)) ||
      !dun_verify_same_space(op, source, result) || !dun_verify_same_element(op, source, result))
    return false;
  if (!match_dimensions(op, NULL))
    return dun_op_error(op, "must have the type %s, perhaps less dimensions of size 1, not %s",
                        dun_spell(infer_type(op, NULL)), dun_spell(result));
  size_t dimension = first_out_of_bounds(op);
  return dimension == dun_rank(source) ||
         dun_op_error(op, "reaches past the %" PRId64 " elements of dimension %zu",
                      dun_shape(source).items[dimension], dimension);
}

// ---- Folding and patterns ----

static bool starts_and_steps_as_source(const DunOp *op) {
  return dun_slice_list_is(op, OFFSETS, 0) && dun_slice_list_is(op, STRIDES, 1);
}

static bool have_same_sizes(const DunOp *a, const DunOp *b) {
  if (dun_property(a, SIZES) != dun_property(b, SIZES))
    return false;
  DunSpan of_a = dun_operand_group(a, DUN_MEMREF_SIZES);
  DunSpan of_b = dun_operand_group(b, DUN_MEMREF_SIZES);
  for (size_t i = 0; i < of_a.count; i++)
    if (dun_operand(a, of_a.first + i) != dun_operand(b, of_b.first + i))
      return false;
  return true;
}

static DunFold fold(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  DunValue *source = dun_operand(op, 0);
  const DunOp *earlier = dun_defined_by(source, dun_def(op));
  if (dun_type_of(source) == dun_result_type(op, 0) &&
      (dun_is_fully_static(dun_type_of(source)) ||
       (earlier && have_same_sizes(op, earlier) && starts_and_steps_as_source(op))))
    return dun_fold_to_value(results, source);
  return DUN_NOT_FOLDED;
}

// Puts a changed copy in place of the op, if it is valid, dropping the same dimensions.
static bool replace(DunRewriter *rewriter, DunOp *op, DunOp *copy) {
  size_t rank = dun_rank(dun_operand_type(op, 0));
  bool *dropped = dun_allocate_zeroed(rank + 1, sizeof *dropped);
  match_dimensions(op, dropped);
  DunType type = first_out_of_bounds(copy) == rank ? infer_type(copy, dropped) : NULL;
  dun_free(dropped);
  return dun_replace_slice(rewriter, op, copy, type);
}

static bool has_zero_stride(const DunOp *op) {
  DunInts strides = dun_static_list(op, STRIDES);
  for (size_t i = 0; i < strides.count; i++)
    if (strides.items[i] == 0)
      return true;
  return false;
}

// One list at a time, so that a later one that is out of bounds does not hold the others back.
static bool fold_constants(DunRewriter *rewriter, DunOp *op) {
  if (!dun_has_constant_operand(op))
    return false;
  DunOp *copy = dun_copy_slice(op);
  bool folded = false;
  for (size_t list = OFFSETS; list < LISTS && !folded; list++)
    folded = dun_fold_slice_list(copy, list);
  if (folded && !has_zero_stride(copy))
    return replace(rewriter, op, copy);
  dun_op_destroy(copy);
  return false;
}

static bool skip_cast(DunRewriter *rewriter, DunOp *op) {
  DunValue *source = dun_forgetful_cast_source(dun_operand(op, 0));
  if (!source || source == dun_operand(op, 0) || dun_has_constant_operand(op))
    return false;
  DunOp *copy = dun_copy_slice(op);
  dun_use_set(dun_operand_use(copy, 0), source);
  return replace(rewriter, op, copy);
}

static bool use_whole_source(DunRewriter *rewriter, DunOp *op) {
  DunType source = dun_operand_type(op, 0), result = dun_result_type(op, 0);
  if (!dun_has_static_shape(source) || !dun_has_static_shape(result) ||
      !starts_and_steps_as_source(op) || !dun_can_cast(source, result))
    return false;
  return dun_replace_through_cast(rewriter, op, dun_operand(op, 0));
}

// ---- Meaning ----

static bool run_subview(DunRun *run, const DunOp *op) {
  const DunMemref *source = dun_input_memref(run, 0);
  DunMemref *view = dun_output_view(run, 0, source, (int64_t)dun_rank(dun_result_type(op, 0)));
  if (!view)
    return false;
  const int64_t *offsets = dun_input_slice(run, OFFSETS), *sizes = dun_input_slice(run, SIZES);
  const int64_t *strides = dun_input_slice(run, STRIDES);
  bool *dropped = dun_scratch(run, (size_t)source->rank, sizeof *dropped);
  if (view->rank < source->rank)
    match_dimensions(op, dropped);
  DunAxis *axis = dun_axes(view);
  for (int64_t i = 0; i < source->rank; i++) {
    int64_t stride = dun_axes(source)[i].stride;
    view->offset = dun_add_product(view->offset, offsets[i], stride);
    if (!dropped[i])
      *axis++ = (DunAxis){sizes[i], dun_add_product(0, strides[i], stride)};
  }
  return true;
}

const DunOpDef dun_memref_subview = {
    .name = "memref.subview",
    .summary = "Views a box of a memref's elements, perhaps without dimensions of size 1",
    .operands =
        DUN_GROUPS({"source", &dun_strided_memref}, {"offsets", &dun_index, DUN_VARIADIC},
                   {"sizes", &dun_index, DUN_VARIADIC}, {"strides", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", &dun_strided_memref, .hint = "subview"}),
    .properties = dun_slice_properties,
    .traits = DUN_PURE,
    .syntax = " $source$custom(offsets) $custom(sizes) $custom(strides)$attrs"
              " : $type(source) to $type(result)",
    .custom = dun_slice_syntax,
    .verify = verify,
    .fold = fold,
    .patterns = DUN_PATTERNS(
        {"memref-subview-constants", "Moves constant operands into the type", fold_constants},
        {"memref-subview-of-cast", "Views the source of a cast that only forgets", skip_cast},
        {"memref-subview-whole", "Replaces a view of everything by its source", use_whole_source}),
    .interfaces = DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first},
                                 {&dun_meaning_interface, &(const DunMeaning){.run = run_subview}}),
};
