// Gathering the parts of an op, and making it.
#include "text/parse/state.h"

const DunOpInfo *dun_parsed_info(const DunParser *parser) { return parser->op->info; }

void dun_add_operand(DunParser *parser, size_t group, DunOperandName name) {
  DUN_PUSH(&parser->op->operands[group].names, name);
}

bool dun_parse_operand(DunParser *parser, size_t group) {
  DunOperandNames *names = &parser->op->operands[group].names;
  DUN_RESERVE(names, 1);
  return dun_parse_use(parser, &names->items[names->count++]);
}

bool dun_parse_operands(DunParser *parser, size_t group) {
  for (bool more = *parser->at == '%'; more; more = take(parser, ','))
    if (!dun_parse_operand(parser, group))
      return false;
  return true;
}

size_t dun_parsed_operand_count(const DunParser *parser, size_t group) {
  return parser->op->operands[group].names.count;
}

void dun_add_operand_type(DunParser *parser, size_t group, DunType type) {
  DUN_PUSH(&parser->op->operands[group].types, type);
}

bool dun_parse_operand_types(DunParser *parser, size_t group) {
  return dun_parse_types(parser, &parser->op->operands[group].types);
}

void dun_add_result(DunParser *parser, size_t group, DunType type) {
  DUN_PUSH(&parser->op->results[group], type);
}

void dun_begin_op(ParsedOp *op, const DunOpInfo *info) {
  op->info = info;
  op->dictionary = NULL;
  op->entries.count = op->successors.count = op->regions.count = 0;
  op->operands[UNGROUPED].names.count = op->operands[UNGROUPED].types.count = 0;
  op->results[UNGROUPED].count = 0;
  for (size_t i = 0; i < info->property_count; i++)
    op->properties[i] = NULL;
  for (size_t i = 0; i < info->operands.count; i++)
    op->operands[i].names.count = op->operands[i].types.count = 0;
  for (size_t i = 0; i < info->results.count; i++)
    op->results[i].count = 0;
}

static bool use_group(DunParser *parser, const OperandGroup *group) {
  for (size_t i = 0; i < group->names.count; i++) {
    DunValue *value = use_value(parser, group->names.items[i], group->types.items[i]);
    if (!value)
      return false;
    DUN_PUSH(&parser->operands, value);
  }
  return true;
}

static bool use_operands(DunParser *parser) {
  const ParsedOp *op = parser->op;
  parser->operands.count = 0;
  for (size_t i = 0; op->custom && i < op->info->operands.count; i++)
    if (op->operands[i].names.count && !use_group(parser, &op->operands[i]))
      return false;
  return !op->operands[UNGROUPED].names.count || use_group(parser, &op->operands[UNGROUPED]);
}

static DunTerms result_types(ParsedOp *op) {
  DunTermVector *all = &op->results[UNGROUPED];
  if (op->info->results.count == 1 && !all->count)
    return DUN_TERMS_OF(op->results[0]);
  for (size_t group = 0; group < op->info->results.count; group++)
    for (size_t i = 0; i < op->results[group].count; i++)
      DUN_PUSH(all, op->results[group].items[i]);
  return DUN_TERMS_OF(*all);
}

// Generic form has no groups, so there sizes that are not given are zero, as they are upstream.
static void fill_in_segments(DunParser *parser, const DunGroupsInfo *groups) {
  ParsedOp *op = parser->op;
  if (groups->segments < 0 || op->properties[groups->segments])
    return;
  int32_t sizes[DUN_MAX_GROUPS];
  for (size_t i = 0; i < groups->count; i++)
    sizes[i] = (int32_t)(groups == &op->info->operands ? op->operands[i].names.count
                                                       : op->results[i].count);
  op->properties[groups->segments] = dun_i32_array_attr(parser->context, sizes, groups->count);
}

DunOp *dun_finish_op(DunParser *parser) {
  enum { MOST_PARTS = (1 << 24) - 1 };
  ParsedOp *op = parser->op;
  const DunOpInfo *info = op->info;
  if ((op->custom && !dun_infer_types(parser)) || !use_operands(parser) ||
      (op->entries.count && !dun_finish_attrs(parser)))
    return NULL;
  if (DUN_UNLIKELY((op->regions.count | op->successors.count) > MOST_PARTS)) {
    dun_error_at(parser, op->start, "an op may have at most %d regions or successors", MOST_PARTS);
    return NULL;
  }
  fill_in_segments(parser, &info->operands);
  fill_in_segments(parser, &info->results);
  DunOpParts parts = {
      .operands = DUN_VALUES_OF(parser->operands),
      .types = result_types(op),
      .properties = dun_terms(op->properties, info->property_count),
      .attributes = dun_entry_count(op->dictionary) ? op->dictionary : NULL,
      .successors = op->successors.items,
      .successor_count = op->successors.count,
      .region_count = DUN_MAX(op->custom ? info->least_regions : 0U, op->regions.count),
  };
  DunOp *made = dun_op_create(info, loc_at(parser, op->start), &parts);
  for (size_t i = 0; i < op->regions.count; i++)
    dun_region_splice(&op->regions.items[i], dun_region(made, i), NULL);
  return made;
}

void dun_free_parsed_ops(ParsedOp *outermost) {
  for (ParsedOp *op = outermost, *inner; op; op = inner) {
    inner = op->inner;
    dun_free(op->names.items);
    dun_free(op->regions.items);
    dun_free(op->successors.items);
    dun_free(op->entries.items);
    for (size_t i = 0; i <= UNGROUPED; i++) {
      dun_free(op->operands[i].names.items);
      dun_free(op->operands[i].types.items);
      dun_free(op->results[i].items);
    }
    dun_free(op);
  }
}
