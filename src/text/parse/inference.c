// Working out the types that an op's own syntax leaves out, from its descriptor.
#include "text/parse/state.h"

static bool counts_differ(DunParser *parser, const char *group, size_t values, size_t types) {
  return dun_error_at(parser, parser->op->start,
                      "'%s' is given %zu type%s for %zu value%s in its %s",
                      dun_c_string(parser->op->info->name), types, dun_plural(types), values,
                      dun_plural(values), group);
}

static const DunGroup *group_of(const DunOpInfo *info, DunPart part) {
  return &(part.kind == DUN_OPERAND_PART ? info->def->operands : info->def->results)[part.index];
}

static DunTermVector *types_of(ParsedOp *op, DunPart part) {
  return part.kind == DUN_OPERAND_PART ? &op->operands[part.index].types : &op->results[part.index];
}

static bool push_derived(DunParser *parser, DunPart part, DunType source) {
  const DunGroup *group = group_of(parser->op->info, part);
  DunType type = group->derive ? group->derive(source) : source;
  if (!type)
    return dun_error_at(parser, parser->op->start, "'%s' cannot have %s as the type of its %s",
                        dun_c_string(parser->op->info->name), dun_spell(source), group->from);
  DUN_PUSH(types_of(parser->op, part), type);
  return true;
}

// The type that all of a group's types follow from, or NULL.
static DunType single_source(DunParser *parser, DunPart from) {
  ParsedOp *op = parser->op;
  if (from.kind == DUN_PROPERTY_PART) {
    DunAttr value = op->properties[from.index];
    return value && !dun_is_type(value) ? dun_attr_type(value) : value;
  }
  if (from.kind != DUN_NO_PART && types_of(op, from)->count)
    return types_of(op, from)->items[0];
  return NULL;
}

// Fills in a group's types if it has none and they follow from others. `steps` stops a cycle.
static bool infer(DunParser *parser, DunPart part, unsigned steps) {
  ParsedOp *op = parser->op;
  DunTermVector *types = types_of(op, part);
  if (types->count || !steps)
    return true;
  const DunGroup *group = group_of(op->info, part);
  bool is_operand = part.kind == DUN_OPERAND_PART;
  DunPart from = (is_operand ? op->info->operands.from : op->info->results.from)[part.index];
  size_t count = is_operand ? op->operands[part.index].names.count : group->arity == DUN_ONE;
  if (from.kind == DUN_OPERAND_PART || from.kind == DUN_RESULT_PART) {
    if (!types_of(op, from)->count && !infer(parser, from, steps - 1))
      return false;
    if (group->arity == DUN_VARIADIC && group_of(op->info, from)->arity == DUN_VARIADIC) {
      for (size_t i = types->count; i < types_of(op, from)->count; i++)
        if (!push_derived(parser, part, types_of(op, from)->items[i]))
          return false;
      return true;
    }
  }
  DunType source = single_source(parser, from);
  while (source && types->count < count)
    if (!push_derived(parser, part, source))
      return false;
  while (group->constraint && group->constraint->type && types->count < count)
    DUN_PUSH(types, group->constraint->type(parser->context));
  return true;
}

bool dun_infer_types(DunParser *parser) {
  enum { MOST_STEPS = 2 * DUN_MAX_GROUPS };
  ParsedOp *op = parser->op;
  const DunOpInfo *info = op->info;
  for (uint8_t i = 0; i < info->operands.count; i++) {
    const OperandGroup *group = &op->operands[i];
    if (!group->types.count && (group->names.count || info->operands.from[i].kind) &&
        !infer(parser, (DunPart){DUN_OPERAND_PART, i}, MOST_STEPS))
      return false;
    if (group->names.count != group->types.count)
      return counts_differ(parser, info->def->operands[i].name, group->names.count,
                           group->types.count);
  }
  for (uint8_t i = 0; i < info->results.count; i++)
    if (!op->results[i].count && !infer(parser, (DunPart){DUN_RESULT_PART, i}, MOST_STEPS))
      return false;
  return true;
}
