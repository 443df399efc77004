// What all types and attributes share: limits, caches, aliases, and the terms of dialects.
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
  const char *problem = NULL;
  if (term->depth > DUN_MAX_TERM_DEPTH)
    too_deep(parser, start);
  else if (term->weight > most)
    dun_error_at(parser, start, "with its aliases written out, this has more than %d parts, "
                 "which is the limit", DUN_MAX_TERM_GROWTH);
  else if ((problem = dun_term_problem(term)))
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

// ---- Dialects' terms ----

DunAttr dun_parse_term_parameters(DunParser *parser, const DunTermDef *def) {
  if (def->parse)
    return def->parse(parser, def);
  if (!def->enumeration)
    return dun_term(parser->context, def, DUN_NO_TERMS, NULL, 0);
  uint64_t value;
  if (!need(parser, '<') || !dun_parse_enum(parser, def->enumeration, &value) || !need(parser, '>'))
    return NULL;
  return dun_enum_attr(parser->context, def, value);
}

// Just past the `>` that closes the body at `open`, in which only brackets and strings matter.
static const char *end_of_body(DunParser *parser, const char *open) {
  static const char openers[] = "<[({", closers[] = ">])}";
  DUN_VECTOR(const char *) unclosed = {0};
  const char *at = open;
  do {
    char c = *at++;
    if (c == '"') {
      at = dun_end_of_string(parser, at - 1);
    } else if (c == '-') {
      at += *at == '>';
    } else if (c == '<' || c == '[' || c == '(' || c == '{') {
      DUN_PUSH(&unclosed, at - 1);
    } else if ((!c || c == '>' || c == ']' || c == ')' || c == '}') && unclosed.count) {
      const char *opener = DUN_POP(&unclosed);
      if (c != closers[strchr(openers, *opener) - openers]) {
        dun_error_at(parser, opener, "this '%c' is never closed", *opener);
        at = NULL;
      }
    }
  } while (at && unclosed.count);
  dun_free(unclosed.items);
  return at;
}

// The type after a dialect's attribute, or `*type` as it is if there is none.
static bool parse_trailing_type(DunParser *parser, DunType *type) {
  return !take(parser, ':') || (*type = dun_parse_type(parser));
}

static DunAttr with_type(DunAttr attr, DunType type) {
  bool typed = type && attr->count && dun_term_methods(attr, &dun_typed_interface);
  return typed ? dun_with_child(attr, 0, type) : attr;
}

// `!dialect.body` or `!dialect<body>`, whose name ends at `end`.
static DunAttr parse_opaque(DunParser *parser, DunText dialect, const char *end, DunType type) {
  const char *sigil = parser->at, *after = dialect.data + dialect.size;
  if (*end == '<' && !(end = end_of_body(parser, end)))
    return NULL;
  DunText body = text_between(after + 1, *after == '<' ? end - 1 : end);
  DunAttr name = dun_string_attr(parser->context, dialect);
  move_to(parser, end);
  if (*sigil == '!')
    return dun_opaque_type(name, body);
  if (!parse_trailing_type(parser, &type))
    return NULL;
  return dun_opaque_attr(name, body, dun_has_kind(type, DUN_TYPE_NONE) ? NULL : type);
}

// `!dialect.name parameters` or `!dialect<name parameters>`
static DunAttr parse_dialect_term(DunParser *parser, DunText dialect, const char *end,
                                  DunType type) {
  const char *sigil = parser->at;
  bool bracketed = dialect.data[dialect.size] == '<';
  DunText name = text_between(sigil + 1, end);
  const char *parameters = end;
  if (bracketed) {
    const char *keyword = token_from(parser, end + 1);
    parameters = end_of_keyword(keyword);
    parser->bytes.count = 0;
    dun_put_text(&parser->bytes, dialect);
    dun_put_char(&parser->bytes, '.');
    dun_put_text(&parser->bytes, text_between(keyword, parameters));
    name = dun_buffer_text(&parser->bytes);
  }
  DunTermKind kind = *sigil == '!' ? DUN_TYPE_DIALECT : DUN_ATTR_DIALECT;
  const DunTermDef *def = dun_find_term_def(parser->context, kind, name);
  if (!def) {
    const DunDialect *known = dun_find_dialect(parser->context, dialect);
    if ((!known || known->partial) && dun_context_options(parser->context)->allow_unregistered)
      return parse_opaque(parser, dialect, end, type);
    dun_report_unknown_term(parser, sigil, dialect, name);
    return NULL;
  }
  move_to(parser, parameters);
  DunAttr term = dun_parse_term_parameters(parser, def);
  if (!term || (bracketed && !need(parser, '>')))
    return NULL;
  if (kind == DUN_TYPE_DIALECT)
    return term;
  return parse_trailing_type(parser, &type) ? with_type(term, type) : NULL;
}

DunAttr dun_parse_sigil_term(DunParser *parser, DunType type) {
  const char *sigil = parser->at, *end = end_of_name(sigil);
  if (end == sigil + 1) {
    dun_parse_error(parser, "expected a name straight after '%c'", *sigil);
    return NULL;
  }
  const char *dot = memchr(sigil, '.', (size_t)(end - sigil));
  if (!dot && *end != '<')
    return dun_parse_alias(parser, text_between(sigil, end));
  return parse_dialect_term(parser, text_between(sigil + 1, dot ? dot : end), end, type);
}
