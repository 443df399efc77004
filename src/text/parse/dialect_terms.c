// The types and attributes of dialects, known and unknown.
#include "ir/upstream.h"
#include "text/parse/state.h"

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

static DunAttr with_type(DunAttr attr, DunType type) {
  bool typed = type && attr->count && dun_term_methods(attr, &dun_typed_interface);
  return typed ? dun_with_child(attr, 0, type) : attr;
}

// Upstream reads the bodies of its own dialects, so those use aliases, and no alias is written back
// under its old name. Puts what each stands for in its place.
static bool write_out_aliases(DunParser *parser, DunText *body) {
  DunBuffer *out = &parser->bytes;
  const char *copied = body->data, *end = body->data + body->size;
  out->count = 0;
  for (const char *at = copied; at < end;) {
    const char *next = *at == '"'                 ? dun_end_of_string(parser, at)
                       : *at == '#' || *at == '!' ? end_of_name(at)
                                                  : at + 1;
    bool named = (*at == '#' || *at == '!') && *next != '<';
    DunAttr meaning = named ? dun_alias_meaning(parser, text_between(at, next)) : NULL;
    if (named && parser->guessing && !memchr(at, '.', (size_t)(next - at)))
      return false;
    if (meaning) {
      dun_put_text(out, text_between(copied, at));
      size_t before = out->count;
      dun_put_term(out, meaning);
      copied = next;
      parser->file->written_out += out->count - before;
      if (parser->file->written_out > (size_t)DUN_MAX_WRITTEN_OUT)
        return dun_error_at(
            parser, at,
            "the aliases inside unknown types and attributes come to more than %d MB "
            "when written out, which is the limit",
            DUN_MAX_WRITTEN_OUT >> 20);
    }
    at = next;
  }
  dun_put_text(out, text_between(copied, end));
  *body = dun_buffer_text(out);
  return true;
}

// `!dialect.body` or `!dialect<body>`, whose name ends at `end`.
static DunAttr parse_opaque(DunParser *parser, DunText dialect, const char *end, DunType type) {
  const char *sigil = parser->at, *after = dialect.data + dialect.size;
  end = *end == '<' ? end_of_body(parser, end) : end;
  if (!end)
    return NULL;
  DunText body = text_between(after + 1, *after == '<' ? end - 1 : end);
  DunAttr name = dun_string_attr(parser->context, dialect);
  move_to(parser, end);
  if (*sigil == '#' && !dun_parse_optional_type(parser, &type))
    return NULL;
  if (dun_is_upstream_dialect(dialect) && !write_out_aliases(parser, &body))
    return NULL;
  if (*sigil == '!')
    return dun_opaque_type(name, body);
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
  return dun_parse_optional_type(parser, &type) ? with_type(term, type) : NULL;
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
