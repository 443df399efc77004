// The ops that ask about a memref: memref.dim, rank, extract_strided_metadata and
// extract_aligned_pointer_as_index.
#include "dialects/memref/common.h"
#include "dunlin/ir/inference.h"

#include "dunlin/analysis/effects.h"
#include "dunlin/dialects/arith.h"

#include <inttypes.h>

// ---- memref.dim ----

static bool may_have_dimensions(DunType type) {
  return dun_is_memref(type) && (!dun_is_ranked(type) || dun_rank(type) > 0);
}
static const DunConstraint with_dimensions = {"a memref that is not of rank 0",
                                              may_have_dimensions};

static bool is_constant_below(const DunValue *value, int64_t limit) {
  int64_t index = 0;
  return dun_constant_int(value, &index) && index >= 0 && index < limit;
}

static unsigned refine_dim(const DunOp *op, unsigned declared) {
  int64_t rank = (int64_t)dun_rank(dun_operand_type(op, 0));
  return is_constant_below(dun_operand(op, 1), rank) ? 0 : declared;
}

// The operand that gives a memref's dynamic dimension its size, or NULL.
static DunValue *size_operand(const DunValue *memref, size_t dimension) {
  const DunOp *op = dun_definer(memref);
  size_t group = DUN_MEMREF_ALLOC_SIZES;
  if (dun_is(op, &dun_memref_view))
    group = DUN_MEMREF_VIEW_SIZES;
  else if (dun_is(op, &dun_memref_subview)) // which drops only static dimensions
    group = DUN_MEMREF_SIZES;
  else if (!dun_is(op, &dun_memref_alloc) && !dun_is(op, &dun_memref_alloca))
    return NULL;
  size_t before = dun_count_dynamic(dun_ints(dun_shape(dun_type_of(memref)).items, dimension));
  return dun_operand(op, dun_operand_group(op, group).first + before);
}

static DunFold fold_dim(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  DunInts shape = dun_shape(dun_operand_type(op, 0));
  if (!dun_has_kind(constants[1], DUN_ATTR_INTEGER) ||
      dun_unsigned_value(constants[1]) >= shape.count)
    return DUN_NOT_FOLDED;
  size_t dimension = (size_t)dun_unsigned_value(constants[1]);
  if (shape.items[dimension] != DUN_DYNAMIC)
    return dun_fold_to_constant(results,
                                dun_index_attr(dun_op_context(op), shape.items[dimension]));
  DunValue *size = size_operand(dun_operand(op, 0), dimension);
  return size ? dun_fold_to_value(results, size) : dun_fold_memref_casts(op, -1, may_change);
}

// Given that both dominate `user`.
static bool is_defined_before(const DunValue *value, const DunOp *op, const DunOp *user) {
  const DunBlock *block = dun_value_block(value);
  if (block == dun_op_block(op))
    return !dun_definer(value) || dun_is_before(dun_definer(value), op);
  const DunRegion *region = dun_block_region(block);
  return dun_op_block(user) == dun_op_block(op) ||
         (region != dun_op_region(op) && dun_region_encloses(region, dun_op_region(op)));
}

// Whether `later` comes soon after `op`, and is sure to run once that has.
static bool surely_follows(const DunOp *later, const DunOp *op) {
  enum { NEAR = 32 };
  for (size_t step = 0; op && op != later && step < NEAR; step++, op = dun_next_op(op))
    if (dun_effects(op, DUN_ACTS | DUN_MAY_NOT_END | DUN_MAY_EXIT))
      return false;
  return op == later;
}

