// The types of results, from a descriptor and parts that may not fit it.
#include "dunlin/ir/inference.h"

const DunInterface dun_inference_interface = {"inference"};

// What a result's type follows from: its own `from`, or operands that are declared to follow it.
static DunPart source_of(const DunOpInfo *info, size_t index) {
  if (info->results.from[index].kind)
    return info->results.from[index];
  for (uint8_t i = 0; i < info->operands.count; i++)
    if (info->operands.from[i].kind == DUN_RESULT_PART && info->operands.from[i].index == index &&
        !info->def->operands[i].derive && info->def->operands[i].arity == DUN_ONE)
      return (DunPart){DUN_OPERAND_PART, i};
  return (DunPart){DUN_NO_PART};
}

static DunType type_of_property(const DunOpParts *parts, size_t index) {
  DunAttr property = index < parts->properties.count ? parts->properties.items[index] : NULL;
  return property && !dun_is_type(property) ? dun_attr_type(property) : property;
}

// The sizes of the operand groups, or NULL.
static const int32_t *segments_of(const DunOpInfo *info, const DunOpParts *parts) {
  size_t index = (size_t)info->operands.segments;
  DunAttr sizes = index < parts->properties.count ? parts->properties.items[index] : NULL;
  bool fits = sizes && sizes->kind == DUN_ATTR_DENSE_ARRAY &&
              sizes->size == info->operands.count * sizeof(int32_t);
  return fits ? dun_i32_array(sizes) : parts->segments;
}

static DunType type_of_operands(const DunOpInfo *info, const DunOpParts *parts, size_t group) {
  const int32_t *segments = segments_of(info, parts);
  size_t first = segments ? 0 : group;
  for (size_t i = 0; segments && i < group; i++)
    first += (size_t)segments[i];
  if (!segments && group > info->operands.varying)
    first += parts->operands.count - info->operands.count;
  const DunValue *operand = first < parts->operands.count ? parts->operands.items[first] : NULL;
  return operand ? dun_type_of(operand) : NULL;
}

DunType dun_infer_result(const DunOpInfo *info, const DunOpParts *parts, size_t index,
                         const DunType *earlier) {
  const DunGroup *group = &info->def->results[index];
  if (group->constraint && group->constraint->type)
    return group->constraint->type(info->context);
  DunPart from = source_of(info, index);
  DunType source = NULL;
  if (from.kind == DUN_OPERAND_PART)
    source = type_of_operands(info, parts, from.index);
  else if (from.kind == DUN_PROPERTY_PART)
    source = type_of_property(parts, from.index);
  else if (from.kind == DUN_RESULT_PART && from.index < index)
    source = earlier[from.index];
  return source && group->derive ? group->derive(source) : source;
}

static const DunInference *methods_of(const DunOpInfo *info) {
  return dun_find_methods(info->def->interfaces, &dun_inference_interface);
}

bool dun_infers_results(const DunOpInfo *info) {
  for (size_t i = 0; i < info->results.varying; i++) {
    const DunConstraint *constraint = info->def->results[i].constraint;
    if (!(constraint && constraint->type) && !source_of(info, i).kind)
      return false;
  }
  return info->results.varying == info->results.count ? info->results.count != 0
                                                      : methods_of(info) != NULL;
}

bool dun_infer_results(const DunOpInfo *info, const DunOpParts *parts, DunRegion *const *regions,
                       DunTermVector *types) {
  for (size_t i = 0; i < info->results.varying; i++) {
    DunType type = dun_infer_result(info, parts, i, types->items);
    if (!type)
      return false;
    DUN_PUSH(types, type);
  }
  if (info->results.varying == info->results.count)
    return types->count != 0;
  return methods_of(info) && methods_of(info)->rest(parts, regions, types);
}
