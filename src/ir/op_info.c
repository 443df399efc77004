// The run-time record of an op: what a context works out from its descriptor, on first use.
#include "dunlin/ir/constraints.h"
#include "ir/context.h"

#include <assert.h>

static const DunOpDef unregistered = {
    .name = "",
    .operands = DUN_GROUPS({"operands", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .successors = DUN_GROUPS({"successors", NULL, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"<properties>", NULL, DUN_OPTIONAL}),
    .regions =
        DUN_REGIONS({"regions", .kind = DUN_GRAPH, .arity = DUN_VARIADIC, .no_terminator = true}),
    .traits = DUN_UNREGISTERED,
};

int dun_find_property(const DunOpInfo *info, DunText name) {
  for (int i = 0; i < info->property_count; i++)
    if (dun_text_equal(dun_string_value(info->property_names[i]), name))
      return i;
  if (dun_text_is(name, "operand_segment_sizes")) // as old files spell them
    return info->operands.segments;
  return dun_text_is(name, "result_segment_sizes") ? info->results.segments : -1;
}

int dun_property_index(const DunOpInfo *info, DunAttr name) {
  for (int i = 0; i < info->property_count; i++)
    if (info->property_names[i] == name)
      return i;
  return info->operands.segments >= 0 || info->results.segments >= 0
             ? dun_find_property(info, dun_string_value(name))
             : -1;
}

static int find_group(const DunGroup *groups, const char *name) {
  for (int i = 0; groups && groups[i].name; i++)
    if (strcmp(groups[i].name, name) == 0)
      return i;
  return -1;
}

static DunPart find_part(const DunOpInfo *info, const char *name) {
  int index = find_group(info->def->operands, name);
  if (index >= 0)
    return (DunPart){DUN_OPERAND_PART, (uint8_t)index};
  index = find_group(info->def->results, name);
  if (index >= 0)
    return (DunPart){DUN_RESULT_PART, (uint8_t)index};
  index = dun_find_property(info, dun_text(name));
  assert(index >= 0 && "a group's `from` must name a group or a property");
  return (DunPart){index < 0 ? DUN_NO_PART : DUN_PROPERTY_PART, (uint8_t)index};
}

// Counts the groups, and adds the property for their sizes if they need one.
static void describe_groups(DunOpInfo *info, DunGroupsInfo *described, const DunGroup *groups,
                            DunProperty *properties, const char *segments_name) {
  unsigned varying = 0;
  for (const DunGroup *group = groups; group && group->name; group++) {
    varying += group->arity != DUN_ONE;
    described->varying += !varying;
    described->count++;
    info->effects |= group->effects;
  }
  assert(described->count <= DUN_MAX_GROUPS);
  described->segments = (int8_t)(varying > 1 ? info->property_count : -1);
  if (varying > 1)
    properties[info->property_count++] = (DunProperty){segments_name, &dun_i32_array_property};
}

static void link_groups(const DunOpInfo *info, DunGroupsInfo *described, const DunGroup *groups) {
  for (size_t i = 0; groups && i < described->count; i++)
    if (groups[i].from)
      described->from[i] = find_part(info, groups[i].from);
}

static void name_properties(DunOpInfo *info) {
  size_t count = info->property_count;
  DunAttr *names = dun_context_allocate(info->context, count * (2 * sizeof *names + 1));
  DunAttr *defaults = names + count;
  uint8_t *sorted = (uint8_t *)(defaults + count);
  for (size_t i = 0; i < count; i++) {
    const DunProperty *property = &info->properties[i];
    names[i] = dun_name(info->context, property->name);
    defaults[i] = property->fallback ? property->fallback(info->context) : NULL;
    size_t rank = 0;
    for (size_t j = 0; j < count; j++)
      rank += strcmp(info->properties[j].name, property->name) < 0;
    sorted[rank] = (uint8_t)i;
  }
  info->property_names = names;
  info->defaults = defaults;
  info->sorted = sorted;
}

static DunOpInfo *describe(DunContext *context, const DunOpDef *def, DunText name) {
  DunOpInfo *info = dun_context_allocate(context, sizeof *info);
  *info = (DunOpInfo){def,
                      def->traits,
                      def->effects,
                      context,
                      dun_dialect_of(context, name),
                      dun_string_attr(context, name)};
  while (def->regions && def->regions[info->region_count].name)
    info->least_regions += def->regions[info->region_count++].arity != DUN_VARIADIC;
  while (def->properties && def->properties[info->property_count].name)
    info->property_count++;
  DunProperty *properties =
      dun_context_allocate(context, (info->property_count + 3U) * sizeof *properties);
  for (size_t i = 0; i < info->property_count; i++)
    properties[i] = def->properties[i];
  info->properties = properties;
  describe_groups(info, &info->operands, def->operands, properties, "operandSegmentSizes");
  describe_groups(info, &info->results, def->results, properties, "resultSegmentSizes");
  assert(info->property_count <= DUN_MAX_PROPERTIES);
  name_properties(info);
  link_groups(info, &info->operands, def->operands);
  link_groups(info, &info->results, def->results);
  info->symbol_name = (int8_t)dun_find_property(info, dun_text("sym_name"));
  info->has_structure =
      def->regions || def->successors || def->parents || (def->traits & DUN_TERMINATOR);
  if (info->effects || (info->traits & (DUN_REGION_EFFECTS | DUN_CONSTANT)))
    info->traits |= DUN_KNOWN_EFFECTS;
  return info;
}

static bool has_def(const void *info, const void *def) {
  return ((const DunOpInfo *)info)->def == def;
}

static uint32_t hash_def(const DunOpDef *def) {
  return dun_table_hash(dun_hash_word((uintptr_t)def, 0));
}

bool dun_may_exist(DunContext *context, const DunOpDef *def) {
  return dun_table_find(&context->ops_by_def, hash_def(def), has_def, def) != NULL;
}

const DunOpInfo *dun_op_info(DunContext *context, const DunOpDef *def) {
  uint32_t hash = hash_def(def);
  const DunOpInfo *info = dun_table_find(&context->ops_by_def, hash, has_def, def);
  if (info)
    return info;
  pthread_mutex_lock(&context->lock);
  info = dun_table_find(&context->ops_by_def, hash, has_def, def);
  if (!info) {
    info = describe(context, def, dun_text(def->name));
    dun_table_insert(&context->ops_by_def, hash, info);
  }
  pthread_mutex_unlock(&context->lock);
  return info;
}

// An unregistered record goes out of date when its dialect is added.
static bool has_name(const void *item, const void *name) {
  const DunOpInfo *info = item;
  DunText text = dun_string_value(info->name);
  return dun_text_equal(text, *(const DunText *)name) &&
         (info->dialect || !dun_dialect_of(info->context, text));
}

static const DunOpInfo *describe_named(DunContext *context, DunText name) {
  const DunDialect *dialect = dun_dialect_of(context, name);
  for (const DunOpDef *const *def = dialect ? dialect->ops : NULL; def && *def; def++)
    if (dun_text_is(name, (*def)->name)) {
      DunOpInfo *info = (DunOpInfo *)dun_op_info(context, *def);
      if (!info->dialect) // it was built before its dialect was added
        info->dialect = dialect;
      return info;
    }
  return describe(context, &unregistered, name);
}

const DunOpInfo *dun_op_info_named(DunContext *context, DunText name) {
  uint32_t hash = dun_table_hash(dun_hash_bytes(name.data, name.size, 0));
  const DunOpInfo *info = dun_table_find(&context->ops_by_name, hash, has_name, &name);
  if (info)
    return info;
  pthread_mutex_lock(&context->lock);
  info = dun_table_find(&context->ops_by_name, hash, has_name, &name);
  if (!info) {
    info = describe_named(context, name);
    dun_table_insert(&context->ops_by_name, hash, info);
  }
  pthread_mutex_unlock(&context->lock);
  return info;
}
