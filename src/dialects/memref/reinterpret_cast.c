// memref.reinterpret_cast. It uses only the memory of its source, and nothing of its layout.
#include "dialects/memref/slice.h"

static DunType infer_type(const DunOp *op) {
  DunAttr layout = dun_strided_attr(dun_op_context(op), dun_static_list(op, STRIDES),
                                    dun_static_list(op, OFFSETS).items[0]);
  return dun_memref_like(dun_operand_type(op, 0), dun_static_list(op, SIZES), layout);
}

// Whether each number that the type states is in the list.
static bool is_backed_by(DunInts stated, DunInts list) {
  for (size_t i = 0; i < stated.count; i++)
    if (stated.items[i] != DUN_DYNAMIC && stated.items[i] != list.items[i])
      return false;
  return true;
}

static bool verify(const DunOp *op) {
  DunType source = dun_operand_type(op, 0), result = dun_result_type(op, 0);
  if (!dun_verify_slice(op, 1, dun_rank(result)) || !dun_verify_same_space(op, source, result) ||
      !dun_verify_same_element(op, source, result))
    return false;
  DunAttr layout = dun_strided_layout(result);
  return (is_backed_by(DUN_INTS(dun_strided_offset(layout)), dun_static_list(op, OFFSETS)) &&
          is_backed_by(dun_shape(result), dun_static_list(op, SIZES)) &&
          is_backed_by(dun_strided_strides(layout), dun_static_list(op, STRIDES))) ||
         dun_op_error(op, "must have the type %s, perhaps with more `?`, not %s",
                      dun_spell(infer_type(op)), dun_spell(result));
}

static DunFold fold(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  const DunOp *earlier = dun_definer(dun_operand(op, 0));
  if (dun_is(earlier, dun_def(op)) || dun_is(earlier, &dun_memref_cast) ||
      (dun_is(earlier, &dun_memref_subview) && dun_slice_list_is(earlier, OFFSETS, 0)))
    return dun_fold_source(op, dun_operand(earlier, 0), may_change);
  DunType type = dun_result_type(op, 0);
  if (dun_operand_type(op, 0) == type && dun_static_list(op, OFFSETS).items[0] == 0 &&
      dun_is_fully_static(type))
    return dun_fold_to_value(results, dun_operand(op, 0));
  return DUN_NOT_FOLDED;
}

// Whether the lists are those that `metadata` gives, as its results or as constants.
static bool restores(const DunOp *op, const DunOp *metadata) {
  DunIndexVector entries = {0};
  for (size_t list = OFFSETS; list < LISTS; list++)
    dun_collect_index_list(&entries, op, list + 1, list);
  dun_fold_index_list(entries.items, entries.count, INT64_MIN);
  bool same = entries.count + 1 == dun_result_count(metadata);
  for (size_t i = 0; same && i < entries.count; i++) {
    DunIndex entry = entries.items[i];
    same = entry.value
               ? entry.value == dun_result(metadata, i + 1)
               : entry.constant == dun_static_metadata(dun_operand_type(metadata, 0), i + 1);
  }
  dun_free(entries.items);
  return same;
}

static bool skip_metadata(DunRewriter *rewriter, DunOp *op) {
  const DunOp *metadata = dun_defined_by(dun_operand(op, 0), &dun_memref_extract_strided_metadata);
  DunValue *source = metadata ? dun_operand(metadata, 0) : NULL;
  if (!source || source == dun_operand(op, 0))
    return false;
  if (restores(op, metadata) && dun_can_cast(dun_type_of(source), dun_result_type(op, 0)))
    return dun_replace_through_cast(rewriter, op, source);
  dun_set_operand(rewriter, op, 0, source);
  return true;
}

static bool fold_constants(DunRewriter *rewriter, DunOp *op) {
  if (!dun_has_constant_operand(op))
    return false;
  DunOp *copy = dun_copy_slice(op);
  bool folded = false;
  for (size_t list = OFFSETS; list < LISTS; list++)
    folded |= dun_fold_slice_list(copy, list);
  return dun_replace_slice(rewriter, op, copy, folded ? infer_type(copy) : NULL);
}

static bool run_reinterpret(DunRun *run, const DunOp *op) {
  int64_t rank = (int64_t)dun_rank(dun_result_type(op, 0));
  DunMemref *view = dun_output_view(run, 0, dun_input_memref(run, 0), rank);
  if (!view)
    return false;
  const int64_t *sizes = dun_input_slice(run, SIZES), *strides = dun_input_slice(run, STRIDES);
  view->offset = dun_input_slice(run, OFFSETS)[0];
  for (int64_t i = 0; i < rank; i++)
    dun_axes(view)[i] = (DunAxis){sizes[i], strides[i]};
  return true;
}

const DunOpDef dun_memref_reinterpret_cast = {
    .name = "memref.reinterpret_cast",
    .summary = "Views a memref's memory with a new offset, sizes and strides",
    .operands =
        DUN_GROUPS({"source", &dun_any_memref}, {"offsets", &dun_index, DUN_VARIADIC},
                   {"sizes", &dun_index, DUN_VARIADIC}, {"strides", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", &dun_strided_memref, .hint = "reinterpret_cast"}),
    .properties = dun_slice_properties,
    .traits = DUN_PURE,
    .syntax = " $source to offset: $custom(offsets), sizes: $custom(sizes),"
              " strides: $custom(strides)$attrs : $type(source) to $type(result)",
    .custom = dun_slice_syntax,
    .verify = verify,
    .fold = fold,
    .patterns = DUN_PATTERNS(
        {"memref-reinterpret-metadata", "Uses the memref whose base it is given", skip_metadata},
        {"memref-reinterpret-constants", "Moves constant operands into the type", fold_constants}),
    .interfaces =
        DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first},
                       {&dun_meaning_interface, &(const DunMeaning){.run = run_reinterpret}}),
};
