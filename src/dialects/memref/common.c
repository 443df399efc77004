// Layouts, and the checks that several of the memref ops share.
#include "dialects/memref/common.h"

#include "dunlin/ir/affine.h"

static bool is_strided(DunType type) {
  return type->kind == DUN_TYPE_MEMREF && (!dun_memref_layout(type) || dun_strided_layout(type));
}
const DunConstraint dun_strided_memref = {"a memref with a strided layout", is_strided};

static bool is_alignment(DunAttr attr) {
  int64_t value = attr->kind == DUN_ATTR_INTEGER ? dun_int_value(attr) : 0;
  return value > 0 && (value & (value - 1)) == 0;
}
const DunConstraint dun_alignment_property = {"an i64 that is a power of two", is_alignment,
                                              .type = dun_i64_type};

const DunView dun_view_of_first = {0};

// ---- Layouts ----

static int64_t compute(DunTermKind kind, int64_t a, int64_t b) {
  int64_t result = 0;
  bool known = a != DUN_DYNAMIC && b != DUN_DYNAMIC &&
               dun_affine_compute(kind, a, b, &result) == DUN_DEFINED;
  return known ? result : DUN_DYNAMIC;
}

int64_t dun_dynamic_add(int64_t a, int64_t b) { return compute(DUN_AFFINE_ADD, a, b); }

int64_t dun_dynamic_mul(int64_t a, int64_t b) {
  return a == 0 || b == 0 ? 0 : compute(DUN_AFFINE_MUL, a, b);
}

size_t dun_count_dynamic(DunInts numbers) {
  size_t count = 0;
  for (size_t i = 0; i < numbers.count; i++)
    count += numbers.items[i] == DUN_DYNAMIC;
  return count;
}

DunAttr dun_strided_layout(DunType memref) {
  if (dun_has_kind(dun_memref_layout(memref), DUN_ATTR_STRIDED))
    return dun_memref_layout(memref);
  size_t rank = dun_rank(memref);
  int64_t offset = 0, *strides = dun_allocate_zeroed(rank + 1, sizeof *strides);
  DunAttr layout = dun_memref_strides(memref, strides, &offset)
                       ? dun_strided_attr(memref->context, dun_ints(strides, rank), offset)
                       : NULL;
  dun_free(strides);
  return layout;
}

bool dun_is_plain(DunType memref) {
  DunAttr layout = dun_memref_layout(memref);
  return !layout || (layout->kind == DUN_ATTR_STRIDED && dun_rank(memref) == 1 &&
                     dun_strided_offset(layout) == 0 && dun_strided_strides(layout).items[0] == 1);
}

bool dun_is_fully_static(DunType memref) {
  DunAttr layout = dun_has_static_shape(memref) ? dun_strided_layout(memref) : NULL;
  return layout && dun_count_dynamic(dun_i64_array(layout)) == 0;
}

// ---- Verifying ----

bool dun_verify_same_element(const DunOp *op, DunType a, DunType b) {
  return dun_element_type(a) == dun_element_type(b) ||
         dun_op_error(op, "needs one element type, but has %s and %s", dun_spell(a), dun_spell(b));
}

bool dun_verify_same_space(const DunOp *op, DunType a, DunType b) {
  return dun_memref_space(a) == dun_memref_space(b) ||
         dun_op_error(op, "needs one memory space, but has %s and %s", dun_spell(a), dun_spell(b));
}

bool dun_verify_plain_layout(const DunOp *op, DunType type) {
  return dun_is_plain(type) ||
         dun_op_error(op, "needs a memref with no layout, not %s", dun_spell(type));
}

bool dun_verify_indices(const DunOp *op, size_t group) {
  DunSpan indices = dun_operand_group(op, group);
  DunType type = dun_operand_type(op, indices.first - 1);
  return indices.count == dun_rank(type) ||
         dun_op_error(op, "needs an index for each of the %zu dimensions of %s, but has %u",
                      dun_rank(type), dun_spell(type), indices.count);
}

bool dun_verify_dynamic_sizes(const DunOp *op, size_t group) {
  DunType type = dun_result_type(op, 0);
  size_t given = dun_operand_group(op, group).count, needed = dun_dynamic_size_count(type);
  return given == needed ||
         dun_op_error(op, "needs a size for each of the %zu dynamic dimensions of %s, but has %zu",
                      needed, dun_spell(type), given);
}

// ---- Running ----

const int64_t *dun_input_indices(DunRun *run, size_t memref) {
  size_t rank = dun_rank(dun_operand_type(run->op, memref));
  int64_t *indices = dun_scratch(run, rank, sizeof *indices);
  for (size_t i = 0; i < rank; i++)
    indices[i] = dun_input_int(run, memref + 1 + i);
  return indices;
}

const int64_t *dun_input_list(DunRun *run, size_t group, size_t property) {
  DunInts constants = dun_i64_array(dun_property(run->op, property));
  DunSpan values = dun_operand_group(run->op, group);
  if (values.count == 0)
    return constants.items;
  int64_t *entries = dun_scratch(run, constants.count, sizeof *entries);
  for (size_t i = 0, next = values.first; i < constants.count; i++)
    entries[i] =
        constants.items[i] == DUN_DYNAMIC ? dun_input_int(run, next++) : constants.items[i];
  return entries;
}

DunWord *dun_scalar_cell(DunRun *run, DunType type) {
  DunWord *flaw = dun_scratch(run, 2 + dun_width(type) / 64, sizeof *flaw);
  return flaw + 1;
}

static const DunMemref *run_within(DunRun *run, const DunMemref *memref, int64_t offset,
                                   int64_t count) {
  DunMemref *view = dun_scratch(run, 1, sizeof(DunMemref) + sizeof(DunAxis));
  *view = *memref;
  view->offset = offset;
  view->rank = 1;
  *dun_axes(view) = (DunAxis){count, 1};
  return view;
}

bool dun_copy_run(DunRun *run, const DunMemref *to, int64_t to_offset, const DunMemref *from,
                  int64_t from_offset, int64_t count) {
  return dun_copy_memory(run, dun_element_type(dun_operand_type(run->op, 0)),
                         run_within(run, to, to_offset, count),
                         run_within(run, from, from_offset, count));
}

bool dun_run_hint(DunRun *run, const DunOp *op) { return true; }
