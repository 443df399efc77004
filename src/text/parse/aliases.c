// Aliases for types, attributes and locations.
//
// An alias stands for a word like a DunLoc, except that the attribute that it holds may be any
// term. So an alias for a file position interns nothing. Zero means that there is no such alias.
#include "text/parse/state.h"

// A file with debug information has an alias `#loc1`, `#loc2`, ... for nearly every op. These are
// kept by number, in an array that is never longer than the file. Any other alias has the number 0.
static inline uint32_t number_of(const DunParser *parser, DunText name) {
  enum { PREFIX = 4, MOST_DIGITS = 9 };
  if (name.size <= PREFIX || name.size > PREFIX + MOST_DIGITS ||
      memcmp(name.data, "#loc", PREFIX) != 0 || name.data[PREFIX] == '0')
    return 0;
  uint32_t number = 0;
  for (size_t i = PREFIX; i < name.size; i++) {
    uint32_t digit = (uint32_t)(name.data[i] - '0');
    if (digit > 9)
      return 0;
    number = number * 10 + digit;
  }
  return number < (size_t)(parser->end - parser->start) / sizeof(DunLoc) ? number : 0;
}

static inline DunLoc find_alias(const DunParser *parser, DunText name, uint32_t number) {
  const FileNames *file = parser->file;
  if (number)
    return number < file->numbered.count ? file->numbered.items[number] : (DunLoc){0};
  const Name *alias = find_name(&file->aliases, key_of(name.data, name.size));
  return alias ? alias->loc : (DunLoc){0};
}

static void add_alias(FileNames *file, DunText name, uint32_t number, DunLoc meaning) {
  if (!number) {
    add_name(&file->aliases, key_of(name.data, name.size))->loc = meaning;
    return;
  }
  while (file->numbered.count <= number)
    DUN_PUSH(&file->numbered, (DunLoc){0});
  file->numbered.items[number] = meaning;
}

static DunLoc parse_meaning(DunParser *parser, bool is_type) {
  DunLoc loc = {0};
  DunAttr term = NULL;
  if (!is_type && at_location(parser)) {
    if (dun_parse_location(parser, &loc, NULL) && !loc.bits)
      term = dun_loc_attr(parser->context, loc);
  } else if (dun_at(parser, "type")) {
    dun_parse_error(parser, "an alias no longer takes the keyword 'type'; leave it out");
  } else {
    term = is_type ? dun_parse_type(parser) : dun_parse_attr(parser, NULL);
  }
  return term || parser->failed ? (DunLoc){(uintptr_t)term} : loc;
}

// `#name` `=` attribute | `!name` `=` type
bool dun_parse_alias_definition(DunParser *parser) {
  DunText name = text_between(parser->at, end_of_name(parser->at));
  uint32_t number = number_of(parser, name);
  if (name.size == 1)
    return dun_parse_error(parser, "expected a name straight after '%c'", *name.data);
  if (!number && memchr(name.data, '.', name.size))
    return dun_parse_error(parser, "only the names of dialects' types and attributes have a '.'");
  if (find_alias(parser, name, number).bits)
    return dun_parse_error(parser, "the alias '%.*s' is already defined", SHOWN(name));
  move_to(parser, name.data + name.size);
  if (!need(parser, '='))
    return false;
  DunLoc meaning = parse_meaning(parser, *name.data == '!');
  if (meaning.bits)
    add_alias(parser->file, name, number, meaning);
  return meaning.bits != 0;
}

bool dun_guess_location_alias(DunParser *parser, LocationAliases *run) {
  const char *start = parser->at;
  uint32_t number = *start == '#' ? number_of(parser, text_between(start, end_of_name(start))) : 0;
  if (!number)
    return false;
  prefetch_text(start);
  move_to(parser, end_of_name(start));
  DunLoc meaning =
      take(parser, '=') && at_location(parser) ? parse_meaning(parser, false) : (DunLoc){0};
  if (!meaning.bits || parser->failed || parser->at - start > UINT32_MAX)
    return false;
  DUN_PUSH(run, (LocationAlias){meaning, number, (uint32_t)(parser->at - start)});
  return true;
}

bool dun_take_location_aliases(DunParser *parser, const LocationAliases *run) {
  size_t i = 0;
  for (; i < run->count && !find_alias(parser, (DunText){0}, run->items[i].number).bits; i++) {
    add_alias(parser->file, (DunText){0}, run->items[i].number, run->items[i].meaning);
    parser->at += run->items[i].size;
  }
  return i > 0;
}

DunAttr dun_alias_meaning(DunParser *parser, DunText name) {
  DunLoc meaning = find_alias(parser, name, number_of(parser, name));
  DunAttr held = dun_loc_held(meaning);
  return held || !meaning.bits ? held : dun_loc_attr(parser->context, meaning);
}

DunAttr dun_parse_alias(DunParser *parser, DunText name) {
  DunAttr meaning = dun_alias_meaning(parser, name);
  if (meaning)
    move_to(parser, name.data + name.size);
  else
    dun_parse_error(parser, "the alias '%.*s' is not defined before this use", SHOWN(name));
  return meaning;
}

// ---- The locations of ops and arguments, whose aliases may be defined later ----

static bool as_loc(DunLoc meaning, DunLoc *loc) {
  DunAttr held = dun_loc_held(meaning);
  if (!meaning.bits || (held && !dun_is_location(held)))
    return false;
  *loc = held ? dun_loc_of(held) : meaning;
  return true;
}

bool dun_accept_location_alias(DunParser *parser, DunLoc *loc, DunText *late) {
  DunText name = text_between(parser->at, end_of_name(parser->at));
  uint32_t number = number_of(parser, name);
  if (name.data[name.size] == '<' || (!number && memchr(name.data, '.', name.size)))
    return false;
  if (!as_loc(find_alias(parser, name, number), loc))
    *late = name;
  move_to(parser, name.data + name.size);
  return true;
}

void dun_add_late_location(DunParser *parser, DunLoc *slot, DunText alias) {
  DUN_PUSH(&parser->late_locations,
           (LateLocation){slot, alias.data, (uint32_t)alias.size, number_of(parser, alias)});
}

static bool resolve_all(DunParser *parser, const LateLocations *locations) {
  for (size_t i = 0; i < locations->count; i++) {
    LateLocation late = locations->items[i];
    DunText name = dun_text_of(late.alias, late.size);
    DunLoc meaning = find_alias(parser, name, late.number);
    if (as_loc(meaning, late.slot))
      continue;
    if (meaning.bits)
      return dun_not_a_location(parser, late.alias, dun_loc_held(meaning));
    return dun_error_at(parser, late.alias, "the location '%.*s' is never defined", SHOWN(name));
  }
  return true;
}

bool dun_resolve_late_locations(DunParser *parser) {
  for (size_t i = 0; i < parser->earlier_late_locations.count; i++)
    if (!resolve_all(parser, &parser->earlier_late_locations.items[i]))
      return false;
  return resolve_all(parser, &parser->late_locations);
}
