// The ops that give a memref again under another type or promise: memref.cast, memory_space_cast,
// assume_alignment and distinct_objects. Also the ways in which other ops absorb a memref.cast.
#include "dialects/memref/common.h"
#include "dunlin/ir/inference.h"

// Each result is its operand again.
static bool run_copy(DunRun *run, const DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_copy_cell(dun_result_type(op, i), dun_output(run, i), dun_input(run, i));
  return true;
}

// ---- memref.cast ----

static bool all_may_be_equal(DunInts a, DunInts b) {
  for (size_t i = 0; i < a.count; i++)
    if (!dun_may_be_equal(a.items[i], b.items[i]))
      return false;
  return true;
}

bool dun_can_cast(DunType from, DunType to) {
  if (dun_element_type(from) != dun_element_type(to) ||
      dun_memref_space(from) != dun_memref_space(to))
    return false;
  if (!dun_is_ranked(from) || !dun_is_ranked(to))
    return dun_is_ranked(from) || dun_is_ranked(to);
  if (!dun_shapes_compatible(from, to))
    return false;
  if (dun_memref_layout(from) == dun_memref_layout(to))
    return true;
  DunAttr a = dun_strided_layout(from), b = dun_strided_layout(to);
  return a && b && all_may_be_equal(dun_i64_array(a), dun_i64_array(b));
}

static bool says_no_more(DunInts from, DunInts to) {
  for (size_t i = 0; i < from.count; i++)
    if (from.items[i] == DUN_DYNAMIC && to.items[i] != DUN_DYNAMIC)
      return false;
  return true;
}

DunValue *dun_forgetful_cast_source(const DunValue *value) {
  const DunOp *cast = dun_defined_by(value, &dun_memref_cast);
  if (!cast)
    return NULL;
  DunType from = dun_operand_type(cast, 0), to = dun_type_of(value);
  if (!dun_is_ranked(from) || !dun_is_ranked(to) || !says_no_more(dun_shape(from), dun_shape(to)))
    return NULL;
  DunAttr a = dun_strided_layout(from), b = dun_strided_layout(to);
  return a && b && says_no_more(dun_i64_array(a), dun_i64_array(b)) ? dun_operand(cast, 0) : NULL;
}

// The source of the memref.cast that gives a value, if that source is ranked; else NULL.
static DunValue *ranked_cast_source(const DunValue *value) {
  const DunOp *cast = dun_defined_by(value, &dun_memref_cast);
  DunValue *source = cast ? dun_operand(cast, 0) : NULL;
  return source && source != value && dun_is_ranked(dun_type_of(source)) ? source : NULL;
}

DunFold dun_fold_memref_casts(DunOp *op, int kept, bool may_change) {
  DunFold fold = DUN_NOT_FOLDED;
  for (size_t i = 0; may_change && i < dun_operand_count(op); i++) {
    DunValue *source = ranked_cast_source(dun_operand(op, i));
    if (source && (int)i != kept) {
      dun_use_set(dun_operand_use(op, i), source);
      fold = DUN_FOLDED_IN_PLACE;
    }
  }
  return fold;
}

DunFold dun_fold_operand_casts(DunOp *op, const DunAttr *constants, DunFolded *results,
                               bool may_change) {
  return dun_fold_memref_casts(op, -1, may_change);
}

DunFold dun_fold_source(DunOp *op, DunValue *source, bool may_change) {
  if (!source || !may_change || source == dun_operand(op, 0))
    return DUN_NOT_FOLDED;
  dun_use_set(dun_operand_use(op, 0), source);
  return DUN_FOLDED_IN_PLACE;
}

bool dun_replace_through_cast(DunRewriter *rewriter, DunOp *op, DunValue *value) {
  DunType type = dun_result_type(op, 0);
  if (dun_type_of(value) != type)
    value = DUN_BUILD_VALUE(rewriter, &dun_memref_cast, .operands = DUN_VALUES(value),
                            .types = DUN_TERMS(type));
  dun_replace_op(rewriter, op, DUN_VALUES(value));
  return true;
}

static bool cannot_cast(const DunOp *op) {
  return dun_op_error(op, "cannot cast %s to %s", dun_spell(dun_operand_type(op, 0)),
                      dun_spell(dun_result_type(op, 0)));
}

static bool verify_cast(const DunOp *op) {
  return dun_can_cast(dun_operand_type(op, 0), dun_result_type(op, 0)) || cannot_cast(op);
}

// Only a cast that claims something new can be wrong.
static unsigned refine_cast(const DunOp *op, unsigned declared) {
  bool safe =
      !dun_is_ranked(dun_result_type(op, 0)) || dun_forgetful_cast_source(dun_result(op, 0));
  return safe ? 0 : declared;
}

static DunFold fold_cast(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  DunValue *source = ranked_cast_source(dun_operand(op, 0));
  if (source && may_change && dun_can_cast(dun_type_of(source), dun_result_type(op, 0)))
    return dun_fold_source(op, source, may_change);
  if (dun_operand_type(op, 0) == dun_result_type(op, 0))
    return dun_fold_to_value(results, dun_operand(op, 0));
  return DUN_NOT_FOLDED;
}

