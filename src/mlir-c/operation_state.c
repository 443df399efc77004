// IR.h: gathering the parts of an op, and making it.
#include "dunlin/ir/inference.h"
#include "mlir-c/handles.h"

// ---- Attributes ----

static bool has_repeated_name(DunAttr dictionary) {
  for (size_t i = 1; i < dun_entry_count(dictionary); i++)
    if (dun_entry(dictionary, i).name == dun_entry(dictionary, i - 1).name)
      return true;
  return false;
}

DunAttr dun_mlir_dictionary(DunContext *context, const DunEntry *entries, size_t count) {
  DunEntry few[8], *sorted = count <= DUN_COUNT(few) ? few : dun_allocate(count * sizeof *sorted);
  for (size_t i = 0; i < count; i++)
    sorted[i] = entries[i];
  DunAttr dictionary = dun_dictionary_attr(context, sorted, count);
  if (has_repeated_name(dictionary)) {
    DunMap names = {0};
    for (size_t i = count; i--;)
      if (dun_map_add(&names, entries[i].name))
        sorted[names.count - 1] = entries[i];
    dictionary = dun_dictionary_attr(context, sorted, names.count);
    dun_map_free(&names);
  }
  if (sorted != few)
    dun_free(sorted);
  return dictionary;
}

DunAttr dun_mlir_split_attributes(const DunOpInfo *info, const DunEntry *entries, size_t count,
                                  DunAttr properties[DUN_MAX_PROPERTIES]) {
  DunEntryVector others = {0};
  for (size_t i = 0; i < info->property_count; i++)
    properties[i] = NULL;
  for (size_t i = 0; i < count; i++) {
    int index = dun_find_property(info, dun_string_value(entries[i].name));
    if (index >= 0)
      properties[index] = entries[i].value;
    else if (entries[i].value)
      DUN_PUSH(&others, entries[i]);
  }
  if (!others.count)
    return NULL;
  DunAttr dictionary = dun_mlir_dictionary(info->context, others.items, others.count);
  dun_free(others.items);
  return dictionary;
}

// ---- The state ----

// The arrays are the C library's, as upstream's are, since a caller may fill or free them itself.
static void *append(void *items, intptr_t *count, const void *more, intptr_t added, size_t size) {
  if (added <= 0)
    return items;
  size_t old = (size_t)*count * size, extra = (size_t)added * size;
  char *grown = items ? dun_reallocate(items, old + extra) : dun_allocate(extra);
  memcpy(grown + old, more, extra);
  *count += added;
  return grown;
}

MlirOperationState mlirOperationStateGet(MlirStringRef name, MlirLocation location) {
  return (MlirOperationState){name, location};
}

void mlirOperationStateAddResults(MlirOperationState *state, intptr_t count,
                                  const MlirType *types) {
  state->results = append(state->results, &state->nResults, types, count, sizeof *types);
}

void mlirOperationStateAddOperands(MlirOperationState *state, intptr_t count,
                                   const MlirValue *values) {
  state->operands = append(state->operands, &state->nOperands, values, count, sizeof *values);
}

void mlirOperationStateAddOwnedRegions(MlirOperationState *state, intptr_t count,
                                       const MlirRegion *regions) {
  state->regions = append(state->regions, &state->nRegions, regions, count, sizeof *regions);
}

void mlirOperationStateAddSuccessors(MlirOperationState *state, intptr_t count,
                                     const MlirBlock *blocks) {
  state->successors = append(state->successors, &state->nSuccessors, blocks, count, sizeof *blocks);
}

void mlirOperationStateAddAttributes(MlirOperationState *state, intptr_t count,
                                     const MlirNamedAttribute *attributes) {
  state->attributes =
      append(state->attributes, &state->nAttributes, attributes, count, sizeof *attributes);
}

void mlirOperationStateEnableResultTypeInference(MlirOperationState *state) {
  state->enableResultTypeInference = true;
}

// ---- The op ----

static DunOp *create_inferring(const DunOpInfo *info, DunLoc loc, DunOpParts parts,
                               DunRegion *const *regions) {
  DunTermVector types = {0};
  DunOp *op = NULL;
  if (dun_infer_results(info, &parts, regions, &types)) {
    parts.types = DUN_TERMS_OF(types);
    op = dun_op_create(info, loc, &parts);
  } else {
    dun_error(info->context, loc, "the types of the results of '%s' must be given, since %s",
              dun_c_string(info->name),
              info->traits & DUN_UNREGISTERED ? "no dialect of the context has that op"
              : dun_infers_results(info)
                  ? "the parts that they follow from are missing or do not suit it"
                  : "they do not follow from its other parts");
  }
  dun_free(types.items);
  return op;
}

MlirOperation mlirOperationCreate(MlirOperationState *state) {
  const DunOpInfo *info =
      dun_op_info_named(mlirLocationGetContext(state->location).ptr, as_text(state->name));
  static const int32_t empty_groups[DUN_MAX_GROUPS]; // unless an attribute gives their sizes
  DunAttr properties[DUN_MAX_PROPERTIES];
  DunRegion *const *regions = (DunRegion *const *)state->regions;
  DunOpParts parts = {.operands = as_values(state->operands, state->nOperands),
                      .types = as_terms(state->results, state->nResults),
                      .properties =
                          dun_terms(properties, state->nAttributes ? info->property_count : 0),
                      .segments = info->operands.segments >= 0 ? empty_groups : NULL,
                      .successors = (DunBlock *const *)state->successors,
                      .successor_count = (size_t)state->nSuccessors,
                      .region_count = (size_t)state->nRegions};
  if (state->nAttributes)
    parts.attributes = dun_mlir_split_attributes(info, (const DunEntry *)state->attributes,
                                                 (size_t)state->nAttributes, properties);
  DunLoc loc = dun_mlir_loc(state->location);
  DunOp *op = state->enableResultTypeInference ? create_inferring(info, loc, parts, regions)
                                               : dun_op_create(info, loc, &parts);
  for (size_t i = 0; i < parts.region_count; i++) {
    if (op)
      dun_region_splice(regions[i], dun_region(op, i), NULL);
    mlirRegionDestroy(state->regions[i]);
  }
  void *arrays[] = {state->results, state->operands, state->regions, state->successors,
                    state->attributes};
  for (size_t i = 0; i < DUN_COUNT(arrays); i++)
    if (arrays[i])
      dun_free(arrays[i]);
  return (MlirOperation){op};
}
