// Ops, in generic form and in their own syntax.
#include "text/parse/state.h"
#include "text/template/template.h"

// ---- Generic form ----

static const DunOpInfo *look_up_generic(DunParser *parser) {
  const char *start = parser->at;
  DunText name = {0};
  if (!dun_parse_string_text(parser, &name))
    return NULL;
  if (!name.size || memchr(name.data, 0, name.size)) {
    dun_error_at(parser, start, "the name of an op cannot %s",
                 name.size ? "hold a NUL" : "be empty");
    return NULL;
  }
  const DunOpInfo *info = dun_op_info_named(parser->context, name);
  if (!(info->traits & DUN_UNREGISTERED) ||
      (dun_context_options(parser->context)->allow_unregistered &&
       (!info->dialect || info->dialect->partial)))
    return info;
  dun_report_unknown_op(parser, start, name, true);
  return NULL;
}

static const DunOpInfo *parse_generic_name(DunParser *parser) {
  const char *end = dun_end_of_string(parser, parser->at);
  if (!end)
    return NULL;
  Key key = key_of(parser->at, (size_t)(end - parser->at));
  const Name *known = find_name(&parser->ops, key);
  if (known) {
    move_to(parser, end);
    return known->info;
  }
  const DunOpInfo *info = look_up_generic(parser);
  if (info)
    dun_remember(parser, &parser->ops, key)->info = info;
  return info;
}

static bool parse_successors(DunParser *parser) {
  const DunOpInfo *info = parser->op->info;
  if (!(info->traits & (DUN_TERMINATOR | DUN_UNREGISTERED)))
    return dun_parse_error(parser, "'%s' is not a terminator, so it cannot have successors",
                           dun_c_string(info->name));
  take(parser, '[');
  do {
    if (!dun_parse_successor(parser))
      return false;
  } while (take(parser, ','));
  return need(parser, ']');
}

static bool parse_regions(DunParser *parser) {
  do {
    if (!dun_parse_region(parser, NULL, 0, false))
      return false;
  } while (take(parser, ','));
  return need(parser, ')');
}

static bool parse_op_type(DunParser *parser, DunTermVector *inputs, DunTermVector *results) {
  const char *start = parser->at;
  if (*start == '(')
    return dun_parse_signature(parser, inputs, results);
  DunType type = dun_parse_type(parser);
  if (!dun_has_kind(type, DUN_TYPE_FUNCTION))
    return dun_error_at(parser, start, "an op in generic form needs a type like '(i32) -> i32'");
  for (size_t i = 0; i < type->count; i++) {
    DunTermVector *types = i < dun_inputs_of(type).count ? inputs : results;
    DUN_PUSH(types, dun_child(type, i));
  }
  return true;
}

// `(` operands? `)` (`[` blocks `]`)? (`<` attribute `>`)? (`(` regions `)`)? dictionary? `:` type
static bool parse_generic(DunParser *parser) {
  if (!need(parser, '(') || !dun_parse_operands(parser, UNGROUPED) || !need(parser, ')') ||
      (*parser->at == '[' && !parse_successors(parser)))
    return false;
  const char *properties_at = parser->at;
  DunAttr properties;
  if (!dun_parse_optional_bracketed_attr(parser, &properties))
    return false;
  if (take(parser, '(') && !parse_regions(parser))
    return false;
  const char *at = parser->at;
  if (*at == '{') {
    DunAttr attrs = dun_parse_dictionary(parser);
    if (!attrs || !dun_take_attrs(parser, at, attrs, !properties))
      return false;
  }
  if ((properties && !dun_take_properties(parser, properties_at, properties)) || !need(parser, ':'))
    return false;
  at = parser->at;
  OperandGroup *all = &parser->op->operands[UNGROUPED];
  if (!parse_op_type(parser, &all->types, &parser->op->results[UNGROUPED]))
    return false;
  return all->names.count == all->types.count ||
         dun_error_at(parser, at, "the op has %zu operand%s, but this type has %zu",
                      all->names.count, dun_plural(all->names.count), all->types.count);
}

// ---- An op's own syntax ----

static const DunOpInfo *look_up_custom(DunParser *parser, DunText name, bool bare) {
  DunBuffer *full = &parser->bytes;
  full->count = 0;
  if (bare)
    dun_put_format(full, "%s.", parser->default_dialect);
  dun_put_text(full, name);
  const DunOpInfo *info = dun_op_info_named(parser->context, dun_buffer_text(full));
  if (info->traits & DUN_UNREGISTERED)
    dun_report_unknown_op(parser, name.data, name, false);
  else if (!info->def->syntax && !info->def->parse)
    dun_parse_error(parser, "'%s' has no syntax of its own; write it as \"%s\"(...) : ...",
                    info->def->name, info->def->name);
  else
    return info;
  return NULL;
}