static bool run_cast(DunRun *run, const DunOp *op) {
  const DunMemref *source = dun_input_memref(run, 0);
  return dun_check_memref(run, source, dun_result_type(op, 0)) &&
         dun_output_view(run, 0, source, source->rank);
}

const DunOpDef dun_memref_cast = {
    .name = "memref.cast",
    .summary = "Gives a memref under a type that says more, or less, of it",
    .operands = DUN_GROUPS({"source", &dun_any_memref}),
    .results = DUN_GROUPS({"dest", &dun_any_memref, .hint = "cast"}),
    .effects = DUN_MAY_TRAP,
    .refine_effects = refine_cast,
    .syntax = " $source$attrs : $type(source) to $type(dest)",
    .verify = verify_cast,
    .fold = fold_cast,
    .interfaces = DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first},
                                 {&dun_meaning_interface, &(const DunMeaning){.run = run_cast}}),
};

// ---- memref.memory_space_cast ----

static bool verify_space_cast(const DunOp *op) {
  DunType from = dun_operand_type(op, 0), to = dun_result_type(op, 0);
  DunType element = dun_element_type(from);
  DunAttr space = dun_memref_space(to);
  DunType expected = dun_is_ranked(from)
                         ? dun_memref_type(dun_shape(from), element, dun_memref_layout(from), space)
                         : dun_unranked_memref_type(element, space);
  return to == expected || cannot_cast(op);
}

static DunFold fold_space_cast(DunOp *op, const DunAttr *constants, DunFolded *results,
                               bool may_change) {
  const DunOp *earlier = dun_defined_by(dun_operand(op, 0), dun_def(op));
  if (earlier && may_change)
    return dun_fold_source(op, dun_operand(earlier, 0), may_change);
  if (dun_operand_type(op, 0) == dun_result_type(op, 0))
    return dun_fold_to_value(results, dun_operand(op, 0));
  return DUN_NOT_FOLDED;
}

const DunOpDef dun_memref_memory_space_cast = {
    .name = "memref.memory_space_cast",
    .summary = "Gives a memref as seen from another memory space",
    .operands = DUN_GROUPS({"source", &dun_any_memref}),
    .results = DUN_GROUPS({"dest", &dun_any_memref, .hint = "memspacecast"}),
    .traits = DUN_PURE,
    .syntax = " $source$attrs : $type(source) to $type(dest)",
    .verify = verify_space_cast,
    .fold = fold_space_cast,
    .interfaces = DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first},
                                 {&dun_meaning_interface, &(const DunMeaning){.run = run_copy}}),
};

// ---- memref.assume_alignment ----

static bool verify_alignment(const DunOp *op) {
  return dun_alignment_property.accepts(dun_property(op, 0)) ||
         dun_op_error(op, "needs an alignment that is a power of two");
}

static DunFold fold_alignment(DunOp *op, const DunAttr *constants, DunFolded *results,
                              bool may_change) {
  const DunOp *earlier = dun_defined_by(dun_operand(op, 0), dun_def(op));
  if (!earlier || dun_property(earlier, 0) != dun_property(op, 0))
    return DUN_NOT_FOLDED;
  return dun_fold_to_value(results, dun_operand(op, 0));
}

const DunOpDef dun_memref_assume_alignment = {
    .name = "memref.assume_alignment",
    .summary = "Gives a memref again, with a promise of its alignment in bytes",
    .operands = DUN_GROUPS({"memref", &dun_ranked_memref}),
    .results = DUN_GROUPS({"result", .from = "memref", .hint = "assume_align"}),
    .properties = DUN_PROPERTIES({"alignment", &dun_i32_property}),
    .traits = DUN_PURE,
    .syntax = " $memref, $alignment$attrs : $type(memref)",
    .verify = verify_alignment,
    .fold = fold_alignment,
    .interfaces = DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first},
                                 {&dun_meaning_interface, &(const DunMeaning){.run = run_copy}}),
};

// ---- memref.distinct_objects ----

static bool verify_distinct(const DunOp *op) {
  return dun_operand_count(op) > 0 || dun_op_error(op, "needs at least one operand");
}

static bool infer_distinct(const DunOpParts *parts, DunRegion *const *regions,
                           DunTermVector *types) {
  dun_collect_types(types, parts->operands);
  return true;
}

const DunOpDef dun_memref_distinct_objects = {
    .name = "memref.distinct_objects",
    .summary = "Gives memrefs again, with a promise that they do not overlap",
    .operands = DUN_GROUPS({"operands", &dun_ranked_memref, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC, .from = "operands"}),
    .traits = DUN_PURE,
    .syntax = " $operands$attrs : $type(operands)",
    .verify = verify_distinct,
    .interfaces = DUN_IMPLEMENTS({&dun_inference_interface, &(const DunInference){infer_distinct}},
                                 {&dun_meaning_interface, &(const DunMeaning){.run = run_copy}}),
};
