// Regions, blocks and their arguments.
#include "text/parse/state.h"

// ---- Arguments ----

bool dun_parse_argument(DunParser *parser, DunArgumentName *argument, unsigned with) {
  *argument = (DunArgumentName){.loc = dun_parser_loc(parser)};
  if (!dun_parse_value_name(parser, &argument->name.name))
    return false;
  if (with & DUN_WITH_TYPE) {
    argument->type = dun_parse_colon_type(parser, NULL);
    if (!argument->type)
      return false;
  }
  if (with & DUN_WITH_ATTRS && *parser->at == '{') {
    argument->attrs = dun_parse_dictionary(parser);
    if (!argument->attrs)
      return false;
  }
  return !at_location(parser) || dun_parse_location(parser, &argument->loc, &argument->loc_alias);
}

static bool add_argument(DunParser *parser, DunBlock *block, const DunArgumentName *argument) {
  DunValue *value = dun_block_add_argument(block, argument->type, argument->loc);
  if (argument->loc_alias.data)
    dun_add_late_location(parser, &((DunArgument *)value)->loc, argument->loc_alias);
  return dun_define_values(parser, argument->name.name, value, 1);
}

static bool parse_block_argument(DunParser *parser, void *block) {
  DunArgumentName argument;
  return dun_parse_argument(parser, &argument, DUN_WITH_TYPE) &&
         add_argument(parser, block, &argument);
}

// ---- Blocks ----

// Reads `^name`. A block that is new starts out detached.
static Name *parse_block_name(DunParser *parser) {
  const char *at = parser->at, *end = *at == '^' ? end_of_name(at) : at;
  if (end <= at + 1) {
    dun_expected(parser, "a block, such as '^bb1'");
    return NULL;
  }
  move_to(parser, end);
  Key key = key_of(at, (size_t)(end - at));
  Name *name = find_name(&parser->blocks, key);
  if (!name) {
    name = add_name(&parser->blocks, key);
    name->block = dun_block_create_in(parser->context);
  }
  return name;
}

DunBlock *dun_parse_block_use(DunParser *parser) {
  const Name *name = parse_block_name(parser);
  return name ? name->block : NULL;
}

bool dun_parse_successor(DunParser *parser) {
  DunBlock *block = dun_parse_block_use(parser);
  if (block)
    DUN_PUSH(&parser->op->successors, block);
  return block != NULL;
}

// block-name (`(` arguments? `)`)? `:`
static bool parse_label(DunParser *parser, DunRegion *region) {
  const char *start = parser->at;
  Name *name = parse_block_name(parser);
  if (!name)
    return false;
  if (name->number)
    return dun_error_at(parser, start, "this region already has a block '%.*s'",
                        SHOWN(dun_text_of(start, name->key.size)));
  name->number = true;
  dun_block_attach(name->block, region, NULL);
  return (*parser->at != '(' ||
          dun_parse_list(parser, "(", ")", parse_block_argument, name->block)) &&
         need(parser, ':');
}

bool dun_check_blocks_defined(DunParser *parser, bool good) {
  for (size_t i = parser->blocks.floor; i < parser->blocks.entries.count; i++) {
    const Name *name = &parser->blocks.entries.items[i];
    if (name->number)
      continue;
    dun_block_attach(name->block, &parser->wreck, NULL);
    good = good && dun_error_at(parser, name->key.text, "this region has no block '%.*s'",
                                SHOWN(dun_text_of(name->key.text, name->key.size)));
  }
  pop_names(&parser->blocks, parser->blocks.floor);
  return good;
}

// ---- Regions ----

typedef struct Body {
  DunParser *parser;
  DunRegion *region;
  const DunArgumentName *arguments;
  size_t count;
} Body;

// Arguments with no names, as in `func.func @f(i32) {`, are left for a label to declare.
static bool start_entry_block(const Body *body) {
  DunParser *parser = body->parser;
  bool named = body->count && body->arguments[0].name.name.size;
  if (*parser->at == '^')
    return !named || dun_parse_error(parser, "this block's arguments are named by its op, so it "
                                             "takes no label");
  DunBlock *entry = dun_block_create_in(parser->context);
  dun_block_attach(entry, body->region, NULL);
  for (size_t i = 0; named && i < body->count; i++)
    if (!add_argument(parser, entry, &body->arguments[i]))
      return false;
  return true;
}

