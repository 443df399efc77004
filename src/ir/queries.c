// Reading an op by its descriptor.
#include "dunlin/ir/op.h"

DunSpan dun_varying_group(const DunOp *op, const DunGroupsInfo *groups, size_t group,
                          size_t total) {

  if (group >= groups->count)
    return dun_span(total, 0);
  if (groups->segments < 0) {
    size_t varying = total + 1 - groups->count;
    return group == groups->varying ? dun_span(group, varying) : dun_span(group - 1 + varying, 1);
  }
  const int32_t *sizes = dun_i32_array(dun_property(op, (size_t)groups->segments));
  size_t first = 0;
  for (size_t i = 0; i < group; i++)
    first += (size_t)sizes[i];
  return dun_span(first, (size_t)sizes[group]);
}

DunValue *dun_group_operand(const DunOp *op, size_t group) {
  DunSpan span = dun_operand_group(op, group);
  return span.count ? dun_operand(op, span.first) : NULL;
}

const DunRegionDef dun_any_region = {"region", .kind = DUN_GRAPH, .no_terminator = true};

void dun_collect_operands(DunValueVector *values, const DunOp *op, DunSpan span) {
  for (size_t i = 0; i < span.count; i++)
    DUN_PUSH(values, dun_operand(op, span.first + i));
}

void dun_collect_results(DunValueVector *values, const DunOp *op) {
  for (size_t i = 0; i < op->result_count; i++)
    DUN_PUSH(values, dun_result(op, i));
}

void dun_collect_types(DunTermVector *types, DunValues values) {
  for (size_t i = 0; i < values.count; i++)
    DUN_PUSH(types, values.items[i]->type);
}

void dun_collect_result_types(DunTermVector *types, const DunOp *op) {
  for (size_t i = 0; i < op->result_count; i++)
    DUN_PUSH(types, dun_result_type(op, i));
}

// A verifier may ask about an op that has not been verified, so its folder must not be trusted with
// one that lacks its parts.
static bool is_whole_constant(const DunOp *op) {
  if (!op || !dun_has_trait(op, DUN_CONSTANT) || op->operand_count || op->result_count != 1)
    return false;
  for (size_t i = 0; i < op->property_count; i++)
    if (!dun_property(op, i) && op->info->properties[i].arity == DUN_ONE)
      return false;
  return dun_def(op)->fold != NULL;
}

DunAttr dun_constant_value(const DunValue *value) {
  DunOp *op = dun_definer(value);
  DunFolded folded = {0};
  if (is_whole_constant(op))
    dun_def(op)->fold(op, NULL, &folded, false);
  return folded.constant;
}

bool dun_constant_int(const DunValue *value, int64_t *number) {
  DunAttr constant = dun_constant_value(value);
  if (!dun_has_kind(constant, DUN_ATTR_INTEGER))
    return false;
  uint32_t width = dun_width(dun_attr_type(constant));
  if (width > 64 && dun_int_signed_bits(dun_words(constant), width) > 64)
    return false;
  *number = dun_int_value(constant);
  return true;
}
