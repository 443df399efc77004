// What all types and attributes share: limits and caches.
#include "text/parse/state.h"

// ---- Limits ----

static bool too_deep(DunParser *parser, const char *at) {
  return dun_error_at(parser, at, "this nests more than %d deep, which is the limit",
                      DUN_MAX_TERM_DEPTH);
}

bool dun_enter_term(DunParser *parser) {
  if (parser->term_depth == DUN_MAX_TERM_DEPTH)
    return too_deep(parser, parser->at);
  parser->term_depth++;
  return true;
}

DunAttr dun_checked_term(DunParser *parser, const char *start, DunAttr term) {
  if (!term)
    return NULL;
  size_t most = DUN_MIN((size_t)(parser->end - parser->start), INT32_MAX) + DUN_MAX_TERM_GROWTH;
  const char *problem = dun_term_problem(term);
  if (term->depth > DUN_MAX_TERM_DEPTH)
    too_deep(parser, start);
  else if (term->weight > most)
    dun_error_at(parser, start,
                 "with its aliases written out, this has more than %d parts, which is the limit",
                 DUN_MAX_TERM_GROWTH);
  else if (problem)
    dun_error_at(parser, start, "%s", problem);
  else
    return term;
  return NULL;
}

DunAttr dun_leave_term(DunParser *parser, const char *start, DunAttr term) {
  parser->term_depth--;
  return dun_checked_term(parser, start, term);
}

// ---- Caches ----

enum { LONGEST_CACHED = 256, MOST_CACHED = 8192 };

const char *dun_guess_closing(const char *open, char close) {
  const char *at = open;
  // With no slash or new line there is no comment, which could end a term before the bracket.
  for (unsigned depth = 1; depth;) {
    at = next_of(at + 1, *open, close, '/');
    if (at - open > LONGEST_CACHED || (*at != *open && *at != close))
      return NULL;
    depth += *at == *open ? 1 : at[-1] == '-' ? 0 : -1;
  }
  return at + 1;
}

Name *dun_remember(DunParser *parser, Names *cache, Key key) {
  if (cache->entries.count == MOST_CACHED)
    pop_names(cache, 0);
  if (key.size > sizeof key.head)
    key.text = dun_arena_copy(&parser->spellings, key.text, key.size);
  return add_name(cache, key);
}

DunAttr dun_parse_cached(DunParser *parser, Names *cache, const char *end,
                         DunAttr (*parse)(DunParser *parser)) {
  if (!end)
    return parse(parser);
  Key key = key_of(parser->at, (size_t)(end - parser->at));
  const Name *known = find_name(cache, key);
  if (known) {
    move_to(parser, end);
    return known->term;
  }
  DunAttr term = parse(parser);
  if (term && parser->at == token_from(parser, end))
    dun_remember(parser, cache, key)->term = term;
  return term;
}
