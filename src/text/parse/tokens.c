// Blanks, punctuation, keywords, strings, integers and lists.
#include "text/parse/state.h"

enum {
  B = BLANK,
  P = IN_WORD,
  D = IN_WORD | DIGIT | HEX_DIGIT,
  L = IN_WORD | LETTER,
  H = IN_WORD | LETTER | HEX_DIGIT
};
// clang-format off
const uint8_t dun_character_classes[256] = {
  B, 0, 0, 0, 0, 0, 0, 0, 0, B, B, 0, 0, B, 0, 0,  0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
  B, 0, 0, 0, P, 0, 0, 0, 0, 0, 0, 0, 0, 0, P, B,  D, D, D, D, D, D, D, D, D, D, 0, 0, 0, 0, 0, 0,
  0, H, H, H, H, H, H, L, L, L, L, L, L, L, L, L,  L, L, L, L, L, L, L, L, L, L, L, 0, 0, 0, 0, L,
  0, H, H, H, H, H, H, L, L, L, L, L, L, L, L, L,  L, L, L, L, L, L, L, L, L, L, L, 0, 0, 0, 0, 0,
};
// clang-format on

static const char *end_of_comment(const DunParser *parser, const char *at) {
  for (;; at++) {
    at = next_of(at, '\n', '\n', '\n');
    if (*at == '\n' || *at == '\r' || at == parser->end)
      return at;
  }
}

const char *dun_skip_blanks(const DunParser *parser, const char *at) {
  do {
    if (*at == '/') {
      if (at[1] != '/')
        break;
      at = end_of_comment(parser, at);
    } else if (at == parser->end) {
      break;
    } else {
      at = end_of_spaces(at + 1);
    }
  } while (is(*at, BLANK));
  return at;
}

DunContext *dun_parser_context(const DunParser *parser) { return parser->context; }
DunLoc dun_parser_loc(const DunParser *parser) { return loc_at(parser, parser->at); }

// ---- Keywords and punctuation ----

// The end of `token` if it comes next, or NULL.
static inline const char *match(const DunParser *parser, const char *token) {
  const char *at = parser->at;
  char first = *token;
  if (*at != first)
    return NULL;
  if (!token[1] && first != '-' && !is(first, LETTER))
    return at + 1;
  for (; *token; token++, at++)
    if (*at != *token)
      return NULL;
  bool goes_on = is(first, LETTER) ? is(*at, IN_WORD) : at[-1] == '-' && *at == '>';
  return goes_on ? NULL : at;
}

bool dun_at(DunParser *parser, const char *token) {
  return match(parser, token) && (*token != '{' || memcmp(parser->at, "{-#", 3) != 0);
}

bool dun_accept(DunParser *parser, const char *token) {
  const char *end = match(parser, token);
  if (end)
    move_to(parser, end);
  return end != NULL;
}

// Results are names, each perhaps with a count, and then `=`.
bool dun_at_operand(DunParser *parser) {
  const char *at = parser->at;
  if (*at != '%')
    return false;
  for (;; at = token_from(parser, at + 1)) {
    if (*at != '%')
      return true;
    at = token_from(parser, end_of_name(at));
    if (*at == ':')
      at = token_from(parser, end_of_all(token_from(parser, at + 1), DIGIT));
    if (*at != ',')
      return *at != '=';
  }
}

static bool expected_token(DunParser *parser, DunText token) {
  DunBuffer quoted = {0};
  dun_put_format(&quoted, "'%.*s'", DUN_TEXT_ARGS(token));
  dun_expected(parser, dun_buffer_string(&quoted));
  dun_free(quoted.items);
  return false;
}

bool dun_expected_character(DunParser *parser, char c) {
  return expected_token(parser, dun_text_of(&c, 1));
}

bool dun_expect(DunParser *parser, const char *token) {
  return dun_accept(parser, token) || expected_token(parser, dun_text(token));
}

bool dun_accept_keyword(DunParser *parser, DunText *keyword) {
  if (!is(*parser->at, LETTER))
    return false;
  *keyword = next_keyword(parser);
  move_to(parser, keyword->data + keyword->size);
  return true;
}

bool dun_parse_list(DunParser *parser, const char *open, const char *close,
                    bool (*item)(DunParser *parser, void *data), void *data) {
  if (open && !dun_expect(parser, open))
    return false;
  if (close && dun_accept(parser, close))
    return true;
  do {
    if (!item(parser, data))
      return false;
  } while (take(parser, ','));
  return !close || dun_expect(parser, close);
}

// ---- Integers ----

bool dun_at_integer(DunParser *parser) { return is(*parser->at, DIGIT) || match(parser, "-"); }