// The load goes just after the reshape, before anything can change the shape's memory.
static bool load_reshaped_size(DunRewriter *rewriter, DunOp *op) {
  DunOp *reshape = dun_defined_by(dun_operand(op, 0), &dun_memref_reshape);
  DunValue *index = dun_operand(op, 1);
  if (!reshape || !is_defined_before(index, reshape, op))
    return false;
  DunValue *shape = dun_operand(reshape, 1);
  if (!is_constant_below(index, dun_shape(dun_type_of(shape)).items[0]) &&
      !surely_follows(op, reshape))
    return false;
  dun_insert_after(rewriter, reshape);
  DunValue *size = dun_build_load(rewriter, shape, DUN_VALUES(index));
  size = dun_build_int_cast(rewriter, size, dun_result_type(op, 0), true);
  dun_replace_op(rewriter, op, DUN_VALUES(size));
  return true;
}

static bool run_dim(DunRun *run, const DunOp *op) {
  const DunMemref *memref = dun_input_memref(run, 0);
  int64_t index = dun_input_int(run, 1);
  if (index < 0 || index >= memref->rank)
    return dun_fault(run, "asks for dimension %" PRId64 " of a memref of rank %" PRId64, index,
                     memref->rank);
  dun_set_output_int(run, 0, dun_axes(memref)[index].size);
  return true;
}

const DunOpDef dun_memref_dim = {
    .name = "memref.dim",
    .summary = "Gives the size of one dimension",
    .operands = DUN_GROUPS({"source", &with_dimensions}, {"index", &dun_index}),
    .results = DUN_GROUPS({"result", &dun_index, .hint = "dim"}),
    .traits = DUN_INSPECTS_SHAPE,
    .effects = DUN_MAY_TRAP,
    .refine_effects = refine_dim,
    .syntax = "$attrs $source, $index : $type(source)",
    .fold = fold_dim,
    .patterns = DUN_PATTERNS(
        {"memref-dim-of-reshape", "Loads the size from the reshape's shape", load_reshaped_size}),
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_dim}}),
};

// ---- memref.rank ----

static DunFold fold_rank(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  DunType type = dun_operand_type(op, 0);
  if (!dun_is_ranked(type))
    return DUN_NOT_FOLDED;
  return dun_fold_to_constant(results, dun_index_attr(type->context, (int64_t)dun_rank(type)));
}

static bool run_rank(DunRun *run, const DunOp *op) {
  dun_set_output_int(run, 0, dun_input_memref(run, 0)->rank);
  return true;
}

const DunOpDef dun_memref_rank = {
    .name = "memref.rank",
    .summary = "Gives the number of dimensions",
    .operands = DUN_GROUPS({"memref", &dun_any_memref}),
    .results = DUN_GROUPS({"result", &dun_index}),
    .traits = DUN_PURE | DUN_INSPECTS_SHAPE,
    .syntax = " $memref$attrs : $type(memref)",
    .fold = fold_rank,
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_rank}}),
};

// ---- memref.extract_strided_metadata ----

enum { BASE, OFFSET, SIZES }; // results; the strides follow the sizes

static DunType derive_base(DunType source) {
  return dun_is_memref(source) ? dun_memref_like(source, dun_ints(NULL, 0), NULL) : NULL;
}

static bool infer_metadata(const DunOpParts *parts, DunRegion *const *regions,
                           DunTermVector *types) {
  DunType index = types->items[OFFSET];
  for (size_t i = 0; i < 2 * dun_rank(dun_type_of(parts->operands.items[0])); i++)
    DUN_PUSH(types, index);
  return true;
}

static bool verify_metadata(const DunOp *op) {
  size_t needed = SIZES + 2 * dun_rank(dun_operand_type(op, 0));
  return dun_result_count(op) == needed ||
         dun_op_error(op, "needs %zu results, for the base, offset, sizes and strides, but has %zu",
                      needed, dun_result_count(op));
}

static void name_metadata(const DunOp *op, size_t index, DunBuffer *name) {
  static const char *const names[] = {"base_buffer", "offset", "sizes"};
  if (index <= SIZES)
    dun_put(name, names[index]);
  else if (index == SIZES + dun_rank(dun_operand_type(op, 0)))
    dun_put(name, "strides");
}

