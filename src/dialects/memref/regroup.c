// memref.expand_shape and memref.collapse_shape.
#include "dialects/memref/regroup.h"

#include <inttypes.h>

static bool is_reassociation(DunAttr attr) {
  if (attr->kind != DUN_ATTR_ARRAY)
    return false;
  for (size_t i = 0; i < attr->count; i++) {
    DunAttr group = dun_child(attr, i);
    if (group->kind != DUN_ATTR_ARRAY)
      return false;
    for (size_t j = 0; j < group->count; j++)
      if (!dun_satisfies(dun_child(group, j), &dun_i64_property))
        return false;
  }
  return true;
}
static const DunConstraint reassociation = {"an array of arrays of i64", is_reassociation};

int64_t dun_coarse_size(DunInts group) {
  int64_t size = 1;
  for (size_t i = 0; i < group.count; i++)
    size = dun_dynamic_mul(size, group.items[i]);
  return dun_count_dynamic(group) > 0 ? DUN_DYNAMIC : size;
}

static bool lists_dimensions_in_order(const DunOp *op, size_t rank) {
  int64_t next = 0;
  for (size_t i = 0; i < dun_group_count(op); i++) {
    DunAttr group = dun_child(dun_property(op, DUN_MEMREF_REASSOCIATION), i);
    if (group->count == 0)
      return false;
    for (size_t j = 0; j < group->count; j++)
      if (dun_int_value(dun_child(group, j)) != next++)
        return false;
  }
  return (size_t)next == rank;
}

static bool verify_shapes(const DunOp *op, DunType coarse, DunType fine) {
  if (dun_group_count(op) != dun_rank(coarse))
    return dun_op_error(op, "needs a group for each of the %zu dimensions of %s, but has %zu",
                        dun_rank(coarse), dun_spell(coarse), dun_group_count(op));
  if (dun_rank(coarse) == 0)
    return dun_coarse_size(dun_shape(fine)) == 1 ||
           dun_op_error(op, "can go to or from rank 0 only where every size is 1");
  if (!lists_dimensions_in_order(op, dun_rank(fine)))
    return dun_op_error(op, "needs groups that list the %zu dimensions of %s in order",
                        dun_rank(fine), dun_spell(fine));
  for (size_t i = 0; i < dun_rank(coarse); i++)
    if (dun_shape(coarse).items[i] != dun_coarse_size(dun_in_group(op, i, dun_shape(fine))))
      return dun_op_error(op, "needs dimension %zu of %s to be the product of its group in %s", i,
                          dun_spell(coarse), dun_spell(fine));
  return true;
}

static bool verify_type(const DunOp *op, DunType inferred) {
  DunType result = dun_result_type(op, 0);
  return result == inferred ||
         dun_op_error(op, "must have the type %s, not %s", dun_spell(inferred), dun_spell(result));
}

// A memref like `source`, whose layout has these strides unless the source is plain. Frees them.
static DunType regrouped_type(DunType source, DunInts shape, int64_t *strides) {
  DunAttr layout = NULL;
  if (!dun_is_plain(source))
    layout = dun_strided_attr(source->context, dun_ints(strides, shape.count),
                              dun_strided_offset(dun_strided_layout(source)));
  dun_free(strides);
  return dun_memref_like(source, shape, layout);
}

// The source's sizes, and then its strides, in scratch memory.
static const int64_t *input_axes(DunRun *run) {
  const DunMemref *source = dun_input_memref(run, 0);
  int64_t *numbers = dun_scratch(run, 2 * (size_t)source->rank, sizeof *numbers);
  for (int64_t i = 0; i < source->rank; i++) {
    numbers[i] = dun_axes(source)[i].size;
    numbers[source->rank + i] = dun_axes(source)[i].stride;
  }
  return numbers;
}

// ---- memref.expand_shape ----

// Fills in the fine strides. The numbers may be DUN_DYNAMIC.
static void expand_strides(const DunOp *op, DunInts coarse, DunInts shape, int64_t *strides) {
  size_t next = shape.count;
  for (size_t group = coarse.count; group-- > 0;) {
    int64_t stride = coarse.items[group];
    for (size_t i = 0; i < dun_group_length(op, group); i++) {
      strides[--next] = stride;
      stride = dun_dynamic_mul(stride, shape.items[next]);
    }
  }
  while (next > 0) // from rank 0
    strides[--next] = 1;
}