// In the cache, `number` says that a name is bare, and so depends on the default dialect.
static const DunOpInfo *parse_custom_name(DunParser *parser) {
  DunText name = next_keyword(parser);
  if (!name.size) {
    dun_expected(parser, "an op");
    return NULL;
  }
  Key key = key_of(name.data, name.size);
  Name *known = find_name(&parser->ops, key);
  if (DUN_UNLIKELY(!known || (known->number &&
                              strcmp(known->info->dialect->name, parser->default_dialect) != 0))) {
    bool bare = !memchr(name.data, '.', name.size);
    const DunOpInfo *info = look_up_custom(parser, name, bare);
    if (!info)
      return NULL;
    known = known ? known : dun_remember(parser, &parser->ops, key);
    known->info = info;
    known->number = bare;
  }
  move_to(parser, name.data + name.size);
  return known->info;
}

static bool parse_custom(DunParser *parser) {
  const DunOpInfo *info = parser->op->info;
  const char *outer_dialect = parser->default_dialect;
  parser->default_dialect = info->def->default_dialect ? info->def->default_dialect : "";
  bool good = info->def->parse ? info->def->parse(parser) : dun_parse_by_template(parser, info);
  parser->default_dialect = outer_dialect;
  return good;
}

// ---- Either form ----

// value-name (`:` count)? (`,` value-name (`:` count)?)* `=`
static bool parse_result_names(DunParser *parser) {
  do {
    DunText name = {0};
    uint64_t count = 1;
    if (!dun_parse_value_name(parser, &name) ||
        (take(parser, ':') && !dun_parse_unsigned(parser, INT32_MAX, "a count of results", &count)))
      return false;
    if (!count)
      return dun_error_at(parser, name.data, "a name must stand for at least one result");
    DUN_PUSH(&parser->op->names, (ResultName){name, (uint32_t)count});
  } while (take(parser, ','));
  return need(parser, '=');
}

static bool name_results(DunParser *parser, DunOp *made) {
  const ParsedOp *op = parser->op;
  size_t named = 0, count = dun_result_count(made);
  if (op->names.count == 1 && op->names.items[0].count == count)
    return dun_define_values(parser, op->names.items[0].name, dun_result(made, 0), (uint32_t)count);

  for (size_t i = 0; i < op->names.count; i++)
    named += op->names.items[i].count;
  if (named && named != count)
    return dun_error_at(parser, op->names.items[0].name.data,
                        "'%.*s' has %zu result%s here, but %zu %s named",
                        SHOWN(dun_string_value(op->info->name)), count, dun_plural(count), named,
                        named == 1 ? "is" : "are");
  for (size_t i = 0, first = 0; i < op->names.count; first += op->names.items[i++].count)
    if (!dun_define_values(parser, op->names.items[i].name, dun_result(made, first),
                           op->names.items[i].count))
      return false;
  return true;
}

static bool parse_trailing_location(DunParser *parser, DunOp *op) {
  DunText late = {0};
  if (!dun_parse_location(parser, &op->loc, &late))
    return false;
  if (late.data)
    dun_add_late_location(parser, &op->loc, late);
  return true;
}

// string generic | keyword custom
static DunOp *parse_new_op(DunParser *parser) {
  ParsedOp *op = parser->op;
  op->custom = *parser->at != '"';
  const DunOpInfo *info = op->custom ? parse_custom_name(parser) : parse_generic_name(parser);
  if (!info || DUN_UNLIKELY(op->start > parser->last_symbol && info->traits & DUN_SYMBOL))
    return NULL;
  dun_begin_op(op, info);
  bool good = op->custom ? parse_custom(parser) : parse_generic(parser);
  DunOp *made = good ? dun_finish_op(parser) : NULL;
  if (made)
    dun_learn_op(parser, made);
  for (size_t i = 0; !made && i < op->regions.count; i++)
    dun_region_splice(&op->regions.items[i], &parser->wreck, NULL);
  return made;
}

// result-names? op location?
bool dun_parse_op(DunParser *parser, DunBlock *block) {
  ParsedOp *op = parser->op;
  if (DUN_UNLIKELY(parser->at - parser->kept > 1 << 20))
    dun_release_text(parser, parser->at);
  if (DUN_UNLIKELY(parser->at >= parser->next_guess) && dun_take_guess(parser, block))
    return true;
  prefetch_text(parser->at);
  op->info = NULL;
  op->names.count = 0;
  if (*parser->at == '%' && !parse_result_names(parser))
    return false;
  op->start = parser->at;
  DunOp *made;
  if (!dun_repeat_op(parser, &made))
    made = parse_new_op(parser);
  if (!made)
    return false;
  dun_op_attach(made, block, NULL);
  bool good =
      (!at_location(parser) || parse_trailing_location(parser, made)) && name_results(parser, made);
  op->info = NULL;
  return good;
}