bool dun_parse_unsigned(DunParser *parser, uint64_t most, const char *what, uint64_t *value) {
  const char *at = parser->at;
  if (!is(*at, DIGIT))
    return dun_expected(parser, what);
  bool fits = true;
  uint64_t sum = 0;
  if (at[0] == '0' && at[1] == 'x' && is(at[2], HEX_DIGIT)) {
    for (at += 2; is(*at, HEX_DIGIT); at++) {
      fits &= sum >> 60 == 0;
      sum = sum << 4 | hex_value(*at);
    }
  } else {
    for (; is(*at, DIGIT); at++) {
      unsigned digit = (unsigned)(*at - '0');
      if (DUN_UNLIKELY(sum >= UINT64_MAX / 10))
        fits &= sum == UINT64_MAX / 10 && digit <= UINT64_MAX % 10;
      sum = sum * 10 + digit;
    }
    if (*at == '.')
      return dun_expected(parser, what);
  }
  if (!fits || sum > most)
    return dun_parse_error(parser, "this is too large for %s", what);
  *value = sum;
  move_to(parser, at);
  return true;
}

bool dun_parse_integer(DunParser *parser, int64_t *value) {
  if (DUN_UNLIKELY(is(*parser->at, LETTER))) {
    *value = dun_accept(parser, "true");
    if (*value || dun_accept(parser, "false"))
      return true;
  }
  bool negative = dun_accept(parser, "-");
  uint64_t size = 0;
  if (!dun_parse_unsigned(parser, (uint64_t)INT64_MAX + negative, "an integer", &size))
    return false;
  *value = (int64_t)(negative ? 0 - size : size);
  return true;
}

// ---- Strings ----

const char *dun_end_of_string(DunParser *parser, const char *quote) {
  for (const char *at = quote + 1;; at++) {
    at = next_of(at, '"', '\\', '\\');
    if (*at == '"')
      return at + 1;
    if (at == parser->end || (*at >= '\n' && *at <= '\f')) {
      dun_error_at(parser, quote, "this string does not end on its line");
      return NULL;
    }
    if (*at != '\\')
      continue;
    at++;
    bool named = *at == '"' || *at == '\\' || *at == 'n' || *at == 't';
    if (!named && !(is(at[0], HEX_DIGIT) && is(at[1], HEX_DIGIT))) {
      dun_error_at(parser, at - 1,
                   "unknown escape; a string may have \\\", \\\\, \\n, \\t, and \\ with two hex "
                   "digits");
      return NULL;
    }
  }
}

static DunText unescape(DunBuffer *bytes, DunText spelling) {
  if (!memchr(spelling.data, '\\', spelling.size))
    return spelling;
  bytes->count = 0;
  for (const char *at = spelling.data; at < spelling.data + spelling.size; at++) {
    char c = *at;
    if (c == '\\') {
      c = *++at;
      if (is(c, HEX_DIGIT))
        c = (char)(hex_value(c) << 4 | hex_value(*++at));
      else if (c == 'n' || c == 't')
        c = c == 'n' ? '\n' : '\t';
    }
    dun_put_char(bytes, c);
  }
  return dun_buffer_text(bytes);
}

bool dun_parse_string_text(DunParser *parser, DunText *text) {
  if (*parser->at != '"')
    return dun_expected(parser, "a string");
  const char *end = dun_end_of_string(parser, parser->at);
  if (!end)
    return false;
  *text = unescape(&parser->bytes, text_between(parser->at + 1, end - 1));
  move_to(parser, end);
  return true;
}

DunAttr dun_parse_string(DunParser *parser) {
  DunText text = {0};
  return dun_parse_string_text(parser, &text) ? dun_string_attr(parser->context, text) : NULL;
}

DunAttr dun_parse_keyword_or_string(DunParser *parser, const char *what) {
  DunText keyword;
  if (dun_accept_keyword(parser, &keyword))
    return dun_string_attr(parser->context, keyword);
  if (*parser->at == '"')
    return dun_parse_string(parser);
  dun_expected(parser, what);
  return NULL;
}

DunAttr dun_parse_symbol_name(DunParser *parser) {
  if (*parser->at != '@') {
    dun_expected(parser, "a symbol name, such as '@f'");
    return NULL;
  }
  if (parser->at[1] != '"' && !is(parser->at[1], LETTER)) {
    dun_parse_error(parser, "a symbol name must start with a letter or '_', or be in quotes");
    return NULL;
  }
  parser->at++;
  return dun_parse_keyword_or_string(parser, "a name");
}

// ---- Enums ----

static bool unknown_case(DunParser *parser, const DunEnum *enumeration) {
  DunBuffer cases = {0};
  for (const DunEnumCase *each = enumeration->cases; each->name; each++) {
    const char *before = dun_before_choice(each == enumeration->cases, !each[1].name);
    dun_put_format(&cases, "%s'%s'", before, each->name);
  }
  dun_expected(parser, dun_buffer_string(&cases));
  dun_free(cases.items);
  return false;
}

bool dun_parse_enum(DunParser *parser, const DunEnum *enumeration, uint64_t *value) {
  const char *separator = enumeration->separator;
  *value = 0;
  do {
    const char *start = parser->at;
    DunText name = {start, 0};
    if (!dun_accept_keyword(parser, &name) && *start == '"' &&
        !dun_parse_string_text(parser, &name))
      return false;
    const DunEnumCase *found = dun_enum_case_named(enumeration, name);
    if (!found) {
      parser->at = start;
      return unknown_case(parser, enumeration);
    }
    *value |= found->value;
  } while (separator && take(parser, separator[*separator == ' ']));
  return true;
}