DunType dun_expanded_type(const DunOp *op, DunType source, DunInts shape) {
  for (size_t i = 0; i < dun_rank(source); i++)
    if (dun_shape(source).items[i] != dun_coarse_size(dun_in_group(op, i, shape)))
      return NULL;
  int64_t *strides = dun_allocate_zeroed(shape.count + 1, sizeof *strides);
  expand_strides(op, dun_strided_strides(dun_strided_layout(source)), shape, strides);
  return regrouped_type(source, shape, strides);
}

static bool verify_expand(const DunOp *op) {
  DunType source = dun_operand_type(op, 0);
  DunInts shape = dun_shape(dun_result_type(op, 0));
  DunInts listed = dun_i64_array(dun_property(op, DUN_MEMREF_STATIC_OUTPUT_SHAPE));
  if (!verify_shapes(op, source, dun_result_type(op, 0)) ||
      !verify_type(op, dun_expanded_type(op, source, shape)))
    return false;
  if (listed.count != shape.count)
    return dun_op_error(op, "needs an output_shape of %zu sizes, but has %zu", shape.count,
                        listed.count);
  for (size_t i = 0; i < shape.count; i++)
    if (shape.items[i] != DUN_DYNAMIC && shape.items[i] != listed.items[i])
      return dun_op_error(op, "needs %" PRId64 " as size %zu of its output_shape", shape.items[i],
                          i);
  return dun_verify_index_list(op, DUN_MEMREF_OUTPUT_SHAPE, DUN_MEMREF_STATIC_OUTPUT_SHAPE);
}

static bool parse_output_shape(DunParser *parser) {
  return dun_parse_index_list(parser, "[", "]", DUN_MEMREF_OUTPUT_SHAPE,
                              DUN_MEMREF_STATIC_OUTPUT_SHAPE);
}

static void print_output_shape(DunPrinter *printer, const DunOp *op) {
  dun_print_index_list(printer, op, "[", "]", DUN_MEMREF_OUTPUT_SHAPE,
                       DUN_MEMREF_STATIC_OUTPUT_SHAPE);
}

static bool multiplies_to(DunInts sizes, int64_t whole) {
  int64_t product = 1;
  for (size_t i = 0; i < sizes.count; i++)
    if (sizes.items[i] < 0 || __builtin_mul_overflow(product, sizes.items[i], &product))
      return false;
  return product == whole;
}

static bool run_expand(DunRun *run, const DunOp *op) {
  size_t groups = dun_group_count(op), rank = dun_rank(dun_result_type(op, 0));
  const int64_t *sizes =
      dun_input_list(run, DUN_MEMREF_OUTPUT_SHAPE, DUN_MEMREF_STATIC_OUTPUT_SHAPE);
  const int64_t *axes = input_axes(run);
  for (size_t i = 0; i < groups; i++)
    if (!dun_assume(run, multiplies_to(dun_in_group(op, i, dun_ints(sizes, rank)), axes[i]),
                    "splits a dimension into sizes that do not multiply to it"))
      return false;
  int64_t *strides = dun_scratch(run, rank, sizeof *strides);
  expand_strides(op, dun_ints(axes + groups, groups), dun_ints(sizes, rank), strides);
  DunMemref *view = dun_output_view(run, 0, dun_input_memref(run, 0), (int64_t)rank);
  for (size_t i = 0; view && i < rank; i++)
    dun_axes(view)[i] = (DunAxis){sizes[i], strides[i]};
  return view != NULL;
}

const DunOpDef dun_memref_expand_shape = {
    .name = "memref.expand_shape",
    .summary = "Views a memref with each dimension split into a group",
    .operands =
        DUN_GROUPS({"src", &dun_strided_memref}, {"output_shape", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", &dun_strided_memref, .hint = "expand_shape"}),
    .properties = DUN_PROPERTIES({"reassociation", &reassociation},
                                 {"static_output_shape", &dun_i64_array_property}),
    .traits = DUN_PURE,
    .syntax = " $src $reassociation output_shape $custom(shape)$attrs"
              " : $type(src) into $type(result)",
    .custom = DUN_CUSTOM({"shape", parse_output_shape, print_output_shape, "static_output_shape"}),
    .verify = verify_expand,
    .fold = dun_fold_regrouping,
    .patterns = dun_expand_shape_patterns,
    .interfaces = DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first},
                                 {&dun_meaning_interface, &(const DunMeaning){.run = run_expand}}),
};

