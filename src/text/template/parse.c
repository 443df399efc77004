// Parses an op by the steps of its template.
#include "dunlin/ir/constraints.h"
#include "text/template/template.h"

static DunArity arity_of(const DunOpInfo *info, DunPart part) {
  if (part.index == DUN_ALL_GROUPS)
    return DUN_VARIADIC;
  return (part.kind == DUN_OPERAND_PART ? info->def->operands : info->def->results)[part.index]
      .arity;
}

// How many of `total` items in a list of all the operands or results belong to a group.
static size_t share_of(const DunGroupsInfo *groups, size_t group, size_t total) {
  if (group != groups->varying)
    return 1;
  return total + 1 > groups->count ? total + 1 - groups->count : 0;
}

// ---- Operands ----

static bool parse_operand_name(DunParser *parser, void *names) {
  DunOperandName name;
  if (!dun_parse_operand_name(parser, &name))
    return false;
  DUN_PUSH((DunOperandNames *)names, name);
  return true;
}

static bool parse_all_operands(DunParser *parser, const DunGroupsInfo *groups) {
  DunOperandNames names = {0};
  bool parsed = !groups->count || !dun_at(parser, "%") ||
                dun_parse_list(parser, NULL, NULL, parse_operand_name, &names);
  for (size_t group = 0, next = 0; parsed && group < groups->count; group++) {
    size_t count = group + 1 == groups->count ? names.count : share_of(groups, group, names.count);
    for (; count && next < names.count; count--)
      dun_add_operand(parser, group, names.items[next++]);
  }
  dun_free(names.items);
  return parsed;
}

static bool parse_operands(DunParser *parser, const DunOpInfo *info, DunPart part) {
  if (part.index == DUN_ALL_GROUPS)
    return parse_all_operands(parser, &info->operands);
  DunArity arity = arity_of(info, part);
  if (arity == DUN_VARIADIC)
    return dun_parse_operands(parser, part.index);
  return (arity == DUN_OPTIONAL && !dun_at(parser, "%")) || dun_parse_operand(parser, part.index);
}

// ---- Types ----

static bool give_type(DunParser *parser, DunPart part, DunType type) {
  if (!type)
    return false;
  if (part.kind == DUN_OPERAND_PART)
    dun_add_operand_type(parser, part.index, type);
  else
    dun_add_result(parser, part.index, type);
  return true;
}

// The last group takes any types that are left over, so that the parser notices them.
static bool give_types(DunParser *parser, const DunOpInfo *info, DunPart part, DunTerms types) {
  size_t next = 0;
  if (part.index == DUN_ALL_GROUPS) {
    bool of_operands = part.kind == DUN_OPERAND_PART;
    const DunGroupsInfo *groups = of_operands ? &info->operands : &info->results;
    if (!groups->count && types.count)
      return dun_parse_error(parser, "'%s' has no %s to give types to", info->def->name,
                             of_operands ? "operands" : "results");
    for (part.index = 0; part.index + 1 < groups->count; part.index++) {
      size_t count = of_operands && groups->segments >= 0
                         ? dun_parsed_operand_count(parser, part.index)
                         : share_of(groups, part.index, types.count);
      for (; count && next < types.count; count--)
        give_type(parser, part, types.items[next++]);
    }
  }
  while (next < types.count)
    give_type(parser, part, types.items[next++]);
  return true;
}

static bool parse_type_list(DunParser *parser, const DunOpInfo *info, DunPart part,
                            bool (*parse)(DunParser *, DunTermVector *)) {
  DunTermVector types = {0};
  bool parsed = parse(parser, &types) && give_types(parser, info, part, DUN_TERMS_OF(types));
  dun_free(types.items);
  return parsed;
}

static bool parse_types(DunParser *parser, const DunOpInfo *info, DunPart part) {
  DunArity arity = arity_of(info, part);
  // Operands that have been seen need types, so the lack of one is reported where it shows.
  bool needed =
      arity == DUN_ONE || (part.kind == DUN_OPERAND_PART && part.index != DUN_ALL_GROUPS &&
                           dun_parsed_operand_count(parser, part.index));
  if (!needed && !dun_at_type(parser))
    return true;
  if (part.index == DUN_ALL_GROUPS)
    return parse_type_list(parser, info, part, dun_parse_types);
  do {
    if (!give_type(parser, part, dun_parse_type(parser)))
      return false;
  } while (arity == DUN_VARIADIC && dun_accept(parser, ","));
  return true;
}

static bool parse_signature(DunParser *parser, const DunOpInfo *info, const DunStep *step) {
  DunLoc loc = dun_parser_loc(parser);
  DunType type = dun_parse_type(parser);
  if (!type)
    return false;
  if (type->kind != DUN_TYPE_FUNCTION)
    return dun_error(info->context, loc, "expected a function type, found '%s'", dun_spell(type));
  return give_types(parser, info, step->part, dun_inputs_of(type)) &&
         give_types(parser, info, step->second, dun_results_of(type));
}

// ---- Regions and successors ----