int64_t dun_static_metadata(DunType type, size_t result) {
  if (result >= SIZES && result < SIZES + dun_rank(type))
    return dun_shape(type).items[result - SIZES];
  DunAttr layout = dun_strided_layout(type);
  return result == OFFSET ? dun_strided_offset(layout)
                          : dun_strided_strides(layout).items[result - SIZES - dun_rank(type)];
}

static bool use_static_metadata(DunRewriter *rewriter, DunOp *op) {
  bool replaced = false;
  for (size_t i = OFFSET; i < dun_result_count(op); i++) {
    if (!dun_is_used(dun_result(op, i)))
      continue;
    int64_t known = dun_static_metadata(dun_operand_type(op, 0), i);
    if (known != DUN_DYNAMIC) {
      dun_replace_uses(rewriter, dun_result(op, i), dun_build_index(rewriter, known));
      replaced = true;
    }
  }
  if (replaced)
    dun_changed(rewriter, op);
  return replaced;
}

// This is not a fold, so that what the cast's type says is used first.
static bool skip_cast(DunRewriter *rewriter, DunOp *op) {
  DunOp *cast = dun_defined_by(dun_operand(op, 0), &dun_memref_cast);
  if (!cast || dun_operand(cast, 0) == dun_operand(op, 0) ||
      !dun_satisfies(dun_operand_type(cast, 0), &dun_strided_memref))
    return false;
  dun_set_operand(rewriter, op, 0, dun_operand(cast, 0));
  if (!dun_has_used_results(cast)) // at once, or the new constants would be moved past it
    dun_erase(rewriter, cast);
  return true;
}

static bool run_metadata(DunRun *run, const DunOp *op) {
  const DunMemref *source = dun_input_memref(run, 0);
  DunMemref *base = dun_output_view(run, BASE, source, 0);
  if (!base)
    return false;
  base->offset = 0;
  dun_set_output_int(run, OFFSET, source->offset);
  for (size_t i = 0, rank = (size_t)source->rank; i < rank; i++) {
    dun_set_output_int(run, SIZES + i, dun_axes(source)[i].size);
    dun_set_output_int(run, SIZES + rank + i, dun_axes(source)[i].stride);
  }
  return true;
}

const DunOpDef dun_memref_extract_strided_metadata = {
    .name = "memref.extract_strided_metadata",
    .summary = "Takes a memref apart into its base, offset, sizes and strides",
    .operands = DUN_GROUPS({"source", &dun_strided_memref}),
    .results = DUN_GROUPS({"base_buffer", .from = "source", .derive = derive_base},
                          {"offset", &dun_index}, {"sizes_and_strides", &dun_index, DUN_VARIADIC}),
    .traits = DUN_PURE,
    .syntax = " $source : $type(source) -> $type(results)$attrs",
    .name_result = name_metadata,
    .verify = verify_metadata,
    .patterns = DUN_PATTERNS(
        {"memref-metadata-static", "Uses constants for what the type says", use_static_metadata},
        {"memref-metadata-of-cast", "Asks the source of a cast", skip_cast}),
    .interfaces =
        DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first},
                       {&dun_inference_interface, &(const DunInference){infer_metadata}},
                       {&dun_meaning_interface, &(const DunMeaning){.run = run_metadata}}),
};

// ---- memref.extract_aligned_pointer_as_index ----

static bool run_pointer(DunRun *run, const DunOp *op) {
  dun_set_output_int(run, 0, (int64_t)dun_memref_address(dun_input_memref(run, 0)));
  return true;
}

const DunOpDef dun_memref_extract_aligned_pointer_as_index = {
    .name = "memref.extract_aligned_pointer_as_index",
    .summary = "Gives the address of a memref's memory, without its offset",
    .operands = DUN_GROUPS({"source", &dun_any_memref}),
    .results = DUN_GROUPS({"aligned_pointer", &dun_index, .hint = "intptr"}),
    .traits = DUN_PURE,
    .syntax = " $source : $type(source) -> $type(aligned_pointer)$attrs",
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_pointer}}),
};