// (label | op)* `}`
static bool parse_body(void *data) {
  const Body *body = data;
  DunParser *parser = body->parser;
  if (!start_entry_block(body))
    return false;
  while (*parser->at != '}')
    if (*parser->at == '^' ? !parse_label(parser, body->region)
                           : !dun_parse_op(parser, dun_last_block(body->region)))
      return false;
  return true;
}

static bool parse_in_scope(Body *body) {
  DunParser *parser = body->parser;
  ParsedOp *op = parser->op;
  if (!op->inner) {
    op->inner = dun_allocate_zeroed(1, sizeof *op);
    op->inner->outer = op;
  }
  size_t value_count = parser->values.entries.count;
  uint32_t block_floor = parser->blocks.floor;
  parser->blocks.floor = (uint32_t)parser->blocks.entries.count;
  parser->op = op->inner;
  bool good = dun_descend(++parser->region_depth, parse_body, body);
  parser->region_depth--;
  parser->op = op;
  good = dun_check_blocks_defined(parser, good);
  parser->blocks.floor = block_floor;
  pop_names(&parser->values, value_count);
  return good;
}

// Hides the values from outside, those that are still to be defined included.
static bool parse_in_isolation(Body *body) {
  Names *values = &body->parser->values, *forwards = &body->parser->forwards;
  uint32_t value_floor = values->floor, forward_floor = forwards->floor;
  values->floor = (uint32_t)values->entries.count;
  forwards->floor = (uint32_t)forwards->entries.count;
  bool good = parse_in_scope(body) && dun_check_values_defined(body->parser);
  values->floor = value_floor;
  forwards->floor = forward_floor;
  return good;
}

static DunRegion *add_region(ParsedOp *op) {
  DunRegion *old = op->regions.items;
  if (op->regions.count == op->regions.capacity) { // blocks point to their region
    op->regions.capacity = 2 * op->regions.count + 2;
    op->regions.items = dun_allocate_zeroed(op->regions.capacity, sizeof *old);
    for (size_t i = 0; i < op->regions.count; i++)
      dun_region_splice(&old[i], &op->regions.items[i], NULL);
    dun_free(old);
  }
  op->regions.items[op->regions.count] = (DunRegion){0};
  return &op->regions.items[op->regions.count++];
}

void dun_skip_region(DunParser *parser) { add_region(parser->op); }

DunRegion *dun_parsed_region(DunParser *parser, size_t index) {
  return &parser->op->regions.items[index];
}

static DunOp *make_terminator(DunParser *parser, const DunOpDef *def) {
  const DunOpInfo *info = dun_op_info(parser->context, def);
  DunOpParts parts = {.region_count = info->least_regions};
  DunOp *op = dun_op_create(info, loc_at(parser, parser->op->start), &parts);
  DUN_EACH_REGION (region, op)
    dun_block_attach(dun_block_create_in(parser->context), region, NULL);
  return op;
}

// Adds what an op's own syntax leaves out: an empty block, and a bare terminator.
static void complete_region(DunParser *parser, DunRegion *region) {
  const DunOpInfo *info = parser->op->info;
  if (!parser->op->custom || !info->region_count)
    return;
  size_t index = DUN_MIN(parser->op->regions.count, info->region_count) - 1;
  const DunRegionDef *def = &info->def->regions[index];
  if (!dun_block_count(region) &&
      (def->terminator || (def->no_terminator && def->blocks != DUN_ANY_BLOCKS)))
    dun_block_attach(dun_block_create_in(parser->context), region, NULL);
  if (!def->terminator)
    return;
  DunOp *last = dun_last_op(dun_last_block(region));
  if (!last || !dun_has_trait(last, DUN_TERMINATOR))
    dun_op_attach(make_terminator(parser, def->terminator), dun_last_block(region), NULL);
}

bool dun_parse_region(DunParser *parser, const DunArgumentName *arguments, size_t count,
                      bool shadowing) {
  const char *brace = parser->at, *outer_brace = parser->open_region;
  if (!take(parser, '{'))
    return dun_expected(parser, "'{' to open a region");
  if (parser->region_depth == DUN_MAX_REGION_DEPTH)
    return dun_error_at(parser, brace, "regions nest more than %d deep, which is the limit",
                        DUN_MAX_REGION_DEPTH);
  Body body = {parser, add_region(parser->op), arguments, count};
  parser->open_region = brace;
  if ((count || *parser->at != '}') && !(shadowing ? parse_in_isolation : parse_in_scope)(&body))
    return false;
  parser->open_region = outer_brace;
  complete_region(parser, body.region);
  return need(parser, '}');
}