static bool parse_regions(DunParser *parser, DunArity arity) {
  if (arity == DUN_VARIADIC && !dun_at(parser, "{"))
    return true;
  do {
    if (!dun_parse_region(parser, NULL, 0, false))
      return false;
  } while (arity == DUN_VARIADIC && dun_accept(parser, ","));
  return true;
}

static bool parse_successors(DunParser *parser, DunArity arity) {
  if (arity != DUN_ONE && !dun_at(parser, "^"))
    return true;
  do {
    if (!dun_parse_successor(parser))
      return false;
  } while (arity == DUN_VARIADIC && dun_accept(parser, ","));
  return true;
}

// ---- Optional pieces ----

static bool at_any(DunParser *parser, const char *const *tokens) {
  for (; *tokens; tokens++)
    if (dun_at(parser, *tokens))
      return true;
  return false;
}

// At the end of an op, the next op's name must not be taken for a string, so only a property that
// must be a string is recognised by a quote.
static bool at_property(DunParser *parser, const DunConstraint *constraint) {
  static const char *const starts[] = {
      "#",     "@",      "[",       "true",       "false",      "unit",           "dense",
      "array", "sparse", "strided", "affine_map", "affine_set", "dense_resource", NULL};
  if (constraint && constraint->enumeration) {
    for (const DunEnumCase *item = constraint->enumeration->cases; item->name; item++)
      if (dun_at(parser, item->name))
        return true;
    return false;
  }
  if (constraint && constraint->spelling == DUN_SPELL_SYMBOL_NAME)
    return dun_at(parser, "@");
  if (constraint && constraint->spelling == DUN_SPELL_BARE)
    return dun_at(parser, constraint->def ? "<" : "[") || dun_at(parser, "#");
  if (constraint == &dun_string_property)
    return dun_at(parser, "\"");
  return dun_at_integer(parser) || at_any(parser, starts) || dun_at_type(parser);
}

static bool at_step(DunParser *parser, const DunOpInfo *info, const DunStep *step) {
  switch (step->kind) {
  case DUN_STEP_TOKEN:
    return dun_at(parser, step->text);
  case DUN_STEP_OPERAND:
  case DUN_STEP_OPERANDS: // a terminator is the last op, so no results can follow it
    return info->traits & DUN_TERMINATOR ? dun_at(parser, "%") : dun_at_operand(parser);
  case DUN_STEP_ARROW:
    return dun_at(parser, "->");
  case DUN_STEP_PROPERTY:
    return at_property(parser, info->properties[step->part.index].constraint);
  case DUN_STEP_REGIONS:
    return dun_at(parser, "{");
  case DUN_STEP_SUCCESSORS:
    return dun_at(parser, "^");
  default:
    return dun_at_type(parser);
  }
}

// A region that is passed over still takes its place.
static const DunStep *skip_to(DunParser *parser, const DunOpInfo *info, const DunStep *step,
                              const DunStep *target) {
  for (; info->region_count && step != target; step++)
    if (step->kind == DUN_STEP_REGIONS && info->def->regions[step->part.index].arity == DUN_ONE)
      dun_skip_region(parser);
  return target;
}

static bool parse_step(DunParser *parser, const DunOpInfo *info, const DunStep *step) {
  size_t index = step->part.index;
  switch (step->kind) {
  case DUN_STEP_TOKEN:
    return dun_expect(parser, step->text);
  case DUN_STEP_OPERAND:
    return dun_parse_operand(parser, index);
  case DUN_STEP_OPERANDS:
    return parse_operands(parser, info, step->part);
  case DUN_STEP_OPERAND_TYPE:
  case DUN_STEP_RESULT_TYPE:
    return give_type(parser, step->part, dun_parse_type(parser));
  case DUN_STEP_TYPES:
    return parse_types(parser, info, step->part);
  case DUN_STEP_SIGNATURE:
    return parse_signature(parser, info, step);
  case DUN_STEP_ARROW:
    return parse_type_list(parser, info, step->part, dun_parse_arrow_types);
  case DUN_STEP_PROPERTY:
    return dun_parse_property(parser, index);
  case DUN_STEP_UNIT:
    dun_give_property(parser, index, dun_unit_attr(info->context));
    return true;
  case DUN_STEP_REGIONS:
    return parse_regions(parser, info->def->regions[index].arity);
  case DUN_STEP_SUCCESSORS:
    return parse_successors(parser, info->def->successors[index].arity);
  case DUN_STEP_ATTRS:
    return dun_parse_attrs(parser);
  case DUN_STEP_ATTRIBUTES:
    return dun_parse_attributes(parser);
  default:
    return info->def->custom[index].parse(parser);
  }
}

bool dun_parse_by_template(DunParser *parser, const DunOpInfo *info) {
  const DunSyntax *syntax = dun_syntax_of(info);
  const DunStep *steps = syntax->parsing;
  if (!steps)
    return dun_parse_error(parser, "%s", syntax->problem);
  for (const DunStep *step = steps; step->kind != DUN_STEP_END;) {
    if (step->kind == DUN_STEP_OPTIONAL && at_step(parser, info, step + 1))
      step++;
    else if (step->kind >= DUN_STEP_OPTIONAL)
      step = skip_to(parser, info, step, steps + step->target);
    else if (!parse_step(parser, info, step++))
      return false;
  }
  return true;
}
