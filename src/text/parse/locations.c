// Locations, and aliases for them that are used before they are defined.
#include "text/parse/state.h"

static bool parse_instance(DunParser *parser, DunLoc *loc);

static DunAttr parse_instance_attr(DunParser *parser) {
  DunLoc loc;
  return parse_instance(parser, &loc) ? dun_loc_attr(parser->context, loc) : NULL;
}

static bool parse_coordinate(DunParser *parser, uint32_t *coordinate) {
  uint64_t number = 0;
  bool good = dun_parse_unsigned(parser, UINT32_MAX, "a line or column", &number);
  *coordinate = (uint32_t)number;
  return good;
}

// line (`:` column (`to` line? `:` column)?)?, in the file of `start_of_file`
static bool parse_range(DunParser *parser, DunLoc start_of_file, DunLoc *loc) {
  DunFileRange range = {0};
  if (!parse_coordinate(parser, &range.line))
    return false;
  bool has_column = take(parser, ':');
  if (has_column && !parse_coordinate(parser, &range.column))
    return false;
  if (*parser->at == ')' || !has_column || !dun_accept(parser, "to")) {
    *loc = dun_loc_in_same_file(parser->context, start_of_file, range.line, range.column);
    return true;
  }
  range.end_line = range.line;
  if ((*parser->at != ':' && !parse_coordinate(parser, &range.end_line)) || !need(parser, ':') ||
      !parse_coordinate(parser, &range.end_column))
    return false;
  DunAttr file = dun_loc_position(parser->context, start_of_file).file;
  *loc = dun_loc_of(dun_file_range_location(file, range));
  return true;
}

// string `:` range, where the string ends at `end`
static bool parse_file_location(DunParser *parser, const char *end, DunLoc *loc) {
  Key key = key_of(parser->at, (size_t)(end - parser->at));
  Name *file = find_name(&parser->file_names, key);
  if (!file) {
    file = dun_remember(parser, &parser->file_names, key);
    file->loc = dun_file_loc(dun_parse_string(parser), 0, 0);
  }
  move_to(parser, end);
  return need(parser, ':') && parse_range(parser, file->loc, loc);
}

// string (`(` location `)`)?
static DunAttr parse_name_location(DunParser *parser) {
  DunAttr name = dun_parse_string(parser);
  if (!take(parser, '('))
    return dun_name_location(name, dun_loc_attr(parser->context, dun_unknown_loc()));
  DunAttr child = parse_instance_attr(parser);
  return child && need(parser, ')') ? dun_name_location(name, child) : NULL;
}

// `callsite` `(` location `at` location `)`
static DunAttr parse_call_site(DunParser *parser) {
  DunAttr callee = need(parser, '(') ? parse_instance_attr(parser) : NULL;
  DunAttr caller = callee && dun_expect(parser, "at") ? parse_instance_attr(parser) : NULL;
  return caller && need(parser, ')') ? dun_call_site_location(callee, caller) : NULL;
}

static bool push_instance(DunParser *parser, void *unused) {
  DunAttr location = parse_instance_attr(parser);
  if (location)
    DUN_PUSH(&parser->terms, location);
  return location != NULL;
}

// `fused` (`<` attribute `>`)? `[` locations? `]`
static DunAttr parse_fused(DunParser *parser) {
  DunAttr metadata;
  if (!dun_parse_optional_bracketed_attr(parser, &metadata))
    return NULL;
  size_t base = parser->terms.count;
  if (!dun_parse_list(parser, "[", "]", push_instance, NULL))
    return NULL;
  return dun_fused_location(parser->context, pop_terms(parser, base), metadata);
}

static DunAttr parse_held_location(DunParser *parser) {
  if (*parser->at == '"')
    return parse_name_location(parser);
  if (*parser->at == '#')
    return dun_parse_sigil_term(parser, NULL);
  if (dun_accept(parser, "callsite"))
    return parse_call_site(parser);
  if (dun_accept(parser, "fused"))
    return parse_fused(parser);
  dun_expected(parser, "a location");
  return NULL;
}

bool dun_not_a_location(DunParser *parser, const char *at, DunAttr attr) {
  return dun_error_at(parser, at, "expected a location, but this is %s", dun_spell(attr));
}

static bool parse_instance(DunParser *parser, DunLoc *loc) {
  const char *start = parser->at;
  *loc = dun_unknown_loc();
  if (*start == '"') {
    const char *end = dun_end_of_string(parser, start);
    if (!end)
      return false;
    if (*token_from(parser, end) == ':')
      return parse_file_location(parser, end, loc);
  }
  if (dun_accept(parser, "unknown"))
    return true;
  if (!dun_enter_term(parser))
    return false;
  DunAttr attr = dun_leave_term(parser, start, parse_held_location(parser));
  if (!dun_is_location(attr))
    return attr && dun_not_a_location(parser, start, attr);
  *loc = dun_loc_of(attr);
  return true;
}

bool dun_parse_location(DunParser *parser, DunLoc *loc, DunText *late) {
  move_to(parser, parser->at + strlen("loc"));
  if (!need(parser, '('))
    return false;
  bool aliased = late && *parser->at == '#' && dun_accept_location_alias(parser, loc, late);
  return (aliased || parse_instance(parser, loc)) && need(parser, ')');
}