// ---- memref.collapse_shape ----

// That of the group's last dimension whose size is not 1, since the others' strides mean nothing.
static int64_t collapsed_stride(DunInts sizes, DunInts strides) {
  size_t last = sizes.count - 1;
  while (last > 0 && sizes.items[last] == 1)
    last--;
  return last > 0 && sizes.items[last] == DUN_DYNAMIC ? DUN_DYNAMIC : strides.items[last];
}

static bool may_be_contiguous(DunInts sizes, DunInts strides) {
  int64_t stride = collapsed_stride(sizes, strides);
  for (size_t i = sizes.count - 1; i > 0; i--) {
    stride = dun_dynamic_mul(stride, sizes.items[i]);
    if (sizes.items[i - 1] != 1 && !dun_may_be_equal(stride, strides.items[i - 1]))
      return false;
  }
  return true;
}

DunType dun_collapsed_type(const DunOp *op, DunType source) {
  DunInts sizes = dun_shape(source), fine = dun_strided_strides(dun_strided_layout(source));
  size_t rank = dun_group_count(op);
  for (size_t i = 0; !dun_is_plain(source) && i < rank; i++)
    if (!may_be_contiguous(dun_in_group(op, i, sizes), dun_in_group(op, i, fine)))
      return NULL;
  int64_t *shape = dun_allocate_zeroed(rank + 1, sizeof *shape);
  int64_t *strides = dun_allocate_zeroed(rank + 1, sizeof *strides);
  for (size_t i = 0; i < rank; i++) {
    shape[i] = dun_coarse_size(dun_in_group(op, i, sizes));
    strides[i] = collapsed_stride(dun_in_group(op, i, sizes), dun_in_group(op, i, fine));
  }
  DunType type = regrouped_type(source, dun_ints(shape, rank), strides);
  dun_free(shape);
  return type;
}

static bool verify_collapse(const DunOp *op) {
  DunType source = dun_operand_type(op, 0);
  if (!verify_shapes(op, dun_result_type(op, 0), source))
    return false;
  DunType inferred = dun_collapsed_type(op, source);
  if (!inferred)
    return dun_op_error(op, "joins dimensions that are not contiguous in %s", dun_spell(source));
  return verify_type(op, inferred);
}

// Joining dimensions that turn out not to be contiguous gives poison.
static bool run_collapse(DunRun *run, const DunOp *op) {
  size_t groups = dun_group_count(op), rank = dun_rank(dun_operand_type(op, 0));
  const int64_t *axes = input_axes(run);
  DunMemref *view = dun_output_view(run, 0, dun_input_memref(run, 0), (int64_t)groups);
  for (size_t i = 0; view && i < groups; i++) {
    DunInts sizes = dun_in_group(op, i, dun_ints(axes, rank));
    DunInts strides = dun_in_group(op, i, dun_ints(axes + rank, rank));
    dun_axes(view)[i] = (DunAxis){dun_coarse_size(sizes), collapsed_stride(sizes, strides)};
    if (dun_coarse_size(sizes) > 0 && !may_be_contiguous(sizes, strides))
      dun_set_flaw(dun_result_type(op, 0), dun_output(run, 0), dun_poison(run));
  }
  return view != NULL;
}

const DunOpDef dun_memref_collapse_shape = {
    .name = "memref.collapse_shape",
    .summary = "Views a memref with each group of dimensions joined into one",
    .operands = DUN_GROUPS({"src", &dun_strided_memref}),
    .results = DUN_GROUPS({"result", &dun_strided_memref, .hint = "collapse_shape"}),
    .properties = DUN_PROPERTIES({"reassociation", &reassociation}),
    .traits = DUN_PURE,
    .syntax = " $src $reassociation$attrs : $type(src) into $type(result)",
    .verify = verify_collapse,
    .fold = dun_fold_regrouping,
    .patterns = dun_collapse_shape_patterns,
    .interfaces =
        DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first},
                       {&dun_meaning_interface, &(const DunMeaning){.run = run_collapse}}),
};
